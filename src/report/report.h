/* --report: prints one view, and judges --fail-if. */
#ifndef OPTSCOPE_REPORT_REPORT_H
#define OPTSCOPE_REPORT_REPORT_H

#include "core/legacy_report.h"
#include "core/query.h"
#include "report/export.h"

typedef enum { STATUS_DONE = 0, STATUS_GATE_FAILED = 1, STATUS_ERROR = 2 } ExitStatus;

typedef struct {
    Query query;
    const LegacyReport *legacy; /* NULL for the view's own table */
    const ExportFormat *format;
    Text filter, sort;
    Text columns;        /* names between commas; empty for the format's own choice */
    const char *fail_if; /* NULL if there is no gate */
    size_t limit;
    bool for_terminal;
} Report;

/* Writes the report to `out`, and warnings and errors to `messages`. */
ExitStatus report_run(const Report *report, FILE *out, FILE *messages);

/* Only writes the report: there is no gate, and warnings go into JSON alone. */
bool report_write(const Report *report, FILE *out, Error *error);

#endif
