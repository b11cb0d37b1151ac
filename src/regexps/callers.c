#include "regexps/callers.h"

#include "base/buffer.h"

/* A regexp's `source` has escapes for these even where the pattern that V8 prints has none. */
static void add_key(Buffer *key, Text pattern) {
    static const struct {
        const char *escape, *plain;
    } forms[] = {{"\\\\", "\\\\"},
                 {"\\/", "/"},
                 {"\\n", "\n"},
                 {"\\r", "\r"},
                 {"\\u2028", "\xe2\x80\xa8"},
                 {"\\u2029", "\xe2\x80\xa9"}};
    while (pattern.length) {
        size_t form = pattern.data[0] == '\\' ? 0 : COUNT_OF(forms);
        while (form < COUNT_OF(forms) && !text_take(&pattern, forms[form].escape))
            form++;
        if (form < COUNT_OF(forms)) {
            buffer_add_string(key, forms[form].plain);
        } else {
            buffer_add_char(key, pattern.data[0]);
            pattern = text_from(pattern, 1);
        }
    }
}

static void add_by_key(RegexpCallers *callers, Text key, RegexpCaller caller) {
    StringId pattern = interner_add(&callers->patterns, key);
    if (pattern == callers->first.count)
        ARRAY_PUSH(callers->first, NO_ID);
    uint32_t *link = &callers->first.items[pattern];
    for (; *link != NO_ID; link = &callers->list.items[*link].next) {
        RegexpCaller *known = &callers->list.items[*link];
        if (known->is_dependency && !caller.is_dependency) {
            RegexpCaller displaced = *known;
            *known = caller;
            known->next = displaced.next;
            caller = displaced;
        }
        if (known->flags == caller.flags)
            return;
    }
    *link = (uint32_t)callers->list.count;
    caller.next = NO_ID;
    ARRAY_PUSH(callers->list, caller);
}

void regexp_callers_add(RegexpCallers *callers, Text pattern, RegexpCaller caller) {
    Buffer key = {0};
    add_key(&key, pattern);
    add_by_key(callers, buffer_text(&key), caller);
    buffer_free(&key);
}

StringId regexp_callers_find_id(const RegexpCallers *callers, Text pattern) {
    if (!callers->list.count)
        return NO_ID;
    Buffer key = {0};
    add_key(&key, pattern);
    StringId id = interner_find(&callers->patterns, buffer_text(&key));
    buffer_free(&key);
    return id;
}

const RegexpCaller *regexp_callers_find(const RegexpCallers *callers, Text pattern) {
    StringId id = regexp_callers_find_id(callers, pattern);
    return id == NO_ID ? NULL : regexp_callers_at(callers, callers->first.items[id]);
}

void regexp_callers_merge(RegexpCallers *callers, const RegexpCallers *more, const MergeMap *map) {
    callers->coverage = MAX(callers->coverage, more->coverage);
    for (StringId pattern = 0; pattern < more->first.count; pattern++) {
        for (const RegexpCaller *theirs = regexp_callers_at(more, more->first.items[pattern]);
             theirs; theirs = regexp_callers_at(more, theirs->next)) {
            RegexpCaller caller = *theirs;
            caller.source = merge_string(map, caller.source);
            caller.flags = merge_string(map, caller.flags);
            caller.file = merge_string(map, caller.file);
            caller.input += map->first_input;
            add_by_key(callers, interner_text(&more->patterns, pattern), caller);
        }
    }
}

void regexp_callers_free(RegexpCallers *callers) {
    interner_free(&callers->patterns);
    ARRAY_FREE(callers->first);
    ARRAY_FREE(callers->list);
}
