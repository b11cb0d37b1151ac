#include "input/code_outline.h"

#include "input/language.h"

/* Of statements in statements without braces, and of namespaces and classes. */
enum { NESTING_MOST = 200 };

typedef struct {
    CodeOutline *outline;
    const CodeTokens *tokens;
    bool is_rust;
} Parser;

static bool is_word_among(const CodeTokens *tokens, uint32_t token, const char *words) {
    return code_is_name(code_kind(tokens, token)) && word_is_among(code_word(tokens, token), words);
}

/* The first such word in the range that is in no brackets, or NO_ID. */
static uint32_t find_word(const CodeTokens *tokens, TokenRange range, const char *words) {
    for (uint32_t at = range.start; at < range.end; at = code_after(tokens, at))
        if (is_word_among(tokens, at, words))
            return at;
    return NO_ID;
}

/* Past the first semicolon or block that is in no brackets. */
static uint32_t simple_statement_end(const CodeTokens *tokens, uint32_t at) {
    for (;; at = code_after(tokens, at)) {
        CodeKind kind = code_kind(tokens, at);
        if (kind == CODE_NONE || kind == CODE_CLOSE_BLOCK || kind == CODE_CLOSE)
            return (uint32_t)MIN(at, tokens->count);
        if (kind == CODE_SEMICOLON || kind == CODE_OPEN_BLOCK)
            return code_after(tokens, at);
    }
}

/* Past the parentheses that follow a keyword, as in `if constexpr (...)`. */
static uint32_t after_condition(const CodeTokens *tokens, uint32_t keyword) {
    uint32_t at = keyword + 1 + code_is_name(code_kind(tokens, keyword + 1));
    return code_kind(tokens, at) == CODE_OPEN_ROUND ? code_after(tokens, at) : keyword + 1;
}

static uint32_t statement_end(const CodeTokens *tokens, uint32_t at, size_t depth) {
    if (depth == NESTING_MOST)
        return simple_statement_end(tokens, at);
    switch (code_kind(tokens, at)) {
    case CODE_FOR:
    case CODE_WHILE:
    case CODE_SWITCH: return statement_end(tokens, after_condition(tokens, at), depth + 1);
    case CODE_DO: return simple_statement_end(tokens, statement_end(tokens, at + 1, depth + 1));
    case CODE_IF:
        at = statement_end(tokens, after_condition(tokens, at), depth + 1);
        return code_kind(tokens, at) == CODE_ELSE ? statement_end(tokens, at + 1, depth + 1) : at;
    default: return simple_statement_end(tokens, at);
    }
}

static bool read_rust_loop(const CodeTokens *tokens, uint32_t at, CodeLoop *loop) {
    CodeKind kind = code_kind(tokens, at);
    bool is_loop = kind == CODE_WHILE || (kind == CODE_FOR && !code_is(tokens, at + 1, "<")) ||
                   (kind == CODE_NAME && code_is(tokens, at, "loop"));
    uint32_t end = is_loop ? simple_statement_end(tokens, at) : 0;
    if (end <= at || code_kind(tokens, end - 1) != CODE_CLOSE_BLOCK)
        return false;
    loop->whole = (TokenRange){at, end};
    loop->body = (TokenRange){tokens->items[end - 1].partner, end};
    return true;
}

static bool starts_statement(const CodeTokens *tokens, uint32_t at) {
    CodeKind before = code_kind(tokens, at - 1);
    return before == CODE_SEMICOLON || before == CODE_OPEN_BLOCK || before == CODE_CLOSE_BLOCK ||
           before == CODE_CLOSE || before == CODE_ELSE;
}

/* `FILL(a, n);` by its capitals, and `list_for_each(item, list) {` by its block. */
static bool is_macro_statement(const CodeTokens *tokens, uint32_t at) {
    if (code_kind(tokens, at + 1) != CODE_OPEN_ROUND || !starts_statement(tokens, at))
        return false;
    return code_kind(tokens, at) == CODE_CAPITALS ||
           (code_kind(tokens, code_after(tokens, at + 1)) == CODE_OPEN_BLOCK &&
            !code_is(tokens, at, "catch"));
}

static bool read_c_loop(const CodeTokens *tokens, uint32_t at, CodeLoop *loop) {
    CodeKind kind = code_kind(tokens, at);
    loop->is_macro = code_is_name(kind) && is_macro_statement(tokens, at);
    if (kind == CODE_DO) {
        loop->body = (TokenRange){at + 1, statement_end(tokens, at + 1, 0)};
        loop->whole = (TokenRange){at, simple_statement_end(tokens, loop->body.end)};
    } else if (kind == CODE_FOR || kind == CODE_WHILE || loop->is_macro) {
        uint32_t body = after_condition(tokens, at);
        loop->body = (TokenRange){body, statement_end(tokens, body, 0)};
        loop->whole = (TokenRange){at, loop->body.end};
    }
    return loop->whole.end > at;
}

/* `do { ... } while (0)` is only a block, and its `while` is no loop either. */
static bool runs_once(const CodeTokens *tokens, const CodeLoop *loop) {
    uint32_t keyword = loop->whole.start;
    if (code_kind(tokens, keyword) == CODE_DO)
        keyword = loop->body.end;
    return code_kind(tokens, keyword) == CODE_WHILE &&
           code_kind(tokens, keyword + 3) == CODE_CLOSE &&
           (code_is(tokens, keyword + 2, "0") || code_is(tokens, keyword + 2, "false"));
}

static bool ends_a_do(const CodeOutline *outline, uint32_t around, uint32_t token) {
    return around != NO_ID && outline->loops.items[around].body.end == token;
}

static void add_loops(Parser *parser, uint32_t function) {
    CodeOutline *outline = parser->outline;
    const CodeTokens *tokens = parser->tokens;
    TokenRange body = outline->functions.items[function].body;
    uint32_t around = NO_ID;
    for (uint32_t at = body.start + 1; at < body.end; at++) {
        CodeLoop loop = {.function = function};
        if (!(parser->is_rust ? read_rust_loop : read_c_loop)(tokens, at, &loop))
            continue;
        while (around != NO_ID && outline->loops.items[around].whole.end <= at)
            around = outline->loops.items[around].around;
        if (ends_a_do(outline, around, at) || runs_once(tokens, &loop))
            continue;
        loop.around = around;
        loop.is_conditional = tokens->items[at].ifs > tokens->items[body.start].ifs;
        while (!loop.is_macro && around != NO_ID && !outline->loops.items[around].has_inner_loop) {
            outline->loops.items[around].has_inner_loop = true;
            around = outline->loops.items[around].around;
        }
        around = (uint32_t)outline->loops.count;
        ARRAY_PUSH(outline->loops, loop);
    }
}

/* The name before these parentheses, over template arguments; NO_ID if they hold no parameters. */
static uint32_t name_before(const CodeTokens *tokens, TokenRange head, uint32_t round) {
    uint32_t at = round;
    while (at > head.start && !code_is_name(code_kind(tokens, at - 1)))
        at--;
    if (at == head.start)
        return NO_ID;
    if (code_is(tokens, round - 1, ">") && !code_is(tokens, at - 1, "operator")) {
        while (at > head.start + 1 && !code_is(tokens, at, "<"))
            at--;
    }
    static const char not_names[] =
        "__attribute__ __declspec _Pragma alignas decltype noexcept requires throw";
    return is_word_among(tokens, at - 1, not_names) ? NO_ID : at - 1;
}

/* Macros may stand before the name and after the parameters, so the name is the last that is not in
 * capitals, before a constructor's colon or a trailing return type. */
static bool read_c_head(const CodeTokens *tokens, TokenRange head, CodeFunction *function) {
    uint32_t name = NO_ID;
    for (uint32_t at = head.start; at < head.end; at = code_after(tokens, at)) {
        if (name != NO_ID && (code_is(tokens, at, ":") || code_is(tokens, at, "->")))
            break;
        uint32_t found =
            code_kind(tokens, at) == CODE_OPEN_ROUND ? name_before(tokens, head, at) : NO_ID;
        if (found == NO_ID || (name != NO_ID && code_kind(tokens, found) == CODE_CAPITALS))
            continue;
        name = found;
        function->parameters = (TokenRange){at, code_after(tokens, at)};
    }
    if (name != NO_ID)
        function->name = code_word(tokens, name);
    /* An old-style definition declares its parameters, so its body follows a semicolon. */
    return name != NO_ID || head.start == head.end;
}

static bool read_rust_head(const CodeTokens *tokens, TokenRange head, CodeFunction *function) {
    uint32_t at = find_word(tokens, head, "fn");
    if (at == NO_ID || !code_is_name(code_kind(tokens, at + 1)))
        return false;
    function->name = code_word(tokens, at + 1);
    while (at < head.end && code_kind(tokens, at) != CODE_OPEN_ROUND)
        at++;
    function->parameters = (TokenRange){at, code_after(tokens, at)};
    return true;
}

/* As in `Grid() : width{1}, height{2} {`. */
static bool initializes_member(const CodeTokens *tokens, uint32_t block) {
    CodeKind next = code_kind(tokens, code_after(tokens, block));
    return code_is_name(code_kind(tokens, block - 1)) &&
           (next == CODE_COMMA || next == CODE_OPEN_BLOCK);
}

/* A named namespace, or `extern "C"`. */
static bool exports_functions(const CodeTokens *tokens, TokenRange head) {
    uint32_t word = find_word(tokens, head, "namespace extern");
    return word != NO_ID && word + 1 < head.end;
}

static void read_scope(Parser *parser, TokenRange scope, bool is_exported, size_t depth) {
    const CodeTokens *tokens = parser->tokens;
    uint32_t start = scope.start;
    for (uint32_t at = start; at < scope.end; at = code_after(tokens, at)) {
        CodeKind kind = code_kind(tokens, at);
        if (kind == CODE_SEMICOLON || kind == CODE_CLOSE_BLOCK)
            start = at + 1;
        if (kind != CODE_OPEN_BLOCK || (!parser->is_rust && initializes_member(tokens, at)))
            continue;
        TokenRange head = {start, at}, body = {at, code_after(tokens, at)};
        CodeFunction function = {.whole = {start, body.end}, .body = body, .name = TEXT("")};
        if ((parser->is_rust ? read_rust_head : read_c_head)(tokens, head, &function)) {
            function.is_always_compiled =
                is_exported && !parser->is_rust && !tokens->items[at].ifs &&
                find_word(tokens, head, "static inline __inline template constexpr") == NO_ID;
            ARRAY_PUSH(parser->outline->functions, function);
            add_loops(parser, (uint32_t)parser->outline->functions.count - 1);
        } else if (depth < NESTING_MOST) {
            read_scope(parser, (TokenRange){at + 1, body.end},
                       is_exported && exports_functions(tokens, head), depth + 1);
        }
        start = body.end;
    }
}

bool code_outline_make(CodeOutline *outline, const SourceFile *file) {
    *outline = (CodeOutline){0};
    Language language = language_of_file(file->name);
    bool is_known = language == LANGUAGE_C || language == LANGUAGE_CXX ||
                    language == LANGUAGE_RUST || language == LANGUAGE_UNKNOWN;
    if (!file->path || !is_known)
        return false;
    outline->tokens = code_tokens_read(file, syntax_of_file(file->name));
    Parser parser = {outline, &outline->tokens, language == LANGUAGE_RUST};
    read_scope(&parser, (TokenRange){0, (uint32_t)outline->tokens.count}, true, 0);
    return true;
}

void code_outline_free(CodeOutline *outline) {
    ARRAY_FREE(outline->tokens);
    ARRAY_FREE(outline->functions);
    ARRAY_FREE(outline->loops);
}

uint32_t code_loop_at(const CodeOutline *outline, uint32_t token) {
    size_t low = 0, high = outline->loops.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (outline->loops.items[middle].whole.start <= token)
            low = middle + 1;
        else
            high = middle;
    }
    uint32_t loop = low ? (uint32_t)low - 1 : NO_ID;
    while (loop != NO_ID && outline->loops.items[loop].whole.end <= token)
        loop = outline->loops.items[loop].around;
    return loop;
}

uint32_t code_function_at(const CodeOutline *outline, uint32_t token) {
    size_t low = 0, high = outline->functions.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (outline->functions.items[middle].whole.start <= token)
            low = middle + 1;
        else
            high = middle;
    }
    return low && token < outline->functions.items[low - 1].whole.end ? (uint32_t)low - 1 : NO_ID;
}

bool code_function_uses(const CodeOutline *outline, const CodeFunction *function, Text name) {
    uint32_t hash = code_hash(name);
    for (uint32_t at = function->body.start; at < function->body.end; at++)
        if (outline->tokens.items[at].hash == hash)
            return true;
    return false;
}
