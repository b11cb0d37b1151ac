/* What stands out in PyPy summaries, and what changed between two. */
#include "base/number.h"
#include "pypy/analysis/derived_counters.h"
#include "pypy/analysis/jit_symptoms.h"
#include "pypy/views/jit_noise.h"
#include "pypy/views/jit_pace.h"
#include "pypy/views/views.h"
#include "table/repeats.h"

enum { SUMMARIES_LOOKED_AT = 8, CHANGES_LISTED = 12 };

static const View *describe(Study *study, Buffer *out) {
    const Run *run = study->run;
    size_t count = run_counters(run)->summaries.count;
    if (!count)
        return NULL;
    buffer_printf(out, "%s PyPy summar%s", GROUPED(count), count == 1 ? "y" : "ies");
    if (run_has_repeats(run) && count > 1)
        buffer_add_string(out, ", as repeats");
    double loops, bridges;
    if (count == 1 &&
        summary_value(run, run_counters(run)->summaries.items, "total_compiled_loops", &loops) &&
        summary_value(run, run_counters(run)->summaries.items, "total_compiled_bridges", &bridges))
        buffer_printf(out, ": %.0f loop%s and %.0f bridge%s", loops, loops == 1 ? "" : "s", bridges,
                      bridges == 1 ? "" : "s");
    return &counters_view;
}

/* Whether the JIT log's findings say the same with a line. */
static bool is_said_better(Study *study, Table *table, Row row) {
    size_t number = (size_t)table_named_cell(table, row, "summary").integer;
    const CounterIndex *counters = run_counters(study->run);
    Text name = table_named_cell(table, row, "name").text;
    if (run_has_repeats(study->run))
        return jit_symptoms_explain(study, NO_ID, name);
    return number <= counters->summaries.count &&
           jit_symptoms_explain(study, counters->summaries.items[number - 1].input, name);
}

static bool is_named(Table *table, Row row, const char *name) {
    return text_is(table_named_cell(table, row, "name").text, name);
}

static bool is_of_repeats(const Table *table) {
    return repeats_count(table->pairs ? table->sides[SIDE_B] : table) > 1;
}

static Text where_of(Table *table, Row row) {
    if (!is_of_repeats(table))
        return table_named_cell(table, row, "input").text;
    return table->pairs ? TEXT("A and B") : TEXT("The repeats");
}

static Finding *add_row(Findings *findings, Table *table, Row row, const char *id, Values values) {
    static const char *const by_name[] = {"name", NULL};
    Finding *finding = findings_add(findings, id, values);
    finding_add_cells(findings, finding, table, row);
    finding->where = where_of(table, row);
    finding->link = findings_link_to_row(findings, &counters_view, table, row, by_name);
    return finding;
}

/* In how many of the summaries that the row stands for the counter is abnormal. */
static size_t count_abnormal(const Run *run, Table *table, Row row) {
    const CounterIndex *counters = run_counters(run);
    Text name = table_named_cell(table, row, "name").text;
    int64_t number = table_named_cell(table, row, "summary").integer;
    if (!run_has_repeats(run))
        return number <= SUMMARIES_LOOKED_AT &&
               counter_is_abnormal(run, &counters->summaries.items[number - 1], name);
    size_t count = 0;
    ARRAY_EACH(summary, counters->summaries)
        count += counter_is_abnormal(run, summary, name);
    return count;
}

/* Without samples, this is the one share of the time that a run knows. */
static void add_compiling(Findings *findings, const Run *run, Table *table, Row row) {
    ARRAY_EACH(sampling, run_jit_samples(run)->logs)
        if (sampling->clock != JIT_CLOCK_NONE && sampling->has_stacks)
            return;
    Finding *finding = add_row(findings, table, row, "jit-compiling",
                               VALUES(value_flag("is_much", true), value_flag("by_summary", true)));
    finding->time_percent = table_named_cell(table, row, "value");
    finding->weight = WEIGHT_OUTCOME;
}

static void find(Findings *findings, const Scope *scope) {
    const Run *run = scope->study->run;
    Table *table = findings_open(&counters_view, scope, 1);
    for (Row row = 0; row < table->row_count; row++) {
        size_t abnormal = count_abnormal(run, table, row);
        if (!abnormal || is_said_better(scope->study, table, row))
            continue;
        if (is_named(table, row, "derived.jit_time_percent")) {
            add_compiling(findings, run, table, row);
            continue;
        }
        size_t repeats = repeats_count(table);
        add_row(findings, table, row, "high-counter",
                VALUES(value_count("having", abnormal),
                       value_if(repeats > 1, value_count("repeats", repeats)),
                       value_if(!run_jit(run)->attempts.count,
                                value_string("setting", JIT_LOG_SETTING))));
    }
    table_free(table);
}

static void add_change(Findings *findings, Table *table, Row row) {
    Spread a = compare_spread(table, row, SIDE_A, "value"),
           b = compare_spread(table, row, SIDE_B, "value");
    bool is_abort = text_starts(table_named_cell(table, row, "name").text, "abort.");
    const char *id = "counter-change";
    if (is_abort && cell_number(b.high) == 0)
        id = "counter-change.gone";
    else if (is_abort && cell_number(a.high) == 0)
        id = "counter-change.new";
    Unit unit = table_style(table, row, table_column(table, "value_b")).unit;
    Value percent = {is_of_repeats(table) ? "percent_of_median" : "percent",
                     table_named_cell(table, row, "value_delta_percent"), UNIT_PERCENT,
                     .is_signed = true};
    Finding *finding =
        add_row(findings, table, row, id,
                VALUES(value_text("figures", jit_noise_change(findings->arena, a, b, unit)),
                       value_if(cell_number(a.median) != 0, percent)));
    finding->weight = is_abort ? WEIGHT_OUTCOME : WEIGHT_NOTABLE;
    if (is_named(table, row, "total_time"))
        finding->weight = WEIGHT_ALARM;
    finding->change = compare_change(table, row);
    finding->grade =
        grade_of_tone(table_style(table, row, table_column(table, "value_delta")).tone);
}

/* The counters whose change is worth a line, by the start of their names, and the least change that
 * is so between single runs. */
static const struct {
    const char *prefix;
    double percent, least;
} headlines[] = {
    {"abort.", 200, FEW_ABORTS + 1},
    {"total_time", 50, 0.1},
    {"derived.jit_time_percent", 50, 10},
    {"total_compiled_", 50, 10},
};

static bool is_headline(const JitNoise *noise, Table *table, Row row) {
    Text name = table_named_cell(table, row, "name").text;
    Spread a = compare_spread(table, row, SIDE_A, "value"),
           b = compare_spread(table, row, SIDE_B, "value");
    for (size_t i = 0; i < COUNT_OF(headlines); i++)
        if (text_starts(name, headlines[i].prefix))
            return jit_noise_is_exceeded(noise, a, b, headlines[i].percent, headlines[i].least);
    return false;
}

static void compare(Findings *findings, const Scope scopes[static SIDE_COUNT]) {
    Table *table = findings_open(&counters_view, scopes, SIDE_COUNT);
    JitNoise noise = jit_noise(&counters_view, scopes);
    Study *a = scopes[SIDE_A].study, *b = scopes[SIDE_B].study;
    bool aborts_are_placed = run_jit(a->run)->attempts.count && run_jit(b->run)->attempts.count;
    bool is_sampled = run_has_jit_time(a->run) && run_has_jit_time(b->run);
    bool *listed = MEMORY_NEW(bool, table->row_count);
    size_t before = findings->list.count;
    for (Row row = 0; row < table->row_count && findings->list.count - before < CHANGES_LISTED;
         row++) {
        listed[row] = is_headline(&noise, table, row) &&
                      !(is_sampled && is_named(table, row, "total_time")) &&
                      !(aborts_are_placed &&
                        (is_said_better(a, table, row) || is_said_better(b, table, row)));
        if (listed[row])
            add_change(findings, table, row);
    }
    jit_noise_add_rest(findings, &noise, &counters_view, table, listed,
                       findings->list.count > before ? "other counter" : "counter");
    if (findings->list.count > before)
        jit_noise_add_hint(findings, &noise, counters_view.name);
    jit_pace_regrade(findings, before, scopes);
    free(listed);
    table_free(table);
}

const FindingSource counter_findings = {
    .topic = "counters",
    .rank = 3,
    .describe = describe,
    .find = find,
    .compare = compare,
};
