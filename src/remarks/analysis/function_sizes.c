#include "remarks/analysis/function_sizes.h"

#include "remarks/analysis/facts.h"

static const struct {
    const char *name, *key;
    bool is_per_allocator; /* written by each register allocator that ran, and omitted when zero */
} figures[FIGURE_COUNT] = {
    [FIGURE_INSTRUCTIONS] = {"InstructionCount", "NumInstructions", false},
    [FIGURE_STACK_BYTES] = {"StackSize", "NumStackBytes", false},
    [FIGURE_SPILLS] = {"SpillReloadCopies", "NumSpills", true},
    [FIGURE_RELOADS] = {"SpillReloadCopies", "NumReloads", true},
};

typedef struct {
    FunctionSize size;
    uint64_t compilations; /* as far as its frame's size was written */
    /* Of the compilation that is being read, which ends with that size. */
    uint32_t input;
    int64_t sums[FIGURE_COUNT];
} Sizing;

static Sizing *sizing_of(Study *study, RemarkId id) {
    FunctionSize **size = &remark_cache(study)->function_sizes[study_remark(study, id)->symbol];
    if (!*size) {
        *size = &ARENA_NEW(&study->arena, Sizing, 1)->size;
        for (size_t i = 0; i < FIGURE_COUNT; i++)
            (*size)->figures[i] = -1;
    }
    return (Sizing *)*size;
}

static void note_figure(Study *study, RemarkId id, Figure figure) {
    enum { FIGURE_MOST = INT32_MAX };
    const RemarkTally *tally = study_tally(study, id);
    Sizing *sizing = sizing_of(study, id);
    if (figure == FIGURE_STACK_BYTES || tally->input != sizing->input)
        memset(sizing->sums, 0, sizeof sizing->sums);
    sizing->input = tally->input;
    int64_t value = 0;
    bool is_given = remark_number(study, id, figures[figure].key, &value);
    if (figures[figure].is_per_allocator) {
        /* Two allocators may say the same, which is one remark with two records. */
        int64_t times = sizing->compilations == 1 ? MIN(tally->records, UINT8_MAX) : 1;
        sizing->sums[figure] += MAX(MIN(value, FIGURE_MOST), 0) * times;
        value = sizing->sums[figure];
    }
    if ((is_given || figures[figure].is_per_allocator) && value > sizing->size.figures[figure]) {
        sizing->size.figures[figure] = value;
        sizing->size.sources[figure] = id;
    }
}

static void find_sizes(Study *study) {
    const Run *run = study->run;
    remark_cache(study)->function_sizes =
        ARENA_NEW(&study->arena, FunctionSize *, interner_count(&run->strings));
    StringId names[FIGURE_COUNT];
    for (size_t i = 0; i < FIGURE_COUNT; i++)
        names[i] = run_find(run, figures[i].name);
    IdArray found = {0};
    for (RemarkId id = 0; id < remark_count(run_remarks(run)); id++) {
        StringId name = study_remark(study, id)->name;
        bool is_frame = name == names[FIGURE_STACK_BYTES];
        if ((!is_frame && name != names[FIGURE_INSTRUCTIONS] && name != names[FIGURE_SPILLS]) ||
            !remark_has_function(study, id))
            continue;
        sizing_of(study, id)->compilations += is_frame ? study_tally(study, id)->records : 0;
        ARRAY_PUSH(found, id);
    }
    ARRAY_EACH(id, found)
        for (Figure figure = 0; figure < FIGURE_COUNT; figure++)
            if (study_remark(study, *id)->name == names[figure])
                note_figure(study, *id, figure);
    ARRAY_FREE(found);
}

const FunctionSize *function_size(Study *study, StringId symbol) {
    if (!remark_cache(study)->function_sizes)
        find_sizes(study);
    return remark_cache(study)->function_sizes[symbol];
}
