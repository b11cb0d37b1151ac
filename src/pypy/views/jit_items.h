/* How the items of a trace listing read: in a row, and in the detail pane. */
#ifndef OPTSCOPE_PYPY_VIEWS_JIT_ITEMS_H
#define OPTSCOPE_PYPY_VIEWS_JIT_ITEMS_H

#include "pypy/analysis/jit_listing.h"
#include "table/detail.h"

/* NULL unless the item is an operation. */
const JitOp *jit_item_op(const Study *study, const JitItem *item);
/* "first pass" or "body" in a peeled loop; otherwise NULL. */
const char *jit_item_part(const Study *study, const JitItem *item);
/* Python's name for the call that an operation makes; NULL if it makes none, or none is known. */
const char *jit_item_callee(Study *study, const JitItem *item);

void jit_item_label(Study *study, const JitItem *item, Buffer *out);
void jit_item_describe(Study *study, const JitItem *item, Detail *detail);
SourcePlace jit_item_place(Study *study, const JitItem *item);

#endif
