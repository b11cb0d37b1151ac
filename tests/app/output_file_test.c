#include "app/output_file.h"
#include "tests/support/support.h"

#include <sys/stat.h>
#include <unistd.h>

static bool write_half(void *context, FILE *out, Error *error) {
    fputs(context, out);
    fflush(out);
    return FAIL(error, "the disk is full");
}

static bool write_whole(void *context, FILE *out, Error *error) {
    (void)error;
    return fputs(context, out) >= 0;
}

static void a_failure_leaves_the_old_file_and_no_other(void **state) {
    (void)state;
    const char *path = scratch_file("out/old.csv", TEXT("precious"));
    char words[] = "new";
    Error error;
    assert_false(output_file_write(path, write_half, words, &error));
    assert_string_equal(error.message, "the disk is full");
    assert_string_equal(read_whole(path).data, "precious");
    assert_int_equal(unlink(path), 0);
    assert_int_equal(rmdir(test_printf("%s/out", scratch_folder())), 0);
}

static void a_replaced_file_keeps_its_permissions_and_its_symbolic_links(void **state) {
    (void)state;
    const char *path = scratch_file("old.csv", TEXT("old")),
               *link = test_printf("%s/link.csv", scratch_folder());
    assert_int_equal(chmod(path, 0640), 0);
    assert_int_equal(symlink("old.csv", link), 0);
    char words[] = "new";
    Error error;
    assert_true(output_file_write(link, write_whole, words, &error));
    assert_string_equal(read_whole(path).data, "new");
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_failure_leaves_the_old_file_and_no_other),
        TEST(a_replaced_file_keeps_its_permissions_and_its_symbolic_links),
    };
    return RUN_TESTS(tests);
}
