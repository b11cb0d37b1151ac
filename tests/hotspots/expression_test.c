#include "hotspots/causes/expression.h"
#include "tests/support/support.h"

/* The column is that of the first occurrence of `at`. */
static uint32_t column_of(const char *line, const char *at) {
    return at ? (uint32_t)(strstr(line, at) - line) + 1 : 0;
}

static const char *shown(Text text) {
    return test_printf("%.*s", TEXT_ARGS(text));
}

#define STATEMENT(line, at) shown(statement_at(text_of(line), column_of((line), (at))))
#define ACCESS(line, at, is_store)                                                                 \
    shown(access_at(text_of(line), column_of((line), (at)), (is_store)))

static void a_statement_is_told_from_the_header_on_its_line(void **state) {
    (void)state;
    const char *line = "  for (int i = 0; i < size(v); i++) sum += f(a[i], \";\"); // adds; all";
    assert_string_equal(STATEMENT(line, "+="), "sum += f(a[i], \";\")");
    assert_string_equal(STATEMENT(line, "size"), "i < size(v)");
    assert_string_equal(STATEMENT(line, NULL), "sum += f(a[i], \";\")");
    assert_string_equal(STATEMENT("} else if (a[i] > 3) {", ">"), "a[i] > 3");
    assert_string_equal(STATEMENT("f(\"\\", "f"), "f(\"\\");
    assert_string_equal(STATEMENT("", NULL), "");
}

static void an_access_is_named_only_if_it_is_clear_which(void **state) {
    (void)state;
    assert_string_equal(ACCESS("sum += table[order[i]];", "[order", false), "table[order[i]]");
    assert_string_equal(ACCESS("sum += table[order[i]];", "[i", false), "order[i]");
    assert_string_equal(ACCESS("*sum += p->items[i];", "+=", false), "p->items[i]");
    assert_string_equal(ACCESS("*sum += p->items[i];", "+=", true), "*sum");
    assert_string_equal(ACCESS("c[i] += a[i] * b[i];", "+=", false), "");
    assert_string_equal(ACCESS("x = 1.5 * v.at(i);", "at", false), "v.at(i)");
}

static void a_stride_is_where_the_counter_picks_the_row(void **state) {
    (void)state;
    Text loop = TEXT("for (int k = 0; k < n; k++)");
    assert_string_equal(shown(strided_access_at(TEXT("c[i][j] += a[i][k] * b[k][j];"), 1, loop)),
                        "b[k][j]");
    assert_string_equal(shown(strided_access_at(TEXT("s += a[i * n + k] * b[j + n*k];"), 1, loop)),
                        "b[j + n*k]");
    assert_string_equal(shown(strided_access_at(TEXT("a[k][i] = b[k][j];"), 1, loop)), "");
    assert_string_equal(
        shown(strided_access_at(TEXT("s += m[y * w + x];"), 0, TEXT("for y in 0..h {"))),
        "m[y * w + x]");
}

static void a_call_is_quoted_with_its_arguments(void **state) {
    (void)state;
    const char *line = "for (k = 0; k < n; k++) sum += a(i, k) * m.at(k, f(j));";
    assert_string_equal(shown(whole_call_at(text_of(line), column_of(line, "a(i"))), "a(i, k)");
    assert_string_equal(shown(whole_call_at(text_of(line), column_of(line, ") *"))), "a(i, k)");
    assert_string_equal(shown(whole_call_at(text_of(line), column_of(line, "at("))),
                        "m.at(k, f(j))");
    assert_string_equal(shown(whole_call_at(text_of(line), column_of(line, "+="))), "");
    assert_string_equal(shown(whole_call_at(text_of(line), 0)), "");
}

static void the_access_with_a_subscript_is_found(void **state) {
    (void)state;
    assert_string_equal(shown(indexed_access_at(TEXT("sum += all[o.key].credit * o.amount;"), 0)),
                        "all[o.key].credit");
    assert_string_equal(shown(indexed_access_at(TEXT("v.iter().map(|&e| rank[e]).sum()"), 0)),
                        "rank[e]");
    assert_string_equal(shown(indexed_access_at(TEXT("a[i] = b[k];"), 0)), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_statement_is_told_from_the_header_on_its_line),
        TEST(an_access_is_named_only_if_it_is_clear_which),
        TEST(a_stride_is_where_the_counter_picks_the_row),
        TEST(a_call_is_quoted_with_its_arguments),
        TEST(the_access_with_a_subscript_is_found),
    };
    return RUN_TESTS(tests);
}
