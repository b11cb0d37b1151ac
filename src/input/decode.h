/* A stream's text as UTF-8, without its byte-order mark. UTF-16 is converted, and any other bytes
 * pass unchanged. A Decoder borrows its stream and owns nothing. */
#ifndef OPTSCOPE_INPUT_DECODE_H
#define OPTSCOPE_INPUT_DECODE_H

#include "input/stream.h"

typedef enum { ENCODING_BYTES, ENCODING_UTF16_LITTLE, ENCODING_UTF16_BIG } Encoding;

typedef struct {
    Stream *stream;
    Encoding encoding;
    char held[4]; /* the start of a UTF-16 character whose rest has not come yet */
    size_t held_count;
} Decoder;

/* The least room that decoder_read needs. */
enum { DECODER_LEAST_ROOM = 64 };

Encoding encoding_of(Text head);
Decoder decoder_open(Stream *stream);
/* Returns 0 only at the end. */
size_t decoder_read(Decoder *decoder, char *into, size_t most);

#endif
