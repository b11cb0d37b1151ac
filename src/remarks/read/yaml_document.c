#include "remarks/read/yaml_document.h"

#include <yaml.h>

/* Events, not libyaml's document tree: a remark has a fixed shape, so any deeper nesting and any
 * alias is refused where it starts. */
typedef struct {
    yaml_parser_t parser;
    yaml_event_t event;
    Sink *sink;
    LlvmRecord *record;
    ARRAY(Argument) pending;
    uint64_t line;
    Error *error;
} Parse;

static bool advance(Parse *parse) {
    yaml_event_delete(&parse->event);
    if (yaml_parser_parse(&parse->parser, &parse->event)) {
        parse->line = parse->event.start_mark.line;
        return true;
    }
    parse->line = MAX(parse->line, parse->parser.problem_mark.line);
    return FAIL(parse->error, "it is not valid YAML (%s)",
                parse->parser.problem ? parse->parser.problem : "no memory");
}

static bool expect(Parse *parse, yaml_event_type_t type, const char *what) {
    return advance(parse) && (parse->event.type == type || FAIL(parse->error, "expected %s", what));
}

static Text scalar(const Parse *parse) {
    return (Text){(const char *)parse->event.data.scalar.value, parse->event.data.scalar.length};
}

static bool read_string(Parse *parse, StringId *value) {
    if (!expect(parse, YAML_SCALAR_EVENT, "a plain value"))
        return false;
    *value = sink_intern(parse->sink, scalar(parse));
    return true;
}

static bool read_number(Parse *parse, uint64_t most, uint64_t *value) {
    return expect(parse, YAML_SCALAR_EVENT, "a number") &&
           ((text_to_decimal(scalar(parse), value) && *value <= most) ||
            FAIL(parse->error, "expected a number"));
}

/* False at the end of the mapping, and on an error. */
static bool next_key(Parse *parse, Text *key) {
    if (!advance(parse) || parse->event.type == YAML_MAPPING_END_EVENT)
        return false;
    if (parse->event.type != YAML_SCALAR_EVENT)
        return FAIL(parse->error, "expected a key");
    *key = run_text(parse->sink->run, sink_intern(parse->sink, scalar(parse)));
    return true;
}

static bool read_location(Parse *parse, Location *location) {
    if (location->file != NO_ID)
        return FAIL(parse->error, "it has DebugLoc twice");
    uint64_t line = UINT64_MAX, column = UINT64_MAX;
    bool fine = expect(parse, YAML_MAPPING_START_EVENT, "File, Line and Column");
    for (Text key; fine && next_key(parse, &key);) {
        if (text_is(key, "File"))
            fine = read_string(parse, &location->file);
        else if (text_is(key, "Line") || text_is(key, "Column"))
            fine = read_number(parse, UINT32_MAX, text_is(key, "Line") ? &line : &column);
        else
            fine = FAIL(parse->error, "its DebugLoc has an unknown key");
    }
    if (error_is_set(parse->error))
        return false;
    location->line = (uint32_t)line;
    location->column = (uint32_t)column;
    return (location->file != NO_ID && line != UINT64_MAX && column != UINT64_MAX) ||
           FAIL(parse->error, "its DebugLoc lacks File, Line or Column");
}

static bool read_pending(Parse *parse, Text key, ArgumentRole role) {
    Argument argument = {sink_intern(parse->sink, key), NO_ID, NO_LOCATION, role};
    if (!read_string(parse, &argument.value))
        return false;
    ARRAY_PUSH(parse->pending, argument);
    return true;
}

static bool read_argument(Parse *parse) {
    size_t first = parse->pending.count;
    Location location = NO_LOCATION;
    bool fine = true;
    for (Text key; fine && next_key(parse, &key);)
        fine = text_is(key, "DebugLoc") ? read_location(parse, &location)
                                        : read_pending(parse, key, ARGUMENT_MESSAGE);
    if (error_is_set(parse->error))
        return false;
    if (parse->pending.count != first + 1)
        return FAIL(parse->error, "an argument does not have exactly one value");
    ARRAY_LAST(parse->pending).location = location;
    return true;
}

static bool read_arguments(Parse *parse) {
    if (!expect(parse, YAML_SEQUENCE_START_EVENT, "a list of arguments"))
        return false;
    while (advance(parse) && parse->event.type == YAML_MAPPING_START_EVENT)
        if (!read_argument(parse))
            return false;
    return !error_is_set(parse->error) && (parse->event.type == YAML_SEQUENCE_END_EVENT ||
                                           FAIL(parse->error, "expected an argument"));
}

static bool read_field(Parse *parse, Text key) {
    Remark *remark = &parse->record->remark;
    const struct {
        const char *key;
        StringId *field;
    } names[] = {{"Pass", &remark->pass}, {"Name", &remark->name}, {"Function", &remark->symbol}};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (text_is(key, names[i].key))
            return *names[i].field == NO_ID ? read_string(parse, names[i].field)
                                            : FAIL(parse->error, "it has %s twice", names[i].key);
    if (text_is(key, "DebugLoc"))
        return read_location(parse, &remark->location);
    if (text_is(key, "Args"))
        return read_arguments(parse);
    if (!text_is(key, "Hotness"))
        return read_pending(parse, key, ARGUMENT_ASIDE);
    uint64_t hotness;
    if (!read_number(parse, INT64_MAX, &hotness))
        return false;
    parse->record->hotness = (int64_t)hotness;
    return true;
}

static bool read_remark(Parse *parse) {
    if (!expect(parse, YAML_STREAM_START_EVENT, "a remark") ||
        !expect(parse, YAML_DOCUMENT_START_EVENT, "a remark") ||
        !expect(parse, YAML_MAPPING_START_EVENT, "the fields of a remark"))
        return false;
    Text tag = text_of((const char *)parse->event.data.mapping_start.tag);
    parse->record->remark.kind = sink_intern(parse->sink, text_from(tag, 1));
    for (Text key; next_key(parse, &key) && read_field(parse, key);)
        continue;
    return !error_is_set(parse->error) &&
           expect(parse, YAML_DOCUMENT_END_EVENT, "the record's end");
}

bool yaml_document_parse(Text document, Sink *sink, LlvmRecord *record, uint64_t *line,
                         Error *error) {
    Parse parse = {.sink = sink, .record = record, .error = error};
    *error = (Error){0};
    if (!yaml_parser_initialize(&parse.parser))
        memory_required(NULL);
    yaml_parser_set_input_string(&parse.parser, (const unsigned char *)document.data,
                                 document.length);
    llvm_record_reset(record);
    bool fine = read_remark(&parse);
    ARRAY_EACH(argument, parse.pending)
        ARRAY_PUSH(record->arguments, remark_index_argument(run_remarks(sink->run), *argument));
    *line = parse.line;
    ARRAY_FREE(parse.pending);
    yaml_event_delete(&parse.event);
    yaml_parser_delete(&parse.parser);
    return fine;
}
