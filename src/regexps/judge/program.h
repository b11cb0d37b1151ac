/* A pattern as a graph of small operations, in which counted repeats are written out. The matcher
 * runs one, and the model is made from one. */
#ifndef OPTSCOPE_REGEXPS_JUDGE_PROGRAM_H
#define OPTSCOPE_REGEXPS_JUDGE_PROGRAM_H

#include "regexps/parts/syntax.h"

enum { MEMORIES = 4 /* small groups whose character the model remembers */ };

typedef enum {
    PROGRAM_TO_RUN,
    /* Lookbehinds read forwards, and most back-references are replaced by a copy of their group. */
    PROGRAM_TO_MODEL,
    PROGRAM_WITHOUT_BOUNDS, /* the same, and wide bounds such as {1,50} are dropped */
} ProgramUse;

typedef enum {
    OP_CHARACTER,
    OP_SPLIT, /* tries `next`, and then `other` */
    OP_SAVE,  /* the position goes into a slot: 2k and 2k + 1 are the ends of group k */
    OP_CLEAR, /* a new round forgets the slots from `slot` up to `other` */
    OP_MARK,  /* notes in a slot where a round begins */
    OP_CHECK, /* fails if that round was empty */
    OP_ASSERT,
    OP_LOOK,      /* its body begins at `other`, and ends at the OP_LOOK_END that `slot` names */
    OP_REFERENCE, /* in a model, only to a small group */
    OP_DOUBT,     /* in a model: the real pattern may fail on the way that follows */
    OP_LOOK_END,
    OP_ACCEPT,
} OperationKind;

typedef struct {
    OperationKind kind;
    uint32_t next, other, slot;
    const SyntaxNode *node;
    uint8_t memory;  /* in a model: which small group it belongs or refers to, from 1; or 0 */
    bool backwards;  /* it lies in a lookbehind */
    bool is_opaque;  /* a lookaround whose outcome the model cannot tell */
    bool is_narrow;  /* a character that few match */
    bool needs_wide; /* no way from here gets by on Latin-1 characters */
} Operation;

/* Zero it, and end with program_free. It can hold several patterns with the same flags. */
typedef struct {
    ARRAY(Operation) operations;
    IdArray entries; /* by pattern */
    uint32_t slot_count;
    RegexpFlags flags;
    bool has_doubts;
    bool has_unmodelled_work; /* a lookbehind that can read any number of characters */
    bool has_look_captures;   /* a lookaround sets groups */
} Program;

/* Whether it was read exactly, and is not nested too deeply. */
bool program_can_hold(const Syntax *syntax);
/* False if not, or if the pattern is too large. The syntax must outlive the program. */
bool program_add(Program *program, const Syntax *syntax, ProgramUse use);
void program_free(Program *program);

/* Whether the repeat is bounded, but its rounds and those around it are too many to be harmless. */
bool repeat_has_wide_bound(const Syntax *syntax, uint32_t node);

#endif
