/* The one input path: offers a stream, or each of its lines, to the readers. */
#ifndef OPTSCOPE_LOAD_SCAN_H
#define OPTSCOPE_LOAD_SCAN_H

#include "core/format.h"
#include "core/run.h"
#include "input/stream.h"

/* Reads the stream into the run as that input. Whatever goes wrong becomes the input's problem.
 * False if reading stopped early. */
bool scan_stream(Run *run, uint32_t input, Stream *stream);
/* The format that reads whole streams with this head, or NULL. */
const Format *scan_find_format(Text head);

#endif
