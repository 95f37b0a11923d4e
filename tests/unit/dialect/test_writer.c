#include "plans.h"

/* On one line, and without the quotes around names. */
static const char *sql_in(const LavDialect *dialect, const LavRel *root) {
    LavError *err = NULL;
    LavSql sql;
    LavBuf plain = {0};
    ck_assert_ok(lav_sql_write(&builder, root, dialect, LAV_SQL_TO_READ, &sql, &err), err);
    for (const char *c = sql.text; *c; c++) {
        if (*c == '\n') {
            c += strspn(c, "\n ") - 1;
            lav_buf_putc(&plain, ' ');
        } else if (*c != '"') {
            lav_buf_putc(&plain, *c);
        }
    }
    return lav_buf_finish(&plain, arena);
}

static const char *postgres(const LavRel *input, const LavScalar *value) {
    return sql_in(&lav_dialect_postgres, project(input, SCALARS(value)));
}

static const char *trino(const LavRel *input, const LavScalar *value) {
    return sql_in(&lav_dialect_trino, project(input, SCALARS(value)));
}

static const char *literal_in(const LavDialect *dialect, LavValueKind kind, LavStr bytes) {
    LavBuf out = {0};
    dialect->literal(&out, (LavValue){kind, .bytes = bytes});
    return lav_buf_finish(&out, arena);
}

START_TEST(text_stays_text) {
    ck_assert_str_eq(literal_in(&lav_dialect_postgres, LAV_VALUE_TEXT, LAV_STR("a\\'$")), "E'a\\\\''$'");
    ck_assert_str_eq(literal_in(&lav_dialect_trino, LAV_VALUE_TEXT, LAV_STR("a\\'$")), "'a\\''$'");
    ck_assert_str_eq(literal_in(&lav_dialect_duckdb, LAV_VALUE_TEXT, LAV_STR("a\0")), "decode(from_hex('6100'))");
    ck_assert_str_eq(literal_in(&lav_dialect_trino, LAV_VALUE_BLOB, LAV_STR("C\xff")), "X'43ff'");
}
END_TEST

START_TEST(long_names_stay_apart_in_postgres) {
    LavBuf one = {0}, other = {0};
    lav_dialect_postgres.quote(&one, lav_format(arena, "%046déé%030d", 0, 1));
    lav_dialect_postgres.quote(&other, lav_format(arena, "%046déé%030d", 0, 2));
    ck_assert_uint_eq(one.length, 46 + 16 + 2);
    ck_assert_str_ne(lav_buf_finish(&one, arena), lav_buf_finish(&other, arena));
}
END_TEST

START_TEST(conditions_are_not_values) {
    const LavRel *t = scan();
    ck_assert_str_eq(postgres(where(t, at(t, ID)), APPLY(IS_NULL, at(t, NAME))),
                     "SELECT CAST(t1.name IS NULL AS INTEGER) AS x_1 FROM shop.things AS t1 WHERE t1.id <> 0");
}
END_TEST

START_TEST(numbers_neither_round_nor_overflow) {
    const LavRel *t = scan();
    ck_assert_contains(trino(t, APPLY(LESS, at(t, PRICE), real(0.125))),
                       "CAST(t1.price AS DECIMAL(6, 3)) < CAST('0.125' AS DECIMAL(6, 3))");
    ck_assert_contains(postgres(t, APPLY(LESS, at(t, PRICE), real(0.125))), "t1.price < 0.125");
    ck_assert_contains(postgres(t, APPLY(LESS, at(t, WEIGHT), real(0.1))), "< CAST('0.1' AS DOUBLE PRECISION)");
    ck_assert_contains(postgres(t, APPLY(MULTIPLY, at(t, ID), integer(9))), "CAST(t1.id AS BIGINT) * ");
}
END_TEST

START_TEST(equality_leaves_indexes_of_use) {
    const LavRel *t = scan();
    ck_assert_contains(postgres(t, APPLY(EQUAL, at(t, NAME), text("a"))), "t1.name = 'a'");
    ck_assert_contains(postgres(t, APPLY(LESS, at(t, NAME), text("a"))), "(t1.name COLLATE C) <");
    ck_assert_contains(postgres(t, APPLY(LESS, at(t, BORN), text("2020-03-01"))), "t1.born < DATE '2020-03-01'");
    ck_assert_contains(postgres(t, APPLY(EQUAL, at(t, BORN), text("0000-03-01"))), "'YYYY-MM-DD') = '0000-03-01'");
    ck_assert_contains(postgres(t, APPLY(SAME, at(t, ID), integer(7))), "t1.id = 7 AND t1.id IS NOT NULL");
}
END_TEST

START_TEST(odd_doubles_are_grouped_by_their_text) {
    const LavRel *t = scan(),
                 *set = define((LavRel){.kind = LAV_REL_PROJECT, .distinct = true}, t, SCALARS(at(t, ODD)));
    ck_assert_contains(postgres(set, at(set, 0)), "min(t1.odd) FROM shop.things AS t1 GROUP BY CAST(t1.odd AS TEXT)");
}
END_TEST

START_TEST(an_order_is_stated_again_above_a_subquery) {
    const LavRel *t = scan(), *sorted = order(t, SCALARS(APPLY(DESCENDING, at(t, NAME)), at(t, ID)));
    const LavRel *first = lav_rel_over(&builder, (LavRel){.kind = LAV_REL_SLICE, .offset = 2, .limit = 5}, sorted);
    const char *sql = trino(where(first, at(t, ID)), at(t, ID));
    ck_assert_contains(sql, "ORDER BY t1.name DESC NULLS LAST, t1.id OFFSET 2 LIMIT 5)");
    ck_assert_contains(sql, "WHERE q2.id_1 <> 0 ORDER BY q2.key_3 DESC NULLS LAST, q2.key_4");
}
END_TEST

START_TEST(a_left_join_sees_all_its_left_side) {
    const LavRel *t = scan(), *u = scan();
    const LavRel *joined = lav_rel_pair(&builder, LAV_REL_LEFT_JOIN, COMBINE(JOIN, t, scan()), u,
                                        SCALARS(APPLY(EQUAL, at(t, ID), at(u, ID))));
    ck_assert_contains(postgres(order(joined, SCALARS(at(u, ID))), at(t, ID)),
                       "FROM :q3 AS q3 LEFT JOIN shop.things AS t4 ON q3.id_1 = t4.id ORDER BY t4.id NULLS FIRST");
}
END_TEST

START_TEST(postgres_reads_a_recursion_once) {
    const LavRel *repeated = recursion(2);
    ck_assert_contains(postgres(repeated, at(repeated, 0)), "UNION (WITH :r1 AS (SELECT * FROM :r1) SELECT");
}
END_TEST

static const LavRel *plan_of_many_kinds(void) {
    const LavRel *t = scan(), *u = scan(), *repeated = recursion(2);
    const LavScalar *found = exists(project(where(u, APPLY(SAME, at(u, NAME), at(t, BORN))), SCALARS(integer(-1))));
    const LavRel *joined = COMBINE(LEFT_JOIN, COMBINE(JOIN, where(t, found), repeated), scan());
    const LavRel *groups = define((LavRel){.kind = LAV_REL_GROUP, .count = 1}, joined,
                                  SCALARS(at(t, ODD), APPLY(MIN, at(t, TERM)), APPLY(LIST, at(t, NAME))));
    const LavRel *shown = project(order(groups, SCALARS(at(groups, 2))), SCALARS(at(groups, 0)));
    return project(shown, SCALARS(at(shown, 0)));
}

START_TEST(any_allocation_may_fail) {
    const LavRel *root = plan_of_many_kinds();
    LavSql expected, sql;
    ck_assert_int_eq(lav_sql_write(&builder, root, &lav_dialect_postgres, LAV_SQL_TO_READ, &expected, NULL), LAV_OK);
    bool failed = true;
    for (long nth = 1; failed; nth++) {
        LavBuilder own = {.arena = lav_arena_new(), .column_count = builder.column_count};
        lav_fail_allocation(nth);
        LavStatus st = lav_sql_write(&own, root, &lav_dialect_postgres, LAV_SQL_TO_READ, &sql, NULL);
        failed = lav_fail_allocation(0);
        ck_assert_msg(st == LAV_OK ? lav_same_text(sql.text, expected.text) : failed && st == LAV_ERR_NOMEM,
                      "allocation %ld: status %d", nth, st);
        lav_arena_free(own.arena);
    }
}
END_TEST

void add_writer_tests(Suite *suite) {
    TCase *tests = plan_case(suite, "writer");
    tcase_add_test(tests, text_stays_text);
    tcase_add_test(tests, long_names_stay_apart_in_postgres);
    tcase_add_test(tests, conditions_are_not_values);
    tcase_add_test(tests, numbers_neither_round_nor_overflow);
    tcase_add_test(tests, equality_leaves_indexes_of_use);
    tcase_add_test(tests, odd_doubles_are_grouped_by_their_text);
    tcase_add_test(tests, an_order_is_stated_again_above_a_subquery);
    tcase_add_test(tests, a_left_join_sees_all_its_left_side);
    tcase_add_test(tests, postgres_reads_a_recursion_once);
    tcase_add_test(tests, any_allocation_may_fail);
}
