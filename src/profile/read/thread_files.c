#include "profile/read/thread_files.h"

#include "base/path.h"

#include <dirent.h>
#include <sys/stat.h>

/* How many records are taken from one file before looking for the one that is furthest behind. */
enum { RECORDS_PER_TURN = 256 };

typedef struct {
    RecordStream file;
    uint64_t time; /* that its records have reached */
    bool is_done;
} ThreadFile;

typedef ARRAY(ThreadFile) ThreadFiles;

/* Takes ".12" from the end of "data.12". */
static bool take_thread_number(Text *name) {
    return text_take_end_while(name, char_is_digit).length && text_take_end(name, ".");
}

static int is_thread_file(const struct dirent *entry) {
    Text name = text_of(entry->d_name);
    return take_thread_number(&name) && text_is(name, "data");
}

static void open_file(PerfRecords *records, const char *path, const char *name,
                      ThreadFiles *files) {
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return;
    Error error = {0};
    Stream *stream = stream_open(path, (ByteRange){0, STREAM_END}, NULL, &error);
    if (stream)
        ARRAY_PUSH(*files, (ThreadFile){{stream, records, name}});
    else
        sink_refuse(records->sink, 0, "%s: %s", path, error.message);
}

static ThreadFiles open_files(PerfRecords *records, Arena *arena) {
    Text folder = run_input_folder(records->sink->run, records->sink->input);
    ThreadFiles files = {0};
    struct dirent **entries = NULL;
    int count = scandir(arena_printf(arena, "%.*s.", TEXT_ARGS(folder)).data, &entries,
                        is_thread_file, alphasort);
    for (int i = 0; i < count; i++) {
        const char *path =
            arena_printf(arena, "%.*s%s", TEXT_ARGS(folder), entries[i]->d_name).data;
        if (!records->sink->stopped)
            open_file(records, path, path + folder.length, &files);
        free(entries[i]);
    }
    free((void *)entries);
    return files;
}

/* NULL when all are read. */
static ThreadFile *furthest_behind(const ThreadFiles *files) {
    ThreadFile *found = NULL;
    ARRAY_EACH(thread, *files)
        if (!thread->is_done && (!found || thread->time < found->time))
            found = thread;
    return found;
}

static void take_turn(ThreadFile *thread) {
    Timeline *timeline = &thread->file.records->timeline;
    timeline->added_time = thread->time;
    for (size_t i = 0; i < RECORDS_PER_TURN && !thread->is_done; i++)
        thread->is_done = !record_stream_add_next(&thread->file, STREAM_END);
    thread->time = timeline->added_time;
}

/* A sample in one file can lie in a mapping of another, so the files are read in step. */
void thread_files_read(const RecordStream *main_file) {
    Sink *sink = main_file->records->sink;
    Arena arena = {0};
    ThreadFiles files = open_files(main_file->records, &arena);
    if (!files.count && !sink->stopped)
        sink_refuse(sink, 0,
                    "it was recorded with --threads, and the files data.0, data.1 and so on are "
                    "not beside it; open the whole folder, unpacked");
    ThreadFile *next;
    while ((next = furthest_behind(&files)) && !stream_is_cancelled(main_file->stream))
        take_turn(next);
    ARRAY_EACH(thread, files) {
        if (stream_error(thread->file.stream))
            sink_give_up(sink, "%s: %s", thread->file.name, stream_error(thread->file.stream));
        stream_close(thread->file.stream);
        record_stream_free(&thread->file);
    }
    ARRAY_FREE(files);
    arena_free(&arena);
}

static bool is_recording(const Run *run, Text path) {
    ARRAY_EACH(input, run->inputs)
        if (input->records && text_equal(run_text(run, input->path), path))
            return input_holds(input, DOMAIN_PROFILE);
    return false;
}

void thread_files_explain(Run *run) {
    ARRAY_EACH(input, run->inputs) {
        Text path = run_text(run, input->path);
        if (input->passed_over != NO_ID && take_thread_number(&path) &&
            text_is(path_ending(path, 1), "data") && is_recording(run, path))
            input->passed_over = interner_add(
                &run->strings, TEXT("it is part of the recording in data, and was read with it"));
    }
}
