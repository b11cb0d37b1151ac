/* V8 regexp bytecode traces, counted and not stored.
 *
 * A variant is one compiled form of a pattern, and an instruction is a pc in a variant. Every
 * step of a trace begins one window: its instruction and the next `sequence_length` of its run,
 * padded with NO_ID where the run ends. Instruction counts, jumps, loops and sequences all follow
 * from how often each window occurred. Only each variant's longest run is kept, up to a bound. */
#ifndef OPTSCOPE_REGEXPS_INDEX_H
#define OPTSCOPE_REGEXPS_INDEX_H

#include "base/error.h"
#include "core/merge.h"
#include "core/run.h"
#include "regexps/callers.h"
#include "regexps/heat.h"
#include "regexps/streaks.h"

enum {
    SEQUENCE_LENGTH_DEFAULT = 7,
    SEQUENCE_LENGTH_MOST = 16,
    REPLAY_STEPS_MOST = 50000,
    RECENT_PLACES = 1 << 13,
};

typedef uint32_t InstructionId;
typedef uint32_t VariantId;

/* An instruction as the trace prints it; the text is the opcode and its operands. */
typedef struct {
    uint32_t pc;
    StringId text;
} RegexpCode;

typedef enum {
    OPCODE_OTHER,
    OPCODE_SUCCEED,
    OPCODE_FAIL,
    OPCODE_BACKTRACK,
    OPCODE_SCAN,  /* a fused loop: one step, however far it moves */
    OPCODE_LIMIT, /* jumps when a repetition has reached its maximum */
} OpcodeRole;

typedef struct {
    VariantId variant;
    uint32_t pc;
    StringId text, opcode;
    OpcodeRole role;
} Instruction;

typedef struct {
    InstructionId instruction;
    int32_t position;
    uint32_t depth;     /* of the backtrack stack */
    uint32_t character; /* V8's current-character register: up to four packed characters */
} RegexpStep;

/* The size of one run. `steps` is 0 when there was no such run. */
typedef struct {
    uint64_t steps;
    int32_t lowest, highest; /* positions visited */
    StringId subject;        /* NO_ID in the older dialect */
    bool subject_cut;
} MatchExtent;

typedef struct {
    MatchExtent extent;
    ARRAY(RegexpStep) steps; /* the first REPLAY_STEPS_MOST */
    Heat heat;               /* of all its steps */
} KeptMatch;

/* What one run did at the target of a backward jump, or in a fused scan. */
typedef struct {
    InstructionId head;
    Pass widest;         /* the longest stretch that it went over without being started again */
    uint64_t iterations; /* those that moved forwards */
} LoopWork;

typedef ARRAY(LoopWork) LoopWorks;

typedef struct {
    Growth growth;
    MatchExtent extent;
    LoopWorks loops; /* the busiest first; none unless the growth is superlinear or steep */
} GrowthEvidence;

typedef struct {
    StringId pattern; /* NO_ID if neither a header nor a listing names it */
    VariantId next_of_pattern;
    bool listed;
    uint32_t max_stack;
    uint64_t runs;
    MatchExtent densest;     /* most steps per character */
    MatchExtent hung;        /* the longest run that never finished */
    GrowthEvidence steepest; /* the run with the worst growth */
    Streaks streaks;
    KeptMatch worst; /* most steps */
} Variant;

typedef struct {
    uint64_t count;
    /* The window that last came a step later, and the instruction that ends it. */
    uint32_t next;
    InstructionId next_end;
} WindowTally;

/* Which variants have each code, for the runs that name no pattern. It is filled on demand. */
typedef struct {
    KeySet codes;
    IdArray counts, latest; /* by code: how many instructions have it, and the last of them */
    IdArray earlier;        /* by instruction: the one before it with the same code */
} Holders;

typedef struct {
    uint32_t sequence_length;
    KeySet patterns;
    IdArray first_variants; /* by pattern */
    ARRAY(Variant) variants;
    size_t further_forms; /* the variants of named patterns, besides each one's first */
    KeySet places;        /* (variant, pc), numbered as `instructions` */
    ARRAY(Instruction) instructions;
    InstructionId recent_places[RECENT_PLACES]; /* guesses that spare most looks into `places` */
    Holders holders;
    KeySet opcodes;
    KeySet windows;
    ARRAY(WindowTally) window_tallies;
    uint64_t steps;
    RegexpCallers callers;
} RegexpIndex;

/* Code that ran together or was listed together, and so belongs to one variant. */
typedef struct {
    StringId pattern;
    const RegexpCode *codes;
    size_t count;
    InstructionId *ids; /* filled by regexp_index_place */
    VariantId variant;  /* likewise */
} Placement;

/* Puts the code in the pattern's first variant that agrees with it, or in a new one. Returns how
 * many codes were placed: fewer than all only if they disagree among themselves. */
size_t regexp_index_place(RegexpIndex *index, Interner *strings, Placement *placement);
/* Counts the windows that start at each of the first `count` of these consecutive steps. */
void regexp_index_count_windows(RegexpIndex *index, const InstructionId *steps, size_t count);
/* False, with the cause, once the index has outgrown a limit. */
bool regexp_index_within_limits(const RegexpIndex *index, Error *error);
void regexp_index_merge(RegexpIndex *index, Interner *strings, const RegexpIndex *more,
                        const MergeMap *map);
void regexp_index_free(RegexpIndex *index);

static inline const InstructionId *regexp_window(const RegexpIndex *index, uint32_t window) {
    return KEYSET_AT(&index->windows, InstructionId, (size_t)window * (index->sequence_length + 1));
}

/* Opcode names change between versions, so counting relies only on these few. */
OpcodeRole opcode_role(Text opcode);

int64_t match_extent_characters(const MatchExtent *extent);
double match_extent_density(const MatchExtent *extent);
/* Replaces `best` if the candidate took more steps per character. */
void match_extent_keep_denser(MatchExtent *best, const MatchExtent *candidate);
void kept_match_free(KeptMatch *match);

extern const Producer v8_producer;

static inline RegexpIndex *run_regexps(const Run *run) {
    return run->indexes[DOMAIN_REGEXPS];
}

#endif
