/* The hot spots, each with its cause. */
#include "hotspots/causes/causes.h"
#include "hotspots/views/hot_line.h"
#include "hotspots/views/rows.h"

enum { WHAT, BINARY, SYMBOL, FUNCTION, FILE_NAME, LINE, SAMPLES, TIME, BAR, CAUSE, EVIDENCE };

static const Column columns[] = {
    [WHAT] = {.name = "what",
              .heading = "Hot spot",
              .help = "A loop, a call of a library, or what a function does outside its loops",
              .unit = UNIT_TEXT,
              .role = ROLE_KEY,
              .rank = 1,
              .width = 24},
    [BINARY] = BINARY_COLUMN(ROLE_KEY, 0),
    [SYMBOL] = PROFILED_SYMBOL_COLUMN,
    [FUNCTION] = PROFILED_FUNCTION_COLUMN(0),
    [FILE_NAME] = CODE_FILE_COLUMN(ROLE_KEY, 2,
                                   "The person's own source file; null without debug information"),
    [LINE] = CODE_LINE_COLUMN(ROLE_KEY, 2),
    [SAMPLES] = SAMPLES_COLUMN(5, ROLE_TALLY),
    [TIME] =
        SHARE_COLUMN("Its share of the profile, with the library and kernel time that it causes"),
    [BAR] = TIME_BAR_COLUMN(4),
    [CAUSE] = {.name = "cause",
               .heading = "Cause",
               .help = "The rule of its finding; null if the samples show none",
               .unit = UNIT_TEXT,
               .role = ROLE_DESCRIPTION,
               .rank = 2,
               .width = 16,
               .show_both_sides = true},
    [EVIDENCE] = {.name = "evidence",
                  .heading = "Evidence",
                  .help = "What the samples show",
                  .unit = UNIT_TEXT,
                  .role = ROLE_DESCRIPTION},
};

typedef struct {
    const HotSpot *spot;
    Time time;
    Text what; /* worded when first asked for */
} Entry;

typedef struct {
    Study *study;
    size_t repeat;
    ARRAY(Entry) entries;
    double most_weight;
} Data;

static const HotSpot *spot_at(const Table *table, Row row) {
    return ((const Data *)table->data)->entries.items[row].spot;
}

static Study *study_of(const Table *table) {
    return ((const Data *)table->data)->study;
}

static Text what_of(Table *table, Row row) {
    static const char *const kinds[] = {[SPOT_LOOP] = "loop",
                                        [SPOT_BODY] = "outside loops",
                                        [SPOT_CALL] = "call",
                                        [SPOT_FOREIGN] = "not own code"};
    Entry *entry = &((Data *)table->data)->entries.items[row];
    if (!entry->what.data) {
        Buffer words = {0};
        buffer_add_string(&words, kinds[entry->spot->kind]);
        if (entry->spot->callee != NO_ID) {
            buffer_add_string(&words, " of ");
            symbol_add_spoken(&words, study_of(table), entry->spot->callee);
        }
        entry->what = arena_keep(&table->arena, &words);
    }
    return entry->what;
}

static Cell cell(Table *table, Row row, size_t column) {
    const Data *data = table->data;
    const Run *run = data->study->run;
    const HotSpot *spot = spot_at(table, row);
    const TimedFunction *function = &run_timing(run)->functions.items[spot->function];
    Time time = data->entries.items[row].time;
    switch (column) {
    case WHAT: return cell_text(what_of(table, row));
    case BINARY: return cell_text(run_text(run, function->binary));
    case SYMBOL: return cell_text(run_text(run, function->symbol));
    case FUNCTION: return cell_text(study_readable(data->study, function->symbol));
    case FILE_NAME: return code_file_cell(run, spot->frame.place);
    case LINE: return code_line_cell(spot->frame.place);
    case SAMPLES: return cell_count(time.samples);
    case TIME: return cell_real(repeat_percent(run, data->repeat, time));
    case BAR: return time_bar_cell(time, data->most_weight);
    case CAUSE: return cell_text(diagnosis_rule(spot_diagnosis(data->study, spot)));
    default: return cell_text(spot_diagnosis(data->study, spot)->evidence);
    }
}

static void style(Table *table, Row row, size_t column, CellStyle *style) {
    const HotSpot *spot = spot_at(table, row);
    if (column == BAR)
        style->tone = tone_of_heat(cell(table, row, TIME).real);
    else if (column == CAUSE)
        style->tone =
            diagnosis_is_problem(study_of(table)->run, spot_diagnosis(study_of(table), spot))
                ? TONE_BAD
                : TONE_PLAIN;
    else if (column == FILE_NAME || column == LINE)
        style->tone = TONE_ACCENT;
    if (spot->kind == SPOT_FOREIGN && column != BAR && column != TIME)
        style->tone = TONE_DIM;
    style->blank =
        cell(table, row, column).type == CELL_NULL || (column == LINE && !spot->frame.place.line);
}

static void label(Table *table, Row row, Buffer *out) {
    const HotSpot *spot = spot_at(table, row);
    frame_add_subject(out, study_of(table), spot->function,
                      spot->kind == SPOT_BODY ? &NO_OWN_FRAME : &spot->frame);
    if (spot->kind == SPOT_LOOP || spot->kind == SPOT_CALL)
        buffer_printf(out, ": %s", what_of(table, row).data);
}

static SourcePlace place(Table *table, Row row) {
    const HotSpot *spot = spot_at(table, row);
    return code_source_place(study_of(table), spot->function, spot->frame.place);
}

static void describe(Table *table, Row row, Detail *detail) {
    Study *study = study_of(table);
    const HotSpot *spot = spot_at(table, row);
    const TimedFunction *function = &run_timing(study->run)->functions.items[spot->function];
    const Diagnosis *diagnosis = spot_diagnosis(study, spot);
    detail->complete = true;
    if (function->problem != NO_ID && !function->is_system)
        detail_add(detail, TONE_WARM, "", run_text(study->run, function->problem));
    if (diagnosis->cause) {
        detail_add(detail, TONE_STRONG, "Cause: ", diagnosis->words);
        detail_add(detail, TONE_PLAIN, "Seen: ", diagnosis->evidence);
    }
    if (diagnosis_is_problem(study->run, diagnosis))
        detail_add_advice(detail, diagnosis->remedy);
    hot_line_describe(study, spot->function,
                      run_profile(study->run)->sites.items[spot->site].lines[0], detail);
    detail_add(detail, TONE_DIM, "Binary: ", cell(table, row, BINARY).text);
}

static void links(Table *table, Row row, Links *links) {
    Study *study = study_of(table);
    const HotSpot *spot = spot_at(table, row);
    links_offer(links, diagnosis_link(study, spot_diagnosis(study, spot), &links->arena));
    links_offer(links, code_source_link(study, spot->function, spot->frame.place, &links->arena));
    links_offer(links, callers_link(study, spot->function, &links->arena));
    links_offer(links,
                timed_function_link(study, &run_timing(study->run)->functions.items[spot->function],
                                    &links->arena));
}

/* Lines move and are edited, so a spot is known by its text, and failing that by its order. */
static bool key(Table *table, Row row, unsigned round, Buffer *out) {
    enum { BY_TEXT, BY_ORDER, ROUND_COUNT };
    const HotSpot *spot = spot_at(table, row);
    function_add_key(out, study_of(table), spot->function);
    table_key_add(out, cell(table, row, WHAT));
    if (round == BY_TEXT && spot->kind != SPOT_BODY) {
        Text text = text_trim(source_place_text(place(table, row)));
        table_key_add(out, text.length ? cell_text(text) : cell(table, row, LINE));
    }
    return round < ROUND_COUNT;
}

static void build(Table *table, const Scope *scope) {
    static const TableOps ops = {.cell = cell,
                                 .style = style,
                                 .label = label,
                                 .describe = describe,
                                 .place = place,
                                 .links = links,
                                 .key = key};
    const Run *run = scope->study->run;
    Data *data = ARENA_NEW(&table->arena, Data, 1);
    *data = (Data){scope->study, scope->repeat};
    table->ops = &ops;
    table->data = data;
    table->label_column = WHAT;
    table->main_column = SAMPLES;
    time_rank_table(table, run);
    if (!run_timing(run))
        return;
    ARRAY_EACH(spot, hot_spots(scope->study)->list) {
        Time time = spot_time_in(run, spot, scope->repeat);
        if (time.samples)
            ARRAY_PUSH(data->entries, (Entry){spot, time});
        data->most_weight = MAX(data->most_weight, time.weight);
    }
    arena_adopt(&table->arena, data->entries.items);
    table->row_count = (Row)data->entries.count;
    table->summary = time_summary(&table->arena, run, repeat_total(run, scope->repeat));
}

const View hotspots_view = {
    .name = "hotspots",
    .title = "Hot spots",
    .help = "Your own loops and calls, each with the library and kernel time that it causes. No "
            "time counts twice.",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    PROFILE_VIEW,
    .count_repeats = profile_count_repeats,
    .build = build,
};
