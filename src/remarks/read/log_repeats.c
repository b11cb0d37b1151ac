#include "remarks/read/log_repeats.h"

#include "base/number.h"
#include "base/path.h"

/* A log spells folders and columns in its own way, and may not tell the pass. */
typedef struct {
    uint32_t is_gcc, file_name, line;
    StringId name;
} Place;

static Place place_of(RecordedPlaces *recorded, const Run *run, bool is_gcc, Location at,
                      StringId name) {
    ARRAY_COVER(recorded->name_ids, at.file);
    uint32_t *id = &recorded->name_ids.items[at.file];
    if (!*id)
        *id = interner_add(&recorded->names, path_ending(run_text(run, at.file), 1)) + 1;
    return (Place){is_gcc, *id, at.line, name};
}

void recorded_places_gather(RecordedPlaces *recorded, const Run *run) {
    const RemarkIndex *index = run_remarks(run);
    for (RemarkId id = 0; id < remark_count(index); id++) {
        const Remark *remark = remark_at(index, id);
        if (remark->location.file == NO_ID)
            continue;
        bool is_gcc = run->inputs.items[index->tallies.items[id].input].producer == &gcc_producer;
        Place place = place_of(recorded, run, is_gcc, remark->location, remark->name);
        KEYSET_ADD(&recorded->places, place);
    }
}

/* Where a log has the same compile, all but a few of its remarks are found among the records. */
typedef struct {
    uint64_t found, lacking;
} Votes;

static bool is_covered(Votes votes) {
    return votes.found > votes.lacking;
}

/* clang prints, but does not record, a remark on size at every pass; GCC records much of what it
 * prints as part of the record before. */
static bool has_vote(const LogMeaning *meaning, const Run *run) {
    return !meaning->is_routine && meaning->remark.pass != NO_ID &&
           !text_is(run_text(run, meaning->remark.pass), "size-info");
}

static void report(Sink *sink, uint64_t repeated) {
    Input *input = sink_input(sink);
    if (input->named) {
        sink_warn(sink, PROBLEM_NOTICE, 0,
                  "%s of its remarks are in the record files too, and are counted twice",
                  GROUPED(repeated));
    } else if (repeated < input->records) {
        input->records -= repeated;
        sink_warn(sink, PROBLEM_NOTICE, 0,
                  "%s of its remarks are not counted, as the record files have them too",
                  GROUPED(repeated));
    } else {
        input->records = input->skipped = input->format_count = input->domains = 0;
        input->problems.count = input->unlisted_problems = 0;
        input->passed_over = sink_intern(
            sink, TEXT("it is a log of the same build as the record files, which say more"));
    }
}

void log_repeats_drop(RecordedPlaces *recorded, LogMeanings *meanings, HeldLog *log) {
    Run *run = meanings->run;
    if (!recorded->places.count)
        return;
    Votes *files = MEMORY_NEW(Votes, interner_count(&run->strings)), all = {0};
    ARRAY_EACH(entry, log->entries) {
        const LogMeaning *meaning = log_meaning(meanings, entry->tail);
        if (entry->location.file == NO_ID || !has_vote(meaning, run))
            continue;
        Place place = place_of(recorded, run, meaning->compiler == LOG_GCC, entry->location,
                               meaning->remark.name);
        bool is_found = KEYSET_FIND(&recorded->places, place) != NO_ID;
        files[entry->location.file].found += is_found;
        files[entry->location.file].lacking += !is_found;
        all.found += is_found;
        all.lacking += !is_found;
    }
    Sink sink = {.run = run, .input = log->input};
    size_t kept = 0, repeated = 0;
    ARRAY_EACH(entry, log->entries) {
        Votes votes = entry->location.file == NO_ID ? all : files[entry->location.file];
        bool is_repeat = is_covered(votes.found + votes.lacking ? votes : all);
        repeated += is_repeat;
        if (!is_repeat || sink_input(&sink)->named)
            log->entries.items[kept++] = *entry;
    }
    log->entries.count = kept;
    if (repeated)
        report(&sink, repeated);
    free(files);
}

void recorded_places_free(RecordedPlaces *recorded) {
    keyset_free(&recorded->places);
    interner_free(&recorded->names);
    ARRAY_FREE(recorded->name_ids);
}
