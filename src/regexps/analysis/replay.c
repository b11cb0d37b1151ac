#include "regexps/analysis/replay.h"

#include "base/utf8.h"
#include "regexps/analysis/operands.h"

enum { SUBJECT_MOST = 1 << 20 };

static void read_printed_subject(Replay *replay) {
    for (Text rest = run_text(replay->study->run, replay->match->extent.subject); rest.length;) {
        uint32_t character = utf8_take(&rest);
        ARRAY_PUSH(replay->subject, character == UTF8_INVALID ? UTF8_REPLACEMENT : character);
        if (character != UTF8_INVALID && character > 0xffff)
            ARRAY_PUSH(replay->subject, 0xdc00);
    }
    replay->printed = replay->subject.count;
}

/* The offset from which the instruction loads a single character, if it does. */
static bool loads_one_character(const Study *study, InstructionId id, int64_t *offset) {
    Operand operand = operand_named(instruction_operands(study, id), "cp_offset");
    *offset = (int32_t)operand_number(operand);
    return operand.value.data && text_starts(instruction_opcode(study, id), "LoadCurrentCharacter");
}

/* Past what V8 printed, the character register shows the text: after a load that did not fail, the
 * next instruction in the code sees the character. */
static void learn_loaded_characters(Replay *replay) {
    for (size_t i = 0; i + 1 < replay->match->steps.count; i++) {
        const RegexpStep *load = &replay->match->steps.items[i], *next = load + 1;
        int64_t offset;
        if (!loads_one_character(replay->study, load->instruction, &offset) ||
            !instruction_falls_to(replay->study, load->instruction, next->instruction))
            continue;
        int64_t position = load->position + offset;
        if (position < (int64_t)replay->printed || position >= SUBJECT_MOST)
            continue;
        while ((int64_t)replay->subject.count <= position)
            ARRAY_PUSH(replay->subject, CHARACTER_UNKNOWN);
        replay->subject.items[position] = next->character;
    }
}

bool replay_open(Replay *replay, Study *study, Text pattern) {
    const RegexpProfile *profile = regexp_profile(study);
    *replay = (Replay){.study = study};
    for (uint32_t i = 0; i < profile->pattern_count && !replay->pattern; i++)
        if (text_equal(profile->patterns[i].name, pattern))
            replay->pattern = &profile->patterns[i];
    if (!replay->pattern)
        return false;
    replay->match = pattern_longest_run(study, replay->pattern);
    if (!replay->match->steps.count)
        return false;
    read_printed_subject(replay);
    if (replay->match->extent.subject == NO_ID || replay->match->extent.subject_cut)
        learn_loaded_characters(replay);
    return true;
}

void replay_close(Replay *replay) {
    ARRAY_FREE(replay->subject);
}

uint32_t replay_character(const Replay *replay, int64_t position) {
    return position >= 0 && position < (int64_t)replay->subject.count
               ? replay->subject.items[position]
               : CHARACTER_UNKNOWN;
}

size_t replay_first_step_at(const Replay *replay, InstructionId id) {
    const uint32_t *loops = loop_nest(replay->study)->innermost;
    const RegexpStep *steps = replay->match->steps.items;
    size_t count = replay->match->steps.count;
    for (size_t step = 0; step < count; step++)
        if (steps[step].instruction == id)
            return step;
    for (size_t step = 0; loops[id] != NO_ID && step < count; step++)
        if (loops[steps[step].instruction] == loops[id])
            return step;
    return 0;
}

/* Steps on, unless that leaves the kept steps. */
static bool advance(const Replay *replay, size_t *step, bool forwards) {
    *step = forwards ? *step + 1 : *step - 1;
    return *step < replay->match->steps.count;
}

bool replay_seek_iteration(Replay *replay, bool forwards) {
    const LoopNest *nest = loop_nest(replay->study);
    uint32_t loop = nest->innermost[replay_step(replay)->instruction];
    size_t fallback = SIZE_MAX;
    for (size_t step = replay->step; advance(replay, &step, forwards);) {
        InstructionId id = replay->match->steps.items[step].instruction;
        uint32_t reached = nest->innermost[id];
        if (reached == NO_ID || nest->loops[reached].head != id)
            continue;
        if (reached == loop || loop == NO_ID) {
            replay->step = step;
            return true;
        }
        fallback = fallback == SIZE_MAX ? step : fallback;
    }
    replay->step = fallback == SIZE_MAX ? replay->step : fallback;
    return fallback != SIZE_MAX;
}

bool replay_seek_retreat(Replay *replay, bool forwards) {
    const RegexpStep *steps = replay->match->steps.items;
    for (size_t step = replay->step; advance(replay, &step, forwards);) {
        if (step && steps[step].position < steps[step - 1].position) {
            replay->step = step;
            return true;
        }
    }
    return false;
}
