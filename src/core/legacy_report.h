/* A report in the layout of a script that optscope stands in for, so that what reads the script's
 * output keeps working. */
#ifndef OPTSCOPE_CORE_LEGACY_REPORT_H
#define OPTSCOPE_CORE_LEGACY_REPORT_H

#include "core/view.h"
#include "table/outline.h"

#include <stdio.h>

typedef struct {
    const char *name;
    const View *view;         /* the rows that it is made from */
    const char *facts_filter; /* what the script leaves out */
    /* The figures are of all the rows; the limit shortens each list. */
    void (*write)(FILE *out, Table *table, Rows rows, size_t limit, const Run *run);
} LegacyReport;

#endif
