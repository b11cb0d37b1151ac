#include "regexps/parts/flow.h"

typedef struct {
    const char *start; /* of the opcode; the first that fits counts */
    Effect effect;
    uint32_t size; /* in bytes, to tell whether it falls into the next known instruction */
    TestKind test;
    bool jumps_unless_met;
} Meaning;

static const Meaning meanings[] = {
    {"AdvanceCpAndGoto", EFFECT_ADVANCE, 0, TEST_NONE, false},
    {"AdvanceCurrentPosition", EFFECT_ADVANCE, 4, TEST_NONE, false},
    {"AdvanceRegister", EFFECT_COUNT, 8, TEST_NONE, false},
    {"AndCheck4Chars", EFFECT_TEST, 16, TEST_MASKED, false},
    {"AndCheckNot4Chars", EFFECT_TEST, 16, TEST_MASKED, true},
    {"Backtrack", EFFECT_END, 0, TEST_NONE, false},
    {"Check4Chars", EFFECT_TEST, 12, TEST_EQUAL, false},
    {"CheckAtStart", EFFECT_BRANCH, 8, TEST_NONE, false},
    {"CheckBitInTable", EFFECT_TEST, 24, TEST_TABLE, false},
    {"CheckCharacterAfterAnd", EFFECT_TEST, 12, TEST_MASKED, false},
    {"CheckCharacterGT", EFFECT_TEST, 8, TEST_RANGE, false},
    {"CheckCharacterInRange", EFFECT_TEST, 12, TEST_RANGE, false},
    {"CheckCharacterLT", EFFECT_TEST, 8, TEST_RANGE, false},
    {"CheckCharacterNotInRange", EFFECT_TEST, 12, TEST_RANGE, true},
    {"CheckCharacter", EFFECT_TEST, 8, TEST_EQUAL, false},
    {"CheckFixedLengthLoop", EFFECT_GIVE_BACK, 8, TEST_NONE, false},
    {"CheckNot4Chars", EFFECT_TEST, 12, TEST_EQUAL, true},
    {"CheckNotAtStart", EFFECT_ANCHOR, 8, TEST_NONE, false},
    {"CheckNotBackRef", EFFECT_BACKREFERENCE, 8, TEST_NONE, false},
    {"CheckNotCharacterAfterAnd", EFFECT_TEST, 12, TEST_MASKED, true},
    {"CheckNotCharacterAfterMinusAnd", EFFECT_TEST, 12, TEST_NONE, true},
    {"CheckNotCharacter", EFFECT_TEST, 8, TEST_EQUAL, true},
    {"CheckPosition", EFFECT_BRANCH, 8, TEST_NONE, false},
    {"CheckSpecialClassRanges", EFFECT_TEST, 8, TEST_RANGE, true},
    {"ClearRegisters", EFFECT_NONE, 8, TEST_NONE, false},
    {"Fail", EFFECT_END, 0, TEST_NONE, false},
    {"GoTo", EFFECT_GOTO, 0, TEST_NONE, false},
    {"IfRegisterEqPos", EFFECT_BRANCH, 8, TEST_NONE, false},
    {"IfRegisterGE", EFFECT_LIMIT, 12, TEST_NONE, false},
    {"IfRegisterLT", EFFECT_MINIMUM, 12, TEST_NONE, false},
    {"Load", EFFECT_LOAD, 8, TEST_NONE, false},
    {"PopCurrentPosition", EFFECT_POP_POSITION, 4, TEST_NONE, false},
    {"PopRegister", EFFECT_NONE, 4, TEST_NONE, false},
    {"PushBacktrack", EFFECT_PUSH_BACKTRACK, 8, TEST_NONE, false},
    {"PushCurrentPosition", EFFECT_PUSH_POSITION, 4, TEST_NONE, false},
    {"PushRegister", EFFECT_NONE, 8, TEST_NONE, false},
    {"ReadCurrentPositionFromRegister", EFFECT_RESTORE_POSITION, 4, TEST_NONE, false},
    {"ReadStackPointerFromRegister", EFFECT_NONE, 4, TEST_NONE, false},
    {"SetCurrentPositionFromEnd", EFFECT_NONE, 4, TEST_NONE, false},
    {"SetRegister", EFFECT_RESET, 8, TEST_NONE, false},
    {"SkipUntilBitInTable", EFFECT_SCAN, 0, TEST_TABLE, false},
    {"SkipUntilCharAnd", EFFECT_SCAN, 0, TEST_MASKED, false},
    {"SkipUntilChar", EFFECT_SCAN, 0, TEST_EQUAL, false},
    {"SkipUntilGtOrNotBitInTable", EFFECT_SCAN, 0, TEST_TABLE, false},
    {"SkipUntil", EFFECT_SCAN, 0, TEST_NONE, false},
    {"Succeed", EFFECT_END, 0, TEST_NONE, false},
    {"WriteCurrentPositionToRegister", EFFECT_SAVE_POSITION, 8, TEST_NONE, false},
    {"WriteStackPointerToRegister", EFFECT_NONE, 4, TEST_NONE, false},
};

static Meaning meaning_of(Text opcode) {
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        if (text_starts(opcode, meanings[i].start))
            return meanings[i];
    return (Meaning){0};
}

static int64_t number(const FlowNode *node, const char *name) {
    return operand_number(operand_named(node->operands, name));
}

static bool has_operand(const FlowNode *node, const char *name) {
    return operand_named(node->operands, name).value.data != NULL;
}

/* Several characters are compared at once, packed into bytes or into halves. */
static void decode_comparison(FlowNode *node, unsigned bits) {
    uint64_t wanted = (uint64_t)(number(node, "character") | number(node, "characters")),
             mask = node->test == TEST_MASKED ? (uint64_t)number(node, "mask") : UINT32_MAX,
             lane = (UINT64_C(1) << bits) - 1;
    for (size_t i = 0; i < LOAD_WIDTH_MOST; i++, wanted >>= bits, mask >>= bits)
        for (uint32_t c = 0; c < CHAR_SET_SIZE; c++)
            if ((c & mask & lane) == (wanted & lane))
                node->meets[i][c / 64] |= UINT64_C(1) << c % 64;
}

static void decode_test(FlowNode *node, Text opcode, unsigned bits) {
    Operand named = operand_named(node->operands, "character_set");
    uint64_t limit = (uint64_t)number(node, "limit");
    if (has_operand(node, "char1")) {
        node->meets[0] = char_set_of((uint64_t)number(node, "char1")) |
                         char_set_of((uint64_t)number(node, "char2"));
    } else if (node->test == TEST_EQUAL || node->test == TEST_MASKED) {
        decode_comparison(node, bits);
    } else if (node->test == TEST_TABLE) {
        node->meets[0] = operand_table(operand_named(node->operands, "table"));
        if (has_operand(node, "character"))
            node->meets[0] =
                ~(node->meets[0] & char_set_range(0, (uint64_t)number(node, "character")));
    } else if (named.value.data) {
        node->meets[0] = operand_table(named);
        node->test = operand_class(named) ? TEST_RANGE : TEST_NONE;
    } else if (has_operand(node, "limit")) {
        node->meets[0] = text_ends(opcode, "GT") ? ~char_set_range(0, limit)
                                                 : ~char_set_range(limit, CHAR_SET_SIZE);
    } else {
        node->meets[0] =
            char_set_range((uint64_t)number(node, "from"), (uint64_t)number(node, "to"));
    }
}

static void follow_labels(Study *study, InstructionId id, FlowNode *node) {
    size_t way = 1;
    Operand operand;
    for (Text rest = node->operands; way < WAYS_MOST && operand_take(&rest, &operand);) {
        if (!operand_is_label(operand))
            continue;
        InstructionId target = instruction_at_label(study, id, operand);
        node->ways[way++] = target == NO_ID ? NO_ID : regexp_profile(study)->positions[target];
        if (target == NO_ID)
            node->unknown_pc = MIN(node->unknown_pc, (uint32_t)operand_number(operand));
    }
}

static bool fell_through(Study *study, InstructionId id) {
    const RegexpProfile *profile = regexp_profile(study);
    for (uint32_t i = profile->edge_starts[id]; i < profile->edge_starts[id + 1]; i++)
        if (instruction_falls_to(study, id, profile->edges[i].to))
            return true;
    return false;
}

static FlowNode decode(Study *study, const VariantProfile *variant, uint32_t position) {
    InstructionId id = variant->code[position];
    Text opcode = instruction_opcode(study, id);
    Meaning meaning = meaning_of(opcode);
    FlowNode node = {.operands = instruction_operands(study, id),
                     .effect = meaning.effect,
                     .test = meaning.test,
                     .jumps_unless_met = meaning.jumps_unless_met,
                     .pc = study_instruction(study, id)->pc,
                     .width = 1,
                     .ways = {NO_ID, NO_ID, NO_ID, NO_ID},
                     .unknown_pc = NO_ID,
                     .label = NO_ID,
                     .pushed_at = NO_ID};
    if (text_starts(opcode, "Load2") || text_starts(opcode, "Load4"))
        node.width = text_starts(opcode, "Load2") ? 2 : 4;
    node.offset = (int32_t)number(&node, node.effect == EFFECT_ADVANCE ? "by" : "cp_offset");
    node.register_number = (uint32_t)number(&node, "register_index");
    follow_labels(study, id, &node);
    uint32_t end = node.pc + meaning.size;
    if (meaning.size && position + 1 < variant->length &&
        (study_instruction(study, variant->code[position + 1])->pc <= end ||
         fell_through(study, id)))
        node.ways[0] = position + 1;
    else if (meaning.size)
        node.unknown_pc = MIN(node.unknown_pc, end);
    return node;
}

/* The trace does not say whether the code is for two-byte subjects; a pair's operands do. */
static void decode_tests(Study *study, const VariantProfile *variant, Flow *flow) {
    bool is_two_byte = false, loads_four = false, loads_two = false;
    for (const FlowNode *node = flow->nodes; node < flow->nodes + flow->count; node++) {
        int64_t highest = MAX(number(node, "from"), number(node, "limit"));
        loads_four |= node->width == 4;
        loads_two |= node->width == 2;
        flow->has_surrogates |= highest >= 0xd7ff && highest <= 0xe000;
        is_two_byte |=
            highest > 0xff || (number(node, "mask") | number(node, "characters")) > 0xffff;
    }
    flow->character_bits = loads_four || (loads_two && !is_two_byte) ? 8 : 16;
    for (uint32_t i = 0; i < flow->count; i++)
        if (flow->nodes[i].test != TEST_NONE)
            decode_test(&flow->nodes[i], instruction_opcode(study, variant->code[i]),
                        flow->character_bits);
}

bool flow_is_bookkeeping(const FlowNode *node) {
    return node->ways[0] != NO_ID &&
           (node->effect == EFFECT_NONE || node->effect == EFFECT_RESET ||
            node->effect == EFFECT_COUNT || node->effect == EFFECT_SAVE_POSITION);
}

/* V8 pushes the position, changes registers, advances and pushes a label. There it undoes the same,
 * and goes on with the next alternative. */
static void bypass_backtracking(Flow *flow, uint32_t push) {
    FlowNode *nodes = flow->nodes;
    uint32_t first = push, last = nodes[push].label;
    if (last == NO_ID)
        return;
    while (first &&
           (flow_is_bookkeeping(&nodes[first - 1]) ||
            (nodes[first - 1].effect == EFFECT_ADVANCE && nodes[first - 1].ways[0] != NO_ID)))
        first--;
    for (; flow_is_bookkeeping(&nodes[last]) && nodes[last].pushed_at == NO_ID; last++)
        nodes[last].pushed_at = push;
    if (first && nodes[first - 1].effect == EFFECT_PUSH_POSITION &&
        nodes[last].effect == EFFECT_POP_POSITION) {
        nodes[first - 1].ways[1] = last;
        nodes[last].pushed_at = push;
        if (nodes[last].ways[0] != NO_ID && nodes[last + 1].effect == EFFECT_GOTO)
            nodes[last + 1].pushed_at = push;
    }
}

static void drop_backward_ways(Flow *flow) {
    for (uint32_t i = 0; i < flow->count; i++) {
        FlowNode *node = &flow->nodes[i];
        if (i && node[-1].effect == EFFECT_GIVE_BACK && node[-1].pc + 8 == node->pc &&
            node->effect == EFFECT_ADVANCE)
            node->effect = EFFECT_GIVE_BACK;
        if (node->effect != EFFECT_GIVE_BACK && node->effect != EFFECT_PUSH_BACKTRACK)
            continue;
        node->label = node->ways[1];
        node->ways[1] = NO_ID;
        node->ways[0] = node->effect == EFFECT_GIVE_BACK ? NO_ID : node->ways[0];
    }
}

/* What follows a lookaround follows the place where it began. */
static void bypass_lookarounds(Flow *flow) {
    KeySet registers = {0};
    IdArray saves = {0};
    for (uint32_t i = 0; i < flow->count; i++) {
        FlowNode *node = &flow->nodes[i];
        if (node->effect == EFFECT_SAVE_POSITION) {
            uint32_t id = KEYSET_ADD(&registers, node->register_number);
            ARRAY_COVER(saves, id);
            saves.items[id] = i;
        }
        for (size_t way = 0; way < WAYS_MOST; way++)
            if (node->ways[way] != NO_ID &&
                flow->nodes[node->ways[way]].effect == EFFECT_RESTORE_POSITION)
                node->ways[way] = NO_ID;
        uint32_t id = node->effect == EFFECT_RESTORE_POSITION
                          ? KEYSET_FIND(&registers, node->register_number)
                          : NO_ID;
        if (id < saves.count)
            flow->nodes[saves.items[id]].ways[1] = i;
    }
    keyset_free(&registers);
    ARRAY_FREE(saves);
}

typedef bool WayTest(const FlowNode *node, size_t way);

/* Which instructions can be reached from the first, by the ways that pass the test. */
static const bool *reachable(const Flow *flow, WayTest *is_open, Arena *arena) {
    bool *reached = ARENA_NEW(arena, bool, flow->count);
    IdArray open = {0};
    ARRAY_PUSH(open, 0);
    reached[0] = true;
    while (open.count) {
        uint32_t position = open.items[--open.count];
        for (size_t way = 0; way < WAYS_MOST; way++) {
            uint32_t next = flow->nodes[position].ways[way];
            if (next != NO_ID && !reached[next] && is_open(&flow->nodes[position], way)) {
                reached[next] = true;
                ARRAY_PUSH(open, next);
            }
        }
    }
    ARRAY_FREE(open);
    return reached;
}

/* A match begins where its start is saved in register 0. */
static bool begins_no_match(const FlowNode *node, size_t way) {
    return way || node->effect != EFFECT_SAVE_POSITION || node->register_number;
}

static bool needs_no_start(const FlowNode *node, size_t way) {
    return way || node->effect != EFFECT_ANCHOR;
}

/* With the m flag, ^ is a test for the start and then a load of the character before. */
static bool needs_no_line_start(const FlowNode *node, size_t way) {
    return needs_no_start(node, way) && !operand_named(node->operands, "on_at_start").value.data &&
           (node->effect != EFFECT_LOAD || node->offset >= 0);
}

static void mark_regions(Flow *flow, Arena *arena) {
    const bool *search = reachable(flow, begins_no_match, arena),
               *anywhere = reachable(flow, needs_no_start, arena),
               *unanchored = reachable(flow, needs_no_line_start, arena);
    for (uint32_t i = 0; i < flow->count; i++) {
        flow->nodes[i].is_search = search[i];
        flow->nodes[i].is_anywhere = anywhere[i];
        flow->nodes[i].is_unanchored = unanchored[i];
    }
}

Flow flow_build(Study *study, VariantId variant, Arena *arena) {
    const VariantProfile *code = &regexp_profile(study)->variants[variant];
    Flow flow = {ARENA_NEW(arena, FlowNode, code->length), .count = code->length};
    for (uint32_t i = 0; i < flow.count; i++) {
        flow.nodes[i] = decode(study, code, i);
        if (flow.nodes[i].effect == EFFECT_UNKNOWN)
            return (Flow){0};
    }
    if (!flow.count || flow.nodes->pc)
        return (Flow){0};
    decode_tests(study, code, &flow);
    drop_backward_ways(&flow);
    for (uint32_t i = 0; i < flow.count; i++)
        if (flow.nodes[i].effect == EFFECT_PUSH_BACKTRACK)
            bypass_backtracking(&flow, i);
    bypass_lookarounds(&flow);
    mark_regions(&flow, arena);
    return flow;
}

uint32_t flow_tight_loop(const Flow *flow, uint32_t position) {
    const FlowNode *node = &flow->nodes[position];
    uint32_t head = node->effect == EFFECT_SCAN ? position : NO_ID;
    if (node->effect == EFFECT_ADVANCE)
        head = node->ways[0] != NO_ID && node[1].effect == EFFECT_GOTO ? node[1].ways[1]
                                                                       : node->ways[1];
    return head && head <= position && flow->nodes[head - 1].effect == EFFECT_PUSH_POSITION ? head
                                                                                            : NO_ID;
}
