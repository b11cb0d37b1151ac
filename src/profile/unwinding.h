/* Turns the logged stacks into chains of addresses, which it adds to the index without any time. */
#ifndef OPTSCOPE_PROFILE_UNWINDING_H
#define OPTSCOPE_PROFILE_UNWINDING_H

#include "machine/unwind.h"
#include "profile/index.h"

/* How a frame was found, which says how far it can be trusted. */
typedef enum {
    FOUND_RUNNING,    /* the program was stopped here */
    FOUND_BY_TABLE,   /* a call, whose callee may have passed control on by a jump */
    FOUND_BY_POINTER, /* likewise, and functions without a frame pointer may be missing below it */
    FOUND_AFTER_SKID, /* a call that was under way a few instructions after the sample */
} FoundBy;

/* What an outermost frame has for its caller. */
#define CHAIN_COMPLETE NO_ID
#define CHAIN_BROKEN (NO_ID - 1)

typedef struct {
    uint32_t caller;  /* an earlier frame, or one of those two */
    uint32_t address; /* for a call, that of its last byte */
    uint32_t found_by;
} RawFrame;

typedef struct {
    KeySet frames;       /* of RawFrame */
    ARRAY(Stack) stacks; /* whose nodes are those */
} RawChains;

/* Every sample of the chosen quantity is in one of the stacks. The caller frees both parts. */
RawChains unwinding_run(Run *run, const SourceSearch *search, const Cancel *cancel);
/* Its address is 0 if the sample has no registers. */
UnwindState unwinding_start(const SampleStack *stack);

#endif
