/* Proves that two patterns find the same matches with the same groups, in every subject and all the
 * way through it. Their models go over the subject side by side, each by its winning choices. */
#ifndef OPTSCOPE_REGEXPS_JUDGE_EQUIVALENCE_H
#define OPTSCOPE_REGEXPS_JUDGE_EQUIVALENCE_H

#include "regexps/judge/budget.h"
#include "regexps/judge/word.h"
#include "regexps/parts/syntax.h"

typedef enum {
    LIKENESS_UNKNOWN,
    LIKENESS_SAME,
    LIKENESS_DIFFERENT, /* both were run on `subject`, and gave different results */
} Likeness;

typedef struct {
    Likeness likeness;
    Word subject; /* in the arena */
} Comparison;

/* The two have the same flags. */
Comparison patterns_compare(const Syntax *a, const Syntax *b, Budget *budget, Arena *arena);
/* Runs both. False too if either takes too long. */
bool patterns_differ_on(const Syntax *a, const Syntax *b, Word subject);

#endif
