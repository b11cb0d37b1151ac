/* Which function a loop is written in, told from the records alone. A verdict names only the
 * function that the loop was inlined into. */
#ifndef OPTSCOPE_REMARKS_COMPARE_WRITTEN_IN_H
#define OPTSCOPE_REMARKS_COMPARE_WRITTEN_IN_H

#include "remarks/analysis/verdicts.h"

/* The first lines of the functions that LLVM compiled or inlined, by file and line. */
typedef struct {
    Study *study;
    ARRAY(uint64_t) places;
    IdArray symbols;
} FunctionStarts;

FunctionStarts function_starts_find(Study *study);
void function_starts_free(FunctionStarts *starts);

/* The function's bare name. A lambda's loop belongs to the function around it. */
Text loop_written_in(const FunctionStarts *starts, const LoopVerdict *loop);

#endif
