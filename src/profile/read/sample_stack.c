#include "profile/read/sample_stack.h"

#include "machine/bytes.h"

enum {
    FIELD_READ = 1 << 4,
    FIELD_CALLCHAIN = 1 << 5,
    FIELD_RAW = 1 << 10,
    FIELD_BRANCH_STACK = 1 << 11,
    FIELD_REGS_USER = 1 << 12,
    FIELD_STACK_USER = 1 << 13,
};

enum { WORD = 8 };

typedef struct {
    Text rest;
    bool is_cut;
} Cursor;

static Text take_items(Cursor *cursor, uint64_t count, size_t size) {
    if (count > cursor->rest.length / size) {
        cursor->is_cut = true;
        count = 0;
    }
    Text taken = text_head(cursor->rest, (size_t)count * size);
    cursor->rest = text_from(cursor->rest, taken.length);
    return taken;
}

static uint64_t take_word(Cursor *cursor) {
    return number_at(take_items(cursor, 1, WORD), 0, WORD);
}

static void skip_counters(Cursor *cursor, uint64_t format) {
    enum { TIMES = 1 << 0 | 1 << 1, ID = 1 << 2, GROUP = 1 << 3, LOST = 1 << 4 };
    uint64_t count = format & GROUP ? take_word(cursor) : 1;
    take_items(cursor, (uint64_t)__builtin_popcountll(format & TIMES), WORD);
    take_items(cursor, count, WORD * (size_t)(1 + __builtin_popcountll(format & (ID | LOST))));
}

static void skip_branches(Cursor *cursor, uint64_t format) {
    enum { HAS_INDEX = 1 << 17, HAS_COUNTERS = 1 << 19 };
    uint64_t count = take_word(cursor);
    take_items(cursor, format & HAS_INDEX ? 1 : 0, WORD);
    take_items(cursor, count, format & HAS_COUNTERS ? 4 * WORD : 3 * WORD);
}

/* Among the addresses stand small negative numbers, which say whose the next ones are. */
static Text program_part(Text chain) {
    static const uint64_t first_marker = (uint64_t)-4095, program_marker = (uint64_t)-512;
    while (chain.length && number_at(chain, 0, WORD) != program_marker)
        chain = text_from(chain, WORD);
    chain = text_from(chain, WORD);
    size_t length = 0;
    while (length < chain.length && number_at(chain, length, WORD) < first_marker)
        length += WORD;
    return text_head(chain, length);
}

static void read_registers(Cursor *cursor, uint64_t mask, SampleStack *stack) {
    enum { ABI_NONE, ABI_32, ABI_64 };
    uint64_t abi = take_word(cursor);
    Text values =
        take_items(cursor, abi == ABI_NONE ? 0 : (uint64_t)__builtin_popcountll(mask), WORD);
    if (abi == ABI_64) {
        stack->register_mask = mask;
        stack->registers = values;
    }
}

bool event_has_stacks(const PerfEvent *event) {
    return (event->fields & (FIELD_CALLCHAIN | FIELD_STACK_USER)) != 0;
}

bool sample_stack_read(const PerfEvent *event, Text rest, SampleStack *stack) {
    Cursor cursor = {rest};
    *stack = (SampleStack){0};
    if (event->fields & FIELD_READ)
        skip_counters(&cursor, event->counter_format);
    if (event->fields & FIELD_CALLCHAIN)
        stack->chain = program_part(take_items(&cursor, take_word(&cursor), WORD));
    if (event->fields & FIELD_RAW)
        take_items(&cursor, number_at(take_items(&cursor, 1, 4), 0, 4), 1);
    if (event->fields & FIELD_BRANCH_STACK)
        skip_branches(&cursor, event->branch_format);
    if (event->fields & FIELD_REGS_USER)
        read_registers(&cursor, event->register_mask, stack);
    if (event->fields & FIELD_STACK_USER) {
        Text room = take_items(&cursor, take_word(&cursor), 1);
        stack->bytes = room.length ? text_head(room, (size_t)take_word(&cursor)) : room;
    }
    if (cursor.is_cut)
        *stack = (SampleStack){0};
    return !cursor.is_cut;
}
