#include "remarks/compare/coverage.h"

#include "remarks/analysis/facts.h"
#include "remarks/analysis/gaps.h"
#include "remarks/compare/sites.h"

typedef struct {
    bool has_remarks, was_optimized;
    uint32_t blocks;
} SymbolFacts;

typedef struct {
    bool ran_vectorizer, has_verdicts;
} UnitFacts;

static void add_line(Coverage *coverage, Location at) {
    const uint32_t line[] = {at.file, at.line};
    if (at.line)
        KEYSET_ADD(&coverage->lines, line);
}

/* GCC's message is "Semantic equality hit:kept/2->folded/3". */
static void add_folded(Coverage *coverage, Text message) {
    text_take_field(&message, "->");
    message = text_take_field(&message, "/");
    message = text_head(message, text_find(message, "("));
    uint64_t name = text_hash(text_take_end_while(&message, char_is_word));
    KEYSET_ADD(&coverage->folded, name);
}

static void read_remark(Coverage *coverage, Study *study, RemarkId id, SymbolFacts *symbol,
                        UnitFacts *unit) {
    const Remark *remark = study_remark(study, id);
    Text pass = run_text(study->run, remark->pass), name = run_text(study->run, remark->name);
    bool is_gcc = remark_producer(study, id) == &gcc_producer;
    bool shows_vectorizer = is_gcc && (text_is(pass, "slp") || text_is(pass, "vect"));
    add_line(coverage, remark->location);
    symbol->has_remarks = true;
    symbol->was_optimized |= is_gcc ? shows_vectorizer : !llvm_pass_always_runs(pass, name);
    symbol->blocks += text_is(name, "InstructionMix") ? study_tally(study, id)->records : 0;
    unit->ran_vectorizer |= shows_vectorizer;
    if (remark_outcome(study, id) == OUTCOME_PASSED && message_dissolves_loop(pass, name))
        ARRAY_PUSH(coverage->dissolved, id);
    if (is_gcc && text_starts(name, "Semantic equality"))
        add_folded(coverage, remark_message(study, id));
}

static void add_function(Coverage *coverage, uint64_t hash, FunctionVoice voice) {
    uint32_t index = KEYSET_ADD(&coverage->functions, hash);
    ARRAY_COVER(coverage->function_voices, index);
    coverage->function_voices.items[index] = MAX(coverage->function_voices.items[index], voice);
}

/* A function of one block has no loop, so nothing is missing if the optimizer is silent on it. */
static void add_functions(Coverage *coverage, Study *study, const SymbolFacts *symbols) {
    for (StringId symbol = 0; symbol < interner_count(&study->run->strings); symbol++) {
        if (!symbols[symbol].has_remarks)
            continue;
        bool is_heard = symbols[symbol].was_optimized || symbols[symbol].blocks == 1;
        FunctionVoice voice = is_heard ? FUNCTION_OPTIMIZED : FUNCTION_UNOPTIMIZED;
        add_function(coverage, host_hash(study, symbol), voice);
        add_function(coverage, host_name_hash(study, symbol), voice);
    }
}

static bool has_gcc_link_records(const Run *run) {
    ARRAY_EACH(input, run->inputs) {
        Text path = run_text(run, input->path);
        if (text_contains(path, ".ltrans") || text_contains(path, ".lto.o."))
            return true;
    }
    return false;
}

static UnitVoice voice_of_unit(Study *study, const Input *input, UnitFacts unit,
                               bool log_lacks_misses) {
    const RemarkIndex *index = run_remarks(study->run);
    bool is_log = input_is_build_log(input);
    if (unit.has_verdicts)
        return is_log && log_lacks_misses ? UNIT_MUTE : UNIT_HAS_VERDICTS;
    if (is_log || !input->records)
        return UNIT_MUTE;
    /* With LTO, the verdicts and sizes of all units are in the linker's records. */
    if (input->producer == &gcc_producer)
        return unit.ran_vectorizer || has_gcc_link_records(study->run) ? UNIT_NO_VERDICTS
                                                                       : UNIT_MUTE;
    return index->vectorizer.count || index->sizes.count ? UNIT_NO_VERDICTS : UNIT_MUTE;
}

Coverage coverage_of(Study *study) {
    const Run *run = study->run;
    const RemarkIndex *index = run_remarks(run);
    Coverage coverage = {MEMORY_NEW(UnitVoice, run->inputs.count)};
    SymbolFacts *symbols = MEMORY_NEW(SymbolFacts, interner_count(&run->strings));
    UnitFacts *units = MEMORY_NEW(UnitFacts, run->inputs.count);
    for (RemarkId id = 0; id < remark_count(index); id++)
        read_remark(&coverage, study, id, &symbols[remark_at(index, id)->symbol],
                    &units[study_tally(study, id)->input]);
    StringId callee = run_find(run, "Callee");
    for (uint32_t id = 0; id < index->arguments.count; id++)
        if (KEYSET_AT(&index->arguments, Argument, id)->key == callee)
            add_line(&coverage, KEYSET_AT(&index->arguments, Argument, id)->location);
    ARRAY_EACH(record, index->vectorizer)
        units[record->input].has_verdicts = true;
    ARRAY_EACH(record, index->sizes) {
        const uint64_t code[] = {host_name_hash(study, remark_at(index, record->remark)->symbol),
                                 record->input};
        KEYSET_ADD(&coverage.compiled, code);
    }
    add_functions(&coverage, study, symbols);
    bool log_lacks_misses = gap_in_vectorization(study).lacks_misses;
    for (uint32_t input = 0; input < run->inputs.count; input++)
        coverage.units[input] =
            voice_of_unit(study, &run->inputs.items[input], units[input], log_lacks_misses);
    free(symbols);
    free(units);
    return coverage;
}

void coverage_free(Coverage *coverage) {
    free(coverage->units);
    keyset_free(&coverage->functions);
    ARRAY_FREE(coverage->function_voices);
    keyset_free(&coverage->lines);
    keyset_free(&coverage->compiled);
    keyset_free(&coverage->folded);
    ARRAY_FREE(coverage->dissolved);
}

FunctionVoice coverage_of_function(const Coverage *coverage, uint64_t hash) {
    uint32_t index = KEYSET_FIND(&coverage->functions, hash);
    return index == NO_ID ? FUNCTION_ABSENT : coverage->function_voices.items[index];
}

bool coverage_has_lines(const Coverage *coverage, StringId file, uint32_t first, uint32_t last) {
    for (uint32_t line[] = {file, first}; line[1] <= last; line[1]++)
        if (KEYSET_FIND(&coverage->lines, line) != NO_ID)
            return true;
    return false;
}

bool coverage_has_code(const Coverage *coverage, uint64_t name, uint32_t input) {
    const uint64_t code[] = {name, input};
    return KEYSET_FIND(&coverage->compiled, code) != NO_ID;
}
