#include "capture/build_files.h"

#include "base/path.h"
#include "capture/files.h"
#include "capture/products.h"
#include "core/captured.h"
#include "input/whole_file.h"

#include <assert.h>
#include <inttypes.h>

typedef struct {
    CapturePlan *plan;
    Interner made;      /* a subject and its product */
    IdArray last_steps; /* by those */
    Interner taken;     /* a subject and the contents of its records */
    Interner theirs;    /* the hashes of the records among the inputs */

    Interner folders;
    IdArray groups; /* by folder: its latest */
    uint32_t group_count;
    Interner names;       /* a group and the name of a source */
    SourceCopies sources; /* by those */
} Merge;

static Text pair(CapturePlan *plan, const char *first, const char *second) {
    return arena_printf(&plan->arena, "%s%c%s", first, '\0', second ? second : "");
}

static Text made_key(CapturePlan *plan, const CapturedFile *file) {
    return pair(plan, file->subject, product_path(file->product));
}

static void note_last_steps(Merge *merge, const BuildSteps *steps) {
    for (uint32_t step = 0; step < steps->count; step++) {
        ARRAY_EACH(file, steps->items[step].files) {
            StringId id = interner_add(&merge->made, made_key(merge->plan, file));
            ARRAY_COVER(merge->last_steps, id);
            merge->last_steps.items[id] = step;
        }
    }
}

/* A build that has -fsave-optimization-record among its own flags leaves the same records. */
static void note_their_records(Merge *merge, const char *input) {
    CapturePlan *plan = merge->plan;
    WordList paths = plan_list_folder(plan, input);
    ARRAY_EACH(path, paths) {
        uint64_t hash;
        if (text_contains(path_ending(text_of(*path), 1), ".opt") && plan_is_new(plan, *path) &&
            whole_file_hash(*path, &hash))
            interner_add(&merge->theirs, arena_printf(&plan->arena, "%016" PRIx64, hash));
    }
}

/* A script that tests the compiler deletes both its source and what it made of that. */
static bool is_probe(const CapturedFile *file) {
    Text source = text_of(file->subject);
    const char *product = product_path(file->product);
    return text_take(&source, "source:") && !file_exists(source.data) &&
           !(product && file_exists(product));
}

static bool is_wanted(Merge *merge, const CapturedFile *file, size_t step, bool is_earlier) {
    StringId made = interner_find(&merge->made, made_key(merge->plan, file));
    assert(made < merge->last_steps.count);
    if (merge->last_steps.items[made] != step || is_probe(file) ||
        (is_earlier && product_has_changed(file->product)))
        return false;
    if (interner_find(&merge->theirs, path_ending(text_of(file->path), 1)) != NO_ID)
        return false;
    /* A source that goes into two programs often gives the same records twice. */
    uint32_t count = interner_count(&merge->taken);
    return interner_add(&merge->taken, pair(merge->plan, file->subject, file->path)) == count;
}

static Text name_key(CapturePlan *plan, uint32_t group, const SourceCopy *copy) {
    return arena_printf(&plan->arena, "%" PRIu32 " %s", group, copy->entry.name);
}

static bool fits_group(Merge *merge, uint32_t group, const BuildStep *step) {
    ARRAY_EACH(copy, step->sources) {
        StringId id = interner_find(&merge->names, name_key(merge->plan, group, copy));
        if (id != NO_ID && merge->sources.items[id].entry.hash != copy->entry.hash)
            return false;
    }
    return true;
}

/* Steps that ran in one folder share their sources, unless one was edited between them. */
static uint32_t join_group(Merge *merge, const BuildStep *step) {
    StringId folder = interner_add(&merge->folders, text_of(step->folder));
    if (folder == merge->groups.count)
        ARRAY_PUSH(merge->groups, merge->group_count++);
    else if (!fits_group(merge, merge->groups.items[folder], step))
        merge->groups.items[folder] = merge->group_count++;
    uint32_t group = merge->groups.items[folder];
    ARRAY_EACH(copy, step->sources) {
        if (interner_add(&merge->names, name_key(merge->plan, group, copy)) < merge->sources.count)
            continue;
        ARRAY_PUSH(merge->sources, *copy);
        ARRAY_LAST(merge->sources).entry.capture = group;
    }
    return group;
}

/* The product is hashed now, since the build may have changed it after the compiler. */
static void add_file(CapturePlan *plan, const CapturedFile *found, uint32_t group) {
    CapturedFile *file = plan_add_file(plan, found->path, found->name, found->subject);
    file->group = group;
    file->flags = found->flags;
    ARRAY_EACH(subject, found->made_from)
        ARRAY_PUSH(file->made_from, *subject);
    const char *product = product_subject_now(plan, product_path(found->product));
    if (product)
        ARRAY_PUSH(file->made_from, product);
    arena_adopt(&plan->arena, file->made_from.items);
}

SourceCopies build_files_add(CapturePlan *plan, const BuildSteps *steps, size_t earlier,
                             const WordList *inputs) {
    Merge merge = {plan};
    note_last_steps(&merge, steps);
    ARRAY_EACH(input, *inputs)
        note_their_records(&merge, *input);
    Interner subjects = {0};
    for (size_t at = 0; at < steps->count; at++) {
        const BuildStep *step = &steps->items[at];
        ARRAY_EACH(subject, step->subjects)
            if (interner_add(&subjects, text_of(*subject)) == plan->subjects.count)
                ARRAY_PUSH(plan->subjects, *subject);
        plan->is_private |= step->is_private;
        uint32_t group = NO_ID;
        ARRAY_EACH(file, step->files) {
            if (!is_wanted(&merge, file, at, at < earlier))
                continue;
            if (group == NO_ID)
                group = join_group(&merge, step);
            add_file(plan, file, group);
        }
    }
    Interner *const sets[] = {&subjects,     &merge.made,    &merge.taken,
                              &merge.theirs, &merge.folders, &merge.names};
    for (size_t i = 0; i < COUNT_OF(sets); i++)
        interner_free(sets[i]);
    ARRAY_FREE(merge.last_steps);
    ARRAY_FREE(merge.groups);
    return merge.sources;
}
