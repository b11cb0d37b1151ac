/* What filters mean for a table's rows. */
#include "table/filter.h"

#include "base/spelling.h"

static bool find_columns(Term *term, const Table *table, Error *error) {
    term->columns = table_resolve(table, term->column);
    if (term->columns.main == NO_COLUMN)
        column_names_refuse(table->columns, table->column_count, term->column,
                            " (put text to look for in quotes)", error);
    return term->columns.main != NO_COLUMN;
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
static bool check_choice(const Term *term, const Column *column, Error *error) {
    if (!column->choices)
        return true;
    Spelling spelling = {.typed = term->value};
    for (Text rest = text_of(column->choices); rest.length;) {
        Text choice = text_take_field(&rest, ", ");
        if (term->regex ? regex_match(term->regex, choice) != REGEX_NO_MATCH
                        : text_equal(choice, term->value))
            return true;
        spelling_offer(&spelling, choice);
    }
    bool is_near = spelling.nearest.data != NULL;
    if (column->has_other_values && (term->regex || !is_near || spelling.slips))
        return true;
    return FAIL(error, "'%.*s' needs one of: %s%s%.*s%s", TEXT_ARGS(text_head(term->source, 100)),
                column->choices, is_near ? " (did you mean " : "", TEXT_ARGS(spelling.nearest),
                is_near ? "?)" : "");
}

static bool parse_flag(Text text, Cell *flag) {
    *flag =
        cell_boolean(spelling_is_same(text, TEXT("true")) || spelling_is_same(text, TEXT("yes")));
    return flag->boolean || spelling_is_same(text, TEXT("false")) ||
           spelling_is_same(text, TEXT("no"));
}

static bool test_is_ordering(Test test) {
    return test != TEST_MATCHES && test != TEST_EQUAL && test != TEST_UNEQUAL;
}

static bool set_operand(Term *term, const Column *column, Error *error) {
    Unit unit = column->unit;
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
        wanted = parse_flag(value, &term->operand) ? NULL : "true or false";
    } else {
        term->operand = cell_text(value);
        return check_choice(term, column, error);
    }
    return !wanted ||
           FAIL(error, "'%.*s' needs %s", TEXT_ARGS(text_head(term->source, 100)), wanted);
}

bool filter_bind(Filter *filter, Table *table, Error *error) {
    filter->table = table;
    filter->failure = (Error){0};
    filter_interpret(filter, table->columns, table->column_count);
    ARRAY_EACH(term, filter->terms) {
        term->known.count = 0;
        if (!term->column.length)
            continue;
        if (term->regex && !term->pool)
            term->pool = ARENA_NEW(&filter->arena, TextPool, 1);
        if (!find_columns(term, table, error))
            return false;
        const Column *column = &table->columns[term->columns.main];
        if (!(term->regex ? check_choice(term, column, error) : set_operand(term, column, error)))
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
           !text_is(text_of(table->columns[term->columns.main].name), "change"))
        row = table_parent(table, row);
    for (size_t i = 0; i < COLUMNS_PER_NAME && term->columns.any[i] != NO_COLUMN; i++)
        if (cell_passes(filter, term, table_cell(table, row, term->columns.any[i])))
            return true;
    return false;
}

/* Whether all the terms of some alternative hold. It ends with the group or the expression. */
static bool alternatives_hold(Filter *filter, size_t *at, Row row) {
    bool any = false, all = true;
    for (size_t first = *at; *at < filter->terms.count;) {
        Term *term = &filter->terms.items[*at];
        if (term->kind == TERM_CLOSE || (term->starts_expression && *at > first))
            break;
        bool matters = all && !any && !error_is_set(&filter->failure);
        if (term->kind == TERM_OR) {
            any |= all;
            all = true;
        } else if (matters && term->kind == TERM_OPEN) {
            all = alternatives_hold(filter, &(size_t){*at + 1}, row) != term->negated;
        } else if (matters && term->kind == TERM_TEST) {
            all = term_holds(filter, term, row) != term->negated;
        }
        *at = filter_skip(filter, *at);
    }
    return any || all;
}

bool filter_matches(Filter *filter, Row row) {
    for (size_t at = 0; at < filter->terms.count;)
        if (!alternatives_hold(filter, &at, row))
            return false;
    return !error_is_set(&filter->failure);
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
