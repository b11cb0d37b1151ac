/* What each PyPy counter means, in plain words. */
#ifndef OPTSCOPE_PYPY_VIEWS_COUNTER_NOTES_H
#define OPTSCOPE_PYPY_VIEWS_COUNTER_NOTES_H

#include "base/arena.h"
#include "table/column.h"

typedef struct {
    const char *name, *label;
    Direction better;
    const char *meaning;
} CounterNote;

/* NULL for a counter that is not known. */
const CounterNote *counter_note(Text name);
/* The known counters, as a column's choices. */
const char *counter_note_names(Arena *arena);

#endif
