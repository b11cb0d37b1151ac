#include "regexps/judge/matcher.h"

enum {
    STACK_MOST = 4 << 20,
    /* How far V8 looks ahead before it enters a choice, and how hard we try to do the same. */
    PEEK_CHARACTERS = 4,
    PEEK_OPERATIONS_MOST = 32,
};

bool matcher_open(Matcher *matcher, const Syntax *syntax) {
    *matcher = (Matcher){.syntax = syntax};
    bool is_compiled = program_add(&matcher->program, syntax, PROGRAM_TO_RUN);
    matcher->slots = array_of_no_ids(matcher->program.slot_count);
    return is_compiled;
}

void matcher_close(Matcher *matcher) {
    program_free(&matcher->program);
    free(matcher->slots);
    ARRAY_FREE(matcher->stack);
    ARRAY_FREE(matcher->spelling);
}

static inline bool node_matches(const SyntaxNode *node, uint32_t code) {
    return code < CHAR_SET_SIZE ? char_set_has(node->usual, code) : code_set_has(node->codes, code);
}

bool code_is_word(uint32_t code, RegexpFlags flags) {
    if (code < CHAR_SET_SIZE)
        return char_is_word((char)code);
    return flags.is_unicode && flags.ignores_case && (code == LONG_S || code == KELVIN_SIGN);
}

static bool assertion_holds(const Matcher *matcher, Assertion assertion, uint32_t at) {
    const uint32_t *codes = matcher->subject.codes;
    bool at_end = at == matcher->subject.length;
    switch (assertion) {
    case ASSERT_START: return !at;
    case ASSERT_END: return at_end;
    case ASSERT_LINE_START: return !at || code_set_has(code_set_named('n'), codes[at - 1]);
    case ASSERT_LINE_END: return at_end || code_set_has(code_set_named('n'), codes[at]);
    default: break;
    }
    bool after_word = at && code_is_word(codes[at - 1], matcher->program.flags);
    bool before_word = !at_end && code_is_word(codes[at], matcher->program.flags);
    return (after_word != before_word) == (assertion == ASSERT_BOUNDARY);
}

static inline void note_read(const Matcher *matcher, const SyntaxNode *node, uint32_t position) {
    if (matcher->reads_by_node)
        matcher->reads_by_node[node - matcher->syntax->nodes]++;
    if (matcher->reads_by_position)
        matcher->reads_by_position[position]++;
}

static inline bool take_character(const Matcher *matcher, const Operation *operation,
                                  uint32_t *at) {
    uint32_t position = *at - operation->backwards; /* wraps round before the start */
    if (position >= matcher->subject.length ||
        !node_matches(operation->node, matcher->subject.codes[position]))
        return false;
    note_read(matcher, operation->node, position);
    *at = position + !operation->backwards;
    return true;
}

static bool is_same_letter(uint32_t a, uint32_t b) {
    return a < CHAR_SET_SIZE && char_is_letter((char)a) && (a ^ b) == 0x20;
}

static bool take_reference(Matcher *matcher, const Operation *operation, uint32_t *at) {
    uint32_t start = matcher->slots[operation->slot], end = matcher->slots[operation->slot + 1];
    if (start == NO_ID || end == NO_ID)
        return true;
    uint32_t length = end - start;
    if (length > (operation->backwards ? *at : matcher->subject.length - *at))
        return false;
    uint32_t first = operation->backwards ? *at - length : *at;
    for (uint32_t i = 0; i < length; i++, matcher->steps++) {
        uint32_t a = matcher->subject.codes[start + i], b = matcher->subject.codes[first + i];
        if (a != b && !(operation->node->ignores_case && is_same_letter(a, b)))
            return false;
        note_read(matcher, operation->node, first + i);
    }
    *at = operation->backwards ? first : first + length;
    return true;
}

static inline void set_slot(Matcher *matcher, uint32_t slot, uint32_t value) {
    ARRAY_PUSH(matcher->stack, (Backtrack){NO_ID, slot, matcher->slots[slot]});
    matcher->slots[slot] = value;
}

/* Undoes the work since the latest choice above `base`, and takes its other way. */
static inline bool backtrack(Matcher *matcher, size_t base, uint32_t *pc, uint32_t *at) {
    while (matcher->stack.count > base) {
        Backtrack entry = matcher->stack.items[--matcher->stack.count];
        if (entry.pc != NO_ID) {
            *pc = entry.pc;
            *at = entry.slot;
            return true;
        }
        matcher->slots[entry.slot] = entry.value;
    }
    return false;
}

static void unwind(Matcher *matcher, size_t base) {
    for (uint32_t pc, at; backtrack(matcher, base, &pc, &at);)
        continue;
}

/* A lookaround that matched is never tried in another way, but its groups stay set. */
static void drop_choices(Matcher *matcher, size_t base) {
    size_t kept = base;
    for (size_t i = base; i < matcher->stack.count; i++)
        if (matcher->stack.items[i].pc == NO_ID)
            matcher->stack.items[kept++] = matcher->stack.items[i];
    matcher->stack.count = kept;
}

/* V8 does not enter a lookaround where the next few characters rule out what follows it. */
static bool could_go_on(const Matcher *matcher, uint32_t pc, uint32_t at, uint32_t until,
                        size_t *effort) {
    for (; at < until && (*effort)++ < PEEK_OPERATIONS_MOST;
         pc = matcher->program.operations.items[pc].next) {
        const Operation *operation = &matcher->program.operations.items[pc];
        OperationKind kind = operation->kind;
        if (operation->backwards || kind == OP_REFERENCE || kind == OP_LOOK_END ||
            kind == OP_ACCEPT)
            return true;
        if (kind == OP_SPLIT && could_go_on(matcher, operation->other, at, until, effort))
            return true;
        if (kind != OP_CHARACTER)
            continue;
        if (at >= matcher->subject.length ||
            (operation->is_narrow && !node_matches(operation->node, matcher->subject.codes[at])))
            return false;
        at++;
    }
    return true;
}

static bool match_from(Matcher *matcher, uint32_t pc, uint32_t *position);

static bool lookaround_holds(Matcher *matcher, const Operation *look, uint32_t at) {
    size_t base = matcher->stack.count, effort = 0;
    if (!could_go_on(matcher, look->next, at, at + PEEK_CHARACTERS, &effort))
        return false;
    if (!match_from(matcher, look->other, &at))
        return look->node->is_negated;
    if (look->node->is_negated)
        unwind(matcher, base);
    else
        drop_choices(matcher, base);
    return !look->node->is_negated;
}

/* For the rarer operations, which may add to the matcher's steps. */
static bool perform(Matcher *matcher, const Operation *operation, uint32_t *at) {
    switch (operation->kind) {
    case OP_SAVE:
    case OP_MARK: set_slot(matcher, operation->slot, *at); return true;
    case OP_CLEAR:
        for (uint32_t slot = operation->slot; slot < operation->other; slot++)
            if (matcher->slots[slot] != NO_ID)
                set_slot(matcher, slot, NO_ID);
        matcher->steps += (operation->other - operation->slot) / 8;
        return true;
    case OP_CHECK: return matcher->slots[operation->slot] != *at;
    case OP_ASSERT: return assertion_holds(matcher, operation->node->assertion, *at);
    case OP_LOOK: return lookaround_holds(matcher, operation, *at);
    case OP_REFERENCE: return take_reference(matcher, operation, at);
    default: return true;
    }
}

/* On success, `position` is the end, and the stack holds the ways that were not tried. */
static bool match_from(Matcher *matcher, uint32_t pc, uint32_t *position) {
    const Operation *operations = matcher->program.operations.items;
    size_t base = matcher->stack.count;
    uint64_t steps = matcher->steps;
    for (uint32_t at = *position; (matcher->steps = ++steps) <= matcher->step_limit;) {
        const Operation *operation = &operations[pc];
        bool goes_on = true;
        pc = operation->next;
        /* V8 compiles a pattern apart for Latin-1 subjects, without the ways that cannot match. */
        if (operation->needs_wide && matcher->is_latin1) {
            goes_on = false;
        } else if (operation->kind == OP_CHARACTER) {
            goes_on = take_character(matcher, operation, &at);
        } else if (operation->kind == OP_SPLIT) {
            ARRAY_PUSH(matcher->stack, (Backtrack){operation->other, at});
            if (matcher->stack.count > STACK_MOST)
                steps = matcher->step_limit;
        } else if (operation->kind == OP_ACCEPT || operation->kind == OP_LOOK_END) {
            *position = at;
            return true;
        } else {
            goes_on = perform(matcher, operation, &at);
            steps = matcher->steps;
        }
        if (!goes_on && !backtrack(matcher, base, &pc, &at))
            return false;
    }
    unwind(matcher, base);
    return false;
}

static void note_match(const Matcher *matcher, uint32_t start, uint32_t end) {
    if (!matcher->matches)
        return;
    ARRAY_PUSH(*matcher->matches, start);
    ARRAY_PUSH(*matcher->matches, end);
    for (uint32_t slot = 2; slot < 2 * matcher->syntax->capture_count + 2; slot++)
        ARRAY_PUSH(*matcher->matches, matcher->slots[slot]);
}

bool matcher_run(Matcher *matcher, Word subject, size_t start, uint64_t step_limit) {
    matcher->subject = subject;
    matcher->steps = 0;
    matcher->step_limit = step_limit;
    matcher->is_latin1 = true;
    for (size_t i = 0; i < subject.length; i++)
        matcher->is_latin1 &= subject.codes[i] <= LATIN1_LAST;
    for (uint32_t at = (uint32_t)start; at <= subject.length && matcher->steps <= step_limit;) {
        uint32_t end = at;
        bool matched = match_from(matcher, matcher->program.entries.items[0], &end);
        if (matched)
            note_match(matcher, at, end);
        unwind(matcher, 0);
        if (matched ? !matcher->finds_all : matcher->program.flags.is_sticky)
            break;
        at = MAX(end, at + 1);
    }
    return matcher->steps <= step_limit;
}

bool matcher_run_pump(Matcher *matcher, Pump pump, size_t rounds, uint64_t step_limit) {
    return matcher_run(matcher, pump_spell(pump, rounds, &matcher->spelling), 0, step_limit);
}
