/* What stands out in a regexp trace, and what changed between two. */
#include "base/display.h"
#include "base/number.h"
#include "regexps/analysis/rewrites.h"
#include "regexps/views/caller_cells.h"
#include "regexps/views/growth_words.h"
#include "regexps/views/rows.h"
#include "regexps/views/slow_findings.h"
#include "regexps/views/views.h"

#include <assert.h>

enum { RUNAWAYS_LISTED = 5, SLOW_LISTED = 8, PATTERNS_LISTED = 3, CLEAR_SHARE_POINTS = 2 };

static const View *describe(Study *study, Buffer *out) {
    const RegexpIndex *index = run_regexps(study->run);
    if (!patterns_exist(study->run))
        return NULL;
    uint64_t runs = 0;
    ARRAY_EACH(variant, index->variants)
        runs += variant->runs;
    uint32_t patterns = regexp_profile(study)->pattern_count;
    if (index->steps)
        buffer_printf(out, "%s regexp step%s in %s run%s of %s pattern%s", COUNTED(index->steps),
                      COUNTED(runs), COUNTED(patterns));
    else if (!index->variants.count)
        buffer_printf(out, "%s regexp pattern%s, with no trace", COUNTED(patterns));
    else
        buffer_printf(out, "The listing of %s pattern%s, with no trace", COUNTED(patterns));
    return &patterns_view;
}

static Finding *add_for_pattern(Findings *findings, Text pattern, const char *id, Values values) {
    Finding *finding = findings_add(findings, id, values);
    finding->where = pattern;
    finding->where_is_verbatim = true;
    finding->link = pattern_link(findings->arena, &loops_view, pattern);
    finding->replay = replay_link(pattern, NO_ID);
    return finding;
}

static bool runs_away(const PatternProfile *pattern) {
    return pattern && !pattern->is_given &&
           (pattern->hung.steps || growth_is_superlinear(&pattern->growth));
}

/* It points to the part to blame, and has the values that describe the growth. */
static Finding *add_blamed(Findings *findings, Study *study, const PatternProfile *pattern,
                           const char *id) {
    Arena *arena = findings->arena;
    Blame blame = worst_blame(study, pattern);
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
    finding->advice =
        arena_printf(arena, "%s %s", growth_advice(arena, study, pattern, &blame).data,
                     growth_outlook(arena, study, pattern).data);
    return finding;
}

static Finding *add_runaway(Findings *findings, Study *study, const PatternProfile *pattern,
                            const char *id) {
    return add_blamed(findings, study, pattern,
                      growth_is_superlinear(&pattern->growth) ? id : "runaway-regexp.hung");
}

typedef struct {
    const PatternProfile *pattern;
    double urgency;
} SlowPattern;

/* The project's own come first. Among runaways, what hung leads, and then the most reading. */
static int by_urgency(const void *first, const void *second) {
    const SlowPattern *one = first, *other = second;
    const PatternProfile *a = one->pattern, *b = other->pattern;
    if (a->is_dependency != b->is_dependency)
        return ORDER(a->is_dependency, b->is_dependency);
    if (!runs_away(a) || !runs_away(b))
        return one->urgency != other->urgency ? ORDER(other->urgency, one->urgency) : ORDER(a, b);
    if (a->hung.steps != b->hung.steps)
        return ORDER(b->hung.steps, a->hung.steps);
    int order = growth_is_worse(&b->growth, &a->growth) - growth_is_worse(&a->growth, &b->growth);
    return order ? order : ORDER(a, b);
}

/* For those that the Overview has no room for. */
static void add_more(Findings *findings, const char *id, size_t count, Text title, Text where) {
    Finding *rest = findings_add(findings, id, VALUES(value_count("count", count)));
    rest->link = (Link){.view = patterns_view.name, .title = title, .selection.where = where};
}

static void find_slow(Findings *findings, const Scope *scope) {
    Study *study = scope->study;
    const RegexpProfile *profile = regexp_profile(study);
    worst_cases_judge_all(study, scope->cancel);
    ARRAY(SlowPattern) slow = {0};
    for (uint32_t i = 0; i < profile->pattern_count && !cancel_requested(scope->cancel); i++) {
        const PatternProfile *pattern = &profile->patterns[i];
        if (runs_away(pattern) || worst_subject(study, pattern))
            ARRAY_PUSH(slow, (SlowPattern){pattern, worst_urgency(study, pattern)});
    }
    ARRAY_SORT(slow, by_urgency);
    size_t runaways = 0, others = 0, unlisted_problems = 0;
    ARRAY_EACH(each, slow) {
        if (runs_away(each->pattern) && runaways++ < RUNAWAYS_LISTED)
            add_runaway(findings, study, each->pattern, "runaway-regexp");
        if (runs_away(each->pattern))
            continue;
        if (each->pattern->is_given || others++ < SLOW_LISTED)
            slow_finding_add(findings, study, each->pattern, "slow-regexp");
        else
            unlisted_problems += worst_growth(study, each->pattern) == GROWTH_EXPONENTIAL;
    }
    ARRAY_FREE(slow);
    if (runaways > RUNAWAYS_LISTED)
        add_more(findings, "runaway-regexp.more", runaways - RUNAWAYS_LISTED, TEXT("Runaway"),
                 TEXT("superlinear=true"));
    if (unlisted_problems)
        add_more(findings, "slow-regexp.more-exponential", unlisted_problems, TEXT("Exponential"),
                 TEXT("worst_growth=exponential"));
    if (others > SLOW_LISTED + unlisted_problems)
        add_more(findings, "slow-regexp.more", others - SLOW_LISTED - unlisted_problems,
                 TEXT("Can be slow"), TEXT("worst_growth~ic$"));
}

static void find(Findings *findings, const Scope *scope) {
    const RegexpProfile *profile = regexp_profile(scope->study);
    find_slow(findings, scope);
    if (cancel_requested(scope->cancel))
        return;
    slow_findings_add_summary(findings, scope->study);
    Table *table = findings_open(&patterns_view, scope, 1);
    Row *ranked = table->row_count ? findings_rank(table, "steps") : NULL;
    for (Row i = 0; i < MIN(table->row_count, PATTERNS_LISTED); i++) {
        const PatternProfile *pattern = &profile->patterns[ranked[i]];
        if (runs_away(pattern) || pattern->is_given || !pattern->steps)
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

/* The replay is of the pattern that the finding names: A's, if B has none or has mended it. */
static void link_to_versions(Findings *findings, Finding *finding, Versions versions) {
    finding->link = versions_link(findings, versions);
    bool is_of_b =
        versions.b && finding->grade != GRADE_GOOD && text_equal(finding->where, versions.b->name);
    finding->replay.side = is_of_b ? SIDE_B : SIDE_A;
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
static Finding *add_gone(Findings *findings, const Scope *scopes, Versions versions) {
    Study *before = scopes[SIDE_A].study, *after = scopes[SIDE_B].study;
    const char *id =
        growth_is_superlinear(&versions.a->growth) ? "runaway-gone" : "runaway-gone.hung";
    bool is_rewrite_traced = versions.is_rewrite && versions.b->steps;
    Finding *finding =
        add_blamed(findings, before, versions.a, is_rewrite_traced ? "runaway-gone.rewritten" : id);
    if (is_rewrite_traced)
        add_rewrite(findings, finding, versions);
    bool is_shown_linear = versions.b && (versions.b->growth.class == GROWTH_LINEAR ||
                                          worst_growth(after, versions.b) == GROWTH_LINEAR);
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
        finding = add_gone(findings, scopes, versions);
    else if (!before)
        finding = add_runaway(findings, scopes[SIDE_B].study, versions.b, "runaway-regexp.new");
    else if (versions.is_rewrite || versions.a->growth.class != versions.b->growth.class)
        finding = add_runaway(findings, scopes[SIDE_B].study, versions.b, "runaway-regexp.remains");
    else
        return false;
    finding->change = change;
    link_to_versions(findings, finding, versions);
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
    link_to_versions(findings, finding, versions);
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
        if (cancel_requested(scopes[SIDE_A].cancel))
            break;
        bool is_told = slow_findings_compare(findings, scopes, versions.a, versions.b, change);
        /* The row of the pattern that went speaks for its rewrite too. */
        if (change == CHANGE_SAME ||
            (change == CHANGE_ADDED && rewrites.partners[SIDE_B][own[SIDE_B]]))
            continue;
        if (change == CHANGE_REMOVED) {
            versions.b = rewrites.partners[SIDE_A][own[SIDE_A]];
            versions.is_rewrite = versions.b != NULL;
        }
        is_told |= add_runaway_change(findings, scopes, versions, change);
        bool are_steps_known = (!versions.a || versions.a->variant_count) &&
                               (!versions.b || versions.b->variant_count);
        if (!is_told && are_steps_known && count++ < PATTERNS_LISTED)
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
