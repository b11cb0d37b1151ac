/* The programs that a C compiler's driver will start, as it prints them for -###. They tell what a
 * command means after @files, aliases and defaults, so that we need no list of the driver's flags.
 * Everything here is in the plan's arena. */
#ifndef OPTSCOPE_REMARKS_RECIPES_JOBS_H
#define OPTSCOPE_REMARKS_RECIPES_JOBS_H

#include "core/recipe.h"

typedef enum { JOB_OTHER, JOB_PREPROCESS, JOB_COMPILE, JOB_LINK } JobKind;

typedef struct {
    JobKind kind;
    size_t position; /* among the jobs */
    WordList words;
    bool is_frontend;   /* clang -cc1, or GCC's cc1 and the like */
    const char *source; /* the person's file that it works on, perhaps by way of an earlier job */
    const char *output; /* NULL if it names none */
} CompilerJob;

typedef ARRAY(CompilerJob) CompilerJobs;

/* Asks the driver, and leaves its answer in the plan's `memo`. */
CompilerJobs jobs_ask(CapturePlan *plan);
/* Those of the plan's `memo`. */
CompilerJobs jobs_listed(CapturePlan *plan);
/* The first of that kind, or NULL. */
const CompilerJob *jobs_find(const CompilerJobs *jobs, JobKind kind);

/* The last word that matches a shell pattern, and the word after it; or NULL. */
const char *job_word(const CompilerJob *job, const char *pattern);
const char *job_value(const CompilerJob *job, const char *pattern);

/* Takes out the flags with which a build strips its programs, since a profile needs their symbols
 * and lines. A command that the person typed is left as it is. */
void jobs_keep_symbols(CapturePlan *plan);
/* What clang and GCC share: the notes, the subjects, and turning ccache off. */
void jobs_prepare(CapturePlan *plan, const CompilerJobs *jobs);
/* Whether the command makes machine code, which a profile needs lines for, and not just text.
 * GCC's precompiled header counts, since it is used only by code with the same -g. */
bool jobs_make_binary(const CompilerJobs *jobs);
/* Adds a record of the job's source, or one that the linker wrote. Its name ends in `ending`. */
CapturedFile *jobs_add_record(CapturePlan *plan, const CompilerJob *job, const char *path,
                              const char *ending);

#endif
