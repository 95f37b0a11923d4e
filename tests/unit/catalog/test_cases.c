#include "unit/catalog/cases.h"
#include "unit/catalog/describe.h"

static const char *result_of(const char *kind) {
    const char *said = complaints(".");
    if (lav_same_text(kind, "faults") || strstr(said, "error: ")) return said;
    const LavModel *model = open_model(".");
    if (lav_same_text(kind, "quads")) return lav_format(arena, "%s%s", said, describe_quads(model));
    if (lav_same_text(kind, "releases")) return lav_format(arena, "%s%s", said, describe_releases(model));
    ck_assert_pstr_eq(kind, "global graph");
    return lav_format(arena, "%s%s", said, describe_global_graph(model));
}

START_TEST(each_case_gives_its_result) {
    Cases cases = read_cases(_i);
    size_t wrong = 0;
    LAV_EACH (one, cases) {
        set_up_case(one);
        const char *result = result_of(one.result.title);
        /* With a cache, the first opening keeps a memo and the others use it. */
        unit_write(".lavish/cache/other", "");
        result_of(one.result.title);
        ck_assert_str_eq(result_of(one.result.title), result);
        remove_tree(".lavish");
        if (*result && lav_same_text(result, one.result.text)) continue;
        fprintf(stderr, "=== %s\n%s", one.name, result);
        wrong++;
    }
    ck_assert_msg(!wrong, "%zu cases gave the results above instead", wrong);
}
END_TEST

void add_case_tests(Suite *suite) {
    tcase_add_loop_test(unit_case(suite, "cases"), each_case_gives_its_result, 0, CASE_FILES);
}
