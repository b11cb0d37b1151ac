#include "app/syntax.h"

#include "app/inks.h"

static void colour_line(Lexer lexer, Ink *inks) {
    for (Token token; lexer_next(&lexer, &token);) {
        size_t start = lexer.at - token.text.length;
        bool names_directive = token.kind == TOKEN_WORD && syntax_has_directives(lexer.syntax) &&
                               text_is(text_trim(text_head(lexer.line, start)), "#");
        if (names_directive)
            inks_set_tone(inks, 0, lexer.at, TONE_KEYWORD);
        else if (token.kind == TOKEN_WORD && syntax_is_keyword(lexer.syntax, token.text))
            inks_set_tone(inks, start, lexer.at, TONE_KEYWORD);
        else if (token.kind == TOKEN_NUMBER || token.kind == TOKEN_LITERAL)
            inks_set_tone(inks, start, lexer.at, TONE_LITERAL);
        else if (token.kind == TOKEN_COMMENT)
            inks_set_tone(inks, start, lexer.at, TONE_COMMENT);
    }
}

void syntax_ink(Highlighter *highlighter, const SourceFile *file, uint32_t line, Text text,
                Ink *inks) {
    const Syntax *syntax = syntax_of_file(text_of(file->path));
    if (!syntax || !line || line > file->line_count)
        return;
    uintptr_t address = (uintptr_t)file;
    uint32_t number = KEYSET_ADD(&highlighter->files, address);
    ARRAY_COVER(highlighter->spans, number);
    OpenSpans *open = &highlighter->spans.items[number];
    ARRAY_COVER(*open, 0);
    while (open->count < line) {
        Lexer earlier = {syntax, file->lines[open->count - 1], .open = ARRAY_LAST(*open)};
        ARRAY_PUSH(*open, lexer_skip_line(earlier));
    }
    colour_line((Lexer){syntax, text, .open = open->items[line - 1]}, inks);
}

void highlighter_free(Highlighter *highlighter) {
    ARRAY_EACH(open, highlighter->spans)
        ARRAY_FREE(*open);
    ARRAY_FREE(highlighter->spans);
    keyset_free(&highlighter->files);
    *highlighter = (Highlighter){0};
}
