#include "core/build_flags.h"
#include "tests/support/support.h"

static const char *missing(const char *flags, const char *wanted) {
    Buffer out = {0};
    build_add_missing_flags(&out, &(Build){.flags = text_of(flags)}, wanted);
    const char *words = test_printf("%s", buffer_string(&out));
    buffer_free(&out);
    return words;
}

static void a_flag_is_in_use_if_another_implies_it(void **state) {
    (void)state;
    assert_string_equal(missing("-O2 -ffast-math", "-O3 -fassociative-math -fno-math-errno"),
                        "-O3");
    assert_string_equal(missing("-Ofast", "-O2 -ffast-math -fvect-cost-model=dynamic"), "");
    assert_string_equal(missing("-flto=thin", "-flto"), "");
    assert_string_equal(missing("-mavx2 -march=x86-64", "-march=native"), "");
    assert_string_equal(missing("", "-O2 -flto"), "-O2 -flto");
}

static void a_later_flag_has_the_last_word(void **state) {
    (void)state;
    assert_string_equal(missing("-O3 -O2", "-O3"), "-O3");
    assert_string_equal(missing("-ffast-math -fmath-errno", "-fno-math-errno"), "-fno-math-errno");
    assert_string_equal(missing("-fmath-errno -ffast-math", "-fno-math-errno"), "");
    assert_string_equal(missing("-Ofast -fno-fast-math", "-ffast-math -fno-signed-zeros"),
                        "-ffast-math -fno-signed-zeros");
    assert_string_equal(missing("-fno-vectorize -O2", "-O2 -fvectorize"), "-fvectorize");
    assert_string_equal(missing("-flto=auto -fno-lto", "-flto"), "-flto");
}

static void rustcs_flags_are_two_words(void **state) {
    (void)state;
    const char *wanted = "-C target-cpu=x86-64-v2";
    assert_string_equal(missing("-Copt-level=3", wanted), wanted);
    assert_string_equal(missing("-Copt-level=3 -Ctarget-cpu=native", wanted), "");
    assert_int_equal(build_level(&(Build){.flags = TEXT("-Copt-level=3")}), LEVEL_FULL);
    assert_int_equal(build_level(&(Build){.flags = TEXT("-Cpanic=abort")}), LEVEL_NONE);
}

static void no_macro_or_path_is_kept(void **state) {
    (void)state;
    Buffer kept = {0};
    for (Text rest =
             TEXT("cc -O2 -DKEY=1 -Iinc -fprofile-use=mine.profdata -march=native -g a.c "
                  "-ffile-prefix-map=/a=/b -march=/a -Clinker=ld -Ctarget-feature=+avx2 -f\n");
         rest.length;)
        build_add_flag_to_keep(&kept, text_take_field(&rest, " "));
    assert_string_equal(buffer_string(&kept),
                        "-O2 -fprofile-use -march=native -Ctarget-feature=+avx2");
    buffer_free(&kept);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_flag_is_in_use_if_another_implies_it),
        TEST(a_later_flag_has_the_last_word),
        TEST(rustcs_flags_are_two_words),
        TEST(no_macro_or_path_is_kept),
    };
    return RUN_TESTS(tests);
}
