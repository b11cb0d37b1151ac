/* How PyPy is asked for its log, and is sampled if perf can do that. */
#include "pypy/recipe.h"

#include "core/captured.h"
#include "profile/recipe.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

/* The person's own PYPYLOG, as in gc,jit-summary:app.log. The file is empty if there is none. */
typedef struct {
    Text sections, file;
} OwnLog;

static OwnLog own_log(Text setting) {
    if (!text_contains(setting, ":") || text_starts(setting, "+"))
        return (OwnLog){0};
    Text sections = text_take_field(&setting, ":");
    return (OwnLog){sections, setting.length ? setting : TEXT("-")};
}

static bool is_wanted(Text sections, Text name) {
    if (text_starts(name, "jit-clock"))
        return false;
    do {
        Text start = text_take_field(&sections, ",");
        if (text_equal(text_head(name, start.length), start))
            return true;
    } while (sections.length);
    return false;
}

/* As PyPy does, this writes a line if the innermost section around it is wanted. Sections begin
 * with "[1a2b] {name", and end with "[1a2c] name}". */
static void copy_sections(FILE *from, FILE *to, Text sections) {
    ARRAY(bool) open = {0};
    char *line = NULL;
    size_t capacity = 0;
    for (ssize_t length; (length = getline(&line, &capacity, from)) > 0;) {
        Text rest = {line, (size_t)length};
        bool is_mark = text_take(&rest, "[") && text_take_while(&rest, char_is_hex).length &&
                       text_take(&rest, "] ");
        if (is_mark && text_take(&rest, "{"))
            ARRAY_PUSH(open, is_wanted(sections, rest));
        if (!open.count || ARRAY_LAST(open))
            fwrite(line, 1, (size_t)length, to);
        if (is_mark && open.count && text_ends(rest, "}\n"))
            open.count--;
    }
    free(line);
    ARRAY_FREE(open);
}

static bool write_own_log(const char *capture, const char *path, Text sections, Error *error) {
    FILE *from = fopen(capture, "r");
    if (!from)
        return FAIL(error, "cannot read %s: %s", capture, strerror(errno));
    FILE *to = strcmp(path, "-") == 0 ? stderr : fopen(path, "w");
    if (to)
        copy_sections(from, to, sections);
    fclose(from);
    return to == stderr || (to && fclose(to) == 0) ||
           FAIL(error, "cannot write %s: %s", path, strerror(errno));
}

static bool is_log(const CapturedFile *file) {
    return text_starts(text_of(file->name), "pypy@");
}

/* PyPy writes one log, so the one that the person asked for is made from ours. Unless its name has
 * %d for the process's id, it is the first process's. */
static bool write_own_logs(CapturePlan *plan, Error *error) {
    OwnLog own = own_log(plan->memo);
    size_t mark = text_find(own.file, "%d");
    ARRAY_EACH(file, plan->files) {
        if (!own.file.length || !is_log(file))
            continue;
        Text name = text_from(text_of(file->name), strlen("pypy@")), path = own.file;
        Text process = text_take_while(&name, char_is_digit);
        if (mark == TEXT_NOT_FOUND)
            return write_own_log(file->path, path.data, own.sections, error);
        path = arena_printf(&plan->arena, "%.*s%.*s%s", (int)mark, path.data, TEXT_ARGS(process),
                            path.data + mark + strlen("%d"));
        if (!write_own_log(file->path, path.data, own.sections, error))
            return false;
    }
    return true;
}

/* Every process logs its clock and its collections. A log that cannot be read is kept, so that
 * loading says why. */
static bool shows_the_jit(const char *path) {
    FILE *file = fopen(path, "r");
    if (!file)
        return true;
    char *line = NULL;
    size_t capacity = 0;
    bool is_shown = false;
    while (!is_shown && getline(&line, &capacity, file) > 0)
        is_shown = strstr(line, "] {jit-") && !strstr(line, "] {jit-clock");
    free(line);
    fclose(file);
    return is_shown;
}

/* Without a log, the samples would only show PyPy's own code, which has no names. */
static bool gather(CapturePlan *plan, Error *error) {
    plan_gather_folder(plan, error);
    if (!write_own_logs(plan, error))
        return false;
    bool wants_collections =
        is_wanted(own_log(plan->memo).sections, TEXT("gc-minor")) && plan->memo.length;
    size_t kept = 0, logs = 0;
    ARRAY_EACH(file, plan->files) {
        if (is_log(file) && !wants_collections && !shows_the_jit(file->path))
            continue;
        logs += is_log(file);
        plan->files.items[kept++] = *file;
    }
    plan->files.count = logs ? kept : 0;
    return true;
}

/* Half of the usual rate, since the log has a cost of its own. The clock is the one that
 * sitecustomize.py reads; it is never adjusted, and so keeps step with the log's. */
static bool add_sampling(CapturePlan *plan) {
    static const char *const flags[] = {"-F", "999", "-k", "CLOCK_MONOTONIC_RAW", NULL};
    Error refusal;
    if (perf_wrap_command(plan, flags, &refusal))
        return true;
    plan->note = arena_printf(&plan->arena, "nothing is timed, so the order is by counts: %s",
                              refusal.message)
                     .data;
    return false;
}

/* The same for the runs of one --runs, and for no others. */
static const char *capture_stamp(CapturePlan *plan) {
    Text parts = arena_printf(&plan->arena, "%ld %s", (long)getpid(), plan->tools);
    return arena_printf(&plan->arena, "%" PRIx64, text_hash(parts) | 1).data;
}

static void describe_capture(CapturePlan *plan) {
    static const char *const with_value[] = {"-X", "-W", "--jit", NULL};
    ARRAY_PUSH(plan->subjects, plan_script_subject(plan, "pypy", with_value));
    ARRAY_PUSH(plan->usual_names, "pypy.log");
    ARRAY_PUSH(plan->usual_names, "pypy_[0-9][0-9][0-9].log");
    plan->gather = gather;
    plan->if_nothing = "PyPy's JIT never started, which takes a loop of about 1,000 iterations";
}

static bool prepare(CapturePlan *plan, Error *error) {
    static const char start_up[] = {
#include "data/capture/sitecustomize.py.inc"
        '\0'};
    if (!plan_write_tool(plan, "sitecustomize.py", start_up, error))
        return false;
    describe_capture(plan);
    plan_search_tools(plan, "PYTHONPATH");
    plan_set(plan, "OPTSCOPE_FIRST_PROCESS", capture_stamp(plan));
    bool is_sampled = add_sampling(plan);
    plan->memo = plan_variable(plan, "PYPYLOG");
    OwnLog own = own_log(plan->memo);
    if (plan->memo.length && !own.file.length)
        plan->note = "PyPy writes one log, so the timings of your PYPYLOG are not written";
    Buffer setting = {0};
    /* No sections before the colon means all of them. */
    if (own.sections.length || !own.file.length)
        buffer_add_string(&setting, "jit-log-opt,jit-backend-counts,jit-summary,jit-tracing,"
                                    "jit-abort-longest,jit-invalidate,jit-clock");
    if (setting.length && is_sampled)
        buffer_add_string(&setting, ",jit-backend-addr,gc-minor,gc-collect-step");
    if (own.sections.length)
        buffer_printf(&setting, ",%.*s", TEXT_ARGS(own.sections));
    /* Without %d, a forked child logs to standard error. */
    buffer_printf(&setting, ":%s", plan_capture_path(plan, "pypy@%d.log"));
    plan_set(plan, "PYPYLOG", arena_keep(&plan->arena, &setting).data);
    return true;
}

const Recipe pypy_recipe = {(const char *const[]){"pypy", "pypy*-c", NULL}, prepare};
