#include "pypy/read/counts.h"

static const struct {
    const char *before, *after;
} line_forms[] = {
    [COUNTED_ENTRY] = {"entry ", ":"},
    [COUNTED_LABEL] = {"TargetToken(", "):"},
    [COUNTED_BRIDGE] = {"bridge ", ":"},
};

static bool parse_count(Text text, CountLine *line) {
    for (size_t kind = 0; kind < COUNT_OF(line_forms); kind++) {
        uint64_t count;
        if (!text_take(&text, line_forms[kind].before))
            continue;
        /* On 32-bit systems an address can print as a negative number. */
        bool is_negative = text_take(&text, "-");
        if (!text_take_decimal(&text, &line->id) || !text_take(&text, line_forms[kind].after) ||
            !text_to_decimal(text, &count))
            return false;
        if (is_negative)
            line->id = (uint32_t)-line->id;
        line->kind = (CountedKind)kind;
        line->count = (int64_t)count;
        return true;
    }
    return false;
}

bool pypy_counts_read_line(CountReader *reader, const Line *line) {
    Text text = text_trim(line->text);
    CountLine count;
    bool is_cut = line->ending == ENDING_NONE;
    if (!is_cut && parse_count(text, &count)) {
        if (!text_starts(text, "entry -1:")) /* a stub, which has no trace */
            ARRAY_PUSH(reader->lines, count);
        return true;
    }
    if (text.length && line->number != reader->last_line)
        sink_skip(reader->sink, line->number, "skipped a line of jit-backend-counts: %s",
                  is_cut ? "the file is cut off here" : "it is no count");
    reader->last_line = line->number;
    return false;
}

/* Something in the log that awaits its count. */
typedef struct {
    int64_t *count;
    uint32_t earlier; /* the one before it with the same name, or NO_ID */
} Counted;

typedef struct {
    uint32_t latest; /* that has no count yet, or NO_ID */
    int64_t surplus; /* of things over lines */
} Namesakes;

typedef struct {
    KeySet names;
    ARRAY(Namesakes) namesakes;
    ARRAY(Counted) counted;
} Join;

static Namesakes *namesakes_of(Join *join, CountedKind kind, uint64_t id) {
    const uint64_t name[] = {kind, id};
    uint32_t number = KEYSET_ADD(&join->names, name);
    if (number == join->namesakes.count)
        ARRAY_PUSH(join->namesakes, (Namesakes){.latest = NO_ID});
    return &join->namesakes.items[number];
}

static void await(Join *join, CountedKind kind, uint64_t id, int64_t *count) {
    Namesakes *namesakes = namesakes_of(join, kind, id);
    ARRAY_PUSH(join->counted, (Counted){.earlier = namesakes->latest});
    ARRAY_LAST(join->counted).count = count;
    namesakes->latest = (uint32_t)join->counted.count - 1;
    namesakes->surplus++;
}

static void await_log(Join *join, JitIndex *index, const JitLog *log) {
    for (uint32_t i = 0; i < log->trace_count; i++) {
        JitTrace *trace = &index->traces.items[log->first_trace + i];
        if (trace->kind != JIT_TRACE_HEADLESS)
            await(join, trace->kind == JIT_TRACE_BRIDGE ? COUNTED_BRIDGE : COUNTED_ENTRY, trace->id,
                  &trace->count);
        for (uint32_t j = 0; j < trace->label_count; j++) {
            JitLabel *label = &index->labels.items[trace->first_label + j];
            await(join, COUNTED_LABEL, label->token, &label->count);
        }
    }
}

/* The lines that were cut off are those of the latest namesakes. */
static void pass_over_uncounted(Join *join, const CountReader *reader) {
    ARRAY_EACH(line, reader->lines)
        namesakes_of(join, line->kind, line->id)->surplus--;
    ARRAY_EACH(namesakes, join->namesakes)
        for (; namesakes->surplus > 0; namesakes->surplus--)
            namesakes->latest = join->counted.items[namesakes->latest].earlier;
}

/* Numbers and addresses repeat, so namesakes join in order. That goes from the end, because a
 * forked process first lists its parent's traces, which are not in its own log. */
void pypy_counts_end(CountReader *reader, bool cut_off) {
    JitIndex *index = run_jit(reader->sink->run);
    JitLog *log = &ARRAY_LAST(index->logs);
    Join join = {0};
    await_log(&join, index, log);
    if (cut_off)
        pass_over_uncounted(&join, reader);
    for (size_t i = reader->lines.count; i-- > 0;) {
        const CountLine *line = &reader->lines.items[i];
        Namesakes *namesakes = namesakes_of(&join, line->kind, line->id);
        if (namesakes->latest >= join.counted.count)
            continue;
        const Counted *counted = &join.counted.items[namesakes->latest];
        *counted->count = line->count;
        namesakes->latest = counted->earlier;
    }
    log->has_counts = reader->lines.count > 0;
    keyset_free(&join.names);
    ARRAY_FREE(join.namesakes);
    ARRAY_FREE(join.counted);
    ARRAY_FREE(reader->lines);
}
