/* Divides all the time among the person's own loops and calls.
 *
 * A sample belongs to the innermost of its frames that is the person's. If the program was running
 * there, it counts for that loop. If it was in a library, it counts for that call, together with
 * the kernel's work for it and the small functions that the library calls back, such as qsort's
 * comparator. There must be a profile. */
#ifndef OPTSCOPE_HOTSPOTS_SPOTS_H
#define OPTSCOPE_HOTSPOTS_SPOTS_H

#include "hotspots/own_frames.h"

typedef enum {
    SPOT_LOOP,    /* without its inner loops */
    SPOT_BODY,    /* what a function does outside its loops */
    SPOT_CALL,    /* of a library */
    SPOT_FOREIGN, /* a function that is not the person's, and has no known caller that is */
} SpotKind;

typedef struct {
    SpotKind kind;
    uint32_t function; /* among the timing's */
    OwnFrame frame;    /* of the loop or the call; otherwise of the hottest instruction */
    StringId callee;   /* for a call: what the source calls, as far as that is known; or NO_ID */
    Time time, in_kernel;
    IdArray stacks;
    uint32_t site; /* the hottest in its own function */

    /* The machine loop in which most of its samples were taken; for a call, that is in the library.
     * `loop` is NO_ID for the code outside loops, and `routine` if the samples have none. */
    uint32_t routine, loop;
    Time in_loop;
} HotSpot;

typedef struct HotSpots {
    ARRAY(HotSpot) list;    /* the hottest first */
    const uint32_t *owners; /* by chain node: the node whose spot has its time, or NO_ID */
} HotSpots;

/* They last as long as the study. */
const HotSpots *hot_spots(Study *study);

/* The innermost machine loop at the site, or NO_ID. */
uint32_t site_loop(const ProfileIndex *index, const Site *site);
bool site_is_kernel(const Run *run, const Site *site);
/* The node at which the program itself was: that one, or for the kernel its caller if it
 * has one. */
uint32_t node_in_program(const Run *run, uint32_t node);
/* The name in the call instruction, or NO_ID. */
StringId site_callee(const ProfileIndex *index, const Site *site);
/* Of the stacks, in one repeat; see profile/repeats.h. */
Time spot_time_in(const Run *run, const HotSpot *spot, size_t repeat);

#endif
