/* What changed between two loads, in a line for the status. */
#ifndef OPTSCOPE_APP_CHANGE_SUMMARY_H
#define OPTSCOPE_APP_CHANGE_SUMMARY_H

#include "base/tone.h"
#include "core/study.h"

typedef struct {
    Buffer words; /* the caller frees them */
    Tone tone;
    bool has_changes;
} ChangeSummary;

/* It builds the Overview of the comparison, which may be slow. No words if it was cancelled. */
ChangeSummary change_summary(Study *before, Study *after, const Cancel *cancel);

#endif
