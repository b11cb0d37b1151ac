#include "remarks/views/log_findings.h"

#include "base/number.h"
#include "remarks/analysis/user_place.h"
#include "remarks/views/findings.h"
#include "remarks/views/rows.h"
#include "remarks/views/vectorization.h"

enum { LISTED_MOST = 3 };

static bool is_log(const Input *input) {
    return input_has_format(input, build_log_format.name);
}

static void add_log_hint(Findings *findings, const Study *study, const Input *log,
                         const char *const words[static 2]) {
    Finding hint = {WEIGHT_DRIFT, "hint", run_text(study->run, log->path), .tone = TONE_DIM};
    hint.finding = text_of(words[0]);
    hint.advice = text_of(words[1]);
    findings_add(findings, hint);
}

static const char *const *what_records_add(const Input *log) {
    static const char *const gcc[] = {
        "A build log names few functions, and gives only GCC's last reason: compile with "
        "-fsave-optimization-record",
        "Then open the folder with the .opt-record.json.gz files."};
    static const char *const rust[] = {
        "A build log names few functions: -Zremark-dir writes records that do",
        "Build with RUSTC_BOOTSTRAP=1 and -Cremark=all -Zremark-dir=remarks, and open that "
        "folder."};
    static const char *const llvm[] = {
        "A build log names few functions: compile with -fsave-optimization-record",
        "Then open the folder with the .opt.yaml files. opt and llc take "
        "-pass-remarks-output=FILE."};
    if (log->producer == &gcc_producer)
        return gcc;
    return log->language == LANGUAGE_RUST ? rust : llvm;
}

/* For Go, only the remarks of -m=2 count as analysis. */
static const char *const *what_flags_add(const Input *log,
                                         const uint64_t outcomes[static OUTCOME_COUNT]) {
    static const char *const go[] = {"Go says more with -gcflags=-m=2",
                                     "It adds why a function cannot be inlined, and how a value "
                                     "gets to the heap."};
    static const char *const gcc[] = {"The log has no misses: -fopt-info-missed prints them", NULL};
    static const char *const misses[] = {"The log has no misses: -Rpass-missed='.*' prints them",
                                         NULL};
    static const char *const reasons[] = {
        "The log has no reasons: -Rpass-analysis=loop-vectorize prints them", NULL};
    if (log->producer == &go_producer)
        return outcomes[OUTCOME_ANALYSIS] ? NULL : go;
    if (log->language == LANGUAGE_RUST)
        return NULL;
    if (!outcomes[OUTCOME_MISSED])
        return log->producer == &gcc_producer ? gcc : misses;
    return outcomes[OUTCOME_ANALYSIS] || log->producer == &gcc_producer ? NULL : reasons;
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
    const char *const *flags = what_flags_add(log, outcomes);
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
        Buffer words = {0};
        buffer_add(&words, study_readable(study, study_remark(study, near.items[i].id)->symbol));
        buffer_printf(&words, " is not inlined: its cost is only %s over the budget",
                      GROUPED(near.items[i].excess));
        findings_add(findings, remark_finding(findings, study, near.items[i].id, &words));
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
        Buffer words = {0};
        buffer_add(&words, remark_message(study, id));
        Finding finding = remark_finding(findings, study, id, &words);
        finding.weight = WEIGHT_NOTABLE;
        finding.tone = TONE_WARM;
        findings_add(findings, finding);
    }
    if (count <= LISTED_MOST)
        return;
    Finding rest = {WEIGHT_NOTABLE, "remarks", study->name};
    rest.finding =
        arena_printf(findings->arena, "%s more value%s on the heap", COUNTED(count - LISTED_MOST));
    rest.link =
        (Link){.view = remarks_view.name, .selection.where = TEXT("pass=escape kind=Missed")};
    findings_add(findings, rest);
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
    if (!count)
        return;
    Finding finding = {WEIGHT_NOTABLE, "remarks", study->name, .tone = TONE_WARM};
    finding.finding = arena_printf(findings->arena,
                                   "%s loop%s in Rust's library not vectorized; your own for loops "
                                   "and iterators stand there too",
                                   COUNTED(count));
    finding.advice = TEXT("Build through --run, whose records name the function of each loop.");
    finding.link = (Link){.view = vectorization_view.name};
    findings_add(findings, finding);
}

void log_findings_find(Findings *findings, const Scope *scope) {
    Study *study = scope->study;
    const Input *first = NULL;
    ARRAY_EACH(input, study->run->inputs)
        first = first || !is_log(input) ? first : input;
    if (!first)
        return;
    if (run_find(study->run, "escape") != NO_ID || run_find(study->run, "TooComplex") != NO_ID) {
        find_near_budget(findings, study);
        find_heap_values(findings, study);
    }
    if (first->language == LANGUAGE_RUST)
        find_library_loops(findings, study);
    find_log_hints(findings, study, first);
}
