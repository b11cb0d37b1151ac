/* Optimization remarks from LLVM and GCC: the parts of the domain, and its slots in a run and a
 * study. */
#ifndef OPTSCOPE_REMARKS_DOMAIN_H
#define OPTSCOPE_REMARKS_DOMAIN_H

#include "core/domain.h"
#include "remarks/index.h"

extern const Domain remarks_domain;
extern const Recipe *const remark_recipes[];
extern const Producer llvm_producer, gcc_producer, go_producer;
extern const Format llvm_yaml_format, llvm_bitstream_format, gcc_json_format, build_log_format;
extern const View passes_view, names_view, functions_view, files_view, remarks_view;
extern const View vectorization_view, inlining_view, instructions_view, source_view;
extern const View hot_line_view;
extern const FindingSource remark_findings;
extern const Commentary remark_commentary;
extern const LegacyReport opt_stats_report;

/* Each belongs to the file in analysis/ of its name, and is NULL until first needed. */
typedef struct {
    struct RemarkFacts *facts;
    struct Verdicts *verdicts;
    struct SizedFunction **function_sizes;
    struct Fingerprints *fingerprints;
    struct BuildPairing *pairing; /* with another study; not in the arena */
    bool leads_pairing;
    struct Calls *calls;
    struct OwnCode *own_code;
    Location *user_places; /* by loop */
    Text *unnumbered;      /* by string; symbols.c */
    struct RemarkTimes *times;
} RemarkCache;

static inline RemarkIndex *run_remarks(const Run *run) {
    return run_index(run, &remarks_domain);
}

static inline RemarkCache *remark_cache(const Study *study) {
    return study_cache(study, &remarks_domain);
}

#endif
