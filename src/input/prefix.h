/* Drops what a log collector or a mail program put before each line. The prefix is whatever stood
 * before the first line of a record; later lines lose a prefix of the same shape, in which
 * numbers, months and weekdays may differ. A zeroed Prefix drops nothing. */
#ifndef OPTSCOPE_INPUT_PREFIX_H
#define OPTSCOPE_INPUT_PREFIX_H

#include "base/text.h"

enum { PREFIX_LIMIT = 256 };

typedef struct {
    char sample[PREFIX_LIMIT];
    size_t length;
    bool confirmed; /* a second line had it, so it was no stray output before the first */
} Prefix;

void prefix_learn(Prefix *prefix, Text sample);
/* The line without the prefix, or unchanged if it has none. */
Text prefix_drop(Prefix *prefix, Text line);

#endif
