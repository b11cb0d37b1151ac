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

static inline bool read_digits(Text digits, uint32_t *value) {
    enum { DIGITS_MOST = 9 };
    *value = 0;
    for (size_t at = 0; at < MIN(digits.length, DIGITS_MOST); at++)
        *value = *value * 10 + (uint32_t)(digits.data[at] - '0');
    return digits.length && digits.length <= DIGITS_MOST;
}

ALWAYS_INLINE bool take_last_number(Text *text, const char *label, uint32_t *value) {
    return read_digits(text_take_end_while(text, char_is_digit), value) &&
           text_take_end(text, label);
}

bool yaml_take_last_numbers(Text *text, uint32_t *line, uint32_t *column) {
    return text_take_end(text, " }") && take_last_number(text, ", Column: ", column) &&
           take_last_number(text, " Line: ", line);
}

static inline void find_numbers(RecordText *record) {
    Text head = record->head;
    const char *brace = memchr(head.data, '}', head.length);
    Text lead = text_head(head, brace ? (size_t)(brace + 1 - head.data) : 0);
    bool found =
        brace && brace[1] == '\n' && yaml_take_last_numbers(&lead, &record->line, &record->column);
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

static inline bool take_text(Text *text, const Buffer *start) {
    if (text->length < start->length || memcmp(text->data, start->data, start->length) != 0)
        return false;
    *text = text_from(*text, start->length);
    return true;
}

ALWAYS_INLINE bool take_number(Text *text, const char *label, uint32_t *value) {
    return text_take(text, label) && read_digits(text_take_while(text, char_is_digit), value);
}

/* Most records have the head of the one before, at other numbers. That needs no search. */
static inline bool take_last_head(const KnownParts *known, Text text, RecordText *record) {
    Text rest = text;
    if (!known->last_tail.length || !take_text(&rest, &known->last_lead))
        return false;
    const char *numbers = rest.data;
    if (!take_number(&rest, " Line: ", &record->line) ||
        !take_number(&rest, ", Column: ", &record->column) || !text_take(&rest, " "))
        return false;
    record->numbers = (Text){numbers, (size_t)(rest.data - numbers)};
    if (!take_text(&rest, &known->last_tail) || !text_starts(rest, "Args:\n"))
        return false;
    record->head = text_head(text, text.length - rest.length);
    return true;
}

static void take_other_head(KnownParts *known, Text text, RecordText *record) {
    record->head = text_head(text, find_line(text, TEXT("Args:\n")));
    find_numbers(record);
    Text lead = text_head(text, (size_t)(record->numbers.data - text.data));
    Text tail = text_from(record->head, lead.length + record->numbers.length);
    known->last_head_hash = hash_combine(hash_for_lookup(lead.data, lead.length),
                                         hash_for_lookup(tail.data, tail.length));
    buffer_set(&known->last_lead, lead);
    buffer_set(&known->last_tail, tail);
}

/* A part is known by its hash, which spares keeping its text; see hash_for_lookup. */
__attribute__((flatten)) bool known_parts_cut(KnownParts *known, Text text, RecordText *record) {
    size_t end = text_starts(text, "--- !") ? find_end(text) : TEXT_NOT_FOUND;
    if (end == TEXT_NOT_FOUND)
        return false;
    text = text_head(text, end);
    if (!take_last_head(known, text, record))
        take_other_head(known, text, record);
    record->arguments = text_from(text, record->head.length);
    record->length = end + strlen("...\n");
    record->head_hash = known->last_head_hash;
    record->arguments_hash = hash_for_lookup(record->arguments.data, record->arguments.length);
    __builtin_prefetch(&known->arguments[record->arguments_hash % KNOWN_ARGUMENTS]);
    return true;
}

KnownHead *known_head_of(KnownParts *known, const RecordText *record) {
    KnownHead *head = &known->heads[record->head_hash % KNOWN_HEADS];
    if (head->hash != record->head_hash)
        *head = (KnownHead){.hash = record->head_hash};
    return head;
}

KnownArguments *known_arguments_of(KnownParts *known, const RecordText *record) {
    KnownArguments *arguments = &known->arguments[record->arguments_hash % KNOWN_ARGUMENTS];
    if (arguments->hash != record->arguments_hash)
        *arguments = (KnownArguments){.hash = record->arguments_hash};
    return arguments;
}

void known_parts_free(KnownParts *known) {
    buffer_free(&known->last_lead);
    buffer_free(&known->last_tail);
}
