#include "remarks/analysis/function_sizes.h"

#include "remarks/analysis/facts.h"

static const struct {
    const char *name, *key;
    bool omitted_when_zero;
} figures[FIGURE_COUNT] = {
    [FIGURE_INSTRUCTIONS] = {"InstructionCount", "NumInstructions", false},
    [FIGURE_STACK_BYTES] = {"StackSize", "NumStackBytes", false},
    [FIGURE_SPILLS] = {"SpillReloadCopies", "NumSpills", true},
    [FIGURE_RELOADS] = {"SpillReloadCopies", "NumReloads", true},
};

static void note_figure(Study *study, RemarkId id, Figure figure) {
    int64_t value = 0;
    if (!remark_number(study, id, figures[figure].key, &value) &&
        !figures[figure].omitted_when_zero)
        return;
    FunctionSize **size = &remark_cache(study)->function_sizes[study_remark(study, id)->symbol];
    if (!*size) {
        *size = ARENA_NEW(&study->arena, FunctionSize, 1);
        for (size_t i = 0; i < FIGURE_COUNT; i++)
            (*size)->figures[i] = -1;
    }
    if (value > (*size)->figures[figure]) {
        (*size)->figures[figure] = value;
        (*size)->sources[figure] = id;
    }
}

const FunctionSize *function_size(Study *study, StringId symbol) {
    if (!remark_cache(study)->function_sizes) {
        const Run *run = study->run;
        remark_cache(study)->function_sizes =
            ARENA_NEW(&study->arena, FunctionSize *, interner_count(&run->strings));
        StringId names[FIGURE_COUNT];
        for (size_t i = 0; i < FIGURE_COUNT; i++)
            names[i] = run_find(run, figures[i].name);
        for (RemarkId id = 0; id < remark_count(run_remarks(run)); id++)
            for (Figure figure = 0; figure < FIGURE_COUNT; figure++)
                if (study_remark(study, id)->name == names[figure] &&
                    remark_has_function(study, id))
                    note_figure(study, id, figure);
    }
    return remark_cache(study)->function_sizes[symbol];
}
