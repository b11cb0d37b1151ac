#include "config.h"

#include "profile/code/debug_info.h"

#ifdef HAVE_LIBDW
#include "base/path.h"
#include "profile/domain.h"

#include <dwarf.h>
#include <elfutils/libdw.h>

enum { NESTING_MOST = 1000 };

typedef struct {
    uint32_t number; /* from 1 */
    RoutineDrafts *drafts;
    Run *run;
    const char *folder; /* where it was compiled */
    Dwarf_Lines *rows;
    size_t row_count;
    Dwarf_Files *files;
    KeySet names; /* libdw's pointers to the names of files */
    IdArray paths;
} CompilationUnit;

/* The first draft that ends after the address. */
static RoutineDraft *draft_from(const RoutineDrafts *drafts, uint64_t address) {
    size_t low = 0, high = drafts->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (drafts->items[middle].end <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return drafts->items + low;
}

/* Visits each draft that a range of an entry overlaps. Zero it and set `entry`. */
typedef struct {
    Dwarf_Die *entry;
    ptrdiff_t offset;
    Dwarf_Addr base, start, end;
    RoutineDraft *draft;
} Overlaps;

static bool next_overlap(Overlaps *at, const RoutineDrafts *drafts) {
    if (at->draft)
        at->draft++;
    while (!at->draft || at->draft == drafts->items + drafts->count ||
           at->draft->start >= at->end) {
        at->offset = dwarf_ranges(at->entry, at->offset, &at->base, &at->start, &at->end);
        if (at->offset <= 0)
            return false;
        /* A linker moves the code that it discards to 0 or 1. */
        at->draft = at->start > 1 && at->start < at->end ? draft_from(drafts, at->start) : NULL;
    }
    return true;
}

static void note_name(const CompilationUnit *unit, StringId path) {
    ProfileIndex *index = run_profile(unit->run);
    if (!KEYSET_ADD_IF_NEW(&index->files, path))
        return;
    Text name = run_text(unit->run, path);
    bool is_inside =
        unit->folder && *unit->folder && text_take(&name, unit->folder) && text_take(&name, "/");
    ARRAY_PUSH(index->file_names, is_inside ? interner_add(&unit->run->strings, name) : path);
}

static StringId intern_file(CompilationUnit *unit, const char *name) {
    if (!name)
        return NO_ID;
    uintptr_t key = (uintptr_t)name;
    uint32_t id = KEYSET_ADD(&unit->names, key);
    if (id < unit->paths.count)
        return unit->paths.items[id];
    Buffer whole = {0}, tidy = {0};
    /* libdw has put the folder before the names that lie directly in it, even a relative one. */
    if (*name != '/' && unit->folder && *unit->folder == '/')
        buffer_printf(&whole, "%s/", unit->folder);
    buffer_add_string(&whole, name);
    path_add_tidy(&tidy, buffer_text(&whole));
    ARRAY_PUSH(unit->paths, interner_add(&unit->run->strings, buffer_text(&tidy)));
    note_name(unit, ARRAY_LAST(unit->paths));
    buffer_free(&whole);
    buffer_free(&tidy);
    return ARRAY_LAST(unit->paths);
}

static uint64_t row_address(const CompilationUnit *unit, size_t row) {
    Dwarf_Addr address = 0;
    dwarf_lineaddr(dwarf_onesrcline(unit->rows, row), &address);
    return address;
}

static size_t first_row_after(const CompilationUnit *unit, uint64_t address) {
    size_t low = 0, high = unit->row_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (row_address(unit, middle) <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static CodePlace row_place(CompilationUnit *unit, size_t row) {
    Dwarf_Line *entry = dwarf_onesrcline(unit->rows, row);
    bool is_end = true;
    int line = 0, column = 0;
    if (dwarf_lineendsequence(entry, &is_end) != 0 || is_end)
        return NO_CODE_PLACE;
    dwarf_lineno(entry, &line);
    dwarf_linecol(entry, &column);
    return (CodePlace){intern_file(unit, dwarf_linesrc(entry, NULL, NULL)), (uint32_t)line,
                       (uint32_t)column};
}

static void take_rows_for_instructions(const CompilationUnit *unit, RoutineDraft *draft) {
    ARRAY_PUSH(draft->instructions, (Instruction){.address = draft->start});
    for (size_t row = first_row_after(unit, draft->start); row < unit->row_count; row++) {
        uint64_t address = row_address(unit, row);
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
    draft->stretches = MEMORY_NEW(Stretch, draft->instructions.count);
    size_t next = first_row_after(unit, draft->start);
    CodePlace place = next ? row_place(unit, next - 1) : NO_CODE_PLACE;
    for (size_t i = 0; i < draft->instructions.count; i++) {
        size_t before = next;
        while (next < unit->row_count &&
               row_address(unit, next) <= draft->instructions.items[i].address)
            next++;
        for (size_t row = before; row < next; row++) {
            place = row_place(unit, row);
            if (row + 1 < next && place.line && draft->is_decoded)
                ARRAY_PUSH(draft->hidden_rows, (HiddenRow){place, i});
        }
        draft->stretches[i] = (Stretch){.place = place, .call = NO_ID, .loop = NO_ID};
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
    const char *file =
        dwarf_filesrc(unit->files, number_of(entry, DW_AT_call_file, NO_ID), NULL, NULL);
    return (InlinedCall){caller,
                         interner_add(&unit->run->strings, text_of(name ? name : "")),
                         {intern_file(unit, file), number_of(entry, DW_AT_call_line, 0),
                          number_of(entry, DW_AT_call_column, 0)}};
}

/* A caller is read before its callees, so the instructions are still marked as the caller's.
 * False if it lies in no draft. */
static bool add_inlined_call(CompilationUnit *unit, Dwarf_Die *entry) {
    const RoutineDraft *latest = NULL;
    for (Overlaps at = {entry}; next_overlap(&at, unit->drafts);) {
        RoutineDraft *draft = at.draft;
        const Instructions *code = &draft->instructions;
        for (size_t i = instructions_from(code, at.start);
             draft->unit == unit->number && i < code->count && code->items[i].address < at.end;
             i++) {
            if (draft != latest)
                ARRAY_PUSH(draft->calls, read_call(unit, entry, draft->stretches[i].call));
            latest = draft;
            draft->stretches[i].call = (uint32_t)draft->calls.count - 1;
        }
    }
    return latest != NULL;
}

/* Whether inlined calls of a draft may be among its children. */
static bool visit(CompilationUnit *unit, Dwarf_Die *entry) {
    switch (dwarf_tag(entry)) {
    case DW_TAG_inlined_subroutine: return add_inlined_call(unit, entry);
    case DW_TAG_subprogram: /* even another one, since GCC puts a lambda inside its function */
    case DW_TAG_lexical_block:
    case DW_TAG_namespace:
    case DW_TAG_module:
    case DW_TAG_class_type:
    case DW_TAG_structure_type:
    case DW_TAG_union_type: return true;
    default: return false;
    }
}

static void read_inlined_calls(CompilationUnit *unit, Dwarf_Die *root) {
    ARRAY(Dwarf_Die) path = {0};
    Dwarf_Die child;
    if (dwarf_child(root, &child) == 0)
        ARRAY_PUSH(path, child);
    while (path.count) {
        if (visit(unit, &ARRAY_LAST(path)) && path.count < NESTING_MOST &&
            dwarf_child(&ARRAY_LAST(path), &child) == 0) {
            ARRAY_PUSH(path, child);
            continue;
        }
        while (path.count && dwarf_siblingof(&ARRAY_LAST(path), &ARRAY_LAST(path)) != 0)
            path.count--;
    }
    ARRAY_FREE(path);
}

/* With -gsplit-dwarf the entries are in a file of their own, if that is still there. */
static Dwarf_Die entries_of(Dwarf_CU *handle, const Dwarf_Die *root) {
    uint8_t type = 0;
    Dwarf_Die split = {0};
    dwarf_cu_info(handle, NULL, &type, NULL, &split, NULL, NULL, NULL);
    return type == DW_UT_skeleton && split.addr ? split : *root;
}

static void read_unit(CompilationUnit *unit, Dwarf_CU *handle, Dwarf_Die *root) {
    Dwarf_Attribute attribute;
    unit->folder = dwarf_formstring(dwarf_attr(root, DW_AT_comp_dir, &attribute));
    for (Overlaps at = {root}; next_overlap(&at, unit->drafts);) {
        /* Units that share an inline function all claim the copy that the linker kept. */
        if (at.draft->stretches)
            continue;
        if (!unit->rows && dwarf_getsrclines(root, &unit->rows, &unit->row_count) != 0)
            return;
        read_lines(unit, at.draft);
    }
    if (unit->rows && dwarf_getsrcfiles(root, &unit->files, NULL) == 0) {
        Dwarf_Die entries = entries_of(handle, root);
        read_inlined_calls(unit, &entries);
    }
}

void debug_info_describe(const ElfFile *file, RoutineDrafts *drafts, Run *run,
                         const Cancel *cancel) {
    Dwarf *dwarf = drafts->count ? dwarf_begin_elf(file->elf, DWARF_C_READ, NULL) : NULL;
    if (!dwarf)
        return;
    Dwarf_CU *handle = NULL;
    Dwarf_Die root;
    uint32_t count = 0;
    while (!cancel_requested(cancel) &&
           dwarf_get_units(dwarf, handle, &handle, NULL, NULL, &root, NULL) == 0) {
        CompilationUnit unit = {.number = ++count, .drafts = drafts, .run = run};
        if (root.addr)
            read_unit(&unit, handle, &root);
        keyset_free(&unit.names);
        ARRAY_FREE(unit.paths);
    }
    dwarf_end(dwarf);
}
#else
void debug_info_describe(const ElfFile *file, RoutineDrafts *drafts, Run *run,
                         const Cancel *cancel) {
    (void)file;
    (void)drafts;
    (void)run;
    (void)cancel;
}
#endif
