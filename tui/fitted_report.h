/* The text report for a person at a terminal: the columns that the browser would show in that
 * width. A pipe or a file gets the text format, with every column. */
#ifndef OPTSCOPE_TUI_FITTED_REPORT_H
#define OPTSCOPE_TUI_FITTED_REPORT_H

#include "report/export.h"

extern const ExportFormat fitted_report_format;

#endif
