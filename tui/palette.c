#include "tui/palette.h"

#include <curses.h>

/* SSH rarely passes on COLORFGBG, so the colours for an unknown background must read on both. */
typedef enum { PAPER_DARK, PAPER_LIGHT, PAPER_UNKNOWN, PAPER_COUNT } Paper;

enum { DEFAULT = -1 };

static const struct {
    short rich[PAPER_COUNT]; /* of 256 */
    short on_dark_selection;
    short basic; /* of 8 */
    attr_t attributes, without_colour;
} tones[TONE_COUNT] = {
    [TONE_PLAIN] = {{DEFAULT, DEFAULT, DEFAULT}, 231, DEFAULT, A_NORMAL, A_NORMAL},
    [TONE_DIM] = {{246, 243, 244}, 251, DEFAULT, A_NORMAL, A_DIM},
    [TONE_STRONG] = {{DEFAULT, DEFAULT, DEFAULT}, 231, DEFAULT, A_BOLD, A_BOLD},
    [TONE_GOOD] = {{114, 28, COLOR_GREEN}, 157, COLOR_GREEN, A_NORMAL, A_NORMAL},
    [TONE_BAD] = {{210, 160, 167}, 217, COLOR_RED, A_NORMAL, A_BOLD},
    [TONE_WARM] = {{179, 94, 136}, 222, COLOR_YELLOW, A_NORMAL, A_NORMAL},
    [TONE_HOT] = {{220, 172, 172}, 227, COLOR_YELLOW, A_BOLD, A_BOLD},
    [TONE_ACCENT] = {{74, 25, COLOR_CYAN}, 153, COLOR_CYAN, A_NORMAL, A_NORMAL},
    [TONE_KEYWORD] = {{176, 91, 134}, 219, COLOR_MAGENTA, A_NORMAL, A_NORMAL},
    [TONE_LITERAL] = {{73, 30, 31}, 123, COLOR_CYAN, A_NORMAL, A_NORMAL},
    [TONE_COMMENT] = {{245, 244, 244}, 251, DEFAULT, A_NORMAL, A_DIM},
};

/* A band brings its own background, which is dark unless the terminal is known to be light. */
static const struct {
    short dark, light;
    short basic_ink, basic_paper;
    attr_t basic, without_colour;
} bands[EMPHASIS_COUNT] = {
    [EMPHASIS_SELECTED] = {24, 153, COLOR_CYAN, COLOR_BLACK, A_REVERSE, A_REVERSE},
    [EMPHASIS_BAR] = {238, 252, COLOR_WHITE, COLOR_BLUE, A_NORMAL, A_REVERSE},
    [EMPHASIS_CURRENT] = {25, 111, COLOR_BLACK, COLOR_CYAN, A_NORMAL, A_BOLD},
    [EMPHASIS_HEADING] = {236, 254, DEFAULT, DEFAULT, A_UNDERLINE, A_UNDERLINE},
    [EMPHASIS_RESTING] = {237, 253, DEFAULT, DEFAULT, A_UNDERLINE, A_UNDERLINE},
    [EMPHASIS_CHANGED] = {58, 222, DEFAULT, DEFAULT, A_UNDERLINE | A_BOLD, A_UNDERLINE | A_BOLD},
    [EMPHASIS_NEUTRAL] = {239, 251, COLOR_BLACK, COLOR_WHITE, A_NORMAL, A_UNDERLINE},
    [EMPHASIS_WARM] = {94, 223, COLOR_BLACK, COLOR_YELLOW, A_NORMAL, A_UNDERLINE},
    [EMPHASIS_HOT] = {166, 215, COLOR_WHITE, COLOR_RED, A_BOLD, A_UNDERLINE | A_BOLD},
    [EMPHASIS_BETTER] = {22, 194, COLOR_BLACK, COLOR_GREEN, A_NORMAL, A_UNDERLINE},
    [EMPHASIS_MUCH_BETTER] = {28, 114, COLOR_BLACK, COLOR_GREEN, A_NORMAL, A_UNDERLINE | A_BOLD},
    [EMPHASIS_WORSE] = {52, 224, COLOR_WHITE, COLOR_RED, A_NORMAL, A_UNDERLINE},
    [EMPHASIS_MUCH_WORSE] = {124, 210, COLOR_WHITE, COLOR_RED, A_BOLD, A_UNDERLINE | A_BOLD},
};

typedef struct {
    short ink, paper;
    attr_t attributes;
} Look;

static struct {
    attr_t attributes;
    short pair;
} looks[EMPHASIS_COUNT][TONE_COUNT];

/* COLORFGBG ends with the background's number, of which 7 and 15 are the whites. */
static Paper find_paper(void) {
    Text setting = text_of(getenv("COLORFGBG"));
    uint64_t background;
    if (!text_to_decimal(text_take_end_while(&setting, char_is_digit), &background))
        return PAPER_UNKNOWN;
    return background == 7 || background > 8 ? PAPER_LIGHT : PAPER_DARK;
}

static bool is_grey(Tone tone) {
    return tones[tone].without_colour == A_DIM;
}

static Look rich_look(Tone tone, Emphasis emphasis, Paper paper) {
    enum { NEAR_WHITE = 254, NEAR_BLACK = 234, LIGHT_GREY = 250, DARK_GREY = 240 };
    Look look = {tones[tone].rich[paper], DEFAULT, tones[tone].attributes};
    if (emphasis == EMPHASIS_NONE)
        return look;
    bool light = paper == PAPER_LIGHT;
    look.ink = tones[tone].rich[light ? PAPER_LIGHT : PAPER_DARK];
    look.paper = (short)(light ? bands[emphasis].light : bands[emphasis].dark);
    if (emphasis == EMPHASIS_CHANGED && !light)
        look.ink = tones[tone].on_dark_selection;
    else if (is_grey(tone))
        look.ink = light ? DARK_GREY : LIGHT_GREY;
    else if (look.ink == DEFAULT)
        look.ink = light ? NEAR_BLACK : NEAR_WHITE;
    /* In reverse video, the selection also shows where colours are lost on the way. */
    if (emphasis == EMPHASIS_SELECTED)
        return (Look){look.paper, (short)(light ? look.ink : tones[tone].on_dark_selection),
                      look.attributes | A_REVERSE};
    return look;
}

static Look basic_look(Tone tone, Emphasis emphasis, Paper paper) {
    if (emphasis != EMPHASIS_NONE && bands[emphasis].basic_paper != DEFAULT) {
        bool is_bold = emphasis == EMPHASIS_BAR && tone != TONE_DIM;
        return (Look){bands[emphasis].basic_ink, bands[emphasis].basic_paper,
                      bands[emphasis].basic | (is_bold ? A_BOLD : A_NORMAL)};
    }
    Look look = {tones[tone].basic, DEFAULT, is_grey(tone) ? A_DIM : tones[tone].attributes};
    if (look.ink == COLOR_YELLOW && paper == PAPER_LIGHT)
        look.ink = COLOR_MAGENTA;
    /* Unless they are bold, these two are too dark on black. */
    if ((look.ink == COLOR_RED || look.ink == COLOR_MAGENTA) && paper != PAPER_LIGHT)
        look.attributes |= A_BOLD;
    look.attributes |= bands[emphasis].basic;
    return look;
}

/* Dim or bold text would make patches in a reversed line. */
static Look plain_look(Tone tone, Emphasis emphasis) {
    attr_t band = bands[emphasis].without_colour;
    return (Look){DEFAULT, DEFAULT, band == A_REVERSE ? band : band | tones[tone].without_colour};
}

void palette_choose(void) {
    const char *refusal = getenv("NO_COLOR");
    bool coloured = !(refusal && *refusal) && has_colors() && start_color() == OK &&
                    use_default_colors() == OK && COLORS >= 8;
    Paper paper = find_paper();
    for (Emphasis emphasis = 0; emphasis < EMPHASIS_COUNT; emphasis++) {
        for (Tone tone = 0; tone < TONE_COUNT; tone++) {
            Look look = plain_look(tone, emphasis);
            if (coloured)
                look = (COLORS >= 256 ? rich_look : basic_look)(tone, emphasis, paper);
            bool has_pair = look.ink != DEFAULT || look.paper != DEFAULT;
            int pair = has_pair ? alloc_pair(look.ink, look.paper) : 0;
            looks[emphasis][tone].attributes = look.attributes;
            looks[emphasis][tone].pair = (short)MAX(pair, 0);
        }
    }
}

void palette_apply(Tone tone, Emphasis emphasis) {
    attr_set(looks[emphasis][tone].attributes, looks[emphasis][tone].pair, NULL);
}
