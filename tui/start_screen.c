#include "tui/start_screen.h"

#include "app/meant_command.h"
#include "app/page.h"
#include "tui/draw.h"
#include "tui/terminal.h"

enum { COMMAND_WIDTH_MOST = 45 };

typedef struct {
    const StartChoices *choices;
    size_t cursor;
    Page page;
    IdArray lines; /* by choice: its first in the page */
    size_t top;    /* the first line in sight */
    Area area;
} StartScreen;

static void add_heading(Page *page, const char *heading) {
    page_add(page, TEXT(""), TONE_PLAIN, TEXT(""));
    page_add(page, TEXT(""), TONE_STRONG, text_of(heading));
}

/* A command wraps, since nobody should choose one that they cannot read whole. */
static void add_entry(Page *page, const char *gutter, Text command, Text note) {
    size_t width = display_width(command);
    Buffer text = {0};
    buffer_add(&text, command);
    buffer_repeat(&text, " ",
                  note.length ? COMMAND_WIDTH_MOST - MIN(width, COMMAND_WIDTH_MOST - 2) : 0);
    size_t note_start = text.length;
    buffer_add(&text, note);
    Ink *inks = MEMORY_NEW(Ink, text.length + 1);
    for (size_t i = note_start; i < text.length; i++)
        inks[i].tone = TONE_DIM;
    page_add_wrapped(
        page, (PageLine){text_of(gutter), buffer_text(&text), TONE_ACCENT, TONE_PLAIN, inks});
    free(inks);
    buffer_free(&text);
}

static void add_choices(StartScreen *screen, StartKind kind, const char *heading) {
    Page *page = &screen->page;
    ARRAY_EACH(choice, screen->choices->list) {
        if (choice->kind != kind)
            continue;
        if (choice == screen->choices->list.items || choice[-1].kind != kind)
            add_heading(page, heading);
        Buffer command = {0};
        meant_add_command(&command, &choice->arguments);
        bool is_cursor = screen->lines.count == screen->cursor;
        ARRAY_PUSH(screen->lines, (uint32_t)page->lines.count);
        add_entry(page, is_cursor ? "► " : "  ", buffer_text(&command), choice->note);
        buffer_free(&command);
    }
}

static void lay_out(StartScreen *screen, size_t width) {
    const StartChoices *choices = screen->choices;
    Page *page = &screen->page;
    page_free(page);
    page->width = width;
    screen->lines.count = 0;
    if (choices->list.items[0].kind != START_CAPTURE)
        add_heading(page, choices->is_search_cut
                              ? "No captures were found near the top of this folder"
                              : "No captures were found under this folder");
    add_choices(screen, START_CAPTURE,
                choices->is_search_cut ? "Open a capture (there may be more further down)"
                                       : "Open a capture");
    add_choices(screen, START_DEMO, "Look around");
    add_choices(screen, START_COMMAND, "Capture here: Enter runs the command");
    add_heading(page, "Or type your own");
    add_entry(page, "  ", TEXT("optscope --build 'make -B' --run ./app ARGS"),
              TEXT("time, with the compiler's remarks"));
    add_entry(page, "  ", TEXT("optscope --pattern REGEXP"), TEXT("can it be slow, and on what?"));
    add_entry(page, "  ", TEXT("optscope OLD --vs NEW"), TEXT("two captures side by side"));
}

static void draw(StartScreen *screen) {
    Area area = draw_whole_screen();
    Pen title = pen_on_band(area_take_top(&area, 1), 0, EMPHASIS_BAR);
    pen_write(&title, TONE_STRONG, TEXT("optscope"));
    pen_write(&title, TONE_PLAIN,
              TEXT("  where the time goes, and what the compiler or the JIT says about it"));
    Pen foot = pen_on_band(area_take_bottom(&area, 1), 0, EMPHASIS_BAR);
    pen_write(&foot, TONE_PLAIN,
              TEXT("Enter choose  j k move  q quit    optscope --help lists the options"));
    lay_out(screen, area.width);
    size_t line = screen->lines.items[screen->cursor], count = screen->page.lines.count;
    screen->top = MIN(line - MIN(line, area.height / 2), count - MIN(count, area.height));
    screen->area = area;
    page_draw(&screen->page, area, screen->top);
    const PageLine *own = &screen->page.lines.items[line];
    Pen selected = pen_on_band(area, line - screen->top, EMPHASIS_SELECTED);
    pen_write(&selected, TONE_STRONG, own->gutter);
    pen_write_inked(&selected, TONE_PLAIN, own->text, own->inks);
}

static void click(StartScreen *screen, Key key) {
    for (size_t i = 0; i < screen->lines.count; i++)
        if (screen->lines.items[i] + screen->area.top == screen->top + (size_t)key.row)
            screen->cursor = i;
}

/* Returns the command that ends the screen, or COMMAND_NONE. */
static Command take_keys(StartScreen *screen, Terminal *terminal) {
    for (Key key; terminal_take_key(terminal, &key);) {
        Command command = keys_command(key.code);
        if (command == COMMAND_OPEN || command == COMMAND_QUIT || key.code == 'q')
            return command;
        if (key.code == CODE_CLICK)
            click(screen, key);
        else if (command == COMMAND_REDRAW)
            terminal_repaint(terminal);
        else
            keys_move(command, &screen->cursor, screen->choices->list.count, screen->area.height);
    }
    return COMMAND_NONE;
}

const StartChoice *start_screen_choose(const StartChoices *choices, bool mouse, Error *error) {
    Error notice = {0};
    Terminal *terminal = terminal_open(mouse, &notice, error);
    if (!terminal)
        return NULL;
    StartScreen screen = {choices};
    Command ending = COMMAND_NONE;
    while (ending == COMMAND_NONE) {
        terminal_begin_frame(terminal);
        draw(&screen);
        terminal_end_frame(terminal);
        ending = terminal_wait(terminal, -1) ? take_keys(&screen, terminal) : COMMAND_QUIT;
    }
    terminal_close(terminal);
    page_free(&screen.page);
    ARRAY_FREE(screen.lines);
    return ending == COMMAND_OPEN ? &choices->list.items[screen.cursor] : NULL;
}
