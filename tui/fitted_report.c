#include "tui/fitted_report.h"

#include "app/page.h"
#include "report/runner.h"
#include "tui/list_cell.h"

#include <sys/ioctl.h>

enum { LINES = 2 + WRAPPED_LINES_MOST }; /* the headings, and one row */

/* Lines in memory. A wide character leaves its second cell empty. */
typedef struct {
    Canvas canvas;
    size_t width;
    Glyph *cells;
} Paper;

static void put(const Pen *pen, Tone tone, const char *string) {
    const Paper *paper = (const Paper *)pen->canvas;
    Glyph *line = paper->cells + pen->row * paper->width;
    size_t column = pen->column;
    (void)tone;
    for (Text rest = text_of(string); rest.length && column < paper->width;) {
        Glyph glyph = display_take(&rest);
        Glyph *before = &line[column - (column > 0)];
        if (glyph.width) {
            line[column] = glyph;
        } else if (before->length + glyph.length <= sizeof glyph.bytes) {
            memcpy(before->bytes + before->length, glyph.bytes, glyph.length);
            before->length += glyph.length;
        }
        column += glyph.width;
    }
}

static void print_line(FILE *out, Text text) {
    Buffer safe = {0};
    runner_add_defused(&safe, text_trim_end(text));
    fprintf(out, "%s\n", buffer_string(&safe));
    buffer_free(&safe);
}

/* Prints those lines, and wipes the paper. */
static void print_paper(FILE *out, Paper *paper, size_t first, size_t end) {
    Buffer text = {0};
    for (size_t line = first; line < end; line++) {
        buffer_clear(&text);
        for (size_t column = 0; column < paper->width;) {
            const Glyph *glyph = &paper->cells[line * paper->width + column];
            buffer_add(&text, glyph->length ? (Text){glyph->bytes, glyph->length} : TEXT(" "));
            column += MAX(glyph->width, 1);
        }
        if (text_trim(buffer_text(&text)).length)
            print_line(out, buffer_text(&text));
    }
    buffer_free(&text);
    memset(paper->cells, 0, LINES * paper->width * sizeof *paper->cells);
}

static void print_wrapped(FILE *out, size_t width, const char *gutter, Text text) {
    Page page = {.width = width};
    page_add(&page, text_of(gutter), TONE_PLAIN, text);
    ARRAY_EACH(line, page.lines) {
        Buffer shown = {0};
        display_add(&shown, line->gutter);
        display_add(&shown, line->text);
        print_line(out, buffer_text(&shown));
        buffer_free(&shown);
    }
    page_free(&page);
}

static void print_advice(FILE *out, size_t width, Table *table, Row row) {
    Detail detail = table_describe(table, row);
    ARRAY_EACH(paragraph, detail.paragraphs)
        if (paragraph->is_advice)
            print_wrapped(out, width, "    ", paragraph->text);
    detail_free(&detail);
}

/* A finding is printed whole, and what a filter or a gate tests is always shown. */
static void adapt(const Export *export) {
    Table *table = export->table;
    size_t finding = column_find(table->columns, table->column_count, TEXT("finding"));
    if (finding != NO_COLUMN)
        table->label_column = finding;
    table->wraps_label = !table->parents && table->columns[table->label_column].unit == UNIT_TEXT;
    table->caption = TEXT("");
    table->has_heat_strip = false;
    for (size_t i = 0; export->wanted && i < export->wanted->count; i++)
        if (export->wanted->items[i] < table->column_count)
            table->columns[export->wanted->items[i]].rank = 1;
}

static size_t terminal_width(FILE *out) {
    enum { USUAL_WIDTH = 80 };
    struct winsize size;
    return ioctl(fileno(out), TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : USUAL_WIDTH;
}

static void write_fitted(FILE *out, const Export *export, const IdArray *columns) {
    Table *table = export->table;
    adapt(export);
    Paper paper = {{.put = put}, terminal_width(out)};
    paper.cells = MEMORY_NEW(Glyph, LINES * paper.width);
    Listing listing = {
        .table = table, .generation = 1, .shown = {.order = export->order, .has_order = true}};
    for (size_t i = 0; i < export->rows.count; i++)
        ARRAY_PUSH(listing.visible, export->rows.rows[i]);
    Highlighter highlighter = {0};
    ListPane pane = {.highlighter = &highlighter};
    layout_measure(&pane.layout, &listing, export->rows.count);
    list_pane_fit(&pane, &listing, paper.width, 0);
    size_t headings = list_pane_heading_lines(table), hidden = 0;
    Area area = {&paper.canvas, .height = LINES, .width = paper.width};
    listing.visible.count = 0;
    list_pane_draw(&pane, &listing, area);
    print_paper(out, &paper, 0, headings);
    for (size_t i = 0; i < export->rows.count && !ferror(out); i++) {
        Row row = export->rows.rows[i];
        listing.visible.count = 0;
        ARRAY_PUSH(listing.visible, row);
        list_pane_draw(&pane, &listing, area);
        print_paper(out, &paper, headings, LINES);
        if (table->label_is_sentence)
            print_advice(out, paper.width, table, row);
    }
    ARRAY_EACH(column, *columns)
        hidden += !pane.layout.columns.items[*column].width;
    if (hidden && export->rows.count && !table->label_is_sentence)
        fprintf(out, "(%zu more column%s with --columns, or through a pipe)\n", hidden,
                hidden == 1 ? "" : "s");
    list_pane_free(&pane);
    highlighter_free(&highlighter);
    ARRAY_FREE(listing.visible);
    free(paper.cells);
}

const ExportFormat fitted_report_format = {.name = "text", .write = write_fitted};
