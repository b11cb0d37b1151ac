/* The loops that were not vectorized, one finding for each loop of the source. */
#include "base/number.h"
#include "remarks/analysis/advice.h"
#include "remarks/analysis/evidence.h"
#include "remarks/analysis/facts.h"
#include "remarks/analysis/user_place.h"
#include "remarks/views/findings.h"
#include "remarks/views/vectorization.h"

enum { LOOPS_LISTED = 5, LOOPS_TRIED_FOR_ADVICE = 200 };

/* A loop's rows in all the functions that it was inlined into. */
typedef struct {
    const LoopVerdict *missed; /* the first, or NULL */
    uint32_t missed_rows, copies, vectorized_copies;
    bool is_listed;
} SourceLoop;

typedef ARRAY(SourceLoop) SourceLoops;

void loop_add_cause(Study *study, const LoopVerdict *loop, Buffer *words) {
    RemarkId cause = loop_cause(study, loop);
    if (cause == NO_ID)
        return;
    /* After its first words, GCC prints its own intermediate code. */
    Text message = remark_producer(study, cause) == &gcc_producer
                       ? verdict_reason_name(study, cause)
                       : text_trim(remark_message(study, cause));
    message = text_take_field(&message, "\n");
    text_take(&message, "loop not vectorized: ");
    buffer_add_string(words, ": ");
    buffer_add(words, text_take_field(&message, ". "));
}

Finding loop_finding(Findings *findings, Study *study, const LoopVerdict *loop, Buffer *words) {
    Location at = loop_user_place(study, loop);
    if (at.file == NO_ID)
        at = study_remark(study, loop->remark)->location;
    Finding finding = remark_finding_at(findings, study, loop->remark, at, words);
    finding.advice = advice_for_loop(study, loop);
    return finding;
}

/* In the order of their first misses in the view. */
static SourceLoops gather(Findings *findings, const Scope *scope) {
    Study *study = scope->study;
    Table *table = findings_open(&vectorization_view, scope, 1);
    Row *ranked = findings_rank(table, NULL);
    KeySet places = {0};
    SourceLoops loops = {0};
    for (Row i = 0; i < table->row_count; i++) {
        const LoopVerdict *loop = vectorization_row(table, ranked[i])->loop;
        const Remark *remark = study_remark(study, loop->remark);
        Location own = loop_user_place(study, loop);
        if (!findings_wants_file(findings, run_text(study->run, own.file)))
            continue;
        const uint32_t key[] = {remark->location.file,
                                remark->location.line,
                                remark->location.column,
                                own.file,
                                own.line,
                                remark->location.line ? 0 : remark->symbol};
        uint32_t at = KEYSET_ADD(&places, key);
        ARRAY_COVER(loops, at);
        SourceLoop *source = &loops.items[at];
        source->copies += loop->copies;
        source->vectorized_copies += loop->verdict == VERDICT_VECTORIZED ? loop->copies : 0;
        if (loop->verdict == VERDICT_MISSED && !source->missed_rows++)
            source->missed = loop;
    }
    keyset_free(&places);
    free(ranked);
    table_free(table);
    return loops;
}

static void list_loop(Findings *findings, Study *study, SourceLoop *source) {
    const LoopVerdict *loop = source->missed;
    Buffer words = {0};
    if (source->vectorized_copies)
        buffer_printf(&words, "%s of the loop's %s copies vectorized; not",
                      GROUPED(source->vectorized_copies), GROUPED(source->copies));
    else
        buffer_add_string(&words, "Not vectorized");
    if (remark_has_function(study, loop->remark)) {
        bool has_both = loop->vectorized_copies > 0;
        buffer_add_string(&words, has_both ? " all in " : " in ");
        remark_add_function(&words, study, loop->remark);
    } else if (source->vectorized_copies) {
        buffer_add_string(&words, " the rest");
    }
    if (source->missed_rows > 1)
        buffer_printf(&words, " and %s more function%s", COUNTED(source->missed_rows - 1));
    if (loop_failed_pragma(study, loop) != NO_ID)
        buffer_add_string(&words, ", despite its pragma");
    remark_add_heat(&words, study, loop->hotness);
    loop_add_cause(study, loop, &words);
    findings_add(findings, loop_finding(findings, study, loop, &words));
    source->is_listed = true;
}

/* Without a profile, what the person asked for comes first, and then what can be mended. */
typedef enum { LIST_PRAGMAS, LIST_MENDABLE, LIST_ANY } Choice;

static bool is_chosen(Study *study, const LoopVerdict *loop, Choice choice) {
    if (choice == LIST_PRAGMAS)
        return run_find(study->run, "Failure") != NO_ID && loop_failed_pragma(study, loop) != NO_ID;
    return choice == LIST_ANY || advice_for_loop(study, loop).length;
}

void loop_findings_find(Findings *findings, const Scope *scope) {
    Study *study = scope->study;
    SourceLoops loops = gather(findings, scope);
    size_t missed = 0, listed = 0;
    ARRAY_EACH(source, loops)
        missed += source->missed != NULL;
    for (Choice choice = LIST_PRAGMAS; choice <= LIST_ANY; choice++) {
        if (choice == LIST_MENDABLE && run_remarks(study->run)->has_hotness)
            continue;
        size_t count =
            MIN(loops.count, choice == LIST_MENDABLE ? LOOPS_TRIED_FOR_ADVICE : SIZE_MAX);
        for (size_t i = 0; i < count && listed < LOOPS_LISTED; i++) {
            SourceLoop *source = &loops.items[i];
            if (source->missed && !source->is_listed && is_chosen(study, source->missed, choice)) {
                list_loop(findings, study, source);
                listed++;
            }
        }
    }
    if (missed > listed)
        findings_add(findings, (Finding){.weight = WEIGHT_OUTCOME,
                                         .topic = "remarks",
                                         .where = study->name,
                                         .finding = arena_printf(findings->arena,
                                                                 "%s more loop%s not vectorized",
                                                                 COUNTED(missed - listed)),
                                         .link.view = vectorization_view.name});
    ARRAY_FREE(loops);
}
