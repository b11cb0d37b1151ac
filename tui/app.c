#include "tui/app.h"

#include "tui/frame.h"
#include "tui/list_screen.h"
#include "tui/screens.h"

#include <signal.h>

enum {
    FIRST_FRAME_WAIT_MS = 15, /* a small load ends within this, and never shows its progress */
    PROGRESS_MS = 250,
    CONGESTION_RETRY_MS = 30,
    KEY_REPEAT_MS = 90,
};

static void ensure_screen(Browser *browser) {
    Session *session = browser->session;
    if (session_top(session) || !session->runs.count)
        return;
    const View *view = session_view_with_data(session, session->tab);
    if (!view)
        view = catalog_tabs().items[session->tab]->views[0];
    session_push(session, list_screen_new(browser, view));
}

static void leave_session(Browser *browser) {
    Session *left = browser->session;
    browser->session = left->below;
    session_free(left);
}

/* The view of the command line opens in its tab, whichever tab was chosen during the load. */
static void open_first_view(Browser *browser, Warnings *errors) {
    Session *session = browser->session;
    size_t chosen = session->tab;
    session->tab = catalog_tab_of(browser->options->view)->number - 1;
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
    RunSet loaded =
        run_set_from_loader(browser->loader, session->paths, session->run_count, browser->options);
    browser->loader = NULL;
    bool is_first = !session->runs.count && !session->below, is_reload = session->runs.count > 0;
    bool cancelled = loaded.studies[0]->run->cancelled;
    Warnings refusals = {0};
    if (run_set_is_usable(&loaded, browser->options, is_first ? errors : &refusals) &&
        (is_first || !cancelled)) {
        session_replace_runs(session, loaded);
        if (is_first)
            open_first_view(browser, errors);
        if (cancelled)
            browser_say(browser, TONE_WARM, "Cancelled: this is only what was read so far.%s",
                        browser->piped.runs.count ? "" : " r loads again.");
        else if (!is_first)
            browser_say(browser, TONE_PLAIN,
                        is_reload ? "Reloaded."
                                  : "Comparing the marked inputs; q at the top level goes back.");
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
    RunSet unwanted = run_set_from_loader(browser->loader, browser->session->paths,
                                          browser->session->run_count, browser->options);
    run_set_free(&unwanted);
    browser->loader = NULL;
}

static void close_help(Browser *browser) {
    if (browser->help)
        screen_free(browser->help);
    browser->help = NULL;
}

static void go_to_tab(Browser *browser, size_t tab) {
    Session *session = browser->session;
    while (session->stacks[session->tab].count > 1 &&
           (session_top(session)->is_overlay || (tab == session->tab && !browser->help)))
        session_pop(session);
    close_help(browser);
    session->tab = tab;
}

static void go_back(Browser *browser, KeyCode code) {
    Session *session = browser->session;
    if (browser->help) {
        close_help(browser);
    } else if (session->stacks[session->tab].count > 1) {
        session_pop(session);
    } else if (session->below) {
        stop_loading(browser);
        leave_session(browser);
    } else {
        browser->quitting = code != CODE_BACKSPACE;
    }
}

static void toggle_help(Browser *browser) {
    const Screen *top = session_top(browser->session);
    if (browser->help)
        close_help(browser);
    else
        browser->help = help_screen_new(browser, top ? top->view : NULL);
}

static void act(Browser *browser, Command command, KeyCode code) {
    switch (command) {
    case COMMAND_TAB: go_to_tab(browser, (size_t)(code - '1')); break;
    case COMMAND_BACK: go_back(browser, code); break;
    case COMMAND_QUIT: browser->quitting = true; break;
    case COMMAND_HELP: toggle_help(browser); break;
    case COMMAND_REDRAW: terminal_repaint(browser->terminal); break;
    case COMMAND_SUSPEND: raise(SIGTSTP); break;
    case COMMAND_CANCEL: close_help(browser); break;
    case COMMAND_RELOAD:
        if (!browser->loader)
            browser_load(browser);
        break;
    case COMMAND_NONE:
        browser_say(browser, TONE_DIM, "That key does nothing; ? lists the keys.");
        break;
    default: break;
    }
}

static void take_key(Browser *browser, Key key) {
    buffer_clear(&browser->message);
    uint64_t now = browser_clock_ms();
    browser->key_is_held =
        keys_is_scroll(keys_command(key.code)) && now - browser->last_key_ms < KEY_REPEAT_MS;
    browser->last_key_ms = now;
    if (prompt_is_open(&browser->prompt)) {
        prompt_take_key(&browser->prompt, key.code);
        return;
    }
    ensure_screen(browser);
    Screen *top = browser->help ? browser->help : session_top(browser->session);
    Command command = keys_command(key.code);
    if (key.code == CODE_CLICK) {
        if (key.row == 0 && frame_tab_at((size_t)key.column) < catalog_tabs().count)
            go_to_tab(browser, frame_tab_at((size_t)key.column));
        else if (top && top->ops->click)
            top->ops->click(top, (size_t)key.row);
    } else if (command == COMMAND_CANCEL && browser->loader && !browser->help) {
        loader_cancel(browser->loader);
    } else if (!top || !top->ops->act(top, command)) {
        act(browser, command, key.code);
    }
}

/* All waiting keys are taken before a frame is drawn, and no frame is drawn while the last is still
 * on its way. So a held key never queues frames. Returns how long to wait, or -1 for any time. */
static int show(Browser *browser) {
    if (terminal_is_congested(browser->terminal))
        return CONGESTION_RETRY_MS;
    browser->key_is_held &= browser_clock_ms() - browser->last_key_ms < KEY_REPEAT_MS;
    ensure_screen(browser);
    Screen *top = session_top(browser->session);
    if (top && top->ops->prepare && !browser->help)
        top->ops->prepare(top);
    frame_draw(browser);
    if (top && top->ops->idle)
        top->ops->idle(top);
    /* Looking for keys during slow work may have used up the loader's wake-up. */
    if (browser->loader)
        return loader_progress(browser->loader).done ? 0 : PROGRESS_MS;
    return browser->key_is_held ? KEY_REPEAT_MS : -1;
}

static void run(Browser *browser, Warnings *errors) {
    for (int timeout = FIRST_FRAME_WAIT_MS; terminal_wait(browser->terminal, timeout);
         timeout = show(browser)) {
        if (browser->loader && loader_progress(browser->loader).done)
            finish_loading(browser, errors);
        for (Key key; !browser->quitting && terminal_take_key(browser->terminal, &key);)
            take_key(browser, key);
        if (browser->quitting)
            return;
    }
}

ExitStatus app_run(const Options *options, Warnings *errors) {
    Error notice = {0}, error;
    Browser browser = {.options = options, .hide_noise = options->hide_noise};
    browser.terminal = terminal_open(options->mouse, &notice, &error);
    if (!browser.terminal) {
        buffer_add_string(&browser.message, error.message);
        warnings_add(errors, &browser.message);
        return STATUS_ERROR;
    }
    browser_say(&browser, TONE_WARM, "%s", notice.message);
    browser.session = session_new(options->paths, options->run_count, NULL);
    browser.session->tab = catalog_tab_of(options->view)->number - 1;
    browser_load(&browser);
    run(&browser, errors);
    stop_loading(&browser);
    terminal_close(browser.terminal);
    close_help(&browser);
    while (browser.session)
        leave_session(&browser);
    prompt_close(&browser.prompt);
    piped_runs_free(&browser.piped);
    buffer_free(&browser.message);
    buffer_free(&browser.search);
    return errors->list.count ? STATUS_ERROR : STATUS_DONE;
}
