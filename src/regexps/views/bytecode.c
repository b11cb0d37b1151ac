/* The annotated listing: each instruction with its count, where it went, and its loops. */
#include "base/number.h"
#include "regexps/analysis/operands.h"
#include "regexps/parts/pattern_map.h"
#include "regexps/views/disassembly.h"
#include "regexps/views/growth_words.h"
#include "regexps/views/rows.h"
#include "table/loop_margin.h"
#include "table/shape_pairs.h"

enum { BRANCHES_IN_A_CELL = 4 };
enum { PATTERN, VARIANT, PC, COUNT, PERCENT, BAR, PART, OPCODE, OPERANDS, BRANCHES };

static const Column columns[] = {
    [PATTERN] = PATTERN_COLUMN(4),
    [VARIANT] = VARIANT_COLUMN(2),
    [PC] = PC_COLUMN(1),
    [COUNT] = {.name = "count",
               .heading = "Count",
               .help = "Times that it ran; 0 for one known only from a listing",
               .unit = UNIT_COUNT,
               .role = ROLE_TALLY,
               .rank = 1,
               .better = BETTER_LOWER},
    [PERCENT] = STEP_SHARE_COLUMN(3),
    [PART] = PART_COLUMN(2),
    [BAR] = STEP_BAR_COLUMN(6),
    [OPCODE] = {.name = "opcode",
                .heading = "Instruction",
                .help = "The opcode; on screen with its operands, and how often it jumped",
                .unit = UNIT_TEXT,
                .role = ROLE_DESCRIPTION,
                .rank = 1,
                .width = 52},
    [OPERANDS] =
        {
            .name = "operands",
            .heading = "Operands",
            .help = "Its operands as V8 prints them, in hexadecimal",
            .unit = UNIT_TEXT,
            .role = ROLE_DESCRIPTION,
        },
    [BRANCHES] =
        {
            .name = "branches",
            .heading = "Went to",
            .help = "Where it led and how often, unless always to the next instruction",
            .unit = UNIT_TEXT,
            .role = ROLE_DESCRIPTION,
        },
};

typedef struct {
    PatternChoice choice;
    const LoopNest *nest;
    IdArray ids; /* by row */
    LoopMargin margin;
    Text *branches; /* by row, worded when first asked for */
    uint64_t steps, highest_count;
    bool is_aligned; /* with another run's, to stand side by side */
} Data;

/* The instructions of a variant are consecutive rows. */
static Row row_of(const Data *data, Row neighbour, InstructionId id) {
    const uint32_t *positions = data->choice.profile->positions;
    return neighbour - positions[data->ids.items[neighbour]] + positions[id];
}

typedef struct {
    const Edge *items;
    size_t count;
} Edges;

static Edges edges_from(const Data *data, Row row) {
    const RegexpProfile *profile = data->choice.profile;
    const uint32_t *starts = &profile->edge_starts[data->ids.items[row]];
    return (Edges){profile->edges + starts[0], starts[1] - starts[0]};
}

static uint32_t pc_of(const Data *data, InstructionId id) {
    return study_instruction(data->choice.study, id)->pc;
}

static bool falls_through(const Data *data, Row row, InstructionId target) {
    return instruction_falls_to(data->choice.study, data->ids.items[row], target);
}

/* Neither way is rounded to never or always. */
static double share_of(const Data *data, const Edge *edge) {
    double percent =
        cell_number(cell_percent(edge->count, data->choice.profile->counts[edge->from]));
    return MAX(1, MIN(percent, 99));
}

static Text branches_of(Table *table, Row row) {
    Data *data = table->data;
    Edges edges = edges_from(data, row);
    if (data->branches[row].data || !edges.count ||
        (edges.count == 1 && falls_through(data, row, edges.items->to)))
        return data->branches[row];
    Buffer words = {0};
    for (size_t i = 0; i < MIN(edges.count, BRANCHES_IN_A_CELL); i++) {
        buffer_separate(&words, ", ");
        buffer_printf(&words, "%x", pc_of(data, edges.items[i].to));
        if (edges.count > 1)
            buffer_printf(&words, " %.0f%%", share_of(data, &edges.items[i]));
    }
    if (edges.count > BRANCHES_IN_A_CELL)
        buffer_printf(&words, " and %zu more", edges.count - BRANCHES_IN_A_CELL);
    data->branches[row] = arena_keep(&table->arena, &words);
    return data->branches[row];
}

static Cell cell(Table *table, Row row, size_t column) {
    const Data *data = table->data;
    const PatternChoice *choice = &data->choice;
    InstructionId id = data->ids.items[row];
    const Instruction *instruction = study_instruction(choice->study, id);
    const VariantProfile *variant = &choice->profile->variants[instruction->variant];
    switch (column) {
    case PATTERN: return cell_text(choice->profile->patterns[variant->pattern].name);
    case VARIANT: return cell_count(variant->number);
    case PC: return cell_count(instruction->pc);
    case COUNT: return pattern_count_cell(choice, choice->profile->counts[id]);
    case PERCENT: return pattern_share_cell(choice, choice->profile->counts[id]);
    case BAR: return cell_percent(choice->profile->counts[id], data->highest_count);
    case PART: return instruction_part_cell(choice->study, id);
    case OPCODE: return cell_text(run_text(choice->study->run, instruction->opcode));
    case OPERANDS: return cell_text(instruction_operands(choice->study, id));
    default: return cell_text(branches_of(table, row));
    }
}

static void style(Table *table, Row row, size_t column, CellStyle *style) {
    const Data *data = table->data;
    uint64_t count = data->choice.profile->counts[data->ids.items[row]];
    style->blank = (column == BRANCHES && !branches_of(table, row).data) ||
                   (column == PERCENT && !count) ||
                   (column == PART && cell(table, row, PART).type == CELL_NULL);
    if (column == PC || (!count && data->choice.traced))
        style->tone = TONE_DIM;
    else if (column == PART)
        style->tone = TONE_ACCENT;

    else if (column == COUNT || column == PERCENT || column == BAR || column == OPCODE)
        style->tone = tone_of_heat(cell_number(cell_percent(count, data->steps)));
}

/* Operands name the target of a single jump, which then needs only its share. */
static void label(Table *table, Row row, Buffer *out) {
    const Data *data = table->data;
    const Instruction *instruction = study_instruction(data->choice.study, data->ids.items[row]);
    Edges edges = edges_from(data, row);
    disassembly_add(out, data->choice.study, data->ids.items[row]);
    size_t jumps = 0;
    for (size_t i = 0; i < edges.count; i++)
        jumps += !falls_through(data, row, edges.items[i].to);
    bool names_targets = instruction->role == OPCODE_BACKTRACK || jumps > 1,
         is_conditional =
             instruction->role != OPCODE_SCAN &&
             !text_contains(instruction_opcode(data->choice.study, data->ids.items[row]), "Go");
    for (size_t i = 0; i < MIN(edges.count, BRANCHES_IN_A_CELL); i++) {
        if (falls_through(data, row, edges.items[i].to))
            continue;
        if (names_targets)
            buffer_printf(out, "  → 0x%x", pc_of(data, edges.items[i].to));
        if (edges.count > 1)
            buffer_printf(out, "%s%.0f%%", names_targets ? " " : "  ",
                          share_of(data, &edges.items[i]));
        else if (is_conditional && !names_targets)
            buffer_add_string(out, "  100%");
    }
    buffer_add_string(out, edges.count > BRANCHES_IN_A_CELL ? " …" : "");
}

/* The instruction without the addresses that it jumps to. */
static void shape(Table *table, Row row, Buffer *out) {
    const Data *data = table->data;
    Buffer whole = {0};
    disassembly_add(&whole, data->choice.study, data->ids.items[row]);
    for (Text rest = buffer_text(&whole); rest.length; text_take_while(&rest, char_is_hex))
        buffer_add(out, text_take_field(&rest, "→ 0x"));
    buffer_free(&whole);
}

static void describe(Table *table, Row row, Detail *detail) {
    const Data *data = table->data;
    Study *study = data->choice.study;
    InstructionId id = data->ids.items[row];
    uint64_t count = data->choice.profile->counts[id];
    detail->complete = true;
    pattern_describe_piece(detail, TONE_STRONG, "", cell(table, row, PATTERN).text,
                           instruction_part(study, id)->piece);
    if (!count)
        detail_printf(detail, TONE_DIM, "%s",
                      data->choice.traced ? "It never ran."
                                          : "A listing alone does not say what ran.");
    Edges edges = edges_from(data, row);
    for (const Edge *edge = edges.items; edge < edges.items + edges.count; edge++)
        detail_printf(detail, TONE_PLAIN, "%5.1f%% → 0x%x %s, %s time%s",
                      (double)edge->count * 100 / (double)count, pc_of(data, edge->to),
                      instruction_opcode(study, edge->to).data, COUNTED(edge->count));
    if (data->nest->innermost[id] != NO_ID) {
        const Loop *loop = &data->nest->loops[data->nest->innermost[id]];
        detail_printf(detail, TONE_DIM, "In the loop at 0x%x, depth %u: %s iteration%s, %s step%s",
                      pc_of(data, loop->head), loop->depth, COUNTED(loop->iterations),
                      COUNTED(loop->steps));
    }
}

static void rule(Table *table, Row row, Buffer *out) {
    buffer_printf(out, "regexps/%s", cell(table, row, OPCODE).text.data);
}

/* Where the instruction jumped, the most taken first, and then where it only could have. */
static void find_targets(const Data *data, Row row, IdArray *targets) {
    Edges edges = edges_from(data, row);
    for (size_t i = 0; i < edges.count; i++)
        if (!falls_through(data, row, edges.items[i].to))
            ARRAY_PUSH(*targets, edges.items[i].to);
    InstructionId labels[LABELS_MOST];
    size_t count = instruction_labels(data->choice.study, data->ids.items[row], labels);
    for (size_t i = 0; i < count; i++) {
        bool known = false;
        ARRAY_EACH(target, *targets)
            known |= *target == labels[i];
        if (!known)
            ARRAY_PUSH(*targets, labels[i]);
    }
}

static void links(Table *table, Row row, Links *links) {
    const Data *data = table->data;
    const Study *study = data->choice.study;
    Edges edges = edges_from(data, row);
    IdArray targets = {0};
    find_targets(data, row, &targets);
    ARRAY_EACH(target, targets) {
        uint64_t taken = 0;
        for (size_t i = 0; i < edges.count; i++)
            taken += edges.items[i].to == *target ? edges.items[i].count : 0;
        Text offer = arena_printf(
            &links->arena, "0x%x %s, taken %s time%s", pc_of(data, *target),
            run_text(study->run, study_instruction(study, *target)->opcode).data, COUNTED(taken));
        links_add(links,
                  (Link){.kind = LINK_ROW, .row = row_of(data, row, *target), .offer = offer});
    }
    ARRAY_FREE(targets);
    pattern_add_links(links, cell(table, row, PATTERN).text, data->ids.items[row], &bytecode_view,
                      NULL);
}

static void margin(Table *table, Row row, Row cursor, Buffer *out) {
    const Data *data = table->data;
    IdArray targets = {0};
    find_targets(data, cursor, &targets);
    Row target = targets.count ? row_of(data, cursor, targets.items[0]) : NO_ROW;
    ARRAY_FREE(targets);
    loop_margin_add(out, &data->margin, table, row, cursor, target);
}

static void match(Table *a, Table *b, Row *partners, const Cancel *cancel) {
    (void)cancel;
    Data *in_a = a->data, *in_b = b->data;
    in_a->is_aligned = in_b->is_aligned = in_a->is_aligned && in_b->is_aligned;
    if (in_a->is_aligned)
        shape_pairs_find(a, b, partners);
}

/* Aligned rows need not be the same instruction. */
static uint64_t content(Table *table, Row row) {
    Buffer text = {0};
    if (((const Data *)table->data)->is_aligned)
        shape(table, row, &text);
    uint64_t hash = text_hash(buffer_text(&text));
    buffer_free(&text);
    return hash;
}

/* After a rewrite, the same opcodes pair in order. */
static bool key(Table *table, Row row, unsigned round, Buffer *out) {
    const Data *data = table->data;
    uint32_t pattern = instruction_pattern(data->choice.study, data->ids.items[row]);
    pattern_add_key(out, &data->choice, &data->choice.profile->patterns[pattern]);
    table_key_add(out, cell(table, row, OPCODE));
    if (round <= 1) {
        table_key_add(out, cell(table, row, PC));
        table_key_add(out, cell(table, row, OPERANDS));
    }
    if (round == 0)
        table_key_add(out, cell(table, row, VARIANT));
    return round <= 2 && !data->is_aligned;
}

static void lay_out_loops(Table *table, Data *data) {
    const LoopNest *nest = data->nest;
    MarginLoop *loops = ARENA_NEW(&table->arena, MarginLoop, nest->count);
    for (uint32_t id = 0; id < nest->count; id++)
        loops[id] = (MarginLoop){nest->loops[id].parent, (double)nest->loops[id].own_steps};
    uint32_t *row_loops = ARENA_NEW(&table->arena, uint32_t, table->row_count);
    for (Row row = 0; row < table->row_count; row++)
        row_loops[row] = nest->innermost[data->ids.items[row]];
    data->margin = (LoopMargin){loops, nest->count, row_loops};
    loop_margin_lay_out(&data->margin, table);
}

static void add_instructions(Table *table, Data *data) {
    const RegexpProfile *profile = data->choice.profile;
    for (uint32_t i = 0; i < data->choice.count; i++) {
        const PatternProfile *pattern = &profile->patterns[data->choice.patterns[i]];
        data->steps += pattern->steps;
        for (uint32_t number = 0; number < pattern->variant_count; number++) {
            const VariantProfile *variant =
                &profile
                     ->variants[pattern_variants(&data->choice, data->choice.patterns[i])[number]];
            for (uint32_t position = 0; position < variant->length; position++)
                ARRAY_PUSH(data->ids, variant->code[position]);
        }
    }
    arena_adopt(&table->arena, data->ids.items);
    table->row_count = (Row)data->ids.count;
    for (Row row = 0; row < table->row_count; row++) {
        if (profile->counts[data->ids.items[row]] > data->highest_count) {
            data->highest_count = profile->counts[data->ids.items[row]];
            table->first_cursor = table->hottest = row;
        }
    }
}

static void build(Table *table, const Scope *scope) {
    static const TableOps ops = {.cell = cell,
                                 .style = style,
                                 .label = label,
                                 .shape = shape,
                                 .describe = describe,
                                 .rule = rule,
                                 .links = links,
                                 .margin = margin,
                                 .match = match,
                                 .content = content,
                                 .key = key};
    Data *data = ARENA_NEW(&table->arena, Data, 1);
    data->choice = patterns_choose(table, scope);
    data->nest = loop_nest_unless_cancelled(scope->study, scope->cancel);
    if (data->nest) {
        add_instructions(table, data);
        lay_out_loops(table, data);
    }
    data->branches = ARENA_NEW(&table->arena, Text, table->row_count);
    table->ops = &ops;
    table->data = data;
    table->label_column = OPCODE;
    table->main_column = COUNT;
    table->judges_pairs_only = true;
    table->has_heat_strip = true;
    data->is_aligned = scope->browsing && data->choice.single;
    if (data->choice.count == 1)
        table->subject = data->choice.profile->patterns[data->choice.patterns[0]].name;
    table->summary = arena_printf(&table->arena, "%s instruction%s", COUNTED(table->row_count));
    view_show_if(table, PATTERN, data->choice.count > 1);
    view_show_if(table, VARIANT, data->choice.has_variants);
}

const View bytecode_view = {
    .name = "bytecode",
    .title = "Bytecode",
    .help = "The listing, with loop brackets and the selected jump in the margin. Enter follows a "
            "jump, and q comes back.",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .build = build,
    .is_listing = true,
    REGEXP_VIEW,
};
