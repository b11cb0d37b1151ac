#include "remarks/recipes/jobs.h"

#include "base/path.h"
#include "core/build_flags.h"
#include "core/captured.h"

#include <fnmatch.h>
#include <sys/stat.h>
#include <unistd.h>

static size_t find_word(const CompilerJob *job, const char *pattern) {
    size_t at = job->words.count;
    while (at && fnmatch(pattern, job->words.items[at - 1], 0) != 0)
        at--;
    return at;
}

const char *job_word(const CompilerJob *job, const char *pattern) {
    size_t after = find_word(job, pattern);
    return after ? job->words.items[after - 1] : NULL;
}

const char *job_value(const CompilerJob *job, const char *pattern) {
    size_t after = find_word(job, pattern);
    return after && after < job->words.count ? job->words.items[after] : NULL;
}

const CompilerJob *jobs_find(const CompilerJobs *jobs, JobKind kind) {
    ARRAY_EACH(job, *jobs)
        if (job->kind == kind)
            return job;
    return NULL;
}

static bool is_in_bare_word(char c) {
    return !char_is_blank_or_newline(c);
}

static const char *take_word(Arena *arena, Text *text) {
    if (!text_take(text, "\""))
        return arena_copy(arena, text_take_while(text, is_in_bare_word)).data;
    Buffer word = {0};
    while (text->length && !text_take(text, "\"")) {
        text_take(text, "\\");
        buffer_add(&word, text_head(*text, 1));
        *text = text_from(*text, 1);
    }
    return arena_keep(arena, &word).data;
}

static WordList take_words(Arena *arena, Text *text) {
    WordList words = {0};
    while (text_take_while(text, char_is_blank), text->length && !text_take(text, "\n"))
        ARRAY_PUSH(words, take_word(arena, text));
    arena_adopt(arena, words.items);
    return words;
}

static bool is_gcc_frontend(const char *word) {
    static const char *const names[] = {"cc1", "cc1plus", "cc1obj", "cc1objplus", "f951"};
    Text name = path_ending(text_of(word), 1);
    return word[0] != '-' && name.data != word && text_is_among(name, names, COUNT_OF(names));
}

/* It is the first word after the program that is neither a flag nor a flag's value. */
static const char *source_of_gcc(const CompilerJob *job, size_t program) {
    static const char *const with_value[] = {"-D",   "-U",  "-A",  "-I",  "-F", "-MD",
                                             "-MMD", "-MF", "-MQ", "-MT", "-o"};
    for (size_t at = program + 1; at < job->words.count; at++) {
        const char *word = job->words.items[at];
        Text before = text_of(job->words.items[at - 1]);
        bool is_value =
            text_starts(before, "-i") || text_is_among(before, with_value, COUNT_OF(with_value));
        struct stat status;
        bool is_file = stat(word, &status) == 0 && !S_ISDIR(status.st_mode);
        if (!is_value && (is_file || strcmp(word, "-") == 0 || text_is(before, "-fpreprocessed")))
            return word;
    }
    return "-";
}

static void classify(CompilerJob *job) {
    size_t program = 0; /* a wrapper may stand before it */
    while (program < job->words.count && !is_gcc_frontend(job->words.items[program]))
        program++;
    size_t language = find_word(job, "-x");
    if (job_word(job, "-cc1") && language && language + 1 < job->words.count) {
        job->source = job->words.items[language + 1];
        bool makes_code = job_word(job, "-emit-obj") || job_word(job, "-S") ||
                          job_word(job, "-emit-llvm") || job_word(job, "-emit-llvm-bc");
        job->kind = makes_code ? JOB_COMPILE : JOB_PREPROCESS;
    } else if (job_word(job, "*/collect2") ||
               text_contains(path_ending(text_of(job->words.items[0]), 1), "ld")) {
        job->kind = JOB_LINK;
    } else if (program < job->words.count) {
        job->source = source_of_gcc(job, program);
        bool has_records = !job_word(job, "-E") && !job_word(job, "-fcompare-debug-second");
        job->kind = has_records ? JOB_COMPILE : JOB_PREPROCESS;
    }
    job->is_frontend = job->source != NULL;
    job->output = job_value(job, "-o");
}

CompilerJobs jobs_listed(CapturePlan *plan) {
    CompilerJobs jobs = {0};
    for (Text rest = plan->memo; rest.length;) {
        if (!text_starts(rest, " ") || text_starts(rest, " (in-process)")) {
            text_take_field(&rest, "\n");
            continue;
        }
        CompilerJob job = {.position = jobs.count, .words = take_words(&plan->arena, &rest)};
        if (!job.words.count)
            continue;
        classify(&job);
        /* With -save-temps, a job reads what the one before wrote. */
        for (size_t i = jobs.count; job.source && i-- > 0;)
            if (jobs.items[i].source && text_is(text_of(jobs.items[i].output), job.source))
                job.source = jobs.items[i].source;
        ARRAY_PUSH(jobs, job);
    }
    arena_adopt(&plan->arena, jobs.items);
    return jobs;
}

CompilerJobs jobs_ask(CapturePlan *plan) {
    WordList words = {0};
    for (size_t at = plan->program; at < plan->words.count; at++) {
        ARRAY_PUSH(words, plan->words.items[at]);
        if (at == plan->program)
            ARRAY_PUSH(words, "-###");
    }
    ARRAY_PUSH(words, NULL);
    plan_ask(plan, words.items, &plan->memo);
    ARRAY_FREE(words);
    return jobs_listed(plan);
}

bool jobs_make_binary(const CompilerJobs *jobs) {
    ARRAY_EACH(job, *jobs)
        if (job->kind == JOB_OTHER || job->kind == JOB_LINK || job_word(job, "-emit-obj") ||
            job_word(job, "--output-pch*") ||
            (job_word(job, "-emit-llvm-bc") && job_word(job, "-flto*")))
            return jobs_find(jobs, JOB_COMPILE) != NULL;
    return false;
}

static const char *output_of_link(const CompilerJob *link) {
    return link->output ? link->output : "a.out";
}

static bool is_object(const char *word) {
    Text name = text_of(word);
    return word[0] != '-' && (text_ends(name, ".o") || text_ends(name, ".a"));
}

/* A link alone compiles sources as they were when its newest object was made, at the latest. */
static void date_by_objects(CapturePlan *plan, const CompilerJob *link) {
    struct timespec newest = {0};
    struct stat status;
    ARRAY_EACH(word, link->words)
        if (is_object(*word) && stat(*word, &status) == 0 && time_is_after(status.st_mtim, newest))
            newest = status.st_mtim;
    plan->compiled = newest;
}

static WordList linked_objects(CapturePlan *plan, const CompilerJob *link) {
    WordList paths = {0};
    ARRAY_EACH(word, link->words)
        if (is_object(*word) && access(*word, F_OK) == 0)
            ARRAY_PUSH(paths, plan_absolute_path(plan, *word));
    arena_adopt(&plan->arena, paths.items);
    return paths;
}

void jobs_keep_symbols(CapturePlan *plan) {
    static const char *const strippers[] = {
        "-g0", "-s", "-Wl,-s", "-Wl,-S", "-Wl,--strip-all", "-Wl,--strip-debug"};
    for (size_t at = plan->words.count - 1; plan->build_folder && at > plan->program; at--) {
        bool is_passed_on = text_starts(text_of(plan->words.items[at - 1]), "-X");
        if (!is_passed_on &&
            text_is_among(text_of(plan->words.items[at]), strippers, COUNT_OF(strippers)))
            plan_remove(plan, at);
    }
}

void jobs_prepare(CapturePlan *plan, const CompilerJobs *jobs) {
    const CompilerJob *compile = jobs_find(jobs, JOB_COMPILE), *link = jobs_find(jobs, JOB_LINK);
    const char *level = compile ? job_word(compile, "-O*") : "";
    if (!level || strcmp(level, "-O0") == 0)
        plan->note = "nothing is optimized without -O2 or the like";
    else if (compile && !link && job_word(compile, "-flto*"))
        plan->note = "with -flto, the link has the last word; give that to --run too";
    plan->if_nothing = "it optimized no code; it needs a source file, and -O2 or the like";
    /* A cached result would come without records. */
    if (plan->program || text_contains(plan_variable(plan, "PATH"), "ccache"))
        plan_set(plan, "CCACHE_DISABLE", "1");
    ARRAY_EACH(job, *jobs) {
        if (job->kind == JOB_COMPILE)
            ARRAY_PUSH(plan->subjects, plan_path_subject(plan, "source", job->source));
        const char *output = job == link ? output_of_link(link) : job->output;
        if (output)
            ARRAY_PUSH(plan->subjects, plan_path_subject(plan, "output", output));
    }
    ARRAY_PUSH(plan->usual_names, "clang.opt.yaml*");
    ARRAY_PUSH(plan->usual_names, "gcc.log");
    plan->makes_no_code = !compile && !link;
    if (link)
        plan->linked = linked_objects(plan, link);
    if (link && !compile)
        date_by_objects(plan, link);
}

/* A link's records are out of date once any of its sources or objects is compiled again. */
static WordList inputs_of_link(CapturePlan *plan) {
    WordList inputs = {0};
    CompilerJobs jobs = jobs_listed(plan);
    ARRAY_EACH(job, jobs)
        if (job->kind == JOB_COMPILE)
            ARRAY_PUSH(inputs, plan_path_subject(plan, "source", job->source));
    ARRAY_EACH(path, plan->linked)
        ARRAY_PUSH(inputs, plan_path_subject(plan, "output", *path));
    arena_adopt(&plan->arena, inputs.items);
    return inputs;
}

/* The first file that this job leads to and that is still there, as temporary ones are not. */
static const char *product_of(CapturePlan *plan, const CompilerJob *first) {
    CompilerJobs jobs = jobs_listed(plan);
    for (const CompilerJob *job = jobs.items + first->position; job < jobs.items + jobs.count;
         job++) {
        const char *output = job->kind == JOB_LINK ? output_of_link(job) : job->output;
        struct stat status;
        if (output && stat(output, &status) == 0 && S_ISREG(status.st_mode))
            return plan_absolute_path(plan, output);
    }
    return NULL;
}

/* Clang escapes the spaces within a word, as in -DGREETING=a\ b. */
static void add_recorded_flags(Buffer *out, Text command) {
    for (bool is_inside_word = false; command.length;) {
        Text piece = text_take_field(&command, " ");
        if (!is_inside_word)
            build_add_flag_to_keep(out, piece);
        is_inside_word = text_ends(piece, "\\");
    }
}

/* GCC passes the person's flags on. Clang's frontend has a language of its own, but is also given
 * the driver's command to record, with its @files read. */
static const char *flags_of(CapturePlan *plan, const CompilerJob *compile) {
    Buffer flags = {0};
    if (!job_word(compile, "-O*"))
        buffer_add_string(&flags, "-O0");
    const char *recorded = job_value(compile, "-dwarf-debug-flags");
    if (recorded) {
        add_recorded_flags(&flags, text_of(recorded));
    } else {
        const WordList *words = job_word(compile, "-cc1") ? &plan->words : &compile->words;
        ARRAY_EACH(word, *words)
            build_add_flag_to_keep(&flags, text_of(*word));
    }
    return flags.length ? arena_keep(&plan->arena, &flags).data : NULL;
}

CapturedFile *jobs_add_record(CapturePlan *plan, const CompilerJob *job, const char *path,
                              const char *ending) {
    bool is_link = job->kind == JOB_LINK;
    const char *about = is_link ? output_of_link(job) : job->source;
    CapturedFile *file =
        plan_add_file(plan, path, plan_name_after(plan, about, ending),
                      plan_path_subject(plan, is_link ? "output" : "source", about));
    if (is_link)
        file->made_from = inputs_of_link(plan);
    else
        file->flags = flags_of(plan, job);
    file->product = product_of(plan, job);
    return file;
}
