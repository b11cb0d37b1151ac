/* Unwinding on AArch64, with the tables of a real library and a made-up stack. tests/hotspots has
 * real stacks, of the machine that the tests run on. */
#include "machine/unwind.h"
#include "tests/support/support.h"

enum { STACK = 0x7000, CALLER = 0x4321, CALLERS_FRAME = 0x7100 };

/* Stops that many instructions into the function. */
static Unwound unwind_from(const char *function, uint64_t instructions, UnwindState *state) {
    UnwindTable table = {.files.code = elf_file_open(fixture("perf/code/waits-arm.so"), false)};
    assert_non_null(table.files.code);
    ElfSymbols symbols = {0};
    elf_file_add_symbols(table.files.code, &symbols);
    ARRAY_EACH(symbol, symbols)
        if (text_is(symbol->name, function))
            state->address = symbol->address + 4 * instructions;
    ARRAY_FREE(symbols);
    const Segment *segment = table.files.code->segments.items;
    const FrameRules *rules = unwind_table_find(
        &table, state->address - segment->address + segment->offset, test_arena());
    unwind_table_close(&table);
    assert_non_null(rules);
    state->stack_start = STACK;
    registers_set(&state->registers, ARM_SP, STACK);
    registers_set(&state->registers, ARM_FRAME, STACK);
    return unwind_step(rules, state);
}

static void a_function_that_calls_nothing_returns_by_its_link_register(void **state) {
    (void)state;
    UnwindState frame = {0};
    registers_set(&frame.registers, ARM_LINK, CALLER);
    assert_int_equal(unwind_from("total", 2, &frame), UNWOUND_TO_CALLER);
    assert_int_equal(frame.address, CALLER);
    assert_int_equal(frame.registers.values[ARM_SP], STACK);
}

static void a_saved_return_address_loses_its_signature(void **state) {
    (void)state;
    const uint64_t stack[] = {CALLERS_FRAME, UINT64_C(0x2a) << 48 | CALLER, 0, 0};
    UnwindState frame = {.stack = {(const char *)stack, sizeof stack}};
    assert_int_equal(unwind_from("outer", 6, &frame), UNWOUND_TO_CALLER);
    assert_int_equal(frame.address, CALLER);
    assert_int_equal(frame.registers.values[ARM_FRAME], CALLERS_FRAME);

    frame = (UnwindState){.stack = {(const char *)stack, sizeof *stack}};
    assert_int_equal(unwind_from("outer", 6, &frame), UNWIND_FAILED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_function_that_calls_nothing_returns_by_its_link_register),
        TEST(a_saved_return_address_loses_its_signature),
    };
    return RUN_TESTS(tests);
}
