/* Which input of one build is which of another. An input is usually the records of one translation
 * unit, and is known by its folders and its name up to the first dot: lib/k.opt.yaml is the partner
 * of lib/k.c.opt-record.json.gz. */
#ifndef OPTSCOPE_REMARKS_COMPARE_UNITS_H
#define OPTSCOPE_REMARKS_COMPARE_UNITS_H

#include "core/run.h"

/* "k" for lib/k.opt.yaml. */
Text unit_name(const Run *run, uint32_t input);
/* Whether the input has remarks, or is an empty file that is named like records. */
bool input_is_unit(const Run *run, uint32_t input);

/* By input of `run`: the input of `other` whose path ends most like it, or NO_ID. Several may have
 * one partner. The caller frees the result. */
uint32_t *units_find_partners(const Run *run, const Run *other);

#endif
