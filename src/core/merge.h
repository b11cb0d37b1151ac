/* How the ids of one run translate into another's while the first is merged into the second. */
#ifndef OPTSCOPE_CORE_MERGE_H
#define OPTSCOPE_CORE_MERGE_H

#include "base/intern.h"

typedef struct {
    const StringId *strings;
    uint32_t first_input; /* what input 0 becomes */
} MergeMap;

static inline StringId merge_string(const MergeMap *map, StringId id) {
    return id == NO_ID ? NO_ID : map->strings[id];
}

#endif
