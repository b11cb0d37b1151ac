/* A gate that matches still matches, or cannot judge, however its expression is spelt and
 * whatever happens to its input. */
#include "tests/support/samples.h"

#include <ctype.h>

enum { ROUNDS = 150 };

#define LOOP(kind, name, line, words)                                                              \
    REMARK_START(kind, "loop-vectorize", name, "f")                                                \
    "DebugLoc:        { File: a.c, Line: " line                                                    \
    ", Column: 3 }\nArgs:\n  - String:          " words "\n...\n"

static const char vectorized[] = LOOP("Passed", "Vectorized", "4", "vectorized loop");
static const char missed[] = LOOP("Missed", "MissedDetails", "4", "loop not vectorized");
static const char bystander[] = LOOP("Missed", "MissedDetails", "40", "loop not vectorized");

static Ran judge(const char *gate, const char *after) {
    const char *before =
        scratch_file("before.opt.yaml", joined(text_of(vectorized), text_of(bystander)));
    return RUN(before, "--vs", after, "--report", "vectorization", "--fail-if", gate);
}

static const char *regressed(void) {
    return scratch_file("after.opt.yaml", joined(text_of(missed), text_of(bystander)));
}

#define PICK(chance, ...)                                                                          \
    ((const char *const[]){                                                                        \
        __VA_ARGS__}[chance_below((chance), COUNT_OF(((const char *const[]){__VA_ARGS__})))])

static const char *recased(Chance *chance, const char *word) {
    char *copy = arena_adopt(test_arena(), text_duplicate(text_of(word)));
    for (char *c = copy; *c; c++)
        if (!chance_below(chance, 3))
            *c = (char)toupper(*c);
    return copy;
}

/* One character is lost, doubled, replaced, or swapped with the next. */
static const char *mistyped(Chance *chance, const char *word) {
    int at = (int)chance_below(chance, (uint32_t)strlen(word) - 1);
    switch (chance_below(chance, 4)) {
    case 0: return test_printf("%.*s%s", at, word, word + at + 1);
    case 1: return test_printf("%.*s%s", at + 1, word, word + at);
    case 2: return test_printf("%.*s%s%s", at, word, PICK(chance, "x", "-", "."), word + at + 1);
    default: return test_printf("%.*s%c%c%s", at, word, word[at + 1], word[at], word + at + 2);
    }
}

static const char *spelt_well(Chance *chance, const char *column, const char *value) {
    const char *quote = PICK(chance, "", "", "'", "\"");
    const char *test =
        test_printf("%s%s%s%s%s%s%s", recased(chance, column), PICK(chance, "", " "),
                    PICK(chance, "=", "==", "~"), PICK(chance, "", "  "), quote, value, quote);
    return chance_below(chance, 4) ? test : test_printf("(%s)", test);
}

static const char *spelt_badly(Chance *chance, const char *column, const char *value) {
    switch (chance_below(chance, 5)) {
    case 0: return test_printf("%s=%s", mistyped(chance, column), value);
    case 1: return test_printf("%s%s%s", column, PICK(chance, "=", "~"), mistyped(chance, value));
    case 2:
        return test_printf("%s=%s%s", column, recased(chance, value), PICK(chance, "", ",", ";"));
    case 3:
        return test_printf("%s%s%s", column,
                           PICK(chance, ":", " ", " is ", ":=", "=>", "===", " eq "), value);
    default: return test_printf("%s=\u201c%s\u201d", column, value);
    }
}

static void every_fair_spelling_means_the_same(void **state) {
    (void)state;
    Chance chance = {1};
    const char *after = regressed();
    const char *same =
        scratch_file("same.opt.yaml", joined(text_of(vectorized), text_of(bystander)));
    for (size_t round = 0; round < ROUNDS / 2; round++) {
        const char *gate =
            test_printf("%s%s%s%s", PICK(&chance, "", "line>99 or ", "line > 99 || "),
                        spelt_well(&chance, "verdict_a", "vectorized"),
                        PICK(&chance, " ", " and ", " AND ", " && ", "&&", "\n"),
                        spelt_well(&chance, "verdict_b", "missed"));
        if (judge(gate, after).status != 1 || judge(gate, same).status != 0)
            fail_msg("%s", gate);
    }
}

static void no_misspelling_passes(void **state) {
    (void)state;
    Chance chance = {2};
    const char *after = regressed();
    for (size_t round = 0; round < ROUNDS; round++) {
        uint32_t slip = chance_below(&chance, 4);
        const char *quote = slip == 3 ? PICK(&chance, "'", "\"", "`") : "";
        const char *gate = test_printf(
            "%s%s%s%s%s", quote,
            (slip == 0 ? spelt_badly : spelt_well)(&chance, "verdict_a", "vectorized"),
            slip == 1 ? PICK(&chance, " & ", ",", ", ", "; ", " adn ", " + ", " and and ", "&",
                             " and not not ")
                      : " ",
            (slip == 2 ? spelt_badly : spelt_well)(&chance, "verdict_b", "missed"), quote);
        if (judge(gate, after).status == 0)
            fail_msg("%s", gate);
    }
}

static Text damaged(Chance *chance, Text whole) {
    char *bytes = arena_adopt(test_arena(), text_duplicate(whole));
    /* A file that ends between two records is a whole one, of another build. */
    size_t at = 1 + chance_below(chance, (uint32_t)(whole.length - sizeof "...\n"));
    size_t length = 1 + chance_below(chance, (uint32_t)(whole.length - at));
    switch (chance_below(chance, 4)) {
    case 0: return (Text){bytes, at};
    case 1: memset(bytes + at, 0, length); break;
    case 2: memset(bytes, 0, at); break;
    default: memset(bytes, 0, whole.length); break;
    }
    return (Text){bytes, whole.length};
}

static void no_damage_to_one_file_of_a_folder_passes(void **state) {
    (void)state;
    Chance chance = {3};
    scratch_file("new/other.opt.yaml", text_of(bystander));
    for (size_t round = 0; round < ROUNDS; round++) {
        Text contents = damaged(&chance, text_of(missed));
        scratch_file("new/a.opt.yaml", contents);
        if (!judge("verdict_a=vectorized verdict_b=missed", test_printf("%s/new", scratch_folder()))
                 .status)
            fail_msg("round %zu: %.*s", round, TEXT_ARGS(contents));
    }
}

static void a_slip_is_named(void **state) {
    (void)state;
    const char *after = regressed();
    check_error(judge("verdict-b=missed", after), "did you mean verdict_b?");
    check_error(judge("verdict_b=mised", after), "did you mean missed?");
    check_error(judge("'verdict_a=vectorized verdict_b=missed'", after), "take the quotes off");
    check_error(judge("verdict_b:missed", after), "compare the column");
    check_error(judge("symbol=F", after), "did you mean f?");
    check_error(judge("hotness>100", after), "unknown in every row");
    check_error(RUN(after, "--vs", after, "--report", "remarks", "--fail-if", "hotness>100"),
                "unknown in every row");
    check_error(RUN(after, "--report", "overview", "--fail-if", "topic=remark"),
                "did you mean remarks?");
    check_error(judge("verdict_b=missed or pass=inline", after), "cannot share an 'or'");
}

static void a_value_that_no_row_has_gets_a_warning(void **state) {
    (void)state;
    Ran ran = RUN(regressed(), "--report", "vectorization", "--filter", "file=src/a.c");
    assert_int_equal(ran.status, 0);
    assert_contains(ran.err, "'file=src/a.c' is true of no row; did you mean a.c?");
    ran = RUN(regressed(), "--report", "functions", "--fail-if", "name=MissedDetail");
    assert_int_equal(ran.status, 0);
    assert_contains(ran.err, "did you mean MissedDetails?");
    assert_string_equal(
        RUN(regressed(), "--report", "vectorization", "--fail-if", "verdict=vectorized").err, "");
}

static void repeated_filters_must_all_hold(void **state) {
    (void)state;
    Ran ran = RUN(regressed(), "--report", "vectorization", "--filter", "line=4 or line=40",
                  "--filter", "line>4", "--fail-if", "line=4");
    assert_int_equal(ran.status, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_fair_spelling_means_the_same),       TEST(no_misspelling_passes),
        TEST(no_damage_to_one_file_of_a_folder_passes), TEST(a_slip_is_named),
        TEST(a_value_that_no_row_has_gets_a_warning),   TEST(repeated_filters_must_all_hold),
    };
    return RUN_TESTS(tests);
}
