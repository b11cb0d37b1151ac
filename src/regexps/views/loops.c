/* The loops of each pattern's bytecode, nested. The browser heads them with their pattern. */
#include "base/number.h"
#include "base/sort.h"
#include "regexps/parts/pattern_map.h"
#include "regexps/views/caller_cells.h"
#include "regexps/views/disassembly.h"
#include "regexps/views/growth_words.h"
#include "regexps/views/rows.h"

enum {
    PATTERN,
    VARIANT,
    PC,
    OPCODE,
    PART,
    INSTRUCTIONS,
    ENTRIES,
    ITERATIONS,
    PER_ENTRY,
    OWN_STEPS,
    STEPS,
    PERCENT,
    BAR,
    DEPTH
};

enum { DEPTH_SHOWN_ABOVE = 4 }; /* past this, a narrow screen indents no further */

static const Column columns[] = {
    [PATTERN] = PATTERN_COLUMN(0),
    [VARIANT] = VARIANT_COLUMN(4),
    [PC] = PC_COLUMN(3),
    [PART] = PART_COLUMN(0),
    [OPCODE] = {.name = "opcode",
                .heading = "Loop",
                .help = "The instruction at the loop's head; on screen its part, if known",
                .unit = UNIT_TEXT,
                .role = ROLE_DESCRIPTION,
                .rank = 1,
                .width = 28},
    [INSTRUCTIONS] = {.name = "instructions",
                      .heading = "Instructions",
                      .help = "Instructions in the loop, inner loops included",
                      .unit = UNIT_COUNT,
                      .role = ROLE_MEASURE,
                      .rank = 6},
    [ENTRIES] = {.name = "entries",
                 .heading = "Entries",
                 .help = "Jumps into the loop from outside",
                 .unit = UNIT_COUNT,
                 .role = ROLE_TALLY,
                 .rank = 4},
    [ITERATIONS] = {.name = "iterations",
                    .heading = "Iterations",
                    .help = "Jumps to its head from inside",
                    .unit = UNIT_COUNT,
                    .role = ROLE_TALLY,
                    .rank = 2,
                    .better = BETTER_LOWER},
    [PER_ENTRY] = {.name = "iterations_per_entry",
                   .heading = "Per entry",
                   .help = "Iterations for each entry",
                   .unit = UNIT_RATIO,
                   .role = ROLE_RATE,
                   .rank = 5},
    [OWN_STEPS] = {.name = "own_steps",
                   .heading = "Own steps",
                   .help = "Steps outside its inner loops, which say how hot it is",
                   .unit = UNIT_COUNT,
                   .role = ROLE_TALLY,
                   .rank = 2,
                   .better = BETTER_LOWER},
    [STEPS] = {.name = "steps",
               .heading = "Steps",
               .help = "Executions of its instructions, inner loops included",
               .unit = UNIT_COUNT,
               .role = ROLE_TALLY,
               .rank = 1,
               .better = BETTER_LOWER},
    [PERCENT] = STEP_SHARE_COLUMN(2),
    [BAR] = STEP_BAR_COLUMN(5),
    [DEPTH] = {.name = "depth",
               .heading = "Depth",
               .help = "1 for an outermost loop",
               .unit = UNIT_PLAIN,
               .role = ROLE_DESCRIPTION},
};

typedef struct {
    const PatternProfile *pattern;
    const Loop *loop; /* NULL for a pattern's heading */
} Entry;

typedef struct {
    PatternChoice choice;
    ARRAY(Entry) entries;
} Data;

static const Entry *entry_at(const Table *table, Row row) {
    return &((const Data *)table->data)->entries.items[row];
}

static Study *study_of(const Table *table) {
    return ((const Data *)table->data)->choice.study;
}

static InstructionPart part_at(const Table *table, Row row) {
    Study *study = study_of(table);
    return loop_part(study, (uint32_t)(entry_at(table, row)->loop - loop_nest(study)->loops));
}

static Cell cell(Table *table, Row row, size_t column) {
    const PatternChoice *choice = &((const Data *)table->data)->choice;
    const Entry *entry = entry_at(table, row);
    const Loop *loop = entry->loop;
    uint64_t steps = loop ? loop->steps : entry->pattern->steps;
    if (column == PATTERN)
        return cell_text(entry->pattern->name);
    if (column == STEPS || column == PERCENT || column == BAR)
        return column == STEPS ? cell_count(steps) : pattern_share_cell(choice, steps);
    if (!loop)
        return CELL_UNKNOWN;
    const Instruction *head = study_instruction(choice->study, loop->head);
    switch (column) {
    case VARIANT: return cell_count(choice->profile->variants[head->variant].number);
    case PC: return cell_count(head->pc);
    case OPCODE: return cell_text(run_text(choice->study->run, head->opcode));
    case PART: return cell_text(piece_text(part_at(table, row).piece, entry->pattern->name));
    case INSTRUCTIONS: return cell_count(loop->instructions);
    case OWN_STEPS: return cell_count(loop->own_steps);
    case ENTRIES: return cell_count(loop->entries);
    case ITERATIONS: return cell_count(loop->iterations);
    case PER_ENTRY:
        return loop->entries ? cell_real((double)loop->iterations / (double)loop->entries)
                             : CELL_UNKNOWN;
    default: return cell_count(loop->depth);
    }
}

static void style(Table *table, Row row, size_t column, CellStyle *style) {
    const Entry *entry = entry_at(table, row);
    if (!entry->loop) {
        style->blank = cell(table, row, column).type == CELL_NULL;
        style->tone = growth_is_superlinear(&entry->pattern->growth) ? TONE_BAD : TONE_STRONG;
    } else if (column == PERCENT || column == BAR) {
        style->tone = tone_of_heat(cell_number(cell(table, row, PERCENT)));
    }
}

static void label(Table *table, Row row, Buffer *out) {
    const Entry *entry = entry_at(table, row);
    if (!entry->loop) {
        buffer_add(out, entry->pattern->name);
        if (growth_is_superlinear(&entry->pattern->growth))
            buffer_printf(out, "  (%s)", growth_name(entry->pattern->growth.class));
        return;
    }
    if (entry->loop->depth > DEPTH_SHOWN_ABOVE)
        buffer_printf(out, "(%u) ", entry->loop->depth);
    InstructionPart part = part_at(table, row);
    if (part.duty == DUTY_SEARCH) {
        buffer_add_string(out, entry->loop->parent == NO_ID ? "search for a start"
                                                            : "backtrack to the search");
    } else if (piece_is_known(part.piece)) {
        buffer_add_string(out, part.duty == DUTY_REPEAT ? "" : "backtrack ");
        buffer_add(out, piece_text(part.piece, entry->pattern->name));
    } else {
        buffer_printf(out, "at %s", cell(table, row, OPCODE).text.data);
    }
}

static void describe(Table *table, Row row, Detail *detail) {
    const Entry *entry = entry_at(table, row);
    Study *study = study_of(table);
    const Loop *loop = entry->loop;
    detail->complete = true;
    if (!loop) {
        growth_describe(detail, "", study, entry->pattern);
        return;
    }
    Buffer words = {0};
    pattern_describe_piece(detail, TONE_STRONG, "", entry->pattern->name,
                           part_at(table, row).piece);
    Blame blame = worst_blame(study, entry->pattern);
    bool is_superlinear = growth_is_superlinear(&entry->pattern->growth);
    if (is_superlinear)
        detail_add(detail, TONE_BAD,
                   "Growth: ", growth_verdict(&detail->arena, entry->pattern, &blame));
    buffer_printf(
        &words,
        "%s iteration%s after %s %s, over %s instruction%s from 0x%x to 0x%x. %s of its %s steps "
        "are outside inner loops.",
        COUNTED(loop->iterations), GROUPED(loop->entries), loop->entries == 1 ? "entry" : "entries",
        COUNTED(loop->instructions), study_instruction(study, loop->head)->pc,
        study_instruction(study, loop->last)->pc, GROUPED(loop->own_steps), GROUPED(loop->steps));
    detail_add(detail, TONE_PLAIN, "Loop: ", buffer_text(&words));
    buffer_clear(&words);
    buffer_printf(&words, "0x%x ", study_instruction(study, loop->hottest)->pc);
    disassembly_add(&words, study, loop->hottest);
    buffer_printf(&words, ", %s time%s", COUNTED(regexp_profile(study)->counts[loop->hottest]));
    detail_add(detail, TONE_PLAIN, "Hottest: ", buffer_text(&words));
    if (is_superlinear)
        detail_add_advice(detail, growth_advice(&detail->arena, study, entry->pattern, &blame));
    buffer_free(&words);
}

static SourcePlace place(Table *table, Row row) {
    return caller_place(study_of(table), entry_at(table, row)->pattern->name);
}

static void rule(Table *table, Row row, Buffer *out) {
    if (entry_at(table, row)->loop)
        buffer_add_string(out, "regexps/loop");
    else
        growth_add_rule(out, study_of(table), entry_at(table, row)->pattern);
}

static void links(Table *table, Row row, Links *links) {
    const Entry *entry = entry_at(table, row);
    if (entry->loop)
        links_add(links, instruction_link(&links->arena, study_of(table), entry->loop->head));
    pattern_add_links(links, entry->pattern->name, entry->loop ? entry->loop->head : NO_ID,
                      &loops_view, entry->loop ? NULL : &bytecode_view);
}

/* A rewritten or recompiled pattern has its loops at other offsets. */
static bool key(Table *table, Row row, unsigned round, Buffer *out) {
    pattern_add_key(out, &((const Data *)table->data)->choice, entry_at(table, row)->pattern);
    table_key_add(out, cell(table, row, OPCODE));
    if (round <= 1)
        table_key_add(out, cell(table, row, PC));
    if (round == 0)
        table_key_add(out, cell(table, row, VARIANT));
    return round <= 2;
}

static void rank_stops(Table *table, const Data *data) {
    uint64_t *keys = MEMORY_NEW(uint64_t, table->row_count);
    for (Row row = 0; row < table->row_count; row++) {
        if (data->entries.items[row].loop) {
            keys[table->stops.count] = ~data->entries.items[row].loop->own_steps;
            ARRAY_PUSH(table->stops, row);
        }
    }
    sort_by_keys(table->stops.items, keys, table->stops.count);
    free(keys);
    table->hottest = table->stops.count ? table->stops.items[0] : NO_ROW;
    table->first_cursor = data->choice.single ? table->hottest : NO_ROW;
}

static void add_loops(Table *table, const Scope *scope, Data *data) {
    const LoopNest *nest = loop_nest_unless_cancelled(scope->study, scope->cancel);
    if (!nest)
        return;
    bool has_headings = scope->browsing && !data->choice.single;
    Row *rows = MEMORY_NEW(Row, nest->count), heading = NO_ROW;
    IdArray parents = {0};
    for (uint32_t i = 0; i < nest->count && !cancel_at_step(scope->cancel, i); i++) {
        const Loop *loop = &nest->loops[i];
        uint32_t owner = instruction_pattern(scope->study, loop->head);
        const PatternProfile *pattern = &data->choice.profile->patterns[owner];
        if (!scope_has_fact(scope, owner))
            continue;
        if (has_headings &&
            (!data->entries.count || ARRAY_LAST(data->entries).pattern != pattern)) {
            heading = (Row)data->entries.count;
            ARRAY_PUSH(data->entries, (Entry){pattern, NULL});
            ARRAY_PUSH(parents, NO_ROW);
        }
        rows[i] = (Row)data->entries.count;
        ARRAY_PUSH(data->entries, (Entry){pattern, loop});
        ARRAY_PUSH(parents, loop->parent == NO_ID ? heading : rows[loop->parent]);
    }
    free(rows);
    arena_adopt(&table->arena, data->entries.items);
    table->parents = arena_adopt(&table->arena, parents.items);
    table->row_count = (Row)data->entries.count;
}

static void build(Table *table, const Scope *scope) {
    static const TableOps ops = {.cell = cell,
                                 .style = style,
                                 .label = label,
                                 .describe = describe,
                                 .place = place,
                                 .rule = rule,
                                 .links = links,
                                 .key = key};
    Data *data = ARENA_NEW(&table->arena, Data, 1);
    data->choice = patterns_choose(table, scope);
    add_loops(table, scope, data);
    rank_stops(table, data);
    table->ops = &ops;
    table->data = data;
    table->label_column = OPCODE;
    table->unfolded_depth = UINT32_MAX;
    table->empty_is_an_answer = data->choice.traced;
    table->summary = arena_printf(&table->arena, "%s loop%s", COUNTED(table->stops.count));
    table->if_empty = TEXT("No jump led back to an earlier instruction here. v shows the listing.");
    view_show_if(table, VARIANT, data->choice.has_variants);
    view_rank_by(table, STEPS);
    table->judges_pairs_only = true;
}

const View loops_view = {
    .name = "loops",
    .title = "Loops",
    .help = "Bytecode loops, from the jumps really taken. H, ] and [ rank them by their steps "
            "outside inner loops.",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .build = build,
    REGEXP_VIEW,
};
