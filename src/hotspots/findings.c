/* The findings on time: of a profile alone, and of two. With remarks, survey.h tells more. */
#include "base/demangle.h"
#include "base/number.h"
#include "base/path.h"
#include "hotspots/places.h"
#include "hotspots/survey.h"
#include "hotspots/views/views.h"
#include "remarks/index.h"

#include <math.h>

enum { FUNCTIONS_LISTED = 8, CHANGES_LISTED = 5, FEW_SAMPLES = 200, NAME_WIDTH = 60 };

static const char topic[] = "time";

static const View *describe(Study *study, Buffer *out) {
    const Timing *timing = run_timing(study->run);
    if (!timing)
        return NULL;
    buffer_printf(out, "%s sample%s of %s", COUNTED(timing->total.samples),
                  run_text(study->run, timing->event).data);
    return &profile_view;
}

static Finding *add_for_function(Findings *findings, Table *table, Row row, const char *id,
                                 Values values) {
    static const char *const keys[] = {"binary", "symbol", NULL};
    Buffer name = {0}, shortened = {0};
    table_add_readable(table, row, table->label_column, &name);
    symbol_add_shortened(&shortened, buffer_text(&name), NAME_WIDTH);
    Finding *finding = findings_add(findings, id, values);
    finding_add_values(findings, finding, VALUES(value_text("function", buffer_text(&shortened))));
    finding->where = path_ending(table_named_cell(table, row, "binary").text, 1);
    finding->link = findings_link_to_row(findings, &profile_view, table, row, keys);
    buffer_free(&name);
    buffer_free(&shortened);
    return finding;
}

static void find_hot_functions(Findings *findings, const Scope *scope) {
    Study *study = scope->study;
    const Timing *timing = run_timing(study->run);
    Table *table = findings_open(&profile_view, scope, 1);
    Row *ranked = findings_rank(table, NULL);
    for (Row i = 0; i < MIN(table->row_count, FUNCTIONS_LISTED); i++) {
        const TimedFunction *function = profile_view_function(table, ranked[i]);
        const TimedLine *line = &timing->lines.items[function->hottest_line];
        if (time_percent(study->run, function->time) < TIME_WORTH_PERCENT)
            break;
        Finding *finding = add_for_function(
            findings, table, ranked[i], "hot-function",
            VALUES(value_if(line->line,
                            value_percent("line_share", time_percent(study->run, line->time)))));
        finding->time_percent = cell_real(time_percent(study->run, function->time));
        if (line->line) {
            finding_place_line(findings, finding, study, line);
            finding->link = timed_function_link(study, function, findings->arena);
        }
    }
    free(ranked);
    table_free(table);
}

static void find(Findings *findings, const Scope *scope) {
    const Run *run = scope->study->run;
    uint64_t samples = run_timing(run)->total.samples;
    if (remark_count(run_remarks(run))) {
        survey_find(findings, scope->study);
    } else {
        find_hot_functions(findings, scope);
        findings_add(findings, "no-remarks", NO_VALUES);
    }
    /* Two standard errors, of a share of one half. */
    if (samples < FEW_SAMPLES)
        findings_add(findings, "few-samples",
                     VALUES(value_count("samples", samples),
                            value_rounded("points", 100 / sqrt((double)samples))));
}

static Time side_time(const Table *table, Row row, Side side) {
    Row own = table->pairs[row].rows[side];
    return own == NO_ROW ? (Time){0} : profile_view_function(table->sides[side], own)->time;
}

static void set_change(Findings *findings, Finding *finding, Time a, Time b) {
    finding_add_values(findings, finding,
                       VALUES(value_text("change", time_change(findings->arena, a, b))));
    if (time_differs(a, b)) {
        finding->change = CHANGE_CHANGED;
        finding->grade = b.weight > a.weight ? GRADE_PROBLEM : GRADE_GOOD;
    }
}

static void find_changed_functions(Findings *findings, const Scope *scopes) {
    double whole = MAX(run_timing(scopes[SIDE_A].study->run)->total.weight,
                       run_timing(scopes[SIDE_B].study->run)->total.weight);
    Table *table = findings_open(&profile_view, scopes, SIDE_COUNT);
    Row *ranked = findings_rank(table, NULL);
    for (Row i = 0, count = 0; i < table->row_count && count < CHANGES_LISTED; i++) {
        Time a = side_time(table, ranked[i], SIDE_A), b = side_time(table, ranked[i], SIDE_B);
        if (!time_differs(a, b) || fabs(a.weight - b.weight) * 100 < whole * TIME_WORTH_PERCENT)
            continue;
        set_change(findings,
                   add_for_function(findings, table, ranked[i], "function-time", NO_VALUES), a, b);
        count++;
    }
    free(ranked);
    table_free(table);
}

static void compare(Findings *findings, const Scope scopes[static SIDE_COUNT]) {
    const Run *a = scopes[SIDE_A].study->run, *b = scopes[SIDE_B].study->run;
    Finding *whole =
        findings_add(findings, time_is_comparable(a, b) ? "total-time" : "not-compared.events",
                     VALUES(value_text("event_a", run_text(a, run_timing(a)->event)),
                            value_text("event_b", run_text(b, run_timing(b)->event))));
    whole->link.view = profile_view.name;
    if (!time_is_comparable(a, b))
        return;
    set_change(findings, whole, run_timing(a)->total, run_timing(b)->total);
    find_changed_functions(findings, scopes);
}

const FindingSource time_findings = {
    .topic = topic,
    .rank = 0,
    .describe = describe,
    .find = find,
    .compare = compare,
};
