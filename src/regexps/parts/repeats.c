#include "regexps/parts/repeats.h"

enum { WORK_MOST = 20000000 };

typedef struct {
    const Fit *fit;
    const Syntax *syntax;
    const FlowNode *nodes;
    InstructionPart *parts;
    /* The ways into each instruction, chained; a way is numbered by its source and its index. */
    uint32_t *first_way_in, *next_way_in;
    uint32_t *leads_to, *lies_in; /* by instruction: the head for which that was last found */
    uint32_t *heads;              /* by instruction: of its innermost loop, or NO_ID */
    IdArray members;
    uint64_t work;
} Finder;

/* Sets `members` to the instructions on a cycle through the head, with none below it. */
static void find_members(Finder *finder, uint32_t head) {
    IdArray *members = &finder->members;
    members->count = 0;
    ARRAY_PUSH(*members, head);
    for (size_t i = 0; i < members->count; i++) {
        for (uint32_t way = finder->first_way_in[members->items[i]]; way != NO_ID;
             way = finder->next_way_in[way]) {
            uint32_t from = way / WAYS_MOST;
            finder->work++;
            if (from >= head && finder->leads_to[from] != head) {
                finder->leads_to[from] = head;
                ARRAY_PUSH(*members, from);
            }
        }
    }
    members->count = finder->leads_to[head] == head || finder->nodes[head].effect == EFFECT_SCAN;
    finder->lies_in[head] = head;
    for (size_t i = 0; i < members->count; i++) {
        for (size_t way = 0; way < WAYS_MOST; way++) {
            uint32_t to = finder->nodes[members->items[i]].ways[way];
            if (to != NO_ID && finder->leads_to[to] == head && finder->lies_in[to] != head) {
                finder->lies_in[to] = head;
                ARRAY_PUSH(*members, to);
            }
        }
    }
}

/* Whether the loop counts its own rounds up to a maximum. */
static bool is_bounded(const Finder *finder) {
    KeySet counted = {0};
    bool found = false;
    ARRAY_EACH(member, finder->members)
        if (finder->heads[*member] == NO_ID && finder->nodes[*member].effect == EFFECT_COUNT)
            KEYSET_ADD(&counted, finder->nodes[*member].register_number);
    ARRAY_EACH(member, finder->members)
        found |= finder->heads[*member] == NO_ID && finder->nodes[*member].effect == EFFECT_LIMIT &&
                 KEYSET_FIND(&counted, finder->nodes[*member].register_number) != NO_ID;
    keyset_free(&counted);
    return found;
}

/* The innermost repeat that has the loop's form, and holds its inner loops and all that it
 * consumes. */
static uint32_t repeat_of_members(const Finder *finder, uint32_t head, const uint32_t *consumed) {
    const Syntax *syntax = finder->syntax;
    uint32_t cover = NO_ID;
    bool is_tight = false, has_bound = is_bounded(finder);
    ARRAY_EACH(member, finder->members) {
        uint32_t inner = finder->heads[*member];
        is_tight |= flow_tight_loop(finder->fit->flow, *member) == head;
        cover = syntax_common(syntax, cover, consumed[*member]);
        if (inner != NO_ID && finder->parts[inner].repeat != NO_ID)
            cover = syntax_common(syntax, cover, syntax->nodes[finder->parts[inner].repeat].parent);
    }
    for (; cover != NO_ID; cover = syntax->nodes[cover].parent) {
        const SyntaxNode *node = &syntax->nodes[cover];
        bool looks_tight = syntax_is_tight(syntax, cover);
        if (node->kind == NODE_REPEAT && (node->most != REPEAT_UNBOUNDED) == has_bound &&
            (looks_tight == is_tight || (looks_tight && finder->fit->flow->has_surrogates)))
            break;
    }
    return cover;
}

static void name_loop(Finder *finder, uint32_t head) {
    find_members(finder, head);
    if (!finder->members.count || finder->nodes[head].is_search)
        return;
    /* A loop that could be one of several repeats must not pass for the one around them. */
    uint32_t repeat = repeat_of_members(finder, head, finder->fit->consumed);
    finder->parts[head].duty = DUTY_REPEAT;
    if (repeat == repeat_of_members(finder, head, finder->fit->surely_consumed))
        finder->parts[head].repeat = repeat;
    ARRAY_EACH(member, finder->members)
        if (finder->heads[*member] == NO_ID)
            finder->heads[*member] = head;
}

/* What follows a tight loop comes straight after it in the code, and giving back resumes there. */
static void name_giving_back(Finder *finder, uint32_t position, uint32_t *owners) {
    uint32_t resume = finder->nodes[position].label;
    if (resume == NO_ID || !resume || resume > position || owners[resume - 1] == NO_ID ||
        flow_tight_loop(finder->fit->flow, resume - 1) == NO_ID)
        return;
    for (uint32_t i = position - 1; i <= position; i++) {
        owners[i] = owners[resume - 1];
        finder->parts[i] = (InstructionPart){.duty = DUTY_UNWIND, .repeat = owners[i]};
    }
    if (finder->parts[resume].duty == DUTY_OTHER)
        finder->parts[resume] = (InstructionPart){.duty = DUTY_RESUME, .repeat = owners[position]};
}

static const uint32_t *assign_owners(Finder *finder, uint32_t count, Arena *arena) {
    uint32_t *owners = ARENA_NEW(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        const FlowNode *node = &finder->nodes[i];
        uint32_t head = finder->heads[node->pushed_at == NO_ID ? i : node->pushed_at];
        owners[i] = head == NO_ID ? NO_ID : finder->parts[head].repeat;
        if (node->effect == EFFECT_GIVE_BACK && node->offset)
            name_giving_back(finder, i, owners);
        else if (node->pushed_at != NO_ID && owners[i] != NO_ID)
            finder->parts[i] = (InstructionPart){.duty = DUTY_UNWIND, .repeat = owners[i]};
        else if (finder->parts[i].duty == DUTY_OTHER)
            finder->parts[i].repeat = owners[i];
    }
    return owners;
}

const uint32_t *repeats_find(const Fit *fit, InstructionPart *parts, Arena *arena) {
    uint32_t count = fit->flow->count;
    Finder finder = {fit,
                     fit->automaton->syntax,
                     fit->flow->nodes,
                     parts,
                     .first_way_in = arena_adopt(arena, array_of_no_ids(count)),
                     .next_way_in = ARENA_NEW(arena, uint32_t, (size_t)count * WAYS_MOST),
                     .leads_to = arena_adopt(arena, array_of_no_ids(count)),
                     .lies_in = arena_adopt(arena, array_of_no_ids(count)),
                     .heads = arena_adopt(arena, array_of_no_ids(count))};
    for (uint32_t way = 0; way < count * WAYS_MOST; way++) {
        uint32_t to = finder.nodes[way / WAYS_MOST].ways[way % WAYS_MOST];
        if (to != NO_ID) {
            finder.next_way_in[way] = finder.first_way_in[to];
            finder.first_way_in[to] = way;
        }
    }
    for (uint32_t head = count; head-- > 0 && finder.work < WORK_MOST;)
        name_loop(&finder, head);
    ARRAY_FREE(finder.members);
    return assign_owners(&finder, count, arena);
}
