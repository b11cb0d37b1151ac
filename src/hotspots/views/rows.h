/* What the views of the Time tab share. */
#ifndef OPTSCOPE_HOTSPOTS_VIEWS_ROWS_H
#define OPTSCOPE_HOTSPOTS_VIEWS_ROWS_H

#include "hotspots/places.h"
#include "hotspots/views/views.h"
#include "profile/repeats.h"

#define BINARY_COLUMN(kind, priority)                                                              \
    {                                                                                              \
        .name = "binary", .heading = "Binary", .unit = UNIT_PATH, .role = (kind),                  \
        .help = "The program or library, or a name in brackets for code that has no file",         \
        .rank = (priority), .width = 12                                                            \
    }
#define PROFILED_SYMBOL_COLUMN                                                                     \
    {                                                                                              \
        .name = "symbol", .heading = "Symbol", .unit = UNIT_TEXT, .role = ROLE_KEY,                \
        .help = "The function, with its clones; null for code that has no symbols",                \
        .filter_alias = "function"                                                                 \
    }
#define PROFILED_FUNCTION_COLUMN(priority)                                                         \
    {                                                                                              \
        .name = "function", .heading = "Function", .help = "The function, demangled",              \
        .unit = UNIT_SYMBOL, .role = ROLE_DESCRIPTION, .rank = (priority), .width = 22,            \
        .filter_alias = "symbol"                                                                   \
    }
#define CODE_FILE_COLUMN(kind, priority, words)                                                    \
    {                                                                                              \
        .name = "file", .heading = "File", .help = (words), .unit = UNIT_PATH, .role = (kind),     \
        .rank = (priority), .width = 12                                                            \
    }
#define CODE_LINE_COLUMN(kind, priority)                                                           \
    {                                                                                              \
        .name = "line", .heading = "Line",                                                         \
        .help = "The source line; 0 for code that the compiler gave none", .unit = UNIT_PLAIN,     \
        .role = (kind), .rank = (priority), .show_both_sides = true                                \
    }
#define SHARE_COLUMN(words)                                                                        \
    {                                                                                              \
        .name = "time_percent", .heading = "Time", .help = (words), .unit = UNIT_PERCENT,          \
        .role = ROLE_SHARE, .rank = 1, .is_heat = true, .null = NULL_IS_UNRECORDED                 \
    }
#define TIME_BAR_COLUMN(priority)                                                                  \
    {                                                                                              \
        .heading = "", .unit = UNIT_BAR, .role = ROLE_SHARE, .rank = (priority),                   \
        .shown = SHOWN_ON_SCREEN                                                                   \
    }

/* The members of a View that needs only a profile. */
#define PROFILE_VIEW .has_data = profile_exists, .how_to_capture = profile_how_to_capture

extern const char profile_how_to_capture[];
bool profile_exists(const Run *run);

Cell code_file_cell(const Run *run, CodePlace place);
Cell code_line_cell(CodePlace place);
Cell time_bar_cell(Time time, double most_weight);
/* Such as "1,562 samples of cpu-clock". */
Text time_summary(Arena *arena, const Run *run, Time time);
/* Adds what tells a function in another build too. */
void function_add_key(Buffer *key, Study *study, uint32_t function_id);

#endif
