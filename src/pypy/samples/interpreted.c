#include "pypy/samples/interpreted.h"

/* A warm-up ends, going back in time, at so many samples in a row that are somewhere else. */
enum { STRAYS_MOST = 8 };

/* PyPy tries again after about 1,000 iterations. A pause of many times the usual length means that
 * the program left the loop and did something else meanwhile. */
enum { PAUSE_TIMES_MOST = 4 };

const JitMoment *jit_moment_at(const JitIndex *index, const SampledProcess *process,
                               uint64_t time) {
    if (process->log == NO_ID || process->clock.kind == JIT_CLOCK_NONE)
        return NULL;
    const JitLog *log = &index->logs.items[process->log];
    uint64_t tick = jit_clock_ticks(&process->clock, time).earliest;
    size_t low = 0, high = log->moment_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (index->moments.items[log->first_moment + middle].tick <= tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &index->moments.items[log->first_moment + low - 1] : NULL;
}

typedef struct {
    JitSamples *samples;
    JitSample *own; /* the process's, in the order of its raw samples */
    const JitIndex *index;
    const SampledProcess *process;
} Explainer;

static bool is_unexplained(const JitSample *sample) {
    return sample->activity == ACTIVITY_INTERPRETER && !sample->frame_count &&
           sample->attempt == NO_ID;
}

/* The stretch between two attempts that began at the same place. */
typedef struct {
    uint64_t start, end;
    uint32_t attempt; /* the second */
} Pause;

typedef ARRAY(Pause) Pauses;

static Pauses list_pauses(const Explainer *explainer) {
    const JitIndex *index = explainer->index;
    const JitLog *log = &index->logs.items[explainer->process->log];
    Pauses pauses = {0};
    StringId last_place = NO_ID;
    uint64_t ended = 0;
    for (uint32_t i = 0; i + 1 < log->moment_count; i++) {
        const JitMoment *moment = &index->moments.items[log->first_moment + i];
        if (moment->attempt == NO_ID)
            continue;
        StringId place = index->attempts.items[moment->attempt].key.first;
        if (ended && place == last_place && place != NO_ID)
            ARRAY_PUSH(pauses, (Pause){ended, moment->tick, moment->attempt});
        last_place = place;
        ended = moment[1].activity == ACTIVITY_UNTOLD ? moment[1].tick : 0;
    }
    return pauses;
}

static uint64_t length_of(const Pause *pause) {
    return pause->end - pause->start;
}

/* It takes a neighbour of the same attempt and of a like length to show a rhythm. */
static bool is_regular(const Pauses *pauses, size_t number) {
    const Pause *pause = &pauses->items[number];
    for (size_t i = number ? number - 1 : 1; i <= number + 1 && i < pauses->count; i += 2) {
        const Pause *other = &pauses->items[i];
        if (other->attempt == pause->attempt &&
            length_of(pause) / PAUSE_TIMES_MOST <= length_of(other))
            return true;
    }
    return false;
}

static void explain_pauses(const Explainer *explainer) {
    const SampledProcess *process = explainer->process;
    Pauses pauses = list_pauses(explainer);
    size_t next = 0;
    for (size_t i = 0; i < process->samples.count; i++) {
        uint64_t tick = jit_clock_ticks(&process->clock, process_sample(process, i)->time).earliest;
        while (next < pauses.count && pauses.items[next].end <= tick)
            next++;
        if (next < pauses.count && pauses.items[next].start <= tick &&
            is_unexplained(&explainer->own[i]) && is_regular(&pauses, next))
            explainer->own[i].attempt = pauses.items[next].attempt;
    }
    ARRAY_FREE(pauses);
}

/* The places in PyPy that each trace called directly, and a sample of each. A function that passes
 * control on by a jump, as those around memmove do, is not on the stack; it is known by where that
 * leads. Samples fall on many instructions of a function's inner loop, so neighbours
 * count as one. */
typedef struct {
    KeySet keys;
    IdArray samples;
} Callees;

enum { NEIGHBOUR_BITS = 6 };

static JitFrame frame_of(const Explainer *explainer, size_t sample) {
    return explainer->samples->frames.items[explainer->own[sample].first_frame];
}

static uint64_t native_place(const Explainer *explainer, const RawSample *raw, uint32_t frame) {
    return explainer->process->raw->addresses.items[raw->first + frame] >> NEIGHBOUR_BITS;
}

static Callees list_callees(const Explainer *explainer) {
    Callees callees = {0};
    IdArray leads = {0};
    for (uint32_t i = 0; i < explainer->process->samples.count; i++) {
        const RawSample *raw = process_sample(explainer->process, i);
        bool is_in_call = explainer->own[i].activity == ACTIVITY_CALLS ||
                          explainer->own[i].activity == ACTIVITY_COLLECTOR;
        if (!is_in_call || !explainer->own[i].frame_count || !raw->native_count ||
            frame_of(explainer, i).op >= JIT_SLOW_PATH)
            continue;
        const uint64_t key[] = {frame_of(explainer, i).trace,
                                native_place(explainer, raw, raw->native_count - 1)};
        uint32_t id = KEYSET_ADD(&callees.keys, key);
        ARRAY_COVER(callees.samples, id);
        ARRAY_COVER(leads, id);
        /* Boyer and Moore's vote for the operation that has most of them. */
        if (!leads.items[id])
            callees.samples.items[id] = i;
        if (frame_of(explainer, callees.samples.items[id]).op == frame_of(explainer, i).op)
            leads.items[id]++;
        else
            leads.items[id]--;
    }
    ARRAY_FREE(leads);
    return callees;
}

/* A sample of the trace in a call that this one is in as well, or NO_ID. */
static uint32_t find_like(const Explainer *explainer, const Callees *callees, uint32_t trace,
                          size_t sample) {
    const RawSample *raw = process_sample(explainer->process, sample);
    for (uint32_t i = 0; i < raw->native_count; i++) {
        const uint64_t key[] = {trace, native_place(explainer, raw, i)};
        uint32_t id = KEYSET_FIND(&callees->keys, key);
        if (id < callees->samples.count)
            return callees->samples.items[id];
    }
    return NO_ID;
}

static void explain_warm_up(const Explainer *explainer, const Callees *callees, uint32_t trace,
                            size_t first_run) {
    size_t strays = 0;
    for (size_t i = first_run; i-- > 0 && strays < STRAYS_MOST;) {
        JitSample *sample = &explainer->own[i];
        if (sample->activity == ACTIVITY_COMPILING || sample->activity == ACTIVITY_LOGGING)
            continue;
        bool is_open = is_unexplained(sample) ||
                       (sample->activity == ACTIVITY_COLLECTOR && !sample->frame_count);
        uint32_t like = is_open ? find_like(explainer, callees, trace, i) : NO_ID;
        strays = like == NO_ID ? strays + 1 : 0;
        if (like == NO_ID)
            continue;
        sample->is_warm_up = true;
        sample->first_frame = explainer->own[like].first_frame;
        sample->frame_count = 1;
    }
}

static void explain_warm_ups(const Explainer *explainer) {
    Callees callees = list_callees(explainer);
    KeySet seen = {0};
    for (size_t i = 0; i < explainer->process->samples.count; i++) {
        uint32_t trace = explainer->own[i].frame_count ? frame_of(explainer, i).trace : NO_ID;
        if (trace != NO_ID && KEYSET_ADD_IF_NEW(&seen, trace))
            explain_warm_up(explainer, &callees, trace, i);
    }
    keyset_free(&seen);
    keyset_free(&callees.keys);
    ARRAY_FREE(callees.samples);
}

void interpreted_samples_explain(JitSamples *samples, size_t first, const JitIndex *index,
                                 const SampledProcess *process) {
    Explainer explainer = {samples, samples->list.items + first, index, process};
    if (process->clock.kind != JIT_CLOCK_NONE)
        explain_pauses(&explainer);
    explain_warm_ups(&explainer);
}
