/* How PyPy is asked for its log. */
#include "pypy/domain.h"

static bool prepare(CapturePlan *plan, Error *error) {
    static const char start_up[] = {
#include "data/capture/sitecustomize.py.inc"
        '\0'};
    if (!plan_write_tool(plan, "sitecustomize.py", start_up, error))
        return false;
    plan_search_tools(plan, "PYTHONPATH");
    Buffer setting = {0};
    buffer_add_string(&setting, "jit-log-opt,jit-backend-counts,jit-summary,jit-tracing,"
                                "jit-abort-longest,jit-invalidate");
    Text own = plan_variable(plan, "PYPYLOG");
    if (own.length)
        plan->note = "PyPy writes one log, so the sections of your PYPYLOG go into the capture; "
                     "--keep DIR saves it";
    Text sections = text_contains(own, ":") ? text_take_field(&own, ":") : TEXT("");
    if (sections.length)
        buffer_printf(&setting, ",%.*s", TEXT_ARGS(sections));
    /* Without %d, a forked child logs to standard error. */
    buffer_printf(&setting, ":%s", plan_capture_path(plan, "pypy@%d.log"));
    plan_set(plan, "PYPYLOG", arena_keep(&plan->arena, &setting).data);
    plan->if_nothing = "PyPy's JIT never started, which takes a loop of about 1,000 iterations";
    return true;
}

const Recipe pypy_recipe = {(const char *const[]){"pypy", "pypy*-c", NULL}, prepare};
