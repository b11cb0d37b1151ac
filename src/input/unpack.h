/* Incremental gzip, zstd and xz, told by their magic numbers. Members that follow one another
 * are read as one. */
#ifndef OPTSCOPE_INPUT_UNPACK_H
#define OPTSCOPE_INPUT_UNPACK_H

#include "base/error.h"
#include "base/text.h"

typedef struct Unpacker Unpacker;

/* NULL if the bytes are not packed. */
Unpacker *unpack_open(Text head);
/* Consumes from `packed` and returns the bytes written, which may be none. Damage sets `error`. */
size_t unpack_some(Unpacker *unpacker, Text *packed, char *into, size_t most, Error *error);
/* For when no packed bytes are left: sets `error` if they ended in mid-member. */
void unpack_check_end(const Unpacker *unpacker, Error *error);
void unpack_close(Unpacker *unpacker);

#endif
