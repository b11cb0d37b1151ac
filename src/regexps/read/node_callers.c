/* What data/capture/preload.cjs writes: regexp-caller: /FLAGS LINE COLUMN FILE SOURCE. The last two
 * are percent-encoded. */
#include "regexps/read/formats.h"
#include "regexps/read/v8_text.h"

static StringId take_decoded(Text *line, Buffer *out, Sink *sink) {
    buffer_clear(out);
    for (Text field = text_take_field(line, " "); field.length;) {
        Text digits = text_head(text_from(field, 1), 2);
        uint64_t byte;
        bool is_escape = field.data[0] == '%' && digits.length == 2 &&
                         text_take_hex(&digits, &byte) && !digits.length;
        buffer_add_char(out, (char)(is_escape ? byte : (unsigned char)field.data[0]));
        field = text_from(field, is_escape ? 3 : 1);
    }
    return sink && out->length ? sink_intern(sink, buffer_text(out)) : NO_ID;
}

static bool take_number(Text *line, uint32_t *number) {
    uint64_t value = 0;
    bool is_number = text_to_decimal(text_take_field(line, " "), &value) && value <= UINT32_MAX;
    *number = (uint32_t)value;
    return is_number;
}

static bool read_line(void *reader, const Line *line) {
    Sink *sink = reader;
    Text rest = line->text;
    if (!text_take(&rest, V8_CALLER_START))
        return false;
    RegexpCaller caller = {.flags = sink_intern(sink, text_take_while(&rest, char_is_letter)),
                           .input = sink->input};
    if (!text_take(&rest, " ") || !take_number(&rest, &caller.line) ||
        !take_number(&rest, &caller.column) || !text_contains(rest, " ")) {
        sink_skip(sink, line->number, "skipped a regexp's caller that is damaged or cut off");
        return true;
    }
    Buffer text = {0};
    caller.file = take_decoded(&rest, &text, sink);
    take_decoded(&rest, &text, NULL);
    regexp_callers_add(&run_regexps(sink->run)->callers, buffer_text(&text), caller);
    buffer_free(&text);
    sink_recognise(sink);
    return true;
}

static size_t find_start(Text line) {
    return text_find(line, V8_CALLER_START);
}

static void *open_reader(Sink *sink) {
    return sink;
}

static void finish(void *reader) {
    (void)reader;
}

const Format node_callers_format = {
    .name = "node-callers",
    .domain = DOMAIN_REGEXPS,
    .producer = &v8_producer,
    .language = LANGUAGE_JAVASCRIPT,
    .find_start = find_start,
    .open = open_reader,
    .read_line = read_line,
    .finish = finish,
};
