/* Picks the verdicts out of the records of GCC's loop vectorizer, with one reason for each miss.
 * GCC tries ever narrower vectors and states only why the last try failed, which is often just
 * that no such vector exists. Why the first try failed is among the records of its analysis. */
#ifndef OPTSCOPE_REMARKS_READ_GCC_LOOPS_H
#define OPTSCOPE_REMARKS_READ_GCC_LOOPS_H

#include "remarks/domain.h"

typedef enum {
    TELLS_NOTHING,
    TELLS_OF_NARROW_VECTORS,
    TELLS_THE_STAGE,
    TELLS_OF_LAST_TRY,
    TELLS_THE_CAUSE,
} GccTelling;

typedef struct {
    RemarkId remark;
    GccTelling telling;
} GccReason;

/* A zeroed one is ready, and it owns nothing. */
typedef struct {
    GccReason inside; /* the best in the scope that is being read */
    GccReason best;   /* for the next verdict */
    bool first_try_is_over;
} GccLoops;

/* Call it for each of the vectorizer's records, a scope after those inside it. */
void gcc_loops_take(GccLoops *loops, Sink *sink, RemarkId id, bool is_inside_scope);

#endif
