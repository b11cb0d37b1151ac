/* What the inliner decided about each call. */
#ifndef OPTSCOPE_REMARKS_ANALYSIS_CALLS_H
#define OPTSCOPE_REMARKS_ANALYSIS_CALLS_H

#include "remarks/analysis/facts.h"

/* CALL_UNTOLD if the remark is not about inlining a call. */
CallEvent remark_call_event(const Study *study, RemarkId id);
/* Whether it is the last word on a call. GCC decides in steps, and may say more than once. */
bool remark_decides_call(Study *study, RemarkId id);
/* The remarks that say that a call was inlined into this function. They last as the study does. */
RemarkList calls_inlined_into(Study *study, StringId symbol);
/* The remarks that say that a call in this function was not inlined. */
RemarkList calls_refused_in(Study *study, StringId symbol);

static inline bool call_is_inlined(CallEvent event) {
    return event == CALL_INLINED || event == CALL_COPIED;
}

#endif
