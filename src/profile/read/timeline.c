#include "profile/read/timeline.h"

#include "base/number.h"
#include "base/sort.h"

enum { QUEUE_MOST = 1 << 20, QUEUED_STACK_BYTES_MOST = 48 << 20 };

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
    mapping.process = moment.process;
    moment.kind = MOMENT_MAP;
    moment.mapping = (uint32_t)timeline->mappings.list.count;
    ARRAY_PUSH(timeline->mappings.list, mapping);
    timeline_add(timeline, moment);
}

static size_t size_of_stack(const SampleStack *stack) {
    return sizeof *stack + stack->registers.length + stack->chain.length + stack->bytes.length;
}

static Text copy_to(char **room, Text part) {
    Text copy = {*room, part.length};
    if (part.length)
        memcpy(*room, part.data, part.length);
    *room += part.length;
    return copy;
}

void timeline_add_with_stack(Timeline *timeline, Moment sample, const SampleStack *stack) {
    SampleStack *copy = memory_resize(NULL, size_of_stack(stack), 1);
    char *room = (char *)(copy + 1);
    copy->register_mask = stack->register_mask;
    copy->registers = copy_to(&room, stack->registers);
    copy->chain = copy_to(&room, stack->chain);
    copy->bytes = copy_to(&room, stack->bytes);
    timeline->queued_stack_bytes += size_of_stack(copy);
    sample.sample.stack = copy;
    timeline_add(timeline, sample);
}

uint32_t timeline_binary_named(Timeline *timeline, Sink *sink, Text name) {
    return profile_index_binary(&timeline->counts,
                                (Binary){sink_intern(sink, name), NO_ID, sink->input});
}

static uint32_t *newest_mapping(Timeline *timeline, uint32_t process) {
    uint32_t id = KEYSET_ADD(&timeline->processes, process);
    if (id == timeline->newest.count)
        ARRAY_PUSH(timeline->newest, NO_ID);
    return &timeline->newest.items[id];
}

static SampledAddress find_address(Timeline *timeline, Sink *sink, const Moment *moment,
                                   uint32_t newest) {
    SampledAddress address = {0, moment->sample.binary, moment->sample.event};
    if (address.binary != NO_ID)
        return address;
    const Mapping *mapping = mappings_find(&timeline->mappings, newest, moment->sample.address);
    address.binary =
        mapping ? mapping->binary : timeline_binary_named(timeline, sink, TEXT("[unknown]"));
    address.offset = mapping ? mapping_offset(mapping, moment->sample.address) : 0;
    return address;
}

static void count_sample(Timeline *timeline, Sink *sink, const Moment *moment) {
    uint32_t newest = *newest_mapping(timeline, moment->process);
    SampledAddress address = find_address(timeline, sink, moment, newest);
    profile_index_add(&timeline->counts, address, (Time){1, (double)moment->sample.period});
    SampleStack *stack = moment->sample.stack;
    LoggedSample logged = {moment->time,
                           moment->sample.period,
                           address.offset,
                           address.binary,
                           newest,
                           moment->sample.event,
                           moment->sample.binary != NO_ID,
                           moment->sample.address,
                           moment->process};
    if (!stack) {
        StringId path = timeline->counts.binaries.items[address.binary].path;
        if (text_is(run_text(sink->run, path), GENERATED_BINARY))
            ARRAY_PUSH(timeline->generated, logged);
        return;
    }
    stack_log_add(&timeline->stacks, &logged, stack);
    timeline->queued_stack_bytes -= size_of_stack(stack);
    free(stack);
}

static void apply(Timeline *timeline, Sink *sink, const Moment *moment) {
    uint32_t newest = NO_ID;
    switch (moment->kind) {
    case MOMENT_SAMPLE: count_sample(timeline, sink, moment); return;
    case MOMENT_MAP:
        newest = moment->mapping;
        timeline->mappings.list.items[newest].older = *newest_mapping(timeline, moment->process);
        break;
    case MOMENT_FORK: newest = *newest_mapping(timeline, moment->parent); break;
    case MOMENT_EXEC:
        ARRAY_PUSH(timeline->programs, moment->program);
        unsampled_note_start(&timeline->unsampled, moment->process, moment->time);
        break;
    case MOMENT_RUN:
        unsampled_note_start(&timeline->unsampled, moment->process, moment->time);
        return;
    case MOMENT_STOP:
        unsampled_note_stop(&timeline->unsampled, moment->process, moment->time);
        return;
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
    if (timeline->queue.count >= QUEUE_MOST ||
        timeline->queued_stack_bytes >= QUEUED_STACK_BYTES_MOST)
        flush(timeline, sink, 0, timeline->queue.count / 2);
    if (timeline->counts.addresses.count > PROFILE_ADDRESSES_MOST)
        sink_refuse(sink, 0, "it is over the limit of %s different addresses",
                    GROUPED(PROFILE_ADDRESSES_MOST));
    else if (MAX(timeline->mappings.list.count, timeline->newest.count) > TIMELINE_MAPPINGS_MOST)
        sink_refuse(sink, 0, "it is over the limit of %s mappings or processes",
                    GROUPED(TIMELINE_MAPPINGS_MOST));
}

void timeline_add_unsampled(Timeline *timeline, Sink *sink, uint32_t event, bool has_stacks) {
    flush(timeline, sink, UINT64_MAX, 0);
    Time sampled = {0};
    for (uint32_t id = 0; id < timeline->counts.addresses.count; id++)
        if (profile_address(&timeline->counts, id)->quantity == event)
            time_add(&sampled, timeline->counts.address_times.items[id]);
    uint64_t count = unsampled_count(&timeline->unsampled, sampled);
    if (!count)
        return;
    LoggedSample sample = {.period = (uint64_t)(sampled.weight / (double)sampled.samples),
                           .mappings = NO_ID,
                           .event = event,
                           .binary = timeline_binary_named(timeline, sink, TEXT(UNSAMPLED_BINARY))};
    profile_index_add(&timeline->counts, (SampledAddress){0, sample.binary, event},
                      (Time){count, (double)count * (double)sample.period});
    for (uint64_t i = 0; has_stacks && i < count; i++)
        stack_log_add(&timeline->stacks, &sample, &(SampleStack){0});
}

/* The number that a binary of the recording has in the run. */
static uint32_t export_binary(const Timeline *timeline, ProfileIndex *index, uint32_t id) {
    Binary binary = timeline->counts.binaries.items[id];
    uint32_t identified = KEYSET_FIND(&timeline->identified, binary.path);
    if (binary.build_id == NO_ID && identified != NO_ID)
        binary.build_id = timeline->build_ids.items[identified];
    return profile_index_binary(index, binary);
}

static void export_counts(const Timeline *timeline, ProfileIndex *index, const StringId *quantities,
                          Recording *recording) {
    const ProfileIndex *counts = &timeline->counts;
    for (uint32_t id = 0; id < counts->addresses.count; id++) {
        SampledAddress address = *profile_address(counts, id);
        address.quantity = quantities[address.quantity];
        if (address.quantity == NO_ID)
            continue;
        address.binary = export_binary(timeline, index, address.binary);
        Time time = counts->address_times.items[id];
        ARRAY_PUSH(recording->tallies, (Tally){profile_index_add(index, address, time), time});
    }
}

/* A launcher such as env comes before the program itself, so one name would not do. Those that
 * follow may start in any order. */
static StringId join_programs(const Timeline *timeline, Sink *sink) {
    enum { PROGRAMS_NAMED = 2 };
    Buffer names = {0};
    for (size_t i = 0; i < MIN(timeline->programs.count, PROGRAMS_NAMED); i++)
        buffer_printf(&names, "%s ", run_text(sink->run, timeline->programs.items[i]).data);
    buffer_add(&names, buffer_text(&timeline->command));
    StringId joined = names.length ? sink_intern(sink, buffer_text(&names)) : NO_ID;
    buffer_free(&names);
    return joined;
}

void timeline_finish(Timeline *timeline, Sink *sink, const StringId *quantities,
                     size_t event_count) {
    flush(timeline, sink, UINT64_MAX, 0);
    ProfileIndex *index = run_profile(sink->run);
    Recording recording = {sink->input, join_programs(timeline, sink),
                           .stack_log = stack_log_close(&timeline->stacks)};
    if (timeline->stacks.failure)
        sink_warn(sink, PROBLEM_LOSS, 0,
                  "its stacks cannot be kept in /tmp, so there are no call chains: %s",
                  strerror(timeline->stacks.failure));
    export_counts(timeline, index, quantities, &recording);
    ARRAY_EACH(sample, timeline->generated)
        ARRAY_PUSH(recording.generated, *sample);
    if (recording.stack_log >= 0 || recording.generated.count) {
        recording.mappings = mappings_copy(&timeline->mappings);
        for (uint32_t id = 0; id < timeline->counts.binaries.count; id++)
            ARRAY_PUSH(recording.binaries, export_binary(timeline, index, id));
        for (size_t event = 0; event < event_count; event++)
            ARRAY_PUSH(recording.quantities, quantities[event]);
    }
    ARRAY_PUSH(index->recordings, recording);
    ARRAY_FREE(timeline->queue);
    mappings_free(&timeline->mappings);
    keyset_free(&timeline->processes);
    ARRAY_FREE(timeline->newest);
    ARRAY_FREE(timeline->programs);
    buffer_free(&timeline->command);
    ARRAY_FREE(timeline->generated);
    unsampled_free(&timeline->unsampled);
    profile_index_free(&timeline->counts);
    keyset_free(&timeline->identified);
    ARRAY_FREE(timeline->build_ids);
}
