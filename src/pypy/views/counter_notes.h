/* What each PyPy counter means, in plain words. */
#ifndef OPTSCOPE_PYPY_VIEWS_COUNTER_NOTES_H
#define OPTSCOPE_PYPY_VIEWS_COUNTER_NOTES_H

#include "base/arena.h"
#include "table/column.h"

typedef enum {
    COUNTER_GROUP_TRACES,
    COUNTER_GROUP_TIME,
    COUNTER_GROUP_ABORTS,
    COUNTER_GROUP_RUNNING,
    COUNTER_GROUP_RECORDING,
    COUNTER_GROUP_OPTIMIZING,
    COUNTER_GROUP_UNKNOWN,
    COUNTER_GROUP_COUNT,
} CounterGroup;

typedef struct {
    const char *name, *label;
    Direction better;
    CounterGroup group;
    const char *meaning;
} CounterNote;

/* NULL for a counter that is not known. */
const CounterNote *counter_note(Text name);
/* The known counters, as a column's choices. */
const char *counter_note_names(Arena *arena);
const char *counter_group_title(CounterGroup group);
/* Its place on the screen, which keeps groups together. The note may be NULL. */
size_t counter_note_rank(const CounterNote *note);

#endif
