#include "remarks/views/views.h"
#include "tests/support/samples.h"

#define ARGUMENT(key, value) "  - " key ": '" value "'\n"

static const char *remark(const char *kind_pass_name, const char *function, const char *file,
                          unsigned line, const char *rest) {
    Text names = text_of(kind_pass_name);
    Text kind = text_take_field(&names, " "), pass = text_take_field(&names, " ");
    return test_printf(
        "--- !%.*s\nPass:            %.*s\nName:            %.*s\n"
        "DebugLoc:        { File: '%s', Line: %u, Column: 3 }\nFunction:        %s\n%s...\n",
        TEXT_ARGS(kind), TEXT_ARGS(pass), TEXT_ARGS(names), file, line, function, rest);
}

static const char *call(const char *kind_pass_name, const char *callee, unsigned cost) {
    return remark(kind_pass_name, "f", "a.c", 5,
                  test_printf("Args:\n" ARGUMENT("Callee", "%s") ARGUMENT("Cost", "%u")
                                  ARGUMENT("Threshold", "225"),
                              callee, cost));
}

static const char *loop(bool vectorized, unsigned line) {
    return remark(vectorized ? "Passed loop-vectorize Vectorized"
                             : "Missed loop-vectorize MissedDetails",
                  "f", "a.c", line, "");
}

static Study *load_all(const char *const *remarks) {
    Buffer all = {0};
    for (; *remarks; remarks++)
        buffer_add_string(&all, *remarks);
    return load_text(arena_keep(test_arena(), &all));
}

#define LOAD(...) load_all((const char *const[]){__VA_ARGS__, NULL})

static void a_filter_matches_a_function_in_either_form(void **state) {
    (void)state;
    Study *study = LOAD(remark("Missed inline TooCostly", "_ZN2ns4fillEi", "a.c", 1,
                               "Args:\n" ARGUMENT("Callee", "_Z4pushv")));
    Table *table = open_view("remarks", study, NULL);
    static const char *const filters[] = {"symbol~ns::fill", "function~^_ZN2ns", "_Z4pushv",
                                          "\"push()\""};
    for (size_t i = 0; i < COUNT_OF(filters); i++)
        assert_int_equal(count_rows(table, filters[i]), 1);
    assert_int_equal(count_rows(table, "!symbol~ns::fill"), 0);
    assert_int_equal(open_view("passes", study, "symbol=ns::fill(int)")->row_count, 1);
}

static const char *clobbered(unsigned line, unsigned by_line) {
    return remark(
        "Missed gvn LoadClobbered", "f", "a.c", line,
        test_printf("Args:\n" ARGUMENT("ClobberedBy",
                                       "call") "    DebugLoc: { File: a.c, Line: %u, Column: 1 }\n",
                    by_line));
}

static void remarks_at_one_position_pair_by_where_they_point_and_their_copies(void **state) {
    (void)state;
    Study *a = LOAD(clobbered(10, 20), clobbered(10, 20), clobbered(10, 30));
    Study *b = LOAD(clobbered(12, 32), clobbered(12, 22), clobbered(12, 22));
    assert_int_equal(count_rows(open_comparison("remarks", a, b), "change=same"), 2);
}

static void a_cost_that_drifted_is_one_changed_row(void **state) {
    (void)state;
    Table *table = open_comparison("remarks", LOAD(call("Missed inline TooCostly", "g", 230)),
                                   LOAD(call("Missed inline TooCostly", "g", 240)));
    assert_string_equal(
        table_text(table, "change message_a message_b"),
        "changed,Callee: g; Cost: 230; Threshold: 225,Callee: g; Cost: 240; Threshold: 225\n");
}

static void a_call_of_another_function_is_no_drift(void **state) {
    (void)state;
    Table *table = open_comparison("remarks", LOAD(call("Missed inline TooCostly", "g", 230)),
                                   LOAD(call("Missed inline TooCostly", "h", 230)));
    assert_string_equal(table_text(table, "change"), "removed\nadded\n");
}

/* Without the sources, they may as well have swapped places. */
static void two_loops_that_trade_verdicts_get_a_warning(void **state) {
    (void)state;
    Table *table = open_comparison("vectorization", LOAD(loop(true, 10), loop(false, 20)),
                                   LOAD(loop(false, 13), loop(true, 23)));
    assert_int_equal(count_rows(table, "change=same"), 2);
    assert_contains(table->caveat.data, "B has a missed loop that may be the same one");
}

static void the_overview_of_a_comparison_puts_outcomes_before_drift(void **state) {
    (void)state;
    Table *table = open_comparison("overview", LOAD(call("Passed inline Inlined", "g", 220)),
                                   LOAD(call("Missed inline TooCostly", "g", 230)));
    assert_string_equal(value_at(table, 2, "finding"),
                        "g is no longer inlined into f (cost 230, threshold 225)");
    assert_string_equal(value_at(table, 2, "where"), "a.c:5");
    assert_string_equal(value_at(table, table->row_count - 1, "finding"),
                        "Remark by remark: 1 added, 1 removed");
}

static const char *figure(const char *pass_name, const char *function, const char *key,
                          unsigned value) {
    return remark(test_printf("Analysis %s", pass_name), function, "a.c", 1,
                  test_printf("Args:\n" ARGUMENT("%s", "%u"), key, value));
}

static void sizes_are_the_highest_and_are_not_narrowed(void **state) {
    (void)state;
    Study *study =
        LOAD(figure("asm-printer InstructionCount", "f", "NumInstructions", 30),
             figure("asm-printer InstructionCount", "f", "NumInstructions", 12),
             figure("regalloc SpillReloadCopies", "f", "NumReloads", 4), loop(false, 10));
    assert_string_equal(table_text(open_view("functions", study, "kind=Missed"),
                                   "distinct instructions stack_bytes spills reloads"),
                        "1,30,null,0,4\n");
}

static void noise_is_hidden_and_counted(void **state) {
    (void)state;
    Study *study = LOAD(loop(false, 10), call("Missed inline NoDefinition", "g", 0),
                        remark("Missed gvn LoadClobbered", "f",
                               "/usr/bin/../lib/gcc/../../include/c++/12/vector", 1, ""));
    Table *table =
        open_query(&(Query){&passes_view, {{.study = study}}, 1, .hide_noise = true}, NULL);
    assert_string_equal(table_text(table, "pass"), "loop-vectorize\n");
    assert_int_equal(table->noise_hidden, 2);
}

static void files_pair_across_build_folders(void **state) {
    (void)state;
    Study *a = LOAD(remark("Missed p n", "f", "/old/x/u.c", 1, ""),
                    remark("Missed p n", "f", "/old/y/u.c", 1, ""));
    Study *b = LOAD(remark("Missed p n", "f", "/new/y/u.c", 1, ""));
    static const char *const names[] = {"files", "remarks"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_string_equal(table_text(open_comparison(names[i], a, b), "file_a change"),
                            "/old/x/u.c,removed\n/old/y/u.c,same\n");
}

static void an_untold_width_is_no_change(void **state) {
    (void)state;
    Study *told = LOAD(remark("Passed loop-vectorize Vectorized", "f", "a.c", 4,
                              "Args:\n" ARGUMENT("VectorizationFactor", "4")));
    assert_string_equal(
        table_text(open_comparison("vectorization", told, LOAD(loop(true, 4))), "width_a change"),
        "4,same\n");
}

static const char *inlined_at(unsigned line, const char *cost) {
    return remark("Passed inline Inlined", "f", "a.c", line,
                  test_printf("Args:\n" ARGUMENT("Callee", "t") ARGUMENT("Cost", "%s"), cost));
}

/* The last call to a static function is the cheapest, whichever call that is. */
static void the_last_call_hands_its_bonus_to_the_one_before(void **state) {
    (void)state;
    Study *a = LOAD(inlined_at(4, "-15"), inlined_at(6, "-15"), inlined_at(8, "-15015"),
                    remark("Analysis p Size", "g", "a.c", 12, ""));
    Study *b = LOAD(inlined_at(4, "-15"), inlined_at(6, "-15015"),
                    remark("Analysis p Size", "g", "a.c", 11, ""));
    assert_value(open_comparison("remarks", a, b), "change=removed", "line_a", "8");
}

static void a_gate_refuses_a_value_that_cannot_occur(void **state) {
    (void)state;
    const char *path = scratch_file("a.yaml", text_of(loop(false, 10)));
    Ran ran = RUN(path, "--report", "vectorization", "--fail-if", "verdict=mised");
    assert_int_equal(ran.status, 2);
    assert_contains(ran.err, "one of: vectorized, interleaved, missed");
    assert_int_equal(RUN(path, "--report", "remarks", "--fail-if", "kind=missed").status, 2);
    assert_int_equal(RUN(path, "--report", "remarks", "--fail-if", "kind=Novel").status, 0);
}

static void own_code_comes_before_system_headers(void **state) {
    (void)state;
    Study *study = LOAD(remark("Missed p n", "f", "/usr/include/x.h", 1, ""),
                        remark("Missed p n", "f", "z.c", 1, ""));
    assert_string_equal(table_text(open_view("remarks", study, NULL), "file"),
                        "z.c\n/usr/include/x.h\n");
}

static void the_overview_counts_as_the_view_does_in_either_order(void **state) {
    (void)state;
    Study *a = LOAD(call("Missed inline TooCostly", "g", 230), loop(true, 9), loop(false, 12));
    Study *b = LOAD(call("Missed inline TooCostly", "g", 240), loop(true, 9));
    assert_string_equal(open_comparison("remarks", a, b)->summary.data,
                        "1 changed, 1 removed, 1 same");
    const void *pairing = remark_cache(a)->pairing;
    assert_contains(table_text(open_comparison("overview", b, a), "finding"),
                    "Remark by remark: 1 changed, 1 added, 1 same");
    assert_ptr_equal(remark_cache(b)->pairing, pairing);
}

#define BLOCK(function, opcode)                                                                    \
    "--- !Analysis\nPass: asm-printer\nName: InstructionMix\nFunction: " function                  \
    "\nArgs:\n  - String: \"\\n\"\n  - String: " opcode "\n  - String: ': '\n  - INST_" opcode     \
    ": '1'\n...\n"

static void an_instruction_leads_to_the_blocks_that_have_it(void **state) {
    (void)state;
    Study *study = load_string(BLOCK("f", "ADD") BLOCK("g", "FADD") BLOCK("h", "ADDS"));
    Table *table = open_view("instructions", study, NULL);
    Links links = {0};
    table->ops->links(table, only_row(table, "mnemonic=ADD"), &links);
    assert_int_equal(links.list.count, 1);
    const Link *link = links.list.items;
    assert_string_equal(
        table_text(open_view(link->view, study, link->selection.where.data), "symbol"), "f\n");
    links_free(&links);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(an_instruction_leads_to_the_blocks_that_have_it),
        TEST(the_overview_counts_as_the_view_does_in_either_order),
        TEST(a_filter_matches_a_function_in_either_form),
        TEST(remarks_at_one_position_pair_by_where_they_point_and_their_copies),
        TEST(a_cost_that_drifted_is_one_changed_row),
        TEST(a_call_of_another_function_is_no_drift),
        TEST(two_loops_that_trade_verdicts_get_a_warning),
        TEST(the_overview_of_a_comparison_puts_outcomes_before_drift),
        TEST(sizes_are_the_highest_and_are_not_narrowed),
        TEST(noise_is_hidden_and_counted),
        TEST(files_pair_across_build_folders),
        TEST(an_untold_width_is_no_change),
        TEST(the_last_call_hands_its_bonus_to_the_one_before),
        TEST(a_gate_refuses_a_value_that_cannot_occur),
        TEST(own_code_comes_before_system_headers),
    };
    return RUN_TESTS(tests);
}
