/* Whether run B is faster than run A, or only seems so.
 *
 * With enough repeats on each side, their ranges must lie apart. A single run can take 64% longer
 * than the same one did a moment before, if the machine is busy. So from single runs, code that
 * changed must take twice or half the time, measured against the code that did not change. */
#ifndef OPTSCOPE_HOTSPOTS_VERDICT_H
#define OPTSCOPE_HOTSPOTS_VERDICT_H

#include "core/findings.h"
#include "table/spread.h"

typedef struct {
    Spread totals[SIDE_COUNT]; /* of one recording's weight */
    size_t runs[SIDE_COUNT];
    bool is_identical; /* all of the person's code that has samples */
    bool is_repeated;  /* often enough to go by the ranges */
    bool is_unproved;  /* the times differ, but more runs are needed to tell why */
    Grade grade;
} TimeVerdict;

/* The profiles must be comparable. */
TimeVerdict time_verdict(const Run *a, const Run *b);

#endif
