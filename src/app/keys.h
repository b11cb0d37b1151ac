/* The one table of keys, from which come the bindings, the help screen and the hint line.
 * A test holds the manual's list to it. */
#ifndef OPTSCOPE_APP_KEYS_H
#define OPTSCOPE_APP_KEYS_H

#include "base/buffer.h"

/* A character, or one of the codes below. */
typedef int32_t KeyCode;

#define CONTROL(letter) ((letter) - '@')

enum {
    CODE_ENTER = '\r',
    CODE_ESCAPE = 0x1b,
    CODE_BACKSPACE = 0x7f,
    CODE_UP = 0x110000,
    CODE_DOWN,
    CODE_LEFT,
    CODE_RIGHT,
    CODE_PAGE_UP,
    CODE_PAGE_DOWN,
    CODE_HOME,
    CODE_END,
    CODE_DELETE,
    CODE_F1,
    CODE_BACK_TAB,
    CODE_CLICK,
};

typedef enum {
    COMMAND_DOWN,
    COMMAND_UP,
    COMMAND_PAGE_DOWN,
    COMMAND_PAGE_UP,
    COMMAND_HALF_DOWN,
    COMMAND_HALF_UP,
    COMMAND_FIRST,
    COMMAND_LAST,
    COMMAND_OPEN,
    COMMAND_OTHER_LINKS,
    COMMAND_BACK,
    COMMAND_QUIT,
    COMMAND_CANCEL,
    COMMAND_RIGHT,
    COMMAND_LEFT,
    COMMAND_UNFOLD,
    COMMAND_FOLD,
    COMMAND_UNFOLD_ALL,
    COMMAND_HOTTEST,
    COMMAND_NEXT_STOP,
    COMMAND_PREVIOUS_STOP,
    COMMAND_TAB,
    COMMAND_NEXT_VIEW,
    COMMAND_PREVIOUS_VIEW,
    COMMAND_GO_TO_VIEW,
    COMMAND_OTHER_PANE,
    COMMAND_ENLARGE,
    COMMAND_SORT,
    COMMAND_SORT_RIGHT,
    COMMAND_SORT_LEFT,
    COMMAND_INVERT,
    COMMAND_SEARCH,
    COMMAND_NEXT_MATCH,
    COMMAND_PREVIOUS_MATCH,
    COMMAND_FILTER,
    COMMAND_HIDE_NOISE,
    COMMAND_DIFFERENCES,
    COMMAND_SWAP,
    COMMAND_COMPARE_BEFORE,
    COMMAND_MARK_A,
    COMMAND_MARK_B,
    COMMAND_REPLAY,
    COMMAND_STEP,
    COMMAND_STEP_BACK,
    COMMAND_EDIT,
    COMMAND_COPY,
    COMMAND_WRITE,
    COMMAND_RELOAD,
    COMMAND_HELP,
    COMMAND_REDRAW,
    COMMAND_SUSPEND,
    COMMAND_COUNT,
    COMMAND_NONE = COMMAND_COUNT,
} Command;

enum { KEYS_PER_COMMAND = 2 };

typedef struct {
    KeyCode codes[KEYS_PER_COMMAND]; /* 0 where there are fewer */
    const char *help;
    const char *section; /* set on the first command of each section of the help */
} Binding;

extern const Binding bindings[COMMAND_COUNT];

Command keys_command(KeyCode code);
/* Adds the names of at most `most` of its keys, separated by spaces. */
void keys_add_names(Buffer *out, Command command, size_t most);
/* Whether it means the same on every screen. */
bool keys_is_global(Command command);
/* Whether the keys after it are text. */
bool keys_start_typing(Command command);
/* Whether it moves by lines or pages, and so is a key that people hold down. */
bool keys_is_scroll(Command command);
/* If the command is a movement, moves a position among `count` by it. */
bool keys_move(Command command, size_t *position, size_t count, size_t page);

#endif
