/* What single remarks say. Results last as long as the study. */
#ifndef OPTSCOPE_REMARKS_ANALYSIS_FACTS_H
#define OPTSCOPE_REMARKS_ANALYSIS_FACTS_H

#include "remarks/analysis/cache.h"

typedef enum { OUTCOME_PASSED, OUTCOME_MISSED, OUTCOME_ANALYSIS, OUTCOME_COUNT } Outcome;

/* Remarks of one study, as a rule in source order. */
typedef struct {
    Study *study;
    const RemarkId *ids;
    size_t count;
} RemarkList;

static inline const Remark *study_remark(const Study *study, RemarkId id) {
    return remark_at(run_remarks(study->run), id);
}

static inline const RemarkTally *study_tally(const Study *study, RemarkId id) {
    return &run_remarks(study->run)->tallies.items[id];
}

/* A list in source order jumps about in memory. A loop over a long one calls this at each step. */
static inline void remarks_expect(const RemarkList *list, size_t position) {
    enum { AHEAD = 16 };
    RemarkId id = list->ids[MIN(position + AHEAD, list->count - 1)];
    __builtin_prefetch(study_remark(list->study, id));
    __builtin_prefetch(study_tally(list->study, id));
}

static inline const Input *remark_input(const Study *study, RemarkId id) {
    return &study->run->inputs.items[study_tally(study, id)->input];
}

static inline const Producer *remark_producer(const Study *study, RemarkId id) {
    return remark_input(study, id)->producer;
}

/* A build log mostly does not name it. */
static inline bool remark_has_function(const Study *study, RemarkId id) {
    return run_text(study->run, study_remark(study, id)->symbol).length > 0;
}

/* Every remark, by file, line and column; foreign files and then those with no place last. */
const RemarkId *remarks_in_source_order(Study *study);
/* By remark, its place in that order. */
const uint32_t *remarks_source_ranks(Study *study);
/* The remarks on these lines of the file of `near`, which stands on one of them. */
RemarkList remarks_on_lines(Study *study, RemarkId near, uint32_t first_line, uint32_t last_line);
bool studies_share_a_compiler(const Study *a, const Study *b);

Outcome remark_outcome(Study *study, RemarkId id);
/* About a foreign file, or of a kind that is many and says little. */
bool remark_is_noise(Study *study, RemarkId id);

/* The arguments joined, with symbols demangled. */
Text remark_message(Study *study, RemarkId id);
/* The arguments' locations, separated by commas; NULL data if there are none. */
Text remark_related(Study *study, RemarkId id);

/* The first argument with that key, or NULL. */
const Argument *remark_argument(const Study *study, RemarkId id, const char *key);
/* False if there is no such argument or it is no whole number. */
bool remark_number(const Study *study, RemarkId id, const char *key, int64_t *value);

#endif
