#include "remarks/analysis/shared_files.h"

#include "base/path.h"
#include "input/language.h"
#include "remarks/analysis/own_code.h"

enum { ENDING_PARTS_MOST = 32 };

static Text tidy_path(const Study *study, StringId file, Buffer *scratch) {
    buffer_clear(scratch);
    path_add_tidy(scratch, run_text(study->run, file));
    return buffer_text(scratch);
}

void shared_files_find(Study *const studies[static 2], uint32_t *numbers[static 2]) {
    Buffer scratch = {0};
    Interner endings[2] = {0};
    for (size_t side = 0; side < 2; side++) {
        ARRAY_EACH(file, *remark_files(studies[side])) {
            Text path = tidy_path(studies[side], *file, &scratch);
            for (size_t parts = 1; parts <= ENDING_PARTS_MOST; parts++)
                interner_add(&endings[side], path_ending(path, parts));
        }
    }
    for (size_t side = 0; side < 2; side++) {
        numbers[side] = MEMORY_NEW(uint32_t, interner_count(&studies[side]->run->strings));
        ARRAY_EACH(file, *remark_files(studies[side])) {
            Text path = tidy_path(studies[side], *file, &scratch);
            for (size_t parts = 1; parts <= ENDING_PARTS_MOST; parts++) {
                Text ending = path_ending(path, parts);
                if (interner_find(&endings[1 - side], ending) == NO_ID)
                    break;
                numbers[side][*file] = (uint32_t)text_hash(ending);
            }
        }
    }
    interner_free(&endings[0]);
    interner_free(&endings[1]);
    buffer_free(&scratch);
}

bool shares_a_source(Study *study, const uint32_t *numbers) {
    ARRAY_EACH(file, *remark_files(study))
        if (shared_file(numbers, *file) && !file_is_foreign(study, *file) &&
            !language_file_is_header(run_text(study->run, *file)))
            return true;
    return false;
}
