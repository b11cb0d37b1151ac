/* Keys, the prompt, pages of text and the editor's command, without a terminal. */
#include "app/editor.h"
#include "app/page.h"
#include "app/prompt.h"
#include "tests/support/support.h"

static char drawn[4][64];

static void put(const Pen *pen, Tone tone, const char *text) {
    (void)tone;
    size_t used = strlen(drawn[pen->row]);
    snprintf(drawn[pen->row] + used, sizeof drawn[0] - used, "%s", text);
}

static Area blank_area(size_t width) {
    static const Canvas canvas = {.put = put};
    memset(drawn, 0, sizeof drawn);
    return (Area){.canvas = &canvas, .height = COUNT_OF(drawn), .width = width};
}

static void no_key_has_two_commands(void **state) {
    (void)state;
    for (Command command = 0; command < COMMAND_COUNT; command++)
        for (size_t i = 0; i < KEYS_PER_COMMAND && bindings[command].codes[i]; i++)
            assert_int_equal(keys_command(bindings[command].codes[i]), command);
}

static void movements_stop_at_the_ends(void **state) {
    (void)state;
    size_t position = 5;
    assert_true(keys_move(COMMAND_HALF_DOWN, &position, 12, 8));
    assert_int_equal(position, 9);
    assert_true(keys_move(COMMAND_PAGE_DOWN, &position, 12, 8));
    assert_int_equal(position, 11);
    assert_true(keys_move(COMMAND_FIRST, &position, 12, 8));
    assert_true(keys_move(COMMAND_UP, &position, 12, 8));
    assert_int_equal(position, 0);
    assert_false(keys_move(COMMAND_OPEN, &position, 12, 8));
    assert_true(keys_is_scroll(COMMAND_PAGE_UP));
    assert_false(keys_is_scroll(COMMAND_LAST));
}

static void keep_accepted(void *context, PromptEvent event, Text text) {
    if (event == PROMPT_ACCEPTED)
        *(const char **)context = test_printf("%.*s", TEXT_ARGS(text));
}

static void the_prompt_edits_by_characters_and_words(void **state) {
    (void)state;
    const char *accepted = NULL;
    Prompt prompt = {0};
    prompt_open(&prompt,
                (PromptPurpose){.label = "> ", .listener = keep_accepted, .context = &accepted},
                TEXT("naïve one two"));
    const KeyCode keys[] = {CONTROL('W'), CODE_HOME, CODE_RIGHT, CODE_RIGHT,
                            CODE_DELETE,  0xe9,      CODE_ENTER};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        prompt_take_key(&prompt, keys[i]);
    assert_string_equal(accepted, "naéve one ");
    assert_false(prompt_is_open(&prompt));
}

static void a_page_wraps_at_spaces_under_its_gutter(void **state) {
    (void)state;
    Page page = {.width = 20};
    page_add(&page, TEXT("Try: "), TONE_PLAIN, TEXT("one two three four five"));
    page_draw(&page, blank_area(20), 0);
    assert_string_equal(drawn[0], "Try: one two three");
    assert_string_equal(drawn[1], "     four five");
    page_free(&page);
}

static void a_long_command_can_still_be_pasted(void **state) {
    (void)state;
    Page page = {.width = 20};
    page_add_lines(&page, TONE_PLAIN, TEXT("  LOG=one,two,three,four pypy3 app.py"));
    page_draw(&page, blank_area(20), 0);
    assert_string_equal(drawn[0], "  LOG=one,two,three\\");
    assert_string_equal(drawn[1], ",four pypy3 app.py");
    page_free(&page);
}

static void a_pen_sends_no_escape_and_stays_in_its_area(void **state) {
    (void)state;
    Pen pen = pen_at(blank_area(12), 0);
    pen_write(&pen, TONE_PLAIN, TEXT("a\033[2Jb and much more"));
    assert_lacks(drawn[0], "\033");
    assert_int_equal(display_width(text_of(drawn[0])), 12);
}

static const char *editor_words(const char *editor, const char *path) {
    setenv("EDITOR", editor, true);
    const char *all = "";
    SourceFile file = {.path = path};
    for (char **word = editor_command(test_arena(), &(SourcePlace){&file, 7, 0}); *word; word++)
        all = test_printf("%s[%s]", all, *word);
    return all;
}

static void each_editor_gets_the_line_in_its_own_way(void **state) {
    (void)state;
    assert_string_equal(editor_words("emacs -nw", "-a b.c"), "[emacs][-nw][+7][./-a b.c]");
    assert_string_equal(editor_words("/opt/code", "/x.c"), "[/opt/code][--goto][/x.c:7]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(no_key_has_two_commands),
        TEST(movements_stop_at_the_ends),
        TEST(the_prompt_edits_by_characters_and_words),
        TEST(a_page_wraps_at_spaces_under_its_gutter),
        TEST(a_long_command_can_still_be_pasted),
        TEST(a_pen_sends_no_escape_and_stays_in_its_area),
        TEST(each_editor_gets_the_line_in_its_own_way),
    };
    return RUN_TESTS(tests);
}
