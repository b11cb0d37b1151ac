#include "pypy/read/attempts.h"

#include "pypy/jit_location.h"

static const struct {
    const char *logged, *name;
} reasons[] = {
    {"ABORT_TOO_LONG", "trace_too_long"},
    {"ABORT_BRIDGE", "compiling"},
    {"ABORT_ESCAPE", "vable_escape"},
    {"ABORT_BAD_LOOP", "bad_loop"},
    {"ABORT_FORCE_QUASIIMMUT", "force_quasiimmut"},
    {"ABORT_SEGMENTED_TRACE", "segmenting_trace"},
    {"", "unknown"},
};

/* How the tracer's other messages begin, which must not pass for free-text locations. */
static const char *const messages[] = {
    "JIT starting", "vable escaped", "enable bridge segmenting", "cancelled", "InvalidLoop", "~~~",
};

static OpenAttempt *innermost(const AttemptReader *reader) {
    return &reader->open.items[reader->depth - 1];
}

void pypy_attempts_open(AttemptReader *reader) {
    ARRAY_COVER(reader->open, reader->depth);
    reader->depth++;
    OpenAttempt *attempt = innermost(reader);
    *attempt = (OpenAttempt){NO_ID, NO_ID, NO_ID, attempt->last, false, NO_ID};
    buffer_clear(&attempt->last);
}

uint32_t pypy_attempts_close(AttemptReader *reader) {
    return reader->open.items[--reader->depth].outcome;
}

static StringId reason_of(Sink *sink, Text logged) {
    for (size_t i = 0; i < COUNT_OF(reasons); i++)
        if (text_is(logged, reasons[i].logged))
            return sink_intern(sink, text_of(reasons[i].name));
    return sink_intern(sink, logged);
}

static void add_outcome(AttemptReader *reader, StringId reason) {
    JitIndex *index = run_jit(reader->sink->run);
    OpenAttempt *attempt = innermost(reader);
    attempt->has_compiled |= reason == NO_ID;
    attempt->has_aborted |= reason != NO_ID;
    const JitAttemptKey key = {.log = (uint32_t)index->logs.count - 1,
                               .reason = reason,
                               .first = attempt->first,
                               .last = attempt->last.length
                                           ? sink_intern(reader->sink, buffer_text(&attempt->last))
                                           : NO_ID,
                               .field = attempt->field,
                               .longest = attempt->longest};
    uint32_t known = reader->keys.count, id = KEYSET_ADD(&reader->keys, key);
    if (id == known)
        ARRAY_PUSH(index->attempts, (JitAttempt){.key = key});
    attempt->outcome = (uint32_t)index->attempts.count - reader->keys.count + id;
    index->attempts.items[attempt->outcome].count++;
    ARRAY_LAST(index->logs).has_attempts = true;
}

static void add_location(AttemptReader *reader, Text location) {
    OpenAttempt *attempt = innermost(reader);
    if (attempt->first == NO_ID)
        attempt->first = sink_intern(reader->sink, location);
    buffer_set(&attempt->last, location);
}

static bool read_message(AttemptReader *reader, Text text, uint64_t line) {
    if (text_take(&text, "~~~ ABORTING TRACING")) {
        add_outcome(reader, reason_of(reader->sink, text_trim(text)));
        return true;
    }
    if (text_starts(text, "compiled new ")) {
        add_outcome(reader, NO_ID);
        return true;
    }
    if (text_starts(text, "BROKEN PROFILER DATA")) {
        sink_warn(reader->sink, PROBLEM_NOTICE, line,
                  "PyPy's profiler lost track here, so the summary's times are suspect");
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(messages); i++)
        if (text_starts(text, messages[i]))
            return true;
    return false;
}

bool pypy_attempts_read_line(AttemptReader *reader, const Line *line) {
    Text text = text_trim_end(line->text);
    JitLocation location;
    if (line->ending == ENDING_NONE || !text.length)
        return false;
    text_take(&text, "recursive function (not inlined): ");
    if (jit_location_parse(text, &location)) {
        innermost(reader)->in_python = true;
        add_location(reader, text);
        return true;
    }
    if (read_message(reader, text, line->number))
        return true;
    if (!innermost(reader)->in_python)
        add_location(reader, text);
    return false; /* it may as well be another program's line */
}

bool pypy_attempts_read_longest(AttemptReader *reader, Text line) {
    if (!text_take(&line, "found new longest: "))
        return false;
    text_take_end_while(&line, char_is_digit);
    if (reader->depth)
        innermost(reader)->longest = sink_intern(reader->sink, text_trim_end(line));
    return true;
}

/* "<FieldP module.Class.mutate_NAME 120>", or
 * "FieldDescr(GcStruct module.Class { fields }, 'mutate_NAME')". */
static StringId intern_field(Sink *sink, Text descr) {
    text_take_field(&descr, " ");
    Text owner = text_take_field(&descr, " "), name;
    if (text_take_end(&descr, "')")) {
        name = text_take_end_while(&descr, char_is_word);
    } else {
        name = text_take_end_while(&owner, char_is_word);
        text_take_end(&owner, ".");
    }
    text_take(&name, "mutate_");
    Buffer field = {0};
    buffer_add(&field, text_take_end_while(&owner, char_is_word));
    buffer_separate(&field, ".");
    buffer_add(&field, name);
    StringId id = sink_intern(sink, buffer_text(&field));
    buffer_free(&field);
    return id;
}

bool pypy_attempts_read_invalidation(AttemptReader *reader, Text line, StringId *field) {
    uint64_t loops;
    if (!text_take(&line, "fieldname ") ||
        !text_to_decimal(text_take_end_while(&line, char_is_digit), &loops) ||
        !text_take_end(&line, " invalidated "))
        return false;
    StringId written = intern_field(reader->sink, line);
    if (reader->depth)
        innermost(reader)->field = written;
    if (loops)
        *field = written;
    return true;
}

void pypy_attempts_reset(AttemptReader *reader) {
    ARRAY_EACH(attempt, reader->open)
        buffer_free(&attempt->last);
    ARRAY_FREE(reader->open);
    keyset_free(&reader->keys);
    *reader = (AttemptReader){.sink = reader->sink};
}
