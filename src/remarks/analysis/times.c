#include "remarks/analysis/times.h"

#include "base/path.h"
#include "remarks/analysis/calls.h"
#include "remarks/analysis/facts.h"
#include "remarks/analysis/loop_times.h"

enum { LINES_MOST = 10 * 1000 * 1000 };

/* A build log names no functions. */
static StringId known_symbol(const Study *study, StringId symbol) {
    return run_text(study->run, symbol).length ? symbol : NO_ID;
}

CodeSpot remark_spot(const Study *study, RemarkId id) {
    const Remark *remark = study_remark(study, id);
    Location at = remark->location;
    return (CodeSpot){known_symbol(study, remark->symbol), {at.file, at.line, at.column}};
}

bool remark_is_about_function(const Study *study, RemarkId id) {
    static const char *const names[] = {"InstructionCount",     "StackSize",
                                        "StackLayout",          "SpillReloadCopies",
                                        "FunctionIRSizeChange", "FunctionMISizeChange"};
    return text_is_among(run_text(study->run, study_remark(study, id)->name), names,
                         COUNT_OF(names));
}

/* Two loops may each be found in the other, in different clones of a function. */
bool loop_set_nests(const LoopSet *set, uint32_t loop, uint32_t around) {
    enum { STEPS_MOST = 64 };
    for (size_t step = 0; loop != NO_ID && loop != around && step < STEPS_MOST; step++)
        loop = set->loops[loop].outer;
    return loop == around;
}

typedef struct {
    KeySet function_files; /* a function of the profile, and a file that its remarks name */
    Interner last_names;
    ARRAY(IdArray) namesakes; /* by those: the remarks' files */
} FileFinder;

static void add_file(FileFinder *finder, const Run *run, StringId file) {
    uint32_t name = interner_add(&finder->last_names, path_ending(run_text(run, file), 1));
    ARRAY_COVER(finder->namesakes, name);
    ARRAY_PUSH(finder->namesakes.items[name], file);
}

static void sort_remarks(Study *study, RemarkTimes *times, FileFinder *finder) {
    const Run *run = study->run;
    bool *is_listed = MEMORY_NEW(bool, interner_count(&run->strings));
    times->function_remarks = ARENA_NEW(&study->arena, IdArray, run_timing(run)->functions.count);
    StringId symbol = NO_ID;
    uint32_t function = NO_ID;
    for (RemarkId id = 0; id < remark_count(run_remarks(run)); id++) {
        const Remark *remark = study_remark(study, id);
        if (remark->symbol != symbol)
            function = profile_find_function(study, remark->symbol);
        symbol = remark->symbol;
        if (function != NO_ID)
            ARRAY_PUSH(times->function_remarks[function], id);
        const uint32_t key[] = {function, remark->location.file};
        if (key[1] == NO_ID)
            continue;
        if (function != NO_ID)
            KEYSET_ADD(&finder->function_files, key);
        if (!is_listed[key[1]])
            add_file(finder, run, key[1]);
        is_listed[key[1]] = true;
    }
    for (size_t i = 0; i < run_timing(run)->functions.count; i++)
        arena_adopt(&study->arena, times->function_remarks[i].items);
    free(is_listed);
}

/* Of the files of that last name, one that the function's own remarks name is the best. Any other
 * must fit in its whole path, and be the person's own code. */
static StringId find_file(const FileFinder *finder, const Run *run, const TimedLine *line) {
    Text path = run_text(run, line->file);
    uint32_t name = interner_find(&finder->last_names, path_ending(path, 1));
    if (name >= finder->namesakes.count)
        return NO_ID;
    StringId best = NO_ID;
    size_t best_fit = PATH_SAME_FILE;
    if (!run_timing(run)->functions.items[line->function].is_system)
        best_fit--;
    ARRAY_EACH(file, finder->namesakes.items[name]) {
        const uint32_t key[] = {line->function, *file};
        size_t fit = path_fit(path, run_text(run, *file));
        if (KEYSET_FIND(&finder->function_files, key) != NO_ID)
            fit += PATH_SAME_FILE;
        if (fit > best_fit) {
            best_fit = fit;
            best = *file;
        }
    }
    return best;
}

static void measure_files(Study *study, RemarkTimes *times) {
    const Run *run = study->run;
    FileFinder finder = {0};
    sort_remarks(study, times, &finder);
    times->line_files = arena_adopt(&study->arena, array_of_no_ids(run_timing(run)->lines.count));
    times->file_times = ARENA_NEW(&study->arena, Time, interner_count(&run->strings));
    for (size_t id = 0; id < run_timing(run)->lines.count; id++) {
        const TimedLine *line = &run_timing(run)->lines.items[id];
        const uint32_t key[] = {line->function, line->file};
        uint32_t known = KEYSET_ADD(&times->function_files, key);
        if (known == times->named_files.count)
            ARRAY_PUSH(times->named_files,
                       line->file == NO_ID ? NO_ID : find_file(&finder, run, line));
        times->line_files[id] = times->named_files.items[known];
        if (times->line_files[id] != NO_ID)
            time_add(&times->file_times[times->line_files[id]], line->time);
    }
    arena_adopt(&study->arena, times->function_files.slots.items);
    arena_adopt(&study->arena, times->function_files.keys);
    arena_adopt(&study->arena, times->named_files.items);
    keyset_free(&finder.function_files);
    interner_free(&finder.last_names);
    ARRAY_EACH(files, finder.namesakes)
        ARRAY_FREE(*files);
    ARRAY_FREE(finder.namesakes);
}

static void list_other_remarks(Study *study, RemarkTimes *times) {
    const Timing *timing = run_timing(study->run);
    KeySet sampled = {0};
    for (size_t id = 0; id < timing->lines.count; id++) {
        const uint32_t key[] = {times->line_files[id], timing->lines.items[id].line};
        if (timing->lines.items[id].time.samples)
            KEYSET_ADD(&sampled, key);
    }
    for (RemarkId id = 0; id < remark_count(run_remarks(study->run)); id++) {
        CodeSpot spot = remark_spot(study, id);
        const uint32_t key[] = {spot.place.file, spot.place.line};
        if (spot.symbol == NO_ID || (KEYSET_FIND(&sampled, key) != NO_ID &&
                                     profile_find_function(study, spot.symbol) == NO_ID &&
                                     remark_time(study, id).time.samples))
            ARRAY_PUSH(times->other_remarks, id);
    }
    arena_adopt(&study->arena, times->other_remarks.items);
    keyset_free(&sampled);
}

/* A build log's remarks name no function, so they count for every function in their file. */
static bool has_timed_remarks(const Timing *timing, const RemarkTimes *times) {
    for (size_t id = 0; id < timing->lines.count; id++) {
        const TimedLine *line = &timing->lines.items[id];
        bool is_in_own_file = line->file == timing->functions.items[line->function].start.file;
        if (times->function_remarks[line->function].count ||
            times->judged.line_loops[id] != NO_ID ||
            (times->line_files[id] != NO_ID && is_in_own_file))
            return true;
    }
    return false;
}

const RemarkTimes *remark_times_of(Study *study) {
    if (run_timing(study->run) && !remark_cache(study)->times) {
        RemarkTimes *times = ARENA_NEW(&study->arena, RemarkTimes, 1);
        loop_times_measure(study, times);
        measure_files(study, times);
        times->has_timed_remarks = has_timed_remarks(run_timing(study->run), times);
        remark_cache(study)->times = times;
        list_other_remarks(study, times);
    }
    return remark_cache(study)->times;
}

StringId remark_file_of_code(Study *study, uint32_t function, StringId file) {
    const RemarkTimes *times = remark_times_of(study);
    const uint32_t key[] = {function, file};
    uint32_t id = KEYSET_FIND(&times->function_files, key);
    return id < times->named_files.count ? times->named_files.items[id] : NO_ID;
}

/* NULL if the remark is about none. */
static const TimedLoop *loop_of(const RemarkTimes *times, RemarkId id) {
    const LoopSet *set = remark_loop_set(times, id);
    return set->remark_loops[id] == NO_ID ? NULL : &set->loops[set->remark_loops[id]];
}

RemarkSubject remark_subject(Study *study, RemarkId id) {
    if (remark_is_about_function(study, id))
        return ABOUT_FUNCTION;
    if (loop_of(remark_times_of(study), id))
        return ABOUT_LOOP;
    return call_is_inlined(remark_call_event(study, id)) ? ABOUT_CALL : ABOUT_LINE;
}

MaybeTime remark_time(Study *study, RemarkId id) {
    static const Extent extents[] = {
        [ABOUT_LINE] = EXTENT_LINE, [ABOUT_CALL] = EXTENT_CALL, [ABOUT_FUNCTION] = EXTENT_FUNCTION};
    const RemarkTimes *times = remark_times_of(study);
    if (!times)
        return (MaybeTime){0};
    RemarkSubject subject = remark_subject(study, id);
    if (subject == ABOUT_LOOP)
        return loop_of(times, id)->whole;
    return profile_measure(study, remark_spot(study, id), extents[subject]);
}

MaybeTime remark_function_time(Study *study, StringId symbol) {
    return profile_measure(study, (CodeSpot){known_symbol(study, symbol), NO_CODE_PLACE},
                           EXTENT_FUNCTION);
}

MaybeTime remark_file_time(Study *study, StringId file) {
    const RemarkTimes *times = remark_times_of(study);
    if (!times || file == NO_ID)
        return (MaybeTime){0};
    Time time = times->file_times[file];
    return (MaybeTime){time, time.samples || !run_timing(study->run)->lacks_lines};
}

/* The sampled site, or for a system library or the kernel, the call that led there. */
static const Site *site_in_program(const ProfileIndex *index, uint32_t node) {
    for (uint32_t id = node; id != NO_ID; id = profile_node(index, id)->caller) {
        const Site *site = profile_node_site(index, id);
        if (site->function == index->timing.unknown_caller)
            break;
        if (!index->timing.functions.items[site->function].is_system)
            return site;
    }
    return NULL;
}

/* A macro or a recursion puts one line into several of a site's frames. */
static void add_site_lines(Study *study, const Site *site, StringId file, Time time,
                           LineTimes *found) {
    const RemarkTimes *times = remark_times_of(study);
    for (size_t i = 0; site && i < site->line_count; i++) {
        const TimedLine *line = &run_timing(study->run)->lines.items[site->lines[i]];
        bool is_in_file =
            times->line_files[site->lines[i]] == file || line->file == file || line->name == file;
        bool is_repeated = false;
        for (size_t before = 0; before < i; before++)
            is_repeated |= site->lines[before] == site->lines[i];
        if (!is_in_file || is_repeated || line->line > LINES_MOST)
            continue;
        ARRAY_COVER(found->lines, line->line);
        time_add(&found->lines.items[line->line], time);
    }
}

LineTimes remark_line_times(Study *study, Text name, Arena *arena) {
    const ProfileIndex *index = run_profile(study->run);
    StringId file = interner_find(&study->run->strings, name);
    LineTimes found = {0};
    if (!run_timing(study->run))
        return found;
    for (size_t i = 0; i < index->stacks.count && file != NO_ID; i++) {
        const Stack *stack = &index->stacks.items[i];
        const Site *sampled = profile_node_site(index, stack->node),
                   *caller = site_in_program(index, stack->node);
        add_site_lines(study, sampled, file, stack->time, &found);
        if (caller != sampled)
            add_site_lines(study, caller, file, stack->time, &found);
    }
    arena_adopt(arena, found.lines.items);
    found.is_known = found.lines.count || !index->timing.lacks_lines;
    return found;
}

MaybeTime remark_loop_time(Study *study, const LoopVerdict *loop) {
    const RemarkTimes *times = remark_times_of(study);
    return times ? loop_of(times, loop->remark)->whole : (MaybeTime){0};
}
