/* The report formats' writers, and what they share. export.c has the table of them. */
#ifndef OPTSCOPE_REPORT_WRITERS_H
#define OPTSCOPE_REPORT_WRITERS_H

#include "report/export.h"

void export_write_text(FILE *out, const Export *export, const IdArray *columns);
void export_write_csv(FILE *out, const Export *export, const IdArray *columns);
void export_write_json(FILE *out, const Export *export, const IdArray *columns);
void export_write_markdown(FILE *out, const Export *export, const IdArray *columns);
void export_write_html(FILE *out, const Export *export, const IdArray *columns);
void export_write_diagnostics(FILE *out, const Export *export, const IdArray *columns);
void export_write_sarif(FILE *out, const Export *export, const IdArray *columns);

/* Adds the warning that the format had no room for that many rows, unless it is 0. */
void export_warn_of_left_out(const Export *export, size_t count);
/* Writes the buffer and empties it. */
void export_flush(FILE *out, Buffer *text);
/* Adds a cell as the text format has it, made safe for a terminal. */
void export_add_text_cell(Buffer *out, Table *table, Row row, size_t column);

/* Adds the text as a JSON string, with its quotes. */
void export_add_json_string(Buffer *out, Text text);

#endif
