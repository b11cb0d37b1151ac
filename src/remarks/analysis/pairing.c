#include "remarks/analysis/pairing.h"

#include "remarks/analysis/marks.h"

void remarks_pair(RemarkList a, RemarkList b, uint32_t *partners, const Cancel *cancel) {
    SharedFiles files[] = {{.study = a.study}, {.study = b.study}};
    shared_files_find(files);
    MarkSet sides[2];
    marks_of_remarks(a, b, files, sides);
    bool swapped = marks_lead_from_second(sides);
    marks_swap_if(swapped, sides);
    LineMap lines = {0};
    alignment_pair_unchanged(sides, &lines);
    alignment_pair_rest(sides, &lines, cancel);
    marks_report_partners(&sides[swapped], &sides[!swapped], partners);
    line_map_free(&lines);
    marks_free(sides);
    shared_files_free(files);
}
