#include "pypy/views/jit_pace.h"

#include "profile/timing.h"
#include "pypy/analysis/derived_counters.h"

/* Two runs of one program can differ by up to this factor, even on a quiet machine. */
static const double clear_factor = 1.1;

static double median_of(Cell *values, size_t count) {
    double median = cell_number(spread_of(values, count).median);
    free(values);
    return median;
}

static double sampled_time(const Run *run) {
    const JitSamples *samples = run_jit_samples(run);
    if (!run_has_repeats(run))
        return samples->whole.weight;
    Cell *times = MEMORY_NEW(Cell, samples->logs.count);
    for (size_t i = 0; i < samples->logs.count; i++)
        if (samples->logs.items[i].is_sampled)
            times[i] = cell_real(samples->logs.items[i].whole.weight);
    return median_of(times, samples->logs.count);
}

/* Of several processes, the one that ran longest stands for the run. 0 if it is not known. */
static double summarized_time(const Run *run) {
    const CounterIndex *counters = run_counters(run);
    Cell *times = MEMORY_NEW(Cell, counters->summaries.count);
    double longest = 0;
    for (size_t i = 0; i < counters->summaries.count; i++) {
        double seconds;
        if (!summary_value(run, &counters->summaries.items[i], "total_time", &seconds))
            continue;
        times[i] = cell_real(seconds);
        longest = fmax(longest, seconds);
    }
    double median = median_of(times, counters->summaries.count);
    return run_has_repeats(run) ? median : longest;
}

void jit_pace_regrade(Findings *findings, size_t first, const Scope scopes[static SIDE_COUNT]) {
    const Run *a = scopes[SIDE_A].study->run, *b = scopes[SIDE_B].study->run;
    bool is_sampled = run_has_jit_time(a) && run_has_jit_time(b) && time_is_comparable(a, b);
    double before = is_sampled ? sampled_time(a) : summarized_time(a),
           after = is_sampled ? sampled_time(b) : summarized_time(b);
    if (before <= 0 || after <= 0)
        return;
    for (size_t i = first; i < findings->list.count; i++) {
        Finding *finding = findings->list.items[i];
        if ((finding->grade == GRADE_GOOD && after > before) ||
            (finding->grade == GRADE_PROBLEM && is_sampled && after * clear_factor < before))
            finding->grade = GRADE_NOTE;
    }
    /* With no finding at all, the Overview would give a good "No changes". */
    if (first == findings->list.count && after > before * (is_sampled ? 1 : clear_factor))
        findings_add(findings, "jit-change.none", NO_VALUES);
}
