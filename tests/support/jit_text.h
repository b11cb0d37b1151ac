/* Pieces from which tests put PyPy logs together. Headers promise no operations, so that any number
 * will do. */
#ifndef OPTSCOPE_TESTS_JIT_TEXT_H
#define OPTSCOPE_TESTS_JIT_TEXT_H

#define SECTION(name, body) "[1] {" name "\n" body "[1] " name "}\n"
/* In a function that begins on line 1 of app.py. */
#define AT(function, line, offset) #function ";app.py:1-" #line "~#" #offset " LOAD_FAST"

#define TRACE(kind, header, body) SECTION("jit-log-opt-" kind, header " with 0 ops\n[p0]\n" body)
#define LOOP(number, location, body) TRACE("loop", "# Loop " #number " (" location ") : loop", body)
#define BRIDGE(guard, body) TRACE("bridge", "# bridge out of Guard 0x" #guard, body)
#define BYTECODE(depth, location) "debug_merge_point(" #depth ", 0, '" location "')\n"
#define LABEL(token) "+1: label(p0, descr=TargetToken(" #token "))\n"
#define JUMP(token) "+1: jump(p0, descr=TargetToken(" #token "))\n"
#define GUARD(name, address) "+1: guard_" #name "(i1, descr=<Guard0x" #address ">) [p0, None]\n"
#define COUNTS(lines) SECTION("jit-backend-counts", lines)

#define ABORT(reason, locations)                                                                   \
    SECTION("jit-tracing", locations "~~~ ABORTING TRACING ABORT_" #reason "\n")

#endif
