#include "remarks/analysis/silent_files.h"

#include "base/path.h"
#include "remarks/analysis/facts.h"
#include "remarks/analysis/own_code.h"

static Text name_of(const Run *run, uint32_t input) {
    return path_ending(run_input_path(run, input), 1);
}

static Interner find_silent_names(const Run *run) {
    Interner spoken = {0}, silent = {0};
    ARRAY_EACH(record, run_remarks(run)->vectorizer)
        interner_add(&spoken, name_of(run, record->input));
    for (uint32_t input = 0; input < run->inputs.count; input++)
        if (interner_find(&spoken, name_of(run, input)) == NO_ID)
            interner_add(&silent, name_of(run, input));
    interner_free(&spoken);
    return silent;
}

static Text symbol_of(const Study *study, const RemarkRecord *record) {
    return run_text(study->run, study_remark(study, record->remark)->symbol);
}

/* Linking with LTO, or an inline function's first use, can move a function to another file. */
static Interner find_judged_functions(const Study *study) {
    Interner symbols = {0};
    ARRAY_EACH(record, run_remarks(study->run)->vectorizer)
        if (symbol_of(study, record).length)
            interner_add(&symbols, symbol_of(study, record));
    return symbols;
}

SilentFiles silent_files_find(Study *before, const Study *after) {
    SilentFiles files = {0};
    Interner silent = find_silent_names(after->run), judged = find_judged_functions(after),
             listed = {0};
    KeySet loops = {0};
    bool is_all_silent = !run_remarks(after->run)->vectorizer.count;
    ARRAY_EACH(record, run_remarks(before->run)->vectorizer) {
        if (record->event != EVENT_VECTORIZED)
            continue;
        Text name = name_of(before->run, record->input);
        if ((!is_all_silent && interner_find(&silent, name) == NO_ID) ||
            interner_find(&judged, symbol_of(before, record)) != NO_ID ||
            file_is_foreign(before, study_remark(before, record->remark)->location.file) ||
            !keyset_add_if_new(&loops, &record->remark, sizeof record->remark))
            continue;
        uint32_t at = interner_add(&listed, name);
        if (at >= files.count)
            ARRAY_PUSH(files, (SilentFile){.name = name});
        ARRAY_PUSH(files.items[at].loops, record->remark);
    }
    keyset_free(&loops);
    interner_free(&listed);
    interner_free(&judged);
    interner_free(&silent);
    return files;
}

void silent_files_free(SilentFiles *files) {
    ARRAY_EACH(file, *files)
        ARRAY_FREE(file->loops);
    ARRAY_FREE(*files);
}
