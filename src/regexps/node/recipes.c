/* How Node.js is asked for its regexps. data/capture/preload.cjs does the rest.
 *
 * A program's first process is traced as it runs. That would slow a test suite down many times, and
 * garble the output of child processes. Those only note their patterns and a few subjects, and the
 * costly calls among them are traced afterwards. */
#include "regexps/node/recipes.h"

#include "base/path.h"
#include "core/captured.h"
#include "regexps/node/costly_calls.h"
#include "regexps/read/caller_text.h"
#include "regexps/read/v8_text.h"

#include <unistd.h>

#define CALLERS_NAME "node.callers"
#define CALLS_NAME "node.calls"
#define LATER_TRACE_NAME "costly.trace"

/* A heading has the line breaks of its pattern and subject, and lasts until an instruction. */
static bool is_trace(Text line, bool *in_heading) {
    V8Line parsed;
    if (text_starts(line, V8_STEP_START) || v8_parse_listed(line, &parsed)) {
        *in_heading = false;
        return true;
    }
    *in_heading |= text_contains(line, V8_RUN_START) || text_contains(line, V8_LISTING_START);
    return *in_heading || !line.length || text_contains(line, CALLER_START) ||
           text_starts(line, COVERAGE_START);
}

/* The calls hold the program's data, and are no part of the capture. */
static bool gather(CapturePlan *plan, Error *error) {
    const char *node = plan->memo.data, *calls_path = plan_capture_path(plan, CALLS_NAME);
    CostlyCalls costly = costly_calls_choose(calls_path, &plan->arena);
    unlink(calls_path);
    bool is_complete = !costly.are_some_left_out;
    Error ignored;
    if (costly.calls.count)
        is_complete &= node_can_trace(plan, node) &&
                       node_trace_calls(plan, node, &costly.calls, LATER_TRACE_NAME, &ignored);
    ARRAY_FREE(costly.calls);
    if (!is_complete && !captured_write(plan_capture_path(plan, CALLERS_NAME), "a",
                                        TEXT(COVERAGE_START "untraced\n"), error))
        return false;
    return plan_gather_folder(plan, error);
}

static void add_node_option(CapturePlan *plan, const char *preload) {
    Buffer options = {0};
    buffer_add_string(&options, "--require \"");
    for (const char *c = preload; *c; c++)
        buffer_printf(&options, "%s%c", strchr("\"\\", *c) ? "\\" : "", *c);
    buffer_add_char(&options, '"');
    Text own = plan_variable(plan, "NODE_OPTIONS");
    if (own.length)
        buffer_printf(&options, " %s", own.data);
    plan_set(plan, "NODE_OPTIONS", buffer_string(&options));
    buffer_free(&options);
}

/* `node` is the program that will trace the costly calls. */
static bool watch_all_processes(CapturePlan *plan, const char *node, Error *error) {
    static const char preload[] = {
#include "data/capture/preload.cjs.inc"
        '\0'};
    static const char *const with_value[] = {"-r", "--require",    "--import",   "--loader",
                                             "-C", "--conditions", "--env-file", NULL};
    const char *path = plan_write_tool(plan, "preload.cjs", preload, error);
    if (!path)
        return false;
    ARRAY_PUSH(plan->subjects, plan_script_subject(plan, "node", with_value));
    ARRAY_PUSH(plan->usual_names, "node.trace");
    ARRAY_PUSH(plan->usual_names, CALLERS_NAME);
    ARRAY_PUSH(plan->usual_names, LATER_TRACE_NAME);
    add_node_option(plan, path);
    plan_set(plan, "OPTSCOPE_CALLERS", plan_capture_path(plan, CALLERS_NAME));
    plan->memo = text_of(node);
    plan->gather = gather;
    plan->if_nothing = "it started no program in Node.js";
    return true;
}

static bool runs_tests(const CapturePlan *plan) {
    for (size_t at = plan->program + 1; at < plan->words.count; at++) {
        Text word = text_of(plan->words.items[at]), name = path_ending(word, 1);
        if (text_is(word, "--test") || text_starts(word, "--run"))
            return true;
        at += word_is_among(word, "-r --require --import --loader");
        if (text_starts(word, "-"))
            continue;
        if (!text_take_end(&name, ".js"))
            text_take_end(&name, ".mjs");
        return word_is_among(name,
                             "mocha _mocha jest vitest ava tap tape jasmine uvu qunit c8 nyc");
    }
    return false;
}

static bool prepare_node(CapturePlan *plan, Error *error) {
    const char *node = plan->words.items[plan->program];
    bool is_suite = runs_tests(plan), traces = !is_suite && node_can_trace(plan, node);
    if (!watch_all_processes(plan, node, error))
        return false;
    if (!traces) {
        if (!is_suite)
            plan->note = "the patterns are judged, but a trace of their steps needs Node.js 26";
        return true;
    }
    PLAN_ADD_FLAGS(plan, "--regexp-interpret-all");
    plan_set(plan, "OPTSCOPE_TRACE", "1");
    plan->diversion = (Diversion){plan_capture_path(plan, "node.trace"), STDOUT_FILENO, is_trace};
    return true;
}

static bool prepare_runner(CapturePlan *plan, Error *error) {
    return watch_all_processes(plan, "node", error);
}

const Recipe node_recipe = {(const char *const[]){"node", "nodejs", NULL}, prepare_node};
const Recipe node_runner_recipe = {(const char *const[]){"npm", "npx", "pnpm", "yarn", NULL},
                                   prepare_runner};
