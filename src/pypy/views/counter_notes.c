#include "pypy/views/counter_notes.h"

static const CounterNote notes[] = {
    {"tracing_no", "Tracing attempts", BETTER_NEITHER,
     "Times the JIT began to record a loop, function or bridge, aborted attempts included."},
    {"tracing_time", "Tracing time", BETTER_LOWER,
     "Spent recording and optimizing traces, with any calls made meanwhile. Backend time is not "
     "part of it."},
    {"backend_no", "Traces compiled", BETTER_NEITHER,
     "Traces that became machine code: loops plus bridges."},
    {"backend_time", "Backend time", BETTER_LOWER, "Spent turning traces into machine code."},
    {"total_time", "Total time", BETTER_LOWER,
     "Wall time from the first tracing attempt to the exit, not from the program's start."},
    {"ops.total", "Operations traced", BETTER_NEITHER,
     "Low-level operations that the tracer executed: the volume of warm-up work."},
    {"heapcached_ops", "Operations cached", BETTER_NEITHER,
     "Operations that the tracer skipped because it already knew the answer."},
    {"recorded_ops.total", "Operations recorded", BETTER_NEITHER,
     "Operations written into traces, before optimizing and without guards."},
    {"recorded_ops.calls", "Calls recorded", BETTER_NEITHER,
     "Recorded operations that are calls, and so were not inlined."},
    {"guards", "Guards recorded", BETTER_NEITHER,
     "Checks written into traces before optimizing. It does not count their failures."},
    {"opt_ops", "Operations optimized", BETTER_NEITHER,
     "Operations left after optimizing, guards included. A peeled loop counts twice."},
    {"opt_guards", "Guards optimized", BETTER_NEITHER, "Guards left after optimizing."},
    {"opt_guards_shared", "Guards sharing state", BETTER_NEITHER,
     "Guards that reuse the resume data of the one before, which saves memory."},
    {"forcings", "Forcings", BETTER_LOWER,
     "Removed allocations that had to be made after all. Always 0 since 2016."},
    {"abort.trace_too_long", "Aborts: trace too long", BETTER_LOWER,
     "A trace passed trace_limit, 6,000 operations by default. A few are normal."},
    {"abort.compiling", "Aborts: compiling", BETTER_LOWER,
     "A trace could not be compiled, or the loop that it belonged to was freed."},
    {"abort.vable_escape", "Aborts: frame escaped", BETTER_LOWER,
     "A call that was not inlined touched the traced frame, as sys._getframe() and locals() do."},
    {"abort.bad_loop", "Aborts: bad loop", BETTER_LOWER,
     "The trace could not be closed into a loop."},
    {"abort.force_quasiimmut", "Aborts: constant changed", BETTER_LOWER,
     "The traced code wrote something that the JIT treats as constant, such as a function's "
     "defaults or a class attribute."},
    {"abort.segmenting_trace", "Traces segmented", BETTER_LOWER,
     "An over-long trace was cut and compiled in pieces: a symptom, but no lost work."},
    {"virtualizables_forced", "Frames forced", BETTER_LOWER,
     "Times that compiled code had to build its real frame while running."},
    {"nvirtuals", "Virtual slots", BETTER_NEITHER,
     "Slots for removed allocations, summed over all guards' resume data."},
    {"nvholes", "Virtual slots unused", BETTER_NEITHER,
     "Those slots that hold nothing, and only cost memory."},
    {"nvreused", "Virtuals reused", BETTER_NEITHER,
     "Descriptions of removed allocations shared with an earlier guard."},
    {"vecopt_tried", "Vectorizing tried", BETTER_NEITHER,
     "Loops given to the vectorizer, which is off by default."},
    {"vecopt_success", "Vectorizing succeeded", BETTER_HIGHER,
     "Loops that the vectorizer changed."},
    {"total_compiled_loops", "Total loops", BETTER_NEITHER,
     "Loops and function entries compiled, recompilations included."},
    {"total_compiled_bridges", "Total bridges", BETTER_NEITHER,
     "Side paths compiled for guards that failed often. Far more bridges than loops means unstable "
     "types or branches."},
    {"total_freed_loops", "Freed loops", BETTER_NEITHER,
     "Compiled loops that the collector freed. Many suggest code being compiled again and again."},
    {"total_freed_bridges", "Freed bridges", BETTER_NEITHER,
     "Compiled bridges that the collector freed."},

    {"running_asm_no", "Entries to compiled code", BETTER_NEITHER,
     "Times that compiled code was entered. Printed until 2011."},
    {"running_asm_time", "Time in compiled code", BETTER_NEITHER,
     "Spent running compiled code. Printed in 2009."},
    {"blackhole_no", "Fallbacks", BETTER_LOWER,
     "Times that a failed guard fell back to the interpreter. Printed until 2011."},
    {"blackhole_time", "Fallback time", BETTER_LOWER,
     "Spent falling back to the interpreter. Printed in 2009."},
    {"ops.calls", "Calls traced", BETTER_NEITHER,
     "Traced operations that are calls. Printed until 2010."},
    {"ops.pure_calls", "Pure calls traced", BETTER_NEITHER,
     "Traced calls without side effects. Printed until 2010."},
    {"recorded_ops.pure_calls", "Pure calls recorded", BETTER_NEITHER,
     "Recorded calls without side effects. Printed until 2010."},
    {"blackholed_ops.total", "Fallback operations", BETTER_NEITHER,
     "Operations executed while falling back to the interpreter. Printed until 2010."},
    {"blackholed_ops.calls", "Fallback calls", BETTER_NEITHER,
     "Calls among the fallback operations. Printed until 2010."},
    {"blackholed_ops.pure_calls", "Fallback pure calls", BETTER_NEITHER,
     "Calls without side effects among the fallback operations. Printed until 2010."},

    {"derived.jit_time_percent", "Time in the JIT", BETTER_LOWER,
     "Tracing plus backend time, as a share of the total time."},
    {"derived.aborts", "Aborts in all", BETTER_LOWER,
     "The sum of the abort counters, without segmented traces."},
    {"derived.abort_percent", "Abort rate", BETTER_LOWER,
     "Aborts as a share of the tracing attempts."},
    {"derived.bridges_per_loop", "Bridges per loop", BETTER_NEITHER,
     "Total bridges over total loops. Well above 1, guards fail often."},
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
