/* What an operation works on, and where its values come from. */
#ifndef OPTSCOPE_PYPY_ANALYSIS_JIT_OPERANDS_H
#define OPTSCOPE_PYPY_ANALYSIS_JIT_OPERANDS_H

#include "pypy/analysis/cache.h"

/* Whether its name starts so. A bytecode has no name. */
bool jit_op_is(const Run *run, const JitOp *op, const char *prefix);
/* From 0; empty past the last. */
Text jit_op_argument(const Run *run, const JitOp *op, size_t position);
/* The first position of that argument, or NO_ID. */
uint32_t jit_op_position(const Run *run, const JitOp *op, Text argument);
/* Adds a list of arguments with <const> for each constant: "i5, <const>". The JIT turns values of
 * the running program into constants, so reports for other people leave them out. */
void jit_add_arguments_without_constants(Buffer *out, Text arguments);
/* The operation above `user` in the trace that sets the variable. NULL for a constant, and for what
 * the trace is given. */
const JitOp *jit_op_source(const Run *run, uint32_t trace, const JitOp *user, Text variable);
/* Of an operation on "<FieldS module.Class.inst_name 8>", "Class" and "name". False for others. */
bool jit_op_field(const Run *run, const JitOp *op, Text *owner, Text *name);
/* The RPython function that a call names, without what the translator appended. For a call that
 * names none, the operation's own name. */
Text jit_op_callee(const Run *run, const JitOp *op);

#endif
