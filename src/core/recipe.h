/* How a command is made to write what a domain reads. A recipe changes a plan; src/capture makes
 * the plan, runs it and frees it. */
#ifndef OPTSCOPE_CORE_RECIPE_H
#define OPTSCOPE_CORE_RECIPE_H

#include "base/arena.h"
#include "base/error.h"
#include "base/process.h"

#include <time.h>

/* One of the command's streams, sent to a file because it holds the capture. */
typedef struct {
    const char *path; /* NULL if none is */
    int descriptor;
    /* The other lines are shown. `in_record` is the function's own, and starts as false. */
    bool (*is_captured)(Text line, bool *in_record);
} Diversion;

/* See core/captured.h for subjects. */
typedef struct {
    const char *path; /* where the command left it */
    const char *name; /* for it in a kept folder; it may have folders */
    const char *subject;
    WordList made_from;  /* more subjects, whose next capture makes this one out of date */
    const char *product; /* the object or program that was compiled with it, or NULL */
    const char *flags;   /* of the compiler, from build_add_flag_to_keep; or NULL */
    size_t group;        /* the files of one group mean the same source by a name */
} CapturedFile;

/* From --pattern and --subject. The subject may be NULL. */
typedef struct {
    const char *pattern, *subject;
} GivenPattern;

typedef ARRAY(GivenPattern) GivenPatterns;

typedef struct CapturePlan CapturePlan;

/* Its strings are literals, the person's own words, or in its arena. */
struct CapturePlan {
    WordList words;
    size_t program;     /* the word that names it, after any launcher such as ccache */
    WordList variables; /* NAME=VALUE; the last of a name counts */
    const char *folder; /* private, and empty at first */
    const char *tools;  /* a private folder, which is the same each time that the command runs */
    struct timespec started;  /* by the file system's clock */
    struct timespec compiled; /* when the sources were read; the same, unless it only links */
    /* For a compiler that a build has started, the folder where that build began; else NULL. */
    const char *build_folder;

    bool builds;
    bool starts_compilers; /* as make does; see capture/build.h */
    bool makes_no_code;    /* as gcc -E or go version, which a build runs as they are */
    bool takes_no_input;   /* so that our standard input is left for the program */
    bool samples_programs; /* so they are kept with the capture, as are their sources */
    bool is_private;       /* the capture may hold the program's data */
    Diversion diversion;
    const char *joined_pipe, *joined_file; /* see plan_joined_file */
    const char *note;                      /* said before the command runs */
    const char *warning;                   /* on what was captured */
    /* Of the person's programs that were sampled, the newest; and a source that is newer still. */
    const char *newest_program, *unbuilt_source;
    const char *if_nothing; /* said if it succeeds and captures nothing */

    WordList subjects; /* what the command captures anew, as far as is known before it runs */
    const char *command_subject; /* one of them, which stands for the whole command line */
    /* Shell patterns for the names that such captures have in a folder without an index. */
    WordList usual_names;
    const char *source_folder; /* where the records' paths start, if not in the current folder */
    WordList linked; /* the objects and libraries that it links; its items are in the arena */
    /* Optional: called every few seconds while the command runs. */
    void (*show_progress)(const CapturePlan *plan, uint64_t seconds);
    /* Fills `files` after the command. NULL if it can leave none. */
    bool (*gather)(CapturePlan *plan, Error *error);
    ARRAY(CapturedFile) files;
    Text memo; /* what `prepare` found out, for `gather` */
    Arena arena;
};

typedef struct {
    /* Shell patterns for the program's name, without a folder or a version. NULL for any program
     * that no other recipe knows. */
    const char *const *programs;
    /* False, with the remedy, if the command should not be run. NULL for a build tool. */
    bool (*prepare)(CapturePlan *plan, Error *error);
    bool builds; /* so a run that fails has only part of what one that succeeded had */
} Recipe;

/* The last argument that matches a shell pattern: its position, or 0. */
size_t plan_find(const CapturePlan *plan, const char *pattern);
/* Puts words before that position. The list ends with NULL. */
void plan_insert(CapturePlan *plan, size_t position, const char *const *words);
void plan_remove(CapturePlan *plan, size_t position);
#define PLAN_INSERT(plan, position, ...)                                                           \
    plan_insert((plan), (position), (const char *const[]){__VA_ARGS__, NULL})
/* Before the person's arguments, which so have the last word. */
#define PLAN_ADD_FLAGS(plan, ...) PLAN_INSERT((plan), (plan)->program + 1, __VA_ARGS__)

/* What the command would get; empty if it is not set. */
Text plan_variable(const CapturePlan *plan, const char *name);
void plan_set(CapturePlan *plan, const char *name, const char *value);
/* Puts the folder of tools first in a variable such as PATH. */
void plan_search_tools(CapturePlan *plan, const char *name);

/* These return the file's path; all but the first NULL on failure. */
const char *plan_capture_path(CapturePlan *plan, const char *name);
const char *plan_write_tool(CapturePlan *plan, const char *name, const char *contents,
                            Error *error);
const char *plan_write_tool_bytes(CapturePlan *plan, const char *name, Text contents, Error *error);
/* For a producer that writes one file anew for each source: all that is written to the returned
 * path ends up in the capture of that name. */
const char *plan_joined_file(CapturePlan *plan, const char *name, Error *error);

/* Runs another command, with the plan's variables, and returns whether it succeeded. The list ends
 * with NULL. */
bool plan_ask(CapturePlan *plan, const char *const *words, Text *answer);
/* What the program prints for --version. */
Text plan_ask_version(CapturePlan *plan);

#endif
