#include "profile/routines.h"

#include "machine/binary_code.h"
#include "machine/clones.h"
#include "profile/totals.h"

typedef struct {
    uint64_t address;
    uint32_t draft; /* NO_ID if no symbol covers it */
    Time time;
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

static void list_hits(Builder *builder, const BinaryFiles *files) {
    for (size_t i = 0; i < builder->samples->address_count; i++) {
        uint32_t id = builder->samples->addresses[i];
        uint64_t address = binary_files_address(files, profile_address(builder->index, id)->offset);
        ARRAY_PUSH(builder->hits, (Hit){address, NO_ID, builder->index->address_times.items[id]});
    }
    ARRAY_SORT(builder->hits, by_address);
    ARRAY_EACH(hit, builder->hits)
        hit->draft = binary_code_add(&builder->code, hit->address);
}

/* In another build of x86 code, most samples would lie inside an instruction. */
static bool hits_fit_instructions(const Builder *builder) {
    enum { STRAYS_ONE_IN = 20 }; /* for data among the code of a routine written by hand */
    size_t strays = 0;
    ARRAY_EACH(hit, builder->hits) {
        if (hit->draft == NO_ID || !builder->code.drafts.items[hit->draft].is_decoded)
            continue;
        const Instructions *code = &builder->code.drafts.items[hit->draft].instructions;
        strays += instructions_at(code, hit->address) == NO_ID;
    }
    return strays * STRAYS_ONE_IN <= builder->hits.count;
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

static void keep_stretches(Builder *builder, Routine *routine, RoutineDraft *draft,
                           const Time *times) {
    Arena *arena = &builder->index->arena;
    if (draft->is_decoded) {
        IdArray parents = binary_code_find_loops(&builder->code, draft);
        routine->loop_parents = arena_adopt(arena, parents.items);
        routine->loop_count = parents.count;
        keep_markers(arena, routine, draft);
    }
    ARRAY(Stretch) stretches = {0};
    for (size_t i = 0; i < draft->instructions.count; i++) {
        const Origin *origin = &draft->origins[i];
        if (!i || !are_alike(&ARRAY_LAST(stretches), origin))
            ARRAY_PUSH(stretches,
                       (Stretch){origin->place, origin->call, origin->loop, origin->part});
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

/* The hits are those that lie in the draft. */
static void add_routine(Builder *builder, RoutineDraft *draft, const Hit *hits, size_t hit_count) {
    Time time = {0}, *times = MEMORY_NEW(Time, draft->instructions.count);
    for (const Hit *hit = hits; hit < hits + hit_count; hit++) {
        time_add(&time, hit->time);
        if (draft->instructions.count)
            time_add(&times[instructions_from(&draft->instructions, hit->address + 1) - 1],
                     hit->time);
    }
    Arena *arena = &builder->index->arena;
    StringId *symbols = ARENA_NEW(arena, StringId, draft->symbol_count);
    for (size_t i = 0; i < draft->symbol_count; i++)
        symbols[i] = interner_add(builder->strings,
                                  builder->code.symbols.items[draft->first_symbol + i].name);
    Routine routine = {.symbols = symbols,
                       .symbol_count = draft->symbol_count,
                       .instructions = draft->is_decoded ? (uint32_t)draft->instructions.count : 0,
                       .lacks_calls = draft->lacks_calls,
                       .is_go = builder->code.symbol_file->is_go,
                       .time = time};
    routine.has_namesake =
        symbols[0] < builder->name_counts.count && builder->name_counts.items[symbols[0]] > 1;
    if (draft->origins) {
        keep_stretches(builder, &routine, draft, times);
        list_files(arena, &routine);
    } else if (!text_is(interner_text(builder->strings, symbols[0]), ELF_PLT_SYMBOL)) {
        time_add(&builder->gaps->without_lines, time);
    }
    totals_add_routine(builder->samples->run, builder->samples->binary, routine);
    free(times);
}

static void add_routines(Builder *builder) {
    Time unnamed = {0};
    const Hit *hits = builder->hits.items;
    for (size_t first = 0, end = 0; first < builder->hits.count; first = end) {
        for (; end < builder->hits.count && hits[end].draft == hits[first].draft; end++)
            if (hits[end].draft == NO_ID)
                time_add(&unnamed, hits[end].time);
        if (hits[first].draft != NO_ID)
            add_routine(builder, &builder->code.drafts.items[hits[first].draft], hits + first,
                        end - first);
    }
    if (unnamed.samples)
        totals_add_unnamed(builder->samples->run, builder->samples->binary, unnamed);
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
