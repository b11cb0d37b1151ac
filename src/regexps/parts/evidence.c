#include "regexps/parts/evidence.h"

Evidence evidence_at(const Knowledge *knowledge, int64_t offset) {
    return offset >= 0 && offset < EVIDENCE_AHEAD ? knowledge->ahead[offset] : (Evidence){0};
}

static Knowledge at_new_position(void) {
    Knowledge knowledge = {.is_reached = true};
    for (size_t i = 0; i < EVIDENCE_AHEAD; i++)
        knowledge.ahead[i] = (Evidence){CHARS_ALL, NO_ID};
    return knowledge;
}

/* That several characters fail a test together says nothing about any one of them. */
static void apply_test(Knowledge *knowledge, const FlowNode *node, bool is_met) {
    for (uint32_t i = 0; i < knowledge->width; i++) {
        int64_t offset = (int64_t)knowledge->loaded + i;
        if (offset < 0 || offset >= EVIDENCE_AHEAD)
            continue;
        Evidence *evidence = &knowledge->ahead[offset];
        evidence->unknown_pc = MIN(evidence->unknown_pc, node->unknown_pc);
        if (node->test == TEST_NONE)
            *evidence = (Evidence){0};
        else if (is_met || knowledge->width == 1)
            evidence->passed &= is_met ? node->meets[i] : ~node->meets[i];
    }
}

static Knowledge after(const FlowNode *node, Knowledge knowledge, size_t way) {
    if (node->effect == EFFECT_ADVANCE || node->effect == EFFECT_SCAN ||
        (node->effect == EFFECT_BACKREFERENCE && !way))
        knowledge = at_new_position();
    if (node->effect == EFFECT_SCAN || (node->effect == EFFECT_LOAD && !way)) {
        knowledge.loaded = node->offset;
        knowledge.width =
            node->effect == EFFECT_SCAN && node->test == TEST_NONE ? LOAD_WIDTH_MOST : node->width;
    }
    if (node->effect == EFFECT_TEST)
        apply_test(&knowledge, node, (way > 0) != node->jumps_unless_met);
    else if (node->effect == EFFECT_SCAN && (way == 1 || node->test == TEST_NONE))
        apply_test(&knowledge, node, true);
    return knowledge;
}

/* Returns whether that was news. */
static bool join(Knowledge *knowledge, const Knowledge *more) {
    if (!knowledge->is_reached) {
        *knowledge = *more;
        return true;
    }
    bool is_news = false;
    for (size_t i = 0; i < EVIDENCE_AHEAD; i++) {
        Evidence *own = &knowledge->ahead[i];
        is_news |= !char_set_within(more->ahead[i].passed, own->passed) ||
                   more->ahead[i].unknown_pc < own->unknown_pc;
        own->passed |= more->ahead[i].passed;
        own->unknown_pc = MIN(own->unknown_pc, more->ahead[i].unknown_pc);
    }
    return is_news;
}

const Knowledge *evidence_gather(const Flow *flow, Arena *arena) {
    enum { SWEEPS_MOST = 32 }; /* stopping early only leaves `passed` smaller */
    Knowledge *all = ARENA_NEW(arena, Knowledge, flow->count);
    bool *is_stale = ARENA_NEW(arena, bool, flow->count), has_news = true;
    all[0] = at_new_position();
    is_stale[0] = true;
    for (size_t sweep = 0; has_news && sweep < SWEEPS_MOST; sweep++) {
        has_news = false;
        for (uint32_t i = 0; i < flow->count; i++) {
            bool was_stale = is_stale[i];
            is_stale[i] = false;
            for (size_t way = 0; was_stale && way < WAYS_MOST; way++) {
                uint32_t next = flow->nodes[i].ways[way];
                if (next == NO_ID)
                    continue;
                Knowledge more = after(&flow->nodes[i], all[i], way);
                if (join(&all[next], &more))
                    is_stale[next] = has_news = true;
            }
        }
    }
    return all;
}
