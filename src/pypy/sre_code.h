/* Turns the code of a compiled Python regexp back into a pattern. PyPy's log has only that code, as
 * a list of numbers, and cuts it after 110 characters. */
#ifndef OPTSCOPE_PYPY_SRE_CODE_H
#define OPTSCOPE_PYPY_SRE_CODE_H

#include "base/buffer.h"

/* For a list such as "[15, 4, 0, 1, 1, 17, 97, 1]", adds "/a/". A pattern of which the log has only
 * the beginning ends in "…". Adds nothing and returns false if it is no such list. */
bool sre_code_add_pattern(Buffer *out, Text list);

#endif
