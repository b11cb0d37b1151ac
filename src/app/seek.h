/* Moves a listing's cursor to rows worth seeing. Each returns false if there is no such row. */
#ifndef OPTSCOPE_APP_SEEK_H
#define OPTSCOPE_APP_SEEK_H

#include "app/listing.h"

/* A new search for an address goes to the row that has it, before those that jump there. */
typedef enum { SEEK_FIRST, SEEK_NEXT, SEEK_PREVIOUS } SeekWay;

/* Wraps around. If the search was not valid or was stopped, `error` says why. */
bool seek_match(Listing *listing, Text pattern, SeekWay way, const Cancel *cancel, Error *error);
bool seek_change(Listing *listing, bool forwards);
/* Walks the table's stops. For a ranking, `rank` becomes the stop's place in it, from 1. */
bool seek_stop(Listing *listing, bool forwards, size_t *rank);
bool seek_hottest(Listing *listing);

#endif
