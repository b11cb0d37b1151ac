/* What stands out in a regexp trace, and what changed between two. */
#include "base/number.h"
#include "regexps/domain.h"
#include "regexps/views/rows.h"

enum { RUNAWAYS_LISTED = 5, PATTERNS_LISTED = 3, CLEAR_SHARE_POINTS = 2 };

static const View *describe(Study *study, Buffer *out) {
    const RegexpIndex *index = run_regexps(study->run);
    if (!regexps_exist(study->run))
        return NULL;
    uint64_t runs = 0;
    ARRAY_EACH(variant, index->variants)
        runs += variant->runs;
    uint32_t patterns = regexp_profile(study)->pattern_count;
    if (index->steps)
        buffer_printf(out, "%s regexp step%s in %s run%s of %s pattern%s", COUNTED(index->steps),
                      COUNTED(runs), COUNTED(patterns));
    else
        buffer_printf(out, "The listing of %s pattern%s, with no trace", COUNTED(patterns));
    return &patterns_view;
}

static Finding pattern_finding(Findings *findings, Text pattern, Buffer *words) {
    return (Finding){.weight = WEIGHT_NOTABLE,
                     .topic = "regexps",
                     .where = pattern,
                     .where_is_verbatim = true,
                     .finding = arena_keep(findings->arena, words),
                     .link = pattern_link(findings->arena, &loops_view, pattern)};
}

static Finding runaway_finding(Findings *findings, const Study *study,
                               const PatternProfile *pattern, const char *lead) {
    Buffer words = {0};
    buffer_add_string(&words, lead);
    pattern_add_evidence(&words, study, &pattern->densest_long);
    Finding finding = pattern_finding(findings, pattern->name, &words);
    finding.weight = WEIGHT_ALARM;
    finding.tone = TONE_BAD;
    finding.advice =
        TEXT("The engine tries the same text in many ways. Anchor the pattern, drop a leading .*, "
             "or make nested repetitions unable to match the same characters.");
    return finding;
}

static void find(Findings *findings, const Scope *scope) {
    const RegexpProfile *profile = regexp_profile(scope->study);
    Table *table = findings_open(&patterns_view, scope, 1);
    Row *ranked = findings_rank(table, NULL);
    for (Row i = 0, runaways = 0; i < table->row_count; i++) {
        const PatternProfile *pattern = &profile->patterns[ranked[i]];
        if (pattern->superlinear && runaways++ < RUNAWAYS_LISTED) {
            findings_add(findings, runaway_finding(findings, scope->study, pattern,
                                                   "Runaway backtracking: "));
        } else if (i < PATTERNS_LISTED && pattern->steps) {
            Buffer words = {0};
            findings_add_cells(
                &words, table, ranked[i],
                "{percent} of all steps: {steps}, of which {worst_steps} in its longest run");
            findings_add(findings, pattern_finding(findings, pattern->name, &words));
        }
    }
    free(ranked);
    table_free(table);
}

static const PatternProfile *side_pattern(const Scope *scopes, const Table *table, Row row,
                                          Side side) {
    Row own = table->pairs[row].rows[side];
    return own == NO_ROW ? NULL : &regexp_profile(scopes[side].study)->patterns[own];
}

static bool add_runaway_change(Findings *findings, const Scope *scopes, Table *table, Row row) {
    const PatternProfile *a = side_pattern(scopes, table, row, SIDE_A),
                         *b = side_pattern(scopes, table, row, SIDE_B);
    bool before = a && a->superlinear, after = b && b->superlinear;
    if (before == after)
        return false;
    Finding finding =
        after ? runaway_finding(findings, scopes[SIDE_B].study, b, "New runaway backtracking: ")
              : runaway_finding(findings, scopes[SIDE_A].study, a,
                                "Runaway backtracking is gone; it was ");
    if (before) {
        finding.weight = WEIGHT_OUTCOME;
        finding.tone = TONE_GOOD;
        finding.advice = (Text){0};
    }
    finding.change = compare_change(table, row);
    findings_add(findings, finding);
    return true;
}

static void compare_patterns(Findings *findings, const Scope *scopes) {
    static const char *const wordings[CHANGE_KINDS] = {
        [CHANGE_CHANGED] = "Steps: {steps_a} to {steps_b} ({steps_delta_percent})",
        [CHANGE_ADDED] = "A new pattern, with {steps_b} steps",
        [CHANGE_REMOVED] = "The pattern is gone; it took {steps_a} steps",
    };
    Table *table = findings_open(&patterns_view, scopes, SIDE_COUNT);
    Row *ranked = findings_rank(table, NULL);
    size_t count = 0;
    for (Row i = 0; i < table->row_count; i++) {
        Change change = compare_change(table, ranked[i]);
        if (change == CHANGE_SAME || add_runaway_change(findings, scopes, table, ranked[i]) ||
            count++ >= PATTERNS_LISTED)
            continue;
        Buffer words = {0};
        findings_add_cells(&words, table, ranked[i], wordings[change]);
        Finding finding =
            pattern_finding(findings, table_named_cell(table, ranked[i], "pattern").text, &words);
        finding.change = change;
        findings_add(findings, finding);
    }
    findings_add_rest(findings, patterns_view.name, &patterns_view,
                      count - MIN(count, PATTERNS_LISTED), "other pattern");
    free(ranked);
    table_free(table);
}

/* Shares, since traces differ in length; single opcodes say little, so from two up. */
static void compare_sequences(Findings *findings, const Scope *scopes) {
    static const char *const keys[] = {"sequence", NULL};
    Table *table = findings_open(&sequences_view, scopes, SIDE_COUNT);
    Row *ranked = table->row_count ? findings_rank(table, "percent_delta") : NULL;
    for (Row i = 0; i < table->row_count; i++) {
        Row row = ranked[i];
        if (table_named_cell(table, row, "length").integer < 2)
            continue;
        if (cell_number(table_named_cell(table, row, "percent_delta")) < CLEAR_SHARE_POINTS)
            break;
        Buffer words = {0};
        findings_add_cells(
            &words, table, row,
            compare_change(table, row) == CHANGE_ADDED
                ? "A new sequence has {percent_b} of all steps: {sequence}"
                : "A sequence grew from {percent_a} to {percent_b} of all steps: {sequence}");
        findings_add(findings, (Finding){.weight = WEIGHT_OUTCOME,
                                         .topic = "regexps",
                                         .where = TEXT("A and B"),
                                         .finding = arena_keep(findings->arena, &words),
                                         .change = CHANGE_CHANGED,
                                         .link = findings_link_to_row(findings, &sequences_view,
                                                                      table, row, keys)});
        break;
    }
    free(ranked);
    table_free(table);
}

static void compare(Findings *findings, const Scope scopes[static SIDE_COUNT]) {
    uint64_t a = run_regexps(scopes[SIDE_A].study->run)->steps,
             b = run_regexps(scopes[SIDE_B].study->run)->steps;
    compare_patterns(findings, scopes);
    if (a && b && a != b)
        findings_add(findings,
                     (Finding){.weight = WEIGHT_OUTCOME,
                               .topic = "regexps",
                               .where = TEXT("A and B"),
                               .finding = arena_printf(
                                   findings->arena, "Steps in all: %s to %s (%+.1f%%)", GROUPED(a),
                                   GROUPED(b), ((double)b - (double)a) * 100 / (double)a),
                               .tone = b < a ? TONE_GOOD : TONE_BAD,
                               .change = CHANGE_CHANGED,
                               .link.view = patterns_view.name});
    compare_sequences(findings, scopes);
}

const FindingSource regexp_findings = {
    .topic = "regexps",
    .rank = 1,
    .describe = describe,
    .find = find,
    .compare = compare,
};
