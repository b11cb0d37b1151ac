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

typedef struct SizedFunction {
    FunctionSize highest;
    Compilation *first, *last;
} SizedFunction;

FunctionSize function_size_unknown(void) {
    FunctionSize size = {0};
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++)
        size.figures[figure] = -1;
    return size;
}

void function_size_cover(FunctionSize *size, const FunctionSize *other) {
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
        if (other->figures[figure] > size->figures[figure]) {
            size->figures[figure] = other->figures[figure];
            size->sources[figure] = other->sources[figure];
        }
    }
}

/* The code generator writes a function's spills, then its stack size, then its instructions. So a
 * figure that comes out of this order belongs to the next compilation. */
static bool continues(const Compilation *compilation, uint32_t input, Figure figure) {
    if (!compilation || compilation->input != input)
        return false;
    const int64_t *known = compilation->size.figures;
    return known[FIGURE_INSTRUCTIONS] < 0 &&
           (figure == FIGURE_INSTRUCTIONS || known[FIGURE_STACK_BYTES] < 0);
}

static Compilation *compilation_for(Study *study, SizedFunction *function,
                                    const RemarkRecord *record, Figure figure) {
    if (continues(function->last, record->input, figure))
        return function->last;
    Compilation *fresh = ARENA_NEW(&study->arena, Compilation, 1);
    *fresh = (Compilation){function_size_unknown(), study_remark(study, record->remark)->location,
                           record->input};
    if (function->last)
        function->last->next = fresh;
    else
        function->first = fresh;
    function->last = fresh;
    return fresh;
}

static void note_figure(Study *study, const RemarkRecord *record, Figure figure) {
    enum { FIGURE_MOST = INT32_MAX };
    const Remark *remark = study_remark(study, record->remark);
    SizedFunction **function = &remark_cache(study)->function_sizes[remark->symbol];
    if (!*function) {
        *function = ARENA_NEW(&study->arena, SizedFunction, 1);
        (*function)->highest = function_size_unknown();
    }
    Compilation *compilation = compilation_for(study, *function, record, figure);
    FunctionSize *size = &compilation->size;
    int64_t value = 0;
    bool is_given = remark_number(study, record->remark, figures[figure].key, &value);
    if (figures[figure].is_per_allocator)
        value = MAX(size->figures[figure], 0) + MAX(MIN(value, FIGURE_MOST), 0);
    else if (is_given)
        compilation->start = remark->location;
    else
        return;
    if (value > size->figures[figure]) {
        size->figures[figure] = value;
        size->sources[figure] = record->remark;
    }
    function_size_cover(&(*function)->highest, size);
}

static void find_sizes(Study *study) {
    const Run *run = study->run;
    remark_cache(study)->function_sizes =
        ARENA_NEW(&study->arena, SizedFunction *, interner_count(&run->strings));
    StringId names[FIGURE_COUNT];
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++)
        names[figure] = run_find(run, figures[figure].name);
    ARRAY_EACH(record, run_remarks(run)->sizes)
        for (Figure figure = 0; figure < FIGURE_COUNT; figure++)
            if (study_remark(study, record->remark)->name == names[figure] &&
                remark_has_function(study, record->remark))
                note_figure(study, record, figure);
}

static const SizedFunction *sized_function(Study *study, StringId symbol) {
    if (!remark_cache(study)->function_sizes)
        find_sizes(study);
    return remark_cache(study)->function_sizes[symbol];
}

const FunctionSize *function_size(Study *study, StringId symbol) {
    const SizedFunction *function = sized_function(study, symbol);
    return function ? &function->highest : NULL;
}

const Compilation *function_compilations(Study *study, StringId symbol) {
    const SizedFunction *function = sized_function(study, symbol);
    return function ? function->first : NULL;
}

StringId function_home(Study *study, RemarkId id) {
    const Remark *remark = study_remark(study, id);
    const Compilation *first = function_compilations(study, remark->symbol), *found = first;
    for (const Compilation *each = first; each && first->next; each = each->next) {
        if (each->start.file == remark->location.file)
            return each->start.file;
        if (each->input == study_tally(study, id)->input)
            found = each;
    }
    return found ? found->start.file : NO_ID;
}

FunctionSize function_size_at_home(Study *study, StringId symbol, StringId home) {
    FunctionSize size = function_size_unknown();
    for (const Compilation *each = function_compilations(study, symbol); each; each = each->next)
        if (each->start.file == home)
            function_size_cover(&size, &each->size);
    return size;
}
