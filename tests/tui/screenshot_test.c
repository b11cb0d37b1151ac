/* The README's picture is the program's own screen. `make screenshot` draws it anew. */
#include "tests/support/screen.h"

#include <stdio.h>

#define PICTURE "data/screenshot.svg"

enum { COLUMNS = 120, ROWS = 26, CELL_WIDTH = 8, CELL_HEIGHT = 17, BASELINE = 13, MARGIN = 8 };

static bool look_alike(ScreenCell a, ScreenCell b) {
    return a.colour == b.colour && a.background == b.background && a.is_bold == b.is_bold;
}

/* The font is the reader's, so each stretch is fitted to its cells. */
static void add_stretch(Buffer *out, int row, int first, int end) {
    ScreenCell look = screen_cell(row, first);
    int x = MARGIN + first * CELL_WIDTH, y = MARGIN + row * CELL_HEIGHT;
    int width = (end - first) * CELL_WIDTH;
    if (look.background != SCREEN_BACKGROUND)
        buffer_printf(out, "<rect x='%d' y='%d' width='%d' height='%d' fill='#%06x'/>\n", x, y,
                      width, CELL_HEIGHT, look.background);
    Buffer text = {0};
    for (int column = first; column < end; column++) {
        uint32_t character = screen_cell(row, column).character;
        if (character > '~' || strchr("<>&", (int)character))
            buffer_printf(&text, "&#%u;", character);
        else
            buffer_add_char(&text, (char)character);
    }
    if (text_trim(buffer_text(&text)).length)
        buffer_printf(out,
                      "<text x='%d' y='%d' textLength='%d' fill='#%06x'%s "
                      "xml:space='preserve'>%s</text>\n",
                      x, y + BASELINE, width, look.colour,
                      look.is_bold ? " font-weight='bold'" : "", buffer_string(&text));
    buffer_free(&text);
}

static const char *draw_screen(void) {
    Buffer out = {0};
    int width = COLUMNS * CELL_WIDTH + 2 * MARGIN, height = ROWS * CELL_HEIGHT + 2 * MARGIN;
    buffer_printf(&out,
                  "<svg xmlns='http://www.w3.org/2000/svg' width='%d' viewBox='0 0 %d %d' "
                  "font-family='Menlo, Consolas, DejaVu Sans Mono, monospace' font-size='13.3'>\n"
                  "<rect width='%d' height='%d' rx='6' fill='#%06x'/>\n",
                  width, width, height, width, height, (unsigned)SCREEN_BACKGROUND);
    for (int row = 0; row < ROWS; row++) {
        for (int first = 0, end = 0; first < COLUMNS; first = end) {
            while (end < COLUMNS && look_alike(screen_cell(row, first), screen_cell(row, end)))
                end++;
            add_stretch(&out, row, first, end);
        }
    }
    buffer_add_string(&out, "</svg>\n");
    return arena_keep(test_arena(), &out).data;
}

static void the_readmes_picture_is_of_this_program(void **state) {
    (void)state;
    BROWSE("--demo");
    expect_shown("scale_counted");
    screen_resize(COLUMNS, ROWS);
    expect_shown("Try:");
    screen_wait_for_silence();
    const char *picture = draw_screen();
    FILE *file = getenv("DRAW_SCREENSHOT") ? fopen(source_path(PICTURE), "w") : NULL;
    if (file) {
        assert_true(fputs(picture, file) >= 0);
        assert_int_equal(fclose(file), 0);
    }
    assert_string_equal(picture, read_whole(source_path(PICTURE)).data);
}

int main(void) {
    const struct CMUnitTest tests[] = {SCREEN_TEST(the_readmes_picture_is_of_this_program)};
    return RUN_TESTS(tests);
}
