/* What a pattern's text says about its growth, whatever its runs showed. Each part is worked out
 * when first asked for, and lasts as long as the study. */
#ifndef OPTSCOPE_REGEXPS_ANALYSIS_WORST_CASE_H
#define OPTSCOPE_REGEXPS_ANALYSIS_WORST_CASE_H

#include "regexps/analysis/profile.h"
#include "regexps/judge/culprit.h"
#include "regexps/judge/remedy.h"

typedef struct WorstCase {
    Judgement judgement; /* under the worst of the pattern's sets of flags */
    bool are_flags_known;
    /* These are set only for a slow pattern, the last two by their own functions. */
    Syntax syntax;
    Text subject_texts[3]; /* the prefix, the repeated part and the suffix */
    const Culprit *culprit;
    const Remedy *remedy;
} WorstCase;

/* Quicker than asking for each pattern in turn. */
void worst_cases_judge_all(Study *study, const Cancel *cancel);
const WorstCase *worst_case(Study *study, const PatternProfile *pattern);
/* NULL unless a slow subject is known. */
const SlowSubject *worst_subject(Study *study, const PatternProfile *pattern);
/* The worse of what was judged and what the runs showed. */
GrowthClass worst_growth(Study *study, const PatternProfile *pattern);
/* Higher for what ran away, then for a steeper class, and then for a shorter slow subject. From 0
 * up to URGENCY_MOST. */
enum { URGENCY_MOST = 2 * (GROWTH_EXPONENTIAL + 1) };
double worst_urgency(Study *study, const PatternProfile *pattern);
/* Both are zeroed unless a slow subject is known. */
const Culprit *worst_culprit(Study *study, const PatternProfile *pattern);
const Remedy *worst_remedy(Study *study, const PatternProfile *pattern);
/* The part that made the runs slow, or else the one that makes the slow subject so. */
Blame worst_blame(Study *study, const PatternProfile *pattern);

/* Corrects what the runs seemed to show, where the pattern's text knows better. */
void worst_case_review_runs(Study *study, PatternProfile *pattern);

#endif
