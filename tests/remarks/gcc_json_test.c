#include "remarks/read/formats.h"
#include "tests/support/support.h"

/* Written with ` for the double quote. */
#define METADATA "[{`format`: `1`, `generator`: {`name`: `GNU C17`, `pkgversion`: ``}}, "
#define PASSES                                                                                     \
    "[{`id`: `0x1`, `name`: `einline`}, {`children`: [{`name`: `vect`, `id`: `0x3`}], "            \
    "`id`: `0x2`, `name`: `loop`}], "
#define START METADATA PASSES "["
#define AT(line) "{`file`: `a.c`, `line`: " #line ", `column`: 3}"
#define RECORD(kind, line, message, more)                                                          \
    "{`kind`: `" kind                                                                              \
    "`, `pass`: `0x3`, `function`: `f`, `location`: " AT(line) ", "                                \
                                                               "`message`: [" message "]" more "}"
#define COUNT(quality, value) ", `count`: {`quality`: `" quality "`, `value`: " #value "}"
#define NOTE RECORD("note", 1, "`words`", "")

static Text json(const char *text) {
    size_t length = strlen(text);
    char *copy = memcpy(ARENA_NEW(test_arena(), char, length), text, length);
    for (size_t i = 0; i < length; i++)
        if (copy[i] == '`')
            copy[i] = '"';
    return (Text){copy, length};
}

static Study *load_records(const char *records) {
    return load_text(json(test_printf(START "%s]]", records)));
}

#define LOAD(...) load_records(joined((const char *const[]){__VA_ARGS__, NULL}))
#define CHILD(record) ", `children`: [" record "]"

static const char *joined(const char *const *records) {
    const char *text = *records;
    while (*++records)
        text = test_printf("%s, %s", text, *records);
    return text;
}

static const char *remarks_of(Study *study, const char *columns) {
    assert_string_equal(problems_of(study), "");
    return table_text(open_view("remarks", study, NULL), columns);
}

static Study *load_fixture(const char *name) {
    return load_path(fixture(test_printf("producers/%s", name)));
}

static void every_record_of_a_real_file_is_counted(void **state) {
    (void)state;
    Study *study = load_fixture("gcc-O3.json.gz");
    assert_string_equal(problems_of(study), "");
    assert_int_equal(run_remarks(study->run)->records, 5 + 65 + 1111 + 177);
}

static void fields_map_to_those_of_a_remark(void **state) {
    (void)state;
    Study *study =
        LOAD(RECORD("success", 1, "`loop unrolled 7 times (12 left)\\n`", ""),
             RECORD("failure", 2,
                    "`  no room between `, {`expr`: `*p`}, ` and `, {`stmt`: `x;\\n`}", ""),
             RECORD("scope", 3, "`=== outer ===\\n`",
                    CHILD(RECORD("note", 4, "`node 0x3d0cf9d8 & 0xff`", ""))));
    assert_string_equal(remarks_of(study, "kind pass name symbol line message"),
                        "Passed,vect,loop unrolled N times,f,1,loop unrolled 7 times (12 left)\n"
                        "Missed,vect,no room,f,2,no room between *p and x;\n"
                        "Analysis,vect,outer,f,3,=== outer ===\n"
                        "Analysis,vect,node,f,4,node 0x... & 0xff\n");
}

static void only_a_measured_count_is_hotness(void **state) {
    (void)state;
    Study *study = LOAD(RECORD("note", 1, "`a`", COUNT("precise", 0)),
                        RECORD("note", 2, "`a`", COUNT("guessed_local", 900)),
                        RECORD("note", 3, "`a`", COUNT("adjusted", 1.5e+09)));
    assert_string_equal(remarks_of(study, "line hotness records"),
                        "1,0,1\n2,null,1\n3,1500000000,1\n");
    assert_value(open_view("vectorization", load_fixture("gcc-profile.json.gz"), NULL),
                 "symbol=fill", "hotness", "64");
}

static void a_certain_zero_is_no_profile(void **state) {
    (void)state;
    assert_false(
        run_remarks(load_records(RECORD("note", 1, "`a`", COUNT("precise", 0)))->run)->has_hotness);
}

static void notes_and_the_steps_of_an_analysis_are_noise(void **state) {
    (void)state;
    Study *study =
        LOAD(NOTE, RECORD("scope", 2, "`s`", CHILD(RECORD("failure", 3, "`step`", ""))),
             RECORD("scope", 2, "`s`", CHILD(RECORD("success", 4, "`done`", ""))),
             RECORD("failure", 5, "`stuck`", ""), RECORD("note", 6, "`loop vectorized`", ""));
    Query query = {catalog_find_view(TEXT("remarks")), {{.study = study}}, 1, .hide_noise = true};
    assert_string_equal(table_text(open_query(&query, NULL), "line"), "4\n5\n6\n");
}

static void the_inlining_chain_is_in_the_detail_and_not_in_the_message(void **state) {
    (void)state;
    Study *study = load_records(
        RECORD("failure", 1, "`stuck\\n`, `\\nNext loop at a.c:9\\n`",
               ", `inlining_chain`: [{`fndecl`: `g`}, {`site`: " AT(7) ", `fndecl`: `f`}]"));
    assert_string_equal(remarks_of(study, "message related"), "stuck,a.c:7:3\n");
    Table *table = open_view("remarks", study, NULL);
    Detail detail = table_describe(table, 0);
    const char *shown = "";
    ARRAY_EACH(field, detail.fields)
        shown = test_printf("%s%s: %s\n", shown, field->label.data, field->value.data);
    detail_free(&detail);
    assert_contains(shown,
                    "Written in: g\nInlined into: f at a.c:7:3\nFollowed by: Next loop at a.c:9\n");
}

static void calls_appear_in_the_inlining_view(void **state) {
    (void)state;
    assert_string_equal(table_text(open_view("inlining", load_fixture("shapes-gcc.json.gz"), NULL),
                                   "symbol line callee verdict reason"),
                        "_ZN6shapes5nudgeEPii,13,shift.constprop,missed,function not inlinable\n"
                        "_ZN6shapes5nudgeEPii,14,shapes::last(const T*, int) [with T = int],"
                        "inlined,Inlining\n");
}

static void a_function_loses_its_return_type_and_its_number(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"scale/22", "scale"},
        {"pair<int, int> a::f(int, int) const/3", "a::f(int, int) const"},
        {"bool operator<(A, B)/3", "operator<(A, B)"},
        {"A::operator unsigned int() const/3", "A::operator unsigned int() const"},
        {"decltype (x) f(int)/3", "decltype (x) f(int)"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Study *study =
            load_records(test_printf(RECORD("note", 1, "{`symtab_node`: `%s`}", ""), cases[i][0]));
        assert_string_equal(remarks_of(study, "message"), test_printf("%s\n", cases[i][1]));
    }
}

static void another_run_of_the_compiler_changes_nothing(void **state) {
    (void)state;
    Study *a = load_records(RECORD("failure", 1, "`node 0x3d0cf9d8\\n`, `growth 1->2`", ""));
    Study *b = load_records(RECORD("failure", 4, "`node 0x11aa22b0\\n`, `growth 3->4`", ""));
    assert_string_equal(table_text(open_comparison("remarks", a, b), "change"), "same\n");
}

static void renumbered_temporaries_are_no_change(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"vect__4.16_38 = D.77 + 1.5;", "same\n"},
                                           {"vect__4.45_38 = D.9 + 1.25;", "changed\n"}};
    Study *a = load_records(RECORD("note", 1, "{`stmt`: `vect__4.45_38 = D.9 + 1.5;`}", ""));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Study *b = load_records(test_printf(RECORD("note", 1, "{`stmt`: `%s`}", ""), cases[i][0]));
        assert_string_equal(table_text(open_comparison("remarks", a, b), "change"), cases[i][1]);
    }
}

static void layout_and_encoding_do_not_matter(void **state) {
    (void)state;
    Text plain = json(START NOTE "]]");
    Buffer spread = {0}, wide = {0};
    buffer_add_string(&spread, "\xef\xbb\xbf");
    buffer_add_string(&wide, "\xff\xfe");
    for (size_t i = 0; i < plain.length; i++) {
        buffer_printf(&spread, "%c%s", plain.data[i], strchr("[{,", plain.data[i]) ? "\r\n\t" : "");
        buffer_add(&wide, (Text){(const char[]){plain.data[i], '\0'}, 2});
    }
    const Text forms[] = {arena_keep(test_arena(), &spread), arena_keep(test_arena(), &wide)};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        assert_string_equal(remarks_of(load_text(forms[i]), "pass message"), "vect,words\n");
}

static void other_json_in_a_folder_is_passed_over(void **state) {
    (void)state;
    scratch_file("compile_commands.json", json("[{`directory`: `.`, `file`: `a.c`}]"));
    scratch_file("list.json", json("[{`format`: `1`, `generator`: {`name`: `make`}}]"));
    scratch_file("a.c.opt-record.json", json(START NOTE "]]"));
    assert_string_equal(remarks_of(load_path(scratch_folder()), "message"), "words\n");
}

static void check_problem(Study *study, uint64_t records, Severity severity, const char *cause) {
    assert_contains(problems_of(study), cause);
    assert_int_equal(run_remarks(study->run)->records, records);
    assert_int_equal(run_has_problem(study->run, PROBLEM_FATAL), severity == PROBLEM_FATAL);
}

static void damage_keeps_what_came_before_and_says_where(void **state) {
    (void)state;
    Text cut = json(START NOTE ", {`kind`: `no");
    check_problem(load_text(cut), 1, PROBLEM_LOSS,
                  test_printf("the JSON is cut off at byte %zu, after 1 record", cut.length));
    check_problem(load_records(NOTE "," NOTE "?" NOTE), 2, PROBLEM_LOSS, "the JSON is damaged");
    check_problem(load_text(json(METADATA)), 0, PROBLEM_FATAL, "the JSON is cut off");
}

static void a_record_of_the_wrong_shape_is_skipped(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"7", "it is not an object"},
        {"[" NOTE "]", "it is not an object"},
        {"{`message`: []}", "it has no kind"},
        {"{`kind`: `note`, `message`: `words`}", "it has no message"},
        {RECORD("note", -1, "", ""), "its line, column or count is out of range"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        check_problem(load_records(test_printf(NOTE ",%s," NOTE, cases[i][0])), 2, PROBLEM_LOSS,
                      test_printf("skipped record 2: %s", cases[i][1]));
}

static void limits_are_named(void **state) {
    (void)state;
    check_problem(load_records(repeated("{`children`: [", 200)), 0, PROBLEM_FATAL,
                  "its nesting is over the limit of 256 levels");
    check_problem(load_records(test_printf(NOTE ",`%s`", repeated("12345678", 17 << 17))), 1,
                  PROBLEM_FATAL, "no record ends within the limit of 16 MB");
    check_problem(load_records(test_printf("{`message`: [%s0]}", repeated("0,", 1 << 20))), 0,
                  PROBLEM_FATAL, "a record is over the limit of 16 MB");
    check_problem(load_text(json("[{`format`: `2`, `generator`: {`pkgversion`: ``}}, [], []]")), 0,
                  PROBLEM_FATAL, "its format version is 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_record_of_a_real_file_is_counted),
        TEST(fields_map_to_those_of_a_remark),
        TEST(only_a_measured_count_is_hotness),
        TEST(a_certain_zero_is_no_profile),
        TEST(notes_and_the_steps_of_an_analysis_are_noise),
        TEST(the_inlining_chain_is_in_the_detail_and_not_in_the_message),
        TEST(calls_appear_in_the_inlining_view),
        TEST(a_function_loses_its_return_type_and_its_number),
        TEST(another_run_of_the_compiler_changes_nothing),
        TEST(renumbered_temporaries_are_no_change),
        TEST(layout_and_encoding_do_not_matter),
        TEST(other_json_in_a_folder_is_passed_over),
        TEST(damage_keeps_what_came_before_and_says_where),
        TEST(a_record_of_the_wrong_shape_is_skipped),
        TEST(limits_are_named),
    };
    return RUN_TESTS(tests);
}
