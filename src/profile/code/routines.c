#include "profile/code/routines.h"

#include "profile/clones.h"
#include "profile/code/callees.h"
#include "profile/code/debug_info.h"
#include "profile/code/flow.h"
#include "profile/code/symbol_extent.h"
#include "profile/code/totals.h"
#include "profile/domain.h"

typedef struct {
    uint64_t address;
    uint32_t draft; /* NO_ID if no symbol covers it */
    Time time;
} Hit;

typedef struct {
    const BinarySamples *samples;
    ElfFile *code;        /* NULL if only a debug file was found */
    ElfFile *symbol_file; /* that, or the debug file */
    RoutineGaps *gaps;
    ProfileIndex *index;
    Interner *strings;
    ElfSymbols symbols;
    Callees callees;
    ARRAY(Hit) hits;
    RoutineDrafts drafts;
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
}

/* The code of the symbols at one address. Without a size, it can reach as far as the next symbol
 * or the end of its section. */
static RoutineDraft draft_at(const Builder *builder, size_t first) {
    const ElfSymbols *symbols = &builder->symbols;
    const ElfSymbol *symbol = &symbols->items[first];
    size_t next = first + 1;
    while (next < symbols->count && symbols->items[next].address == symbol->address)
        next++;
    uint64_t end = symbol->address + symbol->size;
    if (!symbol->size) {
        const AddressRange *section =
            address_ranges_find(&builder->symbol_file->code_sections, symbol->address);
        end = section ? section->end : end;
    }
    if (next < symbols->count)
        end = MIN(end, symbols->items[next].address);
    return (RoutineDraft){
        .start = symbol->address, .end = end, .first_symbol = first, .symbol_count = next - first};
}

/* Code that has no symbol may follow a symbol without a size, so that ends where its own
 * instructions do. */
static void decode(const Builder *builder, RoutineDraft *draft) {
    Instructions *list = &draft->instructions;
    Text code = elf_file_code(builder->code, draft->start, draft->end - draft->start);
    draft->is_decoded = instructions_decode(list, builder->code->machine, code, draft->start);
    bool has_size = builder->symbols.items[draft->first_symbol].size > 0;
    size_t own = has_size ? 0 : symbol_instruction_count(list);
    if (own && own < list->count) {
        draft->end = list->items[own].address;
        draft->is_decoded = true;
        list->count = own;
    }
    if (!draft->is_decoded)
        list->count = 0;
}

static bool draft_holds(const Builder *builder, const RoutineDraft *draft, size_t hit) {
    return hit < builder->hits.count && builder->hits.items[hit].address < draft->end;
}

static void draft_routines(Builder *builder) {
    size_t hit = 0;
    for (size_t symbol = 0; symbol < builder->symbols.count;) {
        RoutineDraft draft = draft_at(builder, symbol);
        symbol += draft.symbol_count;
        while (hit < builder->hits.count && builder->hits.items[hit].address < draft.start)
            hit++;
        if (builder->code && draft_holds(builder, &draft, hit))
            decode(builder, &draft);
        if (!draft_holds(builder, &draft, hit)) {
            ARRAY_FREE(draft.instructions);
            continue;
        }
        while (draft_holds(builder, &draft, hit))
            builder->hits.items[hit++].draft = (uint32_t)builder->drafts.count;
        ARRAY_PUSH(builder->drafts, draft);
    }
}

/* In another build of x86 code, most samples would lie inside an instruction. */
static bool hits_fit_instructions(const Builder *builder) {
    enum { STRAYS_ONE_IN = 20 }; /* for data among the code of a routine written by hand */
    size_t strays = 0;
    ARRAY_EACH(hit, builder->hits) {
        if (hit->draft == NO_ID || !builder->drafts.items[hit->draft].is_decoded)
            continue;
        const Instructions *code = &builder->drafts.items[hit->draft].instructions;
        strays += instructions_at(code, hit->address) == NO_ID;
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

static bool read_number(void *file, uint64_t address, size_t size, uint64_t *value) {
    return elf_file_number(file, address, size, value);
}

static void mark_fatal_calls(Callees *callees, Instructions *code) {
    ARRAY_EACH(instruction, *code)
        if (instruction->flow == FLOW_CALL && callees_never_return(callees, instruction))
            instruction->flow = FLOW_STOP;
}

static void keep_stretches(Builder *builder, Routine *routine, RoutineDraft *draft) {
    Arena *arena = &builder->index->arena;
    Stretch *stretches = draft->stretches;
    if (draft->is_decoded) {
        mark_fatal_calls(&builder->callees, &draft->instructions);
        ProgramData data = {read_number, builder->code};
        IdArray parents = flow_find_loops(&draft->instructions, data, stretches);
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
                       .lacks_calls = draft->lacks_calls,
                       .is_go = builder->symbol_file->is_go,
                       .time = time};
    routine.has_namesake =
        symbols[0] < builder->name_counts.count && builder->name_counts.items[symbols[0]] > 1;
    if (draft->stretches) {
        keep_stretches(builder, &routine, draft);
        list_files(arena, &routine);
    } else if (!text_is(interner_text(builder->strings, symbols[0]), ELF_PLT_SYMBOL)) {
        time_add(&builder->gaps->without_lines, time);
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
    bool is_unread = builder->gaps->debug_failure.length > 0;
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
            if (name != NO_ID && is_unread)
                KEYSET_ADD(&builder->index->unread, name);
        } while (!builder->symbol_file->is_go && clone_take_suffix(&origin));
    }
}

bool routines_add(const BinarySamples *samples, const BinaryFiles *files, bool with_lines,
                  RoutineGaps *gaps) {
    ProfileIndex *index = run_profile(samples->run);
    bool has_debug_symbols = files->debug && (files->debug->has_symbols || !files->code);
    Builder builder = {.samples = samples,
                       .code = files->code,
                       .symbol_file = has_debug_symbols ? files->debug : files->code,
                       .gaps = gaps,
                       .index = index,
                       .strings = &samples->run->strings};
    elf_file_add_symbols(builder.symbol_file, &builder.symbols);
    symbols_arrange(&builder.symbols, files->code);
    builder.callees = (Callees){files->code, &builder.symbols};
    list_hits(&builder, files);
    draft_routines(&builder);
    bool fits =
        index->binaries.items[samples->binary].build_id != NO_ID || hits_fit_instructions(&builder);
    if (fits && with_lines)
        debug_info_describe(files->debug, &builder.drafts, samples->run, samples->cancel,
                            &gaps->debug_failure);
    if (fits) {
        note_defined(&builder);
        add_routines(&builder);
    }
    ARRAY_EACH(draft, builder.drafts) {
        ARRAY_FREE(draft->instructions);
        ARRAY_FREE(draft->hidden_rows);
    }
    ARRAY_FREE(builder.drafts);
    callees_free(&builder.callees);
    ARRAY_FREE(builder.hits);
    ARRAY_FREE(builder.symbols);
    ARRAY_FREE(builder.name_counts);
    return fits;
}
