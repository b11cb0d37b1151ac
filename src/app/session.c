#include "app/session.h"

#include <sys/stat.h>
#include <unistd.h>

Session *session_new(const PathList *paths, size_t run_count, Session *below) {
    Session *session = MEMORY_NEW(Session, 1);
    session->run_count = run_count;
    session->below = below;
    for (size_t run = 0; run < run_count; run++)
        ARRAY_EACH(path, paths[run])
            ARRAY_PUSH(session->paths[run], arena_copy(&session->arena, text_of(*path)).data);
    return session;
}

void session_free(Session *session) {
    session_free_closed(session);
    ARRAY_FREE(session->closed);
    for (size_t tab = 0; tab < TABS_MOST; tab++) {
        ARRAY_EACH(screen, session->stacks[tab])
            screen_free(*screen);
        ARRAY_FREE(session->stacks[tab]);
    }
    for (size_t run = 0; run < SIDE_COUNT; run++)
        ARRAY_FREE(session->paths[run]);
    highlighter_free(&session->highlighter);
    run_set_free(&session->runs);
    study_free(session->previous);
    arena_free(&session->arena);
    free(session);
}

Screen *session_top(const Session *session) {
    return session->stacks[session->tab].count ? ARRAY_LAST(session->stacks[session->tab]) : NULL;
}

void session_push(Session *session, Screen *screen) {
    ARRAY_PUSH(session->stacks[session->tab], screen);
}

void session_pop(Session *session) {
    ARRAY_PUSH(session->closed, session_top(session));
    session->stacks[session->tab].count--;
}

void session_free_closed(Session *session) {
    ARRAY_EACH(screen, session->closed)
        screen_free(*screen);
    session->closed.count = 0;
}

Screen *session_parked(const Session *session, const View *view) {
    ARRAY_EACH(screen, session_top(session)->parked)
        if ((*screen)->view == view)
            return *screen;
    return NULL;
}

void session_replace_top(Session *session, Screen *screen) {
    Screen *old = session_top(session);
    screen->parked = old->parked;
    old->parked = (ScreenStack){0};
    size_t kept = 0;
    ARRAY_EACH(parked, screen->parked)
        if (*parked != screen)
            screen->parked.items[kept++] = *parked;
    screen->parked.count = kept;
    ARRAY_PUSH(screen->parked, old);
    ARRAY_LAST(session->stacks[session->tab]) = screen;
}

static void visit_screens(Session *session, void (*visit)(Screen *screen)) {
    for (size_t tab = 0; tab < TABS_MOST; tab++) {
        ARRAY_EACH(screen, session->stacks[tab]) {
            visit(*screen);
            ARRAY_EACH(parked, (*screen)->parked)
                visit(*parked);
        }
    }
}

static void forget(Screen *screen) {
    if (screen->ops->forget)
        screen->ops->forget(screen);
}

static void swap(Screen *screen) {
    if (screen->ops->swap)
        screen->ops->swap(screen);
}

void session_replace_runs(Session *session, RunSet runs) {
    session_free_closed(session);
    visit_screens(session, forget);
    highlighter_free(&session->highlighter);
    if (session->runs.count && !session->runs.is_borrowed) {
        study_free(session->previous);
        session->previous = session->runs.studies[--session->runs.count];
    }
    run_set_free(&session->runs);
    session->runs = runs;
}

void session_swap_sides(Session *session) {
    session->swapped = !session->swapped;
    visit_screens(session, swap);
}

bool session_view_has_data(const Session *session, const View *view) {
    for (size_t run = 0; run < session->runs.count; run++)
        if (view->has_data(session->runs.studies[run]->run))
            return true;
    return false;
}

const View *session_view_with_data(const Session *session, size_t tab) {
    for (const View *const *view = catalog_tabs().items[tab]->views; *view; view++)
        if (!(*view)->unlisted && session_view_has_data(session, *view))
            return *view;
    return NULL;
}

TabList session_tabs(const Session *session) {
    TabList all = catalog_tabs(), shown = {0};
    ARRAY_EACH(tab, all)
        if (session_view_with_data(session, (*tab)->position))
            shown.items[shown.count++] = *tab;
    return shown;
}

bool session_has_input(const Session *session, const char *path) {
    struct stat target, input;
    if (stat(path, &target) != 0)
        return false;
    for (; session; session = session->below) {
        for (size_t i = 0; i < session->runs.count; i++) {
            const Run *run = session->runs.studies[i]->run;
            ARRAY_EACH(loaded, run->inputs) {
                const char *name = run_text(run, loaded->path).data;
                if (!name || !loaded->format_count)
                    continue;
                bool found = (strcmp(name, "-") == 0 ? fstat(STDIN_FILENO, &input)
                                                     : stat(name, &input)) == 0;
                if (found && input.st_dev == target.st_dev && input.st_ino == target.st_ino)
                    return true;
            }
        }
    }
    return false;
}
