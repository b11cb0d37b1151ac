#include "remarks/analysis/advice.h"

#include "core/build_flags.h"
#include "remarks/analysis/evidence.h"
#include "remarks/analysis/facts.h"
#include "remarks/analysis/flags.h"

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

static bool is_in_flag(char c) {
    return char_is_word(c) || c == '-' || c == '=';
}

/* The first flags in a row, as "-O3 -flto" in "Compile with -O3 -flto, or -O2."; often empty. */
static Text advised_flags(Text advice) {
    Text from_flags = text_from(advice, text_find(advice, " -")), rest = from_flags;
    while (text_take(&rest, " -"))
        text_take_while(&rest, is_in_flag);
    return text_trim(text_head(from_flags, from_flags.length - rest.length));
}

/* The remedy without the flags that are in use; empty if all of them are. */
static Text words_for_build(Study *study, RemarkId id, const Remedy *remedy) {
    Text advice = text_of(remedy->advice), flags = advised_flags(advice);
    if (!flags.length)
        return advice;
    const Build build = {.flags = flags_of_remark(study, id)};
    char *wanted = text_duplicate(flags);
    Buffer missing = {0};
    build_add_missing_flags(&missing, &build, wanted);
    if (!missing.length)
        advice = (Text){0};
    else if (missing.length < flags.length)
        advice = arena_printf(&study->arena, "%.*s%s%s", (int)(flags.data - advice.data),
                              advice.data, buffer_string(&missing), flags.data + flags.length);
    buffer_free(&missing);
    free(wanted);
    return advice;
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
        if ((evidence & remedy->with) != remedy->with || (evidence & remedy->without))
            continue;
        Text words = words_for_build(study, id, remedy);
        if (words.length)
            return words;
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
