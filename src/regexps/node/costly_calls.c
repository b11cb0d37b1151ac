#include "regexps/node/costly_calls.h"

#include "base/intern.h"
#include "regexps/growth.h"
#include "regexps/judge/budget.h"
#include "regexps/read/caller_text.h"

#include <stdio.h>

enum {
    /* In steps of our matcher, which are about three of V8's each. */
    MEASURED_STEPS_MOST = 3000000, /* and more for a long subject, so that a linear run ends */
    MEASURED_STEPS_PER_CHARACTER = 100,
    TRACED_STEPS = 12000,
    ALL_TRACED_STEPS_MOST = 400000,
    SHORTENING_STEPS = 100000000,
};

typedef struct {
    uint64_t steps; /* one past the limit if it was stopped */
    uint32_t peak;  /* the most times that one character was read */
} Cost;

typedef struct {
    Text source, flags;
    Syntax syntax;
    Matcher matcher;
    bool can_run;
    Word costliest;
    uint32_t peak;
} Regexp;

static Cost cost_of(Matcher *matcher, Word subject, uint64_t steps_most) {
    uint32_t *reads = matcher->reads_by_position = MEMORY_NEW(uint32_t, subject.length);
    bool finished = matcher_run(matcher, subject, 0, steps_most);
    Cost cost = {finished ? matcher->steps : steps_most + 1};
    for (size_t i = 0; i < subject.length; i++)
        cost.peak = MAX(cost.peak, reads[i]);
    matcher->reads_by_position = NULL;
    free(reads);
    return cost;
}

static Cost whole_cost_of(Matcher *matcher, Word subject) {
    return cost_of(matcher, subject,
                   MEASURED_STEPS_MOST + MEASURED_STEPS_PER_CHARACTER * subject.length);
}

/* With fewer passes over one character, a trace shows no growth. */
static bool is_costly(Cost cost) {
    return cost.peak >= GROWTH_PASSES_LEAST;
}

static Word cut_out(Word word, size_t start, size_t length, IdArray *codes) {
    size_t end = MIN(start + length, word.length);
    codes->count = 0;
    word_add_to(codes, (Word){word.codes, start});
    word_add_to(codes, (Word){word.codes + end, word.length - end});
    return (Word){codes->items, codes->count};
}

bool subject_shorten(Matcher *matcher, Word *subject, uint64_t steps_most, Arena *arena) {
    Cost cost = whole_cost_of(matcher, *subject);
    bool was_costly = is_costly(cost);
    Budget budget = {SHORTENING_STEPS};
    IdArray kept = {0}, tried = {0};
    Word word = *subject;
    for (size_t length = word.length / 2; length && cost.steps > steps_most; length /= 2) {
        for (size_t start = 0;
             start < word.length && cost.steps > steps_most && budget_lasts(&budget);) {
            Word shorter = cut_out(word, start, length, &tried);
            Cost own = cost_of(matcher, shorter, 4 * steps_most + 4 * shorter.length);
            budget_spend(&budget, own.steps + shorter.length);
            /* A run that was stopped may not have got to the costly place. */
            bool is_as_telling = own.steps >= steps_most / 4 && (is_costly(own) || !was_costly);
            if (was_costly && !is_costly(own) && matcher->steps > matcher->step_limit) {
                own = whole_cost_of(matcher, shorter);
                budget_spend(&budget, own.steps);
                is_as_telling = is_costly(own);
            }
            if (!is_as_telling || !word_is_text(shorter)) {
                start += length;
                continue;
            }
            word = cut_out(shorter, 0, 0, &kept);
            cost = own;
        }
    }
    *subject = word_join(word, (Word){0}, arena);
    ARRAY_FREE(kept);
    ARRAY_FREE(tried);
    return cost.steps <= steps_most;
}

typedef struct {
    Interner names; /* flags and source, as the line has them */
    ARRAY(Regexp *) regexps;
    KeySet seen; /* the hashes of lines; each process writes its own */
    Buffer field;
    Arena *arena;
} Chooser;

static Regexp *take_regexp(Chooser *chooser, Text *line) {
    Text whole = *line, flags = text_from(text_take_field(line, " "), 1);
    percent_take_field(line, &chooser->field);
    StringId id = interner_add(&chooser->names, text_head(whole, whole.length - line->length));
    if (id < chooser->regexps.count)
        return chooser->regexps.items[id];
    Regexp *regexp = ARENA_NEW(chooser->arena, Regexp, 1);
    regexp->source = arena_copy(chooser->arena, buffer_text(&chooser->field));
    regexp->flags = arena_copy(chooser->arena, flags);
    RegexpFlags parsed;
    regexp_flags_parse(flags, &parsed);
    regexp->syntax = syntax_parse(regexp->source, parsed, chooser->arena);
    regexp->can_run = matcher_open(&regexp->matcher, &regexp->syntax);
    regexp->matcher.finds_all = parsed.is_global;
    ARRAY_PUSH(chooser->regexps, regexp);
    return regexp;
}

static void weigh_call(Chooser *chooser, Text line) {
    uint64_t hash = text_hash(line);
    if (!text_take_end(&line, "\n") || !KEYSET_ADD_IF_NEW(&chooser->seen, hash))
        return;
    Regexp *regexp = take_regexp(chooser, &line);
    if (!regexp->can_run)
        return;
    Arena scratch = {0};
    percent_take_field(&line, &chooser->field);
    Word subject =
        word_of_text(buffer_text(&chooser->field), regexp->syntax.flags.is_unicode, &scratch);
    Cost cost = whole_cost_of(&regexp->matcher, subject);
    if (is_costly(cost) && cost.peak > regexp->peak) {
        regexp->peak = cost.peak;
        regexp->costliest = word_join(subject, (Word){0}, chooser->arena);
    }
    arena_free(&scratch);
}

static int by_peak(const void *first, const void *second) {
    const Regexp *a = *(Regexp *const *)first, *b = *(Regexp *const *)second;
    return a->peak != b->peak ? ORDER(b->peak, a->peak) : text_compare(a->source, b->source);
}

/* Some subjects need more steps than others to show their growth. */
static bool add_call(CostlyCalls *chosen, Regexp *regexp, Budget *budget, Arena *arena) {
    for (uint64_t steps = TRACED_STEPS; (int64_t)steps <= budget->steps; steps *= 4) {
        if (!subject_shorten(&regexp->matcher, &regexp->costliest, steps, arena))
            continue;
        budget_spend(budget, cost_of(&regexp->matcher, regexp->costliest, steps).steps);
        ARRAY_PUSH(chosen->calls, (RegexpCall){regexp->source, regexp->flags,
                                               word_text(regexp->costliest, arena)});
        return true;
    }
    return false;
}

CostlyCalls costly_calls_choose(const char *path, Arena *arena) {
    Chooser chooser = {.arena = arena};
    FILE *file = fopen(path, "r");
    char *line = NULL;
    size_t capacity = 0;
    for (ssize_t length; file && (length = getline(&line, &capacity, file)) > 0;)
        weigh_call(&chooser, (Text){line, (size_t)length});
    if (file)
        fclose(file);
    free(line);
    ARRAY_SORT(chooser.regexps, by_peak);
    CostlyCalls chosen = {0};
    Budget budget = {ALL_TRACED_STEPS_MOST};
    ARRAY_EACH(each, chooser.regexps) {
        if ((*each)->peak && !add_call(&chosen, *each, &budget, arena))
            chosen.are_some_left_out = true;
        matcher_close(&(*each)->matcher);
    }
    interner_free(&chooser.names);
    ARRAY_FREE(chooser.regexps);
    keyset_free(&chooser.seen);
    buffer_free(&chooser.field);
    return chosen;
}
