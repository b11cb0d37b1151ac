#include "regexps/analysis/worst_case.h"

#include "base/parallel.h"
#include "regexps/parts/blame.h"

#include <stdatomic.h>

enum {
    PATTERN_BYTES_MOST = 200000,
    FLAG_SETS_MOST = 8,
    PROOF_STEPS = 10000000,
};

typedef struct {
    RegexpFlags items[FLAG_SETS_MOST];
    size_t count;
} FlagSets;

static FlagSets known_flags(const Study *study, const PatternProfile *pattern) {
    const RegexpCallers *callers = &run_regexps(study->run)->callers;
    FlagSets sets = {0};
    for (const RegexpCaller *caller = regexp_callers_find(callers, pattern->name);
         caller && sets.count < FLAG_SETS_MOST; caller = regexp_callers_at(callers, caller->next))
        regexp_flags_parse(run_text(study->run, caller->flags), &sets.items[sets.count++]);
    return sets;
}

/* A doubt is worse than linear, and better than a subject that is known to be slow. */
static bool is_worse(const Judgement *judgement, const Judgement *than) {
    if (than->class == GROWTH_LINEAR)
        return judgement->class != GROWTH_LINEAR;
    return curve_is_steeper(&judgement->slow.curve, &than->slow.curve);
}

static void judge(const Study *study, const PatternProfile *pattern, Arena *arena,
                  WorstCase *worst) {
    FlagSets sets = known_flags(study, pattern);
    worst->are_flags_known = sets.count > 0;
    if (!sets.count)
        sets.items[sets.count++] = regexp_flags_guess(pattern->name);
    worst->judgement = (Judgement){.class = GROWTH_LINEAR};
    for (size_t i = 0; i < sets.count; i++) {
        RegexpFlags flags = sets.items[i];
        flags.is_global |=
            pattern->streak != NULL; /* the program was seen to go on after a match */
        Arena scratch = {0};
        Syntax syntax = syntax_parse(pattern->name, flags, &scratch);
        Judgement judgement = judge_pattern(&syntax, arena);
        arena_free(&scratch);
        if (!is_worse(&judgement, &worst->judgement))
            continue;
        worst->judgement = judgement;
        if (!curve_is_superlinear(&judgement.slow.curve))
            continue;
        worst->syntax = syntax_parse(pattern->name, flags, arena);
        worst->subject_texts[0] = word_text(judgement.slow.pump.prefix, arena);
        worst->subject_texts[1] = word_text(judgement.slow.pump.repeat, arena);
        worst->subject_texts[2] = word_text(judgement.slow.pump.suffix, arena);
    }
}

static WorstCase *new_worst_case(const Study *study, const PatternProfile *pattern, Arena *arena) {
    WorstCase *worst = ARENA_NEW(arena, WorstCase, 1);
    if (pattern->is_unnamed)
        worst->judgement.doubt = DOUBT_UNREADABLE;
    else if (pattern->name.length > PATTERN_BYTES_MOST)
        worst->judgement.doubt = DOUBT_TOO_LARGE;
    else
        judge(study, pattern, arena, worst);
    return worst;
}

static WorstCase *judged(Study *study, const PatternProfile *pattern) {
    WorstCase **worst =
        &regexp_profile(study)->worst_cases[pattern - regexp_profile(study)->patterns];
    if (!*worst)
        *worst = new_worst_case(study, pattern, &study->arena);
    return *worst;
}

/* One of two threads that take the patterns in turn. */
typedef struct {
    const Study *study;
    RegexpProfile *profile;
    atomic_uint *next;
    Cancel cancel;
    Arena arena;
} Judge;

static void judge_in_turn(void *context) {
    Judge *self = context;
    RegexpProfile *profile = self->profile;
    while (!cancel_requested(&self->cancel)) {
        uint32_t i = atomic_fetch_add(self->next, 1);
        if (i >= profile->pattern_count)
            return;
        if (!profile->worst_cases[i])
            profile->worst_cases[i] =
                new_worst_case(self->study, &profile->patterns[i], &self->arena);
    }
}

void worst_cases_judge_all(Study *study, const Cancel *cancel) {
    SharedCancel shared = SHARED_CANCEL(cancel);
    atomic_uint next = 0;
    Judge first = {study, regexp_profile(study), &next, cancel_shared(&shared)}, second = first;
    parallel_both(judge_in_turn, &first, &second);
    arena_absorb(&study->arena, &first.arena);
    arena_absorb(&study->arena, &second.arena);
}

const WorstCase *worst_case(Study *study, const PatternProfile *pattern) {
    return judged(study, pattern);
}

const SlowSubject *worst_subject(Study *study, const PatternProfile *pattern) {
    const SlowSubject *slow = &judged(study, pattern)->judgement.slow;
    return curve_is_superlinear(&slow->curve) ? slow : NULL;
}

GrowthClass worst_growth(Study *study, const PatternProfile *pattern) {
    GrowthClass class = judged(study, pattern)->judgement.class;
    return growth_is_superlinear(&pattern->growth) ? MAX(class, pattern->growth.class) : class;
}

double worst_urgency(Study *study, const PatternProfile *pattern) {
    const SlowSubject *slow = worst_subject(study, pattern);
    GrowthClass class = worst_growth(study, pattern);
    double urgency = class == GROWTH_UNKNOWN ? GROWTH_UNSURE : class;
    if (slow)
        urgency += 1 / (1 + (double)curve_second_length(&slow->curve, slow->pump));
    bool ran_away = growth_is_superlinear(&pattern->growth) || pattern->hung.steps;
    return ran_away ? urgency + URGENCY_MOST / 2.0 : urgency;
}

const Culprit *worst_culprit(Study *study, const PatternProfile *pattern) {
    WorstCase *worst = judged(study, pattern);
    if (worst->culprit)
        return worst->culprit;
    Culprit *culprit = ARENA_NEW(&study->arena, Culprit, 1);
    if (worst_subject(study, pattern))
        *culprit = culprit_find(&worst->syntax, &worst->judgement.slow, &study->arena);
    return worst->culprit = culprit;
}

/* Where the flags are not known, any of those that change what characters and anchors match. */
static FlagSets possible_flags(const Study *study, const PatternProfile *pattern,
                               RegexpFlags guess) {
    FlagSets sets = known_flags(study, pattern);
    for (unsigned bits = 0; bits < FLAG_SETS_MOST && sets.count == bits; bits++) {
        guess.ignores_case = (bits & 1) != 0;
        guess.is_multiline = (bits & 2) != 0;
        guess.dot_matches_all = (bits & 4) != 0;
        sets.items[sets.count++] = guess;
    }
    return sets;
}

static bool is_same_under_all(FlagSets sets, Text pattern, Text rewrite) {
    bool is_same = true;
    for (size_t i = 0; i < sets.count && is_same && sets.count > 1; i++) {
        Arena scratch = {0};
        Syntax a = syntax_parse(pattern, sets.items[i], &scratch);
        Syntax b = syntax_parse(rewrite, sets.items[i], &scratch);
        is_same =
            patterns_compare(&a, &b, &(Budget){PROOF_STEPS}, &scratch).likeness == LIKENESS_SAME;
        arena_free(&scratch);
    }
    return is_same;
}

const Remedy *worst_remedy(Study *study, const PatternProfile *pattern) {
    WorstCase *worst = judged(study, pattern);
    if (worst->remedy)
        return worst->remedy;
    Remedy *remedy = ARENA_NEW(&study->arena, Remedy, 1);
    if (worst_subject(study, pattern))
        *remedy = remedy_find(&worst->syntax, &worst->judgement.slow, &study->arena);
    if (remedy->likeness == LIKENESS_SAME &&
        !is_same_under_all(possible_flags(study, pattern, worst->syntax.flags), pattern->name,
                           remedy->pattern))
        *remedy = (Remedy){0};
    return worst->remedy = remedy;
}

/* A trace tells which loops were busy on the real subject. Where that is the judge's part too, the
 * judge knows the shape better, since it sees every character that was read. */
Blame worst_blame(Study *study, const PatternProfile *pattern) {
    Blame seen = blame_find(study, pattern), possible = worst_culprit(study, pattern)->blame;
    if (!growth_is_superlinear(&pattern->growth))
        return possible;
    if (judged(study, pattern)->judgement.class != pattern->growth.class)
        return seen;
    bool is_same_part =
        seen.part.start == possible.part.start && seen.part.end == possible.part.end;
    bool is_exponential = pattern->growth.class == GROWTH_EXPONENTIAL;
    return !piece_is_known(seen.part) || (is_same_part && is_exponential) ? possible : seen;
}

/* In \s{0,256}= the work rises like a square until the subject is longer than the bound. */
static bool is_held_by_bound(Study *study, const PatternProfile *pattern) {
    if (pattern->growth.class == GROWTH_EXPONENTIAL || pattern->hung.steps)
        return false;
    Blame blame = blame_find(study, pattern);
    return blame.is_bounded && (pattern->growth.class == GROWTH_QUADRATIC ||
                                judged(study, pattern)->judgement.class == GROWTH_LINEAR);
}

/* The subject was too short to show the shape, but the pattern's text says what it is the
 * start of. */
static bool is_runaway_begun(Study *study, const PatternProfile *pattern) {
    return pattern->growth.class == GROWTH_UNSURE && pattern->growth.is_steep &&
           judged(study, pattern)->judgement.class == GROWTH_EXPONENTIAL;
}

void worst_case_review_runs(Study *study, PatternProfile *pattern) {
    if (growth_is_superlinear(&pattern->growth) && is_held_by_bound(study, pattern)) {
        pattern->growth.class = GROWTH_LINEAR;
        pattern->growth.power = 1;
        pattern->is_held_by_bound = true;
    } else if (is_runaway_begun(study, pattern)) {
        pattern->growth.class = GROWTH_EXPONENTIAL;
    }
}
