/* Drawing into the frame. All text is made safe here, and nothing is drawn outside its area. */
#ifndef OPTSCOPE_TUI_DRAW_H
#define OPTSCOPE_TUI_DRAW_H

#include "base/display.h"
#include "table/column.h"

typedef struct {
    size_t top, left, height, width;
} Area;

typedef enum { EMPHASIS_NONE, EMPHASIS_SELECTED, EMPHASIS_UNDERLINED } Emphasis;

/* Writes along one line, from `column` up to `end`. */
typedef struct {
    size_t row, column, end;
    Emphasis emphasis;
} Pen;

void draw_choose_colours(void);
Area draw_whole_screen(void);
/* Scrolls what the terminal shows in these lines now. Curses finds a scroll by itself only if the
 * lines are otherwise unchanged, and would send them all again. */
void draw_scroll(Area area, int lines);

/* These cut that many lines off one edge of the area, or as many as it has, and return them. */
Area area_take_top(Area *area, size_t lines);
Area area_take_bottom(Area *area, size_t lines);

/* A pen on a line that the area does not have draws nothing. */
Pen pen_at(Area area, size_t line);
/* Splits off the next `width` cells, for a pen of their own. */
Pen pen_take(Pen *pen, size_t width);

static inline size_t pen_room(const Pen *pen) {
    return pen->end - pen->column;
}

void pen_write_cut(Pen *pen, Tone tone, Text text, CutSide side);
void pen_write(Pen *pen, Tone tone, Text text);
void pen_printf(Pen *pen, Tone tone, const char *format, ...) PRINTF_LIKE(3, 4);
/* Writes against the pen's end, and moves the end before it. */
void pen_write_right(Pen *pen, Tone tone, Text text);
/* Repeats a character of one cell up to the pen's end. */
void pen_fill(Pen *pen, Tone tone, const char *character);
/* These fill the pen's room: from the left for 0 to 100, and from the middle for -100 to 100. */
void pen_bar(Pen *pen, Tone tone, double percent);
void pen_change_bar(Pen *pen, Tone tone, double percent);
/* Shows the terminal's cursor here. Call it after all other drawing. */
void pen_place_cursor(const Pen *pen);

#endif
