/* Joins the private runs that the workers filled. */
#ifndef OPTSCOPE_LOAD_MERGE_H
#define OPTSCOPE_LOAD_MERGE_H

#include "core/run.h"

/* Frees the part. Passing a limit becomes a problem of the latest input. */
void merge_and_free(Run *run, Run *part);

#endif
