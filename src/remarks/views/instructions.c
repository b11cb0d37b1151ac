/* The machine instructions of the scope's functions, summed from their InstructionMix remarks. */
#include "base/number.h"
#include "remarks/views/rows.h"

enum { MNEMONIC, COUNT, PERCENT, BAR };

static const Column columns[] = {
    [MNEMONIC] = {.name = "mnemonic",
                  .heading = "Instruction",
                  .help = "The opcode as the code generator names it",
                  .unit = UNIT_TEXT,
                  .role = ROLE_KEY,
                  .rank = 1},
    [COUNT] = {.name = "count",
               .heading = "Count",
               .help = "How many there are in the code, not how often they run",
               .unit = UNIT_COUNT,
               .role = ROLE_TALLY,
               .rank = 1},
    [PERCENT] = {.name = "percent",
                 .heading = "Share",
                 .help = "Its share of the instructions",
                 .unit = UNIT_PERCENT,
                 .role = ROLE_SHARE,
                 .rank = 2},
    [BAR] =
        {.heading = "", .unit = UNIT_BAR, .role = ROLE_SHARE, .rank = 3, .shown = SHOWN_ON_SCREEN},
};

typedef struct {
    Text mnemonic;
    uint64_t count;
} Entry;

typedef struct {
    ARRAY(Entry) entries;
    KeySet keys;
    uint64_t total;
} Data;

static Cell cell(Table *table, Row row, size_t column) {
    const Data *data = table->data;
    const Entry *entry = &data->entries.items[row];
    if (column == MNEMONIC)
        return cell_text(entry->mnemonic);
    return column == COUNT ? cell_count(entry->count) : cell_percent(entry->count, data->total);
}

static void links(Table *table, Row row, Links *links) {
    Text mnemonic = cell(table, row, MNEMONIC).text, rest = mnemonic;
    text_take_while(&rest, char_is_word);
    if (rest.length)
        return;
    Text where =
        arena_printf(&links->arena, "name=InstructionMix message~\\b%.*s:", TEXT_ARGS(mnemonic));
    links_add(links, (Link){.view = remarks_view.name,
                            .title = mnemonic,
                            .offer = TEXT("The blocks that have it"),
                            .selection.where = where,
                            .narrows = true});
}

/* Equal blocks of one function are one remark, so each record counts. */
static void add_block(Data *data, const Study *study, RemarkId id) {
    const RemarkIndex *index = run_remarks(study->run);
    uint32_t list = study_remark(study, id)->arguments;
    for (size_t i = 0; i < remark_list_length(index, list); i++) {
        const Argument *argument = remark_list_at(index, list, i);
        Text mnemonic = run_text(study->run, argument->key);
        uint64_t count;
        if (!text_take(&mnemonic, "INST_") ||
            !text_to_decimal(run_text(study->run, argument->value), &count))
            continue;
        Row row = KEYSET_ADD(&data->keys, argument->key);
        if (row == data->entries.count)
            ARRAY_PUSH(data->entries, (Entry){mnemonic.length ? mnemonic : TEXT("(unnamed)"), 0});
        data->entries.items[row].count += count * study_tally(study, id)->records;
        data->total += count * study_tally(study, id)->records;
    }
}

static void build(Table *table, const Scope *scope) {
    static const TableOps ops = {.cell = cell, .links = links};
    Scope with_noise = *scope;
    with_noise.hide_noise = false;
    RemarkList list = remarks_select(table, &with_noise);
    Data *data = ARENA_NEW(&table->arena, Data, 1);
    StringId mix = run_find(scope->study->run, "InstructionMix");
    for (size_t i = 0; i < list.count; i++)
        if (study_remark(scope->study, list.ids[i])->name == mix)
            add_block(data, scope->study, list.ids[i]);
    keyset_free(&data->keys);
    arena_adopt(&table->arena, data->entries.items);
    table->ops = &ops;
    table->data = data;
    table->row_count = (Row)data->entries.count;
    table->summary = arena_printf(&table->arena, "%s instruction%s", COUNTED(data->total));
    table->if_empty = TEXT(
        "There are no InstructionMix remarks here. LLVM writes them as it emits machine code.");
    view_rank_by(table, COUNT);
}

const View instructions_view = {
    .name = "instructions",
    .title = "Instruction mix",
    .help = "Machine instructions by opcode. A function that was compiled twice counts twice.",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .build = build,
    .unlisted = true,
    REMARK_VIEW,
};
