#include "app/diff.h"

#include "app/inks.h"

enum { WORDS_MOST = 300 };

/* Two items are alike if any of their hashes are equal, and the more so the earlier that is. */
enum { LIKE_EXACTLY, LIKE_WITHOUT_NUMBERS, LIKE_IN_FIRST_WORD, LIKENESS_COUNT };

typedef struct {
    uint64_t hashes[LIKENESS_COUNT];
} Item;

typedef ARRAY(Item) Items;

static uint32_t score_of(const Item *a, const Item *b) {
    static const uint32_t scores[LIKENESS_COUNT] = {5, 4, 1};
    for (size_t i = 0; i < LIKENESS_COUNT; i++)
        if (a->hashes[i] == b->hashes[i])
            return scores[i];
    return 0;
}

/* The pairing with the highest score. Items that are not alike pair too where that costs nothing.
 */
static Alignment align(const Items *a, const Items *b) {
    size_t stride = b->count + 1;
    uint32_t *best = MEMORY_NEW(uint32_t, (a->count + 1) * stride); /* for all from there on */
    for (size_t i = a->count; i--;) {
        for (size_t j = b->count; j--;) {
            uint32_t *own = &best[i * stride + j];
            uint32_t paired = own[stride + 1] + score_of(&a->items[i], &b->items[j]);
            *own = MAX(paired, MAX(own[1], own[stride]));
        }
    }
    Alignment pairs = {0};
    for (Row i = 0, j = 0; i < a->count || j < b->count;) {
        const uint32_t *own = &best[i * stride + j];
        if (i < a->count && j < b->count &&
            *own == own[stride + 1] + score_of(&a->items[i], &b->items[j]))
            ARRAY_PUSH(pairs, (RowPair){{i++, j++}});
        else if (i < a->count && (j == b->count || *own == own[stride]))
            ARRAY_PUSH(pairs, (RowPair){{i++, NO_ROW}});
        else
            ARRAY_PUSH(pairs, (RowPair){{NO_ROW, j++}});
    }
    free(best);
    return pairs;
}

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

static Item line_item(Text line) {
    Text rest = without_place(line), token = take_token(&rest);
    Item item = {{text_hash(without_place(line)), 0, text_hash(token)}};
    for (; token.length; token = take_token(&rest)) {
        Text digits = token;
        text_take_while(&digits, is_no_digit);
        uint64_t *hash = &item.hashes[LIKE_WITHOUT_NUMBERS];
        *hash = *hash * 31 + (digits.length ? 1 : text_hash(token));
    }
    return item;
}

Alignment diff_align(const Texts lines[static SIDE_COUNT]) {
    Items items[SIDE_COUNT] = {0};
    for (size_t side = 0; side < SIDE_COUNT; side++)
        ARRAY_EACH(line, lines[side])
            ARRAY_PUSH(items[side], line_item(*line));
    Alignment pairs = align(&items[SIDE_A], &items[SIDE_B]);
    ARRAY_FREE(items[SIDE_A]);
    ARRAY_FREE(items[SIDE_B]);
    return pairs;
}

static void split(Text text, Texts *tokens, Items *items) {
    for (Text token; tokens->count < WORDS_MOST && (token = take_token(&text)).length;) {
        uint64_t hash = text_hash(token);
        ARRAY_PUSH(*tokens, token);
        ARRAY_PUSH(*items, (Item){{hash, hash, hash}});
    }
}

void diff_mark_words(Ink *inks, Text text, Text other) {
    if (!diff_lines_differ(text, other))
        return;
    Texts own = {0}, others = {0};
    Items own_items = {0}, other_items = {0};
    split(without_place(text), &own, &own_items);
    split(without_place(other), &others, &other_items);
    Alignment pairs = align(&own_items, &other_items);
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
