/* Sequences and loops against the plainest way to count them, on traces made by chance. */
#include "tests/support/samples.h"

#include "regexps/views/views.h"

enum { PCS = 9, RUNS = 4, STEPS_MOST = 40, FAIL_PC = PCS - 1 };

typedef struct {
    uint32_t pcs[RUNS][STEPS_MOST];
    size_t lengths[RUNS];
    uint64_t jumps[PCS][PCS], counts[PCS];
    Study *study;
} Trace;

/* Several pcs share an opcode, as in real code. */
static const char *opcode_at(uint32_t pc) {
    static const char *const opcodes[] = {"Load", "Check", "GoTo"};
    return pc == FAIL_PC ? "Fail" : opcodes[pc % COUNT_OF(opcodes)];
}

static Trace make_trace(Chance *chance) {
    Trace trace = {0};
    Buffer text = {0};
    uint32_t targets[PCS];
    for (size_t pc = 0; pc < PCS; pc++)
        targets[pc] = chance_below(chance, PCS);
    for (size_t run = 0; run < RUNS; run++) {
        buffer_add_string(&text, TRACE_HEADER("a", ""));
        for (uint32_t pc = 0;;) {
            sample_add_step(&text, pc, 0, opcode_at(pc));
            trace.pcs[run][trace.lengths[run]++] = pc;
            trace.counts[pc]++;
            if (pc == FAIL_PC)
                break;
            uint32_t next = chance_below(chance, 2) ? pc + 1 : targets[pc];
            next = trace.lengths[run] == STEPS_MOST - 1 ? FAIL_PC : next;
            trace.jumps[pc][next]++;
            pc = next;
        }
    }
    trace.study = load_text(arena_keep(test_arena(), &text));
    assert_string_equal(problems_of(trace.study), "");
    return trace;
}

typedef struct {
    Interner names;
    IdArray counts, loops;
} Tally;

static void tally_window(Tally *tally, const uint32_t *pcs, size_t length, bool rotated,
                         bool loops) {
    size_t first = 0;
    for (size_t i = 0; rotated && i < length; i++)
        first = pcs[i] < pcs[first] ? i : first;
    Buffer name = {0};
    for (size_t i = 0; i < length; i++) {
        buffer_separate(&name, " --> ");
        buffer_add_string(&name, opcode_at(pcs[(first + i) % length]));
    }
    StringId id = interner_add(&tally->names, arena_keep(test_arena(), &name));
    ARRAY_COVER(tally->counts, id);
    ARRAY_COVER(tally->loops, id);
    tally->counts.items[id]++;
    tally->loops.items[id] += loops;
}

static void check_sequences(const Trace *trace, const char *view, bool rotated) {
    Tally tally = {0};
    for (size_t run = 0; run < RUNS; run++) {
        for (size_t start = 0; start < trace->lengths[run]; start++) {
            const uint32_t *pcs = trace->pcs[run] + start;
            size_t left = trace->lengths[run] - start;
            for (size_t length = 1; length <= MIN(left - rotated, SEQUENCE_LENGTH_DEFAULT);
                 length++)
                tally_window(&tally, pcs, length, rotated, length < left && pcs[length] == pcs[0]);
        }
    }
    Table *table = open_view(view, trace->study, NULL);
    assert_int_equal(table->row_count, tally.counts.count);
    for (Row row = 0; row < table->row_count; row++) {
        StringId id = interner_find(&tally.names, cell_at(table, row, "sequence").text);
        assert_int_not_equal(id, NO_ID);
        assert_int_equal(cell_at(table, row, "count").integer, tally.counts.items[id]);
        assert_int_equal(cell_at(table, row, "loops").integer, tally.loops.items[id]);
    }
    interner_free(&tally.names);
    ARRAY_FREE(tally.counts);
    ARRAY_FREE(tally.loops);
}

static void sequences_equal_a_naive_count(void **state) {
    (void)state;
    Chance chance = {1};
    for (size_t round = 0; round < 100; round++) {
        Trace trace = make_trace(&chance);
        check_sequences(&trace, "tree", false);
        check_sequences(&trace, "sequences", true);
    }
}

/* The steps up to where the first pc comes again, if they are a cycle; otherwise 0. */
static size_t cycle_at(const uint32_t *pcs, size_t left) {
    uint32_t seen = 0;
    for (size_t i = 0; i < MIN(left, SEQUENCE_LENGTH_DEFAULT + 1) && pcs[i] >= pcs[0]; i++) {
        if (seen >> pcs[i] & 1)
            return pcs[i] == pcs[0] ? i : 0;
        seen |= 1U << pcs[i];
    }
    return 0;
}

static uint64_t column_sum(Table *table, const char *column, int64_t longest) {
    uint64_t sum = 0;
    for (Row row = 0; row < table->row_count; row++)
        if (cell_at(table, row, "length").integer <= longest)
            sum += (uint64_t)cell_at(table, row, column).integer;
    return sum;
}

static void cycles_and_returns_equal_a_naive_count(void **state) {
    (void)state;
    Chance chance = {3};
    for (size_t round = 0; round < 100; round++) {
        Trace trace = make_trace(&chance);
        uint64_t steps = 0, returns = 0;
        for (size_t at = 0; at < (size_t)RUNS * STEPS_MOST; at++) {
            size_t run = at / STEPS_MOST, start = at % STEPS_MOST,
                   left = trace.lengths[run] - MIN(start, trace.lengths[run]), back = 1;
            const uint32_t *pcs = trace.pcs[run] + start;
            steps += cycle_at(pcs, left);
            while (back < left && pcs[back] != pcs[0])
                back++;
            returns += back < left && back <= SEQUENCE_LENGTH_DEFAULT;
        }
        assert_int_equal(
            column_sum(open_view("cycles", trace.study, NULL), "steps", SEQUENCE_LENGTH_DEFAULT),
            steps);
        assert_int_equal(column_sum(open_view("tree", trace.study, NULL), "loops_below", 1),
                         returns);
    }
}

/* A set of pcs has a bit for each. */
static bool has(uint32_t set, uint32_t pc) {
    return (set >> pc & 1) != 0;
}

/* What one jump or more lead to, without going below `lowest`. */
static uint32_t reached_from(const Trace *trace, uint32_t start, uint32_t lowest) {
    uint32_t reached = 0;
    for (size_t pass = 0; pass < PCS; pass++)
        for (uint32_t from = lowest; from < PCS; from++)
            for (uint32_t to = lowest; to < PCS; to++)
                if ((from == start || has(reached, from)) && trace->jumps[from][to])
                    reached |= 1U << to;
    return reached;
}

/* Heads are removed from the lowest up, so a loop is what circles its head with no lower pc. */
static uint32_t loop_headed_by(const Trace *trace, uint32_t head) {
    uint32_t loop = 0;
    for (uint32_t pc = head; pc < PCS; pc++)
        if (has(reached_from(trace, head, head), pc) && has(reached_from(trace, pc, head), head))
            loop |= 1U << pc;
    return loop;
}

static void check_loop(const Trace *trace, Table *table, uint32_t head, uint32_t loop) {
    uint64_t instructions = 0, entries = 0, iterations = 0, steps = 0, depth = 0;
    for (uint32_t pc = 0; pc < PCS; pc++) {
        depth += has(loop_headed_by(trace, pc), head);
        if (!has(loop, pc))
            continue;
        instructions++;
        steps += trace->counts[pc];
        iterations += trace->jumps[pc][head];
        for (uint32_t from = 0; from < PCS; from++)
            entries += has(loop, from) ? 0 : trace->jumps[from][pc];
    }
    Row row = only_row(table, test_printf("pc=%u", head));
    assert_int_equal(cell_at(table, row, "instructions").integer, instructions);
    assert_int_equal(cell_at(table, row, "entries").integer, entries);
    assert_int_equal(cell_at(table, row, "iterations").integer, iterations);
    assert_int_equal(cell_at(table, row, "steps").integer, steps);
    assert_int_equal(cell_at(table, row, "depth").integer, depth);
}

static void loops_equal_a_naive_nest(void **state) {
    (void)state;
    Chance chance = {2};
    for (size_t round = 0; round < 200; round++) {
        Trace trace = make_trace(&chance);
        Table *table = open_view("loops", trace.study, NULL);
        size_t loops = 0;
        for (uint32_t head = 0; head < PCS; head++) {
            uint32_t loop = loop_headed_by(&trace, head);
            loops += loop != 0;
            if (loop)
                check_loop(&trace, table, head, loop);
        }
        assert_int_equal(table->row_count, loops);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(sequences_equal_a_naive_count),
        TEST(cycles_and_returns_equal_a_naive_count),
        TEST(loops_equal_a_naive_nest),
    };
    return RUN_TESTS(tests);
}
