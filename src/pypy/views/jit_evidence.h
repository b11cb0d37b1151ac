/* Words for the Python code behind a built-in loop, and for what a chain of bridges runs. */
#ifndef OPTSCOPE_PYPY_VIEWS_JIT_EVIDENCE_H
#define OPTSCOPE_PYPY_VIEWS_JIT_EVIDENCE_H

#include "pypy/analysis/jit_callers.h"
#include "pypy/analysis/jit_chains.h"
#include "table/detail.h"

/* "function (file.py:12)", or null. `kept` is the row's own text, which is worded once. */
Cell jit_caller_cell(Arena *arena, Text *kept, Study *study, JitCaller caller);
/* Adds the name, and ", runs function:12" or ", from function:12" if there is such code. */
void jit_caller_add_label(Buffer *out, Study *study, Cell name, JitCaller caller);
/* The source of the place, or of its caller if it has one. */
SourcePlace jit_caller_place(Study *study, uint32_t log, PlaceId place, JitCaller caller);
/* For a loop that is not Python itself, lists what it runs and what runs it. */
void jit_callers_describe(Detail *detail, Study *study, uint32_t loop);

/* What the bridges run, as "f, g and 3 more"; empty if nothing. */
Text jit_chain_sequels(Arena *arena, Study *study, const JitChain *chain);
/* Lists them with their places and runs. */
void jit_chain_describe(Detail *detail, Study *study, const JitChain *chain);

#endif
