/* What stands out among one build's remarks. System headers are never a finding. */
#include "remarks/views/findings.h"

#include "base/demangle.h"
#include "base/number.h"
#include "remarks/analysis/function_sizes.h"
#include "remarks/analysis/glossary.h"
#include "remarks/views/inlining.h"
#include "remarks/views/rows.h"
#include "remarks/views/vectorization.h"

enum { LOOPS_LISTED = 5, CALLS_LISTED = 3, PRAGMAS_LISTED = 3, SIZES_LISTED = 2, NAME_WIDTH = 30 };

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

Finding remark_finding(Findings *findings, Study *study, RemarkId id, Buffer *words) {
    const Remark *remark = study_remark(study, id);
    const GlossaryEntry *entry = glossary_find(study, id);
    Text file = run_text(study->run, remark->location.file);
    uint32_t input = study_tally(study, id)->input;
    Finding finding = {.weight = WEIGHT_OUTCOME,
                       .topic = "remarks",
                       .where = run_input_path(study->run, input),
                       .finding = arena_keep(findings->arena, words),
                       .advice = text_of(entry ? entry->advice : NULL),
                       .tone = TONE_BAD,
                       .link = source_link(findings->arena, file, remark->location.line, input)};
    finding_place(findings, &finding, study, file, remark->location.line, remark->location.column,
                  input);
    if (!finding.link.view)
        finding.link.view = remarks_view.name;
    return finding;
}

Text remark_add_loop_reasons(Study *study, const LoopVerdict *loop, Buffer *words) {
    enum { REASONS_LISTED = 2 };
    Text advice = {0};
    for (size_t i = 0; i < loop->reason_count; i++) {
        Text message = text_trim(remark_message(study, loop->reasons[i]));
        message = text_take_field(&message, "\n");
        text_take(&message, "loop ");
        text_take(&message, "not vectorized: ");
        if (i < REASONS_LISTED) {
            buffer_add_string(words, i ? "; " : ": ");
            buffer_add(words, text_take_field(&message, ". "));
        }
        const GlossaryEntry *entry = glossary_find(study, loop->reasons[i]);
        if (entry && !advice.length)
            advice = text_of(entry->advice);
    }
    return advice;
}

static void add_function(Buffer *words, Study *study, RemarkId id) {
    symbol_add_shortened(words, study_readable(study, study_remark(study, id)->symbol), NAME_WIDTH);
}

static void add_heat(Buffer *words, const Study *study, int64_t hotness) {
    Cell heat = remark_heat_cell(study, hotness);
    if (heat.type == CELL_NULL)
        return;
    buffer_add_string(words, " (heat ");
    cell_add_readable(words, heat, UNIT_PERCENT, false);
    buffer_add_char(words, ')');
}

static void find_missed_loops(Findings *findings, const Scope *scope) {
    Study *study = scope->study;
    Table *table = findings_open(&vectorization_view, scope, 1);
    Row *ranked = findings_rank(table, NULL);
    size_t missed = 0;
    for (Row i = 0; i < table->row_count; i++) {
        const LoopVerdict *loop = vectorization_loop(table, ranked[i]);
        if (loop->verdict != VERDICT_MISSED || ++missed > LOOPS_LISTED)
            continue;
        Buffer words = {0};
        buffer_add_string(&words, "Not vectorized in ");
        add_function(&words, study, loop->remark);
        add_heat(&words, study, loop->hotness);
        Text advice = remark_add_loop_reasons(study, loop, &words);
        Finding finding = remark_finding(findings, study, loop->remark, &words);
        finding.advice = advice;
        findings_add(findings, finding);
    }
    if (missed > LOOPS_LISTED)
        findings_add(findings, (Finding){.weight = WEIGHT_OUTCOME,
                                         .topic = "remarks",
                                         .where = study->name,
                                         .finding = arena_printf(findings->arena,
                                                                 "%s more loop%s not vectorized",
                                                                 COUNTED(missed - LOOPS_LISTED)),
                                         .link.view = vectorization_view.name});
    free(ranked);
    table_free(table);
}

static void find_failed_pragmas(Findings *findings, Study *study) {
    StringId failure = run_find(study->run, "Failure");
    size_t count = 0;
    for (RemarkId id = 0; id < remark_count(run_remarks(study->run)) && count < PRAGMAS_LISTED;
         id++) {
        if (study_remark(study, id)->kind != failure || remark_is_noise(study, id))
            continue;
        Buffer words = {0};
        Text message = remark_message(study, id);
        buffer_add_string(&words, "A pragma failed in ");
        add_function(&words, study, id);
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
        if (remark_outcome(study, id) != OUTCOME_MISSED ||
            cell_number(table_named_cell(table, ranked[i], "heat")) < HOT_PERCENT)
            continue;
        Buffer words = {0};
        buffer_add_string(&words, "Hot call");
        add_heat(&words, study, study_tally(study, id)->hotness);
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
        if (remark_is_noise(study, size->sources[figure]))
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
    bool located = false, mangled = false;
    for (RemarkId id = 0; id < remark_count(run_remarks(study->run)); id++) {
        located |= study_remark(study, id)->location.file != NO_ID;
        mangled |= symbol_is_mangled(run_text(study->run, study_remark(study, id)->symbol));
    }
    if (!run_remarks(study->run)->has_hotness)
        add_hint(findings, study,
                 "No hotness, so nothing is ranked by heat: compile with -fprofile-instr-use and "
                 "-fdiagnostics-show-hotness",
                 "Build with -fprofile-instr-generate, run it, and merge the profile with "
                 "llvm-profdata. "
                 "With GCC, use -fprofile-generate and then -fprofile-use.");
    if (!located)
        add_hint(findings, study,
                 "No remark has a source location: compile with -g or -gline-tables-only", NULL);
    if (mangled && !demangle_is_available())
        add_hint(findings, study, "Names stay mangled: this optscope was built without libiberty",
                 NULL);
}

static void find(Findings *findings, const Scope *scope) {
    Scope own_code = *scope;
    own_code.hide_noise = true;
    find_failed_pragmas(findings, scope->study);
    find_missed_loops(findings, &own_code);
    if (run_remarks(scope->study->run)->has_hotness)
        find_hot_calls(findings, &own_code);
    Table *functions = findings_open(&functions_view, &own_code, 1);
    find_largest(findings, scope, functions, FIGURE_STACK_BYTES);
    find_largest(findings, scope, functions, FIGURE_SPILLS);
    table_free(functions);
    find_hints(findings, scope->study);
}

const FindingSource remark_findings = {
    .topic = "remarks",
    .rank = 4,
    .describe = describe,
    .find = find,
    .compare = remark_changes_find,
};
