/* GCC has no flag that moves its records and nothing else. So its driver runs each of its programs
 * through data/capture/gcc.sh, which asks for the records and takes them away as they appear. */
#include "base/path.h"
#include "core/captured.h"
#include "remarks/recipes/jobs.h"
#include "remarks/recipes/recipes.h"

#define ENDING ".opt-record.json.gz"

/* The wrapper numbers the compilations from 1, and puts the link's records in "link". */
static bool gather(CapturePlan *plan, Error *error) {
    (void)error;
    CompilerJobs jobs = jobs_listed(plan);
    size_t number = 0;
    ARRAY_EACH(job, jobs) {
        if (job->kind != JOB_COMPILE && job->kind != JOB_LINK)
            continue;
        bool is_link = job->kind == JOB_LINK;
        const char *name = is_link ? "link" : arena_printf(&plan->arena, "%zu", ++number).data;
        WordList paths = plan_list_folder(plan, plan_capture_path(plan, name));
        ARRAY_EACH(path, paths) {
            Text part = path_ending(text_of(*path), 1);
            jobs_add_record(plan, job, *path,
                            is_link ? arena_printf(&plan->arena, ".%s", part.data).data : ENDING);
        }
    }
    return true;
}

/* Records that the command itself writes again are no leftovers. */
static void add_usual_names(CapturePlan *plan, const CompilerJobs *jobs) {
    ARRAY_EACH(job, *jobs) {
        const char *base = job->kind == JOB_COMPILE ? job_value(job, "-dumpbase") : NULL;
        if (base && !job_word(job, "-fsave-optimization-record"))
            ARRAY_PUSH(plan->usual_names, arena_printf(&plan->arena, "%s" ENDING, base).data);
    }
}

bool prepare_gcc(CapturePlan *plan, Error *error) {
    static const char wrapper[] = {
#include "data/capture/gcc.sh.inc"
        '\0'};
    if (strchr(plan->tools, ','))
        return FAIL(error, "GCC cannot use a wrapper in %s, which has a comma; set TMPDIR",
                    plan->tools);
    const char *path = plan_write_tool(plan, "gcc.sh", wrapper, error);
    if (!path)
        return false;
    jobs_keep_symbols(plan);
    CompilerJobs jobs = jobs_ask(plan);
    jobs_prepare(plan, &jobs);
    add_usual_names(plan, &jobs);
    plan->gather = gather;
    const char *ours = arena_printf(&plan->arena, "/bin/sh,%s,%s", path, plan->folder).data;
    size_t theirs = plan_find(plan, "-wrapper");
    if (theirs && theirs + 1 < plan->words.count)
        plan->words.items[theirs + 1] =
            arena_printf(&plan->arena, "%s,%s", ours, plan->words.items[theirs + 1]).data;
    else
        PLAN_ADD_FLAGS(plan, "-wrapper", ours);
    if (jobs_make_binary(&jobs) && !job_word(jobs_find(&jobs, JOB_COMPILE), "-g*"))
        PLAN_ADD_FLAGS(plan, "-g");
    return true;
}
