/* Which Rust crate some records are from, and whether the Cargo project near them is it. */
#ifndef OPTSCOPE_REMARKS_READ_CRATES_H
#define OPTSCOPE_REMARKS_READ_CRATES_H

#include "input/sources.h"

typedef enum {
    CRATE_UNKNOWN, /* there is no Cargo.toml near */
    CRATE_HERE,
    CRATE_ELSEWHERE,  /* a member of the workspace, or a dependency by path */
    CRATE_DOWNLOADED, /* from a registry or git */
} CrateHome;

/* From the name that rustc gives the file; empty if it is no such name. */
Text crate_of_input(Text input);
CrateHome crate_home(Sources *sources, Text input);

#endif
