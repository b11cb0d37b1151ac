#include "core/wording.h"

#include "base/demangle.h"

#include <assert.h>

static const Wording wordings[] = {
#include "data/findings.inc"
};

enum { SYMBOL_WIDTH = 30 };

const Wording *wording_all(size_t *count) {
    *count = COUNT_OF(wordings);
    return wordings;
}

const Wording *wording_find(const char *id) {
    const Wording *found = wordings;
    while (strcmp(found->id, id) != 0) {
        found++;
        assert(found < wordings + COUNT_OF(wordings));
    }
    return found;
}

Text wording_rule(const Wording *wording) {
    Text id = text_of(wording->id);
    return text_take_field(&id, ".");
}

/* Other braces, as in a regexp's {0,256}, are plain text. */
static bool take_blank(Text *words, Text *name) {
    if (words->length < 2 || words->data[0] != '{' || !char_is_letter(words->data[1]))
        return false;
    *words = text_from(*words, 1);
    *name = text_take_while(words, char_is_word);
    return true;
}

bool wording_take_name(Text *words, Text *name) {
    while (words->length && !take_blank(words, name))
        *words = text_from(*words, 1);
    return words->length > 0;
}

typedef struct {
    Buffer *out;
    Text rest;
    Values values;
    Audience audience;
} Filler;

static const Value *find_value(Values values, Text name) {
    for (size_t i = values.count; i-- > 0;)
        if (text_is(name, values.items[i].name))
            return values.items[i].cell.type == CELL_NULL ? NULL : &values.items[i];
    return NULL;
}

static void add_value(const Filler *filler, const Value *value) {
    if (filler->audience == FOR_OTHERS && value->for_others.data)
        buffer_add(filler->out, value->for_others);
    else if (value->unit == UNIT_SYMBOL)
        symbol_add_shortened(filler->out, value->cell.text, SYMBOL_WIDTH);
    else
        cell_add_readable(filler->out, value->cell, value->unit, value->is_signed);
}

/* Returns whether the value is given. */
static bool fill_blank(Filler *filler, Text name) {
    const Value *value = find_value(filler->values, name);
    Text forms = text_take_field(&filler->rest, "}");
    if (!value) {
        cell_add_readable(filler->out, CELL_UNKNOWN, UNIT_TEXT, false);
    } else if (text_take(&forms, "|")) {
        Text singular = text_take_field(&forms, "|");
        buffer_add(filler->out, cell_number(value->cell) == 1 ? singular : forms);
    } else {
        add_value(filler, value);
    }
    return value != NULL;
}

/* Up to the end of the words, or of the optional part. Returns whether all its values are given. */
static bool fill_part(Filler *filler, bool is_optional) {
    bool is_complete = true;
    while (filler->rest.length && !(is_optional && text_take(&filler->rest, "}"))) {
        Text name;
        size_t start = filler->out->length;
        if (text_take(&filler->rest, "{?")) {
            if (!fill_part(filler, true))
                buffer_truncate(filler->out, start);
        } else if (take_blank(&filler->rest, &name)) {
            is_complete &= fill_blank(filler, name);
        } else {
            buffer_add_char(filler->out, filler->rest.data[0]);
            filler->rest = text_from(filler->rest, 1);
        }
    }
    return is_complete;
}

void wording_fill(Buffer *out, const char *words, Values values, Audience audience) {
    fill_part(&(Filler){out, text_of(words), values, audience}, false);
}

void phrase_add(Buffer *out, const char *id, Values values) {
    wording_fill(out, wording_find(id)->words, values, FOR_OWNER);
}

Text phrase(Arena *arena, const char *id, Values values) {
    Buffer words = {0};
    phrase_add(&words, id, values);
    return arena_keep(arena, &words);
}
