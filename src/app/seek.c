#include "app/seek.h"

#include "table/compare.h"

typedef struct {
    bool (*wanted)(void *context, Row row);
    void *context;
    bool forwards, wraps;
    const Cancel *cancel;
} Hunt;

/* Goes through the rows as they would stand if everything were unfolded. */
static bool hunt_rows(Listing *listing, const Hunt *hunt) {
    IdArray unfolded = {0};
    const IdArray *all = &listing->visible;
    size_t start = listing->cursor;
    if (listing->table->parents) {
        outline_flatten(&listing->outline, NULL, &unfolded);
        all = &unfolded;
        while (start < all->count && all->items[start] != listing_row(listing))
            start++;
    }
    size_t count = all->count, steps = hunt->forwards ? count - MIN(count, start + 1) : start;
    Row found = NO_ROW;
    for (size_t i = 1;
         i <= (hunt->wraps ? count : steps) && found == NO_ROW && !cancel_at_step(hunt->cancel, i);
         i++) {
        Row row = all->items[(hunt->forwards ? start + i : start + count - i) % count];
        found = hunt->wanted(hunt->context, row) ? row : NO_ROW;
    }
    ARRAY_FREE(unfolded);
    return found != NO_ROW && listing_reveal(listing, found);
}

typedef struct {
    Filter filter;
    Regex *regex;    /* the filter's, for the words that only the screen has */
    bool has_digits; /* so it may be in a number */
    Text typed;
    Buffer shown;
} Search;

static Text shown_text(Search *search, Row row, size_t column) {
    buffer_clear(&search->shown);
    table_add_readable(search->filter.table, row, column, &search->shown);
    return buffer_text(&search->shown);
}

/* The filter knows the cells' own text. The screen also has labels, and numbers as people read
 * them. */
static bool has_match(Search *search, Row row) {
    Table *table = search->filter.table;
    if (filter_matches(&search->filter, row))
        return true;
    for (size_t column = 0; search->regex && column < table->column_count; column++) {
        const Column *declared = &table->columns[column];
        bool is_number =
            declared->rank && unit_is_number(declared->unit) && !unit_is_bar(declared->unit);
        bool is_worded = column == table->label_column && table->ops->label;
        if ((is_worded || (is_number && search->has_digits)) &&
            regex_match(search->regex, shown_text(search, row, column)) == REGEX_MATCH)
            return true;
    }
    return false;
}

/* A child repeats its parent's text, and is not a further match for that. */
static bool is_match(void *context, Row row) {
    Search *search = context;
    Row parent = table_parent(search->filter.table, row);
    return has_match(search, row) && (parent == NO_ROW || !has_match(search, parent));
}

static bool is_at_address(void *context, Row row) {
    Search *search = context;
    const Table *table = search->filter.table;
    for (size_t column = 0; column < table->column_count; column++)
        if (table->columns[column].unit == UNIT_HEX && table->columns[column].role == ROLE_KEY &&
            text_equal(shown_text(search, row, column), search->typed))
            return true;
    return false;
}

bool seek_match(Listing *listing, Text pattern, SeekWay way, const Cancel *cancel, Error *error) {
    Search search = {.typed = pattern};
    Filter *filter = &search.filter;
    *error = (Error){0};
    bool found =
        filter_parse_search(filter, pattern, error) && filter_bind(filter, listing->table, error);
    if (found) {
        search.regex = filter->terms.count ? filter->terms.items[0].regex : NULL;
        for (size_t i = 0; i < pattern.length; i++)
            search.has_digits |= char_is_digit(pattern.data[i]);
        bool is_address = way == SEEK_FIRST && text_starts(pattern, "0x");
        found = (is_address &&
                 hunt_rows(listing, &(Hunt){is_at_address, &search, true, true, cancel})) ||
                hunt_rows(listing, &(Hunt){is_match, &search, way != SEEK_PREVIOUS, true, cancel});
    }
    if (error_is_set(&filter->failure))
        *error = filter->failure;
    filter_free(filter);
    buffer_free(&search.shown);
    return found;
}

static bool is_change(void *context, Row row) {
    Table *table = context;
    if (table->pairs)
        return compare_change(table, row) != CHANGE_SAME;
    return !text_is(table_cell(table, row, table_column(table, "change")).text,
                    change_name(CHANGE_SAME));
}

bool seek_change(Listing *listing, bool forwards) {
    return hunt_rows(listing, &(Hunt){is_change, listing->table, forwards, false, NULL});
}

static bool is_marked(void *context, Row row) {
    return ((const bool *)context)[row];
}

static bool seek_next_in_rows(Listing *listing, bool forwards) {
    bool *is_stop = MEMORY_NEW(bool, listing->table->row_count);
    ARRAY_EACH(stop, listing->table->stops)
        is_stop[*stop] = true;
    bool found = hunt_rows(listing, &(Hunt){is_marked, is_stop, forwards, false, NULL});
    free(is_stop);
    return found;
}

bool seek_stop(Listing *listing, bool forwards, size_t *rank) {
    const IdArray *stops = &listing->table->stops;
    if (listing->table->stops_follow_rows)
        return seek_next_in_rows(listing, forwards);
    size_t next = *rank;
    for (size_t i = 0; i < stops->count; i++)
        if (stops->items[i] == listing_row(listing))
            next = i + 1;
    do
        next = forwards ? next + 1 : next - 1;
    while (next >= 1 && next <= stops->count && !listing_reveal(listing, stops->items[next - 1]));
    if (next < 1 || next > stops->count)
        return false;
    *rank = next;
    return true;
}

static Row hottest_of(Table *table, Rows rows, size_t column) {
    Row best = NO_ROW;
    double most = -1;
    for (const Row *row = rows.rows; row < rows.rows + rows.count; row++) {
        double heat = cell_number(table_cell(table, *row, column));
        if (heat > most) {
            most = heat;
            best = *row;
        }
    }
    return best;
}

bool seek_hottest(Listing *listing) {
    Table *table = listing->table;
    if (table->hottest != NO_ROW && listing_reveal(listing, table->hottest))
        return true;
    size_t column = table->order.descending ? table->order.column : table->main_column;
    if (column == NO_COLUMN || !unit_is_number(table->columns[column].unit))
        return false;
    /* Where the children are what came next, the path goes on from the cursor. */
    Row row = table->parents && !table->children_are_detail && table->order.descending
                  ? listing_row(listing)
                  : NO_ROW;
    for (Row next;
         (next = hottest_of(table, outline_children(&listing->outline, row), column)) != NO_ROW;)
        row = next;
    return row != NO_ROW && listing_reveal(listing, row);
}
