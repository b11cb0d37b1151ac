#include "pypy/samples/samples.h"

#include "input/owners.h"
#include "pypy/index.h"
#include "pypy/samples/interpreted.h"

typedef struct {
    const Run *run;
    const JitIndex *index;
    const CodeMap *map;
    const SampledProcesses *processes;
    JitSamples *samples;
} Joiner;

/* A forked process also runs the traces that its parent had by then. */
static uint32_t find_trace(const Joiner *joiner, const SampledProcess *process,
                           const RawSample *raw, uint64_t address) {
    if (process->log != NO_ID) {
        TickRange when = jit_clock_ticks(&process->clock, raw->time);
        uint32_t trace = code_map_find(joiner->map, process->log, address, when);
        bool is_in_doubt = process->clock.kind != JIT_CLOCK_EXACT &&
                           code_map_holds(joiner->map, process->log, address);
        if (trace == NO_ID && process->clock.kind == JIT_CLOCK_NONE)
            code_map_list(joiner->map, process->log, address, &joiner->samples->doubted);
        if (trace != NO_ID || is_in_doubt)
            return trace;
    }
    const SampledProcess *parent =
        sampled_process_find(joiner->processes, process->recording, raw->code_owner);
    if (!parent || parent == process || parent->log == NO_ID ||
        parent->clock.kind == JIT_CLOCK_NONE)
        return NO_ID;
    return code_map_find(joiner->map, parent->log, address,
                         jit_clock_ticks(&parent->clock, process_sample(process, 0)->time));
}

static void add_frames(const Joiner *joiner, const SampledProcess *process, const RawSample *raw,
                       JitSample *sample) {
    for (uint32_t i = 0; i < raw->trace_count; i++) {
        uint64_t address = raw_trace_address(process->raw, raw, i);
        JitFrame frame = {find_trace(joiner, process, raw, address)};
        if (frame.trace == NO_ID)
            return;
        frame.op = code_map_operation(joiner->map, frame.trace, address);
        bool is_call = frame.op != NO_ID && joiner->index->ops.items[frame.op].kind == JIT_OP_CALL;
        if (i && !is_call)
            return;
        if (address >= joiner->index->traces.items[frame.trace].code.operations_end &&
            raw->native_count)
            frame.op = JIT_SLOW_PATH;
        sample->is_inherited |= joiner->index->traces.items[frame.trace].log != process->log;
        ARRAY_PUSH(joiner->samples->frames, frame);
        sample->frame_count++;
    }
}

static bool operation_is(const Joiner *joiner, JitFrame frame, const char *prefix) {
    return frame.op < joiner->index->ops.count &&
           text_starts(run_text(joiner->run, joiner->index->ops.items[frame.op].name), prefix);
}

static JitActivity activity_by_stack(const Joiner *joiner, const RawSample *raw,
                                     const JitSample *sample) {
    if (!sample->frame_count)
        return raw->is_unwound && !raw->trace_count && !raw->is_in_generated_code
                   ? ACTIVITY_INTERPRETER
                   : ACTIVITY_UNTOLD;
    if (raw->is_in_generated_code)
        return ACTIVITY_COMPILED;
    return operation_is(joiner, joiner->samples->frames.items[sample->first_frame],
                        "call_assembler")
               ? ACTIVITY_INTERPRETER
               : ACTIVITY_CALLS;
}

/* The tracer runs the calls that it does not follow, and so the compiled loops in them. Those are
 * not its own work. */
static bool can_be_the_jit(const Joiner *joiner, const RawSample *raw, const JitSample *sample) {
    if (raw->is_in_generated_code)
        return false;
    return sample->activity != ACTIVITY_CALLS ||
           operation_is(joiner, joiner->samples->frames.items[sample->first_frame],
                        "call_may_force");
}

static void apply_sections(const Joiner *joiner, const SampledProcess *process,
                           const RawSample *raw, JitSample *sample) {
    const JitMoment *moment = jit_moment_at(joiner->index, process, raw->time);
    if (process->clock.kind == JIT_CLOCK_EXACT && raw->time < process->clock.mark.nanoseconds &&
        !sample->frame_count) {
        sample->activity = ACTIVITY_STARTING;
        return;
    }
    if (!moment || moment->activity == ACTIVITY_UNTOLD || raw->is_in_generated_code)
        return;
    if (moment->activity == ACTIVITY_COLLECTOR) {
        if (process->clock.kind == JIT_CLOCK_EXACT)
            sample->activity = ACTIVITY_COLLECTOR;
    } else if (can_be_the_jit(joiner, raw, sample)) {
        sample->activity = moment->activity;
        sample->attempt = moment->attempt;
        joiner->samples->frames.count -= sample->frame_count;
        sample->frame_count = 0;
    }
}

static void add_process(const Joiner *joiner, const SampledProcess *process) {
    JitSamples *samples = joiner->samples;
    size_t first = samples->list.count;
    for (size_t i = 0; i < process->samples.count; i++) {
        const RawSample *raw = process_sample(process, i);
        JitSample sample = {process->log, .attempt = NO_ID,
                            .first_frame = (uint32_t)samples->frames.count,
                            .time = {1, (double)raw->period}};
        add_frames(joiner, process, raw, &sample);
        sample.activity = activity_by_stack(joiner, raw, &sample);
        apply_sections(joiner, process, raw, &sample);
        if (sample.log == NO_ID && sample.frame_count)
            sample.log =
                joiner->index->traces.items[samples->frames.items[sample.first_frame].trace].log;
        if (sample.log != NO_ID)
            ARRAY_PUSH(samples->list, sample);
    }
    if (process->log != NO_ID)
        interpreted_samples_explain(samples, first, joiner->index, process);
}

static void describe_sampling(const Joiner *joiner, const SampledProcess *process,
                              bool *is_counted) {
    enum { SEARCHED_ONE_IN = 10 };
    JitSamples *samples = joiner->samples;
    bool has_stacks = false;
    for (size_t i = 0; i < process->samples.count; i++)
        has_stacks |= process_sample(process, i)->is_unwound;
    ARRAY_COVER(samples->logs, joiner->index->logs.count - 1);
    JitSampling *sampling = &samples->logs.items[process->log];
    *sampling = (JitSampling){
        true, has_stacks, process->raw->searched * SEARCHED_ONE_IN > process->raw->list.count,
        process->clock.kind, run_profile(joiner->run)->recordings.items[process->recording].total};
    if (!is_counted[process->recording])
        time_add(&samples->whole, sampling->whole);
    is_counted[process->recording] = true;
}

/* A profile of some other program beside the log is nothing to warn of. */
static void explain_misfit(Run *run, bool has_addresses) {
    ARRAY_EACH(binary, run_profile(run)->binaries) {
        if (!binary_is_pypy(run_text(run, binary->path)))
            continue;
        run_add_problem(run, run_jit(run)->logs.items[0].input, PROBLEM_NOTICE, 0,
                        has_addresses ? TEXT("perf's samples do not lie in this log's code, so its "
                                             "loops have no time. Both must come from one run")
                                      : TEXT("its loops have no time, because jit-backend-addr was "
                                             "not on. Use " JIT_LOG_SETTING));
        return;
    }
}

static void join(Run *run, const CodeMap *map, const SourceSearch *search, const Cancel *cancel) {
    size_t count = run_profile(run)->recordings.count;
    RawSamples *raws = MEMORY_NEW(RawSamples, count);
    bool *is_counted = MEMORY_NEW(bool, count);
    for (size_t i = 0; i < count; i++)
        raws[i] =
            raw_samples_read(run, &run_profile(run)->recordings.items[i], map, search, cancel);
    SampledProcesses processes = sampled_processes_match(run, raws, map);
    Joiner joiner = {run, run_jit(run), map, &processes, &run_pypy(run)->samples};
    ARRAY_EACH(process, processes.list) {
        add_process(&joiner, process);
        if (process->log != NO_ID)
            describe_sampling(&joiner, process, is_counted);
    }
    sampled_processes_free(&processes);
    for (size_t i = 0; i < count; i++)
        raw_samples_free(&raws[i]);
    free(raws);
    free(is_counted);
}

void jit_samples_join(Run *run, const SourceSearch *search, const Cancel *cancel) {
    if (!run_timing(run) || !run_jit(run)->logs.count)
        return;
    CodeMap map = code_map_make(run_jit(run));
    bool has_addresses = map.pages.count > 0;
    if (has_addresses || !run_jit(run)->traces.count)
        join(run, &map, search, cancel);
    if (!run_has_jit_time(run) && run_jit(run)->traces.count && !cancel_requested(cancel))
        explain_misfit(run, has_addresses);
    code_map_free(&map);
}

void jit_samples_free(JitSamples *samples) {
    ARRAY_FREE(samples->list);
    ARRAY_FREE(samples->frames);
    ARRAY_FREE(samples->logs);
    keyset_free(&samples->doubted);
}
