/* Sequences of consecutive opcodes, counted from a trace's windows. */
#ifndef OPTSCOPE_REGEXPS_ANALYSIS_SEQUENCES_H
#define OPTSCOPE_REGEXPS_ANALYSIS_SEQUENCES_H

#include "regexps/analysis/profile.h"

enum { SEQUENCES_MOST = 8000000 };

typedef enum {
    /* Every window, as it ran. */
    SEQUENCES_IN_ORDER,
    /* As V8's own script counts: only windows that another step follows, each rotated to start at
     * its lowest pc, so that all the phases of a loop fall together. */
    SEQUENCES_ROTATED,
    /* Only the iterations of tight loops, each once, from its lowest pc. */
    SEQUENCES_CYCLES,
} SequenceStyle;

/* A node of a trie: its parent's opcodes, and one more. */
typedef struct {
    uint32_t parent; /* NO_ID for length 1 */
    StringId opcode;
    uint32_t length;
    uint64_t count;       /* 0 for what is only the start of rotated sequences */
    uint64_t loops;       /* times that the next step returned to its first pc */
    uint64_t loops_below; /* in order: times that this step or a later one in the window did */
    uint64_t iterations;  /* in order: times that it ran as a cycle */
    uint64_t separate;    /* rotated: times that it ran in the order written, without overlap */
} Sequence;

typedef struct {
    const Sequence *items; /* parents first */
    uint32_t count;
    uint64_t steps; /* of the patterns counted */
    bool too_many;  /* past SEQUENCES_MOST, and so incomplete */
} Sequences;

/* Of the scope's patterns. The result is in the arena. */
Sequences sequences_count(const Scope *scope, SequenceStyle style, Arena *arena);
/* Adds the opcodes, joined by " --> ". */
void sequence_add_name(const Study *study, const Sequences *sequences, uint32_t id, Buffer *out);

typedef struct {
    InstructionId start;
    uint64_t count, loops;
} SequencePlace;

typedef ARRAY(SequencePlace) SequencePlaces;

/* Where the sequence of that name ran. The caller frees the array. */
SequencePlaces sequence_places(const Scope *scope, SequenceStyle style, Text name);

#endif
