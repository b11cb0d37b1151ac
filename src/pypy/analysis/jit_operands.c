#include "pypy/analysis/jit_operands.h"

/* Twice PyPy's usual limit on a trace's length. */
enum { LOOKED_BACK_MOST = 12000 };

bool jit_op_is(const Run *run, const JitOp *op, const char *prefix) {
    return op && op->kind != JIT_OP_BYTECODE && text_starts(run_text(run, op->name), prefix);
}

static Text arguments_of(const Run *run, const JitOp *op) {
    return op->kind == JIT_OP_BYTECODE ? TEXT("") : run_text(run, op->arguments);
}

Text jit_op_argument(const Run *run, const JitOp *op, size_t position) {
    Text rest = arguments_of(run, op);
    for (; position && rest.length; position--)
        text_take_field(&rest, ", ");
    return text_take_field(&rest, ", ");
}

uint32_t jit_op_position(const Run *run, const JitOp *op, Text argument) {
    Text rest = arguments_of(run, op);
    for (uint32_t position = 0; rest.length; position++)
        if (text_equal(text_take_field(&rest, ", "), argument))
            return position;
    return NO_ID;
}

/* Such as i5 or p12. */
static bool is_variable(Text argument) {
    uint64_t number;
    return argument.length && char_is_letter(argument.data[0]) &&
           text_to_decimal(text_from(argument, 1), &number);
}

/* The log names a class or a function, and only numbers the other objects. */
static bool is_reference(Text argument) {
    return text_starts(argument, "ConstClass(") || text_starts(argument, "ConstPtr(ptr") ||
           text_is(argument, "ConstPtr(null)");
}

void jit_add_arguments_without_constants(Buffer *out, Text arguments) {
    while (arguments.length) {
        Text argument = text_take_field(&arguments, ", ");
        buffer_add(out,
                   is_variable(argument) || is_reference(argument) ? argument : TEXT("<const>"));
        buffer_add_string(out, arguments.length ? ", " : "");
    }
}

const JitOp *jit_op_source(const Run *run, uint32_t trace, const JitOp *user, Text variable) {
    const JitIndex *index = run_jit(run);
    const JitOp *first = &index->ops.items[index->traces.items[trace].first_op];
    StringId result = interner_find(&run->strings, variable);
    for (const JitOp *op = user; result != NO_ID && op > first && user - op < LOOKED_BACK_MOST;) {
        op--;
        if (op->kind != JIT_OP_BYTECODE && op->result == result)
            return op;
    }
    return NULL;
}

bool jit_op_field(const Run *run, const JitOp *op, Text *owner, Text *name) {
    Text descr = jit_op_has_descr(op) ? run_text(run, op->descr) : TEXT("");
    if (!text_starts(descr, "<Field"))
        return false;
    text_take_field(&descr, " ");
    Text path = text_take_field(&descr, " ");
    *name = text_take_end_while(&path, char_is_word);
    text_take(name, "inst_");
    text_take_end(&path, ".");
    *owner = text_take_end_while(&path, char_is_word);
    return true;
}

Text jit_op_callee(const Run *run, const JitOp *op) {
    Text name = jit_op_argument(run, op, 0);
    if (!text_take(&name, "ConstClass(") || !text_take_end(&name, ")"))
        return run_text(run, op->name);
    /* The types of the arguments follow two underscores, which a name can also start with. */
    size_t types = text_find(text_from(name, 1), "__");
    if (types != TEXT_NOT_FOUND)
        name = text_head(name, types + 1);
    text_take_end(&name, "_trampoline");
    return name;
}
