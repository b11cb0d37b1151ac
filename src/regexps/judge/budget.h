/* A limit on work. It counts steps and not time, so that every machine gives the same answer. */
#ifndef OPTSCOPE_REGEXPS_JUDGE_BUDGET_H
#define OPTSCOPE_REGEXPS_JUDGE_BUDGET_H

#include <stdbool.h>
#include <stdint.h>

/* A step takes a few nanoseconds. Whatever is stored costs about a step for each of its bytes, so
 * the budget also bounds memory. */
enum { COST_OF_STORING = 64, COST_OF_LOOKUP = 8 };

typedef struct {
    int64_t steps;
} Budget;

static inline bool budget_lasts(const Budget *budget) {
    return budget->steps > 0;
}

static inline bool budget_spend(Budget *budget, uint64_t steps) {
    budget->steps -= (int64_t)steps;
    return budget_lasts(budget);
}

/* For a limit of another kind that was reached. */
static inline void budget_end(Budget *budget) {
    budget->steps = 0;
}

#endif
