#include "remarks/views/obstacles.h"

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
    const TimedFunction *function = &study->run->timing->functions.items[id];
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

Obstacle obstacle_of_spills(Study *study, uint32_t loop, Buffer *words) {
    RemarkId id = remark_times_of(study)->spills[loop];
    buffer_printf(words, "short of registers in this loop, with %s spill%s and %s reload%s",
                  COUNTED(count_spills(study, id)), COUNTED(count_reloads(study, id)));
    return (Obstacle){TONE_BAD, id, advice_for_remark(study, id)};
}

Obstacle obstacle_of_loop(Study *study, uint32_t loop, Buffer *words) {
    const LoopRemarks *said = &remark_times_of(study)->loop_remarks[loop];
    const LoopVerdict *verdict = said->verdict;
    if (verdict->verdict != VERDICT_VECTORIZED) {
        buffer_add_string(words, said->has_better_copy ? "not vectorized in all of its copies"
                                                       : "not vectorized");
        if (loop_failed_pragma(study, verdict) != NO_ID)
            buffer_add_string(words, ", despite its pragma");
        loop_add_cause(study, verdict, words);
        return (Obstacle){said->has_better_copy ? TONE_WARM : TONE_BAD, verdict->remark,
                          advice_for_loop(study, verdict)};
    }
    buffer_add_string(words, "vectorized");
    if (verdict->width > 0)
        buffer_printf(words, ", %s%s wide", verdict->is_scalable ? "at least " : "",
                      GROUPED(verdict->width));
    if (loop_ordered_sum(study, verdict) != NO_ID) {
        buffer_add_string(words,
                          ", but its floating-point reduction still takes one value at a time");
        return (Obstacle){TONE_WARM, verdict->remark, advice_for_loop(study, verdict)};
    }
    if (!loop_spills_much(study, said->spilling))
        return (Obstacle){TONE_GOOD, verdict->remark};
    buffer_add_string(words, ", but ");
    return obstacle_of_spills(study, said->spilling, words);
}

/* LLVM gives the cause in its message, and for GCC it is the remark's name. */
static Text call_cause(Study *study, RemarkId call) {
    Text message = remark_message(study, call);
    text_take_field(&message, " because ");
    return message.length ? message : run_text(study->run, study_remark(study, call)->name);
}

Obstacle obstacle_of_call(Study *study, uint32_t function, RemarkId call, Buffer *words) {
    buffer_printf(words, "%s instruction%s, but not inlined",
                  COUNTED(instructions_of(study, function)));
    if (remark_has_function(study, call)) {
        buffer_add_string(words, " into ");
        remark_add_function(words, study, call);
    }
    buffer_add_string(words, ": ");
    buffer_add(words, call_cause(study, call));
    return (Obstacle){TONE_BAD, call, advice_for_remark(study, call)};
}

static void note_hot_calls(Study *study, const IdArray *remarks, RemarkId *calls) {
    const Timing *timing = study->run->timing;
    ARRAY_EACH(id, *remarks) {
        if (remark_outcome(study, *id) != OUTCOME_MISSED || !remark_decides_call(study, *id) ||
            call_is_inlined(remark_call_event(study, *id)))
            continue;
        uint32_t callee =
            timing->find_function(study, remark_argument(study, *id, "Callee")->value);
        if (callee == NO_ID ||
            callee == timing->find_function(study, study_remark(study, *id)->symbol))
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
    size_t count = study->run->timing->functions.count;
    RemarkId *calls = array_of_no_ids(count);
    for (size_t caller = 0; caller < count; caller++)
        note_hot_calls(study, &times->function_remarks[caller], calls);
    note_hot_calls(study, &times->other_remarks, calls);
    return calls;
}
