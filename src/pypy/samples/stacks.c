#include "pypy/samples/stacks.h"

#include "machine/bytes.h"
#include "profile/unwinding.h"

enum { WORD = 8, STEPS_MOST = 256, NATIVE_FRAMES_MOST = 24, TRACE_FRAMES_MOST = 16 };

/* On x86-64, every trace has a frame of the same size, and saves rbp at the same place in it. The
 * helpers that PyPy generates, such as the slow path of an allocation, take a few words at most. */
enum {
    TRACE_FRAME_BYTES = 184,
    SAVED_RBP_AT = 96,
    HELPER_FRAME_BYTES_MOST = 32,
    CALL_ALIGNMENT = 16
};

typedef struct {
    Run *run;
    Recording *recording;
    const CodeMap *map;
    const SourceSearch *search;
    const Cancel *cancel;
    RawSamples samples;

    UnwindTables tables;
    KeySet places;
    ARRAY(const FrameRules *) rules; /* by place */
    Arena arena;

    const LoggedSample *logged; /* the one that is being walked */
    RawSample sample;
    UnwindState state;
    bool is_x86, was_searched;
} Walker;

static const Binary *binary_of(const Walker *walker, const Mapping *mapping) {
    return &run_profile(walker->run)
                ->binaries.items[walker->recording->binaries.items[mapping->binary]];
}

static Text path_of(const Walker *walker, const Mapping *mapping) {
    return run_text(walker->run, binary_of(walker, mapping)->path);
}

static const Mapping *mapping_at(const Walker *walker, uint64_t address) {
    return mappings_find(&walker->recording->mappings, walker->logged->mappings, address);
}

static UnwindTable *table_of(Walker *walker, const Mapping *mapping) {
    bool is_new;
    UnwindTable *table = unwind_tables_get(&walker->tables, mapping->binary, &is_new);
    if (is_new && !text_starts(path_of(walker, mapping), "["))
        table->files = binary_files_find(walker->run, binary_of(walker, mapping), walker->search);
    return table;
}

static const FrameRules *rules_at(Walker *walker, const Mapping *mapping, uint64_t address) {
    const uint64_t place[] = {mapping->binary, mapping_offset(mapping, address)};
    uint32_t id = KEYSET_ADD(&walker->places, place);
    if (id == walker->rules.count)
        ARRAY_PUSH(walker->rules,
                   unwind_table_find(table_of(walker, mapping), place[1], &walker->arena));
    return walker->rules.items[id];
}

static uint64_t stack_pointer(const Walker *walker) {
    return walker->state.registers.values[X86_RSP];
}

static bool is_copied(const Walker *walker, uint64_t slot) {
    uint64_t offset = slot - walker->state.stack_start;
    return offset < walker->state.stack.length && offset + WORD <= walker->state.stack.length;
}

/* 0 outside the copy of the stack. */
static uint64_t word_at(const Walker *walker, uint64_t slot) {
    return is_copied(walker, slot)
               ? number_at(walker->state.stack, slot - walker->state.stack_start, WORD)
               : 0;
}

static void return_through(Walker *walker, uint64_t slot) {
    walker->state.address = word_at(walker, slot);
    registers_set(&walker->state.registers, X86_RSP, slot + WORD);
}

static bool returns_to_trace(const Walker *walker, uint64_t slot) {
    return code_map_holds(walker->map, NO_ID, word_at(walker, slot) - 1);
}

/* With another size of frame, as in another version of PyPy, what it returns to is no code. */
static bool leave_trace(Walker *walker) {
    uint64_t frame = stack_pointer(walker);
    registers_set(&walker->state.registers, X86_RBP, word_at(walker, frame + SAVED_RBP_AT));
    return_through(walker, frame + TRACE_FRAME_BYTES);
    return walker->is_x86;
}

static bool leave_helper(Walker *walker) {
    for (uint64_t size = 0; walker->is_x86 && size <= HELPER_FRAME_BYTES_MOST; size += WORD) {
        if (returns_to_trace(walker, stack_pointer(walker) + size)) {
            return_through(walker, stack_pointer(walker) + size);
            return true;
        }
    }
    return false;
}

/* For code without unwind tables, as when a capture is opened on another machine: finds the nearest
 * word that looks like a trace's call. It may be left over from an earlier one, so only those count
 * that have a whole frame above them. */
static bool search_for_trace(Walker *walker) {
    for (uint64_t slot = stack_pointer(walker) | WORD; walker->is_x86 && is_copied(walker, slot);
         slot += CALL_ALIGNMENT) {
        if (returns_to_trace(walker, slot) &&
            mapping_at(walker, word_at(walker, slot + WORD + TRACE_FRAME_BYTES))) {
            return_through(walker, slot);
            return true;
        }
    }
    return false;
}

/* Returns whether it is a trace's. */
static bool note_generated(Walker *walker, const Mapping *mapping, uint64_t address) {
    RawSample *sample = &walker->sample;
    if (!code_map_holds(walker->map, NO_ID, address))
        return false;
    if (!sample->trace_count++)
        sample->code_owner = mapping->process;
    ARRAY_PUSH(walker->samples.addresses, address);
    return true;
}

static void note_native(Walker *walker, uint64_t address) {
    if (walker->sample.trace_count || walker->sample.native_count == NATIVE_FRAMES_MOST)
        return;
    walker->sample.native_count++;
    ARRAY_PUSH(walker->samples.addresses, address);
}

static bool is_generated(const Walker *walker, const Mapping *mapping) {
    return text_is(path_of(walker, mapping), GENERATED_BINARY);
}

/* A file that is there can lack rules too, as the dynamic linker does for its entry point. */
static bool is_missing(Walker *walker, const Mapping *mapping) {
    return !text_starts(path_of(walker, mapping), "[") && !table_of(walker, mapping)->files.code;
}

/* Notes the frame at this address, and returns whether its caller was found. */
static bool step(Walker *walker, uint64_t address) {
    const Mapping *mapping = mapping_at(walker, address);
    if (!mapping || walker->sample.trace_count == TRACE_FRAMES_MOST)
        return false;
    if (is_generated(walker, mapping)) {
        if (note_generated(walker, mapping, address))
            return leave_trace(walker);
        if (leave_helper(walker))
            return true;
        /* A trace calls a function that is not yet compiled through a stand-in, which is not
         * logged. */
        walker->sample.is_unwound =
            returns_to_trace(walker, stack_pointer(walker) + TRACE_FRAME_BYTES);
        return walker->sample.is_unwound && leave_trace(walker);
    }
    note_native(walker, address);
    const FrameRules *rules = rules_at(walker, mapping, address);
    if (!rules) {
        walker->sample.is_unwound = walker->is_x86;
        walker->was_searched |= is_missing(walker, mapping);
        return search_for_trace(walker);
    }
    Unwound unwound = unwind_step(rules, &walker->state);
    return unwound == UNWOUND_TO_CALLER || unwound == UNWOUND_TO_INTERRUPTED;
}

static void walk(Walker *walker, const SampleStack *stack) {
    enum { ARM_PC = 32 };
    walker->state = unwinding_start(stack);
    walker->is_x86 = !(stack->register_mask >> ARM_PC & 1);
    walker->sample.is_unwound = walker->state.address && stack->bytes.length;
    uint64_t address = walker->logged->address;
    if (walker->logged->is_in_kernel)
        address = walker->state.address ? walker->state.address : number_at(stack->chain, 0, WORD);
    const Mapping *mapping = mapping_at(walker, address);
    walker->sample.is_in_generated_code = mapping && is_generated(walker, mapping);
    /* With a precise event, the registers may be those of a little later, in another function. */
    if (!walker->sample.is_in_generated_code && walker->state.address)
        address = walker->state.address;
    if (!walker->sample.is_unwound) {
        if (walker->sample.is_in_generated_code)
            note_generated(walker, mapping, address);
        return;
    }
    for (unsigned steps = 0; steps < STEPS_MOST && step(walker, address); steps++)
        address = walker->state.address - 1;
}

static bool add_sample(void *context, const LoggedSample *logged, const SampleStack *stack) {
    Walker *walker = context;
    if (walker->recording->quantities.items[logged->event] !=
        run_profile(walker->run)->timing.quantity)
        return true;
    walker->logged = logged;
    walker->was_searched = false;
    walker->sample =
        (RawSample){logged->time, logged->period, (uint32_t)logged->process,
                    (uint32_t)logged->process, .first = (uint32_t)walker->samples.addresses.count};
    walk(walker, stack);
    walker->samples.searched += walker->was_searched;
    ARRAY_PUSH(walker->samples.list, walker->sample);
    return !cancel_requested(walker->cancel);
}

/* The profile has already said so if the log of stacks cannot be read. */
RawSamples raw_samples_read(Run *run, Recording *recording, const CodeMap *map,
                            const SourceSearch *search, const Cancel *cancel) {
    Walker walker = {run, recording, map, search, cancel};
    if (recording->stack_log >= 0)
        stack_log_read(recording->stack_log, add_sample, &walker);
    ARRAY_EACH(logged, recording->generated)
        add_sample(&walker, logged, &(SampleStack){0});
    unwind_tables_close(&walker.tables);
    keyset_free(&walker.places);
    ARRAY_FREE(walker.rules);
    arena_free(&walker.arena);
    return walker.samples;
}

void raw_samples_free(RawSamples *samples) {
    ARRAY_FREE(samples->list);
    ARRAY_FREE(samples->addresses);
}
