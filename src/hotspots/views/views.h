/* The views of the Time tab, and the findings on time. */
#ifndef OPTSCOPE_HOTSPOTS_VIEWS_VIEWS_H
#define OPTSCOPE_HOTSPOTS_VIEWS_VIEWS_H

#include "profile/timing.h"

extern const View profile_view, lines_view, hot_line_view;
extern const FindingSource time_findings;

/* For findings that are read from the profile view's table. */
const TimedFunction *profile_view_function(const Table *table, Row row);

#endif
