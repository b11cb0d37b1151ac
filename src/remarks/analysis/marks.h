/* Turns the remarks of two builds into marks that can be aligned. */
#ifndef OPTSCOPE_REMARKS_ANALYSIS_MARKS_H
#define OPTSCOPE_REMARKS_ANALYSIS_MARKS_H

#include "remarks/analysis/alignment.h"
#include "remarks/analysis/facts.h"

/* A file is known by the longest ending that its path shares with a path of the other build.
 * Files that share none, having been renamed, all count as file 0. */
typedef struct {
    Study *study;
    IdArray files;
    Interner endings;
    uint32_t *shared_names; /* by string */
} SharedFiles;

/* Set the studies first. */
void shared_files_find(SharedFiles sides[static 2]);
void shared_files_free(SharedFiles sides[static 2]);

static inline uint32_t shared_file(const SharedFiles *files, StringId file) {
    return file == NO_ID ? 0 : files->shared_names[file];
}

void marks_of_remarks(RemarkList a, RemarkList b, const SharedFiles files[static 2],
                      MarkSet sides[static 2]);
/* Sorts the marks of each position by `related`. */
void marks_order_by_related(MarkSet *set);
/* Ties in an alignment favour one side, so the side that leads is chosen by content. */
bool marks_lead_from_second(const MarkSet sides[static 2]);
void marks_swap_if(bool swapped, MarkSet sides[static 2]);
/* By the marks' `index`. */
void marks_report_partners(const MarkSet *a, const MarkSet *b, uint32_t *partners);
void marks_free(MarkSet sides[static 2]);

#endif
