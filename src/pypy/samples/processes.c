#include "pypy/samples/processes.h"

#include "base/path.h"
#include "pypy/index.h"

static const double billion = 1e9;

/* How far behind an estimated clock may be. A trace runs as soon as it is compiled, so its first
 * sample comes within a few milliseconds. */
static const double estimate_error_nanoseconds = 20e6;

/* Where the log counts CPU time, it has at most a billion ticks a second. x86's counter
 * has more. */
static const double wall_clock_rate_least = 1.05;

static uint64_t clamped(double tick) {
    return tick <= 0 ? 0 : (uint64_t)fmin(tick, (double)INT64_MAX);
}

TickRange jit_clock_ticks(const JitClock *clock, uint64_t time) {
    if (clock->kind == JIT_CLOCK_NONE)
        return ANY_TICK;
    double elapsed = (double)(int64_t)(time - clock->mark.nanoseconds);
    double tick = (double)clock->mark.tick + elapsed * clock->ticks_per_nanosecond;
    double error = clock->kind == JIT_CLOCK_EXACT
                       ? 0
                       : estimate_error_nanoseconds * clock->ticks_per_nanosecond;
    return (TickRange){clamped(tick), clamped(tick + error)};
}

static uint64_t last_time(const SampledProcess *process) {
    return process_sample(process, process->samples.count - 1)->time;
}

/* Ids repeat from one run to the next in a container, so the time must fit as well. */
static bool wrote_marks(const SampledProcess *process, const JitLog *log) {
    enum { START_UP_NANOSECONDS = 50 * 1000 * 1000 };
    uint64_t first = process_sample(process, 0)->time;
    return process->id == log->process && log->first_mark.tick &&
           first <= log->last_mark.nanoseconds + START_UP_NANOSECONDS &&
           last_time(process) >= log->first_mark.nanoseconds;
}

/* PYPYLOG puts it where the name has %d. */
static bool is_named_after(const Run *run, const JitLog *log, uint32_t id) {
    for (Text name = path_ending(run_input_path(run, log->input), 1); name.length;
         name = text_from(name, 1)) {
        uint64_t number;
        if (text_take_decimal(&name, &number) && number == id)
            return true;
    }
    return log->process == id;
}

/* How many of its samples lie in the log's traces; 0 unless that is most of those in a
 * JIT's code. */
static size_t count_hits(const SampledProcess *process, const CodeMap *map, uint32_t log) {
    size_t hits = 0, misses = 0;
    for (size_t i = 0; i < process->samples.count; i++) {
        const RawSample *sample = process_sample(process, i);
        if (sample->trace_count &&
            code_map_holds(map, log, raw_trace_address(process->raw, sample, 0)))
            hits++;
        else
            misses += sample->trace_count || sample->is_in_generated_code;
    }
    return hits >= misses ? hits : 0;
}

static bool has_own_code(const SampledProcess *process) {
    for (size_t i = 0; i < process->samples.count; i++)
        if (process_sample(process, i)->trace_count)
            return process_sample(process, i)->code_owner == process->id;
    return false;
}

static bool runs_code_of(const SampledProcess *process, const CodeMap *map, uint32_t log) {
    for (size_t i = 0; i < process->samples.count; i++) {
        const RawSample *sample = process_sample(process, i);
        if (sample->trace_count &&
            code_map_holds(map, log, raw_trace_address(process->raw, sample, 0)))
            return true;
    }
    return false;
}

static SampledProcess *find_by_id(const Run *run, SampledProcesses *processes, const CodeMap *map,
                                  uint32_t id) {
    const JitLog *log = &run_jit(run)->logs.items[id];
    ARRAY_EACH(process, processes->list)
        if (process->log == NO_ID && wrote_marks(process, log))
            return process;
    ARRAY_EACH(process, processes->list)
        if (process->log == NO_ID && !log->first_mark.tick &&
            is_named_after(run, log, process->id) && runs_code_of(process, map, id))
            return process;
    return NULL;
}

/* Each start of PyPy has other addresses. Its forked children share them, and are left out. */
static SampledProcess *find_by_addresses(SampledProcesses *processes, const CodeMap *map,
                                         uint32_t log) {
    SampledProcess *best = NULL;
    size_t most = 0;
    ARRAY_EACH(process, processes->list) {
        size_t hits =
            process->log == NO_ID && has_own_code(process) ? count_hits(process, map, log) : 0;
        if (hits > most) {
            most = hits;
            best = process;
        }
    }
    return best;
}

/* A process that was killed has one mark. The others of its recording have the same clock. */
static double marked_rate(const Run *run, const SampledProcesses *processes, uint32_t recording) {
    double rate = 0, longest = 0;
    ARRAY_EACH(process, processes->list) {
        if (process->log == NO_ID || process->recording != recording)
            continue;
        const JitLog *log = &run_jit(run)->logs.items[process->log];
        double span = (double)log->last_mark.nanoseconds - (double)log->first_mark.nanoseconds;
        if (span > longest) {
            longest = span;
            rate = ((double)log->last_mark.tick - (double)log->first_mark.tick) / span;
        }
    }
    return rate;
}

static double summarized_rate(const Run *run, const SampledProcesses *processes,
                              const SampledProcess *own) {
    double rate = run_jit(run)->logs.items[own->log].ticks_per_second;
    ARRAY_EACH(process, processes->list)
        if (rate == 0 && process->log != NO_ID && process->recording == own->recording)
            rate = run_jit(run)->logs.items[process->log].ticks_per_second;
    return rate / billion;
}

/* No trace can run before it is compiled. The earliest clock that keeps to this is taken, if it
 * also has the process sampled up to the log's end. */
static JitClock estimate_clock(const Run *run, const SampledProcess *process, const CodeMap *map,
                               double rate) {
    JitClock clock = {JIT_CLOCK_NONE, .ticks_per_nanosecond = rate};
    for (size_t i = 0; rate >= wall_clock_rate_least && i < process->samples.count; i++) {
        const RawSample *sample = process_sample(process, i);
        uint32_t trace = sample->trace_count
                             ? code_map_find(map, process->log,
                                             raw_trace_address(process->raw, sample, 0), ANY_TICK)
                             : NO_ID;
        uint64_t tick = trace == NO_ID ? 0 : run_jit(run)->traces.items[trace].code.tick;
        if (tick && sample->time && tick > jit_clock_ticks(&clock, sample->time).earliest)
            clock = (JitClock){JIT_CLOCK_ESTIMATED, {tick, sample->time}, rate};
    }
    if (jit_clock_ticks(&clock, last_time(process)).latest <
        run_jit(run)->logs.items[process->log].last_tick)
        clock.kind = JIT_CLOCK_NONE;
    return clock;
}

static JitClock clock_of(const Run *run, const SampledProcesses *processes,
                         const SampledProcess *process, const CodeMap *map) {
    const JitLog *log = &run_jit(run)->logs.items[process->log];
    double rate = marked_rate(run, processes, process->recording);
    if (rate > 0 && wrote_marks(process, log))
        return (JitClock){JIT_CLOCK_EXACT, log->first_mark, rate};
    return estimate_clock(run, process, map, summarized_rate(run, processes, process));
}

static void list_processes(SampledProcesses *processes, const RawSamples *raw, uint32_t recording) {
    for (uint32_t i = 0; i < raw->list.count; i++) {
        const uint32_t key[] = {recording, raw->list.items[i].process};
        uint32_t id = KEYSET_ADD(&processes->keys, key);
        if (id >= processes->list.count)
            ARRAY_PUSH(processes->list, (SampledProcess){recording, key[1], raw, .log = NO_ID});
        ARRAY_PUSH(processes->list.items[id].samples, i);
    }
}

SampledProcesses sampled_processes_match(const Run *run, const RawSamples *raws,
                                         const CodeMap *map) {
    SampledProcesses processes = {0};
    for (uint32_t i = 0; i < run_profile(run)->recordings.count; i++)
        list_processes(&processes, &raws[i], i);
    IdArray unnamed = {0};
    for (uint32_t log = 0; log < run_jit(run)->logs.count; log++) {
        SampledProcess *process = find_by_id(run, &processes, map, log);
        if (process)
            process->log = log;
        else if (!run_jit(run)->logs.items[log].first_mark.tick)
            ARRAY_PUSH(unnamed, log);
    }
    ARRAY_EACH(log, unnamed) {
        SampledProcess *process = find_by_addresses(&processes, map, *log);
        if (process)
            process->log = *log;
    }
    ARRAY_FREE(unnamed);
    ARRAY_EACH(process, processes.list)
        if (process->log != NO_ID)
            process->clock = clock_of(run, &processes, process, map);
    return processes;
}

const SampledProcess *sampled_process_find(const SampledProcesses *processes, uint32_t recording,
                                           uint32_t id) {
    const uint32_t key[] = {recording, id};
    uint32_t number = KEYSET_FIND(&processes->keys, key);
    return number < processes->list.count ? &processes->list.items[number] : NULL;
}

void sampled_processes_free(SampledProcesses *processes) {
    ARRAY_EACH(process, processes->list)
        ARRAY_FREE(process->samples);
    ARRAY_FREE(processes->list);
    keyset_free(&processes->keys);
}
