#include "capture/side.h"

#include "capture/keep.h"
#include "capture/planning.h"

#include <unistd.h>

bool side_set_folders(const Capture *capture, CapturePlan *plan, const char *name, Error *error) {
    const char *scratch = capture->scratch.path;
    return plan_set_folders(plan, arena_printf(&plan->arena, "%s/tools", scratch).data,
                            arena_printf(&plan->arena, "%s/%s", scratch, name).data, error);
}

bool side_execute(Capture *capture, const CapturePlan *plan, Error *error) {
    if (capture->input_start >= 0 && !isatty(STDIN_FILENO))
        lseek(STDIN_FILENO, capture->input_start, SEEK_SET);
    return plan_execute(plan, &capture->outcome, error);
}

const char *side_own_folder(const Capture *capture, CapturePlan *plan) {
    return arena_printf(&plan->arena, "%s/kept", capture->scratch.path).data;
}

/* Without --keep the capture is kept in the scratch folder, so it always has its sources as they
 * were, for a comparison after an edit. If --keep fails, it goes there without them, as the same
 * disk may be full. */
static const char *keep_somewhere(Capture *capture, CapturePlan *plan, const SourceCopies *sources,
                                  const char *keep, WordList *paths, Error *error) {
    const char *own = side_own_folder(capture, plan);
    if (!keep)
        return keep_capture(own, KEEP_UNTIL_EXIT, plan, sources, paths, error) ? own : NULL;
    if (keep_capture(keep, KEEP_FOR_GOOD, plan, sources, paths, error))
        return keep;
    capture->not_kept =
        arena_printf(&capture->arena, "the capture was not kept: %s", error->message).data;
    Error ignored;
    return keep_capture(own, KEEP_UNTIL_EXIT, plan, &(SourceCopies){0}, paths, &ignored) ? own
                                                                                         : NULL;
}

const char *side_put_away(Capture *capture, CapturePlan *plan, const SourceCopies *sources,
                          bool may_keep, WordList *paths, Error *error) {
    WordList kept = {0};
    const char *folder = keep_somewhere(capture, plan, sources,
                                        may_keep ? capture->request->keep : NULL, &kept, error);
    if (folder)
        paths->count = 0;
    ARRAY_EACH(path, kept)
        ARRAY_PUSH(*paths, arena_copy(&capture->arena, text_of(*path)).data);
    ARRAY_FREE(kept);
    return folder;
}

void side_warn(Capture *capture, Severity severity, const char *format, ...) {
    Buffer words = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&words, format, arguments);
    va_end(arguments);
    ARRAY_PUSH(capture->warnings,
               (CaptureWarning){severity, arena_keep(&capture->arena, &words).data});
}
