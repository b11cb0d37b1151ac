/* How PyPy names a place in a program:
 *   PyPy3   function;file:FIRST_LINE-LINE~#OFFSET OPCODE
 *   PyPy2   <code object function, file 'file', line FIRST_LINE> #OFFSET OPCODE
 * Where a generator resumes is its code object and "<generator>".
 * A loop of the regexp engine is
 *           re LOOP at POSITION [CODE]
 * Its other built-in loops and other RPython interpreters use free text. */
#ifndef OPTSCOPE_PYPY_JIT_LOCATION_H
#define OPTSCOPE_PYPY_JIT_LOCATION_H

#include "pypy/jit.h"

/* Views of the parsed text. A missing text has NULL data, and a missing number is JIT_UNKNOWN. */
typedef struct {
    Text function, file, opcode;
    int32_t first_line, line, offset;
    Text code; /* of a regexp, for which `opcode` is the engine's loop */
} JitLocation;

/* Returns false for free text, which becomes the function's name. */
bool jit_location_parse(Text text, JitLocation *location);
/* Takes apart the location of a regexp's loop, and leaves any other alone. */
bool jit_location_parse_regexp(Text text, JitLocation *location);

#endif
