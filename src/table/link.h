/* Where a row leads. Links are made of text, so that they hold in another run and after a reload.
 * A zeroed Links is empty; put a link's text in its arena, and end with links_free. */
#ifndef OPTSCOPE_TABLE_LINK_H
#define OPTSCOPE_TABLE_LINK_H

#include "base/arena.h"

typedef uint32_t Row;
#define NO_ROW NO_ID

typedef enum { SIDE_A, SIDE_B, SIDE_COUNT } Side;

typedef enum {
    LINK_VIEW,
    LINK_ROW,    /* a jump within the same table */
    LINK_PLAYER, /* opens `player` on the selection's focus, at the item that `row` numbers */
} LinkKind;

/* Selects what a view shows of one run. */
typedef struct {
    Text where; /* a filter on the view's facts */
    Text focus; /* names a place or an item, in a form that the view defines */
} Selection;

typedef struct {
    LinkKind kind;
    const char *view;
    const struct Player *player; /* core/player.h */
    Text title;                  /* for the breadcrumb */
    Text offer;                  /* for a menu; the title serves if this is empty */
    Selection selection;
    Text cursor; /* a filter; the cursor starts on the first row that it keeps */
    Row row;
    bool narrows;   /* adds to the present selection instead of replacing it */
    bool secondary; /* offered only on request, not by Enter */
    bool one_sided; /* leads into one run even from a comparison */

    /* Filled in by a comparison: the side of a one-sided link, or else A's own selection. */
    Side side;
    Selection selection_a;
    bool has_selection_a;
} Link;

typedef struct {
    ARRAY(Link) list;
    Arena arena;
} Links;

static inline void links_add(Links *links, Link link) {
    ARRAY_PUSH(links->list, link);
}

static inline void links_free(Links *links) {
    ARRAY_FREE(links->list);
    arena_free(&links->arena);
}

#endif
