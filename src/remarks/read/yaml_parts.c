#include "remarks/read/yaml_parts.h"

#include "base/hash.h"

/* Where this line starts, after the first. Its first character should be a rare one. */
static inline size_t find_line(Text text, Text line) {
    const char *end = text.data + text.length;
    for (const char *at = text.data + 1; at + line.length <= end; at++) {
        at = memchr(at, line.data[0], (size_t)(end - at) - line.length + 1);
        if (!at)
            break;
        if (at[-1] == '\n' && bytes_equal(at, line.data, line.length))
            return (size_t)(at - text.data);
    }
    return TEXT_NOT_FOUND;
}

bool record_text_cut(Text text, RecordText *record) {
    size_t end = text_starts(text, "--- !") ? find_line(text, TEXT("...\n")) : TEXT_NOT_FOUND;
    if (end == TEXT_NOT_FOUND)
        return false;
    text = text_head(text, end);
    record->head = text_head(text, find_line(text, TEXT("Args:\n")));
    record->arguments = text_from(text, record->head.length);
    record->length = end + strlen("...\n");
    return true;
}

/* A part is known by 128 bits of hash, which spares keeping its text. */
void known_parts_find(KnownParts *known, const RecordText *record, KnownHead **head,
                      KnownArguments **arguments) {
    XXH128_hash_t head_key = XXH3_128bits(record->head.data, record->head.length);
    keyset_expect(&known->head_keys, &head_key, sizeof head_key);
    XXH128_hash_t key = XXH3_128bits(record->arguments.data, record->arguments.length);
    keyset_expect(&known->argument_keys, &key, sizeof key);
    uint32_t id = KEYSET_ADD(&known->head_keys, head_key);
    if (id == known->heads.count)
        ARRAY_PUSH(known->heads, (KnownHead){.line_count = 0});
    *head = &known->heads.items[id];
    id = KEYSET_ADD(&known->argument_keys, key);
    if (id == known->arguments.count)
        ARRAY_PUSH(known->arguments, (KnownArguments){.is_read = false});
    *arguments = &known->arguments.items[id];
}

void known_parts_free(KnownParts *known) {
    keyset_free(&known->head_keys);
    keyset_free(&known->argument_keys);
    ARRAY_FREE(known->heads);
    ARRAY_FREE(known->arguments);
}
