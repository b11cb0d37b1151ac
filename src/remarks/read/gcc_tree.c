#include "remarks/read/gcc_tree.h"

#include "base/number.h"

/* Where in the document a container is. */
typedef enum {
    IN_OTHER,
    IN_FILE,
    IN_DOCUMENT,
    IN_METADATA,
    IN_GENERATOR,
    IN_PASSES,
    IN_PASS,
    IN_RECORDS,
    IN_RECORD,
    IN_COUNT,
    IN_MESSAGE,
    IN_ITEM,
    IN_CHAIN,
    IN_FRAME,
    IN_LOCATION,
} Place;

typedef enum {
    KEY_OTHER,
    KEY_LOCATION,
    KEY_LINE,
    KEY_FILE,
    KEY_COLUMN,
    KEY_FUNCTION,
    KEY_KIND,
    KEY_PASS,
    KEY_MESSAGE,
    KEY_CHAIN,
    KEY_DECLARATION,
    KEY_SITE,
    KEY_COUNT,
    KEY_QUALITY,
    KEY_VALUE,
    KEY_STATEMENT,
    KEY_SYMBOL,
    KEY_CHILDREN,
    KEY_ID,
    KEY_NAME,
    KEY_FORMAT,
    KEY_GENERATOR,
} Key;

static const char *const key_names[] = {
    [KEY_OTHER] = "",
    [KEY_LOCATION] = "location",
    [KEY_LINE] = "line",
    [KEY_FILE] = "file",
    [KEY_COLUMN] = "column",
    [KEY_FUNCTION] = "function",
    [KEY_KIND] = "kind",
    [KEY_PASS] = "pass",
    [KEY_MESSAGE] = "message",
    [KEY_CHAIN] = "inlining_chain",
    [KEY_DECLARATION] = "fndecl",
    [KEY_SITE] = "site",
    [KEY_COUNT] = "count",
    [KEY_QUALITY] = "quality",
    [KEY_VALUE] = "value",
    [KEY_STATEMENT] = "stmt",
    [KEY_SYMBOL] = "symtab_node",
    [KEY_CHILDREN] = "children",
    [KEY_ID] = "id",
    [KEY_NAME] = "name",
    [KEY_FORMAT] = "format",
    [KEY_GENERATOR] = "generator",
};

/* The key is KEY_OTHER inside an array. */
static const struct {
    Place outer;
    Key key;
    JsonContainer container;
    Place inner;
} nestings[] = {
    {IN_RECORDS, KEY_OTHER, JSON_OBJECT, IN_RECORD},
    {IN_RECORD, KEY_LOCATION, JSON_OBJECT, IN_LOCATION},
    {IN_RECORD, KEY_COUNT, JSON_OBJECT, IN_COUNT},
    {IN_RECORD, KEY_MESSAGE, JSON_ARRAY, IN_MESSAGE},
    {IN_RECORD, KEY_CHAIN, JSON_ARRAY, IN_CHAIN},
    {IN_RECORD, KEY_CHILDREN, JSON_ARRAY, IN_RECORDS},
    {IN_MESSAGE, KEY_OTHER, JSON_OBJECT, IN_ITEM},
    {IN_ITEM, KEY_LOCATION, JSON_OBJECT, IN_LOCATION},
    {IN_CHAIN, KEY_OTHER, JSON_OBJECT, IN_FRAME},
    {IN_FRAME, KEY_SITE, JSON_OBJECT, IN_LOCATION},
    {IN_PASSES, KEY_OTHER, JSON_OBJECT, IN_PASS},
    {IN_PASS, KEY_CHILDREN, JSON_ARRAY, IN_PASSES},
    {IN_METADATA, KEY_GENERATOR, JSON_OBJECT, IN_GENERATOR},
    {IN_FILE, KEY_OTHER, JSON_ARRAY, IN_DOCUMENT},
    {IN_DOCUMENT, KEY_OTHER, JSON_OBJECT, IN_METADATA},
    {IN_DOCUMENT, KEY_OTHER, JSON_ARRAY, IN_PASSES}, /* or, after those, the records */
};

typedef struct {
    Place place;
    Key key; /* the latest */
} Level;

typedef ARRAY(GccPart) PartArray;

/* A record or a pass whose end has not come yet. A pass has an id and a name only. */
typedef struct {
    GccRecord record;
    Text pass_name;
    PartArray items, frames;
    bool has_message;
    const char *damage;
    Arena texts;
    size_t size;
} Open;

struct GccTree {
    Sink *sink;
    GccRecorder *recorder;
    Level levels[GCC_NESTING_MOST + 1];
    size_t depth;
    bool has_passes;
    ARRAY(Open) open;
    size_t open_size;
    Location *location; /* the one being read */
    GccChain chain;
    Error refusal;
};

GccTree *gcc_tree_open(Sink *sink, GccRecorder *recorder) {
    GccTree *tree = MEMORY_NEW(GccTree, 1);
    tree->sink = sink;
    tree->recorder = recorder;
    tree->levels[0].place = IN_FILE;
    return tree;
}

static void drop_open(GccTree *tree) {
    Open *open = &tree->open.items[--tree->open.count];
    tree->open_size -= open->size;
    ARRAY_FREE(open->items);
    ARRAY_FREE(open->frames);
    arena_free(&open->texts);
}

void gcc_tree_close(GccTree *tree) {
    while (tree->open.count)
        drop_open(tree);
    ARRAY_FREE(tree->open);
    ARRAY_FREE(tree->chain.arguments);
    free(tree);
}

bool gcc_tree_has_room_for_records(const GccTree *tree) {
    return tree->levels[tree->depth].place == IN_RECORDS && tree->depth < GCC_NESTING_MOST / 2 &&
           tree->open_size < ((size_t)GCC_RECORD_LIMIT_MB << 20) / 4;
}

bool gcc_tree_is_inside_scope(const GccTree *tree) {
    return tree->open.count > 0;
}

const char *gcc_tree_refusal(const GccTree *tree) {
    return tree->refusal.message;
}

static void count_size(GccTree *tree, size_t size) {
    ARRAY_LAST(tree->open).size += size;
    tree->open_size += size;
}

static bool check_size(GccTree *tree) {
    return tree->open_size <= (size_t)GCC_RECORD_LIMIT_MB << 20 ||
           FAIL(&tree->refusal, "a record is over the limit of %d MB", GCC_RECORD_LIMIT_MB);
}

static Text keep(GccTree *tree, Text text) {
    count_size(tree, text.length + 1);
    return arena_copy(&ARRAY_LAST(tree->open).texts, text);
}

static void add_part(GccTree *tree, PartArray *parts, Text text) {
    count_size(tree, sizeof(GccPart));
    ARRAY_PUSH(*parts, (GccPart){PART_WORDS, text, NO_LOCATION});
}

static void skip_record(GccTree *tree, const char *cause) {
    const Input *input = sink_input(tree->sink);
    sink_skip(tree->sink, 0, "skipped record %s: %s", GROUPED(input->records + input->skipped + 1),
              cause);
}

static Place place_inside(const GccTree *tree, JsonContainer container) {
    const Level *level = &tree->levels[tree->depth];
    for (size_t i = 0; i < COUNT_OF(nestings); i++) {
        if (nestings[i].outer != level->place || nestings[i].key != level->key ||
            nestings[i].container != container)
            continue;
        bool is_third = level->place == IN_DOCUMENT && container == JSON_ARRAY && tree->has_passes;
        return is_third ? IN_RECORDS : nestings[i].inner;
    }
    return IN_OTHER;
}

/* For a container that opens inside a record. */
static void begin_member(GccTree *tree, Place outer, Place place) {
    Open *open = &ARRAY_LAST(tree->open);
    if (place == IN_MESSAGE)
        open->has_message = true;
    else if (place != IN_LOCATION)
        add_part(tree, place == IN_ITEM ? &open->items : &open->frames, TEXT(""));
    else if (outer == IN_RECORD)
        tree->location = &open->record.location;
    else
        tree->location = &ARRAY_LAST(*(outer == IN_ITEM ? &open->items : &open->frames)).location;
}

bool gcc_tree_enter(GccTree *tree, JsonContainer container) {
    if (tree->depth == GCC_NESTING_MOST)
        return FAIL(&tree->refusal, "its nesting is over the limit of %d levels", GCC_NESTING_MOST);
    Place outer = tree->levels[tree->depth].place, place = place_inside(tree, container);
    tree->levels[++tree->depth] = (Level){place, KEY_OTHER};
    switch (place) {
    case IN_DOCUMENT: tree->has_passes = false; break;
    case IN_PASSES: tree->has_passes = true; break;
    case IN_PASS:
    case IN_RECORD: {
        GccRecord empty = {.count = -1,
                           .location = NO_LOCATION,
                           .is_inside_scope = gcc_tree_is_inside_scope(tree)};
        ARRAY_PUSH(tree->open, (Open){.record = empty});
        break;
    }
    case IN_MESSAGE:
    case IN_ITEM:
    case IN_FRAME:
    case IN_LOCATION: begin_member(tree, outer, place); break;
    default:
        if (outer == IN_RECORDS)
            skip_record(tree, "it is not an object");
    }
    return check_size(tree);
}

static void end_record(GccTree *tree, Open *open) {
    open->record.message = (GccParts){open->items.items, open->items.count};
    gcc_recorder_read_chain(tree->recorder, (GccParts){open->frames.items, open->frames.count},
                            &tree->chain);
    open->record.chain = &tree->chain;
    if (!open->record.kind.length)
        skip_record(tree, "it has no kind");
    else if (!open->has_message)
        skip_record(tree, "it has no message");
    else if (open->damage)
        skip_record(tree, open->damage);
    else
        gcc_recorder_add(tree->recorder, &open->record);
}

void gcc_tree_leave(GccTree *tree) {
    Place place = tree->levels[tree->depth--].place;
    if (place == IN_LOCATION && tree->location->file == NO_ID)
        *tree->location = NO_LOCATION;
    if (place != IN_PASS && place != IN_RECORD)
        return;
    Open *open = &ARRAY_LAST(tree->open);
    if (place == IN_PASS)
        gcc_recorder_name_pass(tree->recorder, open->record.pass_id, open->pass_name);
    else
        end_record(tree, open);
    drop_open(tree);
}

void gcc_tree_key(GccTree *tree, Text key) {
    Level *level = &tree->levels[tree->depth];
    level->key = KEY_OTHER;
    if (level->place == IN_OTHER || !key.length)
        return;
    for (size_t i = 0; i < COUNT_OF(key_names) && level->key == KEY_OTHER; i++)
        if (key.data[0] == key_names[i][0] && text_is(key, key_names[i]))
            level->key = (Key)i;
}

static uint64_t read_number(Open *open, Text text, uint64_t most) {
    uint64_t value;
    if (gcc_read_number(text, most, &value))
        return value;
    open->damage = "its line, column or count is out of range";
    return 0;
}

static void read_location(GccTree *tree, Key key, Text value) {
    Open *open = &ARRAY_LAST(tree->open);
    if (key == KEY_FILE)
        tree->location->file = sink_intern(tree->sink, value);
    else if (key == KEY_LINE)
        tree->location->line = (uint32_t)read_number(open, value, UINT32_MAX);
    else if (key == KEY_COLUMN)
        tree->location->column = (uint32_t)read_number(open, value, UINT32_MAX);
}

static void read_item(GccTree *tree, Key key, Text value) {
    GccPart *item = &ARRAY_LAST(ARRAY_LAST(tree->open).items);
    item->text = keep(tree, value);
    if (key == KEY_SYMBOL)
        item->kind = PART_SYMBOL;
    else
        item->kind = key == KEY_STATEMENT ? PART_STATEMENT : PART_EXPRESSION;
}

/* Where a text is kept, or NULL if it is not wanted. */
static Text *text_field(Open *open, Level level) {
    switch (level.key) {
    case KEY_KIND: return level.place == IN_RECORD ? &open->record.kind : NULL;
    case KEY_FUNCTION: return level.place == IN_RECORD ? &open->record.function : NULL;
    case KEY_PASS: return level.place == IN_RECORD ? &open->record.pass_id : NULL;
    case KEY_ID: return level.place == IN_PASS ? &open->record.pass_id : NULL;
    case KEY_NAME: return level.place == IN_PASS ? &open->pass_name : NULL;
    case KEY_QUALITY: return level.place == IN_COUNT ? &open->record.count_quality : NULL;
    case KEY_DECLARATION: return level.place == IN_FRAME ? &ARRAY_LAST(open->frames).text : NULL;
    default: return NULL;
    }
}

static void read_member(GccTree *tree, Level level, Text value) {
    Open *open = &ARRAY_LAST(tree->open);
    Text *field = text_field(open, level);
    if (field)
        *field = keep(tree, value);
    else if (level.place == IN_LOCATION)
        read_location(tree, level.key, value);
    else if (level.place == IN_MESSAGE)
        add_part(tree, &open->items, keep(tree, value));
    else if (level.place == IN_ITEM && level.key != KEY_LOCATION)
        read_item(tree, level.key, value);
    else if (level.place == IN_COUNT && level.key == KEY_VALUE)
        open->record.count = (int64_t)read_number(open, value, INT64_MAX);
}

/* The generator is a front end, such as "GNU C++17". When linking it is "GNU GIMPLE". */
static Language language_of_generator(Text name) {
    if (text_starts(name, "GNU C++"))
        return LANGUAGE_CXX;
    if (text_starts(name, "GNU Fortran"))
        return LANGUAGE_FORTRAN;
    text_take_end_while(&name, char_is_digit);
    return text_is(name, "GNU C") || text_starts(name, "GNU C2") ? LANGUAGE_C : LANGUAGE_UNKNOWN;
}

bool gcc_tree_value(GccTree *tree, Text value) {
    Level level = tree->levels[tree->depth];
    if (level.place == IN_METADATA && level.key == KEY_FORMAT && !text_is(value, "1"))
        return FAIL(&tree->refusal, "its format version is %.*s, and only 1 is known",
                    TEXT_ARGS(text_head(value, 20)));
    if (level.place == IN_GENERATOR && level.key == KEY_NAME)
        sink_input(tree->sink)->language = language_of_generator(value);
    else if (level.place == IN_RECORDS)
        skip_record(tree, "it is not an object");
    else if (tree->open.count)
        read_member(tree, level, value);
    return check_size(tree);
}
