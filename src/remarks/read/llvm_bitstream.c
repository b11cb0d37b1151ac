/* LLVM's optimization remarks as a bitstream. Records name their strings by number, and newer
 * versions write the string table last, so a file is held whole and the table is found first. */
#include "base/number.h"
#include "remarks/read/bitstream.h"
#include "remarks/read/formats.h"
#include "remarks/read/llvm_record.h"

enum { FILE_LIMIT_MB = 512, ARGUMENTS_MOST = 1 << 20, STRINGS_MOST = 1 << 24 };
enum { META_BLOCK = 8, REMARK_BLOCK = 9 };

typedef enum {
    CODE_CONTAINER = 1,
    CODE_REMARK_VERSION,
    CODE_STRING_TABLE,
    CODE_EXTERNAL_FILE,
    CODE_HEADER,
    CODE_LOCATION,
    CODE_HOTNESS,
    CODE_LOCATED_ARGUMENT,
    CODE_ARGUMENT,
} RecordCode;

/* The table is first, or in the object file, for LLVM 19; it is last for LLVM 22. */
enum { CONTAINER_TABLE_FIRST, CONTAINER_TABLE_LAST };
enum { CONTAINER_TYPE_SEPARATE = 1 };

#define MAGIC "RMRK"
#define USE_YAML "compile again with -fsave-optimization-record=yaml"

typedef struct {
    bool has_container;
    uint64_t container_version, container_type, remark_version;
    Text table, external_file; /* NULL data if absent */
} Metadata;

typedef struct {
    Sink *sink;
    Stream *stream;
    Buffer file;
    BlockInfo info;
    IdArray strings; /* by their number in the table */
    IdArray latest;  /* by the same number: the latest argument with that value, or NO_ID */
    LlvmRecord record;
} Reader;

static void read_meta_block(const Reader *reader, BitBlock *block, Metadata *metadata) {
    Metadata read = *metadata;
    for (BitRecord record; bitstream_next(block, &reader->info, &record);) {
        uint64_t code = record.fields[0];
        if (code == CODE_CONTAINER && record.count > 2) {
            read.has_container = true;
            read.container_version = record.fields[1];
            read.container_type = record.fields[2];
        } else if (code == CODE_REMARK_VERSION && record.count > 1) {
            read.remark_version = record.fields[1];
        } else if (code == CODE_STRING_TABLE) {
            read.table = record.blob;
        } else if (code == CODE_EXTERNAL_FILE) {
            read.external_file = record.blob;
        }
    }
    if (!block->damage)
        *metadata = read;
}

/* Tries every word, and trusts no remark's length: damage to one must not hide the table. */
static Metadata find_metadata(const Reader *reader, Text rest, bool *has_remarks) {
    Metadata metadata = {0};
    while (rest.length && !metadata.table.data) {
        Text inside = rest;
        BitBlock block;
        bool is_block = bitstream_enter(&inside, &block);
        *has_remarks |= is_block && block.id == REMARK_BLOCK;
        if (is_block && block.id == META_BLOCK) {
            read_meta_block(reader, &block, &metadata);
            bitstream_leave(&inside, &block);
            rest = inside;
        } else {
            rest = text_from(rest, BITSTREAM_WORD);
        }
    }
    return metadata;
}

static bool check_metadata(const Metadata *metadata, bool has_remarks, size_t end, Error *error) {
    if (!metadata->has_container)
        return FAIL(error, "its header or string table is damaged or cut off, before byte %s",
                    GROUPED(end));
    if (metadata->container_version > CONTAINER_TABLE_LAST)
        return FAIL(error, "its container version is %s, and only 0 and 1 are known; " USE_YAML,
                    GROUPED(metadata->container_version));
    if (metadata->remark_version)
        return FAIL(error, "its remark version is %s, and only 0 is known; " USE_YAML,
                    GROUPED(metadata->remark_version));
    if (metadata->external_file.data)
        return FAIL(error, "it holds no remarks, only the name of their file: %.*s",
                    TEXT_ARGS(text_head(metadata->external_file, 400)));
    if (metadata->table.data || !has_remarks)
        return true;
    if (metadata->container_version == CONTAINER_TABLE_FIRST &&
        metadata->container_type == CONTAINER_TYPE_SEPARATE)
        return FAIL(error, "its string table is not in it, as this LLVM leaves that to the object "
                           "file; " USE_YAML ", or with clang 22 or later");
    return FAIL(error,
                "it ends at byte %s without its string table, which is written last; was the "
                "build killed?",
                GROUPED(end));
}

static bool read_table(Reader *reader, Text table, Error *error) {
    reader->strings.count = reader->latest.count = 0;
    while (table.length) {
        if (reader->strings.count == STRINGS_MOST)
            return FAIL(error, "its string table is over the limit of %s strings",
                        GROUPED(STRINGS_MOST));
        Text string = {table.data, strnlen(table.data, table.length)};
        ARRAY_PUSH(reader->strings, sink_intern(reader->sink, string));
        ARRAY_PUSH(reader->latest, NO_ID);
        table = text_from(table, string.length + 1);
    }
    return true;
}

static StringId string_at(const Reader *reader, BitBlock *block, uint64_t number) {
    if (number < reader->strings.count)
        return reader->strings.items[number];
    bitstream_fail(block, "it names a string that is not in the string table");
    return NO_ID;
}

static Location location_at(const Reader *reader, BitBlock *block, const uint64_t fields[3]) {
    if (fields[1] > UINT32_MAX || fields[2] > UINT32_MAX)
        bitstream_fail(block, "its line or column has over 32 bits");
    return (Location){string_at(reader, block, fields[0]), (uint32_t)fields[1],
                      (uint32_t)fields[2]};
}

static void read_header(Reader *reader, BitBlock *block, const uint64_t fields[4]) {
    static const char *const kinds[] = {
        "Unknown",           "Passed",           "Missed", "Analysis",
        "AnalysisFPCommute", "AnalysisAliasing", "Failure"};
    Remark *remark = &reader->record.remark;
    remark->kind =
        sink_intern(reader->sink, text_of(kinds[fields[0] < COUNT_OF(kinds) ? fields[0] : 0]));
    remark->name = string_at(reader, block, fields[1]);
    remark->pass = string_at(reader, block, fields[2]);
    remark->symbol = string_at(reader, block, fields[3]);
}

static void read_argument(Reader *reader, BitBlock *block, const uint64_t fields[2], Location at) {
    Argument argument = {string_at(reader, block, fields[0]), string_at(reader, block, fields[1]),
                         at, ARGUMENT_MESSAGE};
    if (reader->record.arguments.count == ARGUMENTS_MOST)
        bitstream_fail(block, "it is over the limit of 1,048,576 arguments");
    if (block->damage)
        return;
    /* A value mostly comes with the same key and place again, which saves a lookup. */
    RemarkIndex *index = run_remarks(reader->sink->run);
    uint32_t *id = &reader->latest.items[fields[1]];
    if (*id == NO_ID ||
        memcmp(KEYSET_AT(&index->arguments, Argument, *id), &argument, sizeof argument) != 0)
        *id = remark_index_argument(index, argument);
    ARRAY_PUSH(reader->record.arguments, *id);
}

static void read_part(Reader *reader, BitBlock *block, const BitRecord *part) {
    static const size_t operand_counts[] = {
        [CODE_HEADER] = 4,           [CODE_LOCATION] = 3, [CODE_HOTNESS] = 1,
        [CODE_LOCATED_ARGUMENT] = 5, [CODE_ARGUMENT] = 2,
    };
    uint64_t code = part->fields[0];
    const uint64_t *operands = part->fields + 1;
    if (code < CODE_HEADER || code > CODE_ARGUMENT || part->count - 1 != operand_counts[code])
        bitstream_fail(block, "it has a part that no remark has");
    else if (code == CODE_ARGUMENT)
        read_argument(reader, block, operands, NO_LOCATION);
    else if (code == CODE_LOCATED_ARGUMENT)
        read_argument(reader, block, operands, location_at(reader, block, operands + 2));
    else if (code == CODE_HEADER)
        read_header(reader, block, operands);
    else if (code == CODE_LOCATION)
        reader->record.remark.location = location_at(reader, block, operands);
    else
        reader->record.hotness = (int64_t)MIN(operands[0], INT64_MAX);
}

static void read_remark(Reader *reader, BitBlock *block) {
    llvm_record_reset(&reader->record);
    for (BitRecord part; bitstream_next(block, &reader->info, &part);)
        read_part(reader, block, &part);
    if (llvm_record_missing_field(&reader->record))
        bitstream_fail(block, "it has no header");
    if (!block->damage)
        llvm_record_add(&reader->record, reader->sink);
}

/* Takes one block and returns NULL, or takes at least a word and returns what is wrong. */
static const char *take_block(Reader *reader, Text *rest) {
    BitBlock block;
    if (!bitstream_enter(rest, &block)) {
        bool is_last = rest->length < 2 * (size_t)BITSTREAM_WORD;
        *rest = text_from(*rest, BITSTREAM_WORD);
        return is_last ? "the file is cut off here" : "it does not start as a block does";
    }
    if (block.id == REMARK_BLOCK)
        read_remark(reader, &block);
    else if (block.id == META_BLOCK)
        read_meta_block(reader, &block, &(Metadata){0});
    else
        bitstream_fail(&block, "it is a block of an unknown kind");
    bitstream_leave(rest, &block);
    return block.damage;
}

static void read_blocks(Reader *reader, Text rest) {
    enum { BLOCKS_BETWEEN_CHECKS = 4096 };
    bool in_damage = false; /* already reported, up to the next sound block */
    for (size_t step = 1; rest.length; step++) {
        if (step % BLOCKS_BETWEEN_CHECKS == 0 && stream_is_cancelled(reader->stream))
            return;
        size_t offset = (size_t)(rest.data - reader->file.data);
        const char *damage = take_block(reader, &rest);
        if (damage && !in_damage)
            sink_skip(reader->sink, 0, "skipped a remark at byte %s: %s", GROUPED(offset), damage);
        in_damage = damage != NULL;
    }
}

static bool take_header(Reader *reader, Text *rest, size_t end, Error *error) {
    return (text_take(rest, MAGIC) && bitstream_take_info(rest, &reader->info)) ||
           FAIL(error, "its header is damaged or cut off, before byte %s", GROUPED(end));
}

static bool read_container(Reader *reader, Text rest, Error *error) {
    size_t end = (size_t)(rest.data - reader->file.data) + rest.length;
    if (!take_header(reader, &rest, end, error))
        return false;
    bool has_remarks = false;
    Metadata metadata = find_metadata(reader, rest, &has_remarks);
    if (!check_metadata(&metadata, has_remarks, end, error) ||
        !read_table(reader, metadata.table, error))
        return false;
    read_blocks(reader, rest);
    return true;
}

static bool hold_file(Reader *reader, Error *error) {
    /* What only starts like a bitstream is refused before much of it is unpacked. */
    Text head = stream_peek(reader->stream);
    if (!take_header(reader, &head, head.length, error))
        return false;
    char bytes[64 * 1024];
    for (size_t count; (count = stream_read(reader->stream, bytes, sizeof bytes));) {
        if (reader->file.length + count > (size_t)FILE_LIMIT_MB << 20)
            return FAIL(error, "it is over the limit of %d MB for a bitstream file; " USE_YAML,
                        FILE_LIMIT_MB);
        buffer_add(&reader->file, (Text){bytes, count});
    }
    return true;
}

/* Files that were joined end to end each have a string table of their own. */
static void read_containers(Reader *reader) {
    Text rest = buffer_text(&reader->file);
    while (rest.length && !reader->sink->stopped && !stream_is_cancelled(reader->stream)) {
        size_t next = text_search(text_from(rest, 1), TEXT(MAGIC "\x01\x08\0\0"));
        Text container = text_head(rest, next == TEXT_NOT_FOUND ? rest.length : next + 1);
        rest = text_from(rest, container.length);
        Error error;
        if (!read_container(reader, container, &error))
            sink_give_up(reader->sink, "%s%s", error.message,
                         rest.length ? " (the files joined after it were not read)" : "");
    }
}

static void read_stream(Stream *stream, Sink *sink) {
    Reader *reader = MEMORY_NEW(Reader, 1);
    reader->sink = sink;
    reader->stream = stream;
    Error error;
    if (hold_file(reader, &error))
        read_containers(reader);
    else
        sink_refuse(sink, 0, "%s", error.message);
    buffer_free(&reader->file);
    ARRAY_FREE(reader->strings);
    ARRAY_FREE(reader->latest);
    ARRAY_FREE(reader->record.arguments);
    free(reader);
}

static bool recognise(Text head) {
    return text_starts(head, MAGIC);
}

const Format llvm_bitstream_format = {
    .name = "llvm-bitstream",
    .domain = DOMAIN_REMARKS,
    .producer = &llvm_producer,
    .recognise = recognise,
    .read_stream = read_stream,
};
