#include "hotspots/places.h"

#include "base/demangle.h"
#include "base/path.h"
#include "hotspots/views/views.h"
#include "remarks/analysis/own_code.h"
#include "remarks/analysis/times.h"
#include "table/filter.h"

void timed_function_add_name(Buffer *out, Study *study, const TimedFunction *function) {
    Text binary = path_ending(run_text(study->run, function->binary), 1);
    if (function->symbol != NO_ID)
        buffer_add(out, study_readable(study, function->symbol));
    else if (text_starts(binary, "["))
        buffer_add(out, binary);
    else
        buffer_printf(out, "[unnamed code in %.*s]", TEXT_ARGS(binary));
}

Link timed_function_link(Study *study, const TimedFunction *function, Arena *arena) {
    enum { TITLE_WIDTH = 32 };
    Buffer where = {0}, name = {0}, title = {0};
    filter_add_equal(&where, "symbol", cell_text(run_text(study->run, function->symbol)));
    if (function->symbol == NO_ID)
        filter_add_equal(&where, "binary", cell_text(run_text(study->run, function->binary)));
    timed_function_add_name(&name, study, function);
    symbol_add_shortened(&title, buffer_text(&name), TITLE_WIDTH);
    buffer_free(&name);
    return (Link){.view = lines_view.name,
                  .title = arena_keep(arena, &title),
                  .offer = TEXT("Its lines, by time"),
                  .selection.where = arena_keep(arena, &where)};
}

static uint32_t input_of(const Run *run, const TimedLine *line) {
    return run_timing(run)->functions.items[line->function].input;
}

static const SourceFile *checked_source(Study *study, const TimedLine *line, StringId name) {
    const Run *run = study->run;
    const SourceFile *found = study_source(study, run_text(run, name), input_of(run, line));
    if (!found->path || text_is(run_text(run, line->file), found->path))
        return found;
    /* By the profile's name, the remarks' own name for the same file would count as a rival. */
    StringId file = remark_times_of(study)->line_files[line - run_timing(run)->lines.items];
    return remark_check_source(study, run_text(run, file == NO_ID ? line->file : file), found);
}

const SourceFile *timed_line_source(Study *study, const TimedLine *line) {
    return checked_source(study, line, line->file);
}

void finding_place_line(Findings *findings, Finding *finding, Study *study, const TimedLine *line) {
    const Run *run = study->run;
    finding_place(findings, finding, study, run_text(run, line->name), line->line, 0,
                  input_of(run, line));
    if (finding->file.data)
        finding->source = checked_source(study, line, line->name);
}
