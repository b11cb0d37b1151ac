/* A view as the person has arranged it: sorted, filtered, folded, with a cursor. No curses here.
 * Change `wanted`, and listing_update catches up; until it has, the old rows stay usable. */
#ifndef OPTSCOPE_APP_LISTING_H
#define OPTSCOPE_APP_LISTING_H

#include "base/intern.h"
#include "core/query.h"
#include "table/outline.h"

typedef struct {
    Buffer filter;
    SortOrder order;
    bool has_order; /* otherwise the table's own */
    bool differences_only;
    size_t limit; /* on the roots */
} Arrangement;

void arrangement_copy(Arrangement *to, const Arrangement *from);
bool arrangement_equal(const Arrangement *a, const Arrangement *b);

/* Zero it and set `wanted.limit`; end with listing_free. */
typedef struct {
    Arrangement wanted, shown;

    Table *table; /* NULL until the first update, and after listing_forget */
    Buffer facts_filter;
    bool hid_noise;
    Row *sorted;
    Outline outline;
    bool *unfolded;
    IdArray unfolded_by_filter;
    IdArray visible;
    size_t cursor;
    uint64_t generation; /* changes with the table */

    /* The place, kept while there is no table. */
    Buffer opening_cursor; /* a filter */
    bool has_place;
    uint64_t cursor_identities[2]; /* by Identity; 0 if there was no row */
    KeySet unfolded_identities;
} Listing;

typedef enum { UPDATE_DONE, UPDATE_INTERRUPTED, UPDATE_FAILED } Update;

bool listing_is_current(const Listing *listing, const Query *query);
/* `aim` is `wanted`, or a copy of it if another thread may change that meanwhile. Unless the update
 * is done, the listing stays as it was. */
Update listing_update(Listing *listing, const Arrangement *aim, const Query *query,
                      const Cancel *cancel, Error *error);
/* Makes what is shown the wanted arrangement again. */
void listing_revert(Listing *listing);
/* Drops the table, before its runs go, and remembers the place. */
void listing_forget(Listing *listing);
void listing_free(Listing *listing);

SortOrder listing_order(const Listing *listing);
/* NO_ROW if there are no rows. */
Row listing_row(const Listing *listing);
bool listing_has_children(const Listing *listing, Row row);
void listing_set_unfolded(Listing *listing, Row row, bool unfolded);
/* Unfolds everything, or folds everything if it is all unfolded. */
void listing_toggle_all(Listing *listing);
void listing_go_to_opening_cursor(Listing *listing);
/* Puts the cursor on the row, unfolding what hides it. False if the filter hides it. */
bool listing_reveal(Listing *listing, Row row);

#endif
