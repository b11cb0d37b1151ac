/* The readers of what Node.js writes about regexps. */
#ifndef OPTSCOPE_REGEXPS_READ_FORMATS_H
#define OPTSCOPE_REGEXPS_READ_FORMATS_H

#include "core/format.h"
#include "regexps/index.h"

extern const Format v8_trace_format, node_callers_format;

#endif
