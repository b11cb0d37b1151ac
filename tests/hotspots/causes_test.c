/* Real profiles of the programs in tests/fixtures/causes, which tests/bench/causes.py --record
 * made. A comment in each program marks the cause and its line. Those without a mark only look
 * slow. */
#include "tests/support/compile.h"

#include <dirent.h>

static const char *unpack(void) {
    run_in(".", test_printf("tar -xJf '%s'", fixture("recorded-causes.tar.xz")));
    return scratch_folder();
}

static Table *overview_of(const char *name) {
    return open_view("overview", load_path(test_printf("%s/%s", scratch_folder(), name)), NULL);
}

static Row first_finding(Table *table) {
    Row row = 0;
    while (cell_at(table, row, "time_percent").type == CELL_NULL)
        assert_true(++row < table->row_count);
    return row;
}

static void check_program(const char *name) {
    Table *table = overview_of(name);
    Row row = first_finding(table);
    SourcePlace place = table_place(table, row);
    assert_non_null(place.file);
    bool is_slow = false;
    for (uint32_t line = 0; line < place.file->line_count; line++)
        is_slow |= text_contains(place.file->lines[line], "cause: ");
    /* The libraries of the machine that recorded it may be missing, which is a problem too. */
    if (count_rows(table, "topic=time severity=problem") != is_slow)
        fail_msg("%s has:\n%s", name, table_text(table, "severity where finding"));
    if (is_slow) {
        assert_contains(test_printf("%.*s", TEXT_ARGS(place.file->lines[place.line - 1])),
                        test_printf("cause: %s", value_at(table, row, "rule")));
        assert_string_equal(value_at(table, row, "severity"), "problem");
    }
    assert_int_equal(count_rows(table, "topic=time advice!=null"), is_slow);
}

static void a_slow_program_has_its_cause_first_and_a_fine_one_no_problem(void **state) {
    (void)state;
    DIR *folder = opendir(unpack());
    size_t count = 0;
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        if (entry->d_name[0] != '.') {
            check_program(entry->d_name);
            count++;
        }
    }
    if (folder)
        closedir(folder);
    assert_in_range(count, 40, 100);
}

static void a_finding_speaks_in_the_persons_terms(void **state) {
    (void)state;
    static const char *const examples[][3] = {
        {"matmul", "`b[k][j]` steps by 2,048 bytes", "the innermost is the one over `j`"},
        {"columns", "`total = total + sum(grid(i, :))` steps by 8 KB", "In Fortran"},
        {"transpose", "`from[x * side + y]`", "tiles"},
        {"particles", "`particle.charge` steps by 256 bytes", "array of its own"},
        {"ring",
         "Ring::push, in main: waits for the division in `head = (head + 1) % slots.size()`",
         "compare and reset"},
        {"buckets", "`let slot = key % size`", "The divisor was 1,024"},
        {"brighten", "`pixels.size()` anew, because the store to `pixels[i]`", "into locals"},
        {"total", "stores `*total` in every iteration, because the load of `values[i]`",
         "store it once"},
        {"virtual",
         "Invert::apply costs as much as its 3 instructions do. It was not inlined: it is called "
         "through a pointer",
         "by name"},
        {"other-file", "it is in another source file", "Define gray inline"},
        {"checked", "`values.at(i)`", "in place of at()"},
        {"shared", "a locked instruction", "by reference"},
        {"energy", "waits for the result of the one before", "compile with -O3 -fassociative-math"},
        {"negative", "`picture.at(x, y)` steps by 12 KB", "Exchange"},
        {"smooth", "steps by 8 KB", "Exchange"},
        {"window", "the division in `window->next = (window->next + 1) % window->size`", "reset"},
        {"returns", "waits for the result of the one before", "-fassociative-math"},
        {"deltas", "is vectorized, but the check of the index", "Slice"},
        {"mean", "`values.iter().sum()`", "partial results"},
    };
    unpack();
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        Table *table = overview_of(examples[i][0]);
        assert_contains(value_at(table, first_finding(table), "finding"), examples[i][1]);
        assert_contains(value_at(table, first_finding(table), "advice"), examples[i][2]);
    }
}

static void a_cause_without_a_remedy_is_a_note(void **state) {
    (void)state;
    unpack();
    assert_value(overview_of("gcd"), "rule=division", "severity", "note");
    assert_value(overview_of("sieve"), "rule=stride", "advice", "null");
}

static void a_finding_leads_to_the_instruction_that_it_blames(void **state) {
    (void)state;
    unpack();
    Study *study = load_path(test_printf("%s/digits", scratch_folder()));
    Table *overview = open_view("overview", study, NULL);
    Links links = {0};
    overview->ops->links(overview, first_finding(overview), &links);
    const Link *link = links.list.items;
    Table *listing = open_query(&(Query){catalog_find_view(text_of(link->view)),
                                         {{study, link->selection}},
                                         .side_count = 1,
                                         .browsing = true},
                                NULL);
    assert_contains(value_at(listing, listing->first_cursor, "instruction"), "div ");
    assert_contains(table_text(listing, "instruction"), "number % base");
    links_free(&links);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_slow_program_has_its_cause_first_and_a_fine_one_no_problem),
        TEST(a_finding_speaks_in_the_persons_terms),
        TEST(a_cause_without_a_remedy_is_a_note),
        TEST(a_finding_leads_to_the_instruction_that_it_blames),
    };
    return RUN_TESTS(tests);
}
