/* The syntax of filters. */
#include "table/filter.h"

static const struct {
    const char *sign;
    Test test;
} operators[] = {
    {"~", TEST_MATCHES},   {"=", TEST_EQUAL}, {"!=", TEST_UNEQUAL}, {"<=", TEST_AT_MOST},
    {">=", TEST_AT_LEAST}, {"<", TEST_LESS},  {">", TEST_GREATER},
};

static bool is_name_char(char c) {
    return (c >= 'a' && c <= 'z') || char_is_digit(c) || c == '_';
}

static bool is_space(char c) {
    return char_is_blank(c) || c == '\n';
}

static void take_column(Text *rest, Term *term) {
    Text after = *rest;
    Text name = text_take_while(&after, is_name_char);
    for (size_t i = 0; name.length && !char_is_digit(name.data[0]) && i < COUNT_OF(operators);
         i++) {
        if (text_take(&after, operators[i].sign)) {
            term->column = name;
            term->test = operators[i].test;
            *rest = after;
            return;
        }
    }
}

/* Quoted parts join as in a shell. A quote with no partner is an ordinary character. */
static void take_value(Text *rest, Term *term, Buffer *value) {
    size_t bare = 0, quoted = 0;
    while (rest->length && !is_space(rest->data[0])) {
        const char quote[] = {rest->data[0], '\0'};
        *rest = text_from(*rest, 1);
        if ((quote[0] == '"' || quote[0] == '\'') && text_contains(*rest, quote)) {
            buffer_add(value, text_take_field(rest, quote));
            quoted++;
        } else {
            buffer_add_char(value, quote[0]);
            bare++;
        }
    }
    term->quoted = quoted && !bare;
}

static bool add_term(Filter *filter, Term term, Error *error) {
    if (term.test == TEST_MATCHES) {
        bool literal = term.quoted && !term.column.length;
        term.regex = regex_compile(term.value, literal ? REGEX_LITERAL : REGEX_PATTERN, error);
        if (!term.regex)
            return false;
    }
    ARRAY_PUSH(filter->terms, term);
    return true;
}

bool filter_parse(Filter *filter, Text expression, Error *error) {
    Text rest = arena_copy(&filter->arena, expression);
    for (text_take_while(&rest, is_space); rest.length; text_take_while(&rest, is_space)) {
        Term term = {.source = rest, .test = TEST_MATCHES};
        while (text_take(&rest, "!"))
            term.negated = !term.negated;
        take_column(&rest, &term);
        Buffer value = {0};
        take_value(&rest, &term, &value);
        term.value = arena_keep(&filter->arena, &value);
        term.source.length -= rest.length;
        if (!term.column.length && !term.value.length && !term.quoted)
            return FAIL(error, "'!' needs a term after it");
        if (!add_term(filter, term, error))
            return false;
    }
    return true;
}

bool filter_parse_search(Filter *filter, Text pattern, Error *error) {
    Term term = {.source = arena_copy(&filter->arena, pattern), .test = TEST_MATCHES};
    term.value = term.source;
    term.quoted = pattern.length >= 2 && text_starts(pattern, "\"") && text_ends(pattern, "\"");
    if (term.quoted)
        term.value = text_from(text_head(term.value, pattern.length - 1), 1);
    return add_term(filter, term, error);
}

void filter_free(Filter *filter) {
    ARRAY_EACH(term, filter->terms) {
        regex_free(term->regex);
        if (term->pool)
            ARRAY_FREE(term->pool->texts);
        ARRAY_FREE(term->known);
    }
    ARRAY_FREE(filter->terms);
    arena_free(&filter->arena);
    *filter = (Filter){0};
}

void filter_add_equal(Buffer *out, const char *column, Cell value) {
    buffer_separate(out, " ");
    buffer_printf(out, "%s=%s", column, value.type == CELL_NULL ? "null" : "");
    if (value.type != CELL_TEXT) {
        cell_add_exact(out, value);
        return;
    }
    buffer_add_char(out, '"');
    for (size_t i = 0; i < value.text.length; i++) {
        if (value.text.data[i] == '"')
            buffer_add_string(out, "\"'\"'\"");
        else
            buffer_add_char(out, value.text.data[i]);
    }
    buffer_add_char(out, '"');
}
