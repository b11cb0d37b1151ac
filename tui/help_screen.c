/* Help: first what applies to the screen that it was asked on, then the keys, the filter language
 * and the views. */
#include "app/page.h"
#include "tui/browser.h"
#include "tui/screens.h"

#include <strings.h>

enum { KEY_WIDTH = 14, NAME_WIDTH = 22, COLUMN_LEAST = 64, COLUMN_GAP = 3 };

typedef struct {
    Screen screen;
    Hints hints;
    const char *own_title, *own_help; /* of a screen that is no list; otherwise NULL */
    Page page;                        /* as last laid out */
    size_t scroll;                    /* the first line in sight */
    size_t height;                    /* the lines in sight, in all the columns */
    size_t found;                     /* 1 + the line of the last match, or 0 */
} HelpScreen;

static void add_heading(Page *page, const char *heading) {
    if (page->lines.count)
        page_add(page, TEXT(""), TONE_PLAIN, TEXT(""));
    page_add(page, TEXT(""), TONE_STRONG, text_of(heading));
}

static void add_entry(Page *page, const char *term, int width, const char *meaning) {
    page_add_wrapped(page,
                     (PageLine){.gutter = arena_printf(&page->arena, "  %-*s ", width - 1, term),
                                .gutter_tone = TONE_ACCENT,
                                .text = text_of(meaning)});
}

static void add_key(Page *page, Command command, const char *help) {
    Buffer names = {0};
    keys_add_names(&names, command, KEYS_PER_COMMAND);
    add_entry(page, buffer_string(&names), KEY_WIDTH, help ? help : bindings[command].help);
    buffer_free(&names);
}

static void add_keys(Page *page) {
    for (Command command = 0; command < COMMAND_COUNT; command++) {
        if (bindings[command].section)
            add_heading(page, bindings[command].section);
        add_key(page, command, NULL);
    }
}

/* The heading comes first, and the name after the meaning where it is another word. */
static void add_column(Page *page, const Column *column) {
    const char *meaning = column->help;
    if (*column->heading && strcasecmp(column->heading, column->name) != 0)
        meaning = arena_printf(&page->arena, "%s (%s)", meaning, column->name).data;
    add_entry(page, *column->heading ? column->heading : column->name, KEY_WIDTH, meaning);
}

static void add_columns(Page *page, const View *view) {
    add_heading(page, "Columns");
    for (const Column *column = view->columns; column < view->columns + view->column_count;
         column++)
        if (column->name)
            add_column(page, column);
    if (!view->facts || view->facts == view)
        return;
    Buffer names = {0};
    for (const Column *column = view->facts->columns;
         column < view->facts->columns + view->facts->column_count; column++) {
        if (column->name &&
            column_find(view->columns, view->column_count, text_of(column->name)) == NO_COLUMN) {
            buffer_separate(&names, ", ");
            buffer_add_string(&names, column->name);
        }
    }
    if (names.length)
        add_entry(page, "For filters", KEY_WIDTH, buffer_string(&names));
    buffer_free(&names);
}

static void add_filters(Page *page) {
    static const char *const terms[][2] = {
        {"REGEX", "Matches any text column; ignores case unless it holds a capital"},
        {"\"some text\"", "That text as it stands"},
        {"COLUMN~REGEX", "Matches that column"},
        {"COLUMN=VALUE", "Equals; null for what the input does not say"},
        {"COLUMN>N", "Also <, >= and <="},
        {"!TERM", "Does not hold"},
        {"TERM or TERM", "Either holds; parentheses group terms"},
        {"Tab", "Completes a column or a value"},
        {"Up Down", "Earlier entries"},
    };
    add_heading(page, "Filters: every term must hold");
    for (size_t i = 0; i < COUNT_OF(terms); i++)
        add_entry(page, terms[i][0], NAME_WIDTH, terms[i][1]);
}

static void add_views(Page *page) {
    add_heading(page, "Views: v goes through those of a tab, and : leads to any");
    ViewList views = catalog_views();
    ARRAY_EACH(view, views)
        add_entry(page, (*view)->name, NAME_WIDTH, (*view)->help);
}

static void lay_out(HelpScreen *help, size_t width) {
    Page *page = &help->page;
    const View *view = help->screen.view;
    page_free(page);
    page->width = width;
    if (view) {
        add_heading(page, view->title);
        page_add(page, TEXT("  "), TONE_PLAIN, text_of(view->help));
    }
    if (help->own_help) {
        add_heading(page, help->own_title);
        for (Text rest = text_of(help->own_help); rest.length;)
            page_add(page, TEXT("  "), TONE_PLAIN, text_take_field(&rest, "\n"));
    }
    if (help->hints.count)
        add_heading(page, "Keys for this screen");
    ARRAY_EACH(hint, help->hints)
        add_key(page, hint->command, hint->help);
    if (help->own_help)
        return;
    if (view && !view->is_flame_graph)
        add_columns(page, view);
    add_keys(page);
    add_filters(page);
    add_views(page);
}

/* On a wide screen the page flows through several columns. */
static void draw(Screen *screen, Area area, StatusInfo *info) {
    HelpScreen *help = (HelpScreen *)screen;
    size_t columns = MAX((area.width + COLUMN_GAP) / (COLUMN_LEAST + COLUMN_GAP), 1);
    size_t width = (area.width + COLUMN_GAP) / columns - COLUMN_GAP;
    if (width != help->page.width)
        lay_out(help, width);
    size_t count = help->page.lines.count;
    help->height = area.height * columns;
    help->scroll = MIN(help->scroll, count - MIN(count, help->height));
    help->page.found = browser_found(screen->browser);
    for (size_t i = 0; i < columns; i++) {
        page_draw(&help->page, area_take_left(&area, width), help->scroll + i * area.height);
        area_take_left(&area, COLUMN_GAP);
    }
    buffer_add_string(&info->summary, "man optscope has more");
    if (help->scroll + help->height < count)
        status_add_hint(info, COMMAND_PAGE_DOWN, "more");
    status_add_hint(info, COMMAND_SEARCH, "search");
    if (help->page.found)
        status_add_hint(info, COMMAND_NEXT_MATCH, "next match");
    status_add_hint(info, COMMAND_BACK, "close");
}

static void seek(HelpScreen *help, bool forwards) {
    enum { CONTEXT = 2 };
    Browser *browser = help->screen.browser;
    size_t count = help->page.lines.count, from = help->found ? help->found - 1 : count - 1;
    if (!browser_take_search(browser, PROMPT_ACCEPTED, TEXT("")))
        return;
    for (size_t i = 1; i <= count; i++) {
        size_t at = (forwards ? from + i : from + count - i) % count;
        const PageLine *line = &help->page.lines.items[at];
        if (regex_match(browser_found(browser), line->gutter) == REGEX_MATCH ||
            regex_match(browser_found(browser), line->text) == REGEX_MATCH) {
            help->found = at + 1;
            help->scroll = at - MIN(at, CONTEXT);
            return;
        }
    }
    browser_say(browser, TONE_WARM, "No match for %s", buffer_string(&browser->search));
}

static void on_search(void *context, PromptEvent event, Text text) {
    HelpScreen *help = context;
    if (browser_take_search(help->screen.browser, event, text))
        seek(help, true);
}

static bool act(Screen *screen, Command command) {
    HelpScreen *help = (HelpScreen *)screen;
    if (command == COMMAND_SEARCH)
        browser_ask_search(screen->browser, on_search, help);
    else if (command == COMMAND_NEXT_MATCH || command == COMMAND_PREVIOUS_MATCH)
        seek(help, command == COMMAND_NEXT_MATCH);
    else
        return keys_move(command, &help->scroll, help->page.lines.count, help->height);
    return true;
}

static void release(Screen *screen) {
    HelpScreen *help = (HelpScreen *)screen;
    filter_free(&screen->browser->found);
    page_free(&help->page);
    ARRAY_FREE(help->hints);
}

Screen *help_screen_new(Browser *browser, const Screen *subject, const Hints *hints) {
    static const ScreenOps ops = {.draw = draw, .act = act, .release = release};
    HelpScreen *help = SCREEN_NEW(HelpScreen, &ops, browser, "Help");
    help->screen.view = subject ? subject->view : NULL;
    help->own_title = subject ? subject->title : NULL;
    help->own_help = subject ? subject->help : NULL;
    ARRAY_EACH(hint, *hints)
        ARRAY_PUSH(help->hints, *hint);
    lay_out(help, COLUMN_LEAST);
    return &help->screen;
}
