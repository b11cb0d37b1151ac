#include "remarks/compare/builds.h"

#include "base/hash.h"
#include "base/path.h"
#include "remarks/analysis/own_code.h"
#include "remarks/analysis/shared_files.h"
#include "remarks/compare/units.h"

#include <sys/stat.h>

typedef struct {
    StringId name;
    uint32_t number;
} FileKey;

uint32_t builds_unit(const Builds *builds, Side side, uint32_t input) {
    return side == SIDE_A ? input : builds->sides[SIDE_B].partner_inputs[input];
}

/* One build may have p/m.c and q/m.c where the other, which lacks the sources, knows only "m.c".
 * Their units then tell them apart. */
static FileKey key_of(const Builds *builds, Side side, StringId name, uint32_t input) {
    uint32_t number = shared_file(builds->sides[side].numbers, name);
    if (KEYSET_FIND(&builds->repeated_numbers, number) != NO_ID)
        number = (uint32_t)hash_combine(number, builds_unit(builds, side, input));
    return (FileKey){name, number};
}

uint32_t builds_file(const Builds *builds, Side side, StringId name, uint32_t input) {
    FileKey key = key_of(builds, side, name, input);
    return KEYSET_FIND(&builds->sides[side].file_keys, key);
}

static void find_repeated_numbers(Builds *builds, const Build *build) {
    KeySet seen = {0};
    ARRAY_EACH(name, *remark_files(build->study)) {
        uint32_t number = shared_file(build->numbers, *name);
        if (number && !language_file_is_header(run_text(build->study->run, *name)) &&
            !file_is_foreign(build->study, *name) && !KEYSET_ADD_IF_NEW(&seen, number))
            KEYSET_ADD(&builds->repeated_numbers, number);
    }
    keyset_free(&seen);
}

static BuildFile *add_file(Builds *builds, Side side, StringId name, uint32_t input) {
    Build *build = &builds->sides[side];
    FileKey key = key_of(builds, side, name, input);
    uint32_t file = KEYSET_ADD(&build->file_keys, key);
    if (file == build->files.count)
        ARRAY_PUSH(build->files,
                   (BuildFile){run_text(build->study->run, name), name, input, key.number, NO_ID});
    return &build->files.items[file];
}

static void list_files(Builds *builds, Side side) {
    const RemarkIndex *index = run_remarks(builds->sides[side].study->run);
    ARRAY_EACH(record, index->vectorizer) {
        StringId name = remark_at(index, record->remark)->location.file;
        if (name != NO_ID)
            add_file(builds, side, name, record->input)->has_verdicts = true;
    }
    ARRAY_EACH(record, index->sizes) {
        StringId name = remark_at(index, record->remark)->location.file;
        if (name != NO_ID)
            add_file(builds, side, name, record->input);
    }
    StringId last = NO_ID;
    for (RemarkId id = 0; id < remark_count(index); id++) {
        StringId name = remark_at(index, id)->location.file;
        if (name != NO_ID && name != last)
            add_file(builds, side, name, index->tallies.items[id].input);
        last = name;
    }
}

static void find_counterparts(Build *build, const Build *other) {
    KeySet numbers = {0};
    IdArray first_files = {0};
    for (uint32_t file = 0; file < other->files.count; file++)
        if (KEYSET_ADD_IF_NEW(&numbers, other->files.items[file].number))
            ARRAY_PUSH(first_files, file);
    ARRAY_EACH(file, build->files) {
        uint32_t at = KEYSET_FIND(&numbers, file->number);
        if (file->number && at < first_files.count)
            file->counterpart = first_files.items[at];
        else
            file->number = 0;
    }
    keyset_free(&numbers);
    ARRAY_FREE(first_files);
}

void builds_open(Builds *builds, Study *a, Study *b) {
    uint32_t *numbers[SIDE_COUNT];
    shared_files_find((Study *const[]){a, b}, numbers);
    *builds = (Builds){.sides = {{a, units_find_partners(a->run, b->run), numbers[SIDE_A]},
                                 {b, units_find_partners(b->run, a->run), numbers[SIDE_B]}}};
    for (Side side = 0; side < SIDE_COUNT; side++)
        find_repeated_numbers(builds, &builds->sides[side]);
    for (Side side = 0; side < SIDE_COUNT; side++)
        list_files(builds, side);
    for (Side side = 0; side < SIDE_COUNT; side++)
        find_counterparts(&builds->sides[side], &builds->sides[!side]);
}

void builds_close(Builds *builds) {
    for (Build *build = builds->sides; build < builds->sides + SIDE_COUNT; build++) {
        ARRAY_FREE(build->files);
        keyset_free(&build->file_keys);
        free(build->partner_inputs);
        free(build->numbers);
    }
    keyset_free(&builds->repeated_numbers);
}

static const SourceFile *find_source(const Build *build, Text name, uint32_t input) {
    return remark_named_source(build->study, name, run_input_path(build->study->run, input));
}

/* If A has /old/lib/j.c where B has /new/lib/j.c, then /old/k.c would be /new/k.c. */
static void add_name_in_b(Buffer *out, const Builds *builds, Text name) {
    ARRAY_EACH(file, builds->sides[SIDE_A].files) {
        if (file->counterpart == NO_ID)
            continue;
        Text from = file->name, to = builds->sides[SIDE_B].files.items[file->counterpart].name;
        while (from.length && to.length && from.data[from.length - 1] == to.data[to.length - 1])
            from.length--, to.length--;
        if (from.length && text_equal(text_head(name, from.length), from)) {
            buffer_add(out, to);
            name = text_from(name, from.length);
            break;
        }
    }
    buffer_add(out, name);
}

static uint32_t first_unit(const Run *run) {
    uint32_t input = 0;
    while (input + 1 < run->inputs.count && !input_is_unit(run, input))
        input++;
    return input;
}

/* A search by the last part of a name can end at a namesake. */
static bool is_source_of_another(const Build *build, const SourceFile *source) {
    ARRAY_EACH(file, build->files)
        if (text_equal(path_ending(file->name, 1), path_ending(source->name, 1)) &&
            find_source(build, file->name, file->input) == source)
            return true;
    return false;
}

void builds_seek_counterpart(Builds *builds, uint32_t file) {
    Build *b = &builds->sides[SIDE_B];
    BuildFile *own = &builds->sides[SIDE_A].files.items[file];
    uint32_t input = builds->sides[SIDE_A].partner_inputs[own->input];
    if (input == NO_ID)
        input = first_unit(b->study->run);
    Buffer words = {0};
    add_name_in_b(&words, builds, own->name);
    Text name = arena_keep(&b->study->arena, &words);
    const SourceFile *source = find_source(b, name, input);
    if (!source->path || is_source_of_another(b, source))
        return;
    own->number = (uint32_t)hash_combine(text_hash(name), file);
    own->counterpart = (uint32_t)b->files.count;
    ARRAY_PUSH(b->files, (BuildFile){name, NO_ID, input, own->number, file});
}

static bool verdicts_fit(const Build *build, const BuildFile *file) {
    const RemarkIndex *index = run_remarks(build->study->run);
    for (size_t i = 0; file->has_verdicts && i < index->vectorizer.count; i++) {
        const RemarkRecord *record = &index->vectorizer.items[i];
        Location at = remark_at(index, record->remark)->location;
        if (at.file == file->id && at.line && record->input == file->input &&
            code_token_at(&file->outline->tokens, at.line, at.column) == NO_ID)
            return false;
    }
    return true;
}

void builds_read_source(Build *build, uint32_t file) {
    BuildFile *own = &build->files.items[file];
    if (own->source)
        return;
    own->source = find_source(build, own->name, own->input);
    own->outline = study_outline(build->study, own->source);
    own->fits = own->outline->tokens.count && verdicts_fit(build, own);
}

static bool is_same_file(const char *first, const char *second) {
    struct stat a, b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

static bool is_same_text(const SourceFile *a, const SourceFile *b) {
    bool is_same = a->line_count == b->line_count;
    for (uint32_t line = 0; is_same && line < a->line_count; line++)
        is_same = text_equal(a->lines[line], b->lines[line]);
    return is_same;
}

/* Whether the text that was read for A's file may really be B's. So it is when a baseline was kept
 * without its sources, and the search for them ends in today's tree. */
static bool confuses_sources(const BuildFile *a, const BuildFile *b) {
    if (!a->source->path || !b->source->path || a->source->is_copy)
        return false;
    return is_same_file(a->source->path, b->source->path) ||
           (b->source->is_copy && is_same_text(a->source, b->source));
}

bool builds_have_text(const Builds *builds, Side side, uint32_t file) {
    const BuildFile *own = &builds->sides[side].files.items[file];
    if (!own->fits || own->counterpart == NO_ID)
        return own->fits;
    const BuildFile *other = &builds->sides[!side].files.items[own->counterpart];
    return other->fits &&
           !(side == SIDE_A ? confuses_sources(own, other) : confuses_sources(other, own));
}
