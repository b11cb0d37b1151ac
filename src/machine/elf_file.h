/* A program, a library or a separate debug file, read with libelf. Only regular files are opened.
 * Text from a file lasts until it is closed. */
#ifndef OPTSCOPE_MACHINE_ELF_FILE_H
#define OPTSCOPE_MACHINE_ELF_FILE_H

#include "base/arena.h"
#include "machine/instructions.h"

#include <sys/stat.h>

/* A part of the file that is mapped into memory. */
typedef struct {
    uint64_t offset, address, size;
} Segment;

typedef struct {
    uint64_t start, end;
} AddressRange;

typedef ARRAY(AddressRange) AddressRanges;

/* A pointer to code that the dynamic loader fills in. */
typedef struct {
    uint64_t address;
    uint64_t target; /* in this file, or 0 */
    Text import;     /* the name of a function in a library, or empty */
} CodePointer;

typedef struct {
    uint64_t address, size;
    Text name;
    unsigned preference; /* among those of one address, the lowest names the code */
    unsigned number;     /* in its table, which breaks ties as in perf */
    bool may_be_label;   /* it is local, and has neither a type nor a size */
} ElfSymbol;

typedef ARRAY(ElfSymbol) ElfSymbols;

/* The name that is given to the stubs through which a library is called. */
#define ELF_PLT_SYMBOL "[plt]"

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
    bool has_symbols, has_lines, has_debug_frames;
    bool is_go;
    ARRAY(Segment) segments;        /* those with code */
    ARRAY(Segment) loaded_segments; /* all, as far as they are stored in the file */
    AddressRanges code_sections;
    ARRAY(CodePointer) code_pointers; /* by address; read when first needed */
    bool has_read_pointers;
    Arena arena;
} ElfFile;

/* NULL if there is no such file, or it is no program or library. Looking into an archive takes
 * long, so it is done only for a path that `may_be_member`. */
ElfFile *elf_file_open(const char *path, bool may_be_member);
void elf_file_close(ElfFile *file);

/* Adds the symbols of its code, in no order. A stripped file has those that it exports. */
void elf_file_add_symbols(ElfFile *file, ElfSymbols *symbols);
/* Adds the symbols of its variables, in no order. */
void elf_file_add_variables(ElfFile *file, ElfSymbols *symbols);
/* The bytes at that address, in the file's arena; empty if it has none there. */
Text elf_file_code(ElfFile *file, uint64_t address, uint64_t size);
/* The number of 1 to 8 bytes at that address, once the file is loaded; false if there is none. */
bool elf_file_number(ElfFile *file, uint64_t address, size_t size, uint64_t *value);
/* The library function that the loader puts in the pointer at that address; empty if none. */
Text elf_file_import(ElfFile *file, uint64_t address);
/* A section of DWARF, such as "line", once libdw has unpacked it; empty if there is none. */
Text elf_file_debug_section(const ElfFile *file, const char *name);
/* Once libdw has unpacked what it can: the method with which DWARF sections are still compressed,
 * or NULL. */
const char *elf_file_debug_compression(const ElfFile *file);
/* The CRC-32 that a link to it would hold. */
uint32_t elf_file_checksum(const ElfFile *file);

/* The range that holds the address, or NULL. */
static inline const AddressRange *address_ranges_find(const AddressRanges *ranges,
                                                      uint64_t address) {
    ARRAY_EACH(range, *ranges)
        if (address >= range->start && address < range->end)
            return range;
    return NULL;
}

#endif
