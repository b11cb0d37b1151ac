/* The browser is stacks of screens. A screen is one allocation that starts with a Screen. */
#ifndef OPTSCOPE_APP_SCREEN_H
#define OPTSCOPE_APP_SCREEN_H

#include "app/keys.h"
#include "base/pen.h"
#include "core/view.h"
#include "table/link.h"

typedef struct Browser Browser;
typedef struct Screen Screen;

typedef struct {
    Command command;
    const char *words;
    const char *help; /* NULL unless the key means something else here than usually */
} Hint;

typedef ARRAY(Hint) Hints;

/* What a screen has to say around its own area. */
typedef struct {
    Buffer summary;      /* beside the screen's title */
    size_t summary_room; /* set for the screen: the cells that there are for it */
    Buffer state;        /* before the hints: what is filtered or hidden */
    Buffer position;
    Hints hints; /* the most useful first */
} StatusInfo;

typedef enum {
    TASK_NEEDED,     /* keys that need its result wait for it */
    TASK_AHEAD,      /* any key stops it */
    TASK_FOR_PROMPT, /* typing waits for it too */
    TASK_WRITING,    /* it is never stopped */
} TaskKind;

typedef enum {
    TASK_ENDED,
    TASK_STOPPED,   /* to make way for other work */
    TASK_CANCELLED, /* with Esc */
} TaskEnd;

/* Work that may be slow, and so runs on another thread. One task runs at a time. Until it has
 * finished, nothing else may touch a study or a table, so no screen is drawn. */
typedef struct {
    const char *doing; /* for the progress line */
    TaskKind kind;
    /* Optional: copies what `run` needs from the state that keys may change meanwhile. */
    void (*start)(Screen *screen);
    void (*run)(Screen *screen, const Cancel *cancel);
    /* Optional: whether keys have since asked for something else. */
    bool (*is_outdated)(const Screen *screen);
    /* Optional. */
    void (*finish)(Screen *screen, TaskEnd end);
} Task;

/* What a command has to wait for. */
typedef enum {
    NEED_NOTHING, /* it only says what is wanted */
    NEED_TABLES,  /* a running task is stopped */
    NEED_ROWS,    /* the screen's tasks are done first */
} Need;

typedef struct {
    void (*draw)(Screen *screen, Area area, StatusInfo *info);
    /* Returns false to leave the command to the browser. */
    bool (*act)(Screen *screen, Command command);
    /* Optional; otherwise every command that is not global needs the rows. */
    Need (*need)(const Screen *screen, Command command);
    /* Optional: what must be done before the screen is up to date, or NULL. */
    const Task *(*needed_task)(Screen *screen);
    /* Optional: what is worth doing after it has been drawn, or NULL. */
    const Task *(*task_ahead)(Screen *screen);
    /* Optional: called before each frame, for a screen that moves by itself. Returns the
     * milliseconds until its next frame, or -1 while it stands still. */
    int (*advance)(Screen *screen, uint64_t now_ms);
    /* Optional. */
    void (*click)(Screen *screen, size_t row, size_t column);
    /* Optional: lets go of the runs, which are about to be replaced, and remembers its place. */
    void (*forget)(Screen *screen);
    /* Optional: A and B change places. */
    void (*swap)(Screen *screen);
    /* Optional: frees what the screen owns, but not the screen. */
    void (*release)(Screen *screen);
} ScreenOps;

typedef ARRAY(Screen *) ScreenStack;

struct Screen {
    const ScreenOps *ops;
    Browser *browser;
    const char *title;
    const char *help;    /* unless it is a list, whose view has that */
    Buffer subject;      /* what it was opened on; may be empty */
    const View *view;    /* NULL unless it is a list */
    const Task *request; /* what a key has asked for; later keys wait until it has started */
    ScreenStack parked;  /* the other views that have stood in its place */
};

/* Makes a zeroed screen of a type that starts with a Screen. */
#define SCREEN_NEW(type, ops, browser, title)                                                      \
    ((type *)screen_new(sizeof(type), (ops), (browser), (title)))

Screen *screen_new(size_t size, const ScreenOps *ops, Browser *browser, const char *title);
void screen_free(Screen *screen);

static inline void status_add_hint(StatusInfo *info, Command command, const char *words) {
    ARRAY_PUSH(info->hints, (Hint){command, words, NULL});
}

static inline void status_add_hint_with_help(StatusInfo *info, Command command, const char *words,
                                             const char *help) {
    ARRAY_PUSH(info->hints, (Hint){command, words, help});
}

#endif
