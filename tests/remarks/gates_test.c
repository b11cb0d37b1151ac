/* The two gates of the manual, on programs that clang builds. */
#include "tests/support/compile.h"

#define LOST "verdict_a=vectorized verdict_b!=vectorized"
#define GREW "instructions_delta>20 instructions_delta_percent>10"

#define FUNCTION(head, body)                                                                       \
    "void note(int); " head "(int *restrict a, int *restrict b, int *h, int n) {\n" body "}\n"
#define QUICK "for (int i = 0; i < n; i++) a[i] = b[i] * 2 + 1;\n"
#define BROKEN "for (int i = 0; i < n; i++) { a[i] = b[i] * 2 + 1; note(i); }\n"
#define OTHER "for (int i = 0; i < n; i++) h[i] += 3;\n"
#define SCATTER "for (int i = 0; i < n; i++) h[b[i]]++;\n"

static void compile(const char *folder, const char *name, const char *source, const char *flags) {
    scratch_file(test_printf("%s/%s", folder, name), text_of(source));
    run_in(folder, test_printf("%s %s %s", clang_with_records(), flags, name));
}

static void compile_both(const char *name, const char *before, const char *after) {
    compile("old", name, before, "");
    compile("new", name, after, "");
}

static const char *in_scratch(const char *name) {
    return test_printf("%s/%s", scratch_folder(), name);
}

static Ran gate(const char *view, const char *filter) {
    return RUN("--report", view, "--fail-if", filter, in_scratch("old"), "--vs", in_scratch("new"));
}

static int loop_gate(void) {
    return gate("vectorization", LOST).status;
}

static void one_copy_of_a_headers_loop_is_a_loss(void **state) {
    (void)state;
    scratch_file("k.h", TEXT(FUNCTION("static __attribute__((noinline)) void f", QUICK)));
    const char *user =
        "#include \"../k.h\"\n" FUNCTION("void USER", "f(a, b, h, n); f(b, a, h, n);");
    compile("old", "p.c", user, "-DUSER=p");
    compile("old", "q.c", user, "-DUSER=q");
    compile("new", "p.c", user, "-DUSER=p");
    compile("new", "q.c", user, "-DUSER=q");
    assert_int_equal(loop_gate(), 0);
    compile("new", "q.c", user, "-DUSER=q -fno-vectorize");
    assert_int_equal(loop_gate(), 1);
}

static void one_of_two_files_of_one_name_is_a_loss(void **state) {
    (void)state;
    compile("old/p", "m.c", FUNCTION("void f", QUICK), "");
    compile("old/q", "m.c", FUNCTION("void f", QUICK), "");
    compile("new/p", "m.c", FUNCTION("void f", QUICK), "");
    compile("new/q", "m.c", FUNCTION("void f", BROKEN), "");
    assert_int_equal(loop_gate(), 1);
}

static void a_new_loop_above_hides_no_loss(void **state) {
    (void)state;
    compile_both("k.c", FUNCTION("void f", QUICK), FUNCTION("void f", OTHER BROKEN));
    assert_int_equal(loop_gate(), 1);
    run_in(".", "rm */k.c");
    Ran ran = gate("vectorization", LOST);
    assert_int_equal(ran.status, 0);
    assert_contains(ran.err, "B has a missed loop that may be the same one");
}

static void a_silent_vectorizer_never_passes(void **state) {
    (void)state;
    compile_both("k.c", FUNCTION("void f", QUICK), FUNCTION("void f", QUICK));
    compile_both("j.c", FUNCTION("void g", OTHER),
                 FUNCTION("__attribute__((optnone)) void g", OTHER));
    assert_int_equal(loop_gate(), 1);
    compile("new", "j.c", FUNCTION("void g", OTHER), "-O0");
    assert_int_equal(loop_gate(), 1);
    run_in("new", ": > j.opt.yaml");
    assert_int_equal(loop_gate(), 1);
    run_in(".", "rm */*.c");
    assert_int_equal(loop_gate(), 2);
}

static void an_unrelated_function_in_its_place_is_no_loss(void **state) {
    (void)state;
    compile_both("k.c", FUNCTION("void f", QUICK), FUNCTION("void g", SCATTER));
    assert_int_equal(loop_gate(), 0);
    run_in(".", "rm */k.c");
    assert_int_equal(loop_gate(), 0);
}

static void a_baseline_in_the_folder_is_no_part_of_the_run(void **state) {
    (void)state;
    compile_both("k.c", FUNCTION("void f", QUICK), FUNCTION("void f", BROKEN));
    run_in("new", "tar -C ../old -cf baseline.tar k.opt.yaml");
    assert_int_equal(loop_gate(), 1);
    assert_contains(RUN("--report", "inputs", in_scratch("new")).out, "it is another build of k.c");
    Ran ran = RUN("--report", "vectorization", "--format", "csv", "--columns",
                  "verdict_a,verdict_b", in_scratch("old"), "--vs", scratch_folder());
    assert_string_equal(ran.out, "verdict_a,verdict_b\r\nvectorized,missed\r\n");
}

static void a_record_older_than_its_source_gives_way(void **state) {
    (void)state;
    compile("new", "k.c", FUNCTION("void f", QUICK), "-o stale.o");
    compile("new", "k.c", FUNCTION("void f", QUICK), "-fno-vectorize");
    const char *const words[] = {"--report",  "vectorization", "--format",        "csv",
                                 "--columns", "verdict",       in_scratch("new"), NULL};
    assert_contains(run_program(TEXT(""), words).out, "vectorized");
    run_in("new", "touch -t 200101010000 stale.opt.yaml");
    assert_lacks(run_program(TEXT(""), words).out, "vectorized");
}

/* A function of so many calls, and one that calls it. */
static const char *sized(const char *head, const char *name, unsigned calls, const char *user) {
    Buffer text = {0};
    buffer_printf(&text, "void note(int); __attribute__((noinline)) %s {\n", head);
    for (unsigned i = 0; i < calls; i++)
        buffer_printf(&text, "note((int)x * %u + %u);\n", i, i);
    buffer_printf(&text, "}\nvoid %s(int x) { %s(x); %s(x + 1); }\n", user, name, name);
    return arena_keep(test_arena(), &text).data;
}

static void a_larger_namesake_hides_no_growth(void **state) {
    (void)state;
    const char *head = "static void work(int x)";
    compile_both("p.c", sized(head, "work", 200, "p"), sized(head, "work", 200, "p"));
    compile_both("q.c", sized(head, "work", 5, "q"), sized(head, "work", 100, "q"));
    Ran ran = gate("functions", GREW);
    assert_int_equal(ran.status, 1);
    assert_contains(ran.err, "q.c:1");
    compile("new", "q.c", sized(head, "work", 5, "q"), "");
    assert_int_equal(gate("functions", GREW).status, 0);
}

static void a_new_signature_or_name_hides_no_growth(void **state) {
    (void)state;
    compile_both("q.cc", sized("void work(int x)", "work", 5, "q"),
                 sized("void work(long x)", "work", 100, "q"));
    assert_int_equal(gate("functions", GREW).status, 1);
    compile("new", "q.cc", sized("void toil(int x)", "toil", 100, "q"), "");
    assert_int_equal(gate("functions", GREW).status, 1);
    compile("new", "q.cc", sized("void toil(int x, int y = 0)", "toil", 100, "q"), "");
    assert_int_equal(gate("functions", GREW).status, 0);
}

static void a_figure_that_the_compiler_does_not_tell_passes_no_gate(void **state) {
    (void)state;
    const char *gcc = fixture("remarks/gcc-levels/O3");
    assert_int_equal(RUN("--report", "functions", "--fail-if", "spills>3", gcc).status, 2);
    assert_int_equal(RUN("--report", "vectorization", "--fail-if", "width<4", gcc).status, 2);
}

static void the_headline_counts_what_is_not_listed(void **state) {
    (void)state;
    Buffer source = {0};
    for (unsigned i = 0; i < 9; i++)
        buffer_printf(&source, FUNCTION("void f%u", QUICK), i);
    const char *text = arena_keep(test_arena(), &source).data;
    compile("old", "k.c", text, "");
    compile("new", "k.c", text, "-fno-vectorize");
    Table *table =
        open_comparison("overview", load_path(in_scratch("old")), load_path(in_scratch("new")));
    assert_contains(table->caption.data, "✗ 9 worse");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(one_copy_of_a_headers_loop_is_a_loss),
        TEST(one_of_two_files_of_one_name_is_a_loss),
        TEST(a_new_loop_above_hides_no_loss),
        TEST(a_silent_vectorizer_never_passes),
        TEST(an_unrelated_function_in_its_place_is_no_loss),
        TEST(a_baseline_in_the_folder_is_no_part_of_the_run),
        TEST(a_record_older_than_its_source_gives_way),
        TEST(a_larger_namesake_hides_no_growth),
        TEST(a_new_signature_or_name_hides_no_growth),
        TEST(a_figure_that_the_compiler_does_not_tell_passes_no_gate),
        TEST(the_headline_counts_what_is_not_listed),
    };
    return RUN_TESTS(tests);
}
