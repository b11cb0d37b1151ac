#include "load/cuts.h"

#include "catalog/catalog.h"
#include "input/members.h"
#include "load/diagnose.h"
#include "load/scan.h"

enum { WINDOW_BYTES = 16 << 10 };

struct Cutter {
    Stream *stream;
    uint64_t piece_bytes, until_search;
    bool has_cut;
    Text before_cut, after_cut; /* what is left of the window */
    char window[WINDOW_BYTES];
};

bool cuts_suit(Stream *stream) {
    Text head = stream_peek(stream);
    return encoding_of(head) == ENCODING_BYTES && !diagnosis_is_binary(head) &&
           !members_are_in(stream) && !scan_find_format(head);
}

static bool can_cut_between(const FormatList *formats, Text before, Text after) {
    text_take_end(&before, "\r");
    text_take_end(&after, "\r");
    ARRAY_EACH(format, *formats)
        if ((*format)->can_cut && (*format)->can_cut(before, after))
            return true;
    return false;
}

static bool is_in_line(char c) {
    return c != '\n';
}

static size_t first_cut_in(Text text) {
    text_take_end_while(&text, is_in_line);
    FormatList formats = catalog_formats();
    Text rest = text;
    text_take_field(&rest, "\n");
    for (Text before = text_take_field(&rest, "\n"); rest.length;) {
        size_t offset = text.length - rest.length;
        Text after = text_take_field(&rest, "\n");
        if (can_cut_between(&formats, before, after))
            return offset;
        before = after;
    }
    return 0;
}

static Text read_window(Stream *stream, char *bytes) {
    Text window = {bytes, 0};
    for (size_t count = 1; count && window.length < WINDOW_BYTES; window.length += count)
        count = stream_read(stream, bytes + window.length, WINDOW_BYTES - window.length);
    return window;
}

uint64_t cuts_find_first(Stream *stream) {
    char bytes[WINDOW_BYTES];
    for (uint64_t offset = 0;; offset += WINDOW_BYTES) {
        Text window = read_window(stream, bytes);
        size_t cut = first_cut_in(window);
        if (cut || !window.length)
            return cut ? offset + cut : 0;
    }
}

Cutter *cutter_open(Stream *stream, uint64_t first_bytes, uint64_t piece_bytes) {
    Cutter *cutter = MEMORY_NEW(Cutter, 1);
    cutter->stream = stream;
    cutter->until_search = first_bytes;
    cutter->piece_bytes = piece_bytes;
    return cutter;
}

static void search_window(Cutter *cutter) {
    enum { SEARCHES_IN_A_PIECE = 4 };
    Text window = read_window(cutter->stream, cutter->window);
    size_t cut = first_cut_in(window);
    cutter->has_cut = cut > 0;
    cutter->before_cut = text_head(window, cut ? cut : window.length);
    cutter->after_cut = text_from(window, cutter->before_cut.length);
    cutter->until_search = cut ? cutter->piece_bytes : cutter->piece_bytes / SEARCHES_IN_A_PIECE;
}

size_t cutter_read(Cutter *cutter, char *into, size_t most, Error *error) {
    if (!cutter->before_cut.length && !cutter->has_cut && !cutter->until_search)
        search_window(cutter);
    if (cutter->before_cut.length || cutter->has_cut)
        return byte_source_copy(&cutter->before_cut, into, most);
    ByteSource rest = stream_as_source(cutter->stream);
    size_t count = rest.read(rest.context, into, (size_t)MIN(most, cutter->until_search), error);
    cutter->until_search -= count;
    return count;
}

bool cutter_has_cut(const Cutter *cutter) {
    return cutter->has_cut;
}

bool cutter_next(Cutter *cutter) {
    if (!cutter->has_cut)
        return false;
    cutter->has_cut = false;
    cutter->before_cut = cutter->after_cut;
    return true;
}

void cutter_close(Cutter *cutter) {
    free(cutter);
}
