/* The machine code that ran. A routine is disassembled when a cell of it is first asked for. */
#include "base/display.h"
#include "base/number.h"
#include "base/path.h"
#include "hotspots/causes/causes.h"
#include "hotspots/compiler_words.h"
#include "hotspots/views/assembly_pairs.h"
#include "hotspots/views/assembly_rows.h"
#include "hotspots/views/hot_line.h"
#include "profile/repeats.h"
#include "profile/routine_code.h"

#include <inttypes.h>

enum { BINARY, SYMBOL, FUNCTION, ADDRESS, INSTRUCTION, SAMPLES, TIME, BAR, FILE_NAME, LINE, LOOP };

static const Column columns[] = {
    [BINARY] = BINARY_COLUMN(ROLE_KEY, 0),
    [SYMBOL] = PROFILED_SYMBOL_COLUMN,
    [FUNCTION] = PROFILED_FUNCTION_COLUMN(0),
    [ADDRESS] = {.name = "address",
                 .heading = "Address",
                 .help = "As objdump shows it",
                 .unit = UNIT_HEX,
                 .role = ROLE_KEY,
                 .rank = 2},
    [INSTRUCTION] = {.name = "instruction",
                     .heading = "Instruction",
                     .help = "With names for what it calls, and for global variables",
                     .unit = UNIT_TEXT,
                     .role = ROLE_DESCRIPTION,
                     .rank = 1,
                     .width = 44},
    [SAMPLES] = SAMPLES_COLUMN(5, ROLE_TALLY),
    [TIME] = SHARE_COLUMN("Its share of the profile, as recorded: a sample lands after the "
                          "instruction that took the time"),
    [BAR] = TIME_BAR_COLUMN(3),
    [FILE_NAME] = CODE_FILE_COLUMN(
        ROLE_DESCRIPTION, 0,
        "The source file of the innermost inlined call; null without debug information"),
    [LINE] = CODE_LINE_COLUMN(ROLE_DESCRIPTION, 0),
    [LOOP] = {.name = "loop",
              .heading = "Loop",
              .help = "The address at which its innermost loop starts; null outside loops",
              .unit = UNIT_HEX,
              .role = ROLE_DESCRIPTION},
};

typedef struct {
    Study *study;
    const ProfileIndex *index;
    CodeRows rows;
    Text *texts; /* by row, worded when first asked for */
    bool is_browsed;
} Data;

static const CodeRow *row_at(const Table *table, Row row) {
    return &((const Data *)table->data)->rows.rows[row];
}

static Study *study_of(const Table *table) {
    return ((const Data *)table->data)->study;
}

static const Routine *routine_at(const Table *table, Row row) {
    return &((const Data *)table->data)->index->routines.items[row_at(table, row)->routine];
}

static const RoutineCode *code_at(const Table *table, Row row) {
    return routine_code(study_of(table), row_at(table, row)->routine);
}

static Time time_at(const Table *table, Row row) {
    const CodeRow *own = row_at(table, row);
    return own->kind == CODE_ROW_INSTRUCTION ? code_at(table, row)->samples[own->instruction].time
                                             : (Time){0};
}

static CodePlace innermost_place(const Table *table, Row row) {
    const Stretch *stretch =
        routine_stretch(routine_at(table, row), row_at(table, row)->instruction);
    return stretch ? stretch->place : NO_CODE_PLACE;
}

static OwnFrame frame_at(const Table *table, Row row) {
    return own_frame_at(study_of(table), routine_at(table, row), row_at(table, row)->instruction);
}

static SourcePlace place(Table *table, Row row) {
    return code_source_place(study_of(table), routine_at(table, row)->function,
                             frame_at(table, row).place);
}

static LoopOutcome outcome_at(Table *table, Row row) {
    const Routine *routine = routine_at(table, row);
    uint32_t judged =
        judged_loop_of(study_of(table), routine, routine->loops[row_at(table, row)->instruction]);
    return loop_outcome(&table->arena, study_of(table), judged);
}

static void add_source(Table *table, Row row, Buffer *out) {
    const Run *run = study_of(table)->run;
    CodePlace at = frame_at(table, row).place;
    Text text = text_trim(source_place_text(place(table, row)));
    if (!text.length ||
        at.file != run_timing(run)->functions.items[routine_at(table, row)->function].start.file)
        buffer_printf(out, "%.*s:", TEXT_ARGS(path_ending(run_text(run, at.file), 1)));
    buffer_printf(out, "%u  ", at.line);
    display_expand_tabs(out, text);
}

static Text text_at(Table *table, Row row) {
    Data *data = table->data;
    const CodeRow *own = row_at(table, row);
    if (data->texts[row].data)
        return data->texts[row];
    Buffer text = {0};
    switch (own->kind) {
    case CODE_ROW_INSTRUCTION:
        routine_code_add_text(&text, data->study, code_at(table, row), own->instruction);
        break;
    case CODE_ROW_FUNCTION:
        buffer_add(&text, study_readable(data->study, routine_at(table, row)->symbols[0]));
        break;
    case CODE_ROW_SOURCE: add_source(table, row, &text); break;
    case CODE_ROW_VERDICT: {
        LoopOutcome outcome = outcome_at(table, row);
        buffer_printf(&text, "%s %s", outcome.is_vectorized ? "✓" : "✗", outcome.words.data);
        break;
    }
    }
    data->texts[row] = arena_keep(&table->arena, &text);
    return data->texts[row];
}

static Cell loop_cell(const Table *table, Row row) {
    const Routine *routine = routine_at(table, row);
    uint32_t loop = routine->loops[row_at(table, row)->instruction];
    return loop == NO_ID
               ? CELL_UNKNOWN
               : cell_count(
                     code_at(table, row)->instructions.items[routine->loop_heads[loop]].address);
}

static Cell cell(Table *table, Row row, size_t column) {
    const Data *data = table->data;
    const Run *run = data->study->run;
    const TimedFunction *function =
        &data->index->timing.functions.items[routine_at(table, row)->function];
    switch (column) {
    case BINARY: return cell_text(run_text(run, function->binary));
    case SYMBOL: return cell_text(run_text(run, function->symbol));
    case FUNCTION: return cell_text(study_readable(data->study, function->symbol));
    case ADDRESS:
        return cell_count(
            code_at(table, row)->instructions.items[row_at(table, row)->instruction].address);
    case INSTRUCTION: return cell_text(text_at(table, row));
    case SAMPLES: return cell_count(time_at(table, row).samples);
    case TIME: return cell_real(time_percent(run, time_at(table, row)));
    case BAR: return time_bar_cell(time_at(table, row), data->rows.most_weight);
    case FILE_NAME: return code_file_cell(run, innermost_place(table, row));
    case LINE: return code_line_cell(innermost_place(table, row));
    default: return loop_cell(table, row);
    }
}

static void style(Table *table, Row row, size_t column, CellStyle *style) {
    CodeRowKind kind = row_at(table, row)->kind;
    style->spans_row = kind != CODE_ROW_INSTRUCTION;
    style->blank = (column == ADDRESS && kind != CODE_ROW_INSTRUCTION) ||
                   ((column == SAMPLES || column == TIME) && !time_at(table, row).samples);
    if (kind == CODE_ROW_FUNCTION)
        style->tone = TONE_STRONG;
    else if (kind == CODE_ROW_VERDICT)
        style->tone = text_starts(text_at(table, row), "✓") ? TONE_GOOD : TONE_WARM;
    else if (kind == CODE_ROW_SOURCE)
        style->tone = TONE_ACCENT;
    else if (column == ADDRESS || !time_at(table, row).samples)
        style->tone = TONE_DIM;
    else
        style->tone = tone_of_heat(cell(table, row, TIME).real);
}

static const Diagnosis *blame_at(const Table *table, Row row) {
    const CodeRow *own = row_at(table, row);
    return own->kind == CODE_ROW_INSTRUCTION
               ? diagnosis_at(study_of(table), own->routine, own->instruction)
               : NULL;
}

static void label(Table *table, Row row, Buffer *out) {
    enum { MNEMONIC_WIDTH = 7 };
    Text text = text_at(table, row);
    if (row_at(table, row)->kind == CODE_ROW_INSTRUCTION) {
        Text mnemonic = text_take_field(&text, " ");
        buffer_printf(out, "%-*.*s ", text.length ? MNEMONIC_WIDTH : 0, TEXT_ARGS(mnemonic));
    }
    buffer_add(out, text);
    if (blame_at(table, row))
        buffer_printf(out, "  ◄ %.*s", TEXT_ARGS(diagnosis_rule(blame_at(table, row))));
}

/* The sizes of memory operands go first, and then the spaces that can be spared. */
static void shorten(Text label, size_t width, Buffer *out) {
    Buffer operands = {0};
    Text rest = label, mnemonic = text_take_field(&rest, " ");
    rest = text_trim(rest);
    size_t padding = label.length - mnemonic.length - rest.length;
    while (rest.length) {
        Text word = text_take_field(&rest, " ");
        if (!word_is_among(word, "byte word dword qword tbyte xword xmmword ymmword zmmword"))
            buffer_printf(&operands, "%.*s%s", TEXT_ARGS(word), rest.length ? " " : "");
    }
    bool fits = mnemonic.length + padding + display_width(buffer_text(&operands)) <= width;
    buffer_add(out, mnemonic);
    buffer_repeat(out, " ", fits ? padding : 1);
    for (rest = buffer_text(&operands); !fits && text_contains(rest, " + ");) {
        buffer_add(out, text_take_field(&rest, " + "));
        buffer_add_char(out, '+');
    }
    buffer_add(out, rest);
    buffer_free(&operands);
}

static void shape(Table *table, Row row, Buffer *out) {
    const CodeRow *own = row_at(table, row);
    Text source =
        own->kind == CODE_ROW_SOURCE ? text_trim(source_place_text(place(table, row))) : TEXT("");
    if (own->kind == CODE_ROW_INSTRUCTION)
        routine_code_add_shape(out, study_of(table), code_at(table, row), own->instruction);
    else
        buffer_add(out, source.length ? source : text_at(table, row));
}

static void describe_inlining(Table *table, Row row, Detail *detail) {
    enum { FRAMES_LISTED = 6 };
    const Routine *routine = routine_at(table, row);
    const Stretch *stretch = routine_stretch(routine, row_at(table, row)->instruction);
    if (!stretch || stretch->call == NO_ID)
        return;
    Buffer words = {0};
    Frame frame = stretch_frame(stretch);
    for (size_t i = 0; i < FRAMES_LISTED && frame.call != NO_ID; i++) {
        buffer_separate(&words, ", in ");
        symbol_add_spoken(&words, study_of(table), routine->calls[frame.call].callee);
        frame_step_out(routine, &frame);
    }
    detail_add(detail, TONE_DIM, "Inlined: ", buffer_text(&words));
    buffer_free(&words);
}

static void describe(Table *table, Row row, Detail *detail) {
    Study *study = study_of(table);
    const Diagnosis *blame = blame_at(table, row);
    detail->complete = true;
    detail->place_is_shown = true;
    if (blame) {
        detail_add(detail, TONE_STRONG, "Cause: ", blame->words);
        detail_add(detail, TONE_PLAIN, "Seen: ", blame->evidence);
        if (diagnosis_is_problem(study->run, blame))
            detail_add_advice(detail, blame->remedy);
    } else if (time_at(table, row).samples) {
        detail_printf(
            detail, TONE_PLAIN,
            "%s sample%s%s landed here, as a rule while the instruction before it was finishing.",
            COUNTED(time_at(table, row).samples),
            profile_repeats(study->run) ? " of all the runs" : "");
    }
    describe_inlining(table, row, detail);
    uint32_t function = routine_at(table, row)->function;
    uint32_t line =
        profile_index_find_line(run_profile(study->run), function, innermost_place(table, row));
    if (line != NO_ID)
        hot_line_describe(study, function, line, detail);
}

/* NO_ROW unless it jumps within its routine. */
static Row target_of(const Table *table, Row row) {
    const CodeRow *own = row_at(table, row);
    const Instructions *code = &code_at(table, row)->instructions;
    uint32_t target = own->kind == CODE_ROW_INSTRUCTION
                          ? instructions_target(code, &code->items[own->instruction])
                          : NO_ID;
    return target == NO_ID ? NO_ROW
                           : code_rows_find(&((const Data *)table->data)->rows, row, target);
}

/* NO_ID unless it calls a routine of the same binary that the profile touches. */
static uint32_t callee_of(const Table *table, Row row) {
    const ProfileIndex *index = ((const Data *)table->data)->index;
    const Routine *caller = routine_at(table, row);
    const Reference *reference = routine_reference(caller, row_at(table, row)->instruction);
    if (row_at(table, row)->kind != CODE_ROW_INSTRUCTION || !reference || !reference->is_code)
        return NO_ID;
    const TimedFunction *functions = index->timing.functions.items;
    ARRAY_EACH(routine, index->routines)
        if (routine->start == reference->address &&
            functions[routine->function].binary == functions[caller->function].binary)
            return (uint32_t)(routine - index->routines.items);
    return NO_ID;
}

static void links(Table *table, Row row, Links *links) {
    Study *study = study_of(table);
    Row target = target_of(table, row);
    if (target != NO_ROW)
        links_add(links,
                  (Link){.kind = LINK_ROW,
                         .row = target,
                         .offer = arena_printf(&links->arena, "0x%" PRIx64 " %s",
                                               (uint64_t)cell(table, target, ADDRESS).integer,
                                               text_at(table, target).data)});
    links_offer(links, assembly_link(study, callee_of(table, row), NO_ID, &links->arena));
    size_t first_in_menu = links->list.count;
    links_offer(links, code_source_link(study, routine_at(table, row)->function,
                                        frame_at(table, row).place, &links->arena));
    links_offer(links, callers_link(study, routine_at(table, row)->function, &links->arena));
    for (size_t i = first_in_menu; i < links->list.count; i++)
        links->list.items[i].secondary = true;
}

static void margin(Table *table, Row row, Row cursor, Buffer *out) {
    loop_margin_add(out, &((const Data *)table->data)->rows.margin, table, row, cursor,
                    target_of(table, cursor));
}

static uint64_t content(Table *table, Row row) {
    Buffer text = {0};
    shape(table, row, &text);
    uint64_t hash = text_hash(buffer_text(&text));
    buffer_free(&text);
    return hash;
}

static void match(Table *a, Table *b, Row *partners, const Cancel *cancel) {
    const Data *in_a = a->data, *in_b = b->data;
    code_rows_pair((const CodeSide[]){{a, in_a->study, &in_a->rows}, {b, in_b->study, &in_b->rows}},
                   in_a->is_browsed, partners, cancel);
}

static bool has_code(const Run *run) {
    ARRAY_EACH(routine, run_profile(run)->routines)
        if (routine->instructions)
            return true;
    return false;
}

static void build(Table *table, const Scope *scope) {
    static const TableOps ops = {.cell = cell,
                                 .style = style,
                                 .label = label,
                                 .shorten = shorten,
                                 .shape = shape,
                                 .describe = describe,
                                 .place = place,
                                 .links = links,
                                 .margin = margin,
                                 .match = match,
                                 .key = table_no_key,
                                 .content = content};
    const Run *run = scope->study->run;
    Data *data = ARENA_NEW(&table->arena, Data, 1);
    *data = (Data){scope->study, run_profile(run), code_rows_make(table, scope)};
    data->texts = ARENA_NEW(&table->arena, Text, table->row_count);
    data->is_browsed = scope->browsing;
    table->ops = &ops;
    table->data = data;
    table->label_column = INSTRUCTION;
    table->main_column = TIME;
    table->judges_pairs_only = true;
    table->has_heat_strip = true;
    time_rank_table(table, run);
    /* The other views show the median of repeats, for which an instruction has too few samples. */
    if (profile_repeats(run))
        table->columns[SAMPLES].heading =
            arena_printf(&table->arena, "In %zu runs", profile_repeats(run)).data;
    table->order = (SortOrder){NO_COLUMN};
    table->if_empty = TEXT("This function has no samples any more.");
    if (run_timing(run))
        table->summary = time_summary(&table->arena, run, data->rows.time);
}

const View assembly_view = {
    .name = "assembly",
    .title = "Assembly",
    .help = "The machine code that ran, with loop brackets and the selected jump in the margin. "
            "Enter follows a jump or a call, and q comes back.",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .has_data = has_code,
    .how_to_capture = "No profile is loaded whose x86-64 or AArch64 program was found. To record "
                      "one:\n  optscope --run ./app",
    .build = build,
    .is_listing = true,
};
