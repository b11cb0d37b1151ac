/* A stretch of source with its heat and remarks, or of machine code, as an HTML figure. */
#ifndef OPTSCOPE_REPORT_HTML_LISTING_H
#define OPTSCOPE_REPORT_HTML_LISTING_H

#include "table/table.h"

typedef struct {
    SourcePlace place; /* the line that matters; the file is NULL if there is none */
    Table *table;      /* the view `source` of that file; NULL for the bare text */
    Row row;           /* the line's, in that table */
} SourceSpot;

/* `side` starts the caption, and is empty for one run. `other` is the other run's version of the
 * file, or NULL; lines that it lacks are pointed out. */
void html_add_source(Buffer *out, const SourceSpot *spot, const char *side,
                     const SourceFile *other);
/* Adds the loop around that row of the view `assembly`, or else the instructions near it. */
void html_add_machine_code(Buffer *out, Table *table, Row here, const char *side);

#endif
