/* What must hold for the comparison of any two runs. */
#include "tests/support/samples.h"

static Study *load_demo(const char *side) {
    return load_path(source_path(test_printf("data/demo/%s", side)));
}

static bool pairs_rows(const View *view) {
    return !view->needs_focus && !view->build_comparison;
}

static void a_run_has_no_changes_against_itself(void **state) {
    (void)state;
    Study *a = load_demo("before"), *b = load_demo("before");
    ViewList views = catalog_views();
    ARRAY_EACH(view, views) {
        if (!pairs_rows(*view))
            continue;
        Table *table = open_comparison((*view)->name, a, b);
        assert_int_equal(count_rows(table, "change=same"),
                         open_view((*view)->name, a, NULL)->row_count);
        assert_int_equal(count_rows(table, "!change=same"), 0);
    }
}

/* Rows may come in another order, so this is a sum of a hash of each row's deltas. */
static uint64_t digest_deltas(Table *table, double sign) {
    uint64_t sum = 0;
    for (Row row = 0; row < table->row_count; row++) {
        Buffer deltas = {0};
        for (size_t column = 0; column < table->column_count; column++) {
            if (!text_ends(text_of(table->columns[column].name), "_delta"))
                continue;
            Cell cell = table_cell(table, row, column);
            buffer_printf(&deltas, "%d %f,", cell.type == CELL_NULL,
                          sign * cell_number(cell) + 0.0);
        }
        sum += text_hash(arena_keep(test_arena(), &deltas));
    }
    return sum;
}

static void check_swapping(const char *view, Study *a, Study *b) {
    Table *forwards = open_comparison(view, a, b), *backwards = open_comparison(view, b, a);
    if (digest_deltas(forwards, 1) != digest_deltas(backwards, -1))
        fail_msg("swapping does not negate '%s'", view);
    assert_int_equal(count_rows(forwards, "change=added"), count_rows(backwards, "change=removed"));
    assert_int_equal(count_rows(forwards, "change=same"), count_rows(backwards, "change=same"));
}

enum { REMARKS = 30, NONE_LEFT_OUT = REMARKS };

/* Remarks on rising lines, of so few wordings that many look alike. The first is unique, as the
 * remark on a function's size is. */
typedef struct {
    unsigned lines[REMARKS], wordings[REMARKS];
} Program;

static Program make_program(Chance *chance) {
    Program program;
    for (unsigned i = 0, line = 0; i < REMARKS; i++) {
        line += 1 + chance_below(chance, 5);
        program.lines[i] = line;
        program.wordings[i] = chance_below(chance, 3);
    }
    return program;
}

static Program with_lines_inserted(Program program, unsigned places, Chance *chance) {
    for (; places; places--) {
        unsigned added = 1 + chance_below(chance, 6);
        for (size_t i = chance_below(chance, REMARKS); i < REMARKS; i++)
            program.lines[i] += added;
    }
    return program;
}

static Study *compile(const Program *program, size_t left_out) {
    Buffer text = {0};
    for (size_t i = 0; i < REMARKS; i++)
        if (i != left_out)
            buffer_add_string(&text,
                              sample_remark("Missed", i ? "gvn" : "asm-printer", program->lines[i],
                                            test_printf("wording %c", 'a' + program->wordings[i])));
    return load_text(arena_keep(test_arena(), &text));
}

static void swapping_the_sides_negates_every_delta(void **state) {
    (void)state;
    Study *before = load_demo("before"), *after = load_demo("after");
    ViewList views = catalog_views();
    ARRAY_EACH(view, views)
        if (pairs_rows(*view))
            check_swapping((*view)->name, before, after);
    Chance chance = {1};
    for (size_t round = 0; round < 100; round++) {
        Program a = make_program(&chance), b = make_program(&chance);
        check_swapping("remarks", compile(&a, NONE_LEFT_OUT), compile(&b, NONE_LEFT_OUT));
    }
}

static void inserted_lines_change_nothing(void **state) {
    (void)state;
    Chance chance = {2};
    for (size_t round = 0; round < 200; round++) {
        Program a = make_program(&chance), b = with_lines_inserted(a, 5, &chance);
        Table *table =
            open_comparison("remarks", compile(&a, NONE_LEFT_OUT), compile(&b, NONE_LEFT_OUT));
        assert_int_equal(count_rows(table, "change=same"), REMARKS);
    }
}

/* Every line that a record names moves down by what was inserted above it. */
static Text with_records_moved(Text records, Chance *chance) {
    uint64_t from = 1 + chance_below(chance, 130), added = 1 + chance_below(chance, 20);
    static const char *const marks[] = {", Line: ", "kernels.c:"};
    Buffer out = {0};
    while (records.length) {
        buffer_add(&out, text_head(records, 1));
        records = text_from(records, 1);
        uint64_t line;
        for (size_t i = 0; i < COUNT_OF(marks); i++)
            if (text_ends(buffer_text(&out), marks[i]) && text_take_decimal(&records, &line))
                buffer_printf(&out, "%u", (unsigned)(line + (line >= from ? added : 0)));
    }
    return arena_keep(test_arena(), &out);
}

static void inserted_lines_change_nothing_in_real_records(void **state) {
    (void)state;
    static const char *const names[] = {"remarks", "vectorization", "functions", "inlining"};
    Chance chance = {3};
    Text records = read_whole(source_path("data/demo/before/kernels.opt.yaml.gz")), moved = records;
    Study *a = load_text(records);
    for (size_t round = 0; round < 8; round++) {
        moved = with_records_moved(moved, &chance);
        Study *b = load_text(moved);
        for (size_t i = 0; i < COUNT_OF(names); i++)
            assert_int_equal(count_rows(open_comparison(names[i], a, b), "!change=same"), 0);
    }
}

/* Lines are inserted only at the top: an edit beside the remark would leave two right answers. */
/* Four calls on every other line, with the line of one of them deleted. */
static Study *calls_without(unsigned deleted) {
    const char *text = sample_remark("Missed", "asm-printer", 1, "size");
    for (unsigned line = 3; line <= 9; line += 2)
        if (line != deleted)
            text = test_printf("%s%s", text,
                               sample_remark("Missed", "inline", line - (line > deleted), "call"));
    return load_text(text_of(text));
}

static void a_deleted_line_is_found_with_nothing_below_it(void **state) {
    (void)state;
    for (unsigned line = 3; line <= 9; line += 2) {
        Study *all = calls_without(UINT16_MAX), *fewer = calls_without(line);
        assert_value(open_comparison("remarks", all, fewer), "!change=same", "line_a",
                     test_printf("%u", line));
        assert_value(open_comparison("remarks", fewer, all), "!change=same", "line_b",
                     test_printf("%u", line));
    }
}

static void among_look_alikes_the_removed_remark_is_the_one_shown(void **state) {
    (void)state;
    Chance chance = {4};
    for (size_t round = 0; round < 200; round++) {
        Program a = make_program(&chance), b = a;
        unsigned added = chance_below(&chance, 6);
        for (size_t i = 0; i < REMARKS; i++)
            b.lines[i] += added;
        size_t removed = 1 + chance_below(&chance, REMARKS - 1);
        Table *table = open_comparison("remarks", compile(&a, NONE_LEFT_OUT), compile(&b, removed));
        assert_value(table, "!change=same", "line_a", test_printf("%u", a.lines[removed]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_run_has_no_changes_against_itself),
        TEST(swapping_the_sides_negates_every_delta),
        TEST(inserted_lines_change_nothing),
        TEST(inserted_lines_change_nothing_in_real_records),
        TEST(a_deleted_line_is_found_with_nothing_below_it),
        TEST(among_look_alikes_the_removed_remark_is_the_one_shown),
    };
    return RUN_TESTS(tests);
}
