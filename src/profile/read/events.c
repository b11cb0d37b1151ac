#include "profile/read/events.h"

#include "base/number.h"
#include "machine/bytes.h"
#include "profile/read/formats.h"

#include <inttypes.h>

enum { TYPE_HARDWARE, TYPE_SOFTWARE };
enum { WORD = 8, HALF_WORD = 4 };

void perf_events_add(PerfEvents *events, Sink *sink, Text attributes, Text ids) {
    enum {
        TYPE = 0,
        CONFIG = 8,
        PERIOD = 16,
        FIELDS = 24,
        COUNTERS = 32,
        FLAGS = 40,
        BRANCHES = 72,
        REGISTERS = 80
    };
    enum { EXCLUDE_KERNEL = 1 << 5, SAMPLE_ID_ALL = 1 << 18, CONTEXT_SWITCH = 1 << 26 };
    uint64_t flags = number_at(attributes, FLAGS, WORD);
    if (events->list.count == PERF_EVENTS_MOST) {
        sink_refuse(sink, 0, "it is over the limit of %s events", GROUPED(PERF_EVENTS_MOST));
        return;
    }
    for (size_t at = 0; at + WORD <= ids.length; at += WORD) {
        uint64_t id = number_at(ids, at, WORD);
        if (KEYSET_ADD_IF_NEW(&events->ids, id))
            ARRAY_PUSH(events->id_events, (uint32_t)events->list.count);
    }
    ARRAY_PUSH(events->list, (PerfEvent){.name = NO_ID,
                                         .type = number_at(attributes, TYPE, HALF_WORD),
                                         .config = number_at(attributes, CONFIG, WORD),
                                         .fields = number_at(attributes, FIELDS, WORD),
                                         .counter_format = number_at(attributes, COUNTERS, WORD),
                                         .branch_format = number_at(attributes, BRANCHES, WORD),
                                         .register_mask = number_at(attributes, REGISTERS, WORD),
                                         .period = number_at(attributes, PERIOD, WORD),
                                         .stamps_all = flags & SAMPLE_ID_ALL,
                                         .leaves_out_kernel = flags & EXCLUDE_KERNEL,
                                         .notes_switches = flags & CONTEXT_SWITCH});
}

PerfEvent *perf_events_find(const PerfEvents *events, uint64_t id) {
    uint32_t known = KEYSET_FIND(&events->ids, id);
    return known == NO_ID ? NULL : &events->list.items[events->id_events.items[known]];
}

bool perf_event_is_clock(const PerfEvent *event) {
    enum { TASK_CLOCK = 1 };
    return event->type == TYPE_SOFTWARE && event->config <= TASK_CLOCK;
}

static void set_name(PerfEvent *event, Sink *sink, Text padded) {
    Text name = text_head(padded, strnlen(padded.data, padded.length));
    if (event && name.length)
        event->name = sink_intern(sink, name);
}

/* Two counts, and then for each event: its attributes, the number of its ids, the length of its
 * name, the name, and the ids. */
void perf_events_name(PerfEvents *events, Sink *sink, Text feature) {
    size_t count = (size_t)number_at(feature, 0, HALF_WORD);
    size_t attributes_size = (size_t)number_at(feature, HALF_WORD, HALF_WORD);
    Text rest = text_from(feature, WORD);
    for (size_t i = 0; i < MIN(count, events->list.count); i++) {
        rest = text_from(rest, attributes_size);
        size_t id_count = (size_t)number_at(rest, 0, HALF_WORD);
        Text name = text_head(text_from(rest, WORD), (size_t)number_at(rest, HALF_WORD, HALF_WORD));
        Text ids = text_from(rest, WORD + name.length);
        PerfEvent *event = id_count ? perf_events_find(events, number_at(ids, 0, WORD)) : NULL;
        set_name(event ? event : &events->list.items[i], sink, name);
        rest = text_from(ids, id_count * WORD);
    }
}

void perf_events_update(PerfEvents *events, Sink *sink, Text body) {
    enum { KIND = 0, ID = 8, VALUE = 16, KIND_NAME = 2 };
    if (number_at(body, KIND, WORD) == KIND_NAME)
        set_name(perf_events_find(events, number_at(body, ID, WORD)), sink, text_from(body, VALUE));
}

/* The name of an event that the kernel defines for all processors, or NULL. */
static const char *generic_name(const PerfEvent *event) {
    enum { NAMED_TYPES = 2, NAMED_CONFIGS = 6 };
    static const char *const names[NAMED_TYPES][NAMED_CONFIGS] = {
        [TYPE_HARDWARE] = {"cycles", "instructions", "cache-references", "cache-misses", "branches",
                           "branch-misses"},
        [TYPE_SOFTWARE] = {"cpu-clock", "task-clock", "page-faults", "context-switches",
                           "cpu-migrations", "minor-faults"},
    };
    /* On a hybrid processor, the upper half names the kind of core. */
    uint64_t config = event->type == TYPE_HARDWARE ? event->config & UINT32_MAX : event->config;
    return event->type < NAMED_TYPES && config < NAMED_CONFIGS ? names[event->type][config] : NULL;
}

static StringId name_by_number(const PerfEvent *event, Sink *sink) {
    Buffer name = {0};
    if (generic_name(event))
        buffer_add_string(&name, generic_name(event));
    else
        buffer_printf(&name, "event %" PRIu64 ":%#" PRIx64, event->type, event->config);
    StringId id = sink_intern(sink, buffer_text(&name));
    buffer_free(&name);
    return id;
}

/* "cycles/P" for cpu_atom/cycles/P. A name that starts with no processor's PMU stays as it is. */
static Text without_core(Text name) {
    static const char *const cores[] = {"cpu/", "cpu_", "armv8_", "armv9_", "apple_"};
    for (size_t i = 0; i < COUNT_OF(cores); i++)
        if (text_starts(name, cores[i]) && text_contains(name, "/"))
            return text_from(name, text_find(name, "/") + 1);
    return name;
}

static bool is_modifier(char c) {
    return c && strchr("ukhIGHpPSDWebR", c);
}

/* "cycles" for cycles:u, cycles/period=9/ and cpu_core/cycles/P. */
static Text bare_name(Text name) {
    Text bare = without_core(name);
    bool has_core = bare.length < name.length;
    bare = text_head(bare, text_find(bare, "/"));
    if (!has_core && text_contains(name, "/") && !text_contains(name, "="))
        return name; /* an event of another PMU, such as msr/tsc/ */
    Text unmodified = bare;
    text_take_end_while(&unmodified, is_modifier);
    return text_take_end(&unmodified, ":") ? unmodified : bare;
}

static StringId quantity_of(const PerfEvent *event, Sink *sink) {
    static const char *const cycles[] = {"cycles", "cpu-cycles", "cpu_cycles"};
    static const char *const clocks[] = {"cpu-clock", "task-clock"};
    Text name = generic_name(event) ? text_of(generic_name(event))
                                    : bare_name(run_text(sink->run, event->name));
    if (text_is_among(name, cycles, COUNT_OF(cycles)))
        name = TEXT(QUANTITY_CYCLES);
    else if (text_is_among(name, clocks, COUNT_OF(clocks)))
        name = TEXT(QUANTITY_CLOCK);
    return sink_intern(sink, name);
}

/* On a hybrid processor, perf opens an event once for each kind of core, and each has only the
 * samples of its cores. Those form one group. Any other event is a group of its own. */
typedef struct {
    StringId quantity;
    uint64_t samples;
} Group;

typedef ARRAY(Group) Groups;

/* Returns each event's group; the caller frees that. */
static uint32_t *group_events(const PerfEvents *events, Sink *sink, Groups *groups) {
    uint32_t *group_of = array_of_no_ids(events->list.count);
    KeySet on_cores = {0}, keys = {0};
    IdArray repeats = {0}; /* by on_cores: how many events have that name on that kind of core */
    for (size_t i = 0; i < events->list.count; i++) {
        const PerfEvent *event = &events->list.items[i];
        StringId name = sink_intern(sink, without_core(run_text(sink->run, event->name)));
        StringId quantity = quantity_of(event, sink);
        uint64_t core = event->type == TYPE_HARDWARE ? event->config >> 32 : event->type;
        const uint64_t on_core[] = {name, core};
        uint32_t id = KEYSET_ADD(&on_cores, on_core);
        ARRAY_COVER(repeats, id);
        const uint32_t key[] = {name, quantity, repeats.items[id]++};
        group_of[i] = KEYSET_ADD(&keys, key);
        ARRAY_COVER(*groups, group_of[i]);
        groups->items[group_of[i]].quantity = quantity;
        groups->items[group_of[i]].samples += event->samples;
    }
    keyset_free(&on_cores);
    keyset_free(&keys);
    ARRAY_FREE(repeats);
    return group_of;
}

/* Of two that count the same, the one with more samples is more exact. */
static bool is_better(const Run *run, const Group *group, const Group *other) {
    if (group->quantity == other->quantity)
        return group->samples > other->samples;
    return profile_quantity_rank(run_text(run, group->quantity)) <
           profile_quantity_rank(run_text(run, other->quantity));
}

static void report_left_out(const PerfEvents *events, Sink *sink, const StringId *quantities) {
    enum { NAMES_LISTED = 4 };
    Buffer used = {0}, others = {0};
    uint64_t samples = 0;
    size_t count = 0;
    for (size_t i = 0; i < events->list.count; i++) {
        const PerfEvent *event = &events->list.items[i];
        Text name = run_text(sink->run, event->name);
        if (event->samples && quantities[i] != NO_ID) {
            buffer_separate(&used, " + ");
            buffer_add(&used, name);
        } else if (event->samples) {
            samples += event->samples;
            if (count++ > NAMES_LISTED)
                continue;
            buffer_separate(&others, ", ");
            buffer_add(&others, count > NAMES_LISTED ? TEXT("and more") : name);
        }
    }
    if (samples)
        sink_warn(sink, PROBLEM_NOTICE, 0,
                  "of several events, %s is used; that leaves out %s sample%s of %s",
                  buffer_string(&used), COUNTED(samples), buffer_string(&others));
    buffer_free(&used);
    buffer_free(&others);
}

StringId *perf_events_choose(PerfEvents *events, Sink *sink) {
    ARRAY_EACH(event, events->list)
        if (event->name == NO_ID)
            event->name = name_by_number(event, sink);
    Groups groups = {0};
    uint32_t *group_of = group_events(events, sink, &groups);
    const Group *best = NULL;
    ARRAY_EACH(group, groups)
        if (group->samples && (!best || is_better(sink->run, group, best)))
            best = group;
    StringId *quantities = array_of_no_ids(events->list.count);
    for (size_t i = 0; i < events->list.count && best; i++) {
        StringId quantity = groups.items[group_of[i]].quantity;
        if (quantity_is_time(run_text(sink->run, best->quantity)) &&
            quantity_is_misses(run_text(sink->run, quantity)))
            quantities[i] = quantity;
        if (&groups.items[group_of[i]] != best || !events->list.items[i].samples)
            continue;
        quantities[i] = best->quantity;
        SampledEvent used = {events->list.items[i].name, best->quantity};
        KEYSET_ADD(&run_profile(sink->run)->events, used);
    }
    report_left_out(events, sink, quantities);
    free(group_of);
    ARRAY_FREE(groups);
    return quantities;
}

void perf_events_free(PerfEvents *events) {
    ARRAY_FREE(events->list);
    keyset_free(&events->ids);
    ARRAY_FREE(events->id_events);
}
