#include "tests/support/screen.h"
#include "tests/support/tools.h"

static void loops_that_never_compiled_stand_first(void **state) {
    (void)state;
    browse_demo("jit-loops");
    expect_selected("aborted … audit … 29");
    press(ENTER);
    expect_selected("vable_escape … audit … caller_qty");
}

static void a_guard_is_followed_into_its_bridge(void **state) {
    (void)state;
    browse_demo("jit-guards");
    expect_selected("shipping … 65 … guard_value");
    press(ENTER);
    expect_selected("→ guard_value");
    press(ENTER);
    expect_selected("65  total += PARCELS");
    expect_shown("▾ bridge … runs weight:57");
    press("q");
    expect_selected("→ guard_value");
}

static void an_abort_counter_leads_to_its_lines(void **state) {
    (void)state;
    browse_demo("counters");
    press("/quasiimmut" ENTER);
    expect_selected("Aborts: constant changed");
    press(ENTER);
    expect_selected("force_quasiimmut … retune … 48");
    expect_shown("50 ► … fee.__defaults__ =");
    expect_gone("vable_escape");
}

static void a_finding_opens_on_its_own_line_though_pypy_put_the_work_off(void **state) {
    (void)state;
    enter_scratch_folder();
    needs_tool("pypy3");
    skip_unless("perf record -B -N -e cpu-clock -o /dev/null true");
    scratch_file(
        "a.py",
        TEXT("def f():\n s = ''\n for i in range(40000):\n  s += str(i)\n return s\nf()\n"));
    assert_int_equal(RUN("--keep", "k", "--run", "pypy3", "a.py").status, 0);
    BROWSE("k");
    expect_selected("a.py:4 … copies a whole string");
    press(ENTER);
    expect_shown("[Ops]");
    expect_selected("▾ 4  s += str(i) … %");
}

static void the_time_tab_opens_on_python_lines(void **state) {
    (void)state;
    BROWSE("--demo=pypy");
    expect_shown("[1 Overview]");
    press_tab("Time");
    expect_shown("[Python] Hotspots");
    expect_shown("of the time is on these lines");
    expect_gone("libpypy");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(loops_that_never_compiled_stand_first),
        SCREEN_TEST(a_guard_is_followed_into_its_bridge),
        SCREEN_TEST(an_abort_counter_leads_to_its_lines),
        SCREEN_TEST(a_finding_opens_on_its_own_line_though_pypy_put_the_work_off),
        SCREEN_TEST(the_time_tab_opens_on_python_lines),
    };
    return RUN_TESTS(tests);
}
