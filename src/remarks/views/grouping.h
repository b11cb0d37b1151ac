/* Sorts remarks into groups, and counts them. groups.c shows the result. */
#ifndef OPTSCOPE_REMARKS_VIEWS_GROUPING_H
#define OPTSCOPE_REMARKS_VIEWS_GROUPING_H

#include "remarks/compare/function_pairs.h"
#include "remarks/views/rows.h"

typedef enum { GROUP_NONE, GROUP_PASS, GROUP_NAME, GROUP_FILE, GROUP_FUNCTION } Grouping;

typedef struct {
    Grouping grouping; /* GROUP_NONE for a single remark */
    RemarkId sample;
    uint64_t records;
    uint32_t distinct, outcomes[OUTCOME_COUNT];
    int64_t hotness;
    /* Of a function in a comparison, where namesakes in different files have a row each. */
    BuiltFunction *function;
    MaybeTime time; /* of a pass or a name: that of its hottest line, call or loop */
} Group;

/* The rows are the groups, then one for each remark if the groups unfold. */
typedef struct {
    Study *study;
    RemarkList list;
    Grouping outer;
    const Group *groups;
    Row group_count;
    BuiltFunctions functions; /* those of the groups, in their order */
} GroupedRemarks;

/* Also sets the table's row count, parents and summary. The result lasts as long as the table. */
GroupedRemarks remarks_group(Table *table, const Scope *scope, Grouping outer, Grouping inner);
/* The row of a single remark gives a group of one. */
Group remarks_group_at(const GroupedRemarks *rows, Row row);

#endif
