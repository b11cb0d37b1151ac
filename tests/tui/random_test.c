#include "tests/support/screen.h"

enum { ROUNDS = 400, KEYS_PER_ROUND_MOST = 4 };

/* Left out are the keys that quit or suspend, and those that clear the screen, which would pass for
 * the answer to a resize. `w` comes only with its answers, so that no file is named at random. */
static const char *random_keys(Chance *chance) {
    static const char letters[] =
        "jjjkgG b\004\025\r\r\r\r\177\177olllh+-*H]][12345678vvVs:\t\tO<>InNzdxABp.,y?r";
    static const char *const special[] = {UP,      DOWN,      LEFT,   RIGHT, HOME, END,
                                          PAGE_UP, PAGE_DOWN, DELETE, F1,    "é",  "漢"};
    static const char *const phrases[] = {"\033j",
                                          "w\ry",
                                          "/o\r",
                                          "/(\r",
                                          "/",
                                          "&",
                                          "&a\r",
                                          "&\t\t",
                                          "&kind=\t\t\r",
                                          "\033[<0;30;2M",
                                          "\033[<0;30;3M",
                                          "&line>40\r",
                                          "&!kind=Missed\r",
                                          "&\025\r",
                                          "\033[<0;5;6M",
                                          "\033[<0;30;1M"};
    switch (chance_below(chance, 8)) {
    case 0: return special[chance_below(chance, COUNT_OF(special))];
    case 1: return phrases[chance_below(chance, COUNT_OF(phrases))];
    default: return test_printf("%c", letters[chance_below(chance, sizeof letters - 1)]);
    }
}

/* Each round ends with a resize, which makes the program draw what the keys have led to. */
static void drive(uint64_t seed) {
    Chance chance = {seed};
    int columns = 80;
    for (size_t round = 0; round < ROUNDS; round++) {
        for (uint32_t left = 1 + chance_below(&chance, KEYS_PER_ROUND_MOST); left; left--)
            press(random_keys(&chance));
        bool is_tiny = chance_below(&chance, 4) == 0;
        int next = 2 + (int)chance_below(&chance, is_tiny ? 12 : 180);
        columns = next == columns ? next + 1 : next;
        screen_resize(columns, 1 + (int)chance_below(&chance, is_tiny ? 8 : 60));
    }
    screen_resize(200, 50);
    press(ESCAPE ESCAPE "1");
    expect_shown("[1 Overview]");
}

static void one_run_survives_random_keys_and_sizes(void **state) {
    (void)state;
    browse_demo("overview");
    drive(1);
}

static void a_comparison_survives_random_keys_and_sizes(void **state) {
    (void)state;
    browse_demo_pair("overview");
    drive(2);
}

static void empty_tabs_and_the_mouse_survive_random_keys_and_sizes(void **state) {
    (void)state;
    screen_launch((Launch){{write_graphs(60), "--mouse"}, {"LC_ALL=C"}});
    expect_shown("60 flow graphs");
    drive(3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(one_run_survives_random_keys_and_sizes),
        SCREEN_TEST(a_comparison_survives_random_keys_and_sizes),
        SCREEN_TEST(empty_tabs_and_the_mouse_survive_random_keys_and_sizes),
    };
    return RUN_TESTS(tests);
}
