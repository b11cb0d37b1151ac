/* The sizes that the code generator reports for each function: the highest, where one was
 * compiled more than once. */
#ifndef OPTSCOPE_REMARKS_ANALYSIS_FUNCTION_SIZES_H
#define OPTSCOPE_REMARKS_ANALYSIS_FUNCTION_SIZES_H

#include "remarks/domain.h"

typedef enum {
    FIGURE_INSTRUCTIONS,
    FIGURE_STACK_BYTES,
    FIGURE_SPILLS,
    FIGURE_RELOADS,
    FIGURE_COUNT
} Figure;

typedef struct FunctionSize {
    int64_t figures[FIGURE_COUNT]; /* negative if no remark gives it */
    RemarkId sources[FIGURE_COUNT];
} FunctionSize;

/* NULL if no remark gives any of them. It lasts as long as the study. */
const FunctionSize *function_size(Study *study, StringId symbol);

#endif
