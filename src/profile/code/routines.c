#include "profile/code/routines.h"

#include "profile/clones.h"
#include "profile/code/debug_info.h"
#include "profile/code/flow.h"
#include "profile/code/totals.h"
#include "profile/domain.h"

typedef struct {
    uint64_t address;
    uint32_t draft; /* NO_ID if no symbol covers it */
    Time time;
} Hit;

typedef struct {
    const BinarySamples *samples;
    ProfileIndex *index;
    Interner *strings;
    ElfSymbols symbols;
    ARRAY(Hit) hits;
    RoutineDrafts drafts;
    ARRAY(uint32_t) name_counts; /* by string: how many symbols have it */
} Builder;

static int by_address_and_preference(const void *first, const void *second) {
    const ElfSymbol *a = first, *b = second;
    if (a->address != b->address)
        return ORDER(a->address, b->address);
    if (a->preference != b->preference)
        return ORDER(a->preference, b->preference);
    if (a->name.length != b->name.length)
        return ORDER(b->name.length, a->name.length);
    return ORDER(a->number, b->number);
}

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
}

/* The code of the symbols at one address. Assembly may give no size, and then runs to the next. */
static RoutineDraft draft_at(const ElfSymbols *symbols, size_t first) {
    const ElfSymbol *symbol = &symbols->items[first];
    size_t next = first + 1;
    while (next < symbols->count && symbols->items[next].address == symbol->address)
        next++;
    uint64_t size = symbol->size;
    if (next < symbols->count && (!size || size > symbols->items[next].address - symbol->address))
        size = symbols->items[next].address - symbol->address;
    return (RoutineDraft){.start = symbol->address,
                          .end = symbol->address + size,
                          .first_symbol = first,
                          .symbol_count = next - first};
}

static void draft_routines(Builder *builder) {
    size_t hit = 0;
    for (size_t symbol = 0; symbol < builder->symbols.count;) {
        RoutineDraft draft = draft_at(&builder->symbols, symbol);
        symbol += draft.symbol_count;
        bool is_sampled = false;
        for (; hit < builder->hits.count && builder->hits.items[hit].address < draft.end; hit++) {
            if (builder->hits.items[hit].address >= draft.start) {
                builder->hits.items[hit].draft = (uint32_t)builder->drafts.count;
                is_sampled = true;
            }
        }
        if (is_sampled)
            ARRAY_PUSH(builder->drafts, draft);
    }
}

static void decode(RoutineDraft *draft, ElfFile *file) {
    Text code = elf_file_code(file, draft->start, draft->end - draft->start);
    draft->is_decoded =
        instructions_decode(&draft->instructions, file->machine, code, draft->start);
    if (!draft->is_decoded)
        draft->instructions.count = 0;
}

/* In another build of x86 code, most samples would lie inside an instruction. */
static bool hits_fit_instructions(const Builder *builder) {
    enum { STRAYS_ONE_IN = 20 }; /* for data among the code of a routine written by hand */
    size_t strays = 0;
    ARRAY_EACH(hit, builder->hits) {
        if (hit->draft == NO_ID || !builder->drafts.items[hit->draft].is_decoded)
            continue;
        const Instructions *code = &builder->drafts.items[hit->draft].instructions;
        size_t at = instructions_from(code, hit->address);
        strays += at == code->count || code->items[at].address != hit->address;
    }
    return strays * STRAYS_ONE_IN <= builder->hits.count;
}

static bool are_alike(const Stretch *a, const Stretch *b) {
    return a->place.file == b->place.file && a->place.line == b->place.line &&
           a->place.column == b->place.column && a->call == b->call && a->loop == b->loop &&
           a->part == b->part;
}

static void keep_markers(Arena *arena, Routine *routine, const RoutineDraft *draft) {
    ARRAY(Marker) markers = {0};
    ARRAY_EACH(row, draft->hidden_rows) {
        const Stretch *at = &draft->stretches[row->instruction];
        if (at->loop != NO_ID)
            ARRAY_PUSH(markers, (Marker){row->place, at->call, at->loop,
                                         MIN(at->part, LOOP_PART_END_BLOCK)});
    }
    routine->markers = arena_adopt(arena, markers.items);
    routine->marker_count = markers.count;
}

static void keep_stretches(Arena *arena, Routine *routine, RoutineDraft *draft) {
    Stretch *stretches = draft->stretches;
    if (draft->is_decoded) {
        IdArray parents = flow_find_loops(&draft->instructions, stretches);
        routine->loop_parents = arena_adopt(arena, parents.items);
        routine->loop_count = parents.count;
        keep_markers(arena, routine, draft);
    }
    size_t count = 0;
    for (size_t i = 0; i < draft->instructions.count; i++) {
        if (count && are_alike(&stretches[count - 1], &stretches[i]))
            time_add(&stretches[count - 1].time, stretches[i].time);
        else
            stretches[count++] = stretches[i];
    }
    routine->stretches = arena_adopt(arena, memory_resize(stretches, count, sizeof(Stretch)));
    routine->stretch_count = count;
    routine->calls = arena_adopt(arena, draft->calls.items);
    routine->call_count = draft->calls.count;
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

static void add_routine(Builder *builder, RoutineDraft *draft, Time time) {
    Arena *arena = &builder->index->arena;
    StringId *symbols = ARENA_NEW(arena, StringId, draft->symbol_count);
    for (size_t i = 0; i < draft->symbol_count; i++)
        symbols[i] =
            interner_add(builder->strings, builder->symbols.items[draft->first_symbol + i].name);
    Routine routine = {.symbols = symbols,
                       .symbol_count = draft->symbol_count,
                       .instructions = draft->is_decoded ? (uint32_t)draft->instructions.count : 0,
                       .time = time};
    routine.has_namesake =
        symbols[0] < builder->name_counts.count && builder->name_counts.items[symbols[0]] > 1;
    if (draft->stretches) {
        keep_stretches(arena, &routine, draft);
        list_files(arena, &routine);
    }
    totals_add_routine(builder->samples->run, builder->samples->binary, routine);
}

static void add_routines(Builder *builder) {
    Time unnamed = {0}, *times = MEMORY_NEW(Time, builder->drafts.count);
    ARRAY_EACH(hit, builder->hits) {
        time_add(hit->draft == NO_ID ? &unnamed : &times[hit->draft], hit->time);
        if (hit->draft == NO_ID || !builder->drafts.items[hit->draft].stretches)
            continue;
        RoutineDraft *draft = &builder->drafts.items[hit->draft];
        size_t at = instructions_from(&draft->instructions, hit->address + 1) - 1;
        time_add(&draft->stretches[at].time, hit->time);
    }
    for (size_t i = 0; i < builder->drafts.count; i++)
        add_routine(builder, &builder->drafts.items[i], times[i]);
    if (unnamed.samples)
        totals_add_unnamed(builder->samples->run, builder->samples->binary, unnamed);
    free(times);
}

static void note_defined(Builder *builder) {
    ARRAY_EACH(symbol, builder->symbols) {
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
        } while (clone_take_suffix(&origin));
    }
}

bool routines_add(const BinarySamples *samples, const BinaryFiles *files, bool with_lines) {
    ProfileIndex *index = run_profile(samples->run);
    Builder builder = {.samples = samples, .index = index, .strings = &samples->run->strings};
    bool has_debug_symbols = files->debug && (files->debug->has_symbols || !files->code);
    elf_file_add_symbols(has_debug_symbols ? files->debug : files->code, &builder.symbols);
    ARRAY_SORT(builder.symbols, by_address_and_preference);
    list_hits(&builder, files);
    draft_routines(&builder);
    ARRAY_EACH(draft, builder.drafts)
        if (files->code)
            decode(draft, files->code);
    bool fits =
        index->binaries.items[samples->binary].build_id != NO_ID || hits_fit_instructions(&builder);
    if (fits && with_lines)
        debug_info_describe(files->debug, &builder.drafts, samples->run, samples->cancel);
    if (fits) {
        note_defined(&builder);
        add_routines(&builder);
    }
    ARRAY_EACH(draft, builder.drafts) {
        ARRAY_FREE(draft->instructions);
        ARRAY_FREE(draft->hidden_rows);
    }
    ARRAY_FREE(builder.drafts);
    ARRAY_FREE(builder.hits);
    ARRAY_FREE(builder.symbols);
    ARRAY_FREE(builder.name_counts);
    return fits;
}
