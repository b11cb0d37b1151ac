/* What each screen has to show at first sight, at 80x24. */
#include "tests/support/screen.h"
#include "tests/support/tools.h"

static void a_finding_is_one_line_and_its_advice_is_whole(void **state) {
    (void)state;
    browse_demo("overview");
    expect_shown("before.py:16 … mix is too long");
    screen_resize(60, 11);
    expect_shown("into locals before it.");
    expect_selected("scale_counted");
}

static void bookkeeping_comes_last_and_a_pass_has_no_time(void **state) {
    (void)state;
    browse_demo_pair("passes");
    expect_selected("loop-vectorize");
    expect_gone("Samples");
    press("G");
    expect_selected("prologepilog");
}

static void remarks_open_without_bookkeeping_on_top(void **state) {
    (void)state;
    BROWSE(source_path("data/demo/before/kernels.opt.yaml.gz"), "--view", "remarks");
    expect_shown("1/426");
    expect_gone("BasicBlock:");
    expect_gone("instructions in function");
    press("G");
    expect_selected("Analysis");
}

static void time_leads_a_comparison(void **state) {
    (void)state;
    browse_demo_pair("functions");
    expect_selected("scale_counted … 1,727 … 534 … -1,193");
    expect_gone("+766.7%");
    press_tab("Time");
    expect_selected("scale_counted: loop … 1,724 … 533");
}

static void the_tree_has_one_loop_share_and_draws_its_cycles(void **state) {
    (void)state;
    browse_demo("tree");
    expect_shown("CheckPosition … 48.4% █");
    expect_gone("Looped");
    press("H");
    expect_shown("┌►▾ CheckPosition");
    expect_selected("└─ … AdvanceCpAndGoto ↺");
}

static void a_time_finding_opens_both_listings_and_sources(void **state) {
    (void)state;
    browse_demo_pair("overview");
    press("j" ENTER);
    expect_shown("A before … B after");
    expect_selected("inc     rax … 808│ … add     r8, 0x20");
    expect_shown("O enlarge");
    expect_gone("word [");
    expect_gone("A before/kernels.c:51");
    press("\t");
    expect_shown("A before/kernels.c:51 … B after/kernels.c:52");
    press("\t");
    expect_gone("A before/kernels.c:51");
    press("l");
    expect_gone("808│");
    press("h");
    expect_shown("808│");
}

static void two_sources_show_samples_and_not_shares(void **state) {
    (void)state;
    browse_demo_pair("vectorization");
    press(ENTER ENTER);
    expect_shown("52 … 633 … dst[i] … 53 … 477 … dst[i]");
    expect_gone("23.1%");
}

static void a_moved_address_is_no_change(void **state) {
    (void)state;
    browse_demo_pair("patterns");
    screen_resize(160, 24);
    press(ENTER "vvg");
    expect_shown("A ^(\\w+\\s?)+$ … B ^\\w+(?:\\s\\w+)*$");
    expect_selected("PushBacktrack → 0x190 … PushBacktrack → 0x134");
    expect_gone("~ … PushBacktrack → 0x190");
}

static void a_search_finds_addresses_numbers_and_labels(void **state) {
    (void)state;
    browse_demo("bytecode");
    press("/0x14c" ENTER);
    expect_selected("0x14c … GoTo");
    press("/1,403" ENTER);
    expect_selected("1,403 … CheckPosition");
    press("/SetRegister r4" ENTER);
    expect_selected("SetRegister r4 0");
}

static void a_replay_plays_by_itself_and_has_its_own_help(void **state) {
    (void)state;
    browse_demo("patterns");
    press("p?");
    expect_shown("Stack: the backtrack stack's entries");
    expect_gone("Moving");
    press("q  ");
    expect_shown("Step 201 of");
    expect_shown("Stack … █");
    press("++++++");
    expect_shown("Step 31,220 of 31,220");
    expect_shown("p play");
}

static void pictures_stand_above_their_lists(void **state) {
    (void)state;
    browse_demo("jit-time");
    expect_shown("Compiled … 63");
    expect_shown("Aborted … █ … 29");
    press_tab("Graphs");
    expect_shown("Ops, to 1,093 … Mallocs, to 37");
}

static void pictures_need_no_unicode(void **state) {
    (void)state;
    screen_launch(
        (Launch){.arguments = {"--demo=compare", "--view", "jit-time"}, .settings = {"LC_ALL=C"}});
    expect_shown("A Aborted … #");
    expect_shown("B Compiled … 8");
    expect_gone("\\u");
}

static void a_digit_waits_for_the_first_load(void **state) {
    (void)state;
    screen_launch((Launch){.arguments = {"-"}, .pipes_input = true});
    expect_shown("Loading");
    press("2");
    expect_shown("1 key waiting");
    screen_feed(read_whole(test_printf("%s/%s", scratch_folder(), write_graphs(3))));
    screen_end_input();
    expect_selected("g001");
}

static void over_ssh_the_preview_follows_once_the_cursor_rests(void **state) {
    (void)state;
    screen_launch((Launch){.arguments = {"--demo"}, .settings = {"SSH_CONNECTION=1"}});
    expect_selected("scale_counted");
    screen_resize(200, 55);
    expect_shown("scale_counted: Assembly");
    press("j");
    expect_shown("dot: Assembly");
    screen_wait_for_silence();
}

static void a_report_fits_the_terminal(void **state) {
    (void)state;
    BROWSE("--demo=compare", "--report", "vectorization", "--limit", "2");
    assert_int_equal(screen_wait_for_exit(), 0);
    expect_shown("~ scale_counted … missed … vectorized");
    expect_shown("more columns with --columns");
}

static void a_full_overview_has_details_that_no_message_covers(void **state) {
    (void)state;
    browse_demo_pair("overview");
    expect_selected("B takes 1.03 s");
    expect_shown("────────");
    press("jp");
    expect_shown("Replay starts from");
    expect_shown("vectorized, 4 wide");
}

static void what_both_sides_say_is_marked_as_theirs(void **state) {
    (void)state;
    browse_demo_pair("hotspots");
    screen_resize(200, 55);
    expect_shown("Cause: … loads `*count` anew");
    press("j");
    expect_shown("Cause: … (A and B) in `s += a[i] * b[i]`");
}

/* A is the same recording twice, so the change is that of the demo. */
static void repeats_are_compared_by_the_time_of_one_run(void **state) {
    (void)state;
    enter_scratch_folder();
    shell_output(test_printf("cp -r %s a && chmod u+w a && cp a/perf.data a/perf.2.data",
                             source_path("data/demo/before")));
    const char *findings =
        RUN("--format", "csv", "--columns", "finding", "a", "--vs", source_path("data/demo/after"))
            .out;
    assert_contains(findings, "Now vectorized in scale_counted; 69% less time\"");
    assert_lacks(findings, "emarks named");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(a_finding_is_one_line_and_its_advice_is_whole),
        SCREEN_TEST(bookkeeping_comes_last_and_a_pass_has_no_time),
        SCREEN_TEST(remarks_open_without_bookkeeping_on_top),
        SCREEN_TEST(time_leads_a_comparison),
        SCREEN_TEST(the_tree_has_one_loop_share_and_draws_its_cycles),
        SCREEN_TEST(a_time_finding_opens_both_listings_and_sources),
        SCREEN_TEST(two_sources_show_samples_and_not_shares),
        SCREEN_TEST(a_moved_address_is_no_change),
        SCREEN_TEST(a_search_finds_addresses_numbers_and_labels),
        SCREEN_TEST(a_replay_plays_by_itself_and_has_its_own_help),
        SCREEN_TEST(pictures_stand_above_their_lists),
        SCREEN_TEST(pictures_need_no_unicode),
        SCREEN_TEST(a_digit_waits_for_the_first_load),
        SCREEN_TEST(over_ssh_the_preview_follows_once_the_cursor_rests),
        SCREEN_TEST(a_report_fits_the_terminal),
        SCREEN_TEST(a_full_overview_has_details_that_no_message_covers),
        SCREEN_TEST(what_both_sides_say_is_marked_as_theirs),
        SCREEN_TEST(repeats_are_compared_by_the_time_of_one_run),
    };
    return RUN_TESTS(tests);
}
