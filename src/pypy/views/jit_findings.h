/* What the findings about one JIT log share with those about two. */
#ifndef OPTSCOPE_PYPY_VIEWS_JIT_FINDINGS_H
#define OPTSCOPE_PYPY_VIEWS_JIT_FINDINGS_H

#include "pypy/analysis/jit_symptoms.h"
#include "pypy/views/views.h"

enum { JIT_LISTED_OF_A_KIND = 4 };

/* A place without a source file is named as well as it can be. */
void jit_finding_set_place(Findings *findings, Finding *finding, Study *study, uint32_t log,
                           PlaceId place);
/* Says what the symptom is, but not yet where. */
Finding *jit_finding_add_symptom(Findings *findings, Study *study, const Symptom *symptom);
/* Gives it the symptom's place and a link to its row. Code without a file is placed where tracing
 * began. */
void jit_finding_locate(Findings *findings, Finding *finding, Study *study, const Symptom *symptom);
/* Says in how many of the repeats it is, or in which process, if the run has several. */
void jit_finding_set_source(Findings *findings, Finding *finding, const Study *study, uint32_t log,
                            size_t having);
/* Says how many of each kind were past those that are listed. */
void jit_findings_add_unlisted(Findings *findings, const Study *study,
                               const size_t counts[static SYMPTOM_KINDS]);
/* Names the categories that a log lacks. */
void jit_findings_add_missing(Findings *findings, const Study *study);

/* Of one log, or of all the repeats. */
void jit_work_find(Findings *findings, Study *study, uint32_t log);
void jit_changes_find(Findings *findings, const Scope scopes[static SIDE_COUNT]);

#endif
