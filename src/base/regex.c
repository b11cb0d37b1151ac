#include "base/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum { MATCH_LIMIT = 1000 * 1000, HEAP_LIMIT_KIB = 64 * 1024, JIT_STACK_MOST = 4 << 20 };

struct Regex {
    pcre2_code *code;
    pcre2_match_data *match;
    pcre2_match_context *limits;
    pcre2_jit_stack *stack;
};

/* The letter of an escape such as \S is syntax, not a capital. */
static bool holds_capital(Text pattern, RegexSyntax syntax) {
    for (size_t i = 0; i < pattern.length; i++) {
        if (pattern.data[i] == '\\' && syntax == REGEX_PATTERN)
            i++;
        else if (pattern.data[i] >= 'A' && pattern.data[i] <= 'Z')
            return true;
    }
    return false;
}

static pcre2_code *compile(Text pattern, uint32_t options, int *code) {
    PCRE2_SIZE offset;
    return pcre2_compile((PCRE2_SPTR)(pattern.length ? pattern.data : ""), pattern.length, options,
                         code, &offset, NULL);
}

Regex *regex_compile(Text pattern, RegexSyntax syntax, Error *error) {
    uint32_t options = holds_capital(pattern, syntax) ? 0 : PCRE2_CASELESS;
    if (syntax == REGEX_LITERAL)
        options |= PCRE2_LITERAL;
    int code;
    pcre2_code *compiled = compile(pattern, options | PCRE2_UTF | PCRE2_MATCH_INVALID_UTF, &code);
    if (!compiled && code < 0) /* the pattern itself is not UTF-8: match bytes */
        compiled = compile(pattern, options, &code);
    if (!compiled) {
        PCRE2_UCHAR cause[160];
        pcre2_get_error_message(code, cause, sizeof cause);
        error_set(error,
                  "bad regex '%.*s': %s; for plain text, quote the whole term or begin the regex "
                  "with \\Q",
                  TEXT_ARGS(text_head(pattern, 100)), (const char *)cause);
        return NULL;
    }
    Regex *regex = MEMORY_NEW(Regex, 1);
    regex->code = compiled;
    regex->match = memory_required(pcre2_match_data_create(1, NULL));
    regex->limits = memory_required(pcre2_match_context_create(NULL));
    pcre2_set_match_limit(regex->limits, MATCH_LIMIT);
    pcre2_set_heap_limit(regex->limits, HEAP_LIMIT_KIB);
    if (pcre2_jit_compile(compiled, PCRE2_JIT_COMPLETE) == 0) {
        regex->stack = pcre2_jit_stack_create(32 << 10, JIT_STACK_MOST, NULL);
        pcre2_jit_stack_assign(regex->limits, NULL, regex->stack);
    }
    return regex;
}

static RegexResult match_from(Regex *regex, Text subject, size_t from) {
    int found = pcre2_match(regex->code, (PCRE2_SPTR)(subject.length ? subject.data : ""),
                            subject.length, from, 0, regex->match, regex->limits);
    if (found >= 0)
        return REGEX_MATCH;
    return found == PCRE2_ERROR_NOMATCH ? REGEX_NO_MATCH : REGEX_GAVE_UP;
}

RegexResult regex_match(Regex *regex, Text subject) {
    return match_from(regex, subject, 0);
}

Text regex_find(Regex *regex, Text subject, size_t from) {
    if (match_from(regex, subject, from) != REGEX_MATCH)
        return (Text){0};
    const PCRE2_SIZE *ends = pcre2_get_ovector_pointer(regex->match);
    return text_from(text_head(subject, ends[1]), ends[0]);
}

void regex_free(Regex *regex) {
    if (!regex)
        return;
    pcre2_jit_stack_free(regex->stack);
    pcre2_match_context_free(regex->limits);
    pcre2_match_data_free(regex->match);
    pcre2_code_free(regex->code);
    free(regex);
}
