#include "report/statement.h"

#include "base/path.h"
#include "report/excerpt.h"
#include "report/privacy.h"

enum { PART_WIDTH_MOST = 400 };

/* A row as the view has it: in a comparison, B's row or else A's. */
typedef struct {
    Table *table;
    Row row;
} OwnRow;

static OwnRow side_row(const Table *table, Row row, Side side) {
    return (OwnRow){table->sides[side], table->pairs[row].rows[side]};
}

static bool is_removed(const Table *table, Row row) {
    return table->pairs && table->pairs[row].rows[SIDE_B] == NO_ROW;
}

static OwnRow own_row(Table *table, Row row) {
    if (!table->pairs)
        return (OwnRow){table, row};
    return side_row(table, row, is_removed(table, row) ? SIDE_A : SIDE_B);
}

static size_t find_column(const Table *table, const char *name) {
    return column_find(table->columns, table->column_count, text_of(name));
}

static Cell cell_if_any(OwnRow own, const char *name) {
    size_t column = find_column(own.table, name);
    return column == NO_COLUMN ? CELL_UNKNOWN : table_cell(own.table, own.row, column);
}

static void add_part(Buffer *out, const char *separator, Text text) {
    if (!text.length)
        return;
    buffer_separate(out, separator);
    excerpt_add(out, text, PART_WIDTH_MOST);
}

static void add_value(Buffer *out, OwnRow own, size_t column) {
    Buffer storage = {0};
    Cell cell = privacy_cell(own.table, own.row, column, &storage);
    if (cell.type == CELL_NULL)
        buffer_add_string(out, "unknown");
    else if (cell.type == CELL_TEXT)
        add_part(out, "", cell.text);
    else
        cell_add_readable(out, cell, table_style(own.table, own.row, column).unit,
                          own.table->columns[column].is_signed);
    buffer_free(&storage);
}

static bool is_place_column(const Column *column) {
    static const char *const names[] = {"input", "symbol", "function", "file", "line", "column"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(column->name, names[i]) == 0)
            return true;
    return false;
}

static void add_keys(Buffer *subject, OwnRow own) {
    for (size_t column = 0; column < own.table->column_count; column++) {
        const Column *declared = &own.table->columns[column];
        if (declared->role != ROLE_KEY || declared->shown != SHOWN_EVERYWHERE ||
            is_place_column(declared) || table_cell(own.table, own.row, column).type == CELL_NULL)
            continue;
        buffer_separate(subject, ", ");
        if (!unit_is_text(declared->unit))
            buffer_printf(subject, "%s ", declared->name);
        add_value(subject, own, column);
    }
}

/* Where the paragraphs say all, the keys would only repeat them. */
static void make_subject(Statement *statement, OwnRow own, const Detail *detail) {
    Buffer *subject = &statement->subject;
    ARRAY_EACH(paragraph, detail->paragraphs)
        if (detail->complete && !subject->length && paragraph->tone == TONE_STRONG)
            add_part(subject, "", privacy_paragraph(paragraph));
    Cell function = cell_if_any(own, "function");
    if (!subject->length && function.type == CELL_TEXT)
        add_part(subject, "", function.text);
    if (!detail->complete)
        add_keys(subject, own);
    if (!subject->length && !(detail->place.file && statement->reason.length))
        table_add_readable(own.table, own.row, own.table->label_column, subject);
}

/* Whether `name` is the measure, or one of the columns that a comparison makes from it. */
static bool is_made_from(const char *name, const char *measure) {
    static const char *const suffixes[] = {"", "_a", "_b", "_delta", "_delta_percent"};
    Text rest = text_of(name);
    return text_take(&rest, measure) && text_is_among(rest, suffixes, COUNT_OF(suffixes));
}

static bool is_wanted(const Statement *statement, const Column *measure) {
    for (size_t i = 0; statement->wanted && i < statement->wanted->count; i++)
        if (is_made_from(statement->table->columns[statement->wanted->items[i]].name,
                         measure->name))
            return true;
    return false;
}

/* A verdict speaks for itself. */
static bool needs_no_name(OwnRow own, size_t column) {
    return column == own.table->main_column && own.table->columns[column].choices;
}

static void add_figure(Buffer *out, OwnRow own, size_t column) {
    buffer_separate(out, ", ");
    if (!needs_no_name(own, column))
        buffer_printf(out, "%s ", own.table->columns[column].name);
    add_value(out, own, column);
}

static void add_change(Buffer *out, OwnRow a, OwnRow b, size_t column) {
    Cell before = table_cell(a.table, a.row, column), after = table_cell(b.table, b.row, column);
    double from = cell_number(before), to = cell_number(after);
    bool are_numbers = cell_is_number(before) && cell_is_number(after);
    buffer_separate(out, ", ");
    if (needs_no_name(b, column))
        buffer_add_string(out, "was ");
    else if (are_numbers)
        buffer_printf(out, "%s %s from ", b.table->columns[column].name,
                      to > from ? "rose" : "fell");
    else
        buffer_printf(out, "%s went from ", b.table->columns[column].name);
    add_value(out, a, column);
    buffer_add_string(out, needs_no_name(b, column) ? ", now " : " to ");
    add_value(out, b, column);
    if (are_numbers && from > 0 && b.table->columns[column].unit != UNIT_PERCENT) {
        buffer_add_string(out, " (");
        cell_add_readable(out, cell_real((to - from) * 100 / from), UNIT_PERCENT, true);
        buffer_add_char(out, ')');
    }
}

static bool is_worse(Cell before, Cell after, Direction better) {
    if (!cell_is_number(before) || !cell_is_number(after))
        return false;
    return (better == BETTER_LOWER && cell_number(after) > cell_number(before)) ||
           (better == BETTER_HIGHER && cell_number(after) < cell_number(before));
}

static bool is_in_reason(const Statement *statement, OwnRow own, size_t column) {
    Cell cell = table_cell(own.table, own.row, column);
    return needs_no_name(own, column) && cell.type == CELL_TEXT &&
           text_search(buffer_text(&statement->reason), cell.text) == 0;
}

static void make_figures(Statement *statement, Row row, const Detail *detail) {
    Table *table = statement->table;
    OwnRow own = own_row(table, row), a = table->pairs ? side_row(table, row, SIDE_A) : own;
    bool is_paired = a.row != NO_ROW && !is_removed(table, row);
    bool says_little = !detail->complete || (!statement->reason.length && !table->pairs);
    bool tells_main = says_little && !(table->pairs && is_paired); /* even if unchanged */
    if (!is_paired)
        buffer_add_string(&statement->figures, a.row == NO_ROW ? "new" : "gone");
    for (size_t column = 0; column < own.table->column_count; column++) {
        const Column *declared = &own.table->columns[column];
        if (!column_is_measure(declared) || declared->shown != SHOWN_EVERYWHERE ||
            strcmp(declared->name, "change") == 0 || strcmp(declared->name, "time_percent") == 0)
            continue;
        Cell cell = table_cell(own.table, own.row, column);
        Cell before = is_paired ? table_cell(a.table, a.row, column) : cell;
        bool has_changed = !cell_equal(before, cell);
        bool is_main = column == own.table->main_column &&
                       (tells_main || has_changed || needs_no_name(own, column));
        if (!is_main && !is_worse(before, cell, table_style(own.table, own.row, column).better) &&
            !is_wanted(statement, declared))
            continue;
        if (has_changed)
            add_change(&statement->figures, a, own, column);
        else if (cell.type != CELL_NULL && !is_in_reason(statement, own, column))
            add_figure(&statement->figures, own, column);
    }
}

static void add_time(Buffer *figures, OwnRow own) {
    Cell share = cell_if_any(own, "time_percent");
    if (!cell_is_number(share) || cell_number(share) <= 0)
        return;
    buffer_separate(figures, ", ");
    cell_add_readable(figures, share, UNIT_PERCENT, false);
    buffer_add_string(figures, " of the time");
}

static bool is_chosen(const Statement *statement, size_t column) {
    for (size_t i = 0; statement->chosen && i < statement->chosen->count; i++)
        if (statement->chosen->items[i] == column)
            return true;
    return false;
}

/* Nothing else quotes the program's data. A problem comes with a description of it. */
static void add_private_columns(Statement *statement, Row row) {
    Table *table = statement->table;
    Buffer storage = {0};
    for (size_t column = 0; column < table->column_count; column++) {
        bool is_quoted = is_chosen(statement, column);
        if (!column_is_private(&table->columns[column]) || !(is_quoted || statement->is_problem))
            continue;
        Cell cell =
            is_quoted ? table_cell(table, row, column) : privacy_cell(table, row, column, &storage);
        if (cell.type != CELL_TEXT)
            continue;
        buffer_separate(&statement->figures, ", ");
        buffer_printf(&statement->figures, "%s %s", table->columns[column].name,
                      is_quoted ? "'" : "is ");
        add_part(&statement->figures, "", cell.text);
        buffer_add_string(&statement->figures, is_quoted ? "'" : "");
    }
    buffer_free(&storage);
}

static bool is_outcome(Tone tone) {
    return tone == TONE_BAD || tone == TONE_WARM || tone == TONE_GOOD;
}

static void add_clause(Buffer *out, Text text) {
    static const char *const marks[] = {"✗ ", "✓ ", "● "};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        text_take(&text, marks[i]);
    text_take_end(&text, ";");
    if (text_search(buffer_text(out), text) == TEXT_NOT_FOUND)
        add_part(out, text_ends(buffer_text(out), ".") ? " " : "; ", text);
}

/* The reason is the paragraphs that tell an outcome, or else the first plain one. */
static void take_paragraphs(Statement *statement, const Detail *detail) {
    Text plain = {0};
    ARRAY_EACH(paragraph, detail->paragraphs) {
        Text text = privacy_paragraph(paragraph);
        if (text_take(&text, "Try: "))
            add_clause(&statement->advice, text);
        else if (is_outcome(paragraph->tone) || text_starts(text, "● "))
            add_clause(&statement->reason, text);
        else if (paragraph->tone == TONE_PLAIN && !plain.data)
            plain = text;
    }
    if (!statement->reason.length && plain.data)
        add_clause(&statement->reason, plain);
}

static bool has_bad_cell(Table *table, Row row, bool differences_only) {
    for (size_t column = 0; column < table->column_count; column++)
        if ((!differences_only || table->columns[column].is_signed) &&
            table_style(table, row, column).tone == TONE_BAD)
            return true;
    return false;
}

static bool is_problem(Table *table, Row row, const Detail *detail) {
    if (table->pairs && has_bad_cell(table, row, true))
        return true;
    if (is_removed(table, row))
        return false;
    ARRAY_EACH(paragraph, detail->paragraphs)
        if (paragraph->tone == TONE_BAD)
            return true;
    OwnRow own = own_row(table, row);
    return has_bad_cell(own.table, own.row, false);
}

/* Editors and CI want a path from the top of the checkout, which is where they run us. */
static void resolve(Statement *statement, const SourceFile *file) {
    if (statement->resolved == file)
        return;
    statement->resolved = file;
    buffer_clear(&statement->resolved_path);
    char *real = file->path && !file->is_archived ? realpath(file->path, NULL) : NULL;
    char *here = realpath(".", NULL);
    Text path = real ? text_of(real) : file->name, inside = path;
    if (here && text_take(&inside, here) && text_take(&inside, "/"))
        path = inside;
    path_add_tidy(&statement->resolved_path, path);
    free(real);
    free(here);
}

static bool is_same_file(Cell name, const SourceFile *file) {
    return name.type == CELL_TEXT &&
           text_equal(path_ending(name.text, 1), path_ending(file->name, 1));
}

/* The source pane may show a reason's line; a statement is about the row's own. */
static void make_place(Statement *statement, OwnRow own, SourcePlace place) {
    if (!place.file)
        return;
    Cell file = cell_if_any(own, "file"), line = cell_if_any(own, "line");
    Cell user_file = cell_if_any(own, "user_file"), user_line = cell_if_any(own, "user_line");
    if (user_file.type == CELL_TEXT &&
        !(cell_equal(user_file, file) && cell_equal(user_line, line)))
        place = (SourcePlace){is_same_file(user_file, place.file) ? place.file : NULL,
                              (uint32_t)cell_number(user_line)};
    else if (is_same_file(file, place.file) && cell_is_number(line))
        place = (SourcePlace){place.file, (uint32_t)cell_number(line),
                              (uint32_t)cell_number(cell_if_any(own, "column"))};
    statement->place = place;
    if (place.file) {
        resolve(statement, place.file);
        buffer_add(&statement->path, buffer_text(&statement->resolved_path));
    } else {
        path_add_tidy(&statement->path, user_file.text);
    }
}

void statement_locate(Statement *statement, Row row) {
    buffer_clear(&statement->path);
    make_place(statement, own_row(statement->table, row), table_place(statement->table, row));
}

bool statement_is_problem(Table *table, Row row) {
    Detail detail = table_describe(table, row);
    bool found = is_problem(table, row, &detail);
    detail_free(&detail);
    return found;
}

void statement_make(Statement *statement, Row row) {
    buffer_clear(&statement->subject);
    buffer_clear(&statement->figures);
    buffer_clear(&statement->reason);
    buffer_clear(&statement->advice);
    buffer_clear(&statement->path);
    OwnRow own = own_row(statement->table, row);
    Detail detail = table_describe(statement->table, row);
    statement->is_problem = is_problem(statement->table, row, &detail);
    take_paragraphs(statement, &detail);
    make_subject(statement, own, &detail);
    make_figures(statement, row, &detail);
    add_time(&statement->figures, own);
    add_private_columns(statement, row);
    make_place(statement, own, detail.place);
    detail_free(&detail);
}

void statement_add_sentence(const Statement *statement, Buffer *out) {
    const Buffer *parts[] = {&statement->subject, &statement->figures, &statement->reason};
    const char *separator = "";
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i]->length) {
            buffer_add_string(out, separator);
            buffer_add(out, buffer_text(parts[i]));
            separator = ": ";
        }
    }
    buffer_add_string(out, text_ends(buffer_text(out), ".") ? "" : ".");
}

void statement_add_advice(const Statement *statement, Buffer *out) {
    buffer_add_string(out, statement->advice.length ? " Try: " : "");
    buffer_add(out, buffer_text(&statement->advice));
}

void statement_add_place(const Statement *statement, Buffer *out) {
    buffer_add(out, buffer_text(&statement->path));
    if (statement->path.length && statement->place.line)
        buffer_printf(out, statement->place.column ? ":%u:%u" : ":%u", statement->place.line,
                      statement->place.column);
}

void statement_free(Statement *statement) {
    buffer_free(&statement->subject);
    buffer_free(&statement->figures);
    buffer_free(&statement->reason);
    buffer_free(&statement->advice);
    buffer_free(&statement->path);
    buffer_free(&statement->resolved_path);
}
