/* gzip, zstd and xz stay with unpack.c: libarchive 3.6 checks no gzip checksum, drops what it had
 * unpacked before a cut, and refuses a zstd window of over 128 MB. */
#include "input/extract.h"

bool extract_is_bzip2(Text head) {
    Text block = text_from(head, 4);
    return text_starts(head, "BZh") &&
           (text_starts(block, "1AY&SY") || text_starts(block, "\x17rE8P\x90"));
}

#include <archive.h>
#include <archive_entry.h>
#include <inttypes.h>
#include <stdio.h>

enum { FEED_BYTES = 128 * 1024, TAR_BLOCK = 512, ZIP_END_BYTES = 22, ZIP_END_COUNT_AT = 10 };

struct Extractor {
    struct archive *archive;
    Packing packing;
    ByteSource source;
    Error source_error;
    uint64_t taken, taken_before_zeros;
    uint64_t entry_count, entry_bytes_left;
    bool has_ended;
    char made_up_name[64];
    char tail[ZIP_END_BYTES]; /* the last bytes taken */
    char block[FEED_BYTES];
};

static struct archive *new_reader(Packing packing) {
    struct archive *archive = memory_required(archive_read_new());
    if (packing == PACKING_BZIP2) {
        archive_read_support_filter_bzip2(archive);
        archive_read_support_format_raw(archive);
        archive_read_support_format_empty(archive);
        return archive;
    }
    archive_read_support_format_tar(archive);
    archive_read_support_format_zip_streamable(archive);
    /* Otherwise a header that was overwritten with zeros is taken for the end. */
    archive_read_set_format_option(archive, "tar", "read_concatenated_archives", "1");
    return archive;
}

bool extract_is_archive(Text head) {
    /* Zeros are an empty tar to libarchive, and text is none. */
    if (!head.length || !head.data[0] || !memchr(head.data, '\0', MIN(head.length, TAR_BLOCK)))
        return false;
    struct archive *archive = new_reader(PACKING_ARCHIVE);
    bool found = archive_read_open_memory(archive, head.data, head.length) >= ARCHIVE_WARN;
    archive_read_free(archive);
    return found;
}

static size_t take_block(Extractor *extractor) {
    if (error_is_set(&extractor->source_error))
        return 0;
    size_t count = extractor->source.read(extractor->source.context, extractor->block, FEED_BYTES,
                                          &extractor->source_error);
    Text filled = {extractor->block, count};
    text_take_end_while(&filled, char_is_nul);
    if (filled.length)
        extractor->taken_before_zeros = extractor->taken + filled.length;
    extractor->taken += count;
    size_t fresh = MIN(count, ZIP_END_BYTES);
    memmove(extractor->tail, extractor->tail + fresh, ZIP_END_BYTES - fresh);
    memcpy(extractor->tail + ZIP_END_BYTES - fresh, extractor->block + count - fresh, fresh);
    return count;
}

static la_ssize_t feed(struct archive *archive, void *context, const void **block) {
    Extractor *extractor = context;
    (void)archive;
    *block = extractor->block;
    return (la_ssize_t)take_block(extractor);
}

static void set_damage(const Extractor *extractor, const char *cause, Error *error) {
    if (error_is_set(error))
        return;
    if (error_is_set(&extractor->source_error))
        *error = extractor->source_error;
    else
        error_set(error, "the %s cannot be unpacked: %s",
                  extractor->packing == PACKING_BZIP2 ? "bzip2 data" : "archive",
                  cause ? cause : "it is cut off");
}

static void set_library_damage(const Extractor *extractor, Error *error) {
    set_damage(extractor, archive_error_string(extractor->archive), error);
}

Extractor *extractor_open(Packing packing, ByteSource source, Error *error) {
    Extractor *extractor = MEMORY_NEW(Extractor, 1);
    extractor->archive = new_reader(packing);
    extractor->packing = packing;
    extractor->source = source;
    /* bzip2 data that fails in its first block opens as empty, but with a message. */
    if (archive_read_open(extractor->archive, extractor, NULL, feed, NULL) >= ARCHIVE_WARN &&
        !(packing == PACKING_BZIP2 && archive_error_string(extractor->archive)))
        return extractor;
    set_library_damage(extractor, error);
    extractor_close(extractor);
    return NULL;
}

static int format_of(const Extractor *extractor) {
    return archive_format(extractor->archive) & ARCHIVE_FORMAT_BASE_MASK;
}

static bool zip_lists_more(const Extractor *extractor) {
    const unsigned char *count = (const unsigned char *)extractor->tail + ZIP_END_COUNT_AT;
    unsigned listed = count[0] | (unsigned)count[1] << 8;
    return text_starts((Text){extractor->tail, ZIP_END_BYTES}, "PK\5\6") && listed != UINT16_MAX &&
           listed > extractor->entry_count;
}

/* The losses that libarchive takes for a clean end. Reading on also tests the checksum. */
static void check_end(Extractor *extractor, Error *error) {
    struct archive *archive = extractor->archive;
    while (take_block(extractor))
        continue;
    int format = format_of(extractor);
    if (error_is_set(&extractor->source_error) ||
        (format == ARCHIVE_FORMAT_TAR &&
         extractor->taken < (uint64_t)archive_read_header_position(archive) + TAR_BLOCK))
        set_damage(extractor, NULL, error);
    else if (format == ARCHIVE_FORMAT_ZIP && zip_lists_more(extractor))
        set_damage(extractor, "a file that it lists is damaged or missing", error);
    else if (format != ARCHIVE_FORMAT_ZIP &&
             extractor->taken_before_zeros > (uint64_t)archive_filter_bytes(archive, -1))
        set_damage(extractor, "other bytes follow its end", error);
}

/* libarchive warns of a name that it cannot convert, and gives none. The file is sound, and needs
 * a name that no other has. */
static Text name_of(Extractor *extractor, struct archive_entry *header) {
    const char *name = archive_entry_pathname(header);
    if (name)
        return text_of(name);
    snprintf(extractor->made_up_name, sizeof extractor->made_up_name,
             "(file %" PRIu64 ", whose name cannot be shown)", extractor->entry_count);
    return text_of(extractor->made_up_name);
}

static uint64_t stored_size_of(struct archive_entry *header) {
    if (!archive_entry_sparse_reset(header))
        return (uint64_t)MAX(archive_entry_size(header), 0);
    uint64_t sum = 0;
    for (la_int64_t offset, length;
         archive_entry_sparse_next(header, &offset, &length) == ARCHIVE_OK;)
        sum += (uint64_t)length;
    return sum;
}

static Entry entry_from(Extractor *extractor, struct archive_entry *header) {
    Entry entry = {.name = name_of(extractor, header),
                   .link = text_of(archive_entry_symlink(header)),
                   .size = (uint64_t)MAX(archive_entry_size(header), 0),
                   .stored_size = stored_size_of(header),
                   .modified = archive_entry_mtime(header),
                   .may_be_link = format_of(extractor) == ARCHIVE_FORMAT_ZIP};
    switch (archive_entry_filetype(header)) {
    case AE_IFREG: entry.kind = ENTRY_FILE; break;
    case AE_IFDIR: entry.kind = ENTRY_FOLDER; break;
    case AE_IFLNK: entry.kind = ENTRY_LINK; break;
    default: entry.kind = ENTRY_SPECIAL; break;
    }
    if (archive_entry_hardlink(header) && !entry.size)
        entry.kind = ENTRY_HARD_LINK;
    return entry;
}

bool extractor_next(Extractor *extractor, Entry *entry, Error *error) {
    while (!extractor->has_ended) {
        struct archive_entry *header;
        int result = archive_read_next_header(extractor->archive, &header);
        if (result == ARCHIVE_OK || result == ARCHIVE_WARN) {
            extractor->entry_count++;
            *entry = entry_from(extractor, header);
            extractor->entry_bytes_left = entry->size;
            return true;
        }
        if (result == ARCHIVE_EOF)
            check_end(extractor, error);
        else
            set_library_damage(extractor, error);
        extractor->has_ended = result != ARCHIVE_RETRY;
    }
    return false;
}

size_t extractor_read(Extractor *extractor, char *into, size_t most, Error *error) {
    la_ssize_t count = archive_read_data(extractor->archive, into, most);
    /* A tar's file ends early only at a final hole, which libarchive leaves for us to fill. */
    if (!count && format_of(extractor) == ARCHIVE_FORMAT_TAR) {
        count = (la_ssize_t)MIN(most, extractor->entry_bytes_left);
        memset(into, 0, (size_t)count);
    }
    /* Here a warning is damage too: it is how libarchive tells of a wrong checksum or size. */
    if (count < 0)
        set_library_damage(extractor, error);
    else if (!count && extractor->entry_bytes_left)
        set_damage(extractor, "a file is shorter than its header says", error);
    size_t length = (size_t)MAX(count, 0);
    extractor->entry_bytes_left -= MIN(length, extractor->entry_bytes_left);
    return length;
}

void extractor_close(Extractor *extractor) {
    if (extractor)
        archive_read_free(extractor->archive);
    free(extractor);
}
