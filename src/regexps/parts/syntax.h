/* A JavaScript pattern as a tree. The trace gives no flags, so each character has two readings.
 * Children come before their parents, and the last node is the whole pattern. */
#ifndef OPTSCOPE_REGEXPS_PARTS_SYNTAX_H
#define OPTSCOPE_REGEXPS_PARTS_SYNTAX_H

#include "base/arena.h"
#include "regexps/parts/char_set.h"

#define REPEAT_UNBOUNDED UINT32_MAX

typedef enum {
    NODE_CHARACTER, /* a literal, a class or a dot */
    NODE_ASSERTION,
    NODE_BACKREFERENCE,
    NODE_SEQUENCE,
    NODE_GROUP, /* its children are its alternatives, each a sequence; so are a lookaround's */
    NODE_LOOKAHEAD,
    NODE_LOOKBEHIND,
    NODE_REPEAT,
} NodeKind;

/* Offsets into the pattern's text. An empty one stands for "not known". */
typedef struct {
    uint32_t start, end;
} Piece;

typedef struct {
    CharSet usual, widest; /* what a character matches without flags, and with any */
    NodeKind kind;
    Piece piece;
    uint32_t parent, first_child, next_sibling; /* NO_ID if there is none */
    uint32_t first_descendant;                  /* its subtree is the nodes from there to itself */
    uint32_t least, most;                       /* of a repeat */
    uint32_t capture;                           /* a group's number, or 0 */
    bool is_lazy, is_literal;
    bool can_be_empty;
    bool has_start;  /* a ^, here or below */
    bool has_repeat; /* of more than one round, here or below */
    bool is_text;    /* only characters, one after another, and no capture */
} SyntaxNode;

typedef struct {
    Text text;
    const SyntaxNode *nodes;
    uint32_t count; /* 0 if the text is not a pattern that we can read */
} Syntax;

/* The nodes are in the arena; the text is borrowed. */
Syntax syntax_parse(Text pattern, Arena *arena);

static inline bool syntax_contains(const Syntax *syntax, uint32_t outer, uint32_t inner) {
    return inner <= outer && inner >= syntax->nodes[outer].first_descendant;
}

/* The smallest node that holds both; either may be NO_ID. */
uint32_t syntax_common(const Syntax *syntax, uint32_t a, uint32_t b);
/* The piece by which a node is shown: with its quantifier; none for NO_ID or the whole pattern. */
Piece syntax_piece(const Syntax *syntax, uint32_t node);
/* The nearest repeat above the node, or NO_ID. */
uint32_t syntax_repeat_around(const Syntax *syntax, uint32_t node);
/* Whether it is a greedy, unbounded repeat of plain characters, such as \d+ or (?:ab)*. */
bool syntax_is_tight(const Syntax *syntax, uint32_t node);

/* The offset, moved back to where a character starts. */
static inline size_t syntax_character_start(Text text, size_t offset) {
    while (offset && offset < text.length && (text.data[offset] & 0xc0) == 0x80)
        offset--;
    return offset;
}

static inline bool piece_is_known(Piece piece) {
    return piece.end > piece.start;
}

/* From the start of the one to the end of the other, whichever comes first. */
static inline Piece piece_spanning(Piece a, Piece b) {
    return (Piece){MIN(a.start, b.start), MAX(a.end, b.end)};
}

/* Its data is NULL if the piece is not known. */
static inline Text piece_text(Piece piece, Text pattern) {
    return piece_is_known(piece) ? text_from(text_head(pattern, piece.end), piece.start)
                                 : (Text){0};
}

#endif
