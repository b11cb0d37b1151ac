#include "input/prefix.h"

#include "base/memory.h"

static bool is_date_or_level(Text word) {
    static const char *const words[] = {"Jan",   "Feb",  "Mar",  "Apr",     "May",  "Jun", "Jul",
                                        "Aug",   "Sep",  "Oct",  "Nov",     "Dec",  "Mon", "Tue",
                                        "Wed",   "Thu",  "Fri",  "Sat",     "Sun",  "AM",  "PM",
                                        "DEBUG", "INFO", "WARN", "WARNING", "ERROR"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (text_is(word, words[i]))
            return true;
    return false;
}

/* A number, an id in hexadecimal or a name with a number in it, part of a date, or a log level. */
static bool varies(Text word) {
    bool all_hex = true;
    for (size_t i = 0; i < word.length; i++) {
        if (char_is_digit(word.data[i]))
            return true;
        all_hex &= char_is_hex(word.data[i]);
    }
    return word.length && (all_hex || is_date_or_level(word));
}

/* grep puts ':' where a line matched, and '-' in the lines around it. */
static bool is_same_mark(char a, char b) {
    return a == b || (a == ':' && b == '-') || (a == '-' && b == ':');
}

/* Blanks inside a prefix pad its fields and so vary; those at its end are exact, since what
 * follows them may be indented. */
static bool take_shape(Text sample, Text *line) {
    Text rest = *line;
    Text final_blanks = text_take_end_while(&sample, char_is_blank);
    while (sample.length) {
        text_take_while(&sample, char_is_blank);
        text_take_while(&rest, char_is_blank);
        Text wanted = text_take_while(&sample, char_is_word);
        if (wanted.length) {
            Text word = text_take_while(&rest, char_is_word);
            if (!text_equal(word, wanted) && !(varies(wanted) && varies(word)))
                return false;
        } else if (rest.length && is_same_mark(rest.data[0], sample.data[0])) {
            rest = text_from(rest, 1);
            sample = text_from(sample, 1);
        } else {
            return false;
        }
    }
    Text blanks = text_head(rest, final_blanks.length);
    if (text_trim(blanks).length)
        return false;
    *line = text_from(rest, blanks.length);
    return true;
}

static bool is_name_char(char c) {
    return char_is_word(c) || c == '-' || c == '.';
}

/* The "web-1" of "web-1  | ", or nothing. */
static Text container_name(Text line) {
    Text name = text_take_while(&line, is_name_char);
    text_take_while(&line, char_is_blank);
    return text_starts(line, "|") && name.length && char_is_letter(name.data[0]) ? name : TEXT("");
}

static bool names_another_container(Text sample, Text line) {
    Text ours = container_name(sample), theirs = ours.length ? container_name(line) : ours;
    return theirs.length && !text_equal(ours, theirs);
}

/* Whether both have the timestamp or the bracket that stands before the sample's first name. */
static bool begins_alike(Text sample, Text line) {
    for (Text rest = sample; text_take_while(&rest, char_is_not_word), rest.length;) {
        Text lead = text_trim_end(text_head(sample, sample.length - rest.length));
        if (!varies(text_take_while(&rest, char_is_word)))
            return lead.length && take_shape(lead, &line);
    }
    return false;
}

static PrefixMatch match(const PrefixSample *kept, Text *line) {
    Text sample = {kept->bytes, kept->length};
    if (!sample.length)
        return PREFIX_ABSENT;
    if (names_another_container(sample, *line))
        return PREFIX_OF_ANOTHER;
    if (take_shape(sample, line))
        return PREFIX_DROPPED;
    return begins_alike(sample, *line) ? PREFIX_OF_ANOTHER : PREFIX_ABSENT;
}

void prefix_learn(Prefix *prefix, Text sample) {
    Text rest = sample;
    if (!sample.length || match(&prefix->proven, &rest) != PREFIX_DROPPED)
        prefix->proven.length = 0;
    /* The stump of an overwritten line can end in mid-word; a prefix does not. */
    bool usable = sample.length && sample.length <= PREFIX_LIMIT &&
                  !char_is_word(sample.data[sample.length - 1]);
    prefix->fresh.length = usable ? sample.length : 0;
    if (usable)
        memcpy(prefix->fresh.bytes, sample.data, sample.length);
    prefix->in_use = usable || prefix->proven.length;
}

PrefixMatch prefix_drop(Prefix *prefix, Text *line) {
    if (!line->length)
        return PREFIX_ABSENT;
    PrefixMatch result = match(&prefix->fresh, line);
    if (result == PREFIX_DROPPED)
        prefix->proven = prefix->fresh;
    else if (prefix->proven.length)
        result = match(&prefix->proven, line);
    if (result != PREFIX_OF_ANOTHER)
        prefix->fresh.length = 0;
    prefix->in_use = prefix->fresh.length || prefix->proven.length;
    return result;
}

bool prefix_opens_json_string(Text prefix) {
    size_t opening = TEXT_NOT_FOUND;
    for (size_t i = 0; i < prefix.length; i++) {
        if (prefix.data[i] == '\\')
            i++;
        else if (prefix.data[i] == '"')
            opening = opening == TEXT_NOT_FOUND ? i : TEXT_NOT_FOUND;
    }
    Text before = text_trim_end(text_head(prefix, opening));
    return opening != TEXT_NOT_FOUND && text_take_end(&before, ":") &&
           text_ends(text_trim_end(before), "\"");
}
