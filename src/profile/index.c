#include "profile/index.h"

#include <fcntl.h>
#include <unistd.h>

uint32_t profile_index_binary(ProfileIndex *index, Binary binary) {
    /* Without a build id, two profiles may mean different builds by one path. A linker makes a new
     * file, so the same inode is the same build. */
    uint64_t identity = binary.inode ? binary.inode : binary.input;
    const uint64_t key[] = {binary.path, binary.build_id, binary.build_id == NO_ID ? identity : 0};
    uint32_t id = KEYSET_ADD(&index->binary_keys, key);
    if (id == index->binaries.count)
        ARRAY_PUSH(index->binaries, binary);
    return id;
}

uint32_t profile_index_add(ProfileIndex *index, SampledAddress address, Time time) {
    uint32_t id = KEYSET_ADD(&index->addresses, address);
    ARRAY_COVER(index->address_times, id);
    time_add(&index->address_times.items[id], time);
    return id;
}

bool quantity_is_time(Text quantity) {
    return text_is(quantity, QUANTITY_CYCLES) || text_is(quantity, QUANTITY_CLOCK);
}

bool quantity_is_misses(Text quantity) {
    return text_is(quantity, QUANTITY_CACHE_MISSES) || text_is(quantity, QUANTITY_BRANCH_MISSES);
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

const Stretch *routine_stretch(const Routine *routine, uint32_t instruction) {
    size_t low = 0, high = routine->stretch_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (routine->stretches[middle].first <= instruction)
            low = middle + 1;
        else
            high = middle;
    }
    return low && instruction != NO_ID ? &routine->stretches[low - 1] : NULL;
}

static int by_instruction(const void *first, const void *second) {
    const Reference *a = first, *b = second;
    return ORDER(a->instruction, b->instruction);
}

const Reference *routine_reference(const Routine *routine, uint32_t instruction) {
    if (!routine->reference_count)
        return NULL;
    return bsearch(&(Reference){instruction}, routine->references, routine->reference_count,
                   sizeof(Reference), by_instruction);
}

bool routine_loop_nests(const Routine *routine, uint32_t loop, uint32_t around) {
    while (loop < around)
        loop = routine->loop_parents[loop];
    return loop == around;
}

/* `binaries` and `addresses` give the new numbers. */
static Recording copy_recording(const Recording *from, const MergeMap *map,
                                const uint32_t *binaries, const uint32_t *addresses) {
    Recording copy = {from->input + map->first_input, merge_string(map, from->programs),
                      .mappings = mappings_copy(&from->mappings)};
    copy.stack_log = from->stack_log < 0 ? -1 : fcntl(from->stack_log, F_DUPFD_CLOEXEC, 0);
    ARRAY_EACH(tally, from->tallies)
        ARRAY_PUSH(copy.tallies, (Tally){addresses[tally->address], tally->time});
    ARRAY_EACH(sample, from->generated)
        ARRAY_PUSH(copy.generated, *sample);
    ARRAY_EACH(binary, from->binaries)
        ARRAY_PUSH(copy.binaries, binaries[*binary]);
    ARRAY_EACH(quantity, from->quantities)
        ARRAY_PUSH(copy.quantities, merge_string(map, *quantity));
    return copy;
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
    uint32_t *addresses = MEMORY_NEW(uint32_t, more->addresses.count);
    for (uint32_t id = 0; id < more->addresses.count; id++) {
        SampledAddress address = *profile_address(more, id);
        address.binary = binaries[address.binary];
        address.quantity = merge_string(map, address.quantity);
        addresses[id] = profile_index_add(index, address, more->address_times.items[id]);
    }
    for (uint32_t id = 0; id < more->events.count; id++) {
        const SampledEvent *own = KEYSET_AT(&more->events, SampledEvent, id);
        SampledEvent event = {merge_string(map, own->name), merge_string(map, own->quantity)};
        KEYSET_ADD(&index->events, event);
    }
    ARRAY_EACH(recording, more->recordings)
        ARRAY_PUSH(index->recordings, copy_recording(recording, map, binaries, addresses));
    free(addresses);
    free(binaries);
}

static void free_chains(ProfileIndex *index) {
    ARRAY_EACH(recording, index->recordings) {
        if (recording->stack_log >= 0)
            close(recording->stack_log);
        ARRAY_FREE(recording->tallies);
        ARRAY_FREE(recording->generated);
        mappings_free(&recording->mappings);
        ARRAY_FREE(recording->binaries);
        ARRAY_FREE(recording->quantities);
    }
    ARRAY_FREE(index->recordings);
    keyset_free(&index->site_keys);
    ARRAY_FREE(index->sites);
    ARRAY_FREE(index->address_sites);
    keyset_free(&index->nodes);
    ARRAY_FREE(index->stacks);
    keyset_free(&index->snapshot_addresses);
    ARRAY_EACH(snapshots, index->snapshots)
        ARRAY_FREE(snapshots->kept);
    ARRAY_FREE(index->snapshots);
}

void profile_index_free(ProfileIndex *index) {
    free_chains(index);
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
