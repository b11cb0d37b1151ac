/* The reader of perf's recordings. */
#ifndef OPTSCOPE_PROFILE_READ_FORMATS_H
#define OPTSCOPE_PROFILE_READ_FORMATS_H

#include "core/format.h"
#include "profile/index.h"

extern const Format perf_data_format;

#endif
