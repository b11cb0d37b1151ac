#include "remarks/analysis/loop_text.h"

enum { LINES_ABOVE = 60, LINES_BELOW = 200, LINE_LENGTH_MOST = 500 };

static const char keywords[] = "for while do loop";

Text code_take_word(Text *code) {
    text_take_while(code, char_is_not_word);
    return text_take_while(code, char_is_word);
}

bool code_has_word(Text code, const char *words) {
    while (code.length)
        if (word_is_among(code_take_word(&code), words))
            return true;
    return false;
}

/* Of the comment or literal at the start of the text, or 0. A lone ' is a lifetime in Rust. */
static size_t prose_length(Text code) {
    if (text_starts(code, "//"))
        return MIN(text_find(code, "\n"), code.length);
    if (text_starts(code, "/*"))
        return MIN(text_find(text_from(code, 2), "*/"), code.length - 2) + strlen("/**/");
    if (code.data[0] == '\'') {
        size_t length = text_starts(code, "'\\") ? strlen("'\\n'") : strlen("'x'");
        return length <= code.length && code.data[length - 1] == '\'' ? length : 0;
    }
    if (code.data[0] != '"')
        return 0;
    size_t at = 1;
    while (at < code.length && code.data[at] != '"' && code.data[at] != '\n')
        at += code.data[at] == '\\' ? 2 : 1;
    return at + 1;
}

static void blank_prose(Buffer *code) {
    for (size_t at = 0; at < code->length;) {
        size_t end = MIN(at + prose_length(text_from(buffer_text(code), at)), code->length);
        if (end == at)
            at++;
        for (; at < end; at++)
            if (code->data[at] != '\n')
                code->data[at] = ' ';
    }
}

/* Through the first `;` or closing bracket in `ends` that is inside no other; 0 if none comes. */
static size_t length_through(Text code, const char *ends) {
    size_t depth = 0;
    for (size_t at = 0; at < code.length; at++) {
        char c = code.data[at];
        if (c == '(' || c == '[' || c == '{')
            depth++;
        else if ((c == ')' || c == ']' || c == '}') && depth-- == 0)
            return 0;
        if (!depth && c && strchr(ends, c))
            return at + 1;
    }
    return 0;
}

/* Of the loop whose keyword starts the text, or 0. */
static size_t loop_length(Text keyword, Text code) {
    size_t length = length_through(code, ";}");
    if (text_is(keyword, "do"))
        return length + length_through(text_from(code, length), ";");
    Text body = text_from(text_head(code, length), length_through(code, ")"));
    text_take_while(&body, char_is_blank_or_newline);
    if (text_is(keyword, "while") && text_is(body, ";"))
        return 0; /* the end of a do */
    for (size_t more = length; more; length += more) {
        Text rest = text_from(code, length);
        text_take_while(&rest, char_is_blank_or_newline);
        more = text_starts(rest, "else") ? length_through(text_from(code, length), ";}") : 0;
    }
    return length;
}

static uint32_t count_lines(Text text) {
    uint32_t count = 0;
    for (size_t at = 0; at < text.length; at++)
        count += text.data[at] == '\n';
    return count;
}

/* The place of the only loop in the function that starts at `place`; else `place`. */
static size_t only_loop_in_function(Text code, size_t place) {
    Text rest = text_from(code, place);
    rest = text_head(rest, length_through(rest, ";}"));
    if (!code_has_word(text_head(rest, text_find(rest, "(")), "fn"))
        return place;
    size_t found = place, count = 0;
    for (Text word; (word = code_take_word(&rest)).length;) {
        if (word_is_among(word, keywords) && !count++)
            found = (size_t)(word.data - code.data);
    }
    return count == 1 ? found : place;
}

static bool is_of_macro_name(char c) {
    return char_is_word(c) && !(c >= 'a' && c <= 'z');
}

/* A loop that is written by a macro has the macro's place, inside some other loop. */
static bool starts_with_macro(Text code) {
    return text_take_while(&code, is_of_macro_name).length > 1 && text_starts(code, "(");
}

bool loop_text_find(LoopText *loop, const SourceFile *file, uint32_t line, uint32_t column) {
    *loop = (LoopText){0};
    if (!line || line > file->line_count || column > LINE_LENGTH_MOST)
        return false;
    uint32_t first = line > LINES_ABOVE ? line - LINES_ABOVE : 1;
    size_t place = 0;
    for (uint32_t at = first; at <= MIN(line + LINES_BELOW, file->line_count); at++) {
        Text text = text_head(file->lines[at - 1], LINE_LENGTH_MOST);
        if (at == line)
            place = loop->code.length + MIN(column ? column - 1 : 0, text.length);
        buffer_add(&loop->code, text);
        buffer_add_char(&loop->code, '\n');
    }
    blank_prose(&loop->code);
    Text code = buffer_text(&loop->code), rest = code;
    if (!column)
        place = only_loop_in_function(code, place);
    if (starts_with_macro(text_from(code, place)))
        return false;
    for (Text word; (word = code_take_word(&rest)).length && word.data <= code.data + place;) {
        size_t start = (size_t)(word.data - code.data);
        size_t length =
            word_is_among(word, keywords) ? loop_length(word, text_from(code, start)) : 0;
        if (start + length <= place)
            continue;
        loop->above = text_head(code, start);
        loop->whole = (Text){word.data, length};
        loop->head = text_head(loop->whole, length_through(loop->whole, ")"));
    }
    loop->first_line = first + count_lines(loop->above);
    loop->last_line = loop->first_line + count_lines(loop->whole);
    return loop->whole.length > 0;
}
