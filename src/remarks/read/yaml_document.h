/* A remark in any YAML layout, read with libyaml. It is far slower than yaml_line.h, and gets
 * only the documents that LLVM itself did not lay out. */
#ifndef OPTSCOPE_REMARKS_READ_YAML_DOCUMENT_H
#define OPTSCOPE_REMARKS_READ_YAML_DOCUMENT_H

#include "remarks/read/llvm_record.h"

/* Fills the record from one document. On failure, `line` counts from 0 within it. */
bool yaml_document_parse(Text document, Sink *sink, LlvmRecord *record, uint64_t *line,
                         Error *error);

#endif
