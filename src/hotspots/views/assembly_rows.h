/* The rows of the listing of machine code. A report has only instructions. The browser has the name
 * of each function, and the source lines and the vectorizer's verdicts among them. */
#ifndef OPTSCOPE_HOTSPOTS_VIEWS_ASSEMBLY_ROWS_H
#define OPTSCOPE_HOTSPOTS_VIEWS_ASSEMBLY_ROWS_H

#include "hotspots/views/rows.h"
#include "table/loop_margin.h"

typedef enum {
    CODE_ROW_INSTRUCTION,
    CODE_ROW_FUNCTION,
    CODE_ROW_SOURCE,
    CODE_ROW_VERDICT
} CodeRowKind;

typedef struct {
    CodeRowKind kind;
    uint32_t routine;
    uint32_t instruction; /* its own, or the one that it stands before */
} CodeRow;

/* All of it is in the table's arena. */
typedef struct {
    const CodeRow *rows;
    LoopMargin margin;
    Row hottest;
    double most_weight; /* of one instruction */
    Time time;
} CodeRows;

/* Sets the table's row count, margin and first cursor. The focus is that of assembly_link. */
CodeRows code_rows_make(Table *table, const Scope *scope);
/* The row of an instruction in the same routine as `near`. */
Row code_rows_find(const CodeRows *rows, Row near, uint32_t instruction);

#endif
