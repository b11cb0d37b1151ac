/* Traces laid out for reading. As a tree: a part of a trace, its source lines, their bytecodes and
 * their operations, with the bridges from one guard gathered under one item. Flat: the operations
 * alone. */
#ifndef OPTSCOPE_PYPY_ANALYSIS_JIT_LISTING_H
#define OPTSCOPE_PYPY_ANALYSIS_JIT_LISTING_H

#include "pypy/analysis/jit_places.h"

typedef enum {
    ITEM_LOOP,
    ITEM_BRIDGES,
    ITEM_PART,     /* a trace, or what follows one of its later labels */
    ITEM_PROLOGUE, /* the operations before a loop's first bytecode */
    ITEM_LINE,
    ITEM_BYTECODE,
    ITEM_OPERATION,
} JitItemKind;

/* It gathers whole traces. */
static inline bool jit_item_is_group(JitItemKind kind) {
    return kind == ITEM_LOOP || kind == ITEM_BRIDGES;
}

static inline bool jit_item_is_inside_part(JitItemKind kind) {
    return !jit_item_is_group(kind) && kind != ITEM_PART;
}

static inline bool jit_item_has_bytecode(JitItemKind kind) {
    return kind == ITEM_BYTECODE || kind == ITEM_OPERATION;
}

/* In one pass. */
typedef struct {
    uint32_t operations, calls, allocations, guards;
} JitCost;

typedef struct {
    JitItemKind kind;
    uint32_t trace;   /* the first, where it has several */
    uint32_t part;    /* of the trace, from 0 */
    uint32_t op;      /* of an operation */
    uint32_t bridges; /* of ITEM_BRIDGES */
    PlaceId place;
    uint32_t depth; /* of inlining */
    JitCost cost;
    int64_t runs;
    Time time;
    double fail_percent; /* of its runs, into bridges; negative if it has none or no counts */
} JitItem;

typedef struct {
    bool as_tree;
    bool with_loops; /* in a tree, an item for each loop */
    bool hide_noise; /* leaves out bookkeeping, and bytecodes without operations */
} JitLayout;

/* Parents come before their children. */
typedef struct {
    Study *study;
    JitLayout layout;
    ARRAY(JitItem) items;
    IdArray parents;    /* by item of a tree */
    uint32_t *of_trace; /* its first item, or NO_ID if it is not listed */
    uint32_t *of_label; /* likewise */
    uint64_t noise_hidden;
} JitListing;

JitListing jit_listing_new(Study *study, JitLayout layout);
void jit_listing_add_loop(JitListing *listing, uint32_t loop);
/* After the last loop: gives the listing's memory to the arena. */
void jit_listing_keep(JitListing *listing, Arena *arena);

#endif
