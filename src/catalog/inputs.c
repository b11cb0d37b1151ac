/* Every file that was met: what was read from it, what was skipped, and why. */
#include "base/number.h"
#include "catalog/catalog.h"

enum { PATH, FORMAT, BYTES, RECORDS, SKIPPED, NOTE };

static const Column columns[] = {
    [PATH] = {.name = "path",
              .heading = "Path",
              .help = "The file, or - for standard input",
              .unit = UNIT_PATH,
              .role = ROLE_KEY,
              .rank = 1,
              .width = 22},
    [FORMAT] = {.name = "format",
                .heading = "Format",
                .help = "What it holds; null if it was passed over",
                .unit = UNIT_TEXT,
                .role = ROLE_MEASURE,
                .rank = 2,
                .width = 14},
    [BYTES] = {.name = "bytes",
               .heading = "Bytes",
               .help = "Its size as stored",
               .unit = UNIT_COUNT,
               .role = ROLE_TALLY,
               .rank = 4},
    [RECORDS] = {.name = "records",
                 .heading = "Records",
                 .help = "Remarks, steps, listings, log sections, stages or graphs read",
                 .unit = UNIT_COUNT,
                 .role = ROLE_TALLY,
                 .rank = 1},
    [SKIPPED] = {.name = "skipped",
                 .heading = "Skipped",
                 .help = "Damaged records that were left out",
                 .unit = UNIT_COUNT,
                 .role = ROLE_TALLY,
                 .rank = 2,
                 .better = BETTER_LOWER},
    [NOTE] = {.name = "note",
              .heading = "Note",
              .help = "Its first warning, or why it was passed over",
              .unit = UNIT_TEXT,
              .role = ROLE_DESCRIPTION,
              .rank = 3,
              .width = 16},
};

typedef enum { USE_PASSED_OVER, USE_READ, USE_ARCHIVE, USE_COUNT } Use;

static Use use_of(const Input *input) {
    if (!input->format_count)
        return USE_PASSED_OVER;
    return strcmp(input->formats[0], FORMAT_OF_ARCHIVES) == 0 ? USE_ARCHIVE : USE_READ;
}

typedef struct {
    const Input *input;
    Text format;
    uint32_t ordinal; /* among the inputs of the same use */
} Entry;

typedef struct {
    const Run *run;
    Entry *entries;
} Data;

static const Input *input_at(const Table *table, Row row) {
    return ((const Data *)table->data)->entries[row].input;
}

static Cell cell(Table *table, Row row, size_t column) {
    const Data *data = table->data;
    const Input *input = input_at(table, row);
    switch (column) {
    case PATH: return cell_text(run_text(data->run, input->path));
    case FORMAT: return cell_text(data->entries[row].format);
    case BYTES: return cell_count(input->bytes);
    case RECORDS: return cell_count(input->records);
    case SKIPPED: return cell_count(input->skipped);
    default:
        return cell_text(run_text(data->run, input->problems.count ? input->problems.items[0].cause
                                                                   : input->passed_over));
    }
}

static bool has_loss(const Input *input) {
    ARRAY_EACH(problem, input->problems)
        if (problem->severity != PROBLEM_NOTICE)
            return true;
    return false;
}

static void style(Table *table, Row row, size_t column, CellStyle *style) {
    const Input *input = input_at(table, row);
    if (has_loss(input))
        style->tone = column == SKIPPED || column == NOTE ? TONE_BAD : TONE_PLAIN;
    else if (!input->format_count)
        style->tone = TONE_DIM;
    style->blank = column == NOTE && cell(table, row, column).type == CELL_NULL;
}

static void describe(Table *table, Row row, Detail *detail) {
    const Run *run = ((const Data *)table->data)->run;
    const Input *input = input_at(table, row);
    detail->complete = true;
    detail_add(detail, TONE_STRONG, "", run_text(run, input->path));
    if (input->passed_over != NO_ID)
        detail_add(detail, TONE_PLAIN, "Passed over: ", run_text(run, input->passed_over));
    else if (use_of(input) == USE_ARCHIVE)
        detail_add(detail, TONE_PLAIN, "", TEXT("An archive. Its files have rows of their own."));
    else
        detail_printf(detail, TONE_PLAIN, "%s record%s read from %s byte%s, %s skipped.",
                      COUNTED(input->records), COUNTED(input->bytes), GROUPED(input->skipped));
    ARRAY_EACH(problem, input->problems) {
        const char *place =
            problem->line
                ? arena_printf(&detail->arena, "Line %llu: ", (unsigned long long)problem->line)
                      .data
                : "";
        if (input->passed_over == NO_ID)
            detail_add(detail, problem->severity == PROBLEM_NOTICE ? TONE_WARM : TONE_BAD, place,
                       run_text(run, problem->cause));
    }
    if (input->unlisted_problems)
        detail_printf(detail, TONE_BAD, "And %s more.", GROUPED(input->unlisted_problems));
}

/* Inputs that were read pair by order. */
static bool key(Table *table, Row row, unsigned round, Buffer *out) {
    const Entry *entry = &((const Data *)table->data)->entries[row];
    buffer_printf(out, "%d %u", use_of(entry->input), entry->ordinal);
    return round == 0;
}

static Text formats_of(Table *table, const Input *input) {
    Buffer names = {0};
    for (size_t i = 0; i < input->format_count; i++) {
        buffer_separate(&names, "+");
        buffer_add_string(&names, input->formats[i]);
    }
    return names.length ? arena_keep(&table->arena, &names) : (Text){0};
}

/* Every format, and the mixtures that some input has. */
static const char *format_choices(Table *table, const Entry *entries) {
    Interner names = {0};
    FormatList formats = catalog_formats();
    ARRAY_EACH(format, formats)
        interner_add(&names, text_of((*format)->name));
    interner_add(&names, TEXT(FORMAT_OF_ARCHIVES));
    for (Row row = 0; row < table->row_count; row++)
        if (entries[row].format.data)
            interner_add(&names, entries[row].format);
    Buffer choices = {0};
    ARRAY_EACH(name, names.texts) {
        buffer_separate(&choices, ", ");
        buffer_add(&choices, *name);
    }
    interner_free(&names);
    return arena_keep(&table->arena, &choices).data;
}

/* In the order of the rows. */
typedef enum { FATE_LOSS, FATE_READ, FATE_PASSED_OVER, FATE_COUNT } Fate;

static Fate fate_of(const Input *input) {
    if (has_loss(input))
        return FATE_LOSS;
    return input->format_count ? FATE_READ : FATE_PASSED_OVER;
}

static void build(Table *table, const Scope *scope) {
    static const TableOps ops = {.cell = cell, .style = style, .describe = describe, .key = key};
    const Run *run = scope->study->run;
    Data *data = ARENA_NEW(&table->arena, Data, 1);
    *data = (Data){run, ARENA_NEW(&table->arena, Entry, run->inputs.count)};
    uint32_t counts[USE_COUNT];
    for (Fate fate = 0; fate < FATE_COUNT; fate++) {
        memset(counts, 0, sizeof counts);
        ARRAY_EACH(input, run->inputs) {
            uint32_t ordinal = counts[use_of(input)]++;
            if (fate_of(input) == fate)
                data->entries[table->row_count++] =
                    (Entry){input, formats_of(table, input), ordinal};
        }
    }
    table->columns[FORMAT].choices = format_choices(table, data->entries);
    table->ops = &ops;
    table->data = data;
    table->main_column = RECORDS;
    table->summary = arena_printf(&table->arena, "%s read, %s passed over",
                                  GROUPED(counts[USE_READ]), GROUPED(counts[USE_PASSED_OVER]));
}

static bool has_data(const Run *run) {
    return run->inputs.count > 0;
}

const View inputs_view = {
    .name = "inputs",
    .title = "Inputs",
    .help = "Every file that was met, those with losses first. Mark files with A and B to compare "
            "them.",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .has_data = has_data,
    .how_to_capture = "No files were found.",
    .build = build,
    .marks = MARKS_INPUT,
};
