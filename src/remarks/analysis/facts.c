#include "remarks/analysis/facts.h"

#include "base/path.h"
#include "base/sort.h"

typedef enum { FILE_NOT_JUDGED, FILE_OWN, FILE_SYSTEM } FileOwner;

typedef struct RemarkFacts {
    RemarkId *source_order;
    Text *messages, *related; /* by argument list */
    uint8_t *owners;          /* a FileOwner by string */
    StringId passed, missed, failure;
} RemarkFacts;

static RemarkFacts *facts_of(Study *study) {
    if (remark_cache(study)->facts)
        return remark_cache(study)->facts;
    const Run *run = study->run;
    size_t lists = interner_count(&run_remarks(run)->lists);
    remark_cache(study)->facts = ARENA_NEW(&study->arena, RemarkFacts, 1);
    *remark_cache(study)->facts = (RemarkFacts){
        .messages = ARENA_NEW(&study->arena, Text, lists),
        .related = ARENA_NEW(&study->arena, Text, lists),
        .owners = ARENA_NEW(&study->arena, uint8_t, interner_count(&run->strings)),
        .passed = run_find(run, "Passed"),
        .missed = run_find(run, "Missed"),
        .failure = run_find(run, "Failure"),
    };
    return remark_cache(study)->facts;
}

/* Each file's place, by its string; the caller frees the result. */
static uint32_t *rank_files(Study *study) {
    const Run *run = study->run;
    uint32_t *ranks = array_of_no_ids(interner_count(&run->strings));
    IdArray files = {0};
    ARRAY(Text) names = {0};
    for (RemarkId id = 0; id < remark_count(run_remarks(run)); id++) {
        StringId file = remark_at(run_remarks(run), id)->location.file;
        if (file != NO_ID && ranks[file] == NO_ID) {
            ranks[file] = 0;
            ARRAY_PUSH(files, file);
            ARRAY_PUSH(names, run_text(run, file));
        }
    }
    uint32_t *places = sort_rank_texts(names.items, names.count, NULL);
    for (size_t i = 0; i < files.count; i++)
        ranks[files.items[i]] =
            places[i] + (file_is_system(study, files.items[i]) ? (uint32_t)files.count : 0);
    free(places);
    ARRAY_FREE(files);
    ARRAY_FREE(names);
    return ranks;
}

const RemarkId *remarks_in_source_order(Study *study) {
    enum { COLUMN_BITS = 11, LINE_BITS = 29, FILE_BITS = 24 };
    RemarkFacts *facts = facts_of(study);
    if (facts->source_order)
        return facts->source_order;
    uint32_t count = remark_count(run_remarks(study->run)), *ranks = rank_files(study);
    uint64_t *keys = MEMORY_NEW(uint64_t, count);
    facts->source_order = ARENA_NEW(&study->arena, RemarkId, count);
    for (RemarkId id = 0; id < count; id++) {
        Location at = study_remark(study, id)->location;
        uint64_t file = MIN(at.file == NO_ID ? NO_ID : ranks[at.file], (1U << FILE_BITS) - 1);
        keys[id] = (file << LINE_BITS | MIN(at.line, (1U << LINE_BITS) - 1)) << COLUMN_BITS |
                   MIN(at.column, (1U << COLUMN_BITS) - 1);
        facts->source_order[id] = id;
    }
    sort_by_keys(facts->source_order, keys, count);
    free(keys);
    free(ranks);
    return facts->source_order;
}

Outcome remark_outcome(Study *study, RemarkId id) {
    const RemarkFacts *facts = facts_of(study);
    StringId kind = study_remark(study, id)->kind;
    if (kind == facts->passed)
        return OUTCOME_PASSED;
    return kind == facts->missed || kind == facts->failure ? OUTCOME_MISSED : OUTCOME_ANALYSIS;
}

static bool is_system_path(Text path) {
    static const char *const starts[] = {"/usr/include/",       "/usr/lib/",    "/usr/lib64/",
                                         "/usr/local/include/", "/rustc/",      "/rust/deps/",
                                         "library/core/",       "library/std/", "library/alloc/"};
    static const char *const parts[] = {"/include/c++/", "/lib/clang/",     "/lib/gcc/",
                                        "/lib/rustlib/", ".sdk/usr/",       "/sysroot/",
                                        "\\MSVC\\",      "\\Windows Kits\\"};
    Buffer tidy = {0};
    path_add_tidy(&tidy, path);
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        found |= text_starts(buffer_text(&tidy), starts[i]);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        found |= text_contains(buffer_text(&tidy), parts[i]);
    buffer_free(&tidy);
    return found;
}

bool file_is_system(Study *study, StringId file) {
    if (file == NO_ID)
        return false;
    uint8_t *owner = &facts_of(study)->owners[file];
    if (*owner == FILE_NOT_JUDGED)
        *owner = is_system_path(run_text(study->run, file)) ? FILE_SYSTEM : FILE_OWN;
    return *owner == FILE_SYSTEM;
}

bool remark_is_noise(Study *study, RemarkId id) {
    return study_tally(study, id)->routine ||
           file_is_system(study, study_remark(study, id)->location.file);
}

Text remark_message(Study *study, RemarkId id) {
    const RemarkIndex *index = run_remarks(study->run);
    uint32_t list = study_remark(study, id)->arguments;
    Text *message = &facts_of(study)->messages[list];
    if (message->data)
        return *message;
    Buffer joined = {0};
    for (size_t i = 0; i < remark_list_length(index, list); i++) {
        const Argument *argument = remark_list_at(index, list, i);
        if (argument->role == ARGUMENT_MESSAGE)
            buffer_add(&joined, study_readable(study, argument->value));
    }
    *message = arena_keep(&study->arena, &joined);
    return *message;
}

Text remark_related(Study *study, RemarkId id) {
    const RemarkIndex *index = run_remarks(study->run);
    uint32_t list = study_remark(study, id)->arguments;
    Text *related = &facts_of(study)->related[list];
    if (!related->data) {
        Buffer joined = {0};
        for (size_t i = 0; i < remark_list_length(index, list); i++) {
            Location at = remark_list_at(index, list, i)->location;
            if (at.file == NO_ID)
                continue;
            buffer_separate(&joined, ", ");
            buffer_add(&joined, run_text(study->run, at.file));
            buffer_printf(&joined, ":%u:%u", at.line, at.column);
        }
        *related = joined.length ? arena_keep(&study->arena, &joined) : TEXT("");
    }
    return related->length ? *related : (Text){0};
}

const Argument *remark_argument(const Study *study, RemarkId id, const char *key) {
    const RemarkIndex *index = run_remarks(study->run);
    uint32_t list = study_remark(study, id)->arguments;
    for (size_t i = 0; i < remark_list_length(index, list); i++)
        if (text_is(run_text(study->run, remark_list_at(index, list, i)->key), key))
            return remark_list_at(index, list, i);
    return NULL;
}

bool remark_number(const Study *study, RemarkId id, const char *key, int64_t *value) {
    const Argument *argument = remark_argument(study, id, key);
    Text text = argument ? run_text(study->run, argument->value) : TEXT("");
    bool negative = text_take(&text, "-");
    uint64_t size;
    if (!text_to_decimal(text, &size))
        return false;
    *value = negative ? -(int64_t)size : (int64_t)size;
    return true;
}
