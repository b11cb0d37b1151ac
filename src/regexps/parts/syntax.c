#include "regexps/parts/syntax.h"

#include "base/utf8.h"

#define NO_CHARACTER UINT32_MAX

/* A group that is not closed yet. Its finished alternatives, and then the terms of the present one,
 * wait in `pending`. */
typedef struct {
    SyntaxNode node;
    size_t alternatives, terms; /* where those begin */
    uint32_t terms_start;
} OpenGroup;

typedef struct {
    Text text, rest;
    ARRAY(SyntaxNode) nodes;
    ARRAY(OpenGroup) open;
    IdArray pending;
    uint32_t captures;
    bool has_names, failed;
} Parser;

/* One character, or a class such as \d. */
typedef struct {
    CharSet surely, possibly;
    uint32_t character; /* NO_CHARACTER for a class */
} Member;

static uint32_t offset(const Parser *parser) {
    return (uint32_t)(parser->text.length - parser->rest.length);
}

static bool comes(const Parser *parser, const char *characters) {
    return parser->rest.length && parser->rest.data[0] && strchr(characters, parser->rest.data[0]);
}

static Member single(uint64_t character) {
    return (Member){char_set_of(character), char_set_of(character), (uint32_t)character};
}

static bool take_digits(Text *rest, size_t count, uint64_t *value) {
    Text digits = text_head(*rest, count);
    if (digits.length < count || !text_take_hex(&digits, value) || digits.length)
        return false;
    *rest = text_from(*rest, count);
    return true;
}

static uint64_t take_octal(Parser *parser, uint64_t value) {
    for (size_t i = 1; i < 3 && value < 040 && comes(parser, "01234567"); i++)
        value = value * 8 + utf8_take(&parser->rest) - '0';
    return value;
}

/* After the backslash. */
static Member take_escape(Parser *parser) {
    static const char letters[] = "btnvfr";
    Text *rest = &parser->rest;
    uint64_t value = 0;
    parser->failed |= !rest->length;
    if (comes(parser, "dDsSwW")) {
        CharSet set = char_set_named((char)utf8_take(rest));
        return (Member){set, set, NO_CHARACTER};
    }
    if (text_starts(*rest, "p{") || text_starts(*rest, "P{")) {
        text_take_field(rest, "}");
        return (Member){CHARS_NONE, CHARS_ALL, NO_CHARACTER};
    }
    if (comes(parser, letters))
        return single('\b' + (uint64_t)(strchr(letters, (int)utf8_take(rest)) - letters));
    if (comes(parser, "01234567"))
        return single(take_octal(parser, utf8_take(rest) - '0'));
    if (text_take(rest, "u{")) {
        parser->failed |= !text_take_hex(rest, &value) || !text_take(rest, "}");
        return single(value);
    }
    uint32_t letter = rest->length ? utf8_take(rest) : 0;
    if ((letter == 'x' || letter == 'u') && take_digits(rest, letter == 'x' ? 2 : 4, &value))
        return single(value);
    if (letter == 'c' && rest->length && char_is_letter(rest->data[0]))
        return single(utf8_take(rest) % 32);
    return single(letter);
}

static Member take_member(Parser *parser) {
    if (text_take(&parser->rest, "\\"))
        return take_escape(parser);
    uint32_t character = utf8_take(&parser->rest);
    return single(character == UTF8_INVALID ? UTF8_REPLACEMENT : character);
}

/* After the bracket. */
static void take_class(Parser *parser, SyntaxNode *node) {
    bool is_negated = text_take(&parser->rest, "^");
    CharSet surely = CHARS_NONE, possibly = CHARS_NONE;
    while (parser->rest.length && !comes(parser, "]")) {
        Member member = take_member(parser);
        if (parser->rest.length > 1 && !text_starts(parser->rest, "-]") &&
            text_take(&parser->rest, "-")) {
            Member last = take_member(parser);
            CharSet between = member.character == NO_CHARACTER || last.character == NO_CHARACTER
                                  ? char_set_of('-')
                                  : char_set_range(member.character, last.character);
            member.surely |= between | last.surely;
            member.possibly |= between | last.possibly;
        }
        surely |= member.surely;
        possibly |= member.possibly;
    }
    parser->failed |= !text_take(&parser->rest, "]");
    node->usual = is_negated ? ~possibly : surely;
    node->widest = is_negated ? ~surely : char_set_folded(possibly);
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

static bool take_backreference(Parser *parser) {
    Text *rest = &parser->rest;
    if (parser->has_names && text_take(rest, "\\k<"))
        return text_take_field(rest, ">").length > 0;
    if (rest->length < 2 || rest->data[1] == '0' || !char_is_digit(rest->data[1]) ||
        !text_take(rest, "\\"))
        return false;
    return text_take_while(rest, char_is_digit).length > 0;
}

static void take_term(Parser *parser) {
    Text *rest = &parser->rest;
    SyntaxNode node = {.piece.start = offset(parser), .has_start = comes(parser, "^")};
    if (text_take(rest, "^") || text_take(rest, "$") || text_take(rest, "\\b") ||
        text_take(rest, "\\B")) {
        node.kind = NODE_ASSERTION;
    } else if (take_backreference(parser)) {
        node.kind = NODE_BACKREFERENCE;
    } else if (text_take(rest, "[")) {
        take_class(parser, &node);
    } else if (text_take(rest, ".")) {
        node.usual = char_set_named('N');
        node.widest = CHARS_ALL;
    } else {
        Member member = take_member(parser);
        node.usual = member.surely;
        node.widest = char_set_folded(member.possibly);
        node.is_literal = member.character != NO_CHARACTER;
    }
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

static bool take_repeat(Parser *parser) {
    SyntaxNode node = {.kind = NODE_REPEAT};
    if (parser->pending.count == ARRAY_LAST(parser->open).terms ||
        !take_bounds(&parser->rest, &node))
        return false;
    node.piece.start = ARRAY_LAST(parser->nodes).piece.start;
    node.can_be_empty = !node.least;
    node.has_repeat = node.most > 1;
    add_node(parser, node, parser->pending.count - 1);
    return true;
}

static void open_group(Parser *parser, SyntaxNode node) {
    ARRAY_PUSH(parser->open,
               (OpenGroup){node, parser->pending.count, parser->pending.count, offset(parser)});
}

static void take_opening(Parser *parser) {
    Text *rest = &parser->rest;
    SyntaxNode node = {.kind = NODE_GROUP, .piece.start = offset(parser)};
    if (text_take(rest, "(?=") || text_take(rest, "(?!")) {
        node.kind = NODE_LOOKAHEAD;
    } else if (text_take(rest, "(?<=") || text_take(rest, "(?<!")) {
        node.kind = NODE_LOOKBEHIND;
    } else if (text_take(rest, "(?<")) {
        text_take_field(rest, ">");
        node.capture = ++parser->captures;
    } else if (text_take(rest, "(?")) {
        text_take_field(rest, ":");
        node.is_text = true;
    } else {
        text_take(rest, "(");
        node.capture = ++parser->captures;
    }
    node.can_be_empty = node.kind != NODE_GROUP;
    open_group(parser, node);
}

static void end_alternative(Parser *parser, const char *closer) {
    OpenGroup *group = &ARRAY_LAST(parser->open);
    SyntaxNode node = {.kind = NODE_SEQUENCE,
                       .piece.start = group->terms_start,
                       .can_be_empty = true,
                       .is_text = true};
    add_node(parser, node, group->terms);
    text_take(&parser->rest, closer);
    group->terms = parser->pending.count;
    group->terms_start = offset(parser);
}

static void close_group(Parser *parser) {
    end_alternative(parser, ")");
    OpenGroup group = parser->open.items[--parser->open.count];
    group.node.is_text &= parser->pending.count == group.alternatives + 1;
    add_node(parser, group.node, group.alternatives);
}

Syntax syntax_parse(Text pattern, Arena *arena) {
    Parser parser = {pattern, pattern, .has_names = text_contains(pattern, "(?<")};
    open_group(&parser, (SyntaxNode){.kind = NODE_GROUP});
    while (parser.rest.length && !parser.failed) {
        if (comes(&parser, "("))
            take_opening(&parser);
        else if (comes(&parser, "|"))
            end_alternative(&parser, "|");
        else if (comes(&parser, ")") && parser.open.count > 1)
            close_group(&parser);
        else if (!take_repeat(&parser))
            take_term(&parser);
    }
    bool is_whole = !parser.failed && parser.open.count == 1;
    close_group(&parser);
    ARRAY_FREE(parser.open);
    ARRAY_FREE(parser.pending);
    return (Syntax){pattern, arena_adopt(arena, parser.nodes.items),
                    is_whole ? (uint32_t)parser.nodes.count : 0};
}

uint32_t syntax_common(const Syntax *syntax, uint32_t a, uint32_t b) {
    if (a == NO_ID || b == NO_ID)
        return MIN(a, b);
    while (!syntax_contains(syntax, a, b))
        a = syntax->nodes[a].parent;
    return a;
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
