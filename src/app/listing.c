#include "app/listing.h"

#include "table/order.h"

Row listing_row(const Listing *listing) {
    return listing->cursor < listing->visible.count ? listing->visible.items[listing->cursor]
                                                    : NO_ROW;
}

bool listing_has_children(const Listing *listing, Row row) {
    return row != NO_ROW && outline_children(&listing->outline, row).count > 0;
}

static SortOrder order_for(const Arrangement *arrangement, const Table *table) {
    bool fits =
        arrangement->order.column == NO_COLUMN || arrangement->order.column < table->column_count;
    return arrangement->has_order && fits ? arrangement->order : table->order;
}

SortOrder listing_order(const Listing *listing) {
    return order_for(&listing->shown, listing->table);
}

static bool find_visible(Listing *listing, Row row) {
    for (size_t i = 0; i < listing->visible.count; i++) {
        if (listing->visible.items[i] == row) {
            listing->cursor = i;
            return true;
        }
    }
    return false;
}

/* The cursor stays on its row, or else goes to the nearest ancestor that shows. */
static void flatten(Listing *listing, Row row) {
    outline_flatten(&listing->outline, listing->unfolded, &listing->visible);
    while (row != NO_ROW && !find_visible(listing, row))
        row = table_parent(listing->table, row);
    if (row == NO_ROW)
        listing->cursor = 0;
}

void listing_set_unfolded(Listing *listing, Row row, bool unfolded) {
    listing->unfolded[row] = unfolded;
    flatten(listing, listing_row(listing));
}

void listing_toggle_all(Listing *listing) {
    memset(listing->unfolded, listing->visible.count < listing->outline.count,
           listing->table->row_count);
    flatten(listing, listing_row(listing));
}

static void unfold_ancestors(Listing *listing, Row row) {
    while ((row = table_parent(listing->table, row)) != NO_ROW)
        listing->unfolded[row] = true;
}

bool listing_reveal(Listing *listing, Row row) {
    if (find_visible(listing, row))
        return true;
    bool kept = false;
    for (size_t i = 0; i < listing->outline.count && !kept; i++)
        kept = listing->outline.rows[i] == row;
    if (kept) {
        unfold_ancestors(listing, row);
        flatten(listing, row);
    }
    return kept;
}

void listing_forget(Listing *listing) {
    Table *table = listing->table;
    if (!table)
        return;
    keyset_free(&listing->unfolded_identities);
    listing->has_place = true;
    for (Identity kind = IDENTITY_EXACT; kind <= IDENTITY_WITHOUT_NUMBERS; kind++)
        listing->cursor_identities[kind] =
            listing->visible.count ? table_identity(table, listing_row(listing), kind) : 0;
    ARRAY_EACH(row, listing->unfolded_by_filter)
        listing->unfolded[*row] = false;
    for (Row row = 0; table->parents && row < table->row_count; row++) {
        if (listing->unfolded[row] && listing_has_children(listing, row)) {
            uint64_t identity = table_identity(table, row, IDENTITY_EXACT);
            KEYSET_ADD(&listing->unfolded_identities, identity);
        }
    }
    outline_free(&listing->outline);
    table_free(table);
    free(listing->sorted);
    free(listing->unfolded);
    listing->table = NULL;
    listing->sorted = NULL;
    listing->unfolded = NULL;
    listing->visible.count = listing->unfolded_by_filter.count = 0;
}

static void restore_folds(Listing *listing) {
    Table *table = listing->table;
    listing->unfolded = MEMORY_NEW(bool, table->row_count);
    if (!table->parents || (!table->unfolded_depth && !listing->unfolded_identities.count))
        return;
    uint32_t *depths = MEMORY_NEW(uint32_t, table->row_count);
    for (Row row = 0; row < table->row_count; row++) {
        Row parent = table->parents[row];
        depths[row] = parent == NO_ROW ? 0 : depths[parent] + 1;
        if (!listing_has_children(listing, row))
            continue;
        uint64_t identity = listing->has_place ? table_identity(table, row, IDENTITY_EXACT) : 0;
        listing->unfolded[row] = listing->has_place
                                     ? KEYSET_FIND(&listing->unfolded_identities, identity) != NO_ID
                                     : depths[row] < table->unfolded_depth;
    }
    free(depths);
}

static Row first_match(Listing *listing, Text expression) {
    Filter filter = {0};
    Error error;
    Row found = NO_ROW;
    if (filter_parse(&filter, expression, &error) && filter_bind(&filter, listing->table, &error))
        for (Row i = 0; i < listing->table->row_count && found == NO_ROW; i++)
            if (filter_matches(&filter, listing->sorted[i]))
                found = listing->sorted[i];
    filter_free(&filter);
    return found;
}

/* In a source or a listing, what lies under the row is why a link leads there. */
static void unfold_linked_row(Listing *listing, Row row) {
    enum { CHILDREN_MOST = 24 }; /* more would push its neighbours out of sight */
    if (listing_has_children(listing, row) && listing->table->order.column == NO_COLUMN &&
        outline_children(&listing->outline, row).count <= CHILDREN_MOST)
        listing_set_unfolded(listing, row, true);
}

void listing_go_to_opening_cursor(Listing *listing) {
    Text wanted = buffer_text(&listing->opening_cursor);
    Row row = wanted.length ? first_match(listing, wanted) : listing->table->first_cursor;
    if (row == NO_ROW || !listing_reveal(listing, row))
        listing->cursor = 0;
    else if (wanted.length)
        unfold_linked_row(listing, row);
}

/* Looks outwards from the cursor, so that of several alike the nearest is found. */
static bool find_identity(Listing *listing, Identity kind, const Cancel *cancel) {
    enum { FARTHEST = 100000 }; /* in a longer list, a row that is gone is not worth the wait */
    size_t count = listing->visible.count;
    for (size_t i = 0;
         listing->cursor_identities[kind] && i < MIN(count, FARTHEST) && !cancel_at_step(cancel, i);
         i++) {
        size_t position = (listing->cursor + (i % 2 ? count - (i + 1) / 2 : i / 2)) % count;
        if (table_identity(listing->table, listing->visible.items[position], kind) ==
            listing->cursor_identities[kind]) {
            listing->cursor = position;
            return true;
        }
    }
    return false;
}

/* The row that the cursor was on was visible, and so is again unless it is gone. */
static void restore_cursor(Listing *listing, size_t old_cursor, const Cancel *cancel) {
    if (!listing->has_place) {
        listing_go_to_opening_cursor(listing);
        return;
    }
    size_t count = listing->visible.count;
    listing->cursor = count ? MIN(old_cursor, count - 1) : 0;
    if (!find_identity(listing, IDENTITY_EXACT, cancel))
        find_identity(listing, IDENTITY_WITHOUT_NUMBERS, cancel);
}

/* A row that is kept only for its descendants' sake opens to show them. */
static void unfold_to_matches(Listing *listing, const bool *matched) {
    for (size_t i = 0; matched && listing->table->parents && i < listing->outline.count; i++) {
        Row row = listing->outline.rows[i];
        if (!matched[row] && !listing->unfolded[row]) {
            listing->unfolded[row] = true;
            ARRAY_PUSH(listing->unfolded_by_filter, row);
        }
    }
}

/* What an update has made so far. It owns what the listing does not have yet. */
typedef struct {
    const Arrangement *aim;
    Buffer for_facts, for_rows;
    Table *table;
    Row *sorted;
    bool *matched;
} Draft;

static bool same_order(SortOrder a, SortOrder b) {
    return a.column == b.column && a.descending == b.descending;
}

static void put_routine_last(Table *table, Row *sorted) {
    IdArray routine = {0};
    size_t count = 0;
    for (Row i = 0; i < table->row_count; i++) {
        if (table_is_routine(table, sorted[i]))
            ARRAY_PUSH(routine, sorted[i]);
        else
            sorted[count++] = sorted[i];
    }
    ARRAY_EACH(row, routine)
        sorted[count++] = *row;
    ARRAY_FREE(routine);
}

static bool prepare(const Listing *listing, const Query *query, Draft *draft, const Cancel *cancel,
                    Error *error) {
    const Arrangement *wanted = draft->aim;
    if (!query_split_filter(query->view, buffer_text(&wanted->filter), &draft->for_facts,
                            &draft->for_rows, error))
        return false;
    if (wanted->differences_only && query->side_count == SIDE_COUNT)
        buffer_add_string(&draft->for_rows, " !change=same");
    Table *table = listing->table;
    if (!table || listing->hid_noise != query->hide_noise ||
        !text_equal(buffer_text(&draft->for_facts), buffer_text(&listing->facts_filter)))
        table = draft->table = query_open(query, buffer_text(&draft->for_facts), cancel, error);
    if (!table)
        return false;
    if (draft->for_rows.length &&
        !(draft->matched = query_match_rows(table, buffer_text(&draft->for_rows), cancel, error)))
        return false;
    if (!draft->table && wanted->has_order == listing->shown.has_order &&
        same_order(order_for(wanted, table), listing_order(listing)))
        return true;
    draft->sorted = order_rows(table, order_for(wanted, table), cancel);
    if (draft->sorted && !wanted->has_order && table->row_count &&
        table_of_view(table)->ops->is_routine)
        put_routine_last(table, draft->sorted);
    return draft->sorted != NULL;
}

void arrangement_copy(Arrangement *to, const Arrangement *from) {
    Buffer filter = to->filter;
    buffer_set(&filter, buffer_text(&from->filter));
    *to = *from;
    to->filter = filter;
}

bool arrangement_equal(const Arrangement *a, const Arrangement *b) {
    return a->differences_only == b->differences_only && a->limit == b->limit &&
           a->has_order == b->has_order && (!a->has_order || same_order(a->order, b->order)) &&
           text_equal(buffer_text(&a->filter), buffer_text(&b->filter));
}

static void adopt(Listing *listing, Draft *draft, const Cancel *cancel) {
    size_t old_cursor = listing->cursor;
    /* From the top, a new order or filter shows its own top. */
    Row row = draft->table || !old_cursor ? NO_ROW : listing_row(listing);
    if (draft->table) {
        bool stays_at_top = listing->table && !old_cursor;
        listing_forget(listing);
        if (stays_at_top)
            memset(listing->cursor_identities, 0, sizeof listing->cursor_identities);
        listing->table = draft->table;
        listing->generation++;
        buffer_set(&listing->facts_filter, buffer_text(&draft->for_facts));
    }
    if (draft->sorted) {
        free(listing->sorted);
        listing->sorted = draft->sorted;
    }
    outline_free(&listing->outline);
    listing->outline = outline_build(listing->table, listing->sorted, draft->matched);
    listing->outline.root_count = MIN(listing->outline.root_count, draft->aim->limit);
    if (draft->table)
        restore_folds(listing);
    ARRAY_EACH(opened, listing->unfolded_by_filter)
        listing->unfolded[*opened] = false;
    listing->unfolded_by_filter.count = 0;
    unfold_to_matches(listing, draft->matched);
    flatten(listing, row);
    if (draft->table)
        restore_cursor(listing, old_cursor, cancel);
    arrangement_copy(&listing->shown, draft->aim);
}

bool listing_is_current(const Listing *listing, const Query *query) {
    return listing->table && listing->hid_noise == query->hide_noise &&
           arrangement_equal(&listing->wanted, &listing->shown);
}

Update listing_update(Listing *listing, const Arrangement *aim, const Query *query,
                      const Cancel *cancel, Error *error) {
    Draft draft = {.aim = aim};
    *error = (Error){0};
    bool done = prepare(listing, query, &draft, cancel, error);
    if (done) {
        adopt(listing, &draft, cancel);
        listing->hid_noise = query->hide_noise;
    } else {
        table_free(draft.table);
    }
    free(draft.matched);
    buffer_free(&draft.for_facts);
    buffer_free(&draft.for_rows);
    if (done)
        return UPDATE_DONE;
    return error_is_set(error) ? UPDATE_FAILED : UPDATE_INTERRUPTED;
}

void listing_revert(Listing *listing) {
    arrangement_copy(&listing->wanted, &listing->shown);
}

void listing_free(Listing *listing) {
    outline_free(&listing->outline);
    table_free(listing->table);
    free(listing->sorted);
    free(listing->unfolded);
    buffer_free(&listing->wanted.filter);
    buffer_free(&listing->shown.filter);
    buffer_free(&listing->facts_filter);
    buffer_free(&listing->opening_cursor);
    ARRAY_FREE(listing->unfolded_by_filter);
    ARRAY_FREE(listing->visible);
    keyset_free(&listing->unfolded_identities);
}
