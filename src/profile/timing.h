/* Shares and changes of time, and the columns that show them in any view. */
#ifndef OPTSCOPE_PROFILE_TIMING_H
#define OPTSCOPE_PROFILE_TIMING_H

#include "core/findings.h"
#include "profile/index.h"

/* A smaller share of the time is not worth a finding. */
enum { TIME_WORTH_PERCENT = 1 };

/* Of all the samples of the profile's event, each weighed by its period. */
double time_percent(const Run *run, Time time);
/* Whether both runs have a profile, and in one unit. */
bool time_is_comparable(const Run *a, const Run *b);
/* Adds the share, as in "53.5%". */
void time_add_share(Buffer *out, const Run *run, Time time);

/* For a finding on a row of a comparison that has both times: adds that to its words, and gives
 * it the larger of the two shares. */
void time_set_row_change(Findings *findings, Finding *finding,
                         const Scope scopes[static SIDE_COUNT], Table *comparison, Row row);

#define SAMPLES_COLUMN(priority, kind)                                                             \
    {                                                                                              \
        .name = "samples", .heading = "Samples", .help = "perf's samples; null without a profile", \
        .unit = UNIT_COUNT, .role = (kind), .rank = (priority), .better = BETTER_LOWER,            \
        .null = NULL_IS_UNRECORDED                                                                 \
    }
#define TIME_COLUMN(priority)                                                                      \
    {                                                                                              \
        .name = "time_percent", .heading = "Time",                                                 \
        .help = "Its share of the profile, without calls that were not inlined",                   \
        .unit = UNIT_PERCENT, .role = ROLE_SHARE, .rank = (priority), .is_heat = true,             \
        .null = NULL_IS_UNRECORDED                                                                 \
    }

/* For a view with those two columns: shows them only if there is a profile, and then opens the view
 * by time. */
void time_rank_table(Table *table, const Run *run);
Cell time_samples_cell(MaybeTime time);
Cell time_percent_cell(const Run *run, MaybeTime time);

#endif
