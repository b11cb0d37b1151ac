/* What the registers held when samples were taken. A recording has them with --call-graph dwarf. */
#ifndef OPTSCOPE_HOTSPOTS_CAUSES_VALUES_H
#define OPTSCOPE_HOTSPOTS_CAUSES_VALUES_H

#include "hotspots/causes/scene.h"

enum { SEEN_MOST = 64 };

/* Data that is spread over less stays in the second-level cache, whose delay a processor hides. */
enum { SPREAD_LEAST = 1 << 20 };

/* In rising order. */
typedef struct {
    uint64_t items[SEEN_MOST];
    size_t count;
} Seen;

/* The values that the register had as an input of the step. */
Seen seen_input(const Scene *scene, const Step *step, uint8_t reg);
/* The addresses that the step read or wrote. */
Seen seen_addresses(const Scene *scene, const Step *step);
/* Those of a register in one set of snapshots, which may be NULL. */
Seen seen_in(const Snapshots *snapshots, uint8_t reg);

/* Whether there are enough to go by. */
bool seen_is_telling(const Seen *seen);
bool seen_is_constant(const Seen *seen);
uint64_t seen_median(const Seen *seen);
/* An estimate of the bytes over which the addresses are spread. A few that lie far from the rest
 * hardly raise it. */
uint64_t seen_spread(const Seen *seen);
/* Whether the registers show that what the step reads or writes stays in the cache. */
bool seen_in_cache(const Scene *scene, const Step *step);
/* Such as "32 MB". */
Value value_bytes(Study *study, const char *name, uint64_t bytes);

#endif
