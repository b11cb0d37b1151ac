/* The finding on a hot spot whose time differs between two runs, be it compiled code or Python. */
#ifndef OPTSCOPE_HOTSPOTS_SPOT_CHANGE_H
#define OPTSCOPE_HOTSPOTS_SPOT_CHANGE_H

#include "hotspots/verdict.h"

typedef struct {
    const Run *slower_run;
    double weight; /* B's minus A's */
    Text cause;    /* in the slower run */
    bool stays;    /* the faster run has that cause too */
} SpotChange;

/* It is good or a problem only if the total went the same way. The caller gives it its place. */
Finding *spot_change_add(Findings *findings, const TimeVerdict *verdict, SpotChange change);

#endif
