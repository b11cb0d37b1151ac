#include "capture/given.h"

#include "capture/files.h"
#include "capture/planning.h"
#include "catalog/catalog.h"

bool given_capture_open(GivenCapture *capture, const GivenPatterns *patterns, Error *error) {
    CapturePlan *plan = &capture->plan;
    if (!scratch_open(&capture->scratch, NULL, error))
        return false;
    plan->tools = capture->scratch.path;
    plan->folder = arena_printf(&plan->arena, "%s/--pattern", capture->scratch.path).data;
    return folder_make(plan->folder, error) &&
           catalog_domains[DOMAIN_REGEXPS]->capture_patterns(plan, patterns, error);
}

void given_capture_close(GivenCapture *capture) {
    plan_free(&capture->plan);
    scratch_close(&capture->scratch);
}
