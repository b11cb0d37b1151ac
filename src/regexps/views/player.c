/* Steps through a pattern's worst run: the subject with its heat, and the code around the step. */
#include "base/chart.h"
#include "base/number.h"
#include "base/utf8.h"
#include "regexps/analysis/replay.h"
#include "regexps/parts/pattern_map.h"
#include "regexps/views/disassembly.h"
#include "regexps/views/views.h"

enum { LABEL_WIDTH = 9, PART_WIDTH = 12 };

typedef struct {
    Replay replay;
    size_t top;  /* the first instruction in sight */
    size_t left; /* likewise, the first byte of the pattern */
} Playback;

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
    bool past_end = position < 0 ||
                    (!replay->match->extent.subject_cut && replay->match->extent.subject != NO_ID);
    if (character != CHARACTER_UNKNOWN)
        text = TEXT("·");
    else
        text = past_end ? TEXT(" ") : TEXT("?");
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

/* A long pattern scrolls, so that the piece is in sight. */
static void draw_pattern(Playback *playback, Area area) {
    const Replay *replay = &playback->replay;
    const InstructionPart *part = instruction_part(replay->study, replay_step(replay)->instruction);
    Pen text = labelled(area, 0, "Pattern"), under = labelled(area, 1, "");
    Text pattern = replay->pattern->name;
    size_t room = pen_room(&text);
    Piece piece = part->piece;
    if (piece_is_known(piece) &&
        (piece.start < playback->left ||
         display_width_up_to(text_from(text_head(pattern, piece.end), playback->left), room) >=
             room))
        playback->left =
            display_width_up_to(pattern, room) < room
                ? 0
                : syntax_character_start(pattern, piece.start - MIN(piece.start, room / 4));
    pen_write(&text, TONE_DIM, playback->left ? TEXT("…") : TEXT(""));
    if (!piece_is_known(piece)) {
        pen_write(&text, TONE_PLAIN, text_from(pattern, playback->left));
        if (study_instruction(replay->study, replay_step(replay)->instruction)->role ==
            OPCODE_BACKTRACK)
            pen_write(&under, TONE_DIM, TEXT("backtracking"));
        else if (part->duty == DUTY_SEARCH)
            pen_write(&under, TONE_DIM, TEXT("searching for a start"));
        return;
    }
    pen_write(&text, TONE_PLAIN, text_from(text_head(pattern, piece.start), playback->left));
    under.column = MIN(text.column, under.end);
    text.emphasis = EMPHASIS_SELECTED;
    pen_write(&text, TONE_PLAIN, piece_text(piece, pattern));
    text.emphasis = EMPHASIS_NONE;
    under.end = MIN(text.column, under.end);
    pen_fill(&under, TONE_STRONG, "^");
    pen_write(&text, TONE_PLAIN, text_from(pattern, piece.end));
}

/* Counts the entries that are now on the backtrack stack, by the position at which each was pushed.
 * `entries` is for `count` positions from `first`. Returns the highest count. */
static uint32_t count_stack(const Replay *replay, int64_t first, uint32_t *entries, size_t count) {
    const RegexpStep *steps = replay->match->steps.items;
    uint32_t depth = steps[replay->step].depth, most = 0;
    for (size_t step = replay->step; depth && step-- > 0;) {
        if (steps[step].depth >= depth)
            continue;
        size_t at = (size_t)(steps[step].position - first);
        if (at < count) {
            entries[at] += depth - steps[step].depth;
            most = MAX(most, entries[at]);
        }
        depth = steps[step].depth;
    }
    return most;
}

/* Returns whether every position visited is in sight. */
static bool draw_subject(const Replay *replay, Area area) {
    const MatchExtent *extent = &replay->match->extent;
    Pen stack = labelled(area, 0, "Stack"), text = labelled(area, 1, "Subject"),
        heat = labelled(area, 2, "Heat"), caret = labelled(area, 3, "");
    int64_t position = replay_step(replay)->position, room = (int64_t)pen_room(&text);
    int64_t end = MAX((int64_t)extent->highest + 1, (int64_t)replay->subject.count),
            first = MIN(extent->lowest, 0);
    /* The window moves by half its width, so that most steps leave it still. */
    if (extent->highest - first >= room && room >= 4)
        first = MAX(first, (position / (room / 2) * 2 - 1) * (room / 4));
    double most = 0;
    for (int64_t at = first; at < MIN(end, first + room); at++)
        most = MAX(most, heat_between(&replay->match->heat, at, at + 1));
    uint32_t *entries = MEMORY_NEW(uint32_t, (size_t)room + 1);
    uint32_t most_entries = count_stack(replay, first, entries, (size_t)room);
    int64_t at = first;
    for (; at < end && pen_room(&text) >= 2; at++) {
        Glyph glyph = glyph_at(replay, at);
        text.emphasis = at == position ? EMPHASIS_SELECTED : EMPHASIS_NONE;
        if (at == position)
            caret.column = MIN(text.column, caret.end);
        pen_write(&text, at < (int64_t)replay->printed ? TONE_PLAIN : TONE_ACCENT,
                  (Text){glyph.bytes, glyph.length});
        for (size_t cell = 0; cell < glyph.width; cell++)
            write_heat(&heat, heat_between(&replay->match->heat, at, at + 1), most);
        Pen above = pen_take(&stack, glyph.width);
        Area bar = {above.canvas, above.row, above.column, 1, pen_room(&above)};
        chart_draw_bar(bar, TONE_ACCENT, entries[MIN(at - first, room)], most_entries);
    }
    free(entries);
    pen_write(&caret, TONE_STRONG, TEXT("^"));
    return first <= extent->lowest && at > extent->highest;
}

static void draw_whole_strip(const Replay *replay, Area area) {
    const MatchExtent *extent = &replay->match->extent;
    Pen strip = labelled(area, 0, "All of it"), caret = labelled(area, 1, "");
    pen_printf(&strip, TONE_DIM, " %s ", GROUPED(extent->lowest));
    pen_write_right(&strip, TONE_DIM, text_of(GROUPED(extent->highest)));
    strip.end -= pen_room(&strip) > 0;
    caret.column = MIN(strip.column, caret.end);
    int64_t span = match_extent_characters(extent), cells = MIN((int64_t)pen_room(&strip), span);
    double most = 0;
    for (size_t drawing = 0; drawing < 2; drawing++) {
        for (int64_t cell = 0; cell < cells; cell++) {
            int64_t first = extent->lowest + cell * span / cells,
                    end = extent->lowest + (cell + 1) * span / cells;
            double steps = heat_between(&replay->match->heat, first, end) / (double)(end - first);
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
               GROUPED(replay->match->extent.steps), GROUPED(step->position), GROUPED(step->depth));
    Pen bar = pen_take(&line, DEPTH_BAR_WIDTH);
    pen_bar(&bar, TONE_ACCENT, cell_number(cell_percent(step->depth, replay->pattern->max_stack)));
}

/* The stack's depth over the latest steps, with the present one at the right. */
static void draw_history(const Replay *replay, Area area) {
    enum { STEPS_PER_CELL = 4 };
    const RegexpStep *steps = replay->match->steps.items;
    Pen title = pen_at(area_take_top(&area, 1), 0);
    pen_printf(&title, TONE_DIM, "Stack depth, last %zu steps", area.width * STEPS_PER_CELL);
    /* Cells keep their steps, so that the curve moves as a whole. */
    size_t last_cell = replay->step / STEPS_PER_CELL;
    for (size_t back = area.width; back-- > 0;) {
        Area bar = area_take_left(&area, 1);
        size_t step = back ? (last_cell - MIN(last_cell, back)) * STEPS_PER_CELL : replay->step;
        if (back <= last_cell)
            chart_draw_bar(bar, back ? TONE_ACCENT : TONE_STRONG, steps[step].depth,
                           replay->pattern->max_stack);
    }
}

/* Beside the subject, where that leaves room. */
static Area take_history_area(const Replay *replay, Area *area) {
    enum { WIDTH_LEAST = 28, WIDTH_MOST = 60, GAP = 3 };
    size_t width = MIN(MAX(area->width / 3, WIDTH_LEAST), WIDTH_MOST);
    size_t subject = (size_t)match_extent_characters(&replay->match->extent);
    bool is_wide = area->width / 4 >= WIDTH_LEAST;
    if (!is_wide && LABEL_WIDTH + subject + GAP + width > area->width)
        return (Area){0};
    Area history = *area;
    *area = area_take_left(&history, area->width - width - GAP);
    area_take_left(&history, GAP);
    return history;
}

static void draw_code(Playback *playback, Area area) {
    const Replay *replay = &playback->replay;
    const RegexpProfile *profile = regexp_profile(replay->study);
    InstructionId current = replay_step(replay)->instruction;
    const VariantProfile *variant =
        &profile->variants[study_instruction(replay->study, current)->variant];
    size_t position = profile->positions[current];
    if (position < playback->top || position >= playback->top + area.height)
        playback->top = position - MIN(position, area.height / 2);
    Buffer words = {0};
    int count_width = (int)strlen(GROUPED(variant->steps));
    for (size_t i = 0; i < area.height && playback->top + i < variant->length; i++) {
        InstructionId id = variant->code[playback->top + i];
        const Instruction *instruction = study_instruction(replay->study, id);
        Pen line = pen_on_band(area, i, id == current ? EMPHASIS_SELECTED : EMPHASIS_NONE);
        char pc[sizeof "0xffffffff"];
        snprintf(pc, sizeof pc, "0x%x", instruction->pc);
        pen_printf(&line, TONE_DIM, "%s %6s  %*s  ", id == current ? "►" : " ", pc, count_width,
                   GROUPED(profile->counts[id]));
        Pen part = pen_take(&line, PART_WIDTH + 1);
        part.end -= pen_room(&part) > 0;
        pen_write(&part, TONE_ACCENT,
                  piece_text(instruction_part(replay->study, id)->piece, replay->pattern->name));
        buffer_clear(&words);
        disassembly_add(&words, replay->study, id);
        pen_write(&line, profile->counts[id] ? TONE_PLAIN : TONE_DIM, buffer_text(&words));
    }
    buffer_free(&words);
}

static void draw(void *context, size_t step, Area area, Buffer *state) {
    Playback *playback = context;
    Replay *replay = &playback->replay;
    replay->step = step;
    draw_state(replay, pen_at(area_take_top(&area, 1), 0));
    draw_pattern(playback, area_take_top(&area, 2));
    Area subject = area_take_top(&area, 4);
    draw_history(replay, take_history_area(replay, &subject));
    if (!draw_subject(replay, subject))
        draw_whole_strip(replay, area_take_top(&area, 2));
    Pen rule = pen_at(area_take_top(&area, 1), 0);
    if (replay->match->extent.subject_cut)
        pen_write(&rule, TONE_DIM,
                  TEXT("─ V8 cut the subject short; past that, only loaded characters are known "));
    pen_fill(&rule, TONE_DIM, "─");
    draw_code(playback, area);
    if (replay->match->steps.count < replay->match->extent.steps)
        buffer_printf(state, "run cut after %s steps", GROUPED(replay->match->steps.count));
}

static size_t step_count(const void *context) {
    const Playback *playback = context;
    return playback->replay.match->steps.count;
}

static size_t find_start(const void *context, uint32_t instruction) {
    const Playback *playback = context;
    return replay_first_step_at(&playback->replay, instruction);
}

static bool seek(void *context, size_t *step, PlayerStop stop, bool forwards) {
    Replay *replay = &((Playback *)context)->replay;
    replay->step = *step;
    bool found = stop == PLAYER_STOP_MAIN ? replay_seek_iteration(replay, forwards)
                                          : replay_seek_retreat(replay, forwards);
    *step = replay->step;
    return found;
}

static void close_playback(void *context) {
    Playback *playback = context;
    replay_close(&playback->replay);
    free(playback);
}

static void *open_playback(Study *study, Text pattern) {
    Playback *playback = MEMORY_NEW(Playback, 1);
    if (replay_open(&playback->replay, study, pattern))
        return playback;
    close_playback(playback);
    return NULL;
}

const Player replay_player = {
    .title = "Replay",
    .help = "The pattern's longest run, one instruction at a time. The piece of the pattern that "
            "is running is marked, and so is the position in the subject.\n"
            "Stack: the backtrack stack's entries, above the characters at which they were pushed. "
            "The engine will come back to these if what it tries now fails.\n"
            "Heat: the steps that the whole run spends at each character.",
    .stop_helps = {[PLAYER_STOP_MAIN] = "The loop's next iteration; [ goes to the previous",
                   [PLAYER_STOP_OTHER] = "Where the position next goes back; N for the previous"},
    .summary = "its longest run",
    .if_empty = "This pattern never ran, so there is nothing to replay.",
    .stop_names = {[PLAYER_STOP_MAIN] = "iteration", [PLAYER_STOP_OTHER] = "backtrack"},
    .open = open_playback,
    .step_count = step_count,
    .find_start = find_start,
    .draw = draw,
    .seek = seek,
    .close = close_playback,
};
