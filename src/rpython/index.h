/* RPython's backendopt statistics: totals after each stage, and the size of each flow graph. */
#ifndef OPTSCOPE_RPYTHON_INDEX_H
#define OPTSCOPE_RPYTHON_INDEX_H

#include "core/merge.h"
#include "core/run.h"

enum { SIZE_GRAPHS, SIZE_BLOCKS, SIZE_OPERATIONS, SIZE_MALLOCS, SIZE_KINDS };

/* A size that the input does not give. */
#define SIZE_UNKNOWN (-1)

typedef struct {
    uint32_t input;
    StringId heading; /* NO_ID if the block had none */
    int64_t sizes[SIZE_KINDS];
} Stage;

typedef struct {
    uint32_t input;
    StringId name, hash;
    int64_t sizes[SIZE_KINDS]; /* SIZE_GRAPHS is 1 */
} Graph;

typedef struct {
    ARRAY(Stage) stages;
    ARRAY(Graph) graphs;
} GraphIndex;

void graph_index_merge(GraphIndex *index, const GraphIndex *more, const MergeMap *map);
void graph_index_free(GraphIndex *index);

extern const Producer rpython_producer;

static inline GraphIndex *run_graphs(const Run *run) {
    return run->indexes[DOMAIN_RPYTHON];
}

#endif
