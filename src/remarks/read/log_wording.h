/* The messages that compilers print, with the pass, name and arguments that a record would give.
 *
 * In a pattern, {Key} is an argument that reaches to the next fixed words, {#Key} a number, and
 * {/Key} one of GCC's numbered symbols. The key String adds to the fixed words. What stands in
 * [brackets] may be absent. Any text may follow a pattern that does not end in $. The first pattern
 * that matches counts. */
#ifndef OPTSCOPE_REMARKS_READ_LOG_WORDING_H
#define OPTSCOPE_REMARKS_READ_LOG_WORDING_H

#include "base/text.h"

typedef enum { LOG_LLVM, LOG_GCC, LOG_GO, LOG_COMPILER_COUNT } LogCompiler;

typedef struct {
    const char *pattern; /* NULL ends a list */
    const char *pass;
    const char *name; /* NULL if the message's own words name it */
    const char *kind; /* for a line that does not tell; NULL means Analysis */
} LogWording;

extern const LogWording log_llvm_wordings[], log_gcc_wordings[], log_go_wordings[];

enum { LOG_PARTS_MOST = 40 };

typedef struct {
    Text key; /* empty for fixed words */
    Text value;
} LogPart;

/* The parts borrow the message, and together are all of it. */
typedef struct {
    const LogWording *wording; /* NULL if none matched */
    LogPart parts[LOG_PARTS_MOST];
    size_t count;
} LogMatch;

void log_wording_match(LogCompiler compiler, Text message, LogMatch *match);
bool log_wording_knows(LogCompiler compiler, Text message);
/* The first argument with that key; its data is NULL if there is none. */
Text log_match_value(const LogMatch *match, const char *key);

#endif
