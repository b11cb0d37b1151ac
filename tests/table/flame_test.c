#include "table/compare.h"
#include "table/flame.h"
#include "table/order.h"
#include "tests/support/support.h"

enum { NAME, SAMPLES, SHARE };
enum { MAIN, PARSE, LEX, EMIT, TINY, ROW_COUNT };

static const Column columns[] = {
    [NAME] = {.name = "name", .heading = "Name"},
    [SAMPLES] = {.name = "samples", .heading = "Samples", .unit = UNIT_COUNT, .role = ROLE_TALLY},
    [SHARE] = {.name = "time_percent", .heading = "Time", .unit = UNIT_PERCENT, .role = ROLE_SHARE},
};

static Cell cell(Table *table, Row row, size_t column) {
    static const char *const names[] = {"main", "parse", "lex", "emit", "tiny"};
    const uint64_t *samples = table->data;
    if (column == NAME)
        return cell_string(names[row]);
    return column == SAMPLES ? cell_count(samples[row]) : cell_percent(samples[row], samples[MAIN]);
}

static Table *tree_of(uint64_t *samples, double sample_weight) {
    static const TableOps ops = {.cell = cell};
    static const Row parents[] = {NO_ROW, MAIN, PARSE, MAIN, MAIN};
    Table *table = table_new(columns, COUNT_OF(columns));
    table->ops = &ops;
    table->data = samples;
    table->parents = parents;
    table->row_count = ROW_COUNT;
    table->main_column = SAMPLES;
    table->columns[SAMPLES].sample_weight = sample_weight;
    return table;
}

static const char *drawn(Table *table, Row zoom) {
    Row *sorted = order_rows(table, table->order, NULL);
    Outline outline = outline_build(table, sorted, NULL);
    FlameBoxes boxes = flame_lay_out(table, &outline, zoom, 0.01);
    Buffer out = {0};
    ARRAY_EACH(box, boxes) {
        buffer_printf(&out, "%u:%.0f-%.0f ", box->depth, box->start * 100, box->end * 100);
        table_add_readable(table, box->row, table->label_column, &out);
        buffer_add_char(&out, ' ');
        flame_add_figure(&out, table, box->row);
        buffer_add_char(&out, ';');
    }
    ARRAY_FREE(boxes);
    outline_free(&outline);
    free(sorted);
    table_free(table);
    return arena_keep(test_arena(), &out).data;
}

static uint64_t before[] = {1000, 600, 300, 200, 5};

static void boxes_are_as_wide_as_their_time(void **state) {
    (void)state;
    assert_string_equal(drawn(tree_of(before, 1), NO_ROW),
                        "0:0-100 main 100%;1:0-60 parse 60%;1:60-80 emit 20%;2:0-30 lex 30%;");
}

static void a_zoomed_box_and_its_callers_take_the_width(void **state) {
    (void)state;
    assert_string_equal(drawn(tree_of(before, 1), PARSE),
                        "0:0-100 main 100%;1:0-100 parse 60%;2:0-50 lex 30%;");
    assert_string_equal(drawn(tree_of(before, 1), TINY), "0:0-100 main 100%;1:0-100 tiny 0.5%;");
}

/* B is sampled half as often, so emit's 100 samples are the same time as A's 200. */
static void two_runs_compare_by_time_and_keep_what_is_gone(void **state) {
    (void)state;
    uint64_t after[] = {250, 50, 0, 100, 0};
    Table *both =
        compare_tables(tree_of(before, 1), tree_of(after, 2), (Text[]){TEXT("a"), TEXT("b")}, NULL);
    assert_string_equal(drawn(both, NO_ROW),
                        "0:0-100 main -50%;1:0-47 parse -83%;1:47-73 emit ;2:0-20 lex gone;");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(boxes_are_as_wide_as_their_time),
        TEST(a_zoomed_box_and_its_callers_take_the_width),
        TEST(two_runs_compare_by_time_and_keep_what_is_gone),
    };
    return RUN_TESTS(tests);
}
