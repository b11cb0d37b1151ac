/* What we know of each of the compilers' messages, from their sources: whether it is a verdict or
 * a reason, where it stands, and how much it tells. What a message means to a person is in
 * data/remarks.tsv, and what to do about it in data/advice.tsv. */
#ifndef OPTSCOPE_REMARKS_MESSAGES_H
#define OPTSCOPE_REMARKS_MESSAGES_H

#include "base/text.h"

/* What a record says about vectorizing a loop. */
typedef enum {
    EVENT_NONE,
    EVENT_REASON,       /* for the verdict that follows */
    EVENT_FINAL_REASON, /* the vectorizer gives up with it, and may write no verdict */
    EVENT_DISABLED,     /* a final reason that is also given for a loop already vectorized */
    EVENT_COMMENT,      /* on the verdict before it */
    EVENT_EXCUSED,      /* the miss that follows is none */
    EVENT_MISSED,
    EVENT_INTERLEAVED,
    EVENT_VECTORIZED,
} VectorizerEvent;

static inline bool event_is_verdict(VectorizerEvent event) {
    return event == EVENT_MISSED || event == EVENT_INTERLEAVED || event == EVENT_VECTORIZED;
}

/* How much a reason says, from least to most. A loop is explained by its most telling one. */
typedef enum {
    TELLS_NOTHING,
    TELLS_OF_NARROW_VECTORS, /* GCC found no vector as narrow as its last try */
    TELLS_THE_STAGE,         /* only where the analysis stopped */
    TELLS_A_SYMPTOM,         /* often follows from another reason */
    TELLS_THE_CAUSE,
} Telling;

/* What a record says about inlining a call. */
typedef enum {
    CALL_UNTOLD,
    CALL_PUT_OFF, /* by an early pass; a later one decides */
    CALL_REFUSED,
    CALL_INLINED,
    CALL_COPIED, /* GCC's note as it copies the body: the only trace of some decisions */
} CallEvent;

typedef struct {
    const char *name; /* LLVM's name for it, or how GCC's starts */
    VectorizerEvent event;
    Telling telling;
} VectorizerMessage;

/* These two answer for any name: what is not known is a reason. */
VectorizerMessage llvm_vectorizer_message(Text name);
VectorizerMessage gcc_vectorizer_message(Text name);
/* Whether GCC goes on to narrower vectors after this message. */
bool gcc_ends_a_try(Text name);
CallEvent call_event_of(Text kind, Text pass, Text name);
/* Whether it is of a kind that is many and says little. */
bool message_is_routine(Text name);
/* Whether LLVM writes such a remark even at -O0. */
bool llvm_pass_always_runs(Text pass, Text name);
/* Whether a success of this name leaves no loop: it was unrolled whole, or became a call. */
bool message_dissolves_loop(Text pass, Text name);
/* Whether it gives one of a function's sizes. */
bool message_is_size(Text name);

#endif
