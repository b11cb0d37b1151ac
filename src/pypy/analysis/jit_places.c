#include "pypy/analysis/jit_places.h"

typedef struct {
    const Run *run;
    PlaceId *by_string;
    ARRAY(JitPlace) list;
    Interner names; /* with dots for commas, as inside a trace */
    ARRAY(Text) spellings;
    KeySet functions, lines, places;
    Buffer dotted;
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

static PlaceId add_place(Builder *builder, Text location) {
    JitPlace place;
    JitLocation *at = &place.at;
    jit_location_parse(location, at);
    uint32_t name = name_id(builder, &at->function), file = name_id(builder, &at->file);
    const int64_t function[] = {name, file, at->first_line};
    place.function_id = KEYSET_ADD(&builder->functions, function);
    const int32_t bytecode[] = {(int32_t)place.function_id, at->line, at->offset};
    const int32_t line[] = {(int32_t)place.function_id, at->line,
                            at->line == JIT_UNKNOWN ? at->offset : 0};
    place.line_id = KEYSET_ADD(&builder->lines, line);
    PlaceId id = KEYSET_ADD(&builder->places, bytecode);
    if (id == builder->list.count)
        ARRAY_PUSH(builder->list, place);
    return id;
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
    return jit_cache(study)->places;
}
