#include "hotspots/total_change.h"

#include "base/number.h"
#include "hotspots/causes/build.h"
#include "hotspots/views/rows.h"

Text time_amount(Arena *arena, const Run *run, const TimeVerdict *verdict, double weight) {
    static const double billion = 1e9, million = 1e6;
    Text quantity = run_text(run, run_timing(run)->quantity);
    double least = fmin(weight, fmin(cell_number(verdict->totals[SIDE_A].median),
                                     cell_number(verdict->totals[SIDE_B].median)));
    if (!text_is(quantity, QUANTITY_CLOCK))
        return least >= billion
                   ? arena_printf(arena, "%.2f billion %s", weight / billion, quantity.data)
                   : arena_printf(arena, "%s %s", GROUPED(weight), quantity.data);
    if (least >= billion / 10)
        return arena_printf(arena, "%.2f s", weight / billion);
    return weight >= billion / 10 ? arena_printf(arena, "%s ms", GROUPED(round(weight / million)))
                                  : arena_printf(arena, "%.1f ms", weight / million);
}

static Text word_change(Arena *arena, const TimeVerdict *verdict) {
    double a = cell_number(verdict->totals[SIDE_A].median),
           b = cell_number(verdict->totals[SIDE_B].median);
    double factor = fmax(a, b) / fmin(a, b);
    if (verdict->grade != GRADE_NOTE)
        return phrase(
            arena, b < a ? "total-change.faster" : "total-change.slower",
            VALUES(value_text("factor", arena_printf(arena, "%.*f", factor < 2 ? 2 : 1, factor))));
    return phrase(arena, verdict->is_unproved ? "total-change.unproved" : "total-change.same",
                  VALUES(value_rounded("percent", fabs(b / a - 1) * 100),
                         value_string("direction", b < a ? "less" : "more")));
}

/* No data for one run on each side. */
static Text word_runs(Arena *arena, const TimeVerdict *verdict) {
    if (verdict->runs[SIDE_A] == 1 && verdict->runs[SIDE_B] == 1)
        return (Text){0};
    double widest = 0;
    for (Side side = SIDE_A; side < SIDE_COUNT; side++) {
        Spread own = verdict->totals[side];
        widest = fmax(widest,
                      (cell_number(own.high) - cell_number(own.low)) / 2 / cell_number(own.median));
    }
    if (verdict->runs[SIDE_A] == verdict->runs[SIDE_B])
        return arena_printf(arena, "medians of %zu runs each, ±%.0f%%", verdict->runs[SIDE_A],
                            widest * 100);
    return arena_printf(arena, "medians of %zu and %zu runs, ±%.0f%%", verdict->runs[SIDE_B],
                        verdict->runs[SIDE_A], widest * 100);
}

/* That of the hottest of the person's own spots. */
static Build main_build(Study *study) {
    const ProfileIndex *index = run_profile(study->run);
    ARRAY_EACH(spot, hot_spots(study)->list)
        if (spot->kind != SPOT_FOREIGN)
            return build_of(study, site_routine(index, &index->sites.items[spot->site]));
    return build_of(study, NULL);
}

static bool has_flag(Text list, Text wanted) {
    for (Text flag; (flag = build_take_flag(&list)).length;)
        if (text_equal(flag, wanted))
            return true;
    return false;
}

/* GCC records -march=native as some hundred flags, of which the first says enough. */
static void add_own_flags(Buffer *out, const char *lead, Text flags, Text others) {
    enum { FLAGS_NAMED = 5 };
    size_t count = 0;
    bool has_new_target = false;
    for (Text flag; (flag = build_take_flag(&flags)).length;) {
        if (has_flag(others, flag) || (has_new_target && text_starts(flag, "-m")) ||
            count++ > FLAGS_NAMED)
            continue;
        has_new_target |= text_starts(flag, "-march=");
        if (count == 1) {
            buffer_separate(out, "; ");
            buffer_add_string(out, lead);
        }
        buffer_printf(out, " %.*s", TEXT_ARGS(count > FLAGS_NAMED ? TEXT("and more") : flag));
    }
}

static void add_build_changes(Findings *findings, Finding *finding, const Scope *scopes) {
    Build a = main_build(scopes[SIDE_A].study), b = main_build(scopes[SIDE_B].study);
    Buffer flags = {0};
    if (a.flags.length && b.flags.length && a.compiler == b.compiler) {
        add_own_flags(&flags, "B adds", b.flags, a.flags);
        add_own_flags(&flags, "B drops", a.flags, b.flags);
    }
    bool has_other_compiler = a.name.length && b.name.length && !text_equal(a.name, b.name);
    finding_add_values(
        findings, finding,
        VALUES(
            value_if(flags.length, value_text("flags", buffer_text(&flags))),
            value_if(has_other_compiler,
                     value_text("compilers", arena_printf(findings->arena, "%.*s in A, %.*s in B",
                                                          TEXT_ARGS(a.name), TEXT_ARGS(b.name))))));
    buffer_free(&flags);
}

void total_change_add(Findings *findings, const Scope scopes[static SIDE_COUNT],
                      const TimeVerdict *verdict) {
    Arena *arena = findings->arena;
    const Run *run = scopes[SIDE_B].study->run;
    Finding *finding = findings_add(
        findings, "total-time",
        VALUES(value_text("a", time_amount(arena, run, verdict,
                                           cell_number(verdict->totals[SIDE_A].median))),
               value_text("b", time_amount(arena, run, verdict,
                                           cell_number(verdict->totals[SIDE_B].median))),
               value_text("change", word_change(arena, verdict)),
               value_text("runs", word_runs(arena, verdict)),
               value_flag("is_identical", verdict->is_identical),
               value_flag("needs_runs", verdict->is_unproved)));
    add_build_changes(findings, finding, scopes);
    finding->grade = verdict->grade;
    finding->change = verdict->grade == GRADE_NOTE ? CHANGE_SAME : CHANGE_CHANGED;
    finding->link.view = hotspots_view.name;
}
