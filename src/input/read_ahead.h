/* Reads a source on a thread of its own, so that one thread unpacks while another parses. */
#ifndef OPTSCOPE_INPUT_READ_AHEAD_H
#define OPTSCOPE_INPUT_READ_AHEAD_H

#include "input/byte_source.h"

typedef struct ReadAhead ReadAhead;

/* Nothing else may touch the source until read_ahead_stop, which waits for a read that has begun.
 * Returns NULL if there is no thread to be had. */
ReadAhead *read_ahead_start(ByteSource source);
/* The same bytes, and then the same error if there is one. */
ByteSource read_ahead_source(ReadAhead *ahead);
void read_ahead_stop(ReadAhead *ahead);

#endif
