/* What the views of remarks share: choosing remarks by scope, and a single remark's row. */
#ifndef OPTSCOPE_REMARKS_VIEWS_ROWS_H
#define OPTSCOPE_REMARKS_VIEWS_ROWS_H

#include "remarks/analysis/facts.h"
#include "remarks/analysis/pairing.h"
#include "remarks/analysis/times.h"
#include "remarks/views/views.h"

#define SYMBOL_COLUMN                                                                              \
    {                                                                                              \
        .name = "symbol", .heading = "Symbol", .help = "The function as the compiler names it",    \
        .unit = UNIT_TEXT, .role = ROLE_KEY, .filter_alias = "function"                            \
    }
#define FUNCTION_COLUMN(priority)                                                                  \
    {                                                                                              \
        .name = "function", .heading = "Function", .help = "The function, demangled",              \
        .unit = UNIT_SYMBOL, .role = ROLE_DESCRIPTION, .rank = (priority), .width = 12,            \
        .filter_alias = "symbol"                                                                   \
    }
#define FILE_COLUMN(priority)                                                                      \
    {                                                                                              \
        .name = "file", .heading = "File", .help = "The source file; null without a location",     \
        .unit = UNIT_PATH, .role = ROLE_KEY, .rank = (priority), .width = 10,                      \
        .show_both_sides = true                                                                    \
    }
#define LINE_COLUMN(priority)                                                                      \
    {                                                                                              \
        .name = "line", .heading = "Line", .help = "The source line; 0 if the compiler lost it",   \
        .unit = UNIT_PLAIN, .role = ROLE_KEY, .rank = (priority), .show_both_sides = true          \
    }
#define COLUMN_COLUMN(priority)                                                                    \
    {                                                                                              \
        .name = "column", .heading = "Col", .help = "The source column", .unit = UNIT_PLAIN,       \
        .role = ROLE_KEY, .rank = (priority)                                                       \
    }
#define HOTNESS_COLUMN(priority)                                                                   \
    {                                                                                              \
        .name = "hotness", .heading = "Hotness",                                                   \
        .help = "The profile's execution count; null without a profile", .unit = UNIT_COUNT,       \
        .role = ROLE_MEASURE, .rank = (priority), .null = NULL_IS_UNRECORDED                       \
    }
#define HEAT_COLUMN(priority)                                                                      \
    {                                                                                              \
        .name = "heat", .heading = "Heat", .help = "Hotness as a share of the hottest remark's",   \
        .unit = UNIT_PERCENT, .role = ROLE_RATE, .rank = (priority), .shown = SHOWN_ON_SCREEN      \
    }

/* Samples differ by chance, so they never make a row `changed`. */
#define REMARK_SAMPLES_COLUMN SAMPLES_COLUMN(6, ROLE_SHARE)
#define REMARK_TIME_COLUMN TIME_COLUMN(1)

/* The members of a View that all views of remarks have alike. */
#define REMARK_VIEW                                                                                \
    .facts = &remarks_view, .has_data = remarks_exist, .how_to_capture = remarks_how_to_capture

/* A figure such as an instruction count, and no optimization that was made or missed. */
static inline bool remark_is_bookkeeping(Study *study, RemarkId id) {
    return remark_outcome(study, id) == OUTCOME_ANALYSIS &&
           (study_tally(study, id)->routine || remark_is_about_function(study, id));
}

extern const char remarks_how_to_capture[];
bool remarks_exist(const Run *run);

/* The scope's remarks, in the table's arena. Hidden noise is counted in the table. */
RemarkList remarks_select(Table *table, const Scope *scope);
/* The same in any fixed order, which spares sorting them where they are only counted. */
RemarkList remarks_select_unordered(Table *table, const Scope *scope);
/* Shows hotness and time only if they are known, and opens by time, or else by hotness. */
void remarks_rank_by_hotness(Table *table, const Study *study);

typedef enum { PLACE_SYMBOL, PLACE_FUNCTION, PLACE_FILE, PLACE_LINE, PLACE_COLUMN } PlacePart;

Cell remark_place_cell(Study *study, RemarkId id, PlacePart part);
Cell remark_pass_cell(const Study *study, RemarkId id);
Cell remark_heat_cell(const Study *study, int64_t hotness);
Tone remark_tone(Study *study, RemarkId id);
/* A sign for the outcome. */
const char *remark_mark(Study *study, RemarkId id);
size_t remark_texts(Study *study, RemarkId id, Text texts[static TABLE_EXTRA_TEXTS]);

/* The symbols that its message shows demangled; returns how many. */
size_t remark_mangled_arguments(const Study *study, RemarkId id, Text *texts, size_t most);

/* Adds its message with the lines joined. */
void remark_add_message_line(Study *study, RemarkId id, Buffer *out);
/* Its message, and what the glossary says of it. */
void remark_explain(Study *study, RemarkId id, Detail *detail);
SourcePlace remark_place(Study *study, RemarkId id);
/* For another place that goes with the remark. */
SourcePlace remark_place_at(Study *study, RemarkId id, Location at);
void remark_add_rule(const Study *study, RemarkId id, Buffer *out);
void remark_describe(Study *study, RemarkId id, Detail *detail);

/* The annotated source at a place; it names no view if there is no place. `input` is the path
 * of the records that name the file. */
Link source_link(Arena *arena, Text file, uint32_t line, Text input);
void remark_add_link_to(Study *study, RemarkId id, Location at, const char *label, Links *links);
void remark_add_place_link(Study *study, RemarkId id, const char *label, Links *links);
/* To the places that its arguments point to, and to its function. */
void remark_add_argument_links(Study *study, RemarkId id, Links *links);
void remark_add_links(Study *study, RemarkId id, Links *links);

#endif
