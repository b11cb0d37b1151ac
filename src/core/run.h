/* Everything read from one set of paths. Readers fill private runs, which the loader merges in
 * input order; the result is never changed again. A run owns all that it holds. */
#ifndef OPTSCOPE_CORE_RUN_H
#define OPTSCOPE_CORE_RUN_H

#include "base/cancel.h"
#include "base/error.h"
#include "core/merge.h"
#include "core/setting.h"
#include "input/language.h"
#include "input/sources.h"

#include <assert.h>
#include <time.h>

typedef struct Domain Domain; /* domain.h */

/* Where a domain's index stands in a run, and its cache in a study. */
typedef enum {
    DOMAIN_REMARKS,
    DOMAIN_REGEXPS,
    DOMAIN_PYPY,
    DOMAIN_RPYTHON,
    DOMAIN_PROFILE,
    DOMAIN_COUNT
} DomainId;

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

/* A program whose output we read. Each is a constant of its subject, known by its address. */
typedef struct {
    const char *name;
} Producer;

enum { INPUT_FORMATS_MOST = 8, INPUT_PROBLEMS_MOST = 20 };

typedef struct {
    StringId path;
    bool named;   /* given by the person, not found in a folder */
    bool resumes; /* a later slice of the previous input, until merged with it */
    const char *formats[INPUT_FORMATS_MOST];
    size_t format_count;
    unsigned domains; /* a bit for each DomainId that it added to */
    /* As the first reader that knew them said. */
    const Producer *producer; /* NULL if nothing was recognised */
    Language language;
    time_t modified; /* 0 if it is no regular file */
    uint64_t bytes, lines, records, skipped;
    StringId passed_over; /* why nothing in it was recognised, or NO_ID */
    ARRAY(Problem) problems;
    uint64_t unlisted_problems; /* those past INPUT_PROBLEMS_MOST */
} Input;

typedef struct {
    Interner strings;
    ARRAY(Input) inputs;
    const Domain *const *domains;
    void *indexes[DOMAIN_COUNT]; /* each domain has an accessor with its index's type */
    bool finished;
    bool cancelled; /* loading stopped early, so every figure may be too low */
} Run;

/* `domains` is by DomainId. */
Run *run_new(const Domain *const *domains, const Settings *settings);
void run_free(Run *run);
void run_merge(Run *run, const Run *more);
/* Completes the indexes after the last merge. A second call does nothing. */
void run_finish(Run *run, const SourceSearch *search, const Cancel *cancel);

/* Returns the new input's number. */
uint32_t run_add_input(Run *run, const char *path, bool named);
void run_add_problem(Run *run, uint32_t input, Severity severity, uint64_t line, Text cause);
bool input_has_format(const Input *input, const char *format);
void input_add_format(Input *input, const char *format);

/* False, with the cause, once an index has outgrown a limit. */
bool run_is_within_limits(const Run *run, Error *error);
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

/* With its slash; empty for an input in the current folder. */
Text run_input_folder(const Run *run, uint32_t input);

static inline bool input_holds(const Input *input, DomainId domain) {
    return (input->domains & 1U << domain) != 0;
}

#endif
