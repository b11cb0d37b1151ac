/* Stable sorting of ids by 64-bit keys, in linear time. Sorting by one key and then by another
 * orders by the second, with the first breaking ties. */
#ifndef OPTSCOPE_BASE_SORT_H
#define OPTSCOPE_BASE_SORT_H

#include "base/cancel.h"
#include "base/text.h"

/* Reorders `ids` and `keys` together, lowest key first; keys[i] belongs to ids[i]. */
void sort_by_keys(uint32_t *ids, uint64_t *keys, size_t count);

/* A key that orders as the number does. */
uint64_t sort_key_of_integer(int64_t value);
uint64_t sort_key_of_real(double value);

/* Each text's place among the different texts in byte order, for use as keys. The caller frees
 * the result, which is NULL only if cancelled. */
uint32_t *sort_rank_texts(const Text *texts, size_t count, const Cancel *cancel);

#endif
