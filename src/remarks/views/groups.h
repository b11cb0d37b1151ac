/* Remarks counted in groups. A report has the outermost groups; in the browser they unfold into
 * inner groups, and those into the remarks. */
#ifndef OPTSCOPE_REMARKS_VIEWS_GROUPS_H
#define OPTSCOPE_REMARKS_VIEWS_GROUPS_H

#include "remarks/views/rows.h"

typedef enum { GROUP_NONE, GROUP_PASS, GROUP_NAME, GROUP_FILE, GROUP_FUNCTION } Grouping;

#define PASS_COLUMN(priority)                                                                      \
    {                                                                                              \
        .name = "pass", .heading = "Pass",                                                         \
        .help = "The compiler pass; empty for a loop with a pragma", .unit = UNIT_TEXT,            \
        .role = ROLE_KEY, .rank = (priority), .width = 16                                          \
    }

/* `first` is the rank of the most telling of them. */
#define GROUP_MEASURES(first)                                                                      \
    {.name = "records",                                                                            \
     .heading = "Records",                                                                         \
     .help = "Records, every copy counted",                                                        \
     .unit = UNIT_COUNT,                                                                           \
     .role = ROLE_TALLY,                                                                           \
     .rank = (first) + 4},                                                                         \
        {.name = "distinct",                                                                       \
         .heading = "Distinct",                                                                    \
         .help = "Different remarks",                                                              \
         .unit = UNIT_COUNT,                                                                       \
         .role = ROLE_TALLY,                                                                       \
         .rank = (first)},                                                                         \
        {.name = "percent",                                                                        \
         .heading = "Share",                                                                       \
         .help = "Its share of the distinct remarks",                                              \
         .unit = UNIT_PERCENT,                                                                     \
         .role = ROLE_SHARE,                                                                       \
         .rank = (first) + 2},                                                                     \
        {.heading = "",                                                                            \
         .unit = UNIT_BAR,                                                                         \
         .role = ROLE_SHARE,                                                                       \
         .rank = (first) + 3,                                                                      \
         .shown = SHOWN_ON_SCREEN},                                                                \
        {.name = "passed",                                                                         \
         .heading = "Passed",                                                                      \
         .help = "Distinct remarks of optimizations made",                                         \
         .unit = UNIT_COUNT,                                                                       \
         .role = ROLE_TALLY,                                                                       \
         .rank = (first) + 1},                                                                     \
        {.name = "missed",                                                                         \
         .heading = "Missed",                                                                      \
         .help = "Distinct Missed and Failure remarks",                                            \
         .unit = UNIT_COUNT,                                                                       \
         .role = ROLE_TALLY,                                                                       \
         .rank = (first) + 1},                                                                     \
        {.name = "analysis",                                                                       \
         .heading = "Analysis",                                                                    \
         .help = "Distinct remarks that only inform",                                              \
         .unit = UNIT_COUNT,                                                                       \
         .role = ROLE_TALLY,                                                                       \
         .rank = (first) + 2},                                                                     \
        HOTNESS_COLUMN(9), HEAT_COLUMN(2)

/* The table's columns are told by their names. */
void remark_groups_build(Table *table, const Scope *scope, Grouping outer, Grouping inner);

#endif
