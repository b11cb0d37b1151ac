#include "remarks/compare/function_pairs.h"

#include "base/hash.h"
#include "remarks/analysis/own_code.h"
#include "remarks/analysis/symbols.h"
#include "remarks/compare/builds.h"
#include "remarks/compare/key_pairing.h"
#include "remarks/compare/likeness.h"

typedef enum {
    LAMBDA_ALIKE, /* a new lambda renumbers those below it, so its number says little */
    SAME_SYMBOL,
    SAME_STABLE_NAME,
    OTHER_PARAMETERS,
    OTHER_TEMPLATE_ARGUMENTS,
} Kinship;

typedef struct {
    BuiltFunctions *sides;
    Builds builds;
    Partners partners;
    Kinship kinship;
    bool same_file;
} Pairing;

static const Compilation *at_home(const BuiltFunction *function, const Compilation *compilation) {
    while (compilation && compilation->start.file != function->home)
        compilation = compilation->next;
    return compilation;
}

static const Compilation *first_compilation(const Pairing *pairing, Side side, uint32_t index) {
    const BuiltFunction *function = &pairing->sides[side].items[index];
    return at_home(function, function_compilations(pairing->sides[side].study, function->symbol));
}

/* Among the build's files, or NO_ID. */
static uint32_t home_file(const Pairing *pairing, Side side, uint32_t index) {
    const Compilation *compilation = first_compilation(pairing, side, index);
    if (!compilation || compilation->start.file == NO_ID)
        return NO_ID;
    return builds_file(&pairing->builds, side, compilation->start.file, compilation->input);
}

static uint32_t home_number(const Pairing *pairing, Side side, uint32_t index) {
    uint32_t file = home_file(pairing, side, index);
    return file == NO_ID ? 0 : pairing->builds.sides[side].files.items[file].number;
}

static bool is_own_code(Study *study, const BuiltFunction *function) {
    return function->home == NO_ID || !file_is_foreign(study, function->home);
}

/* "ns::scale<int>" for `ns::scale<int>(float *) const`. */
static Text without_parameters(Text name) {
    size_t depth = 0;
    for (size_t at = name.length; at-- > 0;) {
        depth += name.data[at] == ')';
        if (name.data[at] == '(' && depth && !--depth)
            return text_head(name, at);
    }
    return name;
}

static uint64_t name_key(Study *study, const BuiltFunction *function, Kinship kinship) {
    StringId symbol = function->symbol;
    bool has_lambda = symbols_has_lambda(study, symbol);
    if (kinship == LAMBDA_ALIKE && has_lambda)
        return hash_combine(
            hash_combine(text_hash(symbols_stable(study, symbol)), function->remarks),
            (uint64_t)function->size.figures[FIGURE_INSTRUCTIONS]);
    if (kinship <= SAME_SYMBOL)
        return text_hash(run_text(study->run, symbol));
    if (kinship == SAME_STABLE_NAME)
        return text_hash(symbols_stable(study, symbol));
    if (has_lambda || !is_own_code(study, function) || !function_size(study, symbol))
        return NO_KEY;
    return text_hash(kinship == OTHER_PARAMETERS ? without_parameters(study_readable(study, symbol))
                                                 : symbols_own_name(study, symbol));
}

static bool is_in_name(char c) {
    return char_is_word(c) || c == ':';
}

/* Functions of two classes, such as A::size and B::size, must not pair by their bare names. */
static uint64_t scope_key(Study *study, StringId symbol) {
    Text name = without_parameters(study_readable(study, symbol));
    name = text_head(name, text_find(name, "<"));
    return text_hash(text_take_end_while(&name, is_in_name));
}

static uint64_t key_of(const void *context, Side side, uint32_t index) {
    const Pairing *pairing = context;
    Study *study = pairing->sides[side].study;
    const BuiltFunction *function = &pairing->sides[side].items[index];
    uint64_t key = name_key(study, function, pairing->kinship);
    if (key != NO_KEY && pairing->kinship == OTHER_TEMPLATE_ARGUMENTS)
        key = hash_combine(key, scope_key(study, function->symbol));
    if (key != NO_KEY && pairing->same_file)
        key = hash_combine(key, home_number(pairing, side, index));
    return key;
}

static void pair_by_names(Pairing *pairing, bool same_file) {
    pairing->same_file = same_file;
    for (pairing->kinship = LAMBDA_ALIKE; pairing->kinship <= SAME_STABLE_NAME; pairing->kinship++)
        partners_pair_by_key(&pairing->partners, key_of, pairing);
}

static void pair_other_signatures(Pairing *pairing) {
    pairing->same_file = true;
    for (pairing->kinship = OTHER_PARAMETERS; pairing->kinship <= OTHER_TEMPLATE_ARGUMENTS;
         pairing->kinship++)
        partners_pair_if_unique(&pairing->partners, key_of, pairing);
}

/* A function as it stands in the source. */
typedef struct {
    uint32_t index;
    const BuildFile *file;
    const CodeFunction *function; /* NULL if its text is not at hand */
} WrittenFunction;

static WrittenFunction find_written(Pairing *pairing, Side side, uint32_t index) {
    Build *build = &pairing->builds.sides[side];
    uint32_t file = home_file(pairing, side, index);
    WrittenFunction written = {index};
    if (file == NO_ID || !is_own_code(build->study, &pairing->sides[side].items[index]))
        return written;
    written.file = &build->files.items[file];
    builds_read_source(build, file);
    if (written.file->counterpart != NO_ID)
        builds_read_source(&pairing->builds.sides[!side], written.file->counterpart);
    if (!builds_have_text(&pairing->builds, side, file))
        return written;
    const CodeOutline *outline = written.file->outline;
    uint32_t line = first_compilation(pairing, side, index)->start.line;
    Text name = symbols_own_name(build->study, pairing->sides[side].items[index].symbol);
    ARRAY_EACH(function, outline->functions)
        if (text_equal(function->name, name) &&
            outline->tokens.items[function->whole.start].line <= line &&
            line <= outline->tokens.items[function->body.start].line)
            written.function = function;
    return written;
}

static Code code_of(WrittenFunction written, TokenRange range) {
    return (Code){&written.file->outline->tokens, range};
}

/* Rules of thumb: getters and wrappers shorter than this all look alike, and an edit at one place
 * leaves most of the shorter body at the two ends of the longer. */
enum { BODY_TOKENS_LEAST = 12, BODY_PERCENT_KEPT = 80 };

static bool has_same_body(WrittenFunction a, WrittenFunction b) {
    Code first = code_of(a, a.function->body), second = code_of(b, b.function->body);
    size_t shorter = MIN(code_length(first), code_length(second));
    return shorter >= BODY_TOKENS_LEAST &&
           code_common_ends(first, second) * 100 >= shorter * BODY_PERCENT_KEPT;
}

/* Two static functions in different files may only share a name. */
static void part_unrelated_namesakes(Pairing *pairing) {
    for (uint32_t index = 0; index < pairing->sides[SIDE_A].count; index++) {
        uint32_t partner = pairing->partners.partners[SIDE_A][index];
        if (partner == NO_ID ||
            home_number(pairing, SIDE_A, index) == home_number(pairing, SIDE_B, partner))
            continue;
        WrittenFunction a = find_written(pairing, SIDE_A, index);
        WrittenFunction b = find_written(pairing, SIDE_B, partner);
        if (!a.function || !b.function || a.function->is_always_compiled ||
            b.function->is_always_compiled || has_same_body(a, b) ||
            code_extends(code_of(a, a.function->body), code_of(b, b.function->body)))
            continue;
        pairing->partners.partners[SIDE_A][index] = NO_ID;
        pairing->partners.partners[SIDE_B][partner] = NO_ID;
    }
}

typedef ARRAY(WrittenFunction) WrittenFunctions;

static bool has_function_named(const BuildFile *file, Text name) {
    ARRAY_EACH(function, file->outline->functions)
        if (text_equal(function->name, name))
            return true;
    return false;
}

/* The single functions whose names the other build's version of their file lacks. */
static WrittenFunctions find_new_names(Pairing *pairing, Side side) {
    WrittenFunctions found = {0};
    for (uint32_t index = 0; index < pairing->sides[side].count; index++) {
        if (partners_has(&pairing->partners, side, index))
            continue;
        WrittenFunction written = find_written(pairing, side, index);
        if (written.function && written.file->counterpart != NO_ID &&
            !has_function_named(
                &pairing->builds.sides[!side].files.items[written.file->counterpart],
                written.function->name))
            ARRAY_PUSH(found, written);
    }
    return found;
}

/* The one function of the list that could be this one renamed, or NULL. */
static const WrittenFunction *only_alike(WrittenFunction own, const WrittenFunctions *others) {
    const WrittenFunction *found = NULL;
    uint64_t parameters = code_text_hash(code_of(own, own.function->parameters));
    ARRAY_EACH(other, *others) {
        if (other->file->number != own.file->number || !has_same_body(own, *other) ||
            code_text_hash(code_of(*other, other->function->parameters)) != parameters)
            continue;
        if (found)
            return NULL;
        found = other;
    }
    return found;
}

static void pair_renamed(Pairing *pairing, const Cancel *cancel) {
    WrittenFunctions a = find_new_names(pairing, SIDE_A);
    WrittenFunctions b = a.count ? find_new_names(pairing, SIDE_B) : (WrittenFunctions){0};
    for (size_t i = 0; i < a.count && !cancel_at_step(cancel, i); i++) {
        const WrittenFunction *partner = only_alike(a.items[i], &b);
        if (partner && only_alike(*partner, &a))
            partners_join(&pairing->partners, a.items[i].index, partner->index);
    }
    ARRAY_FREE(a);
    ARRAY_FREE(b);
}

static int64_t instructions_of(const FunctionSize *size) {
    return size->figures[FIGURE_INSTRUCTIONS];
}

static void choose_copies(const Pairing *pairing, uint32_t in_a, uint32_t in_b) {
    BuiltFunction *a = &pairing->sides[SIDE_A].items[in_a],
                  *b = &pairing->sides[SIDE_B].items[in_b];
    for (const Compilation *after = first_compilation(pairing, SIDE_B, in_b); after;
         after = at_home(b, after->next)) {
        uint32_t unit = builds_unit(&pairing->builds, SIDE_B, after->input);
        const Compilation *before = first_compilation(pairing, SIDE_A, in_a);
        while (before && before->input != unit)
            before = at_home(a, before->next);
        /* One input can hold a symbol twice, as a linker's records do; its largest counts. */
        FunctionSize earlier = function_size_unknown();
        for (; before && before->input == unit; before = at_home(a, before->next))
            function_size_cover(&earlier, &before->size);
        int64_t growth = instructions_of(&after->size) - instructions_of(&earlier);
        if (instructions_of(&earlier) >= 0 && growth > 0 &&
            growth > instructions_of(&b->size) - instructions_of(&a->size)) {
            a->size = earlier;
            b->size = after->size;
        }
    }
}

void function_pairs_find(BuiltFunctions sides[static SIDE_COUNT], const Cancel *cancel) {
    Pairing pairing = {sides, .partners = partners_new(sides[SIDE_A].count, sides[SIDE_B].count)};
    builds_open(&pairing.builds, sides[SIDE_A].study, sides[SIDE_B].study);
    pair_by_names(&pairing, true);
    pair_by_names(&pairing, false);
    part_unrelated_namesakes(&pairing);
    pair_other_signatures(&pairing);
    pair_renamed(&pairing, cancel);
    for (Side side = 0; side < SIDE_COUNT; side++)
        for (uint32_t index = 0; index < sides[side].count; index++)
            sides[side].items[index].partner = pairing.partners.partners[side][index];
    for (uint32_t index = 0; index < sides[SIDE_A].count; index++)
        if (partners_has(&pairing.partners, SIDE_A, index))
            choose_copies(&pairing, index, sides[SIDE_A].items[index].partner);
    partners_free(&pairing.partners);
    builds_close(&pairing.builds);
}
