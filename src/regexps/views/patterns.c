/* One row for each regexp. Unscoped, its rows are the profile's patterns in their own order. */
#include "base/number.h"
#include "regexps/analysis/rewrites.h"
#include "regexps/views/caller_cells.h"
#include "regexps/views/growth_words.h"
#include "regexps/views/pattern_columns.h"
#include "regexps/views/rows.h"

typedef struct {
    PatternChoice choice;
    uint32_t *patterns;
    CallerCells *callers; /* by row */
    /* In a comparison: this side, and by pattern what it seems to be on the other. */
    Side side;
    const PatternProfile **rewrites;
    bool is_one_of_two; /* patterns that are set side by side */
} Data;

static const PatternProfile *pattern_at(const Table *table, Row row) {
    const Data *data = table->data;
    return &data->choice.profile->patterns[data->patterns[row]];
}

static Study *study_of(const Table *table) {
    return ((const Data *)table->data)->choice.study;
}

static const MatchExtent *worst_match(const Table *table, Row row) {
    return &pattern_longest_run(study_of(table), pattern_at(table, row))->extent;
}

static Cell slow_cell(Table *table, Row row, size_t column) {
    Study *study = study_of(table);
    const PatternProfile *pattern = pattern_at(table, row);
    const SlowSubject *slow = worst_subject(study, pattern);
    if (!slow)
        return CELL_UNKNOWN;
    const Text *texts = worst_case(study, pattern)->subject_texts;
    switch (column) {
    case SLOW_LENGTH: return cell_count(curve_second_length(&slow->curve, slow->pump));
    case REWRITE: {
        const Remedy *remedy = worst_remedy(study, pattern);
        return remedy->likeness == LIKENESS_SAME ? cell_text(remedy->pattern) : CELL_UNKNOWN;
    }
    default: return cell_text(texts[column - SLOW_PREFIX]);
    }
}

static Cell superlinear_cell(const PatternChoice *choice, const PatternProfile *pattern) {
    bool is_known = pattern->variant_count
                        ? choice->traced
                        : run_regexps(choice->study->run)->callers.coverage == COVERAGE_COMPLETE;
    return is_known ? cell_boolean(growth_is_superlinear(&pattern->growth)) : CELL_UNKNOWN;
}

static Cell trace_cell(Table *table, Row row, size_t column) {
    const PatternChoice *choice = &((const Data *)table->data)->choice;
    const PatternProfile *pattern = pattern_at(table, row);
    const MatchExtent *worst = worst_match(table, row);
    switch (column) {
    case RUNS: return pattern_count_cell(choice, pattern->runs);
    case STEPS: return pattern_count_cell(choice, pattern->steps);
    case MATCHES: return pattern_count_cell(choice, pattern->matches);
    case BACKTRACKS: return pattern_count_cell(choice, pattern->backtracks);
    case MAX_STACK: return worst->steps ? cell_count(pattern->max_stack) : CELL_UNKNOWN;
    case WORST_STEPS: return pattern_count_cell(choice, worst->steps);
    case STEPS_PER_CHAR:
        return worst->steps ? cell_real(match_extent_density(&pattern->densest)) : CELL_UNKNOWN;
    case WORST_SUBJECT:
        return worst->steps ? cell_text(run_text(choice->study->run, worst->subject))
                            : CELL_UNKNOWN;
    default: return pattern_share_cell(choice, pattern->steps);
    }
}

static Cell cell(Table *table, Row row, size_t column) {
    const Data *data = table->data;
    Study *study = data->choice.study;
    const PatternProfile *pattern = pattern_at(table, row);
    switch (column) {
    case PATTERN: return cell_text(pattern->name);
    case GROWTH: return cell_string(growth_name(pattern->growth.class));
    case WORST_GROWTH: return cell_string(growth_name(worst_growth(study, pattern)));
    case HOT_PART: return cell_text(piece_text(worst_blame(study, pattern).part, pattern->name));
    case CALLER: return data->callers[row].caller;
    case FLAGS: return data->callers[row].flags;
    case SUPERLINEAR: return superlinear_cell(&data->choice, pattern);
    case URGENCY:
        return cell_real(worst_urgency(study, pattern) +
                         (pattern->is_dependency ? 0 : URGENCY_MOST));
    case SLOW_LENGTH:
    case SLOW_PREFIX:
    case SLOW_REPEAT:
    case SLOW_SUFFIX:
    case REWRITE: return slow_cell(table, row, column);
    default: return pattern->variant_count ? trace_cell(table, row, column) : CELL_UNKNOWN;
    }
}

/* A polynomial is a problem only if a run showed it. */
static Tone worst_tone(Study *study, const PatternProfile *pattern) {
    GrowthClass class = worst_growth(study, pattern);
    bool was_shown = growth_is_superlinear(&pattern->growth) && !pattern->is_given;
    if (class == GROWTH_EXPONENTIAL || was_shown)
        return TONE_BAD;
    return class >= GROWTH_QUADRATIC ? TONE_WARM : TONE_DIM;
}

static void style(Table *table, Row row, size_t column, CellStyle *style) {
    const PatternProfile *pattern = pattern_at(table, row);
    bool is_about_slowness = column == HOT_PART || column == SLOW_LENGTH || column >= SLOW_PREFIX;
    style->blank = column == SUPERLINEAR ||
                   (is_about_slowness && worst_growth(study_of(table), pattern) == GROWTH_LINEAR);
    if (column == GROWTH)
        style->tone = growth_is_superlinear(&pattern->growth) ? TONE_BAD : TONE_DIM;
    else if (column == WORST_GROWTH || column == HOT_PART)
        style->tone = worst_tone(study_of(table), pattern);
}

static const PatternProfile *rewrite_at(const Table *table, Row row) {
    const Data *data = table->data;
    return data->rewrites ? data->rewrites[data->patterns[row]] : NULL;
}

static void describe(Table *table, Row row, Detail *detail) {
    const Data *data = table->data;
    const PatternProfile *pattern = pattern_at(table, row), *rewrite = rewrite_at(table, row);
    detail->complete = true;
    growth_describe(detail, data->is_one_of_two ? "Pattern: " : "", data->choice.study, pattern);
    if (rewrite)
        detail_add(detail, TONE_PLAIN,
                   data->side == SIDE_A ? "Similar in B: " : "Similar in A: ", rewrite->name);
    if (worst_match(table, row)->steps) {
        const MatchExtent *longest = worst_match(table, row);
        Text work =
            arena_printf(&detail->arena, "%s step%s for %s character%s", COUNTED(longest->steps),
                         COUNTED(match_extent_characters(longest)));
        subject_describe(detail, "Longest: ", work,
                         subject_value(&detail->arena, data->choice.study, longest));
        Buffer words = {0};
        static const size_t measures[] = {RUNS, MATCHES, BACKTRACKS, MAX_STACK, STEPS_PER_CHAR};
        for (size_t i = 0; i < COUNT_OF(measures); i++) {
            buffer_clear(&words);
            table_add_readable(table, row, measures[i], &words);
            detail_add_field(detail, text_of(pattern_columns[measures[i]].heading),
                             buffer_text(&words));
        }
        buffer_free(&words);
    }
    if (pattern->variant_count > 1)
        detail_printf(
            detail, TONE_DIM,
            "Compiled in %u forms: for other flags, or for one-byte and two-byte subjects.",
            pattern->variant_count);
}

static SourcePlace place(Table *table, Row row) {
    return caller_place(((const Data *)table->data)->choice.study, pattern_at(table, row)->name);
}

static void rule(Table *table, Row row, Buffer *out) {
    growth_add_rule(out, study_of(table), pattern_at(table, row));
}

static void links(Table *table, Row row, Links *links) {
    const PatternProfile *pattern = pattern_at(table, row);
    /* A pattern that ran no instruction twice in a run has no loop to show. */
    bool loops = worst_match(table, row)->steps > pattern->places_executed;
    const View *first = loops ? &loops_view : &bytecode_view;
    const PatternProfile *rewrite = rewrite_at(table, row);
    if (rewrite) {
        bool is_before = ((const Data *)table->data)->side == SIDE_A;
        links_add(links,
                  rewrite_link(&links->arena, &patterns_view, (is_before ? pattern : rewrite)->name,
                               (is_before ? rewrite : pattern)->name));
    }
    if (pattern->variant_count)
        pattern_add_links(links, pattern->name, NO_ID, &patterns_view, rewrite ? NULL : first);
}

/* Pairs nothing: a rewrite stays a removed and an added row, which lead to each other. */
// NOLINTNEXTLINE(readability-non-const-parameter): the type is that of TableOps.match
static void match(Table *a, Table *b, Row *partners, const Cancel *cancel) {
    Data *sides[SIDE_COUNT] = {a->data, b->data};
    (void)partners;
    if (sides[SIDE_A]->choice.single || cancel_requested(cancel))
        return;
    Rewrites rewrites =
        rewrites_find(sides[SIDE_A]->choice.study, sides[SIDE_B]->choice.study, &a->arena);
    for (Side side = SIDE_A; side < SIDE_COUNT; side++) {
        sides[side]->side = side;
        sides[side]->rewrites = rewrites.partners[side];
    }
}

static bool key(Table *table, Row row, unsigned round, Buffer *out) {
    if (!((const Data *)table->data)->choice.single)
        buffer_add(out, pattern_at(table, row)->name);
    return round == 0;
}

/* Cells are judged when they are asked for. The browser does it here, where it can be cancelled. */
static bool judge_rows(Table *table, const Scope *scope) {
    bool has_blame = false;
    for (Row row = 0; row < table->row_count && !cancel_requested(scope->cancel); row++) {
        const PatternProfile *pattern = pattern_at(table, row);
        has_blame |= growth_is_superlinear(&pattern->growth);
        if (scope->browsing)
            has_blame |= piece_is_known(worst_blame(scope->study, pattern).part);
    }
    return has_blame;
}

/* Where most patterns were not traced, their steps say little, and the worst cases lead. */
static void arrange(Table *table, const Scope *scope) {
    const RegexpIndex *index = run_regexps(scope->study->run);
    Row traced = 0;
    for (Row row = 0; row < table->row_count; row++)
        traced += pattern_at(table, row)->variant_count > 0;
    bool is_mostly_judged = traced * 2 < table->row_count;
    bool has_blame = judge_rows(table, scope) || is_mostly_judged;
    view_show_if(table, HOT_PART, has_blame && !scope->comparing);
    view_show_if(table, CALLER, index->callers.list.count > 0);
    view_show_if(table, FLAGS, index->callers.list.count > 0);
    view_rank_by(table, STEPS);
    if (!is_mostly_judged)
        return;
    for (size_t column = RUNS; column <= WORST_SUBJECT; column++)
        view_show_if(table, column, false);
    view_show_if(table, GROWTH, traced > 0);
    table->columns[WORST_GROWTH].rank = table->columns[SLOW_LENGTH].rank = 1;
    table->columns[HOT_PART].rank = 3;
    if (!scope->comparing)
        table->order = (SortOrder){URGENCY, true};
}

static void build(Table *table, const Scope *scope) {
    static const TableOps ops = {.cell = cell,
                                 .style = style,
                                 .describe = describe,
                                 .place = place,
                                 .rule = rule,
                                 .links = links,
                                 .match = match,
                                 .key = key};
    Data *data = ARENA_NEW(&table->arena, Data, 1);
    data->choice = patterns_choose(table, scope);
    data->is_one_of_two = scope->comparing && data->choice.single;
    data->patterns = ARENA_NEW(&table->arena, uint32_t, data->choice.count);
    for (uint32_t pattern = 0; pattern < data->choice.profile->pattern_count; pattern++)
        if (scope_has_fact(scope, pattern))
            data->patterns[table->row_count++] = pattern;
    table->ops = &ops;
    table->data = data;
    uint64_t steps = run_regexps(scope->study->run)->steps;
    table->summary = steps ? arena_printf(&table->arena, "%s pattern%s, %s step%s",
                                          COUNTED(table->row_count), COUNTED(steps))
                           : arena_printf(&table->arena, "%s pattern%s", COUNTED(table->row_count));
    table->if_empty = TEXT("The program ran no regexp.");
    table->empty_is_an_answer = !data->choice.profile->pattern_count;
    data->callers = ARENA_NEW(&table->arena, CallerCells, table->row_count);
    for (Row row = 0; row < table->row_count; row++)
        data->callers[row] =
            caller_cells(&table->arena, scope->study, pattern_at(table, row)->name);
    arrange(table, scope);
    table->judges_pairs_only = true;
}

const View patterns_view = {
    .name = "patterns",
    .title = "Patterns",
    .help =
        "Each regexp, with its steps and its worst case. Mark two with A and B to check a rewrite.",
    .columns = pattern_columns,
    .column_count = PATTERN_COLUMN_COUNT,
    .build = build,
    .marks = MARKS_ROW,
    .facts = &patterns_view,
    .has_data = patterns_exist,
    .how_to_capture = regexps_how_to_capture,
};
