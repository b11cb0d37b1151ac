#include "base/demangle.h"
#include "remarks/analysis/symbols.h"
#include "tests/support/samples.h"

static Study *study_of(const char *symbol) {
    return load_string(test_printf(REMARK_START("Missed", "p", "n", "%s") "...\n", symbol));
}

static const char *readable(const char *text) {
    Study *study = study_of(text);
    return study_readable(study, run_find(study->run, text)).data;
}

static const char *stable(const char *symbol) {
    Study *study = study_of(symbol);
    Text text = symbols_stable(study, run_find(study->run, symbol));
    return test_printf("%.*s", TEXT_ARGS(text));
}

static const char *shortened(const char *name, size_t width) {
    Buffer out = {0};
    symbol_add_shortened(&out, text_of(name), width);
    return arena_keep(test_arena(), &out).data;
}

static void cxx_and_both_rust_schemes_are_demangled(void **state) {
    (void)state;
    assert_string_equal(readable("_ZN2ns1fEPKci"), "ns::f(char const*, int)");
    assert_string_equal(readable("_ZN4tiny3sum17h0123456789abcdefE"), "tiny::sum");
    assert_string_equal(readable("_RNvCs1234_4tiny3sum"), "tiny::sum");
    assert_string_equal(readable("_Z1fv inlined into _Z1gv."), "f() inlined into g().");
}

static void what_only_looks_mangled_is_left_alone(void **state) {
    (void)state;
    assert_string_equal(readable("_Reset MAX_Z _Z"), "_Reset MAX_Z _Z");
}

static void a_name_that_expands_without_bound_is_left_alone(void **state) {
    (void)state;
    Buffer name = {0};
    buffer_add_string(&name, "_Z1f1AIiiE");
    for (int i = 0; i < 26; i++) /* each parameter holds the one before it twice */
        buffer_printf(&name, "S_IS%c_S%c_E", "0123456789ABCDEFGHIJKLMNOP"[i],
                      "0123456789ABCDEFGHIJKLMNOP"[i]);
    const char *mangled = arena_keep(test_arena(), &name).data;
    assert_string_equal(readable(mangled), mangled);
}

static void what_varies_between_builds_is_dropped(void **state) {
    (void)state;
    assert_string_equal(stable("f.llvm.123456"), "f");
    assert_string_equal(stable("f.__uniq.99"), "f");
    assert_string_equal(stable("_ZN4tiny3sum17h0123456789abcdefE"),
                        stable("_ZN4tiny3sum17hfedcba9876543210E"));
}

static void template_arguments_fold_before_parameters(void **state) {
    (void)state;
    const char *name = "map<string, int>::at(string const&)";
    assert_string_equal(shortened(name, 40), name);
    assert_string_equal(shortened(name, 30), "map<…>::at(string const&)");
    assert_string_equal(shortened(name, 10), "map<…>::at(…)");
}

static void constrained_templates_lose_only_their_arguments(void **state) {
    (void)state;
    assert_contains(
        readable("_Z5twiceIiTnNSt9enable_ifIXsr3std11is_integralIT_EE5valueEiE4typeELi0EES1_S1_"),
        "twice<");
    assert_contains(readable("_Z6thriceIiQsr3stdE13is_integral_vIT_EES0_S0_"), "thrice<");
    assert_contains(readable("_ZN2ns3BoxIiE3putIiQsr3stdE13is_integral_vIT_EEEvS3_"),
                    "ns::Box<int>::put<");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(constrained_templates_lose_only_their_arguments),
        TEST(cxx_and_both_rust_schemes_are_demangled),
        TEST(what_only_looks_mangled_is_left_alone),
        TEST(a_name_that_expands_without_bound_is_left_alone),
        TEST(what_varies_between_builds_is_dropped),
        TEST(template_arguments_fold_before_parameters),
    };
    return RUN_TESTS(tests);
}
