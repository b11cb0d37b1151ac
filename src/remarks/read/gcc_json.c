/* yajl reads the JSON up to the end of its first record. The scanner then takes records for as
 * long as it can, and hands back to yajl, which reads on to the end of another. */
#include "remarks/read/gcc_json.h"

#include "base/number.h"
#include "input/decode.h"
#include "remarks/read/gcc_scanner.h"
#include "remarks/read/gcc_tree.h"
#include "remarks/read/json_tokens.h"

#include <yajl/yajl_parse.h>

/* yajl scans an unfinished string again with each block, so blocks are large. */
enum { BLOCK_SIZE = 256 * 1024 };

typedef struct {
    Sink *sink;
    Decoder decoder;
    char *block;
    Text unread; /* of the block */
    bool is_last_block;
    uint64_t offset;            /* in the text, once it is unpacked and decoded */
    uint64_t since_last_record; /* in bytes, give or take a block */

    GccTree *tree;
    yajl_handle parser;
    bool is_muted; /* the tree is not told of strings */

    GccScanner *scanner;
    uint64_t scanned;
} Reader;

static GccTree *tree_of(void *context) {
    const Reader *reader = context;
    return reader->tree;
}

static int on_nothing(void *context) {
    return gcc_tree_value(tree_of(context), TEXT(""));
}

static int on_boolean(void *context, int value) {
    return gcc_tree_value(tree_of(context), value ? TEXT("true") : TEXT("false"));
}

static int on_number(void *context, const char *digits, size_t length) {
    return gcc_tree_value(tree_of(context), (Text){digits, length});
}

static int on_string(void *context, const unsigned char *bytes, size_t length) {
    const Reader *reader = context;
    return reader->is_muted || gcc_tree_value(reader->tree, (Text){(const char *)bytes, length});
}

static int on_key(void *context, const unsigned char *bytes, size_t length) {
    gcc_tree_key(tree_of(context), (Text){(const char *)bytes, length});
    return true;
}

static int on_object(void *context) {
    return gcc_tree_enter(tree_of(context), JSON_OBJECT);
}

static int on_array(void *context) {
    return gcc_tree_enter(tree_of(context), JSON_ARRAY);
}

static int on_end(void *context) {
    gcc_tree_leave(tree_of(context));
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

static void refuse(const Reader *reader, const char *cause) {
    sink_refuse(reader->sink, 0, "%s; reading stopped at byte %s, after %s record%s", cause,
                GROUPED(reader->offset), COUNTED(sink_input(reader->sink)->records));
}

static void give_up(const Reader *reader, const char *what) {
    sink_give_up(reader->sink, "%s at byte %s, after %s record%s", what, GROUPED(reader->offset),
                 COUNTED(sink_input(reader->sink)->records));
}

/* Moves what is unread to the front of the block, and reads more behind it. */
static void refill(Reader *reader) {
    size_t length = reader->unread.length;
    memmove(reader->block, reader->unread.data, length);
    while (!reader->is_last_block && BLOCK_SIZE - length >= DECODER_LEAST_ROOM) {
        size_t count = decoder_read(&reader->decoder, reader->block + length, BLOCK_SIZE - length);
        reader->is_last_block = count == 0;
        length += count;
    }
    reader->unread = (Text){reader->block, length};
}

/* Whether there is more to read, which is then in the block. */
static bool has_more(Reader *reader) {
    if (!reader->sink->stopped && !reader->unread.length)
        refill(reader);
    return !reader->sink->stopped && reader->unread.length > 0;
}

static yajl_status show(Reader *reader, Text text) {
    return yajl_parse(reader->parser, (const unsigned char *)text.data, text.length);
}

static void parse(Reader *reader, size_t length) {
    const Input *input = sink_input(reader->sink);
    uint64_t records = input->records;
    yajl_status status = show(reader, text_head(reader->unread, length));
    reader->unread = text_from(reader->unread, length);
    reader->offset += status == yajl_status_ok ? length : yajl_get_bytes_consumed(reader->parser);
    reader->since_last_record = input->records == records ? reader->since_last_record + length : 0;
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

/* yajl cannot be paused, so it is given the text up to the end of one object at a time. */
static void parse_to_end_of_record(Reader *reader) {
    JsonState state = JSON_BETWEEN_TOKENS;
    while (has_more(reader)) {
        size_t brace = json_find_object_end(reader->unread, &state);
        parse(reader, brace == TEXT_NOT_FOUND ? reader->unread.length : brace + 1);
        if (brace != TEXT_NOT_FOUND && gcc_tree_has_room_for_records(reader->tree))
            return;
    }
}

/* Brings yajl to where the scanner stopped. One empty string stands for the children so far. */
static void hand_over_scopes(Reader *reader) {
    for (size_t i = 0; i < gcc_scanner_scope_count(reader->scanner); i++) {
        GccOpenScope scope = gcc_scanner_scope(reader->scanner, i);
        show(reader, scope.opening);
        reader->is_muted = true;
        if (scope.has_children)
            show(reader, TEXT("\"\""));
        reader->is_muted = false;
    }
    gcc_scanner_forget_scopes(reader->scanner);
}

static void scan(Reader *reader) {
    const Input *input = sink_input(reader->sink);
    for (;;) {
        uint64_t records = input->records;
        size_t taken = gcc_scanner_take(reader->scanner, reader->unread,
                                        gcc_tree_is_inside_scope(reader->tree));
        reader->unread = text_from(reader->unread, taken);
        reader->offset += taken;
        reader->scanned += taken;
        if (input->records > records)
            reader->since_last_record = 0;
        /* Most often, it stopped only because the block ends inside a record. */
        if (reader->is_last_block || reader->unread.length > BLOCK_SIZE / 2)
            break;
        refill(reader);
    }
    hand_over_scopes(reader);
}

uint64_t gcc_json_read(Stream *stream, Sink *sink, GccMethod method) {
    GccRecorder *recorder = gcc_recorder_open(sink);
    Reader reader = {.sink = sink,
                     .decoder = decoder_open(stream),
                     .block = memory_resize(NULL, BLOCK_SIZE, 1),
                     .unread = TEXT(""),
                     .tree = gcc_tree_open(sink, recorder),
                     .scanner = gcc_scanner_open(sink, recorder)};
    reader.parser = memory_required(yajl_alloc(&callbacks, NULL, &reader));
    /* A file's name need not be UTF-8, and files may have been joined end to end. */
    yajl_config(reader.parser, yajl_dont_validate_strings, 1);
    yajl_config(reader.parser, yajl_allow_multiple_values, 1);
    while (has_more(&reader)) {
        if (method == GCC_BY_YAJL_ALONE) {
            parse(&reader, reader.unread.length);
            continue;
        }
        parse_to_end_of_record(&reader);
        if (has_more(&reader))
            scan(&reader);
    }
    if (!sink->stopped && !stream_is_cancelled(stream) &&
        yajl_complete_parse(reader.parser) != yajl_status_ok)
        give_up(&reader, "the JSON is cut off");
    free(reader.block);
    yajl_free(reader.parser);
    gcc_scanner_close(reader.scanner);
    gcc_tree_close(reader.tree);
    gcc_recorder_finish(recorder);
    return reader.scanned;
}

static void read_stream(Stream *stream, Sink *sink) {
    gcc_json_read(stream, sink, GCC_BY_SCANNER_AND_YAJL);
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
