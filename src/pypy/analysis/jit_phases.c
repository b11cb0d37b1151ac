#include "pypy/analysis/jit_phases.h"

/* The first prefix that fits a section's name decides. */
static const struct {
    const char *prefix;
    JitPhase phase;
} phases[] = {
    {"jit-tracing", PHASE_TRACING},
    {"jit-trace-done", PHASE_TRACING},
    {"jit-abort-log", PHASE_LOGGING},
    {"jit-abort", PHASE_TRACING},
    {"jit-disableinlining", PHASE_TRACING},
    {"jit-optimize", PHASE_OPTIMIZER},
    {"jit-backend-", PHASE_LOGGING},
    {"jit-backend", PHASE_BACKEND},
    {"jit-regalloc", PHASE_BACKEND},
    {"jit-log", PHASE_LOGGING},
    {"jit-summary", PHASE_LOGGING},
    {"jit-clock", PHASE_LOGGING},
    {"gc-", PHASE_GC},
};

JitPhase jit_phase_of(Text section) {
    for (size_t i = 0; i < COUNT_OF(phases); i++)
        if (text_starts(section, phases[i].prefix))
            return phases[i].phase;
    return PHASE_OTHER;
}

const char *jit_phase_name(JitPhase phase) {
    static const char *const names[PHASE_COUNT] = {"program", "tracing", "optimizer", "backend",
                                                   "gc",      "logging", "other"};
    return names[phase];
}

void jit_phase_ticks(const Run *run, uint32_t log, uint64_t ticks[static PHASE_COUNT]) {
    memset(ticks, 0, PHASE_COUNT * sizeof *ticks);
    ticks[PHASE_PROGRAM] = run_jit(run)->logs.items[log].ticks;
    ARRAY_EACH(section, run_jit(run)->sections) {
        if (section->log == log) {
            ticks[jit_phase_of(run_text(run, section->name))] += section->own_ticks;
            ticks[PHASE_PROGRAM] -= MIN(ticks[PHASE_PROGRAM], section->own_ticks);
        }
    }
}
