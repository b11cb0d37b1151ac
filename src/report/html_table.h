/* Any view's rows as an HTML table. data/html/page.js sorts it by the numbers in `data-v`. */
#ifndef OPTSCOPE_REPORT_HTML_TABLE_H
#define OPTSCOPE_REPORT_HTML_TABLE_H

#include "report/export.h"

/* Adds rows for as long as `out` stays within `bytes_most` and a browser stays quick. Returns
 * how many. */
size_t html_add_table(Buffer *out, const Export *export, size_t bytes_most);
/* Adds a few rows of a table that is not the report's own, in the order in which it opens, and
 * counts the rest. They start at `first`, or for NO_ROW at the top. */
void html_add_some_rows(Buffer *out, Table *table, Row first, size_t rows_most);
void html_add_one_row(Buffer *out, Table *table, Row row);

#endif
