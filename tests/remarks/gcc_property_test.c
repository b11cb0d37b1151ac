/* The scanner of GCC's JSON against yajl alone, on records made and damaged by chance. */
#include "remarks/read/gcc_json.h"
#include "tests/support/support.h"

#define PICK(chance, choices) ((choices)[chance_below((chance), COUNT_OF(choices))])

typedef struct {
    Buffer out;
    Chance *chance;
    const char *space;
    uint32_t oddity; /* one choice in this many is something that GCC does not write; 0 for none */
    uint32_t records_left;
} Writer;

static bool is_odd(Writer *writer) {
    return writer->oddity && !chance_below(writer->chance, writer->oddity);
}

/* Written with ` for the double quote, and ~ where space may stand. */
static void add(Writer *writer, const char *text) {
    for (; *text; text++) {
        if (*text == '~')
            buffer_add_string(&writer->out, writer->space);
        else
            buffer_add_char(&writer->out, (char)(*text == '`' ? '"' : *text));
    }
}

#define AT(line) "{~`line`:~" #line ",~`file`:~`a.c`,~`column`:~3~}"

static const char *const members[][6] = {
    {"`kind`:~`note`", "`kind`:~`failure`", "`kind`:~`success`", "`kind`:~`scope`"},
    {"`message`:~[~`=== analyze_loop_nest ===\\n`~]", "`message`:~[`couldn't vectorize loop\\n`]",
     "`message`:~[`loop vectorized using 16 byte vectors\\n`,~`a \\`tail\\` \\\\ \\/ \\t é "
     "0x1234567`]",
     "`message`:~[`Inlining `,~{`symtab_node`:~`void {anonymous}::g()/2`,~`location`:~" AT(
         7) "},~` to `,~{`symtab_node`:~`f/1`}]",
     "`message`:~[`not vectorized: `,~{`location`:~" AT(
         8) ",~`stmt`:~`x;\\n`},~{`expr`:~`}}`},~{}]",
     "`message`:~[~]"},
    {"`pass`:~`0x3`", "`pass`:~`0x1`", "`pass`:~`0x9`"},
    {"`function`:~`f`", "`function`:~`*g.part.0`", "`function`:~``"},
    {"`location`:~" AT(1), "`location`:~" AT(2), "`location`:~{`line`:~0}"},
    {"`count`:~{`quality`:~`precise`,~`value`:~0}",
     "`count`:~{`value`:~1.5e+09,~`quality`:~`adjusted`}",
     "`count`:~{`quality`:~`guessed_local`,~`value`:~900}", "`count`:~{}"},
    {"`inlining_chain`:~[{`fndecl`:~`int f()`}]", "`inlining_chain`:~[]",
     "`inlining_chain`:~[{`fndecl`:~`int g()`},~{`site`:~" AT(4) ",~`fndecl`:~`int f()`}]",
     "`inlining_chain`:~[{`fndecl`:~`int g()`},~{`site`:~" AT(5) ",~`fndecl`:~`int h()`}]"},
    {"`impl_location`:~{`line`:~2872,~`file`:~`tree-vect-loop.cc`,~`function`:~`vect_analyze_loop`"
     "}"},
};

enum { REQUIRED_MEMBERS = 2, CHILDREN = COUNT_OF(members) };

static const char *const odd_members[] = {
    "`new`:~[1,~{`kind`:~null}]",
    "`kind`:~7",
    "`kind`:~``",
    "`function`:~`\\u00e9\\r`",
    "`message`:~`words`",
    "`message`:~[1,~{`tree`:~`t`}]",
    "`location`:~{`line`:~-1,~`file`:~`a.c`}",
    "`location`:~{`line`:~4294967296,~`file`:~`b.c`}",
    "`location`:~{`column`:~2E1}",
    "`children`:~[7]",
    "`children`:~[]",
};

static void add_records(Writer *writer, uint32_t count);

static void add_member(Writer *writer, size_t member) {
    if (member == CHILDREN) {
        add(writer, "`children`:~[~");
        add_records(writer, chance_below(writer->chance, 5));
        add(writer, "~]");
        return;
    }
    const char *text = NULL;
    while (!text)
        text = PICK(writer->chance, members[member]);
    add(writer, text);
}

/* Its members come in any order, as they do from one version of GCC to the next. */
static void add_record(Writer *writer) {
    size_t order[CHILDREN + 1] = {0}, count = 0;
    for (size_t member = 0; member <= CHILDREN; member++) {
        bool is_wanted = member < REQUIRED_MEMBERS || chance_below(writer->chance, 4);
        if (member == CHILDREN)
            is_wanted = writer->records_left && !chance_below(writer->chance, 3);
        if (!is_wanted)
            continue;
        size_t at = chance_below(writer->chance, (uint32_t)count + 1);
        order[count++] = order[at];
        order[at] = is_odd(writer) ? chance_below(writer->chance, CHILDREN) : member;
    }
    add(writer, "{~");
    for (size_t i = 0; i < count; i++) {
        add(writer, i ? "~,~" : "");
        if (is_odd(writer))
            add(writer, PICK(writer->chance, odd_members));
        else
            add_member(writer, order[i]);
    }
    add(writer, "~}");
}

static void add_records(Writer *writer, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        writer->records_left -= writer->records_left > 0;
        add(writer, i ? ",~" : "");
        add_record(writer);
    }
}

static Text make_file(Chance *chance, uint32_t count, uint32_t oddity) {
    static const char *const spaces[] = {" ", "", "\r\n\t  "};
    Writer writer = {.chance = chance, PICK(chance, spaces), oddity, 3 * count};
    add(&writer, "[{`format`:~`1`,~`generator`:~{`name`:~`GNU C17`,~`pkgversion`:~``}},~"
                 "[{`id`:~`0x1`,~`name`:~`einline`},~{`id`:~`0x3`,~`name`:~`vect`}],~[");
    add_records(&writer, count);
    add(&writer, "]]");
    return arena_keep(test_arena(), &writer.out);
}

/* Cuts the text off, or loses, changes or adds a byte. */
static Text damaged(Text text, Chance *chance) {
    static const char bytes[] = "{}[],:\"\\\n0e-x\0\xff";
    uint32_t at = chance_below(chance, (uint32_t)text.length), how = chance_below(chance, 4);
    Buffer out = {0};
    buffer_add(&out, text_head(text, at));
    if (how >= 2)
        buffer_add_char(&out, PICK(chance, bytes));
    if (how >= 1)
        buffer_add(&out, text_from(text, at + (how < 3)));
    return arena_keep(test_arena(), &out);
}

static void describe_place(Buffer *out, const Run *run, Location at) {
    buffer_printf(out, " %.*s:%u:%u", TEXT_ARGS(run_text(run, at.file)), at.line, at.column);
}

static void describe_remark(Buffer *out, const Run *run, RemarkId id) {
    const RemarkIndex *index = run_remarks(run);
    const Remark *remark = remark_at(index, id);
    const StringId strings[] = {remark->kind, remark->pass, remark->name, remark->symbol};
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        buffer_printf(out, "%s|", run_text(run, strings[i]).data);
    describe_place(out, run, remark->location);
    for (size_t i = 0; i < remark_list_length(index, remark->arguments); i++) {
        const Argument *argument = remark_list_at(index, remark->arguments, i);
        buffer_printf(out, " %d %s=%s", argument->role, run_text(run, argument->key).data,
                      run_text(run, argument->value).data);
        describe_place(out, run, argument->location);
    }
    RemarkTally tally = index->tallies.items[id];
    buffer_printf(out, " %lld %u %d\n", (long long)tally.hotness, tally.records, tally.routine);
}

/* All that was read, and all that was said about it. */
static const char *reading_of(Text text, GccMethod method, uint64_t *scanned) {
    Run *run = run_new(catalog_domains, &(Settings){0});
    Sink sink = {run, run_add_input(run, "text", true), &gcc_json_format};
    Stream *stream = stream_from_memory(text);
    *scanned = gcc_json_read(stream, &sink, method);
    stream_close(stream);
    Buffer out = {0};
    for (RemarkId id = 0; id < remark_count(run_remarks(run)); id++)
        describe_remark(&out, run, id);
    ARRAY_EACH(record, run_remarks(run)->vectorizer)
        buffer_printf(&out, "%u %d\n", record->remark, record->event);
    ARRAY_EACH(problem, sink_input(&sink)->problems)
        buffer_printf(&out, "%s\n", run_text(run, problem->cause).data);
    buffer_printf(&out, "%llu skipped\n", (unsigned long long)sink_input(&sink)->skipped);
    run_free(run);
    return arena_keep(test_arena(), &out).data;
}

/* Returns the share of the text that the scanner took. */
static double check_same(Text text) {
    uint64_t scanned;
    const char *expected = reading_of(text, GCC_BY_YAJL_ALONE, &scanned);
    assert_int_equal(scanned, 0);
    const char *found = reading_of(text, GCC_BY_SCANNER_AND_YAJL, &scanned);
    size_t line = 0;
    for (size_t at = 0; found[at] && found[at] == expected[at]; at++)
        if (found[at] == '\n')
            line = at + 1;
    assert_string_equal(found + line, expected + line);
    return (double)scanned / (double)text.length;
}

static void the_scanner_takes_nearly_all_of_a_real_file(void **state) {
    (void)state;
    static const char *const names[] = {"gcc-O3", "gcc-profile", "shapes-gcc"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Text text = read_whole(fixture(test_printf("producers/%s.json.gz", names[i])));
        size_t records = text.length - text_find(text, "\"kind\"");
        assert_true(check_same(text) * (double)text.length > 0.9 * (double)records);
    }
}

static void order_and_spacing_do_not_stop_it_over_many_blocks(void **state) {
    (void)state;
    Chance chance = {1};
    for (size_t round = 0; round < 6; round++)
        assert_true(check_same(make_file(&chance, 1500, 0)) > 0.95);
}

static void it_leaves_odd_records_to_yajl_and_takes_those_after(void **state) {
    (void)state;
    Chance chance = {2};
    assert_true(check_same(make_file(&chance, 3000, 200)) > 0.5);
    for (size_t round = 0; round < 1000; round++) {
        check_same(make_file(&chance, 6, 20));
        support_teardown(NULL);
    }
}

static void damage_is_reported_at_the_same_byte(void **state) {
    (void)state;
    Chance chance = {3};
    for (size_t round = 0; round < 5000; round++) {
        Text text = make_file(&chance, round % 500 ? 5 : 1500, 0);
        check_same(damaged(text, &chance));
        support_teardown(NULL);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_scanner_takes_nearly_all_of_a_real_file),
        TEST(order_and_spacing_do_not_stop_it_over_many_blocks),
        TEST(it_leaves_odd_records_to_yajl_and_takes_those_after),
        TEST(damage_is_reported_at_the_same_byte),
    };
    return RUN_TESTS(tests);
}
