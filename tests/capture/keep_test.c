#include "tests/support/samples.h"
#include "tests/support/tools.h"

#include "input/kept_index.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>

#define VERDICTS "--report", "vectorization", "--format", "csv", "--columns", "function,verdict"
#define KEEP(folder, ...) RUN("--report", "inputs", "--keep", (folder), "--run", __VA_ARGS__)

static const char *start(void) {
    enter_scratch_folder();
    return write_clang();
}

/* The stand-in for clang copies this file to its records, which name a.c. */
static const char *source(const char *name, const char *function, bool is_vectorized) {
    scratch_file(name, replaced(loop_records(is_vectorized), "        f\n",
                                test_printf("        %s\n", function)));
    return name;
}

static const char *files_in(const char *folder) {
    return shell_output(test_printf(
        "cd %s && find . -name .optscope -prune -o -type f -print | LC_ALL=C sort | xargs",
        folder));
}

static mode_t mode_of(const char *path) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return status.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO);
}

static const SourceFile *kept_source(const char *folder, const char *name) {
    Study *study = load_path(folder);
    uint32_t input = 0;
    while (input + 1 < study->run->inputs.count && !study->run->inputs.items[input].records)
        input++;
    return sources_find(&study->sources, text_of(name), run_input_path(study->run, input));
}

static void each_source_has_a_file_that_only_its_next_capture_replaces(void **state) {
    (void)state;
    const char *clang = start();
    KEEP("kept", clang, source("a.src", "f", false), source("lib/b.src", "g", false));
    KEEP("kept", clang, source("c.src", "h", false));
    KEEP("kept", clang, "-O3", source("a.src", "f", true));
    assert_string_equal(files_in("kept"),
                        "./a.src.opt.yaml ./c.src.opt.yaml ./lib/b.src.opt.yaml\n");
    const char *verdicts = RUN(VERDICTS, "kept").out;
    assert_contains(verdicts, "f,vectorized");
    assert_lacks(verdicts, "f,missed");
    assert_contains(verdicts, "g,missed");
    assert_contains(verdicts, "h,missed");
}

static void sources_of_one_name_in_two_folders_both_stay(void **state) {
    (void)state;
    write_clang();
    source("p/m.src", "f", false);
    source("q/m.src", "g", false);
    enter_scratch_folder();
    shell_output(test_printf("for d in p q p q; do (cd $d && %s --keep ../kept --report inputs "
                             "--run ../bin/clang m.src 2>&1) || exit; done",
                             program_path()));
    assert_string_equal(files_in("kept"), "./m.src.opt.yaml ./q/m.src.opt.yaml\n");
}

static void a_file_that_we_did_not_write_is_never_replaced(void **state) {
    (void)state;
    const char *clang = start();
    const char *own = scratch_file("kept/a.src.opt.yaml", TEXT("mine"));
    assert_int_equal(KEEP("kept", clang, source("a.src", "f", false)).status, 0);
    assert_string_equal(read_whole(own).data, "mine");
    assert_contains(RUN(VERDICTS, "kept").out, "f,missed");

    scratch_file("perf.data", TEXT("mine"));
    write_tool("perf", "");
    Ran ran = KEEP(".", tools_path_setting(), "true");
    assert_int_equal(ran.status, 2);
    assert_contains(ran.err, "./perf.data may be your own file");
    assert_string_equal(read_whole("perf.data").data, "mine");
}

static void a_kept_file_that_was_edited_is_not_replaced(void **state) {
    (void)state;
    const char *clang = start();
    KEEP("kept", clang, source("a.src", "f", false));
    const char *edited = scratch_file("kept/a.src.opt.yaml", TEXT("my notes"));
    assert_contains(KEEP("kept", clang, "a.src").err, "has been changed since it was kept");
    assert_string_equal(read_whole(edited).data, "my notes");
}

static void the_baseline_of_a_comparison_survives(void **state) {
    (void)state;
    const char *clang = start();
    KEEP("base", clang, source("a.src", "f", true));
    source("a.src", "f", false);
    shell_output("ln -s base link");
    static const char *const pairs[][2] = {
        {"base", "base"}, {"base", "link"}, {"base", "base/new"}, {"base/a.src.opt.yaml", "base"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        Ran ran =
            RUN(VERDICTS, pairs[i][0], "--vs", "--keep", pairs[i][1], "--run", clang, "a.src");
        assert_int_equal(ran.status, 2);
        assert_contains(ran.err, "would change run A");
    }
    assert_string_equal(shell_output("ls base"), "a.src.opt.yaml\n");
    assert_contains(RUN(VERDICTS, "base").out, "f,vectorized");
}

static void a_write_that_fails_leaves_the_old_capture(void **state) {
    (void)state;
    enum { ROOM = 20000 };
    const char *clang = start();
    KEEP("kept", clang, source("a.src", "f", true));
    source("a.src", "f", false);
    scratch_file("a.c", text_of(test_printf("%*s", 2 * ROOM, "")));
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){ROOM, usual.rlim_max});
    Ran ran = KEEP("kept", clang, "a.src");
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_int_equal(ran.status, 2);
    assert_contains(ran.err, "a.c: File too large");
    assert_contains(RUN(VERDICTS, "kept").out, "f,vectorized");
    assert_string_equal(shell_output("ls kept/.optscope"), "index.kept\nlock\n");
}

static void a_source_that_fails_to_compile_keeps_its_old_records(void **state) {
    (void)state;
    const char *clang = start();
    KEEP("kept", clang, source("a.src", "f", false), source("b.src", "g", false));
    shell_output("rm b.src");
    KEEP("kept", clang, source("a.src", "f", true), "b.src");
    assert_contains(RUN(VERDICTS, "kept").out, "f,vectorized");
    assert_contains(RUN(VERDICTS, "kept").out, "g,missed");
}

static void a_signal_to_end_keeps_what_there_is(void **state) {
    (void)state;
    static const int endings[] = {SIGTERM, SIGHUP};
    enter_scratch_folder();
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        signal(endings[i], SIG_DFL);
        const char *folder = test_printf("kept%zu", i);
        const char *clang =
            write_clang_that_then(test_printf("kill -%d $PPID; exec sleep 600", endings[i]));
        assert_int_equal(KEEP(folder, clang, source("a.src", "f", false)).status, 128 + endings[i]);
        assert_contains(RUN(VERDICTS, folder).out, "f,missed");
    }
}

/* It writes a log for as many processes as its second argument says. */
static const char *write_pypy(void) {
    enter_scratch_folder();
    scratch_file("a.py", TEXT(""));
    scratch_file("b.py", TEXT(""));
    write_tool("perf", "exit 1");
    return write_tool("pypy3", "for n in $(seq $2); do printf '[1] {jit-summary\\n[2] "
                               "jit-summary}\\n' > \"$(printf \"${PYPYLOG#*:}\" $n)\"; done");
}

static void fewer_processes_replace_all_the_logs_of_their_script(void **state) {
    (void)state;
    const char *pypy = write_pypy(), *path = tools_path_setting();
    KEEP("kept", path, pypy, "a.py", "3");
    assert_string_equal(files_in("kept"), "./pypy.log ./pypy_002.log ./pypy_003.log\n");
    KEEP("kept", path, pypy, "b.py", "1");
    KEEP("kept", path, pypy, "a.py", "1");
    assert_string_equal(files_in("kept"), "./pypy.2.log ./pypy.log\n");
}

static void what_a_program_did_is_private_and_records_are_not(void **state) {
    (void)state;
    umask(S_IWGRP | S_IWOTH);
    KEEP("logs", write_pypy(), "a.py", "1");
    assert_int_equal(mode_of("logs"), 0700);
    assert_int_equal(mode_of("logs/pypy.log"), 0600);
    KEEP("records", write_clang(), source("a.src", "f", false));
    assert_int_equal(mode_of("records"), 0755);
    assert_int_equal(mode_of("records/a.src.opt.yaml"), 0644);
    KEEP("records", write_pypy(), "a.py", "1");
    assert_int_equal(mode_of("records"), 0755);
    assert_int_equal(mode_of("records/pypy.log"), 0600);
}

static void a_source_is_shown_as_it_was_compiled(void **state) {
    (void)state;
    const char *clang = start(), *own = scratch_file("a.c", TEXT("before\n"));
    KEEP("kept", clang, source("a.src", "f", false));
    const SourceFile *same = kept_source("kept", "a.c");
    assert_true(same->is_copy);
    assert_lacks(same->path, ".optscope");

    scratch_file("a.c", TEXT("after\n"));
    const SourceFile *copy = kept_source("kept", "a.c");
    assert_true(copy->is_copy && text_is(copy->lines[0], "before"));
    assert_string_equal(source_editable_path(copy), own);
    assert_lacks(RUN("--report", "inputs", "kept").out, ".optscope");

    shell_output("rm a.c");
    assert_null(source_editable_path(kept_source("kept", "a.c")));
}

static void an_archive_of_a_kept_folder_has_the_sources_too(void **state) {
    (void)state;
    const char *clang = start();
    scratch_file("a.c", TEXT("before\n"));
    KEEP("kept", clang, source("a.src", "f", false));
    scratch_file("a.c", TEXT("after\n"));
    shell_output("tar -cf kept.tar kept && rm -r kept");
    assert_true(text_is(kept_source("kept.tar", "a.c")->lines[0], "before"));
    assert_lacks(RUN("--report", "inputs", "kept.tar").out, ".optscope");
}

static void a_copy_goes_with_the_capture_that_it_belongs_to(void **state) {
    (void)state;
    const char *clang = start();
    scratch_file("a.c", TEXT("before\n"));
    KEEP("kept", clang, source("a.src", "f", false));
    scratch_file("a.c", TEXT("after\n"));
    KEEP("kept", clang, "a.src");
    assert_string_equal(shell_output("cat kept/.optscope/sources/*/a.c"), "after\n");
}

static void a_source_that_is_saved_during_the_build_is_not_copied(void **state) {
    (void)state;
    enter_scratch_folder();
    KEEP("kept", write_clang_that_then("sleep 0.1; echo later > a.c"), source("a.src", "f", false));
    assert_false(kept_source("kept", "a.c")->is_copy);
}

static void a_folder_without_an_index_opens_and_is_not_mixed_with(void **state) {
    (void)state;
    const char *clang = start();
    shell_output(test_printf("cp -R '%s' old && chmod -R u+w old", fixture("kept/released")));
    Study *study = load_path("old");
    assert_string_equal(problems_of(study), "");
    assert_value(open_view("vectorization", study, NULL), "function=f", "verdict", "vectorized");
    assert_true(count_rows(open_view("remarks", study, NULL), "file~main.go kind=Passed") > 0);
    assert_string_equal(table_text(open_view("patterns", study, NULL), "pattern flags caller"),
                        "a+b,g,/tmp/app/app.js:1\n");
    assert_contains(KEEP("old", clang, source("a.src", "f", false)).err,
                    "old/clang.opt.yaml may be your own file");
}

static void the_first_version_of_the_index_opens(void **state) {
    (void)state;
    const SourceFile *copy = kept_source(fixture("kept/version1"), "k.c");
    assert_true(copy->is_copy && text_is(copy->lines[2], "        a[i] = b[i] + 1;"));
}

static void an_index_that_we_cannot_use_is_left_alone(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"optscope-kept 2\nfolder /a\n", "a later release of optscope wrote it"},
        {"optscope-kept 1\nfolder /a\nfile 1 00 ../b x\n", "line 3 is damaged"},
        {"notes\n", "it is not an index"}};
    const char *clang = start();
    source("kept/b.opt.yaml", "g", false);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *index = scratch_file("kept/" KEPT_INDEX, text_of(cases[i][0]));
        assert_contains(KEEP("kept", clang, source("a.src", "f", false)).err, cases[i][1]);
        assert_string_equal(read_whole(index).data, cases[i][0]);
        assert_contains(RUN(VERDICTS, "kept").out, "g,missed");
    }
}

static void a_project_can_be_moved_with_its_kept_folder(void **state) {
    (void)state;
    start();
    source("first/a b%.src", "f", false);
    const char *keep =
        test_printf("%s --keep kept --report inputs --run ../bin/clang", program_path());
    shell_output(test_printf("cd first && %s a*.src 2>&1 && mv ../first ../second && "
                             "%s -O3 a*.src 2>&1",
                             keep, keep));
    assert_string_equal(shell_output("ls second/kept"), "a b%.src.opt.yaml\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(each_source_has_a_file_that_only_its_next_capture_replaces),
        TEST(sources_of_one_name_in_two_folders_both_stay),
        TEST(a_file_that_we_did_not_write_is_never_replaced),
        TEST(a_kept_file_that_was_edited_is_not_replaced),
        TEST(the_baseline_of_a_comparison_survives),
        TEST(a_write_that_fails_leaves_the_old_capture),
        TEST(a_source_that_fails_to_compile_keeps_its_old_records),
        TEST(a_signal_to_end_keeps_what_there_is),
        TEST(fewer_processes_replace_all_the_logs_of_their_script),
        TEST(what_a_program_did_is_private_and_records_are_not),
        TEST(a_source_is_shown_as_it_was_compiled),
        TEST(an_archive_of_a_kept_folder_has_the_sources_too),
        TEST(a_copy_goes_with_the_capture_that_it_belongs_to),
        TEST(a_source_that_is_saved_during_the_build_is_not_copied),
        TEST(a_folder_without_an_index_opens_and_is_not_mixed_with),
        TEST(the_first_version_of_the_index_opens),
        TEST(an_index_that_we_cannot_use_is_left_alone),
        TEST(a_project_can_be_moved_with_its_kept_folder),
    };
    return RUN_TESTS(tests);
}
