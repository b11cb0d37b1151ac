/* LLVM's optimization remarks in YAML. This gathers lines into documents, and tells what is lost
 * where one is damaged. A document is read by yaml_layout.c if it has LLVM's layout, and by libyaml
 * otherwise. */
#include "input/damage.h"
#include "remarks/read/formats.h"
#include "remarks/read/yaml_batches.h"
#include "remarks/read/yaml_document.h"

#define PADDED_STRING "  - String:          "

typedef enum { WRITER_LLVM, WRITER_OTHER, WRITER_COUNT } Writer;

typedef struct {
    Sink *sink;
    YamlLayout layout;
    YamlBatches batches;

    size_t document_size;
    uint64_t first_line, last_line;

    bool ends_documents[WRITER_COUNT]; /* with "...", so that one without it is cut off */
    uint64_t unended_line;             /* where one of LLVM's was let go without it, or 0 */
    bool in_damage;                    /* already reported, up to the next document */
} Reader;

static bool read_irregular(Reader *reader, uint64_t *line, Error *error) {
    buffer_clear(&reader->layout.joined);
    for (size_t position = 0; position < reader->layout.document.count; position++) {
        buffer_add(&reader->layout.joined, yaml_layout_text(&reader->layout, position));
        buffer_add_char(&reader->layout.joined, '\n');
    }
    return yaml_document_parse(buffer_text(&reader->layout.joined), reader->sink,
                               &reader->layout.record, line, error);
}

/* Other YAML has tagged documents too, and a line of C can end in "!Passed". */
static bool is_meant_as_remark(const Reader *reader) {
    for (size_t position = 0; position < reader->layout.document.count; position++) {
        YamlLineType type = yaml_layout_meaning(&reader->layout, position)->type;
        if (type == YAML_LINE_PASS || type == YAML_LINE_ARGS)
            return true;
    }
    Text kind = run_text(reader->sink->run, yaml_layout_meaning(&reader->layout, 0)->string);
    return text_starts(yaml_layout_text(&reader->layout, 0), "---") &&
           (llvm_is_known_kind(kind) ||
            (reader->layout.document.count == 1 && reader->sink->recognised));
}

static void drop_document(Reader *reader) {
    reader->document_size = 0;
    yaml_layout_drop_document(&reader->layout);
}

static void skip_document(Reader *reader, uint64_t line, const char *cause) {
    if (is_meant_as_remark(reader))
        sink_skip(reader->sink, line, "skipped a remark: %s", cause);
    reader->in_damage = true;
    drop_document(reader);
}

static void end_document(Reader *reader) {
    uint64_t offset = 0;
    Error error;
    if (yaml_layout_read(&reader->layout) || read_irregular(reader, &offset, &error)) {
        const char *missing = llvm_record_missing_field(&reader->layout.record);
        if (!missing) {
            if (yaml_layout_uses_string_table(&reader->layout))
                sink_refuse(reader->sink, reader->first_line,
                            "these are yaml-strtab remarks, whose string table is in the object "
                            "file; compile again with -fsave-optimization-record=yaml");
            else
                llvm_record_add(&reader->layout.record, reader->sink);
            drop_document(reader);
            return;
        }
        offset = 0;
        error_set(&error, "it has no %s", missing);
    }
    skip_document(reader, MIN(reader->first_line + offset, reader->last_line), error.message);
}

static Writer writer_of(const Reader *reader) {
    bool is_padded = reader->layout.document.count < 2 ||
                     yaml_line_is_padded_pass(yaml_layout_text(&reader->layout, 1));
    return is_padded ? WRITER_LLVM : WRITER_OTHER;
}

/* For a document that something other than "..." ends. Tools that rewrite remarks omit it. */
static void interrupt_document(Reader *reader, YamlLineType by, const char *cause) {
    if (!reader->layout.document.count)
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
        ARRAY_PUSH(reader->layout.document, yaml_layout_line(&reader->layout, line->text));
        return true;
    }
    if (!reader->layout.document.count)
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

static void read_whole_records(Reader *reader, Lines *lines) {
    uint64_t line_count = yaml_batches_read(&reader->batches, lines);
    reader->last_line += line_count;
    if (line_count)
        reader->in_damage = false;
}

static bool read_line(void *state, const Line *line) {
    Reader *reader = state;
    uint32_t id = yaml_layout_line(&reader->layout, line->text);
    YamlLineType type = reader->layout.meanings.items[id].type;
    bool is_in_document = reader->layout.document.count > 0;
    if (yaml_line_continues(type) && is_in_document) {
        ARRAY_PUSH(reader->layout.document, id);
        reader->document_size += line->text.length + 1;
        reader->last_line = line->number;
    } else if (!read_other_line(reader, line, type)) {
        return false;
    }
    if (type == YAML_LINE_END && is_in_document && line->source &&
        reader->ends_documents[WRITER_LLVM] && !reader->sink->stopped)
        read_whole_records(reader, line->source);
    if (reader->document_size > (size_t)YAML_RECORD_LIMIT_MB << 20)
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
    reader->sink = reader->layout.sink = sink;
    reader->batches.layout = &reader->layout;
    reader->ends_documents[WRITER_LLVM] = sink_input(sink)->resumes;
    return reader;
}

static void finish(void *state) {
    Reader *reader = state;
    interrupt_document(reader, YAML_LINE_END, "the file is cut off here; was the build killed?");
    yaml_batches_free(&reader->batches);
    yaml_layout_free(&reader->layout);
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
