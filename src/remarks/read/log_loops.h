/* Ties the vectorizers' reasons to their loops. A log names no function, and under make -j the
 * lines of several compilers alternate, so the source files decide. */
#ifndef OPTSCOPE_REMARKS_READ_LOG_LOOPS_H
#define OPTSCOPE_REMARKS_READ_LOG_LOOPS_H

#include "remarks/read/log_entries.h"
#include "remarks/read/log_meaning.h"

typedef struct {
    uint32_t entry;
    VectorizerEvent event; /* EVENT_NONE for GCC's, which gcc_loops_take judges */
} LoopStep;

typedef ARRAY(LoopStep) LoopSteps;

/* Adds the entries about loops in the order of a record file: each loop's reasons, and then its
 * verdict. GCC's reasons get their pass. */
void log_loops_order(LogMeanings *meanings, HeldLog *log, LoopSteps *steps);

#endif
