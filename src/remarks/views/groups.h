/* Remarks counted in groups. A report has the outermost groups; in the browser they unfold into
 * inner groups, and those into the remarks. */
#ifndef OPTSCOPE_REMARKS_VIEWS_GROUPS_H
#define OPTSCOPE_REMARKS_VIEWS_GROUPS_H

#include "remarks/views/grouping.h"

#define PASS_COLUMN(priority)                                                                      \
    {                                                                                              \
        .name = "pass", .heading = "Pass",                                                         \
        .help = "The compiler pass; empty for a loop with a pragma", .unit = UNIT_TEXT,            \
        .role = ROLE_KEY, .rank = (priority), .width = 16                                          \
    }

#define COUNT_COLUMN(id, title, explanation, priority)                                             \
    {                                                                                              \
        .name = (id), .heading = (title), .help = (explanation), .unit = UNIT_COUNT,               \
        .role = ROLE_TALLY, .rank = (priority)                                                     \
    }
#define SHARE_COLUMN(priority)                                                                     \
    {                                                                                              \
        .name = "percent", .heading = "Share", .help = "Its share of the distinct remarks",        \
        .unit = UNIT_PERCENT, .role = ROLE_SHARE, .rank = (priority)                               \
    }
#define SHARE_BAR_COLUMN(priority)                                                                 \
    {                                                                                              \
        .heading = "", .unit = UNIT_BAR, .role = ROLE_SHARE, .rank = (priority),                   \
        .shown = SHOWN_ON_SCREEN                                                                   \
    }

/* `first` is the rank of the most telling of them. */
#define GROUP_MEASURES(first)                                                                      \
    COUNT_COLUMN("records", "Records", "Records, every copy counted", (first) + 4),                \
        COUNT_COLUMN("distinct", "Distinct", "Different remarks", (first)),                        \
        SHARE_COLUMN((first) + 3), SHARE_BAR_COLUMN((first) + 3),                                  \
        COUNT_COLUMN("passed", "Passed", "Distinct remarks of optimizations made", (first) + 2),   \
        COUNT_COLUMN("missed", "Missed", "Distinct Missed and Failure remarks", (first) + 1),      \
        COUNT_COLUMN("analysis", "Analysis", "Distinct remarks that only inform", (first) + 2),    \
        HOTNESS_COLUMN(9), HEAT_COLUMN(2), REMARK_SAMPLES_COLUMN, REMARK_TIME_COLUMN

/* The table's columns are told by their names. */
void remark_groups_build(Table *table, const Scope *scope, Grouping outer, Grouping inner);

#endif
