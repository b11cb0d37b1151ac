#include "catalog/overview.h"

#include "base/number.h"
#include "catalog/catalog.h"

enum { PROBLEMS_LISTED = 5 };

#define WARNING_TOPIC "warning"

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

enum { MARK, SEVERITY, TIME, TOPIC, WHERE, FINDING, ADVICE, CHANGE };

static const Column columns[] = {
    [MARK] = {.heading = "", .role = ROLE_DESCRIPTION, .rank = 1, .shown = SHOWN_ON_SCREEN},
    [SEVERITY] = {.name = "severity",
                  .heading = "Severity",
                  .help = "problem (✗), good (✓) or note",
                  .unit = UNIT_TEXT,
                  .role = ROLE_DESCRIPTION,
                  .edition = EDITION_SECOND,
                  .choices = "problem, good, note"},
    [TIME] = {.name = "time_percent",
              .heading = "Time",
              .help = "Its share of the measured time",
              .unit = UNIT_PERCENT,
              .role = ROLE_DESCRIPTION,
              .rank = 2,
              .edition = EDITION_SECOND},
    [TOPIC] = {.name = "topic",
               .heading = "Topic",
               .help = "What the finding is about",
               .unit = UNIT_TEXT,
               .role = ROLE_KEY,
               .rank = 4},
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

const Finding *overview_finding(const Table *table, Row row) {
    return finding_at(table, row);
}

typedef enum { GRADE_PROBLEM, GRADE_GOOD, GRADE_NOTE, GRADE_COUNT } Grade;

static const struct {
    const char *name, *mark;
    Tone tone;
} grades[GRADE_COUNT] = {
    [GRADE_PROBLEM] = {"problem", "✗", TONE_BAD},
    [GRADE_GOOD] = {"good", "✓", TONE_GOOD},
    [GRADE_NOTE] = {"note", "·", TONE_DIM},
};

static Grade grade_of(const Finding *finding) {
    if (finding->tone == TONE_BAD)
        return GRADE_PROBLEM;
    return finding->tone == TONE_GOOD ? GRADE_GOOD : GRADE_NOTE;
}

static Cell cell(Table *table, Row row, size_t column) {
    const Finding *finding = finding_at(table, row);
    switch (column) {
    case MARK: return cell_string(grades[grade_of(finding)].mark);
    case SEVERITY: return cell_string(grades[grade_of(finding)].name);
    case TIME: return finding->time_percent;
    case TOPIC: return cell_string(finding->topic);
    case WHERE: return cell_text(finding->where);
    case FINDING: return cell_text(finding->finding);
    case ADVICE: return finding->advice.length ? cell_text(finding->advice) : CELL_UNKNOWN;
    default: return cell_string(change_name(finding->change));
    }
}

static void style(Table *table, Row row, size_t column, CellStyle *style) {
    const Finding *finding = finding_at(table, row);
    style->blank = column != FINDING && cell(table, row, column).type == CELL_NULL;
    if (column == MARK)
        style->tone = grades[grade_of(finding)].tone;
    else if (column == TIME)
        style->tone = tone_of_heat(cell_number(finding->time_percent));
    else if (column == TOPIC)
        style->tone = TONE_DIM;
    else if (column == WHERE)
        style->tone = TONE_ACCENT;
    if (column == WHERE && !finding->where_is_verbatim)
        style->unit = UNIT_PATH;
    if (column == FINDING)
        style->for_others = finding->for_others;
}

static SourcePlace place(Table *table, Row row) {
    const Finding *finding = finding_at(table, row);
    if (!finding->file.data)
        return (SourcePlace){0};
    const SourceFile *source = finding->source;
    if (!source)
        source = study_source(finding->study, finding->file, finding->input);
    return (SourcePlace){source, finding->line, finding->column};
}

static void rule(Table *table, Row row, Buffer *out) {
    const Finding *finding = finding_at(table, row);
    buffer_add(out, finding->rule.length ? finding->rule : text_of(finding->topic));
}

static void describe(Table *table, Row row, Detail *detail) {
    const Finding *finding = finding_at(table, row);
    detail->complete = true;
    if (!finding->file.data && finding->where.length)
        detail_add_marked(detail, TONE_STRONG, "", finding->where, finding->marked_start,
                          finding->marked_length);
    detail_add_private(detail, TONE_PLAIN, "", finding->finding, finding->for_others);
    if (finding->advice.length)
        detail_add(detail, TONE_ACCENT, "Try: ", finding->advice);
}

static void links(Table *table, Row row, Links *links) {
    const Link *link = &finding_at(table, row)->link;
    if (link->view)
        links_add(links, *link);
}

/* False if some of it came from a pipe. */
static bool can_load_again(const Run *run) {
    ARRAY_EACH(input, run->inputs)
        if (!input->modified)
            return false;
    return true;
}

static void add_problems(Findings *findings, const Study *study) {
    const Run *run = study->run;
    Finding finding = {.weight = WEIGHT_LOST,
                       .topic = WARNING_TOPIC,
                       .tone = TONE_BAD,
                       .link.view = inputs_view.name};
    if (run->cancelled) {
        finding.where = study->name;
        finding.finding = arena_printf(findings->arena,
                                       "Loading was cancelled, so every figure may be too low%s.",
                                       can_load_again(run) ? "; r loads again" : "");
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
            finding.weight = problem->severity == PROBLEM_NOTICE ? WEIGHT_DRIFT : WEIGHT_LOST;
            finding.tone = problem->severity == PROBLEM_NOTICE ? TONE_PLAIN : TONE_BAD;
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

static bool stands_before(const Finding *a, const Finding *b) {
    if (a->weight != b->weight)
        return a->weight < b->weight;
    return cell_number(a->time_percent) > cell_number(b->time_percent);
}

/* The browser has one line for what was loaded, where a report has rows. */
static const char *topic_choices(Arena *arena) {
    Buffer choices = {0};
    buffer_add_string(&choices, "loaded, A, B, " WARNING_TOPIC ", hint");
    SourceList sources = list_sources();
    ARRAY_EACH(source, sources) {
        buffer_printf(&choices, ", %s", source->findings->topic);
        if (source->findings->other_topic)
            buffer_printf(&choices, ", %s", source->findings->other_topic);
    }
    return arena_keep(arena, &choices).data;
}

static void fill(Table *table, Findings *findings, bool browsing) {
    static const TableOps ops = {.cell = cell,
                                 .style = style,
                                 .describe = describe,
                                 .place = place,
                                 .rule = rule,
                                 .links = links};
    Finding *rows = ARENA_NEW(&table->arena, Finding, findings->list.count);
    Buffer loaded = {0};
    ARRAY_EACH(finding, findings->list) {
        if (browsing && finding->weight == WEIGHT_LOADED) {
            buffer_separate(&loaded, " · ");
            buffer_add(&loaded, finding->finding);
            continue;
        }
        if (!findings_wants_file(findings, finding->file))
            continue;
        Row row = table->row_count++;
        for (; row && stands_before(finding, &rows[row - 1]); row--)
            rows[row] = rows[row - 1];
        rows[row] = *finding;
    }
    ARRAY_FREE(findings->list);
    table->columns[TOPIC].choices = topic_choices(&table->arena);
    table->refusal = arena_copy(&table->arena, text_of(findings->files.error.message));
    finding_files_free(&findings->files);
    table->ops = &ops;
    table->data = rows;
    table->label_column = browsing ? FINDING : TOPIC;
    table->wraps_label = true;
    table->caption = arena_keep(&table->arena, &loaded);
    table->if_empty = TEXT("Nothing stands out. The other tabs have the figures.");
}

/* Damaged input is a problem, but nothing that got worse. */
static Text count_outcomes(Table *table) {
    size_t counts[GRADE_COUNT] = {0}, warnings = 0;
    for (Row row = 0; row < table->row_count; row++) {
        const Finding *finding = finding_at(table, row);
        if (strcmp(finding->topic, WARNING_TOPIC) == 0)
            warnings++;
        else if (finding->change != CHANGE_SAME)
            counts[grade_of(finding)] += MAX(finding->stands_for, 1);
    }
    Buffer words = {0};
    buffer_printf(&words, "%s%s better   %s%s worse", counts[GRADE_GOOD] ? "✓ " : "",
                  GROUPED(counts[GRADE_GOOD]), counts[GRADE_PROBLEM] ? "✗ " : "",
                  GROUPED(counts[GRADE_PROBLEM]));
    if (counts[GRADE_NOTE])
        buffer_printf(&words, "   · %s other finding%s", COUNTED(counts[GRADE_NOTE]));
    if (warnings)
        buffer_printf(&words, "   ✗ %s warning%s", COUNTED(warnings));
    return arena_keep(&table->arena, &words);
}

static void build(Table *table, const Scope *scope) {
    Findings findings = {.arena = &table->arena, .files.filter = scope->facts_filter};
    add_problems(&findings, scope->study);
    SourceList sources = list_sources();
    ARRAY_EACH(source, sources)
        if (add_loaded(&findings, source, scope->study, "loaded"))
            source->findings->find(&findings, scope);
    fill(table, &findings, scope->browsing);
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
    Findings findings = {.arena = &table->arena, .files.filter = scopes->facts_filter};
    add_problems(&findings, scopes[SIDE_A].study);
    add_problems(&findings, scopes[SIDE_B].study);
    bool overlap = false;
    SourceList sources = list_sources();
    ARRAY_EACH(source, sources)
        overlap |= add_changes(&findings, source, scopes);
    if (!overlap)
        findings_add(&findings,
                     (Finding){.weight = WEIGHT_LOST,
                               .topic = WARNING_TOPIC,
                               .where = TEXT("A and B"),
                               .finding = TEXT("The runs have nothing in common to compare."),
                               .tone = TONE_BAD,
                               .change = CHANGE_CHANGED});
    fill(table, &findings, scopes->browsing);
    table->caption = count_outcomes(table);
}

const View overview_view = {
    .name = "overview",
    .title = "Overview",
    .help = "What was loaded, then what deserves a look, most important first.",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .facts = &finding_files_view,
    .has_data = run_has_records,
    .how_to_capture = "Nothing was loaded. The Inputs tab says why.",
    .build = build,
    .build_comparison = build_comparison,
};
