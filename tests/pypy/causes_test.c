/* Slow programs and harmless ones that look like them, under the real PyPy and perf. */
#include "tests/support/tools.h"

typedef struct {
    const char *body; /* of a function; its third line is to blame, which is line 4 */
    const char *rule, *words;
} Program;

static void needs_sampling(void) {
    enter_scratch_folder();
    needs_tool("pypy3");
    skip_unless("perf record -B -N -e cpu-clock -o /dev/null true");
}

static const char *problems_in(const char *body) {
    scratch_file("a.py", text_of(test_printf("def f():\n%s\nf()\n", body)));
    Ran ran = RUN("--format", "csv", "--columns", "rule,where,finding", "--filter",
                  "severity=problem", "--run", "pypy3", "a.py");
    assert_int_equal(ran.status, 0);
    return ran.out;
}

static void each_cause_is_named_on_its_line(void **state) {
    (void)state;
    static const Program programs[] = {
        {" a = []\n for i in range(50000):\n  a.insert(0, i)", "library-call", "list.insert(0, x)"},
        {" a = [f'w{i}' for i in range(4000)]\n for w in a * 10:\n  w in a", "library-call",
         "x in list"},
        {" a = [object() for i in range(9000)]\n for x in a:\n  a.index(x)", "library-call",
         "list.index"},
        {" s = ''; n = 0\n for i in range(25000):\n  s += f'line {i}'\n  n += i", "library-call",
         "str += str"},
        {" a = list(range(20000))\n while a:\n  a = a[1:]", "library-call", "list[i:]"},
        {" a = list(range(9000))\n for i in range(12000):\n  a.append(i); a.sort()", "library-call",
         "list.sort"},
        {" import copy\n for i in range(50000):\n  copy.deepcopy({'a': [1, 2]})", "library-call",
         "copy.deepcopy"},
        {" head = None\n for i in range(1500000):\n  head = [i, head]", "allocation", "allocates"},
        {" x = 1\n for i in range(3000000):\n  x *= 6364136223846793005\n  x %= 1000000007",
         "big-integers", "the result of *"},
    };
    needs_sampling();
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        Text rest = text_of(problems_in(programs[i].body));
        text_take_field(&rest, "\n");
        const char *first = arena_copy(test_arena(), text_take_field(&rest, "\n")).data;
        assert_contains(first, programs[i].words);
        assert_contains(first, "a.py:4,");
        assert_true(text_starts(text_of(first), programs[i].rule));
    }
}

static void the_same_calls_on_little_data_are_left_alone(void **state) {
    (void)state;
    static const char *const bodies[] = {
        " a = [1, 2, 3]\n for i in range(9000000):\n  a.append(i); a.pop(0)",
        " a = [1, 2, 3, 4]; n = 0\n for i in range(9000000):\n  n += i & 7 in a",
        " a = set(range(9000)); n = 0\n for i in range(9000000):\n  n += i in a",
        " n = 0\n for i in range(9000):\n  n += sum(x * i for x in range(3000))",
        " x = 1\n for i in range(20000000):\n  x = x * 48271 % 2147483647",
    };
    needs_sampling();
    for (size_t i = 0; i < COUNT_OF(bodies); i++)
        assert_lacks(problems_in(bodies[i]), "a.py");
}

static void a_comparison_leads_with_time_and_keeps_each_sides_source(void **state) {
    (void)state;
    needs_sampling();
    scratch_file("a.py", TEXT("a = list(range(3000))\nwhile a:\n    a.pop()\n"));
    RUN("--keep", "old", "--runs", "2", "--run", "pypy3", "a.py");
    scratch_file("a.py", TEXT("a = list(range(110000))\nwhile a:\n    a.pop(0)\n"));
    RUN("--keep", "new", "--run", "pypy3", "a.py");
    scratch_file("a.py", TEXT("edited\n"));
    const char *graded = RUN("old", "--vs", "new", "--format", "csv", "--columns", "severity,rule",
                             "--filter", "severity!=note")
                             .out;
    assert_contains(graded, "rule\r\nproblem,total-time\r\nproblem,library-call");
    assert_lacks(graded, "good");
    assert_contains(RUN("new", "--report", "jit-lines", "--columns", "text").out, "a.pop(0)");
    assert_contains(RUN("old").out, "2 repeats");
}

static void a_program_that_never_starts_the_jit_says_so(void **state) {
    (void)state;
    needs_sampling();
    assert_contains(RUN("--run", "pypy3", "-c", "pass").err, "PyPy's JIT never started");
}

static void the_rows_of_a_short_run_add_up_and_start_up_follows_the_problem(void **state) {
    (void)state;
    needs_sampling();
    scratch_file("a.py", TEXT("s = ''\nfor i in range(25000):\n s += str(i)\n"));
    assert_int_equal(RUN("--keep", "k", "--run", "pypy3", "a.py").status, 0);
    Table *overview = open_view("overview", load_path("k"), NULL);
    double sum = 0;
    for (Row row = 0; row < overview->row_count; row++)
        sum += cell_number(cell_at(overview, row, "time_percent"));
    assert_in_range((int)sum, 97, 100);
    assert_true(only_row(overview, "finding~Starting") >
                only_row(overview, "where~a.py:3 severity=problem"));
    assert_lacks(table_text(overview, "finding"), "not installed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(each_cause_is_named_on_its_line),
        TEST(the_same_calls_on_little_data_are_left_alone),
        TEST(a_comparison_leads_with_time_and_keeps_each_sides_source),
        TEST(a_program_that_never_starts_the_jit_says_so),
        TEST(the_rows_of_a_short_run_add_up_and_start_up_follows_the_problem),
    };
    return RUN_TESTS(tests);
}
