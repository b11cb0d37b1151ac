/* The Overview: what was loaded, then what deserves a look; when comparing, what changed. */
#ifndef OPTSCOPE_CATALOG_OVERVIEW_H
#define OPTSCOPE_CATALOG_OVERVIEW_H

#include "core/findings.h"

/* The finding behind a row of the Overview. */
const Finding *overview_finding(const Table *table, Row row);

/* Adds a phrase for what the run holds. */
void overview_describe_run(Study *study, Buffer *out);
bool overview_runs_overlap(const Run *a, const Run *b);

#endif
