#include "load/loader.h"

#include "base/freed_memory.h"
#include "catalog/catalog.h"
#include "input/members.h"
#include "load/archive.h"
#include "load/diagnose.h"
#include "load/merge.h"
#include "load/pieces.h"
#include "load/plan.h"
#include "load/scan.h"

#include <pthread.h>
#include <signal.h>

/* Each task is read into a private run. Those are merged in the order of the plan, by whichever
 * worker finds the next one ready, so that only a few exist at a time. */
struct Loader {
    LoadOptions options;
    ScanOptions scan;
    const PathList *lists;
    size_t list_count;
    Walk walks[LOADER_RUNS_MOST];
    size_t task_ends[LOADER_RUNS_MOST];
    Plan plan;
    bool can_read_again;
    Run *runs[LOADER_RUNS_MOST];
    LeftOut left_out[LOADER_RUNS_MOST];

    pthread_t thread;
    bool has_thread;
    StreamWatch watch;
    atomic_uint_least64_t bytes_total;
    atomic_bool done;

    pthread_mutex_t lock; /* guards what follows, and options.piped */
    pthread_cond_t merged;
    Run **parts; /* by task, from when it is read until it is merged */
    size_t next_to_read, next_to_merge;
    bool merging;
};

static size_t list_of_task(const Loader *loader, size_t task) {
    size_t list = 0;
    while (task >= loader->task_ends[list])
        list++;
    return list;
}

static void read_file(Loader *loader, Run *run, const Task *task, const FoundFile *file) {
    const LeftOut *left_out =
        &loader->left_out[list_of_task(loader, (size_t)(task - loader->plan.items))];
    ByteRange range = task->range;
    Sink sink = {.run = run, .input = run_add_input(run, file->path, file->named)};
    sink_input(&sink)->resumes = range.start > 0;
    sink_input(&sink)->modified = file->modified;
    if (left_out_mark(left_out, run, sink.input))
        return;
    if (file->kind == FILE_SPECIAL) {
        diagnosis_pass_over(&sink, file->problem);
        return;
    }
    Error error;
    Stream *stream = file->problem ? NULL : stream_open(file->path, range, &loader->watch, &error);
    if (!stream) {
        sink_refuse(&sink, 0, "%s", file->problem ? file->problem : error.message);
        return;
    }
    if (members_are_in(stream))
        archive_load(&sink, stream, text_of(file->inside), &loader->scan, left_out);
    else if (file->inside)
        sink_refuse(&sink, 0, "it is no folder or archive, and so does not hold %s", file->inside);
    else if (file->kind == FILE_PIPED || stream_is_packed(stream))
        pieces_scan(run, stream, &loader->scan);
    else
        scan_stream(run, sink.input, stream);
    if (file->kind == FILE_REGULAR && !stream_is_slice(stream))
        sink_input(&sink)->bytes = file->size; /* even if reading stopped early */
    stream_close(stream);
}

static const Run *find_piped(Loader *loader, const char *path) {
    const Run *found = NULL;
    pthread_mutex_lock(&loader->lock);
    ARRAY_EACH(run, loader->options.piped->runs)
        if (text_is(run_input_path(*run, 0), path))
            found = *run;
    pthread_mutex_unlock(&loader->lock);
    return found;
}

static const Run *read_piped(Loader *loader, const Task *task) {
    const Run *known = find_piped(loader, task->files->path);
    if (known)
        return known;
    Run *run = run_new(catalog_domains, &loader->options.settings);
    read_file(loader, run, task, task->files);
    /* A reload gets this same run, and must still say that it is incomplete. */
    if (atomic_load(&loader->watch.cancelled))
        run_add_problem(run, 0, PROBLEM_LOSS, 0,
                        TEXT("reading was cancelled, so figures may be too low; a pipe cannot be "
                             "read again"));
    pthread_mutex_lock(&loader->lock);
    ARRAY_PUSH(loader->options.piped->runs, run);
    pthread_mutex_unlock(&loader->lock);
    return run;
}

static bool is_cancelled(void *context) {
    const Loader *loader = context;
    return atomic_load(&loader->watch.cancelled);
}

static Run *read_task(Loader *loader, const Task *task) {
    Run *run = run_new(catalog_domains, &loader->options.settings);
    if (task->files->kind == FILE_PIPED && loader->options.piped)
        run_merge(run, read_piped(loader, task));
    else
        for (size_t i = 0; i < task->file_count && (!i || !is_cancelled(loader)); i++)
            read_file(loader, run, task, &task->files[i]);
    return run;
}

static void merge_part(Loader *loader, size_t task, Run *part) {
    Run **run = &loader->runs[list_of_task(loader, task)];
    if (*run)
        merge_and_free(*run, part);
    else
        *run = part;
}

/* Called and left with the lock held. */
static void merge_ready_parts(Loader *loader) {
    if (loader->merging)
        return;
    loader->merging = true;
    while (loader->next_to_merge < loader->plan.count && loader->parts[loader->next_to_merge]) {
        size_t task = loader->next_to_merge;
        pthread_mutex_unlock(&loader->lock);
        merge_part(loader, task, loader->parts[task]);
        pthread_mutex_lock(&loader->lock);
        loader->next_to_merge++;
        pthread_cond_broadcast(&loader->merged);
    }
    loader->merging = false;
}

static void *work(void *context) {
    Loader *loader = context;
    size_t most_ahead = 4 * loader->options.jobs;
    pthread_mutex_lock(&loader->lock);
    while (loader->next_to_read < loader->plan.count && !is_cancelled(loader)) {
        if (loader->next_to_read >= loader->next_to_merge + most_ahead) {
            pthread_cond_wait(&loader->merged, &loader->lock);
            continue;
        }
        size_t task = loader->next_to_read++;
        pthread_mutex_unlock(&loader->lock);
        Run *part = read_task(loader, &loader->plan.items[task]);
        pthread_mutex_lock(&loader->lock);
        loader->parts[task] = part;
        merge_ready_parts(loader);
    }
    pthread_mutex_unlock(&loader->lock);
    atomic_fetch_add(&loader->scan.spare_threads, 1);
    return NULL;
}

static void make_plan(Loader *loader) {
    const Cancel cancel = {is_cancelled, loader};
    uint64_t total = 0;
    bool has_pipe = false;
    for (size_t list = 0; list < loader->list_count; list++) {
        Walk *walk = &loader->walks[list];
        for (size_t i = 0; loader->list_count > 1 && i < loader->lists[!list].count; i++)
            walk_avoid(walk, loader->lists[!list].items[i]);
        ARRAY_EACH(path, loader->lists[list])
            walk_add(walk, *path, &cancel);
        ARRAY_EACH(file, walk->files) {
            if (file->kind == FILE_AVOIDED)
                left_out_add(&loader->left_out[list], text_of(file->path), "it belongs to run %c",
                             "BA"[list]);
            total += file->size;
            has_pipe |= file->kind == FILE_PIPED;
        }
        plan_add(&loader->plan, walk, loader->options.slice_bytes);
        loader->task_ends[list] = loader->plan.count;
    }
    loader->can_read_again = !has_pipe || loader->options.piped;
    atomic_store(&loader->bytes_total, has_pipe ? 0 : total);
}

static void read_all(Loader *loader) {
    loader->next_to_read = loader->next_to_merge = 0;
    freed_memory_keep();
    loader->parts = MEMORY_NEW(Run *, loader->plan.count);
    size_t wanted = MIN(loader->options.jobs, loader->plan.count), started = 0;
    atomic_store(&loader->scan.spare_threads, loader->options.jobs - wanted);
    pthread_t *workers = MEMORY_NEW(pthread_t, wanted);
    while (started + 1 < wanted && pthread_create(&workers[started], NULL, work, loader) == 0)
        started++;
    work(loader);
    for (size_t i = 0; i < started; i++)
        pthread_join(workers[i], NULL);
    freed_memory_give_back();
    free(workers);
    free(loader->parts);
    for (size_t list = 0; list < loader->list_count; list++)
        if (!loader->runs[list])
            loader->runs[list] = run_new(catalog_domains, &loader->options.settings);
}

/* Returns whether any were found. */
static bool find_superseded(Loader *loader) {
    bool is_found = false;
    for (size_t list = 0; list < loader->list_count; list++) {
        LeftOut *left_out = &loader->left_out[list];
        size_t known = left_out->causes.count;
        for (const Domain *const *domain = catalog_domains; *domain; domain++)
            if ((*domain)->find_superseded)
                (*domain)->find_superseded(loader->runs[list], loader->options.sources, left_out);
        is_found |= left_out->causes.count > known;
    }
    return is_found;
}

static void *load(void *context) {
    Loader *loader = context;
    make_plan(loader);
    read_all(loader);
    if (loader->options.sources && loader->can_read_again && !is_cancelled(loader) &&
        find_superseded(loader)) {
        for (size_t list = 0; list < loader->list_count; list++) {
            run_free(loader->runs[list]);
            loader->runs[list] = NULL;
        }
        atomic_store(&loader->watch.bytes_read, 0);
        read_all(loader);
    }
    for (size_t list = 0; list < loader->list_count; list++) {
        if (loader->options.sources)
            run_finish(loader->runs[list], loader->options.sources,
                       &(Cancel){is_cancelled, loader});
        loader->runs[list]->cancelled = is_cancelled(loader);
    }
    atomic_store(&loader->done, true);
    if (loader->options.done)
        loader->options.done(loader->options.context);
    return NULL;
}

Loader *loader_start(const PathList *lists, size_t count, const LoadOptions *options) {
    Loader *loader = MEMORY_NEW(Loader, 1);
    loader->options = *options;
    loader->scan.settings = &loader->options.settings;
    loader->scan.piece_bytes = options->slice_bytes;
    loader->lists = lists;
    loader->list_count = count;
    pthread_mutex_init(&loader->lock, NULL);
    pthread_cond_init(&loader->merged, NULL);
    /* The caller's thread handles the signals. */
    sigset_t blocked, previous;
    sigfillset(&blocked);
    const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, &previous);
    loader->has_thread = pthread_create(&loader->thread, NULL, load, loader) == 0;
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    if (!loader->has_thread)
        load(loader);
    return loader;
}

LoadProgress loader_progress(const Loader *loader) {
    return (LoadProgress){atomic_load(&loader->watch.bytes_read), atomic_load(&loader->bytes_total),
                          atomic_load(&loader->done)};
}

void loader_cancel(Loader *loader) {
    atomic_store(&loader->watch.cancelled, true);
}

void loader_finish(Loader *loader, Run **runs) {
    if (loader->has_thread)
        pthread_join(loader->thread, NULL);
    for (size_t list = 0; list < loader->list_count; list++) {
        runs[list] = loader->runs[list];
        walk_free(&loader->walks[list]);
        left_out_free(&loader->left_out[list]);
    }
    pthread_mutex_destroy(&loader->lock);
    pthread_cond_destroy(&loader->merged);
    ARRAY_FREE(loader->plan);
    free(loader);
}

void piped_runs_free(PipedRuns *piped) {
    ARRAY_EACH(run, piped->runs)
        run_free(*run);
    ARRAY_FREE(piped->runs);
}
