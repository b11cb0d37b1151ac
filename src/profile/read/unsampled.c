#include "profile/read/unsampled.h"

/* Interrupts, and a host that holds up a virtual machine, cost some ticks in any run. */
enum { WORTH_TELLING_ONE_IN = 20, TICKS_LEAST = 10 };

/* A damaged time must not make up samples without end. */
enum { TICKS_MOST = 10 * 1000 * 1000 };

static uint64_t *start_of(Unsampled *unsampled, uint32_t thread) {
    uint32_t id = KEYSET_ADD(&unsampled->threads, thread);
    ARRAY_COVER(unsampled->since, id);
    return &unsampled->since.items[id];
}

void unsampled_note_start(Unsampled *unsampled, uint32_t thread, uint64_t time) {
    uint64_t *start = start_of(unsampled, thread);
    if (!*start)
        *start = time;
}

void unsampled_note_stop(Unsampled *unsampled, uint32_t thread, uint64_t time) {
    uint64_t *start = start_of(unsampled, thread);
    if (*start && time > *start)
        unsampled->nanoseconds += time - *start;
    *start = 0;
}

uint64_t unsampled_count(const Unsampled *unsampled, Time sampled) {
    double missing = (double)unsampled->nanoseconds - sampled.weight;
    if (sampled.weight <= 0 || missing * WORTH_TELLING_ONE_IN < (double)unsampled->nanoseconds)
        return 0;
    double ticks = missing * (double)sampled.samples / sampled.weight;
    return ticks < TICKS_LEAST || ticks > TICKS_MOST ? 0 : (uint64_t)ticks;
}

void unsampled_free(Unsampled *unsampled) {
    keyset_free(&unsampled->threads);
    ARRAY_FREE(unsampled->since);
}
