#include "regexps/views/slow_findings.h"

#include "regexps/views/caller_cells.h"
#include "regexps/views/growth_words.h"
#include "regexps/views/rows.h"
#include "regexps/views/worst_words.h"

Finding *slow_finding_add(Findings *findings, Study *study, const PatternProfile *pattern,
                          const char *id) {
    Arena *arena = findings->arena;
    GrowthClass class = worst_growth(study, pattern);
    Blame blame = worst_blame(study, pattern);
    Text caller = caller_cells(arena, study, pattern->name).caller.text;
    Finding *finding = findings_add(
        findings, id,
        VALUES(value_string("class", growth_name(class)),
               value_text("figure", worst_figure(arena, study, pattern)),
               value_if(caller.length > 0, value_text("caller", caller_short_name(caller)))));
    finding->where = pattern->name;
    finding->where_is_verbatim = true;
    finding->marked_start = blame.part.start;
    finding->marked_length = blame.part.end - blame.part.start;
    finding->link = pattern_link(
        arena, pattern->is_given && pattern->steps ? &loops_view : &patterns_view, pattern->name);
    finding->replay = replay_link(pattern->name, NO_ID);
    caller_place_finding(finding, study, pattern->name);
    if (finding->grade == GRADE_GOOD)
        return finding;
    finding->advice = growth_advice(arena, study, pattern, &blame);
    finding->grade = class == GROWTH_EXPONENTIAL ? GRADE_PROBLEM : GRADE_NOTE;
    finding->weight = class == GROWTH_EXPONENTIAL ? WEIGHT_ALARM : WEIGHT_NOTABLE;
    return finding;
}

static void add_undecided(Findings *findings, Study *study, const PatternProfile *first,
                          size_t count) {
    Text why = worst_doubt(findings->arena, worst_case(study, first)->judgement.doubt);
    Finding *finding =
        findings_add(findings, count == 1 ? "undecided-regexp" : "undecided-regexp.several",
                     VALUES(value_count("count", count), value_text("why", why)));
    finding->link = (Link){.view = patterns_view.name,
                           .title = TEXT("Undecided"),
                           .selection.where = TEXT("worst_growth=null")};
    if (count > 1)
        return;
    finding->replay = replay_link(first->name, NO_ID);
    finding->where = first->name;
    finding->where_is_verbatim = true;
}

void slow_findings_add_summary(Findings *findings, Study *study) {
    const RegexpProfile *profile = regexp_profile(study);
    const PatternProfile *first_undecided = NULL;
    size_t undecided = 0, linear = 0;
    for (uint32_t i = 0; i < profile->pattern_count; i++) {
        const PatternProfile *pattern = &profile->patterns[i];
        GrowthClass class = worst_growth(study, pattern);
        if (class == GROWTH_LINEAR && pattern->is_given) {
            Finding *finding = findings_add(findings, "linear-regexps.given", NO_VALUES);
            finding->where = pattern->name;
            finding->where_is_verbatim = true;
            finding->link = pattern_link(findings->arena, &patterns_view, pattern->name);
            finding->replay = replay_link(pattern->name, NO_ID);
            continue;
        }
        linear += class == GROWTH_LINEAR && worst_case(study, pattern)->are_flags_known;
        if (class == GROWTH_UNKNOWN && !undecided++)
            first_undecided = pattern;
    }
    if (first_undecided)
        add_undecided(findings, study, first_undecided, undecided);
    else if (linear && linear == profile->pattern_count)
        findings_add(findings, "linear-regexps", VALUES(value_count("count", linear)))->link.view =
            patterns_view.name;
}

static GrowthClass slow_class(Study *study, const PatternProfile *pattern) {
    return pattern && worst_subject(study, pattern) ? worst_growth(study, pattern) : GROWTH_LINEAR;
}

bool slow_findings_compare(Findings *findings, const Scope scopes[static SIDE_COUNT],
                           const PatternProfile *a, const PatternProfile *b, Change change) {
    Study *before = scopes[SIDE_A].study, *after = scopes[SIDE_B].study;
    GrowthClass old = slow_class(before, a), new = slow_class(after, b);
    Finding *finding;
    if (new > old && (b->is_given || !growth_is_superlinear(&b->growth)))
        finding = slow_finding_add(findings, after, b, "slow-regexp.new");
    else if (!b && old > GROWTH_LINEAR && !growth_is_superlinear(&a->growth))
        finding = slow_finding_add(findings, before, a, "slow-regexp-gone");
    else
        return false;
    finding->change = change;
    finding->link.one_sided = !a || !b;
    finding->link.side = finding->replay.side = b ? SIDE_B : SIDE_A;
    return true;
}
