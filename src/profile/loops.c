#include "profile/loops.h"

#include "base/sort.h"
#include "profile/frames.h"

typedef struct {
    const Routine *routine;
    SourceLoop *loops;
    size_t count;
    KeySet lines;      /* the files and lines of the loops */
    IdArray first;     /* by those: a loop on that line */
    uint32_t *next;    /* by loop: another on its line */
    uint32_t *sources; /* by machine loop: its source loop, or NO_ID */
    KeySet held;       /* a machine loop, and the source loop of one inside it */
    bool *is_member;   /* by stretch, for one loop at a time */
} Matcher;

static uint32_t first_loop_on(const Matcher *matcher, CodePlace place) {
    const uint32_t key[] = {place.file, place.line};
    uint32_t line = KEYSET_FIND(&matcher->lines, key);
    return line == NO_ID ? NO_ID : matcher->first.items[line];
}

static void index_lines(Matcher *matcher) {
    for (uint32_t loop = 0; loop < matcher->count; loop++) {
        CodePlace place = matcher->loops[loop].place;
        if (place.file == NO_ID || !place.line)
            continue;
        const uint32_t key[] = {place.file, place.line};
        uint32_t line = KEYSET_ADD(&matcher->lines, key);
        if (line == matcher->first.count)
            ARRAY_PUSH(matcher->first, NO_ID);
        matcher->next[loop] = matcher->first.items[line];
        matcher->first.items[line] = loop;
    }
}

static bool holds(const Matcher *matcher, uint32_t machine_loop, uint32_t loop) {
    const uint32_t key[] = {machine_loop, loop};
    return KEYSET_FIND(&matcher->held, key) != NO_ID;
}

static void assign(Matcher *matcher, uint32_t machine_loop, uint32_t loop) {
    const uint32_t *parents = matcher->routine->loop_parents;
    matcher->sources[machine_loop] = loop;
    matcher->loops[loop].is_found = true;
    for (uint32_t outer = parents[machine_loop]; outer != NO_ID; outer = parents[outer]) {
        const uint32_t key[] = {outer, loop};
        KEYSET_ADD(&matcher->held, key);
    }
}

/* That an instruction of a machine loop was compiled from the line of a source loop. */
typedef struct {
    uint32_t machine_loop, loop;
    unsigned strength;
    uint32_t line;
} Clue;

static int inner_and_strongest_first(const void *first, const void *second) {
    const Clue *a = first, *b = second;
    if (a->machine_loop != b->machine_loop)
        return ORDER(a->machine_loop, b->machine_loop);
    if (a->strength != b->strength)
        return ORDER(b->strength, a->strength);
    return a->line != b->line ? ORDER(a->line, b->line) : ORDER(a->loop, b->loop);
}

/* The test before an inner loop lies in the outer one and has the inner one's line, so a machine
 * loop cannot be the source loop of one inside it. */
static void match_by_branches(Matcher *matcher) {
    const Routine *routine = matcher->routine;
    ARRAY(Clue) clues = {0};
    for (size_t i = 0; i < routine->stretch_count; i++) {
        const Stretch *stretch = &routine->stretches[i];
        Frame frame = stretch_frame(stretch);
        for (bool more = stretch->part != LOOP_PART_BODY; more;
             more = frame_step_out(routine, &frame)) {
            for (uint32_t loop = first_loop_on(matcher, frame.place); loop != NO_ID;
                 loop = matcher->next[loop]) {
                unsigned strength = 4U * (stretch->part == LOOP_PART_BRANCH) +
                                    2U * (frame.call == stretch->call) +
                                    (frame.place.column == matcher->loops[loop].place.column);
                ARRAY_PUSH(clues, (Clue){stretch->loop, loop, strength, frame.place.line});
            }
        }
    }
    ARRAY_SORT(clues, inner_and_strongest_first);
    ARRAY_EACH(clue, clues)
        if (matcher->sources[clue->machine_loop] == NO_ID &&
            !holds(matcher, clue->machine_loop, clue->loop))
            assign(matcher, clue->machine_loop, clue->loop);
    ARRAY_FREE(clues);
}

/* The stretch's frame in that inlined call; false if it is not inside it. */
static bool frame_in(const Routine *routine, const Stretch *stretch, uint32_t call, Frame *frame) {
    *frame = stretch_frame(stretch);
    while (frame->call != call)
        if (!frame_step_out(routine, frame))
            return false;
    return true;
}

/* The stretch's frame on one of those lines of the file; false if it has none. */
static bool frame_on(const Routine *routine, const Stretch *stretch, StringId file, uint32_t first,
                     uint32_t last, Frame *frame) {
    *frame = stretch_frame(stretch);
    while (frame->place.file != file || frame->place.line < first || frame->place.line > last)
        if (!frame_step_out(routine, frame))
            return false;
    return true;
}

/* Whether all that leaves or repeats the machine loop stands at or after the line, in that call. */
static bool starts_after(const Routine *routine, uint32_t machine_loop, uint32_t call,
                         uint32_t line) {
    for (size_t i = 0; i < routine->stretch_count; i++) {
        const Stretch *stretch = &routine->stretches[i];
        if (stretch->loop != machine_loop || stretch->part != LOOP_PART_BRANCH ||
            !stretch->place.line)
            continue;
        Frame frame;
        if (!frame_in(routine, stretch, call, &frame) ||
            (frame.place.line && frame.place.line < line))
            return false;
    }
    return true;
}

/* `do` and `while (1)` make no code, so such a loop is the one around the first line that does. */
static void match_by_first_statement(Matcher *matcher, uint32_t loop) {
    enum { LINES_AHEAD = 30 };
    const Routine *routine = matcher->routine;
    CodePlace start = matcher->loops[loop].place;
    uint32_t first = start.line + LINES_AHEAD;
    Frame frame;
    for (size_t i = 0; i < routine->stretch_count; i++)
        if (frame_on(routine, &routine->stretches[i], start.file, start.line + 1, first, &frame))
            first = frame.place.line;
    for (size_t i = 0; i < routine->stretch_count; i++) {
        if (!frame_on(routine, &routine->stretches[i], start.file, first, first, &frame))
            continue;
        uint32_t around = routine->stretches[i].loop;
        while (around != NO_ID && matcher->sources[around] != NO_ID)
            around = routine->loop_parents[around];
        if (around != NO_ID && !holds(matcher, around, loop) &&
            starts_after(routine, around, frame.call, start.line))
            assign(matcher, around, loop);
    }
}

static bool is_inside(const Matcher *matcher, uint32_t machine_loop, uint32_t loop) {
    while (machine_loop != NO_ID && matcher->sources[machine_loop] != loop)
        machine_loop = matcher->routine->loop_parents[machine_loop];
    return machine_loop != NO_ID;
}

static void mark_by_machine_loops(Matcher *matcher, uint32_t loop) {
    const Routine *routine = matcher->routine;
    KeySet lines = {0};
    for (size_t i = 0; i < routine->stretch_count; i++) {
        const Stretch *stretch = &routine->stretches[i];
        const uint32_t key[] = {stretch->call, stretch->place.file, stretch->place.line};
        matcher->is_member[i] = is_inside(matcher, stretch->loop, loop);
        if (matcher->is_member[i] && stretch->place.line)
            KEYSET_ADD(&lines, key);
    }
    for (size_t i = 0; i < routine->stretch_count; i++) {
        const Stretch *stretch = &routine->stretches[i];
        const uint32_t key[] = {stretch->call, stretch->place.file, stretch->place.line};
        if (stretch->loop == NO_ID || matcher->sources[stretch->loop] == NO_ID ||
            holds(matcher, stretch->loop, loop))
            matcher->is_member[i] |= KEYSET_FIND(&lines, key) != NO_ID;
    }
    keyset_free(&lines);
}

/* The line of the next loop of the file that has code outside those stretches, and so is no inner
 * loop. */
static uint32_t next_loop_line(const Matcher *matcher, CodePlace start, size_t first, size_t last) {
    const Routine *routine = matcher->routine;
    uint32_t next = UINT32_MAX;
    Frame frame;
    for (size_t i = 0; i < routine->stretch_count; i++)
        if ((i < first || i > last) &&
            frame_on(routine, &routine->stretches[i], start.file, start.line + 1, next, &frame) &&
            first_loop_on(matcher, frame.place) != NO_ID)
            next = frame.place.line;
    return next;
}

static void mark_between(Matcher *matcher, CodePlace start, uint32_t end_line, size_t first,
                         size_t last) {
    /* Where branches are known, such a loop was unrolled completely, and so is short. */
    enum { UNROLLED_GAP_MOST = 32 };
    const Routine *routine = matcher->routine;
    const Stretch *stretches = routine->stretches;
    if (routine->instructions && last - first > UNROLLED_GAP_MOST)
        return;
    Frame own, frame;
    frame_on(routine, &stretches[last], start.file, start.line, start.line, &own);
    for (size_t i = first + 1; i < last; i++) {
        if (stretches[i].loop != stretches[last].loop)
            continue;
        matcher->is_member[i] = !stretches[i].place.line ||
                                (frame_in(routine, &stretches[i], own.call, &frame) &&
                                 frame.place.line >= start.line && frame.place.line < end_line);
    }
}

static void mark_by_line_order(Matcher *matcher, uint32_t loop) {
    const Routine *routine = matcher->routine;
    CodePlace start = matcher->loops[loop].place;
    IdArray own = {0};
    Frame frame;
    for (uint32_t i = 0; i < routine->stretch_count; i++) {
        matcher->is_member[i] =
            frame_on(routine, &routine->stretches[i], start.file, start.line, start.line, &frame);
        if (matcher->is_member[i])
            ARRAY_PUSH(own, i);
    }
    if (!own.count)
        return;
    matcher->loops[loop].is_found = true;
    uint32_t end_line = next_loop_line(matcher, start, own.items[0], ARRAY_LAST(own));
    for (size_t i = 1; i < own.count; i++)
        mark_between(matcher, start, end_line, own.items[i - 1], own.items[i]);
    ARRAY_FREE(own);
}

static void add_members(Matcher *matcher, uint32_t id, IdArray *members) {
    const Routine *routine = matcher->routine;
    SourceLoop *loop = &matcher->loops[id];
    Frame frame;
    for (uint32_t i = 0; i < routine->stretch_count; i++) {
        if (!matcher->is_member[i])
            continue;
        time_add(&loop->time, routine->stretches[i].time);
        ARRAY_PUSH(*members, i);
        if (frame_on(routine, &routine->stretches[i], loop->place.file, loop->place.line,
                     loop->place.line, &frame))
            loop->call = frame.call;
    }
}

/* Larger loops are laid down first, so each finds the one around it on most of its stretches. */
static uint32_t *nest(const Matcher *matcher, const IdArray *members) {
    uint32_t *innermost = array_of_no_ids(matcher->routine->stretch_count);
    uint32_t *order = MEMORY_NEW(uint32_t, matcher->count);
    uint64_t *keys = MEMORY_NEW(uint64_t, matcher->count);
    for (uint32_t loop = 0; loop < matcher->count; loop++) {
        order[loop] = loop;
        keys[loop] = UINT32_MAX - members[loop].count;
    }
    sort_by_keys(order, keys, matcher->count);
    for (size_t i = 0; i < matcher->count; i++) {
        uint32_t *outer = &matcher->loops[order[i]].outer;
        size_t lead = 0;
        ARRAY_EACH(stretch, members[order[i]]) {
            if (!lead)
                *outer = innermost[*stretch];
            lead = innermost[*stretch] == *outer ? lead + 1 : lead - 1;
            innermost[*stretch] = order[i];
        }
    }
    free(keys);
    free(order);
    return innermost;
}

static bool has_line(const SourceLoop *loop) {
    return loop->place.file != NO_ID && loop->place.line;
}

uint32_t *loops_measure(const Routine *routine, SourceLoop *loops, size_t count) {
    Matcher matcher = {.routine = routine,
                       .loops = loops,
                       .count = count,
                       .next = array_of_no_ids(count),
                       .sources = array_of_no_ids(routine->loop_count),
                       .is_member = MEMORY_NEW(bool, routine->stretch_count)};
    IdArray *members = MEMORY_NEW(IdArray, count);
    index_lines(&matcher);
    match_by_branches(&matcher);
    for (uint32_t loop = 0; loop < count; loop++)
        if (has_line(&loops[loop]) && !loops[loop].is_found)
            match_by_first_statement(&matcher, loop);
    for (uint32_t loop = 0; loop < count; loop++) {
        loops[loop].outer = loops[loop].call = NO_ID;
        if (!has_line(&loops[loop]))
            continue;
        if (loops[loop].is_found)
            mark_by_machine_loops(&matcher, loop);
        else
            mark_by_line_order(&matcher, loop);
        add_members(&matcher, loop, &members[loop]);
    }
    uint32_t *innermost = nest(&matcher, members);
    for (uint32_t loop = 0; loop < count; loop++)
        ARRAY_FREE(members[loop]);
    free(members);
    keyset_free(&matcher.lines);
    ARRAY_FREE(matcher.first);
    free(matcher.next);
    free(matcher.sources);
    keyset_free(&matcher.held);
    free(matcher.is_member);
    return innermost;
}
