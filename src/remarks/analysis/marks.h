/* Turns remarks into marks that can be aligned. */
#ifndef OPTSCOPE_REMARKS_ANALYSIS_MARKS_H
#define OPTSCOPE_REMARKS_ANALYSIS_MARKS_H

#include "remarks/analysis/alignment.h"
#include "remarks/analysis/facts.h"

/* `files` is from shared_files_find. A mark's index is its remark's id. */
MarkSet marks_of_list(RemarkList list, const uint32_t *files);
MarkSet marks_of_study(Study *study, const uint32_t *files);
void marks_swap_if(bool swapped, MarkSet sides[static 2]);
void marks_free(MarkSet sides[static 2]);

#endif
