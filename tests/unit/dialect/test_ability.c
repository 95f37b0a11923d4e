#include "plans.h"

static const LavDialect *const dialects[] = {&lav_dialect_duckdb, &lav_dialect_postgres, &lav_dialect_trino};

/* The initials of the dialects that run it, with `subquery` in it unless that is NULL. */
static const char *takers_with(const LavRel *rel, const LavRel *subquery) {
    LavColumnDomains domains = {.builder = &builder};
    LavBuf initials = {0};
    lav_domains_learn(&domains, rel);
    ck_assert(lav_dialect_runs(&lav_dialect_sqlite, &domains, rel));
    for (size_t i = 0; i < LAV_COUNT(dialects); i++) {
        if (lav_dialect_runs(dialects[i], &domains, rel) &&
            (!subquery || lav_dialect_correlates(dialects[i], rel, subquery)))
            lav_buf_putc(&initials, dialects[i]->name[0]);
    }
    return lav_buf_finish(&initials, arena);
}

static const char *takers(const LavRel *rel) {
    return takers_with(rel, NULL);
}

START_TEST(an_engine_refuses_values_that_it_has_no_type_for) {
    const LavRel *t = scan();
    ck_assert_str_eq(takers(project(t, SCALARS(at(t, FINE), at(t, ODD), at(t, TERM)))), "dpt");
    ck_assert_str_eq(takers(project(t, SCALARS(at(t, ANYTHING)))), "");
    ck_assert_str_eq(takers(project(t, SCALARS(at(t, RAW)))), "dt");
    ck_assert_str_eq(takers(where(t, APPLY(LESS, at(t, FINE), at(t, PRICE)))), "dpt");
    ck_assert_str_eq(takers(where(t, APPLY(LESS, at(t, FINE), at(t, ID)))), "p");
    ck_assert_str_eq(takers(where(t, APPLY(EQUAL, at(t, NAME), at(t, ID)))), "");
}
END_TEST

START_TEST(odd_doubles_are_told_apart_but_not_ordered) {
    const LavRel *t = scan();
    ck_assert_str_eq(takers(where(t, APPLY(EQUAL, at(t, ODD), at(t, WEIGHT)))), "dpt");
    ck_assert_str_eq(takers(where(t, APPLY(LESS, at(t, ODD), at(t, WEIGHT)))), "");
    ck_assert_str_eq(takers(order(t, SCALARS(APPLY(DESCENDING, at(t, ODD))))), "");
    ck_assert_str_eq(takers(order(t, SCALARS(APPLY(DESCENDING, at(t, WEIGHT))))), "dpt");
}
END_TEST

START_TEST(an_engine_refuses_operators_that_it_lacks) {
    ck_assert_str_eq(takers(recursion(2)), "dp");
    ck_assert_str_eq(takers(lav_rel_over(&builder, (LavRel){.kind = LAV_REL_SLICE, .limit = INT64_MAX}, scan())), "");
    LavRels branches = {0};
    while (branches.count < 200) LAV_PUSH(arena, &branches, project(scan(), SCALARS(integer(1))));
    ck_assert_str_eq(takers(combine(LAV_REL_UNION, branches)), "dp");
    branches.count = 70;
    const LavRel *wide = combine(LAV_REL_UNION, branches);
    ck_assert_str_eq(takers(wide), "dpt");
    ck_assert_str_eq(takers(COMBINE(JOIN, wide, combine(LAV_REL_UNION, branches))), "dp");
}
END_TEST

START_TEST(engines_differ_in_where_a_subquery_may_look_out) {
    const LavRel *t = scan(), *u = scan();
    const LavRel *plain = where(u, APPLY(EQUAL, at(u, ID), at(t, ID)));
    const LavRel *deep = COMBINE(UNION, project(plain, SCALARS(integer(1))), project(scan(), SCALARS(integer(2))));
    const LavRel *optional = COMBINE(LEFT_JOIN, scan(), plain);
    const LavRel *joining = lav_rel_pair(&builder, LAV_REL_LEFT_JOIN, t, scan(), SCALARS(exists(plain)));
    ck_assert_str_eq(takers_with(where(t, exists(plain)), plain), "dpt");
    ck_assert_str_eq(takers_with(where(t, exists(deep)), deep), "dp");
    ck_assert_str_eq(takers_with(where(t, exists(optional)), optional), "p");
    ck_assert_str_eq(takers_with(joining, plain), "p");
}
END_TEST

void add_ability_tests(Suite *suite) {
    TCase *tests = plan_case(suite, "ability");
    tcase_add_test(tests, an_engine_refuses_values_that_it_has_no_type_for);
    tcase_add_test(tests, odd_doubles_are_told_apart_but_not_ordered);
    tcase_add_test(tests, an_engine_refuses_operators_that_it_lacks);
    tcase_add_test(tests, engines_differ_in_where_a_subquery_may_look_out);
}
