/* What single remarks say. Results last as long as the study. */
#ifndef OPTSCOPE_REMARKS_ANALYSIS_FACTS_H
#define OPTSCOPE_REMARKS_ANALYSIS_FACTS_H

#include "remarks/domain.h"

typedef enum { OUTCOME_PASSED, OUTCOME_MISSED, OUTCOME_ANALYSIS, OUTCOME_COUNT } Outcome;

static inline const Remark *study_remark(const Study *study, RemarkId id) {
    return remark_at(run_remarks(study->run), id);
}

static inline const RemarkTally *study_tally(const Study *study, RemarkId id) {
    return &run_remarks(study->run)->tallies.items[id];
}

/* A build log mostly does not name it. */
static inline bool remark_has_function(const Study *study, RemarkId id) {
    return run_text(study->run, study_remark(study, id)->symbol).length > 0;
}

/* Every remark, by file, line and column; system headers and then those with no location last. */
const RemarkId *remarks_in_source_order(Study *study);

Outcome remark_outcome(Study *study, RemarkId id);
/* About a system header, or of a kind that is many and says little. */
bool remark_is_noise(Study *study, RemarkId id);
bool file_is_system(Study *study, StringId file);

/* The arguments joined, with symbols demangled. */
Text remark_message(Study *study, RemarkId id);
/* The arguments' locations, separated by commas; NULL data if there are none. */
Text remark_related(Study *study, RemarkId id);

/* The first argument with that key, or NULL. */
const Argument *remark_argument(const Study *study, RemarkId id, const char *key);
/* False if there is no such argument or it is no whole number. */
bool remark_number(const Study *study, RemarkId id, const char *key, int64_t *value);

#endif
