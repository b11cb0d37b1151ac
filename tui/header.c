#include "tui/header.h"

#include "tui/views.h"

/* Names stand in a row, with the open one in brackets. Wide gaps keep them still as those move. */
typedef enum { SPACING_WIDE, SPACING_BRIEF } Spacing;

typedef struct {
    Text name;
    Tone tone;
    ClickTarget target;
} Choice;

typedef struct {
    Choice items[CATALOG_LIST_MOST];
    size_t count, open;
    Arena arena;
} Choices;

static size_t width_of(const Choices *choices, Spacing spacing) {
    size_t width = spacing == SPACING_BRIEF;
    ARRAY_EACH(choice, *choices)
        width += choice->name.length + (spacing == SPACING_WIDE ? 2 : 1);
    return width;
}

static void draw_choices(Browser *browser, const Choices *choices, Pen *line, Emphasis open_look) {
    Emphasis own = line->emphasis;
    bool is_wide = width_of(choices, SPACING_WIDE) <= pen_room(line);
    for (size_t i = 0; i < choices->count; i++) {
        const Choice *choice = &choices->items[i];
        pen_take(line, i && !is_wide);
        ClickTarget target = choice->target;
        target.row = line->row;
        target.column = line->column;
        if (i == choices->open) {
            line->emphasis = open_look;
            pen_printf(line, open_look ? TONE_STRONG : TONE_ACCENT, "[%s]", choice->name.data);
            line->emphasis = own;
        } else {
            pen_take(line, is_wide);
            pen_write(line, choice->tone, choice->name);
            pen_take(line, is_wide);
        }
        target.end = line->column;
        ARRAY_PUSH(browser->targets, target);
    }
}

static void draw_run_names(const Session *session, Pen line) {
    enum { USEFUL_WIDTH = 12 };
    if (!session->runs.count || pen_room(&line) < USEFUL_WIDTH)
        return;
    Buffer names = {0};
    Study *const *studies = session->runs.studies;
    if (session->runs.count == 1)
        buffer_printf(&names, "  %s", studies[0]->name.data);
    else
        buffer_printf(&names, "  A %s, B %s", studies[session->swapped]->name.data,
                      studies[!session->swapped]->name.data);
    pen_write_right(&line, TONE_DIM, buffer_text(&names));
    buffer_free(&names);
}

/* An empty tab shows only while it is open, and has no number. Where all the names do not fit, long
 * ones are shortened, and then the tabs that are furthest to the right are only numbers. */
void header_draw_tabs(Browser *browser, Pen line) {
    const Session *session = browser->session;
    TabList tabs = session_tabs(session);
    Choices choices = {.count = tabs.count, .open = tabs.count};
    for (size_t i = 0; i < tabs.count; i++) {
        choices.items[i] =
            (Choice){arena_printf(&choices.arena, "%zu %s", i + 1, tabs.items[i]->name),
                     TONE_STRONG,
                     {.code = (KeyCode)('1' + i)}};
        if (tabs.items[i]->position == session->tab)
            choices.open = i;
    }
    if (choices.open == tabs.count)
        choices.items[choices.count++] =
            (Choice){text_of(catalog_tabs().items[session->tab]->name)};
    for (size_t i = 0; i < tabs.count && width_of(&choices, SPACING_BRIEF) > pen_room(&line); i++)
        if (i != choices.open && tabs.items[i]->short_name)
            choices.items[i].name =
                arena_printf(&choices.arena, "%zu %s", i + 1, tabs.items[i]->short_name);
    for (size_t i = tabs.count; i-- > 0 && width_of(&choices, SPACING_BRIEF) > pen_room(&line);)
        if (i != choices.open)
            choices.items[i].name.length = 1;
    draw_choices(browser, &choices, &line, EMPHASIS_CURRENT);
    draw_run_names(session, line);
    arena_free(&choices.arena);
}

/* A screen is named by its subject, and by its title where that tells it from its neighbours. */
static void add_crumb(Buffer *crumbs, const Screen *screen, const Screen *before, bool is_last) {
    enum { SUBJECT_WIDTH = 32 };
    Text subject = buffer_text(&screen->subject);
    if (before && text_equal(subject, buffer_text(&before->subject)))
        subject.length = 0;
    buffer_separate(crumbs, " > ");
    display_add_cut(crumbs, subject, SUBJECT_WIDTH, CUT_END);
    if (is_last || !subject.length)
        buffer_printf(crumbs, "%s%s", subject.length ? ": " : "", screen->title);
}

static void draw_breadcrumb(const ScreenStack *stack, Pen *line) {
    Buffer crumbs = {0};
    for (size_t i = 0; i < stack->count; i++)
        add_crumb(&crumbs, stack->items[i], i ? stack->items[i - 1] : NULL, i + 1 == stack->count);
    pen_write_cut(line, TONE_STRONG, buffer_text(&crumbs), CUT_START);
    pen_take(line, 2);
    buffer_free(&crumbs);
}

static void list_views(Choices *choices, const Session *session, const View *open) {
    ViewList views = views_beside(session, open);
    ARRAY_EACH(view, views) {
        Buffer label = {0};
        views_add_label(&label, *view);
        if (*view == open)
            choices->open = choices->count;
        choices->items[choices->count++] =
            (Choice){arena_keep(&choices->arena, &label),
                     session_view_has_data(session, *view) ? TONE_PLAIN : TONE_DIM,
                     {.view = *view}};
    }
}

bool header_has_strip(const Browser *browser) {
    const Session *session = browser->session;
    return browser->help || session->stacks[session->tab].count > 1 ||
           catalog_tabs().items[session->tab]->views[1];
}

void header_draw_strip(Browser *browser, Pen *line) {
    const ScreenStack *stack = &browser->session->stacks[browser->session->tab];
    if (browser->help) {
        draw_breadcrumb(&(ScreenStack){&browser->help, 1, 1}, line);
        return;
    }
    Choices choices = {0};
    if (stack->count && ARRAY_LAST(*stack)->view)
        list_views(&choices, browser->session, ARRAY_LAST(*stack)->view);
    size_t needed = choices.count > 1 ? width_of(&choices, SPACING_BRIEF) : SIZE_MAX;
    if (stack->count > 1 || needed > pen_room(line))
        draw_breadcrumb(stack, line);
    if (needed <= pen_room(line)) {
        draw_choices(browser, &choices, line, EMPHASIS_NONE);
        pen_take(line, 2);
    }
    arena_free(&choices.arena);
}
