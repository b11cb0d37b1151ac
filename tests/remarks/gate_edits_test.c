/* The gate on vectorization, held to random edits of a program that real compilers build.
 * GATE_EDITS_SEED and GATE_EDITS_TRIALS choose the programs. */
#include "tests/support/compile.h"

#define LOST "verdict_a=vectorized verdict_b!=vectorized"

enum { FILES = 2, FUNCTIONS_MOST = 12, STATEMENTS_MOST = 8, EDITS_MOST = 4, TRIALS = 6 };

/* @ stands for the loop's counter, and # for its constant. */
static const char *const bodies[] = {
    "a[@] = b[@] * # + 1;",    "h[@] += #;",    "a[@] = (b[@] >> 2) ^ #;",     "a[@] -= b[@] & #;",
    "h[@] = a[@] + b[@] + #;", "h[b[@]] += #;", "a[@ + 1] = a[@] * # % 1009;", "note(@ + #);",
};

enum { QUICK_BODIES = 5 };

typedef enum { WHOLE, BY_CALL, BY_EXIT, BY_SCATTER, BY_PRAGMA, BREAKAGES } Breakage;
typedef enum { ONE_LINE, BRACED, WHILE, LAYOUTS } Layout;

typedef struct {
    enum { LOOP, FILLER } kind;
    uint32_t body, constant;
    char counter;
    Layout layout;
    Breakage breakage;
    enum { IN_PLACE, INLINED_HELPER, CALLED_HELPER } home;
    uint32_t helper;
} Statement;

typedef struct {
    uint32_t name, file, blank_lines;
    Statement statements[STATEMENTS_MOST];
    uint32_t count;
} Function;

typedef struct {
    Function functions[FUNCTIONS_MOST];
    uint32_t count, names;
    /* A loop that is put where another was deleted cannot be told from an edit of that one, so one
     * trial does only one of the two. */
    bool deletes;
} Program;

static Statement random_statement(Chance *chance) {
    return (Statement){.kind = chance_below(chance, 5) ? LOOP : FILLER,
                       .body = chance_below(chance, COUNT_OF(bodies)),
                       .constant = 3 + 2 * chance_below(chance, 4),
                       .counter = 'i',
                       .layout = chance_below(chance, LAYOUTS)};
}

static void add_function(Program *program, Chance *chance) {
    Function *function = &program->functions[program->count++];
    *function = (Function){.name = program->names++,
                           .file = chance_below(chance, FILES),
                           .count = 1 + chance_below(chance, 3)};
    for (uint32_t i = 0; i < function->count; i++)
        function->statements[i] = random_statement(chance);
}

static void add_template(Buffer *out, const char *text, const Statement *loop) {
    for (; *text; text++) {
        if (*text == '#')
            buffer_printf(out, "%u", loop->constant);
        else if (*text == '@')
            buffer_add_char(out, loop->counter);
        else
            buffer_add_char(out, *text);
    }
}

static void write_loop(Buffer *out, const Statement *loop) {
    static const char *const heads[LAYOUTS] = {"  for (int @ = 0; @ < n; @++) { ",
                                               "  for (int @ = 0; @ < n; @++)\n  {\n    ",
                                               "  while (@ < n) {\n    "};
    static const char *const tails[LAYOUTS] = {" }\n", "\n  }\n", "\n    @++;\n  } }\n"};
    static const char *const additions[BREAKAGES] = {"", " note(@);", " if (b[@] == 77) abort();",
                                                     " b[a[@] & 63]++;", ""};
    if (loop->layout == WHILE)
        add_template(out, "  { int @ = 0;\n", loop);
    if (loop->breakage == BY_PRAGMA)
        buffer_add_string(out, "#pragma clang loop vectorize(disable)\n");
    add_template(out, heads[loop->layout], loop);
    add_template(out, bodies[loop->body], loop);
    add_template(out, additions[loop->breakage], loop);
    add_template(out, tails[loop->layout], loop);
}

#define PARAMETERS "(int *restrict a, int *restrict b, int *restrict h, int n) {\n"

/* The call after each statement keeps the compiler from fusing or dropping loops, and the one with
 * the function's number from folding two functions into one. */
static void write_function(Buffer *out, const Function *function) {
    const Statement *end = function->statements + function->count;
    for (const Statement *loop = function->statements; loop < end; loop++) {
        if (loop->home == IN_PLACE)
            continue;
        buffer_printf(out, "static %s void helper%u" PARAMETERS "  note(%u);\n",
                      loop->home == CALLED_HELPER ? "__attribute__((noinline))" : "inline",
                      loop->helper, loop->helper);
        write_loop(out, loop);
        buffer_add_string(out, "}\n");
    }
    for (uint32_t i = 0; i < function->blank_lines; i++)
        buffer_add_string(out, "/* for (;;) { */\n");
    buffer_printf(out, "void f%u" PARAMETERS "  note(%u);\n", function->name, function->name);
    for (const Statement *statement = function->statements; statement < end; statement++) {
        if (statement->home != IN_PLACE)
            buffer_printf(out, "  helper%u(a, b, h, n);\n", statement->helper);
        else if (statement->kind == LOOP)
            write_loop(out, statement);
        buffer_add_string(out, "  use(a, b, h);\n");
    }
    buffer_add_string(out, "}\n");
}

static Study *build(const Program *program, const char *folder, const char *compiler) {
    for (uint32_t file = 0; file < FILES; file++) {
        Buffer out = {0};
        buffer_add_string(&out, "void note(int), use(int *, int *, int *), abort(void);\n");
        for (uint32_t i = 0; i < program->count; i++)
            if (program->functions[i].file == file)
                write_function(&out, &program->functions[i]);
        scratch_file(test_printf("%s/k%u.c", folder, file), arena_keep(test_arena(), &out));
    }
    run_in(folder, test_printf("%s k?.c", compiler));
    return load_path(test_printf("%s/%s", scratch_folder(), folder));
}

typedef enum {
    MOVE_FUNCTION,
    SWAP_FUNCTIONS,
    SWAP_STATEMENTS,
    MOVE_STATEMENT,
    RENAME_FUNCTION,
    RENAME_COUNTER,
    INSERT_COMMENT,
    INSERT_OR_DELETE_STATEMENT,
    INSERT_OR_DELETE_FUNCTION,
    EXTRACT_LOOP,
    EDITS
} Edit;

static void insert_statement(Function *function, Statement statement, uint32_t at) {
    Statement *place = &function->statements[at];
    memmove(place + 1, place, (function->count++ - at) * sizeof *place);
    *place = statement;
}

static Statement take_statement(Function *function, Statement *place) {
    Statement taken = *place;
    memmove(place, place + 1,
            (size_t)(function->statements + --function->count - place) * sizeof *place);
    return taken;
}

static void edit_harmlessly(Program *program, Chance *chance) {
    Function *function = &program->functions[chance_below(chance, program->count)],
             kept = *function;
    Function *other = &program->functions[chance_below(chance, program->count)];
    Statement *statement = &function->statements[chance_below(chance, function->count)];
    switch ((Edit)chance_below(chance, EDITS)) {
    case MOVE_FUNCTION: function->file = !function->file; break;
    case SWAP_FUNCTIONS: *function = *other, *other = kept; break;
    case SWAP_STATEMENTS: insert_statement(function, take_statement(function, statement), 0); break;
    case MOVE_STATEMENT:
        if (function->count > 1)
            insert_statement(other, take_statement(function, statement), 0);
        break;
    case RENAME_FUNCTION: function->name = program->names++; break;
    case RENAME_COUNTER: statement->counter = 'k'; break;
    case INSERT_COMMENT: function->blank_lines += 1 + chance_below(chance, 9); break;
    case INSERT_OR_DELETE_STATEMENT:
        if (!program->deletes)
            insert_statement(function, random_statement(chance),
                             chance_below(chance, function->count + 1));
        else if (function->count > 1)
            take_statement(function, statement);
        break;
    case INSERT_OR_DELETE_FUNCTION:
        if (!program->deletes)
            add_function(program, chance);
        else if (program->count > 1)
            *function = program->functions[--program->count];
        break;
    default:
        if (statement->kind == LOOP) {
            statement->home = chance_below(chance, 2) ? INLINED_HELPER : CALLED_HELPER;
            statement->helper = program->names++;
        }
    }
}

static Statement *find_broken(Program *program) {
    for (Function *function = program->functions; function < program->functions + program->count;
         function++)
        for (uint32_t i = 0; i < function->count; i++)
            if (function->statements[i].breakage != WHOLE)
                return &function->statements[i];
    return NULL;
}

/* GCC has no such pragma, and moves a scatter to a loop of its own. */
static void try_to_break(Program *program, Chance *chance, bool is_clang) {
    Function *function = &program->functions[chance_below(chance, program->count)];
    Statement *loop = &function->statements[chance_below(chance, function->count)];
    if (loop->kind == LOOP && loop->body < QUICK_BODIES)
        loop->breakage = BY_CALL + chance_below(chance, is_clang ? BREAKAGES - 1 : BY_EXIT);
}

/* If a loop breaks while a copy of its old text is inserted, nobody can tell which is the
 * old one. */
static bool has_twin(const Program *program, const Statement *loop) {
    for (uint32_t i = 0; i < program->count; i++) {
        const Function *function = &program->functions[i];
        for (const Statement *other = function->statements;
             other < function->statements + function->count; other++)
            if (other != loop && other->kind == LOOP && other->body == loop->body &&
                other->constant == loop->constant)
                return true;
    }
    return false;
}

static uint32_t setting(const char *name, uint32_t usual) {
    const char *value = getenv(name);
    return value ? (uint32_t)strtoul(value, NULL, 10) : usual;
}

typedef struct {
    uint32_t broken, warned, wrong;
} Tally;

static void run_trial(uint32_t seed, bool is_clang, Tally *tally) {
    const char *compiler = is_clang ? clang_with_records() : gcc_with_records();
    Chance chance = {seed};
    Program program = {.deletes = chance_below(&chance, 2)};
    for (uint32_t count = 2 + chance_below(&chance, 3); count--;)
        add_function(&program, &chance);
    Study *before = build(&program, "old", compiler);
    try_to_break(&program, &chance, is_clang);
    for (uint32_t count = 1 + chance_below(&chance, EDITS_MOST); count--;)
        edit_harmlessly(&program, &chance);
    bool is_broken = find_broken(&program) != NULL;
    Table *table = open_comparison("vectorization", before, build(&program, "new", compiler));
    size_t lost = count_rows(table, LOST);
    tally->broken += is_broken;
    tally->warned += !lost && table->caveat.length;
    if (lost == is_broken ||
        (!lost && table->caveat.length && has_twin(&program, find_broken(&program))))
        return;
    tally->wrong++;
    print_message("seed %u: %zu lost, %d broken; %s\n", seed, lost, is_broken,
                  table->caveat.length ? table->caveat.data : "no warning");
    run_in(".", "diff -U 99 old/k0.c new/k0.c; diff -U 99 old/k1.c new/k1.c; true");
}

static void run_trials(bool is_clang) {
    uint32_t first = setting("GATE_EDITS_SEED", 1), count = setting("GATE_EDITS_TRIALS", TRIALS);
    Tally tally = {0};
    for (uint32_t seed = first; seed < first + count; seed++) {
        run_trial(seed, is_clang, &tally);
        support_teardown(NULL);
    }
    print_message("%u trials, %u with a broken loop; %u passed with a warning\n", count,
                  tally.broken, tally.warned);
    assert_int_equal(tally.wrong, 0);
}

static void the_gate_follows_edits_with_clang(void **state) {
    (void)state;
    run_trials(true);
}

static void the_gate_follows_edits_with_gcc(void **state) {
    (void)state;
    run_trials(false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_gate_follows_edits_with_clang),
        TEST(the_gate_follows_edits_with_gcc),
    };
    return RUN_TESTS(tests);
}
