#include "remarks/analysis/marks.h"

#include "remarks/analysis/fingerprint.h"
#include "remarks/analysis/shared_files.h"

static int compare_related(const void *first, const void *second) {
    const Mark *a = first, *b = second;
    return a->related != b->related ? ORDER(a->related, b->related) : ORDER(a->index, b->index);
}

static void marks_order_by_related(MarkSet *set) {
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

static Mark mark_of(Study *study, RemarkId id, const uint32_t *files) {
    Location at = study_remark(study, id)->location;
    uint32_t file = shared_file(files, at.file);
    Fingerprint fingerprint = remark_fingerprint(study, id);
    return (Mark){
        .shape = fingerprint.shape + file,
        .words = fingerprint.words + file,
        .file = file,
        .line = at.line,
        .column = at.column,
        .detail = study_tally(study, id)->records,
        .related = fingerprint.related.file == at.file ? fingerprint.related.line : 0,
        .index = id,
    };
}

MarkSet marks_of_list(RemarkList list, const uint32_t *files) {
    MarkSet set = {MEMORY_NEW(Mark, list.count), array_of_no_ids(list.count), list.count};
    for (size_t i = 0; i < list.count; i++)
        set.marks[i] = mark_of(list.study, list.ids[i], files);
    marks_order_by_related(&set);
    return set;
}

/* Reads the remarks as they lie in memory, which is much faster than in source order. */
MarkSet marks_of_study(Study *study, const uint32_t *files) {
    uint32_t count = remark_count(run_remarks(study->run));
    const uint32_t *ranks = remarks_source_ranks(study);
    MarkSet set = {MEMORY_NEW(Mark, count), array_of_no_ids(count), count};
    for (RemarkId id = 0; id < count; id++)
        set.marks[ranks[id]] = mark_of(study, id, files);
    marks_order_by_related(&set);
    return set;
}

void marks_free(MarkSet sides[static 2]) {
    for (size_t side = 0; side < 2; side++) {
        free(sides[side].marks);
        free(sides[side].partners);
    }
}

void marks_swap_if(bool swapped, MarkSet sides[static 2]) {
    MarkSet first = sides[swapped];
    sides[1] = sides[!swapped];
    sides[0] = first;
}
