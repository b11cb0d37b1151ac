/* Finds the files of a profiled binary, on this machine alone: in its kept folder, at its recorded
 * path, through
 * --path-map, beside the inputs, in perf's cache of build ids, and where distributions keep debug
 * files. A file of another build is never handed out. */
#ifndef OPTSCOPE_MACHINE_LOCATE_H
#define OPTSCOPE_MACHINE_LOCATE_H

#include "core/run.h"
#include "input/sources.h"
#include "machine/elf_file.h"

/* What follows a binary's path in the name under which --keep lists its separate debug file. */
#define KEPT_DEBUG_ENDING ".debug"

/* A program or library; or a name in brackets, such as [kernel], for code that has no file. */
typedef struct {
    StringId path;
    StringId build_id; /* in hex; NO_ID if the profile has none */
    uint32_t input;
    uint64_t map_offset, map_length; /* the largest mapping of its code */
    uint64_t inode; /* a hash of the file's device, inode and generation; 0 if it is not known */

    /* Set by resolving, which passes over a binary that no sample or call chain reaches. */
    bool has_run;
    bool is_system;    /* not of the person's own build */
    StringId found_id; /* the build id, from the file itself if the profile has none */
} Binary;

typedef struct {
    ElfFile *code;  /* the binary; NULL if it was not found */
    ElfFile *debug; /* what has its lines, or at least its symbols: another file, `code` or NULL */
    /* For a debug file alone, what turns an offset in the binary into an address. */
    uint64_t offset_to_address;
    Buffer other_build; /* the path of a file of its name that is another build, or empty */
    time_t other_build_time;
    bool is_cached; /* only perf's cache has this build, or a kept folder beside later records */
} BinaryFiles;

/* End with binary_files_close. */
BinaryFiles binary_files_find(const Run *run, const Binary *binary, const SourceSearch *search);
/* The address at which the code at that offset was linked; 0 if there is no code there. */
uint64_t binary_files_address(const BinaryFiles *files, uint64_t offset);
void binary_files_close(BinaryFiles *files);

#endif
