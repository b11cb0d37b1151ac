#include "regexps/views/rows.h"

#include "base/sort.h"
#include "regexps/parts/pattern_map.h"
#include "regexps/views/disassembly.h"
#include "regexps/views/subject_shape.h"
#include "table/filter.h"

const char regexps_how_to_capture[] =
    "No regexp trace is loaded. To capture one, with Node.js 26 or later:\n"
    "  node --regexp-interpret-all --trace-regexp-bytecodes app.js > app.trace\n"
    "optscope --pattern REGEXP traces one on its slow subject.\n"
    "Add --print-regexp-bytecode to see the instructions that never ran.";

bool regexps_exist(const Run *run) {
    return run_regexps(run)->variants.count > 0;
}

bool patterns_exist(const Run *run) {
    return regexps_exist(run) || run_regexps(run)->callers.coverage != COVERAGE_UNTOLD;
}

PatternChoice patterns_choose(Table *table, const Scope *scope) {
    const RegexpProfile *profile = regexp_profile(scope->study);
    uint32_t *patterns = ARENA_NEW(&table->arena, uint32_t, profile->pattern_count);
    uint64_t *keys = MEMORY_NEW(uint64_t, profile->pattern_count);
    PatternChoice choice = {scope->study, profile, patterns,
                            .traced = run_regexps(scope->study->run)->steps > 0};
    for (uint32_t pattern = 0; pattern < profile->pattern_count; pattern++) {
        if (!scope_has_fact(scope, pattern))
            continue;
        patterns[choice.count] = pattern;
        keys[choice.count++] = ~profile->patterns[pattern].steps;
        choice.has_variants |= profile->patterns[pattern].variant_count > 1;
    }
    sort_by_keys(patterns, keys, choice.count);
    free(keys);
    for (size_t column = 0; column < table->column_count && !choice.traced; column++)
        if (column_is_measure(&table->columns[column]))
            table->columns[column].null = NULL_IS_UNRECORDED;
    choice.single = scope->facts && choice.count <= 1;
    return choice;
}

const VariantId *pattern_variants(const PatternChoice *choice, uint32_t pattern) {
    return choice->profile->variant_order + choice->profile->patterns[pattern].first_variant;
}

/* By its hash, since a pattern can be as long as all its rows together. */
void pattern_add_key(Buffer *key, const PatternChoice *choice, const PatternProfile *pattern) {
    if (!choice->single)
        table_key_add(key, cell_integer((int64_t)pattern->hash));
}

Cell instruction_part_cell(Study *study, InstructionId id) {
    Text pattern = regexp_profile(study)->patterns[instruction_pattern(study, id)].name;
    return cell_text(piece_text(instruction_part(study, id)->piece, pattern));
}

Cell pattern_count_cell(const PatternChoice *choice, uint64_t count) {
    return choice->traced ? cell_count(count) : CELL_UNKNOWN;
}

Cell pattern_share_cell(const PatternChoice *choice, uint64_t steps) {
    return cell_percent(steps, run_regexps(choice->study->run)->steps);
}

Value subject_value(Arena *arena, const Study *study, const MatchExtent *match) {
    if (match->subject == NO_ID)
        return value_string("subject", "a subject that the trace does not give");
    Text subject = run_text(study->run, match->subject);
    Buffer quoted = {0}, described = {0};
    buffer_add_char(&quoted, '\'');
    buffer_add(&quoted, subject);
    buffer_add_string(&quoted, match->subject_cut ? "' (cut short by V8)" : "'");
    buffer_add_string(&described, "a subject of ");
    subject_add_shape(&described, subject);
    Value value = value_text("subject", arena_keep(arena, &quoted));
    value.for_others = arena_keep(arena, &described);
    return value;
}

void subject_describe(Detail *detail, const char *label, Text work, Value subject) {
    Buffer quoted = {0}, described = {0};
    wording_fill(&quoted, "{work}, on {subject}", VALUES(value_text("work", work), subject),
                 FOR_OWNER);
    wording_fill(&described, "{work}, on {subject}", VALUES(value_text("work", work), subject),
                 FOR_OTHERS);
    detail_add_private(detail, TONE_PLAIN, label, buffer_text(&quoted), buffer_text(&described));
    buffer_free(&quoted);
    buffer_free(&described);
}

Link pattern_link(Arena *arena, const View *view, Text pattern) {
    Buffer where = {0};
    filter_add_equal(&where, "pattern", cell_text(pattern));
    return (Link){
        .view = view->name, .title = pattern, .selection.where = arena_keep(arena, &where)};
}

Link rewrite_link(Arena *arena, const View *view, Text before, Text after) {
    Link link = pattern_link(arena, view, after);
    link.selection_a = pattern_link(arena, view, before).selection;
    link.has_selection_a = true;
    link.title = TEXT("The rewrite");
    link.offer = TEXT("The pattern and its rewrite, side by side");
    return link;
}

Link sequence_link(Arena *arena, const char *kind, Text name) {
    Buffer title = {0};
    disassembly_add_sequence(&title, name, true);
    return (Link){.view = places_view.name,
                  .title = arena_keep(arena, &title),
                  .offer = TEXT("The places where it ran"),
                  .selection.focus = arena_printf(arena, "%s:%.*s", kind, TEXT_ARGS(name)),
                  .narrows = true};
}

Link instruction_link(Arena *arena, Study *study, InstructionId id) {
    const RegexpProfile *profile = regexp_profile(study);
    const Instruction *instruction = study_instruction(study, id);
    const VariantProfile *variant = &profile->variants[instruction->variant];
    Link link = pattern_link(arena, &bytecode_view, profile->patterns[variant->pattern].name);
    link.cursor = arena_printf(arena, "variant=%u pc=%u", variant->number, instruction->pc);
    link.offer = arena_printf(arena, "The listing at 0x%x", instruction->pc);
    return link;
}

Link replay_link(Text pattern, InstructionId start) {
    return (Link){.kind = LINK_PLAYER,
                  .player = &replay_player,
                  .title = TEXT("Replay"),
                  .offer = TEXT("Replay the pattern's worst run"),
                  .selection.focus = pattern,
                  .row = start,
                  .secondary = true,
                  .one_sided = true};
}

void pattern_add_links(Links *links, Text pattern, InstructionId at, const View *from,
                       const View *first) {
    static const struct {
        const View *view;
        const char *offer;
    } ways[] = {
        {&loops_view, "The pattern's loops"},
        {&bytecode_view, "The pattern's listing"},
        {&tree_view, "The sequence tree of this pattern alone"},
    };
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        Link link = pattern_link(&links->arena, ways[i].view, pattern);
        link.offer = text_of(ways[i].offer);
        link.secondary = ways[i].view != first;
        if (ways[i].view != from)
            links_add(links, link);
    }
    links_add(links, replay_link(pattern, at));
}
