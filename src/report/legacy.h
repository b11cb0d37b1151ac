/* The layouts of the scripts that optscope stands in for, so that what reads them keeps working:
 * LLVM's opt-stats.py and V8's regexp-sequences.py. */
#ifndef OPTSCOPE_REPORT_LEGACY_H
#define OPTSCOPE_REPORT_LEGACY_H

#include "core/view.h"
#include "report/export.h"

typedef struct {
    const char *name;
    const View *view;         /* the rows that it is made from */
    const char *facts_filter; /* what the script leaves out */
    /* The figures are of all the rows; the limit shortens each list. */
    void (*write)(FILE *out, Table *table, Rows rows, size_t limit, const Run *run);
} LegacyReport;

/* Ends with one that has no name. */
extern const LegacyReport legacy_reports[];

/* NULL if the name is not one of them. */
const LegacyReport *legacy_report_find(const char *name);

#endif
