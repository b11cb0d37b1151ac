/* Findings and problems as cards: where, what, the advice, and the evidence folded under it. */
#ifndef OPTSCOPE_REPORT_HTML_CARDS_H
#define OPTSCOPE_REPORT_HTML_CARDS_H

#include "report/export.h"

/* For the Overview: a card for each row, except those that say what was loaded. Returns how many
 * there was no room for. */
size_t html_add_findings(Buffer *out, const Export *export);
/* For any other view: a section on its first rows that are problems, if there are any. */
void html_add_problems(Buffer *out, const Export *export);

#endif
