#include "regexps/read/loop_work.h"

enum { LOOPS_KEPT = 256 };

static OpenLoop *open_loop(LoopTally *tally, InstructionId head, uint32_t pc, int32_t position) {
    while (tally->open.count && ARRAY_LAST(tally->open).pc > pc)
        tally->open.count--;
    if (!tally->open.count || ARRAY_LAST(tally->open).pc < pc) {
        uint32_t loop = KEYSET_ADD(&tally->heads, head);
        if (loop >= tally->loops.count)
            ARRAY_PUSH(tally->loops, (LoopWork){.head = head});
        ARRAY_PUSH(tally->open, (OpenLoop){pc, loop, {position, position}, position});
    }
    return &ARRAY_LAST(tally->open);
}

static void go_round(LoopTally *tally, OpenLoop *open, int32_t position, uint64_t times) {
    LoopWork *work = &tally->loops.items[open->loop];
    work->iterations += position > open->position ? times : 0;
    open->position = position;
    open->covered = (Pass){MIN(open->covered.first, position), MAX(open->covered.end, position)};
    if (pass_length(open->covered) > pass_length(work->widest))
        work->widest = open->covered;
}

void loop_tally_add(LoopTally *tally, const RegexpIndex *index, const RegexpStep *steps,
                    size_t count) {
    for (size_t i = 1; i < count; i++) {
        const RegexpStep *before = &steps[i - 1], *step = &steps[i];
        const Instruction *from = &index->instructions.items[before->instruction],
                          *to = &index->instructions.items[step->instruction];
        Pass move = {before->position, step->position};
        if (from->role == OPCODE_SCAN && move.end > move.first)
            go_round(tally, open_loop(tally, before->instruction, from->pc, move.first), move.end,
                     (uint64_t)pass_length(move));
        if (to->pc <= from->pc && from->role != OPCODE_BACKTRACK)
            go_round(tally, open_loop(tally, step->instruction, to->pc, MIN(move.first, move.end)),
                     move.end, 1);
    }
}

static int by_iterations(const void *first, const void *second) {
    const LoopWork *a = first, *b = second;
    return a->iterations != b->iterations ? ORDER(b->iterations, a->iterations)
                                          : ORDER(a->head, b->head);
}

LoopWorks loop_tally_busiest(const LoopTally *tally) {
    LoopWorks busiest = {0};
    ARRAY_EACH(work, tally->loops)
        ARRAY_PUSH(busiest, *work);
    ARRAY_SORT(busiest, by_iterations);
    busiest.count = MIN(busiest.count, LOOPS_KEPT);
    return busiest;
}

void loop_tally_free(LoopTally *tally) {
    keyset_free(&tally->heads);
    ARRAY_FREE(tally->loops);
    ARRAY_FREE(tally->open);
}
