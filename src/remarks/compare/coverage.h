/* What a build's remarks show of the code that it compiled, apart from the verdicts: which
 * functions are there, and whether the optimizer looked at them. End with coverage_free. */
#ifndef OPTSCOPE_REMARKS_COMPARE_COVERAGE_H
#define OPTSCOPE_REMARKS_COMPARE_COVERAGE_H

#include "remarks/analysis/cache.h"

typedef enum {
    UNIT_MUTE, /* it would not tell of a missed loop: it is empty, or the vectorizer was off */
    UNIT_NO_VERDICTS, /* it may have no loops */
    UNIT_HAS_VERDICTS,
} UnitVoice;

typedef enum {
    FUNCTION_ABSENT,
    FUNCTION_UNOPTIMIZED, /* it has branches, and only the code generator speaks of it */
    FUNCTION_OPTIMIZED,
} FunctionVoice;

typedef struct {
    UnitVoice *units; /* by input */
    KeySet functions; /* by the hashes of both host_hash and host_name_hash */
    ARRAY(FunctionVoice) function_voices;
    KeySet lines;      /* the files and lines that remarks or their arguments point to */
    KeySet compiled;   /* the bare names and inputs of the functions that have a size */
    KeySet folded;     /* the bare names of those that GCC replaced by an identical one */
    IdArray dissolved; /* the remarks that say that a loop is no loop any more */
} Coverage;

Coverage coverage_of(Study *study);
void coverage_free(Coverage *coverage);

FunctionVoice coverage_of_function(const Coverage *coverage, uint64_t hash);
bool coverage_has_lines(const Coverage *coverage, StringId file, uint32_t first, uint32_t last);
/* Whether that input generated code for a function of this name. */
bool coverage_has_code(const Coverage *coverage, uint64_t name, uint32_t input);

#endif
