/* The judge against brute force, and the parser and matcher against V8, on small random patterns.
 * TEST_PATTERNS in the environment asks for more than the usual number. */
#include "regexps/judge/remedy.h"
#include "regexps/read/caller_text.h"
#include "tests/support/tools.h"

enum { USUAL_PATTERNS = 150, STEPS_MOST = 100000 };

static const char letters[] = "ab \n";
#define LETTER_COUNT (sizeof letters - 1)

static size_t pattern_count(void) {
    uint64_t count = USUAL_PATTERNS;
    text_to_decimal(text_of(getenv("TEST_PATTERNS")), &count);
    return (size_t)count;
}

#define PICK(chance, list) (list)[chance_below((chance), COUNT_OF(list))]

static void add_alternatives(Buffer *out, Chance *chance, unsigned depth);

static void add_term(Buffer *out, Chance *chance, unsigned depth) {
    static const char *const characters[] = {"a",    "a", "b",   " ",   "[ab]",
                                             "[^a]", ".", "\\s", "\\w", "A"};
    static const char *const assertions[] = {"^", "$", "$", "\\b", "\\B", "\\1"};
    static const char *const groups[] = {"(", "(", "(?:", "(?:", "(?:"};
    static const char *const looks[] = {"(?=", "(?!", "(?<=", "(?<!"};
    static const char *const quantifiers[] = {"",  "",   "",   "*",  "+",   "+",
                                              "?", "*?", "+?", "??", "{2}", "{1,3}"};
    uint32_t kind = chance_below(chance, depth ? 12 : 8);
    if (kind == 0) {
        buffer_add_string(out, PICK(chance, assertions));
        return;
    }
    if (kind < 8) {
        buffer_add_string(out, PICK(chance, characters));
    } else {
        buffer_add_string(out, kind == 8 ? PICK(chance, looks) : PICK(chance, groups));
        add_alternatives(out, chance, depth - 1);
        buffer_add_char(out, ')');
    }
    if (kind != 8)
        buffer_add_string(out, PICK(chance, quantifiers));
}

static void add_alternatives(Buffer *out, Chance *chance, unsigned depth) {
    for (uint32_t terms = 1 + chance_below(chance, 3); terms; terms--)
        add_term(out, chance, depth);
    if (chance_below(chance, 4))
        return;
    buffer_add_char(out, '|');
    add_alternatives(out, chance, depth);
}

typedef struct {
    const char *flags;
    Syntax syntax;
} Pattern;

static Pattern parsed(Buffer *source, const char *letters_of_flags) {
    RegexpFlags flags;
    assert_true(regexp_flags_parse(text_of(letters_of_flags), &flags));
    return (Pattern){letters_of_flags,
                     syntax_parse(arena_keep(test_arena(), source), flags, test_arena())};
}

static Pattern random_pattern(Chance *chance) {
    static const char *const flags[] = {"", "", "", "g", "g", "m", "s", "i", "y", "gms"};
    Buffer source = {0};
    buffer_add_string(&source, chance_below(chance, 3) ? "" : "^");
    add_alternatives(&source, chance, 2);
    return parsed(&source, PICK(chance, flags));
}

/* All words over the letters, from the shortest: "", "a", "b", ... "aa", ... */
static Word word_number(size_t number, uint32_t *codes) {
    size_t length = 0;
    for (; number; number = (number - 1) / LETTER_COUNT)
        codes[length++] = (uint32_t)letters[(number - 1) % LETTER_COUNT];
    return (Word){codes, length};
}

enum { WORDS_OF_1 = 5, WORDS_OF_2 = 21, WORDS_OF_5 = 1365, WORD_ROOM = 16 };

static bool is_slow_on(Matcher *matcher, Pump pump) {
    enum { SHORT = 12, LONG = 384, LINEAR_STEPS_MOST = 100000000 };
    matcher_run_pump(matcher, pump, SHORT, STEPS_MOST);
    uint64_t steps = matcher->steps;
    if (matcher_run_pump(matcher, pump, (size_t)2 * SHORT, steps * 5 / 2))
        return false;
    return !matcher_run_pump(matcher, pump, LONG, LINEAR_STEPS_MOST) ||
           !matcher_run_pump(matcher, pump, (size_t)2 * LONG, matcher->steps * 3);
}

static bool has_short_slow_subject(const Syntax *syntax) {
    Matcher matcher;
    assert_true(matcher_open(&matcher, syntax));
    matcher.finds_all = syntax->flags.is_global;
    bool is_found = false;
    uint32_t codes[3][WORD_ROOM];
    for (size_t prefix = 0; prefix < WORDS_OF_1; prefix++)
        for (size_t repeat = 1; repeat < WORDS_OF_2; repeat++)
            for (size_t suffix = 0; suffix < WORDS_OF_1 && !is_found; suffix++)
                is_found = is_slow_on(&matcher, (Pump){word_number(prefix, codes[0]),
                                                       word_number(repeat, codes[1]),
                                                       word_number(suffix, codes[2])});
    matcher_close(&matcher);
    return is_found;
}

static const char *matches_in(Matcher *matcher, Word subject, Buffer *out) {
    IdArray matches = {0};
    matcher->matches = &matches;
    matcher->finds_all = true;
    assert_true(matcher_run(matcher, subject, 0, UINT32_MAX));
    buffer_clear(out);
    ARRAY_EACH(position, matches)
        buffer_printf(out, "%d ", (int)*position);
    ARRAY_FREE(matches);
    return buffer_string(out);
}

static bool differ_on_a_short_subject(const Syntax *a, const Syntax *b) {
    Matcher matchers[2];
    Buffer results[2] = {0};
    assert_true(matcher_open(&matchers[0], a) && matcher_open(&matchers[1], b));
    bool differ = false;
    uint32_t codes[WORD_ROOM];
    for (size_t number = 0; number < WORDS_OF_5 && !differ; number++) {
        Word subject = word_number(number, codes);
        differ = strcmp(matches_in(&matchers[0], subject, &results[0]),
                        matches_in(&matchers[1], subject, &results[1])) != 0;
    }
    for (size_t i = 0; i < 2; i++) {
        matcher_close(&matchers[i]);
        buffer_free(&results[i]);
    }
    return differ;
}

static void check_slow(const Pattern *pattern, const Judgement *judgement, size_t *rewrites) {
    const Syntax *syntax = &pattern->syntax;
    Matcher matcher;
    assert_true(matcher_open(&matcher, syntax));
    matcher.finds_all = judgement->slow.finds_all;
    Pump pump = judgement->slow.pump;
    bool is_quick = matcher_run_pump(&matcher, pump, 256, UINT64_C(10) * STEPS_MOST) &&
                    matcher_run_pump(&matcher, pump, 1024, matcher.steps * 6);
    matcher_close(&matcher);
    if (is_quick)
        fail_msg("/%s/%s is quick on its slow subject", syntax->text.data, pattern->flags);
    Remedy remedy = remedy_find(syntax, &judgement->slow, test_arena());
    if (remedy.likeness != LIKENESS_SAME)
        return;
    Syntax rewrite = syntax_parse(remedy.pattern, syntax->flags, test_arena());
    if (differ_on_a_short_subject(syntax, &rewrite))
        fail_msg("/%s/%s is not the same as /%s/", syntax->text.data, pattern->flags,
                 remedy.pattern.data);
    ++*rewrites;
}

static void verdicts_and_rewrites_agree_with_brute_force(void **state) {
    (void)state;
    Chance chance = {29};
    size_t counts[GROWTH_EXPONENTIAL + 1] = {0}, rewrites = 0, missed = 0, total = pattern_count();
    for (size_t i = 0; i < total; i++) {
        Pattern pattern = random_pattern(&chance);
        Judgement judgement = judge_pattern(&pattern.syntax, test_arena());
        counts[judgement.class]++;
        if (judgement.class == GROWTH_LINEAR && has_short_slow_subject(&pattern.syntax))
            fail_msg("/%s/%s is not linear", pattern.syntax.text.data, pattern.flags);
        if (judgement.class == GROWTH_UNKNOWN && pattern.syntax.count)
            missed += has_short_slow_subject(&pattern.syntax);
        if (judgement.class >= GROWTH_QUADRATIC)
            check_slow(&pattern, &judgement, &rewrites);
    }
    print_message(
        "%zu linear, %zu exponential, %zu rewrites; %zu undecided, of which %zu are slow\n",
        counts[GROWTH_LINEAR], counts[GROWTH_EXPONENTIAL], rewrites, counts[GROWTH_UNKNOWN],
        missed);
    assert_true(counts[GROWTH_LINEAR] > total / 4 && counts[GROWTH_EXPONENTIAL] > total / 50);
    assert_true(rewrites > total / 50 && counts[GROWTH_UNKNOWN] < total / 6 &&
                missed <= total / 100);
}

/* One character of the pattern is dropped or replaced, which often keeps its meaning. */
static Pattern mutated(const Pattern *pattern, Chance *chance) {
    static const char *const replacements[] = {"", "", "?", "*", "+", "a", "|"};
    Text text = pattern->syntax.text;
    size_t at = chance_below(chance, (uint32_t)text.length);
    Buffer source = {0};
    buffer_printf(&source, "%.*s%s%s", TEXT_ARGS(text_head(text, at)), PICK(chance, replacements),
                  text.data + at + 1);
    return parsed(&source, pattern->flags);
}

static void patterns_proved_the_same_agree_on_all_short_subjects(void **state) {
    (void)state;
    Chance chance = {30};
    size_t same = 0;
    for (size_t i = 0; i < 2 * pattern_count(); i++) {
        Pattern a = random_pattern(&chance), b = mutated(&a, &chance);
        if (patterns_compare(&a.syntax, &b.syntax, &(Budget){1000000}, test_arena()).likeness !=
            LIKENESS_SAME)
            continue;
        same++;
        if (differ_on_a_short_subject(&a.syntax, &b.syntax))
            fail_msg("/%s/%s is not the same as /%s/", a.syntax.text.data, a.flags,
                     b.syntax.text.data);
    }
    assert_true(same > pattern_count() / 10);
}

static const char v8_script[] =
    "for (const line of require('fs').readFileSync(process.argv[1], 'utf8').trim().split('\\n')) {"
    "  const [flags, source, subject] = line.slice(1, -1).split(' ').map(decodeURIComponent);"
    "  let regexp;"
    "  try { regexp = new RegExp(source, flags.replace('g', '') + 'dg'); }"
    "  catch { console.log('refused'); continue; }"
    "  const ends = [...subject.matchAll(regexp)].flatMap(m => m.indices.flatMap(e => e ?? [-1, "
    "-1]));"
    "  console.log(ends.map(end => end + ' ').join(''));"
    "}";

static const char *our_answer(const Pattern *pattern, Word subject, Buffer *out) {
    if (pattern->syntax.error)
        return "refused";
    Matcher matcher;
    assert_true(matcher_open(&matcher, &pattern->syntax));
    matches_in(&matcher, subject, out);
    matcher_close(&matcher);
    return buffer_string(out);
}

static void the_parser_and_the_matcher_agree_with_v8(void **state) {
    (void)state;
    const char *node = needs_tool("node");
    Chance chance = {31};
    Buffer calls = {0}, expected = {0}, answer = {0};
    for (size_t i = 0; i < 20 * pattern_count(); i++) {
        Pattern pattern = random_pattern(&chance);
        if (i % 5 == 0)
            pattern.flags = "u";
        if (i % 5 < 2)
            pattern = mutated(&pattern, &chance);
        uint32_t codes[WORD_ROOM];
        Word subject = word_number(chance_below(&chance, 4 * WORDS_OF_5), codes);
        buffer_printf(&calls, "/%s ", pattern.flags);
        percent_add(&calls, pattern.syntax.text);
        buffer_add_char(&calls, ' ');
        percent_add(&calls, word_text(subject, test_arena()));
        buffer_add_string(&calls, ";\n");
        buffer_printf(&expected, "%s\n", our_answer(&pattern, subject, &answer));
    }
    buffer_free(&answer);
    Text asked = arena_keep(test_arena(), &calls), ours = arena_keep(test_arena(), &expected);
    Text theirs = text_of(shell_output(
        test_printf("%s -e \"%s\" %s", node, v8_script, scratch_file("calls", asked))));
    while (asked.length) {
        Text call = text_take_field(&asked, "\n");
        Text own = text_take_field(&ours, "\n"), other = text_take_field(&theirs, "\n");
        if (!text_equal(own, other))
            fail_msg("%.*s gives %.*s, and in V8 %.*s", TEXT_ARGS(call), TEXT_ARGS(own),
                     TEXT_ARGS(other));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(verdicts_and_rewrites_agree_with_brute_force),
        TEST(patterns_proved_the_same_agree_on_all_short_subjects),
        TEST(the_parser_and_the_matcher_agree_with_v8),
    };
    return RUN_TESTS(tests);
}
