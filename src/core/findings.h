/* The Overview's rows. Each domain has one or more sources of findings. */
#ifndef OPTSCOPE_CORE_FINDINGS_H
#define OPTSCOPE_CORE_FINDINGS_H

#include "core/finding_files.h"
#include "table/compare.h"

/* The Overview is in this order. Within each, findings with a share of time come first, from the
 * largest, and the rest stay in the order of adding. */
typedef enum {
    WEIGHT_LOADED,  /* what was read */
    WEIGHT_LOST,    /* input was lost */
    WEIGHT_HOT,     /* code in which a profile found the time */
    WEIGHT_ALARM,   /* something runs away */
    WEIGHT_OUTCOME, /* an optimization that failed; when comparing, one gained or lost */
    WEIGHT_NOTABLE, /* the largest or hottest of its kind */
    WEIGHT_DRIFT,   /* figures that moved, and hints */
} Weight;

/* Changes of one kind, for a sentence such as "2 loops now vectorized". Each finding of the kind
 * has the noun, and the first one has the count of them all. */
typedef struct {
    const char *noun, *outcome;
    size_t count;
} ChangeCount;

/* Its text must last as long as the table: use the findings' arena, or the study's strings. */
typedef struct {
    Weight weight;
    const char *topic;
    Text where;             /* file:line, an input, or what else it is about; may be empty */
    bool where_is_verbatim; /* it is no path, and so is not tidied */
    size_t marked_start, marked_length; /* the bytes of `where` that the details point out */
    Text rule;                          /* the id of its kind, if that says more than the topic */
    Text finding;
    Text for_others; /* if the finding quotes the program's data: the same without that */
    Text advice;     /* what to try; may be empty */
    /* The severity. TONE_BAD is a problem, marked ✗; TONE_GOOD is marked ✓; any other is a note.
     * When comparing, the first two count as worse and better. */
    Tone tone;
    size_t stands_for;   /* in that count, if it sums up several things */
    ChangeCount counted; /* optional, when comparing */
    Cell time_percent;   /* its share of the measured time, or null */
    Change change;       /* when comparing */
    Link link;           /* none if its kind is LINK_VIEW and it names no view */

    /* For the source pane, if there is a place. */
    Study *study;
    Text file;
    uint32_t line, column, input;
    const SourceFile *source; /* optional: if study_source would not find the right one */
} Finding;

typedef struct {
    ARRAY(Finding) list;
    Arena *arena;
    FindingFiles files;
} Findings;

typedef struct {
    const char *topic;
    const char *other_topic; /* one that some of its findings have instead, or NULL */
    unsigned rank;           /* among findings of one weight, those of the lowest rank come first */
    /* Adds what was loaded, such as "3 summaries", if the run holds this kind of data, and
     * returns the view that shows it. */
    const View *(*describe)(Study *study, Buffer *out);
    void (*find)(Findings *findings, const Scope *scope);
    /* Called only if both runs hold this kind of data. */
    void (*compare)(Findings *findings, const Scope scopes[static SIDE_COUNT]);
} FindingSource;

void findings_add(Findings *findings, Finding finding);
/* Whether the Overview's filter keeps the findings in that file. A source that lists only its first
 * few asks this before it counts one. */
static inline bool findings_wants_file(Findings *findings, Text file) {
    return finding_files_keep(&findings->files, file);
}
/* Sets the finding's place, and its `where` to file:line. */
void finding_place(Findings *findings, Finding *finding, Study *study, Text file, uint32_t line,
                   uint32_t column, uint32_t input);
/* A link to a view, with the cursor on the first row that has these values. The arguments are
 * column names and cells of `table`'s row; the list of names ends with NULL. */
Link findings_link_to_row(Findings *findings, const View *view, Table *table, Row row,
                          const char *const *columns);

/* A view's table or comparison, from which findings can be read. The caller frees it.
 * If it cannot be built, it has neither rows nor columns. */
Table *findings_open(const View *view, const Scope *scopes, size_t side_count);
/* Its rows in the order in which it opens, or by that column from the highest. The caller frees
 * them. */
Row *findings_rank(Table *table, const char *column);
/* Adds the wording, with each {column} replaced by the row's cell as the screen has it. */
void findings_add_cells(Buffer *out, Table *table, Row row, const char *wording);
/* For a comparison: says that this many more of something changed, unless none did. */
void findings_add_rest(Findings *findings, const char *topic, const View *view, size_t count,
                       const char *noun);

#endif
