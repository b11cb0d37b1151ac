/* What the processes of one recording have mapped. A process is known by its newest mapping, from
 * which a list leads to the older ones. Nothing is ever removed, so that number goes on standing
 * for the process as it was at the time. A zeroed Mappings is empty; end with mappings_free. */
#ifndef OPTSCOPE_PROFILE_MAPPINGS_H
#define OPTSCOPE_PROFILE_MAPPINGS_H

#include "base/intern.h"

typedef struct {
    uint64_t start, length, offset;
    uint32_t binary;  /* its number in the recording */
    uint32_t older;   /* the process's mapping before it; a child shares its parent's */
    uint32_t process; /* that made it */
} Mapping;

typedef struct {
    ARRAY(Mapping) list;
    KeySet lookups; /* a newest mapping, and a page or an address that was looked up from it */
    IdArray found;  /* by those */
} Mappings;

/* NULL if the process has nothing at the address. */
const Mapping *mappings_find(Mappings *mappings, uint32_t newest, uint64_t address);
Mappings mappings_copy(const Mappings *mappings);
void mappings_free(Mappings *mappings);

/* The offset in the mapped file. */
static inline uint64_t mapping_offset(const Mapping *mapping, uint64_t address) {
    return address - mapping->start + mapping->offset;
}

#endif
