/* The syntax of filters. */
#include "table/filter.h"

enum { DEEPEST_GROUP = 32 };

typedef struct {
    const char *sign;
    Test test;
    bool negates;
} Operator;

/* A sign comes before those that it starts with. */
static const Operator operators[] = {
    {"~", TEST_MATCHES, false},  {"=~", TEST_MATCHES, false},  {"!~", TEST_MATCHES, true},
    {"==", TEST_EQUAL, false},   {"=", TEST_EQUAL, false},     {"!=", TEST_UNEQUAL, false},
    {"<=", TEST_AT_MOST, false}, {">=", TEST_AT_LEAST, false}, {"<", TEST_LESS, false},
    {">", TEST_GREATER, false},
};

typedef struct {
    Filter *filter;
    Text rest;
    size_t depth; /* of open groups */
} Parser;

static bool is_space(char c) {
    return char_is_blank(c) || c == '\n' || c == '\r';
}

static bool is_not_space(char c) {
    return !is_space(c);
}

static bool is_declared_name_char(char c) {
    return (c >= 'a' && c <= 'z') || char_is_digit(c) || c == '_';
}

/* Wider than any column's name, so that a misspelt one is an error and not a regex. */
static bool is_name_char(char c) {
    return char_is_word(c) || c == '-' || c == '.';
}

static bool is_opening(char c) {
    return c == '(' || c == '!';
}

static const Operator *take_operator(Text *rest) {
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        if (text_take(rest, operators[i].sign))
            return &operators[i];
    return NULL;
}

static bool starts_number(Text text) {
    text_take(&text, "-");
    text_take(&text, ".");
    return text.length && char_is_digit(text.data[0]);
}

/* `Vec<u8>`, `p->next` and `vector <int>` are text to look for. */
static bool is_angle_in_text(Text name, bool spaced, Test test, Text value) {
    text_take_while(&name, is_declared_name_char);
    return (test == TEST_LESS || test == TEST_GREATER) && (name.length || spaced) && value.length &&
           !is_space(value.data[0]) && !starts_number(value);
}

/* Takes a column's name and the operator after it, if the text starts with them. */
static bool take_comparison(Text *rest, Term *term) {
    Text after = *rest;
    if (!after.length || !(char_is_letter(after.data[0]) || after.data[0] == '_'))
        return false;
    Text name = text_take_while(&after, is_name_char);
    bool spaced = text_take_while(&after, is_space).length;
    const Operator *found = take_operator(&after);
    if (!found || is_angle_in_text(name, spaced, found->test, after))
        return false;
    term->column = name;
    term->test = found->test;
    term->negated ^= found->negates;
    *rest = after;
    return true;
}

static bool starts_comparison(Text text) {
    text_take_while(&text, is_opening);
    return take_comparison(&text, &(Term){0});
}

static bool starts_connector(Text text) {
    return text_starts(text, "&&") || text_starts(text, "||");
}

/* As in `a=x&&b=y`. */
static bool starts_joined_test(Text text) {
    if (!starts_connector(text))
        return false;
    text = text_from(text, 2);
    text_take_while(&text, is_space);
    return starts_comparison(text);
}

/* The value may follow after spaces, but in `pass= line>3` it is empty. */
static void skip_to_value(Parser *parser) {
    Text next = parser->rest;
    text_take_while(&next, is_space);
    if (!starts_comparison(next) && !starts_connector(next) &&
        !(parser->depth && text_starts(next, ")")))
        parser->rest = next;
}

/* Quoted parts join as in a shell. A quote with no partner is an ordinary character. A
 * parenthesis that the value did not open closes a group. */
static void take_value(Parser *parser, Term *term, Buffer *value) {
    Text *rest = &parser->rest;
    size_t bare = 0, quoted = 0, opened = 0;
    for (bool escaped = false; rest->length && !is_space(rest->data[0]);) {
        const char next[] = {rest->data[0], '\0'};
        bool closes = next[0] == ')' && !escaped;
        if ((closes && !opened && parser->depth) ||
            (term->column.length && starts_joined_test(*rest)))
            break;
        *rest = text_from(*rest, 1);
        if ((next[0] == '"' || next[0] == '\'') && text_contains(*rest, next)) {
            buffer_add(value, text_take_field(rest, next));
            quoted++;
        } else {
            buffer_add_char(value, next[0]);
            bare++;
        }
        opened += next[0] == '(' && !escaped;
        opened -= closes && opened;
        escaped = next[0] == '\\' && !escaped;
    }
    term->quoted = quoted && !bare;
}

/* A word such as `(load|store)` is a regex. */
static bool starts_group(Text text) {
    if (!text_starts(text, "("))
        return false;
    Text rest = text;
    Text word = text_take_while(&rest, is_not_space);
    ptrdiff_t unclosed = 0;
    for (size_t i = 0; i < word.length; i++)
        unclosed += (word.data[i] == '(') - (word.data[i] == ')');
    if (starts_comparison(text) || unclosed <= 0)
        return starts_comparison(text);
    Error ignored;
    Regex *regex = regex_compile(word, REGEX_PATTERN, &ignored);
    bool is_regex = regex != NULL;
    regex_free(regex);
    return !is_regex && text_contains(rest, ")");
}

static bool add_term(Filter *filter, Term term, Error *error) {
    if (term.kind == TERM_TEST && term.test == TEST_MATCHES) {
        bool literal = term.quoted && !term.column.length;
        term.regex = regex_compile(term.value, literal ? REGEX_LITERAL : REGEX_PATTERN, error);
        if (!term.regex)
            return false;
    }
    ARRAY_PUSH(filter->terms, term);
    return true;
}

static void take_test(Parser *parser, Term *term) {
    if (starts_joined_test(parser->rest)) {
        term->value = text_head(parser->rest, 2);
        parser->rest = text_from(parser->rest, 2);
        return;
    }
    if (take_comparison(&parser->rest, term))
        skip_to_value(parser);
    Buffer value = {0};
    take_value(parser, term, &value);
    term->value = arena_keep(&parser->filter->arena, &value);
}

static bool parse_term(Parser *parser, bool is_first, Error *error) {
    Term term = {.source = parser->rest, .test = TEST_MATCHES, .starts_expression = is_first};
    while (text_take(&parser->rest, "!"))
        term.negated = !term.negated;
    if (starts_group(parser->rest) && text_take(&parser->rest, "(")) {
        term.kind = TERM_OPEN;
        if (++parser->depth > DEEPEST_GROUP)
            return FAIL(error, "parentheses may be nested %d deep at most", DEEPEST_GROUP);
    } else if (parser->depth && !text_starts(term.source, "!") && text_take(&parser->rest, ")")) {
        term.kind = TERM_CLOSE;
        parser->depth--;
    } else {
        take_test(parser, &term);
    }
    term.source.length -= parser->rest.length;
    if (term_is_bare(&term) && !term.value.length)
        return FAIL(error, "'!' needs a term after it");
    return add_term(parser->filter, term, error);
}

bool filter_parse(Filter *filter, Text expression, Error *error) {
    Parser parser = {filter, arena_copy(&filter->arena, expression), 0};
    size_t first = filter->terms.count;
    text_take_while(&parser.rest, is_space);
    for (; parser.rest.length; text_take_while(&parser.rest, is_space))
        if (!parse_term(&parser, filter->terms.count == first, error))
            return false;
    return !parser.depth || FAIL(error, "a '(' has no ')'");
}

bool filter_parse_search(Filter *filter, Text pattern, Error *error) {
    Term term = {.source = arena_copy(&filter->arena, pattern),
                 .test = TEST_MATCHES,
                 .starts_expression = true,
                 .is_search = true};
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

void filter_add_all(Buffer *out, Text expression) {
    Filter filter = {0};
    Error ignored;
    bool has_or = false;
    if (filter_parse(&filter, expression, &ignored))
        for (size_t i = 0; i < filter.terms.count; i = filter_skip(&filter, i))
            has_or |= term_as_connector(&filter.terms.items[i]) == TERM_OR;
    filter_free(&filter);
    if (expression.length)
        buffer_separate(out, " ");
    buffer_add_string(out, has_or ? "( " : "");
    buffer_add(out, expression);
    buffer_add_string(out, has_or ? " )" : "");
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
