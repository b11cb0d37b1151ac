#include "regexps/parts/automaton.h"

/* The walk goes over points: 2n is the way into node n, and 2n + 1 the way out of it. */
typedef struct {
    const Syntax *syntax;
    uint32_t *atom_of; /* by node */
    uint32_t *visits;  /* by point: the walk that last came by */
    uint32_t walks;
    IdArray points;
} Builder;

static void reach(Builder *builder, uint32_t point) {
    if (builder->visits[point] != builder->walks)
        ARRAY_PUSH(builder->points, point);
    builder->visits[point] = builder->walks;
}

static void enter(Builder *builder, uint32_t id, uint64_t *found) {
    const SyntaxNode *nodes = builder->syntax->nodes, *node = &nodes[id];
    if (node->kind == NODE_CHARACTER) {
        atoms_add(found, builder->atom_of[id]);
        return;
    }
    for (uint32_t child = node->first_child; child != NO_ID && node->kind != NODE_LOOKBEHIND;
         child = node->kind == NODE_SEQUENCE ? NO_ID : nodes[child].next_sibling)
        reach(builder, 2 * child);
    if (node->can_be_empty)
        reach(builder, 2 * id + 1);
}

static void leave(Builder *builder, uint32_t id, uint64_t *found) {
    const SyntaxNode *node = &builder->syntax->nodes[id];
    if (node->parent == NO_ID) {
        atoms_add(found, ATOM_EDGE);
        return;
    }
    const SyntaxNode *parent = &builder->syntax->nodes[node->parent];
    if (parent->kind == NODE_REPEAT && parent->most > 1)
        reach(builder, 2 * id);
    if (parent->kind == NODE_SEQUENCE && node->next_sibling != NO_ID)
        reach(builder, 2 * node->next_sibling);
    else if (parent->kind != NODE_LOOKAHEAD && parent->kind != NODE_LOOKBEHIND)
        reach(builder, 2 * node->parent + 1);
}

/* Adds the atoms that are met from the point on without matching a character. */
static void walk_from(Builder *builder, uint32_t point, uint64_t *found) {
    builder->walks++;
    reach(builder, point);
    while (builder->points.count) {
        point = builder->points.items[--builder->points.count];
        (point % 2 ? leave : enter)(builder, point / 2, found);
    }
}

static bool is_word(const Syntax *syntax, uint32_t sequence) {
    const SyntaxNode *nodes = syntax->nodes;
    for (uint32_t child = nodes[sequence].first_child; child != NO_ID;
         child = nodes[child].next_sibling)
        if (!nodes[child].is_literal)
            return false;
    return nodes[sequence].first_child != NO_ID;
}

typedef ARRAY(Atom) Atoms;

static void find_anchors(const Syntax *syntax, Atom *atom) {
    const SyntaxNode *nodes = syntax->nodes;
    for (uint32_t node = atom->node; nodes[node].parent != NO_ID; node = nodes[node].parent) {
        const SyntaxNode *parent = &nodes[nodes[node].parent];
        for (uint32_t earlier = parent->first_child;
             parent->kind == NODE_SEQUENCE && parent->has_start && earlier != node;
             earlier = nodes[earlier].next_sibling) {
            atom->may_follow_start |= nodes[earlier].has_start;
            atom->must_follow_start |=
                nodes[earlier].has_start && nodes[earlier].kind == NODE_ASSERTION;
        }
    }
}

static Atom atom_at(const Syntax *syntax, uint32_t node) {
    uint32_t loop = syntax_repeat_around(syntax, node);
    while (loop != NO_ID && syntax->nodes[loop].most != REPEAT_UNBOUNDED)
        loop = syntax_repeat_around(syntax, loop);
    Atom atom = {syntax->nodes[node].usual, syntax->nodes[node].widest, node, .loop = loop};
    find_anchors(syntax, &atom);
    return atom;
}

/* Among three alternatives or more, V8 shares the words' first letters and makes classes of their
 * last, so all their letters are one atom. */
static void merge_words(Builder *builder, uint32_t group, Atoms *atoms) {
    const Syntax *syntax = builder->syntax;
    const SyntaxNode *nodes = syntax->nodes;
    size_t alternatives = 0, words = 0;
    for (uint32_t child = nodes[group].first_child; child != NO_ID;
         child = nodes[child].next_sibling) {
        alternatives++;
        words += is_word(syntax, child);
    }
    if (alternatives < 3 || words < 2)
        return;
    Atom atom = atom_at(syntax, group);
    atom.usual = CHARS_ALL; /* no one instruction matches just that */
    for (uint32_t child = nodes[group].first_child; child != NO_ID;
         child = nodes[child].next_sibling) {
        uint32_t first = is_word(syntax, child) ? nodes[child].first_descendant : child;
        for (uint32_t letter = first; letter < child; letter++) {
            builder->atom_of[letter] = (uint32_t)atoms->count;
            atom.widest |= nodes[letter].widest;
        }
    }
    ARRAY_PUSH(*atoms, atom);
}

static Atoms number_atoms(Builder *builder) {
    const Syntax *syntax = builder->syntax;
    Atoms atoms = {0};
    ARRAY_PUSH(atoms, (Atom){.node = NO_ID, .loop = NO_ID});
    for (uint32_t id = syntax->count; id-- > 0 && atoms.count <= ATOMS_MOST;) {
        NodeKind kind = syntax->nodes[id].kind;
        if (kind == NODE_GROUP || kind == NODE_LOOKAHEAD) {
            merge_words(builder, id, &atoms);
        } else if (kind == NODE_CHARACTER && builder->atom_of[id] == ATOM_EDGE) {
            builder->atom_of[id] = (uint32_t)atoms.count;
            ARRAY_PUSH(atoms, atom_at(syntax, id));
        }
    }
    return atoms;
}

Automaton automaton_build(const Syntax *syntax, Arena *arena) {
    Builder builder = {syntax, ARENA_NEW(arena, uint32_t, syntax->count),
                       .visits = ARENA_NEW(arena, uint32_t, 2 * (size_t)syntax->count)};
    Atoms atoms = number_atoms(&builder);
    arena_adopt(arena, atoms.items);
    if (!syntax->count || atoms.count > ATOMS_MOST)
        return (Automaton){0};
    size_t words = (atoms.count + 63) / 64;
    uint64_t *next = ARENA_NEW(arena, uint64_t, atoms.count * words),
             *after_loop = ARENA_NEW(arena, uint64_t, atoms.count * words);
    walk_from(&builder, 2 * (syntax->count - 1), next);
    for (uint32_t id = 0; id < syntax->count; id++)
        if (builder.atom_of[id] != ATOM_EDGE)
            walk_from(&builder, 2 * id + 1, next + builder.atom_of[id] * words);
    for (size_t atom = 0; atom < atoms.count; atom++)
        if (atoms.items[atom].loop != NO_ID)
            walk_from(&builder, 2 * atoms.items[atom].loop + 1, after_loop + atom * words);
    ARRAY_FREE(builder.points);
    return (Automaton){syntax, atoms.items, (uint32_t)atoms.count, words, next, after_loop};
}

uint32_t atoms_from(const Automaton *automaton, const uint64_t *set, uint32_t atom) {
    for (; atom < automaton->count; atom = (atom / 64 + 1) * 64)
        if (set[atom / 64] >> atom % 64)
            return atom + (uint32_t)__builtin_ctzll(set[atom / 64] >> atom % 64);
    return NO_ID;
}

void automaton_step(const Automaton *automaton, const uint64_t *from, uint64_t *to) {
    ATOMS_EACH(atom, automaton, from)
        for (size_t word = 0; word < automaton->words; word++)
            to[word] |= automaton->next[atom * automaton->words + word];
}

uint32_t automaton_cover(const Automaton *automaton, const uint64_t *set) {
    uint32_t cover = NO_ID;
    ATOMS_EACH(atom, automaton, set)
        cover = syntax_common(automaton->syntax, cover, automaton->atoms[atom].node);
    return cover;
}
