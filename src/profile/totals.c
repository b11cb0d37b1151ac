#include "profile/totals.h"

#include "machine/clones.h"
#include "profile/frames.h"

static uint32_t add_function(ProfileIndex *index, uint32_t binary, StringId symbol, Time time) {
    const uint32_t key[] = {index->binaries.items[binary].path, symbol};
    uint32_t id = KEYSET_ADD(&index->function_keys, key);
    if (id == index->timing.functions.count)
        ARRAY_PUSH(index->timing.functions,
                   (TimedFunction){.binary = key[0],
                                   .symbol = symbol,
                                   .problem = NO_ID,
                                   .input = index->binaries.items[binary].input,
                                   .is_system = index->binaries.items[binary].is_system,
                                   .start = NO_CODE_PLACE,
                                   .hottest_line = NO_ID});
    time_add(&index->timing.functions.items[id].time, time);
    return id;
}

static bool is_more_telling(const TimedLine *line, const TimedLine *other) {
    if (!line->time.samples)
        return false;
    if (!other->time.samples)
        return true;
    if (!line->line != !other->line)
        return line->line != 0;
    return line->time.weight > other->time.weight;
}

static uint32_t add_line(ProfileIndex *index, uint32_t function, CodePlace place, Time time) {
    Timing *timing = &index->timing;
    const uint32_t key[] = {function, place.file, place.line};
    uint32_t id = KEYSET_ADD(&index->line_keys, key);
    if (id == timing->lines.count) {
        uint32_t file = KEYSET_FIND(&index->files.paths, place.file);
        StringId name = file == NO_ID ? NO_ID : index->files.names.items[file];
        ARRAY_PUSH(timing->lines, (TimedLine){function, place.file, name, place.line});
    }
    time_add(&timing->lines.items[id].time, time);
    uint32_t *hottest = &timing->functions.items[function].hottest_line;
    if (*hottest == NO_ID ||
        is_more_telling(&timing->lines.items[id], &timing->lines.items[*hottest]))
        *hottest = id;
    return id;
}

static void add_place(ProfileIndex *index, Extent extent, CodePlace place, Time time) {
    RoutinePlace key = {(uint32_t)index->routines.count, extent, place};
    uint32_t id = KEYSET_ADD(&index->places, key);
    ARRAY_COVER(index->place_times, id);
    time_add(&index->place_times.items[id], time);
}

/* A macro or a recursion puts several calls at one place, which has the time once. */
static void add_stretch(ProfileIndex *index, const Routine *routine, const Stretch *stretch) {
    Frame frame = stretch_frame(stretch);
    add_line(index, routine->function, frame.place, stretch->time);
    add_place(index, EXTENT_LINE, (CodePlace){frame.place.file, frame.place.line}, stretch->time);
    KeySet seen = {0};
    while (frame_step_out(routine, &frame))
        if (KEYSET_ADD_IF_NEW(&seen, frame.place))
            add_place(index, EXTENT_CALL, frame.place, stretch->time);
    keyset_free(&seen);
}

static void add_name(ProfileIndex *index, StringId name) {
    uint32_t id = KEYSET_ADD(&index->names, name), own = (uint32_t)index->routines.count;
    ARRAY_COVER(index->named_routines, id);
    const RoutineLink *next = index->named_routines.items[id];
    if (next && next->routine == own)
        return;
    RoutineLink *link = ARENA_NEW(&index->arena, RoutineLink, 1);
    *link = (RoutineLink){own, next};
    index->named_routines.items[id] = link;
}

/* "scale.isra.0.cold" is found as that, as "scale.isra.0" and as "scale"; and, if it has lines, as
 * any function. */
static void add_names(Run *run, const Routine *routine) {
    if (routine->stretch_count)
        add_name(run_profile(run), NO_ID);
    for (size_t i = 0; i < routine->symbol_count; i++) {
        Text name = run_text(run, routine->symbols[i]);
        do
            add_name(run_profile(run), interner_add(&run->strings, name));
        while (!routine->is_go && clone_take_suffix(&name));
    }
}

uint32_t totals_add_routine(Run *run, uint32_t binary, Routine routine) {
    ProfileIndex *index = run_profile(run);
    StringId symbol = routine.symbols[0];
    if (!routine.is_go)
        symbol = interner_add(&run->strings, clone_origin(run_text(run, symbol)));
    routine.function = add_function(index, binary, symbol, routine.time);
    TimedFunction *function = &index->timing.functions.items[routine.function];
    if (routine.time.samples)
        function->instructions += routine.instructions;
    if (routine.stretch_count && (function->start.file == NO_ID || symbol == routine.symbols[0]))
        function->start = stretch_outermost_place(&routine, routine.stretches);
    if (!routine.stretch_count)
        add_line(index, routine.function, NO_CODE_PLACE, routine.time);
    for (size_t i = 0; i < routine.stretch_count; i++)
        if (routine.stretches[i].time.samples)
            add_stretch(index, &routine, &routine.stretches[i]);
    if (routine.time.samples)
        add_names(run, &routine);
    ARRAY_PUSH(index->routines, routine);
    return (uint32_t)index->routines.count - 1;
}

uint32_t totals_add_unnamed(Run *run, uint32_t binary, Time time) {
    ProfileIndex *index = run_profile(run);
    uint32_t function = add_function(index, binary, NO_ID, time);
    add_line(index, function, NO_CODE_PLACE, time);
    return function;
}

uint32_t totals_add_site(Run *run, Site site) {
    ProfileIndex *index = run_profile(run);
    const uint32_t key[] = {site.function, site.routine, site.instruction,
                            site.follows_system_call};
    uint32_t id = KEYSET_ADD(&index->site_keys, key);
    if (id < index->sites.count)
        return id;
    const Routine *routine = site_routine(index, &site);
    site.stretch = routine ? routine_stretch(routine, site.instruction) : NULL;
    Frame innermost = site.stretch ? stretch_frame(site.stretch) : (Frame){NO_CODE_PLACE, NO_ID};
    site.line_count = 1;
    for (Frame frame = innermost; frame_step_out(routine, &frame);)
        site.line_count++;
    uint32_t *lines = ARENA_NEW(&index->arena, uint32_t, site.line_count);
    for (size_t i = 0; i < site.line_count; i++) {
        lines[i] = add_line(index, site.function, innermost.place, (Time){0});
        frame_step_out(routine, &innermost);
    }
    site.lines = lines;
    ARRAY_PUSH(index->sites, site);
    return id;
}

uint32_t totals_add_unknown_caller(Run *run) {
    ProfileIndex *index = run_profile(run);
    if (index->timing.unknown_caller == NO_ID) {
        Binary nowhere = {interner_add(&run->strings, TEXT("[unknown caller]")), NO_ID,
                          index->recordings.items[0].input, .is_system = true};
        index->timing.unknown_caller =
            totals_add_unnamed(run, profile_index_binary(index, nowhere), (Time){0});
    }
    return totals_add_site(run, (Site){index->timing.unknown_caller, NO_ID, NO_ID});
}
