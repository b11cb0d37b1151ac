/* Remarks as compilers print them, among whatever else a build prints. This only picks out the
 * lines; log_finish.c makes remarks of them. */
#include "base/number.h"
#include "base/path.h"
#include "remarks/read/log_context.h"
#include "remarks/read/log_known.h"

#include <fnmatch.h>

#define LISTING_END " [-Rpass-analysis=asm-printer]"

enum { MESSAGE_LIMIT = 1 << 20, LINES_OF_A_MIXTURE = 3, LINES_TO_A_NOTE = 64 };

typedef struct {
    Sink *sink;
    HeldLogs *logs;
    HeldLog *log;
    bool is_no_log;
    uint64_t count;

    KnownLines known;

    /* A remark whose message may go on in the next line. */
    PlacedLine open; /* of kind LOG_LINE_OTHER if there is none */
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

static Text tail_of(const Reader *reader, const PlacedLine *line) {
    return interner_text(&reader->logs->tails, line->tail);
}

static void add_entry(Reader *reader, const PlacedLine *line) {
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

static void open_message(Reader *reader, const PlacedLine *line) {
    reader->open = *line;
    buffer_set(&reader->open_tail, line->kind == LOG_LINE_TOOL ? TEXT("remark: ") : TEXT(""));
    buffer_add(&reader->open_tail, tail_of(reader, line));
    if (text_ends(tail_of(reader, line), ":"))
        buffer_add_char(&reader->open_tail, ' '); /* which the line lost */
}

/* clang's message ends in its flag. Without one, its end cannot be told from what follows. */
static void finish_message(Reader *reader, bool is_flag_seen) {
    PlacedLine line = reader->open;
    reader->open.kind = LOG_LINE_OTHER;
    Text tail = buffer_text(&reader->open_tail);
    bool is_clang = line.kind == LOG_LINE_CLANG_START;
    line.kind = is_clang ? LOG_LINE_CLANG : line.kind;
    if (!is_clang || is_flag_seen || log_ends_in_flag(tail)) {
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
        finish_message(reader, false);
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

/* For code with no line, clang gives the function's place, and then the true one in a note. */
static bool correct_latest_place(Reader *reader, const PlacedLine *note) {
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
        *latest = log_location(reader->sink, place);
    return true;
}

static bool take_note(Reader *reader, const PlacedLine *note) {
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

static bool take_placed(Reader *reader, const PlacedLine *line) {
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
        PlacedLine placed = log_known_learn(&reader->known, parsed, line);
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

static bool take_line(Reader *reader, const Line *whole) {
    const Line *line = &(Line){.text = text_trim_end(whole->text), .number = whole->number};
    if (reader->is_no_log)
        return false;
    reader->is_cut_off = whole->ending == ENDING_NONE;
    if (log_is_excerpt(line->text)) {
        take_excerpt(reader, line);
        return reader->count > 0;
    }
    if (reader->count && log_is_include_trail(line->text))
        return true;
    PlacedLine placed = {.number = line->number};
    if (log_known_recall(&reader->known, line->text, &placed))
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

/* Many lines belong to remarks that count a block's instructions, one kind to a line. */
static void continue_with_listing(Reader *reader, Lines *lines) {
    Text ahead = lines_clean_ahead(lines);
    uint64_t line_count = 0;
    Text listing = log_take_listing(&ahead, &line_count);
    if (!line_count || reader->open_tail.length + listing.length > MESSAGE_LIMIT)
        return;
    buffer_add_char(&reader->open_tail, '\n');
    buffer_add(&reader->open_tail, text_head(listing, listing.length - 1));
    lines_skip(lines, listing.length, line_count);
    if (!text_starts(ahead, LISTING_END "\n") ||
        reader->open_tail.length + strlen(LISTING_END) > MESSAGE_LIMIT)
        return;
    buffer_add(&reader->open_tail, TEXT("\n" LISTING_END));
    finish_message(reader, true);
    lines_skip(lines, strlen(LISTING_END "\n"), 1);
}

static bool read_line(void *state, const Line *line) {
    Reader *reader = state;
    if (!take_line(reader, line))
        return false;
    if (!line->source)
        return true;
    if (reader->open.kind == LOG_LINE_CLANG_START)
        continue_with_listing(reader, line->source);
    if (reader->open.kind == LOG_LINE_OTHER && reader->latest_kind == LOG_LINE_CLANG)
        log_skip_context(line->source);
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
    reader->known = log_known_open(sink, &reader->logs->tails);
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
    log_known_free(&reader->known);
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
