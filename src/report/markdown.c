/* Markdown for a pull request: a summary, the columns that matter most, and notes on the problems.
 */
#include "base/display.h"
#include "base/intern.h"
#include "base/number.h"
#include "report/markdown_text.h"
#include "report/statement.h"
#include "report/writers.h"

/* A comment on a pull request is about as wide as a terminal, and wraps long cells. */
enum { PAGE_WIDTH = 110, WRAPPED_WIDTH = 30, CELL_WIDTH_MOST = 200, NOTES_MOST = 20 };

static void set_cell(Buffer *cell, const Export *export, Row row, size_t column) {
    Table *table = export->table;
    buffer_clear(cell);
    if (export->chosen || !table->parents)
        cell_add_readable(cell, table_cell(table, row, column),
                          table_style(table, row, column).unit, table->columns[column].is_signed);
    else
        table_add_readable(table, row, column, cell);
}

static void set_heading(Buffer *heading, const Column *column) {
    buffer_set(heading, text_of(column->group ? column->group : column->heading));
    if (column->group)
        buffer_printf(heading, " (%s)", column->heading);
}

/* 0 if no row has a value. A heading wraps at its spaces. */
static size_t width_of(const Export *export, size_t column) {
    size_t width = 0;
    Buffer cell = {0};
    for (size_t i = 0; i < export->rows.count && width < WRAPPED_WIDTH; i++) {
        if (table_cell(export->table, export->rows.rows[i], column).type == CELL_NULL)
            continue;
        set_cell(&cell, export, export->rows.rows[i], column);
        width = MAX(width, MAX(display_width_up_to(buffer_text(&cell), WRAPPED_WIDTH), 1));
    }
    buffer_free(&cell);
    const Column *declared = &export->table->columns[column];
    return width ? MAX(width, strlen(declared->group ? declared->group : declared->heading)) + 3
                 : 0;
}

/* There is no detail pane, so the place and what the filters test always show. A comparison's marks
 * are told by its `change` column, in words. */
static unsigned rank_of(const Export *export, size_t column) {
    const Column *declared = &export->table->columns[column];
    if (declared->shown == SHOWN_NOWHERE || unit_is_bar(declared->unit) ||
        (export->table->pairs && declared->shown == SHOWN_ON_SCREEN))
        return 0;
    ARRAY_EACH(wanted, *export->wanted)
        if (*wanted == column && column_is_measure(declared))
            return 1;
    Text name = text_of(declared->name);
    bool is_place = declared->rank && (text_is(name, "file") || text_is(name, "line"));
    return is_place || (export->table->pairs && text_is(name, "change")) ? 1 : declared->rank;
}

/* As on the screen, the highest ranks give way first. A rank comes whole, and so do both sides of a
 * measure. The caller frees the result. */
static IdArray fitting_columns(const Export *export) {
    const Table *table = export->table;
    bool *fits = MEMORY_NEW(bool, table->column_count);
    size_t used = 0;
    unsigned last_rank = 1;
    for (unsigned rank = 1; rank <= UINT8_MAX && used <= PAGE_WIDTH; rank++) {
        for (size_t column = 0; column < table->column_count; column++) {
            if (rank_of(export, column) != rank)
                continue;
            size_t width = width_of(export, column);
            fits[column] = width || table->columns[column].rank == 1;
            used += width;
        }
        last_rank = used <= PAGE_WIDTH ? rank : last_rank;
    }
    IdArray columns = {0};
    for (uint32_t column = 0; column < table->column_count; column++)
        if (fits[column] && rank_of(export, column) <= last_rank)
            ARRAY_PUSH(columns, column);
    free(fits);
    return columns;
}

static void add_cell(Buffer *out, const Export *export, Row row, size_t column) {
    Table *table = export->table;
    CellStyle style = table_style(table, row, column);
    Cell value = table_cell(table, row, column);
    if (style.blank && value.type == CELL_NULL)
        return;
    Buffer cell = {0};
    set_cell(&cell, export, row, column);
    size_t kept = display_head(buffer_text(&cell), CELL_WIDTH_MOST).length;
    if (kept < cell.length) {
        buffer_truncate(&cell, kept);
        buffer_add_string(&cell, "…");
    }
    if (column == table->label_column && !export->chosen)
        buffer_repeat(out, "&emsp;", table_depth(table, row));
    bool is_name = style.unit == UNIT_SYMBOL || style.unit == UNIT_PATH ||
                   (column == table->label_column && !markdown_is_plain(buffer_text(&cell)));
    if (value.type == CELL_TEXT && is_name)
        markdown_add_code(out, buffer_text(&cell), MARKDOWN_IN_TABLE);
    else
        markdown_add_words(out, buffer_text(&cell), MARKDOWN_IN_TABLE);
    buffer_free(&cell);
}

static void write_table(FILE *out, const Export *export, const IdArray *columns) {
    Buffer text = {0}, heading = {0};
    buffer_add_string(&text, "\n|");
    ARRAY_EACH(column, *columns) {
        set_heading(&heading, &export->table->columns[*column]);
        buffer_add_char(&text, ' ');
        markdown_add_words(&text, buffer_text(&heading), MARKDOWN_IN_TABLE);
        buffer_add_string(&text, " |");
    }
    buffer_add_string(&text, "\n|");
    ARRAY_EACH(column, *columns)
        buffer_add_string(&text,
                          unit_is_number(export->table->columns[*column].unit) ? "--:|" : "---|");
    for (size_t i = 0; i < export->rows.count && !ferror(out); i++) {
        buffer_add_string(&text, "\n|");
        ARRAY_EACH(column, *columns) {
            buffer_add_char(&text, ' ');
            add_cell(&text, export, export->rows.rows[i], *column);
            buffer_add_string(&text, " |");
        }
        export_flush(out, &text);
    }
    fputc('\n', out);
    buffer_free(&text);
    buffer_free(&heading);
}

static void add_summary(Buffer *out, const Export *export) {
    const Table *table = export->table;
    buffer_printf(out, "**%s**: %s row%s", export->view->title, COUNTED(export->rows.count));
    if (export->rows.count < table->row_count)
        buffer_printf(out, " of %s", GROUPED(table->row_count));
    if (table->summary.length) {
        buffer_add_string(out, export->rows.count < table->row_count ? ". In all: " : ". ");
        markdown_add_words(out, table->summary, MARKDOWN_IN_LINE);
    }
    buffer_add_string(out, ".\n");
    ARRAY_EACH(warning, export->warnings->list) {
        buffer_add_string(out, "\n> **Warning:** ");
        markdown_add_words(out, *warning, MARKDOWN_IN_LINE);
        buffer_add_char(out, '\n');
    }
}

static bool is_in_cells(Text words, Table *table, Row row, const IdArray *columns) {
    ARRAY_EACH(column, *columns)
        if (cell_equal(table_cell(table, row, *column), cell_text(words)))
            return true;
    return false;
}

static void add_item(Buffer *out, const char *label, Text words) {
    if (!words.length)
        return;
    buffer_printf(out, "  - %s", label);
    markdown_add_words(out, words, MARKDOWN_IN_LINE);
    buffer_add_char(out, '\n');
}

static void add_note(Buffer *out, const Statement *statement, Text reason, Text advice) {
    Buffer place = {0};
    statement_add_place(statement, &place);
    buffer_add_string(out, "- ");
    markdown_add_code(out, buffer_text(&place), MARKDOWN_IN_LINE);
    buffer_add_string(out, place.length && statement->subject.length ? " in " : "");
    markdown_add_code(out, buffer_text(&statement->subject), MARKDOWN_IN_LINE);
    buffer_add_char(out, '\n');
    add_item(out, "Why: ", reason);
    add_item(out, "Try: ", advice);
    buffer_free(&place);
}

/* What the detail pane would add to the rows that are problems. */
static void add_notes(Buffer *out, const Export *export, const IdArray *columns) {
    Statement statement = {.table = export->table};
    Interner notes = {0};
    Buffer note = {0};
    for (size_t i = 0; i < export->rows.count && interner_count(&notes) <= NOTES_MOST; i++) {
        Row row = export->rows.rows[i];
        statement_make(&statement, row);
        Text reason = buffer_text(&statement.reason), advice = buffer_text(&statement.advice);
        reason.length *= !is_in_cells(reason, export->table, row, columns);
        advice.length *= !is_in_cells(advice, export->table, row, columns);
        if (!statement.is_problem || !(reason.length + advice.length))
            continue;
        buffer_clear(&note);
        add_note(&note, &statement, reason, advice);
        interner_add(&notes, buffer_text(&note));
    }
    buffer_add_string(out, interner_count(&notes) ? "\n" : "");
    for (StringId id = 0; id < MIN(interner_count(&notes), NOTES_MOST); id++)
        buffer_add(out, interner_text(&notes, id));
    if (interner_count(&notes) > NOTES_MOST)
        buffer_printf(out, "\nOnly the first %d problems are explained.\n", NOTES_MOST);
    buffer_free(&note);
    interner_free(&notes);
    statement_free(&statement);
}

void export_write_markdown(FILE *out, const Export *export, const IdArray *columns) {
    Buffer text = {0};
    add_summary(&text, export);
    export_flush(out, &text);
    IdArray fitting = {0};
    if (!export->chosen) {
        fitting = fitting_columns(export);
        columns = &fitting;
    }
    if (export->rows.count)
        write_table(out, export, columns);
    add_notes(&text, export, columns);
    export_flush(out, &text);
    ARRAY_FREE(fitting);
    buffer_free(&text);
}
