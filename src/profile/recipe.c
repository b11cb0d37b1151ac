/* A program that no other recipe knows is run under perf. */
#include "profile/recipe.h"
#include "core/captured.h"

#include <signal.h>

static bool can_record(CapturePlan *plan, const char *event, Text *answer) {
    return plan_ask(plan,
                    (const char *const[]){"perf", "record", "-B", "-N", "--no-bpf-event", "-e",
                                          event, "-o", "/dev/null", "--", "true", NULL},
                    answer);
}

static bool explain_refusal(Text answer, Error *error) {
    if (text_contains(answer, "paranoid") || text_contains(answer, "ermission") ||
        text_contains(answer, "not permitted"))
        return FAIL(error, "perf is not allowed to take samples. Allow it with: sudo sysctl "
                           "kernel.perf_event_paranoid=2; a container needs --cap-add PERFMON");
    if (text_take(&answer, "Error:"))
        text_take_field(&answer, "\n");
    Text cause = text_trim(text_take_field(&answer, "\n"));
    return FAIL(error, "perf cannot take samples here, even by the clock: %.*s", TEXT_ARGS(cause));
}

/* A program from the PATH, such as python3, is there to run something else. */
static const char *subject_of(CapturePlan *plan) {
    const char *program = plan->words.items[plan->program];
    if (strchr(program, '/'))
        return plan_path_subject(plan, "perf", program);
    Text kind = arena_printf(&plan->arena, "perf-%s", program);
    return plan_script_subject(plan, kind.data, (const char *const[]){NULL});
}

/* At a hang-up perf would die, and leave a file without its header. GNU env can make it ignore the
 * signal while the program does not. Under nohup, both ignore it already. */
static bool can_shield_from_hangup(CapturePlan *plan) {
    struct sigaction action;
    sigaction(SIGHUP, NULL, &action);
    Text answer;
    return action.sa_handler != SIG_IGN && !strchr(plan->words.items[0], '=') &&
           plan_ask(plan, (const char *const[]){"env", "--ignore-signal=HUP", "true", NULL},
                    &answer);
}

static bool prepare(CapturePlan *plan, Error *error) {
    Buffer path = {0};
    bool has_perf = process_find("perf", &plan->variables, &path, error);
    buffer_free(&path);
    if (!has_perf)
        return FAIL(error,
                    "%s would be run under perf, which is not on the PATH. Its package is "
                    "linux-perf on Debian, linux-tools-generic on Ubuntu, and perf elsewhere",
                    plan->words.items[plan->program]);
    const char *event = "cycles";
    Text answer;
    if (!can_record(plan, event, &answer)) {
        event = "cpu-clock";
        plan->note = "there are no hardware counters here, so perf samples by the clock";
        if (!can_record(plan, event, &answer))
            return explain_refusal(answer, error);
    }
    ARRAY_PUSH(plan->subjects, subject_of(plan));
    ARRAY_PUSH(plan->usual_names, "perf.data");
    plan->gather = plan_gather_folder;
    plan->samples_programs = true;
    bool is_shielded = can_shield_from_hangup(plan);
    if (is_shielded)
        PLAN_INSERT(plan, 0, "env", "--default-signal=HUP");
    /* -N keeps copies of the binaries out of ~/.debug. */
    PLAN_INSERT(plan, 0, "perf", "record", "-N", "--no-bpf-event", "-e", event, "-o",
                plan_capture_path(plan, "perf.data"), "--");
    if (is_shielded)
        PLAN_INSERT(plan, 0, "env", "--ignore-signal=HUP");
    return true;
}

const Recipe perf_recipe = {.prepare = prepare};
