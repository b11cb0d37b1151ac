#include "tui/frame.h"

#include "app/page.h"
#include "base/number.h"
#include "tui/draw.h"

enum { TABS_WIDTH = 79, TAB_NUMBER_WIDTH = 3 };

/* "[N Name]", the brackets being shared with the neighbours. Where all the names do not fit, only
 * the numbers are kept in place. */
static size_t tab_width(size_t tab) {
    return draw_whole_screen().width < TABS_WIDTH
               ? 2
               : strlen(catalog_tabs().items[tab]->name) + TAB_NUMBER_WIDTH;
}

size_t frame_tab_at(size_t column) {
    size_t tab = 0;
    for (; tab < catalog_tabs().count && column >= tab_width(tab); tab++)
        column -= tab_width(tab);
    return tab;
}

static void draw_tabs(const Session *session, Pen line) {
    size_t spare = pen_room(&line) - MIN(pen_room(&line), TABS_WIDTH);
    for (size_t tab = 0; tab < catalog_tabs().count; tab++) {
        bool is_open = tab == session->tab, follows_open = tab == session->tab + 1;
        line.emphasis = is_open ? EMPHASIS_SELECTED : EMPHASIS_NONE;
        if (!follows_open)
            pen_write(&line, TONE_PLAIN, is_open ? TEXT("[") : TEXT(" "));
        Tone tone = session_view_with_data(session, tab) ? TONE_PLAIN : TONE_DIM;
        pen_printf(&line, tone, "%zu", tab + 1);
        if (is_open || tab_width(tab) > 2)
            pen_printf(&line, tone, " %s%s", catalog_tabs().items[tab]->name, is_open ? "]" : "");
    }
    line.emphasis = EMPHASIS_NONE;
    if (!session->runs.count || spare < 16)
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

static void draw_breadcrumb(const Browser *browser, const StatusInfo *info, Pen line) {
    const ScreenStack *stack = &browser->session->stacks[browser->session->tab];
    size_t count = stack->count - (stack->count && ARRAY_LAST(*stack)->is_overlay);
    Buffer crumbs = {0};
    for (size_t i = 0; i < count && !browser->help; i++)
        add_crumb(&crumbs, stack->items[i], i ? stack->items[i - 1] : NULL, i + 1 == count);
    if (browser->help)
        add_crumb(&crumbs, browser->help, NULL, true);
    size_t wanted = MIN(display_width(buffer_text(&crumbs)), pen_room(&line) / 2);
    size_t summary = display_width(buffer_text(&info->summary)) + 2;
    Pen left = pen_take(&line, MAX(wanted, pen_room(&line) - MIN(summary, pen_room(&line))));
    pen_write_cut(&left, TONE_STRONG, buffer_text(&crumbs), CUT_START);
    pen_take(&line, 2);
    pen_write_right(&line, TONE_DIM, buffer_text(&info->summary));
    buffer_free(&crumbs);
}

static void draw_progress(const Browser *browser, Pen line) {
    enum { BAR_WIDTH = 20, MEGABYTE = 1000000 };
    LoadProgress progress = loader_progress(browser->loader);
    pen_printf(&line, TONE_ACCENT, "Loading: %s", GROUPED(progress.bytes_read / MEGABYTE));
    if (progress.bytes_total)
        pen_printf(&line, TONE_ACCENT, " of %s",
                   GROUPED((progress.bytes_total + MEGABYTE - 1) / MEGABYTE));
    pen_write(&line, TONE_ACCENT, TEXT(" MB "));
    Pen bar = pen_take(&line, progress.bytes_total ? BAR_WIDTH : 0);
    pen_bar(&bar, TONE_ACCENT,
            cell_number(cell_percent(progress.bytes_read, progress.bytes_total)));
    pen_write(&line, TONE_DIM, TEXT(" Esc cancel  ? help  Q quit"));
}

static size_t hint_width(const Hint *hint, Buffer *key) {
    buffer_clear(key);
    keys_add_names(key, hint->command, 1);
    return key->length + strlen(hint->words) + 3;
}

static void draw_hints(const StatusInfo *info, Pen line) {
    static const Hint help = {COMMAND_HELP, "help"};
    Buffer key = {0};
    size_t reserved = hint_width(&help, &key);
    for (size_t i = 0; i <= info->hints.count; i++) {
        const Hint *hint = i < info->hints.count ? &info->hints.items[i] : &help;
        if (hint_width(hint, &key) + (hint == &help ? 0 : reserved) > pen_room(&line) + 2)
            continue;
        pen_write(&line, TONE_STRONG, buffer_text(&key));
        pen_printf(&line, TONE_DIM, " %s", hint->words);
        pen_take(&line, 2);
    }
    buffer_free(&key);
}

static void draw_status(const Browser *browser, const StatusInfo *info, Pen line) {
    if (browser->loader) {
        draw_progress(browser, line);
        return;
    }
    pen_write_right(&line, TONE_DIM, buffer_text(&info->position));
    line.end -= MIN(pen_room(&line), 2);
    if (info->state.length) {
        pen_write(&line, TONE_WARM, buffer_text(&info->state));
        pen_take(&line, 2);
    }
    draw_hints(info, line);
}

/* A message takes the lines that it needs from the bottom of the area. */
static void draw_message(const Browser *browser, Area area) {
    enum { LINES_MOST = 4 };
    Page page = {.width = area.width};
    page_add(&page, TEXT(""), browser->message_tone, buffer_text(&browser->message));
    area = area_take_bottom(&area, MIN(page.lines.count, LINES_MOST));
    for (size_t i = 0; i < area.height; i++) {
        Pen line = pen_at(area, i);
        pen_fill(&line, TONE_PLAIN, " ");
    }
    page_draw(&page, area, 0);
    page_free(&page);
}

static void draw_screens(Browser *browser, Area area, StatusInfo *info) {
    const ScreenStack *stack = &browser->session->stacks[browser->session->tab];
    Screen *top = browser->help ? browser->help : session_top(browser->session);
    if (top && top->is_overlay) {
        Screen *below = stack->items[stack->count - 2];
        below->ops->draw(below, area, info);
        info->hints.count = 0;
    }
    if (top)
        top->ops->draw(top, area, info);
}

void frame_draw(Browser *browser) {
    terminal_begin_frame(browser->terminal);
    Area whole = draw_whole_screen(), area = whole;
    bool prompting = prompt_is_open(&browser->prompt);
    /* On a tiny screen, the list comes first. */
    Pen status = pen_at(area_take_bottom(&area, whole.height > 2 || prompting), 0);
    Pen tabs = pen_at(area_take_top(&area, whole.height > 4), 0);
    Pen breadcrumb = pen_at(area_take_top(&area, whole.height > 6), 0);
    StatusInfo info = {0};
    draw_tabs(browser->session, tabs);
    draw_screens(browser, area, &info);
    draw_breadcrumb(browser, &info, breadcrumb);
    if (!prompting)
        draw_status(browser, &info, status);
    if (browser->message.length)
        draw_message(browser, prompting || browser->loader ? area : whole);
    if (prompting)
        prompt_draw(&browser->prompt, status);
    terminal_end_frame(browser->terminal);
    buffer_free(&info.summary);
    buffer_free(&info.state);
    buffer_free(&info.position);
    ARRAY_FREE(info.hints);
}
