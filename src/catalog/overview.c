#include "catalog/overview.h"

#include "base/number.h"
#include "core/findings.h"

enum { PROBLEMS_LISTED = 5 };

static const FindingSource *const sources[] = {
    &regexp_findings, &jit_findings, &counter_findings, &remark_findings, &graph_findings,
};

enum { TOPIC, WHERE, FINDING, ADVICE, CHANGE };

static const Column columns[] = {
    [TOPIC] = {.name = "topic",
               .heading = "Topic",
               .help = "What the finding is about",
               .unit = UNIT_TEXT,
               .role = ROLE_KEY,
               .rank = 2},
    [WHERE] = {.name = "where",
               .heading = "Where",
               .help = "A source line, a pattern or an input",
               .unit = UNIT_TEXT,
               .role = ROLE_KEY,
               .rank = 1,
               .width = 16},
    [FINDING] = {.name = "finding",
                 .heading = "Finding",
                 .help = "What was found",
                 .unit = UNIT_TEXT,
                 .role = ROLE_KEY,
                 .rank = 1,
                 .width = 50},
    [ADVICE] = {.name = "advice",
                .heading = "Try",
                .help = "What to try",
                .unit = UNIT_TEXT,
                .role = ROLE_DESCRIPTION},
    [CHANGE] = {.name = "change",
                .heading = "Row",
                .help = "same, changed, added or removed",
                .unit = UNIT_TEXT,
                .role = ROLE_MEASURE,
                .choices = CHANGE_NAMES},
};

static const Finding *finding_at(const Table *table, Row row) {
    return (const Finding *)table->data + row;
}

static Cell cell(Table *table, Row row, size_t column) {
    const Finding *finding = finding_at(table, row);
    switch (column) {
    case TOPIC: return cell_string(finding->topic);
    case WHERE: return cell_text(finding->where);
    case FINDING: return cell_text(finding->finding);
    case ADVICE: return finding->advice.length ? cell_text(finding->advice) : CELL_UNKNOWN;
    default: return cell_string(change_name(finding->change));
    }
}

static void style(Table *table, Row row, size_t column, CellStyle *style) {
    const Finding *finding = finding_at(table, row);
    if (column == TOPIC)
        style->tone = finding->weight == WEIGHT_LOADED ? TONE_DIM : finding->tone;
    if (column == WHERE && !finding->where_is_pattern)
        style->unit = UNIT_PATH;
}

static void describe(Table *table, Row row, Detail *detail) {
    const Finding *finding = finding_at(table, row);
    detail->complete = true;
    if (!finding->file.data)
        detail_add(detail, TONE_STRONG, "", finding->where);
    detail_add(detail, TONE_PLAIN, "", finding->finding);
    if (finding->advice.length)
        detail_add(detail, TONE_ACCENT, "Try: ", finding->advice);
    if (finding->file.data)
        detail->place = (SourcePlace){study_source(finding->study, finding->file, finding->input),
                                      finding->line, finding->column};
}

static void links(Table *table, Row row, Links *links) {
    const Link *link = &finding_at(table, row)->link;
    if (link->view)
        links_add(links, *link);
}

static void add_problems(Findings *findings, const Study *study, const char *topic) {
    const Run *run = study->run;
    Finding finding = {
        .weight = WEIGHT_ALARM, .topic = topic, .tone = TONE_BAD, .link.view = inputs_view.name};
    if (run->cancelled) {
        finding.where = study->name;
        finding.finding =
            TEXT("Loading was cancelled, so every figure may be too low; r loads again.");
        findings_add(findings, finding);
    }
    uint64_t count = 0;
    ARRAY_EACH(input, run->inputs) {
        ARRAY_EACH(problem, input->problems) {
            if (problem->severity == PROBLEM_NOTICE && !input->named && !input->records)
                continue;
            if (++count > PROBLEMS_LISTED)
                continue;
            finding.where = run_text(run, input->path);
            if (problem->line)
                finding.where = arena_printf(findings->arena, "%s:%llu", finding.where.data,
                                             (unsigned long long)problem->line);
            finding.finding = run_text(run, problem->cause);
            finding.weight = problem->severity == PROBLEM_NOTICE ? WEIGHT_DRIFT : WEIGHT_ALARM;
            findings_add(findings, finding);
        }
        count += input->unlisted_problems;
    }
    if (count > PROBLEMS_LISTED) {
        finding.where = TEXT("Inputs");
        finding.finding =
            arena_printf(findings->arena, "%s more warning%s; the Inputs tab has them",
                         COUNTED(count - PROBLEMS_LISTED));
        findings_add(findings, finding);
    }
}

/* The input that holds the family's data, or how many do. */
static Text holders(Findings *findings, const Run *run, Family family) {
    size_t count = 0;
    Text path = TEXT("");
    ARRAY_EACH(input, run->inputs) {
        if (input->families & 1U << family) {
            path = run_text(run, input->path);
            count++;
        }
    }
    return count == 1 ? path : arena_printf(findings->arena, "%s files", GROUPED(count));
}

/* Returns whether the run holds that kind of data. */
static bool add_loaded(Findings *findings, const FindingSource *source, Study *study,
                       const char *topic) {
    Buffer words = {0};
    const View *view = source->describe(study, &words);
    Text finding = arena_keep(findings->arena, &words);
    if (view)
        findings_add(findings, (Finding){.weight = WEIGHT_LOADED,
                                         .topic = topic,
                                         .where = holders(findings, study->run, source->family),
                                         .finding = finding,
                                         .link.view = view->name});
    return view != NULL;
}

static void fill(Table *table, Findings *findings) {
    static const TableOps ops = {
        .cell = cell, .style = style, .describe = describe, .links = links};
    Finding *rows = ARENA_NEW(&table->arena, Finding, findings->list.count);
    for (Weight weight = WEIGHT_LOADED; weight < WEIGHT_COUNT; weight++) {
        ARRAY_EACH(finding, findings->list) {
            if (finding->weight != weight)
                continue;
            if (weight != WEIGHT_LOADED && table->first_cursor == NO_ROW)
                table->first_cursor = table->hottest = table->row_count;
            rows[table->row_count++] = *finding;
        }
    }
    ARRAY_FREE(findings->list);
    table->ops = &ops;
    table->data = rows;
    table->label_column = TOPIC;
}

static void build(Table *table, const Scope *scope) {
    Findings findings = {.arena = &table->arena};
    add_problems(&findings, scope->study, "warning");
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        if (add_loaded(&findings, sources[i], scope->study, "loaded"))
            sources[i]->find(&findings, scope);
    fill(table, &findings);
    table->column_count = CHANGE;
}

static void add_one_sided(Findings *findings, const FindingSource *source, const Scope *scopes,
                          Side side) {
    findings_add(findings,
                 (Finding){.weight = WEIGHT_DRIFT,
                           .topic = source->topic,
                           .where = scopes[side].study->name,
                           .finding = arena_printf(findings->arena,
                                                   "Only %c holds %s, so they are not compared.",
                                                   "AB"[side], source -> topic),
                           .change = side == SIDE_A ? CHANGE_REMOVED : CHANGE_ADDED});
}

/* Returns whether both runs hold that kind of data. */
static bool add_changes(Findings *findings, const FindingSource *source, const Scope *scopes) {
    bool in_a = add_loaded(findings, source, scopes[SIDE_A].study, "A");
    bool in_b = add_loaded(findings, source, scopes[SIDE_B].study, "B");
    if (in_a != in_b)
        add_one_sided(findings, source, scopes, in_a ? SIDE_A : SIDE_B);
    if (!in_a || !in_b)
        return false;
    size_t before = findings->list.count;
    source->compare(findings, scopes);
    if (findings->list.count == before)
        findings_add(findings, (Finding){.weight = WEIGHT_DRIFT,
                                         .topic = source->topic,
                                         .where = TEXT("A and B"),
                                         .finding = TEXT("No changes."),
                                         .tone = TONE_GOOD});
    return true;
}

void overview_describe_run(Study *study, Buffer *out) {
    const char *separator = "";
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        Buffer words = {0};
        if (sources[i]->describe(study, &words)) {
            buffer_printf(out, "%s%s", separator, buffer_string(&words));
            separator = "; ";
        }
        buffer_free(&words);
    }
    if (!*separator)
        buffer_add_string(out, "nothing that optscope shows");
}

bool overview_runs_overlap(const Run *a, const Run *b) {
    unsigned families[SIDE_COUNT] = {0};
    ARRAY_EACH(input, a->inputs)
        families[SIDE_A] |= input->families;
    ARRAY_EACH(input, b->inputs)
        families[SIDE_B] |= input->families;
    return (families[SIDE_A] & families[SIDE_B]) != 0;
}

static void build_comparison(Table *table, const Scope scopes[static SIDE_COUNT]) {
    Findings findings = {.arena = &table->arena};
    add_problems(&findings, scopes[SIDE_A].study, "warning");
    add_problems(&findings, scopes[SIDE_B].study, "warning");
    bool overlap = false;
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        overlap |= add_changes(&findings, sources[i], scopes);
    if (!overlap)
        findings_add(&findings,
                     (Finding){.weight = WEIGHT_ALARM,
                               .topic = "warning",
                               .where = TEXT("A and B"),
                               .finding = TEXT("The runs have nothing in common to compare."),
                               .tone = TONE_BAD,
                               .change = CHANGE_CHANGED});
    fill(table, &findings);
}

const View overview_view = {
    .name = "overview",
    .title = "Overview",
    .help = "What was loaded, then what deserves a look, most important first.",
    .tab = TAB_OVERVIEW,
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .has_data = run_has_records,
    .how_to_capture = "Nothing was loaded. The Inputs tab says why.",
    .build = build,
    .build_comparison = build_comparison,
};
