#include "tui/frame.h"

#include "app/page.h"
#include "base/number.h"
#include "tui/draw.h"
#include "tui/header.h"
#include "tui/tasks.h"

enum { PROGRESS_STEP_MS = TASK_SLOW_MS };

int frame_next_progress_ms(const Browser *browser) {
    return (int)(PROGRESS_STEP_MS - tasks_age_ms(browser) % PROGRESS_STEP_MS);
}

/* A short task comes and goes unseen, unless a key has come meanwhile. */
static bool shows_task(const Browser *browser) {
    const Work *work = &browser->work;
    return work->job && !browser->help &&
           (tasks_are_slow(browser) || work->end == TASK_CANCELLED ||
            (browser->last_key_ms > work->started_ms && work->task->kind != TASK_AHEAD));
}

static void draw_waiting_keys(const Browser *browser, Pen *line) {
    if (browser->keys.count)
        pen_printf(line, TONE_PLAIN, "%s key%s waiting  ", COUNTED(browser->keys.count));
}

static void draw_task(const Browser *browser, Pen line) {
    enum { TRACK = 8 };
    const Work *work = &browser->work;
    uint64_t age = tasks_age_ms(browser);
    const char *doing = work->end == TASK_CANCELLED ? "Cancelling" : work->task->doing;
    pen_printf(&line, TONE_STRONG, "%s… ", work->end == TASK_STOPPED ? "Working" : doing);
    for (size_t i = 0; i < TRACK; i++)
        pen_write(&line, TONE_ACCENT, i == age / PROGRESS_STEP_MS % TRACK ? TEXT("●") : TEXT("·"));
    pen_printf(&line, TONE_PLAIN, " %.1f s  ", (double)age / 1000);
    draw_waiting_keys(browser, &line);
    if (tasks_are_awaited(browser) && work->task->kind != TASK_WRITING)
        pen_write(&line, TONE_DIM, TEXT("Esc cancel  "));
    pen_write(&line, TONE_DIM, TEXT("Q quit"));
}

static void draw_loading(const Browser *browser, Pen line) {
    enum { BAR_WIDTH = 20, MEGABYTE = 1000000 };
    LoadProgress progress = loader_progress(browser->loader);
    pen_printf(&line, TONE_STRONG, "Loading: %s", GROUPED(progress.bytes_read / MEGABYTE));
    if (progress.bytes_total)
        pen_printf(&line, TONE_STRONG, " of %s",
                   GROUPED((progress.bytes_total + MEGABYTE - 1) / MEGABYTE));
    pen_write(&line, TONE_STRONG, TEXT(" MB "));
    Pen bar = pen_take(&line, progress.bytes_total ? BAR_WIDTH : 0);
    pen_bar(&bar, TONE_ACCENT,
            cell_number(cell_percent(progress.bytes_read, progress.bytes_total)));
    pen_take(&line, 1);
    draw_waiting_keys(browser, &line);
    pen_write(&line, TONE_DIM, TEXT("Esc cancel  ? help  Q quit"));
}

static size_t hint_width(Hint hint) {
    Buffer key = {0};
    keys_add_names(&key, hint.command, 1);
    size_t width = key.length + strlen(hint.words) + 3;
    buffer_free(&key);
    return width;
}

static void draw_hint(Browser *browser, Hint hint, Pen *line) {
    Buffer key = {0};
    keys_add_names(&key, hint.command, 1);
    size_t start = line->column;
    pen_write(line, TONE_STRONG, buffer_text(&key));
    pen_printf(line, TONE_DIM, " %s", hint.words);
    if (hint.command != COMMAND_TAB)
        ARRAY_PUSH(browser->targets, (ClickTarget){line->row, start, line->column,
                                                   bindings[hint.command].codes[0], NULL});
    pen_take(line, 2);
    buffer_free(&key);
}

static Hint way_back(const Browser *browser, const Hints *hints) {
    const Session *session = browser->session;
    ARRAY_EACH(hint, *hints)
        if (hint->command == COMMAND_BACK)
            return *hint;
    bool is_top_level = session->stacks[session->tab].count <= 1 && !session->below;
    return (Hint){.command = COMMAND_BACK, .words = is_top_level ? "quit" : "back"};
}

/* The way back and the help keep their room, whatever else gives way. */
static void draw_hints(Browser *browser, const Hints *hints, Pen line) {
    const Hint back = way_back(browser, hints), help = {COMMAND_HELP, "help", NULL};
    size_t reserved = hint_width(back) + (browser->help ? 0 : hint_width(help));
    ARRAY_EACH(hint, *hints)
        if (hint->command != COMMAND_BACK && hint_width(*hint) + reserved <= pen_room(&line) + 2)
            draw_hint(browser, *hint, &line);
    draw_hint(browser, back, &line);
    if (!browser->help)
        draw_hint(browser, help, &line);
}

static void draw_status(Browser *browser, const StatusInfo *info, Pen line) {
    enum { LEAST_HINTS_WIDTH = 16 };
    pen_write_right(&line, TONE_PLAIN, buffer_text(&info->position));
    line.end -= MIN(pen_room(&line), 2);
    if (info->state.length) {
        Pen state = line;
        state.end -= MIN(pen_room(&state), LEAST_HINTS_WIDTH);
        pen_write(&state, TONE_WARM, buffer_text(&info->state));
        line.column = state.column;
        pen_take(&line, 2);
    }
    draw_hints(browser, &info->hints, line);
}

static Page message_page(const Browser *browser, size_t width) {
    Page page = {.width = width};
    if (browser->message.length)
        page_add(&page, TEXT(""), browser->message_tone, buffer_text(&browser->message));
    return page;
}

size_t frame_message_lines(const Browser *browser, size_t width) {
    enum { LINES_MOST = 4 };
    Page page = message_page(browser, width);
    size_t lines = MIN(page.lines.count, LINES_MOST);
    page_free(&page);
    return lines;
}

/* A message takes the lines that it needs from the bottom of the area. */
static void draw_message(const Browser *browser, Area *area) {
    Page page = message_page(browser, area->width);
    Area own = area_take_bottom(area, frame_message_lines(browser, area->width));
    for (size_t i = 0; i < own.height; i++) {
        Pen line = pen_on_band(own, i, EMPHASIS_HEADING);
        pen_write(&line, browser->message_tone, page.lines.items[i].text);
    }
    page_free(&page);
}

/* While a task has the tables, the screen stays as it was last drawn. */
static void draw_screen(Browser *browser, Area area, Pen strip, StatusInfo *info) {
    Screen *top = browser->help ? browser->help : session_top(browser->session);
    bool is_frozen = tasks_are_running(browser) && !browser->help;
    if (is_frozen && top == browser->drawn && terminal_recall_frame(browser->terminal)) {
        ARRAY_EACH(hint, browser->hints)
            ARRAY_PUSH(info->hints, *hint);
        header_draw_strip(browser, &strip);
        return;
    }
    header_draw_strip(browser, &strip);
    if (!top || is_frozen)
        return;
    info->summary_room = pen_room(&strip);
    top->ops->draw(top, area, info);
    pen_write_right(&strip, TONE_DIM, buffer_text(&info->summary));
    if (browser->help)
        return;
    terminal_keep_frame(browser->terminal);
    browser->drawn = top;
    browser->hints.count = 0;
    ARRAY_EACH(hint, info->hints)
        ARRAY_PUSH(browser->hints, *hint);
}

static void draw_foot(Browser *browser, const StatusInfo *info, Area area, Area foot) {
    Pen line = pen_on_band(foot, 0, EMPHASIS_BAR);
    if (menu_is_open(&browser->menu)) {
        menu_draw(&browser->menu, area, line);
        return;
    }
    if (browser->message.length)
        draw_message(browser, &area);
    if (prompt_is_open(&browser->prompt)) {
        if (shows_task(browser) && browser->work.task->kind != TASK_AHEAD)
            draw_task(browser, pen_on_band(area_take_bottom(&area, 1), 0, EMPHASIS_HEADING));
        prompt_draw(&browser->prompt, area, line);
    } else if (shows_task(browser)) {
        draw_task(browser, line);
    } else if (browser->loader) {
        draw_loading(browser, line);
    } else {
        draw_status(browser, info, line);
    }
}

void frame_draw(Browser *browser) {
    terminal_begin_frame(browser->terminal);
    Area whole = draw_whole_screen(), area = whole;
    /* On a tiny screen, the list comes first. */
    Area foot = area_take_bottom(&area, whole.height > 2 || prompt_is_open(&browser->prompt));
    Area tabs = area_take_top(&area, whole.height > 4);
    Area strip = area_take_top(&area, whole.height > 6 && header_has_strip(browser));
    StatusInfo info = {0};
    browser->targets.count = 0;
    draw_screen(browser, area, pen_at(strip, 0), &info);
    header_draw_tabs(browser, pen_on_band(tabs, 0, EMPHASIS_BAR));
    reload_add_state(browser, &info.state);
    draw_foot(browser, &info, area, foot);
    buffer_free(&info.summary);
    buffer_free(&info.state);
    buffer_free(&info.position);
    ARRAY_FREE(info.hints);
}
