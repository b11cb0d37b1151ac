#include "hotspots/places.h"

#include "base/demangle.h"
#include "base/path.h"
#include "hotspots/views/views.h"
#include "remarks/analysis/own_code.h"
#include "remarks/analysis/times.h"
#include "remarks/views/rows.h"
#include "table/filter.h"

#include <inttypes.h>

void timed_function_add_name(Buffer *out, Study *study, const TimedFunction *function) {
    Text binary = path_ending(run_text(study->run, function->binary), 1);
    if (function->symbol != NO_ID)
        buffer_add(out, study_readable(study, function->symbol));
    else if (text_starts(binary, "["))
        buffer_add(out, binary);
    else
        buffer_printf(out, "[unnamed code in %.*s]", TEXT_ARGS(binary));
}

/* Leaves out what stands in brackets of any kind. */
static void add_without_brackets(Buffer *out, Text name) {
    size_t depth = 0;
    for (size_t i = 0; i < name.length; i++) {
        bool is_arrow = name.data[i] == '>' && i && name.data[i - 1] == '-';
        if (strchr("<([", name.data[i]))
            depth++;
        else if (strchr(">)]", name.data[i]) && depth && !is_arrow)
            depth--;
        else if (!depth)
            buffer_add_char(out, name.data[i]);
    }
}

/* Rust writes a method as <Type>::name, or as <Type as Trait>::name. */
static void add_rust_type(Buffer *out, Text name) {
    if (text_take(&name, "<"))
        buffer_add(out, text_head(name, strcspn(name.data, "<> ")));
}

static Text take_last_part(Text *path) {
    size_t start = text_find_last(*path, "::");
    Text last = start == TEXT_NOT_FOUND ? *path : text_from(*path, start + 2);
    *path = text_head(*path, start == TEXT_NOT_FOUND ? 0 : start);
    text_take_end(path, "::");
    return last;
}

/* What stands before a template's name is its return type, and what follows a method's is
 * `const`. */
static Text path_in(Text bare) {
    text_take_end(&bare, " const");
    text_take_end(&bare, "::");
    size_t space = text_find_last(bare, " ");
    return space == TEXT_NOT_FOUND ? bare : text_from(bare, space + 1);
}

/* Where the word "operator" starts, if it is in the function's own name and not in an argument. */
static size_t find_operator(Text name) {
    size_t depth = 0;
    for (size_t i = 0; i < name.length; i++) {
        bool starts_word = !i || !char_is_word(name.data[i - 1]);
        Text rest = text_from(name, i);
        if (!depth && starts_word && text_is(text_take_while(&rest, char_is_word), "operator"))
            return i;
        if (strchr("<(", name.data[i]))
            depth++;
        else if (strchr(">)", name.data[i]) && depth)
            depth--;
    }
    return TEXT_NOT_FOUND;
}

static Text operator_name(Text rest) {
    return text_starts(rest, "operator()")
               ? TEXT("operator()")
               : text_head(rest, MIN(text_find(rest, "("), text_find(rest, " <")));
}

void symbol_add_spoken(Buffer *out, Study *study, StringId symbol) {
    Text whole = study_readable(study, symbol);
    if (!symbol_is_mangled(run_text(study->run, symbol))) {
        size_t arguments = text_find(whole, "<");
        buffer_add(out, arguments ? text_head(whole, arguments) : whole);
        return;
    }
    size_t keyword = find_operator(whole);
    Buffer bare = {0};
    add_rust_type(&bare, whole);
    add_without_brackets(&bare, text_head(whole, keyword));
    Text path = path_in(buffer_text(&bare));
    Text name = keyword == TEXT_NOT_FOUND ? take_last_part(&path)
                                          : operator_name(text_from(whole, keyword));
    Text scope = take_last_part(&path);
    text_take(&scope, "basic_");
    text_take(&name, "basic_");
    if (scope.length && !text_starts(scope, "__") && !text_equal(scope, name))
        buffer_printf(out, "%.*s::", TEXT_ARGS(scope));
    buffer_add(out, name.length ? name : whole);
    buffer_free(&bare);
}

/* Compilers give a function without a name one of their own. */
static void add_subject_name(Buffer *out, Study *study, StringId symbol) {
    Buffer spoken = {0};
    symbol_add_spoken(&spoken, study, symbol);
    Text name = buffer_text(&spoken);
    if (text_is(name, "operator()"))
        buffer_add_string(out, "a lambda");
    else if (text_starts(name, "{closure"))
        buffer_add_string(out, "a closure");
    else
        buffer_add(out, name);
    buffer_free(&spoken);
}

void frame_add_subject(Buffer *out, Study *study, uint32_t id, const OwnFrame *frame) {
    const TimedFunction *function = &run_timing(study->run)->functions.items[id];
    if (frame->is_own && frame->function != function->symbol) {
        add_subject_name(out, study, frame->function);
        if (symbol_is_librarys(study, function->symbol))
            return;
        buffer_add_string(out, ", in ");
    }
    if (function->symbol == NO_ID)
        timed_function_add_name(out, study, function);
    else
        symbol_add_spoken(out, study, function->symbol);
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

Text code_file_name(const Run *run, StringId file) {
    const CodeFiles *files = &run_profile(run)->files;
    uint32_t id = KEYSET_FIND(&files->paths, file);
    return run_text(run, id < files->names.count ? files->names.items[id] : file);
}

static uint32_t input_of(const Run *run, uint32_t function) {
    return run_timing(run)->functions.items[function].input;
}

/* The remarks' name for the file, or else the profile's. */
static Text name_in_remarks(Study *study, uint32_t function, StringId file) {
    StringId named = remark_file_of_code(study, function, file);
    return run_text(study->run, named == NO_ID ? file : named);
}

static const SourceFile *checked_source(Study *study, uint32_t function, StringId file, Text name) {
    const SourceFile *found = study_source(study, name, input_of(study->run, function));
    if (!found->path || text_is(run_text(study->run, file), found->path))
        return found;
    /* By the profile's name, the remarks' own name for the same file would count as a rival. */
    return remark_check_source(study, name_in_remarks(study, function, file), found);
}

SourcePlace code_source_place(Study *study, uint32_t function, CodePlace place) {
    if (!place.line || place.file == NO_ID)
        return (SourcePlace){0};
    return (SourcePlace){
        checked_source(study, function, place.file, run_text(study->run, place.file)), place.line,
        place.column};
}

Text source_place_text(SourcePlace place) {
    return place.file && place.line && place.line <= place.file->line_count
               ? place.file->lines[place.line - 1]
               : TEXT("");
}

void finding_place_code(Findings *findings, Finding *finding, Study *study, uint32_t function,
                        CodePlace place) {
    const Run *run = study->run;
    finding->where =
        path_ending(run_text(run, run_timing(run)->functions.items[function].binary), 1);
    if (!place.line || place.file == NO_ID)
        return;
    finding_place(findings, finding, study, code_file_name(run, place.file), place.line,
                  place.column, input_of(run, function));
    finding->source = code_source_place(study, function, place).file;
}

Link code_source_link(Study *study, uint32_t function, CodePlace place, Arena *arena) {
    const Run *run = study->run;
    if (!place.line || place.file == NO_ID)
        return (Link){0};
    const IdArray *remarks = &remark_times_of(study)->function_remarks[function];
    bool is_named_by_remarks =
        remarks->count && remark_file_of_code(study, function, place.file) != NO_ID;
    uint32_t input = is_named_by_remarks ? study_tally(study, remarks->items[0])->input
                                         : input_of(run, function);
    Link link = source_link(arena, name_in_remarks(study, function, place.file), place.line,
                            run_input_path(run, input));
    link.offer = TEXT("The annotated source");
    return link;
}

static Text title_of(Study *study, uint32_t function, Arena *arena) {
    Buffer title = {0};
    frame_add_subject(&title, study, function, &NO_OWN_FRAME);
    return arena_keep(arena, &title);
}

Text function_focus(const Run *run, uint32_t id, Arena *arena) {
    const TimedFunction *function = &run_timing(run)->functions.items[id];
    return arena_printf(arena, "%.*s\t%.*s", TEXT_ARGS(run_text(run, function->symbol)),
                        TEXT_ARGS(run_text(run, function->binary)));
}

bool function_has_focus(const Run *run, uint32_t id, Text focus) {
    const TimedFunction *function = &run_timing(run)->functions.items[id];
    Text symbol = text_take_field(&focus, "\t"), binary = text_take_field(&focus, "\t");
    return text_equal(symbol, run_text(run, function->symbol)) &&
           (symbol.length ||
            text_equal(path_ending(binary, 1), path_ending(run_text(run, function->binary), 1)));
}

Link assembly_link(Study *study, uint32_t id, uint32_t instruction, Arena *arena) {
    const Routine *routine = id == NO_ID ? NULL : &run_profile(study->run)->routines.items[id];
    if (!routine || !routine->instructions)
        return (Link){0};
    Text focus = function_focus(study->run, routine->function, arena);
    if (instruction != NO_ID)
        focus = arena_printf(arena, "%s\t%" PRIx64 "\t%u", focus.data, routine->start, instruction);
    return (Link){.view = assembly_view.name,
                  .title = title_of(study, routine->function, arena),
                  .offer = TEXT("Its machine code"),
                  .selection.focus = focus};
}

Link callers_link(Study *study, uint32_t function, Arena *arena) {
    if (!run_timing(study->run)->has_chains)
        return (Link){0};
    return (Link){.view = callers_view.name,
                  .title = title_of(study, function, arena),
                  .offer = TEXT("Who calls it"),
                  .selection.focus = function_focus(study->run, function, arena)};
}

void links_offer(Links *links, Link link) {
    link.secondary = links->list.count > 0;
    if (link.view)
        links_add(links, link);
}
