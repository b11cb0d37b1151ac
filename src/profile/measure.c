#include "profile/measure.h"

#include "base/path.h"
#include "machine/clones.h"
#include "profile/cache.h"
#include "profile/loops.h"

/* Those of that name, and their clones. */
static const RoutineLink *routines_named(const Study *study, StringId symbol) {
    const ProfileIndex *index = run_profile(study->run);
    uint32_t name = KEYSET_FIND(&index->names, symbol);
    return name == NO_ID ? NULL : index->named_routines.items[name];
}

uint32_t profile_find_function(Study *study, StringId symbol) {
    const ProfileIndex *index = run_profile(study->run);
    const Routine *hottest = NULL;
    if (symbol == NO_ID)
        return NO_ID;
    for (const RoutineLink *link = routines_named(study, symbol); link; link = link->next) {
        const Routine *routine = &index->routines.items[link->routine];
        if (!hottest || routine->time.weight > hottest->time.weight)
            hottest = routine;
    }
    return hottest ? hottest->function : NO_ID;
}

/* The routine's file that a compiler would call by this name, or NO_ID. Folders may differ, as
 * with -fdebug-prefix-map, if the symbol alone tells that this is the routine. */
static StringId find_file(const Run *run, const Routine *routine, StringId name, bool is_named) {
    StringId best = NO_ID;
    size_t best_fit = is_named && !routine->has_namesake ? 0 : PATH_SAME_FILE - 1;
    for (size_t i = 0; i < routine->file_count && name != NO_ID; i++) {
        size_t fit = path_fit(run_text(run, routine->files[i]), run_text(run, name));
        if (fit > best_fit) {
            best_fit = fit;
            best = routine->files[i];
        }
    }
    return best;
}

/* A run has many remarks for each routine and file. */
static StringId file_in(Study *study, uint32_t id, CodeSpot spot) {
    ProfileCache *cache = profile_cache(study);
    const Routine *routine = &run_profile(study->run)->routines.items[id];
    bool is_named = spot.symbol != NO_ID;
    const uint32_t key[] = {id, spot.place.file, is_named};
    uint32_t asked = KEYSET_ADD(&cache->asked_files, key);
    if (asked == cache->files.count)
        ARRAY_PUSH(cache->files, find_file(study->run, routine, spot.place.file, is_named));
    return cache->files.items[asked];
}

/* Whether the file is the source of a sampled function whose debug information was read. */
static bool is_described_file(Study *study, CodeSpot spot) {
    const ProfileIndex *index = run_profile(study->run);
    for (const RoutineLink *link = routines_named(study, NO_ID); link; link = link->next) {
        const Routine *routine = &index->routines.items[link->routine];
        StringId file = file_in(study, link->routine, spot);
        if (file != NO_ID && file == index->timing.functions.items[routine->function].start.file)
            return true;
    }
    return false;
}

/* Finding no samples means no time, unless they may be in code that could not be read. A function
 * without a symbol of its own may have been inlined there. */
static MaybeTime time_to_start_from(Study *study, CodeSpot spot, bool needs_lines) {
    const ProfileIndex *index = run_profile(study->run);
    bool is_known;
    if (spot.symbol == NO_ID)
        is_known = !index->timing.lacks_lines || is_described_file(study, spot);
    else if (routines_named(study, spot.symbol))
        is_known = true;
    else if (KEYSET_FIND(&index->defined, spot.symbol) != NO_ID)
        is_known = !needs_lines || KEYSET_FIND(&index->unread, spot.symbol) == NO_ID;
    else
        is_known = !index->lacks_own_code && !(needs_lines && index->timing.lacks_lines);
    return (MaybeTime){.is_known = is_known};
}

static Time time_at(const ProfileIndex *index, RoutinePlace key) {
    uint32_t id = KEYSET_FIND(&index->places, key);
    return id == NO_ID ? (Time){0} : index->place_times.items[id];
}

static MaybeTime measure_routine(Study *study, uint32_t id, CodeSpot spot, Extent extent) {
    CodePlace place = spot.place;
    const ProfileIndex *index = run_profile(study->run);
    const Routine *routine = &index->routines.items[id];
    if (!routine->stretch_count)
        return (MaybeTime){routine->time, extent == EXTENT_FUNCTION};
    StringId file = file_in(study, id, spot);
    if (extent == EXTENT_FUNCTION)
        return (MaybeTime){file == NO_ID && place.file != NO_ID ? (Time){0} : routine->time, true};
    if (extent == EXTENT_CALL && routine->lacks_calls)
        return (MaybeTime){.is_known = spot.symbol == NO_ID && file == NO_ID};
    RoutinePlace key = {id, extent, {file, place.line, extent == EXTENT_CALL ? place.column : 0}};
    return (MaybeTime){file == NO_ID ? (Time){0} : time_at(index, key), true};
}

MaybeTime profile_measure(Study *study, CodeSpot spot, Extent extent) {
    if (!run_timing(study->run) ||
        (extent == EXTENT_FUNCTION ? spot.symbol == NO_ID : spot.place.file == NO_ID))
        return (MaybeTime){0};
    MaybeTime sum = time_to_start_from(study, spot, extent != EXTENT_FUNCTION);
    for (const RoutineLink *link = routines_named(study, spot.symbol); link; link = link->next) {
        MaybeTime part = measure_routine(study, link->routine, spot, extent);
        time_add(&sum.time, part.time);
        sum.is_known &= part.is_known;
    }
    if (sum.is_known && extent != EXTENT_FUNCTION && spot.symbol != NO_ID)
        time_add(&sum.time, inlined_time(study, spot, extent));
    return sum;
}

typedef struct {
    Study *study;
    TimedLoop *loops;
    KeySet symbols;              /* of the loops */
    IdArray firsts;              /* by those: one of its loops */
    uint32_t *next;              /* by loop: another of its symbol */
    Interner callee_names;       /* that a function of the loops may have where it is inlined */
    ARRAY(IdArray) callee_loops; /* by those */
    KeySet shares;               /* a line and a loop */
    ARRAY(double) share_weights;
} LoopQuery;

static void add_callee_name(LoopQuery *query, Text name, uint32_t loop) {
    uint32_t id = interner_add(&query->callee_names, name);
    ARRAY_COVER(query->callee_loops, id);
    IdArray *loops = &query->callee_loops.items[id];
    if (!loops->count || ARRAY_LAST(*loops) != loop)
        ARRAY_PUSH(*loops, loop);
}

static void group_by_symbol(LoopQuery *query, size_t count) {
    for (uint32_t id = (uint32_t)count; id-- > 0;) {
        TimedLoop *loop = &query->loops[id];
        StringId symbol = loop->spot.symbol;
        *loop = (TimedLoop){loop->spot,     loop->depth,       loop->landmarks, loop->plain_name,
                            .outer = NO_ID, .function = NO_ID, .inlined = NO_ID};
        loop->whole = time_to_start_from(query->study, loop->spot, true);
        uint32_t group = KEYSET_ADD(&query->symbols, symbol);
        if (group == query->firsts.count)
            ARRAY_PUSH(query->firsts, NO_ID);
        query->next[id] = query->firsts.items[group];
        query->firsts.items[group] = id;
        if (loop->plain_name.length) {
            add_callee_name(query, run_text(query->study->run, symbol), id);
            add_callee_name(query, loop->plain_name, id);
        }
    }
}

/* Each clone is optimized apart, so a routine's loops are those of the name that is most like its
 * own, or else those of no known function. Returns the first of them, or NO_ID. */
static uint32_t first_loop_of(const LoopQuery *query, const Routine *routine) {
    const Run *run = query->study->run;
    for (size_t i = 0; i < routine->symbol_count; i++) {
        Text name = run_text(run, routine->symbols[i]);
        do {
            StringId symbol = interner_find(&run->strings, name);
            uint32_t group = symbol == NO_ID ? NO_ID : KEYSET_FIND(&query->symbols, symbol);
            if (group < query->firsts.count)
                return query->firsts.items[group];
        } while (!routine->is_go && clone_take_suffix(&name));
    }
    const StringId unknown = NO_ID;
    uint32_t group = routine->stretch_count ? KEYSET_FIND(&query->symbols, unknown) : NO_ID;
    return group < query->firsts.count ? query->firsts.items[group] : NO_ID;
}

static void add_share(LoopQuery *query, const Routine *routine, const Stretch *stretch,
                      uint32_t loop) {
    const uint32_t key[] = {
        profile_index_find_line(run_profile(query->study->run), routine->function, stretch->place),
        loop};
    uint32_t id = KEYSET_ADD(&query->shares, key);
    ARRAY_COVER(query->share_weights, id);
    query->share_weights.items[id] += stretch->time.weight;
    if (loop != NO_ID)
        time_add(&query->loops[loop].own, stretch->time);
}

static void take_result(TimedLoop *loop, const SourceLoop *found, const Routine *routine,
                        const IdArray *ids) {
    if (found->is_found && found->time.weight >= loop->whole.time.weight) {
        loop->function = routine->function;
        loop->is_estimated = routine->instructions && !found->has_machine_loop;
        loop->outer = found->outer == NO_ID ? NO_ID : ids->items[found->outer];
        loop->inlined = found->call == NO_ID ? NO_ID : routine->calls[found->call].callee;
    }
    time_add(&loop->whole.time, found->time);
    bool is_described = routine->stretch_count && !routine->lacks_calls;
    loop->whole.is_known &= is_described && loop->spot.place.line && !found->is_doubtful;
}

static Landmarks landmarks_in(Study *study, uint32_t routine, const TimedLoop *loop, Arena *arena) {
    if (!loop->landmarks.count)
        return loop->landmarks;
    CodePlace *places = ARENA_NEW(arena, CodePlace, loop->landmarks.count);
    for (size_t i = 0; i < loop->landmarks.count; i++) {
        places[i] = loop->landmarks.items[i];
        places[i].file = file_in(study, routine, (CodeSpot){loop->spot.symbol, places[i]});
    }
    return (Landmarks){places, loop->landmarks.count};
}

/* The loops that may be in one routine. */
typedef struct {
    uint32_t routine;
    IdArray ids;
    ARRAY(SourceLoop) loops;
    Arena arena;
} Candidates;

/* `callee` is NO_ID for one of the routine's own. */
static void add_candidate(const LoopQuery *query, Candidates *list, uint32_t id, StringId callee) {
    const TimedLoop *loop = &query->loops[id];
    CodePlace place = loop->spot.place;
    place.file = file_in(query->study, list->routine, loop->spot);
    if (place.file == NO_ID && (loop->spot.symbol == NO_ID || callee != NO_ID))
        return;
    ARRAY_PUSH(list->ids, id);
    ARRAY_PUSH(list->loops,
               (SourceLoop){place, loop->depth,
                            landmarks_in(query->study, list->routine, loop, &list->arena),
                            callee != NO_ID, callee});
}

static void add_borrowed(const LoopQuery *query, const Routine *routine, Candidates *list) {
    KeySet seen = {0};
    ARRAY_EACH(id, list->ids)
        KEYSET_ADD(&seen, *id);
    for (size_t i = 0; i < routine->call_count && routine->loop_count; i++) {
        Text name = run_text(query->study->run, routine->calls[i].callee);
        uint32_t known = interner_find(&query->callee_names, text_take_field(&name, "<"));
        if (known >= query->callee_loops.count)
            continue;
        ARRAY_EACH(id, query->callee_loops.items[known])
            if (KEYSET_ADD_IF_NEW(&seen, *id))
                add_candidate(query, list, *id, routine->calls[i].callee);
    }
    keyset_free(&seen);
}

static void measure_loops_in(LoopQuery *query, uint32_t id) {
    const Routine *routine = &run_profile(query->study->run)->routines.items[id];
    Candidates list = {.routine = id};
    for (uint32_t loop = first_loop_of(query, routine); loop != NO_ID; loop = query->next[loop])
        add_candidate(query, &list, loop, NO_ID);
    add_borrowed(query, routine, &list);
    if (!list.ids.count)
        return;
    uint32_t *innermost = loops_measure(routine, list.loops.items, list.loops.count);
    for (size_t i = 0; i < list.ids.count; i++)
        take_result(&query->loops[list.ids.items[i]], &list.loops.items[i], routine, &list.ids);
    for (size_t i = 0; i < routine->stretch_count; i++)
        if (routine->stretches[i].time.samples)
            add_share(query, routine, &routine->stretches[i],
                      innermost[i] == NO_ID ? NO_ID : list.ids.items[innermost[i]]);
    free(innermost);
    ARRAY_FREE(list.loops);
    ARRAY_FREE(list.ids);
    arena_free(&list.arena);
}

static void choose_line_loops(const LoopQuery *query, uint32_t *line_loops, size_t line_count) {
    double *most = MEMORY_NEW(double, line_count);
    for (size_t line = 0; line < line_count; line++)
        line_loops[line] = NO_ID;
    for (size_t id = 0; id < query->share_weights.count; id++) {
        const uint32_t *key = KEYSET_AT(&query->shares, uint32_t, 2 * id);
        if (query->share_weights.items[id] > most[key[0]]) {
            most[key[0]] = query->share_weights.items[id];
            line_loops[key[0]] = key[1];
        }
    }
    free(most);
}

void profile_measure_loops(Study *study, TimedLoop *loops, size_t count, uint32_t *line_loops) {
    const ProfileIndex *index = run_profile(study->run);
    LoopQuery query = {.study = study, .loops = loops, .next = array_of_no_ids(count)};
    group_by_symbol(&query, count);
    for (uint32_t routine = 0; routine < index->routines.count; routine++)
        if (index->routines.items[routine].time.samples)
            measure_loops_in(&query, routine);
    choose_line_loops(&query, line_loops, index->timing.lines.count);
    keyset_free(&query.symbols);
    ARRAY_FREE(query.firsts);
    free(query.next);
    interner_free(&query.callee_names);
    ARRAY_EACH(ids, query.callee_loops)
        ARRAY_FREE(*ids);
    ARRAY_FREE(query.callee_loops);
    keyset_free(&query.shares);
    ARRAY_FREE(query.share_weights);
}
