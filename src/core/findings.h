/* The Overview's rows. A finding is data: a rule, a severity, a place, the values that its words
 * need, and a link to the evidence. Each domain has one or more sources of findings. */
#ifndef OPTSCOPE_CORE_FINDINGS_H
#define OPTSCOPE_CORE_FINDINGS_H

#include "core/finding_files.h"
#include "core/wording.h"
#include "table/compare.h"

/* Changes of one kind, for a sentence such as "2 loops now vectorized". Each finding of the kind
 * has the noun, and the first one has the count of them all. */
typedef struct {
    const char *noun, *outcome;
    size_t count;
} ChangeCount;

/* Its text must last as long as the table: use the findings' arena, or the study's strings. */
typedef struct {
    const Wording *wording;
    const Wording *cause; /* optional: an entry whose rule it has, in place of the wording's */
    Values values;
    Text advice; /* if set, it replaces the wording's */

    /* These start as the wording has them. */
    const char *topic;
    Grade grade;
    Weight weight;

    Text where;             /* file:line, an input, or what else it is about; at first, the run */
    bool where_is_verbatim; /* it is no path, and so is not tidied */
    size_t marked_start, marked_length; /* the bytes of `where` that the details point out */
    Cell time_percent;                  /* its share of the measured time, or null */
    Link replay;                        /* optional: one of the kind LINK_PLAYER */
    Link link; /* to the evidence; none if its kind is LINK_VIEW and it names no view */

    /* When comparing. */
    Change change;
    size_t stands_for;   /* in the count of what got better and worse, if it is more than one */
    ChangeCount counted; /* optional */

    /* For the source pane, if there is a place. */
    Study *study;
    Text file;
    uint32_t line, column, input;
    const SourceFile *source; /* optional: if study_source would not find the right one */
} Finding;

typedef struct {
    ARRAY(Finding *) list;
    Arena *arena;
    Text run_name; /* "A and B" when comparing */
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

/* Adds a finding with the wording of this id, and returns it for the caller to complete. The values
 * and their text are copied. */
Finding *findings_add(Findings *findings, const char *id, Values values);
void finding_add_values(Findings *findings, Finding *finding, Values values);
/* Gives it the row's cells for the values that its words name and that it lacks. */
void finding_add_cells(Findings *findings, Finding *finding, Table *table, Row row);
/* Sets the finding's place, and its `where` to file:line. */
void finding_place(Findings *findings, Finding *finding, Study *study, Text file, uint32_t line,
                   uint32_t column, uint32_t input);
Text finding_rule(const Finding *finding);
void finding_add_words(Buffer *out, const Finding *finding, Audience audience);
void finding_add_advice(Buffer *out, const Finding *finding);
/* For the tone of a difference. */
Grade grade_of_tone(Tone tone);

/* Whether the Overview's filter keeps the findings in that file. A source that lists only its first
 * few asks this before it counts one. */
static inline bool findings_wants_file(Findings *findings, Text file) {
    return finding_files_keep(&findings->files, file);
}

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
/* For a comparison: says that this many more of something changed. NULL if none did. */
Finding *findings_add_rest(Findings *findings, const char *topic, const View *view, size_t count,
                           const char *noun);

#endif
