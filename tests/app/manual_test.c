#include "tests/support/support.h"

#include "app/keys.h"

/* The page's source on one line, without the escapes that only keep macros from acting. */
static const char *manual(void) {
    Buffer plain = {0};
    for (Text rest = read_whole(source_path("man/optscope.1")); rest.length;) {
        for (Text line = text_take_field(&rest, "\n"); line.length;)
            buffer_add(&plain, text_take_field(&line, "\\&"));
        buffer_add_char(&plain, ' ');
    }
    return arena_keep(test_arena(), &plain).data;
}

static void the_keys_are_those_of_the_program(void **state) {
    (void)state;
    const char *page = manual();
    for (Command command = 0; command < COMMAND_COUNT; command++) {
        Buffer names = {0};
        keys_add_names(&names, command, KEYS_PER_COMMAND);
        assert_contains(page, test_printf(".It Ic %s %s.", arena_keep(test_arena(), &names).data,
                                          bindings[command].help));
    }
}

static void every_option_is_described(void **state) {
    (void)state;
    const char *page = manual();
    size_t count = 0;
    for (Text help = text_of(RUN("--help").out); help.length;) {
        Text line = text_take_field(&help, "\n");
        if (text_take(&line, "  --")) {
            Text name = text_take_field(&line, " ");
            assert_contains(page, test_printf("Fl -%.*s ", TEXT_ARGS(name)));
            count++;
        }
    }
    assert_in_range(count, 18, 100);
}

static Text entry_of(const char *page, const View *view) {
    const char *start = test_printf(".It Cm %s ", view->name);
    assert_contains(page, start);
    Text rest = text_of(strstr(page, start) + strlen(start));
    return text_take_field(&rest, " .It ");
}

static void every_view_lists_its_columns(void **state) {
    (void)state;
    const char *page = manual();
    ViewList views = catalog_views();
    ARRAY_EACH(view, views) {
        if ((*view)->needs_focus)
            continue;
        Text entry = entry_of(page, *view);
        Text shared = text_contains(entry, "the measures of")
                          ? entry_of(page, catalog_find_view(TEXT("passes")))
                          : TEXT("");
        const char *listed = test_printf("%.*s %.*s change", TEXT_ARGS(entry), TEXT_ARGS(shared));
        for (size_t i = 0; i < (*view)->column_count; i++)
            if ((*view)->columns[i].shown == SHOWN_EVERYWHERE)
                assert_contains(listed, (*view)->columns[i].name);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_keys_are_those_of_the_program),
        TEST(every_option_is_described),
        TEST(every_view_lists_its_columns),
    };
    return RUN_TESTS(tests);
}
