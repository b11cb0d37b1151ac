#include "regexps/judge/culprit.h"

/* A node is hot if it has this share of the busiest one's reads, and warm if it reads in at least
 * every other round of the subject. */
enum { HOT_SHARE = 16, ROUNDS_PER_WARM_READ = 2 };

/* The subject is shortened to this, since a pattern with wide bounds is measured on a long one. */
enum { PLOTTED_STEPS_MOST = 2000000 };

typedef struct {
    const Syntax *syntax;
    const SlowSubject *slow;
    uint64_t *reads;     /* by node: the most of any character in it */
    uint64_t *narrowest; /* by node: on its best way, the reads of the least read character */
    uint64_t hot, warm;  /* reads */
} Evidence;

static const SyntaxNode *node_at(const Evidence *evidence, uint32_t id) {
    return &evidence->syntax->nodes[id];
}

static void sum_up(const Evidence *evidence, uint32_t id) {
    const SyntaxNode *node = node_at(evidence, id);
    bool is_choice = node->kind == NODE_GROUP;
    uint64_t narrowest = is_choice ? 0 : UINT64_MAX;
    SYNTAX_EACH_CHILD(child, evidence->syntax, id) {
        evidence->reads[id] = MAX(evidence->reads[id], evidence->reads[child]);
        narrowest = is_choice ? MAX(narrowest, evidence->narrowest[child])
                              : MIN(narrowest, evidence->narrowest[child]);
    }
    if (node->kind == NODE_CHARACTER)
        narrowest = evidence->reads[id];
    evidence->narrowest[id] = node->can_be_empty ? UINT64_MAX : narrowest;
}

/* Whether a repeat went round that often. In (?:x\w+)* the x decides, however busy \w+ is. */
static bool turns(const Evidence *evidence, uint32_t id, uint64_t times) {
    const SyntaxNode *node = node_at(evidence, id);
    if (node->kind != NODE_REPEAT || node->most < 2)
        return false;
    return evidence->reads[id] >= times && evidence->narrowest[node->first_child] >= times;
}

/* Whether a repeat could take the whole of the subject's repeated text. */
static bool spans_subject(const Evidence *evidence, uint32_t repeat) {
    Word text = evidence->slow->pump.repeat;
    for (size_t i = 0; i < text.length; i++) {
        uint32_t id = node_at(evidence, repeat)->first_descendant;
        while (id < repeat && !(evidence->reads[id] >= evidence->warm &&
                                code_set_has(node_at(evidence, id)->codes, text.codes[i])))
            id++;
        if (id == repeat)
            return false;
    }
    return true;
}

static bool has_rival_alternatives(const Evidence *evidence, uint32_t repeat) {
    for (uint32_t id = node_at(evidence, repeat)->first_descendant; id < repeat; id++) {
        size_t hot = 0;
        SYNTAX_EACH_CHILD(child, evidence->syntax, id)
        hot +=
            evidence->reads[child] >= evidence->hot && evidence->narrowest[child] >= evidence->hot;
        if (node_at(evidence, id)->kind == NODE_GROUP && hot > 1)
            return true;
    }
    return false;
}

/* The first hot repeat with choices is the cause. Those after it only suffer from it. */
static Blame blame_exponential(const Evidence *evidence) {
    const Syntax *syntax = evidence->syntax;
    uint32_t outer = NO_ID, inner = NO_ID;
    for (uint32_t id = 0; id < syntax->count; id++)
        if (turns(evidence, id, evidence->hot) &&
            !node_at(evidence, node_at(evidence, id)->first_child)->is_text &&
            (outer == NO_ID || syntax_contains(syntax, id, outer)))
            outer = id;
    if (outer == NO_ID)
        return (Blame){0};
    for (uint32_t id = node_at(evidence, outer)->first_descendant; id < outer; id++)
        if (turns(evidence, id, evidence->hot) && spans_subject(evidence, id) &&
            (inner == NO_ID || evidence->reads[id] > evidence->reads[inner]))
            inner = id;
    Blame blame = {.shape = has_rival_alternatives(evidence, outer) ? SHAPE_ALTERNATIVES
                                                                    : SHAPE_OPTIONAL};
    blame.part = blame.driver = node_at(evidence, outer)->piece;
    if (inner != NO_ID) {
        blame.shape = SHAPE_NESTED;
        blame.scan = node_at(evidence, inner)->piece;
    }
    return blame;
}

static bool scans(const Evidence *evidence, uint32_t id, uint64_t times) {
    bool can_go_far =
        repeat_is_unbounded(node_at(evidence, id)) || repeat_has_wide_bound(evidence->syntax, id);
    return can_go_far && turns(evidence, id, times) && spans_subject(evidence, id);
}

/* The nearest repeat, before the scan or around it, that goes over the text far less often. */
static uint32_t driver_of(const Evidence *evidence, uint32_t scan) {
    const Syntax *syntax = evidence->syntax;
    uint64_t far_less = evidence->narrowest[node_at(evidence, scan)->first_child];
    far_less = MIN(far_less, evidence->reads[scan]) / 2;
    uint32_t best = NO_ID;
    for (uint32_t id = 0; id < syntax->count; id++) {
        if (id == scan || !turns(evidence, id, evidence->warm) || turns(evidence, id, far_less))
            continue;
        uint32_t common = syntax_common(syntax, id, scan);
        bool leads_to_it =
            common == id || (node_at(evidence, common)->kind == NODE_SEQUENCE && id < scan);
        if (leads_to_it && spans_subject(evidence, id) &&
            (best == NO_ID ||
             node_at(evidence, id)->piece.start > node_at(evidence, best)->piece.start))
            best = id;
    }
    return best;
}

static Blame blame_polynomial(const Evidence *evidence) {
    const Syntax *syntax = evidence->syntax;
    uint32_t scan = NO_ID;
    for (uint32_t id = 0; id < syntax->count; id++)
        if (scans(evidence, id, evidence->hot) &&
            (scan == NO_ID || evidence->reads[id] > 2 * evidence->reads[scan]))
            scan = id;
    if (scan == NO_ID)
        return (Blame){0};
    Blame blame = {.shape = evidence->slow->finds_all ? SHAPE_TOKENIZER : SHAPE_RESTART};
    blame.part = blame.scan = node_at(evidence, scan)->piece;
    uint32_t driver = driver_of(evidence, scan), power = 1;
    if (driver == NO_ID)
        return blame;
    blame.shape = syntax_contains(syntax, driver, scan) ? SHAPE_RETRIED : SHAPE_NEIGHBOURS;
    blame.driver = node_at(evidence, driver)->piece;
    uint32_t first = driver;
    for (; driver != NO_ID && power < evidence->slow->curve.power; power++) {
        first = driver;
        driver = driver_of(evidence, driver);
    }
    blame.part = syntax_span(syntax, first, scan);
    blame.also_restarts = power < evidence->slow->curve.power;
    return blame;
}

Culprit culprit_find(const Syntax *syntax, const SlowSubject *slow, Arena *arena) {
    Culprit culprit = {.is_involved = ARENA_NEW(arena, bool, syntax->count)};
    Evidence evidence = {syntax, slow, MEMORY_NEW(uint64_t, syntax->count),
                         MEMORY_NEW(uint64_t, syntax->count)};
    Matcher matcher;
    matcher_open(&matcher, syntax);
    matcher.finds_all = slow->finds_all;
    uint32_t rounds = slow->curve.rounds;
    while (rounds > PLOT_POINTS &&
           !matcher_run_pump(&matcher, slow->pump, rounds, PLOTTED_STEPS_MOST))
        rounds = rounds * 3 / 4;
    for (uint32_t point = 1; point <= PLOT_POINTS; point++) {
        matcher.reads_by_node = point == PLOT_POINTS ? evidence.reads : NULL;
        matcher_run_pump(&matcher, slow->pump, rounds * point / PLOT_POINTS, slow->curve.steps);
        culprit.plot[point - 1] = matcher.steps;
    }
    matcher_close(&matcher);
    culprit.plotted_rounds = rounds;
    for (uint32_t id = 0; id < syntax->count; id++)
        sum_up(&evidence, id);
    evidence.warm = MAX(rounds / ROUNDS_PER_WARM_READ, 2);
    evidence.hot = MAX(evidence.reads[syntax->count - 1] / HOT_SHARE, 2 * evidence.warm);
    for (uint32_t id = 0; id < syntax->count; id++)
        culprit.is_involved[id] = evidence.reads[id] >= evidence.warm;
    culprit.blame = slow->curve.class == GROWTH_EXPONENTIAL ? blame_exponential(&evidence)
                                                            : blame_polynomial(&evidence);
    free(evidence.reads);
    free(evidence.narrowest);
    return culprit;
}
