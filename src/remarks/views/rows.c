#include "remarks/views/rows.h"

#include "base/demangle.h"
#include "base/path.h"
#include "remarks/analysis/advice.h"
#include "remarks/analysis/glossary.h"
#include "remarks/analysis/own_code.h"

const char remarks_how_to_capture[] =
    "No optimization remarks are loaded. To capture them:\n"
    "  clang -O2 -g -fsave-optimization-record -c x.c\n"
    "  gcc -O3 -fsave-optimization-record -c x.c\n"
    "  RUSTC_BOOTSTRAP=1 rustc -O -g -Ccodegen-units=1 -Cremark=all -Zremark-dir=r x.rs";

bool remarks_exist(const Run *run) {
    return remark_count(run_remarks(run)) > 0;
}

RemarkList remarks_select_unordered(Table *table, const Scope *scope) {
    if (scope->facts || scope->hide_noise)
        return remarks_select(table, scope);
    uint32_t count = remark_count(run_remarks(scope->study->run));
    RemarkId *ids = ARENA_NEW(&table->arena, RemarkId, count);
    for (RemarkId id = 0; id < count; id++)
        ids[id] = id;
    return (RemarkList){scope->study, ids, count};
}

RemarkList remarks_select(Table *table, const Scope *scope) {
    RemarkList all = {scope->study, remarks_in_source_order(scope->study),
                      remark_count(run_remarks(scope->study->run))};
    if (!scope->facts && !scope->hide_noise)
        return all;
    RemarkId *ids = ARENA_NEW(&table->arena, RemarkId, all.count);
    size_t count = 0;
    for (Row fact = 0; fact < all.count && !cancel_at_step(scope->cancel, fact); fact++) {
        remarks_expect(&all, fact);
        if (!scope_has_fact(scope, fact))
            continue;
        if (scope->hide_noise && remark_is_noise(scope->study, all.ids[fact]))
            table->noise_hidden++;
        else
            ids[count++] = all.ids[fact];
    }
    return (RemarkList){scope->study, ids, count};
}

void remarks_rank_by_hotness(Table *table, const Study *study) {
    bool has_profile = run_remarks(study->run)->has_hotness;
    size_t hotness = table_column(table, "hotness"), heat = table_column(table, "heat");
    view_show_if(table, hotness, has_profile);
    view_show_if(table, heat, has_profile && !run_timing(study->run));
    if (has_profile)
        table->order = (SortOrder){heat, true};
    if (has_profile && run_remarks(study->run)->highest_hotness == 0)
        table->order.column = hotness;
    time_rank_table(table, study->run);
}

Cell remark_place_cell(Study *study, RemarkId id, PlacePart part) {
    const Remark *remark = study_remark(study, id);
    bool located = remark->location.file != NO_ID;
    if ((part == PLACE_SYMBOL || part == PLACE_FUNCTION) && !remark_has_function(study, id))
        return CELL_UNKNOWN;
    switch (part) {
    case PLACE_SYMBOL: return cell_text(run_text(study->run, remark->symbol));
    case PLACE_FUNCTION: return cell_text(study_readable(study, remark->symbol));
    case PLACE_FILE: return cell_text(run_text(study->run, remark->location.file));
    case PLACE_LINE: return located ? cell_count(remark->location.line) : CELL_UNKNOWN;
    default: return located ? cell_count(remark->location.column) : CELL_UNKNOWN;
    }
}

/* In a record, an empty pass is as the compiler wrote it. */
Cell remark_pass_cell(const Study *study, RemarkId id) {
    Text pass = run_text(study->run, study_remark(study, id)->pass);
    const Input *input = remark_input(study, id);
    return !pass.length && input_is_build_log(input) ? CELL_UNKNOWN : cell_text(pass);
}

Cell remark_heat_cell(const Study *study, int64_t hotness) {
    return hotness < 0 ? CELL_UNKNOWN
                       : cell_percent((uint64_t)hotness,
                                      (uint64_t)run_remarks(study->run)->highest_hotness);
}

Tone remark_tone(Study *study, RemarkId id) {
    static const Tone tones[OUTCOME_COUNT] = {TONE_GOOD, TONE_BAD, TONE_PLAIN};
    return tones[remark_outcome(study, id)];
}

const char *remark_mark(Study *study, RemarkId id) {
    static const char *const marks[OUTCOME_COUNT] = {"✓", "✗", "●"};
    return marks[remark_outcome(study, id)];
}

size_t remark_texts(Study *study, RemarkId id, Text texts[static TABLE_EXTRA_TEXTS]) {
    const Remark *remark = study_remark(study, id);
    const StringId strings[] = {remark->kind, remark->pass, remark->name, remark->symbol,
                                remark->location.file};
    size_t count = 0;
    for (; count < COUNT_OF(strings); count++)
        texts[count] = run_text(study->run, strings[count]);
    texts[count++] = study_readable(study, remark->symbol);
    texts[count++] = remark_message(study, id);
    return count + remark_mangled_arguments(study, id, texts + count, TABLE_EXTRA_TEXTS - count);
}

size_t remark_mangled_arguments(const Study *study, RemarkId id, Text *texts, size_t most) {
    enum { LOOKED_AT = 6 }; /* a message names its functions first */
    const RemarkIndex *index = run_remarks(study->run);
    uint32_t list = study_remark(study, id)->arguments;
    size_t count = 0;
    for (size_t i = 0; i < MIN(remark_list_length(index, list), LOOKED_AT) && count < most; i++) {
        texts[count] = run_text(study->run, remark_list_at(index, list, i)->value);
        count += symbol_is_mangled(texts[count]);
    }
    return count;
}

void remark_add_message_line(Study *study, RemarkId id, Buffer *out) {
    const char *separator = "";
    for (Text rest = remark_message(study, id); rest.length;) {
        Text line = text_trim(text_take_field(&rest, "\n"));
        if (!line.length)
            continue;
        buffer_add_string(out, separator);
        buffer_add(out, line);
        separator = text_ends(line, ":") || text_ends(line, ".") ? " " : "; ";
    }
}

void remark_explain(Study *study, RemarkId id, Detail *detail) {
    Buffer message = {0};
    buffer_printf(&message, "%s ", remark_mark(study, id));
    remark_add_message_line(study, id, &message);
    detail_add(detail, remark_tone(study, id), "", buffer_text(&message));
    buffer_free(&message);
    Text meaning = glossary_meaning(study, id);
    if (meaning.length)
        detail_add(detail, TONE_PLAIN, "", meaning);
}

SourcePlace remark_place_at(Study *study, RemarkId id, Location at) {
    if (at.file == NO_ID)
        return (SourcePlace){0};
    return (SourcePlace){remark_file_source(study, at.file, id), at.line, at.column};
}

SourcePlace remark_place(Study *study, RemarkId id) {
    return remark_place_at(study, id, study_remark(study, id)->location);
}

void remark_add_rule(const Study *study, RemarkId id, Buffer *out) {
    const Remark *remark = study_remark(study, id);
    buffer_printf(out, "%s/%s", run_text(study->run, remark->pass).data,
                  run_text(study->run, remark->name).data);
}

static void add_location(Buffer *out, const Study *study, Location at) {
    path_add_tidy(out, run_text(study->run, at.file));
    path_add_position(out, at.line, at.column);
}

static void describe_arguments(Study *study, RemarkId id, Detail *detail) {
    const RemarkIndex *index = run_remarks(study->run);
    uint32_t list = study_remark(study, id)->arguments;
    Buffer words = {0};
    for (size_t i = 0; i < remark_list_length(index, list); i++) {
        const Argument *argument = remark_list_at(index, list, i);
        if (argument->role == ARGUMENT_MESSAGE && argument->location.file == NO_ID)
            continue;
        buffer_set(&words, study_readable(study, argument->value));
        if (argument->location.file != NO_ID) {
            buffer_add_string(&words, " at ");
            add_location(&words, study, argument->location);
        }
        detail_add_field(detail, run_text(study->run, argument->key), buffer_text(&words));
    }
    buffer_free(&words);
}

void remark_describe(Study *study, RemarkId id, Detail *detail) {
    const Run *run = study->run;
    const Remark *remark = study_remark(study, id);
    const RemarkTally *tally = study_tally(study, id);
    detail->complete = true;
    remark_explain(study, id, detail);
    detail_add_advice(detail, advice_for_remark(study, id));
    Buffer words = {0};
    remark_add_rule(study, id, &words);
    detail_add_field(detail, run_text(run, remark->kind), buffer_text(&words));
    if (remark_has_function(study, id))
        detail_add_field(detail, TEXT("In"), study_readable(study, remark->symbol));
    if (remark->location.file != NO_ID) {
        buffer_clear(&words);
        add_location(&words, study, remark->location);
        detail_add_field(detail, TEXT("At"), buffer_text(&words));
    }
    detail_add_count(detail, "Records", tally->records);
    if (tally->hotness != HOTNESS_UNKNOWN)
        detail_add_count(detail, "Hotness", (uint64_t)tally->hotness);
    buffer_free(&words);
    describe_arguments(study, id, detail);
}

Link source_link(Arena *arena, Text file, uint32_t line, Text input) {
    if (!file.data)
        return (Link){0};
    Buffer focus = {0};
    buffer_printf(&focus, "%u:%zu:", line, input.length);
    buffer_add(&focus, input);
    buffer_add(&focus, file);
    return (Link){.view = source_view.name,
                  .title = arena_copy(arena, path_ending(file, 1)),
                  .selection.focus = arena_keep(arena, &focus),
                  .one_sided = true};
}

static void add_source_link(Study *study, RemarkId id, Location at, Buffer *label, Links *links) {
    Link link = source_link(&links->arena, run_text(study->run, at.file), at.line,
                            run_input_path(study->run, study_tally(study, id)->input));
    if (link.view) {
        Buffer offer = {0};
        buffer_add(&offer, link.title);
        path_add_position(&offer, at.line, at.column);
        buffer_printf(&offer, "  %s", buffer_string(label));
        link.offer = arena_keep(&links->arena, &offer);
        links_add(links, link);
    }
    buffer_free(label);
}

void remark_add_link_to(Study *study, RemarkId id, Location at, const char *label, Links *links) {
    Buffer words = {0};
    buffer_add_string(&words, label);
    add_source_link(study, id, at, &words, links);
}

void remark_add_place_link(Study *study, RemarkId id, const char *label, Links *links) {
    remark_add_link_to(study, id, study_remark(study, id)->location, label, links);
}

void remark_add_argument_links(Study *study, RemarkId id, Links *links) {
    const RemarkIndex *index = run_remarks(study->run);
    const Remark *remark = study_remark(study, id);
    for (size_t i = 0; i < remark_list_length(index, remark->arguments); i++) {
        const Argument *argument = remark_list_at(index, remark->arguments, i);
        if (argument->location.file == NO_ID)
            continue;
        Buffer label = {0};
        buffer_printf(&label, "%s: ", run_text(study->run, argument->key).data);
        buffer_add(&label, study_readable(study, argument->value));
        add_source_link(study, id, argument->location, &label, links);
    }
    Text function = study_readable(study, remark->symbol);
    if (function.length)
        links_add(links,
                  (Link){.view = remarks_view.name,
                         .title = function,
                         .offer = arena_printf(&links->arena, "All remarks of %s", function.data),
                         .selection.where = link_where(links, "symbol",
                                                       remark_place_cell(study, id, PLACE_SYMBOL)),
                         .secondary = true});
}

void remark_add_links(Study *study, RemarkId id, Links *links) {
    remark_add_place_link(study, id, "this remark", links);
    remark_add_argument_links(study, id, links);
}
