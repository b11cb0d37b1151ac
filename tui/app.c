#include "tui/app.h"

#include "tui/frame.h"
#include "tui/list_screen.h"
#include "tui/quitting.h"
#include "tui/screens.h"
#include "tui/tasks.h"
#include "tui/views.h"

#include <signal.h>

enum {
    FIRST_FRAME_WAIT_MS = 15, /* a small load ends within this, and never shows its progress */
    LOADING_PROGRESS_MS = 250,
    PATIENCE_MS = 35, /* a task that ends within this needs no frame of its own */
    CONGESTION_RETRY_MS = 30,
    KEY_REPEAT_MS = 90,
    REST_MS = 300, /* longer than between the taps of someone who is looking for a row */
};

static void leave_session(Browser *browser) {
    Session *left = browser->session;
    browser->session = left->below;
    browser->drawn = NULL;
    session_free(left);
}

/* The view of the command line opens in its tab, even if : chose another view during the load. */
static void open_first_view(Browser *browser, Warnings *errors) {
    Session *session = browser->session;
    size_t chosen = session->tab;
    session->tab = catalog_tab_of(browser->options->view)->position;
    session_push(session, list_screen_new(browser, browser->options->view));
    Error error;
    if (!list_screen_apply_options(session_top(session), browser->options, &error)) {
        Buffer words = {0};
        buffer_add_string(&words, error.message);
        warnings_add(errors, &words);
    }
    session->tab = chosen;
}

static void finish_loading(Browser *browser, Warnings *errors) {
    Session *session = browser->session;
    RunSet loaded = reload_take_runs(browser);
    bool is_first = !session->runs.count && !session->below, is_reload = session->runs.count > 0;
    bool cancelled = loaded.studies[0]->run->cancelled;
    Warnings refusals = {0};
    if (run_set_is_usable(&loaded, browser->options, is_first ? errors : &refusals) &&
        (is_first || !cancelled)) {
        menu_close(&browser->menu);
        reload_accept(browser, loaded);
        if (is_first)
            open_first_view(browser, errors);
        if (cancelled)
            browser_say(browser, TONE_WARM, "Cancelled: this is only what was read so far.%s",
                        browser->piped.runs.count ? "" : " r loads again.");
        else if (!is_first && !is_reload)
            browser_say(browser, TONE_PLAIN,
                        "Comparing the marked inputs; q at the top level goes back.");
    } else {
        run_set_free(&loaded);
        if (!is_first && !is_reload)
            leave_session(browser);
        browser_say(browser, TONE_BAD, "%s",
                    refusals.list.count ? refusals.list.items[0].data
                                        : "Cancelled; nothing has changed.");
    }
    warnings_free(&refusals);
    browser->quitting = errors->list.count > 0;
}

static void stop_loading(Browser *browser) {
    if (!browser->loader)
        return;
    loader_cancel(browser->loader);
    RunSet unwanted = reload_take_runs(browser);
    run_set_free(&unwanted);
}

static bool leaves_session(const Browser *browser) {
    const Session *session = browser->session;
    return !browser->help && session->stacks[session->tab].count <= 1 && session->below;
}

static void go_back(Browser *browser, KeyCode code) {
    Session *session = browser->session;
    if (leaves_session(browser)) {
        stop_loading(browser);
        leave_session(browser);
    } else if (browser->help) {
        browser_close_help(browser);
    } else if (session->stacks[session->tab].count > 1) {
        session_pop(session);
    } else if (code != CODE_BACKSPACE) {
        quitting_ask(browser, false);
    }
}

static void toggle_help(Browser *browser) {
    const Screen *top = session_top(browser->session);
    if (browser->help)
        browser_close_help(browser);
    else
        browser->help =
            help_screen_new(browser, top, top == browser->drawn ? &browser->hints : &(Hints){0});
}

static void act(Browser *browser, Command command, KeyCode code) {
    switch (command) {
    case COMMAND_TAB: views_go_to_tab(browser, (size_t)(code - '0')); break;
    case COMMAND_GO_TO_VIEW: views_open_menu(browser); break;
    case COMMAND_BACK: go_back(browser, code); break;
    case COMMAND_QUIT: quitting_ask(browser, true); break;
    case COMMAND_HELP: toggle_help(browser); break;
    case COMMAND_REDRAW: terminal_repaint(browser->terminal); break;
    case COMMAND_SUSPEND: raise(SIGTSTP); break;
    case COMMAND_CANCEL: browser_close_help(browser); break;
    case COMMAND_RELOAD: reload_again(browser); break;
    case COMMAND_COMPARE_BEFORE: reload_compare(browser); break;
    case COMMAND_NONE:
        browser_say(browser, TONE_DIM, "That key does nothing; ? lists the keys.");
        break;
    default: break;
    }
}

static Need need_of(const Screen *screen, Command command) {
    if (screen && screen->ops->need)
        return screen->ops->need(screen, command);
    return keys_is_global(command) ? NEED_NOTHING : NEED_ROWS;
}

static bool is_met(Browser *browser, Need need) {
    if (need == NEED_ROWS)
        return session_top(browser->session) && tasks_catch_up(browser);
    return need == NEED_NOTHING || tasks_stop(browser, TASK_STOPPED);
}

/* These return false if the key has to wait for a task. */
static bool take_command(Browser *browser, KeyCode code) {
    Command command = keys_command(code);
    Screen *top = browser->help ? browser->help : session_top(browser->session);
    if (command == COMMAND_CANCEL && !browser->help && tasks_are_awaited(browser)) {
        tasks_stop(browser, TASK_CANCELLED);
        return true;
    }
    if (command == COMMAND_CANCEL && !browser->help && browser->loader) {
        loader_cancel(browser->loader);
        return true;
    }
    /* Which tabs there are is known only after the first load. */
    if (command == COMMAND_TAB && !browser->session->runs.count && browser->loader)
        return false;
    Need need = browser->help ? NEED_NOTHING : need_of(top, command);
    if (!is_met(browser, need))
        return false;
    if (top && (need != NEED_NOTHING || !keys_is_global(command)) && top->ops->act(top, command))
        return true;
    bool changes_session =
        command == COMMAND_COMPARE_BEFORE || (command == COMMAND_BACK && leaves_session(browser));
    if (changes_session && !is_met(browser, NEED_TABLES))
        return false;
    act(browser, command, code);
    return true;
}

static bool take_click(Browser *browser, size_t row, size_t column) {
    Screen *top = session_top(browser->session);
    if (menu_is_open(&browser->menu)) {
        menu_click(&browser->menu, row, column);
        return true;
    }
    ARRAY_EACH(target, browser->targets) {
        if (row != target->row || column < target->column || column >= target->end)
            continue;
        if (!target->view)
            return take_command(browser, target->code);
        if (top && top->view && catalog_tab_of(top->view) == catalog_tab_of(target->view))
            views_switch(browser, target->view);
        return true;
    }
    if (browser->help || !top || !top->ops->click)
        return true;
    if (!is_met(browser, NEED_ROWS))
        return false;
    top->ops->click(top, row, column);
    return true;
}

/* What an earlier key asked for comes first, unless this one would cancel it. */
static bool waits_for_request(Browser *browser, Key key) {
    const Screen *top = session_top(browser->session);
    bool is_requested = top && top->request,
         holds_prompt = tasks_are_running(browser) && browser->work.task->kind == TASK_FOR_PROMPT;
    return (is_requested || holds_prompt) && !tasks_catch_up(browser) &&
           keys_command(key.code) != COMMAND_CANCEL && (holds_prompt || top->request);
}

static bool take_key(Browser *browser, Key key) {
    views_ensure_screen(browser);
    if (tasks_are_running(browser) && browser->work.task->kind == TASK_AHEAD)
        tasks_stop(browser, TASK_STOPPED);
    if (waits_for_request(browser, key))
        return false;
    if (prompt_is_open(&browser->prompt)) {
        prompt_take_key(&browser->prompt, key.code);
        return true;
    }
    buffer_clear(&browser->message);
    if (key.code == CODE_CLICK)
        return take_click(browser, (size_t)key.row, (size_t)key.column);
    if (menu_is_open(&browser->menu) && menu_take_key(&browser->menu, key.code))
        return true;
    return take_command(browser, key.code);
}

/* A new preview is some 7 kB on a large screen, which only matters over a connection. */
static bool is_remote(void) {
    return getenv("SSH_CONNECTION") != NULL;
}

static bool is_typing(const Browser *browser) {
    ARRAY_EACH(key, browser->keys)
        if (keys_start_typing(keys_command(key->code)))
            return true;
    return prompt_is_open(&browser->prompt);
}

/* A key that leads away from a slow task or load does not wait behind those that were typed for its
 * rows. */
static void read_keys(Browser *browser) {
    bool are_stuck =
        browser->keys.count && (tasks_are_slow(browser) || !session_top(browser->session));
    for (Key key; terminal_take_key(browser->terminal, &key);) {
        Command command = keys_command(key.code);
        if (are_stuck &&
            (command == COMMAND_CANCEL ||
             (command != COMMAND_NONE && keys_is_global(command) && !is_typing(browser)))) {
            browser->keys.count = 0;
            are_stuck = false;
            /* It was meant to come back from where those keys would have led. */
            if (command == COMMAND_BACK)
                continue;
        }
        uint64_t now = browser_clock_ms();
        browser->key_is_held =
            keys_is_scroll(command) && now - browser->last_key_ms < KEY_REPEAT_MS;
        browser->last_key_ms = now;
        browser->preview_due_ms = keys_is_scroll(command) && is_remote() ? now + REST_MS : 0;
        ARRAY_PUSH(browser->keys, key);
    }
}

static void take_keys(Browser *browser) {
    size_t taken = 0;
    while (taken < browser->keys.count && !browser->quitting &&
           take_key(browser, browser->keys.items[taken]))
        taken++;
    browser->keys.count -= taken;
    for (size_t i = 0; i < browser->keys.count; i++)
        browser->keys.items[i] = browser->keys.items[taken + i];
}

static int advance_screen(Browser *browser) {
    Screen *top = session_top(browser->session);
    if (!top || !top->ops->advance || browser->help || tasks_are_running(browser))
        return -1;
    return top->ops->advance(top, browser_clock_ms());
}

/* All waiting keys are taken before a frame is drawn, and no frame is drawn while the last is still
 * on its way. So a held key never queues frames. Returns how long to wait, or -1 for any time. */
static int show(Browser *browser) {
    views_ensure_screen(browser);
    if (is_met(browser, NEED_ROWS) && browser->keys.count)
        return 0;
    if (terminal_is_congested(browser->terminal))
        return CONGESTION_RETRY_MS;
    browser->key_is_held &= browser_clock_ms() - browser->last_key_ms < KEY_REPEAT_MS;
    int next_frame = advance_screen(browser);
    uint64_t now = browser_clock_ms();
    if (now < browser->preview_due_ms)
        next_frame = (int)(browser->preview_due_ms - now);
    else
        browser->preview_due_ms = 0;
    frame_draw(browser);
    while (tasks_work_ahead(browser))
        frame_draw(browser);
    terminal_end_frame(browser->terminal);
    reload_check(browser);
    if (tasks_are_running(browser))
        return frame_next_progress_ms(browser);
    if (browser->loader)
        return loader_progress(browser->loader).done ? 0 : LOADING_PROGRESS_MS;
    return browser->key_is_held ? KEY_REPEAT_MS : next_frame;
}

static void run(Browser *browser, Warnings *errors) {
    for (int timeout = FIRST_FRAME_WAIT_MS; terminal_wait(browser->terminal, timeout);
         timeout = show(browser)) {
        browser->answer_by_ms = browser_clock_ms() + PATIENCE_MS;
        tasks_check(browser);
        if (browser->loader && loader_progress(browser->loader).done &&
            tasks_stop(browser, TASK_STOPPED))
            finish_loading(browser, errors);
        read_keys(browser);
        take_keys(browser);
        if (browser->quitting)
            return;
    }
}

static void say_farewell(Browser *browser) {
    if (browser->farewell.length)
        report_message(stderr, "", buffer_text(&browser->farewell));
    buffer_free(&browser->farewell);
}

ExitStatus app_run(const Options *options, const PathList *paths, Captures *captures,
                   Warnings *errors) {
    Error notice = {0}, error;
    Browser browser = {
        .options = options, .hide_noise = options->hide_noise, .reload.captures = captures};
    browser.terminal = terminal_open(options->mouse, &notice, &error);
    if (!browser.terminal) {
        buffer_add_string(&browser.message, error.message);
        warnings_add(errors, &browser.message);
        return STATUS_ERROR;
    }
    browser_say(&browser, TONE_WARM, "%s", notice.message);
    browser.session = session_new(paths, options->run_count, NULL);
    browser.session->tab = catalog_tab_of(options->view)->position;
    browser_load(&browser);
    run(&browser, errors);
    stop_loading(&browser);
    reload_free(&browser);
    if (!tasks_abandon(&browser)) {
        terminal_give_back(browser.terminal);
        say_farewell(&browser);
        exit(STATUS_DONE);
    }
    terminal_close(browser.terminal);
    say_farewell(&browser);
    browser_close_help(&browser);
    menu_close(&browser.menu);
    ARRAY_FREE(browser.keys);
    ARRAY_FREE(browser.hints);
    ARRAY_FREE(browser.targets);
    while (browser.session)
        leave_session(&browser);
    prompt_close(&browser.prompt);
    piped_runs_free(&browser.piped);
    buffer_free(&browser.message);
    buffer_free(&browser.search);
    filter_free(&browser.found);
    history_free(&browser.filters);
    history_free(&browser.searches);
    return errors->list.count ? STATUS_ERROR : STATUS_DONE;
}
