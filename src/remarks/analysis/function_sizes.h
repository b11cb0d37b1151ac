/* The sizes that the code generator reports for each function. They last as long as the study. */
#ifndef OPTSCOPE_REMARKS_ANALYSIS_FUNCTION_SIZES_H
#define OPTSCOPE_REMARKS_ANALYSIS_FUNCTION_SIZES_H

#include "remarks/analysis/cache.h"

typedef enum {
    FIGURE_INSTRUCTIONS,
    FIGURE_STACK_BYTES,
    FIGURE_SPILLS,
    FIGURE_RELOADS,
    FIGURE_COUNT
} Figure;

typedef struct {
    int64_t figures[FIGURE_COUNT]; /* negative if no remark gives it */
    RemarkId sources[FIGURE_COUNT];
} FunctionSize;

/* One time that a function was compiled. A header's function is compiled in each file that uses it,
 * and static functions of several files may have one symbol. */
typedef struct Compilation {
    FunctionSize size;
    Location start; /* of the function */
    uint32_t input;
    const struct Compilation *next; /* of that symbol, in input order */
} Compilation;

/* The highest of its compilations' figures, or NULL if no remark gives any. */
const FunctionSize *function_size(Study *study, StringId symbol);
/* The first, or NULL. */
const Compilation *function_compilations(Study *study, StringId symbol);

/* The file in which the function that the remark is about starts, or NO_ID. */
StringId function_home(Study *study, RemarkId id);
/* As function_size, but leaves out the namesakes in other files. */
FunctionSize function_size_at_home(Study *study, StringId symbol, StringId home);

FunctionSize function_size_unknown(void);
/* Raises each figure of `size` to that of `other`. */
void function_size_cover(FunctionSize *size, const FunctionSize *other);

#endif
