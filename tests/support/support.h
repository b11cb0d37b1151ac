/* What the tests share: loading text, asking views, running the program, and seeded chance.
 * Everything returned here is freed by support_teardown, which a TEST runs after itself. */
#ifndef OPTSCOPE_TESTS_SUPPORT_H
#define OPTSCOPE_TESTS_SUPPORT_H

#include "catalog/catalog.h"
#include "core/query.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

int support_teardown(void **state);
#define TEST(function) cmocka_unit_test_teardown(function, support_teardown)

/* Runs them all, or those whose names match TEST_CASE in the environment; * is a wildcard. */
#define RUN_TESTS(tests)                                                                           \
    (cmocka_set_test_filter(getenv("TEST_CASE")), cmocka_run_group_tests(tests, NULL, NULL))

Arena *test_arena(void);
const char *test_printf(const char *format, ...) PRINTF_LIKE(1, 2);
const char *repeated(const char *piece, size_t times);
/* How often the part occurs in the text, without overlapping. */
size_t count_of(const char *text, const char *part);

/* Paths of a file in tests/fixtures, of one in the source tree, and of the built program. */
const char *fixture(const char *name);
const char *source_path(const char *name);
const char *program_path(void);

/* A folder of the test's own, and a file written in it; folders in its name are made. */
const char *scratch_folder(void);
const char *scratch_file(const char *name, Text contents);
/* A file's bytes, unpacked. */
Text read_whole(const char *path);

Study *load_text(Text text);
Study *load_string(const char *text);
Study *load_path(const char *path);
/* `slice_bytes` is 0 for the usual size. */
Study *load_sliced(const char *path, size_t jobs, uint64_t slice_bytes);
/* Every problem of the run, one to a line. */
const char *problems_of(const Study *study);

/* A view's table as a report has it; `facts` is a filter on the view's facts, or NULL. */
Table *open_view(const char *view, Study *study, const char *facts);
Table *open_comparison(const char *view, Study *a, Study *b);
Table *open_query(const Query *query, const char *facts);

size_t count_rows(Table *table, const char *filter);
/* Fails unless exactly one row matches. */
Row only_row(Table *table, const char *filter);
Cell cell_at(Table *table, Row row, const char *column);
/* The exact value as text, or "null". */
const char *value_at(Table *table, Row row, const char *column);
/* These columns, separated by spaces, of all rows in the table's own order: "a,1\nb,2\n". */
const char *table_text(Table *table, const char *columns);

#define assert_value(table, filter, column, expected)                                              \
    assert_string_equal(value_at((table), only_row((table), (filter)), (column)), (expected))
#define assert_contains(text, part) check_contains((text), (part), true, __FILE__, __LINE__)
#define assert_lacks(text, part) check_contains((text), (part), false, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, bool wanted, const char *file, int line);

typedef struct {
    int status; /* 128 and the signal's number if one ended it */
    const char *out, *err;
} Ran;

/* Runs the program with no terminal and an empty standard input. */
#define RUN(...) run_program(TEXT(""), (const char *const[]){__VA_ARGS__, NULL})
Ran run_program(Text input, const char *const *arguments);
/* Fails unless it ended with status 2 and that message. */
void check_error(Ran ran, const char *message);

/* The same seed gives the same numbers everywhere. */
typedef struct {
    uint64_t state;
} Chance;

uint32_t chance_below(Chance *chance, uint32_t limit);

#endif
