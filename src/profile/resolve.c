#include "profile/resolve.h"

#include "base/number.h"
#include "base/path.h"
#include "base/sort.h"
#include "input/owners.h"
#include "profile/chains.h"
#include "profile/routines.h"
#include "profile/timing.h"
#include "profile/totals.h"

/* A system library that cannot be read is not worth a warning below this share of the time. */
enum { WORTH_WARNING_PERCENT = 5 };

/* A system library's lines are read only if it has most of the time. Otherwise the person's calls
 * are what matters, and the C library's debug information takes longer to unpack than all else. */
enum { WORTH_LINES_PERCENT = 50 };

/* How much is known of a binary's code. */
typedef enum { KNOWN_NOTHING, KNOWN_FUNCTIONS, KNOWN_LINES } Knowledge;

typedef enum {
    LACK_NONE,
    LACK_FILE,
    LACK_BUILD,
    LACK_LIKELY_BUILD,
    LACK_SYMBOLS,
    LACK_LINES,
    LACK_JIT_LINES,
    LACK_READABLE_LINES,
    LACK_SOME_LINES,
    LACK_CURRENT_LINES,
    LACK_CURRENT_FILE,
} Lack;

/* Each wording follows the binary's path. */
static const struct {
    Knowledge knowledge;
    Severity severity;
    const char *wording;
} lacks[] = {
    [LACK_NONE] = {KNOWN_LINES},
    [LACK_FILE] = {KNOWN_NOTHING, PROBLEM_LOSS,
                   "was not found, so its samples have no functions; put it beside the profile, or "
                   "use --path-map"},
    [LACK_BUILD] = {KNOWN_NOTHING, PROBLEM_LOSS,
                    "is another build than the one that was profiled, so it is not used; record "
                    "again, or put that build beside the profile"},
    [LACK_LIKELY_BUILD] =
        {KNOWN_NOTHING, PROBLEM_LOSS,
         "is newer than the profile or does not fit its samples, so it is taken "
         "for another build and not used; record again, with --buildid-mmap to be "
         "certain"},
    [LACK_SYMBOLS] = {KNOWN_NOTHING, PROBLEM_LOSS,
                      "is stripped, so only the functions that it exports have their time; put the "
                      "unstripped file or its debug file beside it"},
    [LACK_LINES] = {KNOWN_FUNCTIONS, PROBLEM_NOTICE,
                    "has no debug information, so its functions have their time, but not its lines "
                    "and loops; compile with -g, or put its debug file beside it"},
    [LACK_JIT_LINES] = {KNOWN_FUNCTIONS, PROBLEM_NOTICE,
                        "was made by a JIT compiler, which gave it no lines"},
    [LACK_READABLE_LINES] = {KNOWN_FUNCTIONS, PROBLEM_LOSS,
                             "has debug information that cannot be read, so its functions have "
                             "their time, but not its loops and inlined calls: "},
    [LACK_SOME_LINES] = {KNOWN_FUNCTIONS, PROBLEM_NOTICE,
                         "has samples in functions without debug information, so those have their "
                         "time, but not their lines and loops; compile all its files with -g"},
    [LACK_CURRENT_LINES] = {KNOWN_FUNCTIONS, PROBLEM_LOSS,
                            "was rebuilt since it was profiled. Its functions have the old build's "
                            "time, from a copy of it, but lines and loops have none; record again"},
    [LACK_CURRENT_FILE] = {KNOWN_LINES, PROBLEM_NOTICE,
                           "was rebuilt since it was profiled. The lines are those of the old "
                           "build, from perf's cache, and the sources may have moved since"},
};

static void name_event(Run *run) {
    ProfileIndex *index = run_profile(run);
    Buffer names = {0};
    for (uint32_t id = 0; id < index->events.count; id++) {
        const SampledEvent *event = KEYSET_AT(&index->events, SampledEvent, id);
        if (event->quantity == index->timing.quantity) {
            buffer_separate(&names, " + ");
            buffer_add(&names, run_text(run, event->name));
        }
    }
    index->timing.event = interner_add(&run->strings, buffer_text(&names));
    buffer_free(&names);
}

/* The reader has chosen one event of each recording, but two recordings may differ in theirs. */
static void choose_quantity(Run *run) {
    ProfileIndex *index = run_profile(run);
    StringId *chosen = &index->timing.quantity;
    *chosen = profile_address(index, 0)->quantity;
    for (uint32_t id = 0; id < index->events.count; id++) {
        StringId quantity = KEYSET_AT(&index->events, SampledEvent, id)->quantity;
        if (profile_quantity_rank(run_text(run, quantity)) <
            profile_quantity_rank(run_text(run, *chosen)))
            *chosen = quantity;
    }
    name_event(run);
    uint64_t others = 0;
    uint32_t input = 0;
    for (uint32_t id = 0; id < index->addresses.count; id++) {
        const SampledAddress *address = profile_address(index, id);
        if (address->quantity == *chosen) {
            time_add(&index->timing.total, index->address_times.items[id]);
        } else if (!quantity_is_misses(run_text(run, address->quantity))) {
            others += index->address_times.items[id].samples;
            input = index->binaries.items[address->binary].input;
        }
    }
    ARRAY_EACH(recording, index->recordings)
        ARRAY_EACH(tally, recording->tallies)
            if (profile_address(index, tally->address)->quantity == *chosen)
                time_add(&recording->total, tally->time);
    if (!others)
        return;
    Buffer words = {0};
    buffer_printf(&words, "of the profiles' events, %s is used; that leaves out %s sample%s",
                  run_text(run, index->timing.event).data, COUNTED(others));
    run_add_problem(run, input, PROBLEM_NOTICE, 0, buffer_text(&words));
    buffer_free(&words);
}

/* Whether the other inputs may tell of the new build, whose lines need not be the old one's. If
 * that is no newer than the profile, files were copied, and their times say nothing. */
static bool inputs_may_be_newer(const Run *run, const Binary *binary, time_t rebuilt) {
    time_t recorded = run->inputs.items[binary->input].modified;
    ARRAY_EACH(input, run->inputs)
        if (input->records && !input_holds(input, DOMAIN_PROFILE) &&
            (input->modified >= recorded || rebuilt <= recorded))
            return true;
    return false;
}

/* `perf inject --jit` writes such a library for each function that was compiled. */
static bool is_from_jit(Text path) {
    return text_starts(path_ending(path, 1), "jitted-") && text_ends(path, ".so");
}

static Lack judge(const Run *run, const Binary *binary, const BinaryFiles *files) {
    if (!files->code && !files->debug && !files->other_build.length)
        return LACK_FILE;
    if (!files->code && !files->debug)
        return binary->build_id == NO_ID ? LACK_LIKELY_BUILD : LACK_BUILD;
    if (!files->debug)
        return LACK_SYMBOLS;
    if (!files->debug->has_lines)
        return is_from_jit(files->debug->path) ? LACK_JIT_LINES : LACK_LINES;
    if (files->is_cached && files->other_build.length)
        return inputs_may_be_newer(run, binary, files->other_build_time) ? LACK_CURRENT_LINES
                                                                         : LACK_CURRENT_FILE;
    return LACK_NONE;
}

/* What reading the debug information showed to be lacking, or else `lack`. */
static Lack judge_gaps(const Run *run, const RoutineGaps *gaps, Lack lack) {
    if (gaps->debug_failure.length)
        return LACK_READABLE_LINES;
    if (lack == LACK_NONE && time_percent(run, gaps->without_lines) >= TIME_WORTH_PERCENT)
        return LACK_SOME_LINES;
    return lack;
}

static StringId report(Run *run, const Binary *binary, Lack lack, Text path, Text detail,
                       Time time) {
    ProfileIndex *index = run_profile(run);
    Knowledge knowledge = lacks[lack].knowledge;
    if (lack == LACK_NONE)
        return NO_ID;
    Buffer words = {0};
    buffer_printf(&words, "%.*s %s", TEXT_ARGS(path), lacks[lack].wording);
    buffer_add(&words, detail);
    bool is_own_build = !binary->is_system && lack != LACK_JIT_LINES;
    if (is_own_build)
        run_add_problem(run, binary->input, lacks[lack].severity, 0, buffer_text(&words));
    else if (knowledge == KNOWN_NOTHING && time_percent(run, time) >= WORTH_WARNING_PERCENT &&
             !binary_is_pypy(path))
        run_add_problem(run, binary->input, PROBLEM_NOTICE, 0, buffer_text(&words));
    index->lacks_own_code |= is_own_build && knowledge == KNOWN_NOTHING;
    index->timing.lacks_lines |= is_own_build && knowledge != KNOWN_LINES;
    StringId problem = interner_add(&run->strings, buffer_text(&words));
    buffer_free(&words);
    return problem;
}

static void add_without_symbols(const BinarySamples *samples, Time time) {
    Site site = {totals_add_unnamed(samples->run, samples->binary, time), NO_ID, NO_ID};
    uint32_t id = totals_add_site(samples->run, site);
    for (size_t i = 0; i < samples->address_count; i++)
        run_profile(samples->run)->address_sites.items[samples->addresses[i]] = id;
}

static void resolve_binary(const BinarySamples *samples, const SourceSearch *search) {
    Run *run = samples->run;
    ProfileIndex *index = run_profile(run);
    Binary *binary = &index->binaries.items[samples->binary];
    Time time = {0};
    for (size_t i = 0; i < samples->address_count; i++)
        time_add(&time, profile_address_time(index, samples->addresses[i]));
    Text path = run_text(run, binary->path);
    binary->has_run = true;
    binary->is_system = binary_is_system(path);
    binary->found_id = binary->build_id;
    if (text_starts(path, "[") || cancel_requested(samples->cancel)) {
        index->lacks_own_code |= !binary->is_system;
        add_without_symbols(samples, time);
        return;
    }
    size_t first = index->timing.functions.count;
    BinaryFiles files = binary_files_find(run, binary, search);
    Lack lack = judge(run, binary, &files);
    const ElfFile *found = files.code ? files.code : files.debug;
    bool wants_lines = !binary->is_system || time_percent(run, time) >= WORTH_LINES_PERCENT;
    bool with_lines = wants_lines && lacks[lack].knowledge == KNOWN_LINES;
    RoutineGaps gaps = {0};
    bool is_used = found && routines_add(samples, &files, with_lines, &gaps);
    if (!is_used)
        add_without_symbols(samples, time);
    else if (found->build_id.length)
        binary->found_id = interner_add(&run->strings, found->build_id);
    if (found && !is_used)
        lack = LACK_LIKELY_BUILD;
    else if (with_lines && !cancel_requested(samples->cancel))
        lack = judge_gaps(run, &gaps, lack);
    if (found && !files.is_cached)
        path = found->path;
    else if (files.other_build.length)
        path = buffer_text(&files.other_build);
    StringId problem = report(run, binary, lack, path, buffer_text(&gaps.debug_failure), time);
    for (; first < index->timing.functions.count; first++) {
        TimedFunction *function = &index->timing.functions.items[first];
        if (lack != LACK_SOME_LINES || function->start.file == NO_ID)
            function->problem = problem;
    }
    buffer_free(&gaps.debug_failure);
    binary_files_close(&files);
}

static void resolve_binaries(Run *run, const SourceSearch *search, const Cancel *cancel) {
    ProfileIndex *index = run_profile(run);
    ARRAY_COVER(index->address_sites, index->addresses.count);
    uint32_t *ids = MEMORY_NEW(uint32_t, index->addresses.count);
    uint64_t *binaries = MEMORY_NEW(uint64_t, index->addresses.count);
    size_t count = 0;
    for (uint32_t id = 0; id < index->addresses.count; id++) {
        StringId quantity = profile_address(index, id)->quantity;
        if (quantity == index->timing.quantity || quantity_is_misses(run_text(run, quantity))) {
            ids[count] = id;
            binaries[count++] = profile_address(index, id)->binary;
        }
    }
    sort_by_keys(ids, binaries, count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && binaries[end] == binaries[first])
            end++;
        resolve_binary(
            &(BinarySamples){run, (uint32_t)binaries[first], ids + first, end - first, cancel},
            search);
    }
    free(binaries);
    free(ids);
}

void profile_resolve(Run *run, const SourceSearch *search, const Cancel *cancel) {
    ProfileIndex *index = run_profile(run);
    if (!index->addresses.count)
        return;
    index->timing.unknown_caller = NO_ID;
    choose_quantity(run);
    RawChains raw = unwinding_run(run, search, cancel);
    resolve_binaries(run, search, cancel);
    chains_build(run, &raw);
    keyset_free(&raw.frames);
    ARRAY_FREE(raw.stacks);
}
