/* How Node.js is asked for a trace. data/capture/preload.cjs does the rest. */
#include "regexps/recipes.h"
#include "base/path.h"
#include "core/captured.h"
#include "regexps/read/v8_text.h"

#include <unistd.h>

enum { FIRST_NODE_THAT_TRACES = 26 };

/* A heading has the line breaks of its pattern and subject, and lasts until an instruction. */
static bool is_trace(Text line, bool *in_heading) {
    V8Line parsed;
    if (text_starts(line, V8_STEP_START) || v8_parse_listed(line, &parsed)) {
        *in_heading = false;
        return true;
    }
    *in_heading |= text_contains(line, V8_RUN_START) || text_contains(line, V8_LISTING_START);
    return *in_heading || !line.length || text_contains(line, V8_CALLER_START);
}

static void describe_capture(CapturePlan *plan) {
    static const char *const with_value[] = {"-r", "--require",    "--import",   "--loader",
                                             "-C", "--conditions", "--env-file", NULL};
    ARRAY_PUSH(plan->subjects, plan_script_subject(plan, "node", with_value));
    ARRAY_PUSH(plan->usual_names, "node.trace");
    ARRAY_PUSH(plan->usual_names, "node.callers");
    plan->gather = plan_gather_folder;
}

static bool prepare_node(CapturePlan *plan, Error *error) {
    static const char preload[] = {
#include "data/capture/preload.cjs.inc"
        '\0'};
    Text version = plan_ask_version(plan);
    uint64_t major;
    if (text_take(&version, "v") && text_take_decimal(&version, &major) &&
        major < FIRST_NODE_THAT_TRACES)
        return FAIL(error,
                    "this is Node.js %u, and tracing regexps needs Node.js %d or later. Install "
                    "that, or try it with: npx -p node@%d -c 'optscope --run node ...'",
                    (unsigned)major, FIRST_NODE_THAT_TRACES, FIRST_NODE_THAT_TRACES);
    const char *path = plan_write_tool(plan, "preload.cjs", preload, error);
    if (!path)
        return false;
    if (plan_find(plan, "--test") && !plan_find(plan, "--test-isolation*"))
        plan->note = "only the first process is traced; add --test-isolation=none";
    describe_capture(plan);
    PLAN_ADD_FLAGS(plan, "--regexp-interpret-all", "--require", path);
    plan_set(plan, "OPTSCOPE_CALLERS", plan_capture_path(plan, "node.callers"));
    plan->diversion = (Diversion){plan_capture_path(plan, "node.trace"), STDOUT_FILENO, is_trace};
    plan->if_nothing = "the program ran no regexp";
    return true;
}

static bool refuse_runner(CapturePlan *plan, Error *error) {
    Text name = path_ending(text_of(plan->words.items[plan->program]), 1);
    return FAIL(error,
                "%.*s starts your program as another process, which would not be traced. Name "
                "the program itself: --run node app.js, or --run node_modules/.bin/NAME",
                TEXT_ARGS(name));
}

const Recipe node_recipe = {(const char *const[]){"node", "nodejs", NULL}, prepare_node};
const Recipe node_runner_recipe = {(const char *const[]){"npm", "npx", "pnpm", "yarn", NULL},
                                   refuse_runner};
