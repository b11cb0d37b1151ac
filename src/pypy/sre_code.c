#include "pypy/sre_code.h"

#include "base/memory.h"

/* PyPy prints fewer. The bound also limits how deep the decoder recurses. */
enum { WORDS_MOST = 64 };

typedef enum {
    OP_UNKNOWN,
    OP_FAILURE,
    OP_SUCCESS,
    OP_ANY,
    OP_ASSERT,
    OP_ASSERT_NOT,
    OP_AT,
    OP_BRANCH,
    OP_CATEGORY,
    OP_CHARSET,
    OP_GROUPREF,
    OP_IN,
    OP_INFO,
    OP_LITERAL,
    OP_MARK,
    OP_MIN_UNTIL,
    OP_NOT_LITERAL,
    OP_NEGATE,
    OP_RANGE,
    OP_REPEAT,
    OP_REPEAT_ONE,
    OP_MIN_REPEAT_ONE,
    OP_POSSESSIVE_REPEAT,
    OP_POSSESSIVE_REPEAT_ONE,
    OP_ATOMIC_GROUP,
} Op;

/* Python renumbered the opcodes in 3.7 and in 3.11. */
typedef enum { SINCE_2_7, SINCE_3_7, SINCE_3_11, NUMBERINGS } Numbering;

enum { ABSENT = -1 };

static const struct {
    int8_t numbers[NUMBERINGS];
    Op op;
    bool ignores_case;
} opcodes[] = {
    {{0, 0, 0}, OP_FAILURE},
    {{1, 1, 1}, OP_SUCCESS},
    {{2, 2, 2}, OP_ANY},
    {{3, 3, 3}, OP_ANY},
    {{4, 4, 4}, OP_ASSERT},
    {{5, 5, 5}, OP_ASSERT_NOT},
    {{6, 6, 6}, OP_AT},
    {{7, 7, 7}, OP_BRANCH},
    {{9, 9, 8}, OP_CATEGORY},
    {{10, 10, 9}, OP_CHARSET},
    {{12, 12, 11}, OP_GROUPREF},
    {{15, 14, 13}, OP_IN},
    {{17, 15, 14}, OP_INFO},
    {{19, 17, 16}, OP_LITERAL},
    {{21, 18, 17}, OP_MARK},
    {{23, 20, 19}, OP_MIN_UNTIL},
    {{24, 21, 20}, OP_NOT_LITERAL},
    {{26, 22, 21}, OP_NEGATE},
    {{27, 23, 22}, OP_RANGE},
    {{28, 24, 23}, OP_REPEAT},
    {{29, 25, 24}, OP_REPEAT_ONE},
    {{31, 27, 26}, OP_MIN_REPEAT_ONE},
    {{ABSENT, ABSENT, 27}, OP_ATOMIC_GROUP},
    {{ABSENT, ABSENT, 28}, OP_POSSESSIVE_REPEAT},
    {{ABSENT, ABSENT, 29}, OP_POSSESSIVE_REPEAT_ONE},
    {{14, 28, 30}, OP_GROUPREF, true},
    {{16, 29, 31}, OP_IN, true},
    {{20, 30, 32}, OP_LITERAL, true},
    {{25, 31, 33}, OP_NOT_LITERAL, true},
    {{ABSENT, 32, 34}, OP_GROUPREF, true},
    {{ABSENT, 33, 35}, OP_IN, true},
    {{ABSENT, 34, 36}, OP_LITERAL, true},
    {{ABSENT, 35, 37}, OP_NOT_LITERAL, true},
    {{ABSENT, 36, 38}, OP_GROUPREF, true},
    {{ABSENT, 37, 39}, OP_IN, true},
    {{ABSENT, 38, 40}, OP_LITERAL, true},
    {{ABSENT, 39, 41}, OP_NOT_LITERAL, true},
    {{32, 40, 42}, OP_RANGE, true},
};

typedef struct {
    uint32_t words[WORDS_MOST];
    uint64_t count, next;
    Numbering numbering;
    bool stopped; /* at the end of what was logged, or at what is not understood */
    bool ignores_case;
} Decoder;

/* How tightly a piece of pattern holds together. */
typedef enum { SHAPE_ATOM, SHAPE_SEQUENCE, SHAPE_ALTERNATIVES } Shape;

static Shape add_sequence(Decoder *decoder, uint64_t end, Buffer *out);

/* Inside a trace the commas are dots. A number that no separator follows may have been cut. */
static bool parse_list(Text list, Decoder *decoder) {
    bool is_whole = text_take_end(&list, "]");
    if (!text_take(&list, "[") || (!is_whole && !text_take_end(&list, "...")))
        return false;
    for (uint64_t word; list.length && decoder->count < WORDS_MOST;) {
        if (!text_take_decimal(&list, &word) || word > UINT32_MAX)
            return false;
        if (text_take(&list, ",") || text_take(&list, ".") || is_whole)
            decoder->words[decoder->count++] = (uint32_t)word;
        text_take(&list, " ");
    }
    return decoder->count > 0;
}

/* 0 once it has stopped. */
static uint32_t take(Decoder *decoder) {
    decoder->stopped |= decoder->next >= decoder->count;
    return decoder->stopped ? 0 : decoder->words[decoder->next++];
}

/* A skip counts from its own word. */
static uint64_t take_skip(Decoder *decoder) {
    uint64_t at = decoder->next;
    return at + take(decoder);
}

static void go_to(Decoder *decoder, uint64_t word) {
    decoder->stopped |= word < decoder->next;
    decoder->next = word;
}

static Op op_at(Decoder *decoder, uint64_t word) {
    for (size_t i = 0; word < decoder->count && i < COUNT_OF(opcodes); i++) {
        if (opcodes[i].numbers[decoder->numbering] == (int64_t)decoder->words[word]) {
            decoder->ignores_case |= opcodes[i].ignores_case;
            return opcodes[i].op;
        }
    }
    return OP_UNKNOWN;
}

static Op take_op(Decoder *decoder) {
    Op op = decoder->stopped ? OP_UNKNOWN : op_at(decoder, decoder->next++);
    decoder->stopped |= op == OP_UNKNOWN;
    return op;
}

static void add_unless_stopped(const Decoder *decoder, const char *string, Buffer *out) {
    if (!decoder->stopped)
        buffer_add_string(out, string);
}

#define SPECIAL "\\.^$*+?{}[]()|"
#define SPECIAL_IN_SET "\\^-[]"

static void add_character(uint32_t c, const char *special, Buffer *out) {
    if (c >= '\t' && c <= '\r')
        buffer_printf(out, "\\%c", "tnvfr"[c - '\t']);
    else if (c > UINT16_MAX)
        buffer_printf(out, "\\U%08x", c);
    else if (c > UINT8_MAX)
        buffer_printf(out, "\\u%04x", c);
    else if (c < ' ' || c > '~')
        buffer_printf(out, "\\x%02x", c);
    else
        buffer_printf(out, "%s%c", strchr(special, (int)c) ? "\\" : "", (int)c);
}

static void take_character(Decoder *decoder, const char *special, Buffer *out) {
    uint32_t c = take(decoder);
    if (!decoder->stopped)
        add_character(c, special, out);
}

static void take_name(Decoder *decoder, const char *const *names, size_t count, Buffer *out) {
    uint32_t number = take(decoder);
    decoder->stopped |= number >= count;
    if (!decoder->stopped)
        buffer_add_string(out, names[number]);
}

static void take_category(Decoder *decoder, Buffer *out) {
    static const char *const names[] = {"\\d", "\\D",    "\\s", "\\S", "\\w", "\\W",
                                        "\\n", "[^\\n]", "\\w", "\\W", "\\d", "\\D",
                                        "\\s", "\\S",    "\\w", "\\W", "\\n", "[^\\n]"};
    take_name(decoder, names, COUNT_OF(names), out);
}

static void take_anchor(Decoder *decoder, Buffer *out) {
    static const char *const names[] = {"^", "^",   "\\A", "\\b", "\\B", "$",
                                        "$", "\\Z", "\\b", "\\B", "\\b", "\\B"};
    take_name(decoder, names, COUNT_OF(names), out);
}

/* One bit for each of the first 256 characters. */
static void take_bitmap(Decoder *decoder, Buffer *out) {
    enum { WORD_BITS = 32, CHARACTERS = 256 };
    bool has[CHARACTERS + 1] = {0};
    for (uint32_t first = 0; first < CHARACTERS; first += WORD_BITS) {
        uint32_t word = take(decoder);
        for (uint32_t bit = 0; bit < WORD_BITS; bit++)
            has[first + bit] = word >> bit & 1;
    }
    for (uint32_t c = 0; c < CHARACTERS; c++) {
        bool is_inside_range = c && has[c - 1] && has[c + 1];
        if (has[c] && !is_inside_range)
            add_character(c, SPECIAL_IN_SET, out);
        else if (has[c] && (c < 2 || !has[c - 2]))
            buffer_add_char(out, '-');
    }
}

static void add_set(Decoder *decoder, Buffer *out) {
    if (op_at(decoder, decoder->next) == OP_CATEGORY &&
        op_at(decoder, decoder->next + 2) == OP_FAILURE) {
        take_op(decoder);
        take_category(decoder, out);
        return;
    }
    add_unless_stopped(decoder, "[", out);
    for (Op op = take_op(decoder); op != OP_FAILURE && !decoder->stopped; op = take_op(decoder)) {
        switch (op) {
        case OP_NEGATE: buffer_add_char(out, '^'); break;
        case OP_LITERAL: take_character(decoder, SPECIAL_IN_SET, out); break;
        case OP_CATEGORY: take_category(decoder, out); break;
        case OP_CHARSET: take_bitmap(decoder, out); break;
        case OP_RANGE:
            take_character(decoder, SPECIAL_IN_SET, out);
            add_unless_stopped(decoder, "-", out);
            take_character(decoder, SPECIAL_IN_SET, out);
            break;
        default: decoder->stopped = true;
        }
    }
    add_unless_stopped(decoder, "]", out);
}

static void add_piece(const Decoder *decoder, const Buffer *piece, bool in_group, Buffer *out) {
    buffer_add_string(out, in_group ? "(?:" : "");
    buffer_add(out, buffer_text(piece));
    add_unless_stopped(decoder, in_group ? ")" : "", out);
}

static void add_quantifier(uint32_t least, uint32_t most, Buffer *out) {
    bool is_unbounded = most == UINT32_MAX;
    if (is_unbounded && least <= 1)
        buffer_add_char(out, least ? '+' : '*');
    else if (is_unbounded)
        buffer_printf(out, "{%u,}", least);
    else if (!least && most == 1)
        buffer_add_char(out, '?');
    else if (least == most)
        buffer_printf(out, "{%u}", least);
    else
        buffer_printf(out, "{%u,%u}", least, most);
}

/* A repeat of one character ends in SUCCESS. Another is followed by an opcode that says whether it
 * is greedy. */
static void add_repeat(Decoder *decoder, Op op, Buffer *out) {
    uint64_t end = take_skip(decoder);
    uint32_t least = take(decoder), most = take(decoder);
    bool has_until = op == OP_REPEAT || op == OP_POSSESSIVE_REPEAT;
    Buffer body = {0};
    Shape shape = add_sequence(decoder, has_until ? end : end - 1, &body);
    add_piece(decoder, &body, has_until && body.length && shape != SHAPE_ATOM, out);
    buffer_free(&body);
    go_to(decoder, end + has_until);
    if (decoder->stopped)
        return;
    add_quantifier(least, most, out);
    if (op == OP_MIN_REPEAT_ONE || (op == OP_REPEAT && op_at(decoder, end) == OP_MIN_UNTIL))
        buffer_add_char(out, '?');
    if (op == OP_POSSESSIVE_REPEAT || op == OP_POSSESSIVE_REPEAT_ONE)
        buffer_add_char(out, '+');
}

/* Each alternative ends in a jump of two words, and the list in a skip of 0. */
static void add_alternatives(Decoder *decoder, Buffer *out) {
    for (const char *separator = "";; separator = "|") {
        uint64_t end = take_skip(decoder);
        if (decoder->stopped || end < decoder->next)
            return;
        buffer_add_string(out, separator);
        add_sequence(decoder, end - 2, out);
        go_to(decoder, end);
    }
}

static void add_subpattern(Decoder *decoder, Op op, Buffer *out) {
    uint64_t end = take_skip(decoder);
    const char *opening = "(?>";
    if (op != OP_ATOMIC_GROUP) {
        static const char *const assertions[2][2] = {{"(?=", "(?<="}, {"(?!", "(?<!"}};
        opening = assertions[op == OP_ASSERT_NOT][take(decoder) > 0];
    }
    add_unless_stopped(decoder, opening, out);
    add_sequence(decoder, end - 1, out);
    add_unless_stopped(decoder, ")", out);
    go_to(decoder, end);
}

static void add_group(Decoder *decoder, uint64_t end, Buffer *out) {
    take(decoder);
    add_unless_stopped(decoder, "(", out);
    add_sequence(decoder, end, out);
    decoder->stopped |= take_op(decoder) != OP_MARK;
    take(decoder);
    add_unless_stopped(decoder, ")", out);
}

static Shape add_item(Decoder *decoder, uint64_t end, Buffer *out) {
    Op op = take_op(decoder);
    uint64_t number;
    switch (op) {
    case OP_LITERAL: take_character(decoder, SPECIAL, out); break;
    case OP_NOT_LITERAL:
        buffer_add_string(out, "[^");
        take_character(decoder, SPECIAL_IN_SET, out);
        add_unless_stopped(decoder, "]", out);
        break;
    case OP_ANY: buffer_add_char(out, '.'); break;
    case OP_AT: take_anchor(decoder, out); break;
    case OP_CATEGORY: take_category(decoder, out); break;
    case OP_FAILURE: buffer_add_string(out, "(?!)"); break;
    case OP_IN:
        number = take_skip(decoder);
        add_set(decoder, out);
        go_to(decoder, number);
        break;
    case OP_MARK: add_group(decoder, end, out); break;
    case OP_GROUPREF:
        number = take(decoder);
        if (!decoder->stopped)
            buffer_printf(out, "\\%u", (unsigned)number + 1);
        break;
    case OP_ASSERT:
    case OP_ASSERT_NOT:
    case OP_ATOMIC_GROUP: add_subpattern(decoder, op, out); break;
    case OP_BRANCH: add_alternatives(decoder, out); return SHAPE_ALTERNATIVES;
    case OP_REPEAT:
    case OP_REPEAT_ONE:
    case OP_MIN_REPEAT_ONE:
    case OP_POSSESSIVE_REPEAT:
    case OP_POSSESSIVE_REPEAT_ONE: add_repeat(decoder, op, out); return SHAPE_SEQUENCE;
    default: decoder->stopped = true;
    }
    return SHAPE_ATOM;
}

/* A mark with an odd number closes a group. */
static bool is_at_end(Decoder *decoder, uint64_t end) {
    Op op = op_at(decoder, decoder->next);
    return decoder->stopped || decoder->next >= end || op == OP_SUCCESS ||
           (op == OP_MARK && decoder->next + 1 < decoder->count &&
            decoder->words[decoder->next + 1] % 2);
}

static Shape add_sequence(Decoder *decoder, uint64_t end, Buffer *out) {
    Shape shape = SHAPE_SEQUENCE;
    for (bool is_first = true; !is_at_end(decoder, end); is_first = false) {
        Buffer item = {0};
        Shape own = add_item(decoder, end, &item);
        bool is_alone = is_first && is_at_end(decoder, end);
        add_piece(decoder, &item, own == SHAPE_ALTERNATIVES && !is_alone, out);
        shape = is_alone ? own : SHAPE_SEQUENCE;
        buffer_free(&item);
    }
    return shape;
}

/* The block before the pattern can hold the text or the set with which a match begins. */
static void add_beginning(Decoder *decoder, Buffer *out) {
    enum { FLAGS = 2, EXTRA = 5, HAS_PREFIX = 1, HAS_SET = 4 };
    decoder->next = EXTRA;
    if (decoder->words[FLAGS] & HAS_PREFIX) {
        uint32_t length = take(decoder);
        take(decoder);
        for (uint32_t i = 0; i < length && !decoder->stopped; i++)
            take_character(decoder, SPECIAL, out);
    } else if (decoder->words[FLAGS] & HAS_SET) {
        add_set(decoder, out);
    }
}

bool sre_code_add_pattern(Buffer *out, Text list) {
    Decoder decoder = {0};
    if (!parse_list(list, &decoder))
        return false;
    /* Since 3.7 every pattern begins with INFO. */
    for (decoder.numbering = SINCE_3_11; decoder.numbering > SINCE_2_7; decoder.numbering--)
        if (op_at(&decoder, 0) == OP_INFO)
            break;
    decoder.ignores_case = false;
    Decoder of_beginning = decoder;
    Buffer beginning = {0}, body = {0};
    if (op_at(&decoder, 0) == OP_INFO) {
        add_beginning(&of_beginning, &beginning);
        take_op(&decoder);
        go_to(&decoder, take_skip(&decoder));
    }
    add_sequence(&decoder, UINT64_MAX, &body);
    bool is_whole = take_op(&decoder) == OP_SUCCESS;
    buffer_printf(out, "/%s%s/%s",
                  buffer_string(is_whole || body.length >= beginning.length ? &body : &beginning),
                  is_whole ? "" : "…", decoder.ignores_case ? "i" : "");
    buffer_free(&beginning);
    buffer_free(&body);
    return true;
}
