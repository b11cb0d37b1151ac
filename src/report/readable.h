/* A table as other people read it on a page, in Markdown or HTML: which columns it has, and the
 * words of their headings and cells. The words are not yet safe to show. */
#ifndef OPTSCOPE_REPORT_READABLE_H
#define OPTSCOPE_REPORT_READABLE_H

#include "report/export.h"

/* The columns that matter most, for a page of that many characters. The caller frees them. */
IdArray readable_columns(const Export *export, size_t page_width);
void readable_set_heading(Buffer *heading, const Column *column);
/* Leaves out the program's data (privacy.h), unless --columns names the column. */
void readable_set_cell(Buffer *cell, const Export *export, Row row, size_t column);

#endif
