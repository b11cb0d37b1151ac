#include "tui/draw.h"

#include "tui/palette.h"

#include <curses.h>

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
    palette_apply(tone, pen->emphasis);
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
