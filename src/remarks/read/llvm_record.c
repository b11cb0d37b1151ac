#include "remarks/read/llvm_record.h"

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

static Text first_words(const Remark *remark, const Run *run) {
    if (!remark_list_length(run_remarks(run), remark->arguments))
        return TEXT("");
    return run_text(run, remark_list_at(run_remarks(run), remark->arguments, 0)->value);
}

VectorizerEvent llvm_remark_event(const Remark *remark, const Run *run) {
    /* The reasons for a loop with a pragma come under an empty pass. */
    Text pass = run_text(run, remark->pass), kind = run_text(run, remark->kind);
    if (pass.length && !text_is(pass, "loop-vectorize"))
        return EVENT_NONE;
    VectorizerEvent event = llvm_vectorizer_message(run_text(run, remark->name)).event;
    if (event != EVENT_REASON)
        return event;
    /* The cost model's refusals are Missed records of their own. */
    if (text_is(kind, "Missed") || text_is(kind, "Failure"))
        return EVENT_FINAL_REASON;
    /* Other passes write under the empty pass too. */
    bool is_foreign = !pass.length && text_starts(first_words(remark, run), "loop not distributed");
    return is_foreign || text_is(kind, "Passed") ? EVENT_NONE : EVENT_REASON;
}

void llvm_record_add(LlvmRecord *record, Sink *sink) {
    record->remark.arguments =
        remark_index_list(run_remarks(sink->run), record->arguments.items, record->arguments.count);
    RemarkId id = KEYSET_ADD(&run_remarks(sink->run)->remarks, record->remark);
    llvm_record_tally(id, record->hotness, sink);
}

void llvm_record_tally(RemarkId id, int64_t hotness, Sink *sink) {
    RemarkIndex *index = run_remarks(sink->run);
    const Remark *remark = remark_at(index, id);
    /* A copy is as routine as the first record was. */
    remark_index_tally(index, id, (RemarkTally){hotness, 1, sink->input, true});
    RemarkTally *tally = &index->tallies.items[id];
    bool is_new = tally->records == 1;
    if (is_new) {
        Text name = run_text(sink->run, remark->name);
        tally->routine = message_is_routine(name);
        tally->is_size = message_is_size(name);
    }
    if (tally->is_size)
        ARRAY_PUSH(index->sizes, (RemarkRecord){id, sink->input, EVENT_NONE});
    VectorizerEvent event = llvm_remark_event(remark, sink->run);
    if (event != EVENT_NONE)
        ARRAY_PUSH(index->vectorizer, (RemarkRecord){id, sink->input, event});
    sink_record(sink);
    if (sink_input(sink)->language == LANGUAGE_UNKNOWN && is_new && remark->location.file != NO_ID)
        sink_input(sink)->language = language_of_file(run_text(sink->run, remark->location.file));
}

bool llvm_is_known_kind(Text kind) {
    return text_is(kind, "Passed") || text_is(kind, "Missed") || text_is(kind, "Failure") ||
           text_starts(kind, "Analysis");
}
