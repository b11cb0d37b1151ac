#include "core/finding_files.h"

#include "base/path.h"
#include "core/query.h"

static const Column columns[] = {{.name = "file",
                                  .heading = "File",
                                  .help = "The source file that a finding is in",
                                  .unit = UNIT_PATH,
                                  .role = ROLE_KEY}};

static Cell cell(Table *table, Row row, size_t column) {
    (void)row;
    (void)column;
    return cell_text(buffer_text(table->data));
}

static void build(Table *table, const Scope *scope) {
    static const TableOps ops = {.cell = cell};
    (void)scope;
    table->ops = &ops;
}

const View finding_files_view = {
    .name = "findings",
    .title = "Findings",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .has_data = run_has_records,
    .build = build,
};

static bool matches(FindingFiles *files, Text file) {
    Buffer tidy = {0};
    path_add_tidy(&tidy, file);
    Table *table = table_new(columns, COUNT_OF(columns));
    build(table, NULL);
    table->data = &tidy;
    table->row_count = 1;
    bool *matched = query_match_rows(table, files->filter, NULL, &files->error);
    bool is_kept = matched && *matched;
    free(matched);
    table_free(table);
    buffer_free(&tidy);
    return is_kept;
}

bool finding_files_keep(FindingFiles *files, Text file) {
    if (!files->filter.length || !file.data)
        return !files->filter.length;
    uint32_t id = interner_add(&files->asked, file);
    if (id == files->answers.count) {
        bool is_kept = !error_is_set(&files->error) && matches(files, file);
        ARRAY_PUSH(files->answers, is_kept);
    }
    return files->answers.items[id];
}

void finding_files_free(FindingFiles *files) {
    interner_free(&files->asked);
    ARRAY_FREE(files->answers);
}
