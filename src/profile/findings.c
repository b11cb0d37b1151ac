/* What a profile says alone. Beside a compiler's remarks, their survey tells where the time is. */
#include "base/demangle.h"
#include "base/number.h"
#include "base/path.h"
#include "profile/domain.h"

#include <math.h>

enum { FUNCTIONS_LISTED = 8, CHANGES_LISTED = 5, FEW_SAMPLES = 200, NAME_WIDTH = 60 };

static const char topic[] = "time";

static const View *describe(Study *study, Buffer *out) {
    const Timing *timing = study->run->timing;
    if (!timing)
        return NULL;
    buffer_printf(out, "%s sample%s of %s", COUNTED(timing->total.samples),
                  run_text(study->run, timing->event).data);
    return &profile_view;
}

static bool has_commentary(const Run *run) {
    for (size_t slot = 0; slot < run->slot_count; slot++)
        ARRAY_EACH(input, run->inputs)
            if (run->slots[slot].domain->commentary && input->records &&
                run_input_holds(run, input, run->slots[slot].domain))
                return true;
    return false;
}

static Finding function_finding(Findings *findings, Table *table, Row row, Buffer *words) {
    static const char *const keys[] = {"binary", "symbol", NULL};
    Buffer name = {0}, whole = {0};
    table_add_readable(table, row, table->label_column, &name);
    symbol_add_shortened(&whole, buffer_text(&name), NAME_WIDTH);
    buffer_add(&whole, buffer_text(words));
    buffer_free(&name);
    buffer_free(words);
    return (Finding){.weight = WEIGHT_HOT,
                     .topic = topic,
                     .where = path_ending(table_named_cell(table, row, "binary").text, 1),
                     .finding = arena_keep(findings->arena, &whole),
                     .link = findings_link_to_row(findings, &profile_view, table, row, keys)};
}

static void find_hot_functions(Findings *findings, const Scope *scope) {
    Study *study = scope->study;
    const Timing *timing = study->run->timing;
    Table *table = findings_open(&profile_view, scope, 1);
    Row *ranked = findings_rank(table, NULL);
    for (Row i = 0; i < MIN(table->row_count, FUNCTIONS_LISTED); i++) {
        const TimedFunction *function = profile_view_function(table, ranked[i]);
        const TimedLine *line = &timing->lines.items[function->hottest_line];
        if (time_percent(study->run, function->time) < TIME_WORTH_PERCENT)
            break;
        Buffer words = {0};
        if (line->line) {
            buffer_add_string(&words, "; this line has ");
            time_add_share(&words, study->run, line->time);
        }
        Finding finding = function_finding(findings, table, ranked[i], &words);
        finding.time_percent = cell_real(time_percent(study->run, function->time));
        if (line->line) {
            finding_place_line(findings, &finding, study, line);
            finding.link = timed_function_link(study, function, findings->arena);
        }
        findings_add(findings, finding);
    }
    free(ranked);
    table_free(table);
}

static void add_hint(Findings *findings, const Study *study, Text finding, const char *advice) {
    findings_add(findings, (Finding){.weight = WEIGHT_DRIFT,
                                     .topic = "hint",
                                     .where = study->name,
                                     .finding = finding,
                                     .advice = text_of(advice),
                                     .tone = TONE_DIM});
}

static void find(Findings *findings, const Scope *scope) {
    const Run *run = scope->study->run;
    uint64_t samples = run->timing->total.samples;
    if (!has_commentary(run)) {
        find_hot_functions(findings, scope);
        add_hint(findings, scope->study,
                 TEXT("No remarks are loaded, so nothing says what the compiler could not do"),
                 "Open the build's remarks with the profile. clang and GCC write them with -g "
                 "-fsave-optimization-record; for cargo and go, use --run with --keep.");
    }
    /* Two standard errors, of a share of one half. */
    if (samples < FEW_SAMPLES)
        add_hint(findings, scope->study,
                 arena_printf(findings->arena,
                              "With %s sample%s, a share can be off by %.0f points",
                              COUNTED(samples), 100 / sqrt((double)samples)),
                 "Let the program run longer, or record with a higher -F.");
}

static Time side_time(const Table *table, Row row, Side side) {
    Row own = table->pairs[row].rows[side];
    return own == NO_ROW ? (Time){0} : profile_view_function(table->sides[side], own)->time;
}

static Finding with_direction(Finding finding, Time a, Time b) {
    if (time_differs(a, b)) {
        finding.change = CHANGE_CHANGED;
        finding.tone = b.weight > a.weight ? TONE_BAD : TONE_GOOD;
    }
    return finding;
}

static void find_changed_functions(Findings *findings, const Scope *scopes) {
    double whole = MAX(scopes[SIDE_A].study->run->timing->total.weight,
                       scopes[SIDE_B].study->run->timing->total.weight);
    Table *table = findings_open(&profile_view, scopes, SIDE_COUNT);
    Row *ranked = findings_rank(table, NULL);
    for (Row i = 0, count = 0; i < table->row_count && count < CHANGES_LISTED; i++) {
        Time a = side_time(table, ranked[i], SIDE_A), b = side_time(table, ranked[i], SIDE_B);
        if (!time_differs(a, b) || fabs(a.weight - b.weight) * 100 < whole * TIME_WORTH_PERCENT)
            continue;
        Buffer words = {0};
        buffer_add_string(&words, ": ");
        time_add_change(&words, a, b);
        Finding finding =
            with_direction(function_finding(findings, table, ranked[i], &words), a, b);
        finding.weight = WEIGHT_NOTABLE;
        findings_add(findings, finding);
        count++;
    }
    free(ranked);
    table_free(table);
}

static void compare(Findings *findings, const Scope scopes[static SIDE_COUNT]) {
    const Run *a = scopes[SIDE_A].study->run, *b = scopes[SIDE_B].study->run;
    Finding whole = {.weight = WEIGHT_NOTABLE,
                     .topic = topic,
                     .where = TEXT("A and B"),
                     .link.view = profile_view.name};
    Buffer words = {0};
    if (time_is_comparable(a, b)) {
        buffer_add_string(&words, "The whole run: ");
        time_add_change(&words, a->timing->total, b->timing->total);
        whole = with_direction(whole, a->timing->total, b->timing->total);
    } else {
        buffer_printf(&words, "A counts %s and B %s, so their times are not compared",
                      run_text(a, a->timing->event).data, run_text(b, b->timing->event).data);
    }
    whole.finding = arena_keep(findings->arena, &words);
    findings_add(findings, whole);
    if (time_is_comparable(a, b))
        find_changed_functions(findings, scopes);
}

const FindingSource profile_findings = {
    .topic = topic,
    .rank = 0,
    .describe = describe,
    .find = find,
    .compare = compare,
};
