/* Whether the inputs on disk still are what was loaded, and if not, whether it is time to load
 * them again. The caller gives the time of day, in milliseconds. */
#ifndef OPTSCOPE_APP_INPUT_CHANGES_H
#define OPTSCOPE_APP_INPUT_CHANGES_H

#include "app/run_set.h"
#include "base/clock.h"

enum {
    INPUTS_QUIET_MS = 700,
    /* For a build that left a capture empty or missing, or goes on with other files. */
    INPUTS_PATIENCE_MS = 5000,
    INPUTS_GROWING_MS = 3000,
};

typedef enum { INPUTS_SAME, INPUTS_CHANGING, INPUTS_READY } InputState;

/* One look at the paths. The hashes do not depend on the order of the files. */
typedef struct {
    uint64_t captures, others; /* hashes of their names, sizes and times */
    uint64_t identities;       /* a hash of the captures' names and inodes */
    uint64_t bytes;            /* of the captures */
    size_t filled;             /* loaded captures that are there and not empty */
    uint64_t latest_ms;        /* when a capture last changed */
} InputLook;

/* Owns what it holds until input_changes_free; the paths must last until then. */
typedef struct {
    const PathList *paths;
    size_t list_count;
    Interner loaded; /* the paths in which something was recognised */
    uint64_t load_started_ms, growing_pause_ms;

    bool has_looked, has_changed;
    InputLook first, last;
    uint64_t captures_changed_ms, others_changed_ms, growing_since_ms;
} InputChanges;

/* `paths` has a list for each run. */
void input_changes_start(InputChanges *changes, const PathList *paths, const RunSet *runs,
                         uint64_t load_started_ms, uint64_t now_ms);
InputState input_changes_look(InputChanges *changes, uint64_t now_ms, const Cancel *cancel);
void input_changes_free(InputChanges *changes);

#endif
