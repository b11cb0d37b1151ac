/* Writes a table's rows as text, CSV or JSON. No byte of input is written as a control sequence,
 * and no CSV text as a formula. The caller checks the stream for errors. */
#ifndef OPTSCOPE_REPORT_EXPORT_H
#define OPTSCOPE_REPORT_EXPORT_H

#include "core/run.h"
#include "table/outline.h"

#include <stdio.h>

typedef enum { EXPORT_TEXT, EXPORT_CSV, EXPORT_JSON } ExportFormat;

/* Messages for standard error and for JSON. Zero it; it owns them until warnings_free. */
typedef struct {
    ARRAY(Text) list;
    Arena arena;
} Warnings;

typedef struct {
    const char *view;
    Table *table;
    Rows rows;
    const Warnings *warnings;
    bool cuts_long_text; /* in the text format, for a terminal */
} Export;

/* False if the name is none of text, csv and json. */
bool export_format_parse(Text name, ExportFormat *format);
void export_write(FILE *out, const Export *export, ExportFormat format);
/* Adds one row as safe text, its cells separated by tabs. */
void export_add_row(Buffer *out, Table *table, Row row);

void warnings_add(Warnings *warnings, Buffer *words);
/* Adds the run's problems of that severity or worse. */
void warnings_add_problems(Warnings *warnings, const Run *run, Severity at_least);
void warnings_free(Warnings *warnings);

#endif
