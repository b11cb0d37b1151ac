#include "profile/loops.h"

#include "base/sort.h"
#include "profile/frames.h"
#include "profile/loop_match.h"

typedef struct {
    const Routine *routine;
    SourceLoop *loops;
    size_t count;
    LoopMatch match;
    bool *is_member; /* by stretch, for one loop at a time */
} Measurer;

static bool is_inside(const Measurer *measurer, uint32_t machine_loop, uint32_t loop) {
    while (machine_loop != NO_ID && measurer->match.sources[machine_loop] != loop)
        machine_loop = measurer->routine->loop_parents[machine_loop];
    return machine_loop != NO_ID;
}

static void mark_by_machine_loops(Measurer *measurer, uint32_t loop) {
    const Routine *routine = measurer->routine;
    KeySet lines = {0};
    for (size_t i = 0; i < routine->stretch_count; i++) {
        const Stretch *stretch = &routine->stretches[i];
        const uint32_t key[] = {stretch->call, stretch->place.file, stretch->place.line};
        measurer->is_member[i] = is_inside(measurer, stretch->loop, loop);
        if (measurer->is_member[i] && stretch->place.line)
            KEYSET_ADD(&lines, key);
    }
    for (size_t i = 0; i < routine->stretch_count; i++) {
        const Stretch *stretch = &routine->stretches[i];
        const uint32_t key[] = {stretch->call, stretch->place.file, stretch->place.line};
        if (stretch->loop == NO_ID || measurer->match.sources[stretch->loop] == NO_ID ||
            loop_match_holds(&measurer->match, stretch->loop, loop))
            measurer->is_member[i] |= KEYSET_FIND(&lines, key) != NO_ID;
    }
    keyset_free(&lines);
}

/* The line of the next loop of the file that has code outside those stretches, and so is no inner
 * loop. */
static uint32_t next_loop_line(const Measurer *measurer, CodePlace start, size_t first,
                               size_t last) {
    const Routine *routine = measurer->routine;
    uint32_t next = UINT32_MAX;
    Frame frame;
    for (size_t i = 0; i < routine->stretch_count; i++)
        if ((i < first || i > last) &&
            frame_on(routine, &routine->stretches[i], start.file, start.line + 1, next, &frame) &&
            loop_match_on_line(&measurer->match, frame.place) != NO_ID)
            next = frame.place.line;
    return next;
}

static void mark_between(Measurer *measurer, CodePlace start, uint32_t end_line, size_t first,
                         size_t last) {
    /* Where branches are known, such a loop was unrolled completely, and so is short. */
    enum { UNROLLED_GAP_MOST = 32 };
    const Routine *routine = measurer->routine;
    const Stretch *stretches = routine->stretches;
    if (routine->instructions && last - first > UNROLLED_GAP_MOST)
        return;
    Frame own, frame;
    frame_on(routine, &stretches[last], start.file, start.line, start.line, &own);
    for (size_t i = first + 1; i < last; i++) {
        if (stretches[i].loop != stretches[last].loop)
            continue;
        measurer->is_member[i] = !stretches[i].place.line ||
                                 (frame_in(routine, &stretches[i], own.call, &frame) &&
                                  frame.place.line >= start.line && frame.place.line < end_line);
    }
}

/* A loop that was unrolled completely leaves no code on its own line, so its body is taken to be
 * the lines below, up to one that has no code or another loop. */
static void mark_lines_below(Measurer *measurer, uint32_t loop) {
    enum { OPENING_LINES = 2 };
    const Routine *routine = measurer->routine;
    CodePlace at = measurer->loops[loop].place;
    uint32_t start = at.line;
    bool has_code = false;
    Frame frame;
    while (has_code || (!measurer->loops[loop].is_found && at.line - start < OPENING_LINES)) {
        at.line++;
        if (loop_match_on_line(&measurer->match, at) != NO_ID)
            break;
        has_code = false;
        for (size_t i = 0; i < routine->stretch_count; i++)
            if (frame_on(routine, &routine->stretches[i], at.file, at.line, at.line, &frame))
                has_code = measurer->is_member[i] = true;
        measurer->loops[loop].is_found |= has_code;
    }
}

static void mark_by_line_order(Measurer *measurer, uint32_t loop) {
    const Routine *routine = measurer->routine;
    CodePlace start = measurer->loops[loop].place;
    IdArray own = {0};
    Frame frame;
    for (uint32_t i = 0; i < routine->stretch_count; i++) {
        measurer->is_member[i] =
            frame_on(routine, &routine->stretches[i], start.file, start.line, start.line, &frame);
        if (measurer->is_member[i])
            ARRAY_PUSH(own, i);
    }
    if (!own.count) {
        mark_lines_below(measurer, loop);
        return;
    }
    measurer->loops[loop].is_found = true;
    uint32_t end_line = next_loop_line(measurer, start, own.items[0], ARRAY_LAST(own));
    for (size_t i = 1; i < own.count; i++)
        mark_between(measurer, start, end_line, own.items[i - 1], own.items[i]);
    ARRAY_FREE(own);
}

static void add_members(Measurer *measurer, uint32_t id, IdArray *members) {
    const Routine *routine = measurer->routine;
    SourceLoop *loop = &measurer->loops[id];
    Frame frame;
    for (uint32_t i = 0; i < routine->stretch_count; i++) {
        if (!measurer->is_member[i])
            continue;
        time_add(&loop->time, routine->stretches[i].time);
        ARRAY_PUSH(*members, i);
        if (frame_on(routine, &routine->stretches[i], loop->place.file, loop->place.line,
                     loop->place.line, &frame))
            loop->call = frame.call;
    }
}

/* Larger loops are laid down first, so each finds the one around it on most of its stretches. */
static uint32_t *nest(const Measurer *measurer, const IdArray *members) {
    uint32_t *innermost = array_of_no_ids(measurer->routine->stretch_count);
    uint32_t *order = MEMORY_NEW(uint32_t, measurer->count);
    uint64_t *keys = MEMORY_NEW(uint64_t, measurer->count);
    for (uint32_t loop = 0; loop < measurer->count; loop++) {
        order[loop] = loop;
        keys[loop] = UINT32_MAX - members[loop].count;
    }
    sort_by_keys(order, keys, measurer->count);
    for (size_t i = 0; i < measurer->count; i++) {
        uint32_t *outer = &measurer->loops[order[i]].outer;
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

uint32_t *loops_measure(const Routine *routine, SourceLoop *loops, size_t count) {
    Measurer measurer = {.routine = routine,
                         .loops = loops,
                         .count = count,
                         .match = loop_match_find(routine, loops, count),
                         .is_member = MEMORY_NEW(bool, routine->stretch_count)};
    IdArray *members = MEMORY_NEW(IdArray, count);
    for (uint32_t loop = 0; loop < count; loop++) {
        loops[loop].outer = loops[loop].call = NO_ID;
        if (!source_loop_has_line(&loops[loop]) || loops[loop].is_doubtful ||
            (loops[loop].is_borrowed && !loops[loop].has_machine_loop))
            continue;
        loops[loop].is_found = loops[loop].has_machine_loop;
        if (loops[loop].has_machine_loop)
            mark_by_machine_loops(&measurer, loop);
        else
            mark_by_line_order(&measurer, loop);
        add_members(&measurer, loop, &members[loop]);
    }
    uint32_t *innermost = nest(&measurer, members);
    for (uint32_t loop = 0; loop < count; loop++)
        ARRAY_FREE(members[loop]);
    free(members);
    loop_match_free(&measurer.match);
    free(measurer.is_member);
    return innermost;
}
