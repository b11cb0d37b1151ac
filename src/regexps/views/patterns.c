/* One row for each regexp. Unscoped, its rows are the profile's patterns in their own order. */
#include "base/number.h"
#include "regexps/views/rows.h"

enum {
    PATTERN,
    RUNS,
    STEPS,
    PERCENT,
    BAR,
    MATCHES,
    BACKTRACKS,
    MAX_STACK,
    WORST_STEPS,
    STEPS_PER_CHAR,
    SUPERLINEAR,
    WORST_SUBJECT
};

static const Column columns[] = {
    [PATTERN] = PATTERN_COLUMN(1),
    [RUNS] = {.name = "runs",
              .heading = "Runs",
              .help = "Times that the interpreter was entered",
              .unit = UNIT_COUNT,
              .role = ROLE_TALLY,
              .rank = 2},
    [STEPS] = {.name = "steps",
               .heading = "Steps",
               .help = "Instructions executed",
               .unit = UNIT_COUNT,
               .role = ROLE_TALLY,
               .rank = 1,
               .better = BETTER_LOWER},
    [PERCENT] = STEP_SHARE_COLUMN(2),
    [BAR] =
        {.heading = "", .unit = UNIT_BAR, .role = ROLE_SHARE, .rank = 6, .shown = SHOWN_ON_SCREEN},
    [MATCHES] = {.name = "matches",
                 .heading = "Matches",
                 .help = "Times that Succeed ran",
                 .unit = UNIT_COUNT,
                 .role = ROLE_TALLY,
                 .rank = 4},
    [BACKTRACKS] = {.name = "backtracks",
                    .heading = "Backtracks",
                    .help = "Times that Backtrack ran",
                    .unit = UNIT_COUNT,
                    .role = ROLE_TALLY,
                    .rank = 3,
                    .better = BETTER_LOWER},
    [MAX_STACK] = {.name = "max_stack",
                   .heading = "Stack",
                   .help = "The deepest backtrack stack",
                   .unit = UNIT_COUNT,
                   .role = ROLE_MEASURE,
                   .rank = 5,
                   .better = BETTER_LOWER},
    [WORST_STEPS] = {.name = "worst_steps",
                     .heading = "Worst",
                     .help = "The steps of its longest run",
                     .unit = UNIT_COUNT,
                     .role = ROLE_MEASURE,
                     .rank = 5,
                     .better = BETTER_LOWER},
    [STEPS_PER_CHAR] = {.name = "steps_per_char",
                        .heading = "Per char",
                        .help = "The most steps for each character visited, in one run",
                        .unit = UNIT_RATIO,
                        .role = ROLE_MEASURE,
                        .rank = 3,
                        .better = BETTER_LOWER},
    [SUPERLINEAR] = {.name = "superlinear",
                     .heading = "Runaway",
                     .help =
                         "A long run took more steps a character than the pattern has instructions",
                     .unit = UNIT_FLAG,
                     .role = ROLE_MEASURE,
                     .rank = 2},
    [WORST_SUBJECT] = {.name = "worst_subject",
                       .heading = "Worst subject",
                       .help = "The subject of its longest run, as far as V8 prints it",
                       .unit = UNIT_TEXT,
                       .role = ROLE_DESCRIPTION,
                       .rank = 7,
                       .width = 20},
};

typedef struct {
    PatternChoice choice;
    uint32_t *patterns;
} Data;

static const PatternProfile *pattern_at(const Table *table, Row row) {
    const Data *data = table->data;
    return &data->choice.profile->patterns[data->patterns[row]];
}

static const MatchExtent *worst_match(const Table *table, Row row) {
    const Run *run = ((const Data *)table->data)->choice.study->run;
    return &run_regexps(run)->variants.items[pattern_at(table, row)->worst].worst.extent;
}

static Cell cell(Table *table, Row row, size_t column) {
    const PatternChoice *choice = &((const Data *)table->data)->choice;
    const PatternProfile *pattern = pattern_at(table, row);
    const MatchExtent *worst = worst_match(table, row);
    switch (column) {
    case PATTERN: return cell_text(pattern->name);
    case RUNS: return pattern_count_cell(choice, pattern->runs);
    case STEPS: return pattern_count_cell(choice, pattern->steps);
    case MATCHES: return pattern_count_cell(choice, pattern->matches);
    case BACKTRACKS: return pattern_count_cell(choice, pattern->backtracks);
    case MAX_STACK: return worst->steps ? cell_count(pattern->max_stack) : CELL_UNKNOWN;
    case WORST_STEPS: return pattern_count_cell(choice, worst->steps);
    case STEPS_PER_CHAR:
        return worst->steps ? cell_real(match_extent_density(&pattern->densest)) : CELL_UNKNOWN;
    case SUPERLINEAR: return choice->traced ? cell_boolean(pattern->superlinear) : CELL_UNKNOWN;
    case WORST_SUBJECT:
        return worst->steps ? cell_text(run_text(choice->study->run, worst->subject))
                            : CELL_UNKNOWN;
    default: return pattern_share_cell(choice, pattern->steps);
    }
}

static void style(Table *table, Row row, size_t column, CellStyle *style) {
    if (pattern_at(table, row)->superlinear &&
        (column == PATTERN || column == SUPERLINEAR || column == STEPS_PER_CHAR))
        style->tone = TONE_BAD;
    else if (column == SUPERLINEAR)
        style->tone = TONE_DIM;
}

static void describe(Table *table, Row row, Detail *detail) {
    const Study *study = ((const Data *)table->data)->choice.study;
    const PatternProfile *pattern = pattern_at(table, row);
    Buffer words = {0};
    if (pattern->superlinear) {
        pattern_add_evidence(&words, study, &pattern->densest_long);
        detail_add(detail, TONE_BAD, "Runaway backtracking: ", buffer_text(&words));
    }
    if (worst_match(table, row)->steps &&
        (!pattern->superlinear || worst_match(table, row)->steps != pattern->densest_long.steps)) {
        buffer_clear(&words);
        pattern_add_evidence(&words, study, worst_match(table, row));
        detail_add(detail, TONE_PLAIN, "Longest run: ", buffer_text(&words));
    }
    if (pattern->variant_count > 1)
        detail_printf(
            detail, TONE_DIM,
            "Compiled in %u forms: for other flags, or for one-byte and two-byte subjects.",
            pattern->variant_count);
    buffer_free(&words);
}

static void links(Table *table, Row row, Links *links) {
    const PatternProfile *pattern = pattern_at(table, row);
    /* A pattern that ran no instruction twice in a run has no loop to show. */
    bool loops = worst_match(table, row)->steps > pattern->places_executed;
    pattern_add_links(links, pattern->name, &patterns_view, loops ? &loops_view : &bytecode_view);
}

static bool key(Table *table, Row row, unsigned round, Buffer *out) {
    if (!((const Data *)table->data)->choice.single)
        buffer_add(out, pattern_at(table, row)->name);
    return round == 0;
}

static void build(Table *table, const Scope *scope) {
    static const TableOps ops = {
        .cell = cell, .style = style, .describe = describe, .links = links, .key = key};
    Data *data = ARENA_NEW(&table->arena, Data, 1);
    data->choice = patterns_choose(table, scope);
    data->patterns = ARENA_NEW(&table->arena, uint32_t, data->choice.count);
    for (uint32_t pattern = 0; pattern < data->choice.profile->pattern_count; pattern++)
        if (scope_has_fact(scope, pattern))
            data->patterns[table->row_count++] = pattern;
    table->ops = &ops;
    table->data = data;
    table->summary =
        arena_printf(&table->arena, "%s pattern%s, %s step%s", COUNTED(table->row_count),
                     COUNTED(run_regexps(scope->study->run)->steps));
    view_rank_by(table, STEPS);
}

const View patterns_view = {
    .name = "patterns",
    .title = "Patterns",
    .help = "Each regexp, by the steps that it took. Mark two with A and B to check a rewrite.",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .build = build,
    .marks = MARKS_ROW,
    REGEXP_VIEW,
};
