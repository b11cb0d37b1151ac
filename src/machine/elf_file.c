#include "machine/elf_file.h"

#include "input/member_copy.h"
#include "machine/bytes.h"

#include <elfutils/libdwelf.h>
#include <fcntl.h>
#include <gelf.h>
#include <pthread.h>
#include <unistd.h>
#include <zlib.h>

static Text section_name(const ElfFile *file, const GElf_Shdr *header) {
    size_t names;
    if (elf_getshdrstrndx(file->elf, &names) != 0)
        return TEXT("");
    return text_of(elf_strptr(file->elf, names, header->sh_name));
}

static void read_sections(ElfFile *file) {
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section));) {
        if (!gelf_getshdr(section, &header))
            continue;
        Text name = section_name(file, &header);
        if (header.sh_flags & SHF_EXECINSTR)
            ARRAY_PUSH(file->code_sections,
                       (AddressRange){header.sh_addr, header.sh_addr + header.sh_size});
        file->is_go |= text_is(name, ".go.buildinfo");
        if (header.sh_type == SHT_NOBITS) {
            file->has_code &= !(header.sh_flags & SHF_EXECINSTR);
            continue;
        }
        file->has_symbols |= header.sh_type == SHT_SYMTAB;
        file->has_debug_frames |= text_is(name, ".debug_frame") || text_is(name, ".zdebug_frame");
        file->has_lines |= text_is(name, ".debug_line") || text_is(name, ".zdebug_line");
    }
}

static void read_segments(ElfFile *file) {
    size_t count = 0;
    elf_getphdrnum(file->elf, &count);
    GElf_Phdr header;
    for (size_t i = 0; i < count && gelf_getphdr(file->elf, (int)i, &header); i++) {
        if (header.p_type != PT_LOAD)
            continue;
        ARRAY_PUSH(file->loaded_segments,
                   (Segment){header.p_offset, header.p_vaddr, header.p_filesz});
        if (header.p_flags & PF_X)
            ARRAY_PUSH(file->segments, (Segment){header.p_offset, header.p_vaddr, header.p_memsz});
    }
}

static void read_identity(ElfFile *file) {
    const void *bytes = NULL;
    Buffer hex = {0};
    for (ssize_t i = 0, length = dwelf_elf_gnu_build_id(file->elf, &bytes); i < length; i++)
        buffer_printf(&hex, "%02x", ((const unsigned char *)bytes)[i]);
    file->build_id = arena_keep(&file->arena, &hex);
    file->debug_link = text_of(dwelf_elf_gnu_debuglink(file->elf, &file->debug_link_checksum));
}

static void start_libelf(void) {
    elf_version(EV_CURRENT);
}

static bool begin(ElfFile *file) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_libelf);
    /* Not mapped, since a rebuild can truncate it under us. */
    file->elf = elf_begin(file->descriptor, ELF_C_READ, NULL);
    GElf_Ehdr header;
    if (!file->elf || !gelf_getehdr(file->elf, &header) ||
        (header.e_type != ET_EXEC && header.e_type != ET_DYN))
        return false;
    if (header.e_machine == EM_X86_64)
        file->machine = MACHINE_X86_64;
    else if (header.e_machine == EM_AARCH64)
        file->machine = MACHINE_AARCH64;
    file->has_code = true;
    read_sections(file);
    read_segments(file);
    read_identity(file);
    return true;
}

/* A name with a size comes first, then one with a type. The rest is as perf chooses: a strong and
 * global name before others, then the fewest underscores. */
static unsigned preference_of(const GElf_Sym *symbol, const char *name) {
    enum { NO_SIZE = 1 << 11, NO_TYPE = 1 << 10, WEAK = 1 << 9, NOT_GLOBAL = 1 << 8 };
    unsigned binding = GELF_ST_BIND(symbol->st_info);
    unsigned preference = (unsigned)MIN(strspn(name, "_"), UINT8_MAX);
    if (!symbol->st_size)
        preference |= NO_SIZE;
    if (GELF_ST_TYPE(symbol->st_info) == STT_NOTYPE)
        preference |= NO_TYPE;
    if (binding == STB_WEAK)
        preference |= WEAK;
    if (binding != STB_GLOBAL)
        preference |= NOT_GLOBAL;
    return preference;
}

static bool names_code(const ElfFile *file, const GElf_Sym *symbol, const char *name) {
    unsigned type = GELF_ST_TYPE(symbol->st_info);
    if (symbol->st_shndx == SHN_UNDEF)
        return false;
    if (type == STT_FUNC || type == STT_GNU_IFUNC)
        return true;
    /* An assembler gives no type unless asked. Arm's $x and $d only mark code and data. */
    bool is_marker = *name == '$' || text_starts(text_of(name), ".L");
    return type == STT_NOTYPE && !is_marker && symbol->st_shndx != SHN_ABS &&
           address_ranges_find(&file->code_sections, symbol->st_value);
}

static bool is_local_without_type(const GElf_Sym *symbol) {
    return GELF_ST_TYPE(symbol->st_info) == STT_NOTYPE &&
           GELF_ST_BIND(symbol->st_info) == STB_LOCAL && !symbol->st_size;
}

static bool names_variable(const GElf_Sym *symbol) {
    return symbol->st_shndx != SHN_UNDEF && GELF_ST_TYPE(symbol->st_info) == STT_OBJECT &&
           symbol->st_size;
}

typedef enum { SYMBOLS_OF_CODE, SYMBOLS_OF_VARIABLES } SymbolKind;

static void add_table(ElfFile *file, Elf_Scn *section, size_t names, SymbolKind kind,
                      ElfSymbols *symbols) {
    Elf_Data *data = elf_getdata(section, NULL);
    GElf_Sym symbol;
    for (int i = 0; data && gelf_getsym(data, i, &symbol); i++) {
        const char *name = elf_strptr(file->elf, names, symbol.st_name);
        if (!name || !*name)
            continue;
        if (kind == SYMBOLS_OF_CODE ? names_code(file, &symbol, name) : names_variable(&symbol))
            ARRAY_PUSH(*symbols,
                       (ElfSymbol){symbol.st_value, symbol.st_size,
                                   (Text){name, strcspn(name, "@")}, preference_of(&symbol, name),
                                   (unsigned)i, .may_be_label = is_local_without_type(&symbol)});
    }
}

static void add_symbols(ElfFile *file, SymbolKind kind, ElfSymbols *symbols) {
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section));) {
        if (!gelf_getshdr(section, &header))
            continue;
        if (header.sh_type == (file->has_symbols ? SHT_SYMTAB : SHT_DYNSYM))
            add_table(file, section, header.sh_link, kind, symbols);
        else if (kind == SYMBOLS_OF_CODE && text_starts(section_name(file, &header), ".plt"))
            ARRAY_PUSH(*symbols, (ElfSymbol){header.sh_addr, header.sh_size, TEXT(ELF_PLT_SYMBOL)});
    }
}

void elf_file_add_symbols(ElfFile *file, ElfSymbols *symbols) {
    add_symbols(file, SYMBOLS_OF_CODE, symbols);
}

void elf_file_add_variables(ElfFile *file, ElfSymbols *symbols) {
    add_symbols(file, SYMBOLS_OF_VARIABLES, symbols);
}

/* `table` is the number of a section of symbols. */
static Text symbol_name(const ElfFile *file, size_t table, size_t number) {
    Elf_Scn *section = elf_getscn(file->elf, table);
    GElf_Shdr header;
    GElf_Sym symbol;
    if (!section || !gelf_getshdr(section, &header) ||
        !gelf_getsym(elf_getdata(section, NULL), (int)number, &symbol))
        return TEXT("");
    return text_of(elf_strptr(file->elf, header.sh_link, symbol.st_name));
}

static void add_code_pointer(ElfFile *file, const GElf_Rela *entry, size_t symbol_table) {
    bool is_arm = file->machine == MACHINE_AARCH64;
    uint64_t type = GELF_R_TYPE(entry->r_info), target = (uint64_t)entry->r_addend;
    if (type == (is_arm ? R_AARCH64_RELATIVE : R_X86_64_RELATIVE)) {
        if (address_ranges_find(&file->code_sections, target))
            ARRAY_PUSH(file->code_pointers, (CodePointer){entry->r_offset, target, TEXT("")});
    } else if (type == (is_arm ? R_AARCH64_JUMP_SLOT : R_X86_64_JUMP_SLOT) ||
               type == (is_arm ? R_AARCH64_GLOB_DAT : R_X86_64_GLOB_DAT)) {
        Text name = symbol_name(file, symbol_table, GELF_R_SYM(entry->r_info));
        ARRAY_PUSH(file->code_pointers, (CodePointer){entry->r_offset, 0, name});
    }
}

static void read_code_pointers(ElfFile *file) {
    GElf_Shdr header;
    GElf_Rela entry;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section));) {
        if (!gelf_getshdr(section, &header) || header.sh_type != SHT_RELA ||
            !(header.sh_flags & SHF_ALLOC))
            continue;
        Elf_Data *data = elf_getdata(section, NULL);
        for (int i = 0; data && gelf_getrela(data, i, &entry); i++)
            add_code_pointer(file, &entry, header.sh_link);
    }
}

Text elf_file_debug_section(const ElfFile *file, const char *name) {
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section));) {
        Text own = gelf_getshdr(section, &header) ? section_name(file, &header) : TEXT("");
        bool is_dwarf = text_take(&own, ".debug_") || text_take(&own, ".zdebug_");
        const Elf_Data *data = is_dwarf && text_is(own, name) ? elf_getdata(section, NULL) : NULL;
        if (data && data->d_buf)
            return (Text){data->d_buf, data->d_size};
    }
    return TEXT("");
}

const char *elf_file_debug_compression(const ElfFile *file) {
    enum { METHOD_ZSTD = 2 }; /* older headers have no name for it */
    static const char *const needed[] = {".debug_info",     ".debug_abbrev", ".debug_line",
                                         ".debug_line_str", ".debug_str",    ".debug_str_offsets",
                                         ".debug_addr",     ".debug_ranges", ".debug_rnglists"};
    GElf_Shdr header;
    GElf_Chdr compression;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section));) {
        if (!gelf_getshdr(section, &header) || !(header.sh_flags & SHF_COMPRESSED) ||
            !text_is_among(section_name(file, &header), needed, COUNT_OF(needed)))
            continue;
        bool is_zstd = gelf_getchdr(section, &compression) && compression.ch_type == METHOD_ZSTD;
        return is_zstd ? "zstd" : "an unknown method";
    }
    return NULL;
}

uint32_t elf_file_checksum(const ElfFile *file) {
    unsigned char block[1 << 14];
    uLong sum = 0;
    ssize_t count;
    for (off_t at = 0; (count = pread(file->descriptor, block, sizeof block, at)) > 0; at += count)
        sum = crc32(sum, block, (uInt)count);
    return (uint32_t)sum;
}

static int open_regular(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return -1;
    return open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
}

ElfFile *elf_file_open(const char *path, bool may_be_member) {
    int descriptor = open_regular(path);
    if (descriptor < 0 && may_be_member)
        descriptor = member_copy_open(path);
    if (descriptor < 0)
        return NULL;
    ElfFile *file = MEMORY_NEW(ElfFile, 1);
    file->descriptor = descriptor;
    file->path = arena_copy(&file->arena, text_of(path));
    if (fstat(descriptor, &file->status) == 0 && begin(file))
        return file;
    elf_file_close(file);
    return NULL;
}

void elf_file_close(ElfFile *file) {
    if (!file)
        return;
    elf_end(file->elf);
    close(file->descriptor);
    ARRAY_FREE(file->segments);
    ARRAY_FREE(file->loaded_segments);
    ARRAY_FREE(file->code_sections);
    ARRAY_FREE(file->code_pointers);
    arena_free(&file->arena);
    free(file);
}

static bool read_at(const ElfFile *file, uint64_t address, char *bytes, size_t size) {
    ARRAY_EACH(segment, file->loaded_segments) {
        off_t offset = (off_t)(address - segment->address + segment->offset);
        if (address - segment->address < segment->size)
            return pread(file->descriptor, bytes, size, offset) == (ssize_t)size;
    }
    return false;
}

Text elf_file_code(ElfFile *file, uint64_t address, uint64_t size) {
    if (!file->has_code || size > (uint64_t)file->status.st_size)
        return TEXT("");
    char *bytes = ARENA_NEW(&file->arena, char, (size_t)size);
    return read_at(file, address, bytes, (size_t)size) ? (Text){bytes, (size_t)size} : TEXT("");
}

static int by_address(const void *first, const void *second) {
    const CodePointer *a = first, *b = second;
    return ORDER(a->address, b->address);
}

/* It has neither a target nor an import if the loader puts no pointer to code there. */
static CodePointer pointer_at(ElfFile *file, uint64_t address) {
    if (!file->has_read_pointers) {
        read_code_pointers(file);
        ARRAY_SORT(file->code_pointers, by_address);
        file->has_read_pointers = true;
    }
    const CodePointer wanted = {address, 0, TEXT("")};
    if (!file->code_pointers.count)
        return wanted;
    const CodePointer *found = bsearch(&wanted, file->code_pointers.items,
                                       file->code_pointers.count, sizeof(CodePointer), by_address);
    return found ? *found : wanted;
}

Text elf_file_import(ElfFile *file, uint64_t address) {
    return pointer_at(file, address).import;
}

bool elf_file_number(ElfFile *file, uint64_t address, size_t size, uint64_t *value) {
    char bytes[sizeof *value];
    if (!read_at(file, address, bytes, size))
        return false;
    *value = number_at((Text){bytes, size}, 0, size);
    /* GNU ld stores a pointer in its place too, but lld only in the relocation. */
    if (!*value && size == sizeof *value)
        *value = pointer_at(file, address).target;
    return true;
}
