/* What the records and the source show about a remark, by which advice is chosen. */
#ifndef OPTSCOPE_REMARKS_ANALYSIS_EVIDENCE_H
#define OPTSCOPE_REMARKS_ANALYSIS_EVIDENCE_H

#include "remarks/analysis/verdicts.h"

/* data/advice.tsv names these in lower case, without the prefix. */
typedef enum {
    EVIDENCE_C = 1 << 0, /* or C++ */
    EVIDENCE_RUST = 1 << 1,

    /* From the build's flags, if they are known. */
    EVIDENCE_FOR_SIZE = 1 << 2, /* -Os or -Oz */
    EVIDENCE_NO_PIC = 1 << 3,   /* it is not compiled for a shared library */

    /* From the records. */
    EVIDENCE_LIBRARY = 1 << 4,   /* it lies in code that the person cannot edit */
    EVIDENCE_NOINLINE = 1 << 5,  /* the message blames that attribute */
    EVIDENCE_BIG_FRAME = 1 << 6, /* it reports a stack frame of a page or more */
    EVIDENCE_IN_ORDER = 1 << 7,  /* see loop_ordered_sum */
    EVIDENCE_SQRT = 1 << 8,      /* the calls that are in the way */
    EVIDENCE_MATH = 1 << 9,      /* sin, exp and the like */
    EVIDENCE_OWN_CALL = 1 << 10, /* of a function that another of the loaded files defines */
    EVIDENCE_BIG_CALL = 1 << 11, /* of one that was too large to inline */
    EVIDENCE_CALL = 1 << 12,     /* of anything but sqrt and math */

    /* From the loop's source. Without the source, none of these is there. */
    EVIDENCE_NESTED = 1 << 13, /* it holds another loop */
    EVIDENCE_EXIT = 1 << 14,
    EVIDENCE_SELECT = 1 << 15,      /* a branch with two arms */
    EVIDENCE_GUARD = 1 << 16,       /* a branch with one */
    EVIDENCE_BRANCH_LOAD = 1 << 17, /* it reads some array only after a branch */
    EVIDENCE_FLOAT = 1 << 18,
    EVIDENCE_EXTREME = 1 << 19, /* it keeps a minimum or a maximum */
    EVIDENCE_STORE = 1 << 20,   /* to an element or through a pointer */
    EVIDENCE_INDEX = 1 << 21,
    EVIDENCE_INDIRECT = 1 << 22, /* an index that is itself an element */
    EVIDENCE_CHUNKS = 1 << 23,   /* its Rust function already takes the data in chunks */
    EVIDENCE_STRIDE = 1 << 24,   /* it passes over elements, as when it walks down a column */
    EVIDENCE_MEMBER = 1 << 25,   /* it indexes a member, whose address is read from memory */
    EVIDENCE_BOUND = 1 << 26,    /* it compares with a bound that is read from memory */
    EVIDENCE_PUSH = 1 << 27,     /* it appends to a vector */
    EVIDENCE_WHILE = 1 << 28,    /* it is no plain counted for loop */
    EVIDENCE_SEVERAL = 1 << 29,  /* it has more than one statement */
    EVIDENCE_LONG = 1 << 30,     /* it has more statements than a plain search or copy */
} EvidenceKind;

typedef uint32_t Evidence; /* a set of EvidenceKind */

static inline Evidence evidence_if(bool holds, EvidenceKind kind) {
    return holds ? (Evidence)kind : 0;
}

/* `loop` is the loop that the remark is a reason of, or NULL. */
Evidence evidence_of(Study *study, RemarkId id, const LoopVerdict *loop);
/* The remark that says that the loop's pragma failed, or NO_ID. */
RemarkId loop_failed_pragma(Study *study, const LoopVerdict *loop);
/* GCC's remark that it must add the loop's floating-point values one at a time, or NO_ID. */
RemarkId loop_ordered_sum(Study *study, const LoopVerdict *loop);

#endif
