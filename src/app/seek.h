/* Moves a listing's cursor to rows worth seeing. Each returns false if there is no such row. */
#ifndef OPTSCOPE_APP_SEEK_H
#define OPTSCOPE_APP_SEEK_H

#include "app/listing.h"

/* Wraps around. If the search was not valid or was stopped, `error` says why. */
bool seek_match(Listing *listing, Text pattern, bool forwards, const Cancel *cancel, Error *error);
bool seek_change(Listing *listing, bool forwards);
/* Walks the table's stops. For a ranking, `rank` becomes the stop's place in it, from 1. */
bool seek_stop(Listing *listing, bool forwards, size_t *rank);
bool seek_hottest(Listing *listing);

#endif
