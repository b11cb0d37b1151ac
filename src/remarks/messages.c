#include "remarks/messages.h"

#include "base/memory.h"

/* From processLoop in LoopVectorize.cpp, LLVM 14 to 23. Most refusals are reasons followed by
 * MissedDetails, and need no line here. */
static const VectorizerMessage llvm_vectorizer[] = {
    {"Vectorized", EVENT_VECTORIZED, TELLS_NOTHING},
    {"Interleaved", EVENT_INTERLEAVED, TELLS_NOTHING},
    {"MissedDetails", EVENT_MISSED, TELLS_NOTHING},
    {"VectorMixedPrecision", EVENT_COMMENT, TELLS_NOTHING},

    /* processLoop returns right after these. */
    {"AllDisabled", EVENT_DISABLED, TELLS_THE_CAUSE},
    {"MissedExplicitlyDisabled", EVENT_FINAL_REASON, TELLS_THE_CAUSE},
    {"MissedForceOnly", EVENT_FINAL_REASON, TELLS_THE_CAUSE},
    {"PotentiallyFaultingLoadsNotSupported", EVENT_FINAL_REASON, TELLS_THE_CAUSE},
    {"TooManyMemoryRuntimeChecks", EVENT_FINAL_REASON, TELLS_THE_CAUSE},
    {"UncountableEarlyExitLoopsDisabled", EVENT_FINAL_REASON, TELLS_THE_CAUSE},
    {"UncountableEarlyExitUnsupported", EVENT_FINAL_REASON, TELLS_THE_CAUSE},

    /* The cost model speaks twice. Its records are Missed, and so final, if it refuses both. */
    {"VectorizationNotBeneficial", EVENT_REASON, TELLS_THE_STAGE},
    {"HistogramPreventsScalarInterleaving", EVENT_REASON, TELLS_NOTHING},
    {"InterleavingAvoided", EVENT_REASON, TELLS_NOTHING},
    {"InterleavingBeneficialButDisabled", EVENT_REASON, TELLS_NOTHING},
    {"InterleavingNotBeneficial", EVENT_REASON, TELLS_NOTHING},
    {"InterleavingNotBeneficialAndDisabled", EVENT_REASON, TELLS_NOTHING},
    {"InterleavingUnsafe", EVENT_REASON, TELLS_NOTHING},

    /* For remarks, the legality checks go on past the first obstacle, and meet its effects. */
    {"CantVectorizeInstruction", EVENT_REASON, TELLS_THE_STAGE},
    {"CantComputeNumberOfIterations", EVENT_REASON, TELLS_A_SYMPTOM},
    {"CantIdentifyArrayBounds", EVENT_REASON, TELLS_A_SYMPTOM},
    {"InvalidCost", EVENT_REASON, TELLS_A_SYMPTOM},
    {"NoCFGForSelect", EVENT_REASON, TELLS_A_SYMPTOM},
    {"NoInductionVariable", EVENT_REASON, TELLS_A_SYMPTOM},
    {"NonReductionValueUsedOutsideLoop", EVENT_REASON, TELLS_A_SYMPTOM},
};

/* From tree-vectorizer.cc and tree-vect-*.cc, GCC 12 to 16. The first match counts. A step of the
 * analysis that is not listed, such as "Unknown misalignment", need not have stopped anything. */
static const VectorizerMessage gcc_vectorizer[] = {
    {"loop vectorized", EVENT_VECTORIZED, TELLS_NOTHING},
    {"epilogue loop vectorized", EVENT_COMMENT, TELLS_NOTHING},
    {"couldn't vectorize loop", EVENT_MISSED, TELLS_NOTHING},
    {"outer-loop already vectorized", EVENT_EXCUSED, TELLS_NOTHING},

    {"not vectorized: no vectype", EVENT_REASON, TELLS_OF_NARROW_VECTORS},
    {"not vectorized: unsupported data-type", EVENT_REASON, TELLS_OF_NARROW_VECTORS},
    {"no stmts to vectorize", EVENT_REASON, TELLS_OF_NARROW_VECTORS},

    {"bad data dependence", EVENT_REASON, TELLS_THE_STAGE},
    {"bad operation", EVENT_REASON, TELLS_THE_STAGE},
    {"SLP build failed", EVENT_REASON, TELLS_THE_STAGE},
    {"unsupported SLP instances", EVENT_REASON, TELLS_THE_STAGE},
    {"versioning for alias required", EVENT_REASON, TELLS_THE_STAGE},

    {"not vectorized", EVENT_REASON, TELLS_THE_CAUSE},
    {"one iteration of the vector loop would be more expensive", EVENT_REASON, TELLS_THE_CAUSE},
    {"some scalar iterations would need to be peeled", EVENT_REASON, TELLS_THE_CAUSE},
    {"can't vectorize early exit", EVENT_REASON, TELLS_THE_CAUSE},
    {"conversion not supported by target", EVENT_REASON, TELLS_THE_CAUSE},
    {"function is not vectorizable", EVENT_REASON, TELLS_THE_CAUSE},
    {"op not supported by target", EVENT_REASON, TELLS_THE_CAUSE},
    {"Peeling for epilogue is not supported", EVENT_REASON, TELLS_THE_CAUSE},
    {"Unknown def-use cycle pattern", EVENT_REASON, TELLS_THE_CAUSE},
};

VectorizerMessage llvm_vectorizer_message(Text name) {
    for (size_t i = 0; i < COUNT_OF(llvm_vectorizer); i++)
        if (text_is(name, llvm_vectorizer[i].name))
            return llvm_vectorizer[i];
    return (VectorizerMessage){NULL, EVENT_REASON, TELLS_THE_CAUSE};
}

VectorizerMessage gcc_vectorizer_message(Text name) {
    for (size_t i = 0; i < COUNT_OF(gcc_vectorizer); i++)
        if (text_starts(name, gcc_vectorizer[i].name))
            return gcc_vectorizer[i];
    return (VectorizerMessage){NULL, EVENT_REASON, TELLS_NOTHING};
}

bool gcc_ends_a_try(Text name) {
    return text_starts(name, "Analysis failed") || text_starts(name, "Re-trying analysis");
}

/* GCC's einline runs first, on one function at a time, and the pass inline then reconsiders every
 * call that is left. Last it inlines the functions that are called once, without a record. */
CallEvent call_event_of(Text kind, Text pass, Text name) {
    if (!text_ends(pass, "inline") && !text_ends(pass, "inliner"))
        return CALL_UNTOLD;
    if (text_is(kind, "Passed"))
        return CALL_INLINED;
    if (text_is(kind, "Missed") || text_is(kind, "Failure"))
        return text_is(pass, "einline") ? CALL_PUT_OFF : CALL_REFUSED;
    return text_is(pass, "inline") && text_is(name, "Inlining") ? CALL_COPIED : CALL_UNTOLD;
}

bool message_is_routine(Text name) {
    return text_is(name, "InstructionMix") || text_is(name, "NoDefinition") ||
           text_is(name, "function body not available");
}

bool message_is_size(Text name) {
    return text_is(name, "InstructionCount") || text_is(name, "StackSize") ||
           text_is(name, "SpillReloadCopies");
}

bool llvm_pass_always_runs(Text pass, Text name) {
    static const char passes[] = "asm-printer prologepilog stack-frame-layout sdagisel "
                                 "annotation-remarks size-info transform-warning always-inline";
    return word_is_among(pass, passes) || text_is(name, "AlwaysInline");
}

bool message_dissolves_loop(Text pass, Text name) {
    if (word_is_among(pass, "loop-idiom loop-delete") || text_is(name, "FullyUnrolled"))
        return true;
    return text_contains(name, "completely unrolled") || text_starts(name, "loop turned into") ||
           (text_is(pass, "ldist") && text_contains(name, "library calls"));
}
