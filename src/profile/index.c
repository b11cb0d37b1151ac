#include "profile/index.h"

uint32_t profile_index_binary(ProfileIndex *index, Binary binary) {
    /* Without a build id, two profiles may mean different builds by one path. */
    const uint32_t key[] = {binary.path, binary.build_id,
                            binary.build_id == NO_ID ? binary.input : NO_ID};
    uint32_t id = KEYSET_ADD(&index->binary_keys, key);
    if (id == index->binaries.count)
        ARRAY_PUSH(index->binaries, binary);
    return id;
}

void profile_index_add(ProfileIndex *index, SampledAddress address, Time time) {
    uint32_t id = KEYSET_ADD(&index->addresses, address);
    ARRAY_COVER(index->address_times, id);
    time_add(&index->address_times.items[id], time);
}

unsigned profile_quantity_rank(Text quantity) {
    static const char *const best[] = {QUANTITY_CYCLES, QUANTITY_CLOCK};
    unsigned rank = 0;
    while (rank < COUNT_OF(best) && !text_is(quantity, best[rank]))
        rank++;
    return rank;
}

uint32_t profile_index_find_line(const ProfileIndex *index, uint32_t function, CodePlace place) {
    const uint32_t key[] = {function, place.file, place.line};
    return KEYSET_FIND(&index->line_keys, key);
}

void profile_index_merge(ProfileIndex *index, const ProfileIndex *more, const MergeMap *map) {
    uint32_t *binaries = MEMORY_NEW(uint32_t, more->binaries.count);
    for (size_t i = 0; i < more->binaries.count; i++) {
        Binary binary = more->binaries.items[i];
        binary.path = merge_string(map, binary.path);
        binary.build_id = merge_string(map, binary.build_id);
        binary.input += map->first_input;
        binaries[i] = profile_index_binary(index, binary);
    }
    for (uint32_t id = 0; id < more->addresses.count; id++) {
        SampledAddress address = *profile_address(more, id);
        address.binary = binaries[address.binary];
        address.quantity = merge_string(map, address.quantity);
        profile_index_add(index, address, more->address_times.items[id]);
    }
    for (uint32_t id = 0; id < more->events.count; id++) {
        const SampledEvent *own = KEYSET_AT(&more->events, SampledEvent, id);
        SampledEvent event = {merge_string(map, own->name), merge_string(map, own->quantity)};
        KEYSET_ADD(&index->events, event);
    }
    free(binaries);
}

void profile_index_free(ProfileIndex *index) {
    keyset_free(&index->binary_keys);
    ARRAY_FREE(index->binaries);
    keyset_free(&index->addresses);
    ARRAY_FREE(index->address_times);
    keyset_free(&index->events);
    ARRAY_FREE(index->routines);
    ARRAY_FREE(index->timing.functions);
    ARRAY_FREE(index->timing.lines);
    keyset_free(&index->function_keys);
    keyset_free(&index->line_keys);
    keyset_free(&index->names);
    ARRAY_FREE(index->named_routines);
    keyset_free(&index->files.paths);
    ARRAY_FREE(index->files.names);
    keyset_free(&index->places);
    ARRAY_FREE(index->place_times);
    keyset_free(&index->defined);
    keyset_free(&index->unread);
    arena_free(&index->arena);
}
