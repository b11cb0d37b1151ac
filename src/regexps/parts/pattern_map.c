#include "regexps/parts/pattern_map.h"

#include "regexps/analysis/loop_nest.h"
#include "regexps/parts/repeats.h"

enum { INSTRUCTIONS_MOST = 60000, TESTED_AHEAD_MOST = 64 };

static CharSet borders_of(CharSet set) {
    return set ^ (CharSet) { set[0] << 1 | (set[0] & 1), set[1] << 1 | set[0] >> 63 };
}

/* Whether V8 could have written this test for that atom. */
static bool is_test_of(const FlowNode *node, size_t lane, CharSet tested, const Atom *atom) {
    CharSet meets = node->meets[lane];
    if (node->test == TEST_MASKED)
        return char_set_within(atom->usual, meets) ||
               (!char_set_is_empty(meets) && char_set_within(meets, atom->widest));
    if (node->test == TEST_TABLE)
        return char_set_within(tested & meets, atom->widest) ||
               char_set_within(tested & ~meets, atom->widest);
    return char_set_within(borders_of(meets), borders_of(atom->usual) | borders_of(atom->widest)) ||
           (node->test == TEST_EQUAL && char_set_within(meets, atom->widest) &&
            char_set_within(CHARS_ALL, atom->usual));
}

static void step_on(const Automaton *automaton, uint64_t *atoms) {
    uint64_t earlier[ATOMS_MOST / 64];
    memcpy(earlier, atoms, automaton->words * sizeof *atoms);
    memset(atoms, 0, automaton->words * sizeof *atoms);
    automaton_step(automaton, earlier, atoms);
    atoms_remove(atoms, ATOM_EDGE);
}

/* The smallest piece that holds all the atoms for which the test may have been written. Under a
 * mask, only the first of several characters counts: the others are a quick look ahead. */
static Piece tested_piece(const Fit *fit, uint32_t position) {
    const Automaton *automaton = fit->automaton;
    const Knowledge *knowledge = &fit->knowledge[position];
    const FlowNode *node = &fit->flow->nodes[position];
    Piece whole = {0};
    if (node->test == TEST_NONE || knowledge->loaded < 0 || knowledge->loaded > TESTED_AHEAD_MOST)
        return whole;
    uint64_t atoms[ATOMS_MOST / 64];
    memcpy(atoms, fit->before + position * automaton->words, automaton->words * sizeof *atoms);
    for (int32_t offset = 0; offset < knowledge->loaded; offset++)
        step_on(automaton, atoms);
    for (size_t lane = 0; lane < (node->test == TEST_EQUAL ? knowledge->width : 1); lane++) {
        step_on(automaton, atoms);
        ATOMS_EACH(atom, automaton, atoms)
            if (!is_test_of(node, lane, evidence_at(knowledge, knowledge->loaded).passed,
                            &automaton->atoms[atom]))
                atoms_remove(atoms, atom);
        Piece piece = syntax_piece(automaton->syntax, automaton_cover(automaton, atoms));
        if (!piece_is_known(piece))
            break;
        whole = lane ? piece_spanning(whole, piece) : piece;
    }
    return whole;
}

/* The pattern's ^ or $, if it has just one. */
static Piece only_anchor(const Syntax *syntax, char anchor) {
    Piece found = {0};
    for (const SyntaxNode *node = syntax->nodes; node < syntax->nodes + syntax->count; node++) {
        if (node->kind != NODE_ASSERTION || syntax->text.data[node->piece.start] != anchor)
            continue;
        if (piece_is_known(found))
            return (Piece){0};
        found = node->piece;
    }
    return found;
}

/* V8 tests for the end by jumping, if there is no character, over an instruction that fails. */
static bool tests_for_end(const FlowNode *node) {
    enum { BOTH_SIZES = 16 };
    Operand failure = operand_named(node->operands, "on_failure");
    return node->effect == EFFECT_BRANCH && node->ways[0] != NO_ID &&
           node[1].effect == EFFECT_GOTO && operand_number(failure) == node->pc + BOTH_SIZES &&
           node->offset >= 0;
}

/* \b is compiled to tests for \w. */
static bool may_be_assertion(const Syntax *syntax, const FlowNode *node) {
    return text_contains(node->operands, "Word") &&
           (text_contains(syntax->text, "\\b") || text_contains(syntax->text, "\\B"));
}

static bool is_past_ascii(const FlowNode *node) {
    return node->test != TEST_MASKED && char_set_is_empty(borders_of(node->meets[0]));
}

/* The piece of an instruction that tests or consumes characters. */
static Piece own_piece(const Fit *fit, const InstructionPart *parts, uint32_t position) {
    const Syntax *syntax = fit->automaton->syntax;
    const FlowNode *node = &fit->flow->nodes[position];
    if (node->effect == EFFECT_ANCHOR || tests_for_end(node))
        return only_anchor(syntax, node->effect == EFFECT_ANCHOR ? '^' : '$');
    if (node->effect != EFFECT_TEST)
        return fit->pieces[position];
    if (is_past_ascii(node))
        return position && node[-1].effect == EFFECT_TEST ? parts[position - 1].piece : (Piece){0};
    return may_be_assertion(syntax, node) ? (Piece){0} : tested_piece(fit, position);
}

static bool prepares_next(const FlowNode *node) {
    bool gathers = node->effect == EFFECT_LOAD ||
                   (node->effect == EFFECT_BRANCH && !tests_for_end(node) &&
                    operand_named(node->operands, "on_failure").value.data) ||
                   node->effect == EFFECT_PUSH_POSITION;
    return node->pushed_at == NO_ID &&
           (flow_is_bookkeeping(node) || (gathers && node->ways[0] != NO_ID));
}

/* A test of a repeat's count can lie outside its loop, but has the register in common with it. */
static void give_counts_pieces(const Fit *fit, const uint32_t *owners, InstructionPart *parts) {
    KeySet registers = {0};
    IdArray repeats = {0};
    for (uint32_t i = 0; i < fit->flow->count; i++)
        if (fit->flow->nodes[i].effect == EFFECT_COUNT && owners[i] != NO_ID &&
            KEYSET_ADD_IF_NEW(&registers, fit->flow->nodes[i].register_number))
            ARRAY_PUSH(repeats, owners[i]);
    for (uint32_t i = 0; i < fit->flow->count; i++) {
        const FlowNode *node = &fit->flow->nodes[i];
        uint32_t id = node->effect == EFFECT_MINIMUM || node->effect == EFFECT_LIMIT
                          ? KEYSET_FIND(&registers, node->register_number)
                          : NO_ID;
        if (id < repeats.count)
            parts[i].piece = fit->automaton->syntax->nodes[repeats.items[id]].piece;
    }
    keyset_free(&registers);
    ARRAY_FREE(repeats);
}

static void give_pieces(const Fit *fit, const uint32_t *owners, InstructionPart *parts) {
    const Syntax *syntax = fit->automaton->syntax;
    const FlowNode *nodes = fit->flow->nodes;
    uint32_t count = fit->flow->count;
    for (uint32_t i = 0; i < count; i++) {
        bool is_tight = owners[i] != NO_ID && syntax_is_tight(syntax, owners[i]);
        parts[i].piece = is_tight ? syntax->nodes[owners[i]].piece : own_piece(fit, parts, i);
    }
    give_counts_pieces(fit, owners, parts);
    for (uint32_t i = count - 1; i-- > 0;)
        if (!piece_is_known(parts[i].piece) && prepares_next(&nodes[i]))
            parts[i].piece = parts[i + 1].piece;
    for (uint32_t i = 1; i < count; i++) {
        if (piece_is_known(parts[i].piece))
            continue;
        bool concludes = nodes[i].effect == EFFECT_PUSH_BACKTRACK || nodes[i].effect == EFFECT_GOTO;
        if (nodes[i].pushed_at != NO_ID)
            parts[i].piece = parts[nodes[i].pushed_at].piece;
        else if (concludes && nodes[i - 1].ways[0] != NO_ID)
            parts[i].piece = parts[i - 1].piece;
        if (!piece_is_known(parts[i].piece) && nodes[i].effect != EFFECT_TEST &&
            nodes[i].effect != EFFECT_LOAD && owners[i] != NO_ID)
            parts[i].piece = syntax->nodes[owners[i]].piece;
    }
}

static void map_variant(Study *study, VariantId variant, PatternMap *map, InstructionPart *parts) {
    Arena arena = {0};
    Flow flow = flow_build(study, variant, &arena);
    if (flow.count) {
        Automaton automaton = automaton_build(&map->syntax, &arena);
        Fit fit = {&automaton, &flow, .knowledge = evidence_gather(&flow, &arena)};
        if (automaton.count && fit_find(&fit, &arena))
            give_pieces(&fit, repeats_find(&fit, parts, &arena), parts);
        for (uint32_t i = 0; i < flow.count; i++) {
            parts[i].tested = flow.nodes[i].effect == EFFECT_TEST ? fit.knowledge[i].width : 0;
            parts[i].duty = flow.nodes[i].is_search ? DUTY_SEARCH : parts[i].duty;
        }
        map->character_bits = flow.character_bits;
    }
    arena_free(&arena);
}

const PatternMap *pattern_map(Study *study, VariantId variant) {
    RegexpProfile *profile = regexp_profile(study);
    if (profile->maps[variant])
        return profile->maps[variant];
    uint32_t length = profile->variants[variant].length;
    Text pattern = run_text(study->run, run_regexps(study->run)->variants.items[variant].pattern);
    PatternMap *map = ARENA_NEW(&study->arena, PatternMap, 1);
    InstructionPart *parts = ARENA_NEW(&study->arena, InstructionPart, length);
    for (uint32_t i = 0; i < length; i++)
        parts[i].repeat = NO_ID;
    map->parts = parts;
    if (pattern.data && length <= INSTRUCTIONS_MOST) {
        map->syntax = syntax_parse(pattern, regexp_flags_guess(pattern), &study->arena);
        map_variant(study, variant, map, parts);
    }
    profile->maps[variant] = map;
    return map;
}

const InstructionPart *instruction_part(Study *study, InstructionId id) {
    return &pattern_map(study, study_instruction(study, id)->variant)
                ->parts[regexp_profile(study)->positions[id]];
}

InstructionPart loop_part(Study *study, uint32_t loop) {
    const RegexpProfile *profile = regexp_profile(study);
    const LoopNest *nest = loop_nest(study);
    InstructionId head = nest->loops[loop].head;
    VariantId variant = study_instruction(study, head)->variant;
    const PatternMap *map = pattern_map(study, variant);
    InstructionPart part = *instruction_part(study, head);
    uint64_t most = 0;
    /* A loop that only backtracking closes belongs to the repeat that it unwinds most. */
    uint32_t last = part.duty == DUTY_OTHER ? profile->positions[nest->loops[loop].last] : 0;
    for (uint32_t position = profile->positions[head]; last && position <= last; position++) {
        InstructionId id = profile->variants[variant].code[position];
        if (map->parts[position].duty == DUTY_UNWIND && nest->innermost[id] == loop &&
            profile->counts[id] > most) {
            part = map->parts[position];
            most = profile->counts[id];
        }
    }
    part.piece = part.repeat == NO_ID ? (Piece){0} : map->syntax.nodes[part.repeat].piece;
    return part;
}
