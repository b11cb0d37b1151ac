/* The reader of PYPYLOG's files. */
#ifndef OPTSCOPE_PYPY_READ_FORMATS_H
#define OPTSCOPE_PYPY_READ_FORMATS_H

#include "core/format.h"
#include "pypy/index.h"

extern const Format pypy_log_format;

#endif
