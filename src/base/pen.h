/* Writing into a grid of character cells. All text is made safe here, and nothing is drawn outside
 * its area. Areas and pens are values, which borrow their canvas. */
#ifndef OPTSCOPE_BASE_PEN_H
#define OPTSCOPE_BASE_PEN_H

#include "base/display.h"
#include "base/tone.h"

typedef struct Pen Pen;

/* What is drawn on: the terminal, or memory in a test. */
typedef struct {
    /* The text is safe to show, and fits at the pen's position. */
    void (*put)(const Pen *pen, Tone tone, const char *text);
    void (*place_cursor)(const Pen *pen);
} Canvas;

typedef struct {
    const Canvas *canvas;
    size_t top, left, height, width;
} Area;

/* What text stands on. */
typedef enum {
    EMPHASIS_NONE,
    EMPHASIS_SELECTED,
    EMPHASIS_BAR,     /* the lines of tabs and of status */
    EMPHASIS_CURRENT, /* the open tab, within that */
    EMPHASIS_HEADING, /* the line of a list's headings */
    EMPHASIS_RESTING, /* the cursor of a pane that does not have the keys */
    EMPHASIS_CHANGED, /* words that differ between two runs, or that a search found */
    /* The boxes of a picture. */
    EMPHASIS_NEUTRAL,
    EMPHASIS_WARM,
    EMPHASIS_HOT,
    EMPHASIS_BETTER,
    EMPHASIS_MUCH_BETTER,
    EMPHASIS_WORSE,
    EMPHASIS_MUCH_WORSE,
    EMPHASIS_COUNT,
} Emphasis;

/* How one byte of a text looks. Where a part is 0, the text's own tone or the pen's
 * emphasis holds. */
typedef struct {
    uint8_t tone, emphasis;
} Ink;

/* Writes along one line, from `column` up to `end`. */
struct Pen {
    const Canvas *canvas;
    size_t row, column, end;
    Emphasis emphasis;
};

/* These cut that many lines off one edge of the area, or as many as it has, and return them. */
Area area_take_top(Area *area, size_t lines);
Area area_take_bottom(Area *area, size_t lines);
Area area_take_left(Area *area, size_t columns);

static inline bool area_holds(Area area, size_t row, size_t column) {
    return row - area.top < area.height && column - area.left < area.width;
}

/* A line down the middle of the area. */
void area_draw_divider(Area area);

/* A pen on a line that the area does not have draws nothing. */
Pen pen_at(Area area, size_t line);
/* The same, having filled the line with that background. */
Pen pen_on_band(Area area, size_t line, Emphasis emphasis);
/* Splits off the next `width` cells, for a pen of their own. */
Pen pen_take(Pen *pen, size_t width);

static inline size_t pen_room(const Pen *pen) {
    return pen->end - pen->column;
}

void pen_write_cut(Pen *pen, Tone tone, Text text, CutSide side);
void pen_write(Pen *pen, Tone tone, Text text);
/* `inks` has one for each byte of the text, or is NULL. */
void pen_write_inked(Pen *pen, Tone tone, Text text, const Ink *inks);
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
