#include "load/scan.h"

#include "base/number.h"
#include "catalog/catalog.h"
#include "input/prefix.h"
#include "load/capture_name.h"
#include "load/diagnose.h"

typedef struct {
    const Format *format;
    void *reader; /* NULL until something of the format starts */
    Sink sink;
    Prefix prefix;
    size_t offered; /* the length of the latest text that the reader refused */
} Slot;

typedef struct {
    Slot slots[CATALOG_LIST_MOST];
    size_t slot_count;
    Slot *active; /* claimed the latest line, and so most likely claims the next */
    Diagnosis diagnosis;
} Scan;

static Line line_from(const Line *line, Text text) {
    Line rest = *line;
    rest.text = text;
    rest.source = NULL;
    /* The prefix is the same bytes in both, unless it is coloured or has pasted spaces. */
    size_t dropped = line->text.length - text.length;
    bool same = text_equal(text_head(line->raw, dropped), text_head(line->text, dropped));
    rest.raw = same ? text_from(line->raw, dropped) : text;
    return rest;
}

static inline bool offer_text(Slot *slot, const Line *line) {
    if (slot->format->read_line(slot->reader, line))
        return true;
    slot->offered = line->text.length;
    return false;
}

static bool offer_without_prefix(Slot *slot, const Line *whole) {
    Text text = whole->text;
    PrefixMatch match = prefix_drop(&slot->prefix, &text);
    /* A block with another prefix, or with none, begins at a start, which search_line finds. */
    if (match == PREFIX_OF_ANOTHER ||
        (match == PREFIX_ABSENT && slot->format->find_start(text) != TEXT_NOT_FOUND)) {
        slot->offered = SIZE_MAX;
        return false;
    }
    Line line = line_from(whole, text);
    return offer_text(slot, &line);
}

static inline bool offer(Slot *slot, const Line *line) {
    return slot->prefix.in_use ? offer_without_prefix(slot, line) : offer_text(slot, line);
}

/* For a line that nobody claimed: something may start in it, perhaps under a new prefix. No reader
 * is offered the same text twice. */
static Slot *search_line(Scan *scan, const Line *whole) {
    if (!whole->text.length)
        return NULL;
    for (Slot *slot = scan->slots; slot < scan->slots + scan->slot_count; slot++) {
        size_t start = slot->format->find_start(whole->text);
        if (start == TEXT_NOT_FOUND)
            continue;
        if (prefix_opens_json_string(text_head(whole->text, start))) {
            diagnosis_add_wrapped(&scan->diagnosis, whole, diagnosis_json_lines);
            return NULL;
        }
        Line rest = line_from(whole, text_from(whole->text, start));
        if (!slot->reader)
            slot->reader = slot->format->open(&slot->sink);
        else if (rest.text.length == slot->offered)
            continue;
        if (offer_text(slot, &rest)) {
            prefix_learn(&slot->prefix, text_head(whole->text, start));
            return slot;
        }
    }
    return NULL;
}

/* For a line that the active reader refused. */
static void place_line(Scan *scan, const Line *line) {
    for (Slot *slot = scan->slots; slot < scan->slots + scan->slot_count; slot++) {
        if (slot != scan->active && slot->reader && offer(slot, line)) {
            scan->active = slot;
            return;
        }
    }
    Slot *started = search_line(scan, line);
    if (started)
        scan->active = started;
    else
        diagnosis_add_line(&scan->diagnosis, line);
}

/* No reader is given such a file, as each would take the rest of it for part of one line. */
static void note_bare_returns(Scan *scan, const Line *file) {
    diagnosis_add_line(&scan->diagnosis, file);
    if (!scan->diagnosis.has_nul)
        scan->diagnosis.likely_cause = diagnosis_bare_returns;
    for (Text rest = file->text; rest.length && !scan->diagnosis.wrapping;) {
        Text line = text_take_field(&rest, "\r");
        for (Slot *slot = scan->slots; slot < scan->slots + scan->slot_count; slot++)
            if (slot->format->find_start(line) != TEXT_NOT_FOUND)
                diagnosis_add_wrapped(&scan->diagnosis, file, diagnosis_bare_returns);
    }
}

static void scan_lines(Scan *scan, Lines *lines) {
    for (Line line; lines_next(lines, &line);) {
        if (!scan->active && lines_end_in_bare_returns(lines, &line))
            note_bare_returns(scan, &line);
        else if (!scan->active || !offer(scan->active, &line))
            place_line(scan, &line);
        if (scan->active && scan->active->sink.stopped)
            return;
    }
}

static Sink sink_for(const Sink *input, const Format *format) {
    return (Sink){.run = input->run, .input = input->input, .format = format};
}

static void report_lines(Sink *sink, const Lines *lines, bool is_slice) {
    Input *input = sink_input(sink);
    input->lines = lines->count;
    if (lines->holes && (input->format_count || is_slice))
        sink_warn(sink, PROBLEM_LOSS, lines->first_hole_line,
                  "NUL bytes stand for text in %s place%s, first here; did two programs write it?",
                  COUNTED(lines->holes));
    if (lines->too_long && (input->named || input->format_count || is_slice))
        sink_refuse(sink, lines->count + 1, "this line is over the limit of %d MB; reading stopped",
                    LINE_LIMIT_MB);
    else if (lines->too_long)
        diagnosis_pass_over(sink, "it has a line over the limit");
}

/* A build folder is mostly object files, and text inside those is not ours. */
static void pass_over_binary(Sink *sink, Text head) {
    Diagnosis diagnosis = {0};
    diagnosis_add_line(&diagnosis, &(Line){.text = head, .raw = head, .number = 1});
    diagnosis_report(&diagnosis, sink);
}

static bool scan_text(Sink *sink, Stream *stream) {
    Scan scan = {0};
    FormatList formats = catalog_formats();
    ARRAY_EACH(format, formats)
        if ((*format)->find_start)
            scan.slots[scan.slot_count++] =
                (Slot){.format = *format, .sink = sink_for(sink, *format)};
    Lines lines;
    lines_open(&lines, stream);
    scan_lines(&scan, &lines);
    for (Slot *slot = scan.slots; slot < scan.slots + scan.slot_count; slot++)
        if (slot->reader)
            slot->format->finish(slot->reader);
    report_lines(sink, &lines, stream_is_slice(stream));
    sink_input(sink)->bytes = stream_stored_bytes(stream);
    scan.diagnosis.has_text |= scan.active != NULL; /* lines that a reader took, and then let go */
    /* A slice may hold nothing but the output that came before the first record. */
    if (sink_input(sink)->format_count || stream_is_slice(stream))
        diagnosis_report_rest(&scan.diagnosis, sink);
    else if (!lines.too_long && !stream_error(stream))
        diagnosis_report(&scan.diagnosis, sink);
    lines_close(&lines);
    return !lines.too_long && !(scan.active && scan.active->sink.stopped);
}

const Format *scan_find_format(Text head) {
    FormatList formats = catalog_formats();
    ARRAY_EACH(format, formats)
        if ((*format)->recognise && (*format)->recognise(head))
            return *format;
    return NULL;
}

bool scan_stream(Run *run, uint32_t input, Stream *stream) {
    bool is_whole = true;
    Sink sink = {.run = run, .input = input};
    const Format *format = scan_find_format(stream_peek(stream));
    if (format) {
        sink = sink_for(&sink, format);
        sink_recognise(&sink);
        format->read_stream(stream, &sink);
    } else if (!sink_input(&sink)->named && !stream_is_slice(stream) &&
               diagnosis_is_binary(stream_peek(stream)) &&
               capture_name_of(run_input_path(run, input)).kind == NAME_OTHER) {
        pass_over_binary(&sink, stream_peek(stream));
    } else {
        is_whole = scan_text(&sink, stream);
    }
    Input *read = sink_input(&sink);
    read->bytes = stream_stored_bytes(stream);
    if (!stream_error(stream))
        return is_whole;
    if (read->records || read->resumes)
        sink_warn(&sink, PROBLEM_LOSS, read->lines, "%s", stream_error(stream));
    else
        diagnosis_report_damage(&sink, stream_error(stream));
    return false;
}
