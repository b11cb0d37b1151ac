/* Writes a table's rows in one of the report formats. No byte of input is written as a control
 * sequence. The caller checks the stream for errors. */
#ifndef OPTSCOPE_REPORT_EXPORT_H
#define OPTSCOPE_REPORT_EXPORT_H

#include "report/warnings.h"
#include "table/outline.h"

typedef struct {
    const char *view;
    Table *table;
    Rows rows;
    const Warnings *warnings;
    bool cuts_long_text; /* in the text format, for a terminal */
} Export;

typedef struct {
    const char *name; /* for --format, and the extension that chooses it for the w key */
    void (*write)(FILE *out, const Export *export, const IdArray *columns);
} ExportFormat;

/* Ends with one that has no name. */
extern const ExportFormat export_formats[];
#define EXPORT_TEXT (&export_formats[0])

/* NULL for an unknown name. */
const ExportFormat *export_format_find(Text name);
void export_write(FILE *out, const Export *export, const ExportFormat *format);
/* Adds one row as safe text, its cells separated by tabs. */
void export_add_row(Buffer *out, Table *table, Row row);

#endif
