#include "config.h"

#include "input/member_copy.h"
#include "profile/code/elf_file.h"

#include <fcntl.h>
#include <unistd.h>

#ifdef HAVE_LIBDW
#include <elfutils/libdwelf.h>
#include <gelf.h>
#include <pthread.h>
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
        if (header.sh_type == SHT_NOBITS) {
            file->has_code &= !(header.sh_flags & SHF_EXECINSTR);
            continue;
        }
        file->has_symbols |= header.sh_type == SHT_SYMTAB;
        file->has_lines |= text_is(name, ".debug_line") || text_is(name, ".zdebug_line");
    }
}

static void read_segments(ElfFile *file) {
    size_t count = 0;
    elf_getphdrnum(file->elf, &count);
    GElf_Phdr header;
    for (size_t i = 0; i < count && gelf_getphdr(file->elf, (int)i, &header); i++)
        if (header.p_type == PT_LOAD && header.p_flags & PF_X)
            ARRAY_PUSH(file->segments,
                       (CodeSegment){header.p_offset, header.p_vaddr, header.p_memsz});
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

static void end(ElfFile *file) {
    elf_end(file->elf);
}

/* As perf chooses: a strong and global name before others, then the fewest underscores. */
static unsigned preference_of(const GElf_Sym *symbol, const char *name) {
    unsigned binding = GELF_ST_BIND(symbol->st_info);
    return (unsigned)!symbol->st_size << 10 | (unsigned)(binding == STB_WEAK) << 9 |
           (unsigned)(binding != STB_GLOBAL) << 8 | (unsigned)MIN(strspn(name, "_"), UINT8_MAX);
}

static void add_table(ElfFile *file, Elf_Scn *section, size_t names, ElfSymbols *symbols) {
    Elf_Data *data = elf_getdata(section, NULL);
    GElf_Sym symbol;
    for (int i = 0; data && gelf_getsym(data, i, &symbol); i++) {
        unsigned type = GELF_ST_TYPE(symbol.st_info);
        if ((type != STT_FUNC && type != STT_GNU_IFUNC) || symbol.st_shndx == SHN_UNDEF)
            continue;
        const char *name = elf_strptr(file->elf, names, symbol.st_name);
        if (name && *name)
            ARRAY_PUSH(*symbols, (ElfSymbol){symbol.st_value, symbol.st_size,
                                             (Text){name, strcspn(name, "@")},
                                             preference_of(&symbol, name), (unsigned)i});
    }
}

void elf_file_add_symbols(ElfFile *file, ElfSymbols *symbols) {
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section));) {
        if (!gelf_getshdr(section, &header))
            continue;
        if (header.sh_type == (file->has_symbols ? SHT_SYMTAB : SHT_DYNSYM))
            add_table(file, section, header.sh_link, symbols);
        else if (text_starts(section_name(file, &header), ".plt"))
            ARRAY_PUSH(*symbols, (ElfSymbol){header.sh_addr, header.sh_size, TEXT("[plt]")});
    }
}

uint32_t elf_file_checksum(const ElfFile *file) {
    unsigned char block[1 << 14];
    uLong sum = 0;
    ssize_t count;
    for (off_t at = 0; (count = pread(file->descriptor, block, sizeof block, at)) > 0; at += count)
        sum = crc32(sum, block, (uInt)count);
    return (uint32_t)sum;
}
#else
static bool begin(ElfFile *file) {
    (void)file;
    return false;
}

static void end(ElfFile *file) {
    (void)file;
}

void elf_file_add_symbols(ElfFile *file, ElfSymbols *symbols) {
    (void)file;
    (void)symbols;
}

uint32_t elf_file_checksum(const ElfFile *file) {
    (void)file;
    return 0;
}
#endif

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
    end(file);
    close(file->descriptor);
    ARRAY_FREE(file->segments);
    arena_free(&file->arena);
    free(file);
}

Text elf_file_code(ElfFile *file, uint64_t address, uint64_t size) {
    if (!file->has_code || size > (uint64_t)file->status.st_size)
        return TEXT("");
    ARRAY_EACH(segment, file->segments) {
        if (address - segment->address >= segment->size)
            continue;
        char *bytes = ARENA_NEW(&file->arena, char, (size_t)size);
        off_t offset = (off_t)(address - segment->address + segment->offset);
        if (pread(file->descriptor, bytes, (size_t)size, offset) == (ssize_t)size)
            return (Text){bytes, (size_t)size};
    }
    return TEXT("");
}
