/* Runs the examples of the README and of optscope(1), in a copy of data/examples. A line that
 * starts with "$ " is a command, and each line after it must be part of what that prints on a
 * terminal. Figures and spacing may differ. */
#include "tests/support/compile.h"
#include "tests/support/tools.h"

/* Each figure becomes #, each run of blanks one space, and milliseconds seconds. */
static const char *outline(Text text) {
    Buffer out = {0};
    for (text = text_trim(text); text.length;) {
        if (char_is_digit(text.data[0])) {
            while (text_take_while(&text, char_is_digit).length && text.length > 1 &&
                   strchr(".,", text.data[0]) && char_is_digit(text.data[1]))
                text = text_from(text, 1);
            buffer_add_string(&out, text_take(&text, " ms") ? "# s" : "#");
        } else if (strchr(" \r\n", text.data[0])) {
            if (!text_ends(buffer_text(&out), " "))
                buffer_add_char(&out, ' ');
            text = text_from(text, 1);
        } else {
            buffer_add_char(&out, text.data[0]);
            text = text_from(text, 1);
        }
    }
    return arena_keep(test_arena(), &out).data;
}

/* In the examples, a gate is there to fail. */
static const char *run_on_terminal(const char *command) {
    Text program = text_of(program_path());
    scratch_file("command", text_of(test_printf("stty cols 100\n%s\n", command)));
    run_in(".", test_printf("PATH='%.*s':$PATH LC_ALL=C.UTF-8 NO_COLOR=1 script -qec 'sh command' "
                            "/dev/null </dev/null >printed; test $? = %d || ! cat printed",
                            TEXT_ARGS(text_head(program, text_find_last(program, "/"))),
                            strstr(command, "--fail-if") != NULL));
    return outline(read_whole(test_printf("%s/printed", scratch_folder())));
}

/* Returns how many commands it ran. */
static size_t run_examples(Text page, const char *block_end) {
    skip_unless("perf record -qN -e cpu-clock --user-callchains -g -o /dev/null true");
    needs_tool("gcc");
    needs_tool("node");
    needs_tool("script");
    run_in(".", test_printf("cp '%s'/* .", source_path("data/examples")));
    size_t count = 0;
    for (const char *printed = NULL; page.length;) {
        Text line = text_take_field(&page, "\n");
        if (text_take(&line, "$ ")) {
            const char *command = test_printf("%.*s", TEXT_ARGS(line));
            while (text_ends(text_of(command), "\\")) {
                line = text_take_field(&page, "\n");
                command = test_printf("%s\n%.*s", command, TEXT_ARGS(line));
            }
            printed = run_on_terminal(command);
            count++;
        } else if (text_starts(line, block_end)) {
            printed = NULL;
        } else if (printed) {
            assert_contains(printed, outline(line));
        }
    }
    return count;
}

static void the_readmes_stories_are_true(void **state) {
    (void)state;
    assert_in_range(run_examples(read_whole(source_path("README.md")), "```"), 5, 100);
}

static void the_manuals_examples_are_true(void **state) {
    (void)state;
    Buffer plain = {0};
    for (Text rest = read_whole(source_path("man/optscope.1")); rest.length;) {
        if (text_take(&rest, "\\e")) {
            buffer_add_char(&plain, '\\');
        } else if (text_take(&rest, "\\(ti")) {
            buffer_add_char(&plain, '~');
        } else {
            buffer_add_char(&plain, rest.data[0]);
            rest = text_from(rest, 1);
        }
    }
    assert_in_range(run_examples(arena_keep(test_arena(), &plain), ".Ed"), 9, 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_readmes_stories_are_true),
        TEST(the_manuals_examples_are_true),
    };
    return RUN_TESTS(tests);
}
