/* Remarks as compilers print them, among whatever else a build prints. This only picks out the
 * lines; log_finish.c makes remarks of them. */
#include "base/number.h"
#include "base/path.h"
#include "remarks/read/log_entries.h"
#include "remarks/read/log_line.h"

#include <fnmatch.h>

enum { MESSAGE_LIMIT = 1 << 20, LINES_OF_A_MIXTURE = 3, LINES_TO_A_NOTE = 64 };

/* A line with a place and a tail. */
typedef struct {
    LogLineKind kind;
    Location location;
    uint32_t tail;
    uint64_t number;
} Placed;

typedef enum {
    NAME_UNKNOWN,
    NAME_OF_FILE,
    NAME_OF_PLAIN_FILE, /* a remark's line began with it, and no part of it looks like a position */
} NameKind;

typedef struct {
    Sink *sink;
    HeldLogs *logs;
    HeldLog *log;
    bool is_no_log;
    uint64_t count;

    /* Most lines repeat a file and a tail, and need no more than a look-up. */
    StringId latest_file;
    ARRAY(uint8_t) names;     /* a NameKind for each of the run's strings */
    ARRAY(LogLineKind) kinds; /* by tail; LOG_LINE_OTHER if no line began with it */

    /* A remark whose message may go on in the next line. */
    Placed open; /* of kind LOG_LINE_OTHER if there is none */
    Buffer open_tail;
    bool is_cut_off;

    LogLineKind latest_kind; /* of a remark or a diagnostic */
    uint64_t latest_line;
    bool has_flags;
    uint64_t mixed_count, first_mixed_line, latest_mixed_line;
} Reader;

/* Sources and documents quote remarks, and a configure step's are about its own test programs. */
static bool is_named_like_no_log(Text path) {
    static const char *const patterns[] = {"*.h",
                                           "*.ll",
                                           "*.md",
                                           "*.rst",
                                           "*.html",
                                           "*.patch",
                                           "config.log",
                                           "meson-log.txt",
                                           "CMakeOutput.log",
                                           "CMakeError.log",
                                           "CMakeConfigureLog.yaml"};
    char *name = text_duplicate(path_ending(path, 1));
    bool found = language_of_file(path) != LANGUAGE_UNKNOWN;
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        found |= fnmatch(patterns[i], name, 0) == 0;
    free(name);
    return found;
}

static Location location_of(Reader *reader, LogPlace place) {
    if (!place.file.length)
        return NO_LOCATION;
    return (Location){sink_intern(reader->sink, place.file), place.line, place.column};
}

static Text tail_of(const Reader *reader, const Placed *line) {
    return interner_text(&reader->logs->tails, line->tail);
}

static void add_entry(Reader *reader, const Placed *line) {
    ARRAY_PUSH(reader->log->entries, (LogEntry){line->tail, line->location});
    reader->count++;
    reader->latest_kind = line->kind;
    reader->latest_line = line->number;
}

static void note_mixed(Reader *reader, uint64_t line) {
    if (!reader->mixed_count++)
        reader->first_mixed_line = line;
    reader->latest_mixed_line = line;
}

static void open_message(Reader *reader, const Placed *line) {
    reader->open = *line;
    buffer_set(&reader->open_tail, line->kind == LOG_LINE_TOOL ? TEXT("remark: ") : TEXT(""));
    buffer_add(&reader->open_tail, tail_of(reader, line));
    if (text_ends(tail_of(reader, line), ":"))
        buffer_add_char(&reader->open_tail, ' '); /* which the line lost */
}

/* clang's message ends in its flag. Without one, its end cannot be told from what follows. */
static void finish_message(Reader *reader) {
    Placed line = reader->open;
    reader->open.kind = LOG_LINE_OTHER;
    Text tail = buffer_text(&reader->open_tail);
    bool is_clang = line.kind == LOG_LINE_CLANG_START;
    line.kind = is_clang ? LOG_LINE_CLANG : line.kind;
    if (!is_clang || log_ends_in_flag(tail)) {
        reader->has_flags |= is_clang;
        line.tail = interner_add(&reader->logs->tails, tail);
        add_entry(reader, &line);
    } else if (!reader->has_flags || line.location.file == NO_ID) {
        add_entry(reader, &line);
    } else if (reader->is_cut_off) {
        sink_skip(reader->sink, line.number, "skipped a remark: the log is cut off here");
    } else {
        note_mixed(reader, line.number);
    }
}

static inline void close_message(Reader *reader) {
    if (reader->open.kind != LOG_LINE_OTHER)
        finish_message(reader);
}

/* The later lines that LLVM's messages are known to have. */
static bool continues_tool_message(Text text) {
    static const char *const starts[] = {
        "Backward loop carried",      "Forward loop carried", "Unknown data dependence",
        "Unsafe indirect dependence", "Function: ",           "Offset: [SP"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (text_starts(text, starts[i]))
            return true;
    return false;
}

static bool continue_message(Reader *reader, Text text) {
    bool continues = reader->open.kind == LOG_LINE_CLANG_START ||
                     (reader->open.kind == LOG_LINE_RUSTC && text_take(&text, "      ")) ||
                     (reader->open.kind == LOG_LINE_TOOL && continues_tool_message(text));
    if (!continues || reader->open_tail.length + text.length > MESSAGE_LIMIT) {
        close_message(reader);
        return false;
    }
    buffer_add_char(&reader->open_tail, '\n');
    buffer_add(&reader->open_tail, text);
    if (text_ends(text, "]") && log_ends_in_flag(text))
        close_message(reader);
    return true;
}

static bool is_in_margin(char c) {
    return c == ' ' || char_is_digit(c);
}

/* "   12 | code", or the caret under it. */
static inline bool is_excerpt(Text text) {
    return text_starts(text, " ") && text_take_while(&text, is_in_margin).length &&
           text_starts(text, "|");
}

static void take_excerpt(Reader *reader, const Line *line) {
    close_message(reader);
    if (text_ends(line->text, "]") && log_ends_in_flag(line->text)) {
        note_mixed(reader, line->number);
    } else if (reader->latest_kind == LOG_LINE_GCC_NOTE &&
               reader->latest_line + 1 == line->number) {
        /* Only a diagnostic's note quotes the source. */
        reader->log->entries.count--;
        reader->count--;
        reader->latest_kind = LOG_LINE_DIAGNOSTIC;
    }
}

static StringId known_file(Reader *reader, Text *text) {
    Text latest = run_text(reader->sink->run, reader->latest_file);
    if (latest.length && text_starts(text_from(*text, latest.length), ":") &&
        bytes_equal(text->data, latest.data, latest.length)) {
        *text = text_from(*text, latest.length);
        return reader->latest_file;
    }
    const char *colon = memchr(text->data, ':', text->length);
    Text name = text_head(*text, colon ? (size_t)(colon - text->data) : 0);
    *text = text_from(*text, name.length);
    StringId id = name.length && char_is_digit(*text_from(*text, 1).data)
                      ? interner_find(&reader->sink->run->strings, name)
                      : NO_ID;
    if (id >= reader->names.count || reader->names.items[id] == NAME_UNKNOWN)
        return NO_ID;
    return reader->latest_file = id;
}

static void learn_kind(Reader *reader, const Placed *line) {
    ARRAY_COVER(reader->kinds, line->tail);
    reader->kinds.items[line->tail] = line->kind;
}

static bool is_plain_remark(LogLineKind kind) {
    return kind == LOG_LINE_CLANG || kind == LOG_LINE_CLANG_START || kind == LOG_LINE_GCC;
}

/* After a plain file's name and a position, the tail alone tells what the line is. */
static bool learn_tail(Reader *reader, Text tail, Placed *line) {
    if (reader->names.items[line->location.file] != NAME_OF_PLAIN_FILE)
        return false;
    line->kind = log_kind_of_tail(tail, run_text(reader->sink->run, line->location.file));
    if (!is_plain_remark(line->kind))
        return false;
    line->tail = interner_add(&reader->logs->tails, tail);
    learn_kind(reader, line);
    return true;
}

/* The quick way, for a line whose file an earlier line had. */
static bool recall(Reader *reader, Text text, Placed *line) {
    bool is_rustc = text_take(&text, "note: "), is_tool = !is_rustc && text_take(&text, "remark: ");
    StringId file = known_file(reader, &text);
    LogPlace place;
    if (file == NO_ID || !log_take_position(&text, &place) ||
        !(is_rustc ? text_take(&text, " ") : text_take(&text, ": ")))
        return false;
    line->tail = interner_find(&reader->logs->tails, text);
    line->kind =
        line->tail < reader->kinds.count ? reader->kinds.items[line->tail] : LOG_LINE_OTHER;
    line->location = (Location){file, place.line, place.column};
    if (line->kind == LOG_LINE_OTHER)
        return !is_rustc && !is_tool && learn_tail(reader, text, line);
    return is_rustc == (line->kind == LOG_LINE_RUSTC) && is_tool == (line->kind == LOG_LINE_TOOL);
}

static Placed learn(Reader *reader, const LogLine *parsed, uint64_t number) {
    Placed line = {parsed->kind, location_of(reader, parsed->place),
                   interner_add(&reader->logs->tails, parsed->tail), number};
    if (line.location.file == NO_ID)
        return line;
    learn_kind(reader, &line);
    bool is_plain = is_plain_remark(line.kind) && !text_contains(parsed->place.file, "(");
    ARRAY_COVER(reader->names, line.location.file);
    uint8_t *name = &reader->names.items[line.location.file];
    *name = (uint8_t)MAX(*name, is_plain ? NAME_OF_PLAIN_FILE : NAME_OF_FILE);
    return line;
}

/* For code with no line, clang gives the function's place, and then the true one in a note. */
static bool correct_latest_place(Reader *reader, const Placed *note) {
    Text file = tail_of(reader, note);
    if (reader->latest_kind != LOG_LINE_CLANG ||
        note->number > reader->latest_line + LINES_TO_A_NOTE ||
        !text_take(&file, "note: could not determine the original source location for "))
        return false;
    Location *latest = &ARRAY_LAST(reader->log->entries).location;
    size_t column_at = text_find_last(file, ":");
    Text position = text_from(file, text_find_last(text_head(file, column_at), ":"));
    LogPlace place = {text_head(file, file.length - position.length)};
    if (latest->line == note->location.line && log_take_position(&position, &place))
        *latest = location_of(reader, place);
    return true;
}

static bool take_note(Reader *reader, const Placed *note) {
    if (reader->latest_kind != LOG_LINE_GCC && reader->latest_kind != LOG_LINE_GCC_NOTE)
        return correct_latest_place(reader, note);
    if (text_starts(tail_of(reader, note), "note: '#pragma") ||
        text_starts(tail_of(reader, note), "note: ‘#pragma"))
        return false;
    if (note->location.file == NO_ID && reader->mixed_count &&
        note->number <= reader->latest_mixed_line + LINES_OF_A_MIXTURE)
        note_mixed(reader, note->number);
    else
        add_entry(reader, note);
    return true;
}

static bool take_placed(Reader *reader, const Placed *line) {
    close_message(reader);
    if (line->kind == LOG_LINE_GCC_NOTE)
        return take_note(reader, line);
    bool is_clang = line->kind == LOG_LINE_CLANG || line->kind == LOG_LINE_CLANG_START;
    reader->has_flags |= line->kind == LOG_LINE_CLANG;
    if (is_clang && reader->mixed_count && line->location.file != NO_ID && !line->location.column)
        note_mixed(reader, line->number);
    else if (line->kind == LOG_LINE_CLANG || line->kind == LOG_LINE_GCC ||
             line->kind == LOG_LINE_GO)
        add_entry(reader, line);
    else
        open_message(reader, line);
    return true;
}

static bool take_parsed_line(Reader *reader, const LogLine *parsed, uint64_t line) {
    switch (parsed->kind) {
    case LOG_LINE_MIXED: note_mixed(reader, line); break;
    case LOG_LINE_ENTERING:
    case LOG_LINE_LEAVING:
        ARRAY_PUSH(reader->log->entries,
                   (LogEntry){parsed->kind == LOG_LINE_ENTERING ? LOG_ENTERING : LOG_LEAVING,
                              {sink_intern(reader->sink, parsed->place.file)}});
        reader->latest_kind = parsed->kind;
        break;
    case LOG_LINE_DIAGNOSTIC: reader->latest_kind = parsed->kind; return false;
    default: {
        Placed placed = learn(reader, parsed, line);
        return take_placed(reader, &placed);
    }
    }
    return true;
}

/* Before version 17, clang quotes the source without a margin. */
static bool take_other_line(Reader *reader, const Line *line) {
    if (continue_message(reader, line->text))
        return true;
    if (text_contains(line->text, " [-Rpass") && reader->has_flags) {
        note_mixed(reader, line->number);
        return true;
    }
    return reader->latest_kind == LOG_LINE_CLANG && line->number <= reader->latest_line + 2 &&
           text_starts(line->text, "    ");
}

static inline bool is_include_trail(Text text) {
    return text_starts(text, "In file included from ") && !text_ends(text, "]");
}

static bool take_line(Reader *reader, const Line *whole) {
    const Line *line = &(Line){.text = text_trim_end(whole->text), .number = whole->number};
    if (reader->is_no_log)
        return false;
    reader->is_cut_off = whole->ending == ENDING_NONE;
    if (is_excerpt(line->text)) {
        take_excerpt(reader, line);
        return reader->count > 0;
    }
    if (reader->count && is_include_trail(line->text))
        return true;
    Placed placed = {.number = line->number};
    if (recall(reader, line->text, &placed))
        return take_placed(reader, &placed);
    LogLine parsed = log_line_parse(line->text);
    if (parsed.kind == LOG_LINE_UNMARKED && reader->open.kind == LOG_LINE_TOOL)
        parsed.kind = LOG_LINE_TOOL;
    if (parsed.kind == LOG_LINE_OTHER || parsed.kind == LOG_LINE_UNMARKED)
        return take_other_line(reader, line);
    close_message(reader);
    /* The scan learns the prefix, and offers the line again without it. */
    return !(parsed.start && log_kind_starts_block(parsed.kind)) &&
           take_parsed_line(reader, &parsed, line->number);
}

/* Half of clang's lines quote the source or say what included it. They tell us nothing. */
static void skip_context(Lines *lines) {
    for (;;) {
        Text ahead = lines_clean_ahead(lines);
        if (!text_starts(ahead, " ") && !text_starts(ahead, "In file "))
            return;
        const char *end = memchr(ahead.data, '\n', ahead.length);
        if (!end)
            return;
        Text text = {ahead.data, (size_t)(end - ahead.data)};
        bool may_hide_remark = end[-1] == ']' || end[-1] <= ' ';
        if (may_hide_remark || (!is_include_trail(text) && !is_excerpt(text)))
            return;
        lines_skip(lines, text.length + 1, 1);
    }
}

/* The lines at the front that are like "MOV64rm: 2". */
static Text take_listing(Text *text, uint64_t *line_count) {
    Text whole = *text, rest = *text;
    while (text_take_while(&rest, char_is_word).length && text_take(&rest, ": ") &&
           text_take_while(&rest, char_is_digit).length && text_take(&rest, "\n")) {
        *text = rest;
        ++*line_count;
    }
    return text_head(whole, whole.length - text->length);
}

/* Many of the rest belong to remarks that count a block's instructions, one kind to a line. */
static void continue_with_listing(Reader *reader, Lines *lines) {
    Text ahead = lines_clean_ahead(lines);
    uint64_t line_count = 0;
    Text listing = take_listing(&ahead, &line_count);
    if (!line_count || reader->open_tail.length + listing.length > MESSAGE_LIMIT)
        return;
    buffer_add_char(&reader->open_tail, '\n');
    buffer_add(&reader->open_tail, text_head(listing, listing.length - 1));
    lines_skip(lines, listing.length, line_count);
}

static bool read_line(void *state, const Line *line) {
    Reader *reader = state;
    if (!take_line(reader, line))
        return false;
    if (!line->source)
        return true;
    if (reader->open.kind == LOG_LINE_CLANG_START)
        continue_with_listing(reader, line->source);
    else if (reader->open.kind == LOG_LINE_OTHER && reader->latest_kind == LOG_LINE_CLANG)
        skip_context(line->source);
    return true;
}

static size_t find_start(Text line) {
    LogLine parsed = log_line_parse(text_trim_end(line));
    if (parsed.kind == LOG_LINE_MIXED)
        return 0;
    return log_kind_starts_block(parsed.kind) ? parsed.start : TEXT_NOT_FOUND;
}

static void *open_reader(Sink *sink) {
    Reader *reader = MEMORY_NEW(Reader, 1);
    reader->sink = sink;
    reader->logs = held_logs_of(sink->run);
    reader->log = held_log_of(reader->logs, sink->input);
    reader->latest_file = NO_ID;
    reader->is_no_log =
        !sink_input(sink)->named && is_named_like_no_log(run_input_path(sink->run, sink->input));
    return reader;
}

static void finish(void *state) {
    Reader *reader = state;
    Sink *sink = reader->sink;
    close_message(reader);
    if (reader->count) {
        sink_recognise(sink);
        sink_input(sink)->records += reader->count;
        sink_input(sink)->skipped += reader->mixed_count;
    }
    if (reader->count && reader->mixed_count)
        sink_warn(sink, PROBLEM_LOSS, reader->first_mixed_line,
                  "skipped %s line%s that compilers wrote at the same time, first here, and others "
                  "may be wrong; build with make -O, or with ninja",
                  COUNTED(reader->mixed_count));
    ARRAY_FREE(reader->names);
    ARRAY_FREE(reader->kinds);
    buffer_free(&reader->open_tail);
    free(reader);
}

static bool has_line_number(Text line) {
    for (text_take_field(&line, ":"); line.length; text_take_field(&line, ":"))
        if (char_is_digit(line.data[0]))
            return true;
    return false;
}

static bool can_cut(Text before, Text after) {
    (void)before;
    /* Every line of a long stretch of another format may be offered, so most are not parsed. */
    if (!has_line_number(after))
        return false;
    LogLineKind kind = log_line_parse(text_trim_end(after)).kind;
    return kind == LOG_LINE_CLANG || kind == LOG_LINE_TOOL || kind == LOG_LINE_RUSTC ||
           kind == LOG_LINE_GCC || kind == LOG_LINE_GO;
}

const Format build_log_format = {
    .name = FORMAT_OF_BUILD_LOGS,
    .domain = DOMAIN_REMARKS,
    .find_start = find_start,
    .open = open_reader,
    .read_line = read_line,
    .finish = finish,
    .can_cut = can_cut,
};
