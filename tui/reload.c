#include "tui/reload.h"

#include "base/path.h"
#include "capture/source_copies.h"
#include "tui/list_screen.h"
#include "tui/tasks.h"

#include <termios.h>
#include <unistd.h>

static Session *first_session(const Browser *browser) {
    Session *session = browser->session;
    while (session->below)
        session = session->below;
    return session;
}

static bool shows_first_session(const Browser *browser) {
    return session_owner(browser->session) == first_session(browser);
}

static Study *latest_study(const Session *session) {
    return session->runs.studies[session->runs.count - 1];
}

static const Captures *capture_in_use(const Browser *browser) {
    return shows_first_session(browser) ? browser->reload.captures : NULL;
}

typedef struct {
    Captures *captures;
    bool captured;
    Error error;
} Rerun;

void reload_wait_for_enter(int keyboard, const char *what_follows) {
    tcflush(keyboard, TCIFLUSH);
    fprintf(stderr, "optscope: the command failed; press Enter to %s ", what_follows);
    char typed = '\0';
    while (typed != '\n' && read(keyboard, &typed, 1) == 1)
        continue;
}

static CommandOutcome outcome_of(const Captures *captures) {
    const Capture *failed = captures_failed(captures);
    return failed ? failed->outcome : (CommandOutcome){COMMAND_SUCCEEDED};
}

/* The browser's screen would hide the output of a command that has just begun to fail. A build's
 * errors are new each time. */
static void rerun(void *context, int keyboard) {
    Rerun *own = context;
    CommandOutcome before = outcome_of(own->captures);
    own->captured = captures_run(own->captures, &own->error);
    CommandOutcome now = outcome_of(own->captures);
    if (now.ending != COMMAND_FAILED && now.ending != COMMAND_KILLED)
        return;
    bool is_as_before = own->captured && now.ending == before.ending && now.number == before.number;
    if (!is_as_before || captures_failed(own->captures)->has_failed_build)
        reload_wait_for_enter(keyboard, "go back");
}

/* Sources are read when first needed, but the next capture deletes the copies that this one kept,
 * and c needs them afterwards. */
static void read_sources_now(Browser *browser) {
    const Session *session = first_session(browser);
    if (!session->runs.count || !tasks_stop(browser, TASK_STOPPED))
        return;
    SourceFiles sources = source_copies_list(latest_study(session));
    ARRAY_FREE(sources);
}

static bool run_command(Browser *browser) {
    read_sources_now(browser);
    Rerun own = {.captures = browser->reload.captures};
    terminal_lend(browser->terminal, rerun, &own);
    if (!own.captured) {
        browser_say(browser, TONE_BAD, "%s. This is still the load before.", own.error.message);
        return false;
    }
    Session *session = first_session(browser);
    run_set_list_paths(session->paths, browser->options, own.captures);
    return true;
}

void reload_again(Browser *browser) {
    if (!browser->loader && (!capture_in_use(browser) || run_command(browser)))
        browser_load(browser);
}

void reload_note_start(Browser *browser) {
    clock_gettime(CLOCK_REALTIME, &browser->reload.load_started);
}

static void start_watch(Browser *browser, const RunSet *runs) {
    Reload *reload = &browser->reload;
    watch_stop(reload->watch);
    reload->watch = watch_start((WatchPlan){.paths = browser->options->paths,
                                            .runs = runs,
                                            .load_started = reload->load_started,
                                            .is_eager = browser->options->watch,
                                            .notify = terminal_wake,
                                            .context = browser->terminal});
    reload->sources_watched = 0;
}

/* After a reload this run is "before", and by then its files may hold another capture. */
static void note_kept_inputs(Study *study) {
    ARRAY_EACH(input, study->run->inputs)
        if (input->records)
            sources_note_input(&study->sources, run_text(study->run, input->path));
}

RunSet reload_take_runs(Browser *browser) {
    const Session *owner = session_owner(browser->session);
    RunSet runs =
        run_set_from_loader(browser->loader, owner->paths, owner->run_count, browser->options);
    browser->loader = NULL;
    run_set_note_capture(&runs, browser->options, capture_in_use(browser));
    note_kept_inputs(runs.studies[runs.count - 1]);
    /* Also if the runs are refused, or --watch would try again without end. */
    bool is_given_up =
        runs.studies[0]->run->cancelled && owner->runs.count && !browser->options->watch;
    if (shows_first_session(browser) && !is_given_up)
        start_watch(browser, &runs);
    return runs;
}

static RunSet borrow_last_two(const Session *owner) {
    return (RunSet){{owner->previous, latest_study(owner)},
                    SIDE_COUNT,

                    .is_borrowed = true};
}

/* Starts the message with how the command ended, unless that was well. */
static bool say_ending(Browser *browser) {
    const Captures *captures = capture_in_use(browser);
    const Capture *capture = captures ? captures_failed(captures) : NULL;
    if (!capture)
        return false;
    buffer_clear(&browser->message);
    capture_add_ending(capture, &browser->message);
    browser->message_tone = TONE_WARM;
    return true;
}

/* For the command of the last run, whose sources are the ones that are watched. */
static bool add_unbuilt(const Browser *browser, const char *edited, Buffer *out) {
    const Captures *captures = capture_in_use(browser);
    return captures && capture_add_unbuilt(&captures->sides[CAPTURE_OF_LAST_RUN], edited, out);
}

/* What changed in a run of the old program says nothing of the edit. */
static bool say_unbuilt(Browser *browser) {
    Buffer words = {0};
    bool is_unbuilt = add_unbuilt(browser, NULL, &words);
    if (is_unbuilt)
        browser_say(browser, TONE_WARM, "This ran without your edit. %s.", buffer_string(&words));
    buffer_free(&words);
    return is_unbuilt;
}

static void say_reloaded(Browser *browser) {
    if (!say_ending(browser))
        browser_say(browser, TONE_PLAIN, capture_in_use(browser) ? "Ran again" : "Reloaded");
}

void reload_accept(Browser *browser, RunSet runs) {
    Session *session = browser->session, *owner = session_owner(session);
    Reload *reload = &browser->reload;
    if (!owner->runs.count) {
        session_replace_runs(owner, runs);
        if (say_ending(browser))
            buffer_add_string(&browser->message,
                              "; this is what it captured. ^Z or Q shows its output.");
        return;
    }
    if (session != owner)
        session_replace_runs(session, (RunSet){.is_borrowed = true});
    session_replace_runs(owner, runs);
    owner->previous->name = TEXT("before");
    if (session != owner)
        session_replace_runs(session, borrow_last_two(owner));
    reload->wants_summary = false;
    if (say_unbuilt(browser))
        return;
    reload->wants_summary =
        !latest_study(owner)->run->cancelled && !owner->previous->run->cancelled;
    say_reloaded(browser);
    buffer_add_char(&browser->message, '.');
}

void reload_compare(Browser *browser) {
    Session *owner = browser->session;
    if (browser->loader) {
        browser_say(browser, TONE_WARM, "A load is under way; Esc cancels it.");
    } else if (owner->runs.is_borrowed) {
        browser_say(browser, TONE_PLAIN, "This is that comparison; q at the top level goes back.");
    } else if (!owner->previous) {
        browser_say(browser, TONE_WARM, "c compares with the load before, so first reload with r.");
    } else {
        const Screen *top = session_top(owner);
        const View *view = top && top->view && !top->view->needs_focus ? top->view : &overview_view;
        Session *session = session_new((const PathList[SIDE_COUNT]){{0}}, SIDE_COUNT, owner);
        browser->session = session;
        browser->reload.wants_summary = false;
        browser_close_help(browser);
        session_replace_runs(session, borrow_last_two(owner));
        session->tab = catalog_tab_of(view)->position;
        session_push(session, list_screen_new(browser, view));
        browser_say(browser, TONE_PLAIN, "Comparing with the load before; q goes back.");
    }
}

static void start_summary(Screen *screen) {
    const Session *owner = session_owner(screen->browser->session);
    Reload *reload = &screen->browser->reload;
    reload->compared[SIDE_A] = owner->previous;
    reload->compared[SIDE_B] = latest_study(owner);
}

static void run_summary(Screen *screen, const Cancel *cancel) {
    Reload *reload = &screen->browser->reload;
    reload->summary = change_summary(reload->compared[SIDE_A], reload->compared[SIDE_B], cancel);
}

static void finish_summary(Screen *screen, TaskEnd end) {
    Browser *browser = screen->browser;
    ChangeSummary *summary = &browser->reload.summary;
    if (summary->words.length && browser->reload.wants_summary) {
        say_reloaded(browser);
        bool offers_c = summary->has_changes && !browser->session->runs.is_borrowed;
        buffer_printf(&browser->message, ": %s.%s", buffer_string(&summary->words),
                      offers_c ? " c compares." : "");
        if (browser->message_tone == TONE_PLAIN)
            browser->message_tone = summary->tone;
    }
    browser->reload.wants_summary &= end == TASK_STOPPED && !summary->words.length;
    buffer_free(&summary->words);
}

const Task *reload_task_ahead(const Browser *browser) {
    static const Task summing_up = {.doing = "Comparing with the load before",
                                    .kind = TASK_AHEAD,
                                    .start = start_summary,
                                    .run = run_summary,
                                    .finish = finish_summary};
    return browser->reload.wants_summary && session_owner(browser->session)->previous &&
                   !prompt_is_open(&browser->prompt)
               ? &summing_up
               : NULL;
}

static void watch_new_sources(Browser *browser) {
    Reload *reload = &browser->reload;
    const Study *study = latest_study(first_session(browser));
    for (; reload->sources_watched < study->sources.files.count; reload->sources_watched++) {
        const SourceFile *file = study->sources.files.items[reload->sources_watched];
        StringId named_by =
            run_find(study->run, study->sources.first_inputs.items[reload->sources_watched].data);
        const char *path = source_editable_path(file);
        ARRAY_EACH(input, study->run->inputs)
            if (input->path == named_by && input->modified && path)
                watch_add_source(reload->watch, path, input->modified);
    }
}

void reload_check(Browser *browser) {
    const Reload *reload = &browser->reload;
    if (!reload->watch || !first_session(browser)->runs.count)
        return;
    if (!tasks_are_running(browser) && !browser->options->is_demo)
        watch_new_sources(browser);
    bool is_busy = browser->loader || prompt_is_open(&browser->prompt) ||
                   menu_is_open(&browser->menu) || tasks_are_running(browser);
    if (browser->options->watch && !is_busy && shows_first_session(browser) &&
        watch_news(reload->watch).is_due)
        browser_load(browser);
}

void reload_add_state(const Browser *browser, Buffer *state) {
    const Reload *reload = &browser->reload;
    if (!reload->watch || !shows_first_session(browser))
        return;
    WatchNews news = watch_news(reload->watch);
    Buffer words = {0};
    if (news.inputs_changed)
        buffer_add_string(&words, browser->options->watch ? "Inputs are changing…"
                                                          : "Inputs changed on disk: r reloads");
    else if (!add_unbuilt(browser, news.stale_source, &words) && news.stale_source)
        buffer_printf(&words, "%.*s is newer than its records%s",
                      TEXT_ARGS(path_ending(text_of(news.stale_source), 1)),
                      reload->captures ? ": r runs again" : "");
    if (words.length) {
        buffer_separate(state, "  ");
        buffer_add(state, buffer_text(&words));
    }
    buffer_free(&words);
}

void reload_free(Browser *browser) {
    watch_stop(browser->reload.watch);
    browser->reload.watch = NULL;
}
