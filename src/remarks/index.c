#include "remarks/index.h"

const Producer llvm_producer = {"LLVM"}, gcc_producer = {"GCC"};

_Static_assert(sizeof(Argument) == 24 && sizeof(Remark) == 32, "keys must have no padding");

uint32_t remark_index_argument(RemarkIndex *index, Argument argument) {
    return KEYSET_ADD(&index->arguments, argument);
}

static Text list_text(const uint32_t *arguments, size_t count) {
    return (Text){(const char *)arguments, count * sizeof *arguments};
}

uint32_t remark_index_list(RemarkIndex *index, const uint32_t *arguments, size_t count) {
    return interner_add(&index->lists, list_text(arguments, count));
}

/* A merge makes this many keys at a time, so that their places are fetched together. */
enum { BATCH = 64 };

/* These two return what each of the other index's is called in this one; the caller frees it. */
static uint32_t *merge_arguments(RemarkIndex *index, const RemarkIndex *more, const MergeMap *map) {
    uint32_t *arguments = MEMORY_NEW(uint32_t, more->arguments.count);
    for (uint32_t first = 0; first < more->arguments.count; first += BATCH) {
        Argument batch[BATCH];
        uint32_t count = MIN(more->arguments.count - first, BATCH);
        for (uint32_t i = 0; i < count; i++) {
            batch[i] = *KEYSET_AT(&more->arguments, Argument, first + i);
            batch[i].key = merge_string(map, batch[i].key);
            batch[i].value = merge_string(map, batch[i].value);
            batch[i].location.file = merge_string(map, batch[i].location.file);
        }
        keyset_add_batch(&index->arguments, batch, sizeof *batch, count, arguments + first);
    }
    return arguments;
}

static uint32_t *merge_lists(RemarkIndex *index, const RemarkIndex *more, const MergeMap *map) {
    uint32_t count = interner_count(&more->lists), *arguments = merge_arguments(index, more, map);
    uint32_t *lists = MEMORY_NEW(uint32_t, count);
    IdArray batch[BATCH] = {0};
    for (uint32_t first = 0; first < count; first += BATCH) {
        uint32_t end = MIN(first + BATCH, count);
        for (uint32_t list = first; list < end; list++) {
            IdArray *members = &batch[list - first];
            size_t length = remark_list_length(more, list);
            ARRAY_RESERVE(*members, length);
            members->count = length;
            uint32_t *ids = members->items;
            for (size_t i = 0; i < length; i++)
                ids[i] = arguments[remark_list_id(more, list, i)];
            interner_expect(&index->lists, list_text(members->items, members->count));
        }
        for (uint32_t list = first; list < end; list++)
            lists[list] =
                remark_index_list(index, batch[list - first].items, batch[list - first].count);
    }
    for (size_t i = 0; i < BATCH; i++)
        ARRAY_FREE(batch[i]);
    free(arguments);
    return lists;
}

static void translate(Remark *remark, const Remark *original, const MergeMap *map,
                      const uint32_t *lists) {
    remark->kind = merge_string(map, original->kind);
    remark->pass = merge_string(map, original->pass);
    remark->name = merge_string(map, original->name);
    remark->symbol = merge_string(map, original->symbol);
    remark->location = original->location;
    remark->location.file = merge_string(map, original->location.file);
    remark->arguments = lists[original->arguments];
}

static void merge_records(RemarkRecords *records, const RemarkRecords *more, const RemarkId *ids,
                          const MergeMap *map) {
    ARRAY_EACH(record, *more)
        ARRAY_PUSH(*records, (RemarkRecord){ids[record->remark], map->first_input + record->input,
                                            record->event});
}

void remark_index_merge(RemarkIndex *index, const RemarkIndex *more, const MergeMap *map) {
    uint32_t *lists = merge_lists(index, more, map);
    RemarkId *ids = MEMORY_NEW(RemarkId, remark_count(more));
    for (RemarkId first = 0; first < remark_count(more); first += BATCH) {
        Remark batch[BATCH];
        uint32_t count = MIN(remark_count(more) - first, BATCH);
        for (uint32_t i = 0; i < count; i++)
            translate(&batch[i], remark_at(more, first + i), map, lists);
        remark_index_add_batch(index, batch, count, ids + first);
        for (uint32_t i = 0; i < count; i++) {
            RemarkTally tally = more->tallies.items[first + i];
            tally.input += map->first_input;
            remark_index_tally(index, ids[first + i], tally);
        }
    }
    merge_records(&index->vectorizer, &more->vectorizer, ids, map);
    merge_records(&index->sizes, &more->sizes, ids, map);
    free(ids);
    free(lists);
}

typedef struct {
    const FileRenames *renames;
    ARRAY(bool) is_affected; /* by file: whether any input's use of it is renamed */
    IdArray scratch;
} Renamer;

static StringId renamed(const Renamer *renamer, StringId file, uint32_t input) {
    if (file >= renamer->is_affected.count || !renamer->is_affected.items[file])
        return file;
    FileUse use = {file, input};
    uint32_t at = KEYSET_FIND(&renamer->renames->keys, use);
    return at == NO_ID ? file : renamer->renames->names.items[at];
}

static uint32_t renamed_list(RemarkIndex *index, Renamer *renamer, uint32_t list, uint32_t input) {
    bool has_changed = false;
    renamer->scratch.count = 0;
    for (size_t i = 0; i < remark_list_length(index, list); i++) {
        Argument argument = *remark_list_at(index, list, i);
        uint32_t id = remark_list_id(index, list, i);
        StringId file = renamed(renamer, argument.location.file, input);
        if (file != argument.location.file) {
            argument.location.file = file;
            id = remark_index_argument(index, argument);
            has_changed = true;
        }
        ARRAY_PUSH(renamer->scratch, id);
    }
    return has_changed ? remark_index_list(index, renamer->scratch.items, renamer->scratch.count)
                       : list;
}

static void rename_remark(RemarkIndex *index, Renamer *renamer, Remark *remark, uint32_t input) {
    remark->location.file = renamed(renamer, remark->location.file, input);
    remark->arguments = renamed_list(index, renamer, remark->arguments, input);
}

/* Returns what became of each of the `old` remarks; the caller frees it. */
static RemarkId *add_renamed(RemarkIndex *index, Renamer *renamer, const RemarkIndex *old) {
    RemarkId *ids = MEMORY_NEW(RemarkId, remark_count(old));
    for (RemarkId first = 0; first < remark_count(old); first += BATCH) {
        Remark batch[BATCH];
        uint32_t count = MIN(remark_count(old) - first, BATCH);
        for (uint32_t i = 0; i < count; i++) {
            batch[i] = *remark_at(old, first + i);
            rename_remark(index, renamer, &batch[i], old->tallies.items[first + i].input);
        }
        remark_index_add_batch(index, batch, count, ids + first);
        for (uint32_t i = 0; i < count; i++)
            remark_index_tally(index, ids[first + i], old->tallies.items[first + i]);
    }
    return ids;
}

/* `ids` says what became of each of the `old` remarks, by the names of its first input. */
static void rename_records(RemarkIndex *index, Renamer *renamer, const RemarkIndex *old,
                           const RemarkId *ids, RemarkRecords *records) {
    ARRAY_EACH(record, *records) {
        Remark remark = *remark_at(old, record->remark);
        RemarkTally tally = old->tallies.items[record->remark];
        record->remark = ids[record->remark];
        StringId file = renamed(renamer, remark.location.file, record->input);
        if (file == remark_at(index, record->remark)->location.file)
            continue;
        index->tallies.items[record->remark].records--;
        index->records--;
        tally.records = 1;
        tally.input = record->input;
        rename_remark(index, renamer, &remark, tally.input);
        record->remark = remark_index_add(index, &remark, tally);
    }
}

void remark_index_rename_files(RemarkIndex *index, const FileRenames *renames) {
    Renamer renamer = {renames};
    for (uint32_t use = 0; use < renames->keys.count; use++) {
        StringId file = KEYSET_AT(&renames->keys, FileUse, use)->file;
        ARRAY_COVER(renamer.is_affected, file);
        renamer.is_affected.items[file] = true;
    }
    RemarkIndex old = {.remarks = index->remarks, .tallies = index->tallies};
    index->remarks = (KeySet){0};
    memset(&index->tallies, 0, sizeof index->tallies);
    index->records = 0;
    RemarkId *ids = add_renamed(index, &renamer, &old);
    rename_records(index, &renamer, &old, ids, &index->vectorizer);
    rename_records(index, &renamer, &old, ids, &index->sizes);
    ARRAY_FREE(renamer.is_affected);
    ARRAY_FREE(renamer.scratch);
    free(ids);
    remark_index_free(&old);
}

void remark_index_free(RemarkIndex *index) {
    ARRAY_FREE(index->dependencies);
    keyset_free(&index->arguments);
    interner_free(&index->lists);
    keyset_free(&index->remarks);
    ARRAY_FREE(index->tallies);
    ARRAY_FREE(index->vectorizer);
    ARRAY_FREE(index->sizes);
}
