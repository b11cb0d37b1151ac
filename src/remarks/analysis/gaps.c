#include "remarks/analysis/gaps.h"

#include "remarks/analysis/calls.h"
#include "remarks/analysis/facts.h"

/* A compiler prints a pass's successes and its misses only as far as each was asked for. */
typedef struct {
    const char *llvm, *gcc;
} LogGap;

#define LOG_LACKS(what, flag) "The log names no " what ". If there are any, " flag " prints them."

typedef enum { HALF_SUCCESSES, HALF_MISSES, HALF_COUNT } Half;

/* rustc and Go have no flags for the halves. */
static bool is_printed_by_halves(const Input *input) {
    return input_is_build_log(input) && input->language != LANGUAGE_RUST &&
           input->producer != &go_producer;
}

static Gap gap_in_log(const Input *log, const bool has[static HALF_COUNT],
                      const LogGap gaps[static HALF_COUNT]) {
    if (has[HALF_SUCCESSES] == has[HALF_MISSES])
        return (Gap){0};
    Half lacking = has[HALF_MISSES] ? HALF_SUCCESSES : HALF_MISSES;
    const LogGap *gap = &gaps[lacking];
    return (Gap){.words = text_of(log->producer == &gcc_producer ? gap->gcc : gap->llvm),
                 .may_be_none = true,
                 .lacks_misses = lacking == HALF_MISSES};
}

static Gap gap_in_logged_loops(const Study *study, const Input *log) {
    static const LogGap gaps[HALF_COUNT] = {
        {LOG_LACKS("vectorized loops", "-Rpass=loop-vectorize"),
         LOG_LACKS("vectorized loops", "-fopt-info-vec-optimized-missed")},
        {LOG_LACKS("missed loops", "-Rpass-missed=loop-vectorize"),
         LOG_LACKS("missed loops", "-fopt-info-vec-optimized-missed")},
    };
    bool has[HALF_COUNT] = {0};
    ARRAY_EACH(record, run_remarks(study->run)->vectorizer) {
        bool is_success = record->event == EVENT_VECTORIZED || record->event == EVENT_INTERLEAVED;
        has[is_success ? HALF_SUCCESSES : HALF_MISSES] = true;
    }
    return gap_in_log(log, has, gaps);
}

static Gap gap_in_logged_calls(Study *study, const Input *log) {
    static const LogGap gaps[HALF_COUNT] = {
        {LOG_LACKS("inlined calls", "-Rpass=inline"),
         LOG_LACKS("inlined calls", "-fopt-info-inline-optimized-missed")},
        {LOG_LACKS("missed calls", "-Rpass-missed=inline"),
         LOG_LACKS("missed calls", "-fopt-info-inline-optimized-missed")},
    };
    bool has[HALF_COUNT] = {0};
    for (RemarkId id = 0;
         id < remark_count(run_remarks(study->run)) && !(has[HALF_SUCCESSES] && has[HALF_MISSES]);
         id++) {
        CallEvent event = remark_call_event(study, id);
        if (event != CALL_UNTOLD)
            has[call_is_inlined(event) ? HALF_SUCCESSES : HALF_MISSES] = true;
    }
    return gap_in_log(log, has, gaps);
}

/* Empty if the way in which it was built explains nothing. */
static Text why_vectorizer_is_silent(const Study *study, const Input *input) {
    if (input->language == LANGUAGE_RUST)
        return TEXT("The vectorizer wrote nothing. With several codegen units, rustc runs it in a "
                    "step that writes no remarks: add -Ccodegen-units=1.");
    if (input_is_build_log(input) && input->producer != &go_producer)
        return input->producer == &gcc_producer
                   ? TEXT("The log has nothing of the vectorizer: add -O3 "
                          "-fopt-info-vec-optimized-missed.")
                   : TEXT("The log has nothing of the vectorizer: add -Rpass=loop-vectorize, and "
                          "the same with -Rpass-missed and -Rpass-analysis.");
    if (input->producer == &gcc_producer)
        return TEXT("The vectorizer wrote nothing. GCC runs it at -O3, since version 12 at -O2, "
                    "and with -flto only when linking.");
    if (input->producer == &llvm_producer && run_find(study->run, "asm-printer") == NO_ID)
        return TEXT("Neither the vectorizer nor the code generator wrote anything. With LTO and "
                    "ThinLTO they run when linking: ask for remarks there too.");
    return (Text){0};
}

Gap gap_in_vectorization(Study *study) {
    const RemarkIndex *index = run_remarks(study->run);
    if (!remark_count(index))
        return (Gap){0};
    const Input *input = remark_input(study, 0);
    if (index->vectorizer.count)
        return is_printed_by_halves(input) ? gap_in_logged_loops(study, input) : (Gap){0};
    Text why = why_vectorizer_is_silent(study, input);
    if (why.length || input->producer != &llvm_producer)
        return (Gap){.words = why};
    return (Gap){
        .words =
            TEXT("The vectorizer wrote nothing: there are no loops, or this was built with -O0."),
        .may_be_none = true};
}

/* The partitions of a whole program are compiled as NAME.ltransN.ltrans. */
Gap gap_in_inlining(Study *study) {
    ARRAY_EACH(input, study->run->inputs)
        if (input->producer == &gcc_producer &&
            text_contains(run_text(study->run, input->path), ".ltrans"))
            return (Gap){
                .words = TEXT("With -flto, GCC decides on inlining in a whole-program step that "
                              "writes no records, so calls that stayed are missing. Link with "
                              "-flto-partition=none.")};
    if (remark_count(run_remarks(study->run)) && is_printed_by_halves(remark_input(study, 0)))
        return gap_in_logged_calls(study, remark_input(study, 0));
    return (Gap){0};
}
