/* The one input path: offers a stream, or each of its lines, to the readers. */
#ifndef OPTSCOPE_LOAD_SCAN_H
#define OPTSCOPE_LOAD_SCAN_H

#include "core/run.h"
#include "input/stream.h"

/* Reads the stream into the run as that input. Whatever goes wrong becomes the input's problem.
 * False if reading stopped early. */
bool scan_stream(Run *run, uint32_t input, Stream *stream);

#endif
