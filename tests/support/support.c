#include "tests/support/support.h"

#include "load/loader.h"
#include "load/scan.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static struct {
    Arena arena;
    ARRAY(Study *) studies;
    ARRAY(Table *) tables;
    const char *scratch;
} owned;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

int support_teardown(void **state) {
    (void)state;
    ARRAY_EACH(table, owned.tables)
        table_free(*table);
    ARRAY_EACH(study, owned.studies)
        study_free(*study);
    ARRAY_FREE(owned.tables);
    ARRAY_FREE(owned.studies);
    if (owned.scratch)
        nftw(owned.scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    owned.scratch = NULL;
    arena_free(&owned.arena);
    return 0;
}

Arena *test_arena(void) {
    return &owned.arena;
}

const char *test_printf(const char *format, ...) {
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    return arena_keep(&owned.arena, &text).data;
}

const char *source_path(const char *name) {
    return test_printf("%s/%s", TEST_SOURCE_DIR, name);
}

const char *repeated(const char *piece, size_t times) {
    Buffer all = {0};
    buffer_repeat(&all, piece, times);
    return arena_keep(test_arena(), &all).data;
}

size_t count_of(const char *text, const char *part) {
    size_t count = 0;
    for (Text rest = text_of(text); text_contains(rest, part); count++)
        text_take_field(&rest, part);
    return count;
}

const char *fixture(const char *name) {
    return test_printf("%s/tests/fixtures/%s", TEST_SOURCE_DIR, name);
}

const char *program_path(void) {
    return TEST_BUILD_DIR "/optscope";
}

const char *scratch_folder(void) {
    if (!owned.scratch) {
        char name[] = "/tmp/optscope-test-XXXXXX";
        assert_non_null(mkdtemp(name));
        owned.scratch = test_printf("%s", name);
    }
    return owned.scratch;
}

const char *scratch_file(const char *name, Text contents) {
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/'))
        mkdir(test_printf("%s/%.*s", scratch_folder(), (int)(slash - name), name), 0700);
    const char *path = test_printf("%s/%s", scratch_folder(), name);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(contents.data, 1, contents.length, file), contents.length);
    assert_int_equal(fclose(file), 0);
    return path;
}

Text read_whole(const char *path) {
    Error error;
    Stream *stream = stream_open(path, (ByteRange){0, STREAM_END}, NULL, &error);
    if (!stream)
        fail_msg("%s: %s", path, error.message);
    Buffer all = {0};
    char block[4096];
    for (size_t count; (count = stream_read(stream, block, sizeof block));)
        buffer_add(&all, (Text){block, count});
    assert_null(stream_error(stream));
    stream_close(stream);
    return arena_keep(&owned.arena, &all);
}

static Study *keep_run(Run *run) {
    static const SourceSearch nowhere_else;
    ARRAY_PUSH(owned.studies, study_new(run, TEXT("test"), &nowhere_else));
    return ARRAY_LAST(owned.studies);
}

Study *load_text(Text text) {
    Run *run = run_new(catalog_domains, &(Settings){0});
    Stream *stream = stream_from_memory(text);
    scan_stream(run, run_add_input(run, "text", true), stream);
    stream_close(stream);
    return keep_run(run);
}

Study *load_string(const char *text) {
    return load_text(text_of(text));
}

Study *load_sliced(const char *path, size_t jobs, uint64_t slice_bytes) {
    PathList paths = {&path, 1, 1};
    LoadOptions options = {.jobs = jobs, .slice_bytes = slice_bytes};
    Run *run;
    loader_finish(loader_start(&paths, 1, &options), &run);
    return keep_run(run);
}

Study *load_path(const char *path) {
    return load_sliced(path, 2, 0);
}

const char *problems_of(const Study *study) {
    Buffer all = {0};
    ARRAY_EACH(input, study->run->inputs) {
        ARRAY_EACH(problem, input->problems) {
            run_describe_problem(study->run, input, problem, &all);
            buffer_add_char(&all, '\n');
        }
    }
    return arena_keep(&owned.arena, &all).data;
}

Table *open_query(const Query *query, const char *facts) {
    Error error;
    assert_non_null(query->view);
    Table *table = query_open(query, text_of(facts), NULL, &error);
    if (!table)
        fail_msg("%s", error.message);
    ARRAY_PUSH(owned.tables, table);
    return table;
}

Table *open_view(const char *view, Study *study, const char *facts) {
    return open_query(&(Query){.view = catalog_find_view(text_of(view)),
                               .sides = {{.study = study}},
                               .side_count = 1},
                      facts);
}

Table *open_comparison(const char *view, Study *a, Study *b) {
    return open_query(&(Query){.view = catalog_find_view(text_of(view)),
                               .sides = {{.study = a}, {.study = b}},
                               .side_count = 2},
                      NULL);
}

static size_t find_rows(Table *table, const char *filter, Row *last) {
    Error error;
    bool *matched = query_match_rows(table, text_of(filter), NULL, &error);
    if (!matched) {
        fail_msg("%s", error.message);
        return 0;
    }
    size_t count = 0;
    for (Row row = 0; row < table->row_count; row++) {
        count += matched[row];
        *last = matched[row] ? row : *last;
    }
    free(matched);
    return count;
}

size_t count_rows(Table *table, const char *filter) {
    Row last = NO_ROW;
    return find_rows(table, filter, &last);
}

Row only_row(Table *table, const char *filter) {
    Row row = NO_ROW;
    size_t count = find_rows(table, filter, &row);
    if (count != 1)
        fail_msg("%zu rows match '%s'", count, filter);
    return row;
}

Cell cell_at(Table *table, Row row, const char *column) {
    size_t index = table_resolve(table, text_of(column)).main;
    if (index == NO_COLUMN)
        fail_msg("no column '%s'", column);
    return table_cell(table, row, index);
}

const char *value_at(Table *table, Row row, const char *column) {
    Cell cell = cell_at(table, row, column);
    Buffer text = {0};
    cell_add_exact(&text, cell.type == CELL_NULL ? cell_string("null") : cell);
    return arena_keep(&owned.arena, &text).data;
}

const char *table_text(Table *table, const char *columns) {
    Buffer all = {0};
    for (Row row = 0; row < table->row_count; row++) {
        for (Text rest = text_of(columns); rest.length;) {
            const char *name = arena_copy(&owned.arena, text_take_field(&rest, " ")).data;
            buffer_printf(&all, "%s%c", value_at(table, row, name), rest.length ? ',' : '\n');
        }
    }
    return arena_keep(&owned.arena, &all).data;
}

void check_contains(const char *text, const char *part, bool wanted, const char *file, int line) {
    if ((strstr(text, part) != NULL) == wanted)
        return;
    fprintf(stderr, "expected %s'%s' in:\n%s\n", wanted ? "" : "no ", part, text);
    _fail(file, line);
}

static void redirect(int descriptor, const char *path, int flags) {
    int opened = open(path, flags);
    if (opened < 0 || dup2(opened, descriptor) < 0)
        _exit(127);
}

Ran run_program(Text input, const char *const *arguments) {
    const char *in = scratch_file(".ran/in", input), *out = scratch_file(".ran/out", TEXT("")),
               *err = scratch_file(".ran/err", TEXT(""));
    pid_t child = fork();
    assert_true(child >= 0);
    if (!child) {
        ARRAY(char *) words = {0};
        ARRAY_PUSH(words, text_duplicate(text_of(program_path())));
        for (; *arguments; arguments++)
            ARRAY_PUSH(words, text_duplicate(text_of(*arguments)));
        ARRAY_PUSH(words, NULL);
        redirect(STDIN_FILENO, in, O_RDONLY);
        redirect(STDOUT_FILENO, out, O_WRONLY);
        redirect(STDERR_FILENO, err, O_WRONLY);
        execv(words.items[0], words.items);
        _exit(127);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    Ran ran = {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
               read_whole(out).data, read_whole(err).data};
    nftw(test_printf("%s/.ran", scratch_folder()), remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    return ran;
}

uint32_t chance_below(Chance *chance, uint32_t limit) {
    chance->state = chance->state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(((chance->state >> 32) * limit) >> 32);
}

void check_error(Ran ran, const char *message) {
    assert_int_equal(ran.status, 2);
    assert_contains(ran.err, message);
}
