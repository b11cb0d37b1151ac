/* What each different tail of a log says, as the parts of a remark. Set `run` and `tails`, and end
 * with log_meanings_free. */
#ifndef OPTSCOPE_REMARKS_READ_LOG_MEANING_H
#define OPTSCOPE_REMARKS_READ_LOG_MEANING_H

#include "remarks/read/gcc_message.h"
#include "remarks/read/log_wording.h"

typedef struct {
    bool is_made, is_routine, is_rustc;
    LogCompiler compiler;
    Remark remark; /* with no location; an unknown symbol is empty, and an unknown pass NO_ID */
    int64_t hotness;
    VectorizerEvent event; /* of LLVM's */
    uint32_t twin;         /* for log_meaning_in_pass, or 0 */
} LogMeaning;

typedef struct {
    Run *run;
    const Interner *tails;
    ARRAY(LogMeaning) list; /* by tail, and then the twins */
    IdArray arguments;
    GccMessage gcc;
} LogMeanings;

void log_meaning_make(LogMeanings *meanings, uint32_t tail);

/* The result moves when a twin is added. */
static inline const LogMeaning *log_meaning(LogMeanings *meanings, uint32_t tail) {
    if (tail >= meanings->list.count || !meanings->list.items[tail].is_made)
        log_meaning_make(meanings, tail);
    return &meanings->list.items[tail];
}

/* A tail that means the same, but comes from that pass; a tail has only one such twin.
 * No tail may be added after this. */
uint32_t log_meaning_in_pass(LogMeanings *meanings, uint32_t tail, StringId pass);
void log_meanings_free(LogMeanings *meanings);

#endif
