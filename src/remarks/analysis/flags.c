#include "remarks/analysis/flags.h"

#include "core/build_flags.h"
#include "profile/index.h"
#include "remarks/analysis/facts.h"

/* What the inputs that name one symbol, or one file, say of its flags. */
typedef struct {
    const char *flags; /* NULL if none knows them */
    bool is_disputed;
} Agreement;

typedef struct KnownFlags {
    Agreement *captured; /* by string; NULL if no input has flags */
} KnownFlags;

static const char *flags_of_input(Study *study, uint32_t input) {
    return sources_compiler_flags(&study->sources, run_input_path(study->run, input));
}

static void add_opinion(Agreement *agreement, const char *flags) {
    if (agreement->flags && agreement->flags != flags && strcmp(agreement->flags, flags) != 0)
        agreement->is_disputed = true;
    agreement->flags = flags;
}

static Agreement *gather_captured(Study *study) {
    const char **by_input = ARENA_NEW(&study->arena, const char *, study->run->inputs.count);
    bool has_any = false;
    for (uint32_t input = 0; input < study->run->inputs.count; input++) {
        if (input_holds(&study->run->inputs.items[input], DOMAIN_REMARKS))
            by_input[input] = flags_of_input(study, input);
        has_any |= by_input[input] != NULL;
    }
    if (!has_any)
        return NULL;
    Agreement *by_name = ARENA_NEW(&study->arena, Agreement, interner_count(&study->run->strings));
    for (RemarkId id = 0; id < remark_count(run_remarks(study->run)); id++) {
        const char *flags = by_input[study_tally(study, id)->input];
        const Remark *remark = study_remark(study, id);
        if (flags && remark_has_function(study, id))
            add_opinion(&by_name[remark->symbol], flags);
        if (flags && remark->location.file != NO_ID)
            add_opinion(&by_name[remark->location.file], flags);
    }
    return by_name;
}

static Text captured_flags(Study *study, StringId symbol_or_file) {
    RemarkCache *cache = remark_cache(study);
    if (!cache->flags) {
        cache->flags = ARENA_NEW(&study->arena, KnownFlags, 1);
        cache->flags->captured = gather_captured(study);
    }
    const Agreement *all = cache->flags->captured;
    if (!all || symbol_or_file == NO_ID || all[symbol_or_file].is_disputed)
        return TEXT("");
    return text_of(all[symbol_or_file].flags);
}

Text flags_of_function(Study *study, StringId symbol) {
    return captured_flags(study, symbol);
}

static bool is_about_routine(const Remark *remark, const Routine *routine) {
    for (size_t i = 0; i < routine->symbol_count; i++)
        if (routine->symbols[i] == remark->symbol)
            return true;
    for (size_t i = 0; i < routine->file_count; i++)
        if (routine->files[i] == remark->location.file)
            return true;
    return false;
}

static Text profiled_flags(Study *study, const Remark *remark) {
    ARRAY_EACH(routine, run_profile(study->run)->routines)
        if (routine->producer != NO_ID && is_about_routine(remark, routine))
            return build_flags_of_producer(run_text(study->run, routine->producer));
    return TEXT("");
}

/* A linker's records have no flags of their own: each function keeps those of its source. */
Text flags_of_remark(Study *study, RemarkId id) {
    const Remark *remark = study_remark(study, id);
    Text flags = text_of(flags_of_input(study, study_tally(study, id)->input));
    if (!flags.length)
        flags = captured_flags(study, remark->symbol);
    if (!flags.length)
        flags = captured_flags(study, remark->location.file);
    return flags.length ? flags : profiled_flags(study, remark);
}
