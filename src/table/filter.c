/* What filters mean for a table's rows. */
#include "table/filter.h"

#include <strings.h>

static bool find_columns(Term *term, const Table *table, Error *error) {
    term->columns = table_resolve(table, term->column);
    if (term->columns.main != NO_COLUMN)
        return true;
    Buffer names = {0};
    column_names_list(table->columns, table->column_count, &names);
    error_set(error, "no column '%.*s' (put text to look for in quotes); there are: %s",
              TEXT_ARGS(text_head(term->column, 60)), buffer_string(&names));
    buffer_free(&names);
    return false;
}

/* As the screen writes numbers, too: 1,000 and 12.5%. */
static bool parse_number(Text text, Cell *number) {
    Buffer digits = {0};
    text_take_end(&text, "%");
    while (text.length)
        buffer_add(&digits, text_take_field(&text, ","));
    uint64_t whole;
    double real = 0;
    bool is_whole = text_to_decimal(buffer_text(&digits), &whole);
    bool valid = is_whole || text_to_real(buffer_text(&digits), &real);
    *number = is_whole ? cell_count(whole) : cell_real(real);
    buffer_free(&digits);
    return valid;
}

/* A misspelt value would match nothing, and so let a gate pass. */
static bool is_possible(const Column *column, Text value) {
    bool differs_in_case = false;
    for (Text rest = text_of(column->choices); rest.length;) {
        Text choice = text_take_field(&rest, ", ");
        if (text_equal(choice, value))
            return true;
        differs_in_case |=
            choice.length == value.length && !strncasecmp(choice.data, value.data, value.length);
    }
    return !column->choices || (column->has_other_values && !differs_in_case);
}

static bool test_is_ordering(Test test) {
    return test != TEST_MATCHES && test != TEST_EQUAL && test != TEST_UNEQUAL;
}

static bool set_operand(Term *term, const Column *column, Error *error) {
    Unit unit = column->unit;
    const char *lead = "";
    bool orders = test_is_ordering(term->test);
    Text value = term->value;
    const char *wanted = NULL;
    if (!orders && !term->quoted && text_is(value, "null")) {
        term->operand = CELL_UNKNOWN;
    } else if (unit_is_number(unit)) {
        wanted = parse_number(value, &term->operand) ? NULL : "a number";
        if (wanted && unit == UNIT_HEX)
            wanted = "a number; write 0x before one that the screen shows";
    } else if (orders) {
        wanted = "= or ~, since the column holds no numbers";
    } else if (unit == UNIT_FLAG) {
        term->operand = cell_boolean(text_is(value, "true") || text_is(value, "yes"));
        if (!term->operand.boolean && !text_is(value, "false") && !text_is(value, "no"))
            wanted = "true or false";
    } else {
        term->operand = cell_text(value);
        lead = "one of: ";
        wanted = is_possible(column, value) ? NULL : column->choices;
    }
    return !wanted ||
           FAIL(error, "'%.*s' needs %s%s", TEXT_ARGS(text_head(term->source, 100)), lead, wanted);
}

bool filter_bind(Filter *filter, Table *table, Error *error) {
    filter->table = table;
    filter->failure = (Error){0};
    ARRAY_EACH(term, filter->terms) {
        term->known.count = 0;
        if (!term->column.length)
            continue;
        if (term->regex && !term->pool)
            term->pool = ARENA_NEW(&filter->arena, TextPool, 1);
        if (!find_columns(term, table, error) ||
            (!term->regex && !set_operand(term, &table->columns[term->columns.main], error)))
            return false;
    }
    return true;
}

static bool run_regex(Filter *filter, const Term *term, Text text) {
    RegexResult result = regex_match(term->regex, text);
    if (result == REGEX_GAVE_UP)
        error_set(&filter->failure, "the regex '%.*s' was stopped: it backtracks too much",
                  TEXT_ARGS(text_head(term->value, 100)));
    return result == REGEX_MATCH;
}

static bool word_matches(Filter *filter, Term *term, const TextPool *pool, uint32_t word) {
    ARRAY_COVER(term->known, word);
    uint8_t *known = &term->known.items[word];
    if (*known == MATCH_UNTRIED)
        *known = run_regex(filter, term, pool->texts.items[word]) ? MATCH_YES : MATCH_NO;
    return *known == MATCH_YES;
}

static bool any_text_matches(Filter *filter, Term *term, Row row) {
    const SearchIndex *search_index = search_index_through(filter->table, row);
    for (uint32_t i = search_index->starts.items[row]; i < search_index->starts.items[row + 1]; i++)
        if (word_matches(filter, term, &search_index->pool, search_index->words.items[i]))
            return true;
    return false;
}

static bool cell_matches(Filter *filter, Term *term, Cell cell) {
    if (cell.type == CELL_TEXT)
        return word_matches(filter, term, term->pool, text_pool_add(term->pool, cell.text));
    Buffer written = {0};
    cell_add_exact(&written, cell);
    bool matched = run_regex(filter, term, buffer_text(&written));
    buffer_free(&written);
    return matched;
}

static bool cell_passes(Filter *filter, Term *term, Cell cell) {
    if (cell.type == CELL_NULL)
        return term->test == TEST_EQUAL && term->operand.type == CELL_NULL;
    double value = cell_number(cell), operand = cell_number(term->operand);
    switch (term->test) {
    case TEST_MATCHES: return cell_matches(filter, term, cell);
    case TEST_EQUAL: return cell_equal(cell, term->operand);
    case TEST_UNEQUAL: return !cell_equal(cell, term->operand);
    case TEST_LESS: return value < operand;
    case TEST_AT_MOST: return value <= operand;
    case TEST_GREATER: return value > operand;
    case TEST_AT_LEAST: return value >= operand;
    }
    return false;
}

static bool term_holds(Filter *filter, Term *term, Row row) {
    if (!term->column.length)
        return any_text_matches(filter, term, row);
    Table *table = filter->table;
    /* A detail row is judged by its root's cells, except for its own `change`. */
    while (table->children_are_detail && table_parent(table, row) != NO_ROW &&
           !text_is(term->column, "change"))
        row = table_parent(table, row);
    for (size_t i = 0; i < COLUMNS_PER_NAME && term->columns.any[i] != NO_COLUMN; i++)
        if (cell_passes(filter, term, table_cell(table, row, term->columns.any[i])))
            return true;
    return false;
}

bool filter_matches(Filter *filter, Row row) {
    ARRAY_EACH(term, filter->terms)
        if (error_is_set(&filter->failure) || term_holds(filter, term, row) == term->negated)
            return false;
    return true;
}

bool *filter_rows(Filter *filter, const Cancel *cancel, Error *error) {
    Row count = filter->table->row_count, row = 0;
    bool *kept = MEMORY_NEW(bool, count);
    for (; row < count && !cancel_at_step(cancel, row); row++)
        kept[row] = filter_matches(filter, row);
    *error = filter->failure;
    if (row == count && !error_is_set(error))
        return kept;
    free(kept);
    return NULL;
}
