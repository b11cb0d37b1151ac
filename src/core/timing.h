/* Where the time went, in the terms of the source: functions, lines, calls and loops. The domain
 * that reads profiles gives a run its Timing, and any other can ask it. Strings are the run's.
 * No answer needs the sources. */
#ifndef OPTSCOPE_CORE_TIMING_H
#define OPTSCOPE_CORE_TIMING_H

#include "base/sampling.h"
#include "core/findings.h"

/* A smaller share of the time is not worth a finding. */
enum { TIME_WORTH_PERCENT = 1 };

#define TIMING_FUNCTIONS_VIEW "profile"
#define TIMING_LINES_VIEW "lines"

/* Unknown without a profile, or without the binary or its debug information. */
typedef struct {
    Time time;
    bool is_known;
} MaybeTime;

typedef struct {
    StringId file; /* NO_ID if there is none */
    uint32_t line, column;
} CodePlace;

#define NO_CODE_PLACE ((CodePlace){NO_ID, 0, 0})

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

/* The samples of one function whose innermost frame is on one line. */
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

typedef struct Timing {
    StringId event;    /* as the recording names it */
    StringId quantity; /* what that counts, such as cycles */
    Time total;
    ARRAY(TimedFunction) functions;
    ARRAY(TimedLine) lines;
    bool lacks_lines; /* of some of the person's own code that has samples */

    MaybeTime (*measure)(Study *study, CodeSpot spot, Extent extent);
    /* Each must be another loop, with its own spot or landmarks. `line_loops` gets, for each line,
     * the innermost of these loops that has the most of its time, or NO_ID. */
    void (*measure_loops)(Study *study, TimedLoop *loops, size_t count, uint32_t *line_loops);
    /* The function that the symbol names or is a clone of; NO_ID if it has no samples. */
    uint32_t (*find_function)(Study *study, StringId symbol);
} Timing;

/* What another domain has to say about code that takes time. `line` is NO_ID for a whole function.
 */
typedef struct {
    void (*describe)(Study *study, uint32_t function, uint32_t line, Detail *detail);
    void (*links)(Study *study, uint32_t function, uint32_t line, Links *links);
} Commentary;

MaybeTime study_time(Study *study, CodeSpot spot, Extent extent);

/* Demangled; for unnamed code, where it is. */
void timed_function_add_name(Buffer *out, Study *study, const TimedFunction *function);
/* To its lines. */
Link timed_function_link(Study *study, const TimedFunction *function, Arena *arena);
/* Never a file that another domain knows to be only a namesake. */
const SourceFile *timed_line_source(Study *study, const TimedLine *line);
/* As finding_place does. */
void finding_place_line(Findings *findings, Finding *finding, Study *study, const TimedLine *line);

/* Of all the samples of the profile's event, each weighed by its period. */
double time_percent(const Run *run, Time time);
/* Whether both runs have a profile, and in one unit. */
bool time_is_comparable(const Run *a, const Run *b);
/* Adds the share, as in "53.5%". */
void time_add_share(Buffer *out, const Run *run, Time time);
/* Adds how the time changed, as in "85% less time (836 to 124 samples)", or that it did not. */
void time_add_change(Buffer *out, Time a, Time b);

/* For a finding on a row of a comparison that has both times: adds that to its words, and gives
 * it the larger of the two shares. */
void time_set_row_change(Findings *findings, Finding *finding,
                         const Scope scopes[static SIDE_COUNT], Table *comparison, Row row);

/* How well a profile's path fits a compiler's name for a file: the number of components that they
 * end with in common, or TIMING_SAME_FILE if one is wholly the ending of the other. */
enum { TIMING_SAME_FILE = 1000 };
size_t timing_path_fit(Text path, Text name);

#define SAMPLES_COLUMN(priority, kind, added)                                                      \
    {                                                                                              \
        .name = "samples", .heading = "Samples", .help = "perf's samples; null without a profile", \
        .unit = UNIT_COUNT, .role = (kind), .rank = (priority), .better = BETTER_LOWER,            \
        .edition = (added), .null = NULL_IS_UNRECORDED                                             \
    }
#define TIME_COLUMN(priority, added)                                                               \
    {                                                                                              \
        .name = "time_percent", .heading = "Time",                                                 \
        .help = "Its share of the profile, without calls that were not inlined",                   \
        .unit = UNIT_PERCENT, .role = ROLE_SHARE, .rank = (priority), .edition = (added),          \
        .is_heat = true, .null = NULL_IS_UNRECORDED                                                \
    }

/* For a view with those two columns: shows them only if there is a profile, and then opens the view
 * by time. */
void time_rank_table(Table *table, const Run *run);
Cell time_samples_cell(MaybeTime time);
Cell time_percent_cell(const Run *run, MaybeTime time);

#endif
