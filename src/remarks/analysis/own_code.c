#include "remarks/analysis/own_code.h"

#include "base/path.h"
#include "input/owners.h"
#include "remarks/analysis/facts.h"

typedef struct OwnCode {
    uint8_t *owners; /* an Owner by string */
    IdArray files;
    const SourceFile **withheld; /* by string; made when first needed */
    bool has_own_file;
} OwnCode;

static OwnCode *own_code_of(Study *study) {
    if (remark_cache(study)->own_code)
        return remark_cache(study)->own_code;
    const RemarkIndex *index = run_remarks(study->run);
    OwnCode *code = ARENA_NEW(&study->arena, OwnCode, 1);
    code->owners = ARENA_NEW(&study->arena, uint8_t, interner_count(&study->run->strings));
    for (RemarkId id = 0; id < remark_count(index); id++) {
        StringId file = remark_at(index, id)->location.file;
        if (file == NO_ID || code->owners[file] != OWNER_NOT_JUDGED)
            continue;
        code->owners[file] = (uint8_t)source_owner(run_text(study->run, file));
        code->has_own_file |= code->owners[file] == OWNER_PERSON;
        ARRAY_PUSH(code->files, file);
    }
    arena_adopt(&study->arena, code->files.items);
    ARRAY_EACH(file, index->dependencies)
        code->owners[*file] = OWNER_OTHER;
    remark_cache(study)->own_code = code;
    return code;
}

const IdArray *remark_files(Study *study) {
    return &own_code_of(study)->files;
}

/* Who has no other code is working on the vendor's. */
bool file_is_foreign(Study *study, StringId file) {
    if (file == NO_ID)
        return false;
    OwnCode *code = own_code_of(study);
    if (code->owners[file] == OWNER_NOT_JUDGED)
        code->owners[file] = (uint8_t)source_owner(run_text(study->run, file));
    return code->owners[file] == OWNER_OTHER ||
           (code->owners[file] == OWNER_VENDOR && code->has_own_file);
}

/* How many last components the path shares with the name; SIZE_MAX if that is all of the name. */
static size_t shared_parts(Text name, Text path) {
    PathEnding ending = path_common_ending(path, name);
    return ending.is_whole_name ? SIZE_MAX : ending.parts;
}

/* A source is also looked for by ever shorter endings of its name, which may be another's. */
static bool is_anothers(Study *study, Text name, Text path) {
    enum { FOREIGN_PARTS_LEAST = 3 };
    size_t shared = shared_parts(name, path);
    if (shared == SIZE_MAX || !shared)
        return false;
    if (shared < FOREIGN_PARTS_LEAST && !study->sources.search->mappings.count &&
        file_is_foreign(study, interner_find(&study->run->strings, name)))
        return true;
    const OwnCode *code = own_code_of(study);
    for (size_t i = 0; i < code->files.count; i++) {
        Text other = run_text(study->run, code->files.items[i]);
        size_t others = shared_parts(other, path);
        /* A bare name is no better a claim than a path that ends in it. */
        if (others > shared && (others < SIZE_MAX || text_contains(other, "/")))
            return true;
    }
    return false;
}

/* It keeps the name, so that reports still give the place. */
static const SourceFile *new_withheld_source(Study *study, Text name) {
    SourceFile *file = ARENA_NEW(&study->arena, SourceFile, 1);
    file->name = arena_copy(&study->arena, name);
    file->problem = TEXT("No source: the only file found by this name is another one. "
                         "Use --source-dir or --path-map.");
    return file;
}

static const SourceFile *withheld_source(Study *study, Text name) {
    StringId id = interner_find(&study->run->strings, name);
    if (id == NO_ID)
        return new_withheld_source(study, name);
    OwnCode *code = own_code_of(study);
    if (!code->withheld)
        code->withheld =
            ARENA_NEW(&study->arena, const SourceFile *, interner_count(&study->run->strings));
    if (!code->withheld[id])
        code->withheld[id] = new_withheld_source(study, name);
    return code->withheld[id];
}

const SourceFile *remark_check_source(Study *study, Text name, const SourceFile *found) {
    return found->path && is_anothers(study, name, text_of(found->path))
               ? withheld_source(study, name)
               : found;
}

const SourceFile *remark_named_source(Study *study, Text name, Text input) {
    return remark_check_source(study, name, sources_find(&study->sources, name, input));
}

const SourceFile *remark_file_source(Study *study, StringId file, RemarkId id) {
    static const SourceFile nowhere = {0};
    if (file == NO_ID)
        return &nowhere;
    return remark_named_source(study, run_text(study->run, file),
                               run_input_path(study->run, study_tally(study, id)->input));
}

const SourceFile *remark_source(Study *study, RemarkId id) {
    return remark_file_source(study, study_remark(study, id)->location.file, id);
}

void remark_list_sources(Study *study, SourceFiles *sources) {
    KeySet files = {0};
    for (RemarkId id = 0; id < remark_count(run_remarks(study->run)); id++) {
        StringId file = study_remark(study, id)->location.file;
        if (file == NO_ID || file_is_foreign(study, file) || !KEYSET_ADD_IF_NEW(&files, file))
            continue;
        const SourceFile *source = remark_source(study, id);
        if (source->path)
            ARRAY_PUSH(*sources, source);
    }
    keyset_free(&files);
}
