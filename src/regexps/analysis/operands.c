#include "regexps/analysis/operands.h"

Text instruction_opcode(const Study *study, InstructionId id) {
    return run_text(study->run, study_instruction(study, id)->opcode);
}

Text instruction_operands(const Study *study, InstructionId id) {
    Text text = run_text(study->run, study_instruction(study, id)->text);
    text_take_while(&text, char_is_word);
    text_take(&text, ",");
    return text_trim(text);
}

bool operand_take(Text *operands, Operand *operand) {
    Text rest = *operands;
    operand->name = text_take_while(&rest, char_is_word);
    if (!text_take(&rest, ": "))
        return false;
    operand->value = text_take_field(&rest, ", ");
    *operands = rest;
    return true;
}

Operand operand_named(Text operands, const char *name) {
    for (Operand operand; operand_take(&operands, &operand);)
        if (text_is(operand.name, name))
            return operand;
    return (Operand){0};
}

bool operand_is_label(Operand operand) {
    return text_starts(operand.name, "on_") || text_is(operand.name, "label") ||
           text_starts(operand.name, "fallthrough");
}

bool operand_is_character(Operand operand) {
    static const char *const names[] = {"character", "char1", "char2", "from", "to", "limit"};
    return text_is_among(operand.name, names, COUNT_OF(names));
}

int64_t operand_number(Operand operand) {
    Text digits = operand.value;
    if (digits.length == 1 && operand_is_character(operand))
        return (unsigned char)digits.data[0];
    uint64_t value = 0;
    if (text_take(&digits, "\\x") || text_take(&digits, "\\u"))
        text_take(&digits, "{");
    return text_take_hex(&digits, &value) ? (int64_t)value : 0;
}

char operand_class(Operand operand) {
    static const struct {
        const char *name;
        char letter;
    } classes[] = {{"Digit", 'd'}, {"Whitespace", 's'}, {"Word", 'w'}, {"LineTerminator", 'n'}};
    bool is_negated = text_take(&operand.value, "Not");
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        if (text_is(operand.value, classes[i].name))
            return (char)(classes[i].letter - (is_negated ? 'a' - 'A' : 0));
    return 0;
}

CharSet operand_table(Operand operand) {
    if (operand_class(operand))
        return char_set_named(operand_class(operand));
    CharSet set = CHARS_NONE;
    for (size_t byte = 0; byte < CHAR_SET_SIZE / 8; byte++) {
        Text digits = text_head(text_from(operand.value, 2 * byte), 2);
        uint64_t bits;
        if (text_take_hex(&digits, &bits))
            set[byte / 8] |= bits << byte % 8 * 8;
    }
    return set;
}

InstructionId instruction_at_label(const Study *study, InstructionId from, Operand label) {
    const uint32_t place[] = {study_instruction(study, from)->variant,
                              (uint32_t)operand_number(label)};
    return KEYSET_FIND(&run_regexps(study->run)->places, place);
}

size_t instruction_labels(const Study *study, InstructionId id,
                          InstructionId targets[static LABELS_MOST]) {
    size_t count = 0;
    Operand operand;
    for (Text rest = instruction_operands(study, id);
         count < LABELS_MOST && operand_take(&rest, &operand);) {
        targets[count] =
            operand_is_label(operand) ? instruction_at_label(study, id, operand) : NO_ID;
        count += targets[count] != NO_ID;
    }
    return count;
}

/* Without a listing, the next instruction that is known may still be a jump's target. */
bool instruction_falls_to(Study *study, InstructionId from, InstructionId to) {
    const uint32_t *positions = regexp_profile(study)->positions;
    if (positions[to] != positions[from] + 1 ||
        study_instruction(study, from)->role == OPCODE_BACKTRACK)
        return false;
    InstructionId labels[LABELS_MOST];
    size_t count = text_starts(instruction_opcode(study, from), "Push")
                       ? 0
                       : instruction_labels(study, from, labels);
    for (size_t i = 0; i < count; i++)
        if (labels[i] == to)
            return false;
    return true;
}
