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
#include "remarks/views/survey.h"

enum { CALLS_LISTED = 3, PRAGMAS_LISTED = 3, SIZES_LISTED = 2, NAME_WIDTH = 30 };

#define NO_COUNTERS "Where there are no hardware counters, add -e cpu-clock."

static const View *describe(Study *study, Buffer *out) {
    const RemarkIndex *index = run_remarks(study->run);
    if (!remark_count(index))
        return NULL;
    uint64_t outcomes[OUTCOME_COUNT] = {0};
    for (RemarkId id = 0; id < remark_count(index); id++)
        outcomes[remark_outcome(study, id)]++;
    buffer_printf(out, "%s remark%s in %s record%s: %s passed, %s missed",
                  COUNTED(remark_count(index)), COUNTED(index->records),
                  GROUPED(outcomes[OUTCOME_PASSED]), GROUPED(outcomes[OUTCOME_MISSED]));
    return &passes_view;
}

Finding remark_finding_at(Findings *findings, Study *study, RemarkId id, Location at,
                          Buffer *words) {
    Text file = run_text(study->run, at.file);
    uint32_t input = study_tally(study, id)->input;
    Finding finding = {.weight = WEIGHT_OUTCOME,
                       .topic = "remarks",
                       .where = run_input_path(study->run, input),
                       .finding = arena_keep(findings->arena, words),
                       .tone = TONE_BAD};
    finding.link = source_link(findings->arena, file, at.line, finding.where);
    finding_place(findings, &finding, study, file, at.line, at.column, input);
    if (!finding.link.view)
        finding.link.view = remarks_view.name;
    return finding;
}

Finding remark_finding(Findings *findings, Study *study, RemarkId id, Buffer *words) {
    Finding finding =
        remark_finding_at(findings, study, id, study_remark(study, id)->location, words);
    finding.advice = advice_for_remark(study, id);
    return finding;
}

void remark_add_function(Buffer *words, Study *study, RemarkId id) {
    symbol_add_shortened(words, study_readable(study, study_remark(study, id)->symbol), NAME_WIDTH);
}

void remark_add_heat(Buffer *words, const Study *study, int64_t hotness) {
    Cell heat = remark_heat_cell(study, hotness);
    if (heat.type == CELL_NULL)
        return;
    buffer_add_string(words, " (heat ");
    cell_add_readable(words, heat, UNIT_PERCENT, false);
    buffer_add_char(words, ')');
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
        Buffer words = {0};
        Text message = remark_message(study, id);
        buffer_add_string(&words, remark_has_function(study, id) ? "A pragma failed in "
                                                                 : "A pragma failed");
        remark_add_function(&words, study, id);
        buffer_add_string(&words, ": ");
        buffer_add(&words, text_take_field(&message, ":"));
        findings_add(findings, remark_finding(findings, study, id, &words));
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
        Buffer words = {0};
        buffer_add_string(&words, "Hot call");
        remark_add_heat(&words, study, study_tally(study, id)->hotness);
        buffer_add_string(&words, ": ");
        symbol_add_shortened(&words, remark_message(study, id), 4 * (size_t)NAME_WIDTH);
        findings_add(findings, remark_finding(findings, study, id, &words));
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
        [FIGURE_STACK_BYTES] = {"stack_bytes", "A stack frame of {stack_bytes} bytes in {function}",
                                256},
        [FIGURE_SPILLS] = {"spills",
                           "Register spills in {function}: {spills}, with {reloads} reloads", 1},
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
        Buffer words = {0};
        findings_add_cells(&words, functions, ranked[i], sizes[figure].wording);
        Finding finding = remark_finding(findings, study, size->sources[figure], &words);
        finding.weight = WEIGHT_NOTABLE;
        finding.tone = TONE_WARM;
        findings_add(findings, finding);
        count++;
    }
    free(ranked);
}

static void add_hint(Findings *findings, const Study *study, const char *finding,
                     const char *advice) {
    findings_add(findings, (Finding){.weight = WEIGHT_DRIFT,
                                     .topic = "hint",
                                     .where = study->name,
                                     .finding = text_of(finding),
                                     .advice = text_of(advice),
                                     .tone = TONE_DIM});
}

static void find_hints(Findings *findings, Study *study) {
    Language language = remark_input(study, 0)->language;
    bool located = false, mangled = false;
    for (RemarkId id = 0; id < remark_count(run_remarks(study->run)); id++) {
        located |= study_remark(study, id)->location.file != NO_ID;
        mangled |= symbol_is_mangled(run_text(study->run, study_remark(study, id)->symbol));
    }
    if (!run_remarks(study->run)->has_hotness && !study->run->timing)
        add_hint(
            findings, study,
            "No profile, so cold code ranks as high as hot: perf record ./app, and open "
            "perf.data too",
            language == LANGUAGE_GO
                ? "Run `perf record ./app`, and open perf.data together with this log. " NO_COUNTERS
                : "Compile with -g, run `perf record ./app`, and then `optscope build/ "
                  "perf.data`. " NO_COUNTERS);
    const Gap gaps[] = {gap_in_vectorization(study), gap_in_inlining(study)};
    for (size_t i = 0; i < COUNT_OF(gaps); i++)
        if (gaps[i].words.length && !gaps[i].may_be_none)
            add_hint(findings, study, gaps[i].words.data, NULL);
    if (!located)
        add_hint(findings, study,
                 language == LANGUAGE_RUST
                     ? "No remark has a source location: compile with -g, or with debug = 1 in "
                       "Cargo's profile"
                     : "No remark has a source location: compile with -g or -gline-tables-only",
                 NULL);
    if (mangled && !demangle_is_available())
        add_hint(findings, study, "Names stay mangled: this optscope was built without libiberty",
                 NULL);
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
    if (!survey_find(findings, scope->study))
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
