#include "regexps/views/caller_cells.h"

#include "base/path.h"

static const RegexpCaller *first_caller(const Study *study, Text pattern) {
    return regexp_callers_find(&run_regexps(study->run)->callers, pattern);
}

CallerCells caller_cells(Arena *arena, const Study *study, Text pattern) {
    const RegexpCaller *first = first_caller(study, pattern);
    CallerCells cells = {CELL_UNKNOWN, CELL_UNKNOWN};
    if (!first)
        return cells;
    Buffer flags = {0};
    for (const RegexpCaller *caller = first; caller;
         caller = regexp_callers_at(&run_regexps(study->run)->callers, caller->next))
        buffer_printf(&flags, "%s%s", caller == first ? "" : ",",
                      run_text(study->run, caller->flags).data);
    cells.flags = cell_text(arena_keep(arena, &flags));
    if (first->file != NO_ID)
        cells.caller = cell_text(
            arena_printf(arena, "%s:%u", run_text(study->run, first->file).data, first->line));
    return cells;
}

Text caller_short_name(Text caller) {
    size_t folder = text_find_last(caller, "node_modules/");
    if (folder == TEXT_NOT_FOUND)
        return path_ending(caller, 1);
    return text_from(caller, folder + strlen("node_modules/"));
}

SourcePlace caller_place(Study *study, Text pattern) {
    const RegexpCaller *caller = first_caller(study, pattern);
    if (!caller || caller->file == NO_ID)
        return (SourcePlace){0};
    return (SourcePlace){study_source(study, run_text(study->run, caller->file), caller->input),
                         caller->line, caller->column};
}

void caller_place_finding(Finding *finding, Study *study, Text pattern) {
    const RegexpCaller *caller = first_caller(study, pattern);
    if (!caller || caller->file == NO_ID)
        return;
    finding->study = study;
    finding->file = run_text(study->run, caller->file);
    finding->line = caller->line;
    finding->column = caller->column;
    finding->input = caller->input;
}
