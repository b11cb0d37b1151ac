#include "capture/execute.h"

#include "base/clock.h"
#include "capture/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { BLOCK = 1 << 16, LOOK_EVERY_MS = 10, BLOCKS_AT_A_TIME = 64 };

/* Descriptors are -1 where the plan has no use for them. */
typedef struct {
    const CapturePlan *plan;
    int diverted; /* the command writes to it, and we read behind */
    off_t shown_up_to;
    Buffer line;
    bool in_record, has_captured;
    int pipe, joined, no_input;
    int write_error;
} Relay;

static bool open_file(int *descriptor, const char *path, int flags, Error *error) {
    enum { ANYONE = 0666 };
    if (path && (*descriptor = open(path, flags | O_CLOEXEC, ANYONE)) < 0)
        return FAIL(error, "cannot open %s: %s", path, strerror(errno));
    return true;
}

static void end_line(Relay *relay) {
    Text line = buffer_text(&relay->line);
    text_take_end(&line, "\n");
    if (!relay->plan->diversion.is_captured(line, &relay->in_record))
        fwrite(relay->line.data, 1, relay->line.length, stderr);
    else if (line.length)
        relay->has_captured = true;
    buffer_clear(&relay->line);
}

/* These two return whether there was anything to read. */
static bool show_diverted(Relay *relay) {
    char block[BLOCK];
    ssize_t length =
        relay->diverted < 0 ? 0 : pread(relay->diverted, block, sizeof block, relay->shown_up_to);
    if (length <= 0)
        return false;
    relay->shown_up_to += length;
    for (Text rest = {block, (size_t)length}; rest.length;) {
        const char *end = memchr(rest.data, '\n', rest.length);
        size_t taken = end ? (size_t)(end - rest.data) + 1 : rest.length;
        buffer_add(&relay->line, text_head(rest, taken));
        rest = text_from(rest, taken);
        if (end)
            end_line(relay);
    }
    return true;
}

static bool join_piped(Relay *relay) {
    char block[BLOCK];
    ssize_t length = relay->pipe < 0 ? 0 : read(relay->pipe, block, sizeof block);
    errno = ENOSPC; /* for a short write */
    if (length > 0 && write(relay->joined, block, (size_t)length) != length)
        relay->write_error = errno;
    return length > 0;
}

/* Returns whether more is waiting. */
static bool relay_some(Relay *relay) {
    for (size_t i = 0; i < BLOCKS_AT_A_TIME; i++)
        if (!show_diverted(relay) && !join_piped(relay))
            return false;
    return true;
}

static CommandOutcome outcome_of(int status, bool is_over_limit) {
    if (is_over_limit)
        return (CommandOutcome){COMMAND_OVER_LIMIT, 0};
    Signals signals = signals_caught();
    if (signals.interrupts || signals.ending)
        return (CommandOutcome){COMMAND_INTERRUPTED, signals.ending};
    if (WIFSIGNALED(status))
        return (CommandOutcome){COMMAND_KILLED, WTERMSIG(status)};
    return (CommandOutcome){WEXITSTATUS(status) ? COMMAND_FAILED : COMMAND_SUCCEEDED,
                            WEXITSTATUS(status)};
}

typedef enum { STOP_NOT_ASKED, STOP_ASKED, STOP_PASSED_ON, STOP_EXPLAINED } StopStage;

typedef struct {
    StopStage stage;
    uint64_t asked_ms;
    int interrupts; /* those that came together with the first */
} Stopping;

/* The terminal sends its ^C to the command as well. Any other signal may have been for us alone or
 * for the whole group, so the command gets a moment to end before it is told to. */
static void follow_signals(Stopping *stopping, pid_t child) {
    enum { MOMENT_MS = 300, EXPLAIN_AFTER_MS = 1500, KILL_AFTER_MS = 5000 };
    Signals signals = signals_caught();
    if (!signals.interrupts && !signals.ending)
        return;
    uint64_t now = clock_ms(CLOCK_MONOTONIC);
    if (stopping->stage == STOP_NOT_ASKED)
        *stopping = (Stopping){STOP_ASKED, now, 1};
    if (stopping->stage == STOP_ASKED && (signals.was_sent || signals.ending)) {
        stopping->interrupts = signals.interrupts;
        if (now < stopping->asked_ms + MOMENT_MS)
            return;
        kill(child, signals.ending ? SIGTERM : SIGINT);
    }
    if (stopping->stage == STOP_ASKED)
        stopping->stage = STOP_PASSED_ON;
    bool is_slow = now >= stopping->asked_ms + EXPLAIN_AFTER_MS;
    bool is_overdue = signals.ending && now >= stopping->asked_ms + KILL_AFTER_MS;
    if (signals.interrupts > stopping->interrupts || is_overdue) {
        kill(child, SIGKILL);
    } else if (is_slow && stopping->stage == STOP_PASSED_ON) {
        stopping->stage = STOP_EXPLAINED;
        fputs("\noptscope: waiting for the command to end; another ^C kills it\n", stderr);
    }
}

typedef struct {
    uint64_t started_ms, shown_seconds;
} Progress;

static void show_progress(const CapturePlan *plan, Progress *progress) {
    enum { EVERY_SECONDS = 5 };
    uint64_t seconds = (clock_ms(CLOCK_MONOTONIC) - progress->started_ms) / 1000;
    if (!plan->show_progress || seconds < progress->shown_seconds + EVERY_SECONDS)
        return;
    progress->shown_seconds = seconds;
    plan->show_progress(plan, seconds);
}

static CommandOutcome wait_for(pid_t child, Relay *relay) {
    enum { GIGABYTE = 1000000000 };
    int status = 0;
    bool is_over_limit = false;
    Stopping stopping = {0};
    Progress progress = {.started_ms = clock_ms(CLOCK_MONOTONIC)};
    while (waitpid(child, &status, WNOHANG) == 0) {
        if (!relay_some(relay))
            poll(&(struct pollfd){.fd = relay->pipe, .events = POLLIN}, 1, LOOK_EVERY_MS);
        show_progress(relay->plan, &progress);
        follow_signals(&stopping, child);
        is_over_limit = relay->shown_up_to / GIGABYTE >= DIVERTED_GB_MOST;
        if (is_over_limit)
            kill(child, SIGKILL);
    }
    while (relay_some(relay) && relay->shown_up_to / GIGABYTE <= DIVERTED_GB_MOST)
        continue;
    CommandOutcome outcome = outcome_of(status, is_over_limit);
    /* Half a line is no damage if we are the cause. */
    if (relay->line.length && (outcome.ending == COMMAND_INTERRUPTED || is_over_limit)) {
        if (ftruncate(relay->diverted, relay->shown_up_to - (off_t)relay->line.length) != 0)
            relay->write_error = errno;
    } else if (relay->line.length) {
        end_line(relay);
    }
    outcome.is_empty = relay->plan->diversion.path && !relay->has_captured;
    return outcome;
}

static bool run(Relay *relay, CommandOutcome *outcome, Error *error) {
    const CapturePlan *plan = relay->plan;
    int streams[PROCESS_STREAMS] = {STDIN_FILENO, STDERR_FILENO, STDERR_FILENO};
    if (plan->build_folder)
        streams[STDOUT_FILENO] = STDOUT_FILENO;
    if (plan->takes_no_input)
        streams[STDIN_FILENO] = relay->no_input;
    if (plan->diversion.path)
        streams[plan->diversion.descriptor] = relay->diverted;
    pid_t child = process_start(&plan->words, &plan->variables, streams, error);
    if (child > 0)
        *outcome = wait_for(child, relay);
    if (relay->write_error)
        return FAIL(error, "cannot write %s: %s",
                    plan->joined_file ? plan->joined_file : plan->diversion.path,
                    strerror(relay->write_error));
    return child > 0;
}

bool plan_is_interrupted(CommandOutcome *outcome) {
    Signals signals = signals_caught();
    if (!signals.interrupts && !signals.ending)
        return false;
    *outcome = (CommandOutcome){COMMAND_INTERRUPTED, signals.ending, .is_empty = true};
    return true;
}

bool plan_execute(const CapturePlan *plan, CommandOutcome *outcome, Error *error) {
    Relay relay = {.plan = plan, .diverted = -1, .pipe = -1, .joined = -1, .no_input = -1};
    if (plan_is_interrupted(outcome))
        return true;
    /* The pipe is open for writing too, so that it does not end with each of its writers. */
    bool ran =
        open_file(&relay.diverted, plan->diversion.path, O_RDWR | O_CREAT | O_APPEND, error) &&
        open_file(&relay.pipe, plan->joined_pipe, O_RDWR | O_NONBLOCK, error) &&
        open_file(&relay.joined, plan->joined_file, O_WRONLY | O_CREAT, error) &&
        open_file(&relay.no_input, plan->takes_no_input ? "/dev/null" : NULL, O_RDONLY, error) &&
        run(&relay, outcome, error);
    const int descriptors[] = {relay.diverted, relay.pipe, relay.joined, relay.no_input};
    for (size_t i = 0; i < COUNT_OF(descriptors); i++)
        if (descriptors[i] >= 0)
            close(descriptors[i]);
    buffer_free(&relay.line);
    return ran;
}
