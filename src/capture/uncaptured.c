#include "capture/uncaptured.h"

#include "base/number.h"
#include "base/path.h"
#include "capture/products.h"
#include "capture/say.h"
#include "capture/side.h"
#include "core/captured.h"
#include "input/owners.h"
#include "input/whole_file.h"

#include <sys/stat.h>
#include <unistd.h>

void uncaptured_add(Capture *capture, const char *object) {
    interner_add(&capture->builds.uncaptured, text_of(object));
}

void uncaptured_add_linked(Capture *capture, CapturePlan *plan, const BuildSteps *steps) {
    Text start = text_of(plan_absolute_path(plan, "."));
    ARRAY_EACH(step, *steps) {
        ARRAY_EACH(object, step->linked) {
            Text path = text_of(*object);
            bool is_near = path_is_under(path, start) || path_is_under(path, text_of(step->folder));
            if (is_near && source_owner(path) == OWNER_PERSON)
                uncaptured_add(capture, *object);
        }
    }
}

/* The list has a path on each line. */
static void read_list(Capture *capture, const char *list) {
    Buffer text = {0};
    whole_file_read(list, &text);
    for (Text rest = buffer_text(&text); rest.length;)
        interner_add(&capture->builds.uncaptured, text_take_field(&rest, "\n"));
    buffer_free(&text);
}

static void write_list(const WordList *objects, const char *list) {
    Buffer text = {0};
    ARRAY_EACH(object, *objects)
        buffer_printf(&text, "%s\n", *object);
    unlink(list);
    Error error;
    if (text.length && !captured_write(list, "w", buffer_text(&text), &error))
        capture_say("%s", error.message);
    buffer_free(&text);
}

/* The steps may include those of an earlier build that failed. The caller frees the result. */
static WordList still_uncaptured(const BuildHistory *builds, const BuildSteps *steps) {
    Interner products = {0};
    ARRAY_EACH(step, *steps)
        ARRAY_EACH(file, step->files)
            if (product_path(file->product))
                interner_add(&products, text_of(product_path(file->product)));
    WordList objects = {0};
    ARRAY_EACH(path, builds->uncaptured.texts) {
        struct stat status;
        bool is_old =
            stat(path->data, &status) == 0 && time_is_after(builds->first_start, status.st_mtim);
        if (is_old && interner_find(&products, *path) == NO_ID)
            ARRAY_PUSH(objects, path->data);
    }
    interner_free(&products);
    return objects;
}

/* A library may have come with the project, so it alone does not fail a gate. */
static void warn(Capture *capture, const WordList *objects) {
    Severity severity = PROBLEM_NOTICE;
    ARRAY_EACH(object, *objects)
        if (!text_ends(text_of(*object), ".a"))
            severity = PROBLEM_LOSS;
    const char *first = path_ending(text_of(objects->items[0]), 1).data;
    if (objects->count == 1)
        side_warn(capture, severity,
                  "%s was built without optscope, so it has no remarks. " REBUILD_ALL, first);
    else
        side_warn(
            capture, severity,
            "%s and %s more were built without optscope, so they have no remarks. " REBUILD_ALL,
            first, GROUPED(objects->count - 1));
}

void uncaptured_warn(Capture *capture, CapturePlan *plan, const BuildSteps *steps) {
    const char *keep = capture->request->keep;
    const char *list =
        keep ? arena_printf(&plan->arena, "%s/" KEPT_OWN_FOLDER "/uncaptured", keep).data : NULL;
    if (list)
        read_list(capture, list);
    WordList objects = still_uncaptured(&capture->builds, steps);
    if (objects.count)
        warn(capture, &objects);
    if (list)
        write_list(&objects, list);
    ARRAY_FREE(objects);
}
