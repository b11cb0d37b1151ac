#include "input/code_tokens.h"

#include "base/hash.h"

typedef struct {
    CodeTokens tokens;
    IdArray open_brackets;
    IdArray ifs;       /* for each #if around us, how many brackets were open at its start */
    size_t skipped_if; /* from 1, the one of those that is `#if 0`; 0 if none is */
} Reader;

static bool is_of_macro_name(char c) {
    return char_is_word(c) && !(c >= 'a' && c <= 'z');
}

static CodeKind kind_of_word(Text word) {
    switch (word.data[0]) {
    case 'd': return text_is(word, "do") ? CODE_DO : CODE_NAME;
    case 'e': return text_is(word, "else") ? CODE_ELSE : CODE_NAME;
    case 'f': return text_is(word, "for") ? CODE_FOR : CODE_NAME;
    case 'i': return text_is(word, "if") ? CODE_IF : CODE_NAME;
    case 's': return text_is(word, "switch") ? CODE_SWITCH : CODE_NAME;
    case 'w': return text_is(word, "while") ? CODE_WHILE : CODE_NAME;
    default: break;
    }
    bool is_capitals = text_take_while(&word, is_of_macro_name).length > 1 && !word.length;
    return is_capitals ? CODE_CAPITALS : CODE_NAME;
}

static CodeKind kind_of(Token token) {
    if (token.kind == TOKEN_WORD)
        return kind_of_word(token.text);
    if (token.kind != TOKEN_SIGN)
        return CODE_VALUE;
    switch (token.text.data[0]) {
    case '(': return CODE_OPEN_ROUND;
    case '[': return CODE_OPEN_SQUARE;
    case '{': return CODE_OPEN_BLOCK;
    case ')':
    case ']': return CODE_CLOSE;
    case '}': return CODE_CLOSE_BLOCK;
    case ';': return CODE_SEMICOLON;
    case ',': return CODE_COMMA;
    default: return CODE_OPERATOR;
    }
}

/* Macros can leave brackets unbalanced. Braces have the last word, so that the damage ends with
 * its block. */
static void close_bracket(Reader *reader, uint32_t closing) {
    CodeToken *tokens = reader->tokens.items;
    IdArray *open = &reader->open_brackets;
    bool ends_block = tokens[closing].kind == CODE_CLOSE_BLOCK;
    while (ends_block && open->count && tokens[ARRAY_LAST(*open)].kind != CODE_OPEN_BLOCK)
        open->count--;
    if (!open->count || (tokens[ARRAY_LAST(*open)].kind == CODE_OPEN_BLOCK) != ends_block)
        return;
    uint32_t opening = open->items[--open->count];
    tokens[opening].partner = closing;
    tokens[closing].partner = opening;
}

static void add_token(Reader *reader, Token token, uint32_t line, size_t offset) {
    uint32_t index = (uint32_t)reader->tokens.count;
    CodeKind kind = kind_of(token);
    ARRAY_PUSH(reader->tokens,
               (CodeToken){.hash = (uint32_t)hash_bytes(token.text.data, token.text.length),
                           .line = line,
                           .partner = index,
                           .column = (uint16_t)MIN(offset + 1, UINT16_MAX),
                           .kind = (uint8_t)kind,
                           .ifs = (uint8_t)MIN(reader->ifs.count, UINT8_MAX)});
    if (kind == CODE_OPEN_ROUND || kind == CODE_OPEN_SQUARE || kind == CODE_OPEN_BLOCK)
        ARRAY_PUSH(reader->open_brackets, index);
    else if (kind == CODE_CLOSE || kind == CODE_CLOSE_BLOCK)
        close_bracket(reader, index);
}

/* Both branches of an #if are read. Each may open the same block, so the second starts with the
 * brackets that the first started with. */
static void follow_directive(Reader *reader, Text directive) {
    text_take_while(&directive, char_is_blank);
    Text name = text_take_while(&directive, char_is_word);
    if (text_starts(name, "if")) {
        ARRAY_PUSH(reader->ifs, (uint32_t)reader->open_brackets.count);
        text_take_while(&directive, char_is_blank);
        bool is_zero = text_is(text_take_while(&directive, char_is_word), "0");
        if (is_zero && !reader->skipped_if && !text_contains(directive, "||"))
            reader->skipped_if = reader->ifs.count;
        return;
    }
    bool ends = text_is(name, "endif");
    if (!reader->ifs.count || !(ends || text_is(name, "else") || text_starts(name, "elif")))
        return;
    if (reader->skipped_if == reader->ifs.count)
        reader->skipped_if = 0;
    if (ends)
        reader->ifs.count--;
    else
        reader->open_brackets.count = ARRAY_LAST(reader->ifs);
}

static bool take_directive_mark(Text *line) {
    text_take_while(line, char_is_blank);
    return text_take(line, "#");
}

CodeTokens code_tokens_read(const SourceFile *file, const Syntax *syntax) {
    enum { TOKENS_A_LINE = 6 };
    Reader reader = {.tokens = {.file = file, .syntax = syntax}};
    ARRAY_RESERVE(reader.tokens, (size_t)file->line_count * TOKENS_A_LINE);
    OpenSpan open = 0;
    bool in_directive = false, has_directives = syntax_has_directives(syntax);
    for (uint32_t line = 1; line <= file->line_count; line++) {
        Lexer lexer = {syntax, file->lines[line - 1], open};
        Text rest = lexer.line;
        if (has_directives && !in_directive && !open && take_directive_mark(&rest)) {
            in_directive = true;
            follow_directive(&reader, rest);
        }
        if (in_directive || reader.skipped_if) {
            open = lexer_skip_line(lexer);
            in_directive = in_directive && text_ends(text_trim_end(lexer.line), "\\");
            continue;
        }
        for (Token token; lexer_next(&lexer, &token);)
            if (token.kind != TOKEN_COMMENT)
                add_token(&reader, token, line, lexer.at - token.text.length);
        open = lexer.open;
    }
    ARRAY_FREE(reader.open_brackets);
    ARRAY_FREE(reader.ifs);
    return reader.tokens;
}

uint32_t code_token_at(const CodeTokens *tokens, uint32_t line, uint32_t column) {
    size_t low = 0, high = tokens->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const CodeToken *token = &tokens->items[middle];
        if (token->line < line || (token->line == line && token->column < column))
            low = middle + 1;
        else
            high = middle;
    }
    if (low == tokens->count || !line)
        return NO_ID;
    const CodeToken *token = &tokens->items[low];
    Text text = tokens->file->lines[line - 1];
    bool starts_there = token->line == line && (!column || token->column == column);
    return starts_there || take_directive_mark(&text) ? (uint32_t)low : NO_ID;
}

Text code_word(const CodeTokens *tokens, uint32_t token) {
    const CodeToken *at = &tokens->items[token];
    Text rest = text_from(tokens->file->lines[at->line - 1], at->column - 1U);
    return text_take_while(&rest, char_is_word);
}

void code_add_text(Buffer *out, const CodeTokens *tokens, TokenRange range) {
    const char *end = NULL;
    for (uint32_t at = range.start; at < range.end; at++) {
        const CodeToken *own = &tokens->items[at];
        Lexer lexer = {tokens->syntax,
                       text_from(tokens->file->lines[own->line - 1], own->column - 1U)};
        Token token;
        if (!lexer_next(&lexer, &token))
            continue;
        if (end && own->line != own[-1].line)
            buffer_add_char(out, '\n');
        if (end && token.text.data != end && own->column > 1)
            buffer_add_char(out, ' ');
        if (token.kind != TOKEN_LITERAL)
            buffer_add(out, token.text);
        end = token.text.data + token.text.length;
    }
}
