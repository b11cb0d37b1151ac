#include "remarks/views/log_findings.h"

#include "profile/timing.h"
#include "remarks/analysis/user_place.h"
#include "remarks/views/findings.h"
#include "remarks/views/rows.h"

enum { LISTED_MOST = 3 };

static void add_log_hint(Findings *findings, const Study *study, const Input *log, const char *id) {
    findings_add(findings, id, NO_VALUES)->where = run_text(study->run, log->path);
}

static const char *what_records_add(const Input *log) {
    if (log->producer == &gcc_producer)
        return "build-log.gcc";
    return log->language == LANGUAGE_RUST ? "build-log.rust" : "build-log.llvm";
}

/* For Go, only the remarks of -m=2 count as analysis. */
static const char *what_flags_add(const Input *log, const uint64_t outcomes[static OUTCOME_COUNT]) {
    bool is_gcc = log->producer == &gcc_producer;
    if (log->producer == &go_producer)
        return outcomes[OUTCOME_ANALYSIS] ? NULL : "missing-remarks.go";
    if (log->language == LANGUAGE_RUST)
        return NULL;
    if (!outcomes[OUTCOME_MISSED])
        return is_gcc ? "missing-remarks.gcc-misses" : "missing-remarks.llvm-misses";
    return outcomes[OUTCOME_ANALYSIS] || is_gcc ? NULL : "missing-remarks.llvm-reasons";
}

static bool is_named(const Study *study, RemarkId id, const char *name) {
    return text_is(run_text(study->run, study_remark(study, id)->name), name);
}

static void find_log_hints(Findings *findings, Study *study, const Input *log) {
    uint64_t outcomes[OUTCOME_COUNT] = {0};
    bool is_go = log->producer == &go_producer;
    int64_t cost;
    for (RemarkId id = 0; id < remark_count(run_remarks(study->run)); id++) {
        if (is_go)
            outcomes[OUTCOME_ANALYSIS] +=
                is_named(study, id, "EscapeFlow") || remark_number(study, id, "Cost", &cost);
        else
            outcomes[remark_outcome(study, id)]++;
    }
    const char *flags = what_flags_add(log, outcomes);
    if (flags)
        add_log_hint(findings, study, log, flags);
    if (!is_go)
        add_log_hint(findings, study, log, what_records_add(log));
}

typedef struct {
    RemarkId id;
    int64_t excess;
} CostlyFunction;

static int by_excess(const void *first, const void *second) {
    const CostlyFunction *a = first, *b = second;
    return a->excess != b->excess ? ORDER(a->excess, b->excess) : ORDER(a->id, b->id);
}

/* A function that is far over Go's budget is not worth trimming. */
static void find_near_budget(Findings *findings, Study *study) {
    ARRAY(CostlyFunction) near = {0};
    for (RemarkId id = 0; id < remark_count(run_remarks(study->run)); id++) {
        int64_t cost, budget;
        if (is_named(study, id, "TooComplex") && !remark_is_noise(study, id) &&
            remark_number(study, id, "Cost", &cost) &&
            remark_number(study, id, "Threshold", &budget) && budget > 0 && cost > budget &&
            cost - budget <= budget / 4)
            ARRAY_PUSH(near, (CostlyFunction){id, cost - budget});
    }
    ARRAY_SORT(near, by_excess);
    for (size_t i = 0; i < MIN(near.count, LISTED_MOST); i++) {
        RemarkId id = near.items[i].id;
        Finding *finding = findings_add(
            findings, "not-inlined.go-budget",
            VALUES(value_text("function", study_readable(study, study_remark(study, id)->symbol)),
                   value_count("excess", (uint64_t)near.items[i].excess)));
        finding_at_remark(findings, finding, study, id);
    }
    ARRAY_FREE(near);
}

static void find_heap_values(Findings *findings, Study *study) {
    const RemarkId *order = remarks_in_source_order(study);
    size_t count = 0;
    for (size_t i = 0; i < remark_count(run_remarks(study->run)); i++) {
        RemarkId id = order[i];
        if ((!is_named(study, id, "MovedToHeap") && !is_named(study, id, "Escapes")) ||
            remark_is_noise(study, id) || count++ >= LISTED_MOST)
            continue;
        Finding *finding = findings_add(findings, "heap-value",
                                        VALUES(value_text("message", remark_message(study, id))));
        finding_at_remark(findings, finding, study, id);
    }
    if (count > LISTED_MOST)
        findings_add(findings, "heap-value.more", VALUES(value_count("count", count - LISTED_MOST)))
            ->link =
            (Link){.view = remarks_view.name, .selection.where = TEXT("pass=escape kind=Missed")};
}

/* Rust's `for` and its iterators run in the library, and a log does not say for whom. */
static void find_library_loops(Findings *findings, Study *study) {
    const Verdicts *verdicts = verdicts_of(study);
    size_t count = 0;
    for (size_t i = 0; i < verdicts->count; i++) {
        const LoopVerdict *loop = &verdicts->loops[i];
        count += loop->verdict == VERDICT_MISSED &&
                 study_remark(study, loop->remark)->location.file != NO_ID &&
                 loop_user_place(study, loop).file == NO_ID;
    }
    if (count)
        findings_add(findings, "not-vectorized.rust-library", VALUES(value_count("count", count)))
            ->link.view = vectorization_view.name;
}

void log_findings_find(Findings *findings, const Scope *scope) {
    Study *study = scope->study;
    const Input *first = NULL;
    ARRAY_EACH(input, study->run->inputs)
        first = first || !input_is_build_log(input) ? first : input;
    if (!first)
        return;
    if (run_find(study->run, "escape") != NO_ID || run_find(study->run, "TooComplex") != NO_ID) {
        /* With a profile, the samples say which calls cost time. */
        if (!run_timing(study->run))
            find_near_budget(findings, study);
        find_heap_values(findings, study);
    }
    if (first->language == LANGUAGE_RUST)
        find_library_loops(findings, study);
    find_log_hints(findings, study, first);
}
