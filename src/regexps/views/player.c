/* Steps through a pattern's worst run: the subject with its heat, and the code around the step. */
#include "base/number.h"
#include "base/utf8.h"
#include "regexps/analysis/replay.h"
#include "tui/browser.h"

enum { PAGE_STEPS = 100, LABEL_WIDTH = 9 };

typedef struct {
    Screen screen;
    size_t run;
    Replay replay;
    bool is_open, has_run;
    size_t step; /* kept over a reload */
    size_t top;  /* the first instruction in sight */
} ReplayScreen;

static bool ensure_open(ReplayScreen *screen) {
    if (!screen->is_open) {
        Study *study = screen->screen.browser->session->runs.studies[screen->run];
        screen->has_run = replay_open(&screen->replay, study, buffer_text(&screen->screen.subject));
        if (screen->has_run)
            replay_move(&screen->replay, (int64_t)screen->step);
    }
    screen->is_open = true;
    return screen->has_run;
}

/* One position of the subject, in at most two cells. The second half of a pair takes none. */
static Glyph glyph_at(const Replay *replay, int64_t position) {
    uint32_t character = replay_character(replay, position);
    if (character == 0xdc00)
        return (Glyph){0};
    char bytes[4];
    Text text = {bytes, utf8_encode(character, bytes)};
    Glyph glyph = display_take(&text);
    if (character != CHARACTER_UNKNOWN &&
        (glyph.width == 1 || (glyph.width == 2 && glyph.bytes[0] != '\\')))
        return glyph;
    bool past_end =
        position < 0 || (!replay->run->extent.subject_cut && replay->run->extent.subject != NO_ID);
    text = character != CHARACTER_UNKNOWN ? TEXT("·") : past_end ? TEXT(" ") : TEXT("?");
    return display_take(&text);
}

/* The steps spent on the positions from `first` up to `end`. */
static double heat_between(const Heat *heat, int64_t first, int64_t end) {
    double sum = 0;
    for (int64_t at = MAX(first, heat->first); at < end;) {
        int64_t bucket = (at - heat->first) / heat->width,
                next = MIN(heat->first + (bucket + 1) * heat->width, end);
        if ((size_t)bucket >= heat->buckets.count)
            break;
        sum += (double)heat->buckets.items[bucket] * (double)(next - at) / (double)heat->width;
        at = next;
    }
    return sum;
}

static void write_heat(Pen *pen, double steps, double most) {
    static const char *const levels[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    size_t level = steps > 0 ? MIN((size_t)(steps * 8 / most), 7) : 0;
    pen_write(pen, level >= 5 ? TONE_HOT : TONE_WARM, text_of(steps > 0 ? levels[level] : " "));
}

static Pen labelled(Area area, size_t line, const char *label) {
    Pen pen = pen_at(area, line), left = pen_take(&pen, LABEL_WIDTH);
    pen_write(&left, TONE_DIM, text_of(label));
    return pen;
}

/* Returns whether every position visited is in sight. */
static bool draw_subject(const Replay *replay, Area area) {
    const RunExtent *extent = &replay->run->extent;
    Pen text = labelled(area, 0, "Subject"), heat = labelled(area, 1, "Heat"),
        caret = labelled(area, 2, "");
    int64_t position = replay_step(replay)->position, room = (int64_t)pen_room(&text);
    int64_t end = MAX((int64_t)extent->highest + 1, (int64_t)replay->subject.count),
            first = MIN(extent->lowest, 0);
    /* The window moves by half its width, so that most steps leave it still. */
    if (extent->highest - first >= room && room >= 4)
        first = MAX(first, (position / (room / 2) * 2 - 1) * (room / 4));
    double most = 0;
    for (int64_t at = first; at < MIN(end, first + room); at++)
        most = MAX(most, heat_between(&replay->run->heat, at, at + 1));
    int64_t at = first;
    for (; at < end && pen_room(&text) >= 2; at++) {
        Glyph glyph = glyph_at(replay, at);
        text.emphasis = at == position ? EMPHASIS_SELECTED : EMPHASIS_NONE;
        if (at == position)
            caret.column = MIN(text.column, caret.end);
        pen_write(&text, at < (int64_t)replay->printed ? TONE_PLAIN : TONE_ACCENT,
                  (Text){glyph.bytes, glyph.length});
        for (size_t cell = 0; cell < glyph.width; cell++)
            write_heat(&heat, heat_between(&replay->run->heat, at, at + 1), most);
    }
    pen_write(&caret, TONE_STRONG, TEXT("^"));
    return first <= extent->lowest && at > extent->highest;
}

static void draw_whole_strip(const Replay *replay, Area area) {
    const RunExtent *extent = &replay->run->extent;
    Pen strip = labelled(area, 0, "All of it"), caret = labelled(area, 1, "");
    pen_printf(&strip, TONE_DIM, " %s ", GROUPED(extent->lowest));
    pen_write_right(&strip, TONE_DIM, text_of(GROUPED(extent->highest)));
    strip.end -= pen_room(&strip) > 0;
    caret.column = MIN(strip.column, caret.end);
    int64_t span = run_extent_characters(extent), cells = MIN((int64_t)pen_room(&strip), span);
    double most = 0;
    for (size_t drawing = 0; drawing < 2; drawing++) {
        for (int64_t cell = 0; cell < cells; cell++) {
            int64_t first = extent->lowest + cell * span / cells,
                    end = extent->lowest + (cell + 1) * span / cells;
            double steps = heat_between(&replay->run->heat, first, end) / (double)(end - first);
            most = MAX(most, steps);
            if (drawing)
                write_heat(&strip, steps, most);
        }
    }
    pen_take(&caret,
             (size_t)(((int64_t)replay_step(replay)->position - extent->lowest) * cells / span));
    pen_write(&caret, TONE_STRONG, TEXT("^"));
}

static void draw_state(const Replay *replay, Pen line) {
    enum { DEPTH_BAR_WIDTH = 16 };
    const RegexpStep *step = replay_step(replay);
    pen_printf(&line, TONE_STRONG, "Step %s", GROUPED(replay->step + 1));
    pen_printf(&line, TONE_PLAIN, " of %s   position %s   stack depth %s ",
               GROUPED(replay->run->extent.steps), GROUPED(step->position), GROUPED(step->depth));
    Pen bar = pen_take(&line, DEPTH_BAR_WIDTH);
    pen_bar(&bar, TONE_ACCENT, cell_number(cell_percent(step->depth, replay->pattern->max_stack)));
}

static void draw_code(ReplayScreen *screen, Area area) {
    const Replay *replay = &screen->replay;
    const RegexpProfile *profile = regexp_profile(replay->study);
    InstructionId current = replay_step(replay)->instruction;
    const VariantProfile *variant =
        &profile->variants[study_instruction(replay->study, current)->variant];
    size_t position = profile->positions[current];
    if (position < screen->top || position >= screen->top + area.height)
        screen->top = position - MIN(position, area.height / 2);
    int count_width = (int)strlen(GROUPED(variant->steps));
    for (size_t i = 0; i < area.height && screen->top + i < variant->length; i++) {
        InstructionId id = variant->code[screen->top + i];
        const Instruction *instruction = study_instruction(replay->study, id);
        Pen line = pen_at(area, i);
        line.emphasis = id == current ? EMPHASIS_SELECTED : EMPHASIS_NONE;
        pen_printf(&line, TONE_DIM, "%s %5x  %*s  ", id == current ? "►" : " ", instruction->pc,
                   count_width, GROUPED(profile->counts[id]));
        pen_write(&line, profile->counts[id] ? TONE_PLAIN : TONE_DIM,
                  run_text(replay->study->run, instruction->text));
        pen_fill(&line, TONE_PLAIN, " ");
    }
}

static void draw(Screen *base, Area area, StatusInfo *info) {
    ReplayScreen *screen = (ReplayScreen *)base;
    const Replay *replay = &screen->replay;
    Pen first = pen_at(area_take_top(&area, 1), 0);
    if (!ensure_open(screen)) {
        pen_write(&first, TONE_PLAIN,
                  TEXT("This pattern never ran, so there is nothing to replay."));
        return;
    }
    draw_state(replay, first);
    if (!draw_subject(replay, area_take_top(&area, 3)))
        draw_whole_strip(replay, area_take_top(&area, 2));
    Pen rule = pen_at(area_take_top(&area, 1), 0);
    if (replay->run->extent.subject_cut)
        pen_write(&rule, TONE_DIM,
                  TEXT("─ V8 cut the subject short; past that, only loaded characters are known "));
    pen_fill(&rule, TONE_DIM, "─");
    draw_code(screen, area);
    if (replay->run->steps.count < replay->run->extent.steps)
        buffer_printf(&info->state, "run cut after %s steps", GROUPED(replay->run->steps.count));
    buffer_add_string(&info->summary, "its longest run");
    status_add_hint(info, COMMAND_STEP, "step");
    status_add_hint(info, COMMAND_STEP_BACK, "back");
    status_add_hint(info, COMMAND_NEXT_STOP, "iteration");
    status_add_hint(info, COMMAND_NEXT_MATCH, "retreat");
    status_add_hint(info, COMMAND_BACK, "leave");
    status_add_hint(info, COMMAND_PAGE_DOWN, "100 steps");
}

static bool act(Screen *base, Command command) {
    ReplayScreen *screen = (ReplayScreen *)base;
    Replay *replay = &screen->replay;
    if (!ensure_open(screen))
        return false;
    bool moved = true;
    switch (command) {
    case COMMAND_STEP:
    case COMMAND_RIGHT: replay_move(replay, 1); break;
    case COMMAND_STEP_BACK:
    case COMMAND_LEFT: replay_move(replay, -1); break;
    case COMMAND_NEXT_STOP:
    case COMMAND_PREVIOUS_STOP:
        moved = replay_seek_iteration(replay, command == COMMAND_NEXT_STOP);
        break;
    case COMMAND_NEXT_MATCH:
    case COMMAND_PREVIOUS_MATCH:
        moved = replay_seek_retreat(replay, command == COMMAND_NEXT_MATCH);
        break;
    default:
        if (!keys_move(command, &replay->step, replay->run->steps.count, PAGE_STEPS))
            return false;
    }
    if (!moved)
        browser_say(base->browser, TONE_DIM, "There is no other in the steps that were kept.");
    screen->step = replay->step;
    return true;
}

static void forget(Screen *base) {
    ReplayScreen *screen = (ReplayScreen *)base;
    replay_close(&screen->replay);
    screen->is_open = false;
}

Screen *replay_screen_new(Browser *browser, size_t run, Text pattern) {
    static const ScreenOps ops = {.draw = draw, .act = act, .forget = forget, .release = forget};
    ReplayScreen *screen = SCREEN_NEW(ReplayScreen, &ops, browser, "Replay");
    buffer_set(&screen->screen.subject, pattern);
    screen->run = run;
    return &screen->screen;
}
