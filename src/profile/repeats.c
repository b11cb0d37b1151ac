#include "profile/repeats.h"

size_t profile_repeats(const Run *run) {
    const ProfileIndex *index = run_profile(run);
    if (index->recordings.count < 2)
        return 0;
    ARRAY_EACH(recording, index->recordings)
        if (!recording->total.samples || recording->programs == NO_ID ||
            recording->programs != index->recordings.items[0].programs)
            return 0;
    return index->recordings.count;
}

size_t profile_count_repeats(const Scope *scope) {
    return profile_repeats(scope->study->run);
}
