/* The blocks that RPython's --translation-backendopt-print_statistics prints: a heading,
 * "Statistics:", and a "number of" line for each size. */
#include "input/damage.h"
#include "rpython/formats.h"

enum { HEADING_MOST = 80 };

static const char *const size_labels[SIZE_KINDS] = {
    [SIZE_GRAPHS] = "number of graphs ",
    [SIZE_BLOCKS] = "number of blocks ",
    [SIZE_OPERATIONS] = "number of operations ",
    [SIZE_MALLOCS] = "number of mallocs ",
};

typedef struct {
    Sink *sink;
    Buffer heading; /* the latest, until a block takes it */
    /* 0 once other output has followed it, since other programs write "after" too. */
    uint64_t heading_line;
    bool in_block;
    Stage stage;
    size_t next_size;
    uint64_t block_line;
} Reader;

static bool is_heading_char(char c) {
    return char_is_word(c) || c == ' ' || c == '-';
}

static size_t find_heading(Text line) {
    line = text_trim_end(line);
    if (!text_take_end(&line, ":"))
        return TEXT_NOT_FOUND;
    Text words = text_take_end_while(&line, is_heading_char);
    size_t start = MIN(text_find(words, "before "), text_find(words, "after "));
    return start == TEXT_NOT_FOUND || words.length > HEADING_MOST ? TEXT_NOT_FOUND
                                                                  : line.length + start;
}

/* In mid-line, "after" is more often a word of some message than the start of a heading. */
static size_t find_known_heading(Text line) {
    static const char *const endings[] = {"optimizations:", "removal:", "inlining:", "switch:"};
    size_t start = find_heading(line);
    for (size_t i = 0; start && i < COUNT_OF(endings); i++)
        if (text_ends(text_trim_end(line), endings[i]))
            return start;
    return start ? TEXT_NOT_FOUND : 0;
}

static size_t find_start(Text line) {
    Text before = text_trim_end(line);
    if (text_take_end_while(&before, char_is_digit).length &&
        (text_take_end(&before, size_labels[SIZE_GRAPHS]) ||
         text_take_end(&before, size_labels[SIZE_MALLOCS])))
        return before.length;
    return find_known_heading(line);
}

static void end_block(Reader *reader) {
    if (!reader->in_block)
        return;
    reader->in_block = false;
    size_t known = 0;
    for (size_t kind = 0; kind < SIZE_KINDS; kind++)
        known += reader->stage.sizes[kind] != SIZE_UNKNOWN;
    if (!known && (!reader->sink->recognised || reader->stage.heading == NO_ID))
        return; /* some other program's "Statistics:" */
    if (known < SIZE_KINDS)
        sink_warn(reader->sink, PROBLEM_LOSS, reader->block_line,
                  "this stage's statistics are incomplete; the missing ones are unknown");
    else if (reader->stage.heading == NO_ID)
        sink_warn(reader->sink, PROBLEM_NOTICE, reader->block_line, "this stage has no heading");
    ARRAY_PUSH(run_graphs(reader->sink->run)->stages, reader->stage);
    sink_record(reader->sink);
}

static void begin_block(Reader *reader, uint64_t line) {
    end_block(reader);
    reader->stage.input = reader->sink->input;
    reader->stage.heading =
        reader->heading.length ? sink_intern(reader->sink, buffer_text(&reader->heading)) : NO_ID;
    for (size_t kind = 0; kind < SIZE_KINDS; kind++)
        reader->stage.sizes[kind] = SIZE_UNKNOWN;
    buffer_clear(&reader->heading);
    reader->in_block = true;
    reader->next_size = 0;
    reader->block_line = line;
}

static bool read_size(Reader *reader, const Line *line) {
    for (size_t kind = 0; kind < SIZE_KINDS; kind++) {
        Text text = text_trim_end(line->text);
        uint64_t size;
        if (!text_take(&text, size_labels[kind]) || !text_to_decimal(text, &size))
            continue;
        if (!reader->in_block || kind < reader->next_size)
            begin_block(reader, line->number);
        /* A file that ends before the block's last line may end in mid-number. */
        if (line->ending != ENDING_NONE || kind == SIZE_MALLOCS)
            reader->stage.sizes[kind] = (int64_t)size;
        reader->next_size = kind + 1;
        return true;
    }
    return false;
}

static void skip_heading(Reader *reader) {
    if (reader->heading.length && reader->heading_line && reader->sink->recognised)
        sink_skip(reader->sink, reader->heading_line,
                  "skipped a stage: its statistics are missing");
    buffer_clear(&reader->heading);
}

static void note_foreign_line(Reader *reader, const Line *line) {
    if (line->ending == ENDING_NONE || damage_marks_gap(line->text))
        skip_heading(reader);
    else if (line->text.length)
        reader->heading_line = 0;
}

static bool read_line(void *state, const Line *line) {
    Reader *reader = state;
    Text text = text_trim_end(line->text);
    if (find_heading(text) == 0) {
        end_block(reader);
        buffer_set(&reader->heading, text_head(text, text.length - 1));
        reader->heading_line = line->number;
    } else if (text_is(text, "Statistics:")) {
        begin_block(reader, line->number);
    } else if (!read_size(reader, line)) {
        note_foreign_line(reader, line);
        return false;
    }
    return true;
}

static void *open_reader(Sink *sink) {
    Reader *reader = MEMORY_NEW(Reader, 1);
    reader->sink = sink;
    return reader;
}

static void finish(void *state) {
    Reader *reader = state;
    end_block(reader);
    skip_heading(reader);
    buffer_free(&reader->heading);
    free(reader);
}

const Format rpython_stages_format = {
    .name = "rpython-stages",
    .domain = DOMAIN_RPYTHON,
    .producer = &rpython_producer,
    .language = LANGUAGE_PYTHON,
    .find_start = find_start,
    .open = open_reader,
    .read_line = read_line,
    .finish = finish,
};
