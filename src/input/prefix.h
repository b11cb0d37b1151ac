/* Drops what a log collector or a mail program put before each line. The prefix is whatever stood
 * before the first line of a record; later lines lose a prefix of the same shape, in which
 * numbers, dates and log levels may differ. A zeroed Prefix drops nothing. */
#ifndef OPTSCOPE_INPUT_PREFIX_H
#define OPTSCOPE_INPUT_PREFIX_H

#include "base/text.h"

enum { PREFIX_LIMIT = 256 };

typedef struct {
    char bytes[PREFIX_LIMIT];
    size_t length;
} PrefixSample;

typedef struct {
    bool in_use;
    PrefixSample proven; /* seen on two lines */
    PrefixSample fresh;  /* seen on one, so it may end in output that lacked its newline */
} Prefix;

typedef enum {
    PREFIX_DROPPED,
    PREFIX_ABSENT,
    PREFIX_OF_ANOTHER, /* the same collector took the line from another container or program */
} PrefixMatch;

void prefix_learn(Prefix *prefix, Text sample);
/* Shortens the line only if the result is PREFIX_DROPPED. */
PrefixMatch prefix_drop(Prefix *prefix, Text *line);
/* Whether it ends inside a field of JSON, where the text that follows is escaped. */
bool prefix_opens_json_string(Text prefix);

#endif
