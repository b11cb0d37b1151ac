/* A PYPYLOG: nested sections, each "[TIME] {name" to "[TIME] name}", among other output. */
#include "formats/format.h"
#include "formats/pypy_summary.h"

enum { NESTING_MOST = 64 };

typedef struct {
    Text name;
    bool opens;
} Marker;

typedef struct {
    StringId name;
    uint64_t line;
} Section;

typedef struct {
    Sink *sink;
    ARRAY(Section) open;
    SummaryReader summary;
} Reader;

static bool is_name_char(char c) {
    return char_is_word(c) || c == '-';
}

/* Takes a marker from the end of the line, which leaves what stood before it. */
static bool take_marker(Text *line, Marker *marker) {
    Text rest = text_trim_end(*line);
    marker->opens = !text_take_end(&rest, "}");
    marker->name = text_take_end_while(&rest, is_name_char);
    if (!text_take_end(&rest, marker->opens ? "] {" : "] ") ||
        !text_take_end_while(&rest, char_is_hex).length || !text_take_end(&rest, "["))
        return false;
    *line = rest;
    return marker->name.length > 0;
}

static size_t find_start(Text line) {
    Marker marker;
    if (take_marker(&line, &marker) &&
        (text_starts(marker.name, "jit-") || text_starts(marker.name, "gc-")))
        return line.length;
    return pypy_summary_find_start(line);
}

static void abandon_sections(Reader *reader, size_t depth) {
    if (reader->open.count > depth) {
        const Section *section = &ARRAY_LAST(reader->open);
        sink_warn(reader->sink, PROBLEM_LOSS, section->line, "this %s section is cut off",
                  run_text(reader->sink->run, section->name).data);
    }
    reader->open.count = depth;
}

/* How many sections are open around the named one; all of them if it is not open. */
static size_t depth_of(const Reader *reader, StringId name) {
    for (size_t depth = reader->open.count; depth > 0; depth--)
        if (reader->open.items[depth - 1].name == name)
            return depth - 1;
    return reader->open.count;
}

static void read_marker(Reader *reader, const Marker *marker, uint64_t line) {
    StringId name = sink_intern(reader->sink, marker->name);
    size_t depth = depth_of(reader, name);
    pypy_summary_end(&reader->summary);
    if (marker->opens) {
        abandon_sections(reader, reader->open.count == NESTING_MOST ? 0 : depth);
        ARRAY_PUSH(reader->open, (Section){name, line});
        if (text_is(marker->name, "jit-summary"))
            pypy_summary_open_section(&reader->summary, line);
    } else if (depth < reader->open.count) {
        abandon_sections(reader, depth + 1);
        reader->open.count = depth;
        if (!text_is(marker->name, "jit-summary"))
            sink_record(reader->sink);
    }
}

static bool read_line(void *state, const Line *line) {
    Reader *reader = state;
    Marker marker;
    Text before = line->text;
    if (!take_marker(&before, &marker))
        return pypy_summary_read_line(&reader->summary, line);
    if (before.length)
        return false; /* under a new prefix: it comes back without it */
    read_marker(reader, &marker, line->number);
    return true;
}

static void *open_reader(Sink *sink) {
    Reader *reader = MEMORY_NEW(Reader, 1);
    reader->sink = reader->summary.sink = sink;
    return reader;
}

static void finish(void *state) {
    Reader *reader = state;
    pypy_summary_end(&reader->summary);
    abandon_sections(reader, 0);
    ARRAY_FREE(reader->open);
    free(reader);
}

const Format pypy_log_format = {
    .name = "pypy-log",
    .family = FAMILY_PYPY,
    .find_start = find_start,
    .open = open_reader,
    .read_line = read_line,
    .finish = finish,
};
