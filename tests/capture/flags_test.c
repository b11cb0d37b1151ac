/* The flags that a capture notes, and the advice that follows from them, with the real
 * compilers. */
#include "tests/support/tools.h"

#include "input/kept_index.h"

#define ADVICE "--report", "vectorization", "--format", "diagnostics"

static void write_loop(const char *body) {
    enter_scratch_folder();
    scratch_file("a.c",
                 text_of(test_printf("void f(float *restrict a, float *restrict b, int n) {\n"
                                     "    for (int i = 0; i < n; i++)\n        %s\n}\n",
                                     body)));
}

static const char *kept_flags(void) {
    return shell_output("grep ^flags kept/" KEPT_INDEX " | sort -u");
}

static void check_kept_flags(const char *compiler) {
    write_loop("a[i] = b[i];");
    scratch_file("more.args", TEXT("-fno-math-errno"));
    RUN(ADVICE, "--keep", "kept", "--run", compiler, "-O2", "-DKEY=a -fsecret", "-I/secret",
        "@more.args", "-c", "a.c");
    assert_contains(kept_flags(), " -O2");
    assert_contains(kept_flags(), " -fno-math-errno");
    assert_lacks(kept_flags(), "secret");
    RUN(ADVICE, "--keep", "kept", "--build", test_printf("%s -O3 -fwrapv -c a.c", compiler));
    assert_contains(kept_flags(), " -fwrapv");
    assert_lacks(kept_flags(), "errno");
}

static void gccs_flags_are_kept(void **state) {
    (void)state;
    check_kept_flags(needs_tool("gcc"));
}

static void clangs_flags_are_kept(void **state) {
    (void)state;
    check_kept_flags(needs_tool("clang"));
}

static void rustcs_flags_are_kept(void **state) {
    (void)state;
    needs_tool("cargo");
    enter_scratch_folder();
    scratch_file("a.rs", TEXT("fn main() {}\n"));
    RUN(ADVICE, "--keep", "kept", "--run", "rustc", "-O", "-C", "panic=abort", "-Cmetadata=secret",
        "a.rs");
    assert_string_equal(kept_flags(), "flags-1 -Copt-level=3 -Cpanic=abort\n");
}

static void a_flag_in_use_is_not_advised(void **state) {
    (void)state;
    needs_tool("gcc");
    write_loop("b[0] += a[i];");
    const char *advice = RUN(ADVICE, "--build", "gcc -O2 -fno-trapping-math -c a.c").out;
    assert_contains(advice, "compile with -O3 -fassociative-math -fno-signed-zeros.");
    advice = RUN(ADVICE, "--run", "gcc", "-O2", "-ffast-math", "-c", "a.c").out;
    assert_contains(advice, "-fvect-cost-model=dynamic");
    assert_lacks(advice, "-fassociative-math");
}

/* With -fno-trapping-math, the second loop would still need a masked load. */
static void a_branch_that_guards_a_load_gets_no_flag(void **state) {
    (void)state;
    needs_tool("gcc");
    write_loop("a[i] = a[i] < 1 ? a[i] * 3 : 1 - a[i];");
    assert_contains(RUN(ADVICE, "--run", "gcc", "-O3", "-c", "a.c").out, "-fno-trapping-math");
    write_loop("a[i] = a[i] < 1 ? b[i] * 3 : 1 - a[i];");
    const char *report = RUN(ADVICE, "--run", "gcc", "-O3", "-c", "a.c").out;
    assert_contains(report, "missed");
    assert_lacks(report, "-fno-trapping-math");
}

static void only_code_for_a_shared_library_is_told_of_interposition(void **state) {
    (void)state;
    needs_tool("gcc");
    enter_scratch_folder();
    scratch_file("a.c", TEXT("#ifdef __PIE__\n__attribute__((weak))\n#endif\n"
                             "int g(int x) { return x; }\nint f(int x) { return g(x) + 1; }\n"));
#define CALLS "--report", "remarks", "--format", "diagnostics", "--run", "gcc", "-O2", "-c", "a.c"
    assert_contains(RUN(CALLS, "-fPIC").out, "-fno-semantic-interposition");
    const char *report = RUN(CALLS, "-fPIE").out;
    assert_contains(report, "overwritten at link time");
    assert_lacks(report, "-fno-semantic-interposition");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(gccs_flags_are_kept),
        TEST(clangs_flags_are_kept),
        TEST(rustcs_flags_are_kept),
        TEST(a_flag_in_use_is_not_advised),
        TEST(a_branch_that_guards_a_load_gets_no_flag),
        TEST(only_code_for_a_shared_library_is_told_of_interposition),
    };
    return RUN_TESTS(tests);
}
