/* Our scanner of LLVM's layout against libyaml, on remarks made by chance. */
#include "remarks/read/yaml_document.h"
#include "tests/support/samples.h"

#define PICK(chance, choices) ((choices)[chance_below((chance), COUNT_OF(choices))])

static void add_scalar(Buffer *out, Chance *chance) {
    static const char *const plain[] = {"a", "_Z1f", "1_000", "no", "/", "b.c", "-1", "x y", "é"};
    static const char *const single[] = {"a",  " ",         "''", "\"", "\\", ": ",
                                         " #", ", Line: 1", "}",  "\t", "世", "..."};
    static const char *const escaped[] = {"a",   " ",     "'",     "\\\"",    "\\\\",
                                          "\\n", "\\e",   "\\0",   "\\_",     "\\L",
                                          "\\N", "\\x7F", "\\xE9", "\\u200B", "\\U0001F600"};
    static const struct {
        const char *quote;
        const char *const *pieces;
        uint32_t count;
    } styles[] = {{"", plain, COUNT_OF(plain)},
                  {"'", single, COUNT_OF(single)},
                  {"\"", escaped, COUNT_OF(escaped)}};
    uint32_t style = chance_below(chance, COUNT_OF(styles));
    buffer_add_string(out, styles[style].quote);
    for (uint32_t left = chance_below(chance, 5) + !style; left; left--)
        buffer_add_string(out, styles[style].pieces[chance_below(chance, styles[style].count)]);
    buffer_add_string(out, styles[style].quote);
}

static void add_field(Buffer *out, const char *key, Chance *chance) {
    buffer_printf(out, "%-17s", key);
    add_scalar(out, chance);
    buffer_add_char(out, '\n');
}

static void maybe_add_location(Buffer *out, const char *indent, Chance *chance) {
    static const char *const gaps[] = {" ", " ", " \n                       "};
    if (!chance_below(chance, 3))
        return;
    buffer_printf(out, "%sDebugLoc:        { File: ", indent);
    add_scalar(out, chance);
    buffer_printf(out, ",%sLine: ", PICK(chance, gaps));
    buffer_printf(out, "%u,", chance_below(chance, 1000));
    buffer_printf(out, "%sColumn: 7 }\n", PICK(chance, gaps));
}

static Text make_remark(Chance *chance) {
    static const char *const kinds[] = {"Passed", "Missed", "AnalysisAliasing", "Failure"};
    Buffer out = {0};
    buffer_printf(&out, "--- !%s\n", PICK(chance, kinds));
    add_field(&out, "Pass:", chance);
    add_field(&out, "Name:", chance);
    maybe_add_location(&out, "", chance);
    add_field(&out, "Function:", chance);
    if (chance_below(chance, 2))
        buffer_printf(&out, "Hotness:         %u\n", chance_below(chance, UINT32_MAX));
    uint32_t arguments = chance_below(chance, 5);
    buffer_add_string(&out, arguments ? "Args:\n" : "");
    for (; arguments; arguments--) {
        buffer_add_string(&out, "  - ");
        if (chance_below(chance, 8))
            add_field(&out, chance_below(chance, 2) ? "String:" : "Callee:", chance);
        else
            buffer_add_string(&out, "Caller:           |\n      a: 'b\n        c\n      ...\n");
        maybe_add_location(&out, "    ", chance);
    }
    buffer_add_string(&out, "...\n");
    return arena_keep(test_arena(), &out);
}

/* Equal records merge, so libyaml's reading must add a copy and no new remark. */
static void the_scanner_reads_what_libyaml_reads(void **state) {
    (void)state;
    Chance chance = {1};
    for (size_t round = 0; round < 1000; round++) {
        Text text = make_remark(&chance);
        Study *study = load_text(text);
        assert_string_equal(problems_of(study), "");
        Sink sink = {.run = study->run};
        LlvmRecord record = {0};
        uint64_t line;
        Error error;
        assert_true(yaml_document_parse(text, &sink, &record, &line, &error));
        assert_int_equal(run_remarks(study->run)->tallies.items[0].hotness, record.hotness);
        llvm_record_add(&record, &sink);
        ARRAY_FREE(record.arguments);
        if (remark_count(run_remarks(study->run)) != 1)
            fail_msg("the two differ on:\n%s", text.data);
        support_teardown(NULL);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_scanner_reads_what_libyaml_reads),
    };
    return RUN_TESTS(tests);
}
