#include "base/pen.h"

#include <math.h>

Area area_take_top(Area *area, size_t lines) {
    Area taken = *area;
    taken.height = MIN(lines, area->height);
    area->top += taken.height;
    area->height -= taken.height;
    return taken;
}

Area area_take_bottom(Area *area, size_t lines) {
    Area taken = *area;
    *area = area_take_top(&taken, area->height - MIN(lines, area->height));
    return taken;
}

Area area_take_left(Area *area, size_t columns) {
    Area taken = *area;
    taken.width = MIN(columns, area->width);
    area->left += taken.width;
    area->width -= taken.width;
    return taken;
}

Pen pen_at(Area area, size_t line) {
    return (Pen){.canvas = area.canvas,
                 .row = area.top + line,
                 .column = area.left,
                 .end = area.left + (line < area.height ? area.width : 0)};
}

void area_draw_divider(Area area) {
    area_take_left(&area, area.width / 2);
    for (size_t i = 0; i < area.height; i++) {
        Pen line = pen_at(area, i);
        pen_write(&line, TONE_DIM, TEXT("│"));
    }
}

Pen pen_on_band(Area area, size_t line, Emphasis emphasis) {
    Pen pen = pen_at(area, line);
    pen.emphasis = emphasis;
    Pen background = pen;
    pen_fill(&background, TONE_PLAIN, " ");
    return pen;
}

Pen pen_take(Pen *pen, size_t width) {
    Pen taken = *pen;
    pen->column = taken.end = pen->column + MIN(width, pen_room(pen));
    return taken;
}

void pen_write_cut(Pen *pen, Tone tone, Text text, CutSide side) {
    if (!pen_room(pen))
        return;
    Buffer safe = {0};
    size_t width = display_add_cut(&safe, text, pen_room(pen), side);
    pen->canvas->put(pen, tone, buffer_string(&safe));
    pen->column += width;
    buffer_free(&safe);
}

void pen_write(Pen *pen, Tone tone, Text text) {
    pen_write_cut(pen, tone, text, CUT_END);
}

void pen_write_inked(Pen *pen, Tone tone, Text text, const Ink *inks) {
    size_t room = pen_room(pen);
    if (!inks || !room) {
        pen_write(pen, tone, text);
        return;
    }
    bool is_cut = display_head(text, room).length < text.length;
    Text rest = is_cut ? display_head(text, room - 1) : text;
    Emphasis own = pen->emphasis;
    while (rest.length) {
        Text run = rest;
        Ink ink = inks[rest.data - text.data];
        while (rest.length && memcmp(&inks[rest.data - text.data], &ink, sizeof ink) == 0)
            display_take(&rest);
        pen->emphasis = ink.emphasis ? (Emphasis)ink.emphasis : own;
        pen_write(pen, ink.tone ? (Tone)ink.tone : tone, text_head(run, run.length - rest.length));
    }
    pen->emphasis = own;
    if (is_cut)
        pen_write(pen, tone, TEXT("…"));
}

void pen_printf(Pen *pen, Tone tone, const char *format, ...) {
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    pen_write(pen, tone, buffer_text(&text));
    buffer_free(&text);
}

void pen_write_right(Pen *pen, Tone tone, Text text) {
    Pen right = *pen;
    pen->end = right.column = pen->end - display_width_up_to(text, pen_room(pen));
    pen_write(&right, tone, text);
}

static void write_repeated(Pen *pen, Tone tone, const char *character, size_t times) {
    Buffer text = {0};
    buffer_repeat(&text, character, times);
    pen_write(pen, tone, buffer_text(&text));
    buffer_free(&text);
}

void pen_fill(Pen *pen, Tone tone, const char *character) {
    write_repeated(pen, tone, character, pen_room(pen));
}

/* Anything above zero shows. */
static size_t eighths_of(const Pen *pen, double percent) {
    return (size_t)ceil(fmin(fmax(percent, 0), 100) * (double)pen_room(pen) * 8 / 100);
}

void pen_bar(Pen *pen, Tone tone, double percent) {
    static const char *const ends[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    size_t eighths = eighths_of(pen, percent);
    write_repeated(pen, tone, "█", eighths / 8);
    pen_write(pen, tone, text_of(ends[eighths % 8]));
}

void pen_change_bar(Pen *pen, Tone tone, double percent) {
    Pen left = pen_take(pen, pen_room(pen) / 2);
    size_t eighths = eighths_of(&left, -percent);
    pen_take(&left, pen_room(&left) - (eighths + 7) / 8);
    if (eighths % 8)
        pen_write(&left, tone, eighths % 8 > 2 ? TEXT("▐") : TEXT("▕"));
    pen_fill(&left, tone, "█");
    pen_write(pen, TONE_DIM, TEXT("│"));
    pen_bar(pen, tone, percent);
}

void pen_place_cursor(const Pen *pen) {
    if (pen_room(pen))
        pen->canvas->place_cursor(pen);
}
