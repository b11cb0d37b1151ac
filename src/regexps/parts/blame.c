#include "regexps/parts/blame.h"

/* A loop that accounts for less of the reading than this is not the one that did it. */
enum { READS_PER_ITERATION_MOST = 64, MINOR_SHARE = 16 };

/* The work of all the copies that V8 made of one repeat. */
typedef struct {
    uint32_t repeat;
    uint64_t iterations;
    uint64_t repeated; /* those beyond one way over the text */
    int64_t overlap;   /* the most that it covered of the stretch, in one go */
} Suspect;

typedef struct {
    const Syntax *syntax;
    const Growth *growth;
    int64_t length; /* of the stretch, as far as the run got with it */
    ARRAY(Suspect) suspects;
    uint64_t unnamed; /* the `repeated` of the busiest loop over the stretch that has no name */
    int64_t search_overlap; /* as a suspect's */
} Inquiry;

static bool covers_stretch(const Inquiry *inquiry, int64_t overlap) {
    return overlap * 3 >= inquiry->length;
}

static void add_loop(Inquiry *inquiry, Study *study, const LoopWork *work) {
    const InstructionPart *part = instruction_part(study, work->head);
    int64_t overlap = pass_length((Pass){MAX(work->widest.first, inquiry->growth->first),
                                         MIN(work->widest.end, inquiry->growth->end)});
    if (part->duty == DUTY_SEARCH)
        inquiry->search_overlap = MAX(inquiry->search_overlap, overlap);
    if (part->duty != DUTY_REPEAT)
        return;
    uint64_t repeated =
        work->iterations - MIN(work->iterations, (uint64_t)pass_length(work->widest));
    if (part->repeat == NO_ID) {
        if (covers_stretch(inquiry, overlap))
            inquiry->unnamed = MAX(inquiry->unnamed, repeated);
        return;
    }
    if (inquiry->syntax->nodes[part->repeat].most == 1)
        return; /* V8 compiles some optional parts as loops */
    size_t i = 0;
    while (i < inquiry->suspects.count && inquiry->suspects.items[i].repeat != part->repeat)
        i++;
    ARRAY_COVER(inquiry->suspects, i);
    Suspect *suspect = &inquiry->suspects.items[i];
    *suspect = (Suspect){part->repeat, suspect->iterations + work->iterations,
                         suspect->repeated + repeated, MAX(suspect->overlap, overlap)};
}

static const SyntaxNode *node_of(const Inquiry *inquiry, const Suspect *suspect) {
    return &inquiry->syntax->nodes[suspect->repeat];
}

/* An exponential needs a repeat whose rounds can be of different kinds. */
static const Suspect *busiest(const Inquiry *inquiry, bool needs_choices) {
    const Suspect *best = NULL;
    ARRAY_EACH(suspect, inquiry->suspects) {
        bool has_choices = !inquiry->syntax->nodes[node_of(inquiry, suspect)->first_child].is_text;
        if (covers_stretch(inquiry, suspect->overlap) && (has_choices || !needs_choices) &&
            (!best || suspect->repeated > best->repeated))
            best = suspect;
    }
    return best && best->repeated >= inquiry->unnamed ? best : NULL;
}

static bool has_alternatives(const Syntax *syntax, uint32_t repeat) {
    for (uint32_t node = syntax->nodes[repeat].first_descendant; node < repeat; node++)
        if (syntax->nodes[node].kind == NODE_SEQUENCE && syntax->nodes[node].next_sibling != NO_ID)
            return true;
    return false;
}

static Blame blame_exponential(const Inquiry *inquiry) {
    const Syntax *syntax = inquiry->syntax;
    const Suspect *most = busiest(inquiry, true), *outer = most, *inner = NULL;
    if (!most)
        return (Blame){0};
    ARRAY_EACH(suspect, inquiry->suspects)
        if (suspect->iterations * MINOR_SHARE >= most->iterations &&
            syntax_contains(syntax, suspect->repeat, outer->repeat))
            outer = suspect;
    ARRAY_EACH(suspect, inquiry->suspects)
        if (suspect != outer && suspect->iterations * MINOR_SHARE >= outer->iterations &&
            covers_stretch(inquiry, suspect->overlap) &&
            syntax_contains(syntax, outer->repeat, suspect->repeat) &&
            (!inner || suspect->iterations > inner->iterations))
            inner = suspect;
    Blame blame = {.shape = has_alternatives(syntax, outer->repeat) ? SHAPE_ALTERNATIVES
                                                                    : SHAPE_OPTIONAL};
    blame.part = blame.driver = node_of(inquiry, outer)->piece;
    if (inner) {
        blame.shape = SHAPE_NESTED;
        blame.scan = node_of(inquiry, inner)->piece;
    }
    return blame;
}

/* The nearest repeat, before the scan or around it, that went over the stretch far less often. */
static const Suspect *driver_of(const Inquiry *inquiry, const Suspect *scan) {
    const Syntax *syntax = inquiry->syntax;
    const Suspect *best = NULL;
    ARRAY_EACH(suspect, inquiry->suspects) {
        uint32_t common = syntax_common(syntax, suspect->repeat, scan->repeat),
                 start = node_of(inquiry, suspect)->piece.start;
        bool leads_to_it =
            common == suspect->repeat || (syntax->nodes[common].kind == NODE_SEQUENCE &&
                                          start < node_of(inquiry, scan)->piece.start);
        if (leads_to_it && suspect->repeated * 3 < scan->repeated &&
            covers_stretch(inquiry, suspect->overlap) &&
            (!best || start > node_of(inquiry, best)->piece.start))
            best = suspect;
    }
    return best;
}

static Blame blame_polynomial(const Inquiry *inquiry) {
    const Syntax *syntax = inquiry->syntax;
    const Suspect *scan = busiest(inquiry, false);
    if (!scan || scan->iterations * READS_PER_ITERATION_MOST < inquiry->growth->reads)
        return (Blame){0};
    Blame blame = {.part = node_of(inquiry, scan)->piece, .scan = node_of(inquiry, scan)->piece};
    blame.is_bounded = !repeat_is_unbounded(node_of(inquiry, scan));
    bool restarts = covers_stretch(inquiry, inquiry->search_overlap);
    const Suspect *driver = driver_of(inquiry, scan);
    if (!driver) {
        blame.shape = restarts && !inquiry->unnamed ? SHAPE_RESTART : SHAPE_UNKNOWN;
        return blame;
    }
    blame.shape =
        syntax_contains(syntax, driver->repeat, scan->repeat) ? SHAPE_RETRIED : SHAPE_NEIGHBOURS;
    blame.driver = node_of(inquiry, driver)->piece;
    blame.is_bounded |= !restarts && !repeat_is_unbounded(node_of(inquiry, driver));
    uint32_t power = 1;
    for (; driver && power < inquiry->growth->power; driver = driver_of(inquiry, driver), power++)
        blame.part = syntax_span(syntax, driver->repeat, scan->repeat);
    blame.also_restarts = restarts && power < inquiry->growth->power;
    return blame;
}

static Blame blame_streak(Study *study, const PatternProfile *pattern) {
    Blame blame = {.shape = SHAPE_TOKENIZER};
    InstructionId head = pattern->streak->loop;
    if (head != NO_ID && instruction_part(study, head)->repeat != NO_ID) {
        const Syntax *syntax = &pattern_map(study, study_instruction(study, head)->variant)->syntax;
        const SyntaxNode *scan = &syntax->nodes[instruction_part(study, head)->repeat];
        blame.part = blame.scan = scan->piece;
        blame.is_bounded = !repeat_is_unbounded(scan);
    }
    return blame;
}

Blame blame_find(Study *study, const PatternProfile *pattern) {
    if (!growth_is_superlinear(&pattern->growth))
        return (Blame){0};
    if (pattern->streak)
        return blame_streak(study, pattern);
    Inquiry inquiry = {&pattern_map(study, pattern->steepest)->syntax, .growth = &pattern->growth,
                       .length = MAX((int64_t)pattern->growth.end - pattern->growth.first, 1)};
    if (pattern->hung.steps)
        inquiry.length = MIN(inquiry.length, (int64_t)pattern->growth.reads / inquiry.length);
    ARRAY_EACH(work, run_regexps(study->run)->variants.items[pattern->steepest].steepest.loops)
        if (study_instruction(study, work->head)->variant == pattern->steepest)
            add_loop(&inquiry, study, work);
    Blame blame = pattern->growth.class == GROWTH_EXPONENTIAL ? blame_exponential(&inquiry)
                                                              : blame_polynomial(&inquiry);
    ARRAY_FREE(inquiry.suspects);
    return blame;
}
