#include "remarks/analysis/marks.h"

#include "base/hash.h"
#include "base/parallel.h"
#include "base/path.h"
#include "remarks/analysis/fingerprint.h"

enum { ENDING_PARTS_MOST = 32 };

static Text tidy_path(const SharedFiles *files, StringId file, Buffer *scratch) {
    buffer_clear(scratch);
    path_add_tidy(scratch, run_text(files->study->run, file));
    return buffer_text(scratch);
}

static void collect_files(SharedFiles *files, Buffer *scratch) {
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

void shared_files_find(SharedFiles sides[static 2]) {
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

void shared_files_free(SharedFiles sides[static 2]) {
    for (size_t side = 0; side < 2; side++) {
        ARRAY_FREE(sides[side].files);
        interner_free(&sides[side].endings);
        free(sides[side].shared_names);
    }
}

static int compare_related(const void *first, const void *second) {
    const Mark *a = first, *b = second;
    return a->related != b->related ? ORDER(a->related, b->related) : ORDER(a->index, b->index);
}

void marks_order_by_related(MarkSet *set) {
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

void marks_report_partners(const MarkSet *a, const MarkSet *b, uint32_t *partners) {
    for (size_t i = 0; i < a->count; i++)
        partners[a->marks[i].index] =
            a->partners[i] == NO_ID ? NO_ID : b->marks[a->partners[i]].index;
}

static MarkSet make_marks(RemarkList list, const SharedFiles *files) {
    MarkSet set = {MEMORY_NEW(Mark, list.count), array_of_no_ids(list.count), list.count};
    for (size_t i = 0; i < list.count; i++) {
        Location at = study_remark(list.study, list.ids[i])->location;
        uint32_t file = shared_file(files, at.file);
        Fingerprint fingerprint = remark_fingerprint(list.study, list.ids[i]);
        set.marks[i] = (Mark){
            .shape = fingerprint.shape + file,
            .words = fingerprint.words + file,
            .file = file,
            .line = at.line,
            .column = at.column,
            .copies = study_tally(list.study, list.ids[i])->records,
            .related = fingerprint.related.file == at.file ? fingerprint.related.line : 0,
            .index = (uint32_t)i,
        };
    }
    marks_order_by_related(&set);
    return set;
}

typedef struct {
    RemarkList list;
    const SharedFiles *files;
    MarkSet *marks;
} MarkingJob;

static void mark_remarks(void *context) {
    const MarkingJob *job = context;
    *job->marks = make_marks(job->list, job->files);
}

/* Most of the time of a pairing goes here. */
void marks_of_remarks(RemarkList a, RemarkList b, const SharedFiles files[static 2],
                      MarkSet sides[static 2]) {
    MarkingJob jobs[] = {{a, &files[0], &sides[0]}, {b, &files[1], &sides[1]}};
    if (a.study != b.study) {
        parallel_both(mark_remarks, &jobs[0], &jobs[1]);
        return;
    }
    mark_remarks(&jobs[0]);
    mark_remarks(&jobs[1]);
}

void marks_free(MarkSet sides[static 2]) {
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

bool marks_lead_from_second(const MarkSet sides[static 2]) {
    return digest(&sides[0]) > digest(&sides[1]);
}

void marks_swap_if(bool swapped, MarkSet sides[static 2]) {
    MarkSet first = sides[swapped];
    sides[1] = sides[!swapped];
    sides[0] = first;
}
