#include "capture/gather.h"

#include <sys/stat.h>

/* In a name, @ and digits stand for a process's id. The processes are numbered from 1 instead, so
 * that the names are the same each time. */
static const char *lasting_name(CapturePlan *plan, Text name, size_t *processes) {
    size_t mark = text_find(name, "@");
    Text rest = text_from(name, mark == TEXT_NOT_FOUND ? mark : mark + 1);
    if (!text_take_while(&rest, char_is_digit).length)
        return name.data;
    Buffer lasting = {0};
    buffer_add(&lasting, text_head(name, mark));
    if (++*processes > 1)
        buffer_printf(&lasting, "_%03zu", *processes);
    buffer_add(&lasting, rest);
    return arena_keep(&plan->arena, &lasting).data;
}

static bool has_contents(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && status.st_size;
}

bool gather_files(CapturePlan *plan, size_t *processes, Error *error) {
    *processes = 0;
    if (plan->gather && !plan->gather(plan, error))
        return false;
    size_t count = 0;
    ARRAY_EACH(file, plan->files) {
        if (!has_contents(file->path))
            continue;
        file->name = lasting_name(plan, text_of(file->name), processes);
        plan->files.items[count++] = *file;
    }
    plan->files.count = count;
    return true;
}

/* Running the same command again replaces all that it captured before, also of a crate or a package
 * that is gone by now. But a command that failed renews only what it got through. */
void gather_subjects(CapturePlan *plan, CommandEnding ending) {
    ARRAY_PUSH(plan->subjects, plan->command_subject);
    if (ending != COMMAND_SUCCEEDED)
        plan->subjects.count = 0;
    ARRAY_EACH(file, plan->files)
        ARRAY_PUSH(plan->subjects, file->subject);
}
