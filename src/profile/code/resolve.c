#include "config.h"

#include "profile/code/resolve.h"

#include "base/number.h"
#include "base/sort.h"
#include "profile/code/routines.h"
#include "profile/code/totals.h"
#include "profile/domain.h"
#include "profile/measure.h"

/* A system library that cannot be read is not worth a warning below this share of the time. */
enum { WORTH_WARNING_PERCENT = 5 };

/* How much is known of a binary's code. */
typedef enum { KNOWN_NOTHING, KNOWN_FUNCTIONS, KNOWN_LINES } Knowledge;

typedef enum {
    LACK_NONE,
    LACK_LIBDW,
    LACK_FILE,
    LACK_BUILD,
    LACK_LIKELY_BUILD,
    LACK_SYMBOLS,
    LACK_LINES,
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
    [LACK_LIBDW] = {KNOWN_NOTHING, PROBLEM_LOSS,
                    "cannot be read, as this optscope was built without libdw"},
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
    [LACK_CURRENT_LINES] = {KNOWN_FUNCTIONS, PROBLEM_LOSS,
                            "was rebuilt since it was profiled. Its functions have the old build's "
                            "time, from perf's cache, but lines and loops have none; record again"},
    [LACK_CURRENT_FILE] = {KNOWN_LINES, PROBLEM_NOTICE,
                           "was rebuilt since it was profiled. The lines are those of the old "
                           "build, from perf's cache, and the sources may have moved since"},
};

static size_t event_rank(Text name) {
    static const char *const best[] = {"cycles", "cpu-clock", "task-clock"};
    size_t rank = 0;
    while (rank < COUNT_OF(best) && !text_is(name, best[rank]))
        rank++;
    return rank;
}

static void choose_event(Run *run) {
    ProfileIndex *index = run_profile(run);
    index->timing.event = profile_address(index, 0)->event;
    for (uint32_t id = 0; id < index->addresses.count; id++) {
        StringId event = profile_address(index, id)->event;
        if (event != index->timing.event &&
            event_rank(run_text(run, event)) < event_rank(run_text(run, index->timing.event)))
            index->timing.event = event;
    }
    uint64_t others = 0;
    uint32_t input = 0;
    for (uint32_t id = 0; id < index->addresses.count; id++) {
        const SampledAddress *address = profile_address(index, id);
        if (address->event == index->timing.event) {
            time_add(&index->timing.total, index->address_times.items[id]);
        } else {
            others += index->address_times.items[id].samples;
            input = index->binaries.items[address->binary].input;
        }
    }
    if (!others)
        return;
    Buffer words = {0};
    buffer_printf(&words, "of several events, %s is used; that leaves out %s sample%s",
                  run_text(run, index->timing.event).data, COUNTED(others));
    run_add_problem(run, input, PROBLEM_NOTICE, 0, buffer_text(&words));
    buffer_free(&words);
}

static bool is_system_path(Text path) {
    static const char *const starts[] = {"[",     "/usr/lib", "/usr/bin/",   "/usr/sbin/", "/lib",
                                         "/bin/", "/sbin/",   "/nix/store/", "/snap/"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (text_starts(path, starts[i]))
            return true;
    return false;
}

/* Whether the other inputs may tell of the new build, whose lines need not be the old one's. If
 * that is no newer than the profile, files were copied, and their times say nothing. */
static bool inputs_may_be_newer(const Run *run, const Binary *binary, time_t rebuilt) {
    time_t recorded = run->inputs.items[binary->input].modified;
    ARRAY_EACH(input, run->inputs)
        if (input->records && !run_input_holds(run, input, &profile_domain) &&
            (input->modified >= recorded || rebuilt <= recorded))
            return true;
    return false;
}

static Lack judge(const Run *run, const Binary *binary, const BinaryFiles *files) {
#ifndef HAVE_LIBDW
    return LACK_LIBDW;
#endif
    if (!files->code && !files->debug && !files->other_build.length)
        return LACK_FILE;
    if (!files->code && !files->debug)
        return binary->build_id == NO_ID ? LACK_LIKELY_BUILD : LACK_BUILD;
    if (!files->debug)
        return LACK_SYMBOLS;
    if (!files->debug->has_lines)
        return LACK_LINES;
    if (files->is_cached && files->other_build.length)
        return inputs_may_be_newer(run, binary, files->other_build_time) ? LACK_CURRENT_LINES
                                                                         : LACK_CURRENT_FILE;
    return LACK_NONE;
}

static StringId report(Run *run, const Binary *binary, Lack lack, Text path, Time time) {
    ProfileIndex *index = run_profile(run);
    Knowledge knowledge = lacks[lack].knowledge;
    if (lack == LACK_NONE)
        return NO_ID;
    Buffer words = {0};
    buffer_printf(&words, "%.*s %s", TEXT_ARGS(path), lacks[lack].wording);
    if (!binary->is_system)
        run_add_problem(run, binary->input, lacks[lack].severity, 0, buffer_text(&words));
    else if (knowledge == KNOWN_NOTHING && time_percent(run, time) >= WORTH_WARNING_PERCENT)
        run_add_problem(run, binary->input, PROBLEM_NOTICE, 0, buffer_text(&words));
    index->lacks_own_code |= !binary->is_system && knowledge == KNOWN_NOTHING;
    index->timing.lacks_lines |= !binary->is_system && knowledge != KNOWN_LINES;
    StringId problem = interner_add(&run->strings, buffer_text(&words));
    buffer_free(&words);
    return problem;
}

static void resolve_binary(const BinarySamples *samples, const SourceSearch *search) {
    Run *run = samples->run;
    ProfileIndex *index = run_profile(run);
    Binary *binary = &index->binaries.items[samples->binary];
    Time time = {0};
    for (size_t i = 0; i < samples->address_count; i++)
        time_add(&time, index->address_times.items[samples->addresses[i]]);
    Text path = run_text(run, binary->path);
    binary->is_system = is_system_path(path);
    if (text_starts(path, "[") || cancel_requested(samples->cancel)) {
        index->lacks_own_code |= !binary->is_system;
        totals_add_unnamed(run, samples->binary, time);
        return;
    }
    size_t first = index->timing.functions.count;
    BinaryFiles files = binary_files_find(run, binary, search);
    Lack lack = judge(run, binary, &files);
    const ElfFile *found = files.code ? files.code : files.debug;
    /* The C library's debug information takes longer to unpack than all else takes. */
    bool wants_lines = !binary->is_system || time_percent(run, time) >= WORTH_WARNING_PERCENT;
    bool is_used =
        found && routines_add(samples, &files, wants_lines && lacks[lack].knowledge == KNOWN_LINES);
    if (!is_used)
        totals_add_unnamed(run, samples->binary, time);
    if (found && !is_used)
        lack = LACK_LIKELY_BUILD;
    if (found && !files.is_cached)
        path = found->path;
    else if (files.other_build.length)
        path = buffer_text(&files.other_build);
    StringId problem = report(run, binary, lack, path, time);
    for (; first < index->timing.functions.count; first++)
        index->timing.functions.items[first].problem = problem;
    binary_files_close(&files);
}

void profile_resolve(Run *run, const SourceSearch *search, const Cancel *cancel) {
    ProfileIndex *index = run_profile(run);
    if (!index->addresses.count)
        return;
    index->timing = (Timing){.measure = profile_measure,
                             .measure_loops = profile_measure_loops,
                             .find_function = profile_find_function};
    run->timing = &index->timing;
    choose_event(run);
    uint32_t *ids = MEMORY_NEW(uint32_t, index->addresses.count);
    uint64_t *binaries = MEMORY_NEW(uint64_t, index->addresses.count);
    size_t count = 0;
    for (uint32_t id = 0; id < index->addresses.count; id++) {
        if (profile_address(index, id)->event == index->timing.event) {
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
