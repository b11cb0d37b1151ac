/* What GCC writes with -fsave-optimization-record: JSON, streamed through yajl. */
#include "remarks/read/formats.h"

#include "base/number.h"
#include "input/decode.h"
#include "remarks/read/gcc_tree.h"

#include <yajl/yajl_parse.h>

/* yajl scans an unfinished string again with each block, so blocks are large. */
enum { BLOCK_SIZE = 256 * 1024 };

static int on_nothing(void *tree) {
    return gcc_tree_value(tree, TEXT(""));
}

static int on_boolean(void *tree, int value) {
    return gcc_tree_value(tree, value ? TEXT("true") : TEXT("false"));
}

static int on_number(void *tree, const char *digits, size_t length) {
    return gcc_tree_value(tree, (Text){digits, length});
}

static int on_string(void *tree, const unsigned char *bytes, size_t length) {
    return gcc_tree_value(tree, (Text){(const char *)bytes, length});
}

static int on_key(void *tree, const unsigned char *bytes, size_t length) {
    gcc_tree_key(tree, (Text){(const char *)bytes, length});
    return true;
}

static int on_object(void *tree) {
    return gcc_tree_enter(tree, JSON_OBJECT);
}

static int on_array(void *tree) {
    return gcc_tree_enter(tree, JSON_ARRAY);
}

static int on_end(void *tree) {
    gcc_tree_leave(tree);
    return true;
}

static const yajl_callbacks callbacks = {
    .yajl_null = on_nothing,
    .yajl_boolean = on_boolean,
    .yajl_number = on_number,
    .yajl_string = on_string,
    .yajl_start_map = on_object,
    .yajl_map_key = on_key,
    .yajl_end_map = on_end,
    .yajl_start_array = on_array,
    .yajl_end_array = on_end,
};

typedef struct {
    Sink *sink;
    GccTree *tree;
    yajl_handle parser;
    uint64_t offset;            /* in the text, once it is unpacked and decoded */
    uint64_t since_last_record; /* in bytes, give or take a block */
} Reader;

static void refuse(const Reader *reader, const char *cause) {
    sink_refuse(reader->sink, 0, "%s; reading stopped at byte %s, after %s record%s", cause,
                GROUPED(reader->offset), COUNTED(sink_input(reader->sink)->records));
}

static void give_up(const Reader *reader, const char *what) {
    sink_give_up(reader->sink, "%s at byte %s, after %s record%s", what, GROUPED(reader->offset),
                 COUNTED(sink_input(reader->sink)->records));
}

static void parse_block(Reader *reader, Text block) {
    const Input *input = sink_input(reader->sink);
    uint64_t records = input->records;
    yajl_status status =
        yajl_parse(reader->parser, (const unsigned char *)block.data, block.length);
    reader->offset +=
        status == yajl_status_ok ? block.length : yajl_get_bytes_consumed(reader->parser);
    reader->since_last_record =
        input->records == records ? reader->since_last_record + block.length : 0;
    if (status == yajl_status_client_canceled) {
        refuse(reader, gcc_tree_refusal(reader->tree));
    } else if (status != yajl_status_ok) {
        give_up(reader, "the JSON is damaged, and reading stopped");
    } else if (reader->since_last_record > (uint64_t)GCC_RECORD_LIMIT_MB << 20) {
        Error error;
        error_set(&error, "no record ends within the limit of %d MB", GCC_RECORD_LIMIT_MB);
        refuse(reader, error.message);
    }
}

static size_t fill_block(Decoder *decoder, char *block) {
    size_t length = 0;
    for (size_t count = 1; count && BLOCK_SIZE - length >= DECODER_LEAST_ROOM; length += count)
        count = decoder_read(decoder, block + length, BLOCK_SIZE - length);
    return length;
}

static void read_stream(Stream *stream, Sink *sink) {
    Reader reader = {.sink = sink, .tree = gcc_tree_open(sink)};
    reader.parser = memory_required(yajl_alloc(&callbacks, NULL, reader.tree));
    /* A file's name need not be UTF-8, and files may have been joined end to end. */
    yajl_config(reader.parser, yajl_dont_validate_strings, 1);
    yajl_config(reader.parser, yajl_allow_multiple_values, 1);
    Decoder decoder = decoder_open(stream);
    char *block = memory_resize(NULL, BLOCK_SIZE, 1);
    for (size_t length; !sink->stopped && (length = fill_block(&decoder, block));)
        parse_block(&reader, (Text){block, length});
    if (!sink->stopped && !stream_is_cancelled(stream) &&
        yajl_complete_parse(reader.parser) != yajl_status_ok)
        give_up(&reader, "the JSON is cut off");
    free(block);
    yajl_free(reader.parser);
    gcc_tree_finish(reader.tree);
}

/* Looks at the visible ASCII alone, so that neither layout nor encoding matters. */
static bool recognise(Text head) {
    char visible[512];
    size_t length = 0;
    for (size_t i = 0; i < head.length && length < sizeof visible; i++)
        if (head.data[i] > ' ' && head.data[i] <= '~')
            visible[length++] = head.data[i];
    Text start = {visible, length};
    return (text_starts(start, "[{\"format\":") || text_starts(start, "[{\"generator\":")) &&
           text_contains(start, "\"generator\":{") && text_contains(start, "\"pkgversion\":");
}

const Format gcc_json_format = {
    .name = "gcc-json",
    .domain = DOMAIN_REMARKS,
    .producer = &gcc_producer,
    .recognise = recognise,
    .read_stream = read_stream,
};
