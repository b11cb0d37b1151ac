/* A PYPYLOG: nested sections, each "[TIME] {name" to "[TIME] name}", among other output. This file
 * follows and times the sections, and hands their lines to the readers of their contents. */
#include "pypy/read/attempts.h"
#include "pypy/read/counts.h"
#include "pypy/read/formats.h"
#include "pypy/read/moments.h"
#include "pypy/read/summary.h"
#include "pypy/read/traces.h"

const Producer pypy_producer = {"PyPy"};

enum { NESTING_MOST = 256 };

typedef enum {
    BODY_SUMMARY,
    BODY_COUNTS,
    BODY_TRACE,
    BODY_DRAFT, /* a trace at another stage than the optimized one */
    BODY_ATTEMPT,
    BODY_LONGEST,
    BODY_INVALIDATION,
    BODY_ADDRESSES,
    BODY_CLOCK,
    BODY_OTHER,
} Body;

/* The first prefix that fits a section's name decides. */
static const struct {
    const char *prefix;
    Body body;
} bodies[] = {
    {"jit-summary", BODY_SUMMARY},        {"jit-backend-counts", BODY_COUNTS},
    {"jit-log-opt-", BODY_TRACE},         {"jit-log-", BODY_DRAFT},
    {"jit-abort-log", BODY_DRAFT},        {"jit-tracing", BODY_ATTEMPT},
    {"jit-abort-longest", BODY_LONGEST},  {"jit-invalidate", BODY_INVALIDATION},
    {"jit-backend-addr", BODY_ADDRESSES}, {"jit-clock", BODY_CLOCK},
};

typedef struct {
    Text name;
    bool opens;
    uint64_t time; /* 0 where a paste has left it out */
} Marker;

typedef struct {
    StringId name;
    Body body;
    uint64_t line, time;
    uint64_t inner_ticks;
    JitActivity activity;
    size_t first_moment;
} Section;

/* What is known of the process whose log is being read. */
typedef struct {
    KeySet section_names;
    uint64_t first_time, last_time, first_attempt_time;
    uint64_t attempts;
    bool wrote_summary, wrote_counts; /* which it does as it exits */
    bool has_more_than_summary;
} Process;

typedef struct {
    Sink *sink;
    ARRAY(Section) open;
    Process process;
    SummaryReader summary;
    TraceReader traces;
    CountReader counts;
    AttemptReader attempts;
} Reader;

static bool is_name_char(char c) {
    return char_is_word(c) || c == '-';
}

static bool is_elision_char(char c) {
    return c == '.' || (unsigned char)c > 127;
}

/* Takes a marker from the end of the line, which leaves what stood before it. */
static bool take_marker(Text *line, Marker *marker) {
    Text rest = text_trim_end(*line);
    *marker = (Marker){.opens = !text_take_end(&rest, "}")};
    marker->name = text_take_end_while(&rest, is_name_char);
    if (!marker->name.length || !text_take_end(&rest, marker->opens ? "] {" : "] "))
        return false;
    Text time = text_take_end_while(&rest, char_is_hex);
    if (!text_take_hex(&time, &marker->time) && !text_take_end_while(&rest, is_elision_char).length)
        return false;
    if (!text_take_end(&rest, "["))
        return false;
    *line = rest;
    return true;
}

static size_t find_start(Text line) {
    Marker marker;
    if (take_marker(&line, &marker) &&
        (text_starts(marker.name, "jit-") || text_starts(marker.name, "gc-")))
        return line.length;
    size_t start = pypy_summary_find_start(line);
    return start == TEXT_NOT_FOUND ? pypy_traces_find_start(line) : start;
}

static Body body_of(Text name) {
    for (size_t i = 0; i < COUNT_OF(bodies); i++)
        if (text_starts(name, bodies[i].prefix))
            return bodies[i].body;
    return BODY_OTHER;
}

static JitIndex *index_of(const Reader *reader) {
    return run_jit(reader->sink->run);
}

static JitLog *log_of(const Reader *reader) {
    return &ARRAY_LAST(index_of(reader)->logs);
}

/* How many sections are open around the named one; all of them if it is not open. */
static size_t depth_of(const Reader *reader, StringId name) {
    for (size_t depth = reader->open.count; depth > 0; depth--)
        if (reader->open.items[depth - 1].name == name)
            return depth - 1;
    return reader->open.count;
}

/* For a section that has just been taken off the open ones. */
static void charge_time(Reader *reader, const Section *section) {
    JitIndex *index = index_of(reader);
    Process *process = &reader->process;
    uint32_t known = process->section_names.count,
             id = KEYSET_ADD(&process->section_names, section->name);
    if (id == known)
        ARRAY_PUSH(index->sections,
                   (JitSection){.log = (uint32_t)index->logs.count - 1, .name = section->name});
    JitSection *total =
        &index->sections.items[index->sections.count - process->section_names.count + id];
    uint64_t ticks = section->time ? process->last_time - section->time : 0;
    total->count++;
    total->own_ticks += ticks - MIN(ticks, section->inner_ticks);
    if (depth_of(reader, section->name) == reader->open.count)
        total->ticks += ticks;
    if (reader->open.count)
        ARRAY_LAST(reader->open).inner_ticks += ticks;
}

/* TOTAL runs from the first attempt at tracing to the summary. A forked process inherits its start,
 * and then the summary counts more attempts than the log holds. */
static void calibrate(Reader *reader, uint64_t summary_time) {
    const Run *run = reader->sink->run;
    const Process *process = &reader->process;
    if (!reader->summary.has_counters || !process->first_attempt_time ||
        summary_time <= process->first_attempt_time)
        return;
    const JitSummary *summary = &ARRAY_LAST(run_counters(run)->summaries);
    const Counter *total =
        counter_index_find(run_counters(run), summary, run_find(run, "total_time"));
    const Counter *attempts =
        counter_index_find(run_counters(run), summary, run_find(run, "tracing_no"));
    if (total && attempts && total->seconds > 0 && (uint64_t)attempts->count == process->attempts)
        log_of(reader)->ticks_per_second =
            (double)(summary_time - process->first_attempt_time) / total->seconds;
}

static JitActivity current_activity(const Reader *reader) {
    return reader->open.count ? ARRAY_LAST(reader->open).activity : ACTIVITY_UNTOLD;
}

/* For an attempt at tracing that ends now. One inside another is part of that one's time. */
static void add_events(Reader *reader, const Section *section) {
    if (!section->time)
        return;
    JitIndex *index = index_of(reader);
    const OpenAttempt *attempt = &reader->attempts.open.items[reader->attempts.depth - 1];
    uint32_t log = (uint32_t)index->logs.count - 1;
    uint64_t start = section->time - reader->process.first_time;
    uint64_t end = reader->process.last_time - reader->process.first_time;
    if (reader->attempts.depth == 1)
        ARRAY_PUSH(index->events, (JitEvent){log, JIT_EVENT_TRACING, start, end});
    if (attempt->has_compiled)
        ARRAY_PUSH(index->events, (JitEvent){log, JIT_EVENT_COMPILED, end, end});
    if (attempt->has_aborted)
        ARRAY_PUSH(index->events, (JitEvent){log, JIT_EVENT_ABORTED, end, end});
}

static void close_section(Reader *reader, bool cut_off) {
    Section section = ARRAY_LAST(reader->open);
    reader->open.count--;
    charge_time(reader, &section);
    switch (section.body) {
    case BODY_SUMMARY: calibrate(reader, section.time); break;
    case BODY_COUNTS:
        /* Until 2013, an empty section was also written as the JIT started. */
        reader->process.wrote_counts = reader->counts.lines.count || log_of(reader)->trace_count;
        pypy_counts_end(&reader->counts, cut_off);
        break;
    case BODY_TRACE:
        pypy_traces_end(&reader->traces, cut_off);
        reader->traces.in_section = false;
        if (log_of(reader)->trace_count)
            ARRAY_LAST(index_of(reader)->traces).code.tick = reader->process.last_time;
        break;
    case BODY_ATTEMPT:
        add_events(reader, &section);
        pypy_moments_name_attempt(index_of(reader), section.first_moment,
                                  pypy_attempts_close(&reader->attempts));
        break;
    default: break;
    }
    pypy_moments_add(index_of(reader), reader->process.last_time, current_activity(reader));
}

static void abandon_sections(Reader *reader, size_t depth) {
    if (reader->open.count > depth) {
        const Section *section = &ARRAY_LAST(reader->open);
        sink_warn(reader->sink, PROBLEM_LOSS, section->line, "this %s section is cut off",
                  run_text(reader->sink->run, section->name).data);
    }
    while (reader->open.count > depth)
        close_section(reader, true);
}

static void begin_process(Reader *reader) {
    JitIndex *index = index_of(reader);
    ARRAY_PUSH(index->logs, (JitLog){.input = reader->sink->input,
                                     .first_trace = (uint32_t)index->traces.count,
                                     .first_moment = (uint32_t)index->moments.count});
}

static void warn_of_missing_half(Reader *reader, const JitLog *log) {
    const char *cause = NULL;
    if (log->has_counts && !log->trace_count && !log->has_attempts)
        cause = "its counts name traces that it does not hold: jit-log-opt was not on, or another "
                "process logged them";
    else if (log->trace_count && !log->has_counts)
        cause =
            reader->process.wrote_summary
                ? "iterations are unknown, because jit-backend-counts was not on"
                : "iterations are unknown: PyPy writes them at a normal exit, and the process is "
                  "still running, was killed, or had no jit-backend-counts. To stop a server, "
                  "let its SIGTERM handler call sys.exit()";
    if (cause)
        sink_warn(reader->sink, PROBLEM_NOTICE, 0, "%s. Use %s", cause, JIT_LOG_SETTING);
}

static void end_process(Reader *reader) {
    JitIndex *index = index_of(reader);
    Process *process = &reader->process;
    abandon_sections(reader, 0);
    pypy_traces_end(&reader->traces, false);
    JitLog *log = log_of(reader);
    log->ticks = process->last_time - process->first_time;
    log->last_tick = process->last_time;
    warn_of_missing_half(reader, log);
    if (!process->has_more_than_summary && !log->trace_count) {
        index->sections.count -= process->section_names.count;
        index->moments.count -= log->moment_count;
        index->logs.count--;
    }
    pypy_traces_reset(&reader->traces);
    pypy_attempts_reset(&reader->attempts);
    keyset_free(&process->section_names);
    *process = (Process){0};
}

/* Processes that share a stream follow one another, each up to what it writes as it exits. */
static bool is_of_next_process(const Process *process, const Marker *marker, Body body) {
    if (body == BODY_SUMMARY)
        return process->wrote_summary;
    if (body == BODY_COUNTS)
        return process->wrote_counts;
    return (process->wrote_summary || process->wrote_counts) && text_starts(marker->name, "jit-") &&
           body != BODY_INVALIDATION;
}

/* Threads can have clocks of their own, so time is kept from running backwards. */
static uint64_t advance_clock(Process *process, uint64_t time) {
    if (!process->first_time)
        process->first_time = time;
    process->last_time = MAX(process->last_time, time);
    return time ? process->last_time : 0;
}

static void open_section(Reader *reader, const Marker *marker, StringId name, uint64_t line) {
    Process *process = &reader->process;
    Body body = body_of(marker->name);
    if (reader->open.count == NESTING_MOST) {
        sink_warn(reader->sink, PROBLEM_LOSS, line,
                  "sections are nested past the limit of %d, so those around this one end here",
                  NESTING_MOST);
        while (reader->open.count)
            close_section(reader, true);
    } else if (body != BODY_ATTEMPT) {
        abandon_sections(reader, depth_of(reader, name));
    }
    if (is_of_next_process(process, marker, body)) {
        end_process(reader);
        begin_process(reader);
    }
    uint64_t time = advance_clock(process, marker->time);
    JitActivity activity = pypy_moments_activity(marker->name, current_activity(reader));
    ARRAY_PUSH(reader->open, (Section){.name = name,
                                       .body = body,
                                       .line = line,
                                       .time = time,
                                       .activity = activity,
                                       .first_moment = index_of(reader)->moments.count});
    pypy_moments_add(index_of(reader), time, activity);
    process->wrote_summary |= body == BODY_SUMMARY;
    if (body == BODY_SUMMARY) {
        pypy_summary_open_section(&reader->summary, line);
        return;
    }
    process->has_more_than_summary = true;
    sink_record(reader->sink);
    if (body == BODY_TRACE) {
        pypy_traces_end(&reader->traces, false);
        reader->traces.in_section = true;
    } else if (body == BODY_ATTEMPT) {
        pypy_attempts_open(&reader->attempts);
        if (!process->attempts++)
            process->first_attempt_time = time;
    }
}

static void read_marker(Reader *reader, const Marker *marker, uint64_t line) {
    StringId name = sink_intern(reader->sink, marker->name);
    if (marker->opens) {
        pypy_summary_end(&reader->summary);
        open_section(reader, marker, name, line);
        return;
    }
    size_t depth = depth_of(reader, name);
    Body body = body_of(marker->name);
    advance_clock(&reader->process, marker->time);
    if (depth < reader->open.count) {
        abandon_sections(reader, depth + 1);
        close_section(reader, false);
    } else if (body == BODY_TRACE) {
        pypy_traces_end(&reader->traces, false);
    } else if (body == BODY_COUNTS || body == BODY_ATTEMPT) {
        sink_warn(reader->sink, PROBLEM_LOSS, line, "the beginning of this %.*s section is missing",
                  TEXT_ARGS(marker->name));
    }
    pypy_summary_end(&reader->summary);
}

static bool read_invalidation(Reader *reader, Text line) {
    StringId field = NO_ID;
    bool understood = pypy_attempts_read_invalidation(&reader->attempts, line, &field);
    if (field != NO_ID) {
        reader->traces.invalidations++;
        reader->traces.invalidated = field;
    }
    return understood;
}

static bool read_body(Reader *reader, const Line *line) {
    if (!reader->open.count)
        return pypy_traces_read_line(&reader->traces, line);
    Body body = ARRAY_LAST(reader->open).body;
    if (body != BODY_DRAFT && pypy_traces_may_claim(&reader->traces, line->text) &&
        pypy_traces_read_line(&reader->traces, line))
        return true;
    switch (body) {
    case BODY_COUNTS: return pypy_counts_read_line(&reader->counts, line);
    case BODY_TRACE: return pypy_traces_read_line(&reader->traces, line);
    case BODY_DRAFT: return pypy_traces_is_line(line->text);
    case BODY_ATTEMPT: return pypy_attempts_read_line(&reader->attempts, line);
    case BODY_LONGEST: return pypy_attempts_read_longest(&reader->attempts, line->text);
    case BODY_INVALIDATION: return read_invalidation(reader, line->text);
    case BODY_ADDRESSES: return pypy_addresses_read_line(&reader->traces.addresses, line->text);
    case BODY_CLOCK: return pypy_moments_read_mark(index_of(reader), line->text);
    default: return false;
    }
}

static bool read_line(void *state, const Line *line) {
    Reader *reader = state;
    Marker marker;
    Text before = line->text;
    if (!take_marker(&before, &marker))
        return read_body(reader, line) || pypy_summary_read_line(&reader->summary, line);
    if (before.length)
        return false; /* under a new prefix: it comes back without it */
    read_marker(reader, &marker, line->number);
    return true;
}

static void *open_reader(Sink *sink) {
    Reader *reader = MEMORY_NEW(Reader, 1);
    reader->sink = reader->summary.sink = reader->traces.sink = sink;
    reader->counts.sink = reader->attempts.sink = sink;
    begin_process(reader);
    return reader;
}

static void finish(void *state) {
    Reader *reader = state;
    pypy_summary_end(&reader->summary);
    end_process(reader);
    ARRAY_FREE(reader->open);
    free(reader);
}

const Format pypy_log_format = {
    .name = "pypy-log",
    .domain = DOMAIN_PYPY,
    .producer = &pypy_producer,
    .language = LANGUAGE_PYTHON,
    .find_start = find_start,
    .open = open_reader,
    .read_line = read_line,
    .finish = finish,
};
