/* Compilers load a table's address long before the jump, often outside the loop. So the routine is
 * walked from its entry, noting which registers hold an address or a table's entry. The table of a
 * jump is the same on every path to it, so each instruction is visited once. */
#include "machine/jump_tables.h"

#include "base/intern.h"
#include "machine/bytes.h"

enum { TABLE_ENTRIES_MOST = 1 << 14, ROUTINE_ENTRIES_MOST = 1 << 20 };

typedef enum {
    VALUE_UNKNOWN,
    VALUE_CONSTANT, /* `constant` */
    VALUE_INDEX,    /* below `count` */
    VALUE_ENTRY,    /* constant + (some entry of `table` << shift) */
} ValueKind;

typedef struct {
    ValueKind kind;
    uint32_t count; /* of the table's entries; 0 if no range check gave it */
    uint64_t constant, table;
    uint8_t size, shift;
    bool is_signed;
} Value;

/* What is known before an instruction, on one path to it. */
typedef struct {
    uint32_t instruction;
    uint32_t registers[REGISTER_COUNT]; /* among the walk's values; 0 is the unknown one */
    uint8_t compared;                   /* the register of the last comparison with a constant */
    uint64_t compared_with;
} Path;

typedef ARRAY(Path) Paths;

typedef struct {
    const Instructions *code;
    ProgramData data;
    JumpTables found;
    KeySet table_addresses; /* numbers the tables */
    KeySet named_addresses; /* all that the code mentions; a table ends where another starts */
    ARRAY(Value) values;
    bool *is_target, *is_visited; /* by instruction */
    Paths pending;
    Paths after_calls; /* walked last, since a call may never return */
    size_t entries_read;
} Walk;

static Value value_in(const Walk *walk, const Path *path, uint8_t number) {
    return walk->values.items[path->registers[number]];
}

static void set_register(Walk *walk, Path *path, uint8_t number, Value value) {
    path->registers[number] = value.kind == VALUE_UNKNOWN ? 0 : (uint32_t)walk->values.count;
    if (value.kind != VALUE_UNKNOWN)
        ARRAY_PUSH(walk->values, value);
    if (number == path->compared)
        path->compared = REGISTER_NONE;
}

static Value constant_value(uint64_t constant) {
    return (Value){VALUE_CONSTANT, .constant = constant};
}

static Value plus_constant(Value value, const Effect *effect) {
    if (value.kind == VALUE_INDEX && effect->value)
        return (Value){0};
    value.constant += effect->value;
    value.is_signed |= effect->is_signed;
    return value;
}

/* Position-independent code adds an entry to the address of the table, or of a label. */
static Value sum_of(Value base, Value index, const Effect *effect) {
    bool is_swapped = base.kind == VALUE_ENTRY && !effect->shift;
    Value entry = is_swapped ? base : index, origin = is_swapped ? index : base;
    if (entry.kind != VALUE_ENTRY || origin.kind != VALUE_CONSTANT || entry.constant)
        return (Value){0};
    entry.constant = origin.constant;
    entry.shift = effect->shift;
    entry.is_signed |= effect->is_signed;
    return entry;
}

static Value loaded_value(Value base, Value index, const Effect *effect) {
    if (effect->index == REGISTER_NONE)
        return (Value){0};
    if (effect->base == REGISTER_NONE)
        base = constant_value(0);
    /* Without optimization, GCC scales the index itself and has the table in the second place. */
    bool is_swapped = base.kind != VALUE_CONSTANT && !effect->shift;
    Value table = is_swapped ? index : base;
    if (table.kind != VALUE_CONSTANT)
        return (Value){0};
    return (Value){VALUE_ENTRY, .count = index.kind == VALUE_INDEX ? index.count : 0,
                   .table = table.constant + effect->value, .size = effect->size,
                   .is_signed = effect->is_signed};
}

static void apply(Walk *walk, Path *path, const Effect *effect) {
    Value base = value_in(walk, path, effect->base), index = value_in(walk, path, effect->index);
    Value result = {0};
    switch (effect->kind) {
    case EFFECT_OVERWRITE: break;
    case EFFECT_SET:
    case EFFECT_SET_PAGE: result = constant_value(effect->value); break;
    case EFFECT_ADD_CONSTANT: result = plus_constant(base, effect); break;
    case EFFECT_ADD: result = sum_of(base, index, effect); break;
    case EFFECT_LOAD: result = loaded_value(base, index, effect); break;
    case EFFECT_COMPARE:
        path->compared = effect->base;
        path->compared_with = effect->value;
        return;
    default: return;
    }
    set_register(walk, path, effect->result, result);
}

/* One pass in the order of the addresses, for what must be known before a table is read. */
static void survey_code(Walk *walk) {
    Path path = {.compared = REGISTER_NONE};
    ARRAY_EACH(instruction, *walk->code) {
        uint32_t target = instructions_target(walk->code, instruction);
        if (target != NO_ID)
            walk->is_target[target] = true;
        const Effect *effect = &instruction->effect;
        apply(walk, &path, effect);
        Value result = value_in(walk, &path, effect->result);
        bool makes_address =
            effect->kind == EFFECT_SET || (effect->kind == EFFECT_ADD_CONSTANT && effect->value);
        if (makes_address && result.kind == VALUE_CONSTANT)
            KEYSET_ADD(&walk->named_addresses, result.constant);
        else if (effect->kind == EFFECT_LOAD && result.kind == VALUE_ENTRY)
            KEYSET_ADD(&walk->named_addresses, result.table);
    }
}

static bool starts_block(const Walk *walk, uint32_t instruction) {
    if (!instruction || walk->is_target[instruction])
        return true;
    Flow before = walk->code->items[instruction - 1].flow;
    return before != FLOW_NEXT && before != FLOW_CALL;
}

/* For a table of unknown length: whether the entry is still part of it. Almost any byte gives an
 * instruction of the routine, so a narrow entry must give the start of a block. */
static bool continues_table(const Walk *walk, Value entry, uint64_t address, uint32_t target) {
    if (target == NO_ID)
        return false;
    if (address != entry.table && KEYSET_FIND(&walk->named_addresses, address) != NO_ID)
        return false;
    return entry.size >= sizeof(uint32_t) || starts_block(walk, target);
}

static JumpTable read_table(Walk *walk, Value entry) {
    JumpTable table = {0};
    size_t count = entry.count ? entry.count : TABLE_ENTRIES_MOST;
    for (size_t i = 0; i < count; i++) {
        uint64_t address = entry.table + i * entry.size, stored;
        if (++walk->entries_read > ROUTINE_ENTRIES_MOST ||
            !walk->data.read(walk->data.context, address, entry.size, &stored))
            return table;
        if (entry.is_signed)
            stored = sign_extended(stored, 8 * (size_t)entry.size);
        uint32_t target = instructions_at(walk->code, entry.constant + (stored << entry.shift));
        if (!entry.count && !continues_table(walk, entry, address, target))
            return table;
        if (target != NO_ID)
            ARRAY_PUSH(table.targets, target);
    }
    table.is_complete = true;
    return table;
}

static void postpone(const Walk *walk, Paths *list, Path path, uint32_t instruction) {
    path.instruction = instruction;
    if (instruction < walk->code->count && !walk->is_visited[instruction])
        ARRAY_PUSH(*list, path);
}

static void follow_table(Walk *walk, const Path *path) {
    Value entry = value_in(walk, path, REGISTER_TARGET);
    if (entry.kind != VALUE_ENTRY)
        return;
    uint32_t id = KEYSET_ADD(&walk->table_addresses, entry.table);
    walk->found.table_of[path->instruction] = id;
    if (id < walk->found.tables.count)
        return;
    ARRAY_PUSH(walk->found.tables, read_table(walk, entry));
    ARRAY_EACH(target, ARRAY_LAST(walk->found.tables).targets)
        postpone(walk, &walk->pending, *path, *target);
}

/* On the side of a range check where the index is in range. */
static void bound_index(Walk *walk, Path *path) {
    if (path->compared != REGISTER_NONE && path->compared_with < TABLE_ENTRIES_MOST)
        set_register(walk, path, path->compared,
                     (Value){VALUE_INDEX, .count = (uint32_t)path->compared_with + 1});
}

static void follow_branch(Walk *walk, Path *path, const Instruction *branch) {
    Path taken = *path;
    if (branch->effect.kind == EFFECT_BRANCH_UNLESS_ABOVE)
        bound_index(walk, &taken);
    else if (branch->effect.kind == EFFECT_BRANCH_IF_ABOVE)
        bound_index(walk, path);
    postpone(walk, &walk->pending, taken, instructions_target(walk->code, branch));
}

static void follow(Walk *walk, Path path) {
    for (; path.instruction < walk->code->count && !walk->is_visited[path.instruction];
         path.instruction++) {
        const Instruction *instruction = &walk->code->items[path.instruction];
        walk->is_visited[path.instruction] = true;
        apply(walk, &path, &instruction->effect);
        if (instruction->flow == FLOW_INDIRECT)
            follow_table(walk, &path);
        else if (instruction->flow == FLOW_BRANCH || instruction->flow == FLOW_JUMP)
            follow_branch(walk, &path, instruction);
        else if (instruction->flow == FLOW_CALL)
            postpone(walk, &walk->after_calls, path, path.instruction + 1);
        if (instruction->flow == FLOW_CALL || !flow_falls_through(instruction->flow))
            return;
    }
}

static void walk_from(Walk *walk, uint32_t start) {
    follow(walk, (Path){start, .compared = REGISTER_NONE});
    while (walk->pending.count || walk->after_calls.count) {
        Paths *list = walk->pending.count ? &walk->pending : &walk->after_calls;
        follow(walk, list->items[--list->count]);
    }
}

static bool has_indirect_jump(const Instructions *code) {
    ARRAY_EACH(instruction, *code)
        if (instruction->flow == FLOW_INDIRECT)
            return true;
    return false;
}

JumpTables jump_tables_find(const Instructions *code, ProgramData data) {
    Walk walk = {.code = code, .data = data, .found.table_of = array_of_no_ids(code->count)};
    if (!has_indirect_jump(code))
        return walk.found;
    walk.is_target = MEMORY_NEW(bool, code->count);
    walk.is_visited = MEMORY_NEW(bool, code->count);
    ARRAY_PUSH(walk.values, (Value){0});
    survey_code(&walk);
    /* The entry comes first. What it does not reach may still load a table's address itself. */
    for (uint32_t start = 0; start < code->count; start++)
        if (!walk.is_visited[start])
            walk_from(&walk, start);
    keyset_free(&walk.table_addresses);
    keyset_free(&walk.named_addresses);
    ARRAY_FREE(walk.values);
    ARRAY_FREE(walk.pending);
    ARRAY_FREE(walk.after_calls);
    free(walk.is_target);
    free(walk.is_visited);
    return walk.found;
}

void jump_tables_free(JumpTables *found) {
    ARRAY_EACH(table, found->tables)
        ARRAY_FREE(table->targets);
    ARRAY_FREE(found->tables);
    free(found->table_of);
}
