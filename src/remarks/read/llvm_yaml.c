/* LLVM's optimization remarks in YAML. Lines are gathered into a document, which is read from
 * their cached meanings if it has LLVM's layout, and by libyaml otherwise. */
#include "base/hash.h"
#include "input/damage.h"
#include "remarks/read/formats.h"
#include "remarks/read/yaml_document.h"
#include "remarks/read/yaml_line.h"
#include "remarks/read/yaml_parts.h"

enum { RECORD_LIMIT_MB = 16, CACHE_LIMIT = 8 << 20, CACHED_LINE_COST = 64, RECENT_LINES = 1 << 10 };

#define PADDED_STRING "  - String:          "

/* LLVM pads its keys to one width; the tools that rewrite remarks do not. */
typedef enum { WRITER_LLVM, WRITER_OTHER, WRITER_COUNT } Writer;

typedef struct {
    uint64_t hash;
    uint32_t id;
} RecentLine;

typedef struct {
    Sink *sink;
    Buffer scratch, joined;

    /* Few of a file's lines are different, so each is parsed once. */
    Interner lines;
    ARRAY(YamlLine) meanings;
    size_t cache_size;
    RecentLine recent[RECENT_LINES];
    KnownParts parts;

    IdArray document; /* its lines so far; empty between documents */
    size_t document_size;
    uint64_t first_line, last_line;
    LlvmRecord record;

    bool ends_documents[WRITER_COUNT]; /* with "...", so that one without it is cut off */
    uint64_t unended_line;             /* where one of LLVM's was let go without it, or 0 */
    bool in_damage;                    /* already reported, up to the next document */
} Reader;

static inline uint32_t cache_line(Reader *reader, Text text) {
    uint32_t id = interner_add(&reader->lines, text);
    if (id == reader->meanings.count) {
        ARRAY_PUSH(reader->meanings, yaml_line_parse(text, reader->sink, &reader->scratch));
        reader->cache_size += text.length + CACHED_LINE_COST;
    }
    return id;
}

/* For a line as it was stored; NO_ID if it is not clean. One that came lately is known by its hash,
 * with one look at memory and not three. */
static inline uint32_t recall_line(Reader *reader, Text text) {
    uint64_t hash = hash_bytes(text.data, text.length);
    RecentLine *recent = &reader->recent[hash % RECENT_LINES];
    if (hash && recent->hash == hash)
        return recent->id;
    if (text_ends(text, "\r") || !lines_are_clean(text))
        return NO_ID;
    *recent = (RecentLine){hash, cache_line(reader, text)};
    return recent->id;
}

static Text line_text(const Reader *reader, size_t position) {
    return interner_text(&reader->lines, reader->document.items[position]);
}

static const YamlLine *line_meaning(const Reader *reader, size_t position) {
    return &reader->meanings.items[reader->document.items[position]];
}

/* Both of these consume the lines after `*position` that belong to it. */
static YamlLine join_wrapped(Reader *reader, size_t *position) {
    YamlLine line = {.type = YAML_LINE_WRAPPED};
    buffer_set(&reader->joined, text_trim_end(line_text(reader, *position)));
    for (size_t more = 0; more < 2 && line.type == YAML_LINE_WRAPPED; more++) {
        if (++*position == reader->document.count)
            break;
        buffer_add_char(&reader->joined, ' ');
        buffer_add(&reader->joined, text_trim(line_text(reader, *position)));
        uint32_t id = cache_line(reader, buffer_text(&reader->joined));
        line = reader->meanings.items[id];
    }
    return line;
}

static YamlLine join_block(Reader *reader, StringId key, size_t *position) {
    buffer_clear(&reader->joined);
    for (; *position + 1 < reader->document.count; ++*position) {
        Text text = line_text(reader, *position + 1);
        if (!text_take(&text, YAML_BLOCK_INDENT) && text_trim(text).length)
            break;
        buffer_add(&reader->joined, text);
        buffer_add_char(&reader->joined, '\n');
    }
    Argument argument = {key, sink_intern(reader->sink, buffer_text(&reader->joined)), NO_LOCATION,
                         ARGUMENT_MESSAGE};
    return (YamlLine){.type = YAML_LINE_ARGUMENT,
                      .argument = remark_index_argument(run_remarks(reader->sink->run), argument)};
}

static bool set_once(StringId *field, StringId value) {
    bool was_absent = *field == NO_ID;
    *field = value;
    return was_absent;
}

static bool locate_last_argument(Reader *reader, Location location) {
    RemarkIndex *index = run_remarks(reader->sink->run);
    uint32_t *last = &ARRAY_LAST(reader->record.arguments);
    Argument argument = *KEYSET_AT(&index->arguments, Argument, *last);
    argument.location = location;
    *last = remark_index_argument(index, argument);
    return true;
}

static inline bool apply_line(Reader *reader, const YamlLine *line, YamlLineType previous) {
    LlvmRecord *record = &reader->record;
    switch (line->type) {
    case YAML_LINE_ARGUMENT:
        ARRAY_PUSH(record->arguments, line->argument);
        return yaml_line_is_in_arguments(previous);
    case YAML_LINE_ARGUMENT_LOCATION:
        return previous == YAML_LINE_ARGUMENT && locate_last_argument(reader, line->location);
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
static inline bool add_plain_arguments(Reader *reader, size_t *position) {
    IdArray *arguments = &reader->record.arguments;
    ARRAY_RESERVE(*arguments, reader->document.count);
    const uint32_t *id = reader->document.items + *position,
                   *end = reader->document.items + reader->document.count;
    const YamlLine *meanings = reader->meanings.items;
    uint32_t *out = arguments->items + arguments->count;
    for (; id < end && meanings[*id].type == YAML_LINE_ARGUMENT; id++)
        *out++ = meanings[*id].argument;
    arguments->count = (size_t)(out - arguments->items);
    *position = (size_t)(id - reader->document.items);
    return id == end;
}

static inline bool read_regular(Reader *reader) {
    llvm_record_reset(&reader->record);
    YamlLineType previous = YAML_LINE_END;
    for (size_t position = 0; position < reader->document.count; position++) {
        if (previous == YAML_LINE_ARGUMENT && add_plain_arguments(reader, &position))
            break;
        YamlLine line = *line_meaning(reader, position);
        if (line.type == YAML_LINE_BLANK)
            continue;
        if (line.type == YAML_LINE_WRAPPED)
            line = join_wrapped(reader, &position);
        else if (line.type == YAML_LINE_BLOCK)
            line = join_block(reader, line.string, &position);
        if (!apply_line(reader, &line, previous))
            return false;
        previous = line.type;
    }
    return true;
}

static bool read_irregular(Reader *reader, uint64_t *line, Error *error) {
    buffer_clear(&reader->joined);
    for (size_t position = 0; position < reader->document.count; position++) {
        buffer_add(&reader->joined, line_text(reader, position));
        buffer_add_char(&reader->joined, '\n');
    }
    return yaml_document_parse(buffer_text(&reader->joined), reader->sink, &reader->record, line,
                               error);
}

/* Other YAML has tagged documents too, and a line of C can end in "!Passed". */
static bool is_meant_as_remark(const Reader *reader) {
    for (size_t position = 0; position < reader->document.count; position++) {
        YamlLineType type = line_meaning(reader, position)->type;
        if (type == YAML_LINE_PASS || type == YAML_LINE_ARGS)
            return true;
    }
    Text kind = run_text(reader->sink->run, line_meaning(reader, 0)->string);
    return text_starts(line_text(reader, 0), "---") &&
           (llvm_is_known_kind(kind) || (reader->document.count == 1 && reader->sink->recognised));
}

static void drop_document(Reader *reader) {
    reader->document.count = reader->document_size = 0;
    if (reader->cache_size > CACHE_LIMIT) {
        interner_free(&reader->lines);
        reader->meanings.count = reader->cache_size = 0;
        memset(reader->recent, 0, sizeof reader->recent);
    }
}

static void skip_document(Reader *reader, uint64_t line, const char *cause) {
    if (is_meant_as_remark(reader))
        sink_skip(reader->sink, line, "skipped a remark: %s", cause);
    reader->in_damage = true;
    drop_document(reader);
}

static bool uses_string_table(const Reader *reader) {
    const Remark *remark = &reader->record.remark;
    uint64_t number;
    return text_to_decimal(run_text(reader->sink->run, remark->pass), &number) &&
           text_to_decimal(run_text(reader->sink->run, remark->name), &number);
}

static void end_document(Reader *reader) {
    uint64_t offset = 0;
    Error error;
    if (read_regular(reader) || read_irregular(reader, &offset, &error)) {
        const char *missing = llvm_record_missing_field(&reader->record);
        if (!missing) {
            if (uses_string_table(reader))
                sink_refuse(reader->sink, reader->first_line,
                            "these are yaml-strtab remarks, whose string table is in the object "
                            "file; compile again with -fsave-optimization-record=yaml");
            else
                llvm_record_add(&reader->record, reader->sink);
            drop_document(reader);
            return;
        }
        offset = 0;
        error_set(&error, "it has no %s", missing);
    }
    skip_document(reader, MIN(reader->first_line + offset, reader->last_line), error.message);
}

static Writer writer_of(const Reader *reader) {
    bool is_padded =
        reader->document.count < 2 ||
        text_search(TEXT("Pass:  "), text_head(line_text(reader, 1), strlen("Pass:  "))) == 0;
    return is_padded ? WRITER_LLVM : WRITER_OTHER;
}

/* For a document that something other than "..." ends. Tools that rewrite remarks omit it. */
static void interrupt_document(Reader *reader, YamlLineType by, const char *cause) {
    if (!reader->document.count)
        return;
    Writer writer = writer_of(reader);
    if (reader->ends_documents[writer] ||
        (writer == WRITER_LLVM && by != YAML_LINE_START && !reader->unended_line)) {
        skip_document(reader, reader->last_line, cause);
        return;
    }
    if (writer == WRITER_LLVM && !reader->unended_line)
        reader->unended_line = reader->last_line;
    end_document(reader);
}

static void note_end_marker(Reader *reader) {
    Writer writer = writer_of(reader);
    if (reader->ends_documents[writer] || !is_meant_as_remark(reader))
        return;
    reader->ends_documents[writer] = true;
    if (writer == WRITER_LLVM && reader->unended_line)
        sink_warn(reader->sink, PROBLEM_LOSS, reader->unended_line,
                  "the remark that ends here lacks its \"...\", so part of it may be missing");
}

/* Notes have lists too, so an argument counts only with LLVM's padding. */
static bool is_stray(Text text, YamlLineType type) {
    if (type == YAML_LINE_ARGUMENT)
        return text_starts(text, PADDED_STRING);
    bool is_padded_field = yaml_line_is_name_field(type) &&
                           text_ends(text_head(text, strlen("Function:        ")), "    ");
    return is_padded_field || type == YAML_LINE_LOCATION || type == YAML_LINE_ARGUMENT_LOCATION ||
           type == YAML_LINE_WRAPPED;
}

static const char *loss_between_documents(const Reader *reader, const Line *line,
                                          YamlLineType type) {
    if (is_stray(line->text, type) && (reader->sink->recognised || !yaml_line_is_name_field(type)))
        return "skipped part of a remark whose start is missing";
    if (!reader->sink->recognised || line->number != reader->last_line + 1 || !line->text.length)
        return NULL;
    if (line->ending == ENDING_NONE && text_search(TEXT("--- !"), line->text) == 0)
        return "skipped a remark: the file is cut off here";
    return damage_marks_gap(line->text) ? "remarks were left out or overwritten here" : NULL;
}

static bool read_between_documents(Reader *reader, const Line *line, YamlLineType type) {
    const char *loss = reader->in_damage ? NULL : loss_between_documents(reader, line, type);
    if (loss) {
        sink_skip(reader->sink, line->number, "%s", loss);
        reader->in_damage = true;
    }
    drop_document(reader);
    return is_stray(line->text, type);
}

static bool read_other_line(Reader *reader, const Line *line, YamlLineType type) {
    if (type == YAML_LINE_START) {
        interrupt_document(reader, type, "the next one starts before it ends");
        reader->first_line = reader->last_line = line->number;
        reader->in_damage = false;
        ARRAY_PUSH(reader->document, cache_line(reader, line->text));
        return true;
    }
    if (!reader->document.count)
        return read_between_documents(reader, line, type);
    if (type == YAML_LINE_END) {
        note_end_marker(reader);
        end_document(reader);
        reader->last_line = line->number;
        return true;
    }
    reader->last_line = line->number;
    if (damage_marks_gap(line->text))
        skip_document(reader, line->number, "part of it is left out or overwritten here");
    interrupt_document(reader, type,
                       line->ending == ENDING_NONE ? "the file is cut off here"
                                                   : "it is cut off or overwritten here");
    return false;
}

static bool continues_document(YamlLineType type) {
    return type != YAML_LINE_START && type != YAML_LINE_END && type != YAML_LINE_FOREIGN;
}

/* Makes these whole lines the document, and reads them into the record. False if they are not all
 * in LLVM's layout. */
static bool read_part(Reader *reader, Text text) {
    reader->document.count = 0;
    while (text.length) {
        const char *end = memchr(text.data, '\n', text.length);
        Text line = {text.data, (size_t)(end - text.data)};
        uint32_t id = recall_line(reader, line);
        if (id == NO_ID)
            return false;
        if (reader->document.count && !continues_document(reader->meanings.items[id].type))
            return false;
        ARRAY_PUSH(reader->document, id);
        text = (Text){end + 1, text.length - line.length - 1};
    }
    return read_regular(reader);
}

static bool learn_head(Reader *reader, const RecordText *text, KnownHead *head) {
    const LlvmRecord *record = &reader->record;
    if (!read_part(reader, text->head) || record->remark.kind == NO_ID || record->arguments.count ||
        llvm_record_missing_field(record) || uses_string_table(reader) ||
        writer_of(reader) != WRITER_LLVM)
        return false;
    Location at = record->remark.location;
    if (text->numbers.length &&
        (at.file == NO_ID || at.line != text->line || at.column != text->column))
        return false;
    *head = (KnownHead){record->remark, record->hotness, (uint32_t)reader->document.count};
    return true;
}

static bool has_only_arguments(const LlvmRecord *record) {
    const Remark *remark = &record->remark;
    return (remark->pass & remark->name & remark->symbol & remark->location.file) == NO_ID &&
           record->hotness == HOTNESS_UNKNOWN;
}

static bool learn_arguments(Reader *reader, Text text, KnownArguments *arguments) {
    const LlvmRecord *record = &reader->record;
    if (!read_part(reader, text) || !has_only_arguments(record))
        return false;
    uint32_t list = remark_index_list(run_remarks(reader->sink->run), record->arguments.items,
                                      record->arguments.count);
    arguments->list = list;
    arguments->line_count = (uint32_t)reader->document.count + 1;
    return true;
}

/* Reads a record that was cut, and passes over its lines. False if it is not regular. */
static bool read_cut_record(Reader *reader, Lines *lines, const RecordText *text,
                            LlvmRecord *record) {
    KnownHead *head = known_head_of(&reader->parts, text);
    KnownArguments *arguments = known_arguments_of(&reader->parts, text);
    bool is_regular =
        text->length < (size_t)RECORD_LIMIT_MB << 20 &&
        (head->line_count || learn_head(reader, text, head)) &&
        (arguments->line_count || learn_arguments(reader, text->arguments, arguments));
    drop_document(reader);
    if (!is_regular)
        return false;
    *record = (LlvmRecord){.remark = head->remark, .hotness = head->hotness};
    record->remark.arguments = arguments->list;
    if (text->numbers.length)
        record->remark.location = (Location){head->remark.location.file, text->line, text->column};
    uint64_t line_count = (uint64_t)head->line_count + arguments->line_count;
    lines_skip(lines, text->length, line_count);
    reader->last_line += line_count;
    reader->in_damage = false;
    return true;
}

/* The quick way, between documents: takes the whole and regular records that are in the block.
 * Each step is done for a batch of them, so that they wait for memory together. */
static void read_whole_records(Reader *reader, Lines *lines) {
    enum { BATCH = 32 };
    const KeySet *remarks = &run_remarks(reader->sink->run)->remarks;
    RecordText texts[BATCH];
    LlvmRecord records[BATCH];
    /* The first batch is one record, as in some files none is regular. */
    for (size_t wanted = 1;; wanted = BATCH) {
        size_t cut = 0, count = 0;
        Text rest = lines_ahead(lines);
        while (cut < wanted && known_parts_cut(&reader->parts, rest, &texts[cut]))
            rest = text_from(rest, texts[cut++].length);
        while (count < cut && read_cut_record(reader, lines, &texts[count], &records[count]))
            count++;
        for (size_t i = 0; i < count; i++)
            keyset_expect(remarks, &records[i].remark, sizeof(Remark));
        for (size_t i = 0; i < count; i++)
            llvm_record_add_listed(&records[i], reader->sink);
        if (count < wanted)
            return;
    }
}

static bool read_line(void *state, const Line *line) {
    Reader *reader = state;
    uint32_t id = cache_line(reader, line->text);
    YamlLineType type = reader->meanings.items[id].type;
    bool is_in_document = reader->document.count > 0;
    if (continues_document(type) && is_in_document) {
        ARRAY_PUSH(reader->document, id);
        reader->document_size += line->text.length + 1;
        reader->last_line = line->number;
    } else if (!read_other_line(reader, line, type)) {
        return false;
    }
    if (type == YAML_LINE_END && is_in_document && line->source &&
        reader->ends_documents[WRITER_LLVM] && !reader->sink->stopped)
        read_whole_records(reader, line->source);
    if (reader->document_size > (size_t)RECORD_LIMIT_MB << 20)
        skip_document(reader, reader->first_line, "it is over the limit of 16 MB for one record");
    return true;
}

static size_t find_start(Text line) {
    size_t start = yaml_line_find_start(line);
    if (start != TEXT_NOT_FOUND)
        return start;
    /* A file that lost its beginning starts among arguments. */
    Text before = text_head(line, text_find(line, "- String:          "));
    return before.length < line.length && text_take_end(&before, "  ") ? before.length
                                                                       : TEXT_NOT_FOUND;
}

static void *open_reader(Sink *sink) {
    Reader *reader = MEMORY_NEW(Reader, 1);
    reader->sink = sink;
    reader->ends_documents[WRITER_LLVM] = sink_input(sink)->resumes;
    return reader;
}

static void finish(void *state) {
    Reader *reader = state;
    interrupt_document(reader, YAML_LINE_END, "the file is cut off here; was the build killed?");
    buffer_free(&reader->scratch);
    buffer_free(&reader->joined);
    interner_free(&reader->lines);
    known_parts_free(&reader->parts);
    ARRAY_FREE(reader->meanings);
    ARRAY_FREE(reader->document);
    ARRAY_FREE(reader->record.arguments);
    free(reader);
}

static bool can_cut(Text before, Text after) {
    return text_is(before, "...") && text_starts(after, "--- !");
}

/* What yaml-strtab puts in an object file's remarks section, and tools put before a table. */
static bool has_table_header(Text head) {
    return text_equal(text_head(head, sizeof "REMARKS"), TEXT("REMARKS\0"));
}

static void refuse_table(Stream *stream, Sink *sink) {
    (void)stream;
    sink_refuse(sink, 0,
                "it starts with the string table header of yaml-strtab remarks, which are not "
                "read; compile again with -fsave-optimization-record=yaml");
}

const Format llvm_yaml_format = {
    .name = "llvm-yaml",
    .domain = DOMAIN_REMARKS,
    .producer = &llvm_producer,
    .find_start = find_start,
    .open = open_reader,
    .read_line = read_line,
    .finish = finish,
    .can_cut = can_cut,
    .recognise = has_table_header,
    .read_stream = refuse_table,
};
