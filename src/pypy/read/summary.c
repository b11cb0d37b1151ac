#include "pypy/read/summary.h"

#include "input/damage.h"

enum { LABEL_MOST = 60, COUNTERS_MOST = 1000 };

typedef enum {
    LABEL_COMMON,   /* other programs print it too, so it cannot start a summary without markers */
    LABEL_DISTINCT, /* only PyPy prints it */
    LABEL_TIMED,    /* has a count and seconds, named NAME_no and NAME_time */
} LabelKind;

typedef struct {
    const char *label, *name;
    LabelKind kind;
} KnownLabel;

static const KnownLabel known_labels[] = {
    {"Tracing", "tracing", LABEL_TIMED},
    {"Backend", "backend", LABEL_TIMED},
    {"Running asm", "running_asm", LABEL_TIMED},
    {"Running", "running_asm", LABEL_TIMED},
    {"Blackhole", "blackhole", LABEL_TIMED},
    {"TOTAL", "total_time", LABEL_COMMON},
    {"Total", "total_time", LABEL_COMMON},
    {"heapcached ops", "heapcached_ops", LABEL_DISTINCT},
    {"recorded ops", "recorded_ops.total", LABEL_DISTINCT},
    {"blackholed ops", "blackholed_ops.total", LABEL_DISTINCT},
    {"opt ops", "opt_ops", LABEL_DISTINCT},
    {"ops", "ops.total", LABEL_COMMON},
    {"opt guards", "opt_guards", LABEL_DISTINCT},
    {"guards", "guards", LABEL_COMMON},
    {"opt guards shared", "opt_guards_shared", LABEL_DISTINCT},
    {"guards_shared", "opt_guards_shared", LABEL_DISTINCT},
    {"forcings", "forcings", LABEL_COMMON},
    {"abort: trace too long", "abort.trace_too_long", LABEL_DISTINCT},
    {"trace too long", "abort.trace_too_long", LABEL_COMMON},
    {"abort: compiling", "abort.compiling", LABEL_DISTINCT},
    {"bridge abort", "abort.compiling", LABEL_COMMON},
    {"abort: vable escape", "abort.vable_escape", LABEL_DISTINCT},
    {"abort: bad loop", "abort.bad_loop", LABEL_DISTINCT},
    {"abort: force quasi-immut", "abort.force_quasiimmut", LABEL_DISTINCT},
    {"abort: segmenting trace", "abort.segmenting_trace", LABEL_DISTINCT},
    {"virtualizables forced", "virtualizables_forced", LABEL_DISTINCT},
    {"nvirtuals", "nvirtuals", LABEL_DISTINCT},
    {"nvholes", "nvholes", LABEL_DISTINCT},
    {"nvreused", "nvreused", LABEL_DISTINCT},
    {"vecopt tried", "vecopt_tried", LABEL_DISTINCT},
    {"vecopt success", "vecopt_success", LABEL_DISTINCT},
    {"Total # of loops", "total_compiled_loops", LABEL_DISTINCT},
    {"Total # of bridges", "total_compiled_bridges", LABEL_DISTINCT},
    {"Freed # of loops", "total_freed_loops", LABEL_DISTINCT},
    {"Freed # of bridges", "total_freed_bridges", LABEL_DISTINCT},
};

/* "label: count", "label: seconds" or "label: count seconds". */
typedef struct {
    Text label; /* with its indent, or with the line's prefix */
    Counter values[2];
    size_t value_count;
} Entry;

static bool is_not_blank(char c) {
    return !char_is_blank(c);
}

static bool parse_bare_entry(Text line, Entry *entry) {
    line = text_trim_end(line);
    size_t colon = line.length && char_is_digit(line.data[line.length - 1])
                       ? text_find_last(line, ":")
                       : TEXT_NOT_FOUND;
    if (colon == TEXT_NOT_FOUND)
        return false;
    *entry = (Entry){.label = text_head(line, colon)};
    for (Text rest = text_from(line, colon + 1); rest.length; entry->value_count++) {
        if (entry->value_count == COUNT_OF(entry->values))
            return false;
        text_take_while(&rest, char_is_blank);
        Text number = text_take_while(&rest, is_not_blank);
        Counter *value = &entry->values[entry->value_count];
        uint64_t count = 0;
        value->is_seconds = !text_to_decimal(number, &count);
        value->count = (int64_t)count;
        if (value->is_seconds &&
            (!text_contains(number, ".") || !text_to_real(number, &value->seconds)))
            return false;
    }
    return entry->value_count == 1 || (!entry->values[0].is_seconds && entry->values[1].is_seconds);
}

/* The line up to a note that someone typed after its numbers; empty if it has none. */
static Text before_note(Text line, size_t colon) {
    Text rest = text_trim(text_from(line, colon + 1));
    size_t numbers = 0;
    for (; rest.length && char_is_digit(rest.data[0]); numbers++) {
        text_take_while(&rest, is_not_blank);
        text_take_while(&rest, char_is_blank);
    }
    /* A tab follows every label, so this would be two lines run together. */
    if (!numbers || !rest.length || text_contains(rest, ":\t"))
        return TEXT("");
    return text_head(line, (size_t)(rest.data - line.data));
}

static const KnownLabel *find_label(Text label) {
    for (size_t i = 0; i < COUNT_OF(known_labels); i++)
        if (text_is(label, known_labels[i].label))
            return &known_labels[i];
    return NULL;
}

static bool is_child(Text label) {
    return text_is(label, "calls") || text_is(label, "pure calls");
}

/* Only a known label may have a note, or any line with a colon and a number would be a counter. */
static bool parse_entry(Text line, Entry *entry) {
    size_t colon = text_find(line, ":");
    if (colon != TEXT_NOT_FOUND && text_is(text_trim(text_head(line, colon)), "abort"))
        colon += 1 + MIN(text_find(text_from(line, colon + 1), ":"), line.length);
    Text label = text_trim(text_head(line, colon));
    bool is_known = colon < line.length && (find_label(label) || is_child(label));
    return (is_known && parse_bare_entry(before_note(line, colon), entry)) ||
           parse_bare_entry(line, entry);
}

static bool can_start(const KnownLabel *known, const Entry *entry) {
    if (known->kind == LABEL_TIMED)
        return entry->value_count == 2 && strcmp(known->label, "Running") != 0;
    return known->kind == LABEL_DISTINCT && !entry->values[0].is_seconds;
}

size_t pypy_summary_find_start(Text line) {
    Entry entry;
    size_t first = text_find(line, "Tracing:");
    bool has_note = first != TEXT_NOT_FOUND &&
                    parse_bare_entry(before_note(line, first + strlen("Tracing")), &entry);
    if (!has_note && !parse_bare_entry(line, &entry))
        return TEXT_NOT_FOUND;
    for (size_t i = 0; i < COUNT_OF(known_labels); i++) {
        Text before = entry.label;
        if (text_take_end(&before, known_labels[i].label) && can_start(&known_labels[i], &entry) &&
            (!before.length || !char_is_word(before.data[before.length - 1])))
            return before.length;
    }
    return TEXT_NOT_FOUND;
}

static bool has_counter(const SummaryReader *reader, const char *name) {
    const Run *run = reader->sink->run;
    return reader->has_counters &&
           counter_index_find(run_counters(run), &ARRAY_LAST(run_counters(run)->summaries),
                              run_find(run, name));
}

/* Every version prints the times. All since 2011, which no longer print Blackhole, print the
 * other landmarks too. */
static bool looks_whole(const SummaryReader *reader) {
    static const char *const landmarks[] = {"tracing_time",
                                            "backend_time",
                                            "total_time",
                                            "ops.total",
                                            "guards",
                                            "opt_ops",
                                            "abort.trace_too_long",
                                            "nvirtuals",
                                            "total_compiled_loops",
                                            "total_freed_bridges"};
    enum { TIMES = 3 };
    bool is_old = has_counter(reader, "blackhole_no") || has_counter(reader, "blackhole_time");
    for (size_t i = 0; i < (is_old ? TIMES : COUNT_OF(landmarks)); i++)
        if (!has_counter(reader, landmarks[i]))
            return false;
    return true;
}

static void end_counters(SummaryReader *reader) {
    if (reader->has_counters && !reader->has_gap && !looks_whole(reader))
        sink_warn(reader->sink, PROBLEM_LOSS, reader->last_line,
                  "the jit-summary that ends here is incomplete; its missing counters are unknown");
    reader->has_counters = reader->has_gap = false;
}

void pypy_summary_end(SummaryReader *reader) {
    if (reader->in_section && !reader->has_counters)
        sink_warn(reader->sink, PROBLEM_NOTICE, reader->first_line,
                  "this jit-summary is empty; PYPYLOG needs a category, as in jit-summary:FILE");
    end_counters(reader);
    reader->in_section = false;
}

void pypy_summary_open_section(SummaryReader *reader, uint64_t line) {
    pypy_summary_end(reader);
    reader->in_section = true;
    reader->first_line = reader->last_line = line;
}

static void add_slug(Buffer *name, Text label) {
    if (text_take(&label, "abort: "))
        buffer_add_string(name, "abort.");
    for (size_t i = 0; i < label.length; i++) {
        char c = label.data[i];
        if (char_is_word(c))
            buffer_add_char(name, (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c));
        else if (!text_ends(buffer_text(name), "_"))
            buffer_add_char(name, '_');
    }
}

static void add_name(const SummaryReader *reader, const Entry *entry, const Counter *value,
                     Buffer *name) {
    Text label = text_trim(entry->label);
    const KnownLabel *known = find_label(label);
    if (is_child(label)) {
        Text parent = reader->has_counters ? run_text(reader->sink->run, reader->parent) : TEXT("");
        buffer_add(name, text_take_end(&parent, ".total") ? parent : TEXT("recorded_ops"));
        buffer_add_char(name, '.');
    }
    if (known)
        buffer_add_string(name, known->name);
    else
        add_slug(name, label);
    if (entry->value_count == 2 || (known && known->kind == LABEL_TIMED))
        buffer_add_string(name, value->is_seconds ? "_time" : "_no");
}

static void add_entry(SummaryReader *reader, const Entry *entry) {
    CounterIndex *index = run_counters(reader->sink->run);
    Text label = text_trim(entry->label);
    Buffer name = {0};
    for (size_t i = 0; i < entry->value_count; i++) {
        Counter counter = entry->values[i];
        buffer_clear(&name);
        add_name(reader, entry, &counter, &name);
        if (has_counter(reader, buffer_string(&name)) ||
            (reader->has_counters && ARRAY_LAST(index->summaries).count == COUNTERS_MOST))
            end_counters(reader); /* the next process's summary has begun */
        if (!reader->has_counters) {
            counter_index_begin_summary(index, reader->sink->input);
            sink_record(reader->sink);
            reader->has_counters = true;
            reader->parent = NO_ID;
        }
        counter.name = sink_intern(reader->sink, buffer_text(&name));
        counter.label = sink_intern(reader->sink, label);
        counter_index_add(index, counter);
        if (!is_child(label))
            reader->parent = counter.name;
    }
    buffer_free(&name);
}

static bool belongs(const SummaryReader *reader, const Line *line, const Entry *entry) {
    Text label = text_trim(entry->label);
    const KnownLabel *known = find_label(label);
    if (!known &&
        (!label.length || label.length > LABEL_MOST || !char_is_letter(label.data[0]) ||
         damage_is_garbled(label) ||
         (!text_starts(label, "abort: ") && pypy_summary_find_start(line->text) != TEXT_NOT_FOUND)))
        return false;
    if (reader->in_section || (known && can_start(known, entry)))
        return true;
    if (!reader->has_counters || has_counter(reader, "total_freed_bridges"))
        return false;
    return known || is_child(label) || line->number == reader->last_line + 1;
}

bool pypy_summary_read_line(SummaryReader *reader, const Line *line) {
    Entry entry;
    bool is_cut = line->ending == ENDING_NONE && reader->in_section;
    if (!is_cut && parse_entry(line->text, &entry) && belongs(reader, line, &entry)) {
        add_entry(reader, &entry);
        reader->last_line = line->number;
        return true;
    }
    Text text = text_trim(line->text);
    bool is_damaged = reader->in_section ||
                      (reader->has_counters && !has_counter(reader, "total_freed_bridges") &&
                       (find_label(text_head(text, text_find_last(text, ":"))) ||
                        (line->number == reader->last_line + 1 && damage_marks_gap(text))));
    if (is_damaged && text.length && line->number > reader->last_line &&
        (is_cut || pypy_summary_find_start(line->text) == TEXT_NOT_FOUND)) {
        sink_skip(reader->sink, line->number, "skipped a line of a jit-summary: %s",
                  is_cut ? "the file is cut off here" : "it is not a label and a number");
        reader->has_gap = true;
        reader->last_line = line->number;
    }
    return false;
}
