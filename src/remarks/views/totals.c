/* The views that count remarks by pass, by name, by file and by function. */
#include "remarks/views/groups.h"

static const Column pass_columns[] = {PASS_COLUMN(1), GROUP_MEASURES(1)};

static void build_passes(Table *table, const Scope *scope) {
    static const char *const of_hottest_line[] = {"hotness", "heat", "samples", "time_percent"};
    remark_groups_build(table, scope, GROUP_PASS, GROUP_NAME);
    if (!scope->browsing)
        return;
    /* Nearly every pass has a remark on the hottest line, so that tells no passes apart. */
    for (size_t i = 0; i < COUNT_OF(of_hottest_line); i++)
        table->columns[table_column(table, of_hottest_line[i])].shown = SHOWN_NOWHERE;
    view_show_if(table, table_column(table, "records"), false);
    view_show_if(table, table_column(table, "percent"), false);
    view_rank_by(table, table_column(table, "missed"));
    table->columns[table->main_column].rank = 1;
}

const View passes_view = {
    .name = "passes",
    .title = "Remarks by pass",
    .help = "Remarks by compiler pass, then by name.",
    .columns = pass_columns,
    .column_count = COUNT_OF(pass_columns),
    .build = build_passes,
    REMARK_VIEW,
};

static const Column name_columns[] = {
    PASS_COLUMN(2),
    {.name = "name",
     .heading = "Name",
     .help = "What the pass calls the remark",
     .unit = UNIT_TEXT,
     .role = ROLE_KEY,
     .rank = 1,
     .width = 28},
    GROUP_MEASURES(1),
};

static void build_names(Table *table, const Scope *scope) {
    remark_groups_build(table, scope, GROUP_NAME, GROUP_NONE);
    table->label_column = table_column(table, "name");
    /* A change in the time of its hottest line is no change in a kind of remark. */
    if (scope->browsing && scope->comparing)
        view_rank_by(table, table_column(table, "distinct"));
}

const View names_view = {
    .name = "names",
    .title = "Remarks by name",
    .help = "Remarks by what they say.",
    .columns = name_columns,
    .column_count = COUNT_OF(name_columns),
    .build = build_names,
    REMARK_VIEW,
};

static const Column file_columns[] = {
    {.name = "file",
     .heading = "File",
     .help = "The source file; null for remarks without a location",
     .unit = UNIT_PATH,
     .role = ROLE_KEY,
     .rank = 1,
     .width = 24,
     .show_both_sides = true},
    GROUP_MEASURES(1),
};

static void build_files(Table *table, const Scope *scope) {
    remark_groups_build(table, scope, GROUP_FILE, GROUP_FUNCTION);
}

const View files_view = {
    .name = "files",
    .title = "Remarks by file",
    .help = "Remarks by source file, then by function.",
    .columns = file_columns,
    .column_count = COUNT_OF(file_columns),
    .build = build_files,
    REMARK_VIEW,
};

static const Column function_columns[] = {
    SYMBOL_COLUMN,
    {.name = "function",
     .heading = "Function",
     .help = "The function, demangled",
     .unit = UNIT_SYMBOL,
     .role = ROLE_DESCRIPTION,
     .rank = 1,
     .width = 26,
     .filter_alias = "symbol"},
    GROUP_MEASURES(2),
    {.name = "instructions",
     .heading = "Instrs",
     .help = "Machine instructions",
     .unit = UNIT_COUNT,
     .role = ROLE_TALLY,
     .rank = 1,
     .better = BETTER_LOWER,
     .null = NULL_IS_UNRECORDED},
    {.name = "stack_bytes",
     .heading = "Stack",
     .help = "The size of its stack frame",
     .unit = UNIT_COUNT,
     .role = ROLE_TALLY,
     .rank = 2,
     .better = BETTER_LOWER,
     .null = NULL_IS_UNRECORDED},
    {.name = "spills",
     .heading = "Spills",
     .help = "Stores of a register to the stack; null if the allocator wrote no remark",
     .unit = UNIT_COUNT,
     .role = ROLE_TALLY,
     .rank = 2,
     .better = BETTER_LOWER},
    {.name = "reloads",
     .heading = "Reloads",
     .help = "Loads of a spilled register",
     .unit = UNIT_COUNT,
     .role = ROLE_TALLY,
     .rank = 3,
     .better = BETTER_LOWER},
};

static void build_functions(Table *table, const Scope *scope) {
    remark_groups_build(table, scope, GROUP_FUNCTION, GROUP_NAME);
    table->label_column = table_column(table, "function");
    size_t instructions = table_column(table, "instructions");
    bool has_sizes = run_find(scope->study->run, "InstructionCount") != NO_ID;
    for (size_t column = instructions; column < table->column_count; column++) {
        view_show_if(table, column, has_sizes);
        if (!has_sizes)
            table->columns[column].null = NULL_IS_UNRECORDED;
    }
    if (has_sizes) {
        view_rank_by(table, instructions);
        remarks_rank_by_hotness(table, scope->study);
    }
}

const View functions_view = {
    .name = "functions",
    .title = "Functions",
    .help = "Each function's size beside its remarks. Filters on remarks do not narrow the sizes.",
    .columns = function_columns,
    .column_count = COUNT_OF(function_columns),
    .build = build_functions,
    REMARK_VIEW,
};
