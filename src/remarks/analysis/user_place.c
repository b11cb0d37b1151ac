#include "remarks/analysis/user_place.h"

#include "remarks/analysis/calls.h"
#include "remarks/analysis/facts.h"
#include "remarks/analysis/function_sizes.h"
#include "remarks/analysis/own_code.h"

enum { CALLS_FOLLOWED_MOST = 4096 };

static bool is_own(Study *study, Location at) {
    return at.file != NO_ID && at.line && !file_is_foreign(study, at.file);
}

/* GCC gives the chain of inlining, from the inside out. */
static Location in_chain(Study *study, RemarkId id) {
    const RemarkIndex *index = run_remarks(study->run);
    uint32_t list = study_remark(study, id)->arguments;
    for (size_t i = 0; i < remark_list_length(index, list); i++) {
        const Argument *frame = remark_list_at(index, list, i);
        if (frame->role == ARGUMENT_ASIDE && is_own(study, frame->location))
            return frame->location;
    }
    return NO_LOCATION;
}

/* A function that was inlined, and the last call in own code on the way to it. */
typedef struct {
    StringId symbol;
    Location call;
} Inlined;

/* LLVM gives no chain. Of all that was inlined into the function, the loop lies in the one that
 * starts last above it. If calls on several lines lead there, it could be any of them. */
static Location through_inlining(Study *study, const Remark *loop) {
    KeySet queue = {0};
    Inlined from = {loop->symbol, NO_LOCATION};
    KEYSET_ADD(&queue, from);
    Location best = NO_LOCATION;
    uint32_t best_start = 0;
    for (uint32_t next = 0; next < queue.count; next++) {
        from = *KEYSET_AT(&queue, Inlined, next);
        RemarkList calls = calls_inlined_into(study, from.symbol);
        for (size_t i = 0; i < calls.count && queue.count < CALLS_FOLLOWED_MOST; i++) {
            const Argument *callee = remark_argument(study, calls.ids[i], "Callee");
            Location at = study_remark(study, calls.ids[i])->location, start = callee->location;
            Inlined to = {callee->value, is_own(study, at) ? at : from.call};
            KEYSET_ADD(&queue, to);
            if (start.file != loop->location.file || start.line > loop->location.line ||
                start.line < best_start)
                continue;
            bool agrees = best.file == to.call.file && best.line == to.call.line;
            best = start.line > best_start || agrees ? to.call : NO_LOCATION;
            best_start = start.line;
        }
    }
    if (queue.count >= CALLS_FOLLOWED_MOST)
        best = NO_LOCATION;
    keyset_free(&queue);
    return best;
}

static Location of_function(Study *study, StringId symbol) {
    const FunctionSize *size = function_size(study, symbol);
    if (size && size->figures[FIGURE_STACK_BYTES] >= 0)
        return study_remark(study, size->sources[FIGURE_STACK_BYTES])->location;
    RemarkList calls = calls_inlined_into(study, symbol);
    const Argument *caller = calls.count ? remark_argument(study, calls.ids[0], "Caller") : NULL;
    return caller ? caller->location : NO_LOCATION;
}

static Location find_place(Study *study, const LoopVerdict *loop) {
    const Remark *remark = study_remark(study, loop->remark);
    for (size_t i = 0; i < loop->reason_count; i++)
        if (is_own(study, study_remark(study, loop->reasons[i])->location))
            return study_remark(study, loop->reasons[i])->location;
    Location at = in_chain(study, loop->remark);
    if (is_own(study, at) || !remark_has_function(study, loop->remark))
        return at;
    at = through_inlining(study, remark);
    if (!is_own(study, at))
        at = of_function(study, remark->symbol);
    return is_own(study, at) ? at : NO_LOCATION;
}

Location loop_user_place(Study *study, const LoopVerdict *loop) {
    Location own = study_remark(study, loop->remark)->location;
    if (!file_is_foreign(study, own.file))
        return own;
    const Verdicts *verdicts = verdicts_of(study);
    RemarkCache *cache = remark_cache(study);
    if (!cache->user_places)
        cache->user_places = ARENA_NEW(&study->arena, Location, verdicts->count);
    Location *place = &cache->user_places[loop - verdicts->loops];
    if (!place->line && place->file != NO_ID)
        *place = find_place(study, loop);
    return *place;
}
