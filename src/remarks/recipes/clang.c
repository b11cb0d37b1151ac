/* Clang takes one name for the records of all its sources. So they go into a pipe, each followed by
 * a mark, and are cut apart afterwards. With LTO, the linker writes records too. */
#include "base/path.h"
#include "core/captured.h"
#include "input/whole_file.h"
#include "remarks/recipes/jobs.h"
#include "remarks/recipes/plain_compile.h"
#include "remarks/recipes/recipes.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>

#define JOINED_NAME "clang.opt.yaml"
#define LINK_FLAG "-plugin-opt=opt-remarks-filename="

/* The mark is the graph of -dependency-dot, which is written as each source ends. */
static const char mark_start[] = "digraph \"dependencies\" {\n", mark_end[] = "}\n";

static bool writes_mark(const CompilerJob *job) {
    return job->is_frontend && !text_is(text_of(job_value(job, "-x")), "ir");
}

/* Only YAML can be cut apart. Records of another format are read where the person put them. */
static bool is_yaml(const CompilerJob *job) {
    const char *format = job_value(job, "-opt-record-format");
    return !format || strcmp(format, "yaml") == 0;
}

static bool add_records(CapturePlan *plan, const CompilerJob *job, const char *ending, Text records,
                        Error *error) {
    const char *name = arena_printf(&plan->arena, "%zu%s", plan->files.count, ending).data;
    const char *path = plan_capture_path(plan, name);
    const char *subject = job->source ? plan_path_subject(plan, "source", job->source) : NULL;
    /* A source is compiled in several steps with -save-temps, or for several machines. */
    if (subject && is_yaml(job) && plan->files.count &&
        strcmp(ARRAY_LAST(plan->files).subject, subject) == 0)
        path = ARRAY_LAST(plan->files).path;
    else
        jobs_add_record(plan, job, path, ending);
    return captured_write(path, "a", records, error);
}

/* Adds the lines up to the next mark, and returns whether there was one. */
static bool read_to_mark(FILE *joined, Buffer *records) {
    char *line = NULL;
    size_t capacity = 0;
    bool in_mark = false;
    for (ssize_t length; (length = getline(&line, &capacity, joined)) > 0;) {
        in_mark |= strcmp(line, mark_start) == 0;
        if (!in_mark)
            buffer_add(records, (Text){line, (size_t)length});
        else if (strcmp(line, mark_end) == 0)
            break;
    }
    free(line);
    return in_mark;
}

/* A job without a mark, which compiles LLVM's IR, shares its part with the job after it. */
static bool cut_apart(CapturePlan *plan, const CompilerJobs *jobs, FILE *joined, Error *error) {
    Buffer records = {0};
    bool is_written = true, is_due = true;
    ARRAY_EACH(job, *jobs) {
        if (!job->is_frontend)
            continue;
        if (is_due && is_written) {
            buffer_clear(&records);
            bool has_ended = read_to_mark(joined, &records);
            const char *own = job_value(job, "-opt-record-file");
            if (records.length)
                is_written = add_records(plan, job, ".opt.yaml", buffer_text(&records), error);
            if (is_written && own && (records.length || (has_ended && job->kind == JOB_COMPILE)))
                is_written = captured_write(own, "w", buffer_text(&records), error);
        }
        is_due = writes_mark(job);
    }
    buffer_free(&records);
    return is_written;
}

static bool gather_joined(CapturePlan *plan, const CompilerJobs *jobs, Error *error) {
    FILE *joined = fopen(plan->joined_file, "r");
    if (!joined)
        return FAIL(error, "cannot read %s: %s", plan->joined_file, strerror(errno));
    bool is_cut = cut_apart(plan, jobs, joined, error);
    fclose(joined);
    return is_cut;
}

/* With full LTO the vectorizer runs in the compiler, and again in the linker. The second time it
 * calls each loop that it has already dealt with "disabled", which is no verdict on the loop. */
static void drop_second_looks(Buffer *records) {
    Buffer rest = {0};
    for (Text all = buffer_text(records); all.length;) {
        size_t end = text_find(all, "\n...\n");
        Text record = text_head(all, end == TEXT_NOT_FOUND ? end : end + strlen("\n...\n"));
        all = text_from(all, record.length);
        if (!text_contains(record, "loop-vectorize\nName:            AllDisabled\n"))
            buffer_add(&rest, record);
    }
    buffer_free(records);
    *records = rest;
}

static bool add_file(CapturePlan *plan, const CompilerJob *job, const char *path,
                     const char *ending, Error *error) {
    if (!plan_is_new(plan, path))
        return true;
    Buffer records = {0};
    bool was_read =
        whole_file_read(path, &records) || FAIL(error, "cannot read %s: %s", path, strerror(errno));
    if (text_is(text_of(ending), ".lto.opt.yaml"))
        drop_second_looks(&records);
    bool is_added = was_read && add_records(plan, job, ending, buffer_text(&records), error);
    buffer_free(&records);
    return is_added;
}

static const char *linker_records(CapturePlan *plan, const CompilerJob *link) {
    const char *own = job_word(link, "*opt-remarks-filename=*");
    return own ? strstr(own, "-filename=") + strlen("-filename=")
               : plan_capture_path(plan, "linker.yaml");
}

/* ThinLTO writes NAME.thin.1.yaml and so on, one for each module. */
static bool gather_linked(CapturePlan *plan, const CompilerJob *link, Error *error) {
    const char *path = linker_records(plan, link);
    const char *format = job_word(link, "*opt-remarks-format=bitstream") ? "bitstream" : "yaml";
    Arena *arena = &plan->arena;
    if (!add_file(plan, link, path, arena_printf(arena, ".lto.opt.%s", format).data, error))
        return false;
    Text above = path_folder(text_of(path));
    const char *lead = arena_printf(arena, "%s.thin.", path + above.length).data;
    struct dirent **entries = NULL;
    int count =
        scandir(above.length ? arena_copy(arena, above).data : ".", &entries, NULL, alphasort);
    bool is_added = true;
    for (int i = 0; i < count; i++) {
        Text rest = text_of(entries[i]->d_name);
        if (is_added && text_take(&rest, lead)) {
            const char *part = arena_printf(arena, "%s.thin.%s", path, rest.data).data;
            Text module = text_take_while(&rest, char_is_digit);
            Text ending = arena_printf(arena, ".lto.%.*s.opt.%s", TEXT_ARGS(module), format);
            is_added = add_file(plan, link, part, ending.data, error);
        }
        free(entries[i]);
    }
    free(entries);
    return is_added;
}

static bool gather(CapturePlan *plan, Error *error) {
    CompilerJobs jobs = jobs_listed(plan);
    if (plan->joined_file && !gather_joined(plan, &jobs, error))
        return false;
    ARRAY_EACH(job, jobs) {
        if (job->kind == JOB_LINK && !gather_linked(plan, job, error))
            return false;
        const char *own = job_value(job, "-opt-record-file");
        if (own && !is_yaml(job) && !add_file(plan, job, own, ".opt.bitstream", error))
            return false;
    }
    return true;
}

/* Where to insert a flag so that it overrides the person's: at the end, but before any "--". */
static size_t end_of_flags(const CapturePlan *plan) {
    size_t dashes = plan_find(plan, "--");
    return dashes ? dashes : plan->words.count;
}

static void prepare_link(CapturePlan *plan, const CompilerJob *link) {
    bool is_lld = text_contains(path_ending(text_of(link->words.items[0]), 1), "ld.lld");
    if (!is_lld && !job_word(link, "-plugin"))
        return;
    if (!job_word(link, "*opt-remarks-filename=*"))
        PLAN_INSERT(plan, end_of_flags(plan), "-Xlinker",
                    arena_printf(&plan->arena, LINK_FLAG "%s", linker_records(plan, link)).data);
    /* A module from ThinLTO's cache would come without records. */
    if (job_word(link, "*cache-dir*"))
        PLAN_INSERT(plan, end_of_flags(plan), "-Xlinker",
                    is_lld ? "--thinlto-cache-dir=" : "-plugin-opt=cache-dir=");
}

/* The jobs as they would be with debug information, so that the driver is asked only once. */
static CompilerJobs ask_with_debug_flags(CapturePlan *plan) {
    if (plain_compile_list_job(plan))
        return jobs_listed(plan);
    PLAN_ADD_FLAGS(plan, "-g", "-grecord-command-line");
    CompilerJobs jobs = jobs_ask(plan);
    plan_remove(plan, plan->program + 1);
    plan_remove(plan, plan->program + 1);
    return jobs;
}

/* -grecord-command-line would also record our own flags, with paths that differ each time. So the
 * compiler is given what that flag recorded of the person's command. */
static void record_flags(CapturePlan *plan, const CompilerJob *compile) {
    enum { LENGTH_MOST = 100 * 1000 }; /* Linux allows 128 kB in one argument */
    Text rest = text_of(job_value(compile, "-dwarf-debug-flags"));
    if (!rest.length || rest.length > LENGTH_MOST)
        return;
    Buffer flags = {0};
    while (rest.length) {
        Text word = text_take_field(&rest, " ");
        if (text_is(word, "-###") || text_is(word, "-grecord-command-line"))
            continue;
        buffer_separate(&flags, " ");
        buffer_add(&flags, word);
    }
    PLAN_INSERT(plan, end_of_flags(plan), "-Xclang", "-dwarf-debug-flags", "-Xclang",
                arena_keep(&plan->arena, &flags).data);
}

/* -g stands first, so the person's -g0 or -gmlt wins. But -gsplit-dwarf alone makes no .dwo file,
 * and would with -g. */
static void add_debug_flags(CapturePlan *plan, const CompilerJobs *jobs) {
    if (!jobs_make_binary(jobs))
        return;
    if (text_contains(plan->memo, "-split-dwarf")) {
        jobs_ask(plan);
        if (!text_contains(plan->memo, "-split-dwarf"))
            return;
    }
    PLAN_ADD_FLAGS(plan, "-g");
    record_flags(plan, jobs_find(jobs, JOB_COMPILE));
}

static bool gather_uncut(CapturePlan *plan, Error *error) {
    (void)error;
    plan_add_file(plan, plan->joined_file, JOINED_NAME, plan->command_subject);
    return true;
}

/* A script that stands in for clang may not answer -###. Its records stay in one file. */
static bool prepare_without_jobs(CapturePlan *plan, Error *error) {
    const char *pipe = plan_joined_file(plan, JOINED_NAME, error);
    if (!pipe)
        return false;
    PLAN_ADD_FLAGS(plan, "-fsave-optimization-record",
                   arena_printf(&plan->arena, "-foptimization-record-file=%s", pipe).data);
    plan->gather = gather_uncut;
    return true;
}

bool prepare_clang(CapturePlan *plan, Error *error) {
    jobs_keep_symbols(plan);
    CompilerJobs jobs = ask_with_debug_flags(plan);
    jobs_prepare(plan, &jobs);
    if (!jobs.count)
        return prepare_without_jobs(plan, error);
    add_debug_flags(plan, &jobs);
    plan->gather = gather;
    const CompilerJob *compile = jobs_find(&jobs, JOB_COMPILE), *link = jobs_find(&jobs, JOB_LINK);
    if (link)
        prepare_link(plan, link);
    ARRAY_EACH(job, jobs) {
        if (job->kind != JOB_COMPILE)
            continue;
        Text name = path_ending(text_of(job->source), 1);
        ARRAY_PUSH(plan->usual_names,
                   arena_printf(&plan->arena, "%s.opt-record.json.gz", name.data).data);
    }
    if (!compile || !is_yaml(compile))
        return true;
    const char *pipe = plan_joined_file(plan, JOINED_NAME, error);
    if (!pipe)
        return false;
    /* The driver's own flag for records would also override -g0, and redirect the linker's. */
    PLAN_INSERT(plan, end_of_flags(plan), "-Xclang", "-opt-record-file", "-Xclang", pipe, "-Xclang",
                "-dependency-dot", "-Xclang", pipe);
    return true;
}
