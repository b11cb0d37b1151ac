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

enum { MARK, SEVERITY, TIME, TOPIC, RULE, WHERE, FINDING, ADVICE, CHANGE };

static const Column columns[] = {
    [MARK] = {.heading = "", .role = ROLE_DESCRIPTION, .rank = 1, .shown = SHOWN_ON_SCREEN},
    [SEVERITY] = {.name = "severity",
                  .heading = "Severity",
                  .help = "problem (✗), good (✓) or note",
                  .unit = UNIT_TEXT,
                  .role = ROLE_DESCRIPTION,
                  .choices = "problem, good, note"},
    [TIME] = {.name = "time_percent",
              .heading = "Time",
              .help = "Its share of the measured time",
              .unit = UNIT_PERCENT,
              .role = ROLE_DESCRIPTION,
              .rank = 2},
    [TOPIC] = {.name = "topic",
               .heading = "Topic",
               .help = "What the finding is about",
               .unit = UNIT_TEXT,
               .role = ROLE_KEY,
               .rank = 4},
    [RULE] = {.name = "rule",
              .heading = "Rule",
              .help = "A stable name for the kind of finding",
              .unit = UNIT_TEXT,
              .role = ROLE_DESCRIPTION},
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

/* A finding with its words filled in. */
typedef struct {
    const Finding *finding;
    Text words, for_others, advice;
} OverviewRow;

static const OverviewRow *row_at(const Table *table, Row row) {
    return (const OverviewRow *)table->data + row;
}

const Finding *overview_finding(const Table *table, Row row) {
    return row_at(table, row)->finding;
}

static const struct {
    const char *name, *mark;
    Tone tone;
} grades[GRADE_COUNT] = {
    [GRADE_PROBLEM] = {"problem", "✗", TONE_BAD},
    [GRADE_GOOD] = {"good", "✓", TONE_GOOD},
    [GRADE_NOTE] = {"note", "·", TONE_DIM},
};

static Cell cell(Table *table, Row row, size_t column) {
    const Finding *finding = overview_finding(table, row);
    switch (column) {
    case MARK: return cell_string(grades[finding->grade].mark);
    case SEVERITY: return cell_string(grades[finding->grade].name);
    case TIME: return finding->time_percent;
    case TOPIC: return cell_string(finding->topic);
    case WHERE: return cell_text(finding->where);
    case RULE: return cell_text(finding_rule(finding));
    case FINDING: return cell_text(row_at(table, row)->words);
    case ADVICE: return cell_text(row_at(table, row)->advice);
    default: return cell_string(change_name(finding->change));
    }
}

static void style(Table *table, Row row, size_t column, CellStyle *style) {
    const Finding *finding = overview_finding(table, row);
    style->blank = column != FINDING && cell(table, row, column).type == CELL_NULL;
    if (column == MARK)
        style->tone = grades[finding->grade].tone;
    else if (column == TIME)
        style->tone = tone_of_heat(cell_number(finding->time_percent));
    else if (column == TOPIC)
        style->tone = TONE_DIM;
    else if (column == WHERE)
        style->tone = TONE_ACCENT;
    if (column == WHERE && !finding->where_is_verbatim)
        style->unit = UNIT_PATH;
    if (column == FINDING)
        style->for_others = row_at(table, row)->for_others;
}

static SourcePlace place(Table *table, Row row) {
    const Finding *finding = overview_finding(table, row);
    if (!finding->file.data)
        return (SourcePlace){0};
    const SourceFile *source = finding->source;
    if (!source)
        source = study_source(finding->study, finding->file, finding->input);
    return (SourcePlace){source, finding->line, finding->column};
}

static void rule(Table *table, Row row, Buffer *out) {
    buffer_add(out, finding_rule(overview_finding(table, row)));
}

static void describe(Table *table, Row row, Detail *detail) {
    const Finding *finding = overview_finding(table, row);
    detail->complete = true;
    if (!finding->file.data && finding->where.length)
        detail_add_marked(detail, TONE_STRONG, "", finding->where, finding->marked_start,
                          finding->marked_length);
    const OverviewRow *own = row_at(table, row);
    detail_add_private(detail, TONE_PLAIN, "", own->words, own->for_others);
    detail_add_advice(detail, own->advice);
}

static void links(Table *table, Row row, Links *links) {
    const Finding *finding = overview_finding(table, row);
    if (finding->link.view)
        links_add(links, finding->link);
    if (finding->replay.player)
        links_add(links, finding->replay);
}

/* False if some of it came from a pipe. */
static bool can_load_again(const Run *run) {
    ARRAY_EACH(input, run->inputs)
        if (!input->modified)
            return false;
    return true;
}

static Finding *add_problem(Findings *findings, const Run *run, const Input *input,
                            const Problem *problem) {
    Finding *finding = findings_add(
        findings, problem->severity == PROBLEM_NOTICE ? "input-notice" : "damaged-input",
        VALUES(value_text("cause", run_text(run, problem->cause))));
    finding->where = run_text(run, input->path);
    if (problem->line)
        finding->where = arena_printf(findings->arena, "%s:%llu", finding->where.data,
                                      (unsigned long long)problem->line);
    finding->link.view = inputs_view.name;
    return finding;
}

static void add_problems(Findings *findings, const Study *study) {
    const Run *run = study->run;
    if (run->cancelled) {
        Finding *finding = findings_add(findings, "cancelled",
                                        VALUES(value_flag("can_reload", can_load_again(run))));
        finding->where = study->name;
        finding->link.view = inputs_view.name;
    }
    uint64_t count = 0;
    const Finding *last = NULL;
    ARRAY_EACH(input, run->inputs) {
        ARRAY_EACH(problem, input->problems) {
            bool is_bystander =
                problem->severity == PROBLEM_NOTICE && !input->named && !input->records;
            if (!is_bystander && ++count <= PROBLEMS_LISTED)
                last = add_problem(findings, run, input, problem);
        }
        count += input->unlisted_problems;
    }
    if (last && count > PROBLEMS_LISTED) {
        Finding *rest = findings_add(findings, "more-warnings",
                                     VALUES(value_count("count", count - PROBLEMS_LISTED)));
        rest->where = TEXT("Inputs");
        rest->grade = last->grade;
        rest->weight = last->weight;
        rest->link = last->link;
    }
}

/* The input that holds the domain's data, or how many do. */
static Text holders(Findings *findings, const Run *run, const Domain *domain) {
    size_t count = 0;
    Text path = TEXT("");
    ARRAY_EACH(input, run->inputs) {
        if (input_holds(input, domain->id)) {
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
    if (view) {
        Finding *finding =
            findings_add(findings, "loaded", VALUES(value_text("what", buffer_text(&words))));
        finding->topic = topic;
        finding->where = holders(findings, study->run, source->domain);
        finding->link.view = view->name;
    }
    buffer_free(&words);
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

static const char *rule_choices(Arena *arena) {
    size_t count;
    const Wording *wordings = wording_all(&count);
    Interner rules = {0};
    Buffer choices = {0};
    for (size_t i = 0; i < count; i++) {
        uint32_t known = interner_count(&rules);
        if (wordings[i].topic && interner_add(&rules, wording_rule(&wordings[i])) == known) {
            buffer_separate(&choices, ", ");
            buffer_add(&choices, wording_rule(&wordings[i]));
        }
    }
    interner_free(&rules);
    return arena_keep(arena, &choices).data;
}

static OverviewRow make_row(Arena *arena, const Finding *finding) {
    Buffer words = {0}, for_others = {0}, advice = {0};
    finding_add_words(&words, finding, FOR_OWNER);
    finding_add_words(&for_others, finding, FOR_OTHERS);
    finding_add_advice(&advice, finding);
    OverviewRow row = {finding, arena_keep(arena, &words), arena_keep(arena, &for_others),
                       arena_keep(arena, &advice)};
    if (!row.advice.length)
        row.advice = (Text){0};
    return row;
}

static void fill(Table *table, Findings *findings, bool browsing) {
    static const TableOps ops = {.cell = cell,
                                 .style = style,
                                 .describe = describe,
                                 .place = place,
                                 .rule = rule,
                                 .links = links};
    OverviewRow *rows = ARENA_NEW(&table->arena, OverviewRow, findings->list.count);
    Buffer loaded = {0};
    ARRAY_EACH(each, findings->list) {
        const Finding *finding = *each;
        if (browsing && finding->weight == WEIGHT_LOADED) {
            buffer_separate(&loaded, " · ");
            finding_add_words(&loaded, finding, FOR_OWNER);
            continue;
        }
        if (!findings_wants_file(findings, finding->file))
            continue;
        Row row = table->row_count++;
        for (; row && stands_before(finding, rows[row - 1].finding); row--)
            rows[row] = rows[row - 1];
        rows[row] = make_row(&table->arena, finding);
    }
    ARRAY_FREE(findings->list);
    table->columns[TOPIC].choices = topic_choices(&table->arena);
    table->columns[RULE].choices = rule_choices(&table->arena);
    table->refusal = arena_copy(&table->arena, text_of(findings->files.error.message));
    finding_files_free(&findings->files);
    table->ops = &ops;
    table->data = rows;
    table->label_column = browsing ? FINDING : TOPIC;
    table->label_is_sentence = true;
    table->caption = arena_keep(&table->arena, &loaded);
    table->if_empty = TEXT("Nothing stands out. The other tabs have the figures.");
}

/* Damaged input is a problem, but nothing that got worse. */
static Text count_outcomes(Table *table) {
    size_t counts[GRADE_COUNT] = {0}, warnings = 0;
    for (Row row = 0; row < table->row_count; row++) {
        const Finding *finding = overview_finding(table, row);
        if (strcmp(finding->topic, WARNING_TOPIC) == 0)
            warnings++;
        else if (finding->change != CHANGE_SAME)
            counts[finding->grade] += MAX(finding->stands_for, 1);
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
    Findings findings = {.arena = &table->arena,
                         .run_name = scope->study->name,
                         .files.filter = scope->facts_filter};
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
    Finding *finding = findings_add(findings, "not-compared",
                                    VALUES(value_string("side", side == SIDE_A ? "A" : "B"),
                                           value_string("topic", source->findings->topic)));
    finding->topic = source->findings->topic;
    finding->where = scopes[side].study->name;
    finding->change = side == SIDE_A ? CHANGE_REMOVED : CHANGE_ADDED;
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
        findings_add(findings, "no-change", NO_VALUES)->topic = source->findings->topic;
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
    Findings findings = {
        .arena = &table->arena, .run_name = TEXT("A and B"), .files.filter = scopes->facts_filter};
    add_problems(&findings, scopes[SIDE_A].study);
    add_problems(&findings, scopes[SIDE_B].study);
    bool overlap = false;
    SourceList sources = list_sources();
    ARRAY_EACH(source, sources)
        overlap |= add_changes(&findings, source, scopes);
    if (!overlap)
        findings_add(&findings, "not-compared.nothing", NO_VALUES)->change = CHANGE_CHANGED;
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
