#include "regexps/analysis/profile.h"

#include "base/sort.h"
#include "regexps/analysis/worst_case.h"

static OpcodeRole role_of(const Study *study, InstructionId id) {
    return study_instruction(study, id)->role;
}

static void index_edges(Study *study, RegexpProfile *profile, const Edge *edges, size_t count) {
    size_t instructions = run_regexps(study->run)->instructions.count;
    uint32_t *order = MEMORY_NEW(uint32_t, count),
             *starts = ARENA_NEW(&study->arena, uint32_t, instructions + 1);
    uint64_t *keys = MEMORY_NEW(uint64_t, count);
    for (uint32_t i = 0; i < count; i++) {
        order[i] = i;
        keys[i] = ~edges[i].count;
    }
    sort_by_keys(order, keys, count);
    for (size_t i = 0; i < count; i++)
        keys[i] = edges[order[i]].from;
    sort_by_keys(order, keys, count);
    Edge *sorted = ARENA_NEW(&study->arena, Edge, count);
    for (size_t i = 0; i < count; i++) {
        sorted[i] = edges[order[i]];
        starts[sorted[i].from + 1]++;
    }
    for (size_t id = 0; id < instructions; id++)
        starts[id + 1] += starts[id];
    profile->edges = sorted;
    profile->edge_starts = starts;
    free(order);
    free(keys);
}

static void count_windows(Study *study, RegexpProfile *profile) {
    const RegexpIndex *index = run_regexps(study->run);
    uint64_t *counts = ARENA_NEW(&study->arena, uint64_t, index->instructions.count);
    KeySet pairs = {0};
    ARRAY(Edge) edges = {0};
    for (uint32_t id = 0; id < index->windows.count; id++) {
        const InstructionId *window = regexp_window(index, id);
        uint64_t count = index->window_tallies.items[id].count;
        counts[window[0]] += count;
        if (window[1] == NO_ID || study_instruction(study, window[0])->variant !=
                                      study_instruction(study, window[1])->variant)
            continue;
        uint32_t edge = keyset_add(&pairs, window, 2 * sizeof *window);
        if (edge >= edges.count)
            ARRAY_PUSH(edges, (Edge){window[0], window[1], 0});
        edges.items[edge].count += count;
    }
    size_t kept = 0;
    ARRAY_EACH(edge, edges)
        if (role_of(study, edge->from) != OPCODE_SUCCEED &&
            role_of(study, edge->from) != OPCODE_FAIL)
            edges.items[kept++] = *edge;
    profile->counts = counts;
    index_edges(study, profile, edges.items, kept);
    keyset_free(&pairs);
    ARRAY_FREE(edges);
}

static void lay_out_code(Study *study, RegexpProfile *profile, VariantProfile *variants) {
    size_t count = run_regexps(study->run)->instructions.count;
    InstructionId *code = ARENA_NEW(&study->arena, InstructionId, count);
    uint32_t *positions = ARENA_NEW(&study->arena, uint32_t, count);
    uint64_t *keys = MEMORY_NEW(uint64_t, count);
    for (InstructionId id = 0; id < count; id++) {
        code[id] = id;
        keys[id] = (uint64_t)study_instruction(study, id)->variant << 32 |
                   study_instruction(study, id)->pc;
    }
    sort_by_keys(code, keys, count);
    for (size_t i = 0; i < count; i++) {
        VariantProfile *variant = &variants[keys[i] >> 32];
        if (!variant->length)
            variant->code = code + i;
        positions[code[i]] = variant->length++;
        variant->steps += profile->counts[code[i]];
    }
    profile->positions = positions;
    free(keys);
}

static void add_growth(PatternProfile *pattern, const Variant *variant, VariantId id) {
    if (variant->hung.steps > pattern->hung.steps)
        pattern->hung = variant->hung;
    Growth growth;
    const Streak *streak = streaks_judge(&variant->streaks, &growth);
    if (!growth_is_worse(&growth, &variant->steepest.growth)) {
        growth = variant->steepest.growth;
        streak = NULL;
    }
    if (growth_is_worse(&growth, &pattern->growth)) {
        pattern->growth = growth;
        pattern->steepest = id;
        pattern->streak = streak;
    }
}

static void add_variant(Study *study, const RegexpProfile *profile, PatternProfile *pattern,
                        VariantId id, KeySet *executed) {
    const Variant *all = run_regexps(study->run)->variants.items, *variant = &all[id];
    const VariantProfile *laid_out = &profile->variants[id];
    pattern->runs += variant->runs;
    pattern->steps += laid_out->steps;
    pattern->max_stack = MAX(pattern->max_stack, variant->max_stack);
    if (variant->worst.extent.steps > all[pattern->worst].worst.extent.steps)
        pattern->worst = id;
    match_extent_keep_denser(&pattern->densest, &variant->densest);
    add_growth(pattern, variant, id);
    for (uint32_t i = 0; i < laid_out->length; i++) {
        InstructionId instruction = laid_out->code[i];
        uint64_t count = profile->counts[instruction];
        if (!count)
            continue;
        OpcodeRole role = role_of(study, instruction);
        pattern->matches += role == OPCODE_SUCCEED ? count : 0;
        pattern->backtracks += role == OPCODE_BACKTRACK ? count : 0;
        const uint32_t place[] = {laid_out->pattern, study_instruction(study, instruction)->pc};
        pattern->places_executed += KEYSET_ADD_IF_NEW(executed, place);
    }
}

static PatternProfile *group_variants(Study *study, RegexpProfile *profile,
                                      VariantProfile *variants) {
    const RegexpIndex *index = run_regexps(study->run);
    PatternProfile *patterns = ARENA_NEW(&study->arena, PatternProfile,
                                         index->variants.count + index->callers.first.count);
    VariantId *order = ARENA_NEW(&study->arena, VariantId, index->variants.count);
    uint64_t *owners = MEMORY_NEW(uint64_t, index->variants.count);
    KeySet names = {0}, executed = {0};
    unsigned unnamed = 0;
    for (VariantId id = 0; id < index->variants.count; id++) {
        StringId text = index->variants.items[id].pattern;
        const uint32_t name[] = {text, text == NO_ID ? id : 0};
        PatternProfile *pattern = &patterns[variants[id].pattern = KEYSET_ADD(&names, name)];
        if (!pattern->variant_count) {
            pattern->name = text == NO_ID ? arena_printf(&study->arena, "(code %u)", ++unnamed)
                                          : run_text(study->run, text);
            pattern->hash = text_hash(pattern->name);
            pattern->worst = id;
            pattern->is_unnamed = text == NO_ID;
        }
        variants[id].number = ++pattern->variant_count;
        add_variant(study, profile, pattern, id, &executed);
        order[id] = id;
        owners[id] = variants[id].pattern;
    }
    sort_by_keys(order, owners, index->variants.count);
    for (uint32_t i = 1; i < names.count; i++)
        patterns[i].first_variant = patterns[i - 1].first_variant + patterns[i - 1].variant_count;
    profile->patterns = patterns;
    profile->pattern_count = names.count;
    profile->variant_order = order;
    free(owners);
    keyset_free(&names);
    keyset_free(&executed);
    return patterns;
}

/* Tells each pattern whose it is, and adds those that have a caller and no trace. */
static void join_callers(const Study *study, RegexpProfile *profile, PatternProfile *patterns) {
    const RegexpCallers *callers = &run_regexps(study->run)->callers;
    bool *is_traced = MEMORY_NEW(bool, callers->first.count);
    for (uint32_t i = 0; i < profile->pattern_count; i++) {
        StringId id = regexp_callers_find_id(callers, patterns[i].name);
        if (id == NO_ID)
            continue;
        is_traced[id] = true;
        const RegexpCaller *caller = &callers->list.items[callers->first.items[id]];
        patterns[i].is_dependency = caller->is_dependency;
        patterns[i].is_given = caller->is_given && patterns[i].runs == 1;
    }
    for (StringId id = 0; id < callers->first.count && callers->coverage != COVERAGE_UNTOLD; id++) {
        const RegexpCaller *caller = &callers->list.items[callers->first.items[id]];
        Text name = run_text(study->run, caller->source);
        if (!is_traced[id])
            patterns[profile->pattern_count++] = (PatternProfile){
                name, text_hash(name), .worst = NO_ID, .is_dependency = caller->is_dependency,
                .is_given = caller->is_given};
    }
    free(is_traced);
}

const KeptMatch *pattern_longest_run(const Study *study, const PatternProfile *pattern) {
    static const KeptMatch none = {.extent.subject = NO_ID};
    return pattern->worst == NO_ID ? &none
                                   : &run_regexps(study->run)->variants.items[pattern->worst].worst;
}

RegexpProfile *regexp_profile(Study *study) {
    if (!regexp_cache(study)->profile) {
        RegexpProfile *profile = regexp_cache(study)->profile =
            ARENA_NEW(&study->arena, RegexpProfile, 1);
        VariantProfile *variants =
            ARENA_NEW(&study->arena, VariantProfile, run_regexps(study->run)->variants.count);
        profile->variants = variants;
        profile->maps = ARENA_NEW(&study->arena, const struct PatternMap *,
                                  run_regexps(study->run)->variants.count);
        count_windows(study, profile);
        lay_out_code(study, profile, variants);
        PatternProfile *patterns = group_variants(study, profile, variants);
        join_callers(study, profile, patterns);
        profile->worst_cases = ARENA_NEW(&study->arena, struct WorstCase *, profile->pattern_count);
        for (uint32_t i = 0; i < profile->pattern_count; i++)
            worst_case_review_runs(study, &patterns[i]);
    }
    return regexp_cache(study)->profile;
}
