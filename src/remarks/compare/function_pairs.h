/* Which function of one build is which of another, for comparing their sizes. */
#ifndef OPTSCOPE_REMARKS_COMPARE_FUNCTION_PAIRS_H
#define OPTSCOPE_REMARKS_COMPARE_FUNCTION_PAIRS_H

#include "remarks/analysis/function_sizes.h"

/* Static functions of two files can have one symbol, so a function is a symbol and a home. */
typedef struct {
    StringId symbol;
    StringId home; /* the file that it starts in, or NO_ID */
    uint32_t remarks;
    FunctionSize size;
    uint32_t partner; /* in the other list, or NO_ID */
} BuiltFunction;

typedef struct {
    Study *study;
    BuiltFunction *items;
    size_t count;
} BuiltFunctions;

/* Sets the partners. A header's function is compiled in each file that uses it. If both builds
 * have several such copies, the two sizes become those of the copy that grew most. */
void function_pairs_find(BuiltFunctions sides[static SIDE_COUNT], const Cancel *cancel);

#endif
