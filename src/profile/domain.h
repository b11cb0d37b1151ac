/* Profiles from Linux's perf: the parts of the domain, and its slot in a run. It has no tab of its
 * own: the remarks' tab shows its tables. */
#ifndef OPTSCOPE_PROFILE_DOMAIN_H
#define OPTSCOPE_PROFILE_DOMAIN_H

#include "core/domain.h"
#include "profile/inlined.h"

extern const Domain profile_domain;
extern const Recipe perf_recipe;
extern const Format perf_data_format;
extern const View profile_view, lines_view;
extern const FindingSource profile_findings;

typedef struct {
    KeySet asked_files; /* a routine, and a compiler's name for a file */
    IdArray files;      /* by those: the routine's own name for it */
    InlinedTimes inlined;
} ProfileCache;

/* For findings that are read from the profile view's table. */
const TimedFunction *profile_view_function(const Table *table, Row row);

static inline ProfileIndex *run_profile(const Run *run) {
    return run_index(run, &profile_domain);
}

static inline ProfileCache *profile_cache(const Study *study) {
    return study_cache(study, &profile_domain);
}

#endif
