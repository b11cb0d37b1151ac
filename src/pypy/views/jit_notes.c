#include "pypy/views/jit_notes.h"

#define SPLIT_ADVICE "Turn the function's repeated steps into a loop."
#define ONE_TYPE_ADVICE "Convert the values to one type where they come in."
#define ONE_ORDER_ADVICE                                                                           \
    "If they are objects of one class, set the same attributes on all, in one order."
#define BRANCH_ADVICE                                                                              \
    "A few bridges are normal for a branch. Replace a long series of tests by a lookup."

/* A remedy is here only if it gained time in tests/bench/pypy.py. In each list the first name that
 * is a prefix fits, and the last is empty. */
static const JitNote reasons[] = {
    {"trace_too_long", "the trace grew past the limit", SPLIT_ADVICE},
    {"segmenting_trace", "a trace too long for one piece was compiled in segments", SPLIT_ADVICE},
    {"vable_escape", "a call touched the running frame",
     "Pass values as arguments. Keep sys._getframe(), f_locals, inspect and traceback out of hot "
     "code; logging uses them too."},
    {"force_quasiimmut", "the code writes something that the JIT takes for constant",
     "Do not change functions, classes or modules in hot code; keep what changes in an object."},
    {"bad_loop", "the loop could not be closed", ""},
    {"compiling", "the trace could not be compiled",
     "Look for very many live variables, or deeply nested calls."},
    {"", "tracing was given up", "Look at the line where it stopped."},
};

static const JitNote guards[] = {
    {"guard_value", "the code is specialized to one class, function or value", ""},
    {"guard_class", "the code is specialized to one built-in type", ONE_TYPE_ADVICE},
    {"guard_nonnull_class", "the code is specialized to one built-in type", ONE_TYPE_ADVICE},
    {"guard_true", "the code follows one side of a test", BRANCH_ADVICE},
    {"guard_false", "the code follows one side of a test", BRANCH_ADVICE},
    {"guard_isnull", "the code expects a value to be unset", BRANCH_ADVICE},
    {"guard_nonnull", "the code expects a value to be set", BRANCH_ADVICE},
    {"guard_no_overflow", "the code expects the result to fit a machine integer",
     "Mask or reduce the value earlier, so that it stays a machine integer."},
    {"guard_no_exception", "the code expects the call not to raise", ""},
    {"guard_exception", "the code expects the call to raise", BRANCH_ADVICE},
    {"guard_not_invalidated", "the code relies on a function, class or global staying as it is",
     "Do not change functions, classes or modules in hot code."},
    {"guard_not_forced", "the code expects the call to leave its frame alone",
     "Keep frame inspection out of hot code."},
    {"guard_always_fails", "this only joins the segments of too long a trace", SPLIT_ADVICE},
    {"", "the code relies on what it saw while tracing", BRANCH_ADVICE},
};

static const JitNote fields[] = {
    {"Function.defs_w", "a function's __defaults__ is assigned",
     "Pass the value as an argument instead of changing the default.", ".__defaults__"},
    {"Function.w_kw_defs", "a function's __kwdefaults__ is assigned",
     "Pass the value as an argument instead of changing the default.", ".__kwdefaults__"},
    {"Function.code", "a function's __code__ is assigned",
     "Choose between two functions instead of changing one.", ".__code__"},
    {"Function.", "an attribute of a function is assigned", "Change the function once, up front."},
    {"W_TypeObject.", "a class is changed",
     "Do not add, replace or delete a class's attributes in hot code; keep the state in an "
     "instance."},
    {"ModuleDictStrategy.", "a global is added, rebound or deleted, or a class is defined",
     "Keep what changes in a local or in an object, and create globals and classes up front."},
    {"ExecutionContext.", "a trace or profile hook is set", "Set the hook once, or not at all."},
    {"", "something that the JIT takes for constant changes",
     "Look for changes to functions, classes or globals while this code runs."},
};

static const JitNote varieties[VARIES_KINDS] = {
    [VARIES_CLASS] = {"classes", "objects of many classes or attribute layouts reach this line",
                      ONE_ORDER_ADVICE},
    [VARIES_METHOD] = {"methods",
                       "objects of many classes reach this line, each with its own method",
                       "Where order does not matter, sort the objects by class, so that one method "
                       "runs many times in a row."},
    [VARIES_CLASS_OBJECT] = {"class objects", "many different classes are called or tested here",
                             ""},
    [VARIES_BUILT_IN_TYPE] = {"types", "values of many built-in types reach this line",
                              ONE_TYPE_ADVICE},
    [VARIES_FUNCTION] = {"functions", "many different functions are called here",
                         "Call one function, with the differences as data."},
    [VARIES_GENERATOR] = {"generators", "many different generators are resumed here", ""},
    [VARIES_REGEXP] = {"regexps", "many different regexps are matched here",
                       "Choose among the regexps by the first character."},
    [VARIES_ATTRIBUTE] = {"attributes", "many different attribute names are looked up here", ""},
    [VARIES_STORAGE] =
        {"containers", "lists, dicts or sets with different kinds of items reach this line",
         "Keep the containers' items to one type: PyPy stores empty, int, float, string and mixed "
         "ones differently."},
    [VARIES_VALUE] = {"values", "the code is specialized to a number that takes many values", ""},
};

static const JitNote *find_note(const JitNote *notes, Text name) {
    while (!text_starts(name, notes->name))
        notes++;
    return notes;
}

const JitNote *jit_reason_note(Text reason) {
    return find_note(reasons, reason);
}

const JitNote *jit_guard_note(Text guard) {
    return find_note(guards, guard);
}

const JitNote *jit_field_note(Text field) {
    return find_note(fields, field);
}

const JitNote *jit_chain_note(Text guard, JitVariety variety) {
    return varieties[variety].name ? &varieties[variety] : jit_guard_note(guard);
}
