/* Everything read from one set of paths. Readers fill private runs, which the loader merges in
 * input order; the result is never changed again. A run owns all that it holds. */
#ifndef OPTSCOPE_CORE_RUN_H
#define OPTSCOPE_CORE_RUN_H

#include "pypy/counters.h"
#include "pypy/jit.h"
#include "regexps/index.h"
#include "remarks/index.h"
#include "rpython/index.h"

/* From mildest to worst. */
typedef enum {
    PROBLEM_NOTICE, /* nothing was lost */
    PROBLEM_LOSS,   /* something was skipped or cut off */
    PROBLEM_FATAL,  /* a named file cannot be used, or a limit was passed */
} Severity;

typedef struct {
    Severity severity;
    uint64_t line; /* 0 if it is not about one line */
    StringId cause;
} Problem;

/* The families of data that an input can hold. */
typedef enum { FAMILY_REMARKS, FAMILY_REGEXPS, FAMILY_PYPY, FAMILY_RPYTHON } Family;

enum { INPUT_FORMATS_MOST = 8, INPUT_PROBLEMS_MOST = 20 };

typedef struct {
    StringId path;
    bool named;   /* given by the person, not found in a folder */
    bool resumes; /* a later slice of the previous input, until merged with it */
    const char *formats[INPUT_FORMATS_MOST];
    size_t format_count;
    unsigned families; /* a bit for each Family */
    uint64_t bytes, lines, records, skipped;
    StringId passed_over; /* why nothing in it was recognised, or NO_ID */
    ARRAY(Problem) problems;
    uint64_t unlisted_problems; /* those past INPUT_PROBLEMS_MOST */
} Input;

typedef struct {
    Interner strings;
    ARRAY(Input) inputs;
    CounterIndex counters;
    RemarkIndex remarks;
    RegexpIndex regexps;
    GraphIndex graphs;
    JitIndex jit;
    bool cancelled; /* loading stopped early, so every figure may be too low */
} Run;

Run *run_new(uint32_t sequence_length);
void run_free(Run *run);
void run_merge(Run *run, const Run *more);

/* Returns the new input's number. */
uint32_t run_add_input(Run *run, const char *path, bool named);
void run_add_problem(Run *run, uint32_t input, Severity severity, uint64_t line, Text cause);
void input_add_format(Input *input, const char *format);

bool run_has_problem(const Run *run, Severity at_least);
bool run_has_records(const Run *run);
/* Adds "path:line: cause". */
void run_describe_problem(const Run *run, const Input *input, const Problem *problem, Buffer *out);

static inline Text run_text(const Run *run, StringId id) {
    return interner_text(&run->strings, id);
}

/* NO_ID if no fact of the run uses the string. */
static inline StringId run_find(const Run *run, const char *string) {
    return interner_find(&run->strings, text_of(string));
}

static inline Text run_input_path(const Run *run, uint32_t input) {
    return run_text(run, run->inputs.items[input].path);
}

#endif
