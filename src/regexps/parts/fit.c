#include "regexps/parts/fit.h"

enum { WORK_MOST = 30000000, CONSUMED_MOST = 4096 };

/* One character that an instruction consumes. Slot 0 is the edge of the match. */
typedef struct {
    Evidence evidence;
    uint32_t position, offset;
    bool is_tight;
    bool is_whole_loop; /* it jumps straight back, and can follow itself */
} Slot;

typedef struct {
    uint32_t from, to; /* slots */
} Succession;

typedef struct {
    Fit *fit;
    const Automaton *automaton;
    const Flow *flow;
    ARRAY(Slot) slots;
    uint32_t *first_slots; /* by instruction, and one more */
    ARRAY(Succession) successions;
    uint64_t *atoms; /* a set for each slot: those not ruled out */
    uint64_t *allowed, *supported;
    uint64_t *greedy_pluses, *lazy_pluses; /* the x of each x+, and of each x+? */
    uint32_t *captures, capture_count;     /* by number: the group, or NO_ID */
    uint32_t *visits, walks;
    IdArray reached;
    IdArray counting; /* the instructions on the walk that reset a count or add to it */
    uint64_t work;
} Solver;

static uint64_t *atoms_of(const Solver *solver, size_t slot) {
    return solver->atoms + slot * solver->automaton->words;
}

static bool ends_match(const FlowNode *node) {
    return node->effect == EFFECT_SAVE_POSITION && node->register_number == 1;
}

static bool moves(const FlowNode *node) {
    return node->effect == EFFECT_ADVANCE || node->effect == EFFECT_SCAN || ends_match(node);
}

static void add_slots(Solver *solver, uint32_t position) {
    const FlowNode *node = &solver->flow->nodes[position];
    const Knowledge *knowledge = &solver->fit->knowledge[position];
    if (!moves(node) || node->is_search || !knowledge->is_reached ||
        (position && ends_match(node - 1)))
        return;
    Slot slot = {.position = position,
                 .is_tight = flow_tight_loop(solver->flow, position) != NO_ID};
    int64_t count = node->offset;
    if (node->effect == EFFECT_SCAN)
        count = operand_number(operand_named(node->operands, "advance_by"));
    solver->work += count > CONSUMED_MOST ? WORK_MOST : 0;
    for (; slot.offset < count && solver->work < WORK_MOST; slot.offset++) {
        solver->work += solver->automaton->count;
        if (node->effect != EFFECT_SCAN)
            slot.evidence = evidence_at(knowledge, slot.offset);
        else if (node->test != TEST_NONE && node->offset == (int32_t)slot.offset)
            slot.evidence = (Evidence){~node->meets[0], slot.is_tight ? NO_ID : 0};
        else
            slot.evidence = (Evidence){0};
        ARRAY_PUSH(solver->slots, slot);
    }
}

/* Whether a repeat's count keeps the walk from falling through: it cannot leave a repeat with a
 * minimum that it has only just entered, nor go round an optional part again. */
static bool is_barred(Solver *solver, const FlowNode *node) {
    bool is_optional = node->effect == EFFECT_LIMIT &&
                       operand_number(operand_named(node->operands, "comparand")) == 1;
    bool has_minimum = node->effect == EFFECT_MINIMUM &&
                       operand_number(operand_named(node->operands, "comparand")) > 0;
    for (size_t i = 0; (is_optional || has_minimum) && i < solver->counting.count;
         i++, solver->work++) {
        const FlowNode *earlier = &solver->flow->nodes[solver->counting.items[i]];
        if (earlier->register_number == node->register_number &&
            earlier->effect == (is_optional ? EFFECT_COUNT : EFFECT_RESET))
            return true;
    }
    return false;
}

static void note_counting(Solver *solver, uint32_t position) {
    Effect effect = solver->flow->nodes[position].effect;
    if (effect == EFFECT_RESET || effect == EFFECT_COUNT)
        ARRAY_PUSH(solver->counting, position);
}

static void reach_from(Solver *solver, uint32_t position) {
    for (size_t way = is_barred(solver, &solver->flow->nodes[position]); way < WAYS_MOST; way++) {
        uint32_t next = solver->flow->nodes[position].ways[way];
        if (next != NO_ID && solver->visits[next] != solver->walks) {
            solver->visits[next] = solver->walks;
            ARRAY_PUSH(solver->reached, next);
        }
    }
}

/* Sets `reached` to the instructions that can run after this one before the position moves again.
 * A scan need not move it. */
static void walk_from(Solver *solver, uint32_t position) {
    solver->walks++;
    solver->reached.count = solver->counting.count = 0;
    /* V8 changes registers just before it moves the position. */
    for (uint32_t at = position; at-- > 0 && flow_is_bookkeeping(&solver->flow->nodes[at]);)
        note_counting(solver, at);
    reach_from(solver, position);
    for (size_t i = 0; i < solver->reached.count; i++) {
        const FlowNode *node = &solver->flow->nodes[solver->reached.items[i]];
        note_counting(solver, solver->reached.items[i]);
        if (!moves(node) || node->effect == EFFECT_SCAN || node->is_search)
            reach_from(solver, solver->reached.items[i]);
    }
    solver->work += solver->reached.count * (solver->automaton->words + 1);
}

/* The slot that is consumed last when the instruction has run, or NO_ID if it consumes none. */
static uint32_t last_slot(const Solver *solver, uint32_t position) {
    if (!position)
        return 0;
    return solver->first_slots[position + 1] > solver->first_slots[position]
               ? solver->first_slots[position + 1] - 1
               : NO_ID;
}

/* After the walk from it. A loop that skips ahead has a second instruction that moves. */
static bool closes_loop_alone(const Solver *solver, uint32_t position) {
    const FlowNode *nodes = solver->flow->nodes;
    uint32_t head = nodes[position].ways[1];
    if (head >= position || nodes[head].effect == EFFECT_SCAN ||
        solver->visits[position] != solver->walks)
        return false;
    ARRAY_EACH(other, solver->reached)
        if (*other != position && nodes[*other].effect == EFFECT_ADVANCE &&
            nodes[*other].ways[1] == head)
            return false;
    return true;
}

static void add_successions(Solver *solver, uint32_t position) {
    const FlowNode *nodes = solver->flow->nodes;
    uint32_t last = last_slot(solver, position);
    for (uint32_t slot = solver->first_slots[position]; slot < last; slot++)
        ARRAY_PUSH(solver->successions, (Succession){slot, slot + 1});
    if (ends_match(&nodes[position])) {
        ARRAY_PUSH(solver->successions, (Succession){last, 0});
        return;
    }
    if (nodes[position].effect == EFFECT_SCAN)
        ARRAY_PUSH(solver->successions, (Succession){last, solver->first_slots[position]});
    walk_from(solver, position);
    solver->slots.items[last].is_whole_loop =
        position && last == solver->first_slots[position] && closes_loop_alone(solver, position);
    ARRAY_EACH(next, solver->reached) {
        if (*next && last_slot(solver, *next) != NO_ID)
            ARRAY_PUSH(solver->successions, (Succession){last, solver->first_slots[*next]});
        else if (ends_match(&nodes[*next]) && !nodes[*next].offset)
            ARRAY_PUSH(solver->successions, (Succession){last, 0});
    }
}

static bool is_lazy_character(const Automaton *automaton, uint32_t id) {
    const Atom *atom = &automaton->atoms[id];
    const SyntaxNode *nodes = automaton->syntax->nodes;
    return atom->loop != NO_ID && nodes[atom->loop].is_lazy &&
           nodes[atom->loop].first_child == atom->node && nodes[atom->node].kind == NODE_CHARACTER;
}

/* Sets `allowed` to what can be in the one slot if this atom is in the other. */
static void allow_after(Solver *solver, Succession succession, uint32_t atom) {
    const Automaton *automaton = solver->automaton;
    const Slot *from = &solver->slots.items[succession.from],
               *to = &solver->slots.items[succession.to];
    bool is_same = from->position == to->position;
    bool leaves_loop =
        !is_same && (from->is_tight || (from->is_whole_loop && is_lazy_character(automaton, atom)));
    const uint64_t *next =
        (leaves_loop ? automaton->after_loop : automaton->next) + atom * automaton->words;
    memcpy(solver->allowed, next, automaton->words * sizeof *next);
    /* V8 writes x+ as x x*, so such a loop is entered only from its own first round. */
    if (!is_same && (to->is_tight || to->is_whole_loop)) {
        for (size_t word = 0; word < automaton->words; word++)
            solver->allowed[word] &=
                ~(to->is_tight ? solver->greedy_pluses : solver->lazy_pluses)[word];
        if (atoms_have(next, atom) && !leaves_loop)
            atoms_add(solver->allowed, atom);
    }
    /* Two halves of a surrogate pair. */
    if (is_same && to->offset && char_set_is_empty(from->evidence.passed | to->evidence.passed))
        atoms_add(solver->allowed, atom);
}

/* Rules out the atoms at either end that have no partner at the other. Returns whether any were. */
static bool apply(Solver *solver, Succession succession) {
    size_t words = solver->automaton->words;
    uint64_t *from = atoms_of(solver, succession.from), *to = atoms_of(solver, succession.to),
             lost = 0;
    memset(solver->supported, 0, words * sizeof *to);
    ATOMS_EACH(atom, solver->automaton, from) {
        uint64_t partners = 0;
        allow_after(solver, succession, atom);
        for (size_t word = 0; word < words; word++) {
            partners |= solver->allowed[word] & to[word];
            solver->supported[word] |= solver->allowed[word];
        }
        solver->work += words;
        lost |= !partners;
        if (!partners)
            atoms_remove(from, atom);
    }
    for (size_t word = 0; word < words; word++) {
        lost |= to[word] & ~solver->supported[word];
        to[word] &= solver->supported[word];
    }
    solver->work += words;
    return lost != 0;
}

static bool settle(Solver *solver) {
    for (bool has_changed = true; has_changed && solver->work < WORK_MOST;) {
        has_changed = false;
        for (size_t i = 0; i < solver->successions.count && solver->work < WORK_MOST; i++)
            has_changed |= apply(solver, solver->successions.items[i]);
    }
    for (size_t slot = 0; slot < solver->slots.count; slot++)
        if (atoms_from(solver->automaton, atoms_of(solver, slot), 0) == NO_ID)
            return false;
    return solver->work < WORK_MOST;
}

typedef bool Condition(const Solver *solver, const Slot *slot, const Atom *atom);

static bool is_possible(const Solver *solver, const Slot *slot, const Atom *atom) {
    const SyntaxNode *nodes = solver->automaton->syntax->nodes;
    return char_set_within(slot->evidence.passed, atom->widest) &&
           (!slot->is_tight || (atom->loop != NO_ID && !nodes[atom->loop].is_lazy));
}

static bool leads_into_tight_loop(const Solver *solver, const Slot *slot) {
    enum { STEPS_MOST = 4 };
    const FlowNode *nodes = solver->flow->nodes;
    if (slot->offset + 1 != (uint32_t)nodes[slot->position].offset)
        return false;
    uint32_t at = slot->position;
    for (size_t i = 0;
         i < STEPS_MOST && at != NO_ID &&
         (!i || nodes[at].effect == EFFECT_PUSH_BACKTRACK || nodes[at].effect == EFFECT_GOTO);
         i++)
        at = nodes[at].ways[nodes[at].ways[0] == NO_ID];
    return at == NO_ID || nodes[at].effect == EFFECT_PUSH_POSITION;
}

/* Only a tight loop consumes the x of x*, and the first x of x+ comes straight before one. */
static bool has_right_shape(const Solver *solver, const Slot *slot, const Atom *atom) {
    const Syntax *syntax = solver->automaton->syntax;
    bool is_tight = atom->loop != NO_ID && syntax_is_tight(syntax, atom->loop);
    if (slot->is_tight)
        return is_tight;
    if (!is_tight || solver->flow->has_surrogates)
        return true;
    const SyntaxNode *loop = &syntax->nodes[atom->loop];
    return loop->least == 1 && loop->first_child == atom->node ? leads_into_tight_loop(solver, slot)
                                                               : loop->least > 0;
}

static bool suits_anchors(const Solver *solver, const Slot *slot, const Atom *atom) {
    const FlowNode *node = &solver->flow->nodes[slot->position];
    return node->is_unanchored ? !atom->must_follow_start
                               : node->is_anywhere || atom->may_follow_start;
}

/* Group n is saved in registers 2n and 2n + 1, just before the position moves. */
static bool suits_captures(const Solver *solver, const Slot *slot, const Atom *atom) {
    const SyntaxNode *nodes = solver->automaton->syntax->nodes;
    for (uint32_t at = slot->position; at-- > 0 && flow_is_bookkeeping(&solver->flow->nodes[at]);) {
        const FlowNode *save = &solver->flow->nodes[at];
        if (save->effect != EFFECT_SAVE_POSITION || save->register_number < 2 ||
            save->offset != (int32_t)(slot->offset + save->register_number % 2))
            continue;
        uint32_t group = solver->captures[MIN(save->register_number / 2, solver->capture_count)];
        if (group != NO_ID && !nodes[group].can_be_empty &&
            !syntax_contains(solver->automaton->syntax, group, atom->node))
            return false;
    }
    return true;
}

/* Where all the tests are known, they let through all that the atom matches. */
static bool is_exact(const Solver *solver, const Slot *slot, const Atom *atom) {
    return slot->evidence.unknown_pc <= solver->flow->nodes[slot->position].pc ||
           char_set_within(atom->usual, char_set_folded(slot->evidence.passed)) ||
           solver->automaton->syntax->nodes[atom->node].kind != NODE_CHARACTER;
}

/* Applies a condition that V8's optimizations sometimes break: not where it leaves nothing, and not
 * at all if the rest then has no fit. */
static void prefer(Solver *solver, Condition *condition) {
    const Automaton *automaton = solver->automaton;
    size_t size = automaton->words * sizeof *solver->atoms;
    uint64_t *kept = MEMORY_NEW(uint64_t, solver->slots.count * automaton->words);
    memcpy(kept, solver->atoms, solver->slots.count * size);
    for (size_t slot = 1; slot < solver->slots.count; slot++) {
        memset(solver->allowed, 0, size);
        ATOMS_EACH(atom, automaton, atoms_of(solver, slot))
            if (condition(solver, &solver->slots.items[slot], &automaton->atoms[atom]))
                atoms_add(solver->allowed, atom);
        if (atoms_from(automaton, solver->allowed, 0) != NO_ID)
            memcpy(atoms_of(solver, slot), solver->allowed, size);
    }
    if (!settle(solver))
        memcpy(solver->atoms, kept, solver->slots.count * size);
    free(kept);
}

static void prepare_atoms(Solver *solver, Arena *arena) {
    const Automaton *automaton = solver->automaton;
    const SyntaxNode *nodes = automaton->syntax->nodes;
    solver->atoms = ARENA_NEW(arena, uint64_t, solver->slots.count * automaton->words);
    solver->allowed = ARENA_NEW(arena, uint64_t, automaton->words);
    solver->supported = ARENA_NEW(arena, uint64_t, automaton->words);
    solver->greedy_pluses = ARENA_NEW(arena, uint64_t, automaton->words);
    solver->lazy_pluses = ARENA_NEW(arena, uint64_t, automaton->words);
    atoms_add(solver->atoms, ATOM_EDGE);
    for (uint32_t id = 1; id < automaton->count; id++) {
        const Atom *atom = &automaton->atoms[id];
        if (atom->loop != NO_ID && atom->loop == nodes[atom->node].parent &&
            nodes[atom->loop].least && nodes[atom->node].kind == NODE_CHARACTER)
            atoms_add(nodes[atom->loop].is_lazy ? solver->lazy_pluses : solver->greedy_pluses, id);
        for (size_t slot = 1; slot < solver->slots.count; slot++)
            if (is_possible(solver, &solver->slots.items[slot], atom))
                atoms_add(atoms_of(solver, slot), id);
    }
    solver->capture_count = automaton->syntax->count;
    solver->captures = arena_adopt(arena, array_of_no_ids(solver->capture_count + 1));
    for (uint32_t node = 0; node < automaton->syntax->count; node++)
        solver->captures[nodes[node].capture] = node;
}

static void publish(Solver *solver, Arena *arena) {
    Fit *fit = solver->fit;
    const Syntax *syntax = solver->automaton->syntax;
    size_t words = solver->automaton->words;
    fit->consumed = arena_adopt(arena, array_of_no_ids(solver->flow->count));
    fit->surely_consumed = arena_adopt(arena, array_of_no_ids(solver->flow->count));
    fit->pieces = ARENA_NEW(arena, Piece, solver->flow->count);
    fit->before = ARENA_NEW(arena, uint64_t, solver->flow->count * words);
    for (size_t slot = 1; slot < solver->slots.count; slot++) {
        uint32_t at = solver->slots.items[slot].position,
                 cover = automaton_cover(solver->automaton, atoms_of(solver, slot));
        fit->consumed[at] = syntax_common(syntax, fit->consumed[at], cover);
        Piece piece = syntax_piece(syntax, cover);
        if (!solver->slots.items[slot].offset || !piece_is_known(piece))
            fit->pieces[at] = piece;
        else if (piece_is_known(fit->pieces[at]))
            fit->pieces[at] = piece_spanning(fit->pieces[at], piece);
        if (!syntax->nodes[cover].has_repeat)
            fit->surely_consumed[at] = syntax_common(syntax, fit->surely_consumed[at], cover);
    }
    for (uint32_t position = 0; position < solver->flow->count; position++) {
        if (last_slot(solver, position) == NO_ID)
            continue;
        walk_from(solver, position);
        ARRAY_EACH(next, solver->reached)
            for (size_t word = 0; word < words; word++)
                fit->before[*next * words + word] |=
                    atoms_of(solver, last_slot(solver, position))[word];
    }
}

bool fit_find(Fit *fit, Arena *arena) {
    const Flow *flow = fit->flow;
    Solver solver = {.fit = fit,
                     .automaton = fit->automaton,
                     .flow = flow,
                     .first_slots = ARENA_NEW(arena, uint32_t, flow->count + 1),
                     .visits = ARENA_NEW(arena, uint32_t, flow->count)};
    ARRAY_PUSH(solver.slots, (Slot){.position = NO_ID});
    for (uint32_t position = 0; position <= flow->count; position++) {
        solver.first_slots[position] = (uint32_t)solver.slots.count;
        if (position < flow->count)
            add_slots(&solver, position);
    }
    for (uint32_t position = 0; position < flow->count && solver.work < WORK_MOST; position++)
        if (last_slot(&solver, position) != NO_ID)
            add_successions(&solver, position);
    prepare_atoms(&solver, arena);
    bool fits = settle(&solver);
    if (fits) {
        prefer(&solver, suits_anchors);
        prefer(&solver, suits_captures);
        prefer(&solver, has_right_shape);
        prefer(&solver, is_exact);
        publish(&solver, arena);
    }
    ARRAY_FREE(solver.slots);
    ARRAY_FREE(solver.successions);
    ARRAY_FREE(solver.reached);
    ARRAY_FREE(solver.counting);
    return fits;
}
