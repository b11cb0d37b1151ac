/* The message of one of GCC's records, turned into a remark's name and arguments. */
#ifndef OPTSCOPE_REMARKS_READ_GCC_MESSAGE_H
#define OPTSCOPE_REMARKS_READ_GCC_MESSAGE_H

#include "remarks/read/formats.h"

typedef enum { PART_WORDS, PART_EXPRESSION, PART_STATEMENT, PART_SYMBOL } GccPartKind;

/* A piece of a message, or a frame of an inlining chain. It borrows its text. */
typedef struct {
    GccPartKind kind;
    Text text;
    Location location;
} GccPart;

typedef struct {
    const GccPart *items;
    size_t count;
} GccParts;

/* Most names and arguments came a moment ago, and are known by their hashes alone; see
 * hash_for_lookup. */
enum { GCC_RECENT_NAMES = 256, GCC_RECENT_ARGUMENTS = 2048 };

typedef struct {
    uint64_t hash; /* 0 in a free place */
    uint32_t id;
} GccRecent;

/* For one run. Reused from record to record. A zeroed one is ready; its owner calls
 * gcc_message_free. */
typedef struct {
    StringId name;
    StringId caller; /* NO_ID unless it is about a call */
    IdArray arguments;
    Buffer scratch;
    GccRecent recent_names[GCC_RECENT_NAMES], recent_arguments[GCC_RECENT_ARGUMENTS];
} GccMessage;

/* GCC appends whatever it says next without a location, even about other code. In a message that
 * `is_one_line`, such a tail becomes a stray. `asides` are arguments to add, or NULL. */
void gcc_message_read(GccMessage *message, Sink *sink, GccParts parts, const IdArray *asides,
                      bool is_one_line);
void gcc_message_free(GccMessage *message);

#endif
