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

static inline bool take_last_number(Text *text, const char *label, uint32_t *value) {
    enum { DIGITS_MOST = 9 };
    Text digits = text_take_end_while(text, char_is_digit);
    *value = 0;
    for (size_t at = 0; at < MIN(digits.length, DIGITS_MOST); at++)
        *value = *value * 10 + (uint32_t)(digits.data[at] - '0');
    return digits.length && digits.length <= DIGITS_MOST && text_take_end(text, label);
}

/* As in "Line: 12, Column: 3 }". */
static inline void find_numbers(RecordText *record) {
    Text head = record->head;
    const char *brace = memchr(head.data, '}', head.length);
    Text lead = text_head(head, brace ? (size_t)(brace - head.data) : 0);
    bool found = brace && brace[1] == '\n' && text_take_end(&lead, " ") &&
                 take_last_number(&lead, ", Column: ", &record->column) &&
                 take_last_number(&lead, " Line: ", &record->line);
    record->numbers =
        found ? (Text){lead.data + lead.length, (size_t)(brace - lead.data) - lead.length}
              : (Text){head.data + head.length, 0};
}

/* Where the "..." before the next record's start is. A "!" is much rarer than a dot. */
static inline size_t find_end(Text text) {
    const char *end = text.data + text.length;
    for (const char *at = text.data + strlen("--- !"); (at = memchr(at, '!', (size_t)(end - at)));
         at++) {
        Text before = {text.data, (size_t)(at - text.data)};
        if (text_take_end(&before, "\n--- "))
            return text_take_end(&before, "\n...") ? before.length + 1 : TEXT_NOT_FOUND;
    }
    return TEXT_NOT_FOUND;
}

bool record_text_cut(Text text, RecordText *record) {
    size_t end = text_starts(text, "--- !") ? find_end(text) : TEXT_NOT_FOUND;
    if (end == TEXT_NOT_FOUND)
        return false;
    text = text_head(text, end);
    record->head = text_head(text, find_line(text, TEXT("Args:\n")));
    record->arguments = text_from(text, record->head.length);
    record->length = end + strlen("...\n");
    find_numbers(record);
    return true;
}

/* Most records have the head of the one before. */
static KnownHead *find_head(KnownParts *known, const RecordText *record) {
    Text lead = text_head(record->head, (size_t)(record->numbers.data - record->head.data));
    Text tail = text_from(record->head, lead.length + record->numbers.length);
    if (!text_equal(lead, buffer_text(&known->last_lead)) ||
        !text_equal(tail, buffer_text(&known->last_tail))) {
        const uint64_t key[] = {hash_bytes(lead.data, lead.length),
                                hash_bytes(tail.data, tail.length)};
        known->last_head = KEYSET_ADD(&known->head_keys, key);
        if (known->last_head == known->heads.count)
            ARRAY_PUSH(known->heads, (KnownHead){.line_count = 0});
        buffer_set(&known->last_lead, lead);
        buffer_set(&known->last_tail, tail);
    }
    return &known->heads.items[known->last_head];
}

/* A part is known by 128 bits of hash, which spares keeping its text. */
void known_parts_find(KnownParts *known, const RecordText *record, KnownHead **head,
                      KnownArguments **arguments) {
    XXH128_hash_t key = XXH3_128bits(record->arguments.data, record->arguments.length);
    keyset_expect(&known->argument_keys, &key, sizeof key);
    *head = find_head(known, record);
    uint32_t id = KEYSET_ADD(&known->argument_keys, key);
    if (id == known->arguments.count)
        ARRAY_PUSH(known->arguments, (KnownArguments){.is_read = false});
    *arguments = &known->arguments.items[id];
}

void known_parts_free(KnownParts *known) {
    keyset_free(&known->head_keys);
    keyset_free(&known->argument_keys);
    buffer_free(&known->last_lead);
    buffer_free(&known->last_tail);
    ARRAY_FREE(known->heads);
    ARRAY_FREE(known->arguments);
}
