/* A domain is one kind of input with all that optscope does with it. Each domain.c defines one,
 * and catalog/catalog.c lists them. Code above the catalog reaches a subject only through that.
 * Every list of pointers ends with NULL, and a list that a domain does not need may be NULL. */
#ifndef OPTSCOPE_CORE_DOMAIN_H
#define OPTSCOPE_CORE_DOMAIN_H

#include "core/findings.h"
#include "core/format.h"
#include "core/left_out.h"
#include "core/legacy_report.h"
#include "core/recipe.h"

/* Text that tells why a file which is nearly ours cannot be read. */
typedef struct {
    const char *sign, *cause;
    bool starts_file; /* the sign counts only as the file's first bytes */
} NearMiss;

/* For the messages about a file in which nothing was recognised. */
typedef struct {
    const char *noun;            /* what such a file does not hold */
    const NearMiss *near_misses; /* ends with one that has no sign */
    /* A file of a folder that cannot be read is a loss if its name says that it was a capture. */
    const char *const *name_parts; /* usual endings of a name, which other files have too */
    const char *const *own_names;  /* shell patterns that only captures match */
    const char *why_empty;         /* a clause: when the producer has nothing to write */
    /* For versions of the producer that accept its flags and write nothing. */
    const char *too_old_clause, *too_old_sentence;
} DomainHints;

/* A program, library or debug file of the person's own. Its strings last as long as the study. */
typedef struct {
    Text name; /* as the facts give it */
    const char *path;
} OwnProgram;

typedef ARRAY(OwnProgram) OwnPrograms;

struct Domain {
    DomainId id;
    const Format *const *formats;
    const Setting *const *settings;
    const Recipe *const *recipes; /* for --run */
    /* Optional, for --pattern: writes a capture of these into the plan's folder. */
    bool (*capture_patterns)(CapturePlan *plan, const GivenPatterns *patterns, Error *error);
    DomainHints hints;
    bool inputs_pair_by_order; /* so an archive must give them in the order of a folder */

    /* The index is what readers fill. A run holds one, which starts zeroed. */
    size_t index_size;
    void (*index_start)(Run *run, const Settings *settings); /* optional */
    void (*index_merge)(Run *run, const Run *more, const MergeMap *map);
    bool (*index_within_limits)(const Run *run, Error *error); /* optional */
    /* Optional: names the inputs that others of the run have outdated. It is read again without. */
    void (*find_superseded)(const Run *run, const SourceSearch *search, LeftOut *left_out);
    /* Optional: called once all is merged, for work that needs other files or other domains. */
    void (*index_finish)(Run *run, const SourceSearch *search, const Cancel *cancel);
    void (*index_free)(Run *run);

    /* The cache is where analyses keep their results. A study holds one, which starts zeroed. */
    size_t cache_size;
    void (*cache_free)(Study *study); /* optional: for what is not in the study's arena */

    const Tab *const *tabs;
    const FindingSource *const *findings;
    /* Optional: returns `found`, or a missing source if that is only a namesake of the file that an
     * input of this domain names. */
    const SourceFile *(*check_source)(Study *study, Text name, const SourceFile *found);
    /* Optional: adds the person's own sources that its facts name, as far as they are found. A kept
     * capture takes copies of these along. */
    void (*list_sources)(Study *study, SourceFiles *sources);
    void (*list_programs)(Study *study, OwnPrograms *programs); /* optional, and likewise */
    const LegacyReport *const *legacy_reports;
};

#endif
