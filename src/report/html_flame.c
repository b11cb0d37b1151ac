#include "report/html_flame.h"

#include "base/demangle.h"
#include "base/number.h"
#include "catalog/catalog.h"
#include "report/html_text.h"
#include "table/flame.h"
#include "table/order.h"

enum { LEVEL_PIXELS = 20, NAME_WIDTH = 60, GRAPH_BYTES = 400000 };

/* Of the whole graph: about one pixel on a laptop. */
static const double least_box_width = 0.001;

static const struct {
    const char *class, *meaning;
} shades[FLAME_SHADES] = {
    [FLAME_OWN] = {"own", "the program's code"},
    [FLAME_HOT] = {"busy", "much time in the function itself"},
    [FLAME_SYSTEM] = {"system", "a library or the kernel"},
    [FLAME_SAME] = {"system", "within chance"},
    [FLAME_FASTER] = {"faster", "faster in B"},
    [FLAME_MUCH_FASTER] = {"much-faster", "much faster"},
    [FLAME_SLOWER] = {"slower", "slower in B"},
    [FLAME_MUCH_SLOWER] = {"much-slower", "much slower"},
};

/* Each box is an <svg> of its own, since that clips its label. */
static void add_box(Buffer *out, Table *table, const Outline *outline, const FlameBox *box) {
    Buffer name = {0}, words = {0};
    table_add_readable(table, box->row, table->label_column, &name);
    buffer_printf(out,
                  "<svg class=\"%s\" x=\"%.3f%%\" y=\"%u\" width=\"%.3f%%\" height=\"%d\"><title>",
                  shades[flame_shade(table, outline, box->row)].class, box->start * 100,
                  box->depth * LEVEL_PIXELS, (box->end - box->start) * 100, LEVEL_PIXELS);
    html_add_excerpt(out, buffer_text(&name), HTML_LINE_WIDTH);
    buffer_add_string(&words, ": ");
    flame_add_measures(&words, table, outline, box->row);
    html_add_text(out, buffer_text(&words));
    buffer_add_string(out, "</title><rect width=\"100%\" height=\"100%\"/><text x=\"4\" y=\"14\">");
    buffer_clear(&words);
    symbol_add_shortened(&words, buffer_text(&name), NAME_WIDTH);
    buffer_add_char(&words, ' ');
    flame_add_figure(&words, table, box->row);
    html_add_excerpt(out, buffer_text(&words), HTML_LINE_WIDTH);
    buffer_add_string(out, "</text></svg>\n");
    buffer_free(&name);
    buffer_free(&words);
}

static void add_legend(Buffer *out, const Table *table) {
    buffer_printf(
        out,
        "<p class=\"dim\">Each function is a box under its caller, as wide as its time%s.</p>\n",
        table->pairs ? " in both runs together" : "");
    buffer_add_string(out, "<p class=\"legend\">");
    FlameShade end = table->pairs ? FLAME_SHADES : FLAME_SAME;
    for (FlameShade shade = table->pairs ? FLAME_SAME : FLAME_OWN; shade < end; shade++)
        buffer_printf(out, "<span class=\"%s\">%s</span> ", shades[shade].class,
                      shades[shade].meaning);
    buffer_add_string(out, "</p>\n");
}

static void add_graph(Buffer *out, Table *table, const Outline *outline) {
    FlameBoxes boxes = flame_lay_out(table, outline, NO_ROW, least_box_width);
    Buffer drawn = {0};
    size_t count = 0;
    while (count < boxes.count && drawn.length < GRAPH_BYTES)
        add_box(&drawn, table, outline, &boxes.items[count++]);
    if (count) {
        buffer_add_string(out, "<section><h2>Flame graph</h2>\n");
        add_legend(out, table);
        buffer_printf(out,
                      "<div class=\"flame\"><svg width=\"100%%\" height=\"%u\">\n%s</svg></div>\n",
                      (boxes.items[count - 1].depth + 1) * LEVEL_PIXELS, buffer_string(&drawn));
        if (count < outline->count)
            html_add_left_out(out, "%s call%s left out, too %s to draw.",
                              COUNTED(outline->count - count),
                              count < boxes.count ? "narrow or too deep" : "narrow");
        buffer_add_string(out, "</section>\n");
    }
    buffer_free(&drawn);
    ARRAY_FREE(boxes);
}

void html_add_flame_graph(Buffer *out, const Query *query, Text filter) {
    Query calls = *query;
    calls.view = catalog_find_view(TEXT("flame"));
    calls.browsing = true;
    for (size_t side = 0; side < calls.side_count; side++)
        if (!calls.view->has_data(calls.sides[side].study->run))
            return;
    Error error;
    Table *table = query_open(&calls, TEXT(""), NULL, &error);
    bool *matched = table ? query_match_rows(table, filter, NULL, &error) : NULL;
    if (matched) {
        Row *sorted = order_rows(table, table->order, NULL);
        Outline outline = outline_build(table, sorted, matched);
        add_graph(out, table, &outline);
        outline_free(&outline);
        free(sorted);
    } else {
        html_add_left_out(out, "The flame graph is left out: %s", error.message);
    }
    free(matched);
    table_free(table);
}
