#include "regexps/judge/alphabet.h"

#include "base/intern.h"
#include "regexps/judge/matcher.h"

/* The different sets that a program tests. */
typedef struct {
    Interner keys;
    ARRAY(CodeSet) list;
} Sets;

/* The characters from one end of a range to the next belong to the same sets. */
typedef struct {
    IdArray starts;
    uint32_t *letters; /* of each stretch */
    uint32_t letter_count;
} Stretches;

static uint32_t add_set(Sets *sets, CodeSet set) {
    Text key = {set.count ? (const char *)set.items : "", set.count * sizeof *set.items};
    StringId id = interner_add(&sets->keys, key);
    if (id == sets->list.count)
        ARRAY_PUSH(sets->list, set);
    return id;
}

static bool has_assertion(const Program *program, Assertion one, Assertion other) {
    ARRAY_EACH(operation, program->operations)
        if (operation->kind == OP_ASSERT &&
            (operation->node->assertion == one || operation->node->assertion == other))
            return true;
    return false;
}

/* The last start is past all characters. */
static IdArray find_starts(const Sets *sets, uint32_t last_code) {
    IdArray starts = {0};
    ARRAY_PUSH(starts, 0);
    ARRAY_PUSH(starts, last_code + 1);
    ARRAY_EACH(set, sets->list) {
        for (size_t i = 0; i < set->count && set->items[i].first <= last_code; i++) {
            ARRAY_PUSH(starts, set->items[i].first);
            ARRAY_PUSH(starts, MIN(set->items[i].last, last_code) + 1);
        }
    }
    ARRAY_SORT(starts, ids_ascending);
    size_t kept = 1;
    for (size_t i = 1; i < starts.count; i++)
        if (starts.items[i] != starts.items[kept - 1])
            starts.items[kept++] = starts.items[i];
    starts.count = kept;
    return starts;
}

/* Divides each letter into the part in the set and the part outside it. */
static void divide(Stretches *stretches, CodeSet set) {
    uint32_t parts[LETTER_END][2], count = 0;
    memset(parts, 0xff, stretches->letter_count * sizeof *parts);
    for (size_t i = 0; i + 1 < stretches->starts.count; i++) {
        uint32_t *part =
            &parts[stretches->letters[i]][code_set_has(set, stretches->starts.items[i])];
        if (*part == NO_ID)
            *part = count++;
        stretches->letters[i] = *part;
    }
    stretches->letter_count = count;
}

static int by_awkwardness(const void *first, const void *second) {
    return ORDER(code_awkwardness(*(const uint32_t *)first),
                 code_awkwardness(*(const uint32_t *)second));
}

static void choose_examples(Alphabet *alphabet, const Stretches *stretches) {
    uint32_t *examples = alphabet->examples;
    alphabet->count = stretches->letter_count;
    for (uint32_t letter = 0; letter < alphabet->count; letter++) {
        examples[letter] = NO_ID;
        alphabet->all = letters_with(alphabet->all, letter);
    }
    for (size_t i = 0; i + 1 < stretches->starts.count; i++) {
        CodeRange range = {stretches->starts.items[i], stretches->starts.items[i + 1] - 1};
        uint32_t code = code_set_example((CodeSet){&range, 1});
        uint32_t *best = &examples[stretches->letters[i]];
        if (*best == NO_ID || code_awkwardness(code) < code_awkwardness(*best))
            *best = code;
    }
    array_sort(examples, alphabet->count, sizeof *examples, by_awkwardness);
}

static Letters letters_in(const Alphabet *alphabet, CodeSet set) {
    Letters letters = {0};
    for (uint32_t letter = 0; letter < alphabet->count; letter++)
        if (code_set_has(set, alphabet->examples[letter]))
            letters = letters_with(letters, letter);
    return letters;
}

static bool find_letters(Alphabet *alphabet, const Sets *sets, RegexpFlags flags, Budget *budget) {
    Stretches stretches = {find_starts(sets, flags.is_unicode ? CODE_POINT_LAST : CODE_UNIT_LAST),
                           .letter_count = 1};
    stretches.letters = MEMORY_NEW(uint32_t, stretches.starts.count);
    for (size_t i = 0; i < sets->list.count && budget_spend(budget, stretches.starts.count); i++) {
        divide(&stretches, sets->list.items[i]);
        if (stretches.letter_count > LETTER_END)
            budget_end(budget);
    }
    if (budget_lasts(budget))
        choose_examples(alphabet, &stretches);
    ARRAY_FREE(stretches.starts);
    free(stretches.letters);
    return budget_lasts(budget);
}

static CodeSet word_characters(RegexpFlags flags, Arena *arena) {
    CodeRanges ranges = {0};
    code_ranges_add(&ranges, code_set_named('w'));
    static const uint32_t others[] = {LONG_S, KELVIN_SIGN};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (code_is_word(others[i], flags))
            ARRAY_PUSH(ranges, (CodeRange){others[i], others[i]});
    return code_set_make(&ranges, arena);
}

/* A back-reference tells the characters of its small group apart. */
static void add_each_member(Sets *sets, CodeSet set, Arena *arena) {
    for (size_t i = 0; i < set.count; i++)
        for (uint32_t code = set.items[i].first; code <= set.items[i].last; code++)
            add_set(sets, code_set_between(code, code, arena));
}

Alphabet alphabet_make(const Program *program, Budget *budget, Arena *arena) {
    size_t count = program->operations.count;
    Sets sets = {0};
    uint32_t *ids = MEMORY_NEW(uint32_t, count);
    CodeSet word = {0}, line_end = {0};
    if (has_assertion(program, ASSERT_BOUNDARY, ASSERT_NO_BOUNDARY))
        word = word_characters(program->flags, arena);
    if (has_assertion(program, ASSERT_LINE_START, ASSERT_LINE_END))
        line_end = code_set_named('n');
    add_set(&sets, word);
    add_set(&sets, line_end);
    for (size_t pc = 0; pc < count; pc++) {
        const Operation *operation = &program->operations.items[pc];
        if (operation->kind != OP_CHARACTER || !budget_spend(budget, operation->node->codes.count))
            continue;
        ids[pc] = add_set(&sets, operation->node->codes);
        if (operation->memory)
            add_each_member(&sets, operation->node->codes, arena);
    }
    Alphabet alphabet = {0};
    if (budget_lasts(budget) && find_letters(&alphabet, &sets, program->flags, budget)) {
        Letters *by_set = ARENA_NEW(arena, Letters, sets.list.count);
        Letters *by_operation = ARENA_NEW(arena, Letters, count);
        for (size_t id = 0; id < sets.list.count; id++)
            by_set[id] = letters_in(&alphabet, sets.list.items[id]);
        for (size_t pc = 0; pc < count; pc++)
            by_operation[pc] = by_set[ids[pc]];
        alphabet.by_operation = by_operation;
        alphabet.word = letters_in(&alphabet, word);
        alphabet.line_end = letters_in(&alphabet, line_end);
    }
    free(ids);
    interner_free(&sets.keys);
    ARRAY_FREE(sets.list);
    return alphabet;
}
