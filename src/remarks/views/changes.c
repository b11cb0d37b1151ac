/* What changed between two builds' remarks: outcomes first, then sizes, then drift. */
#include "remarks/views/findings.h"
#include "remarks/views/inlining.h"
#include "remarks/views/rows.h"
#include "remarks/views/vectorization.h"

#include <math.h>

enum { OUTCOMES_LISTED = 4, SIZES_LISTED = 4, NAMES_LISTED = 3 };

/* A view whose rows have a verdict. */
typedef struct {
    const View *view;
    const char *good_verdict;
    const char *ids[2]; /* of a loss and of a gain */
    const char *noun;
    void (*explain)(Findings *findings, Finding *finding, Study *study, const Table *side, Row row);
    Text (*file)(Table *side, Row row);
    ChangeCount counted[2]; /* losses, then gains */
} Outcomes;

/* The functions in which an outcome turned, by their symbols in B: losses, then gains. */
typedef struct {
    Interner symbols[2];
} Turned;

static Text loop_file(Table *side, Row row) {
    return table_named_cell(side, row, "user_file").text;
}

static Text call_file(Table *side, Row row) {
    return table_named_cell(side, row, "file").text;
}

static void explain_loop(Findings *findings, Finding *finding, Study *study, const Table *side,
                         Row row) {
    const LoopRow *own = vectorization_row(side, row);
    if (own->is_silent) {
        SilentLoop at = own->silent;
        finding_add_values(findings, finding, VALUES(value_flag("is_silent", true)));
        finding_place(findings, finding, study, at.file, at.line, at.column, at.input);
        finding->advice = TEXT(SILENT_LOOP_ADVICE);
    } else {
        finding_add_values(findings, finding, VALUES(loop_cause_value(study, own->loop)));
        finding_at_loop(findings, finding, study, own->loop);
    }
}

static void explain_call(Findings *findings, Finding *finding, Study *study, const Table *side,
                         Row row) {
    int64_t cost, threshold;
    RemarkId id = inlining_remark(side, row);
    if (remark_number(study, id, "Cost", &cost) &&
        remark_number(study, id, "Threshold", &threshold))
        finding_add_values(findings, finding,
                           VALUES({"cost", cell_integer(cost), UNIT_COUNT},
                                  {"threshold", cell_integer(threshold), UNIT_COUNT}));
    finding_at_remark(findings, finding, study, id);
}

/* Whether the row's verdict turned that way. */
static bool has_turned(Table *table, Row row, const Outcomes *outcomes, bool gains) {
    bool was_good = text_is(table_named_cell(table, row, "verdict_a").text, outcomes->good_verdict);
    bool is_good = text_is(table_named_cell(table, row, "verdict_b").text, outcomes->good_verdict);
    return compare_change(table, row) == CHANGE_CHANGED && was_good != gains && is_good == gains;
}

/* `table` is the comparison in the outcomes' view. */
static void find_outcomes(Findings *findings, const Scope *scopes, const Outcomes *outcomes,
                          Table *table, Turned *turned) {
    static const char *const keys[] = {"symbol", "line", "column", NULL};
    Row *ranked = findings_rank(table, run_timing(scopes[SIDE_B].study->run) ? NULL : "hotness_b");
    size_t unlisted = 0;
    for (size_t gains = 0; gains < 2; gains++) {
        size_t count = 0, first = findings->list.count;
        for (Row i = 0; i < table->row_count; i++) {
            Row row = ranked[i];
            if (!has_turned(table, row, outcomes, gains))
                continue;
            Cell symbol = table_named_cell(table, row, "symbol");
            if (symbol.type == CELL_TEXT)
                interner_add(&turned->symbols[gains], symbol.text);
            if (!findings_wants_file(
                    findings, outcomes->file(table->sides[SIDE_B], table->pairs[row].rows[SIDE_B])))
                continue;
            if (count++ >= OUTCOMES_LISTED) {
                unlisted++;
                continue;
            }
            Finding *finding = findings_add(findings, outcomes->ids[gains], NO_VALUES);
            outcomes->explain(findings, finding, scopes[SIDE_B].study, table->sides[SIDE_B],
                              table->pairs[row].rows[SIDE_B]);
            finding_add_cells(findings, finding, table, row);
            time_set_row_change(findings, finding, scopes, table, row);
            finding->change = CHANGE_CHANGED;
            finding->link = findings_link_to_row(findings, outcomes->view, table, row, keys);
            finding->counted = outcomes->counted[gains];
        }
        if (!count)
            continue;
        findings->list.items[first]->counted.count = count;
        ARRAY_LAST(findings->list)->stands_for = count - MIN(count, OUTCOMES_LISTED) + 1;
    }
    Finding *rest =
        findings_add_rest(findings, "remarks", outcomes->view, unlisted, outcomes->noun);
    if (rest) {
        rest->weight = WEIGHT_OUTCOME;
        rest->counted = outcomes->counted[0];
    }
    free(ranked);
}

/* The loops that A vectorized, and of which it cannot be told whether B does. */
static void find_doubtful_loops(Findings *findings, Table *table) {
    static const char *const keys[] = {"file", "line", "column", "change", NULL};
    size_t count = 0;
    for (Row row = 0; row < table->row_count; row++) {
        Table *before = table->sides[SIDE_A];
        Row earlier = table->pairs[row].rows[SIDE_A];
        const LoopRow *own = earlier == NO_ROW ? NULL : vectorization_row(before, earlier);
        if (!own || !own->is_in_doubt ||
            !findings_wants_file(findings, loop_file(before, earlier)) ||
            count++ >= OUTCOMES_LISTED)
            continue;
        Finding *finding = findings_add(findings, "vectorization-unknown",
                                        VALUES(value_string("cause", doubt_cause(own->doubt))));
        finding_at_loop(findings, finding, own->study, own->loop);
        finding->advice = text_of(doubt_remedy(own->doubt));
        finding->change = CHANGE_REMOVED;
        finding->link = findings_link_to_row(findings, &vectorization_view, table, row, keys);
    }
    if (count <= OUTCOMES_LISTED)
        return;
    Finding *rest = findings_add(findings, "vectorization-unknown.more",
                                 VALUES(value_count("count", count - OUTCOMES_LISTED)));
    rest->change = CHANGE_REMOVED;
    rest->link.view = vectorization_view.name;
}

/* Vectorizing and inlining make code larger, so such a change of size is neither good nor bad. */
static bool size_follows_outcome(Table *table, Row row, bool grew, const Turned *turned) {
    Cell symbol = table_named_cell(table, row, "symbol");
    return symbol.type == CELL_TEXT && interner_find(&turned->symbols[grew], symbol.text) != NO_ID;
}

static Tone tone_of_size(Table *table, Row row, size_t delta, const Turned *turned) {
    bool grew = cell_number(table_cell(table, row, delta)) > 0;
    if (compare_change(table, row) != CHANGE_CHANGED ||
        (turned && size_follows_outcome(table, row, grew, turned)))
        return TONE_PLAIN;
    return table_style(table, row, delta).tone;
}

/* So that the headline counts what happened, and not only what is listed. */
static void count_other_sizes(Findings *findings, Table *table, const Row *ranked, size_t delta,
                              const Turned *turned) {
    static const Tone tones[] = {TONE_BAD, TONE_GOOD};
    for (const Tone *tone = tones; tone < tones + COUNT_OF(tones); tone++) {
        size_t count = 0;
        for (Row i = SIZES_LISTED; i < table->row_count; i++)
            count += tone_of_size(table, ranked[i], delta, turned) == *tone;
        if (!count)
            continue;
        Finding *finding = findings_add(
            findings, *tone == TONE_BAD ? "function-size.more-grew" : "function-size.more-shrank",
            VALUES(value_count("count", count)));
        finding->stands_for = count;
        finding->change = CHANGE_CHANGED;
        finding->link.view = functions_view.name;
    }
}

/* Where both builds were timed, that says what got better, and a count of instructions does not. */
static bool is_timed(const Scope *scopes) {
    return time_is_comparable(scopes[SIDE_A].study->run, scopes[SIDE_B].study->run);
}

/* The first rows of a comparison, as far as their main measure changed. `turned` is for sizes. */
static void find_largest(Findings *findings, const Scope *scopes, const View *view,
                         const char *measure, const char *const wordings[static CHANGE_KINDS],
                         Row most, const Turned *turned) {
    const char *const keys[] = {view == &names_view ? "name" : "symbol", NULL};
    Table *table = findings_open(view, scopes, SIDE_COUNT);
    Row *ranked = findings_rank(table, NULL);
    size_t delta = table->row_count ? table_column(table, measure) : NO_COLUMN;
    for (Row i = 0;
         i < MIN(table->row_count, most) && cell_number(table_cell(table, ranked[i], delta)) != 0;
         i++) {
        Change change = compare_change(table, ranked[i]);
        Finding *finding = findings_add(findings, wordings[change], NO_VALUES);
        finding_add_cells(findings, finding, table, ranked[i]);
        Buffer where = {0};
        Cell name = table_named_cell(table, ranked[i], view == &names_view ? "pass" : "function");
        wording_fill(&where, "{name}", VALUES({"name", name, UNIT_SYMBOL}), FOR_OWNER);
        finding->where = arena_keep(findings->arena, &where);
        finding->grade = is_timed(scopes)
                             ? GRADE_NOTE
                             : grade_of_tone(tone_of_size(table, ranked[i], delta, turned));
        finding->change = change;
        finding->link = findings_link_to_row(findings, view, table, ranked[i], keys);
    }
    if (turned && !is_timed(scopes))
        count_other_sizes(findings, table, ranked, delta, turned);
    free(ranked);
    table_free(table);
}

static void find_totals(Findings *findings, const Scope *scopes) {
    Study *a = scopes[SIDE_A].study, *b = scopes[SIDE_B].study;
    BuildPairs pairs;
    if (!builds_pair(&pairs, a, b, scopes->cancel))
        return;
    const uint64_t counts[CHANGE_KINDS] = {
        [CHANGE_SAME] = pairs.count - pairs.changed,
        [CHANGE_CHANGED] = pairs.changed,
        [CHANGE_ADDED] = remark_count(run_remarks(b->run)) - pairs.count,
        [CHANGE_REMOVED] = remark_count(run_remarks(a->run)) - pairs.count,
    };
    if (!counts[CHANGE_CHANGED] && !counts[CHANGE_ADDED] && !counts[CHANGE_REMOVED])
        return;
    Buffer words = {0};
    compare_add_counts(&words, counts);
    Finding *finding = findings_add(findings, "remark-count.total",
                                    VALUES(value_text("counts", buffer_text(&words))));
    finding->change = CHANGE_CHANGED;
    finding->link.view = remarks_view.name;
    buffer_free(&words);
}

void remark_changes_find(Findings *findings, const Scope scopes[static SIDE_COUNT]) {
    static const Outcomes loops = {&vectorization_view,
                                   "vectorized",
                                   {"vectorization-lost", "vectorization-gained"},
                                   "other loop verdict",
                                   explain_loop,
                                   loop_file,
                                   {{"loop", "no longer vectorized"}, {"loop", "now vectorized"}}};
    static const Outcomes calls = {&inlining_view,
                                   "inlined",
                                   {"inlining-lost", "inlining-gained"},
                                   "other inlining verdict",
                                   explain_call,
                                   call_file,
                                   {{"call", "no longer inlined"}, {"call", "now inlined"}}};
    static const char *const sizes[CHANGE_KINDS] = {
        [CHANGE_CHANGED] = "function-size",
        [CHANGE_ADDED] = "function-size.added",
        [CHANGE_REMOVED] = "function-size.removed",
    };
    static const char *const names[CHANGE_KINDS] = {
        [CHANGE_CHANGED] = "remark-count",
        [CHANGE_ADDED] = "remark-count.added",
        [CHANGE_REMOVED] = "remark-count.removed",
    };
    Turned turned = {0};
    Table *table = findings_open(loops.view, scopes, SIDE_COUNT);
    find_outcomes(findings, scopes, &loops, table, &turned);
    find_doubtful_loops(findings, table);
    table_free(table);
    table = findings_open(calls.view, scopes, SIDE_COUNT);
    find_outcomes(findings, scopes, &calls, table, &turned);
    table_free(table);
    find_largest(findings, scopes, &functions_view, "instructions_delta", sizes, SIZES_LISTED,
                 &turned);
    interner_free(&turned.symbols[0]);
    interner_free(&turned.symbols[1]);
    /* Two compilers have their outcomes in common, but none of their words. */
    if (!studies_share_a_compiler(scopes[SIDE_A].study, scopes[SIDE_B].study))
        return;
    Scope quiet[] = {scopes[SIDE_A], scopes[SIDE_B]};
    quiet[SIDE_A].hide_noise = quiet[SIDE_B].hide_noise = true;
    /* Beside the times, what else the compiler says differently is mere commentary. */
    if (!is_timed(scopes))
        find_largest(findings, quiet, &names_view, "distinct_delta", names, NAMES_LISTED, NULL);
    find_totals(findings, scopes);
}
