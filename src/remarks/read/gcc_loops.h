/* Picks the verdicts out of the records of GCC's loop vectorizer, with one reason for each miss.
 * GCC tries ever narrower vectors and states only why the last try failed, which is often just
 * that no such vector exists. Why the first try failed is among the records of its analysis. */
#ifndef OPTSCOPE_REMARKS_READ_GCC_LOOPS_H
#define OPTSCOPE_REMARKS_READ_GCC_LOOPS_H

#include "remarks/read/formats.h"

typedef struct {
    RemarkId remark;
    Telling telling;
} GccReason;

/* A zeroed one is ready, and it owns nothing. */
typedef struct {
    GccReason inside; /* the best in the scope that is being read */
    GccReason best;   /* for the next verdict */
    bool first_try_is_over;
    bool is_excused;
    /* The latest verdict, while it is a success and its epilogue may follow. */
    Location vectorized;
    uint64_t vector_bytes;
} GccLoops;

/* Call it for each of the vectorizer's records, a scope after those inside it. */
void gcc_loops_take(GccLoops *loops, Sink *sink, RemarkId id, bool is_inside_scope);

#endif
