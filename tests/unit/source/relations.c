#include "source/relations.h"

#include "base/buf.h"
#include "unit/source/reading.h"

static const char *names_in(const char *records) {
    LavBuf names = {0};
    LAV_EACH (name, lav_relations_of(arena, records)) lav_buf_printf(&names, "<%s>", name);
    return lav_buf_finish(&names, arena);
}

static size_t shared(const char *some, const char *others) {
    return lav_count_shared_relations(lav_relations_of(arena, some), lav_relations_of(arena, others));
}

START_TEST(a_name_stands_for_itself) {
    ck_assert_str_eq(names_in("Players"), "<players>");
    ck_assert_str_eq(names_in("\"club\".\"old players\""), "<club.old players>");
    ck_assert_str_eq(names_in("selection"), "<selection>");
}
END_TEST

START_TEST(a_query_stands_for_what_follows_from_and_join) {
    ck_assert_str_eq(names_in("select*from a JOIN \"b c\" ON x = 'from d' -- from e\n"), "<a><b c>");
    ck_assert_str_eq(names_in("SELECT x FROM (SELECT x FROM /* f */ a) AS q JOIN a USING (x);"), "<a>");
    ck_assert_str_eq(names_in("SELECT 'unclosed FROM a"), "");
    ck_assert_str_eq(names_in("SELECT 1 FROM"), "");
}
END_TEST

START_TEST(a_table_is_shared_with_or_without_its_schema) {
    ck_assert_uint_eq(shared("public.players", "SELECT * FROM PLAYERS"), 1);
    ck_assert_uint_eq(shared("old.players", "new.players"), 0);
    ck_assert_uint_eq(shared("players", "old_players"), 0);
}
END_TEST

void add_relations_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "relations");
    tcase_add_test(tests, a_name_stands_for_itself);
    tcase_add_test(tests, a_query_stands_for_what_follows_from_and_join);
    tcase_add_test(tests, a_table_is_shared_with_or_without_its_schema);
}
