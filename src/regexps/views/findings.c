/* What stands out in a regexp trace, and what changed between two. */
#include "base/display.h"
#include "base/number.h"
#include "regexps/analysis/rewrites.h"
#include "regexps/domain.h"
#include "regexps/views/caller_cells.h"
#include "regexps/views/growth_words.h"
#include "regexps/views/rows.h"

#include <assert.h>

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

static Finding pattern_finding(Findings *findings, Text pattern, Text words) {
    return (Finding){.weight = WEIGHT_NOTABLE,
                     .topic = "regexps",
                     .where = pattern,
                     .where_is_verbatim = true,
                     .finding = words,
                     .link = pattern_link(findings->arena, &loops_view, pattern)};
}

static bool runs_away(const PatternProfile *pattern) {
    return pattern && (pattern->hung.steps || growth_is_superlinear(&pattern->growth));
}

static Finding runaway_finding(Findings *findings, Study *study, const PatternProfile *pattern,
                               const char *lead) {
    Blame blame = blame_find(study, pattern);
    Buffer words = {0}, advice = {0};
    MatchExtent run = pattern->hung;
    if (growth_is_superlinear(&pattern->growth)) {
        buffer_add_string(&words, lead);
        growth_add_verdict(&words, pattern, &blame);
        buffer_add_string(&words, pattern->hung.steps ? ", and it never finished: " : ": ");
        run = growth_add_evidence(&words, study, pattern);
        growth_add_outlook(&advice, &pattern->growth);
        buffer_add_char(&advice, ' ');
        growth_add_advice(&advice, pattern->name, &blame);
    } else {
        buffer_add_string(&words, "A run never finished: ");
        pattern_add_evidence(&words, &run);
        buffer_add_string(&advice, "The trace ends before the run shows how its work grows. Trace "
                                   "it for longer, or on a shorter subject.");
    }
    SubjectSentence sentence = pattern_end_with_subject(findings->arena, &words, study, &run);
    Finding finding = pattern_finding(findings, pattern->name, sentence.quoted);
    finding.for_others = sentence.for_others;
    caller_place_finding(&finding, study, pattern->name);
    finding.weight = WEIGHT_ALARM;
    finding.tone = TONE_BAD;
    finding.advice = arena_keep(findings->arena, &advice);
    finding.marked_start = blame.part.start;
    finding.marked_length = blame.part.end - blame.part.start;
    growth_add_rule(&words, pattern);
    finding.rule = arena_keep(findings->arena, &words);
    return finding;
}

/* What hung comes first, then the steepest growth, and then the most reading. */
static int by_urgency(const void *first, const void *second) {
    const PatternProfile *a = *(const PatternProfile *const *)first,
                         *b = *(const PatternProfile *const *)second;
    if (a->hung.steps != b->hung.steps)
        return ORDER(b->hung.steps, a->hung.steps);
    int order = growth_is_worse(&b->growth, &a->growth) - growth_is_worse(&a->growth, &b->growth);
    return order ? order : ORDER(a, b);
}

static void find_runaways(Findings *findings, const Scope *scope) {
    const RegexpProfile *profile = regexp_profile(scope->study);
    ARRAY(const PatternProfile *) runaways = {0};
    for (uint32_t i = 0; i < profile->pattern_count; i++)
        if (runs_away(&profile->patterns[i]))
            ARRAY_PUSH(runaways, &profile->patterns[i]);
    ARRAY_SORT(runaways, by_urgency);
    for (size_t i = 0; i < MIN(runaways.count, RUNAWAYS_LISTED); i++)
        findings_add(findings, runaway_finding(findings, scope->study, runaways.items[i],
                                               "Runaway backtracking, "));
    size_t rest = runaways.count - MIN(runaways.count, RUNAWAYS_LISTED);
    if (rest)
        findings_add(findings,
                     (Finding){.weight = WEIGHT_ALARM,
                               .topic = "regexps",
                               .tone = TONE_BAD,
                               .stands_for = rest,
                               .finding = arena_printf(findings->arena,
                                                       "Runaway backtracking in %s more pattern%s",
                                                       COUNTED(rest)),
                               .link = {.view = patterns_view.name,
                                        .title = TEXT("Runaway"),
                                        .selection.where = TEXT("superlinear=true")}});
    ARRAY_FREE(runaways);
}

static void find(Findings *findings, const Scope *scope) {
    const RegexpProfile *profile = regexp_profile(scope->study);
    find_runaways(findings, scope);
    Table *table = findings_open(&patterns_view, scope, 1);
    Row *ranked = findings_rank(table, NULL);
    for (Row i = 0; i < MIN(table->row_count, PATTERNS_LISTED); i++) {
        const PatternProfile *pattern = &profile->patterns[ranked[i]];
        if (runs_away(pattern) || !pattern->steps)
            continue;
        Buffer words = {0};
        findings_add_cells(
            &words, table, ranked[i],
            "{percent} of all steps: {steps}, of which {worst_steps} in its longest run");
        Finding finding =
            pattern_finding(findings, pattern->name, arena_keep(findings->arena, &words));
        caller_place_finding(&finding, scope->study, pattern->name);
        findings_add(findings, finding);
    }
    free(ranked);
    table_free(table);
}

static const PatternProfile *side_pattern(const Scope *scopes, const Table *table, Row row,
                                          Side side) {
    Row own = table->pairs[row].rows[side];
    return own == NO_ROW ? NULL : &regexp_profile(scopes[side].study)->patterns[own];
}

/* A pattern as the two runs have it. Either side may be NULL. */
typedef struct {
    const PatternProfile *a, *b;
    bool is_rewrite;
} Versions;

static Link versions_link(Findings *findings, Versions versions) {
    assert(versions.is_rewrite ? versions.a && versions.b : versions.a || versions.b);
    if (versions.is_rewrite)
        return rewrite_link(findings->arena, &patterns_view, versions.a->name, versions.b->name);
    Link link =
        pattern_link(findings->arena, &loops_view, (versions.b ? versions.b : versions.a)->name);
    link.one_sided = !versions.a || !versions.b;
    link.side = versions.b ? SIDE_B : SIDE_A;
    return link;
}

static void add_rewrite(Buffer *out, Versions versions) {
    enum { SHOWN_WIDTH = 60 };
    assert(versions.a && versions.b);
    Text head = display_head(versions.b->name, SHOWN_WIDTH);
    buffer_printf(out, "%.*s%s takes %s step%s, not %s", TEXT_ARGS(head),
                  head.length < versions.b->name.length ? "…" : "", COUNTED(versions.b->steps),
                  GROUPED(versions.a->steps));
}

/* That B shows no runaway can also mean that it was not given the same text. */
static Finding gone_finding(Findings *findings, Study *before, Versions versions) {
    Finding finding =
        runaway_finding(findings, before, versions.a, "Runaway backtracking is gone; it was ");
    if (!growth_is_superlinear(&versions.a->growth))
        finding.finding = finding.for_others = TEXT("The run that never finished is gone");
    if (versions.is_rewrite) {
        Buffer words = {0};
        buffer_add_string(&words, "Runaway backtracking is gone: ");
        add_rewrite(&words, versions);
        finding.finding = finding.for_others = arena_keep(findings->arena, &words);
    }
    finding.weight = WEIGHT_OUTCOME;
    finding.tone = TONE_GOOD;
    finding.advice = versions.b && versions.b->growth.class == GROWTH_LINEAR
                         ? (Text){0}
                         : TEXT("B does not show that its growth is linear. Check that it was "
                                "given the same text, and enough of it.");
    return finding;
}

static bool add_runaway_change(Findings *findings, const Scope *scopes, Versions versions,
                               Change change) {
    bool before = runs_away(versions.a), after = runs_away(versions.b);
    if (!before && !after)
        return false;
    Finding finding;
    if (!after)
        finding = gone_finding(findings, scopes[SIDE_A].study, versions);
    else if (!before)
        finding = runaway_finding(findings, scopes[SIDE_B].study, versions.b,
                                  "New runaway backtracking, ");
    else if (versions.is_rewrite || versions.a->growth.class != versions.b->growth.class)
        finding = runaway_finding(findings, scopes[SIDE_B].study, versions.b,
                                  "Runaway backtracking remains, now ");
    else
        return false;
    finding.change = change;
    finding.link = versions_link(findings, versions);
    findings_add(findings, finding);
    return true;
}

static void add_step_change(Findings *findings, Table *table, Row row, Versions versions) {
    static const char *const wordings[CHANGE_KINDS] = {
        [CHANGE_CHANGED] = "Steps: {steps_a} to {steps_b} ({steps_delta_percent})",
        [CHANGE_ADDED] = "A new pattern, with {steps_b} steps",
        [CHANGE_REMOVED] = "The pattern is gone; it took {steps_a} steps",
    };
    Buffer words = {0};
    if (versions.is_rewrite) {
        buffer_add_string(&words, "Probably rewritten: ");
        add_rewrite(&words, versions);
    } else {
        findings_add_cells(&words, table, row, wordings[compare_change(table, row)]);
    }
    Finding finding = pattern_finding(findings, table_named_cell(table, row, "pattern").text,
                                      arena_keep(findings->arena, &words));
    finding.change = compare_change(table, row);
    finding.link = versions_link(findings, versions);
    findings_add(findings, finding);
}

static void compare_patterns(Findings *findings, const Scope *scopes) {
    Table *table = findings_open(&patterns_view, scopes, SIDE_COUNT);
    Rewrites rewrites = rewrites_find(scopes[SIDE_A].study, scopes[SIDE_B].study, &table->arena);
    Row *ranked = findings_rank(table, NULL);
    size_t count = 0;
    for (Row i = 0; i < table->row_count; i++) {
        Row row = ranked[i];
        const Row *own = table->pairs[row].rows;
        Change change = compare_change(table, row);
        Versions versions = {side_pattern(scopes, table, row, SIDE_A),
                             side_pattern(scopes, table, row, SIDE_B), false};
        /* The row of the pattern that went speaks for its rewrite too. */
        if (change == CHANGE_SAME ||
            (change == CHANGE_ADDED && rewrites.partners[SIDE_B][own[SIDE_B]]))
            continue;
        if (change == CHANGE_REMOVED) {
            versions.b = rewrites.partners[SIDE_A][own[SIDE_A]];
            versions.is_rewrite = versions.b != NULL;
        }
        if (!add_runaway_change(findings, scopes, versions, change) && count++ < PATTERNS_LISTED)
            add_step_change(findings, table, row, versions);
    }
    findings_add_rest(findings, patterns_view.name, &patterns_view,
                      count - MIN(count, PATTERNS_LISTED), "other pattern");
    free(ranked);
    table_free(table);
}

/* Shares, since traces differ in length; single opcodes say little, so from two up. A share also
 * grows when other work goes, so the count must have grown too. */
static void compare_sequences(Findings *findings, const Scope *scopes) {
    static const char *const keys[] = {"sequence", NULL};
    Table *table = findings_open(&sequences_view, scopes, SIDE_COUNT);
    Row *ranked = table->row_count ? findings_rank(table, "percent_delta") : NULL;
    for (Row i = 0; i < table->row_count; i++) {
        Row row = ranked[i];
        if (table_named_cell(table, row, "length").integer < 2 ||
            cell_number(table_named_cell(table, row, "count_delta")) <= 0)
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
    .other_topic = "patterns",
    .rank = 1,
    .describe = describe,
    .find = find,
    .compare = compare,
};
