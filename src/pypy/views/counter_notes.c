#include "pypy/views/counter_notes.h"

/* In the order of the screen. */
static const CounterNote notes[] = {
    {"tracing_no", "Tracing attempts", BETTER_NEITHER, COUNTER_GROUP_TRACES,
     "Times the JIT began to record a loop, function or bridge, aborted attempts included."},
    {"backend_no", "Traces compiled", BETTER_NEITHER, COUNTER_GROUP_TRACES,
     "Traces that became machine code: loops plus bridges."},
    {"total_compiled_loops", "Total loops", BETTER_NEITHER, COUNTER_GROUP_TRACES,
     "Loops and function entries compiled, recompilations included."},
    {"total_compiled_bridges", "Total bridges", BETTER_NEITHER, COUNTER_GROUP_TRACES,
     "Side paths compiled for guards that failed often. Far more bridges than loops means unstable "
     "types or branches."},
    {"derived.bridges_per_loop", "Bridges per loop", BETTER_NEITHER, COUNTER_GROUP_TRACES,
     "Total bridges over total loops. Well above 1, guards fail often."},
    {"total_freed_loops", "Freed loops", BETTER_NEITHER, COUNTER_GROUP_TRACES,
     "Compiled loops that the collector freed. Many suggest code being compiled again and again."},
    {"total_freed_bridges", "Freed bridges", BETTER_NEITHER, COUNTER_GROUP_TRACES,
     "Compiled bridges that the collector freed."},

    {"total_time", "Total time", BETTER_LOWER, COUNTER_GROUP_TIME,
     "Wall time from the first tracing attempt to the exit, not from the program's start."},
    {"tracing_time", "Tracing time", BETTER_LOWER, COUNTER_GROUP_TIME,
     "Spent recording and optimizing traces, with any calls made meanwhile. Backend time is not "
     "part of it."},
    {"backend_time", "Backend time", BETTER_LOWER, COUNTER_GROUP_TIME,
     "Spent turning traces into machine code."},
    {"derived.jit_time_percent", "Time in the JIT", BETTER_NEITHER, COUNTER_GROUP_TIME,
     "Tracing plus backend time, as a share of the total time."},
    {"running_asm_time", "Time in compiled code", BETTER_NEITHER, COUNTER_GROUP_TIME,
     "Spent running compiled code. Printed in 2009."},
    {"blackhole_time", "Fallback time", BETTER_LOWER, COUNTER_GROUP_TIME,
     "Spent falling back to the interpreter. Printed in 2009."},

    {"derived.aborts", "Aborts in all", BETTER_LOWER, COUNTER_GROUP_ABORTS,
     "The sum of the abort counters, without segmented traces."},
    {"derived.abort_percent", "Abort rate", BETTER_LOWER, COUNTER_GROUP_ABORTS,
     "Aborts as a share of the tracing attempts."},
    {"abort.trace_too_long", "Aborts: trace too long", BETTER_LOWER, COUNTER_GROUP_ABORTS,
     "A trace passed trace_limit, 6,000 operations by default. A few are normal."},
    {"abort.compiling", "Aborts: compiling", BETTER_LOWER, COUNTER_GROUP_ABORTS,
     "A trace could not be compiled, or the loop that it belonged to was freed."},
    {"abort.vable_escape", "Aborts: frame escaped", BETTER_LOWER, COUNTER_GROUP_ABORTS,
     "A call that was not inlined touched the traced frame, as sys._getframe() and locals() do."},
    {"abort.bad_loop", "Aborts: bad loop", BETTER_LOWER, COUNTER_GROUP_ABORTS,
     "The trace could not be closed into a loop."},
    {"abort.force_quasiimmut", "Aborts: constant changed", BETTER_LOWER, COUNTER_GROUP_ABORTS,
     "The traced code wrote something that the JIT treats as constant, such as a function's "
     "defaults or a class attribute."},
    {"abort.segmenting_trace", "Traces segmented", BETTER_LOWER, COUNTER_GROUP_ABORTS,
     "An over-long trace was cut and compiled in pieces: a symptom, but no lost work."},

    {"virtualizables_forced", "Frames forced", BETTER_LOWER, COUNTER_GROUP_RUNNING,
     "Times that compiled code had to build its real frame while running."},
    {"running_asm_no", "Entries to compiled code", BETTER_NEITHER, COUNTER_GROUP_RUNNING,
     "Times that compiled code was entered. Printed until 2011."},
    {"blackhole_no", "Fallbacks", BETTER_LOWER, COUNTER_GROUP_RUNNING,
     "Times that a failed guard fell back to the interpreter. Printed until 2011."},
    {"blackholed_ops.total", "Fallback operations", BETTER_NEITHER, COUNTER_GROUP_RUNNING,
     "Operations executed while falling back to the interpreter. Printed until 2010."},
    {"blackholed_ops.calls", "Fallback calls", BETTER_NEITHER, COUNTER_GROUP_RUNNING,
     "Calls among the fallback operations. Printed until 2010."},
    {"blackholed_ops.pure_calls", "Fallback pure calls", BETTER_NEITHER, COUNTER_GROUP_RUNNING,
     "Calls without side effects among the fallback operations. Printed until 2010."},

    {"ops.total", "Operations traced", BETTER_NEITHER, COUNTER_GROUP_RECORDING,
     "Low-level operations that the tracer executed: the volume of warm-up work."},
    {"ops.calls", "Calls traced", BETTER_NEITHER, COUNTER_GROUP_RECORDING,
     "Traced operations that are calls. Printed until 2010."},
    {"ops.pure_calls", "Pure calls traced", BETTER_NEITHER, COUNTER_GROUP_RECORDING,
     "Traced calls without side effects. Printed until 2010."},
    {"heapcached_ops", "Operations cached", BETTER_NEITHER, COUNTER_GROUP_RECORDING,
     "Operations that the tracer skipped because it already knew the answer."},
    {"recorded_ops.total", "Operations recorded", BETTER_NEITHER, COUNTER_GROUP_RECORDING,
     "Operations written into traces, before optimizing and without guards."},
    {"recorded_ops.calls", "Calls recorded", BETTER_NEITHER, COUNTER_GROUP_RECORDING,
     "Recorded operations that are calls, and so were not inlined."},
    {"recorded_ops.pure_calls", "Pure calls recorded", BETTER_NEITHER, COUNTER_GROUP_RECORDING,
     "Recorded calls without side effects. Printed until 2010."},
    {"guards", "Guards recorded", BETTER_NEITHER, COUNTER_GROUP_RECORDING,
     "Checks written into traces before optimizing. It does not count their failures."},

    {"opt_ops", "Operations optimized", BETTER_NEITHER, COUNTER_GROUP_OPTIMIZING,
     "Operations left after optimizing, guards included. A peeled loop counts twice."},
    {"opt_guards", "Guards optimized", BETTER_NEITHER, COUNTER_GROUP_OPTIMIZING,
     "Guards left after optimizing."},
    {"opt_guards_shared", "Guards sharing state", BETTER_NEITHER, COUNTER_GROUP_OPTIMIZING,
     "Guards that reuse the resume data of the one before, which saves memory."},
    {"forcings", "Forcings", BETTER_LOWER, COUNTER_GROUP_OPTIMIZING,
     "Removed allocations that had to be made after all. Always 0 since 2016."},
    {"nvirtuals", "Virtual slots", BETTER_NEITHER, COUNTER_GROUP_OPTIMIZING,
     "Slots for removed allocations, summed over all guards' resume data."},
    {"nvholes", "Virtual slots unused", BETTER_NEITHER, COUNTER_GROUP_OPTIMIZING,
     "Those slots that hold nothing, and only cost memory."},
    {"nvreused", "Virtuals reused", BETTER_NEITHER, COUNTER_GROUP_OPTIMIZING,
     "Descriptions of removed allocations shared with an earlier guard."},
    {"vecopt_tried", "Vectorizing tried", BETTER_NEITHER, COUNTER_GROUP_OPTIMIZING,
     "Loops given to the vectorizer, which is off by default."},
    {"vecopt_success", "Vectorizing succeeded", BETTER_HIGHER, COUNTER_GROUP_OPTIMIZING,
     "Loops that the vectorizer changed."},
};

const CounterNote *counter_note(Text name) {
    for (size_t i = 0; i < COUNT_OF(notes); i++)
        if (text_is(name, notes[i].name))
            return &notes[i];
    return NULL;
}

const char *counter_note_names(Arena *arena) {
    Buffer names = {0};
    for (size_t i = 0; i < COUNT_OF(notes); i++) {
        buffer_separate(&names, ", ");
        buffer_add_string(&names, notes[i].name);
    }
    return arena_keep(arena, &names).data;
}

const char *counter_group_title(CounterGroup group) {
    static const char *const titles[COUNTER_GROUP_COUNT] = {
        [COUNTER_GROUP_TRACES] = "Traces",          [COUNTER_GROUP_TIME] = "Time",
        [COUNTER_GROUP_ABORTS] = "Aborts",          [COUNTER_GROUP_RUNNING] = "Running",
        [COUNTER_GROUP_RECORDING] = "Recording",    [COUNTER_GROUP_OPTIMIZING] = "Optimizing",
        [COUNTER_GROUP_UNKNOWN] = "Other counters",
    };
    return titles[group];
}

size_t counter_note_rank(const CounterNote *note) {
    return note ? (size_t)(note - notes) : COUNT_OF(notes);
}
