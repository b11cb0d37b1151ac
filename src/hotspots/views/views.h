/* The views of the Time tab, and the findings on time. */
#ifndef OPTSCOPE_HOTSPOTS_VIEWS_VIEWS_H
#define OPTSCOPE_HOTSPOTS_VIEWS_VIEWS_H

#include "profile/timing.h"

extern const View hotspots_view, flame_view, calls_view, callers_view, profile_view, lines_view,
    assembly_view, hot_line_view;
extern const FindingSource time_findings;

#endif
