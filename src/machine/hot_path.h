/* The instructions that most iterations of a loop pass through, in their order. */
#ifndef OPTSCOPE_MACHINE_HOT_PATH_H
#define OPTSCOPE_MACHINE_HOT_PATH_H

#include "machine/instructions.h"

typedef struct {
    const Instructions *code;
    const bool *is_inside; /* by instruction: in the loop, its inner loops included */
    const double *heat;    /* likewise */
    uint32_t head;         /* where an iteration starts */
    bool repeats;          /* otherwise it is a whole routine, and the path leads to a return */
} HotRegion;

/* The path with the most heat. It passes once through an inner loop. The caller frees
 * the result. */
IdArray hot_path_find(const HotRegion *region);

#endif
