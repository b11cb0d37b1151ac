#include "regexps/index.h"

#include "base/number.h"
#include "base/sort.h"

const Producer v8_producer = {"V8"};

enum {
    MOST_OPCODES = 4096,
    MOST_VARIANTS = 200000,
    MOST_FORMS = 5000, /* variants of one pattern */
    MOST_INSTRUCTIONS = 8000000,
    MOST_WINDOWS = 4000000,
    TRIES_FOR_NEW_CODE = 32,
};

typedef struct {
    VariantId variant;
    uint32_t pc;
} Place;

OpcodeRole opcode_role(Text opcode) {
    static const struct {
        const char *name;
        OpcodeRole role;
    } known[] = {
        {"Succeed", OPCODE_SUCCEED},    {"SUCCEED", OPCODE_SUCCEED},
        {"Fail", OPCODE_FAIL},          {"FAIL", OPCODE_FAIL},
        {"POP_BT", OPCODE_BACKTRACK},   {"Backtrack", OPCODE_BACKTRACK},
        {"IfRegisterGE", OPCODE_LIMIT}, {"CHECK_REGISTER_GE", OPCODE_LIMIT},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (text_is(opcode, known[i].name))
            return known[i].role;
    return text_starts(opcode, "SkipUntil") || text_starts(opcode, "SKIP_UNTIL") ? OPCODE_SCAN
                                                                                 : OPCODE_OTHER;
}

int64_t match_extent_characters(const MatchExtent *extent) {
    return (int64_t)extent->highest - extent->lowest + 1;
}

double match_extent_density(const MatchExtent *extent) {
    return (double)extent->steps / (double)match_extent_characters(extent);
}

void match_extent_keep_denser(MatchExtent *best, const MatchExtent *candidate) {
    if (match_extent_density(candidate) > match_extent_density(best))
        *best = *candidate;
}

void kept_match_free(KeptMatch *match) {
    ARRAY_FREE(match->steps);
    heat_free(&match->heat);
}

typedef enum { ALLOW_NEW_CODE, REQUIRE_KNOWN_CODE } Strictness;

static inline InstructionId find_place(RegexpIndex *index, Place place) {
    InstructionId *recent =
        &index->recent_places[(place.pc / 4 + place.variant * 0x9e3779b1U) % RECENT_PLACES];
    if (*recent >= index->instructions.count || index->instructions.items[*recent].pc != place.pc ||
        index->instructions.items[*recent].variant != place.variant)
        *recent = KEYSET_FIND(&index->places, place);
    return *recent;
}

/* Looks the codes up in a variant; those it does not have yet get NO_ID. */
static bool agrees(RegexpIndex *index, VariantId variant, Placement *placement,
                   Strictness strictness) {
    for (size_t i = 0; i < placement->count; i++) {
        InstructionId id = find_place(index, (Place){variant, placement->codes[i].pc});
        if (id == NO_ID ? strictness == REQUIRE_KNOWN_CODE
                        : index->instructions.items[id].text != placement->codes[i].text)
            return false;
        placement->ids[i] = id;
    }
    return true;
}

static void update_holders(RegexpIndex *index) {
    Holders *holders = &index->holders;
    for (InstructionId id = (InstructionId)holders->earlier.count; id < index->instructions.count;
         id++) {
        RegexpCode key = {index->instructions.items[id].pc, index->instructions.items[id].text};
        uint32_t code = KEYSET_ADD(&holders->codes, key);
        ARRAY_COVER(holders->counts, code);
        ARRAY_COVER(holders->latest, code);
        ARRAY_PUSH(holders->earlier,
                   holders->counts.items[code]++ ? holders->latest.items[code] : NO_ID);
        holders->latest.items[code] = id;
    }
}

/* The last instruction with the code that the fewest variants have; NO_ID if none is known. */
static InstructionId rarest_code(RegexpIndex *index, const Placement *placement,
                                 bool *has_new_code) {
    const Holders *holders = &index->holders;
    update_holders(index);
    uint32_t fewest = UINT32_MAX;
    InstructionId latest = NO_ID;
    for (size_t i = 0; i < placement->count && fewest > 1; i++) {
        uint32_t code = KEYSET_FIND(&holders->codes, placement->codes[i]);
        *has_new_code |= code == NO_ID;
        if (code != NO_ID && holders->counts.items[code] < fewest) {
            fewest = holders->counts.items[code];
            latest = holders->latest.items[code];
        }
    }
    return latest;
}

/* Trying every variant would take runs times patterns, so only those with the run's rarest code
 * are tried. If even that is common and the rest is new, nothing points to any of them, and a few
 * will do. The first listed one that has all of the code is best, and then the first unnamed one
 * that agrees. */
static VariantId recognise_code(RegexpIndex *index, Placement *placement) {
    VariantId listed = NO_ID, unnamed = NO_ID;
    bool has_new_code = false;
    InstructionId id = rarest_code(index, placement, &has_new_code);
    for (size_t tries = has_new_code ? TRIES_FOR_NEW_CODE : SIZE_MAX; id != NO_ID && tries-- > 0;
         id = index->holders.earlier.items[id]) {
        VariantId holder = index->instructions.items[id].variant;
        const Variant *variant = &index->variants.items[holder];
        if (variant->listed && holder < listed &&
            agrees(index, holder, placement, REQUIRE_KNOWN_CODE))
            listed = holder;
        else if (variant->pattern == NO_ID && holder < unnamed &&
                 agrees(index, holder, placement, ALLOW_NEW_CODE))
            unnamed = holder;
    }
    return listed == NO_ID ? unnamed : listed;
}

static VariantId choose_variant(RegexpIndex *index, Placement *placement) {
    VariantId known = placement->pattern == NO_ID ? recognise_code(index, placement) : NO_ID;
    if (known != NO_ID && agrees(index, known, placement, ALLOW_NEW_CODE))
        return known;
    uint32_t pattern = KEYSET_ADD(&index->patterns, placement->pattern);
    if (pattern == index->first_variants.count)
        ARRAY_PUSH(index->first_variants, NO_ID);
    VariantId *link = &index->first_variants.items[pattern];
    size_t tries = placement->pattern == NO_ID ? TRIES_FOR_NEW_CODE : SIZE_MAX;
    for (; *link != NO_ID && tries-- > 0; link = &index->variants.items[*link].next_of_pattern)
        if (agrees(index, *link, placement, ALLOW_NEW_CODE))
            return *link;
    Variant fresh = {.pattern = placement->pattern, .next_of_pattern = *link};
    index->further_forms +=
        placement->pattern != NO_ID && link != &index->first_variants.items[pattern];
    *link = (VariantId)index->variants.count;
    ARRAY_PUSH(index->variants, fresh);
    for (size_t i = 0; i < placement->count; i++)
        placement->ids[i] = NO_ID;
    return (VariantId)index->variants.count - 1;
}

size_t regexp_index_place(RegexpIndex *index, Interner *strings, Placement *placement) {
    placement->variant = choose_variant(index, placement);
    for (size_t i = 0; i < placement->count; i++) {
        if (placement->ids[i] != NO_ID)
            continue;
        RegexpCode code = placement->codes[i];
        Place place = {placement->variant, code.pc};
        InstructionId id = KEYSET_ADD(&index->places, place);
        if (id == index->instructions.count) {
            Text text = interner_text(strings, code.text);
            Text name = text_take_while(&text, char_is_word);
            StringId opcode = interner_add(strings, name);
            KEYSET_ADD(&index->opcodes, opcode);
            ARRAY_PUSH(index->instructions,
                       (Instruction){place.variant, code.pc, code.text, opcode, opcode_role(name)});
        } else if (index->instructions.items[id].text != code.text) {
            return i;
        }
        placement->ids[i] = id;
    }
    return placement->count;
}

static uint32_t add_window(RegexpIndex *index, const InstructionId *window) {
    uint32_t id =
        keyset_add(&index->windows, window, (index->sequence_length + 1) * sizeof *window);
    if (id == index->window_tallies.count)
        ARRAY_PUSH(index->window_tallies, (WindowTally){.next = NO_ID});
    return id;
}

void regexp_index_count_windows(RegexpIndex *index, const InstructionId *steps, size_t count) {
    uint32_t id = NO_ID;
    for (const InstructionId *window = steps; window < steps + count; window++) {
        InstructionId end = window[index->sequence_length];
        WindowTally before =
            id == NO_ID ? (WindowTally){.next = NO_ID} : index->window_tallies.items[id];
        if (before.next == NO_ID || before.next_end != end) {
            before.next = add_window(index, window);
            before.next_end = end;
            if (id != NO_ID)
                index->window_tallies.items[id] = before;
        }
        id = before.next;
        index->window_tallies.items[id].count++;
    }
    index->steps += count;
}

bool regexp_index_within_limits(const RegexpIndex *index, Error *error) {
    const struct {
        size_t count, limit;
        const char *what;
    } sizes[] = {
        {index->opcodes.count, MOST_OPCODES, "different opcodes; is it a V8 trace?"},
        {index->variants.count, MOST_VARIANTS, "compiled patterns; trace less of the program"},
        {index->further_forms, MOST_FORMS,
         "further compiled forms of its patterns; trace less of the program"},
        {index->instructions.count, MOST_INSTRUCTIONS, "instructions; trace less of the program"},
        {index->windows.count, MOST_WINDOWS, "different instruction sequences; lower --length"},
    };
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        if (sizes[i].count > sizes[i].limit)
            return FAIL(error, "the trace is past the limit of %s %s", GROUPED(sizes[i].limit),
                        sizes[i].what);
    return true;
}

static MatchExtent merged_extent(MatchExtent extent, const MergeMap *map) {
    if (extent.steps)
        extent.subject = merge_string(map, extent.subject);
    return extent;
}

static void merge_growth(Variant *variant, const Variant *more, const InstructionId *instructions,
                         const MergeMap *map) {
    if (more->hung.steps > variant->hung.steps)
        variant->hung = merged_extent(more->hung, map);
    ARRAY_EACH(theirs, more->streaks) {
        Streak streak = *theirs;
        streak.subject = merge_string(map, streak.subject);
        streak.loop = streak.loop == NO_ID ? NO_ID : instructions[streak.loop];
        streaks_add(&variant->streaks, &streak);
    }
    GrowthEvidence *steepest = &variant->steepest;
    if (!growth_is_worse(&more->steepest.growth, &steepest->growth))
        return;
    steepest->growth = more->steepest.growth;
    steepest->extent = merged_extent(more->steepest.extent, map);
    steepest->loops.count = 0;
    ARRAY_EACH(work, more->steepest.loops) {
        ARRAY_PUSH(steepest->loops, *work);
        ARRAY_LAST(steepest->loops).head = instructions[work->head];
    }
}

static void merge_matches(Variant *variant, const Variant *more, const InstructionId *instructions,
                          const MergeMap *map) {
    variant->runs += more->runs;
    variant->max_stack = MAX(variant->max_stack, more->max_stack);
    MatchExtent densest = merged_extent(more->densest, map);
    match_extent_keep_denser(&variant->densest, &densest);
    merge_growth(variant, more, instructions, map);
    if (more->worst.extent.steps <= variant->worst.extent.steps)
        return;
    kept_match_free(&variant->worst);
    variant->worst.extent = merged_extent(more->worst.extent, map);
    variant->worst.heat = heat_copy(&more->worst.heat);
    ARRAY_EACH(step, more->worst.steps) {
        ARRAY_PUSH(variant->worst.steps, *step);
        ARRAY_LAST(variant->worst.steps).instruction = instructions[step->instruction];
    }
}

/* Places each of the other index's variants as a whole, and fills in what its variants and
 * instructions are called in this one. */
static void merge_code(RegexpIndex *index, Interner *strings, const RegexpIndex *more,
                       const MergeMap *map, VariantId *variants, InstructionId *instructions) {
    size_t count = more->instructions.count;
    InstructionId *order = MEMORY_NEW(InstructionId, count),
                  *ids = MEMORY_NEW(InstructionId, count);
    uint64_t *owners = MEMORY_NEW(uint64_t, count);
    RegexpCode *codes = MEMORY_NEW(RegexpCode, count);
    for (InstructionId id = 0; id < count; id++) {
        order[id] = id;
        owners[id] = more->instructions.items[id].variant;
    }
    sort_by_keys(order, owners, count);
    for (size_t variant = 0, end = 0; variant < more->variants.count; variant++) {
        size_t start = end;
        for (; end < count && owners[end] == variant; end++) {
            const Instruction *instruction = &more->instructions.items[order[end]];
            codes[end] = (RegexpCode){instruction->pc, merge_string(map, instruction->text)};
        }
        Placement placement = {.pattern = merge_string(map, more->variants.items[variant].pattern),
                               .codes = codes + start,
                               .count = end - start,
                               .ids = ids + start};
        regexp_index_place(index, strings, &placement);
        variants[variant] = placement.variant;
        index->variants.items[placement.variant].listed |= more->variants.items[variant].listed;
    }
    for (size_t i = 0; i < count; i++)
        instructions[order[i]] = ids[i];
    free(order);
    free(ids);
    free(owners);
    free(codes);
}

void regexp_index_merge(RegexpIndex *index, Interner *strings, const RegexpIndex *more,
                        const MergeMap *map) {
    VariantId *variants = MEMORY_NEW(VariantId, more->variants.count);
    InstructionId *instructions = MEMORY_NEW(InstructionId, more->instructions.count);
    merge_code(index, strings, more, map, variants, instructions);
    for (size_t i = 0; i < more->variants.count; i++)
        merge_matches(&index->variants.items[variants[i]], &more->variants.items[i], instructions,
                      map);
    for (uint32_t id = 0; id < more->windows.count; id++) {
        const InstructionId *theirs = regexp_window(more, id);
        InstructionId window[SEQUENCE_LENGTH_MOST + 1];
        for (size_t i = 0; i <= more->sequence_length; i++)
            window[i] = theirs[i] == NO_ID ? NO_ID : instructions[theirs[i]];
        uint32_t own = add_window(index, window);
        index->window_tallies.items[own].count += more->window_tallies.items[id].count;
    }
    index->steps += more->steps;
    free(variants);
    free(instructions);
}

void regexp_index_free(RegexpIndex *index) {
    ARRAY_EACH(variant, index->variants) {
        kept_match_free(&variant->worst);
        ARRAY_FREE(variant->steepest.loops);
        ARRAY_FREE(variant->streaks);
    }
    keyset_free(&index->patterns);
    ARRAY_FREE(index->first_variants);
    ARRAY_FREE(index->variants);
    keyset_free(&index->holders.codes);
    ARRAY_FREE(index->holders.counts);
    ARRAY_FREE(index->holders.latest);
    ARRAY_FREE(index->holders.earlier);
    keyset_free(&index->places);
    ARRAY_FREE(index->instructions);
    keyset_free(&index->opcodes);
    keyset_free(&index->windows);
    ARRAY_FREE(index->window_tallies);
}
