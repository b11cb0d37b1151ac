/* The hot spots as the Overview tells them: those with one cause in one place are one entry. */
#ifndef OPTSCOPE_HOTSPOTS_SUMMARY_H
#define OPTSCOPE_HOTSPOTS_SUMMARY_H

#include "core/findings.h"
#include "hotspots/causes/causes.h"

typedef struct {
    const HotSpot *head; /* the spot that speaks for it */
    Diagnosis diagnosis; /* that spot's, with the blamed time of them all */
    Time time;
    ARRAY(const HotSpot *) spots; /* the hottest first */
} SummaryEntry;

/* The hottest first. */
typedef ARRAY(SummaryEntry) Summary;

/* End with summary_free. */
Summary summary_make(Study *study);
void summary_free(Summary *summary);
/* Gives the finding the entry's place, rule and link, and the value {subject}. */
void summary_place_finding(Findings *findings, Finding *finding, Study *study,
                           const SummaryEntry *entry);

#endif
