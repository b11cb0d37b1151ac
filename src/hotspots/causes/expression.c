#include "hotspots/causes/expression.h"

#include "base/memory.h"

typedef struct {
    size_t start, end;
} Span;

static Text text_in(Text line, Span span) {
    return text_trim(text_from(text_head(line, span.end), span.start));
}

/* Past the literal or the brackets that start there, or past the one character. */
static size_t skip(Text line, size_t at) {
    size_t depth = 0;
    do {
        char c = line.data[at++];
        if (c == '"') {
            while (at < line.length && line.data[at] != '"')
                at += line.data[at] == '\\' ? 2 : 1;
            at++;
        } else if (c == '(' || c == '[') {
            depth++;
        } else if ((c == ')' || c == ']') && depth) {
            depth--;
        }
    } while (depth && at < line.length);
    return at < line.length ? at : line.length;
}

static Text without_comment(Text line) {
    for (size_t at = 0; at < line.length; at = line.data[at] == '"' ? skip(line, at) : at + 1)
        if (text_starts(text_from(line, at), "//") || text_starts(text_from(line, at), "/*"))
            return text_head(line, at);
    return line;
}

static size_t skip_blanks(Text line, size_t at) {
    while (at < line.length && char_is_blank(line.data[at]))
        at++;
    return at;
}

/* The length of a keyword that starts the text, with the parenthesis after it; or 0. */
static size_t header_length(Text text) {
    Text rest = text, word = text_take_while(&rest, char_is_word);
    text_take_while(&rest, char_is_blank);
    if (word_is_among(word, "else do"))
        return word.length;
    return word_is_among(word, "for while if switch") && text_take(&rest, "(")
               ? text.length - rest.length
               : 0;
}

/* The piece that holds the position, or else the last. */
static Span find_statement(Text line, size_t position) {
    Span found = {0};
    for (size_t at = skip_blanks(line, 0); at < line.length; at = skip_blanks(line, at)) {
        size_t header = header_length(text_from(line, at)), end = at;
        while (!header && end < line.length && !strchr(";{})", line.data[end]))
            end = skip(line, end);
        if (end > at)
            found = (Span){at, end};
        if (end > at && position <= end)
            break;
        at = header ? at + header : end + 1;
    }
    return found;
}

static size_t position_of(uint32_t column) {
    return column ? column - 1 : SIZE_MAX;
}

Text statement_at(Text line, uint32_t column) {
    line = without_comment(line);
    return text_in(line, find_statement(line, position_of(column)));
}

/* A name with all the subscripts and members that follow it. `is_access` is false for a
 * bare name. */
static Span postfix_from(Text line, size_t start, bool *is_access) {
    size_t at = start;
    *is_access = start && line.data[start - 1] == '*' &&
                 (start == 1 || strchr(" (=,", line.data[start - 2]));
    Span span = {*is_access ? start - 1 : start};
    while (at < line.length) {
        Text rest = text_from(line, at);
        if (char_is_word(line.data[at])) {
            at++;
        } else if (text_take(&rest, "->") || text_take(&rest, ".")) {
            Text after = rest;
            bool is_method =
                text_take_while(&after, char_is_word).length && text_starts(after, "(");
            if (!rest.length || !char_is_word(rest.data[0]) ||
                (is_method && at && line.data[at - 1] == ']'))
                break;
            *is_access = true;
            at = line.length - rest.length;
        } else if (line.data[at] == '[' || (line.data[at] == '(' && *is_access)) {
            *is_access = true;
            at = skip(line, at);
        } else {
            break;
        }
    }
    span.end = at;
    return span;
}

static bool starts_name(Text line, size_t at) {
    bool is_member = at && (line.data[at - 1] == '.' || text_ends(text_head(line, at), "->"));
    return char_is_word(line.data[at]) && !char_is_digit(line.data[at]) && !is_member &&
           (!at || !char_is_word(line.data[at - 1]));
}

/* A load that became part of another instruction has the column of that operator, whose right-hand
 * side it is as a rule. A store has that of its assignment. */
Text access_at(Text line, uint32_t column, bool is_store) {
    line = without_comment(line);
    size_t position = position_of(column), outermost = 0, after = 0;
    Span statement = find_statement(line, position), around = {0}, first = {0}, last = {0};
    line = text_head(line, statement.end);
    for (size_t at = statement.start; at < statement.end; at++) {
        bool is_access = false;
        Span span = starts_name(line, at) ? postfix_from(line, at, &is_access) : last;
        if (!is_access)
            continue;
        if (span.start <= position && position < span.end)
            around = span;
        if (span.start >= last.end) {
            first = outermost++ ? first : span;
            after += span.start > position;
            last = span;
        }
    }
    if (around.end)
        return text_in(line, around);
    if (is_store && outermost)
        return first.start == statement.start ? text_in(line, first) : TEXT("");
    return outermost == 1 || after == 1 ? text_in(line, last) : TEXT("");
}

/* Of the last loop on the line: the name before its first `=` or `in`. */
static Text counter_of(Text loop_line) {
    Text header = text_from(loop_line, text_find_last(loop_line, "for"));
    header =
        text_trim_end(text_head(header, MIN(MIN(text_find(header, "="), text_find(header, " in ")),
                                            text_find(header, ":="))));
    return text_take_end_while(&header, char_is_word);
}

static bool picks_row(Text access, Text counter) {
    for (Text rest = access; rest.length;) {
        Text before = text_trim(text_take_while(&rest, char_is_not_word));
        if (text_equal(text_take_while(&rest, char_is_word), counter) &&
            (text_ends(before, "*") || text_starts(text_trim(rest), "*") ||
             text_starts(rest, "][")))
            return true;
    }
    return false;
}

Text strided_access_at(Text line, uint32_t column, Text loop_line) {
    line = without_comment(line);
    Text counter = counter_of(without_comment(loop_line)), found = TEXT("");
    Span statement = find_statement(line, position_of(column));
    for (size_t at = statement.start; at < statement.end && counter.length; at++) {
        bool is_access = false;
        Text access =
            starts_name(line, at) ? text_in(line, postfix_from(line, at, &is_access)) : TEXT("");
        if (!is_access || !picks_row(access, counter))
            continue;
        if (found.length && !text_equal(found, access))
            return TEXT("");
        found = access;
    }
    return found;
}

Text indexed_access_at(Text line, uint32_t column) {
    line = without_comment(line);
    Span statement = find_statement(line, position_of(column));
    Text found = TEXT("");
    for (size_t at = statement.start; at < statement.end; at++) {
        bool is_access = false;
        Span span = starts_name(line, at) ? postfix_from(line, at, &is_access) : (Span){0};
        Text access = text_in(line, span);
        if (!is_access || text_find(access, "[") >= text_find(access, "("))
            continue;
        if (found.length && !text_equal(found, access))
            return TEXT("");
        found = access;
        at = span.end;
    }
    return found;
}

Text whole_call_at(Text line, uint32_t column) {
    line = without_comment(line);
    size_t position = position_of(column);
    Span statement = find_statement(line, position), found = {0};
    for (size_t at = statement.start; at < statement.end && at <= position; at++) {
        if (!starts_name(line, at))
            continue;
        bool is_access = false;
        Span span = postfix_from(line, at, &is_access);
        if (span.end < line.length && line.data[span.end] == '(')
            span.end = skip(line, span.end);
        if (position < span.end && line.data[span.end - 1] == ')')
            found = span;
    }
    return text_in(line, found);
}

Text call_at(Text line, uint32_t column) {
    size_t start = position_of(column);
    if (start >= line.length)
        return TEXT("");
    while (start && char_is_word(line.data[start - 1]))
        start--;
    Text rest = text_from(line, start), name = text_take_while(&rest, char_is_word);
    return text_starts(rest, "(") && !word_is_among(name, "for while if return sizeof") ? name
                                                                                        : TEXT("");
}
