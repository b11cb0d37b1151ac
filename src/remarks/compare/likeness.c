#include "remarks/compare/likeness.h"

#include "base/hash.h"

size_t code_common_ends(Code a, Code b) {
    const CodeToken *first = a.tokens->items, *second = b.tokens->items;
    size_t most = MIN(code_length(a), code_length(b)), start = 0, end = 0;
    while (start < most && first[a.range.start + start].hash == second[b.range.start + start].hash)
        start++;
    while (start + end < most &&
           first[a.range.end - end - 1].hash == second[b.range.end - end - 1].hash)
        end++;
    return start + end;
}

uint64_t code_text_hash(Code code) {
    uint64_t hash = 1;
    for (uint32_t at = code.range.start; at < code.range.end; at++)
        hash = hash_combine(hash, code.tokens->items[at].hash);
    return hash;
}

/* A variable can be renamed. A type, a member or a function that is called says what is done. */
static bool is_variable(const CodeTokens *tokens, uint32_t at) {
    return code_kind(tokens, at) == CODE_NAME && code_kind(tokens, at + 1) != CODE_OPEN_ROUND &&
           !syntax_is_keyword(tokens->syntax, code_word(tokens, at));
}

uint64_t code_shape_hash(Code code) {
    KeySet variables = {0};
    uint64_t hash = 1;
    for (uint32_t at = code.range.start; at < code.range.end; at++) {
        uint32_t term = code.tokens->items[at].hash;
        hash =
            hash_combine(hash, is_variable(code.tokens, at) ? KEYSET_ADD(&variables, term) : term);
    }
    keyset_free(&variables);
    return hash;
}

static bool is_punctuation(CodeKind kind) {
    return kind >= CODE_OPEN_ROUND;
}

static bool has_token(const CodeTokens *tokens, TokenRange range, uint32_t hash) {
    for (uint32_t at = range.start; at < range.end; at++)
        if (tokens->items[at].hash == hash)
            return true;
    return false;
}

IdArray code_terms(Code body, TokenRange head) {
    IdArray terms = {0};
    for (uint32_t at = body.range.start; at < body.range.end; at++) {
        CodeKind kind = code_kind(body.tokens, at);
        uint32_t hash = body.tokens->items[at].hash;
        bool is_in_head = code_is_name(kind) && has_token(body.tokens, head, hash);
        if (!is_punctuation(kind) && !is_in_head)
            ARRAY_PUSH(terms, hash);
    }
    ARRAY_SORT(terms, ids_ascending);
    return terms;
}

Overlap terms_overlap(const IdArray *a, const IdArray *b) {
    size_t common = 0;
    for (size_t i = 0, j = 0; i < a->count && j < b->count;) {
        uint32_t first = a->items[i], second = b->items[j];
        common += first == second;
        i += first <= second;
        j += second <= first;
    }
    if (!common)
        return (Overlap){0};
    return (Overlap){(double)common / (double)MIN(a->count, b->count),
                     (double)common / (double)MAX(a->count, b->count)};
}

IdArray code_steps(Code body, TokenRange head) {
    KeySet counters = {0};
    for (uint32_t at = head.start; at < head.end; at++)
        if (is_variable(body.tokens, at))
            KEYSET_ADD(&counters, body.tokens->items[at].hash);
    IdArray steps = {0};
    for (uint32_t at = body.range.start; at < body.range.end; at++) {
        uint32_t hash = body.tokens->items[at].hash, counter = KEYSET_FIND(&counters, hash);
        ARRAY_PUSH(steps, counter == NO_ID ? hash : counter);
    }
    keyset_free(&counters);
    return steps;
}

bool steps_extend(const IdArray *a, const IdArray *b) {
    if (a->count > b->count)
        return steps_extend(b, a);
    size_t next = 0;
    for (size_t at = 0; at < b->count && next < a->count; at++)
        next += b->items[at] == a->items[next];
    return next == a->count;
}

bool code_extends(Code a, Code b) {
    IdArray first = code_steps(a, (TokenRange){0}), second = code_steps(b, (TokenRange){0});
    bool extends = steps_extend(&first, &second);
    ARRAY_FREE(first);
    ARRAY_FREE(second);
    return extends;
}
