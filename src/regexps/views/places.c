/* Where one sequence ran. The focus is "rotated:", "cycle:" or "in order:", and the sequence's
 * name. */
#include "base/number.h"
#include "regexps/analysis/sequences.h"
#include "regexps/views/rows.h"

enum { PATTERN, VARIANT, PC, PART, COUNT, PERCENT, BAR, LOOPS };

static const Column columns[] = {
    [PATTERN] = PATTERN_COLUMN(1),
    [VARIANT] = VARIANT_COLUMN(2),
    [PC] = PC_COLUMN(1),
    [PART] = PART_COLUMN(2),
    [COUNT] = {.name = "count",
               .heading = "Count",
               .help = "Times that the sequence started here",
               .unit = UNIT_COUNT,
               .role = ROLE_TALLY,
               .rank = 1},
    [PERCENT] = {.name = "percent",
                 .heading = "Share",
                 .help = "Its share of the sequence's count",
                 .unit = UNIT_PERCENT,
                 .role = ROLE_SHARE,
                 .rank = 2},
    [BAR] = STEP_BAR_COLUMN(4),
    [LOOPS] = {.name = "loops",
               .heading = "Looped",
               .help = "Times that it led back to its start",
               .unit = UNIT_COUNT,
               .role = ROLE_TALLY,
               .rank = 3},
};

typedef struct {
    PatternChoice choice;
    SequencePlaces places;
    uint64_t total;
} Data;

static Cell cell(Table *table, Row row, size_t column) {
    const Data *data = table->data;
    const SequencePlace *place = &data->places.items[row];
    const Instruction *start = study_instruction(data->choice.study, place->start);
    const VariantProfile *variant = &data->choice.profile->variants[start->variant];
    switch (column) {
    case PATTERN: return cell_text(data->choice.profile->patterns[variant->pattern].name);
    case VARIANT: return cell_count(variant->number);
    case PC: return cell_count(start->pc);
    case PART: return instruction_part_cell(data->choice.study, place->start);
    case COUNT: return cell_count(place->count);
    case LOOPS: return cell_count(place->loops);
    default: return cell_percent(place->count, data->total);
    }
}

static void links(Table *table, Row row, Links *links) {
    const Data *data = table->data;
    links_add(links,
              instruction_link(&links->arena, data->choice.study, data->places.items[row].start));
    pattern_add_links(links, cell(table, row, PATTERN).text, data->places.items[row].start,
                      &bytecode_view, NULL);
}

static bool key(Table *table, Row row, unsigned round, Buffer *out) {
    const Data *data = table->data;
    uint32_t pattern = instruction_pattern(data->choice.study, data->places.items[row].start);
    pattern_add_key(out, &data->choice, &data->choice.profile->patterns[pattern]);
    table_key_add(out, cell(table, row, VARIANT));
    table_key_add(out, cell(table, row, PC));
    return round == 0;
}

static void build(Table *table, const Scope *scope) {
    static const TableOps ops = {.cell = cell, .links = links, .key = key};
    Text name = scope->focus;
    Text kind = text_take_field(&name, ":");
    SequenceStyle style = SEQUENCES_IN_ORDER;
    if (text_is(kind, "rotated"))
        style = SEQUENCES_ROTATED;
    else if (text_is(kind, "cycle"))
        style = SEQUENCES_CYCLES;
    Data *data = ARENA_NEW(&table->arena, Data, 1);
    data->choice = patterns_choose(table, scope);
    data->places = sequence_places(scope, style, name);
    arena_adopt(&table->arena, data->places.items);
    ARRAY_EACH(place, data->places)
        data->total += place->count;
    table->ops = &ops;
    table->data = data;
    table->row_count = (Row)data->places.count;
    table->summary = arena_printf(&table->arena, "%s place%s", COUNTED(table->row_count));
    view_show_if(table, VARIANT, data->choice.has_variants);
    view_rank_by(table, COUNT);
}

const View places_view = {
    .name = "places",
    .title = "Places",
    .help = "The instructions at which a sequence started. Enter opens the listing there.",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .build = build,
    .unlisted = true,
    .needs_focus = true,
    REGEXP_VIEW,
};
