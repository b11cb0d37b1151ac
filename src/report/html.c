/* One page that needs no other file. The Overview is its findings with their evidence, the flame
 * graph and the top of each kind of data. Any other view is its table, and cards for its
 * problems. */
#include "config.h"

#include "base/number.h"
#include "catalog/catalog.h"
#include "catalog/overview.h"
#include "report/html_cards.h"
#include "report/html_flame.h"
#include "report/html_table.h"
#include "report/html_text.h"
#include "report/importance.h"
#include "report/writers.h"

/* Under 2 MB, a page can be mailed. The other parts have limits of
 * their own, and the table gets what they leave. */
enum { PAGE_BYTES = 1900000, WARNINGS_MOST = 10, TOP_ROWS = 15 };

static const unsigned char style_sheet[] = {
#include "data/html/page.css.inc"
    '\0'};

static const unsigned char script[] = {
#include "data/html/page.js.inc"
    '\0'};

static Text name_of_side(const Query *query, size_t side) {
    const QuerySide *own = &query->sides[side];
    return own->name.length ? own->name : own->study->name;
}

static void add_title(Buffer *out, const Export *export) {
    buffer_printf(out, "%s: ", export->view->title);
    for (size_t side = 0; side < export->query->side_count; side++) {
        buffer_add_string(out, side ? " → " : "");
        html_add_excerpt(out, name_of_side(export->query, side), HTML_LINE_WIDTH);
    }
}

/* The policy keeps the browser from fetching anything. */
static void add_head(Buffer *out, const Export *export) {
    buffer_add_string(out,
                      "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
                      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                      "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n<title>");
    add_title(out, export);
    buffer_printf(out, "</title>\n<style>\n%s</style></head>\n<body><h1>",
                  (const char *)style_sheet);
    add_title(out, export);
    buffer_add_string(out, "</h1>\n");
}

static void add_runs(Buffer *out, const Query *query) {
    Buffer words = {0};
    for (size_t side = 0; side < query->side_count; side++) {
        buffer_add_string(out, "<p class=\"dim\">");
        buffer_clear(&words);
        if (query->side_count == SIDE_COUNT) {
            buffer_printf(out, "<b class=\"side\">%c</b>", "AB"[side]);
            buffer_printf(&words, "%.*s: ", TEXT_ARGS(name_of_side(query, side)));
        }
        overview_describe_run(query->sides[side].study, &words);
        html_add_excerpt(out, buffer_text(&words), HTML_PROSE_WIDTH);
        buffer_add_string(out, "</p>\n");
    }
    buffer_free(&words);
}

static void add_warnings(Buffer *out, const Warnings *warnings) {
    IdArray order = warnings_by_importance(warnings);
    for (size_t i = 0; i < MIN(order.count, WARNINGS_MOST); i++) {
        buffer_add_string(out, "<p class=\"warning\"><b>Warning:</b> ");
        html_add_excerpt(out, warnings->list.items[order.items[i]], HTML_PROSE_WIDTH);
        buffer_add_string(out, "</p>\n");
    }
    if (order.count > WARNINGS_MOST)
        html_add_left_out(out, "%s more warning%s left out.", COUNTED(order.count - WARNINGS_MOST));
    ARRAY_FREE(order);
}

static void add_count(Buffer *out, const Export *export) {
    const Table *table = export->table;
    bool is_partial = export->rows.count < table->row_count;
    buffer_printf(out, "<p>%s row%s", COUNTED(export->rows.count));
    if (is_partial)
        buffer_printf(out, " of %s", GROUPED(table->row_count));
    buffer_add_string(out, export->filter.length ? ", chosen by a filter." : ".");
    if (table->summary.length) {
        buffer_add_string(out, is_partial ? " In all: " : " ");
        html_add_excerpt(out, table->summary, HTML_PROSE_WIDTH);
    }
    buffer_add_string(out, "</p>\n");
}

static void tell_of_left_out(Buffer *out, const Export *export, size_t count) {
    if (!count)
        return;
    Buffer words = {0};
    buffer_printf(&words,
                  "%s more row%s left out, to keep the page small; --filter narrows the "
                  "report, and --format json has every row",
                  COUNTED(count));
    html_add_left_out(out, "%s.", buffer_string(&words));
    warnings_add(export->warnings, &words);
}

static void add_top_rows(Buffer *out, const Query *whole, const View *view) {
    Query query = *whole;
    query.view = view;
    query.hide_noise = true;
    for (size_t side = 0; side < query.side_count; side++)
        if (!view->has_data(query.sides[side].study->run))
            return;
    Error error;
    Table *table = query_open(&query, TEXT(""), NULL, &error);
    if (table && table->row_count) {
        buffer_printf(out, "<section><h2>%s</h2>", view->title);
        html_add_element(out, "p", "dim", table->summary);
        html_add_some_rows(out, table, NO_ROW, TOP_ROWS);
        buffer_add_string(out, "</section>\n");
    }
    table_free(table);
}

/* The rows that say what was loaded lead to the view of each kind of data, once for each run. */
static void add_loaded_views(Buffer *out, const Export *export) {
    Interner added = {0};
    for (Row row = 0; row < export->table->row_count; row++) {
        const Finding *finding = overview_finding(export->table, row);
        if (finding->weight != WEIGHT_LOADED || !finding->link.view)
            continue;
        uint32_t count = interner_count(&added);
        if (interner_add(&added, text_of(finding->link.view)) == count)
            add_top_rows(out, export->query, catalog_find_view(text_of(finding->link.view)));
    }
    interner_free(&added);
}

/* Whoever chooses some findings to send does not mean to send the rest of the run. */
static void add_overview(Buffer *out, const Export *export) {
    bool is_whole = !export->filter.length && export->rows.count == export->table->row_count;
    if (is_whole)
        html_add_element(out, "p", "outcome", export->table->caption);
    else
        add_count(out, export);
    buffer_add_string(out, "<section><h2>Findings</h2>\n");
    tell_of_left_out(out, export, html_add_findings(out, export));
    buffer_add_string(out, "</section>\n");
    if (is_whole) {
        html_add_flame_graph(out, export->query, TEXT(""));
        add_loaded_views(out, export);
    }
}

/* If not all rows fit, the most important come first. The listing of one run keeps its order. */
static void add_rows(Buffer *out, const Export *export, size_t bytes_most) {
    size_t start = out->length, added = html_add_table(out, export, bytes_most);
    bool is_listing = export->table->order.column == NO_COLUMN && !export->table->pairs;
    if (added < export->rows.count && !is_listing) {
        IdArray rows = importance_order(export);
        Export reordered = *export;
        reordered.rows = (Rows){rows.items, rows.count};
        buffer_truncate(out, start);
        added = html_add_table(out, &reordered, bytes_most);
        ARRAY_FREE(rows);
    }
    tell_of_left_out(out, export, export->rows.count - added);
}

static void add_view(Buffer *out, const Export *export) {
    const View *view = export->view;
    Buffer problems = {0};
    if (view != &overview_view)
        html_add_problems(&problems, export);
    if (view->is_flame_graph || strcmp(view->name, "calls") == 0)
        html_add_flame_graph(out, export->query, export->filter);
    add_count(out, export);
    for (Text why = export->table->if_empty; !export->table->row_count && why.length;)
        html_add_element(out, "p", "dim", text_take_field(&why, "\n"));
    add_rows(out, export, PAGE_BYTES - problems.length);
    buffer_add(out, buffer_text(&problems));
    buffer_free(&problems);
}

void export_write_html(FILE *out, const Export *export, const IdArray *columns) {
    (void)columns; /* each table chooses its own, unless export->chosen is set */
    Buffer page = {0};
    add_head(&page, export);
    add_runs(&page, export->query);
    add_warnings(&page, export->warnings);
    if (export->view == &overview_view && !export->chosen)
        add_overview(&page, export);
    else
        add_view(&page, export);
    buffer_printf(&page,
                  "<footer>Written by " PACKAGE_STRING
                  ".</footer>\n<script>\n%s</script></body></html>\n",
                  (const char *)script);
    export_flush(out, &page);
    buffer_free(&page);
}
