/* For work that is done once for each of two runs. */
#ifndef OPTSCOPE_BASE_PARALLEL_H
#define OPTSCOPE_BASE_PARALLEL_H

/* Calls `work` on both, at the same time if a thread can be had, and waits for both.
 * The two must share nothing that either changes. */
void parallel_both(void (*work)(void *context), void *first, void *second);

#endif
