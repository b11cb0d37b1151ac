#include "tests/support/tools.h"

#include "base/process.h"
#include "tests/support/samples.h"

#include <dirent.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

const char *write_tool(const char *name, const char *script) {
    const char *path =
        scratch_file(test_printf("bin/%s", name), text_of(test_printf("#!/bin/sh\n%s\n", script)));
    assert_int_equal(chmod(path, S_IRWXU), 0);
    return path;
}

const char *write_clang_that_then(const char *script) {
    static const char compile[] =
        "for word; do case $word in *.pipe) pipe=$word ;; esac; done\n"
        "for word; do case $1,$word in\n"
        "'-###',*.src) echo \" clang -cc1 -emit-obj -O2 -x c \\\"$word\\\"\" ;;\n"
        "*.src) cat \"$word\" > \"$pipe\" || exit 1\n"
        "    printf 'digraph \"dependencies\" {\\n}\\n' > \"$pipe\" ;;\n"
        "esac; done\n"
        "[ \"$1\" != '-###' ] || exit 0";
    return write_tool("clang", test_printf("%s\n%s", compile, script));
}

const char *write_clang(void) {
    return write_clang_that_then("");
}

const char *needs_tool(const char *name) {
    Buffer path = {0};
    Error ignored;
    bool is_found = process_find(name, &(WordList){0}, &path, &ignored);
    buffer_free(&path);
    if (!is_found)
        skip();
    return name;
}

const char *shell_output(const char *script) {
    FILE *output = popen(script, "r"); // NOLINT(cert-env33-c): the script is the test's own
    assert_non_null(output);
    Buffer said = {0};
    for (int c; (c = getc(output)) != EOF;)
        buffer_add_char(&said, (char)c);
    const char *text = arena_keep(test_arena(), &said).data;
    if (pclose(output) != 0)
        fail_msg("%s failed, after printing: %s", script, text);
    return text;
}

const char *needs_tracing_node(void) {
    const char *node = needs_tool(getenv("NODE26") ? getenv("NODE26") : "node");
    if (strtol(shell_output(test_printf("%s -p process.versions.node", node)), NULL, 10) < 26)
        skip();
    return node;
}

void skip_unless(const char *condition) {
    if (*shell_output(test_printf("{ %s; } >/dev/null 2>&1 || echo no", condition)))
        skip();
}

void enter_scratch_folder(void) {
    assert_int_equal(chdir(scratch_folder()), 0);
}

const char *tools_path_setting(void) {
    return test_printf("PATH=%s/bin:%s", scratch_folder(), getenv("PATH"));
}

const char *temporary_folder_setting(void) {
    const char *folder = test_printf("%s/tmp", scratch_folder());
    mkdir(folder, S_IRWXU);
    return test_printf("TMPDIR=%s", folder);
}

size_t count_temporary_files(void) {
    DIR *folder = opendir(test_printf("%s/tmp", scratch_folder()));
    size_t count = 0;
    for (const struct dirent *entry; folder && (entry = readdir(folder));)
        count += entry->d_name[0] != '.';
    assert_true(folder && closedir(folder) == 0);
    return count;
}

#define LOOP_PLACE "DebugLoc:        { File: a.c, Line: 3, Column: 5 }\n"

Text loop_records(bool is_vectorized) {
    if (is_vectorized)
        return TEXT(REMARK_START("Passed", "loop-vectorize", "Vectorized", "f") LOOP_PLACE
                    "Args:\n  - String:          vectorized loop\n...\n");
    return TEXT(REMARK_START("Missed", "loop-vectorize", "MissedDetails", "f") LOOP_PLACE
                "Args:\n  - String:          loop not vectorized\n...\n");
}
