/* Remarks counted in groups. A report has the outermost groups; in the browser they unfold into
 * inner groups, and those into the remarks. */
#ifndef OPTSCOPE_REMARKS_VIEWS_GROUPS_H
#define OPTSCOPE_REMARKS_VIEWS_GROUPS_H

#include "remarks/views/rows.h"

typedef enum { GROUP_NONE, GROUP_PASS, GROUP_NAME, GROUP_FILE, GROUP_FUNCTION } Grouping;

#define PASS_COLUMN(rank)                                                                          \
    {                                                                                              \
        "pass", "Pass", "The compiler pass; empty for a loop with a pragma", UNIT_TEXT, ROLE_KEY,  \
            rank, 16                                                                               \
    }

/* `first` is the rank of the most telling of them. */
#define GROUP_MEASURES(first)                                                                      \
    {"records", "Records", "Records, every copy counted", UNIT_COUNT, ROLE_TALLY, (first) + 4},    \
        {"distinct", "Distinct", "Different remarks", UNIT_COUNT, ROLE_TALLY, first},              \
        {"percent",    "Share",    "Its share of the distinct remarks",                            \
         UNIT_PERCENT, ROLE_SHARE, (first) + 2},                                                   \
        {NULL, "", NULL, UNIT_BAR, ROLE_SHARE, (first) + 3, .shown = SHOWN_ON_SCREEN},             \
        {"passed",   "Passed",   "Distinct remarks of optimizations made",                         \
         UNIT_COUNT, ROLE_TALLY, (first) + 1},                                                     \
        {"missed",   "Missed",   "Distinct Missed and Failure remarks",                            \
         UNIT_COUNT, ROLE_TALLY, (first) + 1},                                                     \
        {"analysis", "Analysis", "Distinct remarks that only inform",                              \
         UNIT_COUNT, ROLE_TALLY, (first) + 2},                                                     \
        HOTNESS_COLUMN(9), HEAT_COLUMN(2)

/* The table's columns are told by their names. */
void remark_groups_build(Table *table, const Scope *scope, Grouping outer, Grouping inner);

#endif
