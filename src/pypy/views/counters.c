/* PyPy's summary counters: a row for each. The browser groups them under headings, and has a column
 * for each summary. */
#include "base/display.h"
#include "base/number.h"
#include "base/path.h"
#include "base/sort.h"
#include "pypy/analysis/derived_counters.h"
#include "pypy/views/counter_notes.h"
#include "pypy/views/jit_rows.h"
#include "pypy/views/views.h"
#include "table/filter.h"
#include "table/spread.h"

enum { SIDE_BY_SIDE_MOST = 64 };
enum { SUMMARY, NAME, LABEL, VALUE, INPUT, UNIT, MEANING, COLUMN_COUNT };

static const Column columns[] = {
    [SUMMARY] = {.name = "summary",
                 .heading = "#",
                 .help = "Which summary of the run, from 1",
                 .unit = UNIT_PLAIN,
                 .role = ROLE_KEY,
                 .rank = 1},
    [NAME] = {.name = "name",
              .heading = "Name",
              .help = "The counter's name in reports and filters",
              .unit = UNIT_TEXT,
              .role = ROLE_KEY},
    [LABEL] = {.name = "label",
               .heading = "Counter",
               .help = "The counter in words",
               .unit = UNIT_TEXT,
               .role = ROLE_DESCRIPTION,
               .rank = 1,
               .width = 24},
    [VALUE] = {.name = "value",
               .heading = "Value",
               .help = "The counter's value",
               .unit = UNIT_COUNT,
               .role = ROLE_MEASURE,
               .rank = 1},
    [INPUT] = {.name = "input",
               .heading = "Input",
               .help = "The file that holds the summary",
               .unit = UNIT_PATH,
               .role = ROLE_DESCRIPTION},
    [UNIT] = {.name = "unit",
              .heading = "Unit",
              .help = "count, seconds, percent or ratio",
              .unit = UNIT_TEXT,
              .role = ROLE_DESCRIPTION,
              .choices = "count, seconds, percent, ratio"},
    [MEANING] = {.name = "meaning",
                 .heading = "Meaning",
                 .help = "What it counts",
                 .unit = UNIT_TEXT,
                 .role = ROLE_DESCRIPTION,
                 .rank = 5,
                 .width = 36},
};

typedef struct {
    uint32_t summary;
    Text name, label;
    const CounterNote *note;
    Unit unit;
    Cell value;
    uint32_t grid_row;
    bool is_heading; /* of a group; it has only a label */
} Entry;

typedef struct {
    const Run *run;
    const Entry *entries;
    /* Side by side, a row stands for a name, and the summaries' columns follow LABEL. */
    const Cell *grid;
    const Text *sparklines; /* by row of the grid; they take the place of INPUT */
    size_t grid_width;
    bool comparing;
} Data;

static size_t declared_column(const Data *data, size_t column) {
    if (!data->grid || column < VALUE)
        return column;
    return column < VALUE + data->grid_width ? VALUE : column - data->grid_width + 1;
}

static const char *unit_name(Unit unit) {
    switch (unit) {
    case UNIT_SECONDS: return "seconds";
    case UNIT_PERCENT: return "percent";
    case UNIT_RATIO: return "ratio";
    default: return "count";
    }
}

static Cell cell(Table *table, Row row, size_t column) {
    const Data *data = table->data;
    const Entry *entry = &data->entries[row];
    size_t declared = declared_column(data, column);
    if (entry->is_heading && declared > LABEL)
        return CELL_UNKNOWN;
    switch (declared) {
    case SUMMARY: return cell_count(entry->summary + 1);
    case NAME: return cell_text(entry->name);
    case LABEL: return cell_text(entry->label);
    case VALUE:
        return data->grid ? data->grid[entry->grid_row * data->grid_width + column - VALUE]
                          : entry->value;
    case INPUT:
        if (data->grid)
            return cell_text(data->sparklines[entry->grid_row]);
        return cell_text(run_input_path(
            data->run, run_counters(data->run)->summaries.items[entry->summary].input));
    case UNIT: return cell_string(unit_name(entry->unit));
    default: return entry->note ? cell_string(entry->note->meaning) : CELL_UNKNOWN;
    }
}

static bool is_abnormal(const Data *data, const Entry *entry, size_t summary) {
    return counter_is_abnormal(data->run, &run_counters(data->run)->summaries.items[summary],
                               entry->name);
}

static void style(Table *table, Row row, size_t column, CellStyle *style) {
    const Data *data = table->data;
    const Entry *entry = &data->entries[row];
    size_t declared = declared_column(data, column);
    if (entry->is_heading) {
        *style = (CellStyle){.unit = style->unit,
                             .tone = TONE_STRONG,
                             .spans_row = true,
                             .blank = declared != LABEL};
        return;
    }
    if (declared == MEANING)
        style->tone = TONE_DIM;
    if (declared == INPUT && data->grid)
        style->tone = TONE_ACCENT;
    if (declared != VALUE)
        return;
    style->unit = entry->unit;
    style->better = entry->note ? entry->note->better : BETTER_NEITHER;
    if (is_abnormal(data, entry, data->grid ? column - VALUE : entry->summary))
        style->tone = TONE_BAD;
    else if (cell_number(cell(table, row, column)) == 0)
        style->tone = TONE_DIM;
}

static bool stands_out(const Data *data, const Entry *entry) {
    for (size_t summary = 0; summary < data->grid_width; summary++)
        if (is_abnormal(data, entry, summary))
            return true;
    return is_abnormal(data, entry, entry->summary);
}

static void label(Table *table, Row row, Buffer *out) {
    const Data *data = table->data;
    buffer_add(out, data->entries[row].label);
    if (!data->comparing && stands_out(data, &data->entries[row]))
        buffer_add_string(out, " ✗");
}

static void describe(Table *table, Row row, Detail *detail) {
    const Data *data = table->data;
    const Entry *entry = &data->entries[row];
    detail->complete = true;
    if (entry->is_heading)
        return;
    detail_printf(detail, TONE_STRONG, "%s (%s)", entry->label.data, entry->name.data);
    detail_add(detail, TONE_PLAIN, "",
               entry->note ? text_of(entry->note->meaning)
                           : TEXT("A counter that this optscope does not know."));
    if (!data->comparing && stands_out(data, entry))
        detail_printf(detail, TONE_BAD, "Higher than in an ordinary warm-up.");
    if (entry->note && entry->note->better != BETTER_NEITHER)
        detail_printf(detail, TONE_DIM, "%s is better.",
                      entry->note->better == BETTER_LOWER ? "Less" : "More");
    if (!data->grid && !run_has_repeats(data->run))
        detail_add(detail, TONE_DIM, "From ", cell(table, row, INPUT).text);
    for (size_t column = VALUE; data->grid && column < VALUE + data->grid_width; column++)
        detail_printf(detail, TONE_DIM, "%s", table->columns[column].help);
}

static bool tells_summaries_apart(const Run *run) {
    return run_counters(run)->summaries.count > 1 && !run_has_repeats(run);
}

static void rule(Table *table, Row row, Buffer *out) {
    buffer_add(out, cell(table, row, NAME).text);
}

static bool key(Table *table, Row row, unsigned round, Buffer *out) {
    const Data *data = table->data;
    jit_key_add_process(out, data->run, data->entries[row].summary);
    table_key_add(out, cell(table, row, NAME));
    return round == 0;
}

static void links(Table *table, Row row, Links *links) {
    const Data *data = table->data;
    const Entry *entry = &data->entries[row];
    Text reason = entry->name;
    bool has_reason = text_take(&reason, "abort.");
    if (!has_reason && !text_starts(entry->name, "derived.abort"))
        return;
    Buffer where = {0};
    if (has_reason)
        filter_add_equal(&where, "reason", cell_text(reason));
    if (!data->grid && tells_summaries_apart(data->run))
        filter_add_equal(&where, "input", cell(table, row, INPUT));
    links_add(links, (Link){.view = jit_aborts_view.name,
                            .title = has_reason ? reason : TEXT("Aborts"),
                            .offer = TEXT("Where these aborts happen"),
                            .selection.where = arena_keep(&links->arena, &where)});
}

static Entry make_entry(uint32_t summary, Text name, Text label, Unit unit, Cell value) {
    const CounterNote *note = counter_note(name);
    return (Entry){.summary = summary,
                   .name = name,
                   .label = note ? text_of(note->label) : label,
                   .note = note,
                   .unit = unit,
                   .value = value};
}

typedef ARRAY(Entry) Entries;

static void add_summary(Entries *entries, const Run *run, uint32_t number) {
    static const Unit derived_units[DERIVED_COUNT] = {UNIT_PERCENT, UNIT_COUNT, UNIT_PERCENT,
                                                      UNIT_RATIO};
    const JitSummary *summary = &run_counters(run)->summaries.items[number];
    for (uint32_t i = summary->first; i < summary->first + summary->count; i++) {
        const Counter *counter = &run_counters(run)->counters.items[i];
        ARRAY_PUSH(*entries,
                   make_entry(number, run_text(run, counter->name), run_text(run, counter->label),
                              counter->is_seconds ? UNIT_SECONDS : UNIT_COUNT,
                              counter->is_seconds ? cell_real(counter->seconds)
                                                  : cell_integer(counter->count)));
    }
    for (Derived figure = 0; figure < DERIVED_COUNT; figure++) {
        double number_value;
        Cell value = CELL_UNKNOWN;
        if (derived_value(run, summary, figure, &number_value))
            value = derived_units[figure] == UNIT_COUNT && number_value < 1e18
                        ? cell_integer((int64_t)number_value)
                        : cell_real(number_value);
        ARRAY_PUSH(*entries, make_entry(number, text_of(derived_name(figure)), TEXT(""),
                                        derived_units[figure], value));
    }
}

static void add_summary_columns(Table *table, const Run *run) {
    enum { HEADING_WIDTH = 14, SPARKLINE_LEAST = 3 };
    size_t width = run_counters(run)->summaries.count;
    table->column_count = COLUMN_COUNT + width - 1;
    table->columns = ARENA_NEW(&table->arena, Column, table->column_count);
    for (size_t i = 0; i < table->column_count; i++)
        table->columns[i] = columns[declared_column(table->data, i)];
    table->columns[SUMMARY] = table->columns[INPUT + width - 1] =
        (Column){.role = ROLE_DESCRIPTION, .shown = SHOWN_NOWHERE};
    if (width >= SPARKLINE_LEAST)
        table->columns[INPUT + width - 1] = (Column){.heading = "All",
                                                     .role = ROLE_DESCRIPTION,
                                                     .shown = SHOWN_ON_SCREEN,
                                                     .rank = 1,
                                                     .width = UINT8_MAX};
    for (size_t i = 0; i < width; i++) {
        Column *column = &table->columns[VALUE + i];
        Text path = run_input_path(run, run_counters(run)->summaries.items[i].input);
        Buffer heading = {0};
        buffer_printf(&heading, "%zu ", i + 1);
        display_add_cut(&heading, path_ending(path, 1), HEADING_WIDTH, CUT_START);
        column->heading = arena_keep(&table->arena, &heading).data;
        column->name = arena_printf(&table->arena, "value_%zu", i + 1).data;
        column->help = arena_printf(&table->arena, "Summary %zu is from %s", i + 1, path.data).data;
        column->rank = i ? 2 : 1;
    }
}

static void draw_sparklines(Table *table, Data *data, size_t count) {
    Text *sparklines = ARENA_NEW(&table->arena, Text, count);
    for (size_t row = 0; row < count; row++) {
        Buffer drawing = {0};
        spread_add_sparkline(&drawing, &data->grid[row * data->grid_width], data->grid_width);
        sparklines[row] = arena_keep(&table->arena, &drawing);
    }
    data->sparklines = sparklines;
}

/* Leaves one entry for each name. */
static void set_side_by_side(Table *table, Data *data, Entries *entries) {
    Interner names = {0};
    Entries rows = {0};
    ARRAY_EACH(entry, *entries)
        if (interner_add(&names, entry->name) == rows.count)
            ARRAY_PUSH(rows, *entry);
    data->grid_width = run_counters(data->run)->summaries.count;
    Cell *grid = ARENA_NEW(&table->arena, Cell, rows.count * data->grid_width);
    for (uint32_t row = 0; row < rows.count; row++) {
        rows.items[row].grid_row = row;
        rows.items[row].summary = 0;
    }
    ARRAY_EACH(entry, *entries)
        grid[interner_find(&names, entry->name) * data->grid_width + entry->summary] = entry->value;
    data->grid = grid;
    draw_sparklines(table, data, rows.count);
    interner_free(&names);
    ARRAY_FREE(*entries);
    *entries = rows;
    add_summary_columns(table, data->run);
}

static Entry make_heading(Table *table, uint32_t summary, CounterGroup group) {
    const Data *data = table->data;
    Text title = text_of(counter_group_title(group));
    if (!data->grid && tells_summaries_apart(data->run))
        title = arena_printf(&table->arena, "%s, in summary %u", title.data, summary + 1);
    return (Entry){.summary = summary,
                   .name = arena_printf(&table->arena, "group.%u", group),
                   .label = title,
                   .is_heading = true};
}

static void put_under_headings(Table *table, Data *data) {
    uint32_t *order = MEMORY_NEW(uint32_t, table->row_count);
    uint64_t *keys = MEMORY_NEW(uint64_t, table->row_count);
    for (Row row = 0; row < table->row_count; row++) {
        const Entry *entry = &data->entries[row];
        order[row] = row;
        keys[row] = (uint64_t)entry->summary << 32 | counter_note_rank(entry->note);
    }
    sort_by_keys(order, keys, table->row_count);
    Entries rows = {0};
    IdArray parents = {0};
    Row heading = NO_ROW;
    CounterGroup open = COUNTER_GROUP_COUNT;
    for (Row i = 0; i < table->row_count; i++) {
        const Entry *entry = &data->entries[order[i]];
        CounterGroup group = entry->note ? entry->note->group : COUNTER_GROUP_UNKNOWN;
        if (!rows.count || group != open || entry->summary != ARRAY_LAST(rows).summary) {
            open = group;
            heading = (Row)rows.count;
            ARRAY_PUSH(rows, make_heading(table, entry->summary, group));
            ARRAY_PUSH(parents, NO_ROW);
        }
        ARRAY_PUSH(rows, *entry);
        ARRAY_PUSH(parents, heading);
    }
    data->entries = arena_adopt(&table->arena, rows.items);
    table->parents = arena_adopt(&table->arena, parents.items);
    table->row_count = (Row)rows.count;
    table->unfolded_depth = 1;
    table->first_cursor = 1;
    free(order);
    free(keys);
}

static void build(Table *table, const Scope *scope) {
    static const TableOps ops = {.cell = cell,
                                 .style = style,
                                 .label = label,
                                 .describe = describe,
                                 .rule = rule,
                                 .links = links,
                                 .key = key};
    const Run *run = scope->study->run;
    size_t summaries = run_counters(run)->summaries.count;
    bool several = tells_summaries_apart(run);
    Data *data = ARENA_NEW(&table->arena, Data, 1);
    data->run = run;
    data->comparing = scope->comparing;
    table->ops = &ops;
    table->data = data;
    Entries entries = {0};
    for (uint32_t number = 0; number < summaries && !cancel_at_step(scope->cancel, number);
         number++)
        if (scope_has_process(scope, number))
            add_summary(&entries, run, number);
    view_show_if(table, SUMMARY, several);
    if (scope->browsing && !scope->comparing && several && summaries <= SIDE_BY_SIDE_MOST)
        set_side_by_side(table, data, &entries);
    data->entries = arena_adopt(&table->arena, entries.items);
    table->row_count = (Row)entries.count;
    table->label_column = LABEL;
    table->main_column = VALUE;
    table->rows_are_unlike = true;
    table->columns[NAME].choices = counter_note_names(&table->arena);
    jit_extend_choices(table, NAME);
    if (scope->browsing && table->row_count)
        put_under_headings(table, data);
    if (several)
        table->summary =
            arena_printf(&table->arena, "%s summaries, never added up", GROUPED(summaries));
}

static size_t count_repeats(const Scope *scope) {
    const Run *run = scope->study->run;
    return run_has_repeats(run) ? MAX(run_counters(run)->summaries.count, 1) : 0;
}

static bool has_data(const Run *run) {
    return run_counters(run)->summaries.count > 0;
}

const View counters_view = {
    .name = "counters",
    .title = "Counters",
    .help = "PyPy's jit-summary. Nearly all of it measures the compiler's work, not how often "
            "compiled code ran.",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .has_data = has_data,
    .how_to_capture =
        "No PyPy summary is loaded; PyPy writes it only at a normal exit. To capture one:\n"
        "  PYPYLOG=jit-summary:run.log pypy3 app.py",
    .build = build,
    .count_repeats = count_repeats,
};
