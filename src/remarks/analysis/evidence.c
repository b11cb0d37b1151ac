#include "remarks/analysis/evidence.h"

#include "remarks/analysis/calls.h"
#include "remarks/analysis/facts.h"
#include "remarks/analysis/function_sizes.h"
#include "remarks/analysis/loop_text.h"
#include "remarks/analysis/own_code.h"
#include "remarks/analysis/user_place.h"

static Evidence evidence_if(bool holds, EvidenceKind kind) {
    return holds ? (Evidence)kind : 0;
}

static Evidence of_language(const Study *study, RemarkId id) {
    Text file = run_text(study->run, study_remark(study, id)->location.file);
    Language language = language_of_file(file);
    if (language == LANGUAGE_UNKNOWN)
        language = remark_input(study, id)->language;
    bool is_header = text_ends(file, ".h") || text_contains(file, "/c++/");
    return evidence_if(language == LANGUAGE_C || language == LANGUAGE_CXX || is_header,
                       EVIDENCE_C) |
           evidence_if(language == LANGUAGE_RUST, EVIDENCE_RUST) |
           evidence_if(language == LANGUAGE_GO, EVIDENCE_GO);
}

/* None for a name that is not the math library's. */
static Evidence of_math_function(Text name) {
    text_take(&name, "__builtin_");
    if (word_is_among(name, "sqrt sqrtf"))
        return EVIDENCE_SQRT;
    return evidence_if(word_is_among(name, "sin sinf cos cosf exp expf log logf pow powf"),
                       EVIDENCE_MATH);
}

static Evidence of_call(Study *study, RemarkId id) {
    const Argument *callee = remark_argument(study, id, "Callee");
    if (!callee || remark_call_event(study, id) != CALL_REFUSED)
        return 0;
    Evidence math = of_math_function(run_text(study->run, callee->value));
    if (math)
        return math;
    Text name = run_text(study->run, study_remark(study, id)->name);
    bool is_elsewhere = message_is_routine(name);
    return EVIDENCE_CALL |
           evidence_if(is_elsewhere && function_size(study, callee->value), EVIDENCE_OWN_CALL) |
           evidence_if(text_is(name, "TooCostly") || text_contains(name, "limit reached"),
                       EVIDENCE_BIG_CALL);
}

static Evidence of_calls(Study *study, RemarkId near, uint32_t first_line, uint32_t last_line) {
    RemarkList list = remarks_on_lines(study, near, first_line, last_line);
    Evidence found = 0;
    for (size_t i = 0; i < list.count; i++)
        found |= of_call(study, list.ids[i]);
    return found;
}

/* LLVM gives a reason for each call that is in the way, at the call. */
static Evidence of_blamed_calls(Study *study, const LoopVerdict *loop) {
    Evidence found = 0;
    for (size_t i = 0; i < loop->reason_count; i++) {
        const Remark *reason = study_remark(study, loop->reasons[i]);
        if (!text_is(run_text(study->run, reason->name), "CantVectorizeLibcall"))
            continue;
        uint32_t line = reason->location.line;
        RemarkList list = remarks_on_lines(study, loop->reasons[i], line, line);
        Evidence here = 0;
        for (size_t j = 0; j < list.count; j++)
            if (location_equal(study_remark(study, list.ids[j])->location, reason->location))
                here |= of_call(study, list.ids[j]);
        const SourceFile *file = remark_source(study, loop->reasons[i]);
        if (!here && line && line <= file->line_count && reason->location.column) {
            Text code = text_from(file->lines[line - 1], reason->location.column - 1);
            here = of_math_function(code_take_word(&code));
        }
        found |= here ? here : EVIDENCE_CALL;
    }
    return found;
}

static bool is_float_literal(Text word, Text after) {
    return char_is_digit(word.data[0]) && text_starts(after, ".") && !text_starts(after, "..");
}

/* Whether the loop has a floating type or literal, or uses a name declared with such a type. */
static bool uses_floats(const LoopText *loop) {
    static const char types[] = "float double f32 f64";
    Text rest = loop->whole;
    for (Text word; (word = code_take_word(&rest)).length;)
        if (word_is_among(word, types) || is_float_literal(word, rest))
            return true;
    rest = text_from(loop->above, text_find_last(loop->above, "\n}") + 1);
    Buffer name = {0};
    bool found = false;
    for (Text word, last = {0}; !found && (word = code_take_word(&rest)).length;) {
        if (word_is_among(word, "const restrict __restrict __restrict__ mut"))
            continue;
        buffer_set(&name, word_is_among(word, "f32 f64") ? last : word);
        if (word_is_among(last, "float double") || word_is_among(word, "f32 f64"))
            found = name.length && code_has_word(loop->whole, buffer_string(&name));
        last = word;
    }
    buffer_free(&name);
    return found;
}

static bool is_assignment(Text after) {
    after = text_trim(after);
    if (after.length && after.data[0] && strchr("+-*/|&^", after.data[0]))
        after = text_from(after, 1);
    return text_starts(after, "=") && !text_starts(after, "==");
}

static Evidence of_subscripts(Text body) {
    Evidence found = 0;
    size_t depth = 0;
    for (size_t at = 0; at < body.length; at++) {
        Text before = text_head(body, at), after = text_from(body, at + 1);
        if (body.data[at] == '[') {
            text_take_end_while(&before, char_is_word);
            found |=
                EVIDENCE_INDEX | evidence_if(depth++ > 0, EVIDENCE_INDIRECT) |
                evidence_if(text_ends(before, "->") || text_ends(before, "."), EVIDENCE_MEMBER);
        } else if (body.data[at] == ']' && depth) {
            depth--;
            bool is_step = text_starts(after, "++") || text_starts(after, "--");
            found |= evidence_if(is_step || is_assignment(after), EVIDENCE_STORE);
        } else if (body.data[at] == '*') {
            before = text_trim_end(before);
            bool starts_statement =
                !before.length || strchr(";{}\n", before.data[before.length - 1]);
            found |= evidence_if(starts_statement, EVIDENCE_STORE);
        }
    }
    return found;
}

/* As in `m = std::max(m, x)` and `if (x > m) m = x`, where one name is compared and assigned. */
static bool keeps_extreme(Text body) {
    if (code_has_word(body, "min max fmin fmax fminf fmaxf MIN MAX"))
        return true;
    Text test = text_take_field(&body, ")");
    Buffer assigned = {0};
    buffer_add(&assigned, code_take_word(&body));
    bool found = assigned.length && text_starts(text_trim(body), "= ") &&
                 (text_contains(test, "<") || text_contains(test, ">")) &&
                 code_has_word(test, buffer_string(&assigned));
    buffer_free(&assigned);
    return found;
}

/* `bound` starts at the comparison. */
static bool is_read_from_memory(Text bound) {
    text_take(&bound, "<");
    text_take(&bound, "=");
    return text_starts(text_trim(bound), "*") || text_contains(bound, "->") ||
           text_contains(bound, ".size()");
}

static bool is_long(Text body) {
    enum { STATEMENTS_MOST = 3 };
    for (size_t i = 0; i < STATEMENTS_MOST; i++)
        text_take_field(&body, ";");
    return text_contains(body, ";");
}

static Evidence of_source(const LoopText *loop, Evidence language) {
    Text whole = loop->whole, inside = whole;
    bool is_do = text_is(code_take_word(&inside), "do");
    Text body = language == EVIDENCE_C && !is_do ? text_from(whole, loop->head.length) : inside;
    Text bound = text_from(loop->head, text_find(loop->head, "<"));
    bool has_mark = text_contains(body, "?"), has_else = code_has_word(body, "else");
    Evidence math = 0;
    for (Text rest = body; rest.length;)
        math |= of_math_function(code_take_word(&rest));
    const char *exits =
        code_has_word(body, "switch") ? "return goto throw" : "break return goto throw";
    return EVIDENCE_SOURCE | evidence_if(is_long(body), EVIDENCE_LONG) | math |
           of_subscripts(body) |
           evidence_if(code_has_word(body, is_do ? "for do" : "for while do loop"),
                       EVIDENCE_NESTED) |
           evidence_if(code_has_word(body, exits) || (has_mark && language == EVIDENCE_RUST),
                       EVIDENCE_EXIT) |
           evidence_if(has_else || (has_mark && language == EVIDENCE_C), EVIDENCE_SELECT) |
           evidence_if(code_has_word(body, "if") && !has_else, EVIDENCE_GUARD) |
           evidence_if(uses_floats(loop), EVIDENCE_FLOAT) |
           evidence_if(keeps_extreme(body), EVIDENCE_EXTREME) |
           evidence_if(is_read_from_memory(bound), EVIDENCE_BOUND) |
           evidence_if(code_has_word(body, "push push_back emplace_back"), EVIDENCE_PUSH) |
           evidence_if(!text_starts(whole, "for") || text_contains(loop->head, "&&"),
                       EVIDENCE_WHILE);
}

static RemarkId find_beside_loop(Study *study, const LoopVerdict *loop, const char *name) {
    const Remark *remark = study_remark(study, loop->remark);
    RemarkList list =
        remarks_on_lines(study, loop->remark, remark->location.line, remark->location.line);
    for (size_t i = 0; i < list.count; i++) {
        const Remark *other = study_remark(study, list.ids[i]);
        if (other->symbol == remark->symbol && text_is(run_text(study->run, other->name), name))
            return list.ids[i];
    }
    return NO_ID;
}

RemarkId loop_failed_pragma(Study *study, const LoopVerdict *loop) {
    return find_beside_loop(study, loop, "FailedRequestedVectorization");
}

RemarkId loop_ordered_sum(Study *study, const LoopVerdict *loop) {
    RemarkId id = find_beside_loop(study, loop, "using an in-order");
    bool is_its_own = id != NO_ID && location_equal(study_remark(study, id)->location,
                                                    study_remark(study, loop->remark)->location);
    return is_its_own ? id : NO_ID;
}

/* Rust's `for` runs in its library, so the text is looked for where the person wrote it. */
static Evidence of_loop(Study *study, const LoopVerdict *loop, Evidence language) {
    Location own = study_remark(study, loop->remark)->location;
    bool is_library = file_is_foreign(study, own.file);
    Location at = is_library && language == EVIDENCE_RUST ? loop_user_place(study, loop) : own;
    LoopText text;
    bool has_text = loop_text_find(
        &text, study_outline(study, remark_file_source(study, at.file, loop->remark)), at.line,
        at.column);
    /* LLVM points at a loop's first line, so one that starts above it is another loop. */
    if (language == EVIDENCE_C && remark_producer(study, loop->remark) != &gcc_producer)
        has_text = has_text && text.first_line == at.line;
    Evidence found = has_text ? of_source(&text, language) : 0;
    if (remark_producer(study, loop->remark) != &gcc_producer)
        found = (found & ~(Evidence)(EVIDENCE_SQRT | EVIDENCE_MATH)) | of_blamed_calls(study, loop);
    else if (has_text)
        found |= of_calls(study, loop->remark, text.first_line, text.last_line);
    buffer_free(&text.code);
    return found | evidence_if(is_library, EVIDENCE_LIBRARY) |
           evidence_if(loop_ordered_sum(study, loop) != NO_ID, EVIDENCE_IN_ORDER) |
           evidence_if(loop_failed_pragma(study, loop) != NO_ID, EVIDENCE_PRAGMA);
}

Evidence evidence_of(Study *study, RemarkId id, const LoopVerdict *loop) {
    Evidence language = of_language(study, id);
    Text message = remark_message(study, id);
    Evidence found = language | evidence_if(text_contains(message, "noinline"), EVIDENCE_NOINLINE);
    if (loop)
        return found | of_loop(study, loop, language);
    enum { PAGE_BYTES = 4096 };
    int64_t frame;
    found |= evidence_if(remark_number(study, id, "NumStackBytes", &frame) && frame >= PAGE_BYTES,
                         EVIDENCE_BIG_FRAME);
    const Argument *callee = remark_argument(study, id, "Callee");
    bool has_place = callee && callee->location.file != NO_ID;
    StringId file = has_place ? callee->location.file : study_remark(study, id)->location.file;
    return found | of_call(study, id) | evidence_if(file_is_foreign(study, file), EVIDENCE_LIBRARY);
}
