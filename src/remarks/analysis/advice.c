#include "remarks/analysis/advice.h"

#include "remarks/analysis/evidence.h"
#include "remarks/analysis/facts.h"

typedef struct {
    const char *compiler; /* "gcc" when the names are parts of its messages */
    const char *names;    /* separated by | */
    Evidence with, without;
    const char *advice;
} Remedy;

static const Remedy remedies[] = {
#include "data/advice.inc"
};

static bool is_about(const Remedy *remedy, Study *study, RemarkId id, bool is_of_loop) {
    bool is_gcc = remark_producer(study, id) == &gcc_producer;
    if (is_gcc != (strcmp(remedy->compiler, "gcc") == 0))
        return false;
    Text name = run_text(study->run, study_remark(study, id)->name);
    for (Text rest = text_of(remedy->names); rest.length;) {
        Text wanted = text_take_field(&rest, "|");
        if (text_is(wanted, "*") && is_of_loop)
            return true;
        if (is_gcc ? text_search(name, wanted) != TEXT_NOT_FOUND : text_equal(name, wanted))
            return true;
    }
    return false;
}

static Text advise(Study *study, RemarkId id, const LoopVerdict *loop) {
    Evidence evidence = 0;
    bool has_looked = false;
    for (const Remedy *remedy = remedies; remedy < remedies + COUNT_OF(remedies); remedy++) {
        if (!is_about(remedy, study, id, loop != NULL))
            continue;
        if (!has_looked)
            evidence = evidence_of(study, id, loop);
        has_looked = true;
        if ((evidence & remedy->with) == remedy->with && !(evidence & remedy->without))
            return text_of(remedy->advice);
    }
    return (Text){0};
}

Text advice_for_loop(Study *study, const LoopVerdict *loop) {
    RemarkId cause = loop->verdict == VERDICT_VECTORIZED ? loop_ordered_sum(study, loop)
                                                         : loop_cause(study, loop);
    return cause == NO_ID ? (Text){0} : advise(study, cause, loop);
}

Text advice_for_remark(Study *study, RemarkId id) {
    const LoopVerdict *loop = loop_of_remark(study, id);
    return loop ? advice_for_loop(study, loop) : advise(study, id, NULL);
}
