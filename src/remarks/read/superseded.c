#include "remarks/read/superseded.h"

#include "base/hash.h"
#include "base/path.h"
#include "remarks/compare/units.h"

#include <sys/stat.h>

/* One file of records. */
typedef struct {
    StringId source; /* the first of its files that is no header, or NO_ID */
    bool has_more_sources;
    bool is_packed; /* in an archive that was found in a folder */
} Records;

typedef struct {
    const Run *run;
    Records *inputs;
    KeySet functions;       /* hashes of a source's last name and a symbol */
    ARRAY(IdArray) holders; /* by function: its inputs */
    KeySet tried;           /* pairs of inputs */
    Sources sources;
    LeftOut *left_out;
} Search;

static void mark_packed(Search *search) {
    Text archive = {0};
    bool is_named = false;
    for (uint32_t input = 0; input < search->run->inputs.count; input++) {
        const Input *own = &search->run->inputs.items[input];
        Text path = run_input_path(search->run, input);
        bool is_member = archive.length && path_is_under(path, archive);
        if (!is_member) {
            archive = input_has_format(own, FORMAT_OF_ARCHIVES) ? path : (Text){0};
            is_named = own->named;
        }
        search->inputs[input] = (Records){NO_ID, .is_packed = is_member && !is_named};
    }
}

static void note_record(Search *search, const RemarkRecord *record) {
    const Remark *remark = remark_at(run_remarks(search->run), record->remark);
    Records *records = &search->inputs[record->input];
    Text file = run_text(search->run, remark->location.file);
    if (!file.length || language_file_is_header(file))
        return;
    records->has_more_sources |=
        records->source != NO_ID && records->source != remark->location.file;
    if (records->source == NO_ID)
        records->source = remark->location.file;
    uint64_t key = hash_combine(text_hash(path_ending(file, 1)), remark->symbol);
    uint32_t function = KEYSET_ADD(&search->functions, key);
    ARRAY_COVER(search->holders, function);
    IdArray *holders = &search->holders.items[function];
    if (!holders->count || ARRAY_LAST(*holders) != record->input)
        ARRAY_PUSH(*holders, record->input);
}

/* False if the source is not found, or only a copy of it is. */
static bool find_source(Search *search, uint32_t input, struct stat *status) {
    const SourceFile *source =
        sources_find(&search->sources, run_text(search->run, search->inputs[input].source),
                     run_input_path(search->run, input));
    return !search->inputs[input].is_packed && source->path && !source->is_copy &&
           stat(source->path, status) == 0;
}

/* With LTO, the linker's records have the functions of many sources, and are a build of none. */
static bool are_of_one_unit(const Search *search, uint32_t a, uint32_t b) {
    const Records *first = &search->inputs[a], *second = &search->inputs[b];
    if (path_fit(run_text(search->run, first->source), run_text(search->run, second->source)) !=
        PATH_SAME_FILE)
        return false;
    return text_equal(unit_name(search->run, a), unit_name(search->run, b)) ||
           (!first->has_more_sources && !second->has_more_sources);
}

static bool supersedes(Search *search, uint32_t newer, uint32_t older) {
    const Input *winner = &search->run->inputs.items[newer],
                *loser = &search->run->inputs.items[older];
    if (loser->named || search->inputs[newer].is_packed || !are_of_one_unit(search, newer, older))
        return false;
    if (search->inputs[older].is_packed)
        return true;
    struct stat source, older_source;
    bool has_source = find_source(search, newer, &source);
    bool has_both = has_source && find_source(search, older, &older_source);
    if (has_both && (source.st_dev != older_source.st_dev || source.st_ino != older_source.st_ino))
        return false;
    if (winner->named)
        return has_source && winner->modified >= loser->modified;
    /* Copying a tree gives its files times a moment apart, in any order. */
    enum { COPYING_SECONDS = 2 };
    return has_both && loser->modified && loser->modified + COPYING_SECONDS < source.st_mtime &&
           winner->modified >= source.st_mtime;
}

static void try_pair(Search *search, uint32_t newer, uint32_t older) {
    const uint32_t pair[] = {newer, older};
    if (newer == older || !KEYSET_ADD_IF_NEW(&search->tried, pair) ||
        text_equal(run_input_path(search->run, newer), run_input_path(search->run, older)) ||
        !supersedes(search, newer, older))
        return;
    left_out_add(search->left_out, run_input_path(search->run, older),
                 "it is another build of %s, and %s is the current one",
                 run_text(search->run, search->inputs[older].source).data,
                 run_input_path(search->run, newer).data);
}

void superseded_records_find(const Run *run, const SourceSearch *search_paths, LeftOut *left_out) {
    /* So many inputs have only a namesake in common, such as the main of main.c. */
    enum { HOLDERS_TRIED_MOST = 64 };
    const RemarkIndex *index = run_remarks(run);
    if (run->inputs.count < 2)
        return;
    Search search = {run, MEMORY_NEW(Records, run->inputs.count), .sources.search = search_paths,
                     .left_out = left_out};
    mark_packed(&search);
    ARRAY_EACH(record, index->sizes)
        note_record(&search, record);
    ARRAY_EACH(record, index->vectorizer)
        note_record(&search, record);
    ARRAY_EACH(holders, search.holders) {
        for (size_t i = 0; i < holders->count && holders->count <= HOLDERS_TRIED_MOST; i++)
            ARRAY_EACH(older, *holders)
                try_pair(&search, holders->items[i], *older);
        ARRAY_FREE(*holders);
    }
    ARRAY_FREE(search.holders);
    keyset_free(&search.functions);
    keyset_free(&search.tried);
    sources_free(&search.sources);
    free(search.inputs);
}
