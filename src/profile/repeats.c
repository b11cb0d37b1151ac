#include "profile/repeats.h"

#include "base/path.h"

/* --runs calls them perf.data, perf.2.data and so on. Recordings under other names are added up. */
static bool has_repeat_name(Text path, bool *is_numbered) {
    Text name = path_ending(path, 1);
    uint64_t number;
    if (!text_take(&name, "perf."))
        return false;
    if (text_take_decimal(&name, &number) && text_take(&name, "."))
        *is_numbered = true;
    return text_starts(name, "data");
}

size_t profile_repeats(const Run *run) {
    const ProfileIndex *index = run_profile(run);
    bool is_numbered = false;
    ARRAY_EACH(recording, index->recordings) {
        bool is_same_program = recording->programs == index->recordings.items[0].programs;
        if (!recording->total.samples || !is_same_program ||
            !has_repeat_name(run_input_path(run, recording->input), &is_numbered))
            return 0;
    }
    return is_numbered && index->recordings.count > 1 ? index->recordings.count : 0;
}

size_t profile_count_repeats(const Scope *scope) {
    return profile_repeats(scope->study->run);
}
