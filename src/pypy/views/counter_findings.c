/* What stands out in PyPy summaries, and what changed between two. */
#include "base/number.h"
#include "pypy/analysis/derived_counters.h"
#include "pypy/analysis/jit_symptoms.h"
#include "pypy/domain.h"

#include <math.h>

enum { SUMMARIES_LOOKED_AT = 8, CHANGES_LISTED = 12, CLEAR_CHANGE_PERCENT = 20 };

/* Below these, a summary is that of an ordinary warm-up. */
static const struct {
    const char *name;
    double threshold;
    const char *evidence; /* a counter that must be large enough for the figure to mean anything */
    double least_evidence;
} alerts[] = {
    {"derived.abort_percent", 10, "tracing_no", 20},
    {"derived.jit_time_percent", 25, "total_time", 0.5},
    {"derived.bridges_per_loop", 5, "total_compiled_bridges", 30},
};

static const View *describe(Study *study, Buffer *out) {
    const Run *run = study->run;
    size_t count = run_counters(run)->summaries.count;
    if (!count)
        return NULL;
    buffer_printf(out, "%s PyPy summar%s", GROUPED(count), count == 1 ? "y" : "ies");
    double loops, bridges;
    if (count == 1 &&
        summary_value(run, run_counters(run)->summaries.items, "total_compiled_loops", &loops) &&
        summary_value(run, run_counters(run)->summaries.items, "total_compiled_bridges", &bridges))
        buffer_printf(out, ": %.0f loop%s and %.0f bridge%s", loops, loops == 1 ? "" : "s", bridges,
                      bridges == 1 ? "" : "s");
    return &counters_view;
}

static bool deserves_a_look(const Run *run, const Summary *summary, Text name, double value) {
    enum { FEW_ABORTS = 5 };
    if (text_starts(name, "abort."))
        return value > FEW_ABORTS;
    for (size_t i = 0; i < COUNT_OF(alerts); i++) {
        double evidence;
        if (text_is(name, alerts[i].name))
            return value >= alerts[i].threshold &&
                   summary_value(run, summary, alerts[i].evidence, &evidence) &&
                   evidence >= alerts[i].least_evidence;
    }
    return false;
}

/* Whether the JIT log's findings say the same with a line. */
static bool is_said_better(Study *study, Table *table, Row row) {
    size_t number = (size_t)table_named_cell(table, row, "summary").integer;
    const CounterIndex *counters = run_counters(study->run);
    return number <= counters->summaries.count &&
           jit_symptoms_explain(study, counters->summaries.items[number - 1].input,
                                table_named_cell(table, row, "name").text);
}

static Finding finding_for(Findings *findings, Table *table, Row row, Buffer *words) {
    static const char *const by_name[] = {"name", NULL};
    return (Finding){.weight = WEIGHT_NOTABLE,
                     .topic = "counters",
                     .where = table_named_cell(table, row, "input").text,
                     .finding = arena_keep(findings->arena, words),
                     .link = findings_link_to_row(findings, &counters_view, table, row, by_name)};
}

static void find(Findings *findings, const Scope *scope) {
    const Run *run = scope->study->run;
    Table *table = findings_open(&counters_view, scope, 1);
    for (Row row = 0; row < table->row_count; row++) {
        int64_t number = table_named_cell(table, row, "summary").integer;
        if (number > SUMMARIES_LOOKED_AT ||
            !deserves_a_look(run, &run_counters(run)->summaries.items[number - 1],
                             table_named_cell(table, row, "name").text,
                             cell_number(table_named_cell(table, row, "value"))) ||
            is_said_better(scope->study, table, row))
            continue;
        Buffer words = {0};
        findings_add_cells(&words, table, row, "{label}: {value}. {meaning}");
        Finding finding = finding_for(findings, table, row, &words);
        finding.tone = TONE_WARM;
        if (!run_jit(run)->attempts.count)
            finding.advice = TEXT("To see the lines that cause it, use " JIT_LOG_SETTING);
        findings_add(findings, finding);
    }
    table_free(table);
}

static void add_change(Findings *findings, Table *table, Row row, Weight weight,
                       const char *wording) {
    Buffer words = {0};
    findings_add_cells(&words, table, row, wording);
    Finding finding = finding_for(findings, table, row, &words);
    finding.weight = weight;
    finding.change = compare_change(table, row);
    finding.tone = table_style(table, row, table_column(table, "value_delta")).tone;
    findings_add(findings, finding);
}

/* NULL for a change that is only drift. */
static const char *wording_of(Table *table, Row row, Weight *weight) {
    Text name = table_named_cell(table, row, "name").text;
    Cell a = table_named_cell(table, row, "value_a"), b = table_named_cell(table, row, "value_b");
    if (!cell_is_number(a) || !cell_is_number(b))
        return NULL;
    bool is_abort = text_starts(name, "abort.");
    *weight = is_abort ? WEIGHT_OUTCOME : WEIGHT_NOTABLE;
    if (is_abort && cell_number(b) == 0)
        return "{label}: gone, from {value_a}";
    if (is_abort && cell_number(a) == 0)
        return "{label}: new, {value_b} of them";
    bool matters = is_abort || text_is(name, "total_time") ||
                   text_is(name, "derived.jit_time_percent") ||
                   text_starts(name, "total_compiled_");
    return matters && fabs(cell_number(table_named_cell(table, row, "value_delta_percent"))) >=
                          CLEAR_CHANGE_PERCENT
               ? "{label}: {value_a} to {value_b} ({value_delta_percent})"
               : NULL;
}

static void compare(Findings *findings, const Scope scopes[static SIDE_COUNT]) {
    Table *table = findings_open(&counters_view, scopes, SIDE_COUNT);
    Study *a = scopes[SIDE_A].study, *b = scopes[SIDE_B].study;
    bool aborts_are_placed = run_jit(a->run)->attempts.count && run_jit(b->run)->attempts.count;
    size_t listed = 0, others = 0;
    for (Row row = 0; row < table->row_count; row++) {
        if (compare_change(table, row) == CHANGE_SAME)
            continue;
        Weight weight;
        const char *wording = wording_of(table, row, &weight);
        if (wording && aborts_are_placed &&
            (is_said_better(a, table, row) || is_said_better(b, table, row)))
            wording = NULL;
        if (wording && listed++ < CHANGES_LISTED)
            add_change(findings, table, row, weight, wording);
        else
            others++;
    }
    findings_add_rest(findings, counters_view.name, &counters_view, others,
                      listed ? "other counter" : "counter");
    table_free(table);
}

const FindingSource counter_findings = {
    .topic = "counters",
    .rank = 3,
    .describe = describe,
    .find = find,
    .compare = compare,
};
