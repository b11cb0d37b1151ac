#include "tui/draw.h"

#include <curses.h>
#include <math.h>

/* The basic colours follow the person's theme and cost few bytes. Yellow and blue are not used:
 * each vanishes on a light or a dark background. */
static const struct {
    short colour;
    attr_t attributes, without_colour;
} looks[TONE_COUNT] = {
    [TONE_PLAIN] = {-1, A_NORMAL, A_NORMAL},    [TONE_DIM] = {-1, A_DIM, A_DIM},
    [TONE_STRONG] = {-1, A_BOLD, A_BOLD},       [TONE_GOOD] = {COLOR_GREEN, A_NORMAL, A_NORMAL},
    [TONE_BAD] = {COLOR_RED, A_NORMAL, A_BOLD}, [TONE_WARM] = {COLOR_MAGENTA, A_NORMAL, A_NORMAL},
    [TONE_HOT] = {COLOR_RED, A_BOLD, A_BOLD},   [TONE_ACCENT] = {COLOR_CYAN, A_NORMAL, A_NORMAL},
};

static bool is_coloured(Tone tone) {
    return COLORS >= 8 && looks[tone].colour >= 0;
}

void draw_choose_colours(void) {
    const char *refusal = getenv("NO_COLOR");
    if ((refusal && *refusal) || !has_colors() || start_color() != OK)
        return;
    short background = use_default_colors() == OK ? -1 : COLOR_BLACK;
    for (Tone tone = 0; tone < TONE_COUNT; tone++)
        if (is_coloured(tone))
            init_pair((short)tone, looks[tone].colour, background);
}

static void set_look(Tone tone, Emphasis emphasis) {
    bool coloured = is_coloured(tone);
    attr_t attributes = coloured ? looks[tone].attributes : looks[tone].without_colour;
    if (emphasis == EMPHASIS_SELECTED)
        attr_set(A_REVERSE, 0, NULL);
    else
        attr_set(attributes | (emphasis == EMPHASIS_UNDERLINED ? A_UNDERLINE : 0),
                 (short)(coloured ? tone : 0), NULL);
}

void draw_scroll(Area area, int lines) {
    WINDOW *shown = dupwin(curscr);
    if (!shown)
        return;
    idlok(shown, true);
    scrollok(shown, true);
    leaveok(shown, true);
    if (wsetscrreg(shown, (int)area.top, (int)(area.top + area.height) - 1) == OK &&
        wscrl(shown, lines) == OK)
        wrefresh(shown);
    delwin(shown);
    touchwin(stdscr);
}

Area draw_whole_screen(void) {
    return (Area){0, 0, (size_t)MAX(LINES, 0), (size_t)MAX(COLS, 0)};
}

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

Pen pen_at(Area area, size_t line) {
    return (Pen){area.top + line, area.left, area.left + (line < area.height ? area.width : 0),
                 EMPHASIS_NONE};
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
    set_look(tone, pen->emphasis);
    mvaddstr((int)pen->row, (int)pen->column, buffer_string(&safe));
    pen->column += width;
    buffer_free(&safe);
}

void pen_write(Pen *pen, Tone tone, Text text) {
    pen_write_cut(pen, tone, text, CUT_END);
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
    if (pen_room(pen) && move((int)pen->row, (int)pen->column) == OK)
        leaveok(stdscr, false);
}
