/* The rules of thumb here were measured on 1,119 loops in 52 of optscope's own files, compiled by
 * GCC 12 -O3, GCC 16 -O2 and clang 22 -O2. Each instruction had one sample. A loop counted as right
 * if it got between half and one and a half times the instructions that llvm-symbolizer puts on its
 * lines. 1,069 were right, 36 wrong and 14 unknown. Each rule says how many were right without it.
 * The rules for C++'s and Rust's iterators were not measured, as C has none. */
#include "profile/loop_match.h"

#include "profile/frames.h"

/* A machine loop with more branches than this is not matched by a test in an inlined call; see
 * may_be_its_test. It is a guess, for iterators: on C, every value gave the same result. */
enum { INLINED_TEST_BRANCHES_MOST = 8 };

/* How far below a `do` or `while (1)` its first statement is looked for. 1,067 were right
 * without looking. Any distance from 3 up did equally well; this leaves room for a long comment. */
enum { FIRST_STATEMENT_LINES_MOST = 30 };

uint32_t loop_match_on_line(const LoopMatch *match, CodePlace place) {
    const uint32_t key[] = {place.file, place.line};
    uint32_t line = KEYSET_FIND(&match->lines, key);
    return line < match->first.count ? match->first.items[line] : NO_ID;
}

static void index_lines(LoopMatch *match) {
    for (uint32_t loop = 0; loop < match->count; loop++) {
        CodePlace place = match->loops[loop].place;
        if (place.file == NO_ID || !place.line)
            continue;
        const uint32_t key[] = {place.file, place.line};
        uint32_t line = KEYSET_ADD(&match->lines, key);
        if (line == match->first.count)
            ARRAY_PUSH(match->first, NO_ID);
        match->next[loop] = match->first.items[line];
        match->first.items[line] = loop;
    }
}

bool loop_match_holds(const LoopMatch *match, uint32_t machine_loop, uint32_t loop) {
    const uint32_t key[] = {machine_loop, loop};
    return KEYSET_FIND(&match->held, key) != NO_ID;
}

static void measure_machine_loops(LoopMatch *match) {
    const Routine *routine = match->routine;
    for (size_t loop = 0; loop < routine->loop_count; loop++)
        if (routine->loop_parents[loop] != NO_ID)
            match->has_inner[routine->loop_parents[loop]] = true;
    for (size_t i = 0; i < routine->stretch_count; i++) {
        const Stretch *stretch = &routine->stretches[i];
        if (stretch->part == LOOP_PART_BRANCH)
            match->branch_counts[stretch->loop]++;
        Frame frame = stretch_frame(stretch);
        for (bool more = stretch->loop != NO_ID && stretch->place.line; more;
             more = frame_step_out(routine, &frame)) {
            const uint32_t key[] = {stretch->loop, frame.call};
            uint32_t part = KEYSET_ADD(&match->parts, key);
            ARRAY_COVER(match->sizes, part);
            match->sizes.items[part]++;
        }
    }
}

static void find_landmarks(LoopMatch *match, uint32_t loop) {
    const Routine *routine = match->routine;
    Landmarks landmarks = match->loops[loop].landmarks;
    Frame frame;
    for (size_t mark = 0; mark < landmarks.count; mark++) {
        CodePlace at = landmarks.items[mark];
        for (size_t i = 0; i < routine->stretch_count && at.file != NO_ID; i++)
            if (routine->stretches[i].loop != NO_ID &&
                frame_on(routine, &routine->stretches[i], at.file, at.line, at.line, &frame))
                match->marked[routine->stretches[i].loop] = loop;
    }
}

static bool share_a_place(const SourceLoop *a, const SourceLoop *b) {
    return memcmp(&a->place, &b->place, sizeof a->place) == 0;
}

static bool fits_landmarks(const LoopMatch *match, uint32_t machine_loop, uint32_t loop) {
    uint32_t marked = match->marked[machine_loop];
    if (marked == loop || match->loops[loop].landmarks.count)
        return marked == loop;
    return marked == NO_ID || !share_a_place(&match->loops[marked], &match->loops[loop]);
}

static uint32_t size_in(const LoopMatch *match, uint32_t machine_loop, uint32_t call) {
    const uint32_t key[] = {machine_loop, call};
    uint32_t part = KEYSET_FIND(&match->parts, key);
    return part == NO_ID ? 0 : match->sizes.items[part];
}

/* A machine loop belongs to the function that has over half of its code. 1,051 were right without
 * this rule. */
static bool lies_mostly_in(const LoopMatch *match, uint32_t machine_loop, uint32_t call) {
    return 2 * size_in(match, machine_loop, call) > size_in(match, machine_loop, NO_ID);
}

/* The test before an inner loop lies in the outer one and has the inner one's line, so a machine
 * loop cannot be the source loop of one inside it. Late passes may make a nest of an innermost
 * loop, or take an outer one's inner loops away, but that is rare. */
static bool may_be(const LoopMatch *match, uint32_t machine_loop, uint32_t loop, bool is_strict) {
    if (match->sources[machine_loop] != NO_ID || loop_match_holds(match, machine_loop, loop) ||
        !fits_landmarks(match, machine_loop, loop))
        return false;
    switch (match->loops[loop].depth) {
    case DEPTH_INNERMOST:
        return is_strict ? !match->has_inner[machine_loop]
                         : !loop_match_holds(match, machine_loop, NO_ID);
    case DEPTH_OUTER: return !is_strict || match->has_inner[machine_loop];
    default: return true;
    }
}

static void assign(LoopMatch *match, uint32_t machine_loop, uint32_t loop) {
    const uint32_t *parents = match->routine->loop_parents;
    match->sources[machine_loop] = loop;
    for (uint32_t outer = parents[machine_loop]; outer != NO_ID; outer = parents[outer]) {
        const uint32_t own[] = {outer, loop}, any[] = {outer, NO_ID};
        KEYSET_ADD(&match->held, own);
        KEYSET_ADD(&match->held, any);
    }
}

static void note_found(LoopMatch *match) {
    for (size_t i = 0; i < match->routine->loop_count; i++)
        if (match->sources[i] != NO_ID)
            match->loops[match->sources[i]].has_machine_loop = true;
}

/* How code in a machine loop points to a source loop, from most to least convincing. 1,054 were
 * right with all kinds ranked alike, and 1,034 with only the first two kinds. The last four made no
 * clear difference. */
typedef enum {
    CLUE_BRANCH_AT_PLACE, /* the loop's own test, where compilers put their remarks */
    CLUE_BRANCH_ON_LINE,
    CLUE_END_BLOCK_AT_PLACE,      /* such as the step, or the comparison before the branch */
    CLUE_INLINED_BRANCH_AT_PLACE, /* the test is in a call, as in `while (it != end)` */
    CLUE_BODY_AT_PLACE,           /* GCC names some loops by their first statement */
    CLUE_INLINED_BRANCH_ON_LINE,
    CLUE_END_BLOCK_ON_LINE,
    CLUE_INLINED_END_BLOCK_AT_PLACE,
    CLUE_INLINED_END_BLOCK_ON_LINE,
    CLUE_NONE, /* other code on the line may have been moved there from another loop */
} ClueKind;

/* That code in a machine loop was compiled from the line of a source loop. */
typedef struct {
    uint32_t machine_loop, loop;
    ClueKind kind;
    uint32_t line;
    bool is_contained; /* the machine loop lies mostly in the function that has the line */
} Clue;

typedef ARRAY(Clue) Clues;

static int inner_and_strongest_first(const void *first, const void *second) {
    const Clue *a = first, *b = second;
    if (a->machine_loop != b->machine_loop)
        return ORDER(a->machine_loop, b->machine_loop);
    if (a->kind != b->kind)
        return ORDER(a->kind, b->kind);
    return a->line != b->line ? ORDER(a->line, b->line) : ORDER(a->loop, b->loop);
}

/* `is_inlined`: the code is not on the loop's line itself, but in a call that was inlined there.
 * `is_at_place`: it has the loop's column too. */
static ClueKind clue_kind(LoopPart part, bool is_inlined, bool is_at_place) {
    if (part == LOOP_PART_BRANCH && is_inlined)
        return is_at_place ? CLUE_INLINED_BRANCH_AT_PLACE : CLUE_INLINED_BRANCH_ON_LINE;
    if (part == LOOP_PART_BRANCH)
        return is_at_place ? CLUE_BRANCH_AT_PLACE : CLUE_BRANCH_ON_LINE;
    if (part == LOOP_PART_END_BLOCK && is_inlined)
        return is_at_place ? CLUE_INLINED_END_BLOCK_AT_PLACE : CLUE_INLINED_END_BLOCK_ON_LINE;
    if (part == LOOP_PART_END_BLOCK)
        return is_at_place ? CLUE_END_BLOCK_AT_PLACE : CLUE_END_BLOCK_ON_LINE;
    return is_at_place && !is_inlined ? CLUE_BODY_AT_PLACE : CLUE_NONE;
}

static bool is_in_its_function(const LoopMatch *match, uint32_t loop, Frame frame) {
    const Routine *routine = match->routine;
    if (!match->loops[loop].is_borrowed)
        return true;
    while (frame.call != NO_ID && routine->calls[frame.call].callee != match->loops[loop].callee)
        frame_step_out(routine, &frame);
    return frame.call != NO_ID;
}

/* LLVM names a loop by a place in an inlined call only if that is its test, as an iterator's is.
 * Among many branches, such a place is rather what is left of a small loop that was unrolled. */
static bool may_be_its_test(const LoopMatch *match, const Stretch *stretch) {
    return stretch->part != LOOP_PART_BODY &&
           match->branch_counts[stretch->loop] <= INLINED_TEST_BRANCHES_MOST;
}

static void add_clues(const LoopMatch *match, const Stretch *stretch, Frame frame, bool is_marker,
                      Clues *clues) {
    for (uint32_t loop = loop_match_on_line(match, frame.place); loop != NO_ID;
         loop = match->next[loop]) {
        bool has_its_column = frame.place.column == match->loops[loop].place.column;
        ClueKind kind = clue_kind(stretch->part, frame.call != stretch->call, has_its_column);
        bool is_contained = lies_mostly_in(match, stretch->loop, frame.call);
        if (!is_contained && match->loops[loop].depth == DEPTH_INNERMOST &&
            !may_be_its_test(match, stretch))
            continue;
        if (kind != CLUE_NONE && (has_its_column || !is_marker) &&
            is_in_its_function(match, loop, frame))
            ARRAY_PUSH(*clues, (Clue){stretch->loop, loop, kind, frame.place.line, is_contained});
    }
}

static Clues list_clues(const LoopMatch *match) {
    const Routine *routine = match->routine;
    Clues clues = {0};
    for (size_t i = 0; i < routine->stretch_count; i++) {
        const Stretch *stretch = &routine->stretches[i];
        Frame frame = stretch_frame(stretch);
        for (bool more = stretch->loop != NO_ID; more; more = frame_step_out(routine, &frame))
            add_clues(match, stretch, frame, false, &clues);
    }
    for (size_t i = 0; i < routine->marker_count; i++)
        add_clues(match, &routine->markers[i], stretch_frame(&routine->markers[i]), true, &clues);
    ARRAY_SORT(clues, inner_and_strongest_first);
    return clues;
}

/* Whether all that leaves or repeats the machine loop stands at or after the line, in that call,
 * and not only in the calls that it makes. */
static bool starts_after(const Routine *routine, uint32_t machine_loop, uint32_t call,
                         uint32_t line) {
    bool has_own = false, has_inlined = false;
    for (size_t i = 0; i < routine->stretch_count; i++) {
        const Stretch *stretch = &routine->stretches[i];
        if (stretch->loop != machine_loop || stretch->part != LOOP_PART_BRANCH ||
            !stretch->place.line)
            continue;
        Frame frame;
        if (!frame_in(routine, stretch, call, &frame) ||
            (frame.place.line && frame.place.line < line))
            return false;
        has_own |= stretch->call == call;
        has_inlined |= stretch->call != call;
    }
    return has_own || !has_inlined;
}

/* `do` and `while (1)` make no code, so such a loop is the one around the first line that does. */
static void match_by_first_statement(LoopMatch *match, uint32_t loop) {
    const Routine *routine = match->routine;
    CodePlace start = match->loops[loop].place;
    uint32_t first = start.line + FIRST_STATEMENT_LINES_MOST;
    Frame frame;
    for (size_t i = 0; i < routine->stretch_count; i++)
        if (frame_on(routine, &routine->stretches[i], start.file, start.line + 1, first, &frame))
            first = frame.place.line;
    for (size_t i = 0; i < routine->stretch_count; i++) {
        if (!frame_on(routine, &routine->stretches[i], start.file, first, first, &frame) ||
            !is_in_its_function(match, loop, frame))
            continue;
        uint32_t around = routine->stretches[i].loop;
        while (around != NO_ID && match->sources[around] != NO_ID)
            around = routine->loop_parents[around];
        if (around != NO_ID && may_be(match, around, loop, true) &&
            starts_after(routine, around, frame.call, start.line))
            assign(match, around, loop);
    }
}

static bool has_namesake(const LoopMatch *match, uint32_t loop) {
    uint32_t other = loop_match_on_line(match, match->loops[loop].place);
    while (other != NO_ID && (other == loop || match->loops[other].is_borrowed ||
                              !share_a_place(&match->loops[other], &match->loops[loop])))
        other = match->next[other];
    return other != NO_ID;
}

/* A loop that is said to hold others is large, so it is not gone: it may be any that is left. And
 * lines cannot tell apart two loops of one place. */
static void note_doubts(LoopMatch *match) {
    bool has_nameless = false;
    for (size_t i = 0; i < match->routine->loop_count; i++)
        has_nameless |= match->has_inner[i] && match->sources[i] == NO_ID;
    for (uint32_t id = 0; id < match->count; id++) {
        SourceLoop *loop = &match->loops[id];
        loop->is_doubtful =
            !loop->has_machine_loop && !loop->is_borrowed &&
            ((has_nameless && loop->depth == DEPTH_OUTER) || has_namesake(match, id));
    }
}

static void match_the_sure(LoopMatch *match, const Clues *clues, bool borrowed) {
    ARRAY_EACH(clue, *clues)
        if (match->loops[clue->loop].is_borrowed == borrowed && clue->is_contained &&
            may_be(match, clue->machine_loop, clue->loop, true))
            assign(match, clue->machine_loop, clue->loop);
    note_found(match);
    for (uint32_t id = 0; id < match->count; id++) {
        const SourceLoop *loop = &match->loops[id];
        if (loop->is_borrowed == borrowed && source_loop_has_line(loop) && !loop->has_machine_loop)
            match_by_first_statement(match, id);
    }
}

/* An innermost loop may take more: LLVM names every one, so no other can be meant. */
static void match_the_rest(LoopMatch *match, const Clues *clues, bool is_strict) {
    note_found(match);
    ARRAY_EACH(clue, *clues) {
        const SourceLoop *loop = &match->loops[clue->loop];
        if (!loop->is_borrowed &&
            (!loop->has_machine_loop || (is_strict && loop->depth == DEPTH_INNERMOST)) &&
            may_be(match, clue->machine_loop, clue->loop, is_strict))
            assign(match, clue->machine_loop, clue->loop);
    }
}

/* Whether all that leaves or repeats the machine loop stands on the line, and in the same inlined
 * call as the test that `inner` has there. */
static bool branches_only_on_line(const Routine *routine, uint32_t machine_loop, uint32_t inner,
                                  CodePlace place) {
    const Stretch *first = NULL;
    bool has_own = false;
    for (size_t i = 0; i < routine->stretch_count; i++) {
        const Stretch *stretch = &routine->stretches[i];
        bool is_on_line = stretch->place.file == place.file && stretch->place.line == place.line;
        bool is_own = stretch->loop == machine_loop;
        if (stretch->part != LOOP_PART_BRANCH ||
            !(is_own || (stretch->loop == inner && is_on_line)))
            continue;
        if (!first)
            first = stretch;
        if (!is_on_line || stretch->call != first->call)
            return false;
        has_own |= is_own;
    }
    return has_own;
}

/* GCC can give the path of a `continue` its own copy of the loop's test. That is then a small
 * machine loop inside the true one, and has been matched first. 1,067 were right without this. */
static void match_around_copied_tests(LoopMatch *match) {
    const Routine *routine = match->routine;
    for (uint32_t inner = 0; inner < routine->loop_count; inner++) {
        uint32_t loop = match->sources[inner], outer = routine->loop_parents[inner];
        if (loop == NO_ID || outer == NO_ID || match->sources[outer] != NO_ID ||
            match->loops[loop].depth == DEPTH_INNERMOST)
            continue;
        if (branches_only_on_line(routine, outer, inner, match->loops[loop].place))
            assign(match, outer, loop);
    }
}

/* The sure matches come first. A loop that has none then takes what is left. */
LoopMatch loop_match_find(const Routine *routine, SourceLoop *loops, size_t count) {
    LoopMatch match = {.routine = routine,
                       .loops = loops,
                       .count = count,
                       .sources = array_of_no_ids(routine->loop_count),
                       .marked = array_of_no_ids(routine->loop_count),
                       .next = array_of_no_ids(count),
                       .branch_counts = MEMORY_NEW(uint32_t, routine->loop_count),
                       .has_inner = MEMORY_NEW(bool, routine->loop_count)};
    index_lines(&match);
    measure_machine_loops(&match);
    for (uint32_t loop = 0; loop < count; loop++)
        find_landmarks(&match, loop);
    Clues clues = list_clues(&match);
    match_the_sure(&match, &clues, false);
    match_the_rest(&match, &clues, true);
    match_the_sure(&match, &clues, true);
    match_the_rest(&match, &clues, false);
    match_around_copied_tests(&match);
    note_found(&match);
    note_doubts(&match);
    ARRAY_FREE(clues);
    return match;
}

void loop_match_free(LoopMatch *match) {
    free(match->sources);
    keyset_free(&match->lines);
    ARRAY_FREE(match->first);
    free(match->next);
    free(match->marked);
    keyset_free(&match->held);
    free(match->has_inner);
    free(match->branch_counts);
    keyset_free(&match->parts);
    ARRAY_FREE(match->sizes);
}
