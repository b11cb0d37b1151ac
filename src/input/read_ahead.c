#include "input/read_ahead.h"

#include <pthread.h>

/* The thread sleeps until half of the blocks are free, since waking it takes time. */
enum { BLOCK_COUNT = 8, BLOCK_SIZE = 64 * 1024 };

typedef struct {
    size_t length; /* 0 at the end of the source */
    char bytes[BLOCK_SIZE];
} Block;

struct ReadAhead {
    ByteSource source;
    pthread_t thread;
    Block blocks[BLOCK_COUNT];
    Error error;   /* is set before the empty block is filled */
    size_t offset; /* in the block that is being emptied */

    pthread_mutex_t lock; /* guards what follows */
    pthread_cond_t changed;
    size_t filled, emptied; /* blocks, since the start */
    bool is_stopped;
};

static void *fill_blocks(void *context) {
    ReadAhead *ahead = context;
    for (bool goes_on = true; goes_on;) {
        Block *block = &ahead->blocks[ahead->filled % BLOCK_COUNT];
        block->length =
            ahead->source.read(ahead->source.context, block->bytes, BLOCK_SIZE, &ahead->error);
        pthread_mutex_lock(&ahead->lock);
        ahead->filled++;
        pthread_cond_signal(&ahead->changed);
        while (!ahead->is_stopped && ahead->filled - ahead->emptied == BLOCK_COUNT)
            pthread_cond_wait(&ahead->changed, &ahead->lock);
        goes_on = block->length > 0 && !ahead->is_stopped;
        pthread_mutex_unlock(&ahead->lock);
    }
    return NULL;
}

/* The first block that has something unread, or else the empty one. */
static const Block *wait_for_block(ReadAhead *ahead) {
    pthread_mutex_lock(&ahead->lock);
    if (ahead->offset && ahead->offset == ahead->blocks[ahead->emptied % BLOCK_COUNT].length) {
        ahead->offset = 0;
        ahead->emptied++;
        if (ahead->filled - ahead->emptied == BLOCK_COUNT / 2)
            pthread_cond_signal(&ahead->changed);
    }
    while (ahead->emptied == ahead->filled)
        pthread_cond_wait(&ahead->changed, &ahead->lock);
    pthread_mutex_unlock(&ahead->lock);
    return &ahead->blocks[ahead->emptied % BLOCK_COUNT];
}

static size_t read_blocks(void *context, char *into, size_t most, Error *error) {
    ReadAhead *ahead = context;
    const Block *block = wait_for_block(ahead);
    if (!block->length)
        *error = ahead->error;
    Text unread = text_from((Text){block->bytes, block->length}, ahead->offset);
    size_t count = byte_source_copy(&unread, into, most);
    ahead->offset += count;
    return count;
}

static void free_read_ahead(ReadAhead *ahead) {
    pthread_mutex_destroy(&ahead->lock);
    pthread_cond_destroy(&ahead->changed);
    free(ahead);
}

ReadAhead *read_ahead_start(ByteSource source) {
    ReadAhead *ahead = MEMORY_NEW(ReadAhead, 1);
    ahead->source = source;
    pthread_mutex_init(&ahead->lock, NULL);
    pthread_cond_init(&ahead->changed, NULL);
    if (pthread_create(&ahead->thread, NULL, fill_blocks, ahead) == 0)
        return ahead;
    free_read_ahead(ahead);
    return NULL;
}

ByteSource read_ahead_source(ReadAhead *ahead) {
    return (ByteSource){read_blocks, ahead};
}

void read_ahead_stop(ReadAhead *ahead) {
    pthread_mutex_lock(&ahead->lock);
    ahead->is_stopped = true;
    pthread_cond_signal(&ahead->changed);
    pthread_mutex_unlock(&ahead->lock);
    pthread_join(ahead->thread, NULL);
    free_read_ahead(ahead);
}
