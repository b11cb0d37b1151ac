#include "hotspots/obstacles.h"

#include "base/number.h"
#include "remarks/analysis/advice.h"
#include "remarks/analysis/calls.h"
#include "remarks/analysis/evidence.h"
#include "remarks/analysis/facts.h"
#include "remarks/analysis/function_sizes.h"
#include "remarks/views/findings.h"

enum {
    SMALL_INSTRUCTIONS_MOST = 100,
    STACK_MOVES_LEAST = 4,
    STACK_MOVES_ONE_IN = 50, /* of the function's instructions */
};

/* 0 if it is not known. */
static uint64_t instructions_of(Study *study, uint32_t id) {
    const TimedFunction *function = &run_timing(study->run)->functions.items[id];
    const FunctionSize *size =
        function->symbol == NO_ID ? NULL : function_size(study, function->symbol);
    if (function->instructions || !size)
        return function->instructions;
    return (uint64_t)MAX(size->figures[FIGURE_INSTRUCTIONS], 0);
}

/* The allocator counts apart those that became part of another instruction. */
static uint64_t count_moves(const Study *study, RemarkId id, const char *plain,
                            const char *folded) {
    int64_t first = 0, second = 0;
    remark_number(study, id, plain, &first);
    remark_number(study, id, folded, &second);
    return (uint64_t)(uint32_t)first + (uint32_t)second;
}

static uint64_t count_spills(const Study *study, RemarkId id) {
    return count_moves(study, id, "NumSpills", "NumFoldedSpills");
}

static uint64_t count_reloads(const Study *study, RemarkId id) {
    return count_moves(study, id, "NumReloads", "NumFoldedReloads");
}

bool loop_spills_much(Study *study, uint32_t loop) {
    const RemarkTimes *times = remark_times_of(study);
    if (loop == NO_ID || times->spilling.loops[loop].function == NO_ID)
        return false;
    uint64_t moves =
        count_spills(study, times->spills[loop]) + count_reloads(study, times->spills[loop]);
    return moves >= STACK_MOVES_LEAST &&
           moves * STACK_MOVES_ONE_IN >=
               instructions_of(study, times->spilling.loops[loop].function);
}

Obstacle obstacle_of_spills(Arena *arena, Study *study, uint32_t loop) {
    RemarkId id = remark_times_of(study)->spills[loop];
    Text words = phrase(arena, "obstacle.spills",
                        VALUES(value_count("spills", count_spills(study, id)),
                               value_count("reloads", count_reloads(study, id))));
    return (Obstacle){TONE_BAD, id, words, advice_for_remark(study, id)};
}

Obstacle obstacle_of_loop(Arena *arena, Study *study, uint32_t loop) {
    const LoopRemarks *said = &remark_times_of(study)->loop_remarks[loop];
    const LoopVerdict *verdict = said->verdict;
    if (verdict->verdict != VERDICT_VECTORIZED) {
        Text words =
            phrase(arena, "obstacle.missed",
                   VALUES(value_flag("has_better_copy", said->has_better_copy),
                          value_flag("has_pragma", loop_failed_pragma(study, verdict) != NO_ID),
                          loop_cause_value(study, verdict)));
        return (Obstacle){said->has_better_copy ? TONE_WARM : TONE_BAD, verdict->remark, words,
                          advice_for_loop(study, verdict)};
    }
    Obstacle flaw = {TONE_GOOD, verdict->remark};
    if (loop_ordered_sum(study, verdict) != NO_ID)
        flaw =
            (Obstacle){TONE_WARM, verdict->remark, phrase(arena, "obstacle.ordered-sum", NO_VALUES),
                       advice_for_loop(study, verdict)};
    else if (loop_spills_much(study, said->spilling))
        flaw = obstacle_of_spills(arena, study, said->spilling);
    Value width =
        value_count(verdict->is_scalable ? "least_width" : "width", (uint64_t)verdict->width);
    flaw.words =
        phrase(arena, "obstacle.vectorized",
               VALUES(value_if(verdict->width > 0, width), value_text("flaw", flaw.words)));
    return flaw;
}

/* LLVM gives the cause in its message, and for GCC it is the remark's name. */
static Text call_cause(Study *study, RemarkId call) {
    Text message = remark_message(study, call);
    text_take_field(&message, " because ");
    return message.length ? message : run_text(study->run, study_remark(study, call)->name);
}

Obstacle obstacle_of_call(Arena *arena, Study *study, uint32_t function, RemarkId call) {
    Text words = phrase(arena, "obstacle.call",
                        VALUES(value_count("size", instructions_of(study, function)),
                               function_value("caller", study, call),
                               value_text("cause", call_cause(study, call))));
    return (Obstacle){TONE_BAD, call, words, advice_for_remark(study, call)};
}

static void note_hot_calls(Study *study, const IdArray *remarks, RemarkId *calls) {
    ARRAY_EACH(id, *remarks) {
        if (remark_outcome(study, *id) != OUTCOME_MISSED || !remark_decides_call(study, *id) ||
            call_is_inlined(remark_call_event(study, *id)))
            continue;
        uint32_t callee =
            profile_find_function(study, remark_argument(study, *id, "Callee")->value);
        if (callee == NO_ID ||
            callee == profile_find_function(study, study_remark(study, *id)->symbol))
            continue;
        uint64_t size = instructions_of(study, callee);
        double most = calls[callee] == NO_ID ? 0 : remark_time(study, calls[callee]).time.weight;
        if (size && size <= SMALL_INSTRUCTIONS_MOST && remark_time(study, *id).time.weight > most)
            calls[callee] = *id;
    }
}

/* Call chains are not read, so a call is known to be hot by the samples on its line. */
RemarkId *obstacles_find_calls(Study *study) {
    const RemarkTimes *times = remark_times_of(study);
    size_t count = run_timing(study->run)->functions.count;
    RemarkId *calls = array_of_no_ids(count);
    for (size_t caller = 0; caller < count; caller++)
        note_hot_calls(study, &times->function_remarks[caller], calls);
    note_hot_calls(study, &times->other_remarks, calls);
    return calls;
}
