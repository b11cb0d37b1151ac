#include "remarks/read/log_wording.h"

#include <assert.h>

static bool is_in_number(char c) {
    return char_is_digit(c) || c == '-' || c == '+' || c == '.' || c == 'e';
}

static Text fixed_words(const char *pattern) {
    return (Text){pattern, strcspn(pattern, "{[]$")};
}

/* A declaration can hold any of the fixed words, but not after "/12". */
static size_t symbol_length(Text message, Text next) {
    for (Text rest = message; text_take_field(&rest, "/"), rest.length;)
        if (text_take_while(&rest, char_is_digit).length &&
            text_equal(text_head(rest, next.length), next))
            return message.length - rest.length;
    return TEXT_NOT_FOUND;
}

static size_t argument_length(Text *key, Text text, Text next) {
    if (text_take(key, "#")) {
        size_t length = text_take_while(&text, is_in_number).length;
        return length ? length : TEXT_NOT_FOUND;
    }
    if (text_take(key, "/"))
        return symbol_length(text, next);
    return next.length ? text_search(text, next) : text.length;
}

static void add_part(LogMatch *match, Text key, Text *message, size_t length) {
    assert(match->count < LOG_PARTS_MOST);
    if (text_is(key, "String"))
        key.length = 0;
    LogPart *last = match->count ? &match->parts[match->count - 1] : NULL;
    if (last && !last->key.length && !key.length)
        last->value.length += length;
    else if (length || key.length)
        match->parts[match->count++] = (LogPart){key, text_head(*message, length)};
    *message = text_from(*message, length);
}

/* Takes arguments and fixed words, up to a bracket or the end of the pattern. */
static bool take_stretch(const char **pattern, Text *message, LogMatch *match) {
    for (;;) {
        Text words = fixed_words(*pattern);
        if (!text_equal(text_head(*message, words.length), words))
            return false;
        add_part(match, TEXT(""), message, words.length);
        *pattern += words.length;
        if (**pattern != '{')
            return true;
        Text key = {*pattern + 1, strcspn(*pattern + 1, "}")};
        *pattern += key.length + strlen("{}");
        size_t length = argument_length(&key, *message, fixed_words(*pattern));
        if (length == TEXT_NOT_FOUND)
            return false;
        add_part(match, key, message, length);
    }
}

static void take_optional(const char *pattern, Text *message, LogMatch *match) {
    size_t count = match->count, last_length = count ? match->parts[count - 1].value.length : 0;
    Text rest = *message;
    if (take_stretch(&pattern, &rest, match)) {
        *message = rest;
        return;
    }
    match->count = count;
    if (count)
        match->parts[count - 1].value.length = last_length;
}

static bool matches(const char *pattern, Text message, LogMatch *match) {
    match->count = 0;
    while (take_stretch(&pattern, &message, match)) {
        if (*pattern != '[') {
            bool is_whole = *pattern != '$' || !message.length;
            add_part(match, TEXT(""), &message, message.length);
            return is_whole;
        }
        take_optional(pattern + 1, &message, match);
        pattern += strcspn(pattern, "]") + 1;
    }
    return false;
}

static bool is_markup(char c) {
    return c == '{' || c == '[' || c == ']' || c == '$' || c == '\0';
}

/* Whether the message starts with the pattern's first fixed words. Most differ at once. */
static bool may_match(const char *pattern, Text message) {
    for (size_t at = 0; !is_markup(pattern[at]); at++)
        if (at == message.length || pattern[at] != message.data[at])
            return false;
    return true;
}

void log_wording_match(LogCompiler compiler, Text message, LogMatch *match) {
    static const LogWording *const lists[LOG_COMPILER_COUNT] = {log_llvm_wordings, log_gcc_wordings,
                                                                log_go_wordings};
    for (match->wording = lists[compiler]; match->wording->pattern; match->wording++)
        if (may_match(match->wording->pattern, message) &&
            matches(match->wording->pattern, message, match))
            return;
    match->wording = NULL;
    matches("", message, match);
}

bool log_wording_knows(LogCompiler compiler, Text message) {
    LogMatch match;
    log_wording_match(compiler, message, &match);
    return match.wording != NULL;
}

Text log_match_value(const LogMatch *match, const char *key) {
    for (size_t i = 0; i < match->count; i++)
        if (text_is(match->parts[i].key, key))
            return match->parts[i].value;
    return (Text){0};
}
