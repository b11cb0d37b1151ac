#include "profile/routine_code.h"

#include "base/demangle.h"
#include "profile/cache.h"

#include <inttypes.h>

static const InstructionSamples *gather_samples(Study *study, const Routine *routine) {
    const ProfileIndex *index = run_profile(study->run);
    InstructionSamples *all = ARENA_NEW(&study->arena, InstructionSamples, routine->instructions);
    for (size_t i = 0; i < routine->address_count; i++) {
        uint32_t address = routine->addresses[i].address;
        InstructionSamples *own = &all[routine->addresses[i].instruction];
        Text quantity = run_text(study->run, profile_address(index, address)->quantity);
        time_add(&own->time, profile_address_time(index, address));
        if (text_is(quantity, QUANTITY_CACHE_MISSES))
            own->cache_misses += index->address_times.items[address].weight;
        if (text_is(quantity, QUANTITY_BRANCH_MISSES))
            own->branch_misses += index->address_times.items[address].weight;
        uint32_t snapshots = KEYSET_FIND(&index->snapshot_addresses, address);
        if (snapshots != NO_ID)
            own->snapshots = &index->snapshots.items[snapshots];
    }
    return all;
}

const RoutineCode *routine_code(Study *study, uint32_t id) {
    const ProfileIndex *index = run_profile(study->run);
    ProfileCache *cache = profile_cache(study);
    if (!cache->codes)
        cache->codes = ARENA_NEW(&study->arena, const RoutineCode *, index->routines.count);
    if (cache->codes[id])
        return cache->codes[id];
    const Routine *routine = &index->routines.items[id];
    RoutineCode *code = ARENA_NEW(&study->arena, RoutineCode, 1);
    code->routine = routine;
    instructions_decode(&code->instructions, routine->machine, routine->code, routine->start);
    arena_adopt(&study->arena, code->instructions.items);
    for (size_t i = 0; i < routine->reference_count; i++) {
        Instruction *call = &code->instructions.items[routine->references[i].instruction];
        if (routine->references[i].never_returns && call->flow == FLOW_CALL)
            call->flow = FLOW_STOP;
    }
    code->operations =
        operations_decode(routine->machine, routine->code, &code->instructions, &study->arena);
    code->samples = gather_samples(study, routine);
    cache->codes[id] = code;
    return code;
}

static void add_name(Buffer *out, Study *study, const Reference *reference, uint64_t address) {
    enum { NAME_WIDTH = 60 };
    symbol_add_shortened(out, study_readable(study, reference->name), NAME_WIDTH);
    if (address > reference->address && reference->address)
        buffer_printf(out, "+0x%" PRIx64, address - reference->address);
}

void routine_code_add_text(Buffer *out, Study *study, const RoutineCode *code,
                           uint32_t instruction) {
    const Instruction *own = &code->instructions.items[instruction];
    const Reference *reference = routine_reference(code->routine, instruction);
    Text text = code->operations[instruction].text;
    size_t relative = text_find(text, "[rip");
    if (reference && own->target) {
        buffer_add(out, text_head(text, text_find_last(text, " ") + 1));
        add_name(out, study, reference, own->target);
    } else if (reference && relative != TEXT_NOT_FOUND) {
        buffer_add(out, text_head(text, relative + 1));
        add_name(out, study, reference, own->slot ? 0 : own->data);
        text = text_from(text, relative);
        buffer_add(out, text_from(text, text_find(text, "]")));
    } else {
        buffer_add(out, text);
        if (reference) {
            buffer_add_string(out, "  ; ");
            add_name(out, study, reference, own->data);
        }
    }
}

static bool is_register(Text word) {
    Text rest = word, family = text_take_while(&rest, char_is_letter);
    if (rest.length)
        return word_is_among(family, "r xmm ymm zmm k w x b h s d q v");
    if (word.length == 3 && (text_starts(word, "r") || text_starts(word, "e")))
        word = text_from(word, 1);
    return word_is_among(word, "ax bx cx dx si di bp al bl cl dl ah bh ch dh sil dil bpl");
}

void routine_code_add_shape(Buffer *out, Study *study, const RoutineCode *code,
                            uint32_t instruction) {
    const Instruction *own = &code->instructions.items[instruction];
    const Operation *operation = &code->operations[instruction];
    bool is_named = routine_reference(code->routine, instruction) != NULL;
    bool has_address = own->target || own->data || own->effect.kind == EFFECT_SET_PAGE ||
                       operation->access.is_slot;
    Buffer whole = {0};
    routine_code_add_text(&whole, study, code, instruction);
    Text rest = buffer_text(&whole);
    buffer_add(out, text_take_while(&rest, char_is_word));
    while (rest.length) {
        buffer_add(out, text_take_while(&rest, char_is_not_word));
        Text word = text_take_while(&rest, char_is_word);
        bool is_number = word.length && char_is_digit(word.data[0]);
        if (is_register(word))
            buffer_add_string(out, "_");
        else if (is_number && has_address && !(is_named && own->target))
            buffer_add_string(out, "@");
        else
            buffer_add(out, word);
    }
    buffer_free(&whole);
}

/* An instruction that holds the address of something outside the routine counts by what it is and
 * what it names. */
uint64_t routine_fingerprint(const Run *run, const Routine *routine) {
    Instructions list = {0};
    Buffer code = {0};
    instructions_decode(&list, routine->machine, routine->code, routine->start);
    for (uint32_t i = 0; i < list.count; i++) {
        const Instruction *own = &list.items[i];
        const Reference *reference = routine_reference(routine, i);
        uint64_t end = i + 1 < list.count ? own[1].address : routine->end;
        Text bytes = text_head(text_from(routine->code, (size_t)(own->address - routine->start)),
                               (size_t)(end - own->address));
        bool leaves = own->target && (own->target < routine->start || own->target >= routine->end);
        if (leaves || own->data || own->effect.kind == EFFECT_SET_PAGE)
            buffer_printf(&code, "%zu %d %.*s", bytes.length, own->flow,
                          TEXT_ARGS(run_text(run, reference ? reference->name : NO_ID)));
        else
            buffer_add(&code, bytes);
    }
    uint64_t fingerprint = list.count ? text_hash(buffer_text(&code)) : 0;
    buffer_free(&code);
    ARRAY_FREE(list);
    return fingerprint;
}
