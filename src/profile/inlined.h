/* The time of places inside inlined copies of functions. A compiler writes some remarks on a
 * function before it inlines that, and they then hold for code that has another symbol. */
#ifndef OPTSCOPE_PROFILE_INLINED_H
#define OPTSCOPE_PROFILE_INLINED_H

#include "core/study.h"
#include "profile/index.h"

typedef struct {
    Time time;
    const Stretch *latest; /* that was added: a recursion brings one several times */
    uint32_t next;         /* another at that line and column, or NO_ID */
} InlinedShare;

/* Zero it. It is filled when first asked. */
typedef struct {
    bool is_filled;
    KeySet positions;
    IdArray firsts; /* by those */
    KeySet keys;
    ARRAY(InlinedShare) shares; /* by those */
} InlinedTimes;

/* Of a line or a call, in the copies of the spot's function that lie in other functions. */
Time inlined_time(Study *study, CodeSpot spot, Extent extent);
void inlined_times_free(InlinedTimes *times);

#endif
