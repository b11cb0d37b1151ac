/* The screen that steps through a player. */
#include "tui/browser.h"
#include "tui/screens.h"

enum { PAGE_STEPS = 100 };

typedef struct {
    Screen screen;
    const Player *player;
    size_t run;
    Study *study;   /* the run's, once it has been opened */
    void *playback; /* NULL if there is nothing to play */
    size_t step;    /* kept over a reload */
} PlayerScreen;

static void run_opening(Screen *base, const Cancel *cancel) {
    PlayerScreen *screen = (PlayerScreen *)base;
    (void)cancel;
    screen->playback = screen->player->open(screen->study, buffer_text(&base->subject));
    if (screen->playback)
        screen->step = MIN(screen->step, screen->player->step_count(screen->playback) - 1);
}

static const Task *needed_task(Screen *base) {
    static const Task opening = {.doing = "Opening", .run = run_opening};
    PlayerScreen *screen = (PlayerScreen *)base;
    if (screen->study)
        return NULL;
    screen->study = base->browser->session->runs.studies[screen->run];
    return &opening;
}

static void draw(Screen *base, Area area, StatusInfo *info) {
    PlayerScreen *screen = (PlayerScreen *)base;
    const Player *player = screen->player;
    if (!screen->playback) {
        Pen first = pen_at(area, 0);
        pen_write(&first, TONE_PLAIN, text_of(player->if_empty));
        return;
    }
    player->draw(screen->playback, screen->step, area, &info->state);
    buffer_add_string(&info->summary, player->summary);
    status_add_hint(info, COMMAND_STEP, "step");
    status_add_hint(info, COMMAND_STEP_BACK, "back");
    status_add_hint(info, COMMAND_NEXT_STOP, player->stop_names[PLAYER_STOP_MAIN]);
    status_add_hint(info, COMMAND_NEXT_MATCH, player->stop_names[PLAYER_STOP_OTHER]);
    status_add_hint(info, COMMAND_BACK, "leave");
    status_add_hint(info, COMMAND_PAGE_DOWN, "100 steps");
}

static bool seek(PlayerScreen *screen, PlayerStop stop, bool forwards) {
    if (!screen->player->seek(screen->playback, &screen->step, stop, forwards))
        browser_say(screen->screen.browser, TONE_DIM,
                    "There is no other in the steps that were kept.");
    return true;
}

static bool act(Screen *base, Command command) {
    PlayerScreen *screen = (PlayerScreen *)base;
    if (!screen->playback)
        return false;
    size_t count = screen->player->step_count(screen->playback);
    switch (command) {
    case COMMAND_STEP:
    case COMMAND_RIGHT: return keys_move(COMMAND_DOWN, &screen->step, count, PAGE_STEPS);
    case COMMAND_STEP_BACK:
    case COMMAND_LEFT: return keys_move(COMMAND_UP, &screen->step, count, PAGE_STEPS);
    case COMMAND_NEXT_STOP:
    case COMMAND_PREVIOUS_STOP: return seek(screen, PLAYER_STOP_MAIN, command == COMMAND_NEXT_STOP);
    case COMMAND_NEXT_MATCH:
    case COMMAND_PREVIOUS_MATCH:
        return seek(screen, PLAYER_STOP_OTHER, command == COMMAND_NEXT_MATCH);
    default: return keys_move(command, &screen->step, count, PAGE_STEPS);
    }
}

static void forget(Screen *base) {
    PlayerScreen *screen = (PlayerScreen *)base;
    if (screen->playback)
        screen->player->close(screen->playback);
    screen->playback = NULL;
    screen->study = NULL;
}

Screen *player_screen_new(Browser *browser, const Player *player, size_t run, Text focus) {
    static const ScreenOps ops = {
        .draw = draw, .act = act, .needed_task = needed_task, .forget = forget, .release = forget};
    PlayerScreen *screen = SCREEN_NEW(PlayerScreen, &ops, browser, player->title);
    buffer_set(&screen->screen.subject, focus);
    screen->player = player;
    screen->run = run;
    return &screen->screen;
}
