#include "machine/operations.h"
#include "tests/support/support.h"

static const Operation *decoded(Machine machine, Text code) {
    Instructions list = {0};
    assert_true(instructions_decode(&list, machine, code, 0));
    const Operation *operations = operations_decode(machine, code, &list, test_arena());
    ARRAY_FREE(list);
    return operations;
}

static void an_unknown_instruction_is_bytes_and_the_next_is_in_step(void **state) {
    (void)state;
    /* A reserved opcode of AVX-512's third map, and ret. */
    const Operation *code = decoded(MACHINE_X86_64, TEXT("\x62\xf3\x7d\x48\xff\xc1\x00\xc3"));
    assert_int_equal(code[0].kind, OPERATION_UNKNOWN);
    assert_string_equal(code[0].text.data, ".byte 62 f3 7d 48 ff c1 00");
    assert_string_equal(code[1].text.data, "ret");
}

static void x86_operands_are_read_or_written_by_their_position(void **state) {
    (void)state;
    const Operation *store = decoded(MACHINE_X86_64, TEXT("\x0f\x11\x44\x87\x10"));
    assert_string_equal(store->text.data, "movups xmmword [rdi + rax*4 + 0x10], xmm0");
    assert_true(store->access.stores && !store->access.loads && store->is_vector);
    assert_int_equal(store->access.base, X86_RDI);
    assert_int_equal(store->access.scale, 4);

    const Operation *locked = decoded(MACHINE_X86_64, TEXT("\xf0\x48\x01\x07"));
    assert_true(locked->is_atomic && locked->access.stores && locked->access.loads);

    const Operation *fused = decoded(MACHINE_X86_64, TEXT("\xc4\xe2\x71\xb9\xc2"));
    assert_string_equal(fused->text.data, "vfmadd231ss xmm0, xmm1, xmm2");
    assert_int_equal(fused->addend, REG_VECTOR);
    assert_false(fused->is_vector);

    const Operation *division = decoded(MACHINE_X86_64, TEXT("\x48\xf7\xf6"));
    assert_int_equal(division->inputs[division->input_count - 1], X86_RSI);
    assert_true(operation_writes(division, X86_RDX) && !operation_writes(division, X86_RSI));
}

static void aarch64_can_advance_its_base(void **state) {
    (void)state;
    const Operation *load = decoded(MACHINE_AARCH64, TEXT("\x01\x84\x40\xfc"));
    assert_string_equal(load->text.data, "ldr d1, [x0], #8");
    assert_true(load->access.loads);
    assert_int_equal(load->access.advance, 8);
    assert_int_equal(load->access.size, 8);
    assert_int_equal(load->results[0], REG_VECTOR + 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(an_unknown_instruction_is_bytes_and_the_next_is_in_step),
        TEST(x86_operands_are_read_or_written_by_their_position),
        TEST(aarch64_can_advance_its_base),
    };
    return RUN_TESTS(tests);
}
