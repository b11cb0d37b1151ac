/* RPython's per-graph.txt: "MD5 NAME BLOCKS OPERATIONS MALLOCS" for each flow graph. */
#include "input/damage.h"
#include "rpython/formats.h"

enum { HASH_LENGTH = 32 };

typedef struct {
    Sink *sink;
    uint64_t last_line;     /* of the latest graph */
    uint64_t doubtful_line; /* the first unreadable one since, or 0 */
} Reader;

/* From the right, since a name can hold spaces and end in numbers. */
static bool take_sizes(Text *line, Graph *graph) {
    *line = text_trim_end(*line);
    graph->sizes[SIZE_GRAPHS] = 1;
    for (size_t kind = SIZE_MALLOCS; kind > SIZE_GRAPHS; kind--) {
        uint64_t size;
        if (!text_to_decimal(text_take_end_while(line, char_is_digit), &size) ||
            !text_take_end_while(line, char_is_blank).length)
            return false;
        graph->sizes[kind] = (int64_t)size;
    }
    return true;
}

static bool starts_with_hash(Text text) {
    return text_take_while(&text, char_is_hex).length == HASH_LENGTH &&
           (!text.length || char_is_blank(text.data[0]));
}

static size_t find_start(Text line) {
    Graph graph;
    if (!take_sizes(&line, &graph))
        return TEXT_NOT_FOUND;
    for (Text rest = line; rest.length > HASH_LENGTH + 1; rest = text_from(rest, 1)) {
        if (starts_with_hash(rest))
            return line.length - rest.length;
        text_take_while(&rest, char_is_word);
    }
    return TEXT_NOT_FOUND;
}

static void add_graph(Reader *reader, Graph graph, Text text, uint64_t line) {
    /* Lines before a graph are damage if the list, which is sorted, goes on after them. */
    const Run *run = reader->sink->run;
    if (reader->doubtful_line &&
        text_compare(run_text(run, ARRAY_LAST(run_graphs(run)->graphs).hash), text) <= 0)
        sink_skip(reader->sink, reader->doubtful_line,
                  "skipped a line among the graphs: it is not a hash, a name and three numbers");
    graph.hash = sink_intern(reader->sink, text_head(text, HASH_LENGTH));
    graph.name = sink_intern(reader->sink, text_trim(text_from(text, HASH_LENGTH)));
    ARRAY_PUSH(run_graphs(reader->sink->run)->graphs, graph);
    sink_record(reader->sink);
    reader->last_line = line;
    reader->doubtful_line = 0;
}

static bool read_line(void *state, const Line *line) {
    Reader *reader = state;
    Text text = line->text;
    Graph graph = {.input = reader->sink->input};
    bool follows_graph = reader->last_line && line->number == reader->last_line + 1;
    if (starts_with_hash(text) && take_sizes(&text, &graph) && text.length > HASH_LENGTH &&
        !damage_is_garbled(text)) {
        add_graph(reader, graph, text, line->number);
        return true;
    }
    Text stump = line->text;
    bool is_cut =
        line->ending == ENDING_NONE && text_take_while(&stump, char_is_hex).length && !stump.length;
    if (follows_graph && (starts_with_hash(line->text) || is_cut || damage_marks_gap(line->text))) {
        sink_skip(reader->sink, line->number, "skipped a graph that is damaged or cut off");
        reader->last_line = line->number;
        return true;
    }
    if (follows_graph && text_trim(line->text).length)
        reader->doubtful_line = line->number;
    return false;
}

static void *open_reader(Sink *sink) {
    Reader *reader = MEMORY_NEW(Reader, 1);
    reader->sink = sink;
    return reader;
}

const Format rpython_graphs_format = {
    .name = "rpython-graphs",
    .domain = DOMAIN_RPYTHON,
    .producer = &rpython_producer,
    .language = LANGUAGE_PYTHON,
    .find_start = find_start,
    .open = open_reader,
    .read_line = read_line,
    .finish = free,
};
