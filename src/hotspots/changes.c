#include "hotspots/changes.h"

#include "hotspots/compiler_words.h"
#include "hotspots/python_changes.h"
#include "hotspots/spot_change.h"
#include "hotspots/summary.h"
#include "hotspots/total_change.h"
#include "hotspots/views/rows.h"
#include "pypy/index.h"
#include "remarks/views/rows.h"

enum { CHANGES_LISTED = 5, ENTRIES_PAIRED = 200, CHANGE_PERCENT_LEAST = 3 };

/* An entry of each side's summary. One of them may be NULL. */
typedef struct {
    const SummaryEntry *entries[SIDE_COUNT];
    Time times[SIDE_COUNT]; /* of one run */
} Pair;

typedef ARRAY(Pair) Pairs;

typedef struct {
    Findings *findings;
    Study *studies[SIDE_COUNT];
    Summary summaries[SIDE_COUNT];
    TimeVerdict verdict;
} Comparer;

/* From the strictest. A fix edits the line, and may change what kind of spot it is. */
typedef enum { BY_TEXT, BY_CALLEE_OR_KIND, BY_FUNCTION, ROUND_COUNT } Round;

/* An inlined function's loop is the same wherever it ends up. */
static void add_key(Buffer *key, Study *study, const SummaryEntry *entry, Round round) {
    const Diagnosis *diagnosis = &entry->diagnosis;
    if (diagnosis->group != GROUP_BY_LINE && round == BY_TEXT) {
        table_key_add(key, cell_count(diagnosis->group));
        return;
    }
    if (diagnosis->frame.is_own && round != BY_FUNCTION)
        symbol_add_spoken(key, study, diagnosis->frame.function);
    else
        function_add_key(key, study, diagnosis->function);
    if (round == BY_FUNCTION)
        return;
    table_key_add(key, cell_count(entry->head->kind));
    table_key_add(key, cell_text(study_readable(study, entry->head->callee)));
    if (round == BY_TEXT && entry->head->kind != SPOT_BODY)
        table_key_add(key, cell_text(text_trim(source_place_text(code_source_place(
                               study, entry->head->function, entry->head->frame.place)))));
}

static void pair_in_round(const Comparer *comparer, Pairs *pairs, bool *is_taken, Round round) {
    Arena arena = {0};
    const Summary *in_b = &comparer->summaries[SIDE_B];
    size_t count = MIN(in_b->count, ENTRIES_PAIRED);
    Text *keys = ARENA_NEW(&arena, Text, count);
    for (size_t i = 0; i < count; i++) {
        Buffer key = {0};
        add_key(&key, comparer->studies[SIDE_B], &in_b->items[i], round);
        keys[i] = arena_keep(&arena, &key);
    }
    ARRAY_EACH(pair, *pairs) {
        Buffer key = {0};
        add_key(&key, comparer->studies[SIDE_A], pair->entries[SIDE_A], round);
        for (size_t i = 0; i < count && !pair->entries[SIDE_B]; i++) {
            if (!is_taken[i] && text_equal(keys[i], buffer_text(&key))) {
                pair->entries[SIDE_B] = &in_b->items[i];
                is_taken[i] = true;
            }
        }
        buffer_free(&key);
    }
    arena_free(&arena);
}

static double change_of(const Pair *pair) {
    return pair->times[SIDE_B].weight - pair->times[SIDE_A].weight;
}

static int largest_first(const void *first, const void *second) {
    return ORDER(fabs(change_of(second)), fabs(change_of(first)));
}

static Pairs pair_entries(const Comparer *comparer) {
    Pairs pairs = {0};
    bool is_taken[ENTRIES_PAIRED] = {0};
    for (size_t i = 0; i < MIN(comparer->summaries[SIDE_A].count, ENTRIES_PAIRED); i++)
        ARRAY_PUSH(pairs, (Pair){{&comparer->summaries[SIDE_A].items[i]}});
    for (Round round = 0; round < ROUND_COUNT; round++)
        pair_in_round(comparer, &pairs, is_taken, round);
    for (size_t i = 0; i < MIN(comparer->summaries[SIDE_B].count, ENTRIES_PAIRED); i++)
        if (!is_taken[i])
            ARRAY_PUSH(pairs, (Pair){{NULL, &comparer->summaries[SIDE_B].items[i]}});
    ARRAY_EACH(pair, pairs) {
        for (Side side = SIDE_A; side < SIDE_COUNT; side++) {
            Time all = pair->entries[side] ? pair->entries[side]->time : (Time){0};
            pair->times[side] =
                (Time){all.samples, all.weight / (double)comparer->verdict.runs[side]};
        }
    }
    ARRAY_SORT(pairs, largest_first);
    return pairs;
}

static LoopOutcome outcome_of(const Comparer *comparer, const Pair *pair, Side side) {
    uint32_t judged = judged_loop_of_spot(comparer->studies[side], pair->entries[side]->head);
    return judged == NO_ID
               ? (LoopOutcome){0}
               : loop_outcome(comparer->findings->arena, comparer->studies[side], judged);
}

/* On the lines that the spot's machine loop was made from. */
static IdArray remarks_of(const Comparer *comparer, const Pair *pair, Side side) {
    Study *study = comparer->studies[side];
    const HotSpot *spot = pair->entries[side]->head;
    CodePlace at = pair->entries[side]->diagnosis.frame.place;
    uint32_t first = at.line, last = at.line;
    const Routine *routine = spot->kind == SPOT_LOOP && spot->routine != NO_ID
                                 ? &run_profile(study->run)->routines.items[spot->routine]
                                 : NULL;
    for (size_t i = 0; routine && i < routine->stretch_count; i++) {
        const Stretch *stretch = &routine->stretches[i];
        if (stretch->loop == spot->loop && stretch->place.file == at.file && stretch->place.line) {
            first = MIN(first, stretch->place.line);
            last = MAX(last, stretch->place.line);
        }
    }
    return remarks_on_code(study, spot->function, at.file, first, last);
}

static bool has_remark_like(Study *study, const IdArray *remarks, Text name) {
    ARRAY_EACH(id, *remarks)
        if (text_equal(run_text(study->run, study_remark(study, *id)->name), name))
            return true;
    return false;
}

/* An optimization that only one side got, B's first. No data if there is none. */
static Text find_other_remark(const Comparer *comparer, const Pair *pair) {
    IdArray remarks[] = {remarks_of(comparer, pair, SIDE_A), remarks_of(comparer, pair, SIDE_B)};
    Text found = {0};
    for (size_t side = SIDE_COUNT; side-- > 0 && remarks[SIDE_A].count && remarks[SIDE_B].count;) {
        Study *study = comparer->studies[side];
        ARRAY_EACH(id, remarks[side]) {
            Text name = run_text(study->run, study_remark(study, *id)->name);
            if (found.data || remark_outcome(study, *id) != OUTCOME_PASSED ||
                remark_is_noise(study, *id) ||
                has_remark_like(comparer->studies[1 - side], &remarks[1 - side], name))
                continue;
            Buffer message = {0};
            remark_add_message_line(study, *id, &message);
            found = phrase(comparer->findings->arena,
                           side == SIDE_B ? "remark-change.came" : "remark-change.went",
                           VALUES(value_symbol("message", buffer_text(&message))));
            buffer_free(&message);
        }
    }
    ARRAY_FREE(remarks[SIDE_A]);
    ARRAY_FREE(remarks[SIDE_B]);
    return found;
}

static Text word_remark_change(const Comparer *comparer, const Pair *pair) {
    if (!pair->entries[SIDE_A] || !pair->entries[SIDE_B])
        return (Text){0};
    LoopOutcome before = outcome_of(comparer, pair, SIDE_A),
                after = outcome_of(comparer, pair, SIDE_B);
    if (before.verdict && after.verdict && (before.is_vectorized || after.is_vectorized) &&
        !text_equal(before.words, after.words))
        return phrase(comparer->findings->arena, "remark-change.loop",
                      VALUES(value_text("outcome", after.words)));
    return find_other_remark(comparer, pair);
}

/* Enter sets the two listings side by side. */
static void link_both_sides(const Comparer *comparer, const Pair *pair, Finding *finding) {
    if (!pair->entries[SIDE_A] || !pair->entries[SIDE_B]) {
        finding->link.one_sided = true;
        finding->link.side = pair->entries[SIDE_A] ? SIDE_A : SIDE_B;
        return;
    }
    Link in_a = diagnosis_link(comparer->studies[SIDE_A], &pair->entries[SIDE_A]->diagnosis,
                               comparer->findings->arena);
    finding->link = diagnosis_link(comparer->studies[SIDE_B], &pair->entries[SIDE_B]->diagnosis,
                                   comparer->findings->arena);
    finding->link.side = SIDE_B;
    finding->link.selection_a = in_a.selection;
    finding->link.has_selection_a = in_a.view == finding->link.view;
    finding->link.one_sided = !finding->link.has_selection_a;
}

/* The slower side's cause is the one that came or went. */
static void add_change(const Comparer *comparer, const Pair *pair) {
    Findings *findings = comparer->findings;
    Side slower = change_of(pair) > 0 ? SIDE_B : SIDE_A;
    Study *study = comparer->studies[slower];
    const Diagnosis *cause = &pair->entries[slower]->diagnosis;
    const SummaryEntry *other = pair->entries[1 - slower];
    bool stays = cause->cause && other && cause->cause == other->diagnosis.cause;
    SpotChange change = {study->run, change_of(pair), cause->words, stays};
    Finding *finding = spot_change_add(findings, &comparer->verdict, change);
    finding_add_values(findings, finding,
                       VALUES(value_text("remark", word_remark_change(comparer, pair))));
    summary_place_finding(findings, finding, study, pair->entries[slower]);
    link_both_sides(comparer, pair, finding);
    if (finding->grade == GRADE_PROBLEM && diagnosis_is_problem(study->run, cause))
        finding->advice = cause->remedy;
}

/* Identical code that ran no faster has nothing to explain. */
static void add_changes(Comparer *comparer) {
    const TimeVerdict *verdict = &comparer->verdict;
    if (verdict->grade == GRADE_NOTE && (verdict->is_identical || verdict->is_repeated))
        return;
    for (Side side = SIDE_A; side < SIDE_COUNT; side++)
        comparer->summaries[side] = summary_make(comparer->studies[side]);
    double whole = fmax(cell_number(verdict->totals[SIDE_A].median),
                        cell_number(verdict->totals[SIDE_B].median));
    Pairs pairs = pair_entries(comparer);
    size_t count = 0;
    ARRAY_EACH(pair, pairs) {
        bool matters = fabs(change_of(pair)) * 100 >= whole * CHANGE_PERCENT_LEAST &&
                       time_differs(pair->times[SIDE_A], pair->times[SIDE_B]);
        if (matters && count++ < CHANGES_LISTED)
            add_change(comparer, pair);
    }
    ARRAY_FREE(pairs);
    for (Side side = SIDE_A; side < SIDE_COUNT; side++)
        summary_free(&comparer->summaries[side]);
}

void time_changes_find(Findings *findings, const Scope scopes[static SIDE_COUNT]) {
    Comparer comparer = {findings, {scopes[SIDE_A].study, scopes[SIDE_B].study}};
    const Run *a = scopes[SIDE_A].study->run, *b = scopes[SIDE_B].study->run;
    if (!time_is_comparable(a, b)) {
        findings_add(findings, "not-compared.events",
                     VALUES(value_text("event_a", run_text(a, run_timing(a)->event)),
                            value_text("event_b", run_text(b, run_timing(b)->event))))
            ->link.view = hotspots_view.name;
        return;
    }
    comparer.verdict = time_verdict(a, b);
    bool is_python = run_has_jit_time(a) && run_has_jit_time(b);
    if (is_python)
        python_changes_settle(scopes, &comparer.verdict);
    total_change_add(findings, scopes, &comparer.verdict);
    if (is_python)
        python_changes_add(findings, scopes, &comparer.verdict);
    else
        add_changes(&comparer);
}
