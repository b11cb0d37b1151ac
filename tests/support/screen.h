/* Runs the real program on a pseudo-terminal, in the test's scratch folder, and reads its screen
 * through libvterm. One runs at a time. Every expectation waits until it holds, and fails with the
 * screen shown if it has not after a long while; so expect something that the last key changes.
 * A SCREEN_TEST also fails unless a program that it leaves running then quits with status 0. */
#ifndef OPTSCOPE_TESTS_SCREEN_H
#define OPTSCOPE_TESTS_SCREEN_H

#include "tests/support/support.h"

int screen_teardown(void **state);
#define SCREEN_TEST(function) cmocka_unit_test_teardown(function, screen_teardown)

#define ENTER "\r"
#define ESCAPE "\033"
#define BACKSPACE "\177"
#define UP "\033OA"
#define DOWN "\033OB"
#define RIGHT "\033OC"
#define LEFT "\033OD"
#define HOME "\033OH"
#define END "\033OF"
#define PAGE_UP "\033[5~"
#define PAGE_DOWN "\033[6~"
#define DELETE "\033[3~"
#define F1 "\033OP"

/* The terminal is an xterm-256color of 80x24 in a UTF-8 locale, unless `settings` differ. */
typedef struct {
    const char *arguments[12];
    const char *settings[4]; /* NAME=VALUE */
    bool pipes_input, ignores_hangup;
} Launch;

void screen_launch(Launch launch);
#define BROWSE(...) screen_launch((Launch){.arguments = {__VA_ARGS__}})
void browse_demo(const char *view);
void browse_demo_pair(const char *view);
/* Writes graphs.txt, whose graphs g001 to g`count` have ever fewer operations. */
const char *write_graphs(size_t count);

void press(const char *keys);
/* Presses the digit that the top line shows for that tab. */
void press_tab(const char *name);
/* Returns once the program has begun to draw at the new size, which must differ from the old. */
void screen_resize(int columns, int rows);
void screen_signal(int number);
/* Closes our end of the terminal, as a dropped connection does. */
void screen_hang_up(void);
/* With `pipes_input`: writes to the program's standard input, and closes that. */
void screen_feed(Text data);
void screen_end_input(void);

typedef enum {
    SEEN_ANYWHERE,
    SEEN_NOWHERE,
    SEEN_SELECTED, /* on a line in reverse video, below the tabs */
    SEEN_IN_BYTES, /* among all that the program has sent */
} Seen;

/* In `text`, " … " stands for anything on the same line. */
void screen_expect(Seen where, const char *text, const char *file, int line);
#define expect_shown(text) screen_expect(SEEN_ANYWHERE, (text), __FILE__, __LINE__)
#define expect_gone(text) screen_expect(SEEN_NOWHERE, (text), __FILE__, __LINE__)
#define expect_selected(text) screen_expect(SEEN_SELECTED, (text), __FILE__, __LINE__)
#define expect_sent(text) screen_expect(SEEN_IN_BYTES, (text), __FILE__, __LINE__)

/* What the shell prints when the program is suspended. */
#define STOPPED "[stopped]"

/* Waits for the program's end. Returns its status, or 128 and the signal's number. */
int screen_wait_for_exit(void);
/* Waits for a whole second in which nothing is sent. */
void screen_wait_for_silence(void);

/* The state as far as output has been read. */
const char *screen_bytes(void);
/* The column at which the text starts on the first line that has it. */
int screen_column_of(const char *text);
bool screen_has_colour(void);

/* As a dark terminal shows it. Colours are 0xRRGGBB. */
typedef struct {
    uint32_t character, colour, background;
    bool is_bold;
} ScreenCell;

enum { SCREEN_FOREGROUND = 0xd8d8d8, SCREEN_BACKGROUND = 0x1c1c1c };

ScreenCell screen_cell(int row, int column);

/* Whether the modes, the cursor, the mouse and the screen in use are as the program found them. */
bool screen_is_restored(void);
/* Empties the screen behind the program's back. */
void screen_wipe(void);

#endif
