#include "load/scan.h"

#include "formats/format.h"
#include "input/prefix.h"
#include "load/diagnose.h"

typedef struct {
    const Format *format;
    void *reader; /* NULL until something of the format starts */
    Sink sink;
} Slot;

typedef struct {
    Slot slots[FORMATS_MOST];
    size_t slot_count;
    Slot *active; /* claimed the latest line, and so most likely claims the next */
    Prefix prefix;
    Diagnosis diagnosis;
} Scan;

static Line line_from(const Line *line, Text text) {
    Line rest = *line;
    rest.text = text;
    /* The prefix is the same bytes in both, unless it is coloured. */
    size_t dropped = line->text.length - text.length;
    bool same = text_equal(text_head(line->raw, dropped), text_head(line->text, dropped));
    rest.raw = same ? text_from(line->raw, dropped) : text;
    return rest;
}

static bool offer(Scan *scan, Slot *slot, const Line *line) {
    if (!slot->reader || !slot->format->read_line(slot->reader, line))
        return false;
    scan->active = slot;
    return true;
}

/* For a line that nobody claimed as it was `offered`: something may start in it, perhaps under
 * another prefix. No reader is offered the same text twice. */
static bool search_line(Scan *scan, const Line *whole, const Line *offered) {
    for (Slot *slot = scan->slots; slot < scan->slots + scan->slot_count; slot++) {
        size_t start = slot->format->find_start(whole->text);
        if (start == TEXT_NOT_FOUND)
            continue;
        Line rest = line_from(whole, text_from(whole->text, start));
        if (slot->reader && rest.text.length == offered->text.length)
            continue;
        if (!slot->reader)
            slot->reader = slot->format->open(&slot->sink);
        if (offer(scan, slot, &rest)) {
            prefix_learn(&scan->prefix, text_head(whole->text, start));
            return true;
        }
    }
    return false;
}

static void place_line(Scan *scan, const Line *whole, const Line *line) {
    for (Slot *slot = scan->slots; slot < scan->slots + scan->slot_count; slot++)
        if (slot != scan->active && offer(scan, slot, line))
            return;
    if (!search_line(scan, whole, line))
        diagnosis_add_line(&scan->diagnosis, whole->text);
}

static bool any_recognised(const Scan *scan) {
    for (size_t i = 0; i < scan->slot_count; i++)
        if (scan->slots[i].sink.recognised)
            return true;
    return false;
}

static void scan_lines(Scan *scan, Lines *lines, bool named) {
    for (Line whole; lines_next(lines, &whole);) {
        Line dropped;
        const Line *line = &whole;
        if (scan->prefix.length) {
            dropped = line_from(&whole, prefix_drop(&scan->prefix, whole.text));
            line = &dropped;
        }
        Slot *active = scan->active;
        if (!active || !active->format->read_line(active->reader, line)) {
            place_line(scan, &whole, line);
            /* A build folder is mostly object files, and those hold nothing of ours. */
            if (!named && diagnosis_is_binary(&scan->diagnosis) && !any_recognised(scan))
                return;
        }
        if (scan->active && scan->active->sink.stopped)
            return;
    }
}

static Sink sink_for(const Sink *input, const Format *format) {
    return (Sink){
        .run = input->run, .input = input->input, .format = format->name, .family = format->family};
}

static void scan_text(Sink *sink, Stream *stream) {
    Scan scan = {0};
    for (const Format *const *format = formats; *format; format++)
        if ((*format)->find_start)
            scan.slots[scan.slot_count++] = (Slot){*format, NULL, sink_for(sink, *format)};
    Lines lines;
    lines_open(&lines, stream);
    scan_lines(&scan, &lines, sink_input(sink)->named);
    for (Slot *slot = scan.slots; slot < scan.slots + scan.slot_count; slot++)
        if (slot->reader)
            slot->format->finish(slot->reader);
    Input *input = sink_input(sink);
    input->lines = lines.count;
    if (lines.too_long && (input->named || input->format_count))
        sink_refuse(sink, lines.count + 1, "this line is over the limit of %d MB; reading stopped",
                    LINE_LIMIT_MB);
    else if (!input->format_count && !stream_error(stream))
        diagnosis_report(&scan.diagnosis, sink);
    lines_close(&lines);
}

static const Format *find_stream_format(Text head) {
    for (const Format *const *format = formats; *format; format++)
        if ((*format)->recognise && (*format)->recognise(head))
            return *format;
    return NULL;
}

void scan_stream(Run *run, uint32_t input, Stream *stream) {
    Sink sink = {.run = run, .input = input};
    const Format *format = find_stream_format(stream_peek(stream));
    if (format) {
        sink = sink_for(&sink, format);
        sink_recognise(&sink);
        format->read_stream(stream, &sink);
    } else {
        scan_text(&sink, stream);
    }
    Input *read = sink_input(&sink);
    read->bytes = stream_stored_bytes(stream);
    if (!stream_error(stream))
        return;
    if (read->records)
        sink_warn(&sink, PROBLEM_LOSS, read->lines, "%s", stream_error(stream));
    else
        sink_refuse(&sink, 0, "%s", stream_error(stream));
}
