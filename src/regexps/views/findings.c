/* What stands out in a regexp trace, and what changed between two. */
#include "base/display.h"
#include "base/number.h"
#include "regexps/analysis/rewrites.h"
#include "regexps/views/caller_cells.h"
#include "regexps/views/growth_words.h"
#include "regexps/views/rows.h"
#include "regexps/views/views.h"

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

static Finding *add_for_pattern(Findings *findings, Text pattern, const char *id, Values values) {
    Finding *finding = findings_add(findings, id, values);
    finding->where = pattern;
    finding->where_is_verbatim = true;
    finding->link = pattern_link(findings->arena, &loops_view, pattern);
    return finding;
}

static bool runs_away(const PatternProfile *pattern) {
    return pattern && (pattern->hung.steps || growth_is_superlinear(&pattern->growth));
}

/* It points to the part to blame, and has the values that describe the growth. */
static Finding *add_blamed(Findings *findings, Study *study, const PatternProfile *pattern,
                           const char *id) {
    Arena *arena = findings->arena;
    Blame blame = blame_find(study, pattern);
    bool is_judged = growth_is_superlinear(&pattern->growth);
    MatchExtent match = is_judged ? growth_steepest_match(study, pattern) : pattern->hung;
    Finding *finding = add_for_pattern(
        findings, pattern->name, id,
        VALUES(subject_value(arena, study, &match), value_flag("hung", pattern->hung.steps),
               value_count("steps", match.steps),
               value_count("length", (uint64_t)match_extent_characters(&match))));
    caller_place_finding(finding, study, pattern->name);
    finding->marked_start = blame.part.start;
    finding->marked_length = blame.part.end - blame.part.start;
    if (!is_judged)
        return finding;
    finding_add_values(findings, finding,
                       VALUES(value_text("growth", growth_verdict(arena, pattern, &blame)),
                              value_text("evidence", growth_evidence(arena, study, pattern))));
    finding->advice = arena_printf(arena, "%s %s", growth_outlook(arena, &pattern->growth).data,
                                   growth_advice(arena, pattern->name, &blame).data);
    return finding;
}

static Finding *add_runaway(Findings *findings, Study *study, const PatternProfile *pattern,
                            const char *id) {
    return add_blamed(findings, study, pattern,
                      growth_is_superlinear(&pattern->growth) ? id : "runaway-regexp.hung");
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
        add_runaway(findings, scope->study, runaways.items[i], "runaway-regexp");
    if (runaways.count > RUNAWAYS_LISTED) {
        Finding *rest =
            findings_add(findings, "runaway-regexp.more",
                         VALUES(value_count("count", runaways.count - RUNAWAYS_LISTED)));
        rest->link = (Link){.view = patterns_view.name,
                            .title = TEXT("Runaway"),
                            .selection.where = TEXT("superlinear=true")};
    }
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
        Finding *finding = add_for_pattern(findings, pattern->name, "busy-regexp", NO_VALUES);
        finding_add_cells(findings, finding, table, ranked[i]);
        caller_place_finding(finding, scope->study, pattern->name);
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

static void add_rewrite(Findings *findings, Finding *finding, Versions versions) {
    enum { SHOWN_WIDTH = 60 };
    assert(versions.a && versions.b);
    Text head = display_head(versions.b->name, SHOWN_WIDTH);
    Text shown = arena_printf(findings->arena, "%.*s%s", TEXT_ARGS(head),
                              head.length < versions.b->name.length ? "…" : "");
    finding_add_values(findings, finding,
                       VALUES(value_text("rewrite", shown),
                              value_count("steps_a", versions.a->steps),
                              value_count("steps_b", versions.b->steps)));
}

/* That B shows no runaway can also mean that it was not given the same text. */
static Finding *add_gone(Findings *findings, Study *before, Versions versions) {
    const char *id =
        growth_is_superlinear(&versions.a->growth) ? "runaway-gone" : "runaway-gone.hung";
    Finding *finding = add_blamed(findings, before, versions.a,
                                  versions.is_rewrite ? "runaway-gone.rewritten" : id);
    if (versions.is_rewrite)
        add_rewrite(findings, finding, versions);
    bool is_shown_linear = versions.b && versions.b->growth.class == GROWTH_LINEAR;
    finding->advice =
        is_shown_linear ? (Text){0} : phrase(findings->arena, "runaway-gone.unproven", NO_VALUES);
    return finding;
}

static bool add_runaway_change(Findings *findings, const Scope *scopes, Versions versions,
                               Change change) {
    bool before = runs_away(versions.a), after = runs_away(versions.b);
    if (!before && !after)
        return false;
    Finding *finding;
    if (!after)
        finding = add_gone(findings, scopes[SIDE_A].study, versions);
    else if (!before)
        finding = add_runaway(findings, scopes[SIDE_B].study, versions.b, "runaway-regexp.new");
    else if (versions.is_rewrite || versions.a->growth.class != versions.b->growth.class)
        finding = add_runaway(findings, scopes[SIDE_B].study, versions.b, "runaway-regexp.remains");
    else
        return false;
    finding->change = change;
    finding->link = versions_link(findings, versions);
    return true;
}

static void add_step_change(Findings *findings, Table *table, Row row, Versions versions) {
    static const char *const ids[CHANGE_KINDS] = {
        [CHANGE_CHANGED] = "regexp-steps",
        [CHANGE_ADDED] = "regexp-steps.added",
        [CHANGE_REMOVED] = "regexp-steps.removed",
    };
    Change change = compare_change(table, row);
    Finding *finding =
        add_for_pattern(findings, table_named_cell(table, row, "pattern").text,
                        versions.is_rewrite ? "regexp-steps.rewritten" : ids[change], NO_VALUES);
    if (versions.is_rewrite)
        add_rewrite(findings, finding, versions);
    finding_add_cells(findings, finding, table, row);
    finding->change = change;
    finding->link = versions_link(findings, versions);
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
        bool is_new = compare_change(table, row) == CHANGE_ADDED;
        Finding *finding =
            findings_add(findings, is_new ? "sequence-share.added" : "sequence-share", NO_VALUES);
        finding_add_cells(findings, finding, table, row);
        finding->change = CHANGE_CHANGED;
        finding->link = findings_link_to_row(findings, &sequences_view, table, row, keys);
        break;
    }
    free(ranked);
    table_free(table);
}

static void compare(Findings *findings, const Scope scopes[static SIDE_COUNT]) {
    uint64_t a = run_regexps(scopes[SIDE_A].study->run)->steps,
             b = run_regexps(scopes[SIDE_B].study->run)->steps;
    compare_patterns(findings, scopes);
    if (a && b && a != b) {
        Value percent = value_percent("percent", ((double)b - (double)a) * 100 / (double)a);
        percent.is_signed = true;
        Finding *total = findings_add(findings, "regexp-steps.total",
                                      VALUES(value_count("a", a), value_count("b", b), percent));
        total->grade = b < a ? GRADE_GOOD : GRADE_PROBLEM;
        total->change = CHANGE_CHANGED;
        total->link.view = patterns_view.name;
    }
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
