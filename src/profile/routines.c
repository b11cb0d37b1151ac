#include "profile/routines.h"

#include "machine/binary_code.h"
#include "machine/clones.h"
#include "profile/totals.h"

typedef struct {
    uint64_t address;
    uint32_t draft; /* NO_ID if no symbol covers it */
    Time time;
    uint32_t id; /* in the index */
} Hit;

typedef struct {
    const BinarySamples *samples;
    BinaryCode code;
    RoutineGaps *gaps;
    ProfileIndex *index;
    Interner *strings;
    ARRAY(Hit) hits;
    ARRAY(uint32_t) name_counts; /* by string: how many symbols have it */
} Builder;

static int by_address(const void *first, const void *second) {
    const Hit *a = first, *b = second;
    return ORDER(a->address, b->address);
}

/* A function that left no frame is named by the call before it; see chains.h. */
static void add_called_routines(Builder *builder) {
    BinaryCode *code = &builder->code;
    ARRAY(uint64_t) targets = {0};
    ARRAY_EACH(hit, builder->hits) {
        uint32_t draft = binary_code_find(code, hit->address);
        if (hit->time.samples || draft == NO_ID || !code->drafts.items[draft].is_decoded)
            continue;
        const Instructions *list = &code->drafts.items[draft].instructions;
        const Instruction *call = &list->items[instructions_from(list, hit->address + 1) - 1];
        if (call->flow == FLOW_CALL)
            ARRAY_PUSH(targets, callees_find(&code->callees, call).address);
    }
    ARRAY_EACH(target, targets)
        binary_code_add(code, *target);
    binary_code_sort(code);
    ARRAY_FREE(targets);
}

static void list_hits(Builder *builder, const BinaryFiles *files) {
    ProfileIndex *index = builder->index;
    for (size_t i = 0; i < builder->samples->address_count; i++) {
        uint32_t id = builder->samples->addresses[i];
        uint64_t address = binary_files_address(files, profile_address(index, id)->offset);
        ARRAY_PUSH(builder->hits, (Hit){address, NO_ID, profile_address_time(index, id), id});
        binary_code_add(&builder->code, address);
    }
    ARRAY_SORT(builder->hits, by_address);
    binary_code_sort(&builder->code);
    if (index->timing.has_chains)
        add_called_routines(builder);
    ARRAY_EACH(hit, builder->hits)
        hit->draft = binary_code_find(&builder->code, hit->address);
}

/* In another build of x86 code, most samples would lie inside an instruction. */
static bool hits_fit_instructions(const Builder *builder) {
    enum { STRAYS_ONE_IN = 20 }; /* for data among the code of a routine written by hand */
    size_t strays = 0, sampled = 0;
    ARRAY_EACH(hit, builder->hits) {
        sampled += hit->time.samples > 0;
        if (!hit->time.samples || hit->draft == NO_ID ||
            !builder->code.drafts.items[hit->draft].is_decoded)
            continue;
        const Instructions *code = &builder->code.drafts.items[hit->draft].instructions;
        strays += instructions_at(code, hit->address) == NO_ID;
    }
    return strays * STRAYS_ONE_IN <= sampled;
}

static bool are_alike(const Stretch *a, const Origin *b) {
    return a->place.file == b->place.file && a->place.line == b->place.line &&
           a->place.column == b->place.column && a->call == b->call && a->loop == b->loop &&
           a->part == b->part;
}

static void keep_markers(Arena *arena, Routine *routine, const RoutineDraft *draft) {
    ARRAY(Marker) markers = {0};
    ARRAY_EACH(row, draft->hidden_rows) {
        const Origin *at = &draft->origins[row->instruction];
        if (at->loop != NO_ID)
            ARRAY_PUSH(markers, (Marker){row->place, at->call, at->loop,
                                         MIN(at->part, LOOP_PART_END_BLOCK)});
    }
    routine->markers = arena_adopt(arena, markers.items);
    routine->marker_count = markers.count;
}

static void keep_loops(Builder *builder, Routine *routine, RoutineDraft *draft, Origin *origins) {
    Arena *arena = &builder->index->arena;
    IdArray parents = binary_code_find_loops(&builder->code, draft, origins);
    routine->loop_parents = arena_adopt(arena, parents.items);
    routine->loop_count = parents.count;
    uint32_t *loops = ARENA_NEW(arena, uint32_t, draft->instructions.count);
    uint32_t *heads = arena_adopt(arena, array_of_no_ids(parents.count));
    for (uint32_t i = 0; i < draft->instructions.count; i++) {
        loops[i] = origins[i].loop;
        /* A loop that a table of jumps starts has no head of its own, and takes its first
         * instruction. */
        for (uint32_t loop = loops[i]; loop != NO_ID && heads[loop] == NO_ID;
             loop = parents.items[loop])
            heads[loop] = i;
        if (origins[i].starts_loop)
            heads[loops[i]] = i;
    }
    routine->loops = loops;
    routine->loop_heads = heads;
}

static void keep_code(Builder *builder, Routine *routine, RoutineDraft *draft) {
    Arena *arena = &builder->index->arena;
    routine->instructions = (uint32_t)draft->instructions.count;
    routine->machine = builder->code.code->machine;
    routine->code = arena_copy(arena, draft->bytes);
    routine->frame_setup = instructions_find_frame_setup(&draft->instructions, routine->machine);
    References references = binary_code_references(&builder->code, draft, builder->strings);
    routine->references = arena_adopt(arena, references.items);
    routine->reference_count = references.count;
    if (draft->origins) {
        keep_loops(builder, routine, draft, draft->origins);
        keep_markers(arena, routine, draft);
        return;
    }
    Origin *origins = MEMORY_NEW(Origin, draft->instructions.count);
    for (size_t i = 0; i < draft->instructions.count; i++)
        origins[i].loop = NO_ID;
    keep_loops(builder, routine, draft, origins);
    free(origins);
}

static void keep_stretches(Builder *builder, Routine *routine, RoutineDraft *draft,
                           const Time *times) {
    Arena *arena = &builder->index->arena;
    ARRAY(Stretch) stretches = {0};
    for (size_t i = 0; i < draft->instructions.count; i++) {
        const Origin *origin = &draft->origins[i];
        if (!i || !are_alike(&ARRAY_LAST(stretches), origin))
            ARRAY_PUSH(stretches, (Stretch){origin->place, origin->call, origin->loop, origin->part,
                                            .first = (uint32_t)i});
        time_add(&ARRAY_LAST(stretches).time, times[i]);
    }
    routine->stretches = arena_adopt(arena, stretches.items);
    routine->stretch_count = stretches.count;
    routine->calls = arena_adopt(arena, draft->calls.items);
    routine->call_count = draft->calls.count;
    draft->calls.items = NULL;
}

static void list_files(Arena *arena, Routine *routine) {
    size_t call_count = routine->call_count;
    KeySet seen = {0};
    IdArray files = {0};
    for (size_t i = 0; i < routine->stretch_count + call_count; i++) {
        StringId file = i < call_count ? routine->calls[i].place.file
                                       : routine->stretches[i - call_count].place.file;
        if (file != NO_ID && KEYSET_ADD_IF_NEW(&seen, file))
            ARRAY_PUSH(files, file);
    }
    keyset_free(&seen);
    routine->files = arena_adopt(arena, files.items);
    routine->file_count = files.count;
}

/* NO_ID if the draft has neither instructions nor lines. */
static uint32_t instruction_of(const RoutineDraft *draft, const Hit *hit) {
    return (uint32_t)instructions_from(&draft->instructions, hit->address + 1) - 1;
}

static void add_site(Builder *builder, const Hit *hit, Site site) {
    site.follows_system_call = binary_code_follows_system_call(&builder->code, hit->address);
    builder->index->address_sites.items[hit->id] = totals_add_site(builder->samples->run, site);
}

static Routine start_routine(Builder *builder, const RoutineDraft *draft) {
    StringId *symbols = ARENA_NEW(&builder->index->arena, StringId, draft->symbol_count);
    for (size_t i = 0; i < draft->symbol_count; i++)
        symbols[i] = interner_add(builder->strings,
                                  builder->code.symbols.items[draft->first_symbol + i].name);
    bool has_namesake =
        symbols[0] < builder->name_counts.count && builder->name_counts.items[symbols[0]] > 1;
    return (Routine){.symbols = symbols,
                     .symbol_count = draft->symbol_count,
                     .has_namesake = has_namesake,
                     .is_go = builder->code.symbol_file->is_go,
                     .lacks_calls = draft->lacks_calls,
                     .start = draft->start,
                     .end = draft->end,
                     .producer = draft->producer,
                     .unit = draft->unit};
}

/* The hits are those that lie in the draft. */
static void add_routine(Builder *builder, RoutineDraft *draft, const Hit *hits, size_t hit_count) {
    Arena *arena = &builder->index->arena;
    Routine routine = start_routine(builder, draft);
    Time *times = MEMORY_NEW(Time, draft->instructions.count);
    RoutineAddress *addresses = ARENA_NEW(arena, RoutineAddress, hit_count);
    for (size_t i = 0; i < hit_count; i++) {
        addresses[i] = (RoutineAddress){instruction_of(draft, &hits[i]), hits[i].id};
        time_add(&routine.time, hits[i].time);
        if (draft->instructions.count)
            time_add(&times[addresses[i].instruction], hits[i].time);
    }
    routine.addresses = addresses;
    routine.address_count = hit_count;
    if (draft->is_decoded)
        keep_code(builder, &routine, draft);
    if (draft->origins) {
        keep_stretches(builder, &routine, draft, times);
        list_files(arena, &routine);
    } else if (!symbol_is_compilers(interner_text(builder->strings, routine.symbols[0]))) {
        time_add(&builder->gaps->without_lines, routine.time);
    }
    uint32_t id = totals_add_routine(builder->samples->run, builder->samples->binary, routine);
    for (size_t i = 0; i < hit_count; i++) {
        uint32_t instruction = addresses[i].instruction;
        Flow flow = draft->is_decoded ? draft->instructions.items[instruction].flow : FLOW_NEXT;
        add_site(builder, &hits[i],
                 (Site){builder->index->routines.items[id].function, id, instruction, flow});
    }
    free(times);
}

static void add_routines(Builder *builder) {
    const Hit *hits = builder->hits.items;
    for (size_t draft = 0, first = 0; draft < builder->code.drafts.count; draft++) {
        RoutineDraft *own = &builder->code.drafts.items[draft];
        while (first < builder->hits.count && hits[first].address < own->start)
            first++;
        size_t end = first;
        while (end < builder->hits.count && hits[end].draft == draft)
            end++;
        if (end > first || builder->index->timing.has_chains)
            add_routine(builder, own, hits + first, end - first);
    }
    ARRAY_EACH(hit, builder->hits) {
        if (hit->draft != NO_ID)
            continue;
        uint32_t function =
            totals_add_unnamed(builder->samples->run, builder->samples->binary, hit->time);
        add_site(builder, hit, (Site){function, NO_ID, NO_ID});
    }
}

static void note_defined(Builder *builder) {
    bool is_unread = builder->gaps->debug_failure.length > 0;
    ARRAY_EACH(symbol, builder->code.symbols) {
        StringId name = interner_find(builder->strings, symbol->name);
        if (name != NO_ID) {
            ARRAY_COVER(builder->name_counts, name);
            builder->name_counts.items[name]++;
        }
        Text origin = symbol->name;
        do {
            name = interner_find(builder->strings, origin);
            if (name != NO_ID)
                KEYSET_ADD(&builder->index->defined, name);
            if (name != NO_ID && is_unread)
                KEYSET_ADD(&builder->index->unread, name);
        } while (!builder->code.symbol_file->is_go && clone_take_suffix(&origin));
    }
}

bool routines_add(const BinarySamples *samples, const BinaryFiles *files, bool with_lines,
                  RoutineGaps *gaps) {
    ProfileIndex *index = run_profile(samples->run);
    Builder builder = {
        .samples = samples, .gaps = gaps, .index = index, .strings = &samples->run->strings};
    binary_code_open(&builder.code, files);
    list_hits(&builder, files);
    bool fits =
        index->binaries.items[samples->binary].build_id != NO_ID || hits_fit_instructions(&builder);
    if (fits && with_lines)
        debug_info_describe(files->debug, &builder.code.drafts, builder.strings, &index->files,
                            samples->cancel, &gaps->debug_failure);
    if (fits) {
        note_defined(&builder);
        add_routines(&builder);
    }
    binary_code_close(&builder.code);
    ARRAY_FREE(builder.hits);
    ARRAY_FREE(builder.name_counts);
    return fits;
}
