#include "regexps/views/disassembly.h"

#include "regexps/analysis/operands.h"
#include "regexps/parts/pattern_map.h"

#include <inttypes.h>

enum { MASKED_MEMBERS_MOST = 8 };

/* `special` are the characters that need a backslash here. */
static void add_character(Buffer *out, uint64_t character, const char *special) {
    if (character >= '\t' && character <= '\r')
        buffer_printf(out, "\\%c", "tnvfr"[character - '\t']);
    else if (character < ' ' || character > '~')
        buffer_printf(out, character > 0xff ? "\\u%04" PRIx64 : "\\x%02" PRIx64, character);
    else
        buffer_printf(out, "%s%c", strchr(special, (int)character) ? "\\" : "", (int)character);
}

static void add_range(Buffer *out, uint64_t first, uint64_t last) {
    add_character(out, first, "\\]^-");
    buffer_add_string(out, last > first + 1 ? "-" : "");
    if (last > first)
        add_character(out, last, "\\]^-");
}

static int member_count(CharSet set) {
    return __builtin_popcountll(set[0]) + __builtin_popcountll(set[1]);
}

static void add_class(Buffer *out, CharSet set) {
    bool is_negated = member_count(set) > CHAR_SET_SIZE * 3 / 4;
    set = is_negated ? ~set : set;
    buffer_add_string(out, is_negated ? "[^" : "[");
    for (uint32_t c = 0; c < CHAR_SET_SIZE; c++) {
        uint32_t first = c;
        while (char_set_has(set, first) && char_set_has(set, c + 1))
            c++;
        if (char_set_has(set, first))
            add_range(out, first, c);
    }
    buffer_add_char(out, ']');
}

/* A comparison with one character or with several, perhaps under a mask. */
static void add_compared(Buffer *out, Study *study, InstructionId id, Operand operand) {
    uint32_t count = instruction_part(study, id)->tested,
             bits = pattern_map(study, study_instruction(study, id)->variant)->character_bits;
    uint64_t value = (uint64_t)operand_number(operand);
    if (count > 1) {
        buffer_add_char(out, '"');
        for (uint32_t i = 0; i < count; i++)
            add_character(out, value >> i * bits & ((UINT64_C(1) << bits) - 1), "\\\"");
        buffer_add_char(out, '"');
    } else if (operand_is_character(operand)) {
        buffer_add_char(out, '\'');
        add_character(out, value, "\\'");
        buffer_add_char(out, '\'');
    } else {
        buffer_printf(out, "0x%" PRIx64, value);
    }
}

/* A mask that leaves a few characters is a class. */
static bool add_masked_class(Buffer *out, Operand character, Text *rest) {
    Text after = *rest;
    Operand mask;
    if (!operand_take(&after, &mask) || !text_is(mask.name, "mask") ||
        operand_number(mask) < CHAR_SET_SIZE)
        return false;
    CharSet set = CHARS_NONE;
    for (uint32_t c = 0; c < CHAR_SET_SIZE; c++)
        if ((c & operand_number(mask)) == operand_number(character))
            set |= char_set_of(c);
    if (char_set_is_empty(set) || member_count(set) > MASKED_MEMBERS_MOST ||
        !(operand_number(mask) & CHAR_SET_SIZE))
        return false;
    add_class(out, set);
    *rest = after;
    return true;
}

static bool add_characters(Buffer *out, Study *study, InstructionId id, Operand operand,
                           Text *rest) {
    Operand last;
    char letter = operand_class(operand);
    if (text_is(operand.name, "from") && operand_take(rest, &last)) {
        buffer_add_char(out, '[');
        add_range(out, (uint64_t)operand_number(operand), (uint64_t)operand_number(last));
        buffer_add_char(out, ']');
    } else if (text_is(operand.name, "table") || (letter | 0x20) == 'n') {
        add_class(out, operand_table(operand));
    } else if (letter) {
        buffer_printf(out, "\\%c", letter);
    } else if (!operand_is_character(operand) && !text_is(operand.name, "characters")) {
        return false;
    } else if (instruction_part(study, id)->tested != 1 || !add_masked_class(out, operand, rest)) {
        add_compared(out, study, id, operand);
    }
    return true;
}

static void add_operand(Buffer *out, Study *study, InstructionId id, Operand operand, Text *rest) {
    Text name = operand.name;
    int64_t number = operand_number(operand);
    if (operand_is_label(operand))
        buffer_printf(out, "%s→ 0x%" PRIx64,
                      text_is(name, "on_failure") || text_is(name, "on_no_match") ? "else " : "",
                      (uint64_t)number);
    else if (text_is(name, "cp_offset") || text_is(name, "by"))
        buffer_printf(out, "%+" PRId64, number);
    else if (text_is(name, "advance_by"))
        buffer_printf(out, "by %" PRId64, number);
    else if (text_contains(name, "register") || text_is(name, "start_reg"))
        buffer_printf(out, "%sr%" PRId64, text_starts(name, "to_") ? "to " : "", number);
    else if (text_is(name, "comparand") || text_is(name, "value") || text_is(name, "return_code"))
        buffer_printf(out, "%" PRId64, number);
    else if (text_is(name, "mask"))
        buffer_printf(out, "&0x%" PRIx64, (uint64_t)number);
    else if (!add_characters(out, study, id, operand, rest))
        buffer_printf(out, "%.*s: %.*s", TEXT_ARGS(name), TEXT_ARGS(operand.value));
}

void disassembly_add(Buffer *out, Study *study, InstructionId id) {
    buffer_add(out, instruction_opcode(study, id));
    Text rest = instruction_operands(study, id);
    for (Operand operand; operand_take(&rest, &operand);) {
        if (text_is(operand.value, "NoCheck") ||
            (text_is(operand.name, "return_code") && !operand_number(operand)))
            continue;
        buffer_add_char(out, ' ');
        add_operand(out, study, id, operand, &rest);
    }
    buffer_add_string(out, rest.length ? " " : "");
    buffer_add(out, rest);
}

static void add_brief(Buffer *out, Text opcode) {
    static const char *const words[][2] = {
        {"CurrentCharacter", ""},
        {"CurrentChars", ""},
        {"CurrentPosition", "Pos"},
        {"Character", "Char"},
        {"Register", "Reg"},
        {"Advance", "Adv"},
        {"CpAnd", ""},
        {"Unchecked", "U"},
        {"SpecialClassRanges", "Class"},
        {"FixedLength", ""},
        {"After", ""},
        {"Position", "Pos"},
        {"StackPointer", "Sp"},
    };
    while (opcode.length) {
        size_t i = 0;
        while (i < COUNT_OF(words) && !text_take(&opcode, words[i][0]))
            i++;
        buffer_add(out, i < COUNT_OF(words) ? text_of(words[i][1]) : text_head(opcode, 1));
        opcode = text_from(opcode, i == COUNT_OF(words));
    }
}

void disassembly_add_sequence(Buffer *out, Text name, bool brief) {
    for (const char *arrow = ""; name.length; arrow = " → ") {
        buffer_add_string(out, arrow);
        (brief ? add_brief : buffer_add)(out, text_take_field(&name, " --> "));
    }
}
