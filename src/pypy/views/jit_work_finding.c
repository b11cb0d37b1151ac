/* The calls and allocations in the busiest loop, whose cost its count of iterations hides. */
#include "pypy/analysis/jit_loops.h"
#include "pypy/analysis/jit_work.h"
#include "pypy/views/jit_findings.h"
#include "pypy/views/jit_hot.h"
#include "pypy/views/jit_rows.h"

static const JitLoop *loop_of(Study *study, const JitWork *work) {
    return &jit_loops(study)->items[work->loop];
}

static double passes_of(const JitLoop *loop) {
    return (double)(loop->iterations > 0 ? loop->iterations : loop->entries);
}

/* It takes a call or an allocation in every other pass. */
static bool is_notable(Study *study, const JitWork *work) {
    enum { OPERATIONS_LEAST = 1000000 };
    if (!work->costly || work->operations < OPERATIONS_LEAST)
        return false;
    double passes = passes_of(loop_of(study, work));
    return passes > 0 && (work->calls + work->allocations) * 2 >= passes;
}

/* Sets `work` to that of the loop which is the busiest in most of these logs, and returns in how
 * many; 0 if none is notable. */
static uint32_t choose(Study *study, uint32_t first, uint32_t end, JitWork *work) {
    IdArray votes = {0};
    uint32_t most = 0;
    for (uint32_t log = first; log < end; log++) {
        JitWork own = jit_busiest_loop(study, log);
        if (!is_notable(study, &own))
            continue;
        PlaceId place = loop_of(study, &own)->place;
        ARRAY_COVER(votes, place);
        if (++votes.items[place] > most) {
            most = votes.items[place];
            *work = own;
        }
    }
    ARRAY_FREE(votes);
    return most;
}

/* Not given if it would round to 0. */
static Value rate(Findings *findings, const char *name, double count, const JitLoop *loop) {
    double each = count / passes_of(loop);
    return value_if(each >= 0.05, value_text(name, arena_printf(findings->arena, "%.1f", each)));
}

/* Counts do not show how long a call takes, so only calls that are slow by nature get advice. */
static void name_call(Findings *findings, Finding *finding, Study *study, const JitWork *work) {
    JitCall call = {CALL_REGEXP, "a regexp"};
    if (!work->is_in_regexp)
        call =
            jit_call_of_op(study->run, (uint32_t)(work->costly - run_jit(study->run)->ops.items));
    if (call.kind == CALL_PYTHON)
        call.name = "a function that is not inlined";
    Text line = jit_source_text(study, loop_of(study, work)->log, work->place);
    finding_add_values(findings, finding,
                       VALUES(value_string("callee", jit_call_label(call, line))));
    if (call.kind == CALL_SHIFT || call.kind == CALL_SEARCH || call.kind == CALL_BIG_INTEGER)
        finding->advice = jit_call_remedy(findings->arena, call.kind);
}

void jit_work_find(Findings *findings, Study *study, uint32_t log) {
    uint32_t logs = run_has_repeats(study->run) ? (uint32_t)run_jit(study->run)->logs.count : 1;
    JitWork work = {0};
    uint32_t having = choose(study, log, log + logs, &work);
    if (!having)
        return;
    const JitLoop *loop = loop_of(study, &work);
    Value calls = rate(findings, "calls", work.calls, loop);
    Value allocations = rate(findings, "allocations", work.allocations, loop);
    Finding *finding = findings_add(
        findings, "jit-busiest-loop",
        VALUES(value_text("function", jit_short_name(jit_location_at(study, loop->place))),
               value_rounded("share", work.operations * 100 / work.operations_of_log), calls,
               allocations,
               value_flag("has_both",
                          calls.cell.type != CELL_NULL && allocations.cell.type != CELL_NULL),
               value_string("pass", loop->iterations > 0 ? "an iteration" : "a call")));
    finding->link = jit_link_to_line(findings->arena, study, work.loop, work.place);
    /* An allocation stands where its object escapes, which is often just the loop's end. */
    PlaceId place = loop->place;
    if (work.costly->kind == JIT_OP_CALL) {
        name_call(findings, finding, study, &work);
        place = work.place;
    }
    jit_finding_set_place(findings, finding, study, loop->log, place);
    jit_finding_set_source(findings, finding, study, loop->log, having);
}
