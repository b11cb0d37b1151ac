/* What the JIT views share: their first columns, pairing by position, and links between them. */
#ifndef OPTSCOPE_PYPY_VIEWS_JIT_ROWS_H
#define OPTSCOPE_PYPY_VIEWS_JIT_ROWS_H

#include "profile/timing.h"
#include "pypy/analysis/jit_places.h"
#include "pypy/views/views.h"

#define JIT_INPUT_COLUMN(priority)                                                                 \
    {                                                                                              \
        .name = "input", .heading = "Input", .help = "The log", .unit = UNIT_PATH,                 \
        .role = ROLE_KEY, .rank = (priority), .width = 10                                          \
    }
#define JIT_PROCESS_COLUMN(priority)                                                               \
    {                                                                                              \
        .name = "process", .heading = "#",                                                         \
        .help = "Which process of the run, from 1; they are never added up", .unit = UNIT_PLAIN,   \
        .role = ROLE_DESCRIPTION, .rank = (priority)                                               \
    }
#define JIT_FUNCTION_COLUMN(words, priority)                                                       \
    {                                                                                              \
        .name = "function", .heading = "Function", .help = (words), .unit = UNIT_TEXT,             \
        .role = ROLE_KEY, .rank = (priority), .width = 14                                          \
    }
#define JIT_FILE_COLUMN(priority)                                                                  \
    {                                                                                              \
        .name = "file", .heading = "File", .help = "The function's file", .unit = UNIT_PATH,       \
        .role = ROLE_KEY, .rank = (priority), .width = 10, .show_both_sides = true                 \
    }
#define JIT_LINE_COLUMN(priority)                                                                  \
    {                                                                                              \
        .name = "line", .heading = "Line", .help = "The line; PyPy2 does not log it",              \
        .unit = UNIT_PLAIN, .role = ROLE_KEY, .rank = (priority), .show_both_sides = true          \
    }
#define JIT_OFFSET_COLUMN(its_role)                                                                \
    {                                                                                              \
        .name = "offset", .heading = "Offset", .help = "The bytecode's offset in its function",    \
        .unit = UNIT_PLAIN, .role = (its_role)                                                     \
    }

#define JIT_CALLER_COLUMN                                                                          \
    {                                                                                              \
        .name = "caller", .heading = "Caller",                                                     \
        .help = "Inside a built-in or a regexp: the Python code that it runs or is run from",      \
        .unit = UNIT_TEXT, .role = ROLE_DESCRIPTION                                                \
    }

#define JIT_TIME_COLUMN(words)                                                                     \
    {                                                                                              \
        .name = "time_percent", .heading = "Time", .help = (words), .unit = UNIT_PERCENT,          \
        .role = ROLE_SHARE, .rank = 1, .is_heat = true, .null = NULL_IS_UNRECORDED                 \
    }

#define JIT_HOW_TO_CAPTURE(missing) missing " To capture it:\n  " JIT_LOG_SETTING " pypy3 app.py"
/* The fields of a View that is made from traces. */
#define JIT_TRACE_VIEW                                                                             \
    .has_data = jit_has_traces, .count_repeats = jit_count_repeats,                                \
    .how_to_capture = JIT_HOW_TO_CAPTURE("No PyPy log with jit-log-opt is loaded.")

bool jit_has_traces(const Run *run);
bool jit_has_attempts(const Run *run);
/* A view with a focus shows one loop of one process, and so has no repeats. */
size_t jit_count_repeats(const Scope *scope);

Cell jit_input_cell(const Run *run, uint32_t log);
/* Null for a negative value. */
Cell jit_percent_cell(double percent);
/* These are null for a log without samples. The share is of the recording that has the log's. */
Cell jit_samples_cell(const Run *run, uint32_t log, Time time);
Cell jit_time_cell(const Run *run, uint32_t log, Time time);
/* For a view with the columns samples and time_percent: shows them if the run has JIT time, and
 * returns whether it has. */
bool jit_show_time(Table *table, const Run *run);
/* The same, and then opens the view by time. */
void jit_rank_by_time(Table *table, const Scope *scope);
/* Ends a row's detail, with its log if there are several. */
void jit_end_detail(Detail *detail, const Run *run, uint32_t log);
/* Keeps a gate from passing on counts that are unknown. */
void jit_note_missing_counts(Table *table, const Run *run);
/* Lets a filter name other values than the column's choices, if this PyPy wrote any. */
void jit_extend_choices(Table *table, size_t column);
/* Shows the columns that tell the processes apart, where there are several. */
void jit_show_processes(Table *table, const Run *run, size_t input_column, size_t process_column);

/* Processes pair in order, unless they are repeats. */
void jit_key_add_process(Buffer *key, const Run *run, uint32_t process);
/* Adds a term that keeps the process's rows, unless those are merged with other repeats'. */
void jit_filter_add_process(Buffer *filter, const Run *run, uint32_t log);
/* For a row that stands for a whole line: the place without its bytecode, if it has a line. */
JitLocation jit_whole_line(Study *study, PlaceId place);
/* Adds to a pairing key what of a place matters in this round, which is less each time, down to the
 * function's name. Returns false after the last round. */
bool jit_key_add_place(Buffer *key, const JitLocation *at, unsigned round);

SourcePlace jit_source_place(Study *study, uint32_t log, PlaceId place);
/* The line's text without its indent; empty if it is not to be had. */
Text jit_source_text(Study *study, uint32_t log, PlaceId place);
/* The function's name, without the long lists that follow the name of a built-in loop. */
Text jit_short_name(const JitLocation *at);
/* Adds "function (file.py:12)". */
void jit_add_place(Buffer *out, Study *study, PlaceId place);
/* The same, in the arena. */
const char *jit_place_words(Arena *arena, Study *study, PlaceId place);
/* "function:12", in the arena. */
Text jit_place_title(Arena *arena, Study *study, PlaceId place);

/* A filter that finds this row of jit-loops, in the arena. */
Text jit_loop_cursor(Arena *arena, Study *study, uint32_t loop);
/* To the loop's operations. Its text is in the arena. */
Link jit_link_to_ops(Arena *arena, Study *study, uint32_t loop);
/* Likewise, with the cursor on the guard from which the bridge leaves. */
Link jit_link_to_guard(Arena *arena, Study *study, uint32_t bridge);
/* Likewise, with the cursor on a line: in the loop's body, if it has one. */
Link jit_link_to_line(Arena *arena, Study *study, uint32_t loop, PlaceId place);
/* A cursor for such a link, on the operations in that trace that have the line's time. */
Text jit_hot_line_cursor(Arena *arena, Study *study, uint32_t trace, PlaceId place);
/* To the annotated source, with the cursor on the place's line. */
Link jit_link_to_source(Arena *arena, Study *study, PlaceId place);
/* "loop 3", "entry 4" or "bridge 12", in the arena. */
Text jit_trace_name(Arena *arena, Study *study, uint32_t trace);

#endif
