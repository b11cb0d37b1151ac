/* --fail-if: a filter whose matches fail the run. It never passes for lack of evidence. */
#ifndef OPTSCOPE_REPORT_GATE_H
#define OPTSCOPE_REPORT_GATE_H

#include "report/result.h"

/* `gate` is the report's result under its `fail_if`. Names the matching rows in `messages`, or
 * returns STATUS_ERROR with the reason why it cannot judge. */
ExitStatus gate_judge(const Report *report, const Result *gate, FILE *messages, Error *error);

#endif
