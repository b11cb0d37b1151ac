/* Where a large text can be cut, so that several threads can read it. */
#ifndef OPTSCOPE_LOAD_CUTS_H
#define OPTSCOPE_LOAD_CUTS_H

#include "input/stream.h"

/* Call it before stream_read. */
bool cuts_suit(Stream *stream);
/* Reads up to a cut between whole lines, and returns its offset, or 0 if there is none. The stream
 * may start and end in mid-line. */
uint64_t cuts_find_first(Stream *stream);

/* Hands out a stream piece by piece. The cuts depend on its bytes alone. */
typedef struct Cutter Cutter;

/* The first piece ends soon after `first_bytes`, and the others after `piece_bytes`. */
Cutter *cutter_open(Stream *stream, uint64_t first_bytes, uint64_t piece_bytes);
/* Returns 0 at the end of a piece, and sets `error` if the stream failed there. */
size_t cutter_read(Cutter *cutter, char *into, size_t most, Error *error);
/* Whether the piece is known to end at a cut, and not at the end of the stream. */
bool cutter_has_cut(const Cutter *cutter);
/* Starts the next piece, once one was read to its end. False if there is none. */
bool cutter_next(Cutter *cutter);
void cutter_close(Cutter *cutter);

#endif
