/* Where the lines of one build went in another, as far as known pairs of lines tell.
 * Zero a LineMap, add the pairs, and sort it before asking. */
#ifndef OPTSCOPE_REMARKS_ANALYSIS_LINE_MAP_H
#define OPTSCOPE_REMARKS_ANALYSIS_LINE_MAP_H

#include "base/array.h"

#include <stdbool.h>

typedef struct {
    ARRAY(uint64_t) places; /* a file and a line in the first build */
    IdArray lines;          /* that line in the second */
} LineMap;

typedef struct {
    /* Where the line is if it moved as the nearest known line did, above and below. */
    int64_t from_above, from_below;
    /* It lies between where those two went. */
    int64_t lowest, highest;
} LineGuess;

void line_map_add(LineMap *map, uint32_t file, uint32_t line, uint32_t new_line);
void line_map_add_all(LineMap *map, const LineMap *more);
void line_map_sort(LineMap *map);
LineGuess line_map_guess(const LineMap *map, uint32_t file, uint32_t line);
void line_map_free(LineMap *map);

#endif
