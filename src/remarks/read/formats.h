/* The readers of remarks. */
#ifndef OPTSCOPE_REMARKS_READ_FORMATS_H
#define OPTSCOPE_REMARKS_READ_FORMATS_H

#include "core/format.h"
#include "remarks/index.h"

extern const Format llvm_yaml_format, llvm_bitstream_format, gcc_json_format, build_log_format;

#endif
