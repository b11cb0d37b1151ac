/* Where the time went, in the terms of the source: functions, lines, calls and loops. Strings are
 * the run's. */
#ifndef OPTSCOPE_PROFILE_TIMED_H
#define OPTSCOPE_PROFILE_TIMED_H

#include "base/sampling.h"
#include "machine/origin.h"

/* Unknown without a profile, or without the binary or its debug information. */
typedef struct {
    Time time;
    bool is_known;
} MaybeTime;

/* A place in one function's code, both as a compiler names them. */
typedef struct {
    StringId symbol; /* NO_ID for that place in all functions */
    CodePlace place;
} CodeSpot;

/* A function with the clones that the compiler made of it, or all the unnamed code of a binary. */
typedef struct {
    StringId binary;  /* its path; or a name in brackets, such as [kernel] */
    StringId symbol;  /* NO_ID for the unnamed code */
    StringId problem; /* why not more is known of the binary, and what to do; or NO_ID */
    uint32_t input;
    bool is_system; /* not of the person's own build */
    Time time;
    CodePlace start;
    uint32_t hottest_line; /* among the Timing's lines, with a number if any has one */
    uint32_t instructions; /* 0 if its code was not read */
} TimedFunction;

/* The samples of one function whose innermost frame is on one line. A line that only makes a call,
 * inlined or not, has none. */
typedef struct {
    uint32_t function;
    StringId file; /* NO_ID without debug information */
    StringId name; /* the file, from the folder in which it was compiled if it lies there */
    uint32_t line; /* 0 for code that the compiler gave no line */
    Time time;
} TimedLine;

/* Whether a loop holds others, if the compiler said so. */
typedef enum { DEPTH_UNKNOWN, DEPTH_INNERMOST, DEPTH_OUTER } LoopDepth;

/* Places in a loop's body. They tell it from another loop that the compiler named by the same
 * place, as it does all `for` loops in Rust. */
typedef struct {
    const CodePlace *items;
    size_t count;
} Landmarks;

/* The caller gives the first four, and the rest is filled in. */
typedef struct {
    CodeSpot spot;
    LoopDepth depth;
    Landmarks landmarks; /* if it has some, it is only the machine loops that hold one */
    /* If its function may be inlined after the compiler's verdict, as with LTO: the name that
     * debug information without symbols has for that function. Otherwise empty. */
    Text plain_name;
    MaybeTime whole;   /* with its inner loops and inlined calls */
    Time own;          /* without the inner loops that were asked about too */
    uint32_t outer;    /* the nearest of the loops asked about that it lies in, or NO_ID */
    uint32_t function; /* among the Timing's; NO_ID if that has no samples */
    StringId inlined;  /* the function whose source has the loop, if that is another; or NO_ID */
    bool is_estimated; /* the machine code has no loop for it, so its time is that of some lines */
} TimedLoop;

typedef enum {
    EXTENT_FUNCTION, /* its machine code; the place only tells functions of one name apart */
    EXTENT_LINE,     /* the code whose innermost frame is on the line */
    EXTENT_CALL,     /* what was inlined for the call at that line and column */
} Extent;

typedef struct {
    StringId event;    /* as the recording names it */
    StringId quantity; /* what that counts, such as cycles */
    Time total;
    ARRAY(TimedFunction) functions;
    ARRAY(TimedLine) lines;
    bool has_chains;
    uint32_t unknown_caller; /* the function that stands where a chain breaks off, or NO_ID */
    bool lacks_lines;        /* of some of the person's own code that has samples */
} Timing;

#endif
