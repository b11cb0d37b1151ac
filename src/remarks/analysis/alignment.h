/* Pairs the things at source positions of one build with those of another, after lines have moved.
 * Marks pair only if their shapes are equal. Among those that look alike, position decides, judged
 * by how the lines around them moved. */
#ifndef OPTSCOPE_REMARKS_ANALYSIS_ALIGNMENT_H
#define OPTSCOPE_REMARKS_ANALYSIS_ALIGNMENT_H

#include "base/cancel.h"
#include "remarks/analysis/line_map.h"

typedef struct {
    uint64_t shape;
    uint64_t words; /* implies the shape; marks whose words are equal pair by preference */
    uint32_t file, line, column;
    /* These tell apart marks with equal words at one position. */
    uint32_t detail;  /* how often a remark was written, or why a loop was missed */
    uint32_t related; /* a line of the same file that it points to, or 0 */
    uint32_t index;   /* for the caller */
} Mark;

/* The caller owns both arrays. The marks are in source order, and then in the order of their
 * related lines; the partners start as NO_ID, and become indexes into the other side. */
typedef struct {
    Mark *marks;
    uint32_t *partners;
    size_t count;
} MarkSet;

/* Pairs the shapes in which nothing came, went or changed, and adds how their lines moved. */
void alignment_pair_unchanged(MarkSet sides[static 2], LineMap *lines);
/* Pairs all that is left, as far as the counts of each shape go. */
void alignment_pair_rest(MarkSet sides[static 2], const LineMap *lines, const Cancel *cancel);

typedef enum {
    PLACES_NEARBY,    /* anywhere between the known lines around it */
    PLACES_SAME_LINE, /* for two compilers' views of one source */
} PlaceRule;

/* For marks that are told apart by place alone, such as loops. */
void alignment_pair_places(MarkSet sides[static 2], const LineMap *lines, PlaceRule rule);

#endif
