/* What a trace's windows say about each pattern, instruction and jump. It lasts as long as the
 * study. Patterns are numbered in order of appearance, and those that were not traced come last. */
#ifndef OPTSCOPE_REGEXPS_ANALYSIS_PROFILE_H
#define OPTSCOPE_REGEXPS_ANALYSIS_PROFILE_H

#include "regexps/analysis/cache.h"

/* A transfer that really happened. None leads out of Succeed or Fail. */
typedef struct {
    InstructionId from, to;
    uint64_t count;
} Edge;

typedef struct {
    uint32_t pattern;
    uint32_t number;           /* from 1 within the pattern */
    const InstructionId *code; /* by pc */
    uint32_t length;
    uint64_t steps;
} VariantProfile;

typedef struct {
    Text name;     /* the pattern's text, or "(code N)" where the trace does not give it */
    uint64_t hash; /* of the name */
    uint64_t runs, steps, matches, backtracks;
    uint32_t max_stack, variant_count;
    uint32_t first_variant;   /* its place in `variant_order` */
    uint32_t places_executed; /* different pcs */
    VariantId worst;          /* has the longest run; NO_ID if there is no variant */
    bool is_unnamed, is_dependency;
    bool is_given; /* by --pattern: its only run, if any, is on a subject of our own making */
    bool is_held_by_bound; /* its work rose, but a maximum such as {0,256} would have ended that */
    MatchExtent densest, hung;
    /* The worst growth of any run or streak, and where it was seen. */
    Growth growth;
    VariantId steepest;
    const Streak *streak; /* NULL if it was in one run */
} PatternProfile;

typedef struct RegexpProfile {
    const PatternProfile *patterns;
    uint32_t pattern_count;
    const VariantProfile *variants; /* by VariantId */
    const VariantId *variant_order; /* by pattern, then number */
    const uint64_t *counts;         /* by instruction */
    const uint32_t *positions;      /* of each instruction in its variant's code */
    const Edge *edges;              /* by `from`, the most taken first */
    const uint32_t *edge_starts;    /* by instruction, and one more */
    const struct LoopNest *loops;   /* loop_nest.h */
    const struct PatternMap **maps; /* parts/pattern_map.h, by variant */
    struct WorstCase **worst_cases; /* worst_case.h, by pattern */
} RegexpProfile;

RegexpProfile *regexp_profile(Study *study);
/* It has no steps if the pattern was not seen to run. */
const KeptMatch *pattern_longest_run(const Study *study, const PatternProfile *pattern);

static inline const Instruction *study_instruction(const Study *study, InstructionId id) {
    return &run_regexps(study->run)->instructions.items[id];
}

static inline uint32_t instruction_pattern(Study *study, InstructionId id) {
    return regexp_profile(study)->variants[study_instruction(study, id)->variant].pattern;
}

#endif
