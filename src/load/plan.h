/* Divides files into tasks for the workers: slices of a large file, or batches of small ones.
 * The division depends on the files alone, so the result does not depend on the number of
 * workers. A plan borrows the walk's files. */
#ifndef OPTSCOPE_LOAD_PLAN_H
#define OPTSCOPE_LOAD_PLAN_H

#include "input/stream.h"
#include "input/walk.h"

typedef struct {
    const FoundFile *files;
    size_t file_count;
    ByteRange range; /* less than the whole only for a single file */
} Task;

typedef ARRAY(Task) Plan;

/* Adds tasks in input order. `slice_bytes` is the size to aim for, or 0 for the usual. */
void plan_add(Plan *plan, const Walk *walk, uint64_t slice_bytes);

#endif
