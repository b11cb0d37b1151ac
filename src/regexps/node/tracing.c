#include "regexps/node/tracing.h"

#include "core/captured.h"
#include "regexps/read/caller_text.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { FIRST_NODE_THAT_TRACES = 26 };

/* The person's NODE_OPTIONS could load any code, and ours would watch this process too. */
static void forget_node_options(CapturePlan *plan) {
    plan_set(plan, "NODE_OPTIONS", "");
}

bool node_can_trace(CapturePlan *plan, const char *node) {
    Text version;
    uint64_t major;
    return plan_ask(plan, (const char *const[]){node, "--version", NULL}, &version) &&
           text_take(&version, "v") && text_take_decimal(&version, &major) &&
           major >= FIRST_NODE_THAT_TRACES;
}

static bool write_calls(const RegexpCalls *calls, const char *path, Error *error) {
    Buffer lines = {0};
    ARRAY_EACH(call, *calls) {
        buffer_printf(&lines, "/%.*s ", TEXT_ARGS(call->flags));
        percent_add(&lines, call->source);
        buffer_add_char(&lines, ' ');
        percent_add(&lines, call->subject);
        buffer_add_char(&lines, '\n');
    }
    bool is_written = captured_write(path, "w", buffer_text(&lines), error);
    buffer_free(&lines);
    return is_written;
}

static bool run_into(const CapturePlan *plan, const WordList *words, const char *path,
                     Error *error) {
    int trace = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (trace < 0)
        return FAIL(error, "cannot write %s: %s", path, strerror(errno));
    pid_t child = process_start(words, &plan->variables,
                                (const int[]){STDIN_FILENO, trace, STDERR_FILENO}, error);
    close(trace);
    int status = -1;
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return child > 0 && (status == 0 || FAIL(error, "%s failed while it traced", words->items[0]));
}

bool node_trace_calls(CapturePlan *plan, const char *node, const RegexpCalls *calls,
                      const char *name, Error *error) {
    static const char script[] = {
#include "data/capture/trace-calls.cjs.inc"
        '\0'};
    const char *script_path = plan_write_tool(plan, "trace-calls.cjs", script, error);
    const char *calls_path = arena_printf(&plan->arena, "%s/calls", plan->tools).data;
    if (!script_path || !write_calls(calls, calls_path, error))
        return false;
    forget_node_options(plan);
    const char *words[] = {node, "--regexp-interpret-all", script_path, calls_path};
    return run_into(plan, &(WordList){words, COUNT_OF(words)}, plan_capture_path(plan, name),
                    error);
}
