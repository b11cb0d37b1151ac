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
} Hint;

/* What a screen has to say around its own area. */
typedef struct {
    Buffer summary; /* beside the breadcrumb */
    Buffer state;   /* before the hints: what is filtered or hidden */
    Buffer position;
    ARRAY(Hint) hints; /* the most useful first */
} StatusInfo;

typedef struct {
    /* Optional: does the slow work before a frame; a key may interrupt it. */
    void (*prepare)(Screen *screen);
    void (*draw)(Screen *screen, Area area, StatusInfo *info);
    /* Optional: works ahead after a frame, until a key comes. */
    void (*idle)(Screen *screen);
    /* Returns false to leave the command to the browser. */
    bool (*act)(Screen *screen, Command command);
    /* Optional. */
    void (*click)(Screen *screen, size_t row);
    /* Optional: lets go of the runs, which are about to be replaced, and remembers its place. */
    void (*forget)(Screen *screen);
    /* Optional: A and B change places. */
    void (*swap)(Screen *screen);
    /* Optional: frees what the screen owns, but not the screen. */
    void (*release)(Screen *screen);
} ScreenOps;

struct Screen {
    const ScreenOps *ops;
    Browser *browser;
    const char *title;
    Buffer subject;   /* what it was opened on; may be empty */
    const View *view; /* for the help; may be NULL */
    bool is_overlay;  /* drawn over the screen below */
};

/* Makes a zeroed screen of a type that starts with a Screen. */
#define SCREEN_NEW(type, ops, browser, title)                                                      \
    ((type *)screen_new(sizeof(type), (ops), (browser), (title)))

Screen *screen_new(size_t size, const ScreenOps *ops, Browser *browser, const char *title);
void screen_free(Screen *screen);

static inline void status_add_hint(StatusInfo *info, Command command, const char *words) {
    ARRAY_PUSH(info->hints, (Hint){command, words});
}

#endif
