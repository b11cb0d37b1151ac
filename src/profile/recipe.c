/* A program that no other recipe knows is run under perf. */
#include "profile/domain.h"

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
    /* -N keeps copies of the binaries out of ~/.debug. */
    PLAN_INSERT(plan, 0, "perf", "record", "-N", "--no-bpf-event", "-e", event, "-o",
                plan_capture_path(plan, "perf.data"), "--");
    return true;
}

const Recipe perf_recipe = {.prepare = prepare};
