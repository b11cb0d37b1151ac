/* Gives the samples of a routine to the source loops that were compiled into it.
 *
 * A source loop has all that is in its machine loops (loop_match.h), whatever its line or inlined
 * frame, and the code of the same lines around them, such as a peeled iteration. Where there is no
 * machine loop to go by, it has the code that lies between the instructions of its own line. */
#ifndef OPTSCOPE_PROFILE_LOOPS_H
#define OPTSCOPE_PROFILE_LOOPS_H

#include "profile/index.h"

/* The caller gives the first five. */
typedef struct {
    CodePlace place; /* with one of the routine's files */
    LoopDepth depth;
    Landmarks landmarks; /* likewise */
    /* It is a loop of a function that was inlined here, `callee`, and counts only if it has a
     * machine loop that the routine's own loops leave over. */
    bool is_borrowed;
    StringId callee;
    bool has_machine_loop;
    bool is_found;    /* otherwise the routine has no code of it */
    bool is_doubtful; /* its machine loop cannot be told, so its time is not known */
    Time time;        /* with its inner loops and inlined calls */
    uint32_t outer;   /* the smallest other loop that it lies in, or NO_ID */
    uint32_t call;    /* the inlined call that its place lies in, or NO_ID */
} SourceLoop;

static inline bool source_loop_has_line(const SourceLoop *loop) {
    return loop->place.file != NO_ID && loop->place.line;
}

/* Fills in the loops. Returns the innermost of them for each stretch, or
 * NO_ID; the caller frees that. */
uint32_t *loops_measure(const Routine *routine, SourceLoop *loops, size_t count);

#endif
