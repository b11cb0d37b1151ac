#include "tests/support/cases.h"

#define MISSED_LOOP(file, function)                                                                \
    "--- !Missed\nPass: loop-vectorize\nName: MissedDetails\nDebugLoc: { File: " file              \
    ", Line: 1, Column: 1 }\nFunction: " function "\n...\n"

static void write_remark(const char *path, const char *file, const char *function,
                         const char *name) {
    scratch_file(path, text_of(test_printf("--- !Missed\nPass: p\nName: %s\nDebugLoc: { File: "
                                           "'%s', Line: 1, Column: 1 }\nFunction: %s\n...\n",
                                           name, file, function)));
}

static const char *files_found(void) {
    return table_text(open_view("files", load_path(scratch_folder()), NULL), "file");
}

static const char *source_of(Table *table, const char *filter) {
    const SourceFile *file = table_place(table, only_row(table, filter)).file;
    return file->path ? file->lines[0].data : "none";
}

static Table *without_noise(const char *view, Study *study) {
    return open_query(&(Query){.view = catalog_find_view(text_of(view)),
                               .sides = {{.study = study}},
                               .side_count = 1,
                               .hide_noise = true},
                      NULL);
}

static void two_files_of_one_name_are_two(void **state) {
    (void)state;
    assert_string_equal(case_text("same-name", "files", "file"), "a/util.c\nb/util.c\n");
    write_remark("a/util.opt.yaml", "util.c", "f", "N");
    write_remark("b/util.opt.yaml", "util.c", "g", "N");
    assert_string_equal(files_found(), "a/util.c\nb/util.c\n");
    scratch_file("a/util.c", TEXT("first"));
    scratch_file("b/util.c", TEXT("second"));
    Table *table = open_view("remarks", load_path(scratch_folder()), NULL);
    assert_string_equal(source_of(table, "symbol=f"), "first");
    assert_string_equal(source_of(table, "symbol=g"), "second");
}

static void one_header_from_two_folders_is_one(void **state) {
    (void)state;
    write_remark("a/x.opt.yaml", "../h.h", "f", "N");
    write_remark("b/y.opt.yaml", "../h.h", "g", "N");
    assert_string_equal(files_found(), "../h.h\n");
    scratch_file("h.h", TEXT("header"));
    assert_string_equal(files_found(), "../h.h\n");
}

static void one_file_built_twice_is_one(void **state) {
    (void)state;
    write_remark("static/util.opt.yaml", "util.c", "f", "N");
    write_remark("shared/util.opt.yaml", "util.c", "f", "M");
    assert_string_equal(files_found(), "util.c\n");
}

static void a_record_of_another_name_goes_with_the_file_that_has_its_function(void **state) {
    (void)state;
    write_remark("a/util.opt.yaml", "util.c", "f", "N");
    write_remark("b/util.opt.yaml", "util.c", "g", "N");
    write_remark("linked/app.opt.yaml", "util.c", "g", "M");
    assert_string_equal(files_found(), "a/util.c\nb/util.c\n");
}

static void each_crate_has_its_own_lib_rs(void **state) {
    (void)state;
    Table *table = open_view("vectorization", load_case("two-crates/app/rem"), NULL);
    assert_value(table, "function~prefix", "file", "dep/src/lib.rs");
    assert_contains(table_place(table, only_row(table, "function~prefix")).file->path,
                    "dep/src/lib.rs");
}

static void a_downloaded_crate_is_noise_and_has_no_source(void **state) {
    (void)state;
    scratch_file("Cargo.toml", TEXT("[package]\nname = \"my-app\"\n"));
    scratch_file("Cargo.lock", TEXT("name = \"my-app\"\nversion = \"1\"\n\nname = "
                                    "\"some-dep\"\nversion = \"1\"\nsource = \"registry\"\n"));
    scratch_file("src/lib.rs", TEXT("mine"));
    write_remark("my_app.1-cgu.0.opt.opt.yaml", "src/lib.rs", "f", "N");
    write_remark("some_dep.2-cgu.0.opt.opt.yaml", "src/lib.rs", "g", "N");
    Study *study = load_path(scratch_folder());
    assert_string_equal(table_text(without_noise("remarks", study), "symbol file"),
                        "f,src/lib.rs\n");
    assert_string_equal(source_of(open_view("remarks", study, NULL), "symbol=f"), "mine");
    assert_string_equal(source_of(open_view("remarks", study, NULL), "symbol=g"), "none");
}

static void a_finding_has_its_place_but_not_the_source_of_a_namesake(void **state) {
    (void)state;
    scratch_file("b/util.c", TEXT("second"));
    scratch_file("b/all.opt.yaml",
                 TEXT(MISSED_LOOP("gone/util.c", "first") MISSED_LOOP("b/util.c", "second")));
    Table *table = open_view("overview", load_path(scratch_folder()), NULL);
    assert_string_equal(source_of(table, "where=b/util.c:1"), "second");
    assert_string_equal(source_of(table, "where=gone/util.c:1"), "none");
    assert_contains(RUN("--report", "overview", "--format", "sarif", scratch_folder()).out,
                    "gone/util.c\"");
}

static void dependencies_and_probes_are_noise(void **state) {
    (void)state;
    write_remark("a.opt.yaml", "third_party/z/z.c", "vendored", "N");
    assert_int_equal(without_noise("remarks", load_path(scratch_folder()))->row_count, 1);
    write_remark("b.opt.yaml", "/b/CMakeFiles/3.25.1/CompilerIdC/CMakeCCompilerId.c", "main", "N");
    write_remark("c.opt.yaml", "/b/_deps/fmt-src/format.cc", "fetched", "N");
    write_remark("d.opt.yaml", "src/own.c", "own", "N");
    assert_string_equal(table_text(without_noise("remarks", load_path(scratch_folder())), "symbol"),
                        "own\n");
}

static void a_loop_in_a_library_leads_to_its_caller(void **state) {
    (void)state;
    assert_string_equal(table_text(without_noise("vectorization", load_case("library-loop")),
                                   "line user_file user_line"),
                        "140,a.cc,3\n");
    assert_contains(case_text("library-loop", "overview", "where"), "a.cc:3\n");
    Table *table = without_noise("vectorization", load_case("rust-loops"));
    assert_value(table, "symbol=total", "user_line", "4");
    assert_value(table, "symbol=total2", "user_line", "10");
    assert_value(table, "symbol=total3", "user_line", "14");
    assert_value(table, "symbol=twice", "user_line", "16");
}

static void a_link_to_a_source_outlasts_a_new_input(void **state) {
    (void)state;
    scratch_file("b/x.c", TEXT("the line"));
    write_remark("b/x.opt.yaml", "x.c", "f", "N");
    Table *before = open_view("remarks", load_path(scratch_folder()), NULL);
    Links links = {0};
    before->ops->links(before, 0, &links);
    write_remark("a/y.opt.yaml", "y.c", "g", "N");
    Query query = {.view = catalog_find_view(TEXT("source")),
                   .sides = {{.study = load_path(scratch_folder()),
                              .selection = links.list.items[0].selection}},
                   .side_count = 1};
    assert_string_equal(value_at(open_query(&query, NULL), 0, "text"), "the line");
    links_free(&links);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(two_files_of_one_name_are_two),
        TEST(one_header_from_two_folders_is_one),
        TEST(one_file_built_twice_is_one),
        TEST(a_record_of_another_name_goes_with_the_file_that_has_its_function),
        TEST(each_crate_has_its_own_lib_rs),
        TEST(a_downloaded_crate_is_noise_and_has_no_source),
        TEST(a_finding_has_its_place_but_not_the_source_of_a_namesake),
        TEST(dependencies_and_probes_are_noise),
        TEST(a_loop_in_a_library_leads_to_its_caller),
        TEST(a_link_to_a_source_outlasts_a_new_input),
    };
    return RUN_TESTS(tests);
}
