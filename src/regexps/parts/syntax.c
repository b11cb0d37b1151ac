#include "regexps/parts/syntax.h"

#include "regexps/parts/characters.h"

/* A group that is not closed yet. Its finished alternatives, and then the terms of the present one,
 * wait in `pending`. */
typedef struct {
    SyntaxNode node;
    size_t alternatives, terms; /* where those begin */
    uint32_t terms_start;
    RegexpFlags outer_flags; /* (?i:...) changes them until it closes */
} OpenGroup;

typedef struct {
    PatternReader reader;
    ARRAY(SyntaxNode) nodes;
    ARRAY(OpenGroup) open;
    IdArray pending;
    uint32_t captures, depth; /* so far */
    /* Of the whole pattern, since a back-reference can come before its group. */
    uint32_t capture_count;
    Interner names;
    IdArray named_captures; /* by name; NO_ID if several groups have it */
    bool is_inexact;
} Parser;

static uint32_t offset(const Parser *parser) {
    return reader_offset(&parser->reader);
}

static bool comes(const Parser *parser, const char *characters) {
    return reader_sees(&parser->reader, characters);
}

static bool starts_named_group(Text text) {
    return text_starts(text, "(?<") && !text_starts(text, "(?<=") && !text_starts(text, "(?<!");
}

static void count_captures(Parser *parser) {
    bool in_class = false;
    for (Text rest = parser->reader.text; rest.length; rest = text_from(rest, 1)) {
        if (text_take(&rest, "\\"))
            continue;
        in_class = rest.data[0] == '[' || (in_class && rest.data[0] != ']');
        if (in_class || rest.data[0] != '(')
            continue;
        parser->capture_count += starts_named_group(rest) || !text_starts(rest, "(?");
        if (!starts_named_group(rest))
            continue;
        Text after = text_from(rest, strlen("(?<"));
        StringId name = interner_add(&parser->names, text_take_field(&after, ">"));
        if (name < parser->named_captures.count)
            parser->named_captures.items[name] = NO_ID;
        else
            ARRAY_PUSH(parser->named_captures, parser->capture_count);
        rest = text_from(rest, rest.length - after.length - 1);
    }
}

/* The pending nodes from `children` on become its children, and it takes their place. */
static void add_node(Parser *parser, SyntaxNode node, size_t children) {
    uint32_t id = (uint32_t)parser->nodes.count;
    node.parent = node.first_child = node.next_sibling = NO_ID;
    node.first_descendant = id;
    node.piece.end = offset(parser);
    while (parser->pending.count > children) {
        uint32_t last = parser->pending.items[--parser->pending.count];
        SyntaxNode *child = &parser->nodes.items[last];
        child->parent = id;
        child->next_sibling = node.first_child;
        node.first_child = last;
        node.first_descendant = child->first_descendant;
        node.is_text &= child->is_text;
        node.has_start |= child->has_start;
        node.has_repeat |= child->has_repeat;
        if (node.kind == NODE_SEQUENCE)
            node.can_be_empty &= child->can_be_empty;
        else
            node.can_be_empty |= child->can_be_empty;
    }
    ARRAY_PUSH(parser->nodes, node);
    ARRAY_PUSH(parser->pending, id);
}

/* Without the flag u, a number that is too high is an octal escape. */
static bool take_backreference(Parser *parser, SyntaxNode *node) {
    Text rest = parser->reader.rest;
    uint64_t number;
    if (!comes(parser, "\\"))
        return false;
    if (parser->named_captures.count && text_take(&rest, "\\k<")) {
        StringId name = interner_find(&parser->names, text_take_field(&rest, ">"));
        if (name == NO_ID)
            reader_fail(&parser->reader, offset(parser), "no group has this name");
        else
            node->reference = parser->named_captures.items[name];
        parser->is_inexact |= node->reference == NO_ID;
    } else if (text_take(&rest, "\\") && !text_starts(rest, "0") &&
               text_take_decimal(&rest, &number) && number <= parser->capture_count) {
        node->reference = (uint32_t)number;
    } else {
        return false;
    }
    parser->reader.rest = rest;
    return true;
}

static bool take_assertion(Parser *parser, SyntaxNode *node) {
    Text *rest = &parser->reader.rest;
    bool is_multiline = parser->reader.flags.is_multiline;
    if (!comes(parser, "^$\\"))
        return false;
    if (text_take(rest, "^"))
        node->assertion = is_multiline ? ASSERT_LINE_START : ASSERT_START;
    else if (text_take(rest, "$"))
        node->assertion = is_multiline ? ASSERT_LINE_END : ASSERT_END;
    else if (text_take(rest, "\\b"))
        node->assertion = ASSERT_BOUNDARY;
    else if (text_take(rest, "\\B"))
        node->assertion = ASSERT_NO_BOUNDARY;
    else
        return false;
    return true;
}

static void take_term(Parser *parser) {
    PatternReader *reader = &parser->reader;
    SyntaxNode node = {.piece.start = offset(parser),
                       .has_start = comes(parser, "^"),
                       .ignores_case = reader->flags.ignores_case};
    if (reader->flags.is_unicode && comes(parser, "{}]"))
        reader_fail(reader, offset(parser), "with the flag u or v, this needs a backslash");
    if (take_assertion(parser, &node))
        node.kind = NODE_ASSERTION;
    else if (take_backreference(parser, &node))
        node.kind = NODE_BACKREFERENCE;
    else
        reader_take_character(reader, &node);
    node.is_text = node.kind == NODE_CHARACTER;
    node.can_be_empty = !node.is_text;
    add_node(parser, node, parser->pending.count);
}

/* Braces that hold anything else are literals. */
static bool take_bounds(Text *text, SyntaxNode *node) {
    Text rest = *text;
    uint64_t least = text_starts(rest, "+"), most = text_starts(rest, "?") ? 1 : REPEAT_UNBOUNDED;
    if (text_take(&rest, "{")) {
        if (!text_take_decimal(&rest, &least))
            return false;
        if (text_take(&rest, ","))
            text_take_decimal(&rest, &most);
        else
            most = least;
        if (!text_take(&rest, "}"))
            return false;
    } else if (!text_take(&rest, "*") && !text_take(&rest, "+") && !text_take(&rest, "?")) {
        return false;
    }
    node->least = (uint32_t)MIN(least, REPEAT_UNBOUNDED);
    node->most = (uint32_t)MIN(most, REPEAT_UNBOUNDED);
    node->is_lazy = text_take(&rest, "?");
    *text = rest;
    return true;
}

static bool has_something_to_repeat(const Parser *parser) {
    if (parser->pending.count == ARRAY_LAST(parser->open).terms)
        return false;
    NodeKind kind = ARRAY_LAST(parser->nodes).kind;
    if (kind == NODE_LOOKAHEAD)
        return !parser->reader.flags.is_unicode;
    return kind != NODE_ASSERTION && kind != NODE_LOOKBEHIND && kind != NODE_REPEAT;
}

static bool take_repeat(Parser *parser) {
    SyntaxNode node = {.kind = NODE_REPEAT};
    uint32_t start = offset(parser);
    if (!comes(parser, "*+?{") || !take_bounds(&parser->reader.rest, &node))
        return false;
    if (!has_something_to_repeat(parser))
        reader_fail(&parser->reader, start, "there is nothing to repeat");
    if (node.least > node.most)
        reader_fail(&parser->reader, start, "the first number is higher than the second");
    if (parser->reader.error)
        return true;
    node.piece.start = ARRAY_LAST(parser->nodes).piece.start;
    node.can_be_empty = !node.least;
    node.has_repeat = node.most > 1;
    add_node(parser, node, parser->pending.count - 1);
    return true;
}

static void open_group(Parser *parser, SyntaxNode node) {
    ARRAY_PUSH(parser->open, (OpenGroup){node, parser->pending.count, parser->pending.count,
                                         offset(parser), parser->reader.flags});
    parser->depth = MAX(parser->depth, (uint32_t)parser->open.count);
}

/* What follows "(?" up to the colon, as in (?i-s:...). Returns the flags inside the group. */
static RegexpFlags take_modifiers(Parser *parser, uint32_t start) {
    Text *rest = &parser->reader.rest;
    RegexpFlags flags = parser->reader.flags;
    for (bool is_on = true; comes(parser, is_on ? "ims-" : "ims"); *rest = text_from(*rest, 1)) {
        switch (rest->data[0]) {
        case 'i': flags.ignores_case = is_on; break;
        case 'm': flags.is_multiline = is_on; break;
        case 's': flags.dot_matches_all = is_on; break;
        default: is_on = false; break;
        }
    }
    if (!text_take(rest, ":"))
        reader_fail(&parser->reader, start, "JavaScript has no such kind of group");
    return flags;
}

static bool is_in_name(char c) {
    return char_is_word(c) || c == '$' || (unsigned char)c >= CHAR_SET_SIZE;
}

static void take_opening(Parser *parser) {
    Text *rest = &parser->reader.rest;
    SyntaxNode node = {.kind = NODE_GROUP,
                       .piece.start = offset(parser),
                       .is_negated = text_starts(*rest, "(?!") || text_starts(*rest, "(?<!")};
    RegexpFlags inner_flags = parser->reader.flags;
    if (text_take(rest, "(?=") || text_take(rest, "(?!")) {
        node.kind = NODE_LOOKAHEAD;
    } else if (text_take(rest, "(?<=") || text_take(rest, "(?<!")) {
        node.kind = NODE_LOOKBEHIND;
    } else if (text_take(rest, "(?<")) {
        if (!text_take_while(rest, is_in_name).length || !text_take(rest, ">"))
            reader_fail(&parser->reader, node.piece.start, "this group needs a name and a >");
        node.capture = ++parser->captures;
    } else if (text_take(rest, "(?")) {
        inner_flags = take_modifiers(parser, node.piece.start);
        node.is_text = true;
    } else {
        text_take(rest, "(");
        node.capture = ++parser->captures;
    }
    node.can_be_empty = node.kind != NODE_GROUP;
    open_group(parser, node);
    parser->reader.flags = inner_flags;
}

static void end_alternative(Parser *parser, const char *closer) {
    OpenGroup *group = &ARRAY_LAST(parser->open);
    SyntaxNode node = {.kind = NODE_SEQUENCE,
                       .piece.start = group->terms_start,
                       .can_be_empty = true,
                       .is_text = true};
    add_node(parser, node, group->terms);
    text_take(&parser->reader.rest, closer);
    group->terms = parser->pending.count;
    group->terms_start = offset(parser);
}

static void close_group(Parser *parser) {
    end_alternative(parser, ")");
    OpenGroup group = parser->open.items[--parser->open.count];
    group.node.is_text &= parser->pending.count == group.alternatives + 1;
    add_node(parser, group.node, group.alternatives);
    parser->reader.flags = group.outer_flags;
}

static void take_all(Parser *parser) {
    open_group(parser, (SyntaxNode){.kind = NODE_GROUP});
    while (reader_goes_on(&parser->reader)) {
        if (comes(parser, "("))
            take_opening(parser);
        else if (comes(parser, "|"))
            end_alternative(parser, "|");
        else if (comes(parser, ")") && parser->open.count > 1)
            close_group(parser);
        else if (comes(parser, ")"))
            reader_fail(&parser->reader, offset(parser), "this parenthesis closes no group");
        else if (!take_repeat(parser))
            take_term(parser);
    }
    if (parser->open.count > 1)
        reader_fail(&parser->reader, ARRAY_LAST(parser->open).node.piece.start,
                    "this group is not closed");
    close_group(parser);
}

Syntax syntax_parse(Text pattern, RegexpFlags flags, Arena *arena) {
    Parser parser = {.reader = {pattern, pattern, flags, arena, .unicode.arena = arena}};
    const PatternReader *reader = &parser.reader;
    count_captures(&parser);
    take_all(&parser);
    Syntax syntax = {
        .text = pattern,
        .nodes = arena_adopt(arena, parser.nodes.items),
        .count = reader->error ? 0 : (uint32_t)parser.nodes.count,
        .capture_count = MAX(parser.captures, parser.capture_count),
        .depth = parser.depth,
        .reading_cost = pattern.length + reader->unicode.cost,
        .flags = flags,
        .is_inexact = parser.is_inexact || reader->has_strings || reader->unicode.has_failed,
        .error = reader->error,
        .error_offset = reader->error_offset,
    };
    ARRAY_FREE(parser.open);
    ARRAY_FREE(parser.pending);
    ARRAY_FREE(parser.named_captures);
    interner_free(&parser.names);
    unicode_free(&parser.reader.unicode);
    return syntax;
}

bool regexp_flags_parse(Text letters, RegexpFlags *flags) {
    size_t known = 0;
    for (Text all = TEXT("d g i m s u v y"); all.length;)
        known += text_search(letters, text_take_field(&all, " ")) != TEXT_NOT_FOUND;
    bool has_u = text_contains(letters, "u"), has_v = text_contains(letters, "v");
    *flags = (RegexpFlags){.is_global = text_contains(letters, "g"),
                           .is_sticky = text_contains(letters, "y"),
                           .ignores_case = text_contains(letters, "i"),
                           .is_multiline = text_contains(letters, "m"),
                           .dot_matches_all = text_contains(letters, "s"),
                           .is_unicode = has_u || has_v,
                           .has_set_notation = has_v};
    return known == letters.length && !(has_u && has_v);
}

RegexpFlags regexp_flags_guess(Text pattern) {
    return (RegexpFlags){.is_unicode = text_contains(pattern, "\\p{") ||
                                       text_contains(pattern, "\\P{") ||
                                       text_contains(pattern, "\\u{")};
}

uint32_t syntax_common(const Syntax *syntax, uint32_t a, uint32_t b) {
    if (a == NO_ID || b == NO_ID)
        return MIN(a, b);
    while (!syntax_contains(syntax, a, b))
        a = syntax->nodes[a].parent;
    return a;
}

static bool is_only_child(const Syntax *syntax, uint32_t node) {
    const SyntaxNode *own = &syntax->nodes[node];
    return own->parent != NO_ID && syntax->nodes[own->parent].first_child == node &&
           own->next_sibling == NO_ID;
}

Piece syntax_with_parentheses(const Syntax *syntax, uint32_t node) {
    while (is_only_child(syntax, node) &&
           syntax->nodes[syntax->nodes[node].parent].kind != NODE_REPEAT)
        node = syntax->nodes[node].parent;
    return syntax->nodes[node].piece;
}

Piece syntax_span(const Syntax *syntax, uint32_t a, uint32_t b) {
    uint32_t common = syntax_common(syntax, a, b);
    if (common == a || common == b)
        return syntax->nodes[common].piece;
    while (syntax->nodes[a].parent != common)
        a = syntax->nodes[a].parent;
    while (syntax->nodes[b].parent != common)
        b = syntax->nodes[b].parent;
    return piece_spanning(syntax->nodes[a].piece, syntax->nodes[b].piece);
}

uint32_t syntax_repeat_around(const Syntax *syntax, uint32_t node) {
    do
        node = syntax->nodes[node].parent;
    while (node != NO_ID && syntax->nodes[node].kind != NODE_REPEAT);
    return node;
}

bool syntax_is_tight(const Syntax *syntax, uint32_t node) {
    const SyntaxNode *repeat = &syntax->nodes[node];
    return repeat->kind == NODE_REPEAT && !repeat->is_lazy && repeat->most == REPEAT_UNBOUNDED &&
           syntax->nodes[repeat->first_child].is_text;
}

Piece syntax_piece(const Syntax *syntax, uint32_t node) {
    if (node == NO_ID || syntax->nodes[node].parent == NO_ID)
        return (Piece){0};
    const SyntaxNode *own = &syntax->nodes[node], *parent = &syntax->nodes[own->parent];
    if (own->piece.end - own->piece.start == syntax->text.length && own->kind == NODE_SEQUENCE)
        return (Piece){0};
    return parent->kind == NODE_REPEAT ? parent->piece : own->piece;
}
