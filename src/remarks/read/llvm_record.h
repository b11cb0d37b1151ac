/* The step that LLVM's encodings share: a parsed record enters the index. */
#ifndef OPTSCOPE_REMARKS_READ_LLVM_RECORD_H
#define OPTSCOPE_REMARKS_READ_LLVM_RECORD_H

#include "remarks/read/formats.h"

/* Reused from record to record; its owner frees `arguments`. */
typedef struct {
    Remark remark; /* `arguments` is set when it is added */
    int64_t hotness;
    IdArray arguments;
} LlvmRecord;

/* Makes every field absent. */
void llvm_record_reset(LlvmRecord *record);
/* The first required field that is absent, or NULL. */
const char *llvm_record_missing_field(const LlvmRecord *record);
void llvm_record_add(LlvmRecord *record, Sink *sink);
/* The rest of that, for a remark that came from remark_index_add_batch. */
void llvm_record_tally(RemarkId id, int64_t hotness, Sink *sink);

VectorizerEvent llvm_remark_event(const Remark *remark, const Run *run);
bool llvm_is_known_kind(Text kind);

#endif
