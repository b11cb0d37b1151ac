#include "machine/debug_info.h"

#include "base/path.h"
#include "machine/line_table.h"

#include <dwarf.h>
#include <elfutils/libdw.h>

enum { NESTING_MOST = 1000 };

typedef struct {
    uint32_t number; /* from 1 */
    const ElfFile *file;
    Text line_section;
    RoutineDrafts *drafts;
    Interner *strings;
    CodeFiles *code_files;
    Buffer *failure;
    const char *folder; /* where it was compiled */
    LineRows rows;
    Dwarf_Files *files;
    KeySet file_numbers;
    IdArray paths; /* by those */
} CompilationUnit;

size_t drafts_from(const RoutineDrafts *drafts, uint64_t address) {
    size_t low = 0, high = drafts->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (drafts->items[middle].end <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Visits each draft that a range of an entry overlaps. Zero it and set `entry`. */
typedef struct {
    Dwarf_Die *entry;
    ptrdiff_t offset;
    Dwarf_Addr base, start, end;
    RoutineDraft *draft;
} Overlaps;

/* A linker moves the addresses of the code that it discards to 0, 1 or the highest address. */
static bool is_linked(const CompilationUnit *unit, uint64_t address) {
    return address_ranges_find(&unit->file->code_sections, address) != NULL;
}

static bool next_overlap(Overlaps *at, const CompilationUnit *unit) {
    const RoutineDrafts *drafts = unit->drafts;
    if (at->draft)
        at->draft++;
    while (!at->draft || at->draft == drafts->items + drafts->count ||
           at->draft->start >= at->end) {
        at->offset = dwarf_ranges(at->entry, at->offset, &at->base, &at->start, &at->end);
        if (at->offset <= 0)
            return false;
        bool has_code = at->start < at->end && is_linked(unit, at->start);
        at->draft = has_code ? drafts->items + drafts_from(drafts, at->start) : NULL;
    }
    return true;
}

static void note_name(const CompilationUnit *unit, StringId path) {
    if (!KEYSET_ADD_IF_NEW(&unit->code_files->paths, path))
        return;
    Text name = interner_text(unit->strings, path);
    bool is_inside =
        unit->folder && *unit->folder && text_take(&name, unit->folder) && text_take(&name, "/");
    ARRAY_PUSH(unit->code_files->names, is_inside ? interner_add(unit->strings, name) : path);
}

static StringId intern_file(CompilationUnit *unit, uint32_t number) {
    uint32_t id = KEYSET_FIND(&unit->file_numbers, number);
    if (id < unit->paths.count)
        return unit->paths.items[id];
    const char *name = dwarf_filesrc(unit->files, number, NULL, NULL);
    if (!name)
        return NO_ID;
    KEYSET_ADD(&unit->file_numbers, number);
    Buffer whole = {0}, tidy = {0};
    /* libdw has put the folder before the names that lie directly in it, even a relative one. */
    if (*name != '/' && unit->folder && *unit->folder == '/')
        buffer_printf(&whole, "%s/", unit->folder);
    buffer_add_string(&whole, name);
    path_add_tidy(&tidy, buffer_text(&whole));
    ARRAY_PUSH(unit->paths, interner_add(unit->strings, buffer_text(&tidy)));
    note_name(unit, ARRAY_LAST(unit->paths));
    buffer_free(&whole);
    buffer_free(&tidy);
    return ARRAY_LAST(unit->paths);
}

static size_t first_row_after(const CompilationUnit *unit, uint64_t address) {
    size_t low = 0, high = unit->rows.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (unit->rows.items[middle].address <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static CodePlace row_place(CompilationUnit *unit, size_t row) {
    const LineRow *entry = &unit->rows.items[row];
    if (entry->is_end)
        return NO_CODE_PLACE;
    return (CodePlace){intern_file(unit, entry->file), entry->line, entry->column};
}

static void take_rows_for_instructions(const CompilationUnit *unit, RoutineDraft *draft) {
    ARRAY_PUSH(draft->instructions, (Instruction){.address = draft->start});
    for (size_t row = first_row_after(unit, draft->start); row < unit->rows.count; row++) {
        uint64_t address = unit->rows.items[row].address;
        if (address >= draft->end)
            break;
        if (address > ARRAY_LAST(draft->instructions).address)
            ARRAY_PUSH(draft->instructions, (Instruction){.address = address});
    }
}

/* Of several rows at one address, the last is about the instruction there. */
static void read_lines(CompilationUnit *unit, RoutineDraft *draft) {
    if (!draft->is_decoded)
        take_rows_for_instructions(unit, draft);
    draft->unit = unit->number;
    draft->origins = MEMORY_NEW(Origin, draft->instructions.count);
    size_t next = first_row_after(unit, draft->start);
    CodePlace place = next ? row_place(unit, next - 1) : NO_CODE_PLACE;
    for (size_t i = 0; i < draft->instructions.count; i++) {
        size_t before = next;
        while (next < unit->rows.count &&
               unit->rows.items[next].address <= draft->instructions.items[i].address)
            next++;
        for (size_t row = before; row < next; row++) {
            place = row_place(unit, row);
            if (row + 1 < next && place.line && draft->is_decoded)
                ARRAY_PUSH(draft->hidden_rows, (HiddenRow){place, i});
        }
        draft->origins[i] = (Origin){.place = place, .call = NO_ID, .loop = NO_ID};
    }
}

static uint32_t number_of(Dwarf_Die *entry, unsigned name, uint32_t if_absent) {
    Dwarf_Attribute attribute;
    Dwarf_Word value;
    return dwarf_formudata(dwarf_attr(entry, name, &attribute), &value) == 0 ? (uint32_t)value
                                                                             : if_absent;
}

static InlinedCall read_call(CompilationUnit *unit, Dwarf_Die *entry, uint32_t caller) {
    Dwarf_Attribute attribute;
    const char *name =
        dwarf_formstring(dwarf_attr_integrate(entry, DW_AT_linkage_name, &attribute));
    if (!name)
        name = dwarf_diename(entry);
    StringId file = intern_file(unit, number_of(entry, DW_AT_call_file, NO_ID));
    return (InlinedCall){
        caller,
        interner_add(unit->strings, text_of(name ? name : "")),
        {file, number_of(entry, DW_AT_call_line, 0), number_of(entry, DW_AT_call_column, 0)}};
}

/* A caller is read before its callees, so the instructions are still marked as the caller's.
 * False if it lies in no draft. */
static bool add_inlined_call(CompilationUnit *unit, Dwarf_Die *entry) {
    const RoutineDraft *latest = NULL;
    for (Overlaps at = {entry}; next_overlap(&at, unit);) {
        RoutineDraft *draft = at.draft;
        const Instructions *code = &draft->instructions;
        for (size_t i = instructions_from(code, at.start);
             draft->unit == unit->number && i < code->count && code->items[i].address < at.end;
             i++) {
            if (draft != latest)
                ARRAY_PUSH(draft->calls, read_call(unit, entry, draft->origins[i].call));
            latest = draft;
            draft->origins[i].call = (uint32_t)draft->calls.count - 1;
        }
    }
    return latest != NULL;
}

/* An entry on the way down from the unit's root. */
typedef struct {
    Dwarf_Die entry;
    bool is_in_linked_function;
} Level;

static bool function_is_linked(const CompilationUnit *unit, Dwarf_Die *function) {
    Dwarf_Addr base, start, end;
    return dwarf_ranges(function, 0, &base, &start, &end) > 0 && is_linked(unit, start);
}

/* Whether inlined calls of a draft may be among its children. The calls in a discarded function
 * keep their distances from address 0, and so can seem to lie in real code. */
static bool visit(CompilationUnit *unit, Level *level) {
    switch (dwarf_tag(&level->entry)) {
    case DW_TAG_inlined_subroutine:
        return level->is_in_linked_function && add_inlined_call(unit, &level->entry);
    case DW_TAG_subprogram: /* even another one, since GCC puts a lambda inside its function */
    case DW_TAG_lexical_block:
    case DW_TAG_try_block:
    case DW_TAG_catch_block:
    case DW_TAG_namespace:
    case DW_TAG_module:
    case DW_TAG_class_type:
    case DW_TAG_structure_type:
    case DW_TAG_union_type: return true;
    default: return false;
    }
}

static void read_inlined_calls(CompilationUnit *unit, Dwarf_Die *root) {
    ARRAY(Level) path = {0};
    Level child = {0};
    if (dwarf_child(root, &child.entry) == 0)
        ARRAY_PUSH(path, child);
    while (path.count) {
        Level *level = &ARRAY_LAST(path);
        if (visit(unit, level) && path.count < NESTING_MOST &&
            dwarf_child(&level->entry, &child.entry) == 0) {
            child.is_in_linked_function = dwarf_tag(&level->entry) == DW_TAG_subprogram
                                              ? function_is_linked(unit, &level->entry)
                                              : level->is_in_linked_function;
            ARRAY_PUSH(path, child);
            continue;
        }
        while (path.count && dwarf_siblingof(&ARRAY_LAST(path).entry, &ARRAY_LAST(path).entry) != 0)
            path.count--;
    }
    ARRAY_FREE(path);
}

static void note_damage(Buffer *failure, const char *detail) {
    if (!failure->length)
        buffer_printf(failure, "it is damaged or of an unknown form (%s); build the program again",
                      detail);
}

static void note_libdw_error(Buffer *failure) {
    int error = dwarf_errno();
    note_damage(failure, error ? dwarf_errmsg(error) : "a section is missing");
}

static void note_missing_split_file(CompilationUnit *unit, Dwarf_Die *root) {
    ARRAY_EACH(draft, *unit->drafts)
        draft->lacks_calls |= draft->unit == unit->number;
    Dwarf_Attribute attribute;
    const char *name = dwarf_formstring(dwarf_attr(root, DW_AT_dwo_name, &attribute));
    if (!name)
        name = dwarf_formstring(dwarf_attr(root, DW_AT_GNU_dwo_name, &attribute));
    if (!unit->failure->length)
        buffer_printf(unit->failure,
                      "%s is missing, unreadable or of another build; put it beside the program, "
                      "or compile without -gsplit-dwarf",
                      name ? name : "a .dwo file");
}

/* With -gsplit-dwarf, the unit is a skeleton and its entries are in a .dwo file. Clang's
 * -fsplit-dwarf-inlining leaves the inlined calls in the skeleton too. */
static void read_entries(CompilationUnit *unit, Dwarf_CU *handle, Dwarf_Die *root) {
    uint8_t type = 0;
    Dwarf_Die split = {0};
    dwarf_cu_info(handle, NULL, &type, NULL, &split, NULL, NULL, NULL);
    if (type != DW_UT_skeleton || dwarf_haschildren(root) > 0)
        read_inlined_calls(unit, root);
    else if (split.addr)
        read_inlined_calls(unit, &split);
    else
        note_missing_split_file(unit, root);
}

static bool read_line_table(CompilationUnit *unit, Dwarf_Die *root) {
    Dwarf_Attribute attribute;
    Dwarf_Word offset;
    if (dwarf_formudata(dwarf_attr(root, DW_AT_stmt_list, &attribute), &offset) != 0)
        return false;
    if (dwarf_getsrcfiles(root, &unit->files, NULL) != 0) {
        note_libdw_error(unit->failure);
        return false;
    }
    Text table = text_from(unit->line_section, (size_t)offset);
    if (line_table_read(&unit->rows, table, &unit->file->code_sections))
        return true;
    note_damage(unit->failure, "a line table is damaged");
    return false;
}

static void read_unit(CompilationUnit *unit, Dwarf_CU *handle, Dwarf_Die *root) {
    Dwarf_Attribute attribute;
    unit->folder = dwarf_formstring(dwarf_attr(root, DW_AT_comp_dir, &attribute));
    const char *producer = dwarf_formstring(dwarf_attr(root, DW_AT_producer, &attribute));
    bool has_table = false;
    Overlaps at = {root};
    while (next_overlap(&at, unit)) {
        /* Units that share an inline function all claim the copy that the linker kept. */
        if (at.draft->origins)
            continue;
        if (!has_table && !read_line_table(unit, root))
            return;
        has_table = true;
        read_lines(unit, at.draft);
        if (producer)
            at.draft->producer = interner_add(unit->strings, text_of(producer));
    }
    if (at.offset < 0)
        note_libdw_error(unit->failure);
    if (has_table)
        read_entries(unit, handle, root);
}

/* `blank` has what all units share. */
static void read_units(Dwarf *dwarf, CompilationUnit blank, const Cancel *cancel) {
    Dwarf_CU *handle = NULL;
    Dwarf_Die root;
    int status = 0;
    while (!cancel_requested(cancel) &&
           (status = dwarf_get_units(dwarf, handle, &handle, NULL, NULL, &root, NULL)) == 0) {
        blank.number++;
        CompilationUnit unit = blank;
        if (root.addr)
            read_unit(&unit, handle, &root);
        ARRAY_FREE(unit.rows);
        keyset_free(&unit.file_numbers);
        ARRAY_FREE(unit.paths);
    }
    if (status < 0)
        note_libdw_error(blank.failure);
}

void debug_info_describe(const ElfFile *file, RoutineDrafts *drafts, Interner *strings,
                         CodeFiles *files, const Cancel *cancel, Buffer *failure) {
    if (!drafts->count)
        return;
    Dwarf *dwarf = dwarf_begin_elf(file->elf, DWARF_C_READ, NULL);
    const char *method = elf_file_debug_compression(file);
    if (method)
        buffer_printf(failure,
                      "it is compressed with %s, which libdw cannot unpack here; build with "
                      "-gz=zlib, or run objcopy --decompress-debug-sections on it",
                      method);
    else if (!dwarf)
        note_libdw_error(failure);
    else
        read_units(dwarf,
                   (CompilationUnit){.file = file,
                                     .line_section = elf_file_debug_section(file, "line"),
                                     .drafts = drafts,
                                     .strings = strings,
                                     .code_files = files,
                                     .failure = failure},
                   cancel);
    dwarf_end(dwarf);
}
