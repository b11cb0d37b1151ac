#include "remarks/analysis/gaps.h"

#include "remarks/analysis/facts.h"

/* Empty if the way in which it was built explains nothing. */
static Text why_vectorizer_is_silent(const Study *study, const Input *input) {
    if (input->language == LANGUAGE_RUST)
        return TEXT("The vectorizer wrote nothing. With several codegen units, rustc runs it in a "
                    "step that writes no remarks: add -Ccodegen-units=1.");
    if (input_has_format(input, build_log_format.name) && input->producer != &go_producer)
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
    if (index->vectorizer.count || !remark_count(index))
        return (Gap){0};
    const Input *input = &study->run->inputs.items[study_tally(study, 0)->input];
    Text why = why_vectorizer_is_silent(study, input);
    if (why.length || input->producer != &llvm_producer)
        return (Gap){why, false};
    return (Gap){
        TEXT("The vectorizer wrote nothing: there are no loops, or this was built with -O0."),
        true};
}

/* The partitions of a whole program are compiled as NAME.ltransN.ltrans. */
Gap gap_in_inlining(Study *study) {
    ARRAY_EACH(input, study->run->inputs)
        if (input->producer == &gcc_producer &&
            text_contains(run_text(study->run, input->path), ".ltrans"))
            return (Gap){TEXT("With -flto, GCC decides on inlining in a whole-program step that "
                              "writes no records, so calls that stayed are missing. Link with "
                              "-flto-partition=none."),
                         false};
    return (Gap){0};
}
