/* What each PyPy counter means, in plain words. */
#ifndef OPTSCOPE_PYPY_VIEWS_COUNTER_NOTES_H
#define OPTSCOPE_PYPY_VIEWS_COUNTER_NOTES_H

#include "table/column.h"

typedef struct {
    const char *name, *label;
    Direction better;
    const char *meaning;
} CounterNote;

/* NULL for a counter that is not known. */
const CounterNote *counter_note(Text name);

#endif
