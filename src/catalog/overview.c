#include "catalog/overview.h"

#include "base/number.h"
#include "catalog/catalog.h"

enum { PROBLEMS_LISTED = 5 };

typedef struct {
    const Domain *domain;
    const FindingSource *findings;
} Source;

typedef struct {
    Source items[CATALOG_LIST_MOST];
    size_t count;
} SourceList;

static int by_rank(const void *first, const void *second) {
    const Source *a = first, *b = second;
    return ORDER(a->findings->rank, b->findings->rank);
}

static SourceList list_sources(void) {
    SourceList list = {0};
    for (const Domain *const *domain = catalog_domains; *domain; domain++) {
        for (const FindingSource *const *own = (*domain)->findings; own && *own; own++) {
            assert(list.count < CATALOG_LIST_MOST);
            list.items[list.count++] = (Source){*domain, *own};
        }
    }
    ARRAY_SORT(list, by_rank);
    return list;
}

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
    if (column == WHERE && !finding->where_is_verbatim)
        style->unit = UNIT_PATH;
}

static SourcePlace place(Table *table, Row row) {
    const Finding *finding = finding_at(table, row);
    if (!finding->file.data)
        return (SourcePlace){0};
    return (SourcePlace){study_source(finding->study, finding->file, finding->input), finding->line,
                         finding->column};
}

static void rule(Table *table, Row row, Buffer *out) {
    buffer_add_string(out, finding_at(table, row)->topic);
}

static void describe(Table *table, Row row, Detail *detail) {
    const Finding *finding = finding_at(table, row);
    detail->complete = true;
    if (!finding->file.data)
        detail_add(detail, TONE_STRONG, "", finding->where);
    detail_add(detail, TONE_PLAIN, "", finding->finding);
    if (finding->advice.length)
        detail_add(detail, TONE_ACCENT, "Try: ", finding->advice);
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

/* The input that holds the domain's data, or how many do. */
static Text holders(Findings *findings, const Run *run, const Domain *domain) {
    size_t count = 0;
    Text path = TEXT("");
    ARRAY_EACH(input, run->inputs) {
        if (run_input_holds(run, input, domain)) {
            path = run_text(run, input->path);
            count++;
        }
    }
    return count == 1 ? path : arena_printf(findings->arena, "%s files", GROUPED(count));
}

/* Returns whether the run holds that kind of data. */
static bool add_loaded(Findings *findings, const Source *source, Study *study, const char *topic) {
    Buffer words = {0};
    const View *view = source->findings->describe(study, &words);
    Text finding = arena_keep(findings->arena, &words);
    if (view)
        findings_add(findings, (Finding){.weight = WEIGHT_LOADED,
                                         .topic = topic,
                                         .where = holders(findings, study->run, source->domain),
                                         .finding = finding,
                                         .link.view = view->name});
    return view != NULL;
}

static void fill(Table *table, Findings *findings) {
    static const TableOps ops = {.cell = cell,
                                 .style = style,
                                 .describe = describe,
                                 .place = place,
                                 .rule = rule,
                                 .links = links};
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
    SourceList sources = list_sources();
    ARRAY_EACH(source, sources)
        if (add_loaded(&findings, source, scope->study, "loaded"))
            source->findings->find(&findings, scope);
    fill(table, &findings);
    table->column_count = CHANGE;
}

static void add_one_sided(Findings *findings, const Source *source, const Scope *scopes,
                          Side side) {
    findings_add(findings,
                 (Finding){.weight = WEIGHT_DRIFT,
                           .topic = source->findings->topic,
                           .where = scopes[side].study->name,
                           .finding = arena_printf(findings->arena,
                                                   "Only %c holds %s, so they are not compared.",
                                                   "AB"[side], source -> findings -> topic),
                           .change = side == SIDE_A ? CHANGE_REMOVED : CHANGE_ADDED});
}

/* Returns whether both runs hold that kind of data. */
static bool add_changes(Findings *findings, const Source *source, const Scope *scopes) {
    bool in_a = add_loaded(findings, source, scopes[SIDE_A].study, "A");
    bool in_b = add_loaded(findings, source, scopes[SIDE_B].study, "B");
    if (in_a != in_b)
        add_one_sided(findings, source, scopes, in_a ? SIDE_A : SIDE_B);
    if (!in_a || !in_b)
        return false;
    size_t before = findings->list.count;
    source->findings->compare(findings, scopes);
    if (findings->list.count == before)
        findings_add(findings, (Finding){.weight = WEIGHT_DRIFT,
                                         .topic = source->findings->topic,
                                         .where = TEXT("A and B"),
                                         .finding = TEXT("No changes."),
                                         .tone = TONE_GOOD});
    return true;
}

void overview_describe_run(Study *study, Buffer *out) {
    const char *separator = "";
    SourceList sources = list_sources();
    ARRAY_EACH(source, sources) {
        Buffer words = {0};
        if (source->findings->describe(study, &words)) {
            buffer_printf(out, "%s%s", separator, buffer_string(&words));
            separator = "; ";
        }
        buffer_free(&words);
    }
    if (!*separator)
        buffer_add_string(out, "nothing that optscope shows");
}

bool overview_runs_overlap(const Run *a, const Run *b) {
    unsigned domains[SIDE_COUNT] = {0};
    ARRAY_EACH(input, a->inputs)
        domains[SIDE_A] |= input->domains;
    ARRAY_EACH(input, b->inputs)
        domains[SIDE_B] |= input->domains;
    return (domains[SIDE_A] & domains[SIDE_B]) != 0;
}

static void build_comparison(Table *table, const Scope scopes[static SIDE_COUNT]) {
    Findings findings = {.arena = &table->arena};
    add_problems(&findings, scopes[SIDE_A].study, "warning");
    add_problems(&findings, scopes[SIDE_B].study, "warning");
    bool overlap = false;
    SourceList sources = list_sources();
    ARRAY_EACH(source, sources)
        overlap |= add_changes(&findings, source, scopes);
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
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .has_data = run_has_records,
    .how_to_capture = "Nothing was loaded. The Inputs tab says why.",
    .build = build,
    .build_comparison = build_comparison,
};
