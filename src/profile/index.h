/* A sampled profile. The reader counts samples by address. When the run is complete,
 * resolve.c turns the addresses into functions, inlined calls, lines and loops. Only code in a
 * function that has samples is described. */
#ifndef OPTSCOPE_PROFILE_INDEX_H
#define OPTSCOPE_PROFILE_INDEX_H

#include "machine/locate.h"
#include "profile/timed.h"

enum { PROFILE_ADDRESSES_MOST = 10 * 1000 * 1000 };

typedef struct {
    uint64_t offset; /* in the binary's file */
    uint32_t binary;
    StringId quantity; /* of its event */
} SampledAddress;

/* An event of which a recording's samples were taken. */
typedef struct {
    StringId name;     /* as perf gives it, such as cpu_core/cycles/P */
    StringId quantity; /* what its periods count, such as cycles; only like ones are added up */
} SampledEvent;

/* The quantities that measure time, and so are preferred. */
#define QUANTITY_CYCLES "cycles"
#define QUANTITY_CLOCK "clock"

/* Consecutive instructions that are alike in all of this. */
typedef struct {
    CodePlace place;
    uint32_t call; /* the innermost inlined call, or NO_ID */
    uint32_t loop; /* the innermost loop of the machine code, or NO_ID */
    LoopPart part;
    Time time;
} Stretch;

/* A place in a machine loop that has no instruction of its own. GCC notes where each statement
 * starts, and names some loops by such a place. */
typedef Stretch Marker;

/* The machine code of one symbol. Its calls, loops and stretches are numbered within it. */
typedef struct {
    uint32_t function;
    const StringId *symbols; /* those at its address, the preferred one first */
    size_t symbol_count;
    bool has_namesake;     /* another function of its binary has the same symbol */
    bool is_go;            /* so main.cold is a function of its own, and no clone of main */
    bool lacks_calls;      /* it has lines, but its inlined calls could not be read */
    uint32_t instructions; /* 0 if they were not read, and so its loops are not known */
    Time time;

    const Stretch *stretches; /* in the order of addresses; none without debug information */
    size_t stretch_count;
    const Marker *markers;
    size_t marker_count;
    const InlinedCall *calls;
    size_t call_count;
    const StringId *files; /* all that the stretches and calls name */
    size_t file_count;
    const uint32_t *loop_parents; /* an inner loop comes before the one around it */
    size_t loop_count;
} Routine;

typedef struct RoutineLink {
    uint32_t routine;
    const struct RoutineLink *next;
} RoutineLink;

/* A line, without a column, or the place of an inlined call. */
typedef struct {
    uint32_t routine;
    Extent extent;
    CodePlace place;
} RoutinePlace;

typedef struct {
    KeySet binary_keys;
    ARRAY(Binary) binaries;
    KeySet addresses;
    ARRAY(Time) address_times;
    KeySet events; /* of SampledEvent */

    /* The rest is made by resolving, and is of one quantity alone. */
    Timing timing;
    KeySet function_keys, line_keys; /* number the timing's */
    ARRAY(Routine) routines;
    KeySet names; /* of the routines, and of what they are clones of */
    ARRAY(const RoutineLink *) named_routines;
    CodeFiles files;
    KeySet places; /* of RoutinePlace */
    ARRAY(Time) place_times;
    KeySet defined;      /* the run's strings that name a function of some binary */
    KeySet unread;       /* those of a binary whose debug information could not all be read */
    bool lacks_own_code; /* a binary of the person's own has samples, and could not be used */
    Arena arena;
} ProfileIndex;

/* Returns its number. Binaries of one path and build id are one. */
uint32_t profile_index_binary(ProfileIndex *index, Binary binary);
void profile_index_add(ProfileIndex *index, SampledAddress address, Time time);
/* Lower is better: cycles, then the clock, then all others. */
unsigned profile_quantity_rank(Text quantity);
/* Among the timing's lines, or NO_ID. */
uint32_t profile_index_find_line(const ProfileIndex *index, uint32_t function, CodePlace place);
void profile_index_merge(ProfileIndex *index, const ProfileIndex *more, const MergeMap *map);
void profile_index_free(ProfileIndex *index);

static inline const SampledAddress *profile_address(const ProfileIndex *index, uint32_t id) {
    return KEYSET_AT(&index->addresses, SampledAddress, id);
}

static inline ProfileIndex *run_profile(const Run *run) {
    return run->indexes[DOMAIN_PROFILE];
}

/* NULL without a profile. */
static inline const Timing *run_timing(const Run *run) {
    return run_profile(run)->timing.total.samples ? &run_profile(run)->timing : NULL;
}

#endif
