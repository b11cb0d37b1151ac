#include "app/change_summary.h"

#include "base/display.h"
#include "base/number.h"
#include "base/path.h"
#include "catalog/catalog.h"
#include "catalog/overview.h"
#include "core/query.h"

enum { QUOTED_WIDTH = 100 };

static bool is_change(const Finding *finding) {
    return finding->change != CHANGE_SAME && finding->weight > WEIGHT_LOST;
}

static bool is_judged(const Finding *finding) {
    return finding->grade != GRADE_NOTE;
}

static void add_part(ChangeSummary *summary, Grade grade) {
    buffer_separate(&summary->words, "; ");
    if (grade == GRADE_PROBLEM)
        summary->tone = TONE_BAD;
    else if (grade == GRADE_GOOD && summary->tone != TONE_BAD)
        summary->tone = TONE_GOOD;
}

static void add_counts(ChangeSummary *summary, const Table *table) {
    for (Row row = 0; row < table->row_count; row++) {
        const Finding *finding = overview_finding(table, row);
        ChangeCount counted = finding->counted;
        if (!counted.count)
            continue;
        add_part(summary, finding->grade);
        buffer_printf(&summary->words, "%s %s%s %s", GROUPED(counted.count), counted.noun,
                      counted.count == 1 ? "" : "s", counted.outcome);
    }
}

static void add_quoted(ChangeSummary *summary, const Finding *finding) {
    add_part(summary, finding->grade);
    if (finding->file.data && !finding->where_is_verbatim)
        buffer_printf(&summary->words, "%.*s: ", TEXT_ARGS(path_ending(finding->where, 1)));
    Buffer whole = {0};
    finding_add_words(&whole, finding, FOR_OWNER);
    Text words = buffer_text(&whole);
    text_take_end(&words, ".");
    display_add_cut(&summary->words, words, QUOTED_WIDTH, CUT_END);
    buffer_free(&whole);
}

/* The counted outcomes, or else the first finding that is better or worse, or else the first. */
static void summarize(ChangeSummary *summary, Table *table) {
    add_counts(summary, table);
    const Finding *lead = NULL;
    size_t rest = 0;
    for (Row row = 0; row < table->row_count; row++) {
        const Finding *finding = overview_finding(table, row);
        if (!is_change(finding) || finding->counted.noun)
            continue;
        rest++;
        if (!lead || (!is_judged(lead) && is_judged(finding)))
            lead = finding;
    }
    if (lead && (!summary->words.length || (is_judged(lead) && lead->weight <= WEIGHT_OUTCOME))) {
        add_quoted(summary, lead);
        rest--;
    }
    summary->has_changes = summary->words.length > 0;
    if (rest)
        buffer_printf(&summary->words, "; %s other change%s", COUNTED(rest));
    if (!summary->has_changes)
        buffer_add_string(&summary->words, "no changes");
}

ChangeSummary change_summary(Study *before, Study *after, const Cancel *cancel) {
    Query query = {.view = &overview_view,
                   .sides = {{.study = before}, {.study = after}},
                   .side_count = SIDE_COUNT};
    ChangeSummary summary = {.tone = TONE_PLAIN};
    if (!overview_runs_overlap(before->run, after->run)) {
        buffer_add_string(&summary.words, "nothing in common with the load before");
        return summary;
    }
    Error error = {0};
    Table *table = query_open(&query, TEXT(""), cancel, &error);
    if (table) {
        summarize(&summary, table);
        table_free(table);
    } else {
        buffer_add_string(&summary.words, error.message);
    }
    return summary;
}
