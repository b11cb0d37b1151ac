#include "report/doubts.h"

#include "base/path.h"
#include "base/spelling.h"

enum { QUOTED_MOST = 100 };

typedef struct {
    Doubts *doubts;
    const View *facts;         /* NULL if the view has none */
    Table *tables[SIDE_COUNT]; /* what the terms were tried on: one table, or each side's facts */
    size_t table_count;
} Inquiry;

static void PRINTF_LIKE(3, 4) note(Warnings *list, Text subject, const char *format, ...) {
    Buffer words = {0};
    buffer_printf(&words, "'%.*s' ", TEXT_ARGS(text_head(subject, QUOTED_MOST)));
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&words, format, arguments);
    va_end(arguments);
    warnings_add(list, &words);
}

static bool is_column_name(const Inquiry *inquiry, Text name) {
    NamedColumns named = table_resolve(inquiry->tables[0], name);
    if ((named.main == NO_COLUMN || named.by_heading) && inquiry->facts)
        named = column_names_resolve(inquiry->facts->columns, inquiry->facts->column_count, name);
    return named.main != NO_COLUMN && !named.by_heading;
}

static bool is_near_column_name(const Inquiry *inquiry, Text name) {
    const Table *table = inquiry->tables[0];
    for (size_t i = 0; i < table->column_count; i++)
        if (spelling_is_near(name, text_of(table->columns[i].name)))
            return true;
    return is_column_name(inquiry, name);
}

/* Whether a column's name, perhaps misspelt, and an operator stand anywhere in the text. */
static bool holds_comparison(const Inquiry *inquiry, Text text) {
    while (text.length) {
        text_take_while(&text, char_is_not_word);
        Text name = text_take_while(&text, char_is_word), after = text;
        text_take_while(&after, char_is_blank);
        text_take(&after, "!");
        if (after.length && after.data[0] && strchr("=~<>", after.data[0]) &&
            is_near_column_name(inquiry, name))
            return true;
    }
    return false;
}

/* As in `pass=inline,line>3`. */
static bool holds_second_term(const Inquiry *inquiry, const Term *term) {
    Text rest = term->value;
    while (rest.length && rest.data[0] && !strchr(",;&|", rest.data[0]))
        rest = text_from(rest, 1);
    return !term->quoted && holds_comparison(inquiry, rest);
}

static bool is_stray_connector(const Filter *filter, size_t index) {
    const Term *term = &filter->terms.items[index];
    bool before = filter_tests_before(filter, index), after = filter_tests_after(filter, index);
    if (term_as_connector(term) != TERM_TEST)
        return before || after;
    if (spelling_is_same(term->value, TEXT("not")))
        return after;
    Text rest = term->value;
    text_take_while(&rest, char_is_not_word);
    return before && after && (!rest.length || term->value.length <= sizeof "and" - 1);
}

static Text nearest_flag(const Table *table, Text word) {
    Spelling spelling = {.typed = word};
    for (size_t i = 0; i < table->column_count; i++) {
        Text name = text_of(table->columns[i].unit == UNIT_FLAG ? table->columns[i].name : NULL);
        spelling_offer(&spelling, name);
        if (text_take_end(&name, "_b"))
            spelling_offer(&spelling, name);
    }
    return spelling.nearest;
}

static bool is_stray_mark(char c) {
    return c == ',' || c == ';' || c == '"' || c == '\'' || c == '`' || (uint8_t)c > 0x7f;
}

static bool is_mark_before_term(char c) {
    return is_stray_mark(c) || c == '&' || c == '|' || c == '+';
}

/* `missed`, `verdict:missed`; but not `file.c` or `name|other`. */
static bool starts_with_column(const Inquiry *inquiry, Text word) {
    text_take_while(&word, is_mark_before_term);
    Text name = text_take_while(&word, char_is_word);
    bool is_sign =
        word.length && (word.data[0] == ':' || word.data[0] == '!' || (uint8_t)word.data[0] > 0x7f);
    return (!word.length || (is_sign && !text_starts(word, "::"))) && is_column_name(inquiry, name);
}

static void check_text_term(const Inquiry *inquiry, const Filter *filter, size_t index) {
    const Term *term = &filter->terms.items[index];
    Warnings *grave = &inquiry->doubts->grave;
    Text flag = nearest_flag(inquiry->tables[0], term->value);
    if (holds_comparison(inquiry, term->value))
        note(grave, term->source, "is looked for as text, and compares no column%s",
             term->quoted ? "; take the quotes off" : "");
    else if (term->quoted)
        return;
    else if (is_stray_connector(filter, index))
        note(grave, term->source,
             "is a regex here: 'and' and 'or' join two tests of columns, and '!' negates one");
    else if (starts_with_column(inquiry, term->value))
        note(grave, term->source,
             "is a regex here; compare the column with =, ~, < or >, or put text to look for in "
             "quotes");
    else if (flag.data)
        note(grave, term->source, "is a regex here; did you mean %.*s?", TEXT_ARGS(flag));
}

/* What the rows say of a value that none of them has. */
typedef struct {
    Spelling spelling;
    Text unmarked; /* the value without quotes or commas around it */
    Text same;     /* a value that differs from that in case at most */
} ValueSearch;

static bool column_has_value(Table *table, size_t column, ValueSearch *search) {
    Text wanted = search->spelling.typed, last = {0};
    for (Row row = 0; row < table->row_count; row++) {
        Cell cell = table_cell(table, row, column);
        if (cell.type != CELL_TEXT || text_equal(cell.text, last))
            continue;
        last = cell.text;
        if (text_equal(last, wanted))
            return true;
        if (spelling_is_same(last, search->unmarked))
            search->same = last;
        if (path_fit(last, wanted) == PATH_SAME_FILE)
            search->spelling = (Spelling){wanted, last, 0};
        spelling_offer(&search->spelling, last);
    }
    return false;
}

static bool is_choice(const Column *column, Text value) {
    for (Text rest = text_of(column->choices); rest.length;)
        if (text_equal(text_take_field(&rest, ", "), value))
            return true;
    return false;
}

static void check_value(const Inquiry *inquiry, const Term *term) {
    ValueSearch search = {.spelling.typed = term->value, .unmarked = term->value};
    text_take_while(&search.unmarked, is_stray_mark);
    text_take_end_while(&search.unmarked, is_stray_mark);
    for (size_t side = 0; side < inquiry->table_count; side++)
        for (size_t i = 0; i < COLUMNS_PER_NAME && term->columns.any[i] != NO_COLUMN; i++)
            if (column_has_value(inquiry->tables[side], term->columns.any[i], &search))
                return;
    Doubts *doubts = inquiry->doubts;
    Text nearest = search.same.data ? search.same : search.spelling.nearest;
    bool is_slip = search.same.data || holds_second_term(inquiry, term);
    Warnings *list = is_slip ? &doubts->grave : &doubts->slight;
    if (nearest.data)
        note(list, term->source, "is true of no row; did you mean %.*s?",
             TEXT_ARGS(text_head(nearest, QUOTED_MOST)));
    else
        note(list, term->source, "is true of no row");
}

static bool is_unknown_throughout(Table *table, size_t column) {
    for (Row row = 0; row < table->row_count; row++)
        if (table_cell(table, row, column).type != CELL_NULL)
            return false;
    return table->row_count > 0;
}

/* One side without the figure is enough to make a test of it say nothing. */
static bool check_known(const Inquiry *inquiry, const Term *term) {
    const Column *columns = inquiry->tables[0]->columns;
    const Column *column = &columns[term->columns.main];
    bool is_required = column->null == NULL_IS_UNRECORDED ||
                       (column->null == NULL_IS_UNTOLD && unit_is_number(column->unit));
    size_t tried = 0, unknown = 0;
    for (size_t side = 0; side < inquiry->table_count; side++) {
        for (size_t i = 0; i < COLUMNS_PER_NAME && term->columns.any[i] != NO_COLUMN; i++) {
            tried++;
            unknown += is_unknown_throughout(inquiry->tables[side], term->columns.any[i]);
        }
    }
    if (unknown < tried && !(unknown && is_required))
        return true;
    note(is_required ? &inquiry->doubts->grave : &inquiry->doubts->slight, term->column,
         "is unknown in every row%s", unknown < tried ? " of one run" : "");
    return false;
}

static void check_column_term(const Inquiry *inquiry, const Term *term) {
    const Column *column = &inquiry->tables[0]->columns[term->columns.main];
    if (text_is(term->value, "null") || !check_known(inquiry, term))
        return;
    if (term->test == TEST_EQUAL && !term->negated && term->operand.type == CELL_TEXT &&
        term->value.length && !is_choice(column, term->value))
        check_value(inquiry, term);
    else if (term->regex && holds_second_term(inquiry, term))
        note(&inquiry->doubts->grave, term->source, "is one term; put a space between two");
}

static void check_terms(const Inquiry *inquiry, Text expression) {
    Filter filter = {0};
    Error error;
    bool bound = filter_parse(&filter, expression, &error) &&
                 filter_bind(&filter, inquiry->tables[0], &error);
    for (size_t i = 0; bound && i < filter.terms.count; i++) {
        const Term *term = &filter.terms.items[i];
        if (term->kind == TERM_TEST && term->column.length)
            check_column_term(inquiry, term);
        else if (term->kind == TERM_TEST)
            check_text_term(inquiry, &filter, i);
    }
    filter_free(&filter);
}

static void check_facts_terms(Inquiry inquiry, const Query *query, Text expression) {
    Error error;
    inquiry.table_count = 0;
    for (size_t side = 0; side < query->side_count; side++) {
        Query alone = {
            .view = inquiry.facts, .sides = {{.study = query->sides[side].study}}, .side_count = 1};
        Table *table = query_open(&alone, TEXT(""), NULL, &error);
        if (table)
            inquiry.tables[inquiry.table_count++] = table;
    }
    if (inquiry.table_count)
        check_terms(&inquiry, expression);
    for (size_t i = 0; i < inquiry.table_count; i++)
        table_free(inquiry.tables[i]);
}

static size_t count_unknown_symbols(Table *table) {
    size_t column = column_find(table->columns, table->column_count, TEXT("symbol")), count = 0;
    for (Row row = 0; column != NO_COLUMN && row < table->row_count; row++)
        count += table_cell(table, row, column).type == CELL_NULL;
    return count;
}

static size_t count_paired_rows(const Table *table) {
    size_t count = 0;
    for (Row row = 0; row < table->row_count; row++)
        count +=
            table->pairs[row].rows[SIDE_A] != NO_ROW && table->pairs[row].rows[SIDE_B] != NO_ROW;
    return count;
}

Text doubts_about_pairing(Arena *arena, const Query *query, Table *table) {
    if (!table->pairs)
        return (Text){0};
    size_t paired = count_paired_rows(table);
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        Table *own = table->sides[side], *other = table->sides[!side];
        if (paired <= own->row_count / 2 && paired < other->row_count &&
            count_unknown_symbols(own) > own->row_count / 2 && !count_unknown_symbols(other))
            return arena_printf(arena,
                                "%s does not name the functions of its rows and %s does, so they "
                                "do not pair; capture both in the same way",
                                query_side_name(query, side), query_side_name(query, !side));
    }
    return (Text){0};
}

void doubts_collect(Doubts *doubts, const Query *query, Table *table, Text expression) {
    Inquiry inquiry = {doubts, query->view->facts, {table}, 1};
    Buffer for_facts = {0}, for_rows = {0};
    Error error;
    if (query_split_filter(query->view, expression, &for_facts, &for_rows, &error)) {
        check_terms(&inquiry, buffer_text(&for_rows));
        if (for_facts.length)
            check_facts_terms(inquiry, query, buffer_text(&for_facts));
    }
    buffer_free(&for_facts);
    buffer_free(&for_rows);
}

void doubts_free(Doubts *doubts) {
    warnings_free(&doubts->grave);
    warnings_free(&doubts->slight);
}
