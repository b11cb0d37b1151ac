/* The file is a series of blocks, each a length and a zstd frame that holds whole samples. */
#include "profile/stack_log.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include <zstd.h>

/* A record of perf's has at most 64 KB, so any sample fits. */
enum { BLOCK_SIZE = 1 << 20, PACKED_SIZE = ZSTD_COMPRESSBOUND(BLOCK_SIZE), FASTEST_LEVEL = -1 };

typedef struct {
    LoggedSample sample;
    uint64_t register_mask;
    uint64_t registers, chain, bytes; /* the lengths of the parts that follow */
} Header;

static void write_block(StackLog *log) {
    char *packed = log->block + BLOCK_SIZE;
    size_t size =
        ZSTD_compressCCtx(log->zstd, packed, PACKED_SIZE, log->block, log->length, FASTEST_LEVEL);
    log->length = 0;
    if (ZSTD_isError(size))
        log->failure = ENOMEM;
    else if (fwrite(&size, sizeof size, 1, log->file) != 1 ||
             fwrite(packed, size, 1, log->file) != 1 || fflush(log->file) != 0)
        log->failure = errno;
}

static void start(StackLog *log) {
    log->file = tmpfile();
    if (!log->file) {
        log->failure = errno;
        return;
    }
    log->zstd = memory_required(ZSTD_createCCtx());
    log->block = MEMORY_NEW(char, BLOCK_SIZE + PACKED_SIZE);
}

static void append(StackLog *log, Text part) {
    if (part.length)
        memcpy(log->block + log->length, part.data, part.length);
    log->length += part.length;
}

void stack_log_add(StackLog *log, const LoggedSample *sample, const SampleStack *stack) {
    if (!log->file && !log->failure)
        start(log);
    if (log->failure || !log->file)
        return;
    Header header = {*sample, stack->register_mask, stack->registers.length, stack->chain.length,
                     stack->bytes.length};
    if (log->length + sizeof header + header.registers + header.chain + header.bytes > BLOCK_SIZE)
        write_block(log);
    append(log, (Text){(const char *)&header, sizeof header});
    append(log, stack->registers);
    append(log, stack->chain);
    append(log, stack->bytes);
}

int stack_log_close(StackLog *log) {
    if (!log->file)
        return -1;
    if (!log->failure)
        write_block(log);
    int descriptor = log->failure ? -1 : fcntl(fileno(log->file), F_DUPFD_CLOEXEC, 0);
    if (descriptor < 0 && !log->failure)
        log->failure = errno;
    (void)fclose(log->file);
    ZSTD_freeCCtx(log->zstd);
    free(log->block);
    return descriptor;
}

static Text take(Text *block, uint64_t length) {
    Text part = text_head(*block, (size_t)length);
    *block = text_from(*block, (size_t)length);
    return part;
}

static bool visit_block(Text block, StackVisitor visit, void *context) {
    Header header;
    while (block.length >= sizeof header) {
        memcpy(&header, take(&block, sizeof header).data, sizeof header);
        SampleStack stack = {header.register_mask};
        stack.registers = take(&block, header.registers);
        stack.chain = take(&block, header.chain);
        stack.bytes = take(&block, header.bytes);
        if (!visit(context, &header.sample, &stack))
            return false;
    }
    return true;
}

bool stack_log_read(int descriptor, StackVisitor visit, void *context) {
    char *block = MEMORY_NEW(char, BLOCK_SIZE + PACKED_SIZE), *packed = block + BLOCK_SIZE;
    ZSTD_DCtx *zstd = memory_required(ZSTD_createDCtx());
    off_t position = 0;
    size_t size = 0;
    ssize_t count;
    while ((count = pread(descriptor, &size, sizeof size, position)) == sizeof size) {
        position += (off_t)sizeof size;
        if (size > PACKED_SIZE || pread(descriptor, packed, size, position) != (ssize_t)size)
            break;
        position += (off_t)size;
        size_t length = ZSTD_decompressDCtx(zstd, block, BLOCK_SIZE, packed, size);
        if (ZSTD_isError(length) || !visit_block((Text){block, length}, visit, context))
            break;
    }
    ZSTD_freeDCtx(zstd);
    free(block);
    return count == 0;
}
