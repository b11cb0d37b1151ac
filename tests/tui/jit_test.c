#include "tests/support/screen.h"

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

int main(void) {
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(loops_that_never_compiled_stand_first),
        SCREEN_TEST(a_guard_is_followed_into_its_bridge),
        SCREEN_TEST(an_abort_counter_leads_to_its_lines),
    };
    return RUN_TESTS(tests);
}
