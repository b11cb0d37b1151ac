/* Divides a list screen's area between the list, the details and the preview. No curses here. */
#ifndef OPTSCOPE_APP_PANES_H
#define OPTSCOPE_APP_PANES_H

#include "base/pen.h"

typedef enum { PANE_LIST, PANE_DETAILS, PANE_PREVIEW, PANE_COUNT } Pane;

typedef struct {
    size_t list_width, list_lines; /* what the whole list would take */
    size_t detail_lines;           /* what the details may take however long the list is */
    size_t detail_lines_most;      /* what they could use */
    size_t detail_lines_needed;    /* what they take, down to a few rows of the list: advice */
    bool has_sentences;            /* its rows use any width, and so do their previews */
    bool has_preview;
    bool has_two_sides; /* so the preview needs the whole width */
    Pane enlarged;      /* PANE_COUNT if none is */
} PaneNeeds;

/* A pane that is not shown has no height. */
typedef struct {
    Area areas[PANE_COUNT];
    Area divider; /* between the left and the right, if something stands beside the list */
} Panes;

/* The widths depend neither on `detail_lines_most`, nor on lines that the list gains by wrapping
 * after `list_lines` was counted. So call this first, and panes_share_height once those
 * are known. */
Panes panes_share_width(const PaneNeeds *needs, Area area);
void panes_share_height(Panes *panes, const PaneNeeds *needs);

#endif
