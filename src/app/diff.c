#include "app/diff.h"

#include "app/inks.h"

enum { WORDS_MOST = 300 };

static bool starts_digit_group(Text text) {
    return (text_take(&text, ",") || text_take(&text, ".")) && text.length &&
           char_is_digit(text.data[0]);
}

/* A word, a number, or one other character. */
static Text take_token(Text *text) {
    text_take_while(text, char_is_blank);
    Text start = *text;
    if (!text_take_while(text, char_is_word).length && text->length)
        display_take(text);
    while (start.length && char_is_digit(start.data[0]) && starts_digit_group(*text)) {
        *text = text_from(*text, 1);
        text_take_while(text, char_is_digit);
    }
    return text_head(start, start.length - text->length);
}

/* A listing may start a line of source with its place, such as "65  " or "weight:57  ". */
static Text without_place(Text line) {
    Text rest = line = text_trim(line), place = text_take_field(&rest, " ");
    bool is_place = text_take_end_while(&place, char_is_digit).length &&
                    (!place.length || text_ends(place, ":")) && text_starts(rest, " ");
    return is_place ? text_trim(rest) : line;
}

bool diff_lines_differ(Text a, Text b) {
    return !text_equal(without_place(a), without_place(b));
}

static bool is_no_digit(char c) {
    return !char_is_digit(c);
}

static Likeness line_item(Text line) {
    Text rest = without_place(line), token = take_token(&rest);
    Likeness item = {{text_hash(without_place(line)), 0, text_hash(token)}};
    for (; token.length; token = take_token(&rest)) {
        Text digits = token;
        text_take_while(&digits, is_no_digit);
        uint64_t *hash = &item.hashes[LIKE_NEARLY];
        *hash = *hash * 31 + (digits.length ? 1 : text_hash(token));
    }
    return item;
}

Alignment diff_align(const Texts lines[static SIDE_COUNT]) {
    Likenesses items[SIDE_COUNT] = {0};
    for (size_t side = 0; side < SIDE_COUNT; side++)
        ARRAY_EACH(line, lines[side])
            ARRAY_PUSH(items[side], line_item(*line));
    Alignment pairs = alignment_find(&items[SIDE_A], &items[SIDE_B]);
    ARRAY_FREE(items[SIDE_A]);
    ARRAY_FREE(items[SIDE_B]);
    return pairs;
}

static void split(Text text, Texts *tokens, Likenesses *items) {
    for (Text token; tokens->count < WORDS_MOST && (token = take_token(&text)).length;) {
        uint64_t hash = text_hash(token);
        ARRAY_PUSH(*tokens, token);
        ARRAY_PUSH(*items, (Likeness){{hash, hash, hash}});
    }
}

void diff_mark_words(Ink *inks, Text text, Text other) {
    if (!diff_lines_differ(text, other))
        return;
    Texts own = {0}, others = {0};
    Likenesses own_items = {0}, other_items = {0};
    split(without_place(text), &own, &own_items);
    split(without_place(other), &others, &other_items);
    Alignment pairs = alignment_find(&own_items, &other_items);
    bool *is_shared = MEMORY_NEW(bool, own.count + 1);
    size_t shared = 0;
    ARRAY_EACH(pair, pairs)
        if (pair->rows[0] < own.count && pair->rows[1] < others.count)
            shared += is_shared[pair->rows[0]] =
                text_equal(own.items[pair->rows[0]], others.items[pair->rows[1]]);
    for (size_t i = 0; 5 * shared >= own.count + others.count && i < own.count; i++) {
        const Text *token = &own.items[i];
        const char *start = i && !is_shared[i - 1] ? token[-1].data : token->data;
        if (!is_shared[i])
            inks_set_emphasis(inks, (size_t)(start - text.data),
                              (size_t)(token->data - text.data) + token->length, EMPHASIS_CHANGED);
    }
    free(is_shared);
    ARRAY_FREE(pairs);
    ARRAY_FREE(own);
    ARRAY_FREE(others);
    ARRAY_FREE(own_items);
    ARRAY_FREE(other_items);
}
