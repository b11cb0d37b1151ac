/* What GCC writes with -fsave-optimization-record: JSON, read as it streams by. */
#ifndef OPTSCOPE_REMARKS_READ_GCC_JSON_H
#define OPTSCOPE_REMARKS_READ_GCC_JSON_H

#include "remarks/read/formats.h"

/* Both give the same result. yajl alone is the reference that the scanner is tested against. */
typedef enum { GCC_BY_SCANNER_AND_YAJL, GCC_BY_YAJL_ALONE } GccMethod;

/* Returns how many bytes the scanner took. */
uint64_t gcc_json_read(Stream *stream, Sink *sink, GccMethod method);

#endif
