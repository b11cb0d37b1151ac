#include "regexps/views/subject_shape.h"

#include "base/number.h"
#include "base/utf8.h"

enum {
    /* Enough for the usual slow subject: a start, a long stretch, and an end that fails. More would
     * spell out the layout of a password. */
    STRETCHES_LISTED_MOST = 4,
    V8_PRINTED_MOST = 64, /* UTF-16 units of a subject */
};

typedef enum {
    CLASS_LETTER,
    CLASS_DIGIT,
    CLASS_SPACE,
    CLASS_SYMBOL,
    CLASS_CONTROL,
    CLASS_NOT_ASCII,
    CLASS_COUNT
} CharacterClass;

static const char *const class_names[CLASS_COUNT] = {
    [CLASS_LETTER] = "letter",
    [CLASS_DIGIT] = "digit",
    [CLASS_SPACE] = "whitespace character",
    [CLASS_SYMBOL] = "symbol",
    [CLASS_CONTROL] = "control character",
    [CLASS_NOT_ASCII] = "non-ASCII character",
};

/* Consecutive characters of one class. */
typedef struct {
    CharacterClass kind;
    size_t length;
} Stretch;

typedef struct {
    size_t length; /* as JavaScript counts it */
    bool has_class[CLASS_COUNT];
    size_t stretch_count;
    Stretch stretches[STRETCHES_LISTED_MOST]; /* the first ones */
} SubjectShape;

static CharacterClass class_of(uint32_t character) {
    if (character > 0x7f)
        return CLASS_NOT_ASCII;
    char c = (char)character;
    if (char_is_letter(c))
        return CLASS_LETTER;
    if (char_is_digit(c))
        return CLASS_DIGIT;
    if (c == ' ' || (c >= '\t' && c <= '\r'))
        return CLASS_SPACE;
    return c < ' ' || c == 0x7f ? CLASS_CONTROL : CLASS_SYMBOL;
}

static SubjectShape shape_of(Text subject) {
    SubjectShape shape = {0};
    for (CharacterClass previous = CLASS_COUNT; subject.length;) {
        uint32_t character = utf8_take(&subject);
        CharacterClass kind = class_of(character);
        size_t units = character > 0xffff && character != UTF8_INVALID ? 2 : 1;
        shape.length += units;
        shape.has_class[kind] = true;
        shape.stretch_count += kind != previous;
        if (shape.stretch_count <= STRETCHES_LISTED_MOST) {
            shape.stretches[shape.stretch_count - 1].kind = kind;
            shape.stretches[shape.stretch_count - 1].length += units;
        }
        previous = kind;
    }
    return shape;
}

static void add_stretches(Buffer *out, const SubjectShape *shape) {
    for (size_t i = 0; i < shape->stretch_count; i++) {
        Stretch stretch = shape->stretches[i];
        buffer_printf(out, "%s%s %s%s", i ? ", then " : "", GROUPED(stretch.length),
                      class_names[stretch.kind], stretch.length == 1 ? "" : "s");
    }
}

static void add_classes(Buffer *out, const SubjectShape *shape) {
    const char *separator = "";
    for (CharacterClass kind = 0; kind < CLASS_COUNT; kind++) {
        if (shape->has_class[kind]) {
            buffer_printf(out, "%s%ss", separator, class_names[kind]);
            separator = ", ";
        }
    }
}

void subject_add_shape(Buffer *out, Text subject) {
    SubjectShape shape = shape_of(subject);
    buffer_printf(out, "%s%s character%s", shape.length >= V8_PRINTED_MOST ? "at least " : "",
                  COUNTED(shape.length));
    if (!shape.length)
        return;
    buffer_add_string(out, " (");
    if (shape.stretch_count <= STRETCHES_LISTED_MOST)
        add_stretches(out, &shape);
    else
        add_classes(out, &shape);
    buffer_add_char(out, ')');
}
