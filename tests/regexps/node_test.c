/* --run and --pattern with the real Node.js. NODE26 names one that can trace, where the one on the
 * PATH cannot. */
#include "tests/support/samples.h"
#include "tests/support/tools.h"

#define PATTERNS(columns) "--report", "patterns", "--format", "csv", "--columns", columns

static Ran run_script(const char *columns, const char *script) {
    const char *node = needs_tracing_node();
    return RUN(PATTERNS(columns), "--run", node, scratch_file("a.js", text_of(script)));
}

/* Runs a line of shell in the scratch folder, with that Node.js first on the PATH. */
static const char *with_node(const char *node, const char *line) {
    return shell_output(
        test_printf("cd %s; optscope=%s; PATH=$(dirname $(command -v %s)):$PATH; %s",
                    scratch_folder(), program_path(), node, line));
}

static void runs_are_judged_rightly(void **state) {
    (void)state;
    const char *out = run_script("pattern,growth,superlinear",
                                 "/^([a-z]+[.]?)*=[a-z]+$/.test('key.part.ab!');"
                                 "/^(\\w+\\s?)+$/.test('Ada!');"
                                 "(' '.repeat(150) + 'x').replace(/(?<=^ *) /g, '_');"
                                 "/\\s+$/.test((' '.repeat(60) + 'x').repeat(5));"
                                 "/\\s{0,256}=/.test(' '.repeat(100));")
                          .out;
    assert_contains(out, "=[a-z]+$,exponential,true");
    assert_contains(out, "\\s?)+$,,false");
    assert_contains(out, "(?<=^ *) ,quadratic,true");
    assert_contains(out, "\\s+$,,false");
    assert_contains(out, "\\s{0,256}=\",linear,false");
}

static void a_child_process_keeps_its_output_and_is_traced_afterwards(void **state) {
    (void)state;
    Ran ran = run_script(
        "pattern,growth",
        "const slow = `console.log(/^(a+)+$/.test('a'.repeat(23) + '!'))`;"
        "const said = require('child_process').execFileSync(process.execPath, ['-e', slow]);"
        "console.log(JSON.stringify(`${said}`));");
    assert_contains(ran.err, "\n\"false\\n\"\n");
    assert_contains(ran.out, "^(a+)+$,exponential");
}

static void a_program_without_regexps_passes_the_gate(void **state) {
    (void)state;
    const char *node = needs_tracing_node();
    assert_int_equal(
        RUN("--report", "patterns", "--fail-if", "superlinear", "--run", node, "-e", "1").status,
        0);
}

static void contexts_and_workers_are_watched(void **state) {
    (void)state;
    scratch_file("a.test.js",
                 TEXT("const vm = require('vm');\n"
                      "const same = vm.runInNewContext(`'a b'.split(/ +/) instanceof Array`, {}, "
                      "'/in/vm.js');\n"
                      "require('assert').ok(same);\n"
                      "new (require('worker_threads').Worker)(`/w+/.test('w')`, {eval: true});"));
    const char *out =
        with_node(needs_tool("node"), "$optscope --report patterns --strict --format csv --columns "
                                      "pattern,caller --run node --test a.test.js 2>/dev/null");
    assert_contains(out, " +,/in/vm.js:1");
    assert_contains(out, "w+,");
}

/* A runner that uses a library, which the project uses too. */
static void write_suite(void) {
    scratch_file("package.json",
                 TEXT("{\"scripts\": {\"test\": \"node node_modules/mocha/run.js\"}}"));
    scratch_file("node_modules/mocha/run.js",
                 TEXT("/^(r+)+$/.test('r'); require('lib').other('x'); require('lib').check('x');"
                      "require('../../test.js'); console.log('1 passing');"));
    scratch_file("node_modules/lib/index.js",
                 TEXT("exports.check = text => /^(l+)+$/.test(text);\n"
                      "exports.other = text => /^(o+)+$/.test(text);"));
    scratch_file("test.js", TEXT("require('lib').check('l');\n/^own$/.test('own');\n"
                                 "/\\s+$/.test('secret' + ' '.repeat(3000) + 'x');"));
}

#define SUITE_REPORT                                                                               \
    "$optscope --keep kept --report patterns --format csv --columns pattern,worst_growth,growth "  \
    "--run npm test 2>err | tr -d '\\r'; grep -c '^1 passing' err"

static void a_suite_has_the_projects_regexps_first_and_not_its_tools(void **state) {
    (void)state;
    needs_tool("npm");
    write_suite();
    assert_string_equal(with_node(needs_tracing_node(), SUITE_REPORT " | tr -d '\\n'"),
                        "pattern,worst_growth,growth\n\\s+$,quadratic,quadratic\n^own$,linear,\n"
                        "^(l+)+$,exponential,\n1");
    assert_string_equal(with_node("sh", "ls kept"), "costly.trace\nnode.callers\n");
}

static void a_node_that_cannot_trace_still_has_its_patterns_judged(void **state) {
    (void)state;
    write_suite();
    const char *real = shell_output(test_printf("command -v %s | tr -d '\\n'", needs_tool("node")));
    const char *old = write_tool(
        "node", test_printf("[ \"$1\" = --version ] && exec echo v20.1.0\nexec %s \"$@\"", real));
    const char *gate =
        "$optscope --report patterns --fail-if %s --run node test.js >/dev/null 2>&1; echo $?";
    assert_string_equal(
        with_node(old, replaced(text_of(gate), "%s", "worst_growth=exponential").data), "1\n");
    assert_string_equal(with_node(old, replaced(text_of(gate), "%s", "superlinear").data), "2\n");
    assert_contains(with_node(old, "$optscope --pattern 'a+$' --subject aab 2>&1"),
                    "Node.js 26 is missing");
}

static void a_given_pattern_is_traced_on_its_subject_or_its_slow_one(void **state) {
    (void)state;
    const char *node = needs_tracing_node();
    const char *report =
        "$optscope --report patterns --format csv --columns pattern,flags,growth,worst_subject";
    assert_contains(with_node(node, test_printf("%s --pattern '/a+b/i' --subject xAab", report)),
                    "a+b,i,,xAab");
    assert_contains(
        with_node(node, test_printf("%s --pattern '/usr/bin+' --pattern 'x+$'", report)),
        "x+$,\"\",quadratic,xxx");
    assert_contains(with_node(node, "$optscope --format csv --columns where,rule,severity "
                                    "--pattern 'x+$' --pattern y | tr -d '\\r'"),
                    "\ny,linear-regexps,good\nx+$,slow-regexp,note\n");
    const char *cut =
        with_node(node, test_printf("%s --pattern '^(a+)+$' --subject %s! 2>&1", report,
                                    "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"));
    assert_contains(cut, "cut from 51 characters");
    assert_contains(cut, "^(a+)+$,\"\",exponential");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(runs_are_judged_rightly),
        TEST(a_child_process_keeps_its_output_and_is_traced_afterwards),
        TEST(a_program_without_regexps_passes_the_gate),
        TEST(contexts_and_workers_are_watched),
        TEST(a_suite_has_the_projects_regexps_first_and_not_its_tools),
        TEST(a_node_that_cannot_trace_still_has_its_patterns_judged),
        TEST(a_given_pattern_is_traced_on_its_subject_or_its_slow_one),
    };
    return RUN_TESTS(tests);
}
