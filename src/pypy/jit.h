/* What PyPy's JIT logged: its traces, its attempts at tracing, and the time in each section.
 * Every fact belongs to the log of one process, since a forked process repeats its parent's
 * counts. A count is JIT_UNKNOWN where the log does not give it. Locations stay text until
 * jit_location.h takes them apart. */
#ifndef OPTSCOPE_PYPY_JIT_H
#define OPTSCOPE_PYPY_JIT_H

#include "core/merge.h"

/* Records all that the JIT views use. It holds a %, so it is no printf format. */
#define JIT_LOG_SETTING                                                                            \
    "PYPYLOG=jit-log-opt,jit-backend-counts,jit-summary,jit-tracing,jit-abort-longest,"            \
    "jit-invalidate,jit-backend-addr:run.%d.log"

enum { JIT_UNKNOWN = -1 };

/* One instant on the log's clock and on perf's. data/capture/sitecustomize.py writes these. */
typedef struct {
    uint64_t tick, nanoseconds;
} JitClockMark;

typedef struct {
    uint32_t input;
    uint32_t first_trace, trace_count;
    bool has_attempts; /* jit-tracing was on, so every abort is known */
    bool has_counts;
    uint64_t ticks;          /* from the first section marker to the last */
    double ticks_per_second; /* 0 if no summary calibrates them */
    uint64_t last_tick;
    uint32_t first_moment, moment_count;
    bool has_collections; /* the collector's sections were on */

    /* These are 0 unless --run captured it. */
    uint64_t process;
    uint64_t capture; /* the same for the first process of each of the runs of --runs */
    JitClockMark first_mark, last_mark;
} JitLog;

typedef enum {
    JIT_OP_BYTECODE, /* a debug_merge_point: what follows it implements one bytecode */
    JIT_OP_LABEL,
    JIT_OP_JUMP,
    JIT_OP_GUARD,
    JIT_OP_CALL,
    JIT_OP_ALLOCATION,
    JIT_OP_BOOKKEEPING, /* next to no machine code */
    JIT_OP_OTHER,
} JitOpKind;

typedef struct {
    JitOpKind kind;
    uint32_t offset; /* of its machine code; NO_ID if the log gives none */
    union {
        struct {
            StringId location;
            uint32_t depth; /* of inlining */
        };
        struct {
            StringId result, name, arguments; /* `result` may be NO_ID */
            union {                           /* NO_ID if there is none, or not in this log */
                uint32_t label;               /* of a label or a jump */
                uint32_t bridge;              /* of a guard: the trace that its failures run */
                StringId descr;               /* of the rest */
            };
        };
    };
} JitOp;

typedef struct {
    uint64_t token;
    uint32_t trace;
    int64_t count;
} JitLabel;

typedef enum {
    JIT_TRACE_LOOP,
    JIT_TRACE_ENTRY, /* an "entry bridge": a way in from the interpreter that does not loop */
    JIT_TRACE_BRIDGE,
    JIT_TRACE_HEADLESS, /* the log lacks its header */
} JitTraceKind;

/* Whether the interpreter enters it, and not another trace's guard. */
static inline bool jit_trace_is_root(JitTraceKind kind) {
    return kind == JIT_TRACE_LOOP || kind == JIT_TRACE_ENTRY;
}

/* Where a trace's machine code lies. The operations are followed by the code for failing guards,
 * and by the slow paths of allocations and of conditional calls. */
typedef struct {
    uint64_t start; /* the operations' offsets count from here; 0 if it is not known */
    uint64_t operations_end, end;
    uint64_t tick; /* when it was ready to run */
} JitCode;

typedef struct {
    JitTraceKind kind;
    JitCode code;
    uint32_t log;
    uint64_t line;     /* of the input */
    uint64_t id;       /* a loop's number, or a bridge's guard's address; neither is unique */
    StringId location; /* from a loop's header, or NO_ID */
    uint32_t first_op, op_count;
    uint32_t first_label, label_count;
    uint32_t parent; /* the earlier trace that holds a bridge's guard, or NO_ID */
    int64_t count;   /* entries at its top */
    bool damaged;
    uint32_t invalidations; /* how often code had been thrown away before it was compiled */
    StringId invalidated;   /* the field whose change did so last, or NO_ID */
} JitTrace;

/* The attempts at tracing that went the same way. Any of the strings may be NO_ID. */
typedef struct {
    uint32_t log;
    StringId reason;      /* for aborting, as its counter is named; NO_ID if they compiled */
    StringId first, last; /* locations */
    StringId field;       /* that the traced code wrote, although the JIT took it for constant */
    StringId longest;     /* the location of the largest function in too long a trace */
} JitAttemptKey;

typedef struct {
    JitAttemptKey key;
    uint64_t count;
} JitAttempt;

/* All the sections of one name. */
typedef struct {
    uint32_t log;
    StringId name;
    uint64_t count;
    uint64_t ticks, own_ticks; /* with and without the sections inside */
} JitSection;

/* What a process can be doing. Only samples tell the first four apart. */
typedef enum {
    ACTIVITY_UNTOLD,
    ACTIVITY_COMPILED, /* running a trace's own instructions */
    ACTIVITY_CALLS,    /* in what a trace called */
    ACTIVITY_INTERPRETER,
    ACTIVITY_COLLECTOR,
    ACTIVITY_COMPILING,
    ACTIVITY_LOGGING,
    ACTIVITY_STARTING, /* up to the first mark of the clock */
    ACTIVITY_COUNT,
} JitActivity;

/* From this tick to that of the next, the open sections show this activity. */
typedef struct {
    uint64_t tick;
    JitActivity activity;
    uint32_t attempt; /* while compiling; NO_ID if it is not known */
} JitMoment;

typedef enum {
    JIT_EVENT_TRACING,
    JIT_EVENT_COMPILED,
    JIT_EVENT_ABORTED,
    JIT_EVENT_KINDS
} JitEventKind;

/* When something happened, in ticks since its log's first marker. Only tracing takes time. */
typedef struct {
    uint32_t log;
    JitEventKind kind;
    uint64_t start, end;
} JitEvent;

/* Each array is in the order of the logs. */
typedef struct {
    ARRAY(JitLog) logs;
    ARRAY(JitTrace) traces;
    ARRAY(JitOp) ops;
    ARRAY(JitLabel) labels;
    ARRAY(JitAttempt) attempts;
    ARRAY(JitSection) sections;
    ARRAY(JitMoment) moments;
    ARRAY(JitEvent) events;
} JitIndex;

void jit_index_merge(JitIndex *index, const JitIndex *more, const MergeMap *map);
void jit_index_free(JitIndex *index);

static inline bool jit_op_has_descr(const JitOp *op) {
    bool holds_other = op->kind == JIT_OP_BYTECODE || op->kind == JIT_OP_LABEL ||
                       op->kind == JIT_OP_JUMP || op->kind == JIT_OP_GUARD;
    return !holds_other && op->descr != NO_ID;
}

/* Whether it becomes machine code. */
static inline bool jit_op_is_work(const JitOp *op) {
    return op->kind != JIT_OP_BYTECODE && op->kind != JIT_OP_BOOKKEEPING &&
           op->kind != JIT_OP_LABEL;
}

/* Unknown if either is. */
static inline int64_t jit_count_sum(int64_t a, int64_t b) {
    if (a == JIT_UNKNOWN || b == JIT_UNKNOWN)
        return JIT_UNKNOWN;
    return a > INT64_MAX - b ? INT64_MAX : a + b;
}

#endif
