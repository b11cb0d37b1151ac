#include "remarks/analysis/times.h"

#include "base/path.h"
#include "remarks/analysis/calls.h"
#include "remarks/analysis/facts.h"
#include "remarks/analysis/own_code.h"
#include "remarks/analysis/symbols.h"

enum { LINES_MOST = 10 * 1000 * 1000 };

typedef struct {
    CodeSpot spot;
    uint32_t has_landmarks;
} LoopKey;

typedef struct {
    Study *study;
    LoopSet *set;
    KeySet keys; /* of LoopKey; they number the loops */
    ARRAY(TimedLoop) loops;
} LoopFinder;

/* A build log names no functions. */
static StringId known_symbol(const Study *study, StringId symbol) {
    return run_text(study->run, symbol).length ? symbol : NO_ID;
}

static CodeSpot spot_of(const Study *study, RemarkId id) {
    const Remark *remark = study_remark(study, id);
    Location at = remark->location;
    return (CodeSpot){known_symbol(study, remark->symbol), {at.file, at.line, at.column}};
}

static bool is_about_function(const Study *study, RemarkId id) {
    static const char *const names[] = {"InstructionCount",     "StackSize",
                                        "StackLayout",          "SpillReloadCopies",
                                        "FunctionIRSizeChange", "FunctionMISizeChange"};
    return text_is_among(run_text(study->run, study_remark(study, id)->name), names,
                         COUNT_OF(names));
}

/* These tell of one instruction or call, even where that has the very place of a loop. */
static bool is_about_instruction(const Study *study, RemarkId id) {
    static const char *const passes[] = {"licm", "gvn", "slp-vectorizer", "asm-printer"};
    return text_is_among(run_text(study->run, study_remark(study, id)->pass), passes,
                         COUNT_OF(passes)) ||
           remark_argument(study, id, "Callee");
}

static LoopFinder start_loops(Study *study, LoopSet *set) {
    set->remark_loops =
        arena_adopt(&study->arena, array_of_no_ids(remark_count(run_remarks(study->run))));
    set->line_loops = ARENA_NEW(&study->arena, uint32_t, study->run->timing->lines.count);
    return (LoopFinder){.study = study, .set = set};
}

static uint32_t add_loop(LoopFinder *finder, RemarkId id, LoopDepth depth, Landmarks landmarks) {
    LoopKey key = {spot_of(finder->study, id), landmarks.count > 0};
    uint32_t loop = KEYSET_ADD(&finder->keys, key);
    Text plain_name = {0};
    if (depth == DEPTH_INNERMOST && key.spot.symbol != NO_ID)
        plain_name = symbols_own_name(finder->study, key.spot.symbol);
    if (loop == finder->loops.count)
        ARRAY_PUSH(finder->loops, (TimedLoop){key.spot, depth, landmarks, plain_name});
    else if (finder->loops.items[loop].depth != depth)
        finder->loops.items[loop].depth = DEPTH_UNKNOWN;
    finder->set->remark_loops[id] = loop;
    return loop;
}

static void measure_set(LoopFinder *finder) {
    Study *study = finder->study;
    LoopSet *set = finder->set;
    set->count = finder->loops.count;
    set->loops = arena_adopt(&study->arena, finder->loops.items);
    study->run->timing->measure_loops(study, set->loops, set->count, set->line_loops);
}

/* Two loops may each be found in the other, in different clones of a function. */
bool loop_set_nests(const LoopSet *set, uint32_t loop, uint32_t around) {
    enum { STEPS_MOST = 64 };
    for (size_t step = 0; loop != NO_ID && loop != around && step < STEPS_MOST; step++)
        loop = set->loops[loop].outer;
    return loop == around;
}

/* LLVM's vectorizer looks only at innermost loops, and GCC's says when a nest is too much. */
static LoopDepth depth_of(Study *study, const LoopVerdict *verdict) {
    if (remark_producer(study, verdict->remark) == &llvm_producer)
        return DEPTH_INNERMOST;
    for (size_t i = 0; i < verdict->reason_count; i++) {
        Text reason = run_text(study->run, study_remark(study, verdict->reasons[i])->name);
        if (text_contains(reason, "nested loops") || text_contains(reason, "inner loops"))
            return DEPTH_OUTER;
    }
    return DEPTH_UNKNOWN;
}

/* Where one loop of a library runs for several of the person's, and some were vectorized, the lines
 * of the reasons tell which were not. Each copy must have such a line. */
static Landmarks landmarks_of(Study *study, const LoopVerdict *verdict) {
    if (verdict->verdict == VERDICT_VECTORIZED || !verdict->vectorized_copies ||
        verdict->copies + verdict->vectorized_copies != verdict->all_copies ||
        !file_is_foreign(study, study_remark(study, verdict->remark)->location.file))
        return (Landmarks){0};
    CodePlace *places = ARENA_NEW(&study->arena, CodePlace, verdict->reason_count);
    KeySet lines = {0};
    for (size_t i = 0; i < verdict->reason_count; i++) {
        CodePlace at = spot_of(study, verdict->reasons[i]).place;
        at.column = 0;
        if (at.line && !file_is_foreign(study, at.file))
            places[KEYSET_ADD(&lines, at)] = at;
    }
    size_t count = lines.count >= verdict->copies ? lines.count : 0;
    keyset_free(&lines);
    return (Landmarks){places, count};
}

static void list_judged_loops(LoopFinder *finder, RemarkTimes *times) {
    Study *study = finder->study;
    const Verdicts *verdicts = verdicts_of(study);
    times->loop_remarks = ARENA_NEW(&study->arena, LoopRemarks, verdicts->count);
    for (size_t i = 0; i < verdicts->count; i++) {
        const LoopVerdict *own = &verdicts->loops[i];
        LoopRemarks *said = &times->loop_remarks[add_loop(finder, own->remark, depth_of(study, own),
                                                          landmarks_of(study, own))];
        said->has_better_copy |= said->verdict && (said->verdict->verdict == VERDICT_VECTORIZED) !=
                                                      (own->verdict == VERDICT_VECTORIZED);
        if (!said->verdict || own->verdict < said->verdict->verdict)
            said->verdict = own;
    }
}

static void list_spilling_loops(LoopFinder *finder, RemarkTimes *times) {
    const Run *run = finder->study->run;
    StringId name = run_find(run, "LoopSpillReloadCopies");
    IdArray remarks = {0};
    for (RemarkId id = 0; id < remark_count(run_remarks(run)) && name != NO_ID; id++) {
        const Remark *remark = study_remark(finder->study, id);
        if (remark->name == name && remark->location.line &&
            add_loop(finder, id, DEPTH_UNKNOWN, (Landmarks){0}) == remarks.count)
            ARRAY_PUSH(remarks, id);
    }
    times->spills = arena_adopt(&finder->study->arena, remarks.items);
}

/* Loops in one macro or template share their reasons, which then go to the hottest. */
static void give_reasons_to_loops(Study *study, LoopSet *set) {
    const Verdicts *verdicts = verdicts_of(study);
    bool *is_verdict = MEMORY_NEW(bool, remark_count(run_remarks(study->run)));
    for (size_t i = 0; i < verdicts->count; i++)
        is_verdict[verdicts->loops[i].remark] = true;
    for (size_t i = 0; i < verdicts->count; i++) {
        const LoopVerdict *own = &verdicts->loops[i];
        uint32_t loop = set->remark_loops[own->remark];
        for (size_t reason = 0; reason < own->reason_count; reason++) {
            uint32_t *known = &set->remark_loops[own->reasons[reason]];
            if (!is_verdict[own->reasons[reason]] &&
                (*known == NO_ID ||
                 set->loops[loop].whole.time.weight > set->loops[*known].whole.time.weight))
                *known = loop;
        }
    }
    free(is_verdict);
}

/* Other passes, such as the unroller, put their remarks at the loop's place too. */
static void give_others_to_loops(const LoopFinder *finder) {
    const Study *study = finder->study;
    for (RemarkId id = 0; id < remark_count(run_remarks(study->run)); id++) {
        LoopKey key = {spot_of(study, id)};
        uint32_t loop = KEYSET_FIND(&finder->keys, key);
        if (loop != NO_ID && finder->set->remark_loops[id] == NO_ID &&
            !is_about_instruction(study, id))
            finder->set->remark_loops[id] = loop;
    }
}

/* GCC names the copies of one loop by different lines of it. A copy that lost its machine loop to
 * another is then found inside that one, whose time it only repeats. */
static void note_nesting(RemarkTimes *times, size_t id) {
    TimedLoop *loop = &times->judged.loops[id];
    times->loop_remarks[id].is_outer |= loop->depth == DEPTH_OUTER;
    if (loop->outer == NO_ID)
        return;
    LoopDepth around = times->judged.loops[loop->outer].depth;
    bool was_vectorized = times->loop_remarks[id].verdict->verdict == VERDICT_VECTORIZED;
    if (around == DEPTH_INNERMOST ||
        (around == DEPTH_UNKNOWN && loop->is_estimated && !was_vectorized))
        loop->whole.is_known &= !loop->whole.time.samples;
    else
        times->loop_remarks[loop->outer].is_outer = true;
}

static void measure_loops(Study *study, RemarkTimes *times) {
    LoopFinder judged = start_loops(study, &times->judged),
               spilling = start_loops(study, &times->spilling);
    list_judged_loops(&judged, times);
    list_spilling_loops(&spilling, times);
    measure_set(&judged);
    measure_set(&spilling);
    give_reasons_to_loops(study, &times->judged);
    give_others_to_loops(&judged);
    for (size_t id = 0; id < times->judged.count; id++) {
        LoopKey key = {times->judged.loops[id].spot};
        times->loop_remarks[id].spilling = KEYSET_FIND(&spilling.keys, key);
        note_nesting(times, id);
    }
    keyset_free(&judged.keys);
    keyset_free(&spilling.keys);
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
    times->function_remarks = ARENA_NEW(&study->arena, IdArray, run->timing->functions.count);
    StringId symbol = NO_ID;
    uint32_t function = NO_ID;
    for (RemarkId id = 0; id < remark_count(run_remarks(run)); id++) {
        const Remark *remark = study_remark(study, id);
        if (remark->symbol != symbol)
            function = run->timing->find_function(study, remark->symbol);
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
    for (size_t i = 0; i < run->timing->functions.count; i++)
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
    size_t best_fit = TIMING_SAME_FILE;
    if (!run->timing->functions.items[line->function].is_system)
        best_fit--;
    ARRAY_EACH(file, finder->namesakes.items[name]) {
        const uint32_t key[] = {line->function, *file};
        size_t fit = timing_path_fit(path, run_text(run, *file));
        if (KEYSET_FIND(&finder->function_files, key) != NO_ID)
            fit += TIMING_SAME_FILE;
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
    times->line_files = arena_adopt(&study->arena, array_of_no_ids(run->timing->lines.count));
    times->file_times = ARENA_NEW(&study->arena, Time, interner_count(&run->strings));
    for (size_t id = 0; id < run->timing->lines.count; id++) {
        const TimedLine *line = &run->timing->lines.items[id];
        if (line->file != NO_ID)
            times->line_files[id] = find_file(&finder, run, line);
        if (times->line_files[id] != NO_ID)
            time_add(&times->file_times[times->line_files[id]], line->time);
    }
    keyset_free(&finder.function_files);
    interner_free(&finder.last_names);
    ARRAY_EACH(files, finder.namesakes)
        ARRAY_FREE(*files);
    ARRAY_FREE(finder.namesakes);
}

static void list_other_remarks(Study *study, RemarkTimes *times) {
    const Timing *timing = study->run->timing;
    KeySet sampled = {0};
    for (size_t id = 0; id < timing->lines.count; id++) {
        const uint32_t key[] = {times->line_files[id], timing->lines.items[id].line};
        KEYSET_ADD(&sampled, key);
    }
    for (RemarkId id = 0; id < remark_count(run_remarks(study->run)); id++) {
        CodeSpot spot = spot_of(study, id);
        const uint32_t key[] = {spot.place.file, spot.place.line};
        if (spot.symbol == NO_ID || (KEYSET_FIND(&sampled, key) != NO_ID &&
                                     timing->find_function(study, spot.symbol) == NO_ID &&
                                     remark_time(study, id).time.samples))
            ARRAY_PUSH(times->other_remarks, id);
    }
    arena_adopt(&study->arena, times->other_remarks.items);
    keyset_free(&sampled);
}

const RemarkTimes *remark_times_of(Study *study) {
    if (study->run->timing && !remark_cache(study)->times) {
        RemarkTimes *times = ARENA_NEW(&study->arena, RemarkTimes, 1);
        measure_loops(study, times);
        measure_files(study, times);
        remark_cache(study)->times = times;
        list_other_remarks(study, times);
    }
    return remark_cache(study)->times;
}

/* NULL if the remark is about none. */
static const TimedLoop *loop_of(const RemarkTimes *times, RemarkId id) {
    const LoopSet *set = remark_loop_set(times, id);
    return set->remark_loops[id] == NO_ID ? NULL : &set->loops[set->remark_loops[id]];
}

RemarkSubject remark_subject(Study *study, RemarkId id) {
    if (is_about_function(study, id))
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
    return study_time(study, spot_of(study, id), extents[subject]);
}

MaybeTime remark_function_time(Study *study, StringId symbol) {
    return study_time(study, (CodeSpot){known_symbol(study, symbol), NO_CODE_PLACE},
                      EXTENT_FUNCTION);
}

MaybeTime remark_file_time(Study *study, StringId file) {
    const RemarkTimes *times = remark_times_of(study);
    if (!times || file == NO_ID)
        return (MaybeTime){0};
    Time time = times->file_times[file];
    return (MaybeTime){time, time.samples || !study->run->timing->lacks_lines};
}

LineTimes remark_line_times(Study *study, Text name, Arena *arena) {
    const RemarkTimes *times = remark_times_of(study);
    LineTimes found = {0};
    if (!times)
        return found;
    const Timing *timing = study->run->timing;
    StringId file = interner_find(&study->run->strings, name);
    for (size_t id = 0; id < timing->lines.count && file != NO_ID; id++) {
        const TimedLine *line = &timing->lines.items[id];
        if (line->line > LINES_MOST ||
            (times->line_files[id] != file && line->file != file && line->name != file))
            continue;
        ARRAY_COVER(found.lines, line->line);
        time_add(&found.lines.items[line->line], line->time);
    }
    arena_adopt(arena, found.lines.items);
    found.is_known = found.lines.count || !timing->lacks_lines;
    return found;
}

const SourceFile *remark_check_line_source(Study *study, uint32_t line, const SourceFile *found) {
    StringId profiled = study->run->timing->lines.items[line].file;
    if (!found->path || text_is(run_text(study->run, profiled), found->path))
        return found;
    /* By the profile's name, the remarks' own name for the same file would count as a rival. */
    StringId file = remark_times_of(study)->line_files[line];
    return remark_check_source(study, run_text(study->run, file == NO_ID ? profiled : file), found);
}

MaybeTime remark_loop_time(Study *study, const LoopVerdict *loop) {
    const RemarkTimes *times = remark_times_of(study);
    return times ? loop_of(times, loop->remark)->whole : (MaybeTime){0};
}
