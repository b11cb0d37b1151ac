/* How PyPy names a place in a program:
 *   PyPy3   function;file:FIRST_LINE-LINE~#OFFSET OPCODE
 *   PyPy2   <code object function, file 'file', line FIRST_LINE> #OFFSET OPCODE
 * Where a generator resumes is its code object and "<generator>".
 * Its built-in loops and other RPython interpreters use free text. */
#ifndef OPTSCOPE_PYPY_JIT_LOCATION_H
#define OPTSCOPE_PYPY_JIT_LOCATION_H

#include "pypy/jit.h"

/* Views of the parsed text. A missing text has NULL data, and a missing number is JIT_UNKNOWN. */
typedef struct {
    Text function, file, opcode;
    int32_t first_line, line, offset;
} JitLocation;

/* Returns false for free text, which becomes the function's name. */
bool jit_location_parse(Text text, JitLocation *location);

#endif
