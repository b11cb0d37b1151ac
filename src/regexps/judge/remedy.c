#include "regexps/judge/remedy.h"

#include "regexps/judge/edits.h"
#include "regexps/judge/guesses.h"

enum {
    EDITS_IN_A_ROW_MOST = 6,
    PATTERN_BYTES_MOST = 400, /* nobody would take a longer rewrite on trust */
    REMEDY_STEPS = 20000000,
    PROOF_STEPS = 10000000,
    OFFERED_BOUND = 256,
    /* An edit helps if it saves this part of the steps. It may mend one of several slow places. */
    SAVING_DIVISOR = 6,
    /* A subject on which the edits are tried takes at most this many steps. */
    PROBE_STEPS_MOST = 100000,
};

typedef struct {
    const Syntax *original;
    const SlowSubject *original_slow;
    bool may_narrow;
    Budget budget;
    Arena *arena;
} Search;

/* A pattern on the way to a remedy. */
typedef struct {
    Syntax syntax;
    SlowSubject slow;
    Comparison comparison;
} Draft;

/* UINT64_MAX past the limit. */
static uint64_t steps_of(Search *search, const Syntax *syntax, const SlowSubject *slow,
                         uint32_t rounds) {
    Matcher matcher;
    bool is_open = matcher_open(&matcher, syntax);
    matcher.finds_all = slow->finds_all;
    bool finished = is_open && matcher_run_pump(&matcher, slow->pump, rounds, PROBE_STEPS_MOST);
    uint64_t steps = matcher.steps;
    budget_spend(&search->budget, steps + COST_OF_STORING * matcher.program.operations.count);
    matcher_close(&matcher);
    return finished ? steps : UINT64_MAX;
}

static Comparison compare_with_original(Search *search, const Syntax *syntax) {
    Budget budget = {PROOF_STEPS};
    Comparison comparison = patterns_compare(search->original, syntax, &budget, search->arena);
    budget_spend(&search->budget, (uint64_t)(PROOF_STEPS - budget.steps));
    return comparison;
}

/* An edit that must not narrow has to keep the meaning of the draft that it is made to. */
static bool is_acceptable(Search *search, const Draft *draft, const Edit *edit, Draft *edited) {
    edited->comparison = compare_with_original(search, &edited->syntax);
    Likeness likeness = edited->comparison.likeness;
    /* The search without narrowing has had its chance with this edit. */
    if (search->may_narrow && edit->may_narrow && likeness == LIKENESS_SAME)
        return false;
    if (likeness != LIKENESS_DIFFERENT || !search->may_narrow)
        return likeness == LIKENESS_SAME;
    if (!word_is_text(edited->comparison.subject))
        return false;
    if (edit->may_narrow || draft->comparison.likeness == LIKENESS_SAME)
        return edit->may_narrow;
    return patterns_compare(&draft->syntax, &edited->syntax, &search->budget, search->arena)
               .likeness == LIKENESS_SAME;
}

/* Makes the acceptable edit that saves most, or the plainest of those that save about as much. */
static bool improve(Search *search, Draft *draft) {
    uint32_t rounds = draft->slow.curve.rounds;
    uint64_t before;
    while ((before = steps_of(search, &draft->syntax, &draft->slow, rounds)) == UINT64_MAX &&
           rounds)
        rounds = rounds * 3 / 4;
    Culprit culprit = culprit_find(&draft->syntax, &draft->slow, search->arena);
    Edits edits = edits_propose(&draft->syntax, &culprit, draft->slow.pump.repeat, search->arena);
    uint64_t to_beat = before - before / SAVING_DIVISOR;
    Draft best = {0};
    for (size_t i = 0; i < edits.count && budget_lasts(&search->budget); i++) {
        Draft edited = {syntax_parse(edits.items[i].pattern, draft->syntax.flags, search->arena)};
        budget_spend(&search->budget, edited.syntax.reading_cost);
        uint64_t steps = steps_of(search, &edited.syntax, &draft->slow, rounds);
        if (steps >= to_beat || !is_acceptable(search, draft, &edits.items[i], &edited))
            continue;
        best = edited;
        to_beat = steps / 3;
    }
    ARRAY_FREE(edits);
    if (best.syntax.count)
        *draft = best;
    return best.syntax.count > 0;
}

static bool mends_original_subject(const Search *search, const Syntax *syntax) {
    Trial trial;
    trial_open(&trial, syntax, search->arena);
    trial.matcher.finds_all = syntax->flags.is_global;
    bool is_linear =
        trial.can_run && trial_confirm(&trial, search->original_slow->pump).class == GROWTH_LINEAR;
    trial_close(&trial);
    return is_linear;
}

static Remedy search_remedy(Search search) {
    Draft draft = {*search.original, *search.original_slow, {LIKENESS_SAME}};
    Remedy remedy = {0};
    for (size_t i = 0;
         i < EDITS_IN_A_ROW_MOST && budget_lasts(&search.budget) && improve(&search, &draft); i++) {
        Judgement judgement = judge_pattern(&draft.syntax, search.arena);
        bool is_better = !remedy.pattern.data || judgement.class < remedy.worst;
        if (is_better && judgement.class != GROWTH_UNKNOWN &&
            judgement.class < search.original_slow->curve.class &&
            mends_original_subject(&search, &draft.syntax))
            remedy = (Remedy){draft.syntax.text,
                              draft.comparison.likeness,
                              {draft.comparison.subject},
                              .worst = judgement.class};
        if (judgement.class <= GROWTH_LINEAR)
            break;
        draft.slow = judgement.slow;
    }
    return remedy;
}

/* The unbounded repeat that reads the slow subject again and again, or NO_ID. */
static uint32_t find_scan(const Draft *draft, Arena *arena) {
    Piece scan = culprit_find(&draft->syntax, &draft->slow, arena).blame.scan;
    for (uint32_t id = 0; id < draft->syntax.count; id++) {
        const SyntaxNode *node = &draft->syntax.nodes[id];
        if (repeat_is_unbounded(node) && node->least <= OFFERED_BOUND &&
            node->piece.start == scan.start && node->piece.end == scan.end)
            return id;
    }
    return NO_ID;
}

static Syntax with_bound(const Syntax *syntax, uint32_t id, Arena *arena) {
    const SyntaxNode *repeat = &syntax->nodes[id];
    Text before = text_head(syntax->text, syntax->nodes[repeat->first_child].piece.end);
    Text after = text_from(syntax->text, repeat->piece.end);
    return syntax_parse(arena_printf(arena, "%.*s{%u,%d}%s%.*s", TEXT_ARGS(before), repeat->least,
                                     OFFERED_BOUND, repeat->is_lazy ? "?" : "", TEXT_ARGS(after)),
                        syntax->flags, arena);
}

/* Bounds tame a square, and plainly change what matches: a stretch that is one longer shows it. */
static Remedy bound_scans(Search search) {
    Draft draft = {*search.original, *search.original_slow};
    Remedy remedy = {.likeness = LIKENESS_DIFFERENT, .rounds = OFFERED_BOUND + 1};
    for (size_t i = 0; i < EDITS_IN_A_ROW_MOST && draft.slow.curve.class == GROWTH_QUADRATIC; i++) {
        uint32_t scan = find_scan(&draft, search.arena);
        if (scan == NO_ID)
            return (Remedy){0};
        if (!i)
            remedy.difference = guess_match(&draft.syntax, scan, search.arena);
        draft.syntax = with_bound(&draft.syntax, scan, search.arena);
        Judgement judgement = judge_pattern(&draft.syntax, search.arena);
        draft.slow = judgement.slow;
        remedy.worst = judgement.class;
    }
    IdArray spelling = {0};
    Word subject = pump_spell(remedy.difference, remedy.rounds, &spelling);
    bool is_shown = !curve_is_superlinear(&draft.slow.curve) && word_is_text(subject) &&
                    patterns_differ_on(search.original, &draft.syntax, subject) &&
                    mends_original_subject(&search, &draft.syntax);
    ARRAY_FREE(spelling);
    remedy.pattern = draft.syntax.text;
    return is_shown ? remedy : (Remedy){0};
}

Remedy remedy_find(const Syntax *syntax, const SlowSubject *slow, Arena *arena) {
    if (syntax->text.length > PATTERN_BYTES_MOST ||
        memchr(syntax->text.data, 0, syntax->text.length))
        return (Remedy){0};
    Arena scratch = {0};
    Search search = {syntax, slow, false, {REMEDY_STEPS}, &scratch};
    Remedy remedy = search_remedy(search);
    search.may_narrow = true;
    if (!remedy.pattern.data)
        remedy = search_remedy(search);
    /* To match less is too high a price for half a cure. */
    if (remedy.likeness != LIKENESS_SAME && remedy.worst != GROWTH_LINEAR)
        remedy = bound_scans(search);
    if (remedy.pattern.data) {
        remedy.pattern = arena_copy(arena, remedy.pattern);
        remedy.difference = pump_copy(remedy.difference, arena);
    }
    arena_free(&scratch);
    return remedy;
}
