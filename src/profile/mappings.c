#include "profile/mappings.h"

enum {
    LOOKUPS_MOST = 1 << 18,
    PAGE_BYTES = 1 << 12,
    MAPPINGS_SEARCHED = 1 << 16, /* Linux lets a process have no more at once */
};

/* The newest mapping, from `id` back, that overlaps the `size` bytes at `start`. */
static uint32_t search_mappings(const Mappings *mappings, uint32_t id, uint64_t start,
                                uint64_t size) {
    for (size_t step = 0; id != NO_ID && step < MAPPINGS_SEARCHED; step++) {
        const Mapping *mapping = &mappings->list.items[id];
        if (start - mapping->start < mapping->length ||
            (mapping->length && mapping->start - start < size))
            return id;
        id = mapping->older;
    }
    return NO_ID;
}

static uint32_t look_up(Mappings *mappings, uint32_t newest, uint64_t start, uint64_t size) {
    if (mappings->lookups.count == LOOKUPS_MOST) {
        keyset_free(&mappings->lookups);
        mappings->lookups = (KeySet){0};
        mappings->found.count = 0;
    }
    const uint64_t key[] = {newest, start, size};
    uint32_t id = KEYSET_ADD(&mappings->lookups, key);
    if (id == mappings->found.count)
        ARRAY_PUSH(mappings->found, search_mappings(mappings, newest, start, size));
    return mappings->found.items[id];
}

/* The kernel maps whole pages, so one search serves a page. But `perf inject --jit` adds a mapping
 * for each compiled function, and several of those share a page. */
const Mapping *mappings_find(Mappings *mappings, uint32_t newest, uint64_t address) {
    uint32_t id = look_up(mappings, newest, address - address % PAGE_BYTES, PAGE_BYTES);
    if (id == NO_ID)
        return NULL;
    if (address - mappings->list.items[id].start >= mappings->list.items[id].length)
        id = look_up(mappings, id, address, 1);
    return id == NO_ID ? NULL : &mappings->list.items[id];
}

Mappings mappings_copy(const Mappings *mappings) {
    Mappings copy = {0};
    ARRAY_EACH(mapping, mappings->list)
        ARRAY_PUSH(copy.list, *mapping);
    return copy;
}

void mappings_free(Mappings *mappings) {
    ARRAY_FREE(mappings->list);
    keyset_free(&mappings->lookups);
    ARRAY_FREE(mappings->found);
    *mappings = (Mappings){0};
}
