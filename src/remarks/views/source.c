/* A source file with its remarks folded under their lines. The focus is LINE:N:, then the N bytes
 * of an input's path, then the file as that input names it. */
#include "base/display.h"
#include "base/number.h"
#include "base/sort.h"
#include "remarks/analysis/own_code.h"
#include "remarks/views/rows.h"

enum { LINE, HEAT, SAMPLES, TIME, MARKS, CONTENT };

static const Column columns[] = {
    [LINE] = {.name = "line",
              .heading = "Line",
              .help = "The line's number",
              .unit = UNIT_PLAIN,
              .role = ROLE_KEY,
              .rank = 1},
    [HEAT] = HEAT_COLUMN(2),
    [SAMPLES] = SAMPLES_COLUMN(9, ROLE_TALLY),
    [TIME] = REMARK_TIME_COLUMN,
    [MARKS] = {.name = "marks",
               .heading = "",
               .help = "✗ missed, ✓ passed, ● analysis",
               .unit = UNIT_TEXT,
               .role = ROLE_DESCRIPTION,
               .rank = 1},
    [CONTENT] = {.name = "text",
                 .heading = "Source",
                 .help = "The line, or a remark's message",
                 .unit = UNIT_TEXT,
                 .role = ROLE_KEY,
                 .rank = 1,
                 .width = 40},
};

typedef struct {
    uint32_t number;
    uint32_t first, count;  /* its stretch of the remarks */
    uint32_t hottest_count; /* of those, the first that are about its hottest function */
    unsigned outcomes;      /* a bit for each Outcome */
    int64_t hotness;
} SourceLine;

/* The rows are the lines, then the remarks. */
typedef struct {
    Study *study;
    const SourceFile *file;
    ARRAY(SourceLine) lines;
    IdArray remarks;
    LineTimes times;
} Data;

static RemarkId remark_of(const Data *data, Row row) {
    return row < data->lines.count ? NO_ID : data->remarks.items[row - data->lines.count];
}

static Text line_text(const Data *data, uint32_t number) {
    if (number && number <= data->file->line_count)
        return data->file->lines[number - 1];
    return number ? TEXT("(not in the source)") : TEXT("(no line)");
}

static MaybeTime time_of(const Data *data, Row row) {
    return remark_of(data, row) == NO_ID ? line_time(&data->times, data->lines.items[row].number)
                                         : remark_time(data->study, remark_of(data, row));
}

static Cell cell(Table *table, Row row, size_t column) {
    static const char *const marks[] = {"", "✓", "✗", "✗✓", "●", "✓●", "✗●", "✗✓●"};
    const Data *data = table->data;
    RemarkId id = remark_of(data, row);
    const SourceLine *line = &data->lines.items[id == NO_ID ? row : table_parent(table, row)];
    switch (column) {
    case LINE: return cell_count(line->number);
    case HEAT:
        return remark_heat_cell(data->study, id == NO_ID ? line->hotness
                                                         : study_tally(data->study, id)->hotness);
    case SAMPLES: return time_samples_cell(time_of(data, row));
    case TIME: return time_percent_cell(data->study->run, time_of(data, row));
    case MARKS: return cell_string(id == NO_ID ? marks[line->outcomes] : "");
    default:
        return cell_text(id == NO_ID ? line_text(data, line->number)
                                     : remark_message(data->study, id));
    }
}

static void style(Table *table, Row row, size_t column, CellStyle *style) {
    const Data *data = table->data;
    RemarkId id = remark_of(data, row);
    style->blank = (column == LINE && id != NO_ID) ||
                   (column == HEAT && cell(table, row, HEAT).type == CELL_NULL);
    if (column == SAMPLES || column == TIME) {
        style->blank = !time_of(data, row).time.samples;
    } else if (id != NO_ID) {
        style->tone = remark_tone(data->study, id);
        style->unit = column == CONTENT ? UNIT_SYMBOL : style->unit;
    } else if (column == LINE) {
        style->tone = TONE_DIM;
    } else if (column == MARKS &&
               data->lines.items[row].outcomes & (1U << OUTCOME_MISSED | 1U << OUTCOME_PASSED)) {
        style->tone = data->lines.items[row].outcomes & 1U << OUTCOME_MISSED ? TONE_BAD : TONE_GOOD;
    }
}

static void label(Table *table, Row row, Buffer *out) {
    const Data *data = table->data;
    RemarkId id = remark_of(data, row);
    if (id == NO_ID) {
        display_expand_tabs(out, cell(table, row, CONTENT).text);
        return;
    }
    buffer_printf(out, "%s ", remark_mark(data->study, id));
    remark_add_message_line(data->study, id, out);
    if (!remark_has_function(data->study, id))
        return;
    buffer_add_string(out, "  [");
    buffer_add(out, remark_place_cell(data->study, id, PLACE_FUNCTION).text);
    buffer_add_char(out, ']');
}

static size_t texts(Table *table, Row row, Text found[static TABLE_EXTRA_TEXTS]) {
    const Data *data = table->data;
    return remark_of(data, row) == NO_ID ? 0
                                         : remark_texts(data->study, remark_of(data, row), found);
}

/* The order of a line's remarks in its details. */
typedef enum { TURN_LOOP_MISS, TURN_MISS, TURN_PASS, TURN_REST, TURN_COUNT } Turn;

static Turn turn_of(Study *study, RemarkId id) {
    Outcome outcome = remark_outcome(study, id);
    if (outcome == OUTCOME_PASSED)
        return TURN_PASS;
    if (text_is(run_text(study->run, study_remark(study, id)->pass), "loop-vectorize"))
        return TURN_LOOP_MISS;
    return outcome == OUTCOME_MISSED ? TURN_MISS : TURN_REST;
}

static void list_remarks(Table *table, const SourceLine *line, Turn turn, Detail *detail) {
    enum { LISTED_MOST = 30 }; /* unfolding the line shows them all */
    const Data *data = table->data;
    for (uint32_t i = line->first;
         i < line->first + line->count && detail->paragraphs.count < LISTED_MOST; i++) {
        if (turn_of(data->study, data->remarks.items[i]) != turn)
            continue;
        Buffer words = {0};
        label(table, (Row)data->lines.count + i, &words);
        detail_add(detail, remark_tone(data->study, data->remarks.items[i]), "",
                   buffer_text(&words));
        buffer_free(&words);
    }
}

static SourcePlace place(Table *table, Row row) {
    const Data *data = table->data;
    if (remark_of(data, row) != NO_ID)
        return remark_place(data->study, remark_of(data, row));
    return (SourcePlace){data->file, data->lines.items[row].number, 0};
}

static void describe(Table *table, Row row, Detail *detail) {
    const Data *data = table->data;
    detail->complete = true;
    if (remark_of(data, row) != NO_ID) {
        remark_describe(data->study, remark_of(data, row), detail);
    } else {
        const SourceLine *line = &data->lines.items[row];
        SourceLine hottest = {.first = line->first, .count = line->hottest_count};
        SourceLine others = {.first = line->first + hottest.count,
                             .count = line->count - hottest.count};
        for (Turn turn = 0; turn < TURN_COUNT; turn++)
            list_remarks(table, &hottest, turn, detail);
        for (Turn turn = 0; turn < TURN_COUNT; turn++)
            list_remarks(table, &others, turn, detail);
    }
    detail->place_is_shown = data->file->path != NULL;
}

static void links(Table *table, Row row, Links *links) {
    const Data *data = table->data;
    if (remark_of(data, row) != NO_ID)
        remark_add_argument_links(data->study, remark_of(data, row), links);
}

static void add_lines_through(Data *data, uint32_t last) {
    uint32_t number = data->lines.count ? ARRAY_LAST(data->lines).number : 0;
    while (number < MIN(last, data->file->line_count))
        ARRAY_PUSH(data->lines, (SourceLine){.number = ++number, .hotness = HOTNESS_UNKNOWN});
}

/* A remark past the file's end still gets a line: the source may be missing or newer. */
static void add_remark(Data *data, RemarkId id) {
    uint32_t number = study_remark(data->study, id)->location.line;
    add_lines_through(data, number);
    if (!data->lines.count || ARRAY_LAST(data->lines).number != number)
        ARRAY_PUSH(data->lines, (SourceLine){.number = number, .hotness = HOTNESS_UNKNOWN});
    SourceLine *line = &ARRAY_LAST(data->lines);
    if (!line->count++)
        line->first = (uint32_t)data->remarks.count;
    line->outcomes |= 1U << remark_outcome(data->study, id);
    line->hotness = MAX(line->hotness, study_tally(data->study, id)->hotness);
    ARRAY_PUSH(data->remarks, id);
}

/* A template or an inlined function has remarks from each function that it became part of. Those of
 * the hottest come first, and only they give the line its marks. */
static void put_hot_function_first(Data *data, SourceLine *line) {
    uint32_t *ids = data->remarks.items + line->first;
    uint64_t *keys = MEMORY_NEW(uint64_t, line->count);
    for (uint32_t i = 0; i < line->count; i++) {
        StringId symbol = study_remark(data->study, ids[i])->symbol;
        keys[i] = ~sort_key_of_real(remark_function_time(data->study, symbol).time.weight);
    }
    sort_by_keys(ids, keys, line->count);
    line->outcomes = 0;
    for (; line->hottest_count < line->count && keys[line->hottest_count] == keys[0];
         line->hottest_count++)
        line->outcomes |= 1U << remark_outcome(data->study, ids[line->hottest_count]);
    free(keys);
}

static void link_rows(Table *table, const Data *data, uint32_t wanted_line) {
    table->row_count = (Row)(data->lines.count + data->remarks.count);
    Row *parents = arena_adopt(&table->arena, array_of_no_ids(table->row_count));
    for (Row row = 0; row < data->lines.count; row++) {
        const SourceLine *line = &data->lines.items[row];
        for (uint32_t i = 0; i < line->count; i++) {
            Row child = (Row)data->lines.count + line->first + i;
            parents[child] = row;
            ARRAY_PUSH(table->stops, child);
        }
        if (line->number <= wanted_line)
            table->first_cursor = row;
    }
    table->parents = parents;
}

static uint32_t take_number(Text *focus) {
    uint64_t number = 0;
    text_to_decimal(text_take_field(focus, ":"), &number);
    return (uint32_t)number;
}

static void show_time(Table *table, Data *data, Text name) {
    data->times = remark_line_times(data->study, name, &table->arena);
    view_show_if(table, TIME, data->times.is_known);
    view_show_if(table, SAMPLES, data->times.is_known);
    double most = 0;
    for (Row row = 0; row < data->lines.count; row++) {
        if (time_of(data, row).time.weight > most) {
            most = time_of(data, row).time.weight;
            table->hottest = row;
            table->main_column = TIME;
        }
    }
}

static void build(Table *table, const Scope *scope) {
    static const TableOps ops = {.cell = cell,
                                 .style = style,
                                 .label = label,
                                 .texts = texts,
                                 .describe = describe,
                                 .place = place,
                                 .links = links};
    Study *study = scope->study;
    table->ops = &ops;
    Text name = scope->focus;
    uint32_t line = take_number(&name), input_length = take_number(&name);
    Text input = text_head(name, input_length);
    name = text_from(name, input_length);
    Data *data = ARENA_NEW(&table->arena, Data, 1);
    *data = (Data){.study = study, .file = remark_named_source(study, name, input)};
    StringId file = interner_find(&study->run->strings, name);
    const RemarkId *order = remarks_in_source_order(study);
    /* Who opens a system header wants to see its remarks. */
    bool hides = scope->hide_noise && !file_is_foreign(study, file);
    for (Row fact = 0; file != NO_ID && fact < remark_count(run_remarks(study->run)); fact++) {
        if (study_remark(study, order[fact])->location.file != file || !scope_has_fact(scope, fact))
            continue;
        if (hides && remark_is_noise(study, order[fact]))
            table->noise_hidden++;
        else
            add_remark(data, order[fact]);
    }
    add_lines_through(data, UINT32_MAX);
    ARRAY_EACH(own, data->lines)
        if (own->count > 1 && run_timing(study->run))
            put_hot_function_first(data, own);
    arena_adopt(&table->arena, data->lines.items);
    arena_adopt(&table->arena, data->remarks.items);
    link_rows(table, data, line);
    table->data = data;
    table->label_column = CONTENT;
    table->stops_follow_rows = true;
    table->has_heat_strip = true;
    table->main_column = run_remarks(study->run)->has_hotness ? HEAT : NO_COLUMN;
    table->summary = arena_printf(&table->arena, "%s remark%s: ✗ missed ✓ passed ● info",
                                  COUNTED(data->remarks.count));
    table->if_empty = data->file->problem;
    view_show_if(table, HEAT, run_remarks(study->run)->has_hotness && !run_timing(study->run));
    show_time(table, data, name);
}

const View source_view = {
    .name = "source",
    .title = "Source",
    .help = "A source file with its remarks folded under their lines. ] and [ walk the remarks.",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .facts = &remarks_view,
    .has_data = run_has_records,
    .build = build,
    .unlisted = true,
    .needs_focus = true,
};
