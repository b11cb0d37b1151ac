/* V8's --trace-regexp-bytecodes and --print-regexp-bytecode, among the program's own output. */
#include "input/damage.h"
#include "regexps/read/formats.h"
#include "regexps/read/recorder.h"
#include "regexps/read/v8_text.h"

/* V8 prints 64 characters of a subject, of up to four bytes each. */
enum {
    HEADER_LIMIT = 16 << 20,
    SUBJECT_MOST = 512,
    HEADER_LINES_MOST = 1000,
    RECENT_TEXTS = 1 << 13
};

/* Patterns and subjects are printed raw, so a heading goes on until the first instruction. */
typedef enum { OUTSIDE, IN_RUN_HEADING, IN_RUN, IN_LISTING_HEADING, IN_LISTING } Phase;

typedef struct {
    Sink *sink;
    Phase phase;
    RegexpRecorder recorder;

    Buffer heading;
    size_t heading_lines;  /* since it first made a whole header */
    size_t pattern_length; /* as far as it has been searched for its end */
    size_t whole_heading;  /* its length when it last made a whole header, or 0 */
    bool heading_is_crlf;
    uint64_t heading_line;

    StringId last_text; /* of the run's latest step, or NO_ID */
    uint64_t last_line;
    uint64_t other_line; /* the latest that was no step */

    StringId recent_texts[RECENT_TEXTS]; /* each plus one */

    StringId listed_pattern;
    ARRAY(RegexpCode) listed;
    uint64_t listing_gap; /* the line of a gap since its latest instruction, or 0 */
} Reader;

static void check_limits(Reader *reader, bool within) {
    if (within)
        return;
    sink_refuse(reader->sink, reader->last_line, "%s", reader->recorder.error.message);
    reader->phase = OUTSIDE;
}

/* Undoes what saving the whole file with CRLF did to the newlines inside a heading. */
static Text finished_heading(Reader *reader) {
    Buffer *heading = &reader->heading;
    if (reader->whole_heading)
        buffer_truncate(heading, reader->whole_heading);
    if (!reader->heading_is_crlf)
        return buffer_text(heading);
    size_t kept = 0;
    for (size_t at = 0; at < heading->length; at++)
        if (!text_starts(text_from(buffer_text(heading), at), "\r\n"))
            heading->data[kept++] = heading->data[at];
    buffer_truncate(heading, kept);
    return buffer_text(heading);
}

static void begin_match(Reader *reader, const V8Header *header) {
    StringId pattern = header->pattern.data ? sink_intern(reader->sink, header->pattern) : NO_ID;
    regexp_recorder_begin(&reader->recorder, pattern, header->subject, header->subject_cut);
    reader->phase = IN_RUN;
    reader->last_text = NO_ID;
    sink_recognise(reader->sink);
}

static void end_match_heading(Reader *reader) {
    V8Header header;
    if (!v8_parse_header(finished_heading(reader), &header)) {
        sink_warn(reader->sink, PROBLEM_LOSS, reader->heading_line,
                  "this run's header is damaged; its %s is not known",
                  header.pattern.data ? "subject" : "pattern");
        header.subject = (Text){0};
    }
    begin_match(reader, &header);
}

static OpcodeRole role_of(Text instruction) {
    return opcode_role(text_take_while(&instruction, char_is_word));
}

static bool is_verdict(Text instruction) {
    return role_of(instruction) == OPCODE_SUCCEED || role_of(instruction) == OPCODE_FAIL;
}

/* Whether the next instruction can follow it. */
static bool goes_on(Text instruction) {
    return !is_verdict(instruction) && role_of(instruction) != OPCODE_BACKTRACK;
}

static Text last_instruction(const Reader *reader) {
    return run_text(reader->sink->run, reader->last_text);
}

/* Backtrack ends a run that V8 gives up or starts again, and then more output follows. */
static bool match_is_cut_off(const Reader *reader) {
    Text last = last_instruction(reader);
    return goes_on(last) ||
           (text_is(last, "Backtrack, return_code: 00") && reader->other_line < reader->last_line);
}

static void end_match(Reader *reader) {
    bool is_cut_off = match_is_cut_off(reader);
    check_limits(reader, regexp_recorder_end(&reader->recorder, !is_cut_off));
    if (reader->recorder.has_hung)
        sink_warn(reader->sink, PROBLEM_LOSS, reader->last_line,
                  "a long run is cut off here: its regexp was still matching when the program was "
                  "ended, or the output stopped");
    else if (is_cut_off)
        sink_warn(reader->sink, PROBLEM_LOSS, reader->last_line,
                  "a run is cut off here, so steps are missing: node was ended in mid-match, or a "
                  "pipe lost its output; redirect that to a file");
    if (reader->recorder.is_mixed)
        sink_warn(reader->sink, PROBLEM_LOSS, reader->last_line,
                  "the run that ends here has steps of another; is a header missing, or did two "
                  "threads write at once?");
}

static void end_listing_heading(Reader *reader) {
    Text pattern = finished_heading(reader);
    text_take_end(&pattern, "']");
    reader->listed_pattern = sink_intern(reader->sink, pattern);
    reader->listed.count = 0;
    reader->listing_gap = 0;
    reader->phase = IN_LISTING;
}

static void end_listing(Reader *reader) {
    Run *run = reader->sink->run;
    Placement placement = {.pattern = reader->listed_pattern,
                           .codes = reader->listed.items,
                           .count = reader->listed.count,
                           .ids = MEMORY_NEW(InstructionId, reader->listed.count)};
    if (regexp_index_place(run_regexps(run), &run->strings, &placement) < placement.count)
        sink_skip(reader->sink, reader->heading_line,
                  "skipped the end of this listing, which has two instructions at one pc");
    if (placement.count && goes_on(run_text(run, ARRAY_LAST(reader->listed).text)))
        sink_warn(reader->sink, PROBLEM_LOSS, reader->last_line, "a listing is cut off here");
    run_regexps(run)->variants.items[placement.variant].listed = true;
    free(placement.ids);
    sink_record(reader->sink);
    check_limits(reader, regexp_index_within_limits(run_regexps(run), &reader->recorder.error));
}

static void end_phase(Reader *reader) {
    if (reader->phase == IN_RUN_HEADING)
        end_match_heading(reader);
    if (reader->phase == IN_RUN)
        end_match(reader);
    else if (reader->phase == IN_LISTING)
        end_listing(reader);
    else if (reader->phase == IN_LISTING_HEADING && reader->whole_heading)
        sink_skip(reader->sink, reader->heading_line, "skipped a listing that has no instructions");
    reader->phase = OUTSIDE;
}

static bool is_in_heading(const Reader *reader) {
    return reader->phase == IN_RUN_HEADING || reader->phase == IN_LISTING_HEADING;
}

/* Escapes in a subject are data, but colour that a terminal added after the header is not. */
static Text without_final_colours(Text raw) {
    for (size_t escape; text_ends(raw, "m") || text_ends(raw, "\x1b[K");) {
        escape = text_find_last(raw, "\x1b[");
        if (escape == TEXT_NOT_FOUND || text_contains(text_from(raw, escape), "'"))
            break;
        raw.length = escape;
    }
    return text_trim_end(raw);
}

/* Searches each part of a pattern once, however many lines it has. */
static bool match_heading_is_whole(Reader *reader) {
    V8Header header;
    bool whole =
        v8_parse_header(text_from(buffer_text(&reader->heading), reader->pattern_length), &header);
    if (header.pattern.data)
        reader->pattern_length += header.pattern.length;
    else
        reader->pattern_length = reader->heading.length;
    return whole && (!reader->whole_heading || header.subject.length <= SUBJECT_MOST);
}

/* A subject can go on after a quote, but not far. */
static bool heading_may_go_on(const Reader *reader) {
    return is_in_heading(reader) &&
           (reader->phase == IN_LISTING_HEADING || !reader->whole_heading ||
            reader->heading.length - reader->pattern_length <= SUBJECT_MOST);
}

static void add_heading_line(Reader *reader, const Line *line, Text raw) {
    size_t start = reader->heading.length;
    Text bare = without_final_colours(raw);
    buffer_add(&reader->heading, bare);
    if (reader->phase == IN_LISTING_HEADING ? text_ends(bare, "']")
                                            : bare.length && match_heading_is_whole(reader)) {
        reader->whole_heading = reader->heading.length;
        reader->heading_is_crlf = line->ending == ENDING_CRLF;
    }
    buffer_truncate(&reader->heading, start);
    buffer_add(&reader->heading, raw);
    buffer_add_string(&reader->heading, line->ending == ENDING_CRLF ? "\r\n" : "\n");
    reader->last_line = line->number;
    reader->heading_lines += reader->whole_heading > 0;
    if (reader->heading_lines > HEADER_LINES_MOST || reader->heading.length > HEADER_LIMIT)
        end_phase(reader);
}

static void begin_heading(Reader *reader, const Line *line, Phase phase, const char *start) {
    end_phase(reader);
    reader->phase = phase;
    reader->heading_line = line->number;
    reader->heading_lines = reader->pattern_length = reader->whole_heading = 0;
    buffer_clear(&reader->heading);
    Text raw = text_contains(line->raw, start) ? line->raw : line->text;
    text_take_field(&raw, start);
    add_heading_line(reader, line, raw);
}

static void enter_match(Reader *reader, const Line *line, uint32_t pc) {
    if (reader->phase == IN_RUN_HEADING) {
        end_match_heading(reader);
        if (pc)
            sink_skip(reader->sink, line->number, "this run's first steps are missing");
        return;
    }
    end_phase(reader);
    sink_warn(reader->sink, PROBLEM_LOSS, line->number,
              "these steps have no header, so their pattern is not known; is the start missing?");
    begin_match(reader, &(V8Header){0});
}

/* NO_ID for an instruction that was overwritten. Only a new text needs looking at. */
static inline StringId intern_instruction(Reader *reader, const Line *line, Text instruction) {
    uint32_t known = interner_count(&reader->sink->run->strings);
    StringId id = sink_intern(reader->sink, instruction);
    if (id < known ||
        !(damage_is_garbled(instruction) || text_contains(instruction, ", curchar = ")))
        return id;
    sink_skip(reader->sink, line->number, "skipped an instruction that is overwritten");
    return NO_ID;
}

/* The text at a pattern's pc is nearly always what it was, and comparing beats hashing. */
static inline StringId *recent_text(Reader *reader, uint32_t pc) {
    return &reader->recent_texts[(pc / 4 + reader->recorder.pattern * 0x9e3779b1U) % RECENT_TEXTS];
}

static inline void record_step(Reader *reader, uint64_t line, const V8Line *step, StringId text) {
    reader->last_text = text;
    reader->last_line = line;
    sink_input(reader->sink)->records++;
    RegexpCode code = {step->pc, text};
    check_limits(reader, regexp_recorder_step(&reader->recorder, code, step->state));
}

static inline void read_step(Reader *reader, const Line *line, const V8Line *step) {
    if (line->ending == ENDING_NONE && !is_verdict(step->instruction)) {
        sink_skip(reader->sink, line->number, "skipped a step: the file is cut off here");
        return;
    }
    StringId *recent = recent_text(reader, step->pc), text = *recent - 1;
    if (!text_equal(run_text(reader->sink->run, text), step->instruction))
        text = intern_instruction(reader, line, step->instruction);
    if (text == NO_ID)
        return;
    *recent = text + 1;
    if (reader->phase != IN_RUN)
        enter_match(reader, line, step->pc);
    record_step(reader, line->number, step, text);
}

/* The quick way through a run: a step whose instruction is as expected needs no search for its end.
 */
static void read_expected_steps(Reader *reader, Lines *lines) {
    while (reader->phase == IN_RUN) {
        Text ahead = lines_clean_ahead(lines);
        V8Line step;
        if (!v8_parse_step(ahead, &step))
            return;
        StringId text = *recent_text(reader, step.pc) - 1;
        Text expected = run_text(reader->sink->run, text);
        if (!v8_step_is_line_with(&step, expected))
            return;
        lines_skip(lines, (size_t)(step.instruction.data - ahead.data) + expected.length + 1, 1);
        record_step(reader, lines->count, &step, text);
    }
}

static bool read_listed(Reader *reader, const Line *line) {
    V8Line listed;
    if ((reader->phase != IN_LISTING && reader->phase != IN_LISTING_HEADING) ||
        !v8_parse_listed(line->text, &listed))
        return false;
    if (reader->phase == IN_LISTING_HEADING)
        end_listing_heading(reader);
    if (reader->listed.count && listed.pc <= ARRAY_LAST(reader->listed).pc)
        return false; /* the program's own output, which only looks like an instruction */
    if (reader->listing_gap)
        sink_skip(reader->sink, reader->listing_gap, "part of a listing is missing here");
    reader->listing_gap = 0;
    StringId text = intern_instruction(reader, line, listed.instruction);
    if (text != NO_ID)
        ARRAY_PUSH(reader->listed, (RegexpCode){listed.pc, text});
    reader->last_line = line->number;
    return true;
}

static size_t find_step(Text line) {
    size_t fields = text_find(line, ", curpos = ");
    return fields == TEXT_NOT_FOUND ? fields
                                    : text_find_last(text_head(line, fields), V8_STEP_START);
}

static size_t find_start(Text line) {
    size_t run = text_find(line, V8_RUN_START);
    Text header = text_trim_end(text_from(line, run));
    if (text_is(header, V8_RUN_START) || text_starts(header, V8_PATTERN_START))
        return run;
    size_t listing = text_find(line, V8_LISTING_START), step = find_step(line);
    V8Line parsed;
    return listing == TEXT_NOT_FOUND && v8_parse_step(text_from(line, step), &parsed) ? step
                                                                                      : listing;
}

/* For a line that is not V8's. Another process may write in the middle of a run, so only some
 * lines end one; steps that follow those have lost their header. */
static void note_foreign_line(Reader *reader, const Line *line) {
    bool follows = line->number == reader->last_line + 1;
    if (line->ending == ENDING_NONE && text_search(TEXT(V8_PATTERN_START), line->text) == 0) {
        sink_skip(reader->sink, line->number, "skipped a run: the file is cut off here");
    } else if (reader->phase == IN_RUN) {
        if (damage_marks_gap(line->text) || (!follows && is_verdict(last_instruction(reader))))
            end_phase(reader);
    } else if (reader->phase == IN_LISTING && follows && damage_marks_gap(line->text)) {
        reader->listing_gap = line->number;
    }
}

static bool read_other_line(Reader *reader, const Line *line) {
    Text text = line->text;
    reader->other_line = line->number;
    if (text_starts(text, V8_PATTERN_START)) {
        begin_heading(reader, line, IN_RUN_HEADING, V8_PATTERN_START);
    } else if (text_is(text_trim_end(text), V8_RUN_START)) {
        end_phase(reader);
        reader->last_line = line->number;
        begin_match(reader, &(V8Header){0});
    } else if (text_starts(text, V8_LISTING_START)) {
        begin_heading(reader, line, IN_LISTING_HEADING, V8_LISTING_START);
    } else if (read_listed(reader, line)) {
        return true;
    } else if (find_start(text) != TEXT_NOT_FOUND) {
        return false; /* under a new prefix: it comes back without it */
    } else if (heading_may_go_on(reader)) {
        add_heading_line(reader, line, line->raw);
    } else if (reader->phase == IN_RUN &&
               (text_starts(text, V8_STEP_START) || text_contains(text, "curchar"))) {
        sink_skip(reader->sink, line->number, "skipped a step that is damaged or cut off");
    } else if (text.length) {
        note_foreign_line(reader, line);
        return false;
    }
    return true;
}

static bool read_line(void *state, const Line *line) {
    Reader *reader = state;
    V8Line step;
    if (!v8_parse_step(line->text, &step))
        return read_other_line(reader, line);
    read_step(reader, line, &step);
    if (line->source)
        read_expected_steps(reader, line->source);
    return true;
}

static void *open_reader(Sink *sink) {
    Reader *reader = MEMORY_NEW(Reader, 1);
    reader->sink = sink;
    reader->recorder.index = run_regexps(sink->run);
    reader->recorder.strings = &sink->run->strings;
    return reader;
}

static void finish(void *state) {
    Reader *reader = state;
    end_phase(reader);
    regexp_recorder_free(&reader->recorder);
    buffer_free(&reader->heading);
    ARRAY_FREE(reader->listed);
    free(reader);
}

static bool can_cut(Text before, Text after) {
    return !before.length && text_starts(after, V8_RUN_START);
}

const Format v8_trace_format = {
    .name = "v8-trace",
    .domain = DOMAIN_REGEXPS,
    .producer = &v8_producer,
    .language = LANGUAGE_JAVASCRIPT,
    .find_start = find_start,
    .open = open_reader,
    .read_line = read_line,
    .finish = finish,
    .can_cut = can_cut,
};
