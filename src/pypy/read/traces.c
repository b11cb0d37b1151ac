#include "pypy/read/traces.h"

#include "base/number.h"

typedef struct {
    JitTraceKind kind;
    uint64_t id, op_count;
    Text location;
} Header;

/* "+OFFSET: result = name(arguments, descr=DESCR) [live values]" */
typedef struct {
    uint32_t offset; /* NO_ID if it has none */
    Text result, name, arguments, descr;
} Operation;

/* The first prefix that fits an operation's name decides. */
static const struct {
    const char *prefix;
    JitOpKind kind;
} op_kinds[] = {
    {"guard_", JIT_OP_GUARD},
    {"label", JIT_OP_LABEL},
    {"jump", JIT_OP_JUMP},
    {"new", JIT_OP_ALLOCATION},
    {"call_malloc", JIT_OP_ALLOCATION},
    {"call", JIT_OP_CALL},
    {"cond_call", JIT_OP_CALL},
    {"enter_portal_frame", JIT_OP_BOOKKEEPING},
    {"leave_portal_frame", JIT_OP_BOOKKEEPING},
    {"force_token", JIT_OP_BOOKKEEPING},
    {"keepalive", JIT_OP_BOOKKEEPING},
    {"same_as", JIT_OP_BOOKKEEPING},
    {"jit_debug", JIT_OP_BOOKKEEPING},
};

/* Early versions numbered their guards, in decimal. */
static bool take_address(Text *text, uint64_t *address) {
    return text_take(text, "0x") ? text_take_hex(text, address) : text_take_decimal(text, address);
}

static bool parse_header(Text text, Header *header) {
    *header = (Header){.kind = JIT_TRACE_BRIDGE};
    if (!text_take_end(&text, " ops") ||
        !text_to_decimal(text_take_end_while(&text, char_is_digit), &header->op_count) ||
        !text_take_end(&text, " with "))
        return false;
    if (text_take(&text, "# bridge out of Guard "))
        return take_address(&text, &header->id) && !text.length;
    header->kind = text_take_end(&text, " : entry bridge") ? JIT_TRACE_ENTRY : JIT_TRACE_LOOP;
    if ((header->kind == JIT_TRACE_LOOP && !text_take_end(&text, " : loop")) ||
        !text_take(&text, "# Loop ") || !text_take_decimal(&text, &header->id))
        return false;
    if (text_take(&text, " (") && text_take_end(&text, ")") && text.length)
        header->location = text;
    return true;
}

/* NO_ID if there is none. */
static uint32_t take_offset(Text *text) {
    Text rest = *text;
    uint64_t offset;
    if (!text_take(&rest, "+") || !text_take_decimal(&rest, &offset) || !text_take(&rest, ": "))
        return NO_ID;
    *text = rest;
    return (uint32_t)MIN(offset, NO_ID - 1);
}

static bool parse_operation(Text text, Operation *operation) {
    *operation = (Operation){.offset = take_offset(&text)};
    operation->name = text_take_while(&text, char_is_word);
    if (text_take(&text, " = ")) {
        operation->result = operation->name;
        operation->name = text_take_while(&text, char_is_word);
    }
    if (!operation->name.length || !text_take(&text, "("))
        return false;
    if (text_ends(text, "]"))
        text = text_head(text, text_find_last(text, " ["));
    if (!text_take_end(&text, ")"))
        return false;
    size_t descr = text_starts(text, "descr=") ? 0 : text_find(text, ", descr=");
    if (text_is(operation->name, "debug_merge_point"))
        descr = TEXT_NOT_FOUND;
    operation->arguments = text_head(text, descr);
    if (descr != TEXT_NOT_FOUND)
        operation->descr = text_from(text, descr + strlen(descr ? ", descr=" : "descr="));
    return true;
}

/* "DEPTH, CALL_ID, 'LOCATION'"; early versions have no call id. */
static bool parse_bytecode(Text text, uint32_t *depth, Text *location) {
    uint64_t number;
    if (!text_take_decimal(&text, &number) || number > UINT16_MAX)
        return false;
    *depth = (uint32_t)number;
    text_take_field(&text, "'");
    *location = text;
    return text_take_end(location, "'");
}

static bool is_inputs(Text text) {
    return text_starts(text, "[") && text_ends(text, "]");
}

static bool is_end(Text text) {
    take_offset(&text);
    return text_is(text, "--end of the loop--");
}

bool pypy_traces_is_line(Text line) {
    Operation operation;
    return parse_operation(line, &operation) || is_inputs(line);
}

size_t pypy_traces_find_start(Text line) {
    line = text_trim_end(line);
    if (text_ends(line, " ops")) {
        Header header;
        size_t start = MIN(text_find(line, "# Loop "), text_find(line, "# bridge "));
        return parse_header(text_from(line, start), &header) ? start : TEXT_NOT_FOUND;
    }
    size_t guard = text_ends(line, "]") ? text_find(line, ": guard_") : TEXT_NOT_FOUND;
    if (guard == TEXT_NOT_FOUND)
        return TEXT_NOT_FOUND;
    Text before = text_head(line, guard);
    return text_take_end_while(&before, char_is_digit).length && text_take_end(&before, "+")
               ? before.length
               : TEXT_NOT_FOUND;
}

static JitIndex *index_of(const TraceReader *reader) {
    return run_jit(reader->sink->run);
}

static StringId intern_if_any(TraceReader *reader, Text text) {
    return text.data ? sink_intern(reader->sink, text) : NO_ID;
}

/* Returns the trace that holds the guard, or NO_ID. A guard gets one bridge at most. */
static uint32_t attach_to_guard(TraceReader *reader, uint64_t address, uint32_t bridge) {
    uint32_t id = KEYSET_FIND(&reader->guard_addresses, address);
    if (id == NO_ID)
        return NO_ID;
    GuardSite site = reader->guards.items[id];
    JitOp *guard = &index_of(reader)->ops.items[site.op];
    if (guard->bridge != NO_ID)
        return NO_ID;
    guard->bridge = bridge;
    return site.trace;
}

static void begin_trace(TraceReader *reader, const Header *header, uint64_t line) {
    pypy_traces_end(reader, false);
    JitIndex *index = index_of(reader);
    JitTrace trace = {.kind = header->kind,
                      .log = (uint32_t)index->logs.count - 1,
                      .line = line,
                      .id = header->id,
                      .location = intern_if_any(reader, header->location),
                      .first_op = (uint32_t)index->ops.count,
                      .first_label = (uint32_t)index->labels.count,
                      .parent = NO_ID,
                      .count = JIT_UNKNOWN,
                      .damaged = header->kind == JIT_TRACE_HEADLESS,
                      .invalidations = reader->invalidations,
                      .invalidated = reader->invalidations ? reader->invalidated : NO_ID};
    if (trace.kind == JIT_TRACE_BRIDGE)
        trace.parent = attach_to_guard(reader, trace.id, (uint32_t)index->traces.count);
    ARRAY_PUSH(index->traces, trace);
    ARRAY_LAST(index->logs).trace_count++;
    reader->in_trace = true;
    reader->promised = header->op_count;
    if (!reader->in_section)
        sink_record(reader->sink);
    if (trace.kind == JIT_TRACE_HEADLESS)
        sink_warn(reader->sink, PROBLEM_LOSS, line, "the beginning of this trace is missing");
}

static JitOpKind kind_of(const Operation *operation) {
    for (size_t i = 0; i < COUNT_OF(op_kinds); i++) {
        if (operation->name.data[0] != op_kinds[i].prefix[0] ||
            !text_starts(operation->name, op_kinds[i].prefix))
            continue;
        /* The backend turns this call into one load. */
        bool is_load = op_kinds[i].kind == JIT_OP_CALL &&
                       text_contains(operation->arguments, "_threadlocalref_get");
        return is_load ? JIT_OP_OTHER : op_kinds[i].kind;
    }
    return JIT_OP_OTHER;
}

static void note_guard(TraceReader *reader, Text descr) {
    const JitIndex *index = index_of(reader);
    uint64_t address;
    if (!text_take(&descr, "<Guard") || !take_address(&descr, &address))
        return;
    uint32_t id = KEYSET_ADD(&reader->guard_addresses, address);
    ARRAY_COVER(reader->guards, id);
    reader->guards.items[id] =
        (GuardSite){(uint32_t)index->traces.count - 1, (uint32_t)index->ops.count};
}

/* Adds the label if this is its definition. */
static uint32_t find_label(TraceReader *reader, Text descr, bool defines) {
    JitIndex *index = index_of(reader);
    uint64_t token;
    if (!text_take(&descr, "TargetToken(") || !text_take_decimal(&descr, &token))
        return NO_ID;
    if (!defines) {
        uint32_t id = KEYSET_FIND(&reader->label_tokens, token);
        return id == NO_ID ? NO_ID : reader->labels.items[id];
    }
    uint32_t id = KEYSET_ADD(&reader->label_tokens, token);
    ARRAY_COVER(reader->labels, id);
    reader->labels.items[id] = (uint32_t)index->labels.count;
    ARRAY_PUSH(index->labels, (JitLabel){token, (uint32_t)index->traces.count - 1, JIT_UNKNOWN});
    ARRAY_LAST(index->traces).label_count++;
    return reader->labels.items[id];
}

static JitOp make_op(TraceReader *reader, const Operation *operation) {
    JitOp op = {.kind = kind_of(operation),
                .offset = operation->offset,
                .result = intern_if_any(reader, operation->result),
                .name = sink_intern(reader->sink, operation->name),
                .arguments = sink_intern(reader->sink, operation->arguments)};
    if (op.kind == JIT_OP_GUARD) {
        op.bridge = NO_ID;
        note_guard(reader, operation->descr);
    } else if (op.kind == JIT_OP_LABEL || op.kind == JIT_OP_JUMP) {
        op.label = find_label(reader, operation->descr, op.kind == JIT_OP_LABEL);
    } else {
        op.descr = intern_if_any(reader, operation->descr);
    }
    return op;
}

static bool add_operation(TraceReader *reader, const Operation *operation) {
    JitIndex *index = index_of(reader);
    JitOp op = {.kind = JIT_OP_BYTECODE, .offset = NO_ID};
    Text location;
    if (!text_is(operation->name, "debug_merge_point"))
        op = make_op(reader, operation);
    else if (parse_bytecode(operation->arguments, &op.depth, &location))
        op.location = sink_intern(reader->sink, location);
    else
        return false;
    ARRAY_PUSH(index->ops, op);
    ARRAY_LAST(index->traces).op_count++;
    if (!reader->in_section && (op.kind == JIT_OP_JUMP || text_is(operation->name, "finish")))
        pypy_traces_end(reader, false);
    return true;
}

static bool read_known_line(TraceReader *reader, Text text, uint64_t line) {
    Operation operation;
    Header header;
    if (parse_operation(text, &operation)) {
        if (!reader->in_trace && (reader->in_section || operation.offset != NO_ID))
            begin_trace(reader, &(Header){.kind = JIT_TRACE_HEADLESS}, line);
        return reader->in_trace && add_operation(reader, &operation);
    }
    if (parse_header(text, &header)) {
        begin_trace(reader, &header, line);
        return true;
    }
    if (is_end(text)) {
        if (reader->in_trace)
            pypy_addresses_place(&reader->addresses, &ARRAY_LAST(index_of(reader)->traces),
                                 take_offset(&text));
        pypy_traces_end(reader, false);
        return true;
    }
    return (reader->in_trace || reader->in_section) && is_inputs(text);
}

bool pypy_traces_may_claim(const TraceReader *reader, Text line) {
    if (reader->in_section)
        return false;
    text_take_while(&line, char_is_blank);
    return reader->in_trace || text_starts(line, "# ") || take_offset(&line) != NO_ID;
}

bool pypy_traces_read_line(TraceReader *reader, const Line *line) {
    Text text = text_trim(line->text);
    if (read_known_line(reader, text, line->number))
        return true;
    if (!reader->in_trace || !text.length || line->number == reader->last_line ||
        pypy_traces_find_start(line->text) != TEXT_NOT_FOUND)
        return false;
    /* Without markers, nothing says that the lines after a gap are still the trace's. */
    JitTrace *trace = &ARRAY_LAST(index_of(reader)->traces);
    if (reader->in_section || !trace->damaged)
        sink_skip(reader->sink, line->number, "skipped a line of a trace: %s",
                  line->ending == ENDING_NONE ? "the file is cut off here" : "it is no operation");
    trace->damaged = true;
    reader->last_line = line->number;
    return false;
}

void pypy_traces_end(TraceReader *reader, bool warned) {
    if (!reader->in_trace)
        return;
    reader->in_trace = false;
    JitTrace *trace = &ARRAY_LAST(index_of(reader)->traces);
    if (trace->op_count >= reader->promised)
        return;
    if (!trace->damaged && !warned)
        sink_warn(reader->sink, PROBLEM_LOSS, trace->line,
                  "this trace has only %s of its %s operations", GROUPED(trace->op_count),
                  GROUPED(reader->promised));
    trace->damaged = true;
}

void pypy_traces_reset(TraceReader *reader) {
    keyset_free(&reader->guard_addresses);
    keyset_free(&reader->label_tokens);
    ARRAY_FREE(reader->guards);
    ARRAY_FREE(reader->labels);
    *reader = (TraceReader){.sink = reader->sink};
}
