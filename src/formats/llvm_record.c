#include "formats/llvm_record.h"

void llvm_record_reset(LlvmRecord *record) {
    record->remark = (Remark){NO_ID, NO_ID, NO_ID, NO_ID, NO_LOCATION, NO_ID};
    record->hotness = HOTNESS_UNKNOWN;
    record->arguments.count = 0;
}

const char *llvm_record_missing_field(const LlvmRecord *record) {
    if (record->remark.pass == NO_ID)
        return "Pass";
    if (record->remark.name == NO_ID)
        return "Name";
    return record->remark.symbol == NO_ID ? "Function" : NULL;
}

void llvm_record_add(LlvmRecord *record, Sink *sink) {
    RemarkIndex *index = &sink->run->remarks;
    record->remark.arguments =
        remark_index_list(index, record->arguments.items, record->arguments.count);
    RemarkId id =
        remark_index_add(index, &record->remark, (RemarkTally){record->hotness, 1, sink->input});
    /* The reasons for a loop with a pragma come under an empty pass. */
    Text pass = run_text(sink->run, record->remark.pass);
    if (!pass.length || text_is(pass, "loop-vectorize"))
        ARRAY_PUSH(index->vectorizer, (RemarkRecord){id, sink->input});
    sink_record(sink);
}

bool llvm_is_known_kind(Text kind) {
    return text_is(kind, "Passed") || text_is(kind, "Missed") || text_is(kind, "Failure") ||
           text_starts(kind, "Analysis");
}
