#include "pypy/views/jit_timeline.h"

#include "base/chart.h"
#include "base/number.h"
#include "pypy/index.h"
#include "table/link.h"

#include <math.h>

enum { LABEL_WIDTH = 11, TOTAL_WIDTH = 8, AXIS_LINES = 1 };

/* One run's events by column of the screen: the share of the time for tracing, otherwise counts. */
typedef struct {
    double *cells[JIT_EVENT_KINDS];
    double totals[JIT_EVENT_KINDS];
    size_t width; /* the columns that the process lasted */
} Lanes;

static const JitLog *log_of(const TimelineSide *side) {
    return side->log == NO_ID ? NULL : &run_jit(side->run)->logs.items[side->log];
}

static double seconds_of(const TimelineSide *side) {
    const JitLog *log = log_of(side);
    return log && log->ticks_per_second > 0 ? (double)log->ticks / log->ticks_per_second : 0;
}

size_t jit_timeline_lines(const Run *run, size_t side_count) {
    return run_jit(run)->events.count ? side_count * JIT_EVENT_KINDS + AXIS_LINES : 0;
}

static void add_event(Lanes *lanes, const JitEvent *event, double ticks) {
    double scale = (double)lanes->width / ticks;
    double start = (double)event->start * scale, end = (double)event->end * scale;
    double *cells = lanes->cells[event->kind];
    if (event->kind != JIT_EVENT_TRACING) {
        cells[MIN((size_t)end, lanes->width - 1)]++;
        lanes->totals[event->kind]++;
        return;
    }
    for (size_t cell = (size_t)start; cell < lanes->width && (double)cell < end; cell++)
        cells[cell] += fmin(end, (double)cell + 1) - fmax(start, (double)cell);
    lanes->totals[event->kind] += (end - start) * 100 / (double)lanes->width;
}

static Lanes fill_lanes(const TimelineSide *side, size_t width, Arena *arena) {
    const JitLog *log = log_of(side);
    Lanes lanes = {.width = log && log->ticks && log->has_attempts ? width : 0};
    for (size_t kind = 0; kind < JIT_EVENT_KINDS; kind++)
        lanes.cells[kind] = ARENA_NEW(arena, double, width + 1);
    ARRAY_EACH(event, run_jit(side->run)->events)
        if (lanes.width && event->log == side->log)
            add_event(&lanes, event, (double)log->ticks);
    return lanes;
}

static void draw_lane(const Lanes *lanes, JitEventKind kind, const char *side, double most,
                      Area area) {
    static const struct {
        const char *name;
        Tone tone;
    } looks[] = {{"Tracing", TONE_WARM}, {"Compiled", TONE_GOOD}, {"Aborted", TONE_BAD}};
    Pen label = pen_at(area_take_left(&area, LABEL_WIDTH), 0), total = pen_at(area, 0);
    pen_printf(&label, TONE_PLAIN, "%s%s", side, looks[kind].name);
    if (!lanes->width) {
        pen_write(&total, TONE_DIM, TEXT("not logged"));
        return;
    }
    Buffer words = {0};
    if (kind == JIT_EVENT_TRACING)
        buffer_printf(&words, "%.0f%%", lanes->totals[kind]);
    else
        buffer_add_string(&words, GROUPED(lanes->totals[kind]));
    pen_write_right(&total, TONE_PLAIN, buffer_text(&words));
    buffer_free(&words);
    for (size_t cell = 0; cell < lanes->width; cell++) {
        Area bar = area_take_left(&area, 1);
        Pen idle = pen_at(bar, 0);
        pen_write(&idle, TONE_DIM, TEXT("·"));
        chart_draw_bar(bar, looks[kind].tone, lanes->cells[kind][cell], most);
    }
}

static void draw_axis(Pen line, size_t width, double seconds) {
    pen_take(&line, LABEL_WIDTH);
    Pen axis = pen_take(&line, width);
    Buffer end = {0};
    if (seconds > 0)
        buffer_printf(&end, " %.3g s", seconds);
    else
        buffer_add_string(&end, " the end");
    pen_write(&axis, TONE_DIM, TEXT("0 "));
    pen_write_right(&axis, TONE_DIM, buffer_text(&end));
    pen_fill(&axis, TONE_DIM, "─");
    buffer_free(&end);
}

/* Counts have the scale of the busiest column in any run. */
static double scale_of(const Lanes *lanes, size_t count, JitEventKind kind) {
    double most = 1;
    for (size_t side = 0; side < count; side++)
        for (size_t cell = 0; cell < lanes[side].width; cell++)
            most = fmax(most, lanes[side].cells[kind][cell]);
    return most;
}

void jit_timeline_draw(const TimelineSide *sides, size_t count, Area area) {
    static const char *const names[] = {"A ", "B "};
    if (area.width <= LABEL_WIDTH + TOTAL_WIDTH)
        return;
    size_t width = area.width - LABEL_WIDTH - TOTAL_WIDTH;
    double first = seconds_of(&sides[0]), last = seconds_of(&sides[count - 1]);
    double seconds = first > 0 && last > 0 ? fmax(first, last) : 0;
    Arena arena = {0};
    Lanes lanes[SIDE_COUNT] = {0};
    for (size_t side = 0; side < count; side++) {
        double part = seconds > 0 ? seconds_of(&sides[side]) / seconds : 1;
        lanes[side] = fill_lanes(&sides[side], (size_t)ceil(part * (double)width), &arena);
    }
    for (size_t side = 0; side < count; side++)
        for (JitEventKind kind = 0; kind < JIT_EVENT_KINDS; kind++)
            draw_lane(&lanes[side], kind, count > 1 ? names[side] : "",
                      scale_of(lanes, count, kind), area_take_top(&area, 1));
    draw_axis(pen_at(area, 0), width, seconds);
    arena_free(&arena);
}
