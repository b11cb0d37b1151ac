/* Finds which source loop each loop of a routine's machine code was compiled from.
 *
 * A compiler names a loop by one place: clang by its start, GCC and rustc by a test that leaves it
 * or by its first statement, either of which may lie in an inlined call. The machine code often has
 * several loops for one in the source, and loops of which the compiler said nothing. */
#ifndef OPTSCOPE_PROFILE_LOOP_MATCH_H
#define OPTSCOPE_PROFILE_LOOP_MATCH_H

#include "profile/loops.h"

typedef struct {
    const Routine *routine;
    SourceLoop *loops;
    size_t count;
    uint32_t *sources; /* by machine loop: its source loop, or NO_ID */

    KeySet lines;    /* the files and lines of the loops */
    IdArray first;   /* by those: a loop on that line */
    uint32_t *next;  /* by loop: another on its line */
    KeySet held;     /* a machine loop, and the source loop of one inside it or NO_ID for any */
    bool *has_inner; /* by machine loop */
    uint32_t *branch_counts; /* likewise: its stretches that leave or repeat it */
    KeySet parts;            /* a machine loop, and an inlined call or NO_ID for the routine */
    IdArray sizes;           /* by those: how many of the loop's own stretches lie in that call */
    uint32_t *marked; /* by machine loop: the source loop whose landmark it holds, or NO_ID */
} LoopMatch;

/* Sets the loops' `has_machine_loop` and `is_doubtful`. */
LoopMatch loop_match_find(const Routine *routine, SourceLoop *loops, size_t count);
void loop_match_free(LoopMatch *match);

/* A source loop on the place's line, or NO_ID. */
uint32_t loop_match_on_line(const LoopMatch *match, CodePlace place);
/* Whether a machine loop inside that one is the source loop's. */
bool loop_match_holds(const LoopMatch *match, uint32_t machine_loop, uint32_t loop);

#endif
