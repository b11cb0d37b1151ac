/* Most lines of a log repeat a file and a tail that earlier ones had, and need no more than a
 * look-up. Start with log_known_open, and end with log_known_free. */
#ifndef OPTSCOPE_REMARKS_READ_LOG_KNOWN_H
#define OPTSCOPE_REMARKS_READ_LOG_KNOWN_H

#include "remarks/read/log_entries.h"
#include "remarks/read/log_line.h"

/* A line with a place and a tail. */
typedef struct {
    LogLineKind kind;
    Location location;
    uint32_t tail;
    uint64_t number;
} PlacedLine;

typedef struct {
    Sink *sink;
    Interner *tails;
    StringId latest_file;
    ARRAY(uint8_t) names;     /* a NameKind for each of the run's strings */
    ARRAY(LogLineKind) kinds; /* by tail; LOG_LINE_OTHER if no line began with it */
} KnownLines;

KnownLines log_known_open(Sink *sink, Interner *tails);
/* The quick way, for a line whose file an earlier line had. Fills in all but the number. */
bool log_known_recall(KnownLines *known, Text text, PlacedLine *line);
PlacedLine log_known_learn(KnownLines *known, const LogLine *parsed, uint64_t number);
void log_known_free(KnownLines *known);

Location log_location(Sink *sink, LogPlace place);

#endif
