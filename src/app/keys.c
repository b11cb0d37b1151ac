#include "app/keys.h"

#include "catalog/catalog.h"

const Binding bindings[COMMAND_COUNT] = {
    [COMMAND_DOWN] = {{'j', CODE_DOWN}, "Down", "Moving"},
    [COMMAND_UP] = {{'k', CODE_UP}, "Up"},
    [COMMAND_PAGE_DOWN] = {{' ', CODE_PAGE_DOWN}, "A page down"},
    [COMMAND_PAGE_UP] = {{'b', CODE_PAGE_UP}, "A page up"},
    [COMMAND_HALF_DOWN] = {{CONTROL('D')}, "Half a page down"},
    [COMMAND_HALF_UP] = {{CONTROL('U')}, "Half a page up"},
    [COMMAND_FIRST] = {{'g', CODE_HOME}, "The first row"},
    [COMMAND_LAST] = {{'G', CODE_END}, "The last row"},

    [COMMAND_OPEN] = {{CODE_ENTER}, "Drill down, or follow a jump", "Going places"},
    [COMMAND_OTHER_LINKS] = {{'o'}, "Offer every place that the row leads to"},
    [COMMAND_BACK] = {{'q', CODE_BACKSPACE}, "Go back; at the top level, q quits"},
    [COMMAND_QUIT] = {{'Q'}, "Quit"},
    [COMMAND_CANCEL] = {{CODE_ESCAPE}, "Cancel a load, a prompt or a filter"},
    [COMMAND_RIGHT] = {{'l', CODE_RIGHT}, "Unfold, or scroll the columns"},
    [COMMAND_LEFT] = {{'h', CODE_LEFT}, "Fold, or scroll the columns back"},
    [COMMAND_UNFOLD] = {{'+'}, "Unfold the row"},
    [COMMAND_FOLD] = {{'-'}, "Fold the row"},
    [COMMAND_UNFOLD_ALL] = {{'*'}, "Unfold all, or fold all again"},
    [COMMAND_HOTTEST] = {{'H'}, "The hottest path or row"},
    [COMMAND_NEXT_STOP] = {{']'}, "The next hot loop, remark or change"},
    [COMMAND_PREVIOUS_STOP] = {{'['}, "The previous one"},

    [COMMAND_TAB] = {{'1'}, "Go to a tab; again for its top level", "Choosing what to see"},
    [COMMAND_NEXT_VIEW] = {{'v'}, "The next view of this tab"},
    [COMMAND_PREVIOUS_VIEW] = {{'V'}, "The previous view"},
    [COMMAND_GO_TO_VIEW] = {{':'}, "Go to any view by typing part of its name"},
    [COMMAND_OTHER_PANE] = {{'\t'}, "Move between the list, the details and the preview"},
    [COMMAND_ENLARGE] = {{'O'}, "Enlarge the pane that you are in"},
    [COMMAND_SORT] = {{'s'}, "Choose the sort column from a menu"},
    [COMMAND_SORT_RIGHT] = {{'>'}, "Sort by the next column"},
    [COMMAND_SORT_LEFT] = {{'<'}, "Sort by the previous column"},
    [COMMAND_INVERT] = {{'I'}, "Invert the order"},
    [COMMAND_SEARCH] = {{'/'}, "Search with a regex"},
    [COMMAND_NEXT_MATCH] = {{'n'}, "The next match"},
    [COMMAND_PREVIOUS_MATCH] = {{'N'}, "The previous match"},
    [COMMAND_FILTER] = {{'&'}, "Filter, as you type"},
    [COMMAND_HIDE_NOISE] = {{'z'}, "Hide or show noise"},

    [COMMAND_DIFFERENCES] = {{'d'}, "Differences only", "Comparing"},
    [COMMAND_SWAP] = {{'x'}, "Swap A and B"},
    [COMMAND_COMPARE_BEFORE] = {{'c'}, "Compare with the load before the last reload"},
    [COMMAND_MARK_A] = {{'A'}, "Mark an input or a pattern as side A"},
    [COMMAND_MARK_B] = {{'B'}, "Mark one as side B"},

    [COMMAND_REPLAY] = {{'p'},
                        "Replay the pattern's worst run; in a replay, play or pause",
                        "Replaying"},
    [COMMAND_STEP] = {{'.'}, "A step forwards"},
    [COMMAND_STEP_BACK] = {{','}, "A step backwards"},

    [COMMAND_EDIT] = {{'e'}, "Open $EDITOR at the line", "Other"},
    [COMMAND_COPY] = {{'y'}, "Copy the row, also over SSH"},
    [COMMAND_WRITE] = {{'w'}, "Write the view to a file"},
    [COMMAND_RELOAD] = {{'r'}, "Reload, or run the command again"},
    [COMMAND_HELP] = {{'?', CODE_F1}, "Help"},
    [COMMAND_REDRAW] = {{CONTROL('L')}, "Redraw"},
    [COMMAND_SUSPEND] = {{CONTROL('Z')}, "Suspend"},
};

Command keys_command(KeyCode code) {
    if (code >= '1' && (size_t)(code - '1') < catalog_tabs().count)
        return COMMAND_TAB;
    for (Command command = 0; code && command < COMMAND_COUNT; command++)
        for (size_t i = 0; i < KEYS_PER_COMMAND; i++)
            if (bindings[command].codes[i] == code)
                return command;
    return COMMAND_NONE;
}

static void add_name(Buffer *out, KeyCode code) {
    static const struct {
        KeyCode code;
        const char *name;
    } names[] = {
        {CODE_ENTER, "Enter"}, {CODE_ESCAPE, "Esc"},   {CODE_BACKSPACE, "Backspace"},
        {CODE_UP, "Up"},       {CODE_DOWN, "Down"},    {CODE_LEFT, "Left"},
        {CODE_RIGHT, "Right"}, {CODE_PAGE_UP, "PgUp"}, {CODE_PAGE_DOWN, "PgDn"},
        {CODE_HOME, "Home"},   {CODE_END, "End"},      {CODE_F1, "F1"},
        {' ', "Space"},        {'\t', "Tab"},          {'1', "1-9"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (names[i].code == code) {
            buffer_add_string(out, names[i].name);
            return;
        }
    }
    buffer_printf(out, "%s%c", code < ' ' ? "^" : "", code < ' ' ? code + '@' : code);
}

void keys_add_names(Buffer *out, Command command, size_t most) {
    for (size_t i = 0; i < MIN(most, KEYS_PER_COMMAND) && bindings[command].codes[i]; i++) {
        buffer_add_string(out, i ? " " : "");
        add_name(out, bindings[command].codes[i]);
    }
}

bool keys_is_global(Command command) {
    switch (command) {
    case COMMAND_TAB:
    case COMMAND_GO_TO_VIEW:
    case COMMAND_BACK:
    case COMMAND_QUIT:
    case COMMAND_RELOAD:
    case COMMAND_COMPARE_BEFORE:
    case COMMAND_HELP:
    case COMMAND_REDRAW:
    case COMMAND_SUSPEND:
    case COMMAND_NONE: return true;
    default: return false;
    }
}

bool keys_start_typing(Command command) {
    return command == COMMAND_FILTER || command == COMMAND_SEARCH || command == COMMAND_WRITE ||
           command == COMMAND_GO_TO_VIEW;
}

/* 0 if the command is no movement. */
static size_t distance_of(Command command, size_t page) {
    switch (command) {
    case COMMAND_DOWN:
    case COMMAND_UP: return 1;
    case COMMAND_PAGE_DOWN:
    case COMMAND_PAGE_UP: return MAX(page, 1);
    case COMMAND_HALF_DOWN:
    case COMMAND_HALF_UP: return MAX(page / 2, 1);
    case COMMAND_FIRST:
    case COMMAND_LAST: return SIZE_MAX;
    default: return 0;
    }
}

bool keys_is_scroll(Command command) {
    return distance_of(command, 1) == 1;
}

bool keys_move(Command command, size_t *position, size_t count, size_t page) {
    size_t last = count ? count - 1 : 0, distance = distance_of(command, page);
    if (!distance)
        return false;
    bool down = command == COMMAND_DOWN || command == COMMAND_PAGE_DOWN ||
                command == COMMAND_HALF_DOWN || command == COMMAND_LAST;
    size_t from = MIN(*position, last);
    *position = down ? from + MIN(distance, last - from) : from - MIN(distance, from);
    return true;
}
