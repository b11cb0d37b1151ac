/* Each tight loop once, with what fusing it into one bytecode would save. */
#include "regexps/analysis/cycles.h"
#include "base/number.h"
#include "regexps/parts/pattern_map.h"
#include "regexps/views/disassembly.h"
#include "regexps/views/growth_words.h"
#include "regexps/views/rows.h"

enum { LENGTH, CYCLE, ITERATIONS, STEPS, PERCENT, BAR, PATTERNS, SAVED, FUSABLE };

static const Column columns[] = {
    [LENGTH] = {.name = "length",
                .heading = "Length",
                .help = "Instructions in one iteration",
                .unit = UNIT_PLAIN,
                .role = ROLE_KEY,
                .rank = 6},
    [CYCLE] = {.name = "cycle",
               .heading = "Cycle",
               .help = "Its opcodes from the lowest pc, joined by -->",
               .unit = UNIT_TEXT,
               .role = ROLE_KEY,
               .rank = 1,
               .width = 36},
    [ITERATIONS] = {.name = "iterations",
                    .heading = "Iterations",
                    .help = "Times that it came back to its start",
                    .unit = UNIT_COUNT,
                    .role = ROLE_TALLY,
                    .rank = 4,
                    .better = BETTER_LOWER},
    [STEPS] = {.name = "steps",
               .heading = "Steps",
               .help = "Its iterations times its length",
               .unit = UNIT_COUNT,
               .role = ROLE_TALLY,
               .rank = 1,
               .better = BETTER_LOWER},
    [PERCENT] = STEP_SHARE_COLUMN(1),
    [BAR] = STEP_BAR_COLUMN(7),
    [PATTERNS] = {.name = "patterns",
                  .heading = "Patterns",
                  .help = "The patterns that have it",
                  .unit = UNIT_COUNT,
                  .role = ROLE_TALLY,
                  .rank = 3},
    [SAVED] = {.name = "dispatches_saved",
               .heading = "Saves",
               .help = "The dispatches saved if each iteration were one bytecode",
               .unit = UNIT_COUNT,
               .role = ROLE_TALLY,
               .rank = 2},
    [FUSABLE] =
        {.name = "fusable",
         .heading = "Fusable",
         .help = "In most iterations its instructions are adjacent, with no jump into their middle",
         .unit = UNIT_FLAG,
         .role = ROLE_DESCRIPTION,
         .rank = 2},
};

typedef struct {
    Study *study;
    Cycles cycles;
} Data;

static const Cycle *cycle_at(const Table *table, Row row) {
    return &((const Data *)table->data)->cycles.items[row];
}

static bool is_fusable(const Cycle *cycle) {
    return cycle->by_fusion[FUSION_POSSIBLE] * 2 > cycle->iterations;
}

static Cell cell(Table *table, Row row, size_t column) {
    const Cycle *cycle = cycle_at(table, row);
    uint64_t steps = cycle->iterations * cycle->length;
    switch (column) {
    case LENGTH: return cell_count(cycle->length);
    case CYCLE: return cell_text(cycle->name);
    case ITERATIONS: return cell_count(cycle->iterations);
    case STEPS: return cell_count(steps);
    case PATTERNS: return cell_count(cycle->patterns);
    case SAVED: return cell_count(steps - cycle->iterations);
    case FUSABLE:
        return cycle->by_fusion[FUSION_UNKNOWN] ? CELL_UNKNOWN : cell_boolean(is_fusable(cycle));
    default: return cell_percent(steps, ((const Data *)table->data)->cycles.steps);
    }
}

static void style(Table *table, Row row, size_t column, CellStyle *style) {
    if (column == PERCENT || column == BAR)
        style->tone = tone_of_heat(cell_number(cell(table, row, PERCENT)));
    else if (column == SAVED || column == FUSABLE)
        style->tone = is_fusable(cycle_at(table, row)) ? TONE_ACCENT : TONE_DIM;
}

static void label(Table *table, Row row, Buffer *out) {
    disassembly_add_sequence(out, cycle_at(table, row)->name, true);
}

static void describe(Table *table, Row row, Detail *detail) {
    static const char *const verdicts[FUSION_KINDS] = {
        [FUSION_POSSIBLE] = "could be fused",
        [FUSION_SCATTERED] = "jump between instructions that are not adjacent",
        [FUSION_ENTERED] = "have a jump into their middle",
        [FUSION_UNKNOWN] = "are from a V8 that does not print its jumps",
    };
    Study *study = ((const Data *)table->data)->study;
    const Cycle *cycle = cycle_at(table, row);
    Buffer words = {0};
    detail->complete = true;
    disassembly_add_sequence(&words, cycle->name, false);
    detail_add(detail, TONE_STRONG, "", buffer_text(&words));
    buffer_clear(&words);
    buffer_printf(&words, "%s iteration%s in %s pattern%s", COUNTED(cycle->iterations),
                  COUNTED(cycle->patterns));
    for (Fusion fusion = 0; fusion < FUSION_KINDS; fusion++) {
        uint64_t iterations = cycle->by_fusion[fusion];
        if (iterations)
            buffer_printf(&words, "; %s %s",
                          iterations < cycle->iterations ? GROUPED(iterations) : "all",
                          verdicts[fusion]);
        if (iterations && fusion == FUSION_POSSIBLE)
            buffer_printf(&words, ", which would save %s dispatches",
                          GROUPED(iterations * (cycle->length - 1)));
    }
    detail_printf(detail, TONE_PLAIN, "%s.", buffer_string(&words));
    buffer_free(&words);
    pattern_describe_piece(
        detail, TONE_PLAIN, "Most in: ",
        regexp_profile(study)->patterns[instruction_pattern(study, cycle->hottest)].name,
        instruction_part(study, cycle->hottest)->piece);
}

static void rule(Table *table, Row row, Buffer *out) {
    buffer_add_string(out,
                      is_fusable(cycle_at(table, row)) ? "regexps/fusable-cycle" : "regexps/cycle");
}

static void links(Table *table, Row row, Links *links) {
    links_add(links, sequence_link(&links->arena, "cycle", cycle_at(table, row)->name));
}

static void build(Table *table, const Scope *scope) {
    static const TableOps ops = {.cell = cell,
                                 .style = style,
                                 .label = label,
                                 .describe = describe,
                                 .rule = rule,
                                 .links = links};
    Data *data = ARENA_NEW(&table->arena, Data, 1);
    *data = (Data){scope->study, cycles_count(scope, &table->arena)};
    table->ops = &ops;
    table->data = data;
    table->row_count = data->cycles.count;
    table->label_column = CYCLE;
    table->label_is_sentence = table->wraps_label = true;
    table->empty_is_an_answer = patterns_choose(table, scope).traced;
    uint64_t steps = 0;
    for (Row row = 0; row < table->row_count; row++)
        steps += (uint64_t)cell(table, row, STEPS).integer;
    table->summary =
        arena_printf(&table->arena, "%s cycle%s, with %s of %s steps", COUNTED(table->row_count),
                     GROUPED(steps), GROUPED(data->cycles.steps));
    table->if_empty = arena_printf(
        &table->arena, "No loop of up to %u instructions ran here. --length allows longer ones.",
        run_regexps(scope->study->run)->sequence_length);
    view_rank_by(table, STEPS);
    table->judges_pairs_only = true;
}

const View cycles_view = {
    .name = "cycles",
    .title = "Cycles",
    .help = "The tight loops as they ran, each iteration once. Enter lists the places of one.",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .build = build,
    REGEXP_VIEW,
};
