#include "remarks/analysis/alignment_parts.h"

#include "base/parallel.h"
#include "remarks/analysis/marks.h"

enum { MARKS_PER_PART = 4096, PART_BITS_MOST = 16, FETCHED_AHEAD = 16 };

/* One side's marks by part, and within each in their own order. */
typedef struct {
    const MarkSet *set;
    unsigned bits;
    uint32_t *starts, *ids;
} Division;

typedef struct {
    MarkSet *sides;
    const Division *divisions;
    size_t first_part, end_part;
    const LineMap *lines; /* NULL while they are being learned */
    LineMap learned;
    const Cancel *cancel;
} Half;

static void divide(void *context) {
    Division *division = context;
    const MarkSet *set = division->set;
    size_t parts = (size_t)1 << division->bits;
    uint16_t *owners = MEMORY_NEW(uint16_t, set->count);
    division->starts = MEMORY_NEW(uint32_t, parts + 1);
    division->ids = MEMORY_NEW(uint32_t, set->count);
    for (size_t id = 0; id < set->count; id++) {
        owners[id] = (uint16_t)(set->marks[id].shape >> (64 - division->bits));
        division->starts[owners[id]]++;
    }
    for (size_t part = 0; part < parts; part++)
        division->starts[part + 1] += division->starts[part];
    for (size_t id = set->count; id-- > 0;)
        division->ids[--division->starts[owners[id]]] = (uint32_t)id;
    free(owners);
}

/* The part's unpaired marks, with their places in the whole set for indexes. */
static MarkSet gather(const Division *division, size_t part) {
    const MarkSet *set = division->set;
    size_t start = division->starts[part], end = division->starts[part + 1], count = 0;
    uint32_t *ids = MEMORY_NEW(uint32_t, end - start);
    for (size_t i = start; i < end; i++)
        if (set->partners[division->ids[i]] == NO_ID)
            ids[count++] = division->ids[i];
    MarkSet own = {memory_resize(NULL, count, sizeof(Mark)), array_of_no_ids(count), count};
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(&set->marks[ids[MIN(i + FETCHED_AHEAD, count - 1)]]);
        own.marks[i] = set->marks[ids[i]];
        own.marks[i].index = ids[i];
    }
    free(ids);
    return own;
}

static void align_half(void *context) {
    Half *half = context;
    for (size_t part = half->first_part; part < half->end_part; part++) {
        if (cancel_requested(half->cancel))
            return;
        MarkSet own[] = {gather(&half->divisions[0], part), gather(&half->divisions[1], part)};
        if (half->lines)
            alignment_pair_rest(own, half->lines, half->cancel);
        else
            alignment_pair_unchanged(own, &half->learned);
        for (size_t side = 0; side < 2; side++)
            for (size_t i = 0; i < own[side].count; i++)
                if (own[side].partners[i] != NO_ID)
                    half->sides[side].partners[own[side].marks[i].index] =
                        own[1 - side].marks[own[side].partners[i]].index;
        marks_free(own);
    }
    if (!half->lines)
        line_map_sort(&half->learned);
}

void alignment_pair_all(MarkSet sides[static 2], LineMap *lines, const Cancel *cancel) {
    unsigned bits = 1;
    while (bits < PART_BITS_MOST && sides[0].count >> bits > MARKS_PER_PART)
        bits++;
    Division divisions[] = {{.set = &sides[0], .bits = bits}, {.set = &sides[1], .bits = bits}};
    parallel_both(divide, &divisions[0], &divisions[1]);
    SharedCancel shared = SHARED_CANCEL(cancel);
    Cancel both = cancel_shared(&shared);
    size_t middle = (size_t)1 << (bits - 1);
    Half halves[] = {{sides, divisions, 0, middle, .cancel = &both},
                     {sides, divisions, middle, 2 * middle, .cancel = &both}};
    parallel_both(align_half, &halves[0], &halves[1]);
    for (size_t i = 0; i < 2; i++) {
        line_map_add_all(lines, &halves[i].learned);
        line_map_free(&halves[i].learned);
        halves[i].lines = lines;
    }
    line_map_sort(lines);
    parallel_both(align_half, &halves[0], &halves[1]);
    for (size_t side = 0; side < 2; side++) {
        free(divisions[side].starts);
        free(divisions[side].ids);
    }
}
