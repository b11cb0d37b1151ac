#include "remarks/read/log_line.h"

#include "base/memory.h"
#include "input/language.h"

enum { PLACES_TRIED = 8 }; /* a timestamp looks like a place too */

typedef struct {
    const char *words, *kind;
} KindWords;

static const KindWords gcc_kinds[] = {
    {"optimized: ", "Passed"}, {"missed: ", "Missed"}, {"note: ", "Analysis"}, {NULL, NULL}};
static const KindWords rustc_kinds[] = {{"(success): ", "Passed"},
                                        {"(missed): ", "Missed"},
                                        {"(analysis): ", "Analysis"},
                                        {NULL, NULL}};
static const KindWords clang_flags[] = {
    {"Rpass-missed", "Missed"},  {"Rpass-analysis", "Analysis"},      {"Rpass", "Passed"},
    {"Wpass-failed", "Failure"}, {"Werror,-Wpass-failed", "Failure"}, {NULL, NULL}};

/* The words end in a space, which the end of a line has lost. */
ALWAYS_INLINE bool take_words(Text *text, const char *words) {
    if (text_take(text, words))
        return true;
    if (!text_equal(*text, text_trim_end(text_of(words))))
        return false;
    *text = TEXT("");
    return true;
}

static const char *take_kind(Text *text, const KindWords *kinds) {
    for (; text->length && kinds->words; kinds++)
        if (text->data[0] == kinds->words[0] && take_words(text, kinds->words))
            return kinds->kind;
    return NULL;
}

static bool is_in_pass_name(char c) {
    return char_is_word(c) || c == '-';
}

static bool is_in_flag(char c) {
    return is_in_pass_name(c) || c == '=' || c == ',' || c == '.';
}

/* Takes a flag from the end, and returns what follows its dash. */
static Text take_flag(Text *text) {
    Text rest = *text;
    if (!text_take_end(&rest, "]"))
        return TEXT("");
    Text flag = text_take_end_while(&rest, is_in_flag);
    if (!text_take_end(&rest, " [") || !text_take(&flag, "-"))
        return TEXT("");
    *text = rest;
    return flag;
}

bool log_ends_in_flag(Text text) {
    Text flag = take_flag(&text);
    return take_kind(&flag, clang_flags) != NULL;
}

static int64_t take_hotness(Text *message) {
    Text rest = *message;
    uint64_t hotness;
    if (!text_take_end(&rest, ")") ||
        !text_to_decimal(text_take_end_while(&rest, char_is_digit), &hotness) ||
        !text_take_end(&rest, " (hotness: "))
        return -1;
    *message = rest;
    return (int64_t)hotness;
}

static bool take_rustc_kind(Text *tail, LogTail *parsed) {
    Text rest = *tail, pass = text_take_while(&rest, is_in_pass_name);
    const char *kind = text_take(&rest, " ") ? take_kind(&rest, rustc_kinds) : NULL;
    if (!kind)
        return false;
    parsed->kind = kind;
    parsed->is_rustc = true;
    parsed->pass = (Text){tail->data, pass.length};
    *tail = rest;
    return true;
}

static bool take_diagnostic(Text *tail) {
    return text_take(tail, "warning: ") || text_take(tail, "error: ") ||
           text_take(tail, "fatal error: ");
}

LogTail log_tail_parse(Text tail) {
    LogTail parsed = {LOG_LLVM, .hotness = -1};
    if (take_words(&tail, "remark: ") || take_diagnostic(&tail)) {
        Text message = tail, flag = take_flag(&message);
        parsed.kind = take_kind(&flag, clang_flags);
        if (parsed.kind)
            tail = message;
        text_take(&flag, "=");
        parsed.pass = parsed.kind ? text_take_while(&flag, is_in_pass_name) : (Text){0};
        parsed.hotness = take_hotness(&tail);
        /* clang adds its own advice, which the record lacks. */
        tail = text_head(tail, text_find(tail, "; allow reordering by specifying"));
    } else if (!take_rustc_kind(&tail, &parsed)) {
        parsed.kind = take_kind(&tail, gcc_kinds);
        parsed.compiler = parsed.kind ? LOG_GCC : LOG_GO;
        text_take_while(&tail, char_is_blank);
    }
    parsed.message = tail;
    return parsed;
}

bool log_take_position(Text *text, LogPlace *place) {
    Text rest = text_from(*text, 1);
    bool has_brackets = text_starts(*text, "(");
    uint64_t line, column = 0;
    if ((!has_brackets && !text_starts(*text, ":")) || !text_take_decimal(&rest, &line))
        return false;
    Text after = rest;
    if (text_take(&after, has_brackets ? "," : ":") && text_take_decimal(&after, &column))
        rest = after;
    if (MAX(line, column) > UINT32_MAX || (has_brackets && !text_take(&rest, ")")))
        return false;
    place->line = (uint32_t)line;
    place->column = (uint32_t)column;
    *text = rest;
    return true;
}

static bool starts_with_drive(Text text) {
    Text rest = text_from(text, 1);
    return (text_starts(rest, ":\\") || text_starts(rest, ":/")) && char_is_letter(text.data[0]);
}

static bool starts_path(Text word) {
    return text_starts(word, "/") || text_starts(word, "./") || text_starts(word, "../") ||
           text_starts(word, "<") || starts_with_drive(word);
}

static bool is_not_letter(char c) {
    return !char_is_letter(c);
}

static bool is_capital(char c) {
    return c >= 'A' && c <= 'Z';
}

/* A time, a count, a tag in brackets or a log level; other words may be part of a path. */
static bool is_prefix_word(Text word) {
    Text rest = word;
    text_take_while(&rest, is_not_letter);
    if (text_take_while(&rest, is_capital).length >= strlen("INFO") || !rest.length)
        return !rest.length;
    return text_contains(word, ":") || text_contains(word, "]") || text_ends(word, "...");
}

/* Where the path begins in what stands before a position. A path may hold spaces. */
static size_t path_start(Text head) {
    size_t start = 0, word = 0;
    bool is_rooted = starts_path(head);
    for (size_t at = 0; at < head.length; at++) {
        char c = head.data[at];
        bool ends_word = c == ' ';
        bool ends_prefix =
            c == '\t' || c == '\r' || c == '|' || c == '^' ||
            (c == ':' && !(at == word + 1 && starts_with_drive(text_from(head, word)))) ||
            (!is_rooted && (c == '>' || c == '='));
        if (!ends_word && !ends_prefix)
            continue;
        bool is_new_root = starts_path(text_from(head, at + 1));
        if (ends_prefix || is_new_root || at == start ||
            (!is_rooted && is_prefix_word(text_from(text_head(head, at), word)))) {
            start = at + 1;
            is_rooted = is_new_root;
        }
        word = at + 1;
    }
    return start;
}

static bool holds_marker(Text message) {
    for (Text rest = message; rest.length; text_take_field(&rest, ": "))
        if (text_starts(rest, "remark: ") || take_kind(&rest, gcc_kinds))
            return true;
    return false;
}

static LogLineKind kind_of_gcc_tail(Text tail) {
    Text message = log_tail_parse(tail).message;
    if (holds_marker(message))
        return LOG_LINE_MIXED;
    return text_starts(tail, "note: ") && !log_wording_knows(LOG_GCC, message) ? LOG_LINE_GCC_NOTE
                                                                               : LOG_LINE_GCC;
}

static LogLineKind kind_of_clang_tail(Text tail) {
    Text flag = take_flag(&tail);
    if (text_contains(tail, ": remark: ") || text_contains(tail, "[-Rpass"))
        return LOG_LINE_MIXED;
    if (!flag.length)
        return LOG_LINE_CLANG_START;
    return take_kind(&flag, clang_flags) ? LOG_LINE_CLANG : LOG_LINE_DIAGNOSTIC;
}

static bool is_go_file(Text file) {
    return text_ends(file, ".go") || text_ends(file, "<autogenerated>");
}

LogLineKind log_kind_of_tail(Text tail, Text file) {
    Text rest = tail;
    if (take_words(&rest, "remark: "))
        return kind_of_clang_tail(tail);
    if (take_diagnostic(&rest))
        return log_ends_in_flag(tail) ? kind_of_clang_tail(tail) : LOG_LINE_DIAGNOSTIC;
    if (take_kind(&rest, gcc_kinds))
        return kind_of_gcc_tail(tail);
    if (is_go_file(file))
        return log_wording_knows(LOG_GO, text_trim(tail)) ? LOG_LINE_GO : LOG_LINE_OTHER;
    bool is_source = language_of_file(file) != LANGUAGE_UNKNOWN || text_contains(file, ".h") ||
                     text_is(file, "<unknown>");
    if (!is_source)
        return LOG_LINE_OTHER;
    return log_wording_knows(LOG_LLVM, tail) ? LOG_LINE_TOOL : LOG_LINE_UNMARKED;
}

/* For the forms in which a word stands before the place. */
static bool take_lead(LogLine *line, Text head, const char *lead) {
    size_t at = text_find_last(head, lead);
    if (at == TEXT_NOT_FOUND)
        return false;
    line->start = at;
    line->place.file = text_from(head, at + strlen(lead));
    return true;
}

static LogLineKind parse_as_rustc(LogLine *line, Text head) {
    Text tail = line->tail;
    bool is_remark = take_rustc_kind(&tail, &(LogTail){0}) && take_lead(line, head, "note: ");
    return is_remark ? LOG_LINE_RUSTC : LOG_LINE_OTHER;
}

/* `head` stands before a position, and `rest` after it. */
static LogLineKind parse_around(LogLine *line, Text head, Text rest) {
    line->tail = rest;
    if (text_take(&line->tail, " "))
        return parse_as_rustc(line, head);
    if (!text_take(&line->tail, ": "))
        return LOG_LINE_OTHER;
    line->start = path_start(head);
    line->place.file = text_from(head, line->start);
    LogLineKind kind = log_kind_of_tail(line->tail, line->place.file);
    if (kind != LOG_LINE_OTHER && kind != LOG_LINE_TOOL && kind != LOG_LINE_UNMARKED)
        return line->place.file.length ? kind : LOG_LINE_MIXED;
    if (text_ends(text_head(head, line->start), "remark: ") && take_lead(line, head, "remark: "))
        return holds_marker(line->tail) ? LOG_LINE_MIXED : LOG_LINE_TOOL;
    return kind;
}

static size_t find_position(Text text, size_t from, LogPlace *place, Text *rest) {
    for (size_t at = from; at + 1 < text.length; at++) {
        if ((text.data[at] != ':' && text.data[at] != '(') || !char_is_digit(text.data[at + 1]))
            continue;
        *rest = text_from(text, at);
        if (log_take_position(rest, place))
            return at;
    }
    return TEXT_NOT_FOUND;
}

static LogLine parse_placed(Text text) {
    LogLine unmarked = {LOG_LINE_OTHER};
    bool has_passed_place = false;
    Text rest = text;
    for (size_t tries = 0; tries < PLACES_TRIED && rest.length; tries++) {
        LogLine line = {0};
        size_t at = find_position(text, text.length - rest.length, &line.place, &rest);
        /* Source code and JSON quote remarks too. */
        if (at == TEXT_NOT_FOUND || text_contains(text_head(text, at), "\""))
            break;
        line.kind = parse_around(&line, text_head(text, at), rest);
        if (log_kind_starts_block(line.kind) && has_passed_place)
            return (LogLine){LOG_LINE_MIXED};
        if (line.kind != LOG_LINE_OTHER && line.kind != LOG_LINE_UNMARKED)
            return line;
        if (line.kind == LOG_LINE_UNMARKED && line.place.column && !has_passed_place)
            unmarked = line;
        has_passed_place |=
            line.place.column && text_starts(rest, ": ") && text_contains(line.place.file, ".");
    }
    return unmarked;
}

/* make[1]: Entering directory '/src', or ninja's with a backquote. */
static LogLine parse_folder(Text text) {
    static const char *const phrases[] = {": Entering directory ", ": Leaving directory "};
    for (size_t i = 0; i < COUNT_OF(phrases) && text_ends(text, "'"); i++) {
        size_t at = text_find(text, phrases[i]);
        if (at == TEXT_NOT_FOUND)
            continue;
        Text folder = text_from(text, at + strlen(phrases[i]) + 1);
        text_take_end(&folder, "'");
        return (LogLine){i ? LOG_LINE_LEAVING : LOG_LINE_ENTERING, .place.file = folder};
    }
    return (LogLine){LOG_LINE_OTHER};
}

static LogLine parse_unplaced(Text text) {
    size_t at = text_find(text, "remark:");
    Text tail = text_from(text, at);
    if (at != TEXT_NOT_FOUND && !text_contains(text_head(text, at), "\"") &&
        take_words(&(Text){tail.data, tail.length}, "remark: ") &&
        (log_ends_in_flag(tail) || text_is(tail, "remark:") ||
         log_wording_knows(LOG_LLVM, log_tail_parse(tail).message)))
        return (LogLine){kind_of_clang_tail(tail), at, .tail = tail};
    at = text_find(text, "optimized:  Inlin");
    if (at != TEXT_NOT_FOUND && !text_contains(text_head(text, at), "\""))
        return (LogLine){kind_of_gcc_tail(text_from(text, at)), at, .tail = text_from(text, at)};
    if (text_starts(text, "optimized: ") || text_starts(text, "missed: "))
        return (LogLine){LOG_LINE_GCC_NOTE, .tail = text};
    return parse_folder(text);
}

/* A quick test that most other lines fail, such as those of a listing of "name: 12". */
static bool may_be_ours(Text line) {
    size_t colon = text_find(line, ":");
    Text rest = text_from(line, colon == TEXT_NOT_FOUND ? line.length : colon + 1);
    text_take(&rest, " ");
    return colon != TEXT_NOT_FOUND &&
           (!text_take_while(&rest, char_is_digit).length || rest.length);
}

LogLine log_line_parse(Text line) {
    if (!may_be_ours(line))
        return (LogLine){LOG_LINE_OTHER};
    LogLine parsed = parse_placed(line);
    if (parsed.kind == LOG_LINE_OTHER)
        parsed = parse_unplaced(line);
    if (text_is(parsed.place.file, "<unknown>") || text_is(parsed.place.file, "<unknown file>"))
        parsed.place = (LogPlace){0};
    return parsed;
}
