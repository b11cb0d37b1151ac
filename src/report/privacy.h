/* Markdown, HTML, SARIF, diagnostics and a gate's messages end up in other people's hands, so they
 * leave out the captured program's data. The views mark that data, in Column.add_stand_in,
 * CellStyle.for_others and Paragraph.for_others. Those reports take their text from here. */
#ifndef OPTSCOPE_REPORT_PRIVACY_H
#define OPTSCOPE_REPORT_PRIVACY_H

#include "table/table.h"

/* The cell as others may read it. Its text may be in `storage`, which is overwritten. */
Cell privacy_cell(Table *table, Row row, size_t column, Buffer *storage);
Text privacy_paragraph(const Paragraph *paragraph);

#endif
