#include "hotspots/compiler_words.h"

#include "remarks/analysis/evidence.h"
#include "remarks/analysis/facts.h"
#include "remarks/views/findings.h"

uint32_t judged_loop_of(Study *study, const Routine *routine, uint32_t machine_loop) {
    const Stretch *hottest = NULL;
    for (size_t i = 0; i < routine->stretch_count && machine_loop != NO_ID; i++) {
        const Stretch *stretch = &routine->stretches[i];
        if (stretch->loop == machine_loop &&
            stretch->time.weight > (hottest ? hottest->time.weight : 0))
            hottest = stretch;
    }
    if (!hottest)
        return NO_ID;
    uint32_t line =
        profile_index_find_line(run_profile(study->run), routine->function, hottest->place);
    return remark_times_of(study)->judged.line_loops[line];
}

uint32_t judged_loop_of_spot(Study *study, const HotSpot *spot) {
    const ProfileIndex *index = run_profile(study->run);
    if (spot->kind != SPOT_LOOP)
        return NO_ID;
    if (spot->routine != NO_ID && spot->loop != NO_ID)
        return judged_loop_of(study, &index->routines.items[spot->routine], spot->loop);
    return remark_times_of(study)->judged.line_loops[index->sites.items[spot->site].lines[0]];
}

LoopOutcome loop_outcome(Arena *arena, Study *study, uint32_t judged_loop) {
    const LoopRemarks *said = &remark_times_of(study)->loop_remarks[judged_loop];
    const LoopVerdict *verdict = said->verdict;
    if (verdict->verdict != VERDICT_VECTORIZED)
        return (LoopOutcome){
            verdict, false,
            phrase(arena, "loop.missed",
                   VALUES(value_flag("has_better_copy", said->has_better_copy),
                          value_flag("has_pragma", loop_failed_pragma(study, verdict) != NO_ID),
                          loop_cause_value(study, verdict)))};
    Value width =
        value_count(verdict->is_scalable ? "least_width" : "width", (uint64_t)verdict->width);
    return (LoopOutcome){
        verdict, true,
        phrase(arena, "loop.vectorized",
               VALUES(value_if(verdict->width > 0, width),
                      value_flag("is_ordered", loop_ordered_sum(study, verdict) != NO_ID)))};
}

IdArray remarks_on_code(Study *study, uint32_t function, StringId file, uint32_t first_line,
                        uint32_t last_line) {
    StringId named = remark_file_of_code(study, function, file);
    IdArray own = {0}, others = {0};
    for (RemarkId id = 0; named != NO_ID && id < remark_count(run_remarks(study->run)); id++) {
        const Remark *remark = study_remark(study, id);
        if (remark->location.file != named || remark->location.line < first_line ||
            remark->location.line > last_line)
            continue;
        if (profile_find_function(study, remark->symbol) == function)
            ARRAY_PUSH(own, id);
        else
            ARRAY_PUSH(others, id);
    }
    ARRAY_EACH(id, others)
        ARRAY_PUSH(own, *id);
    ARRAY_FREE(others);
    return own;
}
