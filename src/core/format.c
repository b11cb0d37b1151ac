#include "core/format.h"

const Format *const formats[] = {
    &llvm_yaml_format, &llvm_bitstream_format, &gcc_json_format,       &v8_trace_format,
    &pypy_log_format,  &rpython_stages_format, &rpython_graphs_format, NULL,
};

_Static_assert(COUNT_OF(formats) <= FORMATS_MOST, "raise FORMATS_MOST");
