#include "regexps/judge/edits.h"

enum { EDITS_MOST = 120, EXCLUDED_CHARACTERS_MOST = 4 };

typedef struct {
    const Syntax *syntax;
    Word repeated;
    Arena *arena;
    Edits edits;
    bool may_narrow; /* of the kind that is being proposed */
} Editor;

static const SyntaxNode *node_at(const Editor *editor, uint32_t id) {
    return &editor->syntax->nodes[id];
}

static Text text_at(const Editor *editor, uint32_t id) {
    return syntax_text(editor->syntax, id);
}

static void PRINTF_LIKE(3, 4) propose(Editor *editor, Piece replaced, const char *format, ...) {
    Buffer pattern = {0};
    buffer_add(&pattern, text_head(editor->syntax->text, replaced.start));
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&pattern, format, arguments);
    va_end(arguments);
    buffer_add(&pattern, text_from(editor->syntax->text, replaced.end));
    ARRAY_PUSH(editor->edits, (Edit){arena_keep(editor->arena, &pattern), editor->may_narrow});
}

/* The character that a repeat such as \s+ repeats, or NO_ID. */
static uint32_t repeated_character(const Editor *editor, uint32_t id) {
    const SyntaxNode *node = node_at(editor, id);
    bool is_simple =
        repeat_is_unbounded(node) && node_at(editor, node->first_child)->kind == NODE_CHARACTER;
    return is_simple ? node->first_child : NO_ID;
}

/* (?:[a-f\d]|\d)+ to (?:[a-f\d])+ */
static void drop_alternative(Editor *editor, uint32_t id) {
    const SyntaxNode *node = node_at(editor, id);
    if (node->kind != NODE_SEQUENCE)
        return;
    if (node_at(editor, node->parent)->first_child != id)
        propose(editor, (Piece){node->piece.start - 1, node->piece.end}, "%s", "");
    else if (node->next_sibling != NO_ID)
        propose(editor, (Piece){node->piece.start, node->piece.end + 1}, "%s", "");
}

/* (a+)+ to (a+), and \s*\s* to \s* */
static void drop_quantifier(Editor *editor, uint32_t id) {
    const SyntaxNode *node = node_at(editor, id);
    if (node->kind != NODE_REPEAT || node->most < 2 || node->least > 1)
        return;
    Text body = text_at(editor, node->first_child);
    if (node->least) {
        propose(editor, node->piece, "%.*s", TEXT_ARGS(body));
        return;
    }
    propose(editor, node->piece, "%s", "");
    propose(editor, node->piece, "%.*s%s", TEXT_ARGS(body), node->is_lazy ? "??" : "?");
}

/* (?:.|\s) to (?:[\s\S]) */
static void merge_alternatives(Editor *editor, uint32_t id) {
    const SyntaxNode *node = node_at(editor, id);
    if (node->kind != NODE_GROUP || node_at(editor, node->first_child)->next_sibling == NO_ID)
        return;
    Piece all = {node_at(editor, node->first_child)->piece.start,
                 node_at(editor, id - 1)->piece.end};
    propose(editor, all, "[\\s\\S]");
}

/* \d+\.?\d* to \d+(?:\.\d*)? */
static void tie_to_separator(Editor *editor, uint32_t id) {
    if (node_at(editor, id)->kind != NODE_REPEAT || node_at(editor, id)->parent == NO_ID)
        return;
    SYNTAX_EACH_CHILD(before, editor->syntax, node_at(editor, id)->parent) {
        const SyntaxNode *separator = node_at(editor, before);
        if (separator->next_sibling != id || separator->kind != NODE_REPEAT || separator->least)
            continue;
        propose(editor, piece_spanning(separator->piece, node_at(editor, id)->piece),
                "(?:%.*s%s%.*s)?", TEXT_ARGS(text_at(editor, separator->first_child)),
                separator->most > 1 ? "+" : "", TEXT_ARGS(text_at(editor, id)));
    }
}

/* \s+$ to (?<!\s)\s+$, which starts only once in each stretch. */
static void start_once(Editor *editor, uint32_t id) {
    uint32_t character = repeated_character(editor, id);
    if (character == NO_ID)
        return;
    uint32_t start = syntax_with_parentheses(editor->syntax, id).start;
    propose(editor, (Piece){start, start}, "(?<!%.*s)", TEXT_ARGS(text_at(editor, character)));
}

/* \s*, to (?:\s(?<!\s\s)\s*)?, which can also start right after a match that ended in a space. */
static void start_once_if_at_all(Editor *editor, uint32_t id) {
    const SyntaxNode *node = node_at(editor, id);
    if (repeated_character(editor, id) == NO_ID || node->least)
        return;
    Text character = text_at(editor, node->first_child);
    propose(editor, node->piece, "(?:%.*s(?<!%.*s%.*s)%.*s)?%s", TEXT_ARGS(character),
            TEXT_ARGS(character), TEXT_ARGS(character), TEXT_ARGS(text_at(editor, id)),
            node->is_lazy ? "?" : "");
}

/* (\w+\s?)+ to (\w+(?!\w)\s?)+, in which \w+ gives nothing back. */
static void give_nothing_back(Editor *editor, uint32_t id) {
    uint32_t character = repeated_character(editor, id), end = node_at(editor, id)->piece.end;
    if (character != NO_ID && !node_at(editor, id)->is_lazy)
        propose(editor, (Piece){end, end}, "(?!%.*s)", TEXT_ARGS(text_at(editor, character)));
}

/* A line break stands for all kinds of them. */
static void add_class_member(Buffer *out, uint32_t code) {
    if (code == '\n')
        buffer_add_string(out, "\\n\\r\\u2028\\u2029");
    else if (code < ' ' || code > '~')
        buffer_printf(out, "\\u%04x", code);
    else
        buffer_printf(out, "%s%c", strchr("\\[]^-/", (int)code) ? "\\" : "", (char)code);
}

/* [^"] to [^\\"], and . to [^<\n\r\u2028\u2029] */
static void exclude(Editor *editor, uint32_t id, uint32_t code) {
    Text own = text_at(editor, id);
    Piece piece = node_at(editor, id)->piece;
    Buffer member = {0};
    add_class_member(&member, code);
    if (text_is(own, ".") && !code_set_has(node_at(editor, id)->codes, '\n'))
        propose(editor, piece, "[^%s\\n\\r\\u2028\\u2029]", buffer_string(&member));
    else if (code_set_size(node_at(editor, id)->codes) > CODE_POINT_LAST)
        propose(editor, piece, "[^%s]", buffer_string(&member));
    else if (text_take(&own, "[^") && !text_starts(own, "-"))
        propose(editor, piece, "[^%s%.*s", buffer_string(&member), TEXT_ARGS(own));
    else if (text_is(own, "\\S"))
        propose(editor, piece, "[^%s\\s]", buffer_string(&member));
    else if (text_is(own, "\\s"))
        propose(editor, piece, "[^%s\\S]", buffer_string(&member));
    buffer_free(&member);
}

/* Whether the pattern names that character, so that it has a meaning as a delimiter. */
static bool is_delimiter(const Editor *editor, uint32_t code) {
    for (uint32_t id = 0; id < editor->syntax->count; id++)
        if (node_at(editor, id)->is_literal && code_set_has(node_at(editor, id)->codes, code))
            return code < CHAR_SET_SIZE && !char_is_word((char)code);
    return code == '\n' && editor->syntax->flags.is_multiline;
}

static void exclude_delimiter(Editor *editor, uint32_t id) {
    const SyntaxNode *node = node_at(editor, id);
    for (size_t i = 0; i < MIN(editor->repeated.length, EXCLUDED_CHARACTERS_MOST); i++) {
        uint32_t code = editor->repeated.codes[i];
        if (!node->is_literal && code_set_has(node->codes, code) && is_delimiter(editor, code))
            exclude(editor, id, code);
    }
}

Edits edits_propose(const Syntax *syntax, const Culprit *culprit, Word repeated, Arena *arena) {
    static const struct {
        void (*propose)(Editor *editor, uint32_t id);
        bool may_narrow;
    } kinds[] = {
        {drop_quantifier, false},  {drop_alternative, false},     {merge_alternatives, false},
        {tie_to_separator, false}, {exclude_delimiter, true},     {give_nothing_back, false},
        {start_once, false},       {start_once_if_at_all, false},
    };
    Editor editor = {syntax, repeated, arena};
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        size_t most = editor.edits.count + EDITS_MOST / COUNT_OF(kinds);
        editor.may_narrow = kinds[kind].may_narrow;
        for (uint32_t id = 0; id < syntax->count && editor.edits.count < most; id++)
            if (culprit->is_involved[id])
                kinds[kind].propose(&editor, id);
    }
    return editor.edits;
}
