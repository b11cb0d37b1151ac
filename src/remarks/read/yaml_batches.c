#include "remarks/read/yaml_batches.h"

#include "base/hash.h"

static bool is_as_stored(Text line) {
    return !text_ends(line, "\r") && lines_are_clean(line);
}

static bool is_location(YamlLineType type) {
    return type == YAML_LINE_LOCATION || type == YAML_LINE_ARGUMENT_LOCATION;
}

static YamlLine parse_line(YamlLayout *layout, Text text) {
    if (!is_as_stored(text))
        return (YamlLine){.type = YAML_LINE_IRREGULAR};
    uint32_t id = yaml_layout_line(layout, text);
    return layout->meanings.items[id];
}

/* Places differ mostly in their numbers, so one is known by what stands before those. */
static YamlLine recall_location(YamlBatches *batches, Text text) {
    Text lead = text;
    Location at;
    if (!yaml_take_last_numbers(&lead, &at.line, &at.column))
        return parse_line(batches->layout, text);
    uint64_t hash = ~hash_for_lookup(lead.data, lead.length); /* unlike a whole line's */
    RecentLine *recent = &batches->recent[hash % YAML_RECENT_LINES];
    if (hash && recent->hash == hash) {
        at.file = recent->meaning.location.file;
        return (YamlLine){.type = recent->meaning.type, .location = at};
    }
    YamlLine meaning = parse_line(batches->layout, text);
    if (is_location(meaning.type))
        *recent = (RecentLine){hash, meaning};
    return meaning;
}

/* A line that came lately takes one look at memory, where the layout's cache takes three. */
static inline const YamlLine *recall_line(YamlBatches *batches, Text text) {
    uint64_t hash = hash_for_lookup(text.data, text.length);
    RecentLine *recent = &batches->recent[hash % YAML_RECENT_LINES];
    if (!hash || recent->hash != hash)
        *recent = (RecentLine){hash, parse_line(batches->layout, text)};
    return &recent->meaning;
}

static inline Text take_line(Text *lines) {
    const char *end = memchr(lines->data, '\n', lines->length);
    Text line = {lines->data, (size_t)(end - lines->data)};
    *lines = (Text){end + 1, lines->length - line.length - 1};
    return line;
}

/* These three read whole lines into the layout's record, and count them. They return false unless
 * all are in LLVM's layout. This one also needs each line to have its meaning by itself. */
__attribute__((flatten)) static bool read_single_lines(YamlBatches *batches, Text text,
                                                       uint32_t *line_count) {
    YamlLayout *layout = batches->layout;
    llvm_record_reset(&layout->record);
    YamlLineType previous = YAML_LINE_END;
    uint32_t count = 0;
    for (; text.length; count++) {
        Text line = take_line(&text);
        YamlLine location;
        const YamlLine *meaning = &location;
        if (text_ends(line, "}"))
            location = recall_location(batches, line);
        else
            meaning = recall_line(batches, line);
        if (meaning->type == YAML_LINE_ARGUMENT && yaml_line_is_in_arguments(previous))
            ARRAY_PUSH(layout->record.arguments, meaning->argument);
        else if ((count && meaning->type == YAML_LINE_START) ||
                 !yaml_layout_apply(layout, meaning, previous))
            return false;
        previous = meaning->type;
    }
    *line_count = count;
    return true;
}

static bool read_as_document(YamlLayout *layout, Text text, uint32_t *line_count) {
    layout->document.count = 0;
    while (text.length) {
        Text line = take_line(&text);
        if (!is_as_stored(line))
            return false;
        uint32_t id = yaml_layout_line(layout, line);
        if (layout->document.count && !yaml_line_continues(layout->meanings.items[id].type))
            return false;
        ARRAY_PUSH(layout->document, id);
    }
    *line_count = (uint32_t)layout->document.count;
    return yaml_layout_read(layout);
}

static bool read_part(YamlBatches *batches, Text text, uint32_t *line_count) {
    bool is_read = read_single_lines(batches, text, line_count) ||
                   read_as_document(batches->layout, text, line_count);
    yaml_layout_drop_document(batches->layout);
    return is_read;
}

static bool has_llvm_padding(Text head) {
    take_line(&head);
    return yaml_line_is_padded_pass(take_line(&head));
}

static bool learn_head(YamlBatches *batches, const RecordText *text, KnownHead *head) {
    const LlvmRecord *record = &batches->layout->record;
    uint32_t line_count;
    if (!read_part(batches, text->head, &line_count) || record->remark.kind == NO_ID ||
        record->arguments.count || llvm_record_missing_field(record) ||
        yaml_layout_uses_string_table(batches->layout) || !has_llvm_padding(text->head))
        return false;
    Location at = record->remark.location;
    if (text->numbers.length &&
        (at.file == NO_ID || at.line != text->line || at.column != text->column))
        return false;
    *head = (KnownHead){head->hash, record->remark, record->hotness, line_count};
    return true;
}

static bool has_only_arguments(const LlvmRecord *record) {
    const Remark *remark = &record->remark;
    return (remark->pass & remark->name & remark->symbol & remark->location.file) == NO_ID &&
           record->hotness == HOTNESS_UNKNOWN;
}

static bool learn_arguments(YamlBatches *batches, Text text, KnownArguments *arguments) {
    const LlvmRecord *record = &batches->layout->record;
    uint32_t line_count;
    if (!read_part(batches, text, &line_count) || !has_only_arguments(record))
        return false;
    arguments->list = remark_index_list(run_remarks(batches->layout->sink->run),
                                        record->arguments.items, record->arguments.count);
    arguments->line_count = line_count + 1;
    return true;
}

/* Reads a record that was cut, and passes over its lines. False if it is not regular. */
static bool read_cut_record(YamlBatches *batches, Lines *lines, const RecordText *text,
                            Remark *remark, int64_t *hotness) {
    KnownHead *head = known_head_of(&batches->parts, text);
    KnownArguments *arguments = known_arguments_of(&batches->parts, text);
    bool is_regular =
        text->length < (size_t)YAML_RECORD_LIMIT_MB << 20 &&
        (head->line_count || learn_head(batches, text, head)) &&
        (arguments->line_count || learn_arguments(batches, text->arguments, arguments));
    if (!is_regular)
        return false;
    *remark = head->remark;
    remark->arguments = arguments->list;
    if (text->numbers.length)
        remark->location = (Location){head->remark.location.file, text->line, text->column};
    *hotness = head->hotness;
    lines_skip(lines, text->length, (uint64_t)head->line_count + arguments->line_count);
    return true;
}

/* Each step is done for a batch of records, so that they wait for memory together. */
uint64_t yaml_batches_read(YamlBatches *batches, Lines *lines) {
    enum { BATCH = 32 };
    Sink *sink = batches->layout->sink;
    uint64_t first_line = lines->count;
    RecordText texts[BATCH];
    Remark remarks[BATCH];
    int64_t hotnesses[BATCH];
    RemarkId ids[BATCH];
    /* The first batch is one record, as in some files none is regular. */
    for (size_t wanted = 1;; wanted = BATCH) {
        size_t cut = 0, count = 0;
        Text rest = lines_ahead(lines);
        while (cut < wanted && known_parts_cut(&batches->parts, rest, &texts[cut]))
            rest = text_from(rest, texts[cut++].length);
        while (count < cut &&
               read_cut_record(batches, lines, &texts[count], &remarks[count], &hotnesses[count]))
            count++;
        remark_index_add_batch(run_remarks(sink->run), remarks, count, ids);
        for (size_t i = 0; i < count; i++)
            llvm_record_tally(ids[i], hotnesses[i], sink);
        if (count < wanted)
            return lines->count - first_line;
    }
}

void yaml_batches_free(YamlBatches *batches) {
    known_parts_free(&batches->parts);
}
