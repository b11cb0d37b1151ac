#include "profile/unwinding.h"

#include "base/number.h"
#include "machine/bytes.h"
#include "machine/unwind.h"
#include "profile/stack_log.h"

enum {
    FRAMES_MOST = 1024,
    SNAPSHOTS_MOST = 16,
    WORD = 8,
    DAMAGE_THAT_MATTERS_ONE_IN = 20,
    DAMAGE_THAT_MATTERS_LEAST =
        10, /* the loader's own start has no unwind table, and a few samples */
};

typedef struct {
    bool is_looked_up;
    const FrameRules *rules;
} AddressRules;

typedef struct {
    Run *run;
    ProfileIndex *index;
    const SourceSearch *search;
    const Cancel *cancel;
    RawChains chains;
    KeySet stack_keys;

    UnwindTables tables;
    ARRAY(AddressRules) rules; /* by address */
    Arena arena;

    uint32_t recording;
    uint64_t damaged;     /* of its samples */
    ARRAY(RawFrame) walk; /* the frames of one sample, from the innermost */
} Unwinder;

static Recording *current(const Unwinder *unwinder) {
    return &unwinder->index->recordings.items[unwinder->recording];
}

static bool has_no_file(const Unwinder *unwinder, uint32_t binary) {
    return text_starts(run_text(unwinder->run, unwinder->index->binaries.items[binary].path), "[");
}

static UnwindTable *table_of(Unwinder *unwinder, uint32_t binary) {
    bool is_new;
    UnwindTable *table = unwind_tables_get(&unwinder->tables, binary, &is_new);
    if (is_new && !has_no_file(unwinder, binary))
        table->files = binary_files_find(unwinder->run, &unwinder->index->binaries.items[binary],
                                         unwinder->search);
    return table;
}

static const FrameRules *rules_at(Unwinder *unwinder, uint32_t id) {
    ARRAY_COVER(unwinder->rules, id);
    AddressRules *known = &unwinder->rules.items[id];
    if (!known->is_looked_up) {
        const SampledAddress *address = profile_address(unwinder->index, id);
        *known = (AddressRules){true, unwind_table_find(table_of(unwinder, address->binary),
                                                        address->offset, &unwinder->arena)};
    }
    return known->rules;
}

static void add_to_walk(Unwinder *unwinder, uint32_t binary, uint64_t offset, FoundBy found_by) {
    ProfileIndex *index = unwinder->index;
    SampledAddress address = {offset, current(unwinder)->binaries.items[binary],
                              index->timing.quantity};
    ARRAY_PUSH(unwinder->walk, (RawFrame){.address = profile_index_add(index, address, (Time){0}),
                                          .found_by = found_by});
}

/* False if there is no code at the address. */
static bool add_frame(Unwinder *unwinder, const LoggedSample *sample, uint64_t address,
                      FoundBy found_by) {
    if (found_by != FOUND_RUNNING)
        address--;
    const Mapping *mapping = mappings_find(&current(unwinder)->mappings, sample->mappings, address);
    if (!mapping || unwinder->walk.count == FRAMES_MOST ||
        unwinder->index->addresses.count >= PROFILE_ADDRESSES_MOST)
        return false;
    add_to_walk(unwinder, mapping->binary, mapping_offset(mapping, address), found_by);
    return true;
}

/* perf numbers AArch64's registers as DWARF does, and only there do they reach as far as 32. */
UnwindState unwinding_start(const SampleStack *stack) {
    enum { ARM_PC = 32, X86_IP = 8, OTHER = UINT8_MAX };
    static const uint8_t x86[] = {X86_RAX, X86_RBX, X86_RCX, X86_RDX, X86_RSI, X86_RDI,
                                  X86_RBP, X86_RSP, OTHER,   OTHER,   OTHER,   OTHER,
                                  OTHER,   OTHER,   OTHER,   OTHER,   8,       9,
                                  10,      11,      12,      13,      14,      15};
    bool is_arm = stack->register_mask >> ARM_PC & 1;
    UnwindState state = {.stack = stack->bytes};
    size_t offset = 0;
    for (unsigned bit = 0; bit <= ARM_PC; bit++) {
        if (!(stack->register_mask >> bit & 1))
            continue;
        uint64_t value = number_at(stack->registers, offset, WORD);
        offset += WORD;
        if (bit == (is_arm ? ARM_PC : X86_IP))
            state.address = value;
        else if (is_arm)
            registers_set(&state.registers, bit, value);
        else if (bit < COUNT_OF(x86) && x86[bit] != OTHER)
            registers_set(&state.registers, x86[bit], value);
    }
    state.stack_start = state.registers.values[is_arm ? ARM_SP : X86_RSP];
    return state;
}

/* Most addresses have one sample, which tells nothing, so the first is not kept. After that each
 * sample has the same chance. */
static void add_snapshot(ProfileIndex *index, uint32_t address, const Registers *registers) {
    uint32_t id = KEYSET_ADD(&index->snapshot_addresses, address);
    ARRAY_COVER(index->snapshots, id);
    Snapshots *snapshots = &index->snapshots.items[id];
    uint64_t before = snapshots->seen++;
    if (!before)
        return;
    uint64_t slot = text_hash((Text){(const char *)&before, sizeof before}) % before;
    if (snapshots->kept.count < SNAPSHOTS_MOST)
        ARRAY_PUSH(snapshots->kept, *registers);
    else if (slot < SNAPSHOTS_MOST)
        snapshots->kept.items[slot] = *registers;
}

/* A binary that is missing or has no file is reported elsewhere, or is no fault. Nor is the dynamic
 * loader's entry, where the stacks of a program's first milliseconds end. */
static bool should_have_rules(Unwinder *unwinder, uint32_t address) {
    uint32_t binary = profile_address(unwinder->index, address)->binary;
    return table_of(unwinder, binary)->files.code != NULL &&
           !text_contains(run_text(unwinder->run, unwinder->index->binaries.items[binary].path),
                          "/ld-linux");
}

/* Returns whether it got to the start of the thread. */
static bool walk_by_tables(Unwinder *unwinder, const LoggedSample *sample, UnwindState *state) {
    for (;;) {
        uint32_t address = ARRAY_LAST(unwinder->walk).address;
        const FrameRules *rules = rules_at(unwinder, address);
        if (!rules) {
            unwinder->damaged += should_have_rules(unwinder, address);
            return false;
        }
        Unwound unwound = unwind_step(rules, state);
        if (unwound == UNWOUND_TO_END || unwound == UNWIND_FAILED)
            return unwound == UNWOUND_TO_END;
        if (!add_frame(unwinder, sample, state->address,
                       unwound == UNWOUND_TO_CALLER ? FOUND_BY_TABLE : FOUND_RUNNING)) {
            unwinder->damaged++;
            return false;
        }
    }
}

/* The kernel's chain starts where the program was stopped. */
static void walk_by_pointers(Unwinder *unwinder, const LoggedSample *sample, Text chain) {
    for (size_t at = WORD; at < chain.length; at += WORD)
        if (!add_frame(unwinder, sample, number_at(chain, at, WORD), FOUND_BY_POINTER))
            return;
}

/* Unwinds from where the registers are, and gives those callers to the sampled instruction. If a
 * call or a return lay between the two, chains.c finds that the caller called something else. */
static bool walk_after_skid(Unwinder *unwinder, const LoggedSample *sample, UnwindState *state) {
    RawFrame sampled = unwinder->walk.items[--unwinder->walk.count];
    bool is_complete = add_frame(unwinder, sample, state->address, FOUND_RUNNING) &&
                       walk_by_tables(unwinder, sample, state);
    ARRAY_COVER(unwinder->walk, 0);
    unwinder->walk.items[0] = sampled;
    if (unwinder->walk.count > 1)
        unwinder->walk.items[1].found_by = FOUND_AFTER_SKID;
    return is_complete;
}

/* Returns whether the chain is complete. */
static bool walk(Unwinder *unwinder, const LoggedSample *sample, const SampleStack *stack) {
    unwinder->walk.count = 0;
    add_to_walk(unwinder, sample->binary, sample->offset, FOUND_RUNNING);
    UnwindState state = unwinding_start(stack);
    uint64_t stopped_at = state.address ? state.address : number_at(stack->chain, 0, WORD);
    if (sample->is_in_kernel && !add_frame(unwinder, sample, stopped_at, FOUND_RUNNING))
        return false;
    /* With a precise event, the registers are those of an instruction a little after the
     * sample's. */
    const Mapping *mapping =
        mappings_find(&current(unwinder)->mappings, sample->mappings, stopped_at);
    bool has_registers_here =
        state.address && mapping &&
        (sample->is_in_kernel || mapping_offset(mapping, stopped_at) == sample->offset);
    if (has_registers_here)
        add_snapshot(unwinder->index, ARRAY_LAST(unwinder->walk).address, &state.registers);
    if (!state.address || !stack->bytes.length) {
        walk_by_pointers(unwinder, sample, stack->chain);
        return false;
    }
    if (has_registers_here)
        return walk_by_tables(unwinder, sample, &state);
    return walk_after_skid(unwinder, sample, &state);
}

static void add_stack(Unwinder *unwinder, uint32_t frame, Time time) {
    const uint32_t key[] = {frame, unwinder->recording};
    uint32_t id = KEYSET_ADD(&unwinder->stack_keys, key);
    if (id == unwinder->chains.stacks.count)
        ARRAY_PUSH(unwinder->chains.stacks, (Stack){frame, unwinder->recording});
    time_add(&unwinder->chains.stacks.items[id].time, time);
}

static bool add_sample(void *context, const LoggedSample *sample, const SampleStack *stack) {
    Unwinder *unwinder = context;
    if (current(unwinder)->quantities.items[sample->event] != unwinder->index->timing.quantity)
        return true;
    uint32_t caller = walk(unwinder, sample, stack) ? CHAIN_COMPLETE : CHAIN_BROKEN;
    for (size_t i = unwinder->walk.count; i-- > 0;) {
        RawFrame frame = unwinder->walk.items[i];
        frame.caller = caller;
        caller = KEYSET_ADD(&unwinder->chains.frames, frame);
    }
    add_stack(unwinder, caller, (Time){1, (double)sample->period});
    return !cancel_requested(unwinder->cancel);
}

static void add_without_callers(Unwinder *unwinder) {
    ARRAY_EACH(tally, current(unwinder)->tallies) {
        RawFrame frame = {CHAIN_BROKEN, tally->address, FOUND_RUNNING};
        if (profile_address(unwinder->index, tally->address)->quantity ==
            unwinder->index->timing.quantity)
            add_stack(unwinder, KEYSET_ADD(&unwinder->chains.frames, frame), tally->time);
    }
}

static void report_damage(const Unwinder *unwinder) {
    if (unwinder->damaged < DAMAGE_THAT_MATTERS_LEAST ||
        unwinder->damaged * DAMAGE_THAT_MATTERS_ONE_IN <= current(unwinder)->total.samples)
        return;
    Buffer words = {0};
    buffer_printf(
        &words,
        "in %s sample%s the stack is damaged, or passes through code without unwind tables, so the "
        "call chain breaks off there",
        COUNTED(unwinder->damaged));
    run_add_problem(unwinder->run, current(unwinder)->input, PROBLEM_NOTICE, 0,
                    buffer_text(&words));
    buffer_free(&words);
}

/* The log is empty of the chosen event if only another one has stacks. */
static void add_recording(Unwinder *unwinder) {
    size_t first = unwinder->chains.stacks.count;
    unwinder->damaged = 0;
    int log = current(unwinder)->stack_log;
    bool is_read = log >= 0 && stack_log_read(log, add_sample, unwinder);
    if (is_read && unwinder->chains.stacks.count > first) {
        unwinder->index->timing.has_chains = true;
        report_damage(unwinder);
    } else {
        if (log >= 0 && !is_read && !cancel_requested(unwinder->cancel))
            run_add_problem(
                unwinder->run, current(unwinder)->input, PROBLEM_LOSS, 0,
                TEXT("its stacks cannot be read back from /tmp, so there are no call chains"));
        for (size_t i = first; i < unwinder->chains.stacks.count; i++)
            unwinder->chains.stacks.items[i].time = (Time){0};
        add_without_callers(unwinder);
    }
}

RawChains unwinding_run(Run *run, const SourceSearch *search, const Cancel *cancel) {
    Unwinder unwinder = {run, run_profile(run), search, cancel};
    for (; unwinder.recording < unwinder.index->recordings.count; unwinder.recording++)
        add_recording(&unwinder);
    unwind_tables_close(&unwinder.tables);
    keyset_free(&unwinder.stack_keys);
    ARRAY_FREE(unwinder.rules);
    ARRAY_FREE(unwinder.walk);
    arena_free(&unwinder.arena);
    return unwinder.chains;
}
