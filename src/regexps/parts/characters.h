/* Reads what stands for one character in a pattern: a literal, an escape, a class or a dot. */
#ifndef OPTSCOPE_REGEXPS_PARTS_CHARACTERS_H
#define OPTSCOPE_REGEXPS_PARTS_CHARACTERS_H

#include "regexps/parts/syntax.h"
#include "regexps/parts/unicode.h"

/* A place in a pattern, and the first mistake so far. */
typedef struct {
    Text text, rest;
    RegexpFlags flags; /* those in force here */
    Arena *arena;
    Unicode unicode;
    /* Without the flag u, a character past U+FFFF is two. This is the second, until it is taken. */
    uint32_t waiting_trail;
    bool has_strings; /* a class of the flag v that matches more than single characters */
    const char *error;
    uint32_t error_offset;
} PatternReader;

/* Sets the node's sets of characters, and `is_literal`. */
void reader_take_character(PatternReader *reader, SyntaxNode *node);

static inline uint32_t reader_offset(const PatternReader *reader) {
    return (uint32_t)(reader->text.length - reader->rest.length);
}

static inline bool reader_sees(const PatternReader *reader, const char *characters) {
    return !reader->waiting_trail && reader->rest.length && reader->rest.data[0] &&
           strchr(characters, reader->rest.data[0]);
}

static inline bool reader_goes_on(const PatternReader *reader) {
    return !reader->error && (reader->rest.length || reader->waiting_trail);
}

static inline void reader_fail(PatternReader *reader, uint32_t offset, const char *error) {
    if (reader->error)
        return;
    reader->error = error;
    reader->error_offset = offset;
}

#endif
