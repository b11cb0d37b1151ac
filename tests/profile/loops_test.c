/* Machine loops, and how they are given to source loops, on routines that are written out here. */
#include "machine/bytes.h"
#include "machine/flow.h"
#include "profile/loops.h"
#include "tests/support/support.h"

enum { OWN_FILE, LIBRARY_FILE };
enum { DATA_ADDRESS = 0x100 };

static Instructions decoded(Machine machine, Text code) {
    Instructions list = {0};
    assert_true(instructions_decode(&list, machine, code, 0));
    arena_adopt(test_arena(), list.items);
    return list;
}

static bool read_number(void *data, uint64_t address, size_t size, uint64_t *value) {
    const Text *bytes = data;
    *value = number_at(*bytes, (size_t)(address - DATA_ADDRESS), size);
    return address >= DATA_ADDRESS && address - DATA_ADDRESS + size <= bytes->length;
}

/* Each instruction's innermost loop, or a dot. The code is at 0, and `data` at DATA_ADDRESS. */
static const char *loops_with_data(Machine machine, Text code, Text data) {
    Instructions list = decoded(machine, code);
    Origin *origins = ARENA_NEW(test_arena(), Origin, list.count);
    for (size_t i = 0; i < list.count; i++)
        origins[i].loop = NO_ID;
    IdArray parents = flow_find_loops(&list, (ProgramData){read_number, &data}, origins);
    ARRAY_FREE(parents);
    Buffer out = {0};
    for (size_t i = 0; i < list.count; i++)
        buffer_add_char(&out, (char)(origins[i].loop == NO_ID ? '.' : '0' + origins[i].loop));
    return arena_keep(test_arena(), &out).data;
}

static const char *loops_of(Machine machine, Text code) {
    return loops_with_data(machine, code, TEXT(""));
}

static void x86_instructions_have_their_lengths(void **state) {
    (void)state;
    const Text examples[] = {
        TEXT("\x48\xb8\1\2\3\4\5\6\7\x08"),   /* movabs $n, %rax */
        TEXT("\x66\x81\x44\x24\x08\x34\x12"), /* addw $n, 8(%rsp) */
        TEXT("\xf7\x05\1\2\3\4\5\6\7\x08"),   /* testl $n, x(%rip) */
        TEXT("\xf7\xd8"),                     /* neg %eax */
        TEXT("\xc4\xe3\x7d\x19\xc1\x01"),     /* vextractf128 */
        TEXT("\x62\xf1\x7c\x48\x58\x47\x01"), /* vaddps 64(%rdi), %zmm0, %zmm0 */
    };
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        assert_int_equal(decoded(MACHINE_X86_64, examples[i]).count, 1);
        Instructions cut = {0};
        assert_false(instructions_decode(&cut, MACHINE_X86_64,
                                         text_head(examples[i], examples[i].length - 1), 0));
        ARRAY_FREE(cut);
    }
}

static void branches_make_nested_loops(void **state) {
    (void)state;
    /* xor; outer: inc; inner: dec; jne inner; dec; jne outer; ret */
    assert_string_equal(
        loops_of(MACHINE_X86_64, TEXT("\x31\xc0\xff\xc1\xff\xc9\x75\xfc\xff\xcf\x75\xf6\xc3")),
        ".10011.");
    /* mov; top: subs; b.ne top; ret */
    assert_string_equal(
        loops_of(MACHINE_AARCH64,
                 TEXT("\x01\0\x80\x52\0\x04\0\x71\xe1\xff\xff\x54\xc0\x03\x5f\xd6")),
        ".00.");
}

static void a_block_that_was_moved_away_stays_in_its_loop(void **state) {
    (void)state;
    /* top: test; je rare; back: dec; jne top; ret; rare: inc; jmp back */
    assert_string_equal(
        loops_of(MACHINE_X86_64, TEXT("\x85\xc0\x74\x05\xff\xc9\x75\xf8\xc3\xff\xc0\xeb\xf7")),
        "0000.00");
}

/* lea 0x100(%rip), %rdx; top: mov (%rdi), %eax; movslq (%rdx,%rax,4), %rax; add %rdx, %rax; jmp
 * *%rax; one: inc %ecx; jmp top; two: dec %ecx; jmp top; end: ret */
static void a_table_without_a_range_check_ends_at_what_is_no_instruction(void **state) {
    (void)state;
    const Text code = TEXT("\x48\x8d\x15\xf9\0\0\0\x8b\x07\x48\x63\x04\x82\x48\x01\xd0\xff\xe0"
                           "\xff\xc1\xeb\xf1\xff\xc9\xeb\xed\xc3");
    const Text table =
        TEXT("\x12\xff\xff\xff\x16\xff\xff\xff\x1a\xff\xff\xff\x13\xff\xff\xff\0\xff\xff\xff");
    assert_string_equal(loops_with_data(MACHINE_X86_64, code, table), ".00000000.");
}

/* mov (%rsi), %rdx; jmp *(%rdi); one: inc %ecx; jmp *8(%rdi); two: dec %ecx; jmp *16(%rdi); ret */
static void threaded_code_without_a_table_is_one_loop(void **state) {
    (void)state;
    assert_string_equal(
        loops_of(MACHINE_X86_64,
                 TEXT("\x48\x8b\x16\xff\x27\xff\xc1\xff\x67\x08\xff\xc9\xff\x67\x10\xc3")),
        "..0000.");
}

#define AT(file, line, call, loop, part, samples)                                                  \
    {                                                                                              \
        {(file), (line), 5}, (call), (loop), LOOP_PART_##part, {                                   \
            (samples), (samples)                                                                   \
        }                                                                                          \
    }
#define OWN(line, loop, part, samples) AT(OWN_FILE, line, NO_ID, loop, part, samples)
#define ROUTINE(code, parents, inlined)                                                            \
    (Routine) {                                                                                    \
        .instructions = COUNT_OF(code), .stretches = (code), .stretch_count = COUNT_OF(code),      \
        .calls = (inlined), .loop_parents = (parents), .loop_count = COUNT_OF(parents)             \
    }

static const char *times_of(Routine routine, SourceLoop *loops, size_t count) {
    free(loops_measure(&routine, loops, count));
    Buffer out = {0};
    for (size_t i = 0; i < count; i++) {
        buffer_separate(&out, " ");
        buffer_printf(&out, loops[i].is_doubtful ? "?" : "%u", (unsigned)loops[i].time.samples);
    }
    return arena_keep(test_arena(), &out).data;
}

static void an_inlined_loops_test_does_not_take_the_loop_around_it(void **state) {
    (void)state;
    const InlinedCall calls[] = {{NO_ID, 0, {OWN_FILE, 12, 5}}, {NO_ID, 0, {OWN_FILE, 14, 5}}};
    const uint32_t parents[] = {1, NO_ID};
    const Stretch code[] = {OWN(11, 1, END_BLOCK, 500), AT(LIBRARY_FILE, 3, 0, 0, BRANCH, 7),
                            OWN(13, 1, BODY, 400), AT(LIBRARY_FILE, 3, 1, 1, BRANCH, 90)};
    SourceLoop loops[] = {{{LIBRARY_FILE, 3, 5}, DEPTH_INNERMOST}};
    assert_string_equal(times_of(ROUTINE(code, parents, calls), loops, 1), "7");
}

static void loops_of_one_place_go_by_their_landmarks(void **state) {
    (void)state;
    const InlinedCall calls[] = {{NO_ID, 0, {OWN_FILE, 6, 5}}, {NO_ID, 0, {OWN_FILE, 9, 5}}};
    const uint32_t parents[] = {NO_ID, NO_ID};
    const Stretch code[] = {OWN(7, 0, END_BLOCK, 400), AT(LIBRARY_FILE, 772, 0, 0, BRANCH, 60),
                            OWN(10, 1, END_BLOCK, 30), AT(LIBRARY_FILE, 772, 1, 1, BRANCH, 5)};
    const CodePlace sum = {OWN_FILE, 7};
    SourceLoop loops[] = {{{LIBRARY_FILE, 772, 5}, DEPTH_INNERMOST},
                          {{LIBRARY_FILE, 772, 5}, DEPTH_INNERMOST, {&sum, 1}}};
    assert_string_equal(times_of(ROUTINE(code, parents, calls), loops, 2), "35 460");
}

static void a_function_that_was_inlined_late_keeps_its_loop(void **state) {
    (void)state;
    enum { CALLEE = 7, ANOTHER };
    const InlinedCall calls[] = {{NO_ID, CALLEE, {OWN_FILE, 6, 5}}};
    const uint32_t parents[] = {1, NO_ID};
    const Stretch code[] = {AT(LIBRARY_FILE, 3, 0, 0, BRANCH, 900), OWN(5, 1, BRANCH, 2)};
    SourceLoop loops[] = {{{OWN_FILE, 5, 5}, DEPTH_INNERMOST},
                          {{LIBRARY_FILE, 3, 5}, DEPTH_INNERMOST, {0}, true, ANOTHER},
                          {{LIBRARY_FILE, 3, 5}, DEPTH_INNERMOST, {0}, true, CALLEE}};
    assert_string_equal(times_of(ROUTINE(code, parents, calls), loops, 3), "2 0 900");
}

static void gcc_may_name_a_loop_by_a_statement_without_code(void **state) {
    (void)state;
    const uint32_t parents[] = {NO_ID};
    const Stretch code[] = {OWN(90, 0, END_BLOCK, 10), OWN(95, 0, BRANCH, 20)};
    const Marker markers[] = {OWN(40, 0, END_BLOCK, 0)};
    Routine routine = ROUTINE(code, parents, NULL);
    routine.markers = markers;
    routine.marker_count = 1;
    assert_string_equal(times_of(routine, (SourceLoop[]){{{OWN_FILE, 40, 5}}}, 1), "30");
}

static void an_unrolled_loop_has_the_lines_below_it(void **state) {
    (void)state;
    const uint32_t parents[] = {NO_ID};
    const Stretch code[] = {OWN(6, 0, END_BLOCK, 80), OWN(7, 0, END_BLOCK, 10),
                            OWN(9, 0, END_BLOCK, 3), OWN(4, 0, BRANCH, 1)};
    assert_string_equal(times_of(ROUTINE(code, parents, NULL),
                                 (SourceLoop[]){{{OWN_FILE, 5, 5}, DEPTH_INNERMOST}}, 1),
                        "90");
}

static void an_outer_loop_that_cannot_be_told_has_no_time(void **state) {
    (void)state;
    const uint32_t parents[] = {1, NO_ID};
    const Stretch code[] = {OWN(8, 0, BRANCH, 50), OWN(4, 1, BRANCH, 5)};
    SourceLoop loops[] = {{{OWN_FILE, 8, 5}}, {{OWN_FILE, 70, 5}, DEPTH_OUTER}};
    assert_string_equal(times_of(ROUTINE(code, parents, NULL), loops, 2), "50 ?");
}

static void a_copy_of_a_loops_test_does_not_stand_for_the_loop(void **state) {
    (void)state;
    const uint32_t parents[] = {2, 2, NO_ID};
    const Stretch code[] = {OWN(7, 0, BRANCH, 40), OWN(5, 2, BRANCH, 2), OWN(5, 1, BRANCH, 9)};
    SourceLoop loops[] = {{{OWN_FILE, 5, 5}}, {{OWN_FILE, 7, 5}}};
    assert_string_equal(times_of(ROUTINE(code, parents, NULL), loops, 2), "51 40");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(x86_instructions_have_their_lengths),
        TEST(branches_make_nested_loops),
        TEST(a_block_that_was_moved_away_stays_in_its_loop),
        TEST(a_table_without_a_range_check_ends_at_what_is_no_instruction),
        TEST(threaded_code_without_a_table_is_one_loop),
        TEST(an_inlined_loops_test_does_not_take_the_loop_around_it),
        TEST(loops_of_one_place_go_by_their_landmarks),
        TEST(a_function_that_was_inlined_late_keeps_its_loop),
        TEST(gcc_may_name_a_loop_by_a_statement_without_code),
        TEST(an_unrolled_loop_has_the_lines_below_it),
        TEST(an_outer_loop_that_cannot_be_told_has_no_time),
        TEST(a_copy_of_a_loops_test_does_not_stand_for_the_loop),
    };
    return RUN_TESTS(tests);
}
