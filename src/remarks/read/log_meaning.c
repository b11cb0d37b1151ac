#include "remarks/read/log_meaning.h"

#include "remarks/read/llvm_record.h"
#include "remarks/read/log_line.h"

static StringId intern(LogMeanings *meanings, Text text) {
    return interner_add(&meanings->run->strings, text);
}

static void read_as_gcc(LogMeanings *meanings, const LogPart *parts, size_t count) {
    GccPart items[LOG_PARTS_MOST];
    for (size_t i = 0; i < count; i++) {
        GccPartKind kind = PART_WORDS;
        if (text_is(parts[i].key, "Symbol"))
            kind = PART_SYMBOL;
        else if (parts[i].key.length)
            kind = text_is(parts[i].key, "stmt") ? PART_STATEMENT : PART_EXPRESSION;
        items[i] = (GccPart){kind, parts[i].value, NO_LOCATION};
    }
    gcc_message_read(&meanings->gcc, &(Sink){.run = meanings->run}, (GccParts){items, count}, NULL,
                     false);
}

/* In a message that we do not know, code follows the last words that end in a colon. */
static void split_off_statement(LogMatch *match) {
    if (match->wording || match->count != 1)
        return;
    Text message = match->parts[0].value;
    size_t code = MIN(text_find(message, " = "), text_find(message, ");"));
    size_t colon = text_find_last(text_head(message, code), ": ");
    if (code == TEXT_NOT_FOUND || colon == TEXT_NOT_FOUND)
        return;
    match->parts[0].value.length = colon + strlen(": ");
    match->parts[match->count++] =
        (LogPart){TEXT("stmt"), text_from(message, colon + strlen(": "))};
}

static StringId argument_value(LogMeanings *meanings, const IdArray *arguments, const char *key) {
    const RemarkIndex *index = run_remarks(meanings->run);
    ARRAY_EACH(id, *arguments) {
        const Argument *argument = KEYSET_AT(&index->arguments, Argument, *id);
        if (text_is(run_text(meanings->run, argument->key), key))
            return argument->value;
    }
    return NO_ID;
}

static void set_arguments(LogMeanings *meanings, Remark *remark, const IdArray *arguments) {
    remark->arguments =
        remark_index_list(run_remarks(meanings->run), arguments->items, arguments->count);
    remark->symbol = argument_value(meanings, arguments, "Caller");
    if (remark->symbol == NO_ID)
        remark->symbol = argument_value(meanings, arguments, "Function");
    if (remark->symbol == NO_ID)
        remark->symbol = intern(meanings, TEXT(""));
}

static void make_gcc(LogMeanings *meanings, LogMeaning *meaning, LogMatch *match) {
    Remark *remark = &meaning->remark;
    split_off_statement(match);
    read_as_gcc(meanings, match->parts, match->count);
    remark->name = meanings->gcc.name;
    set_arguments(meanings, remark, &meanings->gcc.arguments);
    Text kind = run_text(meanings->run, remark->kind);
    meaning->is_routine =
        text_is(kind, "Analysis") ||
        (text_is(kind, "Missed") &&
         (remark->pass == NO_ID || message_is_routine(run_text(meanings->run, remark->name))));
}

static StringId name_of(LogMeanings *meanings, const LogMatch *match, Text message) {
    if (match->wording && match->wording->name)
        return intern(meanings, text_of(match->wording->name));
    text_take(&message, "loop not vectorized: ");
    read_as_gcc(meanings, &(LogPart){.value = message}, 1);
    return meanings->gcc.name;
}

static void make_keyed(LogMeanings *meanings, Remark *remark, const LogMatch *match, Text message) {
    meanings->arguments.count = 0;
    for (const LogPart *part = match->parts; part < match->parts + match->count; part++) {
        Argument argument = {intern(meanings, part->key.length ? part->key : TEXT("String")),
                             intern(meanings, part->value), NO_LOCATION, ARGUMENT_MESSAGE};
        ARRAY_PUSH(meanings->arguments,
                   remark_index_argument(run_remarks(meanings->run), argument));
    }
    remark->name = name_of(meanings, match, message);
    set_arguments(meanings, remark, &meanings->arguments);
}

/* "cannot inline f" stands at f's own line. */
static void finish_go(LogMeanings *meanings, LogMeaning *meaning, const LogMatch *match) {
    Text name = run_text(meanings->run, meaning->remark.name);
    if (text_is(name, "TooComplex") || text_is(name, "CannotInline"))
        meaning->remark.symbol = intern(meanings, log_match_value(match, "Callee"));
    meaning->is_routine = text_is(name, "EscapeStep") || text_is(name, "SelfAssignment");
}

static void finish_llvm(LogMeanings *meanings, LogMeaning *meaning) {
    meaning->is_routine = message_is_routine(run_text(meanings->run, meaning->remark.name));
    if (meaning->remark.pass != NO_ID)
        meaning->event = llvm_remark_event(&meaning->remark, meanings->run);
}

/* A line tells only the family of a kind. */
static const char *kind_of(const LogTail *tail, const LogWording *wording) {
    const char *known = wording && wording->kind ? wording->kind : "Analysis";
    if (!tail->kind || text_starts(text_of(known), tail->kind) ||
        (strcmp(known, "Failure") == 0 && strcmp(tail->kind, "Missed") == 0))
        return known;
    return tail->kind;
}

void log_meaning_make(LogMeanings *meanings, uint32_t tail) {
    ARRAY_COVER(meanings->list, interner_count(meanings->tails) - 1);
    LogTail parsed = log_tail_parse(interner_text(meanings->tails, tail));
    LogMatch match;
    log_wording_match(parsed.compiler, parsed.message, &match);
    Text pass = parsed.pass.data || !match.wording ? parsed.pass : text_of(match.wording->pass);
    LogMeaning meaning = {
        .is_made = true,
        .is_rustc = parsed.is_rustc,
        .compiler = parsed.compiler,
        .remark = {.kind = intern(meanings, text_of(kind_of(&parsed, match.wording))),
                   .pass = pass.data ? intern(meanings, pass) : NO_ID},
        .hotness = parsed.hotness < 0 ? HOTNESS_UNKNOWN : parsed.hotness};
    if (parsed.compiler == LOG_GCC)
        make_gcc(meanings, &meaning, &match);
    else
        make_keyed(meanings, &meaning.remark, &match, parsed.message);
    if (parsed.compiler == LOG_GO)
        finish_go(meanings, &meaning, &match);
    else if (parsed.compiler == LOG_LLVM)
        finish_llvm(meanings, &meaning);
    meanings->list.items[tail] = meaning;
}

uint32_t log_meaning_in_pass(LogMeanings *meanings, uint32_t tail, StringId pass) {
    LogMeaning twin = *log_meaning(meanings, tail);
    if (!twin.twin) {
        ARRAY_COVER(meanings->list, interner_count(meanings->tails) - 1);
        meanings->list.items[tail].twin = (uint32_t)meanings->list.count;
        twin.remark.pass = pass;
        ARRAY_PUSH(meanings->list, twin);
    }
    return meanings->list.items[tail].twin;
}

void log_meanings_free(LogMeanings *meanings) {
    ARRAY_FREE(meanings->list);
    ARRAY_FREE(meanings->arguments);
    gcc_message_free(&meanings->gcc);
}
