#include "input/prefix.h"

void prefix_learn(Prefix *prefix, Text sample) {
    /* The stump of an overwritten line can end in mid-word; a prefix does not. */
    bool usable = sample.length && sample.length <= PREFIX_LIMIT &&
                  !char_is_word(sample.data[sample.length - 1]);
    prefix->length = usable ? sample.length : 0;
    prefix->confirmed = false;
    if (usable)
        memcpy(prefix->sample, sample.data, sample.length);
}

static bool is_date_word(Text word) {
    return word.length == 3 && text_search(TEXT("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec "
                                                "Mon Tue Wed Thu Fri Sat Sun"),
                                           word) != TEXT_NOT_FOUND;
}

/* A number, an id in hexadecimal or a name with a number in it, or part of a date. */
static bool varies(Text word) {
    bool all_hex = true;
    for (size_t i = 0; i < word.length; i++) {
        if (char_is_digit(word.data[i]))
            return true;
        all_hex &= char_is_hex(word.data[i]);
    }
    return word.length &&
           (all_hex || is_date_word(word) || text_is(word, "AM") || text_is(word, "PM"));
}

/* Blanks inside a prefix pad its fields and so vary; those at its end are exact, since what
 * follows them may be indented. */
static bool take_shape(Text sample, Text *line) {
    Text final_blanks = text_take_end_while(&sample, char_is_blank);
    while (sample.length) {
        text_take_while(&sample, char_is_blank);
        text_take_while(line, char_is_blank);
        Text wanted = text_take_while(&sample, char_is_word);
        if (wanted.length) {
            Text word = text_take_while(line, char_is_word);
            if (!text_equal(word, wanted) && !(varies(wanted) && varies(word)))
                return false;
        } else if (line->length && line->data[0] == sample.data[0]) {
            *line = text_from(*line, 1);
            sample = text_from(sample, 1);
        } else {
            return false;
        }
    }
    Text blanks = text_head(*line, final_blanks.length);
    if (text_trim(blanks).length)
        return false;
    *line = text_from(*line, blanks.length);
    return true;
}

Text prefix_drop(Prefix *prefix, Text line) {
    Text rest = line;
    if (take_shape((Text){prefix->sample, prefix->length}, &rest)) {
        prefix->confirmed = true;
        return rest;
    }
    if (!prefix->confirmed && line.length)
        prefix->length = 0;
    return line;
}
