#include "regexps/parts/characters.h"

#include "base/utf8.h"

#define NO_CHARACTER UINT32_MAX

enum { CLASS_DEPTH_MOST = 32 };

/* One character, or a class such as \d. */
typedef struct {
    uint32_t character; /* NO_CHARACTER for a class */
    CodeSet class;      /* in both cases already, if the flags ask for that */
} Member;

static Member single(uint64_t character) {
    return (Member){(uint32_t)character};
}

static CodeSet as_flags_read(PatternReader *reader, CodeSet set) {
    return reader->flags.ignores_case
               ? unicode_both_cases(&reader->unicode, set, reader->flags.is_unicode)
               : set;
}

static bool take_digits(Text *rest, size_t count, uint64_t *value) {
    Text digits = text_head(*rest, count);
    if (digits.length < count || !text_take_hex(&digits, value) || digits.length)
        return false;
    *rest = text_from(*rest, count);
    return true;
}

static uint64_t take_octal(PatternReader *reader) {
    uint64_t value = 0;
    for (size_t i = 0; i < 3 && value < 040 && reader_sees(reader, "01234567"); i++)
        value = value * 8 + utf8_take(&reader->rest) - '0';
    return value;
}

static Member take_literal(PatternReader *reader) {
    uint32_t character = reader->waiting_trail ? reader->waiting_trail : utf8_take(&reader->rest);
    reader->waiting_trail = 0;
    if (character == UTF8_INVALID)
        return single(UTF8_REPLACEMENT);
    if (character <= CODE_UNIT_LAST || reader->flags.is_unicode)
        return single(character);
    reader->waiting_trail = code_trail(character);
    return single(code_lead(character));
}

static Member take_class_escape(PatternReader *reader, uint32_t start) {
    char letter = (char)utf8_take(&reader->rest), small = (char)(letter | 0x20);
    CodeSet set = code_set_named(small);
    if (small == 'p') {
        if (!text_take(&reader->rest, "{") || !text_contains(reader->rest, "}"))
            reader_fail(reader, start, "\\p needs a property in braces");
        set = unicode_property(&reader->unicode, text_take_field(&reader->rest, "}"));
    }
    /* Under the flags u and i, \P{Ll} means both cases of whatever is no small letter. */
    if (letter == 'P' && !reader->flags.has_set_notation)
        return (Member){NO_CHARACTER, as_flags_read(reader, code_set_inverse(set, reader->arena))};
    if (small == 'p' || small == 'w')
        set = as_flags_read(reader, set);
    return (Member){NO_CHARACTER, letter == small ? set : code_set_inverse(set, reader->arena)};
}

/* \x41, \u0041 or \u{41}, after the backslash. With the flag u, a pair of surrogates is one. */
static bool take_code(PatternReader *reader, uint64_t *code) {
    Text rest = reader->rest;
    bool is_code = false;
    if (reader->flags.is_unicode && text_take(&rest, "u{"))
        is_code = text_take_hex(&rest, code) && *code <= CODE_POINT_LAST && text_take(&rest, "}");
    else if (text_take(&rest, "u"))
        is_code = take_digits(&rest, 4, code);
    else if (text_take(&rest, "x"))
        is_code = take_digits(&rest, 2, code);
    if (!is_code)
        return false;
    reader->rest = rest;
    uint64_t trail;
    if (reader->flags.is_unicode && code_is_lead((uint32_t)*code) && text_take(&rest, "\\u") &&
        take_digits(&rest, 4, &trail) && code_is_trail((uint32_t)trail)) {
        *code = code_of_pair((uint32_t)*code, (uint32_t)trail);
        reader->rest = rest;
    }
    return true;
}

/* \cJ, after the backslash. Without its letter, the backslash stands for itself. */
static Member take_control(PatternReader *reader, bool in_class, uint32_t start) {
    Text after = text_from(reader->rest, 1);
    bool is_lenient = in_class && !reader->flags.is_unicode;
    if (after.length && (is_lenient ? char_is_word : char_is_letter)(after.data[0])) {
        reader->rest = text_from(after, 1);
        return single((uint64_t)after.data[0] % 32);
    }
    if (reader->flags.is_unicode)
        reader_fail(reader, start, "\\c needs a letter");
    return single('\\');
}

static bool is_strict_escape(const PatternReader *reader, bool in_class) {
    if (reader_sees(reader, "0"))
        return reader->rest.length == 1 || !char_is_digit(reader->rest.data[1]);
    if (in_class && reader_sees(reader, reader->flags.has_set_notation ? "-&!#%,:;<=>@`~" : "-"))
        return true;
    return reader_sees(reader, "^$\\.*+?()[]{}|/");
}

static Member take_member(PatternReader *reader, bool in_class) {
    static const char controls[] = "btnvfr";
    uint32_t start = reader_offset(reader);
    uint64_t code;
    if (reader->waiting_trail || !text_take(&reader->rest, "\\"))
        return take_literal(reader);
    if (!reader->rest.length) {
        reader_fail(reader, start, "nothing follows this backslash");
        return single('\\');
    }
    if (reader_sees(reader, reader->flags.is_unicode ? "dDsSwWpP" : "dDsSwW"))
        return take_class_escape(reader, start);
    if (reader_sees(reader, controls))
        return single('\b' +
                      (uint64_t)(strchr(controls, (int)utf8_take(&reader->rest)) - controls));
    if (take_code(reader, &code))
        return single(code);
    if (reader_sees(reader, "c"))
        return take_control(reader, in_class, start);
    if (reader->flags.is_unicode && !is_strict_escape(reader, in_class))
        reader_fail(reader, start, "the flags u and v do not allow this escape");
    return reader_sees(reader, "01234567") ? single(take_octal(reader)) : take_literal(reader);
}

/* A class in the making. Its plain characters get their other case at the end, all at once. */
typedef struct {
    CodeRanges characters, classes;
} OpenClass;

static void add_member(OpenClass *class, Member member) {
    if (member.character == NO_CHARACTER)
        code_ranges_add(&class->classes, member.class);
    else
        ARRAY_PUSH(class->characters, (CodeRange){member.character, member.character});
}

static bool sees_range(const PatternReader *reader) {
    bool is_subtraction = reader->flags.has_set_notation && text_starts(reader->rest, "--");
    return reader_sees(reader, "-") && reader->rest.length > 1 && reader->rest.data[1] != ']' &&
           !is_subtraction;
}

static void take_member_or_range(PatternReader *reader, OpenClass *class) {
    uint32_t start = reader_offset(reader);
    Member first = take_member(reader, true);
    add_member(class, first);
    if (!sees_range(reader))
        return;
    text_take(&reader->rest, "-");
    Member last = take_member(reader, true);
    add_member(class, last);
    if (first.character == NO_CHARACTER || last.character == NO_CHARACTER) {
        add_member(class, single('-'));
        if (reader->flags.is_unicode)
            reader_fail(reader, start, "a range cannot begin or end with a class");
    } else if (first.character > last.character) {
        reader_fail(reader, start, "this range ends before it begins");
    } else {
        ARRAY_PUSH(class->characters, (CodeRange){first.character, last.character});
    }
}

static CodeSet take_class(PatternReader *reader, size_t depth);

static bool sees_operator(const PatternReader *reader) {
    return reader->flags.has_set_notation &&
           (text_starts(reader->rest, "--") || text_starts(reader->rest, "&&"));
}

/* Up to the closing bracket, or to an operator of the flag v. */
static CodeSet take_union(PatternReader *reader, size_t depth) {
    OpenClass class = {0};
    while (reader_goes_on(reader) && !reader_sees(reader, "]") && !sees_operator(reader)) {
        if (reader->flags.has_set_notation && reader_sees(reader, "[")) {
            code_ranges_add(&class.classes, take_class(reader, depth + 1));
        } else if (reader->flags.has_set_notation && text_take(&reader->rest, "\\q{")) {
            text_take_field(&reader->rest, "}");
            reader->has_strings = true;
        } else {
            take_member_or_range(reader, &class);
        }
    }
    code_ranges_add(&class.classes,
                    as_flags_read(reader, code_set_make(&class.characters, reader->arena)));
    return code_set_make(&class.classes, reader->arena);
}

static CodeSet take_class(PatternReader *reader, size_t depth) {
    uint32_t start = reader_offset(reader);
    if (depth > CLASS_DEPTH_MOST)
        reader_fail(reader, start, "the classes are nested too deeply");
    text_take(&reader->rest, "[");
    bool is_negated = text_take(&reader->rest, "^");
    CodeSet set = take_union(reader, depth);
    while (!reader->error && sees_operator(reader)) {
        bool subtracts = reader_sees(reader, "-");
        reader->rest = text_from(reader->rest, 2);
        CodeSet operand = take_union(reader, depth);
        set = code_set_without(set, subtracts ? operand : code_set_inverse(operand, reader->arena),
                               reader->arena);
    }
    if (!text_take(&reader->rest, "]"))
        reader_fail(reader, start, "this class is not closed");
    return is_negated ? code_set_inverse(set, reader->arena) : set;
}

void reader_take_character(PatternReader *reader, SyntaxNode *node) {
    bool is_dot = reader_sees(reader, ".");
    bool is_negated = reader_sees(reader, "[") && text_starts(reader->rest, "[^");
    if (is_dot) {
        text_take(&reader->rest, ".");
        CodeSet unmatched = reader->flags.dot_matches_all ? (CodeSet){0} : code_set_named('n');
        node->codes = code_set_inverse(unmatched, reader->arena);
    } else if (reader_sees(reader, "[")) {
        node->codes = take_class(reader, 0);
    } else {
        Member member = take_member(reader, false);
        node->is_literal = member.character != NO_CHARACTER;
        node->codes = member.class;
        if (node->is_literal)
            node->codes = as_flags_read(
                reader, code_set_between(member.character, member.character, reader->arena));
    }
    node->usual = code_set_ascii(node->codes);
    node->widest = is_negated ? node->usual : char_set_folded(node->usual);
    if (is_dot)
        node->widest = CHARS_ALL;
}
