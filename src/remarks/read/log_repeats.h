/* A build can write both a log and record files. The records say more, so they count and the log
 * does not. Zero a RecordedPlaces, and end with recorded_places_free. */
#ifndef OPTSCOPE_REMARKS_READ_LOG_REPEATS_H
#define OPTSCOPE_REMARKS_READ_LOG_REPEATS_H

#include "remarks/read/log_entries.h"
#include "remarks/read/log_meaning.h"

typedef struct {
    KeySet places;
    Interner names;   /* of files, without their folders */
    IdArray name_ids; /* by the run's string, plus one */
} RecordedPlaces;

/* Call it before any log's remarks enter the index. */
void recorded_places_gather(RecordedPlaces *recorded, const Run *run);
/* Removes the entries about source files that the records cover, and says so in the input.
 * A log that was named keeps them, and gets a warning. */
void log_repeats_drop(RecordedPlaces *recorded, LogMeanings *meanings, HeldLog *log);
void recorded_places_free(RecordedPlaces *recorded);

#endif
