#include "remarks/read/gcc_scanner.h"

#include "remarks/read/json_tokens.h"

typedef ARRAY(GccPart) PartArray;

typedef struct {
    size_t start; /* of its opening */
    bool has_children;
} Scope;

struct GccScanner {
    Sink *sink;
    GccRecorder *recorder;

    GccRecord record; /* the one being read */
    bool has_message;
    PartArray items, frames;
    Arena unescaped;

    /* Inlining chains are most of a C++ file, and nine in ten repeat the one before. */
    Buffer chain_text;
    GccChain chain;

    Buffer openings; /* of the open scopes, end to end */
    ARRAY(Scope) scopes;
};

/* Where the reading of a record's members stopped. */
typedef enum { STOPPED_UNUSUAL, STOPPED_AT_END, STOPPED_AT_CHILDREN } Stop;

GccScanner *gcc_scanner_open(Sink *sink, GccRecorder *recorder) {
    GccScanner *scanner = MEMORY_NEW(GccScanner, 1);
    scanner->sink = sink;
    scanner->recorder = recorder;
    return scanner;
}

void gcc_scanner_close(GccScanner *scanner) {
    ARRAY_FREE(scanner->items);
    ARRAY_FREE(scanner->frames);
    arena_free(&scanner->unescaped);
    buffer_free(&scanner->chain_text);
    ARRAY_FREE(scanner->chain.arguments);
    buffer_free(&scanner->openings);
    ARRAY_FREE(scanner->scopes);
    free(scanner);
}

static bool take_string(GccScanner *scanner, Text *text, Text *value) {
    return json_take_string(text, &scanner->unescaped, value);
}

static bool take_number(Text *text, uint64_t most, uint64_t *value) {
    Text written;
    return json_take_number(text, &written) && gcc_read_number(written, most, value);
}

/* A place in the sources, or in the compiler's own, as it is written. */
typedef struct {
    Text file; /* its data is NULL if absent */
    uint64_t line, column;
} Place;

static bool take_place_member(GccScanner *scanner, Text *text, Place *place) {
    if (JSON_TAKE_KEY(text, "line"))
        return take_number(text, UINT32_MAX, &place->line);
    if (JSON_TAKE_KEY(text, "file"))
        return take_string(scanner, text, &place->file);
    if (JSON_TAKE_KEY(text, "column"))
        return take_number(text, UINT32_MAX, &place->column);
    return JSON_TAKE_KEY(text, "function") && take_string(scanner, text, &(Text){0});
}

static bool take_place(GccScanner *scanner, Text *text, Place *place) {
    if (!json_take(text, "{"))
        return false;
    do {
        if (!take_place_member(scanner, text, place))
            return false;
    } while (json_take(text, ","));
    return json_take(text, "}");
}

static bool take_location(GccScanner *scanner, Text *text, Location *location) {
    Place place = {0};
    if (location->file != NO_ID || !take_place(scanner, text, &place))
        return false;
    if (place.file.data)
        *location = (Location){sink_intern(scanner->sink, place.file), (uint32_t)place.line,
                               (uint32_t)place.column};
    return true;
}

static bool take_count_member(GccScanner *scanner, Text *text) {
    if (JSON_TAKE_KEY(text, "quality"))
        return take_string(scanner, text, &scanner->record.count_quality);
    uint64_t count;
    if (!JSON_TAKE_KEY(text, "value") || !take_number(text, INT64_MAX, &count))
        return false;
    scanner->record.count = (int64_t)count;
    return true;
}

static bool take_item_member(GccScanner *scanner, Text *text) {
    GccPart *item = &ARRAY_LAST(scanner->items);
    if (JSON_TAKE_KEY(text, "location"))
        return take_location(scanner, text, &item->location);
    if (JSON_TAKE_KEY(text, "expr"))
        item->kind = PART_EXPRESSION;
    else if (JSON_TAKE_KEY(text, "stmt"))
        item->kind = PART_STATEMENT;
    else if (JSON_TAKE_KEY(text, "symtab_node"))
        item->kind = PART_SYMBOL;
    else
        return false;
    return take_string(scanner, text, &item->text);
}

static bool take_frame_member(GccScanner *scanner, Text *text) {
    GccPart *frame = &ARRAY_LAST(scanner->frames);
    if (JSON_TAKE_KEY(text, "fndecl"))
        return take_string(scanner, text, &frame->text);
    return JSON_TAKE_KEY(text, "site") && take_location(scanner, text, &frame->location);
}

typedef bool (*Taker)(GccScanner *scanner, Text *text);

/* An object or an array, with what is between its commas. */
ALWAYS_INLINE bool take_list(GccScanner *scanner, Text *text, const char *open, Taker take_one,
                             const char *close) {
    if (!json_take(text, open))
        return false;
    if (json_take(text, close))
        return true;
    do {
        if (!take_one(scanner, text))
            return false;
    } while (json_take(text, ","));
    return json_take(text, close);
}

static bool take_item(GccScanner *scanner, Text *text) {
    ARRAY_PUSH(scanner->items, (GccPart){PART_WORDS, TEXT(""), NO_LOCATION});
    if (text_starts(*text, "\""))
        return take_string(scanner, text, &ARRAY_LAST(scanner->items).text);
    return take_list(scanner, text, "{", take_item_member, "}");
}

static bool take_frame(GccScanner *scanner, Text *text) {
    ARRAY_PUSH(scanner->frames, (GccPart){PART_WORDS, TEXT(""), NO_LOCATION});
    return take_list(scanner, text, "{", take_frame_member, "}");
}

static bool take_last_chain(const GccScanner *scanner, Text *text) {
    Text last = buffer_text(&scanner->chain_text);
    if (!last.length || last.length > text->length ||
        memcmp(text->data, last.data, last.length) != 0)
        return false;
    *text = text_from(*text, last.length);
    json_skip_space(text);
    return true;
}

static bool take_chain(GccScanner *scanner, Text *text) {
    if (scanner->record.chain)
        return false;
    scanner->record.chain = &scanner->chain;
    if (take_last_chain(scanner, text))
        return true;
    Text whole = *text;
    scanner->frames.count = 0;
    if (!take_list(scanner, text, "[", take_frame, "]"))
        return false;
    buffer_set(&scanner->chain_text, text_head(whole, whole.length - text->length));
    gcc_recorder_read_chain(scanner->recorder,
                            (GccParts){scanner->frames.items, scanner->frames.count},
                            &scanner->chain);
    return true;
}

static bool take_member(GccScanner *scanner, Text *text) {
    GccRecord *record = &scanner->record;
    if (JSON_TAKE_KEY(text, "kind"))
        return take_string(scanner, text, &record->kind);
    if (JSON_TAKE_KEY(text, "pass"))
        return take_string(scanner, text, &record->pass_id);
    if (JSON_TAKE_KEY(text, "function"))
        return take_string(scanner, text, &record->function);
    if (JSON_TAKE_KEY(text, "location"))
        return take_location(scanner, text, &record->location);
    if (JSON_TAKE_KEY(text, "impl_location"))
        return take_place(scanner, text, &(Place){0});
    if (JSON_TAKE_KEY(text, "count"))
        return take_list(scanner, text, "{", take_count_member, "}");
    if (JSON_TAKE_KEY(text, "inlining_chain"))
        return take_chain(scanner, text);
    if (!JSON_TAKE_KEY(text, "message"))
        return false;
    scanner->has_message = true;
    return take_list(scanner, text, "[", take_item, "]");
}

static Stop take_members(GccScanner *scanner, Text *text) {
    do {
        if (JSON_TAKE_KEY(text, "children"))
            return json_take(text, "[") ? STOPPED_AT_CHILDREN : STOPPED_UNUSUAL;
        if (!take_member(scanner, text))
            return STOPPED_UNUSUAL;
    } while (json_take(text, ","));
    return json_take(text, "}") ? STOPPED_AT_END : STOPPED_UNUSUAL;
}

/* The text starts at the record's brace. */
static Stop begin_record(GccScanner *scanner, Text *text) {
    scanner->record = (GccRecord){.count = -1, .location = NO_LOCATION};
    scanner->has_message = false;
    scanner->items.count = 0;
    return json_take(text, "{") ? take_members(scanner, text) : STOPPED_UNUSUAL;
}

static bool is_complete(const GccScanner *scanner) {
    return scanner->record.kind.length && scanner->has_message;
}

static void add_record(GccScanner *scanner, bool is_inside_scope) {
    scanner->record.message = (GccParts){scanner->items.items, scanner->items.count};
    scanner->record.is_inside_scope = is_inside_scope || scanner->scopes.count > 0;
    gcc_recorder_add(scanner->recorder, &scanner->record);
    if (scanner->scopes.count)
        ARRAY_LAST(scanner->scopes).has_children = true;
}

static bool open_scope(GccScanner *scanner, Text opening) {
    if (scanner->scopes.count == GCC_SCANNER_SCOPES_MOST ||
        scanner->openings.length + opening.length > GCC_SCANNER_OPENINGS_MOST)
        return false;
    ARRAY_PUSH(scanner->scopes, (Scope){.start = scanner->openings.length});
    buffer_add(&scanner->openings, opening);
    return true;
}

/* The text starts after the bracket that ends the children. */
static bool close_scope(GccScanner *scanner, Text *text, bool is_inside_scope) {
    size_t start = ARRAY_LAST(scanner->scopes).start;
    Text opening = text_from(buffer_text(&scanner->openings), start);
    json_take(&opening, ",");
    begin_record(scanner, &opening);
    bool has_ended =
        json_take(text, ",") ? take_members(scanner, text) == STOPPED_AT_END : json_take(text, "}");
    if (!has_ended || !is_complete(scanner))
        return false;
    scanner->scopes.count--;
    add_record(scanner, is_inside_scope);
    buffer_truncate(&scanner->openings, start);
    return true;
}

/* Takes a record, or the start or the end of a scope. A step that fails has added no record. */
static bool take_step(GccScanner *scanner, Text *text, bool is_inside_scope) {
    json_skip_space(text);
    if (scanner->scopes.count && json_take(text, "]"))
        return close_scope(scanner, text, is_inside_scope);
    Text whole = *text;
    bool is_first = scanner->scopes.count && !ARRAY_LAST(scanner->scopes).has_children;
    if (!is_first && !json_take(text, ","))
        return false;
    Stop stop = begin_record(scanner, text);
    if (stop == STOPPED_AT_CHILDREN)
        return open_scope(scanner, text_head(whole, whole.length - text->length));
    if (stop != STOPPED_AT_END || !is_complete(scanner))
        return false;
    add_record(scanner, is_inside_scope);
    return true;
}

size_t gcc_scanner_take(GccScanner *scanner, Text text, bool is_inside_scope) {
    size_t taken = 0;
    for (Text rest = text; take_step(scanner, &rest, is_inside_scope);)
        taken = text.length - rest.length;
    arena_free(&scanner->unescaped);
    return taken;
}

size_t gcc_scanner_scope_count(const GccScanner *scanner) {
    return scanner->scopes.count;
}

GccOpenScope gcc_scanner_scope(const GccScanner *scanner, size_t position) {
    const Scope *scope = &scanner->scopes.items[position];
    Text openings = buffer_text(&scanner->openings);
    if (position + 1 < scanner->scopes.count)
        openings = text_head(openings, scope[1].start);
    return (GccOpenScope){text_from(openings, scope->start), scope->has_children};
}

void gcc_scanner_forget_scopes(GccScanner *scanner) {
    scanner->scopes.count = 0;
    buffer_clear(&scanner->openings);
}
