/* What data/capture/preload.cjs writes; see caller_text.h. */
#include "regexps/index.h"
#include "regexps/read/caller_text.h"
#include "regexps/read/formats.h"

static bool take_number(Text *line, uint32_t *number) {
    uint64_t value = 0;
    bool is_number = text_to_decimal(text_take_field(line, " "), &value) && value <= UINT32_MAX;
    *number = (uint32_t)value;
    return is_number;
}

static bool read_coverage(Sink *sink, const Line *line, Text word) {
    if (!word_is_among(word, "complete patterns untraced"))
        return false;
    Coverage *coverage = &run_regexps(sink->run)->callers.coverage;
    *coverage = MAX(*coverage, text_is(word, "complete") ? COVERAGE_COMPLETE : COVERAGE_PATTERNS);
    if (text_is(word, "untraced"))
        sink_warn(sink, PROBLEM_NOTICE, line->number,
                  "some calls were worth tracing, but were too many or Node.js 26 is missing; "
                  "their patterns are judged all the same");
    sink_record(sink);
    return true;
}

static bool read_line(void *reader, const Line *line) {
    Sink *sink = reader;
    Text rest = line->text;
    if (text_take(&rest, COVERAGE_START))
        return read_coverage(sink, line, text_trim(rest));
    bool is_given = text_take(&rest, GIVEN_START);
    if (!is_given && !text_take(&rest, CALLER_START))
        return false;
    RegexpCaller caller = {.flags = sink_intern(sink, text_take_while(&rest, char_is_letter)),
                           .input = sink->input,
                           .is_given = is_given};
    if (!text_take(&rest, " ") || !take_number(&rest, &caller.line) ||
        !take_number(&rest, &caller.column) || !text_contains(rest, " ")) {
        sink_skip(sink, line->number, "skipped a regexp's caller that is damaged or cut off");
        return true;
    }
    Buffer text = {0};
    percent_take_field(&rest, &text);
    caller.file = text.length ? sink_intern(sink, buffer_text(&text)) : NO_ID;
    caller.is_dependency = text_contains(buffer_text(&text), "node_modules/");
    percent_take_field(&rest, &text);
    caller.source = sink_intern(sink, buffer_text(&text));
    regexp_callers_add(&run_regexps(sink->run)->callers, buffer_text(&text), caller);
    buffer_free(&text);
    sink_recognise(sink);
    return true;
}

static size_t find_start(Text line) {
    if (!text_contains(line, "regexp-"))
        return TEXT_NOT_FOUND;
    size_t pattern = MIN(text_find(line, CALLER_START), text_find(line, GIVEN_START));
    return MIN(pattern, text_find(line, COVERAGE_START));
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
