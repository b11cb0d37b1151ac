#include "remarks/analysis/evidence.h"

#include "core/build_flags.h"
#include "remarks/analysis/calls.h"
#include "remarks/analysis/facts.h"
#include "remarks/analysis/flags.h"
#include "remarks/analysis/function_sizes.h"
#include "remarks/analysis/own_code.h"
#include "remarks/analysis/source_evidence.h"
#include "remarks/analysis/user_place.h"

static Evidence of_language(const Study *study, RemarkId id) {
    Text file = run_text(study->run, study_remark(study, id)->location.file);
    Language language = language_of_file(file);
    if (language == LANGUAGE_UNKNOWN)
        language = remark_input(study, id)->language;
    bool is_header = text_ends(file, ".h") || text_contains(file, "/c++/");
    return evidence_if(language == LANGUAGE_C || language == LANGUAGE_CXX || is_header,
                       EVIDENCE_C) |
           evidence_if(language == LANGUAGE_RUST, EVIDENCE_RUST);
}

static Evidence of_flags(Study *study, RemarkId id) {
    const Build build = {.flags = flags_of_remark(study, id)};
    bool is_for_size = build_has_flag(&build, TEXT("-Os")) || build_has_flag(&build, TEXT("-Oz"));
    bool is_pic = build_has_flag(&build, TEXT("-fPIC")) || build_has_flag(&build, TEXT("-fpic"));
    return evidence_if(is_for_size, EVIDENCE_FOR_SIZE) |
           evidence_if(build.flags.length && !is_pic, EVIDENCE_NO_PIC);
}

static Evidence of_call(Study *study, RemarkId id) {
    const Argument *callee = remark_argument(study, id, "Callee");
    if (!callee || remark_call_event(study, id) != CALL_REFUSED)
        return 0;
    Evidence math = evidence_of_math_function(run_text(study->run, callee->value));
    if (math)
        return math;
    Text name = run_text(study->run, study_remark(study, id)->name);
    bool is_elsewhere = message_is_routine(name);
    return EVIDENCE_CALL |
           evidence_if(is_elsewhere && function_size(study, callee->value), EVIDENCE_OWN_CALL) |
           evidence_if(text_is(name, "TooCostly") || text_contains(name, "limit reached"),
                       EVIDENCE_BIG_CALL);
}

/* GCC lists the calls through which a statement was inlined. */
static bool was_inlined_into(const Study *study, RemarkId id, StringId file, const LoopText *text) {
    const RemarkIndex *index = run_remarks(study->run);
    uint32_t list = study_remark(study, id)->arguments;
    for (size_t i = 0; i < remark_list_length(index, list); i++) {
        const Argument *frame = remark_list_at(index, list, i);
        Location at = frame->location;
        if (frame->role == ARGUMENT_ASIDE && at.file == file && at.line >= text->first_line &&
            at.line <= text->last_line)
            return true;
    }
    return false;
}

/* The calls on the loop's lines, and those in the functions that were inlined there. GCC reports a
 * call under the function that held it at the time, which may not be the one that ends up
 * with it. */
static Evidence of_calls(Study *study, const LoopVerdict *loop, const LoopText *text) {
    StringId file = study_remark(study, loop->remark)->location.file;
    RemarkList list = remarks_on_lines(study, loop->remark, text->first_line, text->last_line);
    KeySet callers = {0};
    Evidence found = 0;
    for (size_t i = 0; i < list.count; i++) {
        found |= of_call(study, list.ids[i]);
        StringId caller = study_remark(study, list.ids[i])->symbol;
        if (!KEYSET_ADD_IF_NEW(&callers, caller))
            continue;
        RemarkList calls = calls_refused_in(study, caller);
        for (size_t j = 0; j < calls.count; j++)
            if (was_inlined_into(study, calls.ids[j], file, text))
                found |= of_call(study, calls.ids[j]);
    }
    keyset_free(&callers);
    return found;
}

/* A queue or a ring of the person's own may have a push() too. */
static bool grows_rust_vector(Study *study, const LoopVerdict *loop) {
    RemarkList calls = calls_refused_in(study, study_remark(study, loop->remark)->symbol);
    for (size_t i = 0; i < calls.count; i++) {
        Text callee = run_text(study->run, remark_argument(study, calls.ids[i], "Callee")->value);
        if (text_contains(callee, "grow_one") || text_contains(callee, "reserve_for_push"))
            return true;
    }
    return false;
}

/* What is left to a scalar loop there is only the end of the data, or the chunk with a hit. */
static bool works_in_chunks(const CodeOutline *outline, Location at) {
    uint32_t token = code_token_at(&outline->tokens, at.line, 0);
    uint32_t function = token == NO_ID ? NO_ID : code_function_at(outline, token);
    if (function == NO_ID)
        return false;
    return code_function_uses(outline, &outline->functions.items[function], TEXT("chunks")) ||
           code_function_uses(outline, &outline->functions.items[function], TEXT("chunks_exact"));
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
            here = evidence_of_math_function(code_take_word(&code));
        }
        found |= here ? here : EVIDENCE_CALL;
    }
    return found;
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
    const CodeOutline *outline =
        study_outline(study, remark_file_source(study, at.file, loop->remark));
    LoopText text;
    bool has_text = loop_text_find(&text, outline, at.line, at.column);
    /* LLVM points at a loop's first line, so one that starts above it is another loop. */
    if (language == EVIDENCE_C && remark_producer(study, loop->remark) != &gcc_producer)
        has_text = has_text && text.first_line == at.line;
    Evidence found = has_text ? evidence_of_source(&text, language) : 0;
    if (language == EVIDENCE_RUST) {
        found |= evidence_if(works_in_chunks(outline, at), EVIDENCE_CHUNKS);
        if ((found & EVIDENCE_PUSH) && !grows_rust_vector(study, loop))
            found &= ~(Evidence)EVIDENCE_PUSH;
    }
    if (remark_producer(study, loop->remark) != &gcc_producer)
        found = (found & ~(Evidence)(EVIDENCE_SQRT | EVIDENCE_MATH)) | of_blamed_calls(study, loop);
    else if (has_text)
        found |= of_calls(study, loop, &text);
    buffer_free(&text.code);
    return found | evidence_if(is_library, EVIDENCE_LIBRARY) |
           evidence_if(loop_ordered_sum(study, loop) != NO_ID, EVIDENCE_IN_ORDER);
}

Evidence evidence_of(Study *study, RemarkId id, const LoopVerdict *loop) {
    Evidence language = of_language(study, id);
    Text message = remark_message(study, id);
    Evidence found = language | of_flags(study, id) |
                     evidence_if(text_contains(message, "noinline"), EVIDENCE_NOINLINE);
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
