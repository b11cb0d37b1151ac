#include "remarks/analysis/facts.h"

#include "base/sort.h"
#include "remarks/analysis/own_code.h"

typedef struct RemarkFacts {
    RemarkId *source_order;
    Text *messages, *related; /* by argument list */
    uint32_t *source_ranks;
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
        .passed = run_find(run, "Passed"),
        .missed = run_find(run, "Missed"),
        .failure = run_find(run, "Failure"),
    };
    return remark_cache(study)->facts;
}

/* Each file's place, by its string; the caller frees the result. */
static uint32_t *rank_files(Study *study) {
    const IdArray *files = remark_files(study);
    uint32_t *ranks = array_of_no_ids(interner_count(&study->run->strings));
    Text *names = MEMORY_NEW(Text, files->count);
    for (size_t i = 0; i < files->count; i++)
        names[i] = run_text(study->run, files->items[i]);
    uint32_t *places = sort_rank_texts(names, files->count, NULL);
    for (size_t i = 0; i < files->count; i++)
        ranks[files->items[i]] =
            places[i] + (file_is_foreign(study, files->items[i]) ? (uint32_t)files->count : 0);
    free(places);
    free(names);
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

const uint32_t *remarks_source_ranks(Study *study) {
    RemarkFacts *facts = facts_of(study);
    if (!facts->source_ranks) {
        uint32_t count = remark_count(run_remarks(study->run));
        const RemarkId *order = remarks_in_source_order(study);
        facts->source_ranks = ARENA_NEW(&study->arena, uint32_t, count);
        for (uint32_t rank = 0; rank < count; rank++)
            facts->source_ranks[order[rank]] = rank;
    }
    return facts->source_ranks;
}

static bool is_between(Location at, StringId file, uint32_t first_line, uint32_t last_line) {
    return at.file == file && at.line >= first_line && at.line <= last_line;
}

RemarkList remarks_on_lines(Study *study, RemarkId near, uint32_t first_line, uint32_t last_line) {
    enum { REACH = 2000 }; /* a line of a much used header has the remarks of all its users */
    const RemarkId *order = remarks_in_source_order(study);
    StringId file = study_remark(study, near)->location.file;
    size_t rank = remarks_source_ranks(study)[near], start = rank, end = rank;
    size_t most = file == NO_ID ? 0 : MIN(rank + REACH, remark_count(run_remarks(study->run)));
    while (most && start > rank - MIN(rank, REACH) &&
           is_between(study_remark(study, order[start - 1])->location, file, first_line, last_line))
        start--;
    while (end < most &&
           is_between(study_remark(study, order[end])->location, file, first_line, last_line))
        end++;
    return (RemarkList){study, order + start, end - start};
}

static bool has_producer(const Study *study, const Producer *producer) {
    ARRAY_EACH(input, study->run->inputs)
        if (input->producer == producer)
            return true;
    return false;
}

bool studies_share_a_compiler(const Study *a, const Study *b) {
    static const Producer *const compilers[] = {&llvm_producer, &gcc_producer, &go_producer};
    for (size_t i = 0; i < COUNT_OF(compilers); i++)
        if (has_producer(a, compilers[i]) && has_producer(b, compilers[i]))
            return true;
    return false;
}

Outcome remark_outcome(Study *study, RemarkId id) {
    const RemarkFacts *facts = facts_of(study);
    StringId kind = study_remark(study, id)->kind;
    if (kind == facts->passed)
        return OUTCOME_PASSED;
    return kind == facts->missed || kind == facts->failure ? OUTCOME_MISSED : OUTCOME_ANALYSIS;
}

bool remark_is_noise(Study *study, RemarkId id) {
    return study_tally(study, id)->routine ||
           file_is_foreign(study, study_remark(study, id)->location.file);
}

/* MLIR's remarks are named values, without fixed words between them. */
static bool is_keyed(const Run *run, uint32_t list) {
    const RemarkIndex *index = run_remarks(run);
    size_t values = 0;
    for (size_t i = 0; i < remark_list_length(index, list); i++) {
        const Argument *argument = remark_list_at(index, list, i);
        bool is_repeated = i && remark_list_at(index, list, i - 1)->key == argument->key;
        if (is_repeated || text_is(run_text(run, argument->key), "String"))
            return false;
        values += argument->role == ARGUMENT_MESSAGE;
    }
    return values > 1;
}

Text remark_message(Study *study, RemarkId id) {
    const RemarkIndex *index = run_remarks(study->run);
    uint32_t list = study_remark(study, id)->arguments;
    Text *message = &facts_of(study)->messages[list];
    if (message->data)
        return *message;
    Buffer joined = {0};
    bool has_keys = is_keyed(study->run, list);
    for (size_t i = 0; i < remark_list_length(index, list); i++) {
        const Argument *argument = remark_list_at(index, list, i);
        if (argument->role != ARGUMENT_MESSAGE)
            continue;
        Text key = run_text(study->run, argument->key);
        if (has_keys)
            buffer_separate(&joined, "; ");
        if (has_keys && !text_is(key, "Remark"))
            buffer_printf(&joined, "%s: ", key.data);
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
