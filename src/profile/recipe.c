/* A program that no other recipe knows is run under perf. */
#include "profile/recipe.h"

#include "core/captured.h"
#include "machine/elf_file.h"

#include <signal.h>

/* The clock is there on every machine, gives seconds, and is what the rules for causes were
 * measured with. The rate is a prime, so that it keeps step with no loop. A copy of the stack is
 * what finds the line that called a library, which as a rule has no frame pointers. The switches
 * tell the time in a kernel that may not be sampled. The kernel's own callers are not used, and
 * some kernels give them to root alone. */
#define SAMPLING "--no-bpf-event", "-e", "cpu-clock", "--switch-events", "--user-callchains"
#define USUAL_RATE "1999"
#define SIZE_LIMIT "2G"

/* `extra` is one more flag, or NULL. */
static bool can_record(CapturePlan *plan, const char *extra, Text *answer) {
    return plan_ask(plan,
                    (const char *const[]){"perf", "record", "-B", "-N", SAMPLING, "-g", "-o",
                                          "/dev/null", extra ? extra : "-B", "--", "true", NULL},
                    answer);
}

/* Go keeps frame pointers, which also lead across its switches of stack. */
static bool is_go_program(CapturePlan *plan) {
    Buffer path = {0};
    Error error;
    ElfFile *file = process_find(plan->words.items[plan->program], &plan->variables, &path, &error)
                        ? elf_file_open(buffer_string(&path), false)
                        : NULL;
    bool is_go = file && file->is_go;
    elf_file_close(file);
    buffer_free(&path);
    return is_go;
}

static bool explain_refusal(Text answer, Error *error) {
    if (text_contains(answer, "paranoid") || text_contains(answer, "ermission") ||
        text_contains(answer, "not permitted"))
        return FAIL(error, "perf is not allowed to take samples. Allow it with: sudo sysctl "
                           "kernel.perf_event_paranoid=2; a container needs --cap-add PERFMON");
    if (text_take(&answer, "Error:"))
        text_take_field(&answer, "\n");
    Text cause = text_trim(text_take_field(&answer, "\n"));
    return FAIL(error, "perf cannot take samples here: %.*s", TEXT_ARGS(cause));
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

bool perf_wrap_command(CapturePlan *plan, const char *const *flags, Error *error) {
    Buffer path = {0};
    bool has_perf = process_find("perf", &plan->variables, &path, error);
    buffer_free(&path);
    if (!has_perf)
        return FAIL(error,
                    "%s would be run under perf, which is not on the PATH. Its package is "
                    "linux-perf on Debian, linux-tools-generic on Ubuntu, and perf elsewhere",
                    plan->words.items[plan->program]);
    Text answer;
    bool can_compress = can_record(plan, "-z", &answer);
    if (!can_compress && !can_record(plan, NULL, &answer))
        return explain_refusal(answer, error);
    const char *chains = is_go_program(plan) ? "fp" : "dwarf";
    ARRAY_PUSH(plan->usual_names, "perf.data");
    plan->samples_programs = true;
    bool is_shielded = can_shield_from_hangup(plan);
    if (is_shielded)
        PLAN_INSERT(plan, 0, "env", "--default-signal=HUP");
    /* -N keeps copies of the binaries out of ~/.debug. */
    PLAN_INSERT(plan, 0, "perf", "record", "-N", SAMPLING, "--call-graph", chains, "--max-size",
                SIZE_LIMIT, "-o", plan_capture_path(plan, "perf.data"), "--");
    plan_insert(plan, 3, flags);
    if (can_compress)
        PLAN_INSERT(plan, 2, "-z");
    if (is_shielded)
        PLAN_INSERT(plan, 0, "env", "--ignore-signal=HUP");
    return true;
}

static bool prepare(CapturePlan *plan, Error *error) {
    ARRAY_PUSH(plan->subjects, subject_of(plan));
    plan->gather = plan_gather_folder;
    return perf_wrap_command(plan, (const char *const[]){"-F", USUAL_RATE, NULL}, error);
}

const Recipe perf_recipe = {.prepare = prepare};
