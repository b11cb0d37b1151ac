/* Functions that the person did not write, told by their names. */
#include "machine/clones.h"
#include "tests/support/support.h"

static void the_compilers_helpers_are_not_the_persons(void **state) {
    (void)state;
    assert_true(symbol_is_compilers(TEXT("__popcountdi2")));
    assert_true(symbol_is_compilers(TEXT("_RNvCs1a2b_7___rustc12___rust_alloc")));
    assert_false(symbol_is_compilers(TEXT("_RNvCs1a2b_5rustc4main")));
    assert_false(symbol_is_compilers(TEXT("__physics_MOD_step")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_compilers_helpers_are_not_the_persons),
    };
    return RUN_TESTS(tests);
}
