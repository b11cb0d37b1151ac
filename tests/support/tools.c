#include "tests/support/tools.h"

#include "tests/support/samples.h"

#include <dirent.h>
#include <sys/stat.h>

const char *write_tool(const char *name, const char *script) {
    const char *path =
        scratch_file(test_printf("bin/%s", name), text_of(test_printf("#!/bin/sh\n%s\n", script)));
    assert_int_equal(chmod(path, S_IRWXU), 0);
    return path;
}

const char *write_clang(void) {
    return write_tool("clang", "for word; do case $word in\n"
                               "-foptimization-record-file=*) records=${word#*=} ;;\n"
                               "*.src) cat \"$word\" > \"$records\" || exit 1 ;;\n"
                               "esac; done");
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
