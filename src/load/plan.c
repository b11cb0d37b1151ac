#include "load/plan.h"

#include "load/capture_name.h"
#include "load/cuts.h"

enum {
    BATCH_BYTES = 4 << 20,
    FILE_COST_BYTES = 16 << 10, /* opening a file takes as long as reading this much */
    PACKED_COST = 16,           /* remarks shrink to a thirtieth or less, other captures less far */
    SLICE_BYTES_LEAST = 4 << 20,
    SLICE_BYTES_MOST = 32 << 20,
    SLICES_WANTED = 32,
    CUT_SEARCH_BYTES = 1 << 20,
};

static const ByteRange whole = {0, STREAM_END};

static bool is_plain_text(const char *path) {
    Error error;
    Stream *stream = stream_open(path, whole, NULL, &error);
    if (!stream)
        return false;
    bool plain = !stream_is_packed(stream) && cuts_suit(stream);
    stream_close(stream);
    return plain;
}

/* The first place after `from` where the file can be cut, or 0 if none is near. */
static uint64_t find_cut(const char *path, uint64_t from) {
    Error error;
    Stream *stream = stream_open(path, (ByteRange){from, from + CUT_SEARCH_BYTES}, NULL, &error);
    if (!stream)
        return 0;
    uint64_t cut = stream_is_packed(stream) ? 0 : cuts_find_first(stream);
    stream_close(stream);
    return cut ? from + cut : 0;
}

/* The last slices are smaller, so that the workers finish together. */
static void add_slices(Plan *plan, const FoundFile *file, uint64_t slice_bytes) {
    enum {
        MISSES_ALLOWED = 3
    }; /* a file of a format that cannot be cut is not probed throughout */
    uint64_t start = 0, least = MAX(slice_bytes / 4, 1);
    for (uint64_t at = slice_bytes, misses = 0;
         at + least <= file->size && (start || misses < MISSES_ALLOWED);
         at += MAX(least, MIN(slice_bytes, (file->size - at) / 4))) {
        uint64_t cut = find_cut(file->path, at);
        misses += !cut;
        if (cut <= start)
            continue;
        ARRAY_PUSH(*plan, (Task){file, 1, {start, cut}});
        start = cut;
    }
    ARRAY_PUSH(*plan, (Task){file, 1, {start, STREAM_END}});
}

static uint64_t usual_slice_bytes(uint64_t size) {
    return MAX(SLICE_BYTES_LEAST, MIN(size / SLICES_WANTED, SLICE_BYTES_MOST));
}

/* As bytes of plain text. Only the name tells that a file is compressed, since none is opened. */
static uint64_t cost_of(const FoundFile *file) {
    bool is_packed = capture_name_of(text_of(file->path)).is_packed;
    return file->size * (is_packed ? PACKED_COST : 1) + FILE_COST_BYTES;
}

void plan_add(Plan *plan, const Walk *walk, uint64_t slice_bytes) {
    uint64_t room = 0; /* left in the latest batch */
    ARRAY_EACH(file, walk->files) {
        uint64_t slice = slice_bytes ? slice_bytes : usual_slice_bytes(file->size);
        uint64_t cost = cost_of(file);
        if (file->size >= 2 * slice && !file->inside && is_plain_text(file->path)) {
            add_slices(plan, file, slice);
            room = 0;
        } else if (file->kind != FILE_PIPED && cost <= room) {
            ARRAY_LAST(*plan).file_count++;
            room -= cost;
        } else {
            ARRAY_PUSH(*plan, (Task){file, 1, whole});
            /* A file may be compressed whatever its name, so only the smallest start a batch. */
            room = file->kind == FILE_PIPED || cost > BATCH_BYTES / 4 ? 0 : BATCH_BYTES - cost;
        }
    }
}
