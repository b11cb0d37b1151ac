#include "pypy/analysis/jit_calls.h"

#include "base/path.h"
#include "pypy/analysis/jit_callers.h"
#include "pypy/analysis/jit_contexts.h"
#include "pypy/analysis/jit_loops.h"
#include "pypy/analysis/jit_operands.h"

/* The first that is a part of the RPython function's name, or of the built-in loop's, decides. */
static const struct {
    const char *part;
    JitCall call;
} calls[] = {
    {"rbigint.mul", {CALL_BIG_INTEGER, "*"}},
    {"rbigint.int_mul", {CALL_BIG_INTEGER, "*"}},
    {"mul_int_int", {CALL_BIG_INTEGER, "*"}},
    {"rbigint.lshift", {CALL_BIG_INTEGER, "<<"}},
    {"lshift_int_int", {CALL_BIG_INTEGER, "<<"}},
    {"rbigint.pow", {CALL_BIG_INTEGER, "**"}},
    {"rbigint.int_pow", {CALL_BIG_INTEGER, "**"}},
    {"rbigint.add", {CALL_BIG_INTEGER, "+"}},
    {"rbigint.int_add", {CALL_BIG_INTEGER, "+"}},
    {"add_int_int", {CALL_BIG_INTEGER, "+"}},
    {"rbigint", {CALL_BIG_INTEGER}},
    {"_bigint", {CALL_BIG_INTEGER}},
    {"fromint", {CALL_BIG_INTEGER}},
    {"W_LongObject", {CALL_BIG_INTEGER}},
    {"_divrem", {CALL_BIG_INTEGER}},

    {"ll_pop_zero", {CALL_SHIFT, "list.pop(0)"}},
    {"ll_pop_nonneg", {CALL_SHIFT, "list.pop"}},
    {"ll_insert_nonneg", {CALL_SHIFT, "list.insert"}},
    {"ll_delitem_nonneg", {CALL_SHIFT, "del list[i]"}},
    {"delslice", {CALL_SHIFT, "del list[i:j]"}},
    {"deleteslice", {CALL_SHIFT, "del list[i:j]"}},
    {"ListStrategy.setslice", {CALL_SHIFT, "list[i:j] = ..."}},
    {"ll_arraymove", {CALL_SHIFT, "list.insert or list.pop"}},

    {"_safe_find", {CALL_SEARCH, "x in list"}},
    {"find_or_count", {CALL_SEARCH, "x in list"}},
    {"ListStrategy.find", {CALL_SEARCH, "x in list"}},
    {"list.find", {CALL_SEARCH, "x in list"}},
    {"list.contains", {CALL_SEARCH, "x in list"}},
    {"W_ListObject.descr_count", {CALL_SEARCH, "list.count"}},
    {"tuple.contains", {CALL_SEARCH, "x in tuple"}},
    {"TupleObject._descr_contains", {CALL_SEARCH, "x in tuple"}},
    {"TupleObject.descr_index", {CALL_SEARCH, "tuple.index"}},
    {"TupleObject.descr_count", {CALL_SEARCH, "tuple.count"}},
    {"contains", {CALL_SEARCH, "x in sequence"}},

    {"descr_sort", {CALL_SORT, "list.sort"}},
    {"ListStrategy.sort", {CALL_SORT, "list.sort"}},
    {"sorted", {CALL_SORT, "sorted"}},

    {"ll_kvi", {CALL_COPY, "list(dict)"}},
    {"ll_dict_copy", {CALL_COPY, "dict.copy"}},
    {"ll_dict_update", {CALL_COPY, "dict.update"}},
    {"rev_update1", {CALL_COPY, "dict.update"}},
    {"update1", {CALL_COPY, "dict.update"}},
    {"ll_arraycopy", {CALL_COPY, "a copy of a list"}},
    {"ll_copy", {CALL_COPY, "list.copy"}},
    {"ll_listslice", {CALL_COPY, "list[i:j]"}},
    {"getslice", {CALL_COPY, "list[i:j]"}},
    {"ll_concat", {CALL_COPY, "list + list"}},
    {"ll_extend", {CALL_COPY, "list.extend"}},
    {"extend_from", {CALL_COPY, "list.extend"}},
    {"getitems", {CALL_COPY, "a copy of a list"}},
    {"unpackiterable", {CALL_COPY, "tuple() or *args"}},
    {"get_storage_from", {CALL_COPY, "set()"}},
    {"_create_from_iterable", {CALL_COPY, "set()"}},
    {"set_strategy_and_setdata", {CALL_COPY, "set()"}},
    {"ll_strconcat", {CALL_STRING_COPY, "str + str"}},
    {"ll_stringslice", {CALL_STRING_COPY, "str[i:j]"}},

    {"_regular_sum", {CALL_SCAN, "sum"}},
    {"ll_join", {CALL_SCAN, "str.join"}},
    {"_str_join", {CALL_SCAN, "str.join"}},
    {"descr_join", {CALL_SCAN, "str.join"}},
    {"replace", {CALL_SCAN, "str.replace"}},
    {"split", {CALL_SCAN, "str.split"}},
    {"ll_count", {CALL_SCAN, "str.count"}},
    {"ll_find", {CALL_SCAN, "str.find"}},
    {"ll_rfind", {CALL_SCAN, "str.rfind"}},
    {"ll_search", {CALL_SCAN, "str.find"}},
    {"_search_normal", {CALL_SCAN, "str.find"}},
    {"lower", {CALL_SCAN, "str.lower"}},
    {"upper", {CALL_SCAN, "str.upper"}},
    {"ll_reverse", {CALL_SCAN, "list.reverse"}},
    {"utf8_index_storage", {CALL_SCAN, "str[i]"}},
    {"codepoints_in_utf8", {CALL_OTHER, "the length of a new string"}},

    {"ll_call_lookup_function", {CALL_LOOKUP, "a lookup in a dict or set"}},
    {"ll_dict_lookup", {CALL_LOOKUP, "a lookup in a dict or set"}},
    {"_ll_dict_setitem", {CALL_LOOKUP, "a store into a dict or set"}},
    {"_ll_dict_del", {CALL_LOOKUP, "del dict[key]"}},
    {"ll_strhash", {CALL_LOOKUP, "hash(str)"}},
    {"_ll_dictnext", {CALL_OTHER, "iteration over a dict or set"}},
    {"ll_streq", {CALL_OTHER, "str == str"}},
    {"ll_str_mul", {CALL_ALLOCATION, "str * n"}},
    {"ll_char_mul", {CALL_ALLOCATION, "str * n"}},
    {"ll_int2dec", {CALL_OTHER, "str(int)"}},
    {"ll_str", {CALL_OTHER, "str()"}},
    {"ll_append", {CALL_OTHER, "string formatting"}},
    {"ll_build", {CALL_OTHER, "string formatting"}},
    {"ll_grow_by", {CALL_OTHER, "string formatting"}},
    {"dtoa", {CALL_OTHER, "str(float)"}},
    {"string_to_int", {CALL_OTHER, "int(str)"}},
    {"genrand", {CALL_OTHER, "random"}},
    {"weakref_create", {CALL_OTHER, "a new generator or weak reference"}},
    {"may_ignore_finalizer", {CALL_OTHER, "the end of a generator"}},
    {"ll_math", {CALL_OTHER, "a function of math"}},
    {"_match_context", {CALL_REGEXP, "a regexp"}},
    {"sre_match", {CALL_REGEXP, "a regexp"}},
    {"SRE_Pattern", {CALL_REGEXP, "a regexp"}},

    {"ll_mul", {CALL_ALLOCATION, "list * n"}},
    {"alloc_and", {CALL_ALLOCATION, "list * n"}},
    {"ll_newdict", {CALL_ALLOCATION, "dict()"}},
    {"ll_newlist", {CALL_ALLOCATION, "list()"}},
    {"list_resize", {CALL_GROWTH, "list.append"}},

    {"portal", {CALL_PYTHON}},
    {"call_args", {CALL_PYTHON}},
    {"call_function", {CALL_PYTHON}},
    {"funccall", {CALL_PYTHON}},
    {"execute_frame", {CALL_PYTHON}},
    {"send_ex", {CALL_PYTHON}},
};

static JitCall find_call(Text name, JitCallKind otherwise) {
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        if (text_contains(name, calls[i].part))
            return calls[i].call;
    return (JitCall){otherwise};
}

JitCall jit_call_of_op(const Run *run, uint32_t id) {
    const JitOp *op = &run_jit(run)->ops.items[id];
    if (op->kind == JIT_OP_ALLOCATION)
        return jit_op_copies_string(run, id) ? (JitCall){CALL_STRING_COPY, "str + str"}
                                             : (JitCall){CALL_ALLOCATION};
    if (op->kind != JIT_OP_CALL)
        return (JitCall){CALL_NONE};
    if (jit_op_is(run, op, "call_release_gil"))
        return (JitCall){CALL_FOREIGN, "C code or the system"};
    if (jit_op_is(run, op, "cond_call"))
        return find_call(jit_op_argument(run, op, 1), CALL_OTHER);
    if (text_starts(jit_op_argument(run, op, 0), "ConstClass(") &&
        !jit_op_is(run, op, "call_assembler"))
        return find_call(jit_op_callee(run, op), CALL_OTHER);
    bool can_run_python =
        jit_op_is(run, op, "call_assembler") || jit_op_is(run, op, "call_may_force");
    return (JitCall){can_run_python ? CALL_PYTHON : CALL_OTHER};
}

static JitCall call_of_built_in(Study *study, PlaceId place) {
    static const char *const scans[] = {"sum", "min", "max", "any", "all"};
    const JitLocation *at = jit_location_at(study, place);
    if (at->code.data)
        return (JitCall){CALL_REGEXP, "a regexp"};
    Text rest = at->function, name = text_take_field(&rest, " ");
    for (size_t i = 0; i < COUNT_OF(scans); i++)
        if (text_is(name, scans[i]))
            return (JitCall){CALL_SCAN, scans[i]};
    return find_call(name, CALL_OTHER);
}

static bool is_in_deepcopy(const JitLocation *at) {
    return text_is(path_ending(at->file, 1), "copy.py") && !jit_location_is_own(at) &&
           !text_is(at->function, "copy");
}

/* As in sum(x * x for x in items), which is a plain loop in another spelling. */
static bool runs_a_generator(Study *study, size_t number) {
    const JitSamples *samples = run_jit_samples(study->run);
    uint32_t loop =
        jit_loops(study)
            ->loop_of[samples->frames.items[samples->list.items[number].first_frame].trace];
    JitCaller caller = jit_caller_of_loop(study, loop);
    const JitLocation *at = jit_location_at(study, caller.place);
    bool resumes = text_is(at->function, "<genexpr>") || at->offset > 0;
    return (caller.place != JIT_NOWHERE && caller.relation == JIT_RUNS && resumes) ||
           text_contains(jit_loops(study)->items[loop].name, "generator");
}

JitCall jit_call_of_sample(Study *study, size_t sample, const JitOrigin *origin) {
    if (is_in_deepcopy(jit_location_at(study, origin->python)))
        return (JitCall){CALL_DEEP_COPY, "copy.deepcopy"};
    uint32_t op = jit_times(study)->op_of_sample[sample];
    JitCall call = {CALL_NONE};
    if (op != NO_ID)
        call = jit_call_of_op(study->run, jit_contexts(study)->of_op[op].subject);
    if (origin->built_in == JIT_NOWHERE || call.kind == CALL_BIG_INTEGER)
        return call;
    JitCall outer = call_of_built_in(study, origin->built_in);
    if (runs_a_generator(study, sample))
        return (JitCall){CALL_GENERATOR, outer.name};
    return outer.kind == CALL_OTHER && call.name ? call : outer;
}

/* The first that the line holds decides. `known_as` narrows it to calls with that name. */
static const struct {
    JitCallKind kind;
    const char *known_as, *spelling, *name;
} spellings[] = {
    {CALL_SHIFT, "", ".pop(0)", "list.pop(0)"},
    {CALL_SHIFT, "", ".insert(0,", "list.insert(0, x)"},
    {CALL_SHIFT, "", ".insert(", "list.insert"},
    {CALL_SHIFT, "", "insort", "bisect.insort"},
    {CALL_SHIFT, "", ".remove(", "list.remove"},
    {CALL_SHIFT, "", ".pop(", "list.pop"},
    {CALL_SHIFT, "", "del ", "del on a list"},
    {CALL_SEARCH, "x in list", ".index(", "list.index"},
    {CALL_SEARCH, "x in list", ".remove(", "list.remove"},
    {CALL_SEARCH, "x in list", ".count(", "list.count"},
    {CALL_SORT, "", "sorted(", "sorted"},
    {CALL_SCAN, "min", "max(", "max"},
    {CALL_SCAN, "str.find", " in ", "x in str"},
    {CALL_COPY, "dict.", "dict(", "dict(d)"},
    {CALL_COPY, "dict.", "{**", "{**d}"},
    {CALL_COPY, "dict.copy", "set(", "set()"},
    {CALL_COPY, "list(dict)", "sorted(", "sorted(dict)"},
    {CALL_COPY, "a copy of a list", ".copy(", "list.copy"},
    {CALL_COPY, "a copy of a list", "tuple(", "tuple()"},
    {CALL_COPY, "a copy of a list", "list(", "list()"},
    {CALL_COPY, "a copy of a list", ":]", "list[i:]"},
    {CALL_COPY, "a copy of a list", "[:", "list[:j]"},
    {CALL_COPY, "a copy of a list", " + ", "list + list"},
    {CALL_COPY, "list.extend", "list(", "list()"},
    {CALL_STRING_COPY, "", "+=", "str += str"},
    {CALL_STRING_COPY, "", ":]", "str[i:]"},
    {CALL_STRING_COPY, "", "[:", "str[:j]"},
};

const char *jit_call_name(JitCall call, Text line) {
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (spellings[i].kind == call.kind &&
            text_starts(text_of(call.name), spellings[i].known_as) &&
            text_contains(line, spellings[i].spelling))
            return spellings[i].name;
    return call.name;
}

const char *jit_call_label(JitCall call, Text line) {
    if (call.kind == CALL_BIG_INTEGER)
        return "big integers";
    return call.kind == CALL_ALLOCATION && !call.name ? "allocation" : jit_call_name(call, line);
}
