#include "load/pieces.h"

#include "catalog/catalog.h"
#include "input/read_ahead.h"
#include "load/cuts.h"
#include "load/merge.h"
#include "load/scan.h"

#include <pthread.h>

/* Each piece starts with empty caches and must be merged, so smaller ones cost more in all. */
enum { FIRST_BYTES = 1 << 20, PIECE_BYTES = 4 << 20, HELPERS_MOST = 7 };

typedef struct {
    Run *run;
    Stream *stream;
    ScanOptions *options;
    const char *path;
    bool named;
    size_t room; /* of a thread's buffer; the rest of a longer piece is parsed as it comes */
    atomic_bool has_stopped; /* a reader gave the input up */

    pthread_mutex_t taking; /* guards the next four */
    Cutter *cutter;
    size_t taken;
    pthread_t helpers[HELPERS_MOST];
    size_t helper_count;

    pthread_mutex_t merging; /* guards `merged` and the run */
    pthread_cond_t turn;
    size_t merged;
} Pieces;

typedef struct {
    Text held;
    Cutter *cutter; /* NULL if all of the piece is held */
    Error error;    /* met at its end */
    Stream *stream;
} Piece;

static size_t read_piece(void *context, char *into, size_t most, Error *error) {
    Piece *piece = context;
    size_t count = byte_source_copy(&piece->held, into, most);
    if (!count && piece->cutter)
        count = cutter_read(piece->cutter, into, most, &piece->error);
    if (piece->stream && piece->cutter && cutter_has_cut(piece->cutter))
        stream_mark_as_slice(piece->stream);
    if (!count)
        *error = piece->error;
    return count;
}

static bool scan_piece(Pieces *pieces, Piece *piece, Run *run, bool is_slice) {
    piece->stream = stream_within(pieces->stream, (ByteSource){read_piece, piece});
    if (is_slice || cutter_has_cut(piece->cutter))
        stream_mark_as_slice(piece->stream);
    bool is_whole = scan_stream(run, (uint32_t)run->inputs.count - 1, piece->stream);
    stream_close(piece->stream);
    return is_whole;
}

static void hold(Piece *piece, char *buffer, size_t room) {
    size_t length = 0, count = 1;
    for (; count && length < room; length += count)
        count = cutter_read(piece->cutter, buffer + length, room - length, &piece->error);
    piece->held = (Text){buffer, length};
    if (!count)
        piece->cutter = NULL;
}

static void merge_in_turn(Pieces *pieces, size_t number, Run *part, bool is_whole) {
    pthread_mutex_lock(&pieces->merging);
    while (pieces->merged != number)
        pthread_cond_wait(&pieces->turn, &pieces->merging);
    if (atomic_load(&pieces->has_stopped))
        run_free(part);
    else
        merge_and_free(pieces->run, part);
    if (!is_whole)
        atomic_store(&pieces->has_stopped, true);
    pieces->merged++;
    pthread_cond_broadcast(&pieces->turn);
    pthread_mutex_unlock(&pieces->merging);
}

static void *work(void *context);

static bool take_spare_thread(ScanOptions *options) {
    size_t count = atomic_load(&options->spare_threads);
    while (count && !atomic_compare_exchange_weak(&options->spare_threads, &count, count - 1))
        continue;
    return count > 0;
}

static void start_helpers(Pieces *pieces) {
    while (pieces->helper_count < HELPERS_MOST && take_spare_thread(pieces->options)) {
        if (pthread_create(&pieces->helpers[pieces->helper_count], NULL, work, pieces) != 0)
            return;
        pieces->helper_count++;
    }
}

/* `buffer` is the thread's own, and is made when first needed. */
static bool do_next_piece(Pieces *pieces, char **buffer) {
    pthread_mutex_lock(&pieces->taking);
    if (atomic_load(&pieces->has_stopped) || !cutter_next(pieces->cutter)) {
        pthread_mutex_unlock(&pieces->taking);
        return false;
    }
    start_helpers(pieces);
    size_t number = pieces->taken++;
    Piece piece = {.cutter = pieces->cutter};
    if (pieces->helper_count) {
        *buffer = *buffer ? *buffer : memory_resize(NULL, pieces->room, 1);
        hold(&piece, *buffer, pieces->room);
    }
    if (!piece.cutter)
        pthread_mutex_unlock(&pieces->taking);
    Run *part = run_new(catalog_domains, pieces->options->settings);
    run_add_input(part, pieces->path, pieces->named);
    part->inputs.items[0].resumes = true;
    bool is_whole = scan_piece(pieces, &piece, part, true);
    if (piece.cutter)
        pthread_mutex_unlock(&pieces->taking);
    merge_in_turn(pieces, number, part, is_whole);
    return true;
}

static void *work(void *context) {
    char *buffer = NULL;
    while (do_next_piece(context, &buffer))
        continue;
    free(buffer);
    return NULL;
}

static void scan_later_pieces(Pieces *pieces) {
    pthread_mutex_init(&pieces->taking, NULL);
    pthread_mutex_init(&pieces->merging, NULL);
    pthread_cond_init(&pieces->turn, NULL);
    work(pieces);
    /* No piece is left, so no more helpers start. */
    for (size_t i = 0; i < pieces->helper_count; i++)
        pthread_join(pieces->helpers[i], NULL);
    atomic_fetch_add(&pieces->options->spare_threads, pieces->helper_count);
    pthread_mutex_destroy(&pieces->taking);
    pthread_mutex_destroy(&pieces->merging);
    pthread_cond_destroy(&pieces->turn);
}

/* A file that cannot be cut, such as GCC's JSON, can still be unpacked by another thread. */
static void scan_whole(Run *run, uint32_t input, Stream *stream, ScanOptions *options) {
    bool has_helper = stream_is_regular_file(stream) && scan_find_format(stream_peek(stream)) &&
                      take_spare_thread(options);
    ReadAhead *ahead = has_helper ? read_ahead_start(stream_as_source(stream)) : NULL;
    if (!ahead) {
        scan_stream(run, input, stream);
        return;
    }
    Stream *unpacked = stream_within(stream, read_ahead_source(ahead));
    scan_stream(run, input, unpacked);
    stream_close(unpacked);
    read_ahead_stop(ahead);
    atomic_fetch_add(&options->spare_threads, 1);
    run->inputs.items[input].bytes = stream_stored_bytes(stream);
}

void pieces_scan(Run *run, Stream *stream, ScanOptions *options) {
    uint32_t last = (uint32_t)run->inputs.count - 1;
    if (!stream_peek(stream).length || !cuts_suit(stream)) {
        scan_whole(run, last, stream, options);
        return;
    }
    uint64_t size = options->piece_bytes ? options->piece_bytes : PIECE_BYTES;
    Input input = run->inputs.items[last];
    Pieces pieces = {run,
                     stream,
                     options,
                     run_input_path(run, last).data,
                     input.named,
                     .room = 2 * size,
                     .cutter = cutter_open(stream, MIN(size, FIRST_BYTES), size)};
    if (scan_piece(&pieces, &(Piece){.cutter = pieces.cutter}, run, false))
        scan_later_pieces(&pieces);
    cutter_close(pieces.cutter);
    run->inputs.items[last].modified = input.modified;
    run->inputs.items[last].bytes = stream_stored_bytes(stream);
}
