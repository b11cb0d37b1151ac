#include "remarks/analysis/fingerprint.h"

#include "base/demangle.h"
#include "base/hash.h"
#include "base/path.h"
#include "remarks/analysis/facts.h"
#include "remarks/analysis/symbols.h"

/* Each is computed when first needed; 0 stands for not yet. */
typedef struct Fingerprints {
    uint64_t *strings;
    Fingerprint *arguments, *lists;
} Fingerprints;

static Fingerprints *fingerprints_of(Study *study) {
    if (!remark_cache(study)->fingerprints) {
        const Run *run = study->run;
        const RemarkIndex *index = run_remarks(run);
        remark_cache(study)->fingerprints = ARENA_NEW(&study->arena, Fingerprints, 1);
        *remark_cache(study)->fingerprints = (Fingerprints){
            ARENA_NEW(&study->arena, uint64_t, interner_count(&run->strings)),
            arena_adopt(&study->arena, MEMORY_NEW_TOUCHED(Fingerprint, index->arguments.count)),
            arena_adopt(&study->arena,
                        MEMORY_NEW_TOUCHED(Fingerprint, interner_count(&index->lists))),
        };
    }
    return remark_cache(study)->fingerprints;
}

static uint64_t string_fingerprint(Study *study, StringId id) {
    uint64_t *fingerprint = &fingerprints_of(study)->strings[id];
    if (!*fingerprint)
        *fingerprint = text_hash(symbols_stable(study, id));
    return *fingerprint;
}

static bool is_punctuation(char c) {
    return c && strchr(".,;:)]>'\"\n", c);
}

/* Reduces a word to what does not change when code moves or is built elsewhere. */
static Text without_position(Text word) {
    Text stem = word;
    text_take_end_while(&stem, is_punctuation);
    if (!text_take_end_while(&stem, char_is_digit).length)
        return word;
    if (text_take_end(&stem, "/") || text_is(stem, "!"))
        return stem; /* GCC numbers its functions, and LLVM its metadata */
    if (!text_take_end(&stem, ":"))
        return word;
    bool has_column = text_take_end_while(&stem, char_is_digit).length && text_ends(stem, ":");
    return has_column || text_contains(stem, ".") ? TEXT("position") : word;
}

static uint64_t value_fingerprint(Study *study, StringId value) {
    Text rest = run_text(study->run, value);
    if (symbol_is_mangled(rest))
        return string_fingerprint(study, value);
    uint64_t fingerprint = 1;
    for (rest = study_readable(study, value); rest.length;)
        fingerprint =
            hash_combine(fingerprint, text_hash(without_position(text_take_field(&rest, " "))));
    return fingerprint;
}

static bool is_gimple_word(char c) {
    return char_is_word(c) || c == '.';
}

/* GCC numbers its temporaries through the whole file: vect__4.45_38, D.1234. */
static uint64_t gimple_fingerprint(Text code) {
    uint64_t fingerprint = 1;
    while (code.length) {
        bool in_name = !char_is_digit(*code.data);
        Text token = text_take_while(&code, is_gimple_word);
        if (!token.length) {
            token = text_head(code, 1);
            code = text_from(code, 1);
        }
        for (size_t at = 0; at < token.length; at++) {
            char c = token.data[at];
            fingerprint = hash_combine(fingerprint, (uint8_t)c);
            while (in_name && (c == '_' || c == '.') && at + 1 < token.length &&
                   char_is_digit(token.data[at + 1]))
                at++;
        }
    }
    return fingerprint;
}

enum { NO_WORDS = 1 };

/* A zero shape and NO_WORDS are left out of the list's fingerprint. */
static Fingerprint argument_fingerprint(Study *study, const Argument *argument) {
    static const char *const positions[] = {"Line", "Column", "Disc", "Location", "DebugLoc"};
    static const char *const wording[] = {"String", "BasicBlock"};
    Text key = run_text(study->run, argument->key), value = run_text(study->run, argument->value);
    if (argument->role == ARGUMENT_STRAY || text_is_among(key, positions, COUNT_OF(positions)))
        return (Fingerprint){0, NO_WORDS, argument->location};
    if (text_is(key, "stmt") || text_is(key, "expr"))
        return (Fingerprint){0, gimple_fingerprint(value), argument->location};
    Text stable = symbols_stable(study, argument->value);
    bool is_symbol = stable.length != value.length;
    uint64_t words = hash_combine(
        text_hash(key), is_symbol ? text_hash(stable) : value_fingerprint(study, argument->value));
    double figure;
    text_take(&value, "vscale x ");
    bool names_something = argument->role == ARGUMENT_MESSAGE &&
                           !text_is_among(key, wording, COUNT_OF(wording)) &&
                           !text_to_real(value, &figure);
    return (Fingerprint){names_something ? words : 0, words, argument->location};
}

static Fingerprint list_fingerprint(Study *study, uint32_t list) {
    const RemarkIndex *index = run_remarks(study->run);
    Fingerprints *known = fingerprints_of(study);
    Fingerprint *fingerprint = &known->lists[list];
    if (fingerprint->words)
        return *fingerprint;
    *fingerprint = (Fingerprint){1, 1, NO_LOCATION};
    for (size_t i = 0; i < remark_list_length(index, list); i++) {
        Fingerprint *part = &known->arguments[remark_list_id(index, list, i)];
        if (!part->words)
            *part = argument_fingerprint(study, remark_list_at(index, list, i));
        if (part->shape)
            fingerprint->shape = hash_combine(fingerprint->shape, part->shape);
        if (part->words != NO_WORDS)
            fingerprint->words = hash_combine(fingerprint->words, part->words);
        if (part->related.file != NO_ID)
            fingerprint->related = part->related;
    }
    return *fingerprint;
}

/* Where the function is unknown, the file stands for it. */
static uint64_t remark_function_fingerprint(Study *study, RemarkId id) {
    const Remark *remark = study_remark(study, id);
    if (remark_has_function(study, id))
        return string_fingerprint(study, remark->symbol);
    return text_hash(path_ending(run_text(study->run, remark->location.file), 1));
}

Fingerprint remark_fingerprint(Study *study, RemarkId id) {
    const Remark *remark = study_remark(study, id);
    Fingerprint list = list_fingerprint(study, remark->arguments);
    const uint64_t parts[] = {string_fingerprint(study, remark->kind),
                              string_fingerprint(study, remark->pass),
                              string_fingerprint(study, remark->name),
                              remark_function_fingerprint(study, id), list.shape};
    uint64_t shape = hash_bytes(parts, sizeof parts);
    return (Fingerprint){shape, hash_combine(shape, list.words), list.related};
}
