/* How instructions read on screen, and which cycles could be fused. */
#include "tests/support/samples.h"

static void operands_read_as_in_a_disassembly(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"AdvanceCpAndGoto, by: ffffffffffffffff, on_goto: 8c", "AdvanceCpAndGoto -1 → 0x8c"},
        {"LoadCurrentCharacter, cp_offset: 10, on_failure: 20",
         "LoadCurrentCharacter +16 else → 0x20"},
        {"PushRegister, register_index: 0b, stack_check: NoCheck", "PushRegister r11"},
        {"IfRegisterGE, register_index: 04, comparand: 13, on_greater_or_equal: 94",
         "IfRegisterGE r4 19 → 0x94"},
        {"CheckCharacter, character: ,, on_equal: 10", "CheckCharacter ',' → 0x10"},
        {"CheckCharacter, character:  , on_equal: 10", "CheckCharacter ' ' → 0x10"},
        {"CheckCharacter, character: \\, on_equal: 10", "CheckCharacter '\\\\' → 0x10"},
        {"CheckCharacterInRange, from: \\x09, to: \\x0d, on_in_range: 10",
         "CheckCharacterInRange [\\t-\\r] → 0x10"},
        {"CheckSpecialClassRanges, character_set: NotWord, on_no_match: 10",
         "CheckSpecialClassRanges \\W else → 0x10"},
        {"CheckBitInTable, on_bit_set: 40, table: 0000000000002100000000800e000000",
         "CheckBitInTable → 0x40 [05_a-c]"},
        {"Future, speed: 1f", "Future speed: 1f"},
        {"PUSH_BT, 02, 10 ..", "PUSH_BT 02, 10 .."},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Table *table = open_view(
            "bytecode",
            load_string(test_printf(TRACE_HEADER("a", "") TRACE_STEP("00", "%s"), cases[i][0])),
            NULL);
        Buffer shown = {0};
        table_add_readable(table, 0, table->label_column, &shown);
        assert_string_equal(arena_keep(test_arena(), &shown).data, cases[i][1]);
        assert_contains(cases[i][0], value_at(table, 0, "operands"));
    }
}

/* Goes 100 times through 0x8, `middle` and 0x30. */
static Study *circle(const char *first, const char *middle) {
    Buffer text = {0};
    buffer_add_string(&text, TRACE_HEADER("a", ""));
    sample_add_step(&text, 0, 0, first);
    for (int32_t i = 0; i < 100; i++) {
        sample_add_step(&text, 0x8, i, "Load, on_failure: 40");
        sample_add_step(&text, 0x10, i, middle);
        sample_add_step(&text, 0x30, i, "GoTo, label: 08");
    }
    sample_add_step(&text, 0x8, 100, "Load, on_failure: 40");
    sample_add_step(&text, 0x40, 100, "Fail");
    return load_text(arena_keep(test_arena(), &text));
}

static void a_cycle_is_fusable_if_adjacent_and_not_entered(void **state) {
    (void)state;
    assert_string_equal(
        table_text(open_view("cycles", circle("Push, label: 40", "Check, on_equal: 40"), NULL),
                   "cycle iterations steps patterns dispatches_saved fusable"),
        "Load --> Check --> GoTo,100,300,1,200,true\n");
    assert_value(open_view("cycles", circle("Push, label: 40", "Check, on_equal: 30"), NULL), "",
                 "fusable", "false");
    assert_value(open_view("cycles", circle("Push, label: 10", "Check, on_equal: 40"), NULL), "",
                 "fusable", "false");
}

static void savings_count_neither_rotations_nor_overlaps(void **state) {
    (void)state;
    Table *table = open_view("sequences", circle("Push, label: 40", "Check, on_equal: 40"), NULL);
    assert_value(table, "sequence='Load --> Check --> GoTo'", "dispatches_saved", "200");
    assert_value(table, "sequence='Load --> GoTo'", "dispatches_saved", "0");
    assert_value(table, "sequence='Load --> Check --> GoTo --> Load'", "dispatches_saved", "150");
    assert_int_equal(count_rows(table, "dispatches_saved>303"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(operands_read_as_in_a_disassembly),
        TEST(a_cycle_is_fusable_if_adjacent_and_not_entered),
        TEST(savings_count_neither_rotations_nor_overlaps),
    };
    return RUN_TESTS(tests);
}
