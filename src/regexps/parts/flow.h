/* One variant's code, decoded, with the ways in which a match can go forwards through it.
 *
 * Backtracking is left out. In its place an edge leads from where a position is saved to where it
 * is restored, so every path is a way of matching the pattern from left to right. Instructions go
 * by their positions in the variant's code. */
#ifndef OPTSCOPE_REGEXPS_PARTS_FLOW_H
#define OPTSCOPE_REGEXPS_PARTS_FLOW_H

#include "regexps/analysis/operands.h"

typedef enum {
    EFFECT_UNKNOWN,
    EFFECT_NONE,   /* on registers and the stack */
    EFFECT_BRANCH, /* on anything but characters */
    EFFECT_ANCHOR, /* goes on only at the start of the subject */
    EFFECT_LOAD,
    EFFECT_TEST,
    EFFECT_BACKREFERENCE,
    EFFECT_ADVANCE,
    EFFECT_SCAN,
    EFFECT_GOTO,
    EFFECT_PUSH_POSITION,
    EFFECT_POP_POSITION,
    EFFECT_PUSH_BACKTRACK,
    EFFECT_SAVE_POSITION,
    EFFECT_RESTORE_POSITION,
    EFFECT_RESET,     /* the register in which a repeat counts its rounds */
    EFFECT_COUNT,     /* a round */
    EFFECT_MINIMUM,   /* goes on only once that register has reached the repeat's minimum */
    EFFECT_LIMIT,     /* compares it with the maximum */
    EFFECT_GIVE_BACK, /* part of the backtracking of a tight loop */
    EFFECT_END,
} Effect;

typedef enum { TEST_NONE, TEST_EQUAL, TEST_MASKED, TEST_RANGE, TEST_TABLE } TestKind;

enum { LOAD_WIDTH_MOST = 4, WAYS_MOST = 4 };

typedef struct {
    /* For each loaded character, those that meet the test's condition, or that end a scan. */
    CharSet meets[LOAD_WIDTH_MOST];
    Text operands;
    Effect effect;
    TestKind test;
    bool jumps_unless_met;
    uint32_t pc, width; /* of a load */
    int32_t offset;     /* from the current position, or by how much that moves */
    uint32_t register_number;
    /* Where it leads, or NO_ID: first without a jump, and then by its labels. */
    uint32_t ways[WAYS_MOST];
    uint32_t unknown_pc; /* the lowest pc that it can lead to and that we know nothing of */
    uint32_t label;      /* a backtrack target, or where giving back resumes; or NO_ID */
    uint32_t pushed_at;  /* if it undoes something on backtracking: who asked for that; or NO_ID */
    bool is_search;      /* it comes before a match has begun */
    bool is_unanchored;  /* some way to it looks at nothing that could be a ^ */
    bool is_anywhere;    /* some way to it does not need the start of the subject */
} FlowNode;

typedef struct {
    FlowNode *nodes;
    uint32_t count;          /* 0 if the code has an instruction that we cannot follow */
    unsigned character_bits; /* of each of several that are loaded at once */
    bool has_surrogates;     /* then one character of the pattern can be several tests */
} Flow;

/* The result is in the arena. */
Flow flow_build(Study *study, VariantId variant, Arena *arena);
/* Whether it only changes registers or the stack, and falls into the next. */
bool flow_is_bookkeeping(const FlowNode *node);
/* The first instruction of the tight loop that this one closes, or NO_ID. V8 compiles a greedy
 * repeat of plain characters so: it pushes the position once, and on failure steps back. */
uint32_t flow_tight_loop(const Flow *flow, uint32_t position);

#endif
