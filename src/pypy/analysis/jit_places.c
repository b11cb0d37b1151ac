#include "pypy/analysis/jit_places.h"

#include "pypy/sre_code.h"

#include <assert.h>

typedef struct {
    const Run *run;
    Arena *arena;
    PlaceId *by_string;
    ARRAY(JitPlace) list;
    Interner names; /* with dots for commas, as inside a trace */
    ARRAY(Text) spellings;
    KeySet functions, lines, places;
    Buffer dotted;
    IdArray regexps;   /* by the name id of their code: the place of the whole, or JIT_NOWHERE */
    IdArray namesakes; /* by name id: how many regexps read so */
} Builder;

/* Also replaces the name by its first spelling. */
static uint32_t name_id(Builder *builder, Text *name) {
    if (!name->data)
        return NO_ID;
    buffer_set(&builder->dotted, *name);
    for (size_t i = 0; i < name->length; i++)
        if (name->data[i] == ',')
            builder->dotted.data[i] = '.';
    StringId id = interner_add(&builder->names, buffer_text(&builder->dotted));
    if (id == builder->spellings.count)
        ARRAY_PUSH(builder->spellings, *name);
    *name = builder->spellings.items[id];
    return id;
}

static PlaceId keep_place(Builder *builder, JitPlace place) {
    JitLocation *at = &place.at;
    bool is_regexp = at->code.data != NULL;
    uint32_t name = name_id(builder, &at->function), file = name_id(builder, &at->file);
    const int64_t function[] = {name, file, at->first_line};
    place.function_id = KEYSET_ADD(&builder->functions, function);
    const int64_t bytecode[] = {place.function_id, at->line, at->offset,
                                is_regexp ? name_id(builder, &at->opcode) : 0};
    const int64_t line[] = {place.function_id, at->line,
                            at->line == JIT_UNKNOWN && !is_regexp ? at->offset : 0};
    place.line_id = KEYSET_ADD(&builder->lines, line);
    place.is_python = at->file.length && !text_starts(at->file, "<builtin>");
    PlaceId id = KEYSET_ADD(&builder->places, bytecode);
    if (id == builder->list.count)
        ARRAY_PUSH(builder->list, place);
    return id;
}

/* Codes that differ can read the same as far as they are logged, and are then numbered. Returns
 * JIT_NOWHERE for what is no code. */
static PlaceId add_regexp(Builder *builder, Text code) {
    uint32_t code_id = name_id(builder, &code);
    ARRAY_COVER(builder->regexps, code_id);
    if (builder->regexps.items[code_id])
        return builder->regexps.items[code_id];
    Buffer words = {0};
    buffer_add_string(&words, "re ");
    bool is_code = sre_code_add_pattern(&words, code);
    Text name = arena_keep(builder->arena, &words), spelling = name;
    if (!is_code)
        return JIT_NOWHERE;
    uint32_t id = name_id(builder, &spelling);
    ARRAY_COVER(builder->namesakes, id);
    if (builder->namesakes.items[id]++)
        name = arena_printf(builder->arena, "%s #%u", name.data, builder->namesakes.items[id]);
    JitPlace whole = {.regexp = (PlaceId)builder->list.count};
    jit_location_parse(name, &whole.at);
    whole.at.code = code;
    return builder->regexps.items[code_id] = keep_place(builder, whole);
}

/* "(f: no get_printable_location)" is "f", and "<T object at 0x7f00>" is "<T>". */
static Text tidy_name(Arena *arena, Text name) {
    Text inner = name;
    if (text_take(&inner, "(") && text_take_end(&inner, ": no get_printable_location)"))
        return arena_copy(arena, inner);
    if (!text_contains(name, " object at 0x"))
        return name;
    Buffer tidy = {0};
    while (name.length) {
        buffer_add(&tidy, text_take_field(&name, " object at 0x"));
        text_take_while(&name, char_is_hex);
    }
    return arena_keep(arena, &tidy);
}

static PlaceId add_place(Builder *builder, Text location) {
    JitPlace place = {.regexp = JIT_NOWHERE};
    if (jit_location_parse(location, &place.at))
        return keep_place(builder, place);
    JitLocation part = place.at;
    if (jit_location_parse_regexp(location, &part))
        place.regexp = add_regexp(builder, part.code);
    if (place.regexp == JIT_NOWHERE) {
        place.at.function = tidy_name(builder->arena, location);
        return keep_place(builder, place);
    }
    assert(place.regexp < builder->list.count);
    place.at = builder->list.items[place.regexp].at;
    place.at.opcode = part.opcode;
    place.at.offset = part.offset;
    return keep_place(builder, place);
}

static void add_string(Builder *builder, StringId location) {
    if (location != NO_ID && builder->by_string[location] == JIT_NOWHERE)
        builder->by_string[location] = add_place(builder, run_text(builder->run, location));
}

/* The operations come last, so that names keep their commas where the log has them. */
static void add_all(Builder *builder) {
    const JitIndex *index = run_jit(builder->run);
    add_place(builder, (Text){0});
    ARRAY_EACH(trace, index->traces)
        add_string(builder, trace->location);
    ARRAY_EACH(attempt, index->attempts) {
        add_string(builder, attempt->key.first);
        add_string(builder, attempt->key.last);
        add_string(builder, attempt->key.longest);
    }
    ARRAY_EACH(op, index->ops)
        if (op->kind == JIT_OP_BYTECODE)
            add_string(builder, op->location);
}

const JitPlaces *jit_places(Study *study) {
    if (jit_cache(study)->places)
        return jit_cache(study)->places;
    Builder builder = {.run = study->run,
                       .arena = &study->arena,
                       .by_string =
                           ARENA_NEW(&study->arena, PlaceId, interner_count(&study->run->strings))};
    add_all(&builder);
    jit_cache(study)->places = ARENA_NEW(&study->arena, JitPlaces, 1);
    *jit_cache(study)->places = (JitPlaces){arena_adopt(&study->arena, builder.list.items),
                                            (uint32_t)builder.list.count, builder.by_string};
    interner_free(&builder.names);
    ARRAY_FREE(builder.spellings);
    keyset_free(&builder.functions);
    keyset_free(&builder.lines);
    keyset_free(&builder.places);
    buffer_free(&builder.dotted);
    ARRAY_FREE(builder.regexps);
    ARRAY_FREE(builder.namesakes);
    return jit_cache(study)->places;
}
