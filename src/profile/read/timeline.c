#include "profile/read/timeline.h"

#include "base/number.h"
#include "base/sort.h"
#include "profile/read/formats.h"

enum {
    QUEUE_MOST = 1 << 20,
    LOOKUPS_MOST = 1 << 18,
    PAGE_BYTES = 1 << 12,
    MAPPINGS_SEARCHED = 1 << 16, /* Linux lets a process have no more at once */
};

void timeline_add(Timeline *timeline, Moment moment) {
    timeline->latest_time = MAX(timeline->latest_time, moment.time);
    timeline->added_time = moment.time;
    ARRAY_PUSH(timeline->queue, moment);
}

void timeline_map(Timeline *timeline, Moment moment, Mapping mapping, Binary binary) {
    mapping.binary = profile_index_binary(&timeline->counts, binary);
    Binary *known = &timeline->counts.binaries.items[mapping.binary];
    if (mapping.length > known->map_length) {
        known->map_offset = mapping.offset;
        known->map_length = mapping.length;
    }
    moment.kind = MOMENT_MAP;
    moment.mapping = (uint32_t)timeline->mappings.count;
    ARRAY_PUSH(timeline->mappings, mapping);
    timeline_add(timeline, moment);
}

void timeline_count_in(Timeline *timeline, Binary binary, uint32_t event, uint64_t period) {
    SampledAddress address = {0, profile_index_binary(&timeline->counts, binary), event};
    profile_index_add(&timeline->counts, address, (Time){1, (double)period});
}

static uint32_t *newest_mapping(Timeline *timeline, uint32_t process) {
    uint32_t id = KEYSET_ADD(&timeline->processes, process);
    if (id == timeline->newest.count)
        ARRAY_PUSH(timeline->newest, NO_ID);
    return &timeline->newest.items[id];
}

/* The newest mapping, from `id` back, that overlaps the `size` bytes at `start`. */
static uint32_t search_mappings(const Timeline *timeline, uint32_t id, uint64_t start,
                                uint64_t size) {
    for (size_t step = 0; id != NO_ID && step < MAPPINGS_SEARCHED; step++) {
        const Mapping *mapping = &timeline->mappings.items[id];
        if (start - mapping->start < mapping->length ||
            (mapping->length && mapping->start - start < size))
            return id;
        id = mapping->older;
    }
    return NO_ID;
}

static uint32_t look_up(Timeline *timeline, uint32_t newest, uint64_t start, uint64_t size) {
    if (timeline->lookups.count == LOOKUPS_MOST) {
        keyset_free(&timeline->lookups);
        timeline->lookups = (KeySet){0};
        timeline->found_mappings.count = 0;
    }
    const uint64_t key[] = {newest, start, size};
    uint32_t id = KEYSET_ADD(&timeline->lookups, key);
    if (id == timeline->found_mappings.count)
        ARRAY_PUSH(timeline->found_mappings, search_mappings(timeline, newest, start, size));
    return timeline->found_mappings.items[id];
}

/* The kernel maps whole pages, so one search serves a page. But `perf inject --jit` adds a mapping
 * for each compiled function, and several of those share a page. */
static uint32_t find_mapping(Timeline *timeline, uint32_t newest, uint64_t address) {
    uint32_t id = look_up(timeline, newest, address - address % PAGE_BYTES, PAGE_BYTES);
    if (id == NO_ID)
        return NO_ID;
    const Mapping *mapping = &timeline->mappings.items[id];
    return address - mapping->start < mapping->length ? id : look_up(timeline, id, address, 1);
}

static void count_sample(Timeline *timeline, Sink *sink, const Moment *moment) {
    uint32_t newest = *newest_mapping(timeline, moment->process);
    uint32_t id = find_mapping(timeline, newest, moment->sample.address);
    if (id == NO_ID) {
        Binary unknown = {sink_intern(sink, TEXT("[unknown]")), NO_ID, sink->input};
        timeline_count_in(timeline, unknown, moment->sample.event, moment->sample.period);
        return;
    }
    const Mapping *mapping = &timeline->mappings.items[id];
    SampledAddress address = {moment->sample.address - mapping->start + mapping->offset,
                              mapping->binary, moment->sample.event};
    profile_index_add(&timeline->counts, address, (Time){1, (double)moment->sample.period});
}

static void apply(Timeline *timeline, Sink *sink, const Moment *moment) {
    uint32_t newest = NO_ID;
    switch (moment->kind) {
    case MOMENT_SAMPLE: count_sample(timeline, sink, moment); return;
    case MOMENT_MAP:
        newest = moment->mapping;
        timeline->mappings.items[newest].older = *newest_mapping(timeline, moment->process);
        break;
    case MOMENT_FORK: newest = *newest_mapping(timeline, moment->parent); break;
    case MOMENT_EXEC: break;
    }
    *newest_mapping(timeline, moment->process) = newest;
}

/* Applies the moments up to that time, and more if over `kept_most` would be left. */
static void flush(Timeline *timeline, Sink *sink, uint64_t until, size_t kept_most) {
    Moment *waiting = timeline->queue.items;
    size_t count = timeline->queue.count;
    uint32_t *order = MEMORY_NEW(uint32_t, count);
    uint64_t *times = MEMORY_NEW(uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        order[i] = i;
        times[i] = waiting[i].time;
    }
    sort_by_keys(order, times, count);
    timeline->queue.items = NULL;
    timeline->queue.count = timeline->queue.capacity = 0;
    for (size_t i = 0; i < count; i++) {
        if (times[i] <= until || count - i > kept_most)
            apply(timeline, sink, &waiting[order[i]]);
        else
            ARRAY_PUSH(timeline->queue, waiting[order[i]]);
    }
    free(times);
    free(order);
    free(waiting);
}

/* perf promises that no record to come is older than the newest one of the previous round. */
void timeline_end_round(Timeline *timeline, Sink *sink) {
    flush(timeline, sink, timeline->round_time, QUEUE_MOST);
    timeline->round_time = timeline->latest_time;
}

void timeline_identify(Timeline *timeline, StringId path, StringId build_id) {
    if (KEYSET_ADD_IF_NEW(&timeline->identified, path))
        ARRAY_PUSH(timeline->build_ids, build_id);
}

void timeline_check(Timeline *timeline, Sink *sink) {
    if (timeline->queue.count >= QUEUE_MOST)
        flush(timeline, sink, 0, QUEUE_MOST / 2);
    if (timeline->counts.addresses.count > PROFILE_ADDRESSES_MOST)
        sink_refuse(sink, 0, "it is over the limit of %s different addresses",
                    GROUPED(PROFILE_ADDRESSES_MOST));
    else if (MAX(timeline->mappings.count, timeline->newest.count) > TIMELINE_MAPPINGS_MOST)
        sink_refuse(sink, 0, "it is over the limit of %s mappings or processes",
                    GROUPED(TIMELINE_MAPPINGS_MOST));
}

void timeline_finish(Timeline *timeline, Sink *sink, const StringId *quantities) {
    flush(timeline, sink, UINT64_MAX, 0);
    ProfileIndex *index = run_profile(sink->run), *counts = &timeline->counts;
    for (uint32_t id = 0; id < counts->addresses.count; id++) {
        SampledAddress address = *profile_address(counts, id);
        address.quantity = quantities[address.quantity];
        if (address.quantity == NO_ID)
            continue;
        Binary binary = counts->binaries.items[address.binary];
        uint32_t identified = KEYSET_FIND(&timeline->identified, binary.path);
        if (binary.build_id == NO_ID && identified != NO_ID)
            binary.build_id = timeline->build_ids.items[identified];
        address.binary = profile_index_binary(index, binary);
        profile_index_add(index, address, counts->address_times.items[id]);
    }
    ARRAY_FREE(timeline->queue);
    ARRAY_FREE(timeline->mappings);
    keyset_free(&timeline->processes);
    ARRAY_FREE(timeline->newest);
    keyset_free(&timeline->lookups);
    ARRAY_FREE(timeline->found_mappings);
    profile_index_free(counts);
    keyset_free(&timeline->identified);
    ARRAY_FREE(timeline->build_ids);
}
