/* What stands out among one build's remarks. Foreign code is never a finding. */
#include "remarks/views/findings.h"

#include "base/demangle.h"
#include "base/number.h"
#include "remarks/analysis/advice.h"
#include "remarks/analysis/evidence.h"
#include "remarks/analysis/function_sizes.h"
#include "remarks/analysis/gaps.h"
#include "remarks/views/inlining.h"
#include "remarks/views/log_findings.h"
#include "remarks/views/rows.h"

enum { CALLS_LISTED = 3, PRAGMAS_LISTED = 3, SIZES_LISTED = 2, MESSAGE_WIDTH = 120 };

static const View *describe(Study *study, Buffer *out) {
    const RemarkIndex *index = run_remarks(study->run);
    if (!remark_count(index))
        return NULL;
    uint64_t outcomes[OUTCOME_COUNT] = {0};
    for (RemarkId id = 0; id < remark_count(index); id++)
        outcomes[remark_outcome(study, id)]++;
    buffer_printf(out, "%s remark%s (%s passed, %s missed, %s analysis) in %s record%s",
                  COUNTED(remark_count(index)), GROUPED(outcomes[OUTCOME_PASSED]),
                  GROUPED(outcomes[OUTCOME_MISSED]), GROUPED(outcomes[OUTCOME_ANALYSIS]),
                  COUNTED(index->records));
    return &passes_view;
}

void finding_near_remark(Findings *findings, Finding *finding, Study *study, RemarkId id,
                         Location at) {
    Text file = run_text(study->run, at.file);
    uint32_t input = study_tally(study, id)->input;
    finding->where = run_input_path(study->run, input);
    finding->link = source_link(findings->arena, file, at.line, finding->where);
    finding_place(findings, finding, study, file, at.line, at.column, input);
    if (!finding->link.view)
        finding->link.view = remarks_view.name;
}

void finding_at_remark(Findings *findings, Finding *finding, Study *study, RemarkId id) {
    finding_near_remark(findings, finding, study, id, study_remark(study, id)->location);
    finding->advice = advice_for_remark(study, id);
}

Value function_value(const char *name, Study *study, RemarkId id) {
    return (Value){name, remark_place_cell(study, id, PLACE_FUNCTION), UNIT_SYMBOL};
}

Value heat_value(const Study *study, int64_t hotness) {
    return (Value){"heat", remark_heat_cell(study, hotness), UNIT_PERCENT};
}

static bool is_wanted(Findings *findings, Study *study, RemarkId id) {
    return !remark_is_noise(study, id) &&
           findings_wants_file(findings,
                               run_text(study->run, study_remark(study, id)->location.file));
}

static bool is_told_with_its_loop(Study *study, RemarkId failure) {
    uint32_t line = study_remark(study, failure)->location.line;
    RemarkList near = remarks_on_lines(study, failure, line, line);
    for (size_t i = 0; i < near.count; i++) {
        const LoopVerdict *loop = loop_of_remark(study, near.ids[i]);
        if (loop && loop->verdict == VERDICT_MISSED && loop_failed_pragma(study, loop) == failure)
            return true;
    }
    return false;
}

static void find_failed_pragmas(Findings *findings, Study *study) {
    StringId failure = run_find(study->run, "Failure");
    size_t count = 0;
    for (RemarkId id = 0; id < remark_count(run_remarks(study->run)) && count < PRAGMAS_LISTED;
         id++) {
        if (study_remark(study, id)->kind != failure || !is_wanted(findings, study, id) ||
            is_told_with_its_loop(study, id))
            continue;
        Text message = remark_message(study, id), cause = text_take_field(&message, ":");
        Finding *finding =
            findings_add(findings, "failed-pragma",
                         VALUES(function_value("function", study, id), value_text("cause", cause)));
        finding_at_remark(findings, finding, study, id);
        count++;
    }
}

static void find_hot_calls(Findings *findings, const Scope *scope) {
    enum { HOT_PERCENT = 1 };
    Study *study = scope->study;
    Table *table = findings_open(&inlining_view, scope, 1);
    Row *ranked = findings_rank(table, "hotness");
    for (Row i = 0, count = 0; i < table->row_count && count < CALLS_LISTED; i++) {
        RemarkId id = inlining_remark(table, ranked[i]);
        if (remark_outcome(study, id) != OUTCOME_MISSED || !is_wanted(findings, study, id) ||
            cell_number(table_named_cell(table, ranked[i], "heat")) < HOT_PERCENT)
            continue;
        Buffer message = {0};
        symbol_add_shortened(&message, remark_message(study, id), MESSAGE_WIDTH);
        Finding *finding = findings_add(findings, "not-inlined",
                                        VALUES(heat_value(study, study_tally(study, id)->hotness),
                                               value_text("message", buffer_text(&message))));
        finding_at_remark(findings, finding, study, id);
        buffer_free(&message);
        count++;
    }
    free(ranked);
    table_free(table);
}

static void find_largest(Findings *findings, const Scope *scope, Table *functions, Figure figure) {
    static const struct {
        const char *column, *wording;
        int64_t least;
    } sizes[FIGURE_COUNT] = {
        [FIGURE_STACK_BYTES] = {"stack_bytes", "large-frame", 256},
        [FIGURE_SPILLS] = {"spills", "register-spills", 1},
    };
    Study *study = scope->study;
    Row *ranked = findings_rank(functions, sizes[figure].column);
    for (Row i = 0, count = 0; i < functions->row_count && count < SIZES_LISTED; i++) {
        Text symbol = table_named_cell(functions, ranked[i], "symbol").text;
        const FunctionSize *size =
            function_size(study, interner_find(&study->run->strings, symbol));
        if (!size || size->figures[figure] < sizes[figure].least)
            break;
        if (!is_wanted(findings, study, size->sources[figure]))
            continue;
        Finding *finding = findings_add(findings, sizes[figure].wording, NO_VALUES);
        finding_add_cells(findings, finding, functions, ranked[i]);
        finding_at_remark(findings, finding, study, size->sources[figure]);
        count++;
    }
    free(ranked);
}

static const char *no_profile_wording(Language language) {
    switch (language) {
    case LANGUAGE_GO: return "no-profile.go";
    case LANGUAGE_RUST: return "no-profile.rust";
    default: return "no-profile";
    }
}

static void find_hints(Findings *findings, Study *study) {
    Language language = remark_input(study, 0)->language;
    bool located = false;
    for (RemarkId id = 0; id < remark_count(run_remarks(study->run)) && !located; id++)
        located = study_remark(study, id)->location.file != NO_ID;
    if (!run_remarks(study->run)->has_hotness && !run_timing(study->run))
        findings_add(findings, no_profile_wording(language), NO_VALUES);
    const Gap gaps[] = {gap_in_vectorization(study), gap_in_inlining(study)};
    for (size_t i = 0; i < COUNT_OF(gaps); i++)
        if (gaps[i].words.length && !gaps[i].may_be_none)
            findings_add(findings, "missing-remarks", VALUES(value_text("gap", gaps[i].words)));
    /* GCC gives places without -g too. */
    if (!located && remark_input(study, 0)->producer != &gcc_producer)
        findings_add(findings, language == LANGUAGE_RUST ? "no-locations.rust" : "no-locations",
                     NO_VALUES);
}

static void find_without_profile(Findings *findings, const Scope *scope) {
    Scope own_code = *scope;
    own_code.hide_noise = true;
    find_failed_pragmas(findings, scope->study);
    loop_findings_find(findings, &own_code);
    if (run_remarks(scope->study->run)->has_hotness)
        find_hot_calls(findings, &own_code);
    Table *functions = findings_open(&functions_view, &own_code, 1);
    find_largest(findings, scope, functions, FIGURE_STACK_BYTES);
    find_largest(findings, scope, functions, FIGURE_SPILLS);
    table_free(functions);
}

static void find(Findings *findings, const Scope *scope) {
    /* With a profile, src/hotspots ranks the remarks by time. */
    const RemarkTimes *times = remark_times_of(scope->study);
    if (!times || !times->has_timed_remarks)
        find_without_profile(findings, scope);
    log_findings_find(findings, scope);
    find_hints(findings, scope->study);
}

const FindingSource remark_findings = {
    .topic = "remarks",
    .rank = 4,
    .describe = describe,
    .find = find,
    .compare = remark_changes_find,
};
