/* Markdown for a pull request: a summary, the columns that matter most, and notes on the
 * problems. */
#include "base/intern.h"
#include "base/number.h"
#include "report/excerpt.h"
#include "report/importance.h"
#include "report/markdown_text.h"
#include "report/privacy.h"
#include "report/readable.h"
#include "report/statement.h"
#include "report/writers.h"

/* A comment on a pull request is about as wide as a terminal, and wraps long cells. */
enum { PAGE_WIDTH = 110, CELL_WIDTH_MOST = 200, SENTENCE_WIDTH_MOST = 1000, NOTES_MOST = 20 };

/* GitHub refuses a comment of over 65,536 characters. We count bytes, which are never fewer, and
 * leave room for the lines that say what is left out and for a heading that a script may add.
 * The table gets what the warnings and the notes do not use. */
enum { PAGE_BYTES = 64000, WARNINGS_BYTES = 8000, NOTES_BYTES = 20000 };

static void add_cell(Buffer *out, const Export *export, Row row, size_t column) {
    Table *table = export->table;
    CellStyle style = table_style(table, row, column);
    Cell value = table_cell(table, row, column);
    if (style.blank && value.type == CELL_NULL)
        return;
    Buffer whole = {0}, cell = {0};
    readable_set_cell(&whole, export, row, column);
    excerpt_add(&cell, buffer_text(&whole), CELL_WIDTH_MOST);
    buffer_free(&whole);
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

static void add_headings(Buffer *out, const Export *export, const IdArray *columns) {
    Buffer heading = {0};
    buffer_add_string(out, "\n|");
    ARRAY_EACH(column, *columns) {
        readable_set_heading(&heading, &export->table->columns[*column]);
        buffer_add_char(out, ' ');
        markdown_add_words(out, buffer_text(&heading), MARKDOWN_IN_TABLE);
        buffer_add_string(out, " |");
    }
    buffer_add_string(out, "\n|");
    ARRAY_EACH(column, *columns)
        buffer_add_string(out,
                          unit_is_number(export->table->columns[*column].unit) ? "--:|" : "---|");
    buffer_add_char(out, '\n');
    buffer_free(&heading);
}

/* Adds rows for as long as `out` stays within `bytes_most`, and returns how many. */
static size_t add_table(Buffer *out, const Export *export, const IdArray *columns,
                        size_t bytes_most) {
    if (export->rows.count)
        add_headings(out, export, columns);
    for (size_t i = 0; i < export->rows.count; i++) {
        size_t start = out->length;
        buffer_add_char(out, '|');
        ARRAY_EACH(column, *columns) {
            buffer_add_char(out, ' ');
            add_cell(out, export, export->rows.rows[i], *column);
            buffer_add_string(out, " |");
        }
        buffer_add_char(out, '\n');
        if (out->length > bytes_most) {
            buffer_truncate(out, start);
            return i;
        }
    }
    return export->rows.count;
}

static void add_sentence(Buffer *out, Text words) {
    Buffer excerpt = {0};
    excerpt_add(&excerpt, words, SENTENCE_WIDTH_MOST);
    markdown_add_words(out, buffer_text(&excerpt), MARKDOWN_IN_LINE);
    buffer_free(&excerpt);
}

static void add_summary(Buffer *out, const Export *export) {
    const Table *table = export->table;
    buffer_printf(out, "**%s**: %s row%s", export->view->title, COUNTED(export->rows.count));
    if (export->rows.count < table->row_count)
        buffer_printf(out, " of %s", GROUPED(table->row_count));
    if (table->summary.length) {
        buffer_add_string(out, export->rows.count < table->row_count ? ". In all: " : ". ");
        add_sentence(out, table->summary);
    }
    buffer_add_string(out, ".\n");
}

static void add_warnings(Buffer *out, const Warnings *warnings) {
    IdArray order = warnings_by_importance(warnings);
    size_t bytes_most = out->length + WARNINGS_BYTES;
    for (size_t i = 0; i < order.count; i++) {
        size_t start = out->length;
        buffer_add_string(out, "\n> **Warning:** ");
        add_sentence(out, warnings->list.items[order.items[i]]);
        buffer_add_char(out, '\n');
        if (out->length > bytes_most) {
            buffer_truncate(out, start);
            buffer_printf(out, "\n> **%s more warning%s** left out.\n", COUNTED(order.count - i));
            break;
        }
    }
    ARRAY_FREE(order);
}

static bool is_in_cells(Text words, Table *table, Row row, const IdArray *columns) {
    bool found = false;
    Buffer storage = {0};
    ARRAY_EACH(column, *columns)
        found |= cell_equal(privacy_cell(table, row, *column, &storage), cell_text(words));
    buffer_free(&storage);
    return found;
}

static void add_item(Buffer *out, const char *label, Text words) {
    if (!words.length)
        return;
    buffer_printf(out, "  - %s", label);
    add_sentence(out, words);
    buffer_add_char(out, '\n');
}

static void add_name(Buffer *out, Text name) {
    Buffer excerpt = {0};
    excerpt_add(&excerpt, name, SENTENCE_WIDTH_MOST);
    markdown_add_code(out, buffer_text(&excerpt), MARKDOWN_IN_LINE);
    buffer_free(&excerpt);
}

static void add_note(Buffer *out, const Statement *statement, Text reason, Text advice) {
    Buffer place = {0};
    statement_add_place(statement, &place);
    buffer_add_string(out, "- ");
    add_name(out, buffer_text(&place));
    buffer_add_string(out, place.length && statement->subject.length ? " in " : "");
    add_name(out, buffer_text(&statement->subject));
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
    StringId added = 0;
    for (; added < MIN(interner_count(&notes), NOTES_MOST); added++) {
        if (out->length + interner_text(&notes, added).length > NOTES_BYTES)
            break;
        buffer_add(out, interner_text(&notes, added));
    }
    if (added < interner_count(&notes))
        buffer_printf(out, "\nOnly the first %u problems are explained.\n", added);
    buffer_free(&note);
    interner_free(&notes);
    statement_free(&statement);
}

/* Replaces the page, and returns how many rows it had no room for. */
static size_t set_page(Buffer *page, const Export *export, const IdArray *columns) {
    Buffer notes = {0};
    add_notes(&notes, export, columns);
    buffer_clear(page);
    add_summary(page, export);
    add_warnings(page, export->warnings);
    size_t left_out =
        export->rows.count - add_table(page, export, columns, PAGE_BYTES - notes.length);
    if (left_out)
        buffer_printf(page, "\n%s more row%s left out, to fit a comment on GitHub.\n",
                      COUNTED(left_out));
    buffer_add(page, buffer_text(&notes));
    buffer_free(&notes);
    return left_out;
}

static void set_page_by_importance(Buffer *page, const Export *export, const IdArray *columns) {
    IdArray rows = importance_order(export);
    Export reordered = *export;
    reordered.rows = (Rows){rows.items, rows.count};
    export_warn_of_left_out(export, set_page(page, &reordered, columns));
    ARRAY_FREE(rows);
}

void export_write_markdown(FILE *out, const Export *export, const IdArray *columns) {
    IdArray fitting = {0};
    if (!export->chosen) {
        fitting = readable_columns(export, PAGE_WIDTH);
        columns = &fitting;
    }
    Buffer page = {0};
    if (set_page(&page, export, columns) > 0)
        set_page_by_importance(&page, export, columns);
    export_flush(out, &page);
    ARRAY_FREE(fitting);
    buffer_free(&page);
}
