#include "regexps/judge/judge.h"

#include "regexps/judge/ambiguity.h"
#include "regexps/judge/guesses.h"

/* For each stage: the model, its futures, and each search of its ways. */
enum { STAGE_STEPS = 30000000 };

/* With fewer rounds, or fewer optional parts, two ways through each are still only a million. */
enum { EXPLOSIVE_CHOICES_LEAST = 20 };

enum { POWER_OF_SQUARE = 2, POWER_OF_CUBE = 3 };

/* What a search of the ways found. */
typedef struct {
    Ambiguities found;
    bool has_all_doubling, is_complete;
} Survey;

typedef struct {
    const Syntax *syntax;
    Arena *arena;
    Trial trial;
    Program program;
    Model model;
    Futures unknown, exact;
    bool has_tried_exact, has_exact;
    bool ran_out;
    bool may_double; /* no survey has ruled that out */
} Inquiry;

static Survey survey_ways(const Model *model, const Futures *futures, bool finds_all,
                          Arena *arena) {
    Budget budget = {STAGE_STEPS};
    Survey survey = {0};
    Ways ways;
    if (ways_make(&ways, model, futures, finds_all, &budget)) {
        ambiguities_find_doubling(&survey.found, &ways, &budget, arena);
        survey.has_all_doubling = budget_lasts(&budget);
        ambiguities_find_chained(&survey.found, &ways, &budget, arena);
    }
    ways_free(&ways);
    survey.is_complete = budget_lasts(&budget);
    return survey;
}

static bool survey_is_clear(const Survey *survey) {
    return survey->is_complete && !survey->found.doubling.count && !survey->found.chained.count;
}

static bool survey_may_double(const Survey *survey) {
    return !survey->has_all_doubling || survey->found.doubling.count;
}

static void survey_free(Survey *survey) {
    ARRAY_FREE(survey->found.doubling);
    ARRAY_FREE(survey->found.chained);
}

static bool is_slow(const Inquiry *inquiry) {
    return curve_is_superlinear(&inquiry->trial.worst.curve);
}

static bool is_exponential(const Inquiry *inquiry) {
    return inquiry->trial.worst.curve.class == GROWTH_EXPONENTIAL;
}

static void try_survey(Inquiry *inquiry, const Survey *survey, SuffixChoice choice,
                       uint32_t least_power) {
    if (!is_exponential(inquiry))
        trial_run(&inquiry->trial, &survey->found.doubling, choice, least_power);
    if (!is_exponential(inquiry))
        trial_run(&inquiry->trial, &survey->found.chained, choice, least_power);
}

static bool has_exact_futures(Inquiry *inquiry) {
    if (!inquiry->has_tried_exact)
        inquiry->has_exact = futures_make(&inquiry->exact, &inquiry->model, &(Budget){STAGE_STEPS});
    inquiry->has_tried_exact = true;
    return inquiry->has_exact;
}

/* The rough survey is cheap, and clears most patterns. The exact one knows that the engine stops at
 * the first match, and what a subject must end with for it not to.
 * Returns whether either is clear. */
static bool examine_model(Inquiry *inquiry, bool finds_all) {
    inquiry->trial.matcher.finds_all = finds_all;
    Survey rough = survey_ways(&inquiry->model, &inquiry->unknown, finds_all, inquiry->arena);
    Survey exact = {0};
    if (!survey_is_clear(&rough) && has_exact_futures(inquiry))
        exact = survey_ways(&inquiry->model, &inquiry->exact, finds_all, inquiry->arena);
    bool is_clear = survey_is_clear(&rough) || survey_is_clear(&exact);
    inquiry->may_double |= survey_may_double(&rough) && survey_may_double(&exact);
    try_survey(inquiry, &exact, SUFFIX_AS_GIVEN, POWER_OF_SQUARE);
    bool is_settled = is_slow(inquiry) && exact.is_complete && !inquiry->program.has_doubts;
    if (!is_clear && !is_settled) {
        try_survey(inquiry, &exact, SUFFIX_TO_BE_FOUND, POWER_OF_SQUARE);
        try_survey(inquiry, &rough, SUFFIX_TO_BE_FOUND, POWER_OF_SQUARE);
        inquiry->ran_out |= !exact.is_complete;
    }
    survey_free(&rough);
    survey_free(&exact);
    return is_clear;
}

static bool examine(Inquiry *inquiry) {
    bool has_model = program_add(&inquiry->program, inquiry->syntax, PROGRAM_TO_MODEL) &&
                     model_make(&inquiry->model, &inquiry->program, &(Budget){STAGE_STEPS});
    inquiry->ran_out = !has_model;
    inquiry->may_double = !has_model || inquiry->program.has_unmodelled_work;
    if (!has_model)
        return false;
    futures_make_unknown(&inquiry->unknown, &inquiry->model);
    bool is_clear = examine_model(inquiry, false);
    if (inquiry->syntax->flags.is_global && !is_exponential(inquiry))
        is_clear &= examine_model(inquiry, true);
    return is_clear && !inquiry->program.has_unmodelled_work;
}

/* The same rough survey of the pattern without its wide bounds. */
static Survey survey_without_bounds(const Inquiry *inquiry) {
    Program program = {0};
    Model model = {0};
    Futures futures = {0};
    Survey survey = {0};
    if (program_add(&program, inquiry->syntax, PROGRAM_WITHOUT_BOUNDS) &&
        model_make(&model, &program, &(Budget){STAGE_STEPS})) {
        futures_make_unknown(&futures, &model);
        survey = survey_ways(&model, &futures, inquiry->syntax->flags.is_global, inquiry->arena);
        survey.is_complete &= !program.has_unmodelled_work;
    }
    futures_free(&futures);
    model_free(&model);
    program_free(&program);
    return survey;
}

static void try_guesses(Inquiry *inquiry) {
    Pumps guesses = guess_pumps(inquiry->syntax, inquiry->arena);
    inquiry->trial.matcher.finds_all = false;
    trial_run(&inquiry->trial, &guesses, SUFFIX_TO_BE_FOUND, POWER_OF_SQUARE);
    inquiry->trial.matcher.finds_all = true;
    if (inquiry->syntax->flags.is_global && !is_slow(inquiry))
        trial_run(&inquiry->trial, &guesses, SUFFIX_TO_BE_FOUND, POWER_OF_SQUARE);
    ARRAY_FREE(guesses);
}

/* In the limit a bounded repeat costs a constant, but for (a|a){1,50} that is 2 to the 50th. So
 * what would be worse than quadratic without the bounds is run too.
 * Returns whether it is linear. */
static bool investigate(Inquiry *inquiry, bool has_wide_bound) {
    Survey unbounded = has_wide_bound ? survey_without_bounds(inquiry) : (Survey){0};
    bool is_clear = survey_is_clear(&unbounded) || examine(inquiry);
    inquiry->trial.matcher.finds_all = false;
    try_survey(inquiry, &unbounded, SUFFIX_TO_BE_FOUND, is_clear ? POWER_OF_CUBE : POWER_OF_SQUARE);
    bool had_suspects = !survey_is_clear(&unbounded);
    survey_free(&unbounded);
    bool may_miss_some = inquiry->ran_out || inquiry->program.has_unmodelled_work;
    if (!is_clear && !is_exponential(inquiry) && (may_miss_some || !is_slow(inquiry)))
        try_guesses(inquiry);
    bool are_bounds_tried = inquiry->trial.can_run && budget_lasts(&inquiry->trial.budget);
    return is_clear && (are_bounds_tried || !has_wide_bound || !had_suspects);
}

/* a?a?a?... multiplies its ways as (?:a?){30} does. */
static void try_optional_parts(Inquiry *inquiry, uint32_t count) {
    Pumps guesses = guess_optional_pumps(inquiry->syntax, inquiry->arena);
    inquiry->trial.widest_bound = MAX(inquiry->trial.widest_bound, count);
    inquiry->trial.matcher.finds_all = false;
    trial_run(&inquiry->trial, &guesses, SUFFIX_TO_BE_FOUND, POWER_OF_CUBE);
    ARRAY_FREE(guesses);
}

Judgement judge_pattern(const Syntax *syntax, Arena *arena) {
    if (!program_can_hold(syntax)) {
        bool is_read = syntax->count && !syntax->is_inexact;
        return (Judgement){.doubt = is_read ? DOUBT_TOO_LARGE : DOUBT_UNREADABLE};
    }
    bool has_loop = false, has_wide_bound = false;
    uint32_t optional_parts = 0;
    for (uint32_t id = 0; id < syntax->count; id++) {
        has_loop |= repeat_is_unbounded(&syntax->nodes[id]);
        optional_parts += repeat_is_optional(&syntax->nodes[id]);
        has_wide_bound |= repeat_has_wide_bound(syntax, id);
    }
    if (!has_loop && !has_wide_bound && optional_parts < EXPLOSIVE_CHOICES_LEAST)
        return (Judgement){GROWTH_LINEAR};
    Arena scratch = {0};
    Inquiry inquiry = {syntax, &scratch};
    trial_open(&inquiry.trial, syntax, &scratch);
    Judgement judgement = {.class = GROWTH_LINEAR};
    if (!investigate(&inquiry, has_wide_bound))
        judgement = (Judgement){.doubt = inquiry.ran_out ? DOUBT_TOO_LARGE : DOUBT_UNPROVED};
    if (!is_slow(&inquiry) && optional_parts >= EXPLOSIVE_CHOICES_LEAST)
        try_optional_parts(&inquiry, optional_parts);
    if (is_slow(&inquiry)) {
        trial_simplify(&inquiry.trial);
        SlowSubject slow = inquiry.trial.worst;
        if (!inquiry.may_double && inquiry.trial.widest_bound < EXPLOSIVE_CHOICES_LEAST)
            slow.curve = curve_as_polynomial(slow.curve);
        slow.pump = pump_copy(slow.pump, arena);
        judgement = (Judgement){slow.curve.class, DOUBT_NONE, slow};
    }
    trial_close(&inquiry.trial);
    futures_free(&inquiry.unknown);
    futures_free(&inquiry.exact);
    model_free(&inquiry.model);
    program_free(&inquiry.program);
    arena_free(&scratch);
    return judgement;
}
