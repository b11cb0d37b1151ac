#include "report/html_evidence.h"

#include "catalog/catalog.h"
#include "catalog/overview.h"
#include "report/html_listing.h"
#include "report/html_table.h"
#include "report/html_text.h"

#define SOURCE_VIEW "source"
#define CODE_VIEW "assembly"

enum { LINKED_ROWS = 6 };

/* What was found in one run. It owns its tables. */
typedef struct {
    SourceSpot source;
    Table *code; /* its first_cursor is the instruction that matters */
} Listings;

static Links links_of(Table *table, Row row) {
    Links links = {0};
    if (table->ops->links)
        table->ops->links(table, row, &links);
    return links;
}

static bool leads_to(const Link *link, const char *view) {
    return link->kind == LINK_VIEW && strcmp(link->view, view) == 0;
}

static bool leads_into(const Query *query, const Link *link, Side side) {
    return query->side_count == 1 || !link->one_sided || link->side == side;
}

static QuerySide side_for_link(const Query *query, const Link *link, Side side) {
    QuerySide own = query->sides[side];
    own.selection = side == SIDE_A && link->has_selection_a ? link->selection_a : link->selection;
    return own;
}

/* NULL if it has no row to point at. */
static Table *open_listing(const Query *query, const Link *link, Side side) {
    Query listing = {.view = catalog_find_view(text_of(link->view)),
                     .sides = {side_for_link(query, link, side)},
                     .side_count = 1,
                     .hide_noise = true,
                     .browsing = true};
    Error error;
    Table *table = query_open(&listing, TEXT(""), NULL, &error);
    if (table && table->first_cursor < table->row_count)
        return table;
    table_free(table);
    return NULL;
}

static void follow_to_listing(Listings *own, const Query *query, const Link *link, Side side) {
    if (leads_to(link, CODE_VIEW) && !own->code)
        own->code = open_listing(query, link, side);
    if (!leads_to(link, SOURCE_VIEW) || own->source.table)
        return;
    Table *table = open_listing(query, link, side);
    if (table)
        own->source =
            (SourceSpot){table_place(table, table->first_cursor), table, table->first_cursor};
}

static bool can_show(SourcePlace place) {
    return place.file && place.line && place.line <= place.file->line_count;
}

/* The row's own place wins over that of its links, which may be a callee's or a reason's. */
static void settle_on(SourceSpot *source, SourcePlace place) {
    bool is_same_file = source->place.file == place.file;
    if (!place.file || !place.line || (is_same_file && source->place.line == place.line))
        return;
    if (is_same_file && can_show(place) && can_show(source->place)) {
        source->row += place.line - source->place.line;
    } else {
        table_free(source->table);
        source->table = NULL;
    }
    source->place = place;
}

/* The row is one of that side's own table. */
static void gather_from_row(Listings *own, const Query *query, Side side, Table *table, Row row) {
    Links links = links_of(table, row);
    ARRAY_EACH(link, links.list)
        follow_to_listing(own, query, link, side);
    links_free(&links);
    settle_on(&own->source, table_place(table, row));
}

/* `side` is that of a table that is no comparison. */
static void gather_from_rows(Listings *found, const Query *query, Side side, Table *table,
                             Row row) {
    if (!table->pairs) {
        gather_from_row(&found[side], query, side, table, row);
        return;
    }
    for (Side each = SIDE_A; each < SIDE_COUNT; each++)
        if (table->pairs[row].rows[each] != NO_ROW)
            gather_from_row(&found[each], query, each, table->sides[each],
                            table->pairs[row].rows[each]);
}

/* It comes as a report has it, since the browser's labels may quote the program's data. The
 * evidence keeps the table. NULL if it cannot be built. */
static Table *open_linked_view(Evidence *evidence, const Link *link) {
    const Query *from = evidence->query;
    Query query = {.view = catalog_find_view(text_of(link->view)), .hide_noise = from->hide_noise};
    Buffer key = {0};
    buffer_add_string(&key, link->view);
    for (Side side = SIDE_A; side < SIDE_COUNT; side++) {
        if (side >= from->side_count || !leads_into(from, link, side))
            continue;
        QuerySide own = query.sides[query.side_count++] = side_for_link(from, link, side);
        table_key_add(&key, cell_count(side));
        table_key_add(&key, cell_text(own.selection.where));
        table_key_add(&key, cell_text(own.selection.focus));
    }
    if (!text_equal(buffer_text(&key), buffer_text(&evidence->latest_key))) {
        Error error;
        table_free(evidence->latest);
        evidence->latest = query_open(&query, TEXT(""), NULL, &error);
        buffer_set(&evidence->latest_key, buffer_text(&key));
    }
    buffer_free(&key);
    return evidence->latest;
}

/* All copies of a loop or a call match the filter, and a finding is about one that changed. */
static Row best_match(Table *table, Text filter) {
    Error error;
    bool *matched = query_match_rows(table, filter, NULL, &error);
    Row found = NO_ROW;
    for (Row row = 0; matched && row < table->row_count; row++) {
        if (!matched[row])
            continue;
        bool has_changed = table->pairs && compare_change(table, row) != CHANGE_SAME;
        if (found == NO_ROW || has_changed)
            found = row;
        if (has_changed)
            break;
    }
    free(matched);
    return found;
}

/* A link to a whole view is no evidence of one finding. A focus may mean nothing to a report. */
static bool selects_rows(const Link *link) {
    return link->cursor.length || link->selection.where.length;
}

static void add_linked_rows(Buffer *out, Evidence *evidence, Listings *found, const Link *link) {
    Table *table = selects_rows(link) ? open_linked_view(evidence, link) : NULL;
    if (!table || !table->row_count)
        return;
    Row row = link->cursor.length ? best_match(table, link->cursor) : NO_ROW;
    if (link->cursor.length && row == NO_ROW)
        return;
    /* In a listing the next rows belong to it, and in a ranking they do not. */
    bool stands_alone = row != NO_ROW && table->order.column != NO_COLUMN;
    html_add_element(out, "h4", "", text_of(catalog_find_view(text_of(link->view))->title));
    if (stands_alone)
        html_add_one_row(out, table, row);
    else
        html_add_some_rows(out, table, row, LINKED_ROWS);
    if (row != NO_ROW)
        gather_from_rows(found, evidence->query,
                         evidence->query->side_count == 1 ? SIDE_A : link->side, table, row);
}

/* A finding has one link, for both runs. */
static void follow_finding(Buffer *out, Evidence *evidence, Listings *found, const Link *link) {
    const Query *query = evidence->query;
    if (!leads_to(link, SOURCE_VIEW) && !leads_to(link, CODE_VIEW)) {
        add_linked_rows(out, evidence, found, link);
        return;
    }
    for (Side side = SIDE_A; side < query->side_count; side++) {
        Listings *own = &found[side];
        if (leads_into(query, link, side))
            follow_to_listing(own, query, link, side);
        if (own->code)
            gather_from_row(own, query, side, own->code, own->code->first_cursor);
    }
}

static void gather_from_finding(Buffer *out, Evidence *evidence, Listings *found, Table *table,
                                Row row) {
    const Finding *finding = overview_finding(table, row);
    if (finding->link.kind == LINK_VIEW && finding->link.view)
        follow_finding(out, evidence, found, &finding->link);
    for (Side side = SIDE_A; side < evidence->query->side_count; side++)
        if (finding->study == evidence->query->sides[side].study)
            settle_on(&found[side].source, table_place(table, row));
}

/* Without the text, the remarks on the line are still worth showing. Line 0 is no line: it has
 * all the remarks that lack one. */
static bool has_something_to_show(const SourceSpot *source) {
    if (can_show(source->place))
        return true;
    return source->table && source->place.line &&
           table_named_cell(source->table, source->row, "marks").text.length;
}

/* One run has its source beside its code. Two have a row for the sources and one for the code. */
static void add_listings(Buffer *out, const Listings found[static SIDE_COUNT], bool is_comparison) {
    const char *names[SIDE_COUNT] = {is_comparison ? "A" : "", "B"};
    Buffer rows[2] = {0};
    for (Side side = SIDE_A; side < SIDE_COUNT; side++) {
        const Listings *own = &found[side];
        if (has_something_to_show(&own->source))
            html_add_source(&rows[0], &own->source, names[side], found[1 - side].source.place.file);
        if (own->code)
            html_add_machine_code(&rows[is_comparison], own->code, own->code->first_cursor,
                                  names[side]);
    }
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (rows[i].length)
            buffer_printf(out, "<div class=\"beside\">\n%s</div>\n", buffer_string(&rows[i]));
        buffer_free(&rows[i]);
    }
}

void evidence_add(Buffer *out, Evidence *evidence, Table *table, Row row) {
    Listings found[SIDE_COUNT] = {0};
    if (evidence->query->view == &overview_view)
        gather_from_finding(out, evidence, found, table, row);
    else
        gather_from_rows(found, evidence->query, SIDE_A, table, row);
    add_listings(out, found, evidence->query->side_count == SIDE_COUNT);
    for (Side side = SIDE_A; side < SIDE_COUNT; side++) {
        table_free(found[side].source.table);
        table_free(found[side].code);
    }
}

void evidence_free(Evidence *evidence) {
    table_free(evidence->latest);
    buffer_free(&evidence->latest_key);
}
