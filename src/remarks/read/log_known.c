#include "remarks/read/log_known.h"

typedef enum {
    NAME_UNKNOWN,
    NAME_OF_FILE,
    NAME_OF_PLAIN_FILE, /* a remark's line began with it, and no part of it looks like a position */
} NameKind;

KnownLines log_known_open(Sink *sink, Interner *tails) {
    return (KnownLines){sink, tails, .latest_file = NO_ID};
}

void log_known_free(KnownLines *known) {
    ARRAY_FREE(known->names);
    ARRAY_FREE(known->kinds);
}

Location log_location(Sink *sink, LogPlace place) {
    if (!place.file.length)
        return NO_LOCATION;
    return (Location){sink_intern(sink, place.file), place.line, place.column};
}

static StringId known_file(KnownLines *known, Text *text) {
    Text latest = run_text(known->sink->run, known->latest_file);
    if (latest.length && text_starts(text_from(*text, latest.length), ":") &&
        bytes_equal(text->data, latest.data, latest.length)) {
        *text = text_from(*text, latest.length);
        return known->latest_file;
    }
    const char *colon = memchr(text->data, ':', text->length);
    Text name = text_head(*text, colon ? (size_t)(colon - text->data) : 0);
    *text = text_from(*text, name.length);
    StringId id = name.length && char_is_digit(*text_from(*text, 1).data)
                      ? interner_find(&known->sink->run->strings, name)
                      : NO_ID;
    if (id >= known->names.count || known->names.items[id] == NAME_UNKNOWN)
        return NO_ID;
    return known->latest_file = id;
}

static void learn_kind(KnownLines *known, const PlacedLine *line) {
    ARRAY_COVER(known->kinds, line->tail);
    known->kinds.items[line->tail] = line->kind;
}

static bool is_plain_remark(LogLineKind kind) {
    return kind == LOG_LINE_CLANG || kind == LOG_LINE_CLANG_START || kind == LOG_LINE_GCC;
}

/* After a plain file's name and a position, the tail alone tells what the line is. */
static bool learn_tail(KnownLines *known, Text tail, PlacedLine *line) {
    if (known->names.items[line->location.file] != NAME_OF_PLAIN_FILE)
        return false;
    line->kind = log_kind_of_tail(tail, run_text(known->sink->run, line->location.file));
    if (!is_plain_remark(line->kind))
        return false;
    if (line->tail == NO_ID)
        line->tail = interner_add(known->tails, tail);
    learn_kind(known, line);
    return true;
}

bool log_known_recall(KnownLines *known, Text text, PlacedLine *line) {
    bool is_rustc = text_take(&text, "note: "), is_tool = !is_rustc && text_take(&text, "remark: ");
    StringId file = known_file(known, &text);
    LogPlace place;
    if (file == NO_ID || !log_take_position(&text, &place) ||
        !(is_rustc ? text_take(&text, " ") : text_take(&text, ": ")))
        return false;
    /* Clang's new tail is all but sure to be added, and is long to hash twice. */
    line->tail = text_starts(text, "remark: ") ? interner_add(known->tails, text)
                                               : interner_find(known->tails, text);
    line->kind = line->tail < known->kinds.count ? known->kinds.items[line->tail] : LOG_LINE_OTHER;
    line->location = (Location){file, place.line, place.column};
    if (line->kind == LOG_LINE_OTHER)
        return !is_rustc && !is_tool && learn_tail(known, text, line);
    return is_rustc == (line->kind == LOG_LINE_RUSTC) && is_tool == (line->kind == LOG_LINE_TOOL);
}

PlacedLine log_known_learn(KnownLines *known, const LogLine *parsed, uint64_t number) {
    PlacedLine line = {parsed->kind, log_location(known->sink, parsed->place),
                       interner_add(known->tails, parsed->tail), number};
    if (line.location.file == NO_ID)
        return line;
    learn_kind(known, &line);
    bool is_plain = is_plain_remark(line.kind) && !text_contains(parsed->place.file, "(");
    ARRAY_COVER(known->names, line.location.file);
    uint8_t *name = &known->names.items[line.location.file];
    *name = (uint8_t)MAX(*name, is_plain ? NAME_OF_PLAIN_FILE : NAME_OF_FILE);
    return line;
}
