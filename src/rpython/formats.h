/* The readers of RPython's statistics. */
#ifndef OPTSCOPE_RPYTHON_FORMATS_H
#define OPTSCOPE_RPYTHON_FORMATS_H

#include "core/format.h"
#include "rpython/index.h"

extern const Format rpython_stages_format, rpython_graphs_format;

#endif
