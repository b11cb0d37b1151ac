#include "profile/read/thread_files.h"

#include <sys/stat.h>

/* How many records are taken from one file before looking for the one that is furthest behind. */
enum { RECORDS_PER_TURN = 256 };

typedef struct {
    RecordStream file;
    uint64_t time; /* that its records have reached */
    bool is_done;
} ThreadFile;

typedef ARRAY(ThreadFile) ThreadFiles;

static ThreadFiles open_files(PerfRecords *records, Arena *arena) {
    Sink *sink = records->sink;
    Text folder = run_input_folder(sink->run, sink->input);
    ThreadFiles files = {0};
    while (!sink->stopped) {
        const char *path = arena_printf(arena, "%.*sdata.%zu", TEXT_ARGS(folder), files.count).data;
        struct stat status;
        if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
            break;
        Error error = {0};
        Stream *stream = stream_open(path, (ByteRange){0, STREAM_END}, NULL, &error);
        if (stream)
            ARRAY_PUSH(files, (ThreadFile){{stream, records, path + folder.length}});
        else
            sink_refuse(sink, 0, "%s: %s", path, error.message);
    }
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
    if (!files.count && !sink->stopped && !sink_input(sink)->records)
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
