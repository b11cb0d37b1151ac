/* An entry is a letter and a fixed number of fields, each ended by a NUL. A step is written with
 * one call, so those of parallel compilers do not mix. */
#include "capture/journal.h"

#include "capture/files.h"
#include "capture/products.h"
#include "core/captured.h"
#include "input/whole_file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define JOURNAL "journal"

typedef enum {
    ENTRY_STEP = 'B',      /* folder, note, failure */
    ENTRY_PRIVATE = 'P',   /* no fields */
    ENTRY_SUBJECT = 'S',   /* subject */
    ENTRY_LINKED = 'L',    /* path */
    ENTRY_FILE = 'F',      /* hash, name, subject, product */
    ENTRY_MADE_FROM = 'M', /* subject; of the file before */
    ENTRY_FLAGS = 'O',     /* flags; of the file before */
    ENTRY_SOURCE = 'C',    /* hash, name, original */
    ENTRY_END = 'E',       /* no fields */
} Entry;

static void add_entry(Buffer *out, Entry entry, const char *const *fields) {
    buffer_add_char(out, (char)entry);
    for (; *fields; fields++)
        buffer_add(out, (Text){*fields, strlen(*fields) + 1});
}

#define ADD_ENTRY(out, entry, ...)                                                                 \
    add_entry((out), (entry), (const char *const[]){__VA_ARGS__, NULL})

static bool append_step(const char *folder, Buffer *step, Error *error) {
    buffer_add_char(step, ENTRY_END);
    Buffer path = {0};
    buffer_printf(&path, "%s/" JOURNAL, folder);
    int file = open(path.data, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, MODE_PRIVATE);
    bool is_written = file >= 0 && write(file, step->data, step->length) == (ssize_t)step->length;
    if (!is_written)
        error_set(error, "cannot write %s: %s", path.data, strerror(errno));
    if (file >= 0)
        close(file);
    buffer_free(&path);
    return is_written;
}

static const char *hash_name(Arena *arena, uint64_t hash) {
    return arena_printf(arena, "%016" PRIx64, hash).data;
}

static const char *stored_path(Arena *arena, const char *folder, uint64_t hash) {
    return arena_printf(arena, "%s/%s", folder, hash_name(arena, hash)).data;
}

static bool add_file(const char *folder, CapturePlan *plan, const CapturedFile *file, Buffer *step,
                     Error *error) {
    uint64_t hash;
    if (!whole_file_hash(file->path, &hash) ||
        (link(file->path, stored_path(&plan->arena, folder, hash)) != 0 && errno != EEXIST))
        return FAIL(error, "cannot store %s: %s", file->path, strerror(errno));
    const char *product = product_subject_now(plan, file->product);
    ADD_ENTRY(step, ENTRY_FILE, hash_name(&plan->arena, hash), file->name, file->subject,
              product ? product : "");
    ADD_ENTRY(step, ENTRY_MADE_FROM, plan->command_subject);
    ARRAY_EACH(subject, file->made_from)
        ADD_ENTRY(step, ENTRY_MADE_FROM, *subject);
    if (file->flags)
        ADD_ENTRY(step, ENTRY_FLAGS, file->flags);
    return true;
}

static bool add_source(const char *folder, CapturePlan *plan, const SourceCopy *copy, Buffer *step,
                       Error *error) {
    const char *name = hash_name(&plan->arena, copy->entry.hash);
    const char *target = stored_path(&plan->arena, folder, copy->entry.hash);
    ADD_ENTRY(step, ENTRY_SOURCE, name, copy->entry.name, copy->entry.original);
    if (file_exists(target))
        return true;
    const char *draft = plan_capture_path(plan, name);
    return source_copy_write(copy, draft, error) &&
           (rename(draft, target) == 0 ||
            FAIL(error, "cannot write %s: %s", target, strerror(errno)));
}

bool journal_add_step(const char *folder, CapturePlan *plan, const SourceCopies *sources,
                      Error *error) {
    Buffer step = {0};
    ADD_ENTRY(&step, ENTRY_STEP, plan_absolute_path(plan, "."), plan->note ? plan->note : "", "");
    if (plan->is_private)
        buffer_add_char(&step, ENTRY_PRIVATE);
    ARRAY_EACH(subject, plan->subjects)
        ADD_ENTRY(&step, ENTRY_SUBJECT, *subject);
    ARRAY_EACH(path, plan->linked)
        ADD_ENTRY(&step, ENTRY_LINKED, *path);
    bool is_added = true;
    ARRAY_EACH(file, plan->files)
        is_added = is_added && add_file(folder, plan, file, &step, error);
    ARRAY_EACH(copy, *sources)
        is_added = is_added && add_source(folder, plan, copy, &step, error);
    is_added = is_added && append_step(folder, &step, error);
    buffer_free(&step);
    return is_added;
}

void journal_add_failure(const char *folder, const char *cause) {
    Buffer step = {0};
    ADD_ENTRY(&step, ENTRY_STEP, "", "", cause);
    Error ignored;
    append_step(folder, &step, &ignored);
    buffer_free(&step);
}

typedef struct {
    const char *folder;
    Arena *arena;
    Text rest; /* ends with a NUL that is no part of it */
    BuildStep step;
} Reader;

static const char *take_field(Reader *reader) {
    const char *field = reader->rest.data;
    reader->rest = text_from(reader->rest, strlen(field) + 1);
    return field;
}

static uint64_t take_hash(Reader *reader) {
    Text digits = text_of(take_field(reader));
    uint64_t hash = 0;
    text_take_hex(&digits, &hash);
    return hash;
}

/* A journal may come from a kept folder, and so from anywhere. */
static bool read_file(Reader *reader) {
    CapturedFile file = {.path = stored_path(reader->arena, reader->folder, take_hash(reader))};
    file.name = take_field(reader);
    file.subject = take_field(reader);
    file.product = take_field(reader);
    ARRAY_PUSH(reader->step.files, file);
    return kept_path_stays_inside(text_of(file.name));
}

/* They become one line of the kept folder's index. */
static bool read_flags(Reader *reader) {
    const char *flags = take_field(reader);
    if (!reader->step.files.count || strchr(flags, '\n'))
        return false;
    ARRAY_LAST(reader->step.files).flags = flags;
    return true;
}

static void read_source(Reader *reader) {
    SourceCopy copy = {.entry.hash = take_hash(reader)};
    copy.path = stored_path(reader->arena, reader->folder, copy.entry.hash);
    copy.entry.name = take_field(reader);
    copy.entry.original = take_field(reader);
    ARRAY_PUSH(reader->step.sources, copy);
}

static bool read_entry(Reader *reader, Entry entry) {
    BuildStep *step = &reader->step;
    switch (entry) {
    case ENTRY_STEP:
        step->folder = take_field(reader);
        step->note = take_field(reader);
        step->failure = take_field(reader);
        return true;
    case ENTRY_PRIVATE: step->is_private = true; return true;
    case ENTRY_SUBJECT: ARRAY_PUSH(step->subjects, take_field(reader)); return true;
    case ENTRY_LINKED: ARRAY_PUSH(step->linked, take_field(reader)); return true;
    case ENTRY_FILE: return read_file(reader);
    case ENTRY_MADE_FROM:
        if (step->files.count)
            ARRAY_PUSH(ARRAY_LAST(step->files).made_from, take_field(reader));
        return step->files.count > 0;
    case ENTRY_FLAGS: return read_flags(reader);
    case ENTRY_SOURCE: read_source(reader); return true;
    default: return false;
    }
}

/* False at the end, or at a step that is cut off or damaged. */
static bool read_step(Reader *reader) {
    BuildStep *step = &reader->step;
    *step = (BuildStep){0};
    Entry entry = ENTRY_STEP;
    for (bool goes_on = true; goes_on && reader->rest.length;) {
        entry = (Entry)(unsigned char)reader->rest.data[0];
        reader->rest = text_from(reader->rest, 1);
        goes_on = read_entry(reader, entry);
    }
    ARRAY_EACH(file, step->files)
        arena_adopt(reader->arena, file->made_from.items);
    arena_adopt(reader->arena, step->subjects.items);
    arena_adopt(reader->arena, step->linked.items);
    arena_adopt(reader->arena, step->files.items);
    arena_adopt(reader->arena, step->sources.items);
    return entry == ENTRY_END && step->folder;
}

BuildSteps journal_read(const char *folder, Arena *arena) {
    Buffer text = {0};
    whole_file_read(arena_printf(arena, "%s/" JOURNAL, folder).data, &text);
    Reader reader = {folder, arena, arena_keep(arena, &text)};
    BuildSteps steps = {0};
    while (read_step(&reader))
        ARRAY_PUSH(steps, reader.step);
    arena_adopt(arena, steps.items);
    return steps;
}

static bool copy_file(const char *folder, const char *target, const char *name, Error *error) {
    Buffer from = {0}, to = {0};
    buffer_printf(&from, "%s/%s", folder, name);
    buffer_printf(&to, "%s/%s", target, name);
    struct stat status;
    bool is_copied = file_exists(to.data) ||
                     (stat(from.data, &status) == 0 &&
                      file_copy(from.data, to.data, status.st_mode & MODE_SHARED)) ||
                     FAIL(error, "cannot write %s: %s", to.data, strerror(errno));
    buffer_free(&from);
    buffer_free(&to);
    return is_copied;
}

/* The journal comes last, so that a copy that is cut short has none. */
bool journal_copy(const char *folder, const char *target, Error *error) {
    Buffer journal = {0};
    buffer_printf(&journal, "%s/" JOURNAL, folder);
    DIR *directory = file_exists(journal.data) ? opendir(folder) : NULL;
    buffer_free(&journal);
    if (!directory)
        return true;
    folder_remove(target);
    bool is_copied = folder_make(target, error);
    for (const struct dirent *entry; is_copied && (entry = readdir(directory));)
        if (char_is_hex(entry->d_name[0]))
            is_copied = copy_file(folder, target, entry->d_name, error);
    closedir(directory);
    return is_copied && copy_file(folder, target, JOURNAL, error);
}
