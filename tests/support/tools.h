/* Stand-ins for the programs that --run starts, so that few tests need a compiler. */
#ifndef OPTSCOPE_TESTS_TOOLS_H
#define OPTSCOPE_TESTS_TOOLS_H

#include "tests/support/support.h"

/* Writes a shell script in the scratch folder's bin, and returns its path. */
const char *write_tool(const char *name, const char *script);
/* A clang that copies each source to its records, and fails at one that is missing. */
const char *write_clang(void);
const char *write_clang_that_then(const char *script);
/* Skips the test unless the real program is on the PATH. Returns its name. */
const char *needs_tool(const char *name);
/* The same for a Node.js that can trace, which NODE26 names if the one on the PATH cannot. */
const char *needs_tracing_node(void);
/* Skips the test unless this line of shell succeeds. */
void skip_unless(const char *condition);
/* Runs a script, which must succeed, and returns its standard output. */
const char *shell_output(const char *script);
/* Makes it the current folder, for the rest of the test. */
void enter_scratch_folder(void);
/* The setting of PATH that finds these tools first. */
const char *tools_path_setting(void);
/* A setting of TMPDIR, and how many things that folder holds. */
const char *temporary_folder_setting(void);
size_t count_temporary_files(void);

/* The records of a loop in f, on line 3 of a.c. */
Text loop_records(bool is_vectorized);

#endif
