#include "remarks/views/groups.h"

#include "base/demangle.h"
#include "base/path.h"
#include "remarks/analysis/fingerprint.h"
#include "remarks/analysis/function_sizes.h"
#include "remarks/analysis/glossary.h"
#include "remarks/analysis/symbols.h"
#include "table/filter.h"

enum { TITLE_WIDTH = 32, FUNCTION_WIDTH = 24 };

typedef enum {
    FIELD_PASS,
    FIELD_NAME,
    FIELD_FILE,
    FIELD_SYMBOL,
    FIELD_FUNCTION,
    FIELD_RECORDS,
    FIELD_DISTINCT,
    FIELD_PERCENT,
    FIELD_PASSED,
    FIELD_MISSED,
    FIELD_ANALYSIS,
    FIELD_HOTNESS,
    FIELD_HEAT,
    FIELD_SAMPLES,
    FIELD_TIME,
    FIELD_INSTRUCTIONS,
    FIELD_STACK_BYTES,
    FIELD_SPILLS,
    FIELD_RELOADS,
    FIELD_COUNT,
} Field;

static const char *const field_names[FIELD_COUNT] = {
    "pass",         "name",         "file",        "symbol",   "function", "records", "distinct",
    "percent",      "passed",       "missed",      "analysis", "hotness",  "heat",    "samples",
    "time_percent", "instructions", "stack_bytes", "spills",   "reloads"};

typedef struct {
    GroupedRemarks rows;
    Field *fields; /* by column */
} Data;

static const GroupedRemarks *rows_of(const Table *table) {
    return &((const Data *)table->data)->rows;
}

static Field field_of(const Table *table, size_t column) {
    return ((const Data *)table->data)->fields[column];
}

static bool has_namesake(Study *study, const Group *group) {
    const Compilation *each =
        group->function ? function_compilations(study, group->function->symbol) : NULL;
    while (each && each->start.file == group->function->home)
        each = each->next;
    return each != NULL;
}

static MaybeTime group_time(Study *study, const Group *group) {
    const Remark *sample = study_remark(study, group->sample);
    if (has_namesake(study, group))
        return (MaybeTime){0};
    switch (group->grouping) {
    case GROUP_NONE: return remark_time(study, group->sample);
    case GROUP_FILE: return remark_file_time(study, sample->location.file);
    case GROUP_FUNCTION: return remark_function_time(study, sample->symbol);
    default: return group->time;
    }
}

/* NULL unless it is a function with a known size. */
static const FunctionSize *size_of(Study *study, const Group *group) {
    if (group->grouping != GROUP_FUNCTION)
        return NULL;
    return group->function ? &group->function->size
                           : function_size(study, study_remark(study, group->sample)->symbol);
}

static Cell size_cell(Study *study, const Group *group, Figure figure) {
    const FunctionSize *size = size_of(study, group);
    return size ? cell_if_known(size->figures[figure]) : CELL_UNKNOWN;
}

static Cell cell(Table *table, Row row, size_t column) {
    const GroupedRemarks *rows = rows_of(table);
    Study *study = rows->study;
    Group group = remarks_group_at(rows, row);
    const Remark *sample = study_remark(study, group.sample);
    Field field = field_of(table, column);
    switch (field) {
    case FIELD_PASS: return remark_pass_cell(study, group.sample);
    case FIELD_NAME: return cell_text(run_text(study->run, sample->name));
    case FIELD_FILE: return remark_place_cell(study, group.sample, PLACE_FILE);
    case FIELD_SYMBOL: return remark_place_cell(study, group.sample, PLACE_SYMBOL);
    case FIELD_FUNCTION: return remark_place_cell(study, group.sample, PLACE_FUNCTION);
    case FIELD_RECORDS: return cell_count(group.records);
    case FIELD_DISTINCT: return cell_count(group.distinct);
    case FIELD_PERCENT: return cell_percent(group.distinct, rows->list.count);
    case FIELD_PASSED: return cell_count(group.outcomes[OUTCOME_PASSED]);
    case FIELD_MISSED: return cell_count(group.outcomes[OUTCOME_MISSED]);
    case FIELD_ANALYSIS: return cell_count(group.outcomes[OUTCOME_ANALYSIS]);
    case FIELD_HOTNESS: return cell_if_known(group.hotness);
    case FIELD_HEAT: return remark_heat_cell(study, group.hotness);
    case FIELD_SAMPLES: return time_samples_cell(group_time(study, &group));
    case FIELD_TIME: return time_percent_cell(study->run, group_time(study, &group));
    case FIELD_INSTRUCTIONS: return size_cell(study, &group, FIGURE_INSTRUCTIONS);
    case FIELD_STACK_BYTES: return size_cell(study, &group, FIGURE_STACK_BYTES);
    case FIELD_SPILLS: return size_cell(study, &group, FIGURE_SPILLS);
    default: return size_cell(study, &group, FIGURE_RELOADS);
    }
}

static bool field_is_outcome(Field field) {
    return field == FIELD_PASSED || field == FIELD_MISSED || field == FIELD_ANALYSIS;
}

/* Whether it follows from the remarks counted, and so applies to an inner group too. */
static bool field_is_of_remarks(Field field) {
    return field_is_outcome(field) || field == FIELD_RECORDS || field == FIELD_DISTINCT ||
           field == FIELD_PERCENT || field == FIELD_HOTNESS || field == FIELD_HEAT ||
           field == FIELD_SAMPLES || field == FIELD_TIME;
}

static void style(Table *table, Row row, size_t column, CellStyle *style) {
    const GroupedRemarks *rows = rows_of(table);
    Field field = field_of(table, column);
    bool is_inner = table_parent(table, row) != NO_ROW;
    style->spans_row = row >= rows->group_count;
    style->blank = is_inner && !field_is_of_remarks(field);
    if (field_is_outcome(field) && !cell(table, row, column).integer)
        style->tone = TONE_DIM;
    if (column != table->label_column || !is_inner)
        return;
    style->unit = UNIT_SYMBOL;
    if (style->spans_row)
        style->tone = remark_tone(rows->study, remarks_group_at(rows, row).sample);
}

static Text pass_words(const Study *study, const Remark *remark) {
    Text pass = run_text(study->run, remark->pass);
    return pass.length ? pass : TEXT("(no pass)");
}

static void add_remark_label(Study *study, RemarkId id, Grouping outer, Buffer *out) {
    const Remark *remark = study_remark(study, id);
    buffer_printf(out, "%s ", remark_mark(study, id));
    if (remark->location.file != NO_ID) {
        buffer_add(out, path_ending(run_text(study->run, remark->location.file), 1));
        path_add_position(out, remark->location.line, remark->location.column);
        buffer_add_string(out, "  ");
    }
    if ((outer == GROUP_PASS || outer == GROUP_NAME) && remark_has_function(study, id)) {
        symbol_add_shortened(out, study_readable(study, remark->symbol), FUNCTION_WIDTH);
        buffer_add_string(out, "  ");
    }
    remark_add_message_line(study, id, out);
}

static void label(Table *table, Row row, Buffer *out) {
    const GroupedRemarks *rows = rows_of(table);
    Study *study = rows->study;
    Group group = remarks_group_at(rows, row);
    const Remark *sample = study_remark(study, group.sample);
    switch (group.grouping) {
    case GROUP_NONE: add_remark_label(study, group.sample, rows->outer, out); break;
    case GROUP_PASS: buffer_add(out, pass_words(study, sample)); break;
    case GROUP_FUNCTION:
        buffer_add(out, remark_has_function(study, group.sample)
                            ? study_readable(study, sample->symbol)
                            : TEXT("(unknown function)"));
        if (has_namesake(study, &group) && group.function->home != NO_ID)
            buffer_printf(out, " in %.*s",
                          TEXT_ARGS(path_ending(run_text(study->run, group.function->home), 1)));
        break;
    case GROUP_FILE:
        path_add_tidy(out, sample->location.file == NO_ID
                               ? TEXT("(no location)")
                               : run_text(study->run, sample->location.file));
        break;
    case GROUP_NAME:
        if (rows->outer == GROUP_FUNCTION)
            buffer_printf(out, "%s/", pass_words(study, sample).data);
        buffer_add(out, run_text(study->run, sample->name));
        break;
    }
}

static size_t texts(Table *table, Row row, Text found[static TABLE_EXTRA_TEXTS]) {
    const GroupedRemarks *rows = rows_of(table);
    Group group = remarks_group_at(rows, row);
    const Remark *sample = study_remark(rows->study, group.sample);
    if (group.grouping == GROUP_NONE)
        return remark_texts(rows->study, group.sample, found);
    found[0] = group.grouping == GROUP_NAME ? run_text(rows->study->run, sample->name)
                                            : study_readable(rows->study, sample->symbol);
    return group.grouping == GROUP_NAME || group.grouping == GROUP_FUNCTION;
}

static SourcePlace place(Table *table, Row row) {
    const GroupedRemarks *rows = rows_of(table);
    Study *study = rows->study;
    Group group = remarks_group_at(rows, row);
    if (group.grouping == GROUP_NONE)
        return remark_place(study, group.sample);
    const FunctionSize *size = size_of(study, &group);
    return size && size->figures[FIGURE_INSTRUCTIONS] >= 0
               ? remark_place(study, size->sources[FIGURE_INSTRUCTIONS])
               : (SourcePlace){0};
}

static void describe(Table *table, Row row, Detail *detail) {
    const GroupedRemarks *rows = rows_of(table);
    Study *study = rows->study;
    Group group = remarks_group_at(rows, row);
    Text meaning = group.grouping == GROUP_NAME ? glossary_meaning(study, group.sample) : TEXT("");
    if (group.grouping == GROUP_NONE)
        remark_describe(study, group.sample, detail);
    if (meaning.length)
        detail_add(detail, TONE_PLAIN, "", meaning);
}

static bool is_routine(Table *table, Row row) {
    const GroupedRemarks *rows = rows_of(table);
    Group group = remarks_group_at(rows, row);
    return group.grouping != GROUP_FILE && group.grouping != GROUP_FUNCTION &&
           group.outcomes[OUTCOME_ANALYSIS] == group.distinct &&
           remark_is_bookkeeping(rows->study, group.sample);
}

static void add_terms(Buffer *where, Study *study, RemarkId id, Grouping grouping) {
    const Remark *remark = study_remark(study, id);
    if (grouping == GROUP_PASS || grouping == GROUP_NAME)
        filter_add_equal(where, "pass", remark_pass_cell(study, id));
    if (grouping == GROUP_NAME)
        filter_add_equal(where, "name", cell_text(run_text(study->run, remark->name)));
    if (grouping == GROUP_FILE)
        filter_add_equal(where, "file", remark_place_cell(study, id, PLACE_FILE));
    if (grouping == GROUP_FUNCTION)
        filter_add_equal(where, "symbol", remark_place_cell(study, id, PLACE_SYMBOL));
}

/* It opens on the file's hottest line, or else on its first remark. */
static void add_file_link(Study *study, RemarkId first, Links *links) {
    Location at = study_remark(study, first)->location;
    if (at.file == NO_ID)
        return;
    LineTimes times = remark_line_times(study, run_text(study->run, at.file), &links->arena);
    for (uint32_t line = 0; line < times.lines.count; line++)
        if (line_time(&times, line).time.weight > line_time(&times, at.line).time.weight)
            at = (Location){.file = at.file, .line = line};
    remark_add_link_to(study, first, at, "its annotated source", links);
}

static void links(Table *table, Row row, Links *links) {
    static const struct {
        Grouping from;
        const View *view;
        const char *offer;
        bool secondary;
    } ways[] = {
        {GROUP_PASS, &names_view, "Its remarks by name", false},
        {GROUP_PASS, &remarks_view, "Its remarks", true},
        {GROUP_NAME, &remarks_view, "Its remarks", false},
        {GROUP_NAME, &functions_view, "The functions that have it", true},
        {GROUP_FILE, &functions_view, "Its functions", true},
        {GROUP_FILE, &remarks_view, "Its remarks", false},
        {GROUP_FUNCTION, &remarks_view, "Its remarks", false},
        {GROUP_FUNCTION, &inlining_view, "What was and was not inlined into it", false},
        {GROUP_FUNCTION, &instructions_view, "Its instruction mix", false},
        {GROUP_FUNCTION, &vectorization_view, "Its loops", false},
    };
    const GroupedRemarks *rows = rows_of(table);
    Group group = remarks_group_at(rows, row);
    if (group.grouping == GROUP_NONE) {
        remark_add_links(rows->study, group.sample, links);
        return;
    }
    if (group.grouping == GROUP_FILE)
        add_file_link(rows->study, group.sample, links);
    Buffer where = {0}, title = {0};
    if (table_parent(table, row) != NO_ROW)
        add_terms(&where, rows->study, group.sample, rows->outer);
    add_terms(&where, rows->study, group.sample, group.grouping);
    label(table, row, &title);
    Text whole = arena_keep(&links->arena, &title);
    symbol_add_shortened(&title, whole, TITLE_WIDTH);
    Link link = {.title = arena_keep(&links->arena, &title),
                 .selection.where = arena_keep(&links->arena, &where),
                 .narrows = true};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        link.view = ways[i].view->name;
        link.offer = text_of(ways[i].offer);
        link.secondary = ways[i].secondary;
        if (ways[i].from == group.grouping)
            links_add(links, link);
    }
}

static void match_functions(const GroupedRemarks *a, const GroupedRemarks *b, Row *partners,
                            const Cancel *cancel) {
    BuiltFunctions sides[] = {a->functions, b->functions};
    function_pairs_find(sides, cancel);
    IdArray rows_of_b = {0};
    for (Row row = 0; row < b->group_count; row++)
        if (b->groups[row].function)
            ARRAY_PUSH(rows_of_b, row);
    for (Row row = 0; row < a->group_count; row++)
        if (a->groups[row].function && a->groups[row].function->partner < rows_of_b.count)
            partners[row] = rows_of_b.items[a->groups[row].function->partner];
    ARRAY_FREE(rows_of_b);
}

static void match(Table *a, Table *b, Row *partners, const Cancel *cancel) {
    const GroupedRemarks *first = rows_of(a), *second = rows_of(b);
    if (first->functions.count)
        match_functions(first, second, partners, cancel);
    if (a->row_count == first->group_count)
        return;
    remarks_pair(first->list, second->list, partners + first->group_count, cancel);
    for (Row row = first->group_count; row < a->row_count; row++)
        if (partners[row] != NO_ROW)
            partners[row] += second->group_count;
}

/* Files pair by ever shorter endings of their paths, since builds stand in different folders. */
static bool key(Table *table, Row row, unsigned round, Buffer *out) {
    enum { LONGEST_ENDING = 8 };
    const GroupedRemarks *rows = rows_of(table);
    if (row >= rows->group_count || rows->groups[row].function)
        return false;
    Study *study = rows->study;
    const Group *group = &rows->groups[row];
    const Remark *sample = study_remark(study, group->sample);
    if (group->grouping == GROUP_FILE) {
        Text file = run_text(study->run, sample->location.file);
        table_key_add(out, cell_text(round && round <= LONGEST_ENDING
                                         ? path_ending(file, LONGEST_ENDING + 1 - round)
                                         : file));
        return round <= LONGEST_ENDING;
    }
    if (group->grouping == GROUP_FUNCTION) {
        buffer_add(out, round ? symbols_stable(study, sample->symbol)
                              : run_text(study->run, sample->symbol));
        return round <= 1;
    }
    add_terms(out, study, group->sample, group->grouping);
    return round == 0;
}

static uint64_t content(Table *table, Row row) {
    const GroupedRemarks *rows = rows_of(table);
    return row < rows->group_count
               ? 0
               : remark_fingerprint(rows->study, rows->list.ids[row - rows->group_count]).words;
}

void remark_groups_build(Table *table, const Scope *scope, Grouping outer, Grouping inner) {
    static const TableOps ops = {.cell = cell,
                                 .style = style,
                                 .label = label,
                                 .texts = texts,
                                 .describe = describe,
                                 .place = place,
                                 .links = links,
                                 .is_routine = is_routine,
                                 .match = match,
                                 .key = key,
                                 .content = content};
    Data *data = ARENA_NEW(&table->arena, Data, 1);
    data->rows = remarks_group(table, scope, outer, inner);
    data->fields = ARENA_NEW(&table->arena, Field, table->column_count);
    for (size_t column = 0; column < table->column_count; column++) {
        data->fields[column] = FIELD_PERCENT; /* the bar has no name */
        for (Field field = 0; field < FIELD_COUNT; field++)
            if (text_is(text_of(table->columns[column].name), field_names[field]))
                data->fields[column] = field;
    }
    table->ops = &ops;
    table->data = data;
    table->children_are_detail = true;
    view_rank_by(table, table_column(table, "distinct"));
    remarks_rank_by_hotness(table, scope->study);
}
