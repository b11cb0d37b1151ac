#include "remarks/analysis/loop_text.h"

enum { LINES_ABOVE = 60, LOOP_LINES_MOST = 200 };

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

/* The only loop of the function, or NO_ID. */
static uint32_t only_loop_of(const CodeOutline *outline, uint32_t function) {
    uint32_t found = NO_ID;
    for (uint32_t loop = 0; loop < outline->loops.count; loop++) {
        if (outline->loops.items[loop].function != function || outline->loops.items[loop].is_macro)
            continue;
        if (found != NO_ID)
            return NO_ID;
        found = loop;
    }
    return found;
}

static uint32_t find_loop(const CodeOutline *outline, uint32_t line, uint32_t column) {
    const CodeTokens *tokens = &outline->tokens;
    if (!outline->loops.count)
        return NO_ID;
    uint32_t token = line <= tokens->file->line_count ? code_token_at(tokens, line, column) : NO_ID;
    /* A loop that is written by a macro has the macro's place, inside some other loop. */
    if (token == NO_ID || (code_kind(tokens, token) == CODE_CAPITALS &&
                           code_kind(tokens, token + 1) == CODE_OPEN_ROUND))
        return NO_ID;
    uint32_t function = code_function_at(outline, token), loop = code_loop_at(outline, token);
    if (!column && function != NO_ID && token <= outline->functions.items[function].body.start)
        return only_loop_of(outline, function);
    while (loop != NO_ID && outline->loops.items[loop].is_macro)
        loop = outline->loops.items[loop].around;
    return loop;
}

bool loop_text_find(LoopText *text, const CodeOutline *outline, uint32_t line, uint32_t column) {
    *text = (LoopText){0};
    uint32_t found = find_loop(outline, line, column);
    if (found == NO_ID)
        return false;
    const CodeTokens *tokens = &outline->tokens;
    const CodeLoop *loop = &outline->loops.items[found];
    text->first_line = tokens->items[loop->whole.start].line;
    text->last_line = tokens->items[loop->whole.end - 1].line;
    if (text->last_line - text->first_line > LOOP_LINES_MOST)
        return false;
    uint32_t first = loop->whole.start;
    while (first && tokens->items[first - 1].line + LINES_ABOVE >= text->first_line)
        first--;
    code_add_text(&text->code, tokens, (TokenRange){first, loop->whole.start});
    buffer_add_char(&text->code, ' ');
    size_t start = text->code.length;
    code_add_text(&text->code, tokens, loop->whole);
    text->above = text_head(buffer_text(&text->code), start);
    text->whole = text_from(buffer_text(&text->code), start);
    Buffer head = {0};
    code_add_text(&head, tokens, (TokenRange){loop->whole.start, loop->body.start});
    text->head = text_head(text->whole, head.length);
    buffer_free(&head);
    return true;
}
