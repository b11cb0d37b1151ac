/* The screen that steps through a player. */
#include "tui/browser.h"
#include "tui/screens.h"

enum {
    PAGE_STEPS = 100,
    FRAME_MS = 50,     /* more frames than this gives would only load the connection */
    ABSENCE_MS = 1500, /* after so long without a frame, the screen was out of sight */
    FIRST_SPEED = 2,
};

/* In steps a second. */
static const unsigned speeds[] = {1, 3, 10, 30, 100, 300, 1000, 3000, 10000};

typedef struct {
    Screen screen;
    const Player *player;
    size_t run;
    Study *study;   /* the run's, once it has been opened */
    void *playback; /* NULL if there is nothing to play */
    size_t step;    /* kept over a reload */
    uint32_t start; /* the item to open at, or NO_ID; it means nothing after a reload */
    bool is_playing;
    size_t speed;        /* one of `speeds` */
    uint64_t stepped_ms; /* while it plays: when the present step was due */
} PlayerScreen;

static void run_opening(Screen *base, const Cancel *cancel) {
    PlayerScreen *screen = (PlayerScreen *)base;
    (void)cancel;
    screen->playback = screen->player->open(screen->study, buffer_text(&base->subject));
    if (screen->playback && screen->start != NO_ID)
        screen->step = screen->player->find_start(screen->playback, screen->start);
    screen->start = NO_ID;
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

static void add_hints(const PlayerScreen *screen, StatusInfo *info) {
    const Player *player = screen->player;
    status_add_hint_with_help(info, COMMAND_REPLAY, screen->is_playing ? "pause" : "play",
                              "Play by itself, or pause");
    if (screen->is_playing) {
        status_add_hint_with_help(info, COMMAND_UNFOLD, "faster", "Play faster");
        status_add_hint_with_help(info, COMMAND_FOLD, "slower", "Play slower");
    }
    status_add_hint_with_help(info, COMMAND_STEP, "step", "A step forwards; also Right and Down");
    status_add_hint_with_help(info, COMMAND_STEP_BACK, "back",
                              "A step backwards; also Left and Up");
    status_add_hint_with_help(info, COMMAND_NEXT_STOP, player->stop_names[PLAYER_STOP_MAIN],
                              player->stop_helps[PLAYER_STOP_MAIN]);
    status_add_hint_with_help(info, COMMAND_NEXT_MATCH, player->stop_names[PLAYER_STOP_OTHER],
                              player->stop_helps[PLAYER_STOP_OTHER]);
    status_add_hint_with_help(info, COMMAND_PAGE_DOWN, "100 steps",
                              "100 steps forwards; b or PgUp goes back");
    status_add_hint_with_help(info, COMMAND_FIRST, "start",
                              "To the first step; G goes to the last");
    if (!screen->is_playing)
        status_add_hint_with_help(info, COMMAND_UNFOLD, "speed", "Play faster; - plays slower");
    status_add_hint_with_help(info, COMMAND_BACK, "leave", "Leave the replay");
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
    if (screen->is_playing) {
        buffer_separate(&info->state, ", ");
        buffer_printf(&info->state, "► %u/s", speeds[screen->speed]);
    }
    add_hints(screen, info);
}

static int advance(Screen *base, uint64_t now_ms) {
    PlayerScreen *screen = (PlayerScreen *)base;
    if (!screen->is_playing || !screen->playback)
        return -1;
    if (now_ms - screen->stepped_ms > ABSENCE_MS)
        screen->stepped_ms = now_ms;
    unsigned speed = speeds[screen->speed];
    size_t last = screen->player->step_count(screen->playback) - 1;
    size_t steps = (size_t)((now_ms - screen->stepped_ms) * speed / 1000);
    screen->stepped_ms += steps * 1000 / speed;
    screen->step = MIN(screen->step + steps, last);
    screen->is_playing = screen->step < last;
    return screen->is_playing ? (int)MAX(1000 / speed, FRAME_MS) : -1;
}

/* False if the command is not about playing. */
static bool control_playing(PlayerScreen *screen, Command command) {
    if (command == COMMAND_UNFOLD)
        screen->speed = MIN(screen->speed + 1, COUNT_OF(speeds) - 1);
    else if (command == COMMAND_FOLD)
        screen->speed -= screen->speed > 0;
    else if (command != COMMAND_REPLAY)
        return false;
    screen->is_playing = command != COMMAND_REPLAY || !screen->is_playing;
    screen->stepped_ms = browser_clock_ms();
    if (screen->step + 1 == screen->player->step_count(screen->playback))
        screen->step = 0;
    return true;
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
    if (control_playing(screen, command))
        return true;
    screen->is_playing = false;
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

Screen *player_screen_new(Browser *browser, const Link *link, size_t run) {
    const Player *player = link->player;
    static const ScreenOps ops = {.draw = draw,
                                  .act = act,
                                  .needed_task = needed_task,
                                  .advance = advance,
                                  .forget = forget,
                                  .release = forget};
    PlayerScreen *screen = SCREEN_NEW(PlayerScreen, &ops, browser, player->title);
    buffer_set(&screen->screen.subject, link->selection.focus);
    screen->start = link->row;
    screen->player = player;
    screen->run = run;
    screen->speed = FIRST_SPEED;
    screen->screen.help = player->help;
    return &screen->screen;
}
