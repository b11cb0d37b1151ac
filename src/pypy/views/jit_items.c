#include "pypy/views/jit_items.h"

#include "base/number.h"
#include "pypy/analysis/jit_calls.h"
#include "pypy/analysis/jit_chains.h"
#include "pypy/analysis/jit_guards.h"
#include "pypy/analysis/jit_loops.h"
#include "pypy/analysis/jit_operands.h"
#include "pypy/analysis/jit_times.h"
#include "pypy/analysis/jit_walk.h"
#include "pypy/views/jit_notes.h"
#include "pypy/views/jit_rows.h"

#include <inttypes.h>

enum { INDENT_DEPTH_MOST = 8 };

const JitOp *jit_item_op(const Study *study, const JitItem *item) {
    return item->kind == ITEM_OPERATION ? &run_jit(study->run)->ops.items[item->op] : NULL;
}

static const JitTrace *trace_of(const Study *study, const JitItem *item) {
    return &run_jit(study->run)->traces.items[item->trace];
}

static const JitLoop *loop_of(Study *study, const JitItem *item) {
    const JitLoops *loops = jit_loops(study);
    return &loops->items[loops->loop_of[item->trace]];
}

const char *jit_item_part(const Study *study, const JitItem *item) {
    if (jit_item_is_group(item->kind) || (!item->part && trace_of(study, item)->label_count < 2))
        return NULL;
    return item->part ? "body" : "first pass";
}

const char *jit_item_callee(Study *study, const JitItem *item) {
    JitCall call =
        item->kind == ITEM_OPERATION ? jit_call_of_op(study->run, item->op) : (JitCall){CALL_NONE};
    if (!call.name && call.kind != CALL_BIG_INTEGER)
        return NULL;
    return jit_call_label(call, jit_source_text(study, trace_of(study, item)->log, item->place));
}

/* The function is named only where it is not the loop's own. */
static void add_line_number(Arena *arena, Study *study, const JitItem *item, const char *before,
                            Buffer *out) {
    const JitPlace *places = jit_places(study)->items, *place = &places[item->place];
    if (place->at.line != JIT_UNKNOWN && !item->depth &&
        place->function_id == places[loop_of(study, item)->place].function_id)
        buffer_printf(out, "%s%d", before, place->at.line);
    else
        buffer_add(out, jit_place_title(arena, study, item->place));
}

static void add_line(Arena *arena, Study *study, const JitItem *item, Buffer *out) {
    Text source = jit_source_text(study, trace_of(study, item)->log, item->place);
    buffer_repeat(out, "  ", MIN(item->depth, INDENT_DEPTH_MOST));
    add_line_number(arena, study, item, source.length ? "" : "line ", out);
    if (source.length)
        buffer_printf(out, "  %.*s", TEXT_ARGS(source));
}

static void add_guard_place(Arena *arena, Study *study, const JitItem *item, Buffer *out) {
    StringId guard = jit_starts(study)[item->trace].guard;
    if (guard == NO_ID || item->part)
        return;
    buffer_printf(out, " from %s, ", run_text(study->run, guard).data);
    add_line_number(arena, study, item, "line ", out);
}

/* The many bridges of one guard are told apart by what they run. */
static bool add_sequel(Arena *arena, Study *study, const JitItem *item, Buffer *out) {
    const JitGuards *guards = jit_guards(study);
    if (trace_of(study, item)->parent == NO_ID || item->part ||
        guards->items[guards->guard_of[item->trace]].tally.longest_chain < 2)
        return false;
    PlaceId place = jit_sequel(study, item->trace).place;
    if (place != JIT_NOWHERE)
        buffer_printf(out, " runs %s", jit_place_title(arena, study, place).data);
    return place != JIT_NOWHERE;
}

static void add_arguments_in_short(Buffer *out, Text arguments) {
    while (text_contains(arguments, "ConstClass(")) {
        buffer_add(out, text_take_field(&arguments, "ConstClass("));
        buffer_add(out, text_take_field(&arguments, ")"));
    }
    buffer_add(out, arguments);
}

typedef void AddArguments(Buffer *out, Text arguments);

static void add_call(const Run *run, const JitOp *op, AddArguments *add_arguments, Buffer *out) {
    if (op->result != NO_ID)
        buffer_printf(out, "%s = ", run_text(run, op->result).data);
    buffer_printf(out, "%s(", run_text(run, op->name).data);
    add_arguments(out, run_text(run, op->arguments));
    buffer_add_char(out, ')');
}

static Text call_with_descr(Arena *arena, const Run *run, const JitOp *op,
                            AddArguments *add_arguments) {
    Buffer words = {0};
    add_call(run, op, add_arguments, &words);
    if (jit_op_has_descr(op))
        buffer_printf(&words, " %s", run_text(run, op->descr).data);
    return arena_keep(arena, &words);
}

static void add_operation(Arena *arena, Study *study, const JitOp *op, Buffer *out) {
    bool has_bridge = op->kind == JIT_OP_GUARD && op->bridge != NO_ID;
    if (has_bridge)
        buffer_add_string(out, "→ ");
    add_call(study->run, op, add_arguments_in_short, out);
    Text owner, field;
    if (jit_op_field(study->run, op, &owner, &field))
        buffer_printf(out, " %.*s.%.*s", TEXT_ARGS(owner), TEXT_ARGS(field));
    if (has_bridge)
        buffer_printf(out, " to %s", jit_trace_name(arena, study, op->bridge).data);
}

void jit_item_label(Study *study, const JitItem *item, Buffer *out) {
    const JitLocation *at = jit_location_at(study, item->place);
    Arena arena = {0};
    switch (item->kind) {
    case ITEM_LOOP: jit_add_place(out, study, item->place); break;
    case ITEM_BRIDGES:
        buffer_printf(out, "%s bridges", GROUPED(item->bridges));
        add_guard_place(&arena, study, item, out);
        break;
    case ITEM_PART:
        buffer_add(out, jit_trace_name(&arena, study, item->trace));
        if (jit_item_part(study, item))
            buffer_printf(out, ", %s", jit_item_part(study, item));
        if (!add_sequel(&arena, study, item, out))
            add_guard_place(&arena, study, item, out);
        break;
    case ITEM_PROLOGUE: buffer_add_string(out, "on entry"); break;
    case ITEM_LINE: add_line(&arena, study, item, out); break;
    case ITEM_BYTECODE:
        if (at->offset != JIT_UNKNOWN)
            buffer_printf(out, "#%d %.*s", at->offset, TEXT_ARGS(at->opcode));
        else
            buffer_add_string(out, "no bytecode");
        break;
    case ITEM_OPERATION:
        if (jit_item_callee(study, item))
            buffer_printf(out, "%s: ", jit_item_callee(study, item));
        add_operation(&arena, study, jit_item_op(study, item), out);
        break;
    }
    arena_free(&arena);
}

static void describe_guard(Study *study, const JitItem *item, const JitOp *op, Detail *detail) {
    detail_printf(detail, TONE_PLAIN, "A guard: %s.",
                  jit_guard_note(run_text(study->run, op->name))->meaning);
    if (op->bridge == NO_ID) {
        detail_printf(detail, TONE_DIM, "It has no bridge, so its failures are not counted.");
        return;
    }
    int64_t failures = run_jit(study->run)->traces.items[op->bridge].count;
    if (failures != JIT_UNKNOWN && item->runs != JIT_UNKNOWN)
        detail_printf(detail, TONE_WARM, "It left for %s in %s of %s passes.",
                      jit_trace_name(&detail->arena, study, op->bridge).data, GROUPED(failures),
                      GROUPED(item->runs));
}

static void describe_operation(Study *study, const JitItem *item, Detail *detail) {
    static const struct {
        const char *prefix, *meaning;
    } meanings[] = {
        {"call_assembler", "A call of another compiled trace, which was not inlined."},
        {"call_may_force", "A call that can run any code, so what the JIT knew is lost."},
        {"call_release_gil", "A call into C, during which other threads can run."},
        {"cond_call", "A call that is made only if its condition holds, which is seldom."},
        {"new", "An allocation that the optimizer could not remove."},
        {"call", "A residual call: the JIT did not look inside it."},
    };
    const JitOp *op = jit_item_op(study, item);
    detail_add_private(
        detail, TONE_STRONG, "", call_with_descr(&detail->arena, study->run, op, buffer_add),
        call_with_descr(&detail->arena, study->run, op, jit_add_arguments_without_constants));
    if (op->kind == JIT_OP_GUARD)
        describe_guard(study, item, op, detail);
    if (op->kind != JIT_OP_CALL && op->kind != JIT_OP_ALLOCATION)
        return;
    size_t i = 0;
    while (i + 1 < COUNT_OF(meanings) &&
           !text_starts(run_text(study->run, op->name), meanings[i].prefix))
        i++;
    detail_printf(detail, TONE_PLAIN, "%s", meanings[i].meaning);
    if (run_has_jit_time(study->run) && jit_times(study)->under_op[item->op].samples)
        detail_printf(detail, TONE_WARM,
                      "The compiled code that it calls takes another %.1f%% of the time.",
                      cell_number(jit_time_cell(study->run, trace_of(study, item)->log,
                                                jit_times(study)->under_op[item->op])));
}

static void describe_part(Study *study, const JitItem *item, Detail *detail) {
    const JitTrace *trace = trace_of(study, item);
    const char *meaning = "A trace that does not repeat by itself.";
    if (jit_item_part(study, item))
        meaning = item->part ? "The steady body, which repeats."
                             : "The first iteration, which checks what the body then relies on.";
    else if (trace->kind == JIT_TRACE_BRIDGE)
        meaning = "A side path, which runs when its guard fails.";
    detail_printf(detail, TONE_PLAIN, "%s", meaning);
    detail_printf(detail, TONE_DIM, "From %s:%" PRIu64 "%s",
                  jit_input_cell(study->run, trace->log).text.data, trace->line,
                  trace->damaged ? ", where some of it is missing" : "");
}

SourcePlace jit_item_place(Study *study, const JitItem *item) {
    return jit_source_place(study, trace_of(study, item)->log, item->place);
}

void jit_item_describe(Study *study, const JitItem *item, Detail *detail) {
    const JitCost *cost = &item->cost;
    detail->complete = true;
    switch (item->kind) {
    case ITEM_OPERATION: describe_operation(study, item, detail); break;
    case ITEM_PART: describe_part(study, item, detail); break;
    case ITEM_LOOP:
        detail_printf(detail, TONE_PLAIN, "%s compilation%s and %s bridge%s.",
                      COUNTED(loop_of(study, item)->compilations),
                      COUNTED(loop_of(study, item)->bridges));
        break;
    case ITEM_BRIDGES:
        detail_printf(detail, TONE_PLAIN,
                      "The bridges from one guard. Where they form a chain, one failure can run "
                      "many of them; the rate is that of the first guards.");
        break;
    default:
        detail_printf(
            detail, TONE_PLAIN,
            "%s%s: %s operation%s a pass, with %s call%s, %s allocation%s and %s guard%s.",
            item->depth ? "Inlined " : "", jit_place_words(&detail->arena, study, item->place),
            COUNTED(cost->operations), COUNTED(cost->calls), COUNTED(cost->allocations),
            COUNTED(cost->guards));
    }
}
