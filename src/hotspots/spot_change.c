#include "hotspots/spot_change.h"

#include "hotspots/total_change.h"

#include <math.h>

Finding *spot_change_add(Findings *findings, const TimeVerdict *verdict, SpotChange change) {
    bool is_slower = change.weight > 0;
    const char *fate = is_slower ? "came" : "gone";
    Text amount = time_amount(findings->arena, change.slower_run, verdict, fabs(change.weight));
    Text words = arena_printf(findings->arena, "%s %s", amount.data, is_slower ? "more" : "less");
    Finding *finding =
        findings_add(findings, "hot-spot-change",
                     VALUES(value_text("change", words),
                            value_text(change.stays ? "stays" : fate, change.cause)));
    finding->change = CHANGE_CHANGED;
    Grade own = is_slower ? GRADE_PROBLEM : GRADE_GOOD;
    finding->grade = own == verdict->grade ? own : GRADE_NOTE;
    return finding;
}
