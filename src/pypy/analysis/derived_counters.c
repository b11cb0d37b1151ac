#include "pypy/analysis/derived_counters.h"

const char *derived_name(Derived figure) {
    static const char *const names[DERIVED_COUNT] = {"derived.jit_time_percent", "derived.aborts",
                                                     "derived.abort_percent",
                                                     "derived.bridges_per_loop"};
    return names[figure];
}

bool summary_value(const Run *run, const JitSummary *summary, const char *name, double *value) {
    const Counter *counter = counter_index_find(run_counters(run), summary, run_find(run, name));
    if (counter)
        *value = counter_value(counter);
    return counter != NULL;
}

static bool divide(const Run *run, const JitSummary *summary, double part, const char *whole_name,
                   double *value) {
    double whole;
    if (!summary_value(run, summary, whole_name, &whole) || whole <= 0)
        return false;
    *value = part / whole;
    return true;
}

/* A segmented trace is compiled, so it is no lost work. Every version that counts aborts prints
 * them between "trace too long" and "nvirtuals"; without both, some may be missing. */
static bool count_aborts(const Run *run, const JitSummary *summary, double *sum) {
    double unused;
    *sum = 0;
    for (uint32_t i = summary->first; i < summary->first + summary->count; i++) {
        const Counter *counter = &run_counters(run)->counters.items[i];
        Text name = run_text(run, counter->name);
        if (text_starts(name, "abort.") && !text_is(name, "abort.segmenting_trace"))
            *sum += counter_value(counter);
    }
    return summary_value(run, summary, "abort.trace_too_long", &unused) &&
           summary_value(run, summary, "nvirtuals", &unused);
}

bool derived_value(const Run *run, const JitSummary *summary, Derived figure, double *value) {
    double first, second;
    switch (figure) {
    case DERIVED_JIT_TIME_PERCENT: /* PyPy charges time to the innermost event, so these add up */
        return summary_value(run, summary, "tracing_time", &first) &&
               summary_value(run, summary, "backend_time", &second) &&
               divide(run, summary, 100 * (first + second), "total_time", value);
    case DERIVED_ABORTS: return count_aborts(run, summary, value);
    case DERIVED_ABORT_PERCENT:
        return count_aborts(run, summary, &first) &&
               divide(run, summary, 100 * first, "tracing_no", value);
    default:
        return summary_value(run, summary, "total_compiled_bridges", &first) &&
               divide(run, summary, first, "total_compiled_loops", value);
    }
}

/* Below these, a summary is that of an ordinary warm-up. */
static const struct {
    Derived figure;
    double threshold;
    const char *evidence; /* a counter that must be large enough for the figure to mean anything */
    double least_evidence;
} alerts[] = {
    {DERIVED_ABORT_PERCENT, 10, "tracing_no", 20},
    {DERIVED_JIT_TIME_PERCENT, 25, "total_time", 0.5},
    {DERIVED_BRIDGES_PER_LOOP, 5, "total_compiled_bridges", 30},
};

bool counter_is_abnormal(const Run *run, const JitSummary *summary, Text name) {
    double value, evidence;
    if (text_starts(name, "abort."))
        return summary_value(run, summary, name.data, &value) && value > FEW_ABORTS;
    for (size_t i = 0; i < COUNT_OF(alerts); i++)
        if (text_is(name, derived_name(alerts[i].figure)))
            return derived_value(run, summary, alerts[i].figure, &value) &&
                   value >= alerts[i].threshold &&
                   summary_value(run, summary, alerts[i].evidence, &evidence) &&
                   evidence >= alerts[i].least_evidence;
    return false;
}
