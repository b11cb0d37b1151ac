#include "remarks/read/yaml_line.h"

#include "base/utf8.h"
#include "input/damage.h"
#include "remarks/read/llvm_record.h"

static const YamlLine irregular = {.type = YAML_LINE_IRREGULAR};

static bool take_single_quoted(Text *rest, Buffer *out) {
    for (;;) {
        if (!text_contains(*rest, "'"))
            return false;
        buffer_add(out, text_take_field(rest, "'"));
        if (!text_take(rest, "'"))
            return true;
        buffer_add_char(out, '\'');
    }
}

static bool take_escape(Text *rest, Buffer *out) {
    static const struct {
        char letter;
        uint8_t digits;
        uint32_t character;
    } escapes[] = {
        {'n', 0, '\n'},  {'t', 0, '\t'},   {'r', 0, '\r'},   {'e', 0, 0x1b}, {'0', 0, 0},
        {'a', 0, '\a'},  {'b', 0, '\b'},   {'v', 0, '\v'},   {'f', 0, '\f'}, {'_', 0, 0xa0},
        {'N', 0, 0x85},  {'L', 0, 0x2028}, {'P', 0, 0x2029}, {'"', 0, '"'},  {'/', 0, '/'},
        {'\\', 0, '\\'}, {' ', 0, ' '},    {'x', 2, 0},      {'u', 4, 0},    {'U', 8, 0},
    };
    for (size_t i = 0; rest->length && i < COUNT_OF(escapes); i++) {
        if (rest->data[0] != escapes[i].letter)
            continue;
        uint64_t character = escapes[i].character;
        Text digits = text_head(text_from(*rest, 1), escapes[i].digits);
        if (digits.length != escapes[i].digits ||
            (digits.length && (!text_take_hex(&digits, &character) || digits.length)))
            return false;
        utf8_add(out, (uint32_t)character);
        *rest = text_from(*rest, 1U + escapes[i].digits);
        return true;
    }
    return false;
}

static bool is_unescaped(char c) {
    return c != '"' && c != '\\';
}

static bool take_double_quoted(Text *rest, Buffer *out) {
    for (;;) {
        buffer_add(out, text_take_while(rest, is_unescaped));
        if (text_take(rest, "\""))
            return true;
        if (!text_take(rest, "\\") || !take_escape(rest, out))
            return false;
    }
}

/* Reads all of `text` as one scalar. Plain scalars are always text, even `no` or `1_000`. */
static bool parse_scalar(Text text, Sink *sink, Buffer *scratch, StringId *value) {
    text = text_trim(text);
    buffer_clear(scratch);
    bool single = text_take(&text, "'");
    if (single || text_take(&text, "\"")) {
        if (!(single ? take_single_quoted : take_double_quoted)(&text, scratch) || text.length)
            return false;
        text = buffer_text(scratch);
    } else if (!text.length || strchr("[]{}|>&*!#%@`", text.data[0]) || text_contains(text, ": ") ||
               text_contains(text, " #")) {
        return false;
    }
    *value = sink_intern(sink, text);
    return true;
}

/* Takes ", Label: 123" from the back. */
static bool take_last_number(Text *text, const char *label, uint32_t *value) {
    uint64_t number;
    if (!text_to_decimal(text_take_end_while(text, char_is_digit), &number) ||
        number > UINT32_MAX || !text_take_end(text, label))
        return false;
    *text = text_trim_end(*text);
    *value = (uint32_t)number;
    return text_take_end(text, ",");
}

/* From the right, because LLVM leaves a comma in a file name unquoted. */
static YamlLine parse_location(YamlLineType type, Text text, Sink *sink, Buffer *scratch) {
    YamlLine line = {.type = type};
    text = text_trim(text);
    if (!text_take(&text, "{ File: "))
        return irregular;
    if (text_ends(text, ","))
        return (YamlLine){.type = YAML_LINE_WRAPPED};
    bool valid = text_take_end(&text, " }") &&
                 take_last_number(&text, "Column: ", &line.location.column) &&
                 take_last_number(&text, "Line: ", &line.location.line) &&
                 parse_scalar(text, sink, scratch, &line.location.file);
    return valid ? line : irregular;
}

static YamlLine parse_argument(Text text, Sink *sink, Buffer *scratch) {
    Argument argument = {.location = NO_LOCATION, .role = ARGUMENT_MESSAGE};
    if (!text_contains(text, ": ") ||
        !parse_scalar(text_take_field(&text, ": "), sink, scratch, &argument.key))
        return irregular;
    if (text_is(text_trim(text), "|"))
        return (YamlLine){.type = YAML_LINE_BLOCK, .string = argument.key};
    if (!parse_scalar(text, sink, scratch, &argument.value))
        return irregular;
    return (YamlLine){.type = YAML_LINE_ARGUMENT,
                      .argument = remark_index_argument(run_remarks(sink->run), argument)};
}

static YamlLine parse_field(Text text, Sink *sink, Buffer *scratch) {
    static const struct {
        const char *key;
        YamlLineType type;
    } names[] = {
        {"Pass: ", YAML_LINE_PASS}, {"Name: ", YAML_LINE_NAME}, {"Function: ", YAML_LINE_FUNCTION}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        YamlLine line = {.type = names[i].type};
        if (text_take(&text, names[i].key))
            return parse_scalar(text, sink, scratch, &line.string) ? line : irregular;
    }
    if (text_take(&text, "DebugLoc: "))
        return parse_location(YAML_LINE_LOCATION, text, sink, scratch);
    uint64_t hotness;
    if (text_take(&text, "Hotness: ")) {
        text = text_trim(text);
        if (text_to_decimal(text, &hotness))
            return (YamlLine){.type = YAML_LINE_HOTNESS, .hotness = (int64_t)hotness};
        /* LLVM's counts saturate at 2^64 - 1. */
        bool is_huge = text_take_while(&text, char_is_digit).length && !text.length;
        return is_huge ? (YamlLine){.type = YAML_LINE_HOTNESS, .hotness = INT64_MAX} : irregular;
    }
    if (text_is(text, "Args:"))
        return (YamlLine){.type = YAML_LINE_ARGS};
    bool is_key = text_take_while(&text, char_is_word).length &&
                  (text_is(text, ":") || text_starts(text, ": "));
    return is_key ? irregular : (YamlLine){.type = YAML_LINE_FOREIGN};
}

size_t yaml_line_find_start(Text line) {
    line = text_trim_end(line);
    Text kind = text_take_end_while(&line, char_is_word);
    if (!kind.length || !text_take_end(&line, "!"))
        return TEXT_NOT_FOUND;
    /* opt-diff.py writes no "---" before its first record. */
    bool bare =
        llvm_is_known_kind(kind) && (!line.length || !char_is_word(line.data[line.length - 1]));
    return text_take_end(&line, "--- ") || bare ? line.length : TEXT_NOT_FOUND;
}

/* Only in a block scalar does LLVM leave a control character or a "!" unquoted. */
static bool is_overwritten(Text line) {
    size_t start = yaml_line_find_start(line);
    bool runs_into_another = start && text_starts(text_from(line, start), "---");
    return (runs_into_another || damage_is_garbled(line)) && !text_starts(line, YAML_BLOCK_INDENT);
}

YamlLine yaml_line_parse(Text line, Sink *sink, Buffer *scratch) {
    line = text_trim_end(line);
    if (!line.length)
        return (YamlLine){.type = YAML_LINE_BLANK};
    if (is_overwritten(line))
        return (YamlLine){.type = YAML_LINE_FOREIGN};
    if (text_take(&line, "  - "))
        return parse_argument(line, sink, scratch);
    if (text_take(&line, "    DebugLoc: "))
        return parse_location(YAML_LINE_ARGUMENT_LOCATION, line, sink, scratch);
    if (text_is(line, "..."))
        return (YamlLine){.type = YAML_LINE_END};
    if (yaml_line_find_start(line) == 0)
        return (YamlLine){.type = YAML_LINE_START,
                          .string = sink_intern(sink, text_take_end_while(&line, char_is_word))};
    if (char_is_blank(line.data[0]) || text_starts(line, "- ") || text_starts(line, "#"))
        return irregular;
    return parse_field(line, sink, scratch);
}
