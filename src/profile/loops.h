/* Gives the samples of a routine to the source loops that were compiled into it.
 *
 * A compiler names a loop by one place: clang by its start, GCC and rustc by a test that leaves it
 * or by its first statement. The machine code has loops, often several for one in the source, and
 * each goes to the place that its branches were compiled from. A source loop then has all that is
 * in those, whatever its line or inlined frame, and the code of the same lines around them, such
 * as a peeled iteration. Where there is no machine loop to go by, it has the code that lies between
 * the instructions of its own line. */
#ifndef OPTSCOPE_PROFILE_LOOPS_H
#define OPTSCOPE_PROFILE_LOOPS_H

#include "profile/index.h"

typedef struct {
    CodePlace place; /* given by the caller, with one of the routine's files */
    bool is_found;   /* otherwise the routine has no code of it */
    Time time;       /* with its inner loops and inlined calls */
    uint32_t outer;  /* the smallest other loop that it lies in, or NO_ID */
    uint32_t call;   /* the inlined call that its place lies in, or NO_ID */
} SourceLoop;

/* Fills in the loops, whose places must differ. Returns the innermost of them for each stretch, or
 * NO_ID; the caller frees that. */
uint32_t *loops_measure(const Routine *routine, SourceLoop *loops, size_t count);

#endif
