#include "regexps/judge/trial.h"

#include "regexps/judge/guesses.h"

enum {
    TRIAL_STEPS = 150000000,
    CONFIRMED_MOST = 6, /* of the subjects that look slow, in one list */
    /* A first look at each subject. */
    SCREENING_ROUNDS = 32,
    SCREENING_STEPS = 60000,
    /* A bound such as {0,256}, or a long literal, looks like a loop until the subject outgrows it.
     * So a verdict needs this many rounds, and eight times the widest bound... */
    CONFIRMING_ROUNDS = 128,
    ROUNDS_PER_BOUND = 8,
    CONFIRMING_STEPS = 400000,
    /* ...unless fewer already take this many steps, which is slow whatever comes later. */
    BEYOND_DOUBT_STEPS = 25000000,
};

typedef struct {
    Pump pump;
    Curve curve;
} Suspect;

typedef ARRAY(Suspect) Suspects;

void trial_open(Trial *trial, const Syntax *syntax, Arena *arena) {
    *trial = (Trial){.budget = {TRIAL_STEPS}, .arena = arena};
    trial->can_run = matcher_open(&trial->matcher, syntax);
    if (!trial->can_run)
        return;
    trial->spoilers = guess_spoilers(syntax, arena);
    for (uint32_t id = 0; id < syntax->count; id++) {
        const SyntaxNode *node = &syntax->nodes[id];
        if (repeat_has_wide_bound(syntax, id))
            trial->widest_bound = MAX(trial->widest_bound, node->most);
        if (node->codes.count && node->codes.items->first > LATIN1_LAST)
            trial->wide_character = word_of_text(TEXT("\u4e00"), true, arena);
    }
}

void trial_close(Trial *trial) {
    matcher_close(&trial->matcher);
}

Curve trial_confirm(Trial *trial, Pump pump) {
    uint32_t enough = CONFIRMING_ROUNDS;
    while (enough * pump.repeat.length < (size_t)ROUNDS_PER_BOUND * trial->widest_bound)
        enough *= 2;
    for (uint64_t steps = CONFIRMING_STEPS;; steps *= 8) {
        Curve curve =
            curve_measure(&trial->matcher, pump, (CurveLimits){enough, steps}, &trial->budget);
        bool is_long =
            curve.rounds * pump.repeat.length >= enough && curve.rounds >= SCREENING_ROUNDS;
        bool is_clear = curve.class == GROWTH_EXPONENTIAL ? !trial->widest_bound : is_long;
        if (is_clear || !curve.was_stopped || steps >= BEYOND_DOUBT_STEPS)
            return curve;
        if (!budget_lasts(&trial->budget))
            return (Curve){0};
    }
}

/* A subject whose first few rounds already take too long is the most suspect of all. */
static bool screen(Trial *trial, Pump pump, uint32_t least_power, Suspects *suspects) {
    if (!budget_lasts(&trial->budget) || !word_is_text(pump.prefix) || !word_is_text(pump.repeat) ||
        !word_is_text(pump.suffix))
        return false;
    Curve curve = curve_measure(&trial->matcher, pump,
                                (CurveLimits){SCREENING_ROUNDS, SCREENING_STEPS}, &trial->budget);
    if (curve.was_stopped && curve.rounds < SCREENING_ROUNDS / 4)
        curve.class = GROWTH_EXPONENTIAL;
    bool is_suspect = curve.class == GROWTH_EXPONENTIAL ||
                      (curve_is_superlinear(&curve) && curve.power >= least_power);
    if (is_suspect)
        ARRAY_PUSH(*suspects, (Suspect){pump, curve});
    return is_suspect;
}

static void screen_in_both_widths(Trial *trial, Pump pump, uint32_t least_power,
                                  Suspects *suspects) {
    if (screen(trial, pump, least_power, suspects) || !trial->wide_character.length)
        return;
    Pump widened = pump;
    widened.suffix = word_join(pump.suffix, trial->wide_character, trial->arena);
    if (screen(trial, widened, least_power, suspects))
        return;
    pump.prefix = word_join(trial->wide_character, pump.prefix, trial->arena);
    screen(trial, pump, least_power, suspects);
}

static size_t awkwardness(Pump pump) {
    return 4 * pump.repeat.length + pump.prefix.length + pump.suffix.length;
}

/* The steepest, and of those the easiest to read. */
static size_t most_suspect(const Suspects *suspects) {
    const Suspect *best = suspects->items;
    ARRAY_EACH(suspect, *suspects) {
        bool is_as_steep = !curve_is_steeper(&best->curve, &suspect->curve);
        if (curve_is_steeper(&suspect->curve, &best->curve) ||
            (is_as_steep && awkwardness(suspect->pump) < awkwardness(best->pump)))
            best = suspect;
    }
    return (size_t)(best - suspects->items);
}

static void confirm_suspects(Trial *trial, Suspects *suspects) {
    for (size_t i = 0; i < CONFIRMED_MOST && suspects->count && budget_lasts(&trial->budget); i++) {
        size_t index = most_suspect(suspects);
        Suspect suspect = suspects->items[index];
        suspects->items[index] = suspects->items[--suspects->count];
        if (!curve_is_steeper(&suspect.curve, &trial->worst.curve))
            return;
        Curve curve = trial_confirm(trial, suspect.pump);
        if (curve_is_superlinear(&curve) && curve_is_steeper(&curve, &trial->worst.curve))
            trial->worst = (SlowSubject){suspect.pump, curve, trial->matcher.finds_all};
    }
}

static Word without_code(Word word, size_t index, Arena *arena) {
    return word_join((Word){word.codes, index},
                     (Word){word.codes + index + 1, word.length - index - 1}, arena);
}

/* Curves are measured at even rounds, so this also looks at one round more. */
static bool looks_as_slow(Trial *trial, Pump pump, const Curve *than) {
    Pump odd = {word_join(pump.prefix, pump.repeat, trial->arena), pump.repeat, pump.suffix};
    Suspects suspects = {0};
    bool is_as_slow = screen(trial, pump, than->power, &suspects) &&
                      screen(trial, odd, than->power, &suspects) &&
                      !curve_is_steeper(than, &suspects.items[0].curve) &&
                      !curve_is_steeper(than, &suspects.items[1].curve);
    ARRAY_FREE(suspects);
    return is_as_slow;
}

void trial_simplify(Trial *trial) {
    enum { PART_LENGTH_MOST = 40 };
    SlowSubject *worst = &trial->worst;
    Pump pump = worst->pump;
    Word *const parts[] = {&pump.repeat, &pump.prefix, &pump.suffix};
    trial->matcher.finds_all = worst->finds_all;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        Word *part = parts[i];
        for (size_t index = part->length; index-- > 0 && part->length <= PART_LENGTH_MOST;) {
            Word whole = *part;
            *part = without_code(whole, index, trial->arena);
            if (!pump.repeat.length || !looks_as_slow(trial, pump, &worst->curve))
                *part = whole;
        }
    }
    if (pump_length(pump, 1) == pump_length(worst->pump, 1))
        return;
    Curve curve = trial_confirm(trial, pump);
    if (!curve_is_steeper(&worst->curve, &curve))
        *worst = (SlowSubject){pump, curve, worst->finds_all};
}

void trial_run(Trial *trial, const Pumps *pumps, SuffixChoice choice, uint32_t least_power) {
    Suspects suspects = {0};
    size_t spoiler_count = choice == SUFFIX_TO_BE_FOUND ? trial->spoilers.length : 0;
    for (size_t i = 0; i < pumps->count && trial->can_run; i++) {
        Pump pump = pumps->items[i];
        screen_in_both_widths(trial, pump, least_power, &suspects);
        for (size_t spoiler = 0; spoiler < spoiler_count; spoiler++) {
            pump.suffix = (Word){&trial->spoilers.codes[spoiler], 1};
            screen_in_both_widths(trial, pump, least_power, &suspects);
        }
    }
    confirm_suspects(trial, &suspects);
    ARRAY_FREE(suspects);
}
