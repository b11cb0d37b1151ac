#include "capture/build_step.h"

#include "base/path.h"
#include "capture/files.h"
#include "capture/gather.h"
#include "capture/intercept.h"
#include "capture/journal.h"
#include "capture/planning.h"
#include "capture/say.h"
#include "capture/signals.h"
#include "core/captured.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

#define JOURNAL_VARIABLE "OPTSCOPE_BUILD_JOURNAL"
#define START_VARIABLE "OPTSCOPE_BUILD_START"

/* These answer from a cache or from another machine, and so without records. */
#define CACHES "ccache sccache buildcache distcc icecc"

enum { STATUS_CANNOT_RUN = 127, STATUS_SIGNALLED = 128 };

static void add_to_variable(CapturePlan *plan, const char *name, const char *value) {
    Text own = plan_variable(plan, name);
    plan_set(
        plan, name,
        arena_printf(&plan->arena, "%.*s%s%s", TEXT_ARGS(own), own.length ? ":" : "", value).data);
}

/* The loader would complain for every process, and the build would go uncaptured. */
static bool preload(CapturePlan *plan, Error *error) {
    static const unsigned char library[] = {
#include "data/capture/intercept.inc"
    };
    const char *path = plan_write_tool_bytes(plan, "intercept.so",
                                             (Text){(const char *)library, sizeof library}, error);
    if (!path)
        return false;
    add_to_variable(plan, "LD_PRELOAD", path);
    Text said;
    if (!strpbrk(path, " :") &&
        plan_ask(plan, (const char *const[]){"/bin/sh", "-c", "", NULL}, &said) &&
        !text_contains(said, path))
        return true;
    return FAIL(error,
                "cannot capture a build, since programs cannot load %s. Set TMPDIR to a folder "
                "that allows programs to run, and has no space or colon in its path",
                path);
}

bool build_step_intercept(CapturePlan *plan, const char *journal, Error *error) {
    const char *self = arena_adopt(&plan->arena, realpath("/proc/self/exe", NULL));
    if (!self)
        return FAIL(error, "cannot find optscope's own program: %s", strerror(errno));
    Buffer names = {0};
    planning_add_compiler_names(&names);
    buffer_add_string(&names, CACHES);
    plan_set(plan, INTERCEPT_NAMES, arena_keep(&plan->arena, &names).data);
    plan_set(plan, INTERCEPT_WITH, self);
    plan_set(plan, JOURNAL_VARIABLE, journal);
    plan_set(plan, START_VARIABLE, plan_absolute_path(plan, "."));
    /* ccache may also stand in for a compiler under that compiler's name. */
    plan_set(plan, "CCACHE_DISABLE", "1");
    /* A program with GCC's AddressSanitizer otherwise refuses to run after a preloaded library. */
    add_to_variable(plan, "ASAN_OPTIONS", "verify_asan_link_order=0");
    return folder_make(journal, error) && preload(plan, error);
}

bool build_step_is_asked(int count, char **arguments) {
    return count >= 3 && strcmp(arguments[0], BUILD_STEP_NAME) == 0 && getenv(JOURNAL_VARIABLE) &&
           getenv(START_VARIABLE);
}

static int replace_us(const char *program, char **words) {
    execv(program, words);
    capture_say("cannot run %s: %s", program, strerror(errno));
    return STATUS_CANNOT_RUN;
}

static bool is_cached_compiler(const char *program, char **words) {
    return word_is_among(path_ending(text_of(program), 1), CACHES) && words[1] &&
           words[1][0] != '-';
}

static bool is_probe_path(Text path) {
    static const char *const signs[] = {"/CMakeFiles/CMakeScratch", "/CMakeFiles/CMakeTmp",
                                        "/CompilerIdC", "/CompilerIdFortran", "/meson-private"};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (text_contains(path, signs[i]))
            return true;
    return text_starts(path_ending(path, 1), "conftest.");
}

/* A test of the compiler by CMake, Meson or Autoconf, which may read all that the compiler prints.
 * The probes of other tools are found out later, when their files are gone. */
static bool is_probe(CapturePlan *plan, const WordList *command) {
    ARRAY_EACH(word, *command)
        if ((*word)[0] != '-' && is_probe_path(text_of(*word)))
            return true;
    return is_probe_path(text_of(plan_absolute_path(plan, ".")));
}

/* Each command gets its own folder of tools, since rustc's records are kept there too. */
static bool prepare(CapturePlan *plan, const WordList *command, const char *journal, Error *error) {
    Text above = path_folder(text_of(journal));
    const char *tools = arena_printf(&plan->arena, "%.*ssteps/%016" PRIx64, TEXT_ARGS(above),
                                     plan_hash_command(plan, command))
                            .data;
    const char *folder = arena_printf(&plan->arena, "%s.%ld", tools, (long)getpid()).data;
    /* The journal is gone if the build has outlived optscope. */
    plan->makes_no_code = is_probe(plan, command) || !file_exists(journal);
    return !plan->makes_no_code && plan_set_folders(plan, tools, folder, error) &&
           plan_make(plan, command, error) && !plan->makes_no_code;
}

static bool collect(CapturePlan *plan, const char *journal, Error *error) {
    size_t processes;
    if (!gather_files(plan, &processes, error))
        return false;
    SourceCopies sources = {0};
    if (plan->files.count) {
        gather_subjects(plan, COMMAND_SUCCEEDED);
        sources = source_copies_take(plan, &(SourceSearch){0});
    }
    bool is_added = journal_add_step(journal, plan, &sources, error);
    ARRAY_FREE(sources);
    return is_added;
}

static int run(CapturePlan *plan, const char *journal) {
    CommandOutcome outcome;
    Error error;
    SignalActions previous = signals_catch();
    bool has_run = plan_execute(plan, &outcome, &error);
    if (has_run && outcome.ending == COMMAND_SUCCEEDED && !collect(plan, journal, &error))
        journal_add_failure(journal, error.message);
    folder_remove(plan->folder);
    signals_release(&previous);
    if (!has_run) {
        capture_say("%s", error.message);
        return STATUS_CANNOT_RUN;
    }
    if (outcome.ending == COMMAND_SUCCEEDED || outcome.ending == COMMAND_FAILED)
        return outcome.number;
    int number = outcome.number ? outcome.number : SIGINT;
    raise(number);
    return STATUS_SIGNALLED + number;
}

int build_step_run(char **arguments) {
    const char *program = arguments[1], *journal = getenv(JOURNAL_VARIABLE);
    char **words = arguments + 2;
    /* env starts the compiler in the cache's place, and is intercepted in its turn. */
    if (is_cached_compiler(program, words)) {
        static char env[] = "env";
        words[0] = env;
        return replace_us("/usr/bin/env", words);
    }
    /* What this compiler starts is its recipe's concern, as the rustc of Cargo is. */
    unsetenv(INTERCEPT_NAMES);
    WordList command = {0};
    ARRAY_PUSH(command, program);
    for (char **word = words + 1; *word; word++)
        ARRAY_PUSH(command, *word);
    CapturePlan plan = {.build_folder = getenv(START_VARIABLE)};
    plan.makes_no_code = word_is_among(path_ending(text_of(program), 1), CACHES);
    Error error;
    bool is_planned = !plan.makes_no_code && prepare(&plan, &command, journal, &error);
    if (!is_planned && !plan.makes_no_code)
        journal_add_failure(journal, error.message);
    int status = is_planned ? run(&plan, journal) : replace_us(program, words);
    ARRAY_FREE(command);
    plan_free(&plan);
    return status;
}
