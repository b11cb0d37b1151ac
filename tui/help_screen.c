/* The keys, the filter language, and the columns of the view that help was asked on. */
#include "app/page.h"
#include "tui/screens.h"

enum { KEY_WIDTH = 14, NAME_WIDTH = 22, TWO_COLUMNS_FROM_WIDTH = 124 };

typedef struct {
    Screen screen;
    size_t scroll, line_count, height;
} HelpScreen;

static void add_heading(Page *page, const char *heading) {
    if (page->lines.count)
        page_add(page, TEXT(""), TONE_PLAIN, TEXT(""));
    page_add(page, TEXT(""), TONE_STRONG, text_of(heading));
}

static void add_entry(Page *page, const char *term, int width, const char *meaning) {
    page_add(page, arena_printf(&page->arena, "  %-*s ", width - 1, term), TONE_PLAIN,
             text_of(meaning));
}

static void add_keys(Page *page) {
    for (Command command = 0; command < COMMAND_COUNT; command++) {
        if (bindings[command].section)
            add_heading(page, bindings[command].section);
        Buffer names = {0};
        keys_add_names(&names, command, KEYS_PER_COMMAND);
        add_entry(page, buffer_string(&names), KEY_WIDTH, bindings[command].help);
        buffer_free(&names);
    }
}

static void add_columns(Page *page, const View *view) {
    add_heading(page, arena_printf(&page->arena, "Columns of '%s'", view->name).data);
    for (const Column *column = view->columns; column < view->columns + view->column_count;
         column++)
        if (column->name)
            add_entry(page, column->name, NAME_WIDTH, column->help);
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
        add_entry(page, "Also for filters:", NAME_WIDTH, buffer_string(&names));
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
    };
    add_heading(page, "Filters: every term must hold");
    for (size_t i = 0; i < COUNT_OF(terms); i++)
        add_entry(page, terms[i][0], NAME_WIDTH, terms[i][1]);
}

static void draw(Screen *screen, Area area, StatusInfo *info) {
    HelpScreen *help = (HelpScreen *)screen;
    bool beside = area.width >= TWO_COLUMNS_FROM_WIDTH;
    Area right = area;
    area.width = beside ? area.width / 2 - 2 : area.width;
    right.left += area.width + 2;
    right.width = beside ? right.width - area.width - 2 : 0;
    Page first = {.width = area.width}, second = {.width = right.width},
         *rest = beside ? &second : &first;
    if (screen->view)
        page_add(rest, TEXT(""), TONE_ACCENT, text_of(screen->view->help));
    add_keys(&first);
    if (screen->view)
        add_columns(rest, screen->view);
    add_filters(rest);
    help->height = area.height;
    help->line_count = MAX(first.lines.count, second.lines.count);
    help->scroll = MIN(help->scroll, help->line_count - MIN(help->line_count, area.height));
    page_draw(&first, area, help->scroll);
    page_draw(&second, right, help->scroll);
    page_free(&first);
    page_free(&second);
    buffer_add_string(&info->summary, "man optscope has more");
    status_add_hint(info, COMMAND_BACK, "close");
    if (help->scroll + area.height < help->line_count)
        status_add_hint(info, COMMAND_PAGE_DOWN, "more");
}

static bool act(Screen *screen, Command command) {
    HelpScreen *help = (HelpScreen *)screen;
    return keys_move(command, &help->scroll, help->line_count, help->height);
}

Screen *help_screen_new(Browser *browser, const View *view) {
    static const ScreenOps ops = {.draw = draw, .act = act};
    HelpScreen *help = SCREEN_NEW(HelpScreen, &ops, browser, "Help");
    help->screen.view = view;
    return &help->screen;
}
