/* A routine's instructions with all that is known of each. It is made when first asked for, and
 * lasts as long as the study. */
#ifndef OPTSCOPE_PROFILE_ROUTINE_CODE_H
#define OPTSCOPE_PROFILE_ROUTINE_CODE_H

#include "core/study.h"
#include "machine/operations.h"
#include "profile/index.h"

/* What was recorded at one instruction. */
typedef struct {
    Time time;
    double cache_misses, branch_misses; /* 0 unless the recording has those events */
    const Snapshots *snapshots;         /* NULL if there are none */
} InstructionSamples;

/* The arrays are by instruction. */
typedef struct RoutineCode {
    const Routine *routine;
    Instructions instructions;
    const Operation *operations;
    const InstructionSamples *samples;
} RoutineCode;

/* The routine's instructions must have been read. */
const RoutineCode *routine_code(Study *study, uint32_t id);
/* Adds the instruction's text, with names in place of the addresses that have one. */
void routine_code_add_text(Buffer *out, Study *study, const RoutineCode *code,
                           uint32_t instruction);
/* Adds what stays the same when the code moves or gets other registers. */
void routine_code_add_shape(Buffer *out, Study *study, const RoutineCode *code,
                            uint32_t instruction);
/* Equal for two routines that have the same instructions, wherever they and their data lie; 0 if
 * the instructions were not read. */
uint64_t routine_fingerprint(const Run *run, const Routine *routine);

#endif
