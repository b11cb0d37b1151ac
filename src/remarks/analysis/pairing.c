#include "remarks/analysis/pairing.h"

#include "base/hash.h"
#include "base/parallel.h"
#include "base/path.h"
#include "remarks/analysis/alignment.h"
#include "remarks/analysis/facts.h"
#include "remarks/analysis/fingerprint.h"

enum { ENDING_PARTS_MOST = 32 };

/* A file is known by the longest ending that its path shares with a path of the other build.
 * Files that share none, having been renamed, all count as file 0. */
typedef struct {
    Study *study;
    IdArray files;
    Interner endings;
    uint32_t *shared_names; /* by string */
} Files;

static Text tidy_path(const Files *files, StringId file, Buffer *scratch) {
    buffer_clear(scratch);
    path_add_tidy(scratch, run_text(files->study->run, file));
    return buffer_text(scratch);
}

static void collect_files(Files *files, Buffer *scratch) {
    const Run *run = files->study->run;
    files->shared_names = array_of_no_ids(interner_count(&run->strings));
    for (RemarkId id = 0; id < remark_count(run_remarks(run)); id++) {
        StringId file = remark_at(run_remarks(run), id)->location.file;
        if (file == NO_ID || files->shared_names[file] != NO_ID)
            continue;
        files->shared_names[file] = 0;
        ARRAY_PUSH(files->files, file);
        Text path = tidy_path(files, file, scratch);
        for (size_t parts = 1; parts <= ENDING_PARTS_MOST; parts++)
            interner_add(&files->endings, path_ending(path, parts));
    }
}

static void name_files(Files sides[static 2]) {
    Buffer scratch = {0};
    collect_files(&sides[0], &scratch);
    collect_files(&sides[1], &scratch);
    for (size_t side = 0; side < 2; side++) {
        ARRAY_EACH(file, sides[side].files) {
            Text path = tidy_path(&sides[side], *file, &scratch);
            for (size_t parts = 1; parts <= ENDING_PARTS_MOST; parts++) {
                Text ending = path_ending(path, parts);
                if (interner_find(&sides[1 - side].endings, ending) == NO_ID)
                    break;
                sides[side].shared_names[*file] = (uint32_t)text_hash(ending);
            }
        }
    }
    buffer_free(&scratch);
}

static void free_files(Files sides[static 2]) {
    for (size_t side = 0; side < 2; side++) {
        ARRAY_FREE(sides[side].files);
        interner_free(&sides[side].endings);
        free(sides[side].shared_names);
    }
}

typedef enum { MARK_REMARKS, MARK_LOOPS } Marking;

static int compare_related(const void *first, const void *second) {
    const Mark *a = first, *b = second;
    return a->related != b->related ? ORDER(a->related, b->related) : ORDER(a->index, b->index);
}

static void order_by_related(MarkSet *set) {
    for (size_t start = 0, end = 0; start < set->count; start = end) {
        const Mark *first = &set->marks[start];
        bool sorted = true;
        for (end++; end < set->count && set->marks[end].line == first->line &&
                    set->marks[end].column == first->column && set->marks[end].file == first->file;
             end++)
            sorted &= set->marks[end - 1].related <= set->marks[end].related;
        if (!sorted)
            array_sort(set->marks + start, end - start, sizeof(Mark), compare_related);
    }
}

static void report_partners(const MarkSet *a, const MarkSet *b, uint32_t *partners) {
    for (size_t i = 0; i < a->count; i++)
        partners[a->marks[i].index] =
            a->partners[i] == NO_ID ? NO_ID : b->marks[a->partners[i]].index;
}

static MarkSet make_marks(RemarkList list, const Files *files, Marking marking) {
    MarkSet set = {MEMORY_NEW(Mark, list.count), array_of_no_ids(list.count), list.count};
    for (size_t i = 0; i < list.count; i++) {
        Location at = study_remark(list.study, list.ids[i])->location;
        uint32_t file = at.file == NO_ID ? 0 : files->shared_names[at.file];
        Fingerprint fingerprint = remark_fingerprint(list.study, list.ids[i]);
        if (marking == MARK_LOOPS)
            fingerprint.shape = remark_function_fingerprint(list.study, list.ids[i]);
        Mark mark = {fingerprint.shape + file, fingerprint.words + file, file, at.line, at.column,
                     .index = (uint32_t)i};
        if (marking == MARK_REMARKS) {
            mark.copies = study_tally(list.study, list.ids[i])->records;
            mark.related = fingerprint.related.file == at.file ? fingerprint.related.line : 0;
        }
        set.marks[i] = mark;
    }
    order_by_related(&set);
    return set;
}

typedef struct {
    RemarkList list;
    const Files *files;
    MarkSet *marks;
} MarkingJob;

static void mark_remarks(void *context) {
    const MarkingJob *job = context;
    *job->marks = make_marks(job->list, job->files, MARK_REMARKS);
}

/* Most of the time of a pairing goes here. */
static void mark_both(RemarkList a, RemarkList b, const Files *files, MarkSet sides[static 2]) {
    MarkingJob jobs[] = {{a, &files[0], &sides[0]}, {b, &files[1], &sides[1]}};
    if (a.study != b.study) {
        parallel_both(mark_remarks, &jobs[0], &jobs[1]);
        return;
    }
    mark_remarks(&jobs[0]);
    mark_remarks(&jobs[1]);
}

static void free_marks(MarkSet sides[static 2]) {
    for (size_t side = 0; side < 2; side++) {
        free(sides[side].marks);
        free(sides[side].partners);
    }
}

static uint64_t digest(const MarkSet *set) {
    uint64_t sum = 0;
    for (size_t i = 0; i < set->count; i++)
        sum += hash_combine(set->marks[i].words,
                            (uint64_t)set->marks[i].line << 32 | set->marks[i].column);
    return sum;
}

/* Ties in an alignment favour one side, so the side that leads is chosen by content. */
static bool goes_second(const MarkSet sides[static 2]) {
    return digest(&sides[0]) > digest(&sides[1]);
}

static void swap_if(bool swapped, MarkSet sides[static 2]) {
    MarkSet first = sides[swapped];
    sides[1] = sides[!swapped];
    sides[0] = first;
}

void remarks_pair(RemarkList a, RemarkList b, uint32_t *partners, const Cancel *cancel) {
    Files files[] = {{.study = a.study}, {.study = b.study}};
    name_files(files);
    MarkSet sides[2];
    mark_both(a, b, files, sides);
    bool swapped = goes_second(sides);
    swap_if(swapped, sides);
    LineMap lines = {0};
    alignment_pair_unchanged(sides, &lines);
    alignment_pair_rest(sides, &lines, cancel);
    report_partners(&sides[swapped], &sides[!swapped], partners);
    line_map_free(&lines);
    free_marks(sides);
    free_files(files);
}

static RemarkList all_remarks(Study *study) {
    return (RemarkList){study, remarks_in_source_order(study),
                        remark_count(run_remarks(study->run))};
}

/* Two compilers have no pass in common. */
static bool share_a_compiler(RemarkList a, RemarkList b) {
    for (size_t i = 0; i < a.count; i++) {
        Text pass = run_text(a.study->run, study_remark(a.study, a.ids[i])->pass);
        if (pass.length && interner_find(&b.study->run->strings, pass) != NO_ID)
            return true;
    }
    return false;
}

void remarks_pair_loops(RemarkList a, RemarkList b, uint32_t *partners, const Cancel *cancel) {
    Files files[] = {{.study = a.study}, {.study = b.study}};
    name_files(files);
    MarkSet everything[2];
    mark_both(all_remarks(a.study), all_remarks(b.study), files, everything);
    MarkSet loops[] = {make_marks(a, &files[0], MARK_LOOPS), make_marks(b, &files[1], MARK_LOOPS)};

    bool swapped = goes_second(everything);
    swap_if(swapped, everything);
    swap_if(swapped, loops);
    LineMap lines = {0};
    if (!cancel_requested(cancel))
        alignment_pair_unchanged(everything, &lines);
    alignment_pair_places(loops, &lines, share_a_compiler(a, b) ? PLACES_NEARBY : PLACES_SAME_LINE);
    report_partners(&loops[swapped], &loops[!swapped], partners);
    line_map_free(&lines);
    free_marks(everything);
    free_marks(loops);
    free_files(files);
}
