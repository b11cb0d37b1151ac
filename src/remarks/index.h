/* Optimization remarks, whatever compiler or encoding they came from. Equal records are one
 * remark with a count. A reader interns each argument, then the list, then adds the record. */
#ifndef OPTSCOPE_REMARKS_INDEX_H
#define OPTSCOPE_REMARKS_INDEX_H

#include "core/run.h"
#include "remarks/messages.h"

typedef uint32_t RemarkId;

typedef struct {
    StringId file; /* NO_ID, with line and column 0, when the record gives no location */
    uint32_t line, column;
} Location;

#define NO_LOCATION ((Location){NO_ID, 0, 0})

static inline bool location_equal(Location a, Location b) {
    return a.file == b.file && a.line == b.line && a.column == b.column;
}

/* The message is the values of the ARGUMENT_MESSAGE arguments; an aside is shown beside it.
 * So is a stray, which is about something else, and so no part of a comparison. */
typedef enum { ARGUMENT_MESSAGE, ARGUMENT_ASIDE, ARGUMENT_STRAY } ArgumentRole;

typedef struct {
    StringId key, value; /* the key is "String" for the message's fixed words */
    Location location;
    ArgumentRole role;
} Argument;

/* Everything that makes two records the same remark. */
typedef struct {
    StringId kind, pass, name, symbol;
    Location location;
    uint32_t arguments; /* from remark_index_list */
} Remark;

#define HOTNESS_UNKNOWN (-1)

/* Packed, as there are millions: padding would be a quarter of it. */
typedef struct __attribute__((packed)) {
    int64_t hotness; /* the highest of its records */
    uint32_t records;
    uint32_t input; /* the first to hold it */
    bool routine;   /* every record of it is of a kind that is many and says little */
    bool is_size;   /* it gives one of its function's sizes */
} RemarkTally;

typedef struct {
    RemarkId remark;
    uint32_t input;
    VectorizerEvent event;
} RemarkRecord;

typedef ARRAY(RemarkRecord) RemarkRecords;

typedef struct {
    KeySet arguments;
    Interner lists; /* each text is an array of argument ids */
    KeySet remarks;
    ARRAY(RemarkTally) tallies;
    /* The records that say something about a loop, in input order, copies included: only their
     * order ties a reason to its loop. Readers add to it after remark_index_add. */
    RemarkRecords vectorizer;
    /* The same for the records that give a function's size, which may differ between inputs. */
    RemarkRecords sizes;
    struct HeldLogs *held_logs; /* read/log_entries.h; NULL once the run is finished */
    IdArray dependencies; /* files that are known to be downloaded code, whatever their names */
    uint64_t records;
    int64_t highest_hotness;
    bool has_hotness;
} RemarkIndex;

/* A file as one input names it. */
typedef struct {
    StringId file;
    uint32_t input;
} FileUse;

typedef struct {
    KeySet keys;   /* of FileUse */
    IdArray names; /* by key */
} FileRenames;

uint32_t remark_index_argument(RemarkIndex *index, Argument argument);
uint32_t remark_index_list(RemarkIndex *index, const uint32_t *arguments, size_t count);
void remark_index_merge(RemarkIndex *index, const RemarkIndex *more, const MergeMap *map);
/* Remarks may get other ids. A verdict or a size that stood word for word in two files of one name
 * becomes two remarks. */
void remark_index_rename_files(RemarkIndex *index, const FileRenames *renames);
void remark_index_free(RemarkIndex *index);

static inline void remark_index_reserve(RemarkIndex *index, size_t more) {
    keyset_reserve(&index->remarks, sizeof(Remark), more);
    ARRAY_RESERVE(index->tallies, index->tallies.count + more);
}

/* The quick way to add many. Then call remark_index_tally for each of them, in order. */
static inline void remark_index_add_batch(RemarkIndex *index, const Remark *remarks, size_t count,
                                          RemarkId *ids) {
    keyset_add_batch(&index->remarks, remarks, sizeof *remarks, count, ids);
}

static inline void remark_index_tally(RemarkIndex *index, RemarkId id, RemarkTally tally) {
    if (id == index->tallies.count) {
        ARRAY_PUSH(index->tallies, (RemarkTally){.hotness = HOTNESS_UNKNOWN, .routine = true});
        index->tallies.items[id].input = tally.input;
        index->tallies.items[id].is_size = tally.is_size;
    }
    RemarkTally *known = &index->tallies.items[id];
    known->records += tally.records;
    known->hotness = MAX(known->hotness, tally.hotness);
    known->routine &= tally.routine;
    index->records += tally.records;
    index->has_hotness |= tally.hotness != HOTNESS_UNKNOWN;
    index->highest_hotness = MAX(index->highest_hotness, tally.hotness);
}

static inline RemarkId remark_index_add(RemarkIndex *index, const Remark *remark,
                                        RemarkTally tally) {
    RemarkId id = KEYSET_ADD(&index->remarks, *remark);
    remark_index_tally(index, id, tally);
    return id;
}

static inline uint32_t remark_count(const RemarkIndex *index) {
    return index->remarks.count;
}

static inline const Remark *remark_at(const RemarkIndex *index, RemarkId id) {
    return KEYSET_AT(&index->remarks, Remark, id);
}

static inline size_t remark_list_length(const RemarkIndex *index, uint32_t list) {
    return interner_text(&index->lists, list).length / sizeof(uint32_t);
}

static inline uint32_t remark_list_id(const RemarkIndex *index, uint32_t list, size_t position) {
    uint32_t id;
    memcpy(&id, index->lists.texts.items[list].data + position * sizeof id, sizeof id);
    return id;
}

static inline const Argument *remark_list_at(const RemarkIndex *index, uint32_t list,
                                             size_t position) {
    return KEYSET_AT(&index->arguments, Argument, remark_list_id(index, list, position));
}

extern const Producer llvm_producer, gcc_producer, go_producer;

#define FORMAT_OF_BUILD_LOGS "build-log"

static inline bool input_is_build_log(const Input *input) {
    return input_has_format(input, FORMAT_OF_BUILD_LOGS);
}

static inline RemarkIndex *run_remarks(const Run *run) {
    return run->indexes[DOMAIN_REMARKS];
}

#endif
