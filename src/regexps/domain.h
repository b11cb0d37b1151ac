/* V8's regexp bytecode traces: the parts of the domain, and its slots in a run and a study. */
#ifndef OPTSCOPE_REGEXPS_DOMAIN_H
#define OPTSCOPE_REGEXPS_DOMAIN_H

#include "core/domain.h"
#include "core/player.h"
#include "regexps/index.h"

extern const Domain regexps_domain;
extern const Recipe node_recipe, node_runner_recipe;
extern const Producer v8_producer;
extern const Format v8_trace_format, node_callers_format;
extern const View tree_view, sequences_view, cycles_view, places_view, patterns_view, loops_view,
    bytecode_view;
extern const Player replay_player;
extern const FindingSource regexp_findings;
extern const LegacyReport regexp_sequences_report;

/* Each belongs to the file in analysis/ of its name, and is NULL until first needed. */
typedef struct {
    struct RegexpProfile *profile;
} RegexpCache;

static inline RegexpIndex *run_regexps(const Run *run) {
    return run_index(run, &regexps_domain);
}

static inline RegexpCache *regexp_cache(const Study *study) {
    return study_cache(study, &regexps_domain);
}

#endif
