/* A sampled profile. The reader counts samples by address, and logs their stacks. When the run is
 * complete, resolve.c unwinds the stacks, and turns the addresses into functions, inlined calls,
 * lines and loops. Only the functions that have samples or called one that has are described. */
#ifndef OPTSCOPE_PROFILE_INDEX_H
#define OPTSCOPE_PROFILE_INDEX_H

#include "machine/locate.h"
#include "machine/registers.h"
#include "profile/mappings.h"
#include "profile/stack_log.h"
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
#define QUANTITY_CLOCK "clock" /* in nanoseconds */
/* Those that are kept beside the time. */
#define QUANTITY_CACHE_MISSES "cache-misses"
#define QUANTITY_BRANCH_MISSES "branch-misses"

#define KERNEL_BINARY "[kernel]"
#define GENERATED_BINARY "[generated code]"
#define UNSAMPLED_BINARY "[not sampled]" /* see read/unsampled.h */

typedef struct {
    uint32_t address;
    Time time;
} Tally;

/* One perf.data. */
typedef struct {
    uint32_t input;
    StringId programs; /* the names of the first that it started, and its command; or NO_ID */
    ARRAY(Tally) tallies;
    int stack_log;                 /* see stack_log.h; -1 if it has no stacks */
    ARRAY(LoggedSample) generated; /* the samples in a JIT's code that have no stack */
    /* The next three resolve the addresses in `stack_log` and `generated`. */
    Mappings mappings;
    IdArray binaries;   /* by its own numbers: those in the index */
    IdArray quantities; /* by its events */
    Time total;         /* set by resolving */
} Recording;

/* The registers in a few of the samples at one address, chosen evenly. */
typedef struct {
    uint64_t seen;
    ARRAY(Registers) kept;
} Snapshots;

/* Consecutive instructions that are alike in all of this. */
typedef struct {
    CodePlace place;
    uint32_t call; /* the innermost inlined call, or NO_ID */
    uint32_t loop; /* the innermost loop of the machine code, or NO_ID */
    LoopPart part;
    Time time;
    uint32_t first; /* instruction */
} Stretch;

/* A place in a machine loop that has no instruction of its own. GCC notes where each statement
 * starts, and names some loops by such a place. */
typedef Stretch Marker;

/* An address of the index that lies in a routine. */
typedef struct {
    uint32_t instruction, address;
} RoutineAddress;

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

    uint64_t start, end;
    StringId producer; /* its compiler, perhaps with the flags; or NO_ID */
    uint32_t unit;     /* tells the compilation units of one binary apart; 0 if it is not known */
    const RoutineAddress *addresses;
    size_t address_count;

    /* The rest is there only if its instructions were read. */
    Machine machine;
    Text code;
    const uint32_t *loops;      /* by instruction: the innermost, or NO_ID */
    const uint32_t *loop_heads; /* by loop: the instruction at which it starts */
    const Reference *references;
    size_t reference_count;
    uint32_t frame_setup; /* see instructions_find_frame_setup */
} Routine;

/* A place in the code that a sample was taken at, or that made a call. */
typedef struct {
    uint32_t function;
    uint32_t routine;     /* NO_ID in code without symbols */
    uint32_t instruction; /* NO_ID if it is not known */
    Flow flow;
    bool follows_system_call;
    const Stretch *stretch; /* NULL without lines */
    /* Among the timing's: its own line, then those of the inlined calls around it. */
    const uint32_t *lines;
    size_t line_count;
} Site;

/* Call chains are a tree, with the outermost callers at its roots. */
typedef struct {
    uint32_t caller; /* an earlier node, or NO_ID */
    uint32_t site;
} ChainNode;

/* The samples of one recording that have the same chain. Without call chains, that is one site. */
typedef struct {
    uint32_t node; /* the innermost */
    uint32_t recording;
    Time time;
} Stack;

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
    ARRAY(Recording) recordings;

    /* The rest is made by resolving, and is of one quantity alone. */
    Timing timing;
    KeySet function_keys, line_keys; /* number the timing's */
    ARRAY(Routine) routines;
    KeySet names; /* of the routines, and of what they are clones of */
    ARRAY(const RoutineLink *) named_routines;
    CodeFiles files;
    KeySet site_keys;
    ARRAY(Site) sites;
    IdArray address_sites;
    KeySet nodes; /* of ChainNode */
    ARRAY(Stack) stacks;
    KeySet snapshot_addresses;
    ARRAY(Snapshots) snapshots; /* by those */
    KeySet places;              /* of RoutinePlace */
    ARRAY(Time) place_times;
    KeySet defined;      /* the run's strings that name a function of some binary */
    KeySet unread;       /* those of a binary whose debug information could not all be read */
    bool lacks_own_code; /* a binary of the person's own has samples, and could not be used */
    Arena arena;
} ProfileIndex;

/* Returns its number. Binaries of one path and build id are one. */
uint32_t profile_index_binary(ProfileIndex *index, Binary binary);
/* Returns its number. */
uint32_t profile_index_add(ProfileIndex *index, SampledAddress address, Time time);
bool quantity_is_time(Text quantity);
bool quantity_is_misses(Text quantity);
/* Lower is better: cycles, then the clock, then all others. */
unsigned profile_quantity_rank(Text quantity);
/* Among the timing's lines, or NO_ID. */
uint32_t profile_index_find_line(const ProfileIndex *index, uint32_t function, CodePlace place);
/* These give NULL if there is none. */
const Stretch *routine_stretch(const Routine *routine, uint32_t instruction);
const Reference *routine_reference(const Routine *routine, uint32_t instruction);
/* Whether the first loop is the second, or lies in it. The first may be NO_ID. */
bool routine_loop_nests(const Routine *routine, uint32_t loop, uint32_t around);
void profile_index_merge(ProfileIndex *index, const ProfileIndex *more, const MergeMap *map);
void profile_index_free(ProfileIndex *index);

static inline const SampledAddress *profile_address(const ProfileIndex *index, uint32_t id) {
    return KEYSET_AT(&index->addresses, SampledAddress, id);
}

/* None for an address of another quantity than the timing's. */
static inline Time profile_address_time(const ProfileIndex *index, uint32_t id) {
    return profile_address(index, id)->quantity == index->timing.quantity
               ? index->address_times.items[id]
               : (Time){0};
}

static inline const ChainNode *profile_node(const ProfileIndex *index, uint32_t id) {
    return KEYSET_AT(&index->nodes, ChainNode, id);
}

static inline const Site *profile_node_site(const ProfileIndex *index, uint32_t id) {
    return &index->sites.items[profile_node(index, id)->site];
}

/* NULL in code without symbols. */
static inline const Routine *site_routine(const ProfileIndex *index, const Site *site) {
    return site->routine == NO_ID ? NULL : &index->routines.items[site->routine];
}

static inline ProfileIndex *run_profile(const Run *run) {
    return run->indexes[DOMAIN_PROFILE];
}

/* NULL without a profile. */
static inline const Timing *run_timing(const Run *run) {
    return run_profile(run)->timing.total.samples ? &run_profile(run)->timing : NULL;
}

#endif
