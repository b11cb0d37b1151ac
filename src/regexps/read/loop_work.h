/* How much each loop did in one run, which says where the blame lies. A zeroed LoopTally
 * is empty. */
#ifndef OPTSCOPE_REGEXPS_READ_LOOP_WORK_H
#define OPTSCOPE_REGEXPS_READ_LOOP_WORK_H

#include "regexps/index.h"

/* A loop that is under way. It is over when one at a lower pc goes round. */
typedef struct {
    uint32_t pc, loop;
    Pass covered;
    int32_t position; /* at its latest iteration */
} OpenLoop;

typedef struct {
    KeySet heads;
    LoopWorks loops;      /* by head */
    ARRAY(OpenLoop) open; /* by pc */
} LoopTally;

/* Counts the moves from each of these consecutive steps to the next. */
void loop_tally_add(LoopTally *tally, const RegexpIndex *index, const RegexpStep *steps,
                    size_t count);
/* The busiest loops, in that order. The caller frees them. */
LoopWorks loop_tally_busiest(const LoopTally *tally);
void loop_tally_free(LoopTally *tally);

#endif
