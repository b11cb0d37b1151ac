#include "regexps/judge/program.h"

enum {
    VISITS_MOST = 400000, /* of nodes; there are about as many operations */
    DEPTH_MOST = 150,     /* of groups, which are walked by recursion */
    HARMLESS_ROUNDS_MOST = 8,
    SMALL_GROUP_CHARACTERS_MOST = 4,
    NARROW_CHARACTERS_MOST = 32, /* as many as V8 looks for when it skips ahead */
};

/* Each node is compiled after what follows it, so that it knows where to go next. */
typedef struct {
    Program *program;
    const Syntax *syntax;
    ProgramUse use;
    uint32_t *groups;                /* the node of each capture */
    uint32_t small_groups[MEMORIES]; /* their nodes */
    size_t small_count, visits, doubts;
    bool backwards, in_copy, failed;
} Compiler;

static uint32_t compile(Compiler *compiler, uint32_t id, uint32_t next);

static const SyntaxNode *node_at(const Compiler *compiler, uint32_t id) {
    return &compiler->syntax->nodes[id];
}

static Operation *operation_at(const Compiler *compiler, uint32_t pc) {
    return &compiler->program->operations.items[pc];
}

static uint32_t emit(Compiler *compiler, Operation operation) {
    if (operation.kind != OP_ACCEPT && operation.kind != OP_LOOK_END)
        operation.needs_wide |= operation_at(compiler, operation.next)->needs_wide;
    if (operation.kind == OP_SPLIT)
        operation.needs_wide &= operation_at(compiler, operation.other)->needs_wide;
    operation.backwards = compiler->backwards;
    ARRAY_PUSH(compiler->program->operations, operation);
    compiler->failed |= ++compiler->visits > VISITS_MOST;
    return (uint32_t)compiler->program->operations.count - 1;
}

static uint32_t emit_doubt(Compiler *compiler, uint32_t next) {
    if (compiler->use == PROGRAM_TO_RUN)
        return next;
    compiler->doubts++;
    return emit(compiler, (Operation){OP_DOUBT, next});
}

static uint8_t memory_of(const Compiler *compiler, uint32_t id) {
    for (size_t i = 0; i < compiler->small_count && !compiler->in_copy; i++)
        if (syntax_contains(compiler->syntax, compiler->small_groups[i], id))
            return (uint8_t)(i + 1);
    return 0;
}

static uint32_t compile_character(Compiler *compiler, uint32_t id, uint32_t next) {
    const SyntaxNode *node = node_at(compiler, id);
    return emit(
        compiler,
        (Operation){OP_CHARACTER, next, .node = node, .memory = memory_of(compiler, id),
                    .is_narrow = node->codes.count <= NARROW_CHARACTERS_MOST &&
                                 code_set_size(node->codes) <= NARROW_CHARACTERS_MOST,
                    .needs_wide = !node->codes.count || node->codes.items->first > LATIN1_LAST});
}

static IdArray children_of(const Compiler *compiler, uint32_t id) {
    IdArray children = {0};
    SYNTAX_EACH_CHILD(child, compiler->syntax, id)
    ARRAY_PUSH(children, child);
    return children;
}

static uint32_t compile_sequence(Compiler *compiler, uint32_t id, uint32_t next) {
    IdArray terms = children_of(compiler, id);
    for (size_t i = 0; i < terms.count; i++)
        next = compile(compiler, terms.items[compiler->backwards ? i : terms.count - 1 - i], next);
    ARRAY_FREE(terms);
    return next;
}

/* The literal that is the whole of an alternative, or NULL. */
static const SyntaxNode *only_literal(const Compiler *compiler, uint32_t sequence) {
    uint32_t first = node_at(compiler, sequence)->first_child;
    const SyntaxNode *term = first == NO_ID ? NULL : node_at(compiler, first);
    return term && term->is_literal && term->next_sibling == NO_ID ? term : NULL;
}

/* Among three or more alternatives, V8 makes one class of neighbouring single characters. So
 * (a|b|a)+ is harmless, though (a|a)+ is not. */
static bool is_merged_away(const Compiler *compiler, const IdArray *alternatives, size_t index) {
    enum { NEIGHBOURS_MOST = 128 };
    const SyntaxNode *own = only_literal(compiler, alternatives->items[index]);
    for (size_t i = index;
         own && alternatives->count > 2 && i-- > 0 && index - i < NEIGHBOURS_MOST;) {
        const SyntaxNode *earlier = only_literal(compiler, alternatives->items[i]);
        if (!earlier)
            return false;
        if (earlier->codes.items->first == own->codes.items->first)
            return true;
    }
    return false;
}

static uint32_t compile_alternatives(Compiler *compiler, uint32_t id, uint32_t next) {
    IdArray alternatives = children_of(compiler, id);
    uint32_t later = NO_ID;
    for (size_t i = alternatives.count; i-- > 0 && !compiler->failed;) {
        if (is_merged_away(compiler, &alternatives, i))
            continue;
        uint32_t own = compile(compiler, alternatives.items[i], next);
        later = later == NO_ID ? own : emit(compiler, (Operation){OP_SPLIT, own, later});
    }
    ARRAY_FREE(alternatives);
    return compiler->failed ? next : later;
}

static uint32_t compile_group(Compiler *compiler, uint32_t id, uint32_t next) {
    uint32_t capture = node_at(compiler, id)->capture;
    if (!capture || compiler->in_copy)
        return compile_alternatives(compiler, id, next);
    uint32_t opening = 2 * capture + compiler->backwards;
    next = emit(compiler, (Operation){OP_SAVE, next, .slot = opening ^ 1});
    next = compile_alternatives(compiler, id, next);
    return emit(compiler,
                (Operation){OP_SAVE, next, .slot = opening, .memory = memory_of(compiler, id)});
}

static uint32_t compile_round(Compiler *compiler, uint32_t id, uint32_t next, bool is_optional) {
    const SyntaxNode *repeat = node_at(compiler, id);
    bool is_checked = is_optional && node_at(compiler, repeat->first_child)->can_be_empty;
    uint32_t slot = is_checked ? compiler->program->slot_count++ : 0;
    if (is_checked)
        next = emit(compiler, (Operation){OP_CHECK, next, .slot = slot});
    next = compile(compiler, repeat->first_child, next);
    uint32_t lowest = NO_ID, highest = 0;
    for (uint32_t inner = repeat->first_descendant; inner < id && !compiler->in_copy; inner++) {
        uint32_t capture = node_at(compiler, inner)->capture;
        lowest = capture ? MIN(lowest, capture) : lowest;
        highest = MAX(highest, capture);
    }
    if (highest && repeat->most > 1)
        next = emit(compiler, (Operation){OP_CLEAR, next, 2 * highest + 2, 2 * lowest});
    return is_checked ? emit(compiler, (Operation){OP_MARK, next, .slot = slot}) : next;
}

static Operation choice_of(const SyntaxNode *repeat, uint32_t round, uint32_t exit) {
    return repeat->is_lazy ? (Operation){OP_SPLIT, exit, round}
                           : (Operation){OP_SPLIT, round, exit};
}

static uint32_t compile_loop(Compiler *compiler, uint32_t id, uint32_t exit) {
    uint32_t head = emit(compiler, (Operation){OP_SPLIT, exit, exit});
    Operation choice =
        choice_of(node_at(compiler, id), compile_round(compiler, id, head, true), exit);
    operation_at(compiler, head)->next = choice.next;
    operation_at(compiler, head)->other = choice.other;
    return head;
}

bool repeat_has_wide_bound(const Syntax *syntax, uint32_t node) {
    const SyntaxNode *own = &syntax->nodes[node];
    if (own->kind != NODE_REPEAT || own->most < 2 || repeat_is_unbounded(own))
        return false;
    uint32_t rounds = 1;
    for (; node != NO_ID && rounds <= HARMLESS_ROUNDS_MOST;
         node = syntax_repeat_around(syntax, node))
        if (!repeat_is_unbounded(&syntax->nodes[node]))
            rounds *= MAX(syntax->nodes[node].most, 1);
    return rounds > HARMLESS_ROUNDS_MOST;
}

static uint32_t compile_repeat(Compiler *compiler, uint32_t id, uint32_t next) {
    const SyntaxNode *repeat = node_at(compiler, id);
    uint32_t least = repeat->least, entry = next;
    if (compiler->use == PROGRAM_WITHOUT_BOUNDS && repeat_has_wide_bound(compiler->syntax, id)) {
        least = MIN(least, 1);
        entry = compile_loop(compiler, id, emit_doubt(compiler, next));
    } else if (repeat_is_unbounded(repeat)) {
        bool is_exact = repeat->most == REPEAT_UNBOUNDED;
        entry = compile_loop(compiler, id, is_exact ? next : emit_doubt(compiler, next));
    } else {
        for (uint32_t round = least; round < repeat->most && !compiler->failed; round++)
            entry =
                emit(compiler, choice_of(repeat, compile_round(compiler, id, entry, true), next));
    }
    for (uint32_t round = 0; round < least && !compiler->failed; round++)
        entry = compile_round(compiler, id, entry, false);
    return entry;
}

/* The model follows a lookbehind as the text goes by, and so knows nothing of what comes next. */
static bool needs_more_than_the_past(const SyntaxNode *node) {
    if (node->kind == NODE_ASSERTION)
        return node->assertion != ASSERT_START && node->assertion != ASSERT_LINE_START;
    return node->kind == NODE_BACKREFERENCE || syntax_is_lookaround(node);
}

static uint32_t compile_lookaround(Compiler *compiler, uint32_t id, uint32_t next) {
    const SyntaxNode *node = node_at(compiler, id);
    Program *program = compiler->program;
    Operation look = {OP_LOOK, next, .node = node};
    bool is_behind = node->kind == NODE_LOOKBEHIND, was_backwards = compiler->backwards;
    for (const SyntaxNode *inner = node_at(compiler, node->first_descendant); inner < node;
         inner++) {
        bool reads_far = repeat_is_unbounded(inner) || inner->kind == NODE_BACKREFERENCE;
        look.is_opaque |= is_behind && needs_more_than_the_past(inner);
        program->has_unmodelled_work |= is_behind && reads_far;
        program->has_look_captures |= inner->capture && !node->is_negated;
    }
    size_t doubts = compiler->doubts;
    compiler->backwards = is_behind && compiler->use == PROGRAM_TO_RUN;
    look.slot = emit(compiler, (Operation){OP_LOOK_END});
    look.other = compile_alternatives(compiler, id, look.slot);
    compiler->backwards = was_backwards;
    look.is_opaque |= compiler->doubts > doubts;
    compiler->doubts += look.is_opaque;
    return emit(compiler, look);
}

/* Whether every way to the reference has passed through the group. */
static bool is_surely_set(const Compiler *compiler, uint32_t group, uint32_t reference) {
    uint32_t common = syntax_common(compiler->syntax, group, reference);
    if (group > reference || node_at(compiler, common)->kind != NODE_SEQUENCE)
        return false;
    for (uint32_t id = node_at(compiler, group)->parent; id != common;
         id = node_at(compiler, id)->parent) {
        const SyntaxNode *node = node_at(compiler, id);
        bool has_choice = node->kind != NODE_SEQUENCE &&
                          node_at(compiler, node->first_child)->next_sibling != NO_ID;
        if (has_choice || node->is_negated || (node->kind == NODE_REPEAT && !node->least))
            return false;
    }
    return true;
}

static uint32_t compile_reference(Compiler *compiler, uint32_t id, uint32_t next) {
    const SyntaxNode *node = node_at(compiler, id);
    uint32_t group = compiler->groups[node->reference];
    compiler->failed |= compiler->in_copy || group == NO_ID;
    if (compiler->failed || syntax_contains(compiler->syntax, group, id))
        return next;
    uint8_t memory = memory_of(compiler, group);
    if (compiler->use == PROGRAM_TO_RUN || memory)
        return emit(compiler, (Operation){OP_REFERENCE, next, .slot = 2 * node->reference,
                                          .node = node, .memory = memory});
    /* Text that the group matched without the flag i may come again in another case. */
    compiler->failed |= node->ignores_case != compiler->syntax->flags.ignores_case;
    next = emit_doubt(compiler, next);
    compiler->in_copy = true;
    uint32_t copy = compile_alternatives(compiler, group, next);
    compiler->in_copy = false;
    return is_surely_set(compiler, group, id) ? copy
                                              : emit(compiler, (Operation){OP_SPLIT, copy, next});
}

static uint32_t compile(Compiler *compiler, uint32_t id, uint32_t next) {
    const SyntaxNode *node = node_at(compiler, id);
    compiler->failed |= ++compiler->visits > VISITS_MOST;
    if (compiler->failed)
        return next;
    switch (node->kind) {
    case NODE_CHARACTER: return compile_character(compiler, id, next);
    case NODE_SEQUENCE: return compile_sequence(compiler, id, next);
    case NODE_GROUP: return compile_group(compiler, id, next);
    case NODE_REPEAT: return compile_repeat(compiler, id, next);
    case NODE_BACKREFERENCE: return compile_reference(compiler, id, next);
    case NODE_ASSERTION:
        return compiler->in_copy ? next
                                 : emit(compiler, (Operation){OP_ASSERT, next, .node = node});
    default: return compiler->in_copy ? next : compile_lookaround(compiler, id, next);
    }
}

/* A group such as (["']) or (`?), which holds at most one of a few characters that have no case. */
static bool is_small_group(const Compiler *compiler, uint32_t group) {
    const CharSet letters = char_set_folded(char_set_range('a', 'z'));
    uint32_t characters = 0;
    for (uint32_t id = node_at(compiler, group)->first_descendant; id < group; id++) {
        const SyntaxNode *node = node_at(compiler, id);
        bool is_alone = node->next_sibling == NO_ID;
        if (node->kind == NODE_CHARACTER) {
            characters += code_set_size(node->codes);
            if (!is_alone || !char_set_is_empty(node->usual & letters) ||
                characters > SMALL_GROUP_CHARACTERS_MOST)
                return false;
        } else if (node->kind != NODE_SEQUENCE &&
                   !(node->kind == NODE_REPEAT && node->most == 1 && is_alone)) {
            return false;
        }
    }
    for (uint32_t id = group; id != NO_ID; id = node_at(compiler, id)->parent)
        if (syntax_is_lookaround(node_at(compiler, id)))
            return false;
    return true;
}

static void find_groups(Compiler *compiler) {
    const Syntax *syntax = compiler->syntax;
    compiler->groups = array_of_no_ids(syntax->capture_count + 1);
    for (uint32_t id = 0; id < syntax->count; id++)
        if (syntax->nodes[id].capture)
            compiler->groups[syntax->nodes[id].capture] = id;
    for (uint32_t id = 0; id < syntax->count && compiler->use != PROGRAM_TO_RUN; id++) {
        uint32_t group = compiler->groups[syntax->nodes[id].reference];
        if (group != NO_ID && compiler->small_count < MEMORIES && !memory_of(compiler, group) &&
            is_small_group(compiler, group))
            compiler->small_groups[compiler->small_count++] = group;
    }
}

bool program_can_hold(const Syntax *syntax) {
    return syntax->count && !syntax->is_inexact && syntax->depth <= DEPTH_MOST;
}

bool program_add(Program *program, const Syntax *syntax, ProgramUse use) {
    if (!program_can_hold(syntax))
        return false;
    Compiler compiler = {program, syntax, use};
    program->flags = syntax->flags;
    program->slot_count = MAX(program->slot_count, 2 * syntax->capture_count + 2);
    find_groups(&compiler);
    uint32_t entry = compile(&compiler, syntax->count - 1, emit(&compiler, (Operation){OP_ACCEPT}));
    ARRAY_PUSH(program->entries, entry);
    program->has_doubts |= compiler.doubts > 0;
    free(compiler.groups);
    return !compiler.failed;
}

void program_free(Program *program) {
    ARRAY_FREE(program->operations);
    ARRAY_FREE(program->entries);
}
