/* The columns of the view in patterns.c. */
#ifndef OPTSCOPE_REGEXPS_VIEWS_PATTERN_COLUMNS_H
#define OPTSCOPE_REGEXPS_VIEWS_PATTERN_COLUMNS_H

#include "table/column.h"

enum {
    PATTERN,
    GROWTH,
    WORST_GROWTH,
    SLOW_LENGTH,
    HOT_PART,
    RUNS,
    STEPS,
    PERCENT,
    BAR,
    MATCHES,
    BACKTRACKS,
    MAX_STACK,
    WORST_STEPS,
    STEPS_PER_CHAR,
    SUPERLINEAR,
    WORST_SUBJECT,
    CALLER,
    FLAGS,
    SLOW_PREFIX,
    SLOW_REPEAT,
    SLOW_SUFFIX,
    REWRITE,
    URGENCY, /* only for sorting */
    PATTERN_COLUMN_COUNT,
};

extern const Column pattern_columns[PATTERN_COLUMN_COUNT];

#endif
