#include "remarks/views/grouping.h"

#include "base/number.h"
#include "remarks/analysis/function_sizes.h"

static void count_remark(Study *study, Group *group, RemarkId id) {
    const RemarkTally *tally = study_tally(study, id);
    group->records += tally->records;
    group->distinct++;
    group->outcomes[remark_outcome(study, id)]++;
    group->hotness = MAX(group->hotness, tally->hotness);
    if (run_timing(study->run) &&
        (group->grouping == GROUP_PASS || group->grouping == GROUP_NAME) &&
        remark_subject(study, id) != ABOUT_FUNCTION) {
        MaybeTime time = remark_time(study, id);
        if (!group->time.is_known || time.time.weight > group->time.time.weight)
            group->time = time;
    }
}

Group remarks_group_at(const GroupedRemarks *rows, Row row) {
    if (row < rows->group_count)
        return rows->groups[row];
    Group single = {.sample = rows->list.ids[row - rows->group_count], .hotness = HOTNESS_UNKNOWN};
    count_remark(rows->study, &single, single.sample);
    return single;
}

typedef struct {
    uint64_t parent_and_subject, name;
} GroupKey;

typedef struct {
    Study *study;
    KeySet keys;
    ARRAY(Group) groups;
    IdArray parents;
    bool parts_namesakes;
    Row last; /* neighbours are mostly of one group */
} Grouper;

static Row add_to_group(Grouper *grouper, Row parent, Grouping grouping, RemarkId id) {
    const Remark *remark = study_remark(grouper->study, id);
    StringId subject = remark->pass;
    if (grouping == GROUP_FILE || grouping == GROUP_FUNCTION)
        subject = grouping == GROUP_FILE ? remark->location.file : remark->symbol;
    GroupKey key = {(uint64_t)parent << 32 | subject, grouping == GROUP_NAME ? remark->name : 0};
    if (grouping == GROUP_FUNCTION && grouper->parts_namesakes)
        key.name = function_home(grouper->study, id);
    if (!grouper->keys.count ||
        memcmp(&key, KEYSET_AT(&grouper->keys, GroupKey, grouper->last), sizeof key) != 0)
        grouper->last = KEYSET_ADD(&grouper->keys, key);
    Row row = grouper->last;
    if (row == grouper->groups.count) {
        ARRAY_PUSH(grouper->groups,
                   (Group){.grouping = grouping, .sample = id, .hotness = HOTNESS_UNKNOWN});
        ARRAY_PUSH(grouper->parents, parent);
    }
    count_remark(grouper->study, &grouper->groups.items[row], id);
    return row;
}

static void list_functions(Table *table, GroupedRemarks *rows, const Grouper *grouper) {
    BuiltFunctions *list = &rows->functions;
    *list = (BuiltFunctions){rows->study,
                             ARENA_NEW(&table->arena, BuiltFunction, grouper->groups.count)};
    ARRAY_EACH(group, grouper->groups) {
        if (group->grouping != GROUP_FUNCTION)
            continue;
        StringId symbol = study_remark(rows->study, group->sample)->symbol;
        StringId home = function_home(rows->study, group->sample);
        group->function = &list->items[list->count++];
        *group->function = (BuiltFunction){symbol, home, group->distinct,
                                           function_size_at_home(rows->study, symbol, home), NO_ID};
    }
}

static void make_groups(Table *table, GroupedRemarks *rows, Grouping inner, const Scope *scope) {
    bool unfolds = scope->browsing;
    Grouper grouper = {.study = rows->study,
                       .parts_namesakes = scope->comparing && rows->outer == GROUP_FUNCTION};
    Row *owners = MEMORY_NEW(Row, rows->list.count);
    uint64_t records = 0;
    for (size_t i = 0; i < rows->list.count && !cancel_at_step(scope->cancel, i); i++) {
        remarks_expect(&rows->list, i);
        owners[i] = add_to_group(&grouper, NO_ROW, rows->outer, rows->list.ids[i]);
        if (unfolds && inner != GROUP_NONE)
            owners[i] = add_to_group(&grouper, owners[i], inner, rows->list.ids[i]);
        records += study_tally(rows->study, rows->list.ids[i])->records;
    }
    if (grouper.parts_namesakes)
        list_functions(table, rows, &grouper);
    rows->groups = arena_adopt(&table->arena, grouper.groups.items);
    rows->group_count = (Row)grouper.groups.count;
    for (size_t i = 0; unfolds && i < rows->list.count; i++)
        ARRAY_PUSH(grouper.parents, owners[i]);
    const Row *parents = arena_adopt(&table->arena, grouper.parents.items);
    table->parents = unfolds ? parents : NULL;
    table->row_count = (Row)grouper.parents.count;
    table->summary = arena_printf(&table->arena, "%s distinct of %s", GROUPED(rows->list.count),
                                  GROUPED(records));
    keyset_free(&grouper.keys);
    free(owners);
}

GroupedRemarks remarks_group(Table *table, const Scope *scope, Grouping outer, Grouping inner) {
    GroupedRemarks rows = {.study = scope->study, .outer = outer};
    rows.list =
        scope->browsing ? remarks_select(table, scope) : remarks_select_unordered(table, scope);
    make_groups(table, &rows, inner, scope);
    return rows;
}
