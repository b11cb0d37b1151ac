#include "input/unpack.h"

#define ZLIB_CONST
#include <lzma.h>
#include <zlib.h>
#include <zstd.h>

/* The most history that a zstd or xz file may ask us to hold: 1 GiB. */
enum { WINDOW_LOG_MOST = 30 };

/* One call of a library: what is left to read and to fill, and how it went. */
typedef struct {
    Text packed;
    char *into;
    size_t room;
    bool member_ended;
    const char *damage;
} Step;

typedef struct {
    const char *name;
    Text magic;
    void (*start)(Unpacker *unpacker);
    void (*step)(Unpacker *unpacker, Step *step);
    void (*stop)(Unpacker *unpacker);
    uint8_t free_bits; /* those of the magic's first byte that can have any value */
} Codec;

struct Unpacker {
    const Codec *codec;
    bool between_members;
    z_stream gzip;
    ZSTD_DStream *zstd;
    lzma_stream xz;
};

static void gzip_start(Unpacker *unpacker) {
    if (inflateInit2(&unpacker->gzip, MAX_WBITS + 16) != Z_OK)
        memory_required(NULL);
}

static void gzip_step(Unpacker *unpacker, Step *step) {
    z_stream *gzip = &unpacker->gzip;
    uInt offered = (uInt)MIN(step->packed.length, 1U << 30), room = (uInt)MIN(step->room, 1U << 30);
    gzip->next_in = (const Bytef *)step->packed.data;
    gzip->avail_in = offered;
    gzip->next_out = (Bytef *)step->into;
    gzip->avail_out = room;
    int result = inflate(gzip, Z_NO_FLUSH);
    step->packed = text_from(step->packed, offered - gzip->avail_in);
    step->room -= room - gzip->avail_out;
    step->member_ended = result == Z_STREAM_END;
    if (step->member_ended)
        inflateReset(gzip);
    else if (result != Z_OK && result != Z_BUF_ERROR)
        step->damage = gzip->msg ? gzip->msg : "bad data";
}

static void gzip_stop(Unpacker *unpacker) {
    inflateEnd(&unpacker->gzip);
}

static void zstd_start(Unpacker *unpacker) {
    unpacker->zstd = memory_required(ZSTD_createDStream());
    ZSTD_DCtx_setParameter(unpacker->zstd, ZSTD_d_windowLogMax, WINDOW_LOG_MOST);
}

static void zstd_step(Unpacker *unpacker, Step *step) {
    ZSTD_inBuffer in = {step->packed.data, step->packed.length, 0};
    ZSTD_outBuffer out = {step->into, step->room, 0};
    size_t result = ZSTD_decompressStream(unpacker->zstd, &out, &in);
    step->packed = text_from(step->packed, in.pos);
    step->room -= out.pos;
    step->member_ended = result == 0;
    if (ZSTD_isError(result))
        step->damage = ZSTD_getErrorName(result);
}

static void zstd_stop(Unpacker *unpacker) {
    ZSTD_freeDStream(unpacker->zstd);
}

static void xz_start(Unpacker *unpacker) {
    if (lzma_stream_decoder(&unpacker->xz, UINT64_C(1) << WINDOW_LOG_MOST, 0) != LZMA_OK)
        memory_required(NULL);
}

static void xz_step(Unpacker *unpacker, Step *step) {
    lzma_stream *xz = &unpacker->xz;
    xz->next_in = (const uint8_t *)step->packed.data;
    xz->avail_in = step->packed.length;
    xz->next_out = (uint8_t *)step->into;
    xz->avail_out = step->room;
    lzma_ret result = lzma_code(xz, LZMA_RUN);
    step->packed = text_from(step->packed, step->packed.length - xz->avail_in);
    step->room = xz->avail_out;
    step->member_ended = result == LZMA_STREAM_END;
    if (step->member_ended)
        xz_start(unpacker);
    else if (result != LZMA_OK && result != LZMA_BUF_ERROR)
        step->damage = result == LZMA_MEMLIMIT_ERROR ? "it needs over 1 GiB of memory" : "bad data";
}

static void xz_stop(Unpacker *unpacker) {
    lzma_end(&unpacker->xz);
}

static const Codec codecs[] = {
    {"gzip", {"\x1f\x8b", 2}, gzip_start, gzip_step, gzip_stop},
    {"zstd", {"\x28\xb5\x2f\xfd", 4}, zstd_start, zstd_step, zstd_stop},
    /* a skippable frame */
    {"zstd", {"\x50\x2a\x4d\x18", 4}, zstd_start, zstd_step, zstd_stop, 0x0f},
    {"xz", {"\xfd\x37zXZ\0", 6}, xz_start, xz_step, xz_stop},
};

static bool has_magic(Text head, const Codec *codec) {
    Text magic = codec->magic;
    return head.length >= magic.length &&
           ((uint8_t)head.data[0] & ~codec->free_bits) == (uint8_t)magic.data[0] &&
           bytes_equal(head.data + 1, magic.data + 1, magic.length - 1);
}

Unpacker *unpack_open(Text head) {
    for (const Codec *codec = codecs; codec < codecs + COUNT_OF(codecs); codec++) {
        if (!has_magic(head, codec))
            continue;
        Unpacker *unpacker = MEMORY_NEW(Unpacker, 1);
        unpacker->codec = codec;
        codec->start(unpacker);
        return unpacker;
    }
    return NULL;
}

size_t unpack_some(Unpacker *unpacker, Text *packed, char *into, size_t most, Error *error) {
    if (unpacker->between_members) {
        while (packed->length && packed->data[0] == '\0') /* padding, as tape and xz add */
            *packed = text_from(*packed, 1);
        if (!packed->length)
            return 0;
    }
    Step step = {.packed = *packed, .room = most};
    step.into = into;
    unpacker->codec->step(unpacker, &step);
    unpacker->between_members = step.member_ended;
    *packed = step.packed;
    if (step.damage)
        error_set(error, "the %s data cannot be unpacked: %s", unpacker->codec->name, step.damage);
    return most - step.room;
}

void unpack_check_end(const Unpacker *unpacker, Error *error) {
    if (!unpacker->between_members)
        error_set(error, "the %s data is cut off", unpacker->codec->name);
}

void unpack_close(Unpacker *unpacker) {
    if (!unpacker)
        return;
    unpacker->codec->stop(unpacker);
    free(unpacker);
}
