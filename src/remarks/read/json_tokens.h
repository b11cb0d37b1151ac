/* Takes JSON's usual tokens from the front of a text. A false result means "not usual", whether
 * it is damage, the end of the text, or something rare such as \u00e9. yajl then decides. */
#ifndef OPTSCOPE_REMARKS_READ_JSON_TOKENS_H
#define OPTSCOPE_REMARKS_READ_JSON_TOKENS_H

#include "base/arena.h"

static inline void json_skip_space(Text *text) {
    while (text->length && (char_is_blank_or_newline(text->data[0]) || text->data[0] == '\r'))
        *text = (Text){text->data + 1, text->length - 1};
}

/* These two also take the space that follows, so a text always starts at a token. */
ALWAYS_INLINE bool json_take(Text *text, const char *token) {
    if (!text_take(text, token))
        return false;
    json_skip_space(text);
    return true;
}

/* `name` is a literal, without its quotes. Takes the colon too. */
#define JSON_TAKE_KEY(text, name) json_take((text), "\"" name "\":")

/* The value borrows from the text, or from the arena if it had escapes. */
bool json_take_string(Text *text, Arena *arena, Text *value);
/* A number that is not negative, as it is written. */
bool json_take_number(Text *text, Text *value);

/* Where a search stands at the end of one text, to go on in the next. Zero is between tokens. */
typedef enum { JSON_BETWEEN_TOKENS, JSON_IN_STRING, JSON_AFTER_BACKSLASH } JsonState;

/* The first closing brace that is not in a string, or TEXT_NOT_FOUND. */
size_t json_find_object_end(Text text, JsonState *state);

#endif
