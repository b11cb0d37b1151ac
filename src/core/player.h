/* A player steps through something that happened, forwards and backwards. A link leads to it; the
 * browser keeps the step and takes the keys, and the player draws. */
#ifndef OPTSCOPE_CORE_PLAYER_H
#define OPTSCOPE_CORE_PLAYER_H

#include "base/pen.h"
#include "core/study.h"

/* Steps that a key jumps to: ] and [ for the first kind, n and N for the second. */
typedef enum { PLAYER_STOP_MAIN, PLAYER_STOP_OTHER, PLAYER_STOP_KINDS } PlayerStop;

typedef struct Player {
    const char *title;
    const char *help;     /* what the picture shows; each line is a paragraph */
    const char *summary;  /* beside the breadcrumb */
    const char *if_empty; /* why `open` failed */
    const char *stop_names[PLAYER_STOP_KINDS], *stop_helps[PLAYER_STOP_KINDS];

    /* NULL if there is nothing to play. The result borrows from the study. */
    void *(*open)(Study *study, Text focus);
    size_t (*step_count)(const void *playback);
    /* The first step at the item that a link names; 0 if there is none. */
    size_t (*find_start)(const void *playback, uint32_t item);
    /* May add a few words for the status line to `state`. */
    void (*draw)(void *playback, size_t step, Area area, Buffer *state);
    /* Moves `step` to the next or previous stop of that kind. False if there is none. */
    bool (*seek)(void *playback, size_t *step, PlayerStop stop, bool forwards);
    void (*close)(void *playback);
} Player;

#endif
