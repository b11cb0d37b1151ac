#include "remarks/read/yaml_layout.h"

enum { CACHE_LIMIT = 8 << 20, CACHED_LINE_COST = 64 };

uint32_t yaml_layout_line(YamlLayout *layout, Text text) {
    uint32_t id = interner_add(&layout->lines, text);
    if (id == layout->meanings.count) {
        ARRAY_PUSH(layout->meanings, yaml_line_parse(text, layout->sink, &layout->scratch));
        layout->cache_size += text.length + CACHED_LINE_COST;
    }
    return id;
}

/* Both of these consume the lines after `*position` that belong to it. */
static YamlLine join_wrapped(YamlLayout *layout, size_t *position) {
    YamlLine line = {.type = YAML_LINE_WRAPPED};
    buffer_set(&layout->joined, text_trim_end(yaml_layout_text(layout, *position)));
    for (size_t more = 0; more < 2 && line.type == YAML_LINE_WRAPPED; more++) {
        if (++*position == layout->document.count)
            break;
        buffer_add_char(&layout->joined, ' ');
        buffer_add(&layout->joined, text_trim(yaml_layout_text(layout, *position)));
        uint32_t id = yaml_layout_line(layout, buffer_text(&layout->joined));
        line = layout->meanings.items[id];
    }
    return line;
}

static YamlLine join_block(YamlLayout *layout, StringId key, size_t *position) {
    buffer_clear(&layout->joined);
    for (; *position + 1 < layout->document.count; ++*position) {
        Text text = yaml_layout_text(layout, *position + 1);
        if (!text_take(&text, YAML_BLOCK_INDENT) && text_trim(text).length)
            break;
        buffer_add(&layout->joined, text);
        buffer_add_char(&layout->joined, '\n');
    }
    Argument argument = {key, sink_intern(layout->sink, buffer_text(&layout->joined)), NO_LOCATION,
                         ARGUMENT_MESSAGE};
    return (YamlLine){.type = YAML_LINE_ARGUMENT,
                      .argument = remark_index_argument(run_remarks(layout->sink->run), argument)};
}

static bool set_once(StringId *field, StringId value) {
    bool was_absent = *field == NO_ID;
    *field = value;
    return was_absent;
}

static bool locate_last_argument(YamlLayout *layout, Location location) {
    RemarkIndex *index = run_remarks(layout->sink->run);
    uint32_t *last = &ARRAY_LAST(layout->record.arguments);
    Argument argument = *KEYSET_AT(&index->arguments, Argument, *last);
    argument.location = location;
    *last = remark_index_argument(index, argument);
    return true;
}

bool yaml_layout_apply(YamlLayout *layout, const YamlLine *line, YamlLineType previous) {
    LlvmRecord *record = &layout->record;
    switch (line->type) {
    case YAML_LINE_ARGUMENT:
        ARRAY_PUSH(record->arguments, line->argument);
        return yaml_line_is_in_arguments(previous);
    case YAML_LINE_ARGUMENT_LOCATION:
        return previous == YAML_LINE_ARGUMENT && locate_last_argument(layout, line->location);
    case YAML_LINE_START: return set_once(&record->remark.kind, line->string);
    case YAML_LINE_PASS: return set_once(&record->remark.pass, line->string);
    case YAML_LINE_NAME: return set_once(&record->remark.name, line->string);
    case YAML_LINE_FUNCTION: return set_once(&record->remark.symbol, line->string);
    case YAML_LINE_LOCATION:
        record->remark.location.line = line->location.line;
        record->remark.location.column = line->location.column;
        return set_once(&record->remark.location.file, line->location.file);
    case YAML_LINE_HOTNESS: record->hotness = line->hotness; return true;
    case YAML_LINE_ARGS: return !record->arguments.count;
    default: return false;
    }
}

/* Most lines are arguments that follow another. Returns whether they went on to the end. */
static inline bool add_plain_arguments(YamlLayout *layout, size_t *position) {
    IdArray *arguments = &layout->record.arguments;
    ARRAY_RESERVE(*arguments, layout->document.count);
    const uint32_t *id = layout->document.items + *position,
                   *end = layout->document.items + layout->document.count;
    const YamlLine *meanings = layout->meanings.items;
    uint32_t *out = arguments->items + arguments->count;
    for (; id < end && meanings[*id].type == YAML_LINE_ARGUMENT; id++)
        *out++ = meanings[*id].argument;
    arguments->count = (size_t)(out - arguments->items);
    *position = (size_t)(id - layout->document.items);
    return id == end;
}

bool yaml_layout_read(YamlLayout *layout) {
    llvm_record_reset(&layout->record);
    YamlLineType previous = YAML_LINE_END;
    for (size_t position = 0; position < layout->document.count; position++) {
        if (previous == YAML_LINE_ARGUMENT && add_plain_arguments(layout, &position))
            break;
        YamlLine line = *yaml_layout_meaning(layout, position);
        if (line.type == YAML_LINE_BLANK)
            continue;
        if (line.type == YAML_LINE_WRAPPED)
            line = join_wrapped(layout, &position);
        else if (line.type == YAML_LINE_BLOCK)
            line = join_block(layout, line.string, &position);
        if (!yaml_layout_apply(layout, &line, previous))
            return false;
        previous = line.type;
    }
    return true;
}

bool yaml_layout_uses_string_table(const YamlLayout *layout) {
    const Remark *remark = &layout->record.remark;
    uint64_t number;
    return text_to_decimal(run_text(layout->sink->run, remark->pass), &number) &&
           text_to_decimal(run_text(layout->sink->run, remark->name), &number);
}

void yaml_layout_drop_document(YamlLayout *layout) {
    layout->document.count = 0;
    if (layout->cache_size > CACHE_LIMIT) {
        interner_free(&layout->lines);
        layout->meanings.count = layout->cache_size = 0;
    }
}

void yaml_layout_free(YamlLayout *layout) {
    buffer_free(&layout->scratch);
    buffer_free(&layout->joined);
    interner_free(&layout->lines);
    ARRAY_FREE(layout->meanings);
    ARRAY_FREE(layout->document);
    ARRAY_FREE(layout->record.arguments);
}
