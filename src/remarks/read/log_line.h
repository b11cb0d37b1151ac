/* One line of a build log, taken apart. What follows a remark's place is its *tail*, such as
 * "missed: couldn't vectorize loop" or "remark: hoisting add [-Rpass=licm]". */
#ifndef OPTSCOPE_REMARKS_READ_LOG_LINE_H
#define OPTSCOPE_REMARKS_READ_LOG_LINE_H

#include "remarks/read/log_wording.h"

typedef enum {
    LOG_LINE_OTHER,
    LOG_LINE_CLANG,       /* place: remark: message [flag] */
    LOG_LINE_CLANG_START, /* the same without the flag, which may end a later line */
    LOG_LINE_TOOL,        /* remark: place: message, or a linker's place: message */
    LOG_LINE_UNMARKED,    /* place: message, in words that we do not know; it may be a linker's */
    LOG_LINE_RUSTC,       /* note: place pass (kind): message */
    LOG_LINE_GCC,         /* place: optimized: message */
    LOG_LINE_GCC_NOTE,    /* a note that may as well belong to a warning */
    LOG_LINE_GO,          /* place: message */
    LOG_LINE_DIAGNOSTIC,  /* an ordinary warning or error */
    LOG_LINE_MIXED,       /* two compilers wrote it at once */
    LOG_LINE_ENTERING,    /* a folder, which is the place's file */
    LOG_LINE_LEAVING,
} LogLineKind;

/* Whether such a line can be the first of ours in a log, or the first under a new prefix. */
static inline bool log_kind_starts_block(LogLineKind kind) {
    return kind != LOG_LINE_OTHER && kind != LOG_LINE_UNMARKED && kind != LOG_LINE_DIAGNOSTIC &&
           kind != LOG_LINE_MIXED;
}

typedef struct {
    Text file; /* empty if there is no place */
    uint32_t line, column;
} LogPlace;

/* It borrows the line. */
typedef struct {
    LogLineKind kind;
    size_t start; /* what stands before is a collector's prefix */
    LogPlace place;
    Text tail;
} LogLine;

LogLine log_line_parse(Text line);
/* The kind of a line that is just "file:line:column: tail". */
LogLineKind log_kind_of_tail(Text tail, Text file);
/* Takes ":line:column", ":line" or "(line,column)". */
bool log_take_position(Text *text, LogPlace *place);

typedef struct {
    LogCompiler compiler;
    const char *kind; /* as in a record; NULL if the tail does not tell */
    Text pass;        /* its data is NULL if the tail does not tell */
    Text message;
    int64_t hotness; /* negative if absent */
    bool is_rustc;
} LogTail;

/* For the tail of a remark. A tool's has "remark: " put before it. */
LogTail log_tail_parse(Text tail);
/* Whether the text ends in one of clang's flags, such as [-Rpass=inline]. */
bool log_ends_in_flag(Text text);

#endif
