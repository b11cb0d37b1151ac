/* A program, a library or a separate debug file, read with libelf. Only regular files are opened.
 * In a build without libdw none opens. Text from a file lasts until it is closed. */
#ifndef OPTSCOPE_PROFILE_CODE_ELF_FILE_H
#define OPTSCOPE_PROFILE_CODE_ELF_FILE_H

#include "base/arena.h"
#include "profile/code/instructions.h"

#include <sys/stat.h>

/* A part of the file that is mapped as code. */
typedef struct {
    uint64_t offset, address, size;
} CodeSegment;

typedef struct {
    uint64_t address, size;
    Text name;
    unsigned preference; /* among those of one address, the lowest names the code */
    unsigned number;     /* in its table, which breaks ties as in perf */
} ElfSymbol;

typedef ARRAY(ElfSymbol) ElfSymbols;

typedef struct {
    int descriptor;
    struct Elf *elf;
    struct stat status;
    Text path;
    Text build_id;   /* in hex; empty if it has none */
    Text debug_link; /* the name of its separate debug file, or empty */
    uint32_t debug_link_checksum;
    Machine machine;
    bool has_code; /* a separate debug file has none, nor true offsets in its segments */
    bool has_symbols, has_lines;
    ARRAY(CodeSegment) segments;
    Arena arena;
} ElfFile;

/* NULL if there is no such file, or it is no program or library. Looking into an archive takes
 * long, so it is done only for a path that `may_be_member`. */
ElfFile *elf_file_open(const char *path, bool may_be_member);
void elf_file_close(ElfFile *file);

/* Adds its functions, in no order. A stripped file has those that it exports. */
void elf_file_add_symbols(ElfFile *file, ElfSymbols *symbols);
/* The bytes at that address, in the file's arena; empty if it has none there. */
Text elf_file_code(ElfFile *file, uint64_t address, uint64_t size);
/* The CRC-32 that a link to it would hold. */
uint32_t elf_file_checksum(const ElfFile *file);

#endif
