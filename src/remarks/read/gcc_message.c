#include "remarks/read/gcc_message.h"

#include "base/hash.h"

enum { NAME_LENGTH_MOST = 100, ADDRESS_DIGITS_LEAST = 6 };

/* A call as the inliner words it: some words, a function, a link, a function, more words. */
enum { AT_FIRST = 1, AT_LINK, AT_SECOND, AT_CAUSE };

static bool is_punctuation(char c) {
    return c == '.' || c == ',' || c == ':' || c == ';';
}

static bool is_decoration(char c) {
    return char_is_blank_or_newline(c) || is_punctuation(c) || c == '=' || c == '*' || c == '(';
}

static bool is_wording(char c) {
    return char_is_letter(c) || is_punctuation(c) || c == '_' || c == '-' || c == '\'' || c == '/';
}

static bool is_numeric(char c) {
    return char_is_digit(c) || is_punctuation(c) || c == '-';
}

static bool consists_of(Text word, bool (*wanted)(char)) {
    text_take_while(&word, wanted);
    return !word.length;
}

/* The fixed words at the start, with N for a number. */
static StringId name_of(Text words, Sink *sink, Buffer *name) {
    static const char *const loose_ends[] = {" N", " at", " between", " for", " of", " with"};
    text_take_while(&words, is_decoration);
    buffer_clear(name);
    for (Text line = text_take_field(&words, "\n"); line.length;) {
        text_take_while(&line, char_is_blank);
        Text word = text_take_field(&line, " ");
        if (!consists_of(word, is_wording)) {
            if (!consists_of(word, is_numeric))
                break;
            word = TEXT("N");
        }
        if (name->length + word.length >= NAME_LENGTH_MOST)
            break;
        buffer_separate(name, " ");
        buffer_add(name, word);
    }
    Text text = buffer_text(name);
    for (size_t i = 0; i < COUNT_OF(loose_ends); i++) {
        text_take_end_while(&text, is_decoration);
        text_take_end(&text, loose_ends[i]);
    }
    text_take_end_while(&text, is_decoration);
    return sink_intern(sink, text);
}

/* The addresses of the compiler's own objects differ in every run. */
static Text without_addresses(Text words, Buffer *out) {
    if (!text_contains(words, "0x"))
        return words;
    buffer_clear(out);
    for (size_t at; (at = text_find(words, "0x")) != TEXT_NOT_FOUND;) {
        buffer_add(out, text_head(words, at + strlen("0x")));
        words = text_from(words, at + strlen("0x"));
        Text digits = text_take_while(&words, char_is_hex);
        buffer_add(out, digits.length < ADDRESS_DIGITS_LEAST ? digits : TEXT("..."));
    }
    buffer_add(out, words);
    return buffer_text(out);
}

/* "scale/22" is the 22nd symbol of its file, until someone adds one above it. */
static Text without_order(Text symbol) {
    Text stem = symbol;
    return text_take_end_while(&stem, char_is_digit).length && text_take_end(&stem, "/") ? stem
                                                                                         : symbol;
}

/* A C++ function comes as its declaration, whose return type would fill a narrow column. */
static Text without_return_type(Text declaration) {
    size_t start = 0, depth = 0;
    for (size_t at = 0; at < declaration.length; at++) {
        char c = declaration.data[at];
        if (c == '<')
            depth++;
        else if (c == '>' && depth)
            depth--;
        else if (c == ' ' && !depth)
            start = at + 1;
        else if (c == '(' && !depth)
            return at == start ? declaration : text_from(declaration, start);
        else if (c == 'o' && !depth && text_starts(text_from(declaration, at), "operator"))
            return text_from(declaration, start);
    }
    return declaration;
}

static Text value_of(const GccPart *part, Buffer *scratch) {
    Text text = part->text;
    if (part->kind == PART_WORDS)
        return without_addresses(text, scratch);
    text_take_end_while(&text, char_is_blank_or_newline);
    return part->kind == PART_SYMBOL ? without_return_type(without_order(text)) : text;
}

static StringId recall_name(GccMessage *message, Sink *sink, Text words) {
    uint64_t hash = hash_for_lookup(words.data, words.length);
    GccRecent *recent = &message->recent_names[hash % GCC_RECENT_NAMES];
    if (!hash || recent->hash != hash)
        *recent = (GccRecent){hash, name_of(words, sink, &message->scratch)};
    return recent->id;
}

/* `key` is a literal, so its address stands for it. */
static void add_argument(GccMessage *message, Sink *sink, const char *key, Text value, Location at,
                         ArgumentRole role) {
    uint64_t hash = hash_combine(hash_for_lookup(value.data, value.length),
                                 (uintptr_t)key ^ (uint64_t)role << 56);
    if (at.file != NO_ID)
        hash = hash_combine(hash_combine(hash, at.file), (uint64_t)at.line << 32 | at.column);
    GccRecent *recent = &message->recent_arguments[hash % GCC_RECENT_ARGUMENTS];
    if (!hash || recent->hash != hash) {
        Argument argument = {sink_intern(sink, text_of(key)), sink_intern(sink, value), at, role};
        *recent = (GccRecent){hash, remark_index_argument(run_remarks(sink->run), argument)};
    }
    ARRAY_PUSH(message->arguments, recent->id);
}

/* The position of the callee, or 0 if the message is not about a call. */
static size_t find_callee(GccParts parts) {
    if (parts.count <= AT_SECOND || parts.items[AT_FIRST].kind != PART_SYMBOL ||
        parts.items[AT_SECOND].kind != PART_SYMBOL)
        return 0;
    Text link = text_trim(parts.items[AT_LINK].text);
    if (text_is(link, "->"))
        return AT_SECOND;
    bool is_copied = text_is(link, "to") && text_is(text_trim(parts.items[0].text), "Inlining");
    return is_copied || text_is(link, "into") ? AT_FIRST : 0;
}

static const char *key_of(GccParts parts, size_t position, size_t callee) {
    static const char *const keys[] = {"String", "expr", "stmt", "Symbol"};
    if (callee && (position == AT_FIRST || position == AT_SECOND))
        return position == callee ? "Callee" : "Caller";
    return keys[parts.items[position].kind];
}

static size_t first_line_length(GccParts parts) {
    for (size_t i = 0; i < parts.count; i++)
        if (parts.items[i].kind == PART_WORDS && text_ends(parts.items[i].text, "\n"))
            return i + 1;
    return parts.count;
}

static void add_message(GccMessage *message, Sink *sink, GccParts parts) {
    size_t callee = find_callee(parts);
    for (size_t i = 0; i < parts.count; i++) {
        Text value = value_of(&parts.items[i], &message->scratch);
        if (i == 0)
            text_take_while(&value, char_is_blank_or_newline);
        if (i == parts.count - 1)
            text_take_end_while(&value, char_is_blank_or_newline);
        const char *key = key_of(parts, i, callee);
        if (callee && strcmp(key, "Caller") == 0)
            message->caller = sink_intern(sink, value);
        add_argument(message, sink, key, value, parts.items[i].location, ARGUMENT_MESSAGE);
    }
}

static void add_tail(GccMessage *message, Sink *sink, GccParts parts, size_t start) {
    Buffer joined = {0};
    for (size_t i = start; i < parts.count; i++)
        buffer_add(&joined, value_of(&parts.items[i], &message->scratch));
    Text tail = buffer_text(&joined);
    text_take_while(&tail, char_is_blank_or_newline);
    text_take_end_while(&tail, char_is_blank_or_newline);
    if (tail.length)
        add_argument(message, sink, "Followed by", tail, NO_LOCATION, ARGUMENT_STRAY);
    buffer_free(&joined);
}

/* Every call that stays is "not inlinable", so it is named after the cause that follows. */
static Text naming_words(GccParts parts) {
    if (!parts.count || parts.items[0].kind != PART_WORDS)
        return TEXT("");
    bool has_cause = parts.count > AT_CAUSE && find_callee(parts) &&
                     text_starts(text_trim(parts.items[0].text), "not inlinable");
    return parts.items[has_cause ? AT_CAUSE : 0].text;
}

void gcc_message_read(GccMessage *message, Sink *sink, GccParts parts, const IdArray *asides,
                      bool is_one_line) {
    GccParts own = {parts.items, is_one_line ? first_line_length(parts) : parts.count};
    message->name = recall_name(message, sink, naming_words(own));
    message->caller = NO_ID;
    message->arguments.count = 0;
    add_message(message, sink, own);
    for (size_t i = 0; asides && i < asides->count; i++)
        ARRAY_PUSH(message->arguments, asides->items[i]);
    add_tail(message, sink, parts, own.count);
}

void gcc_message_free(GccMessage *message) {
    ARRAY_FREE(message->arguments);
    buffer_free(&message->scratch);
}
