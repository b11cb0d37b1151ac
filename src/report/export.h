/* Writes a table's rows in one of the report formats. No byte of input is written as a control
 * sequence. The caller checks the stream for errors. */
#ifndef OPTSCOPE_REPORT_EXPORT_H
#define OPTSCOPE_REPORT_EXPORT_H

#include "core/query.h"
#include "report/warnings.h"
#include "table/outline.h"

typedef struct {
    const View *view;
    const Query *query; /* that made the table; a page opens other views of its runs */
    Text filter;        /* that chose the rows */
    Table *table;
    Rows rows;
    const IdArray *chosen; /* the columns of --columns, or NULL */
    const IdArray *wanted; /* those, and the columns that the filters test */
    Warnings *warnings;    /* a writer adds one if it has no room for some rows */
    SortOrder order;
    bool is_sorted_on_request;
    bool cuts_long_text; /* in the text format, for a terminal */
} Export;

typedef struct {
    const char *name;      /* for --format */
    const char *extension; /* chooses it for the w key, as its name does */
    void (*write)(FILE *out, const Export *export, const IdArray *columns);
    bool needs_places; /* it leaves out the rows that have none */
} ExportFormat;

/* Ends with one that has no name. */
extern const ExportFormat export_formats[];
#define EXPORT_TEXT (&export_formats[0])

/* NULL for an unknown name. */
const ExportFormat *export_format_find(Text name);
/* By the name's extension; text for an unknown one. */
const ExportFormat *export_format_of_path(Text path);
void export_write(FILE *out, const Export *export, const ExportFormat *format);
/* Adds one row as safe text, its cells separated by tabs. */
void export_add_row(Buffer *out, Table *table, Row row);

#endif
