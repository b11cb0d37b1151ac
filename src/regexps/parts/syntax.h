/* A JavaScript pattern as a tree. Children come before their parents, and the last node is the
 * whole pattern. */
#ifndef OPTSCOPE_REGEXPS_PARTS_SYNTAX_H
#define OPTSCOPE_REGEXPS_PARTS_SYNTAX_H

#include "base/arena.h"
#include "regexps/parts/code_set.h"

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

typedef enum {
    ASSERT_START,
    ASSERT_END,
    ASSERT_LINE_START,
    ASSERT_LINE_END,
    ASSERT_BOUNDARY,
    ASSERT_NO_BOUNDARY,
} Assertion;

typedef struct {
    bool is_global, is_sticky, ignores_case, is_multiline, dot_matches_all;
    bool is_unicode;       /* u or v */
    bool has_set_notation; /* v */
} RegexpFlags;

/* Offsets into the pattern's text. An empty one stands for "not known". */
typedef struct {
    uint32_t start, end;
} Piece;

typedef struct {
    /* What a character matches. A trace gives no flags, so there is also a second reading. */
    CodeSet codes;
    CharSet usual, widest; /* the ASCII part of `codes`, and what other flags could make of it */
    NodeKind kind;
    Piece piece;
    uint32_t parent, first_child, next_sibling; /* NO_ID if there is none */
    uint32_t first_descendant;                  /* its subtree is the nodes from there to itself */
    uint32_t least, most;                       /* of a repeat */
    uint32_t capture;                           /* a group's number, or 0 */
    uint32_t reference;                         /* the group that a back-reference names */
    Assertion assertion;
    bool is_lazy, is_literal, is_negated, ignores_case;
    bool can_be_empty;
    bool has_start;  /* a ^, here or below */
    bool has_repeat; /* of more than one round, here or below */
    bool is_text;    /* only characters, one after another, and no capture */
} SyntaxNode;

typedef struct {
    Text text;
    const SyntaxNode *nodes;
    uint32_t count; /* 0 if the text is not a pattern that we can read */
    uint32_t capture_count;
    uint32_t depth;      /* of the groups in one another */
    size_t reading_cost; /* about how many steps it took to read; \p{L} alone takes millions */
    RegexpFlags flags;
    bool is_inexact;   /* it has a property that we do not know, or a class of strings */
    const char *error; /* why the text is no pattern */
    uint32_t error_offset;
} Syntax;

/* The nodes are in the arena; the text is borrowed. */
Syntax syntax_parse(Text pattern, RegexpFlags flags, Arena *arena);

/* False if JavaScript would refuse these letters. */
bool regexp_flags_parse(Text letters, RegexpFlags *flags);
/* For a pattern whose flags are not known: none, or u if it has escapes that only u gives sense. */
RegexpFlags regexp_flags_guess(Text pattern);

#define SYNTAX_EACH_CHILD(child, syntax, parent)                                                   \
    for (uint32_t(child) = (syntax)->nodes[parent].first_child; (child) != NO_ID;                  \
         (child) = (syntax)->nodes[child].next_sibling)

static inline Text syntax_text(const Syntax *syntax, uint32_t node) {
    Piece piece = syntax->nodes[node].piece;
    return text_from(text_head(syntax->text, piece.end), piece.start);
}

/* A bound past this protects nobody, and counts as none. */
enum { BOUND_MOST = 10000 };

static inline bool repeat_is_unbounded(const SyntaxNode *node) {
    return node->kind == NODE_REPEAT && node->most > BOUND_MOST;
}

static inline bool repeat_is_optional(const SyntaxNode *node) {
    return node->kind == NODE_REPEAT && !node->least && node->most == 1;
}

static inline bool syntax_is_lookaround(const SyntaxNode *node) {
    return node->kind == NODE_LOOKAHEAD || node->kind == NODE_LOOKBEHIND;
}

static inline bool syntax_contains(const Syntax *syntax, uint32_t outer, uint32_t inner) {
    return inner <= outer && inner >= syntax->nodes[outer].first_descendant;
}

/* The smallest node that holds both; either may be NO_ID. */
uint32_t syntax_common(const Syntax *syntax, uint32_t a, uint32_t b);
/* The piece by which a node is shown: with its quantifier; none for NO_ID or the whole pattern. */
Piece syntax_piece(const Syntax *syntax, uint32_t node);
/* The node's piece, with the parentheses that hold nothing else. */
Piece syntax_with_parentheses(const Syntax *syntax, uint32_t node);
/* The whole terms from the one that holds `a` to the one that holds `b`, so that no
 * group is cut. */
Piece syntax_span(const Syntax *syntax, uint32_t a, uint32_t b);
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
