/* What one row says, in words: for a failed gate, a diagnostic, a SARIF result or a note in
 * Markdown. The words are for other people (privacy.h), and not yet safe to show.
 * Set `table` and `wanted`, call statement_make for each row, and end with statement_free. */
#ifndef OPTSCOPE_REPORT_STATEMENT_H
#define OPTSCOPE_REPORT_STATEMENT_H

#include "table/table.h"

typedef struct {
    Table *table;
    const IdArray *wanted; /* columns whose values must be told; may be NULL */
    const IdArray *chosen; /* those of --columns, whose private text is quoted; may be NULL */

    bool is_problem;
    Buffer subject; /* the function, or what else the row is about */
    Buffer figures; /* its measures, or how they changed */
    Buffer reason, advice;

    /* The person's own line. The path is empty if the row has no place; it starts from the current
     * folder if the file is under that. */
    Buffer path;
    SourcePlace place; /* the file is NULL if the path is not that of the row's source */

    const SourceFile *resolved; /* the latest, whose path is in `resolved_path` */
    Buffer resolved_path;
} Statement;

void statement_make(Statement *statement, Row row);
/* Sets only the path and the place. */
void statement_locate(Statement *statement, Row row);
bool statement_is_problem(Table *table, Row row);
/* Adds the subject, the figures and the reason as one sentence. */
void statement_add_sentence(const Statement *statement, Buffer *out);
/* Adds " Try: " and the advice, if there is any. */
void statement_add_advice(const Statement *statement, Buffer *out);
/* Adds the path, with as much of ":line:column" as is known. */
void statement_add_place(const Statement *statement, Buffer *out);
void statement_free(Statement *statement);

#endif
