/* A pattern's flags and caller, as the views show them. All are unknown without --run. */
#ifndef OPTSCOPE_REGEXPS_VIEWS_CALLER_CELLS_H
#define OPTSCOPE_REGEXPS_VIEWS_CALLER_CELLS_H

#include "regexps/views/views.h"

typedef struct {
    Cell flags; /* several sets have commas between them */
    Cell caller;
} CallerCells;

/* The text goes into the arena. */
CallerCells caller_cells(Arena *arena, const Study *study, Text pattern);
/* "name.js:1", or for a dependency "marked/lib/marked.js:7". */
Text caller_short_name(Text caller);
SourcePlace caller_place(Study *study, Text pattern);
/* Gives the finding a place, and leaves its `where` alone. */
void caller_place_finding(Finding *finding, Study *study, Text pattern);

#endif
