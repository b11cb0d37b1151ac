/* The diagnostics format: a compiler's line for each row that has a place. */
#include "report/runner.h"
#include "report/statement.h"
#include "report/writers.h"

void export_write_diagnostics(FILE *out, const Export *export, const IdArray *columns) {
    (void)columns;
    Statement statement = {
        .table = export->table, .wanted = export->wanted, .chosen = export->chosen};
    Buffer line = {0}, text = {0};
    for (size_t i = 0; i < export->rows.count && !ferror(out); i++) {
        statement_make(&statement, export->rows.rows[i]);
        if (!statement.path.length)
            continue;
        buffer_set(&line, buffer_text(&statement.path));
        /* Problem matchers need all three fields. */
        buffer_printf(&line, ":%u:%u: %s: ", MAX(statement.place.line, 1),
                      MAX(statement.place.column, 1), statement.is_problem ? "warning" : "note");
        statement_add_sentence(&statement, &line);
        statement_add_advice(&statement, &line);
        runner_add_safe(&text, buffer_text(&line));
        buffer_add_char(&text, '\n');
        export_flush(out, &text);
    }
    statement_free(&statement);
    buffer_free(&line);
    buffer_free(&text);
}
