#include "tests/support/profiles.h"

#include "base/path.h"

const char *copy_profile_files(const char *const *names) {
    for (; *names; names++) {
        Text name = path_ending(text_of(*names), 1);
        text_take_end(&name, ".gz");
        scratch_file(arena_copy(test_arena(), name).data,
                     read_whole(fixture(test_printf("perf/%s", *names))));
    }
    return scratch_folder();
}

uint64_t profile_samples(Table *table) {
    uint64_t sum = 0;
    for (Row row = 0; row < table->row_count; row++)
        sum += (uint64_t)cell_at(table, row, "samples").integer;
    return sum;
}
