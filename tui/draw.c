#include "tui/draw.h"

#include <curses.h>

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

static void put(const Pen *pen, Tone tone, const char *text) {
    set_look(tone, pen->emphasis);
    mvaddstr((int)pen->row, (int)pen->column, text);
}

static void place_cursor(const Pen *pen) {
    if (move((int)pen->row, (int)pen->column) == OK)
        leaveok(stdscr, false);
}

Area draw_whole_screen(void) {
    static const Canvas screen = {.put = put, .place_cursor = place_cursor};
    return (Area){
        .canvas = &screen, .height = (size_t)MAX(LINES, 0), .width = (size_t)MAX(COLS, 0)};
}
