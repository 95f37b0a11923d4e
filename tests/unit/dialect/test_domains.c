#include "plans.h"

static LavValue native(LavStr numeral, LavType type) {
    LavValue value;
    ck_assert(lav_native_read(arena, numeral, lav_datatype_of(type), NULL, 0, &value));
    return value;
}

static const struct {
    LavType type;
    const char *values[4], *domain;
} columns[] = {
    {LAV_TYPE_INTEGER, {"1", "-9223372036854775808"}, "integer"},
    {LAV_TYPE_INTEGER, {"1", "100000000000000000000"}, "exact 21.0"},
    {LAV_TYPE_BOOLEAN, {"true", "false"}, "integer"},
    {LAV_TYPE_DECIMAL, {"12.50", "0.125", "-999"}, "exact 3.3"},
    {LAV_TYPE_DECIMAL, {"99.9", "100"}, "exact 3.1"},
    {LAV_TYPE_DECIMAL, {"0.3", "0.300000000000001"}, "exact 0.15"},
    {LAV_TYPE_DECIMAL, {"0.0000000000000000000001", "0.5"}, "exact 0.22"},
    {LAV_TYPE_DECIMAL, {"999999999999999999", "1000000000000000000"}, "exact 19.0"},
    {LAV_TYPE_DECIMAL, {"1", "0.12345678901234567"}, "exact 1.17"},
    {LAV_TYPE_DECIMAL, {"1E300"}, "exact 255.0"},
    {LAV_TYPE_DOUBLE, {"1.5", "3", "INF"}, "real"},
    {LAV_TYPE_DOUBLE, {"1.5", "NaN"}, "odd real"},
    {LAV_TYPE_FLOAT, {"-0", "1.5"}, "odd real"},
    {LAV_TYPE_DATE, {"2020-03-01"}, "text"},
};

START_TEST(a_column_is_measured_by_its_values) {
    LavDomain domain = {.kind = LAV_DOMAIN_NULL};
    LavType type = columns[_i].type;
    for (const char *const *value = columns[_i].values; *value; value++)
        lav_domain_admit(&domain, native(lav_str(*value), type), type);
    lav_domain_admit(&domain, (LavValue){0}, type);
    ck_assert_str_eq(domain_text(domain), columns[_i].domain);
}
END_TEST

START_TEST(a_nul_in_text_is_noticed) {
    LavDomain domain = {.kind = LAV_DOMAIN_TEXT};
    lav_domain_admit(&domain, (LavValue){LAV_VALUE_TEXT, .bytes = LAV_STR("a\0b")}, LAV_TYPE_STRING);
    ck_assert_str_eq(domain_text(domain), "odd text");
}
END_TEST

static const struct {
    LavType type;
    const char *value, *domain, *numeral;
} constants[] = {
    {LAV_TYPE_INTEGER, "-9223372036854775808", "integer", "-9223372036854775808"},
    {LAV_TYPE_INTEGER, "100000000000000000000", "exact 21.0", "100000000000000000000"},
    {LAV_TYPE_DECIMAL, "-0.00000012", "exact 0.8", "-0.00000012"},
    {LAV_TYPE_DOUBLE, "2.5", "exact 1.1", "2.5"},
    {LAV_TYPE_DOUBLE, "3", "real", "3"},
    {LAV_TYPE_DOUBLE, "0.30000000000000004", "real", "0.30000000000000004"},
    {LAV_TYPE_DOUBLE, "-INF", "real", "-Infinity"},
    {LAV_TYPE_DOUBLE, "NaN", "odd real", "NaN"},
    {LAV_TYPE_DOUBLE, "-0", "odd real", "-0.0"},
};

START_TEST(a_constant_has_a_domain_without_its_datatype) {
    char room[LAV_DOMAIN_ROOM];
    LavValue value = native(lav_str(constants[_i].value), constants[_i].type);
    LavDomain domain = lav_domain_of_value(value);
    ck_assert_str_eq(domain_text(domain), constants[_i].domain);
    ck_assert_str_eq(lav_str_copy(arena, lav_domain_numeral(domain, value, room)).data, constants[_i].numeral);
}
END_TEST

static const char *domain_over(const LavRel *rel, const LavScalar *scalar) {
    LavColumnDomains domains = {.builder = &builder};
    lav_domains_learn(&domains, rel);
    return domain_text(lav_domain_of(&domains, scalar));
}

START_TEST(values_meet_in_a_domain_that_rounds_none) {
    const LavRel *t = scan();
    ck_assert_str_eq(domain_over(t, APPLY(COALESCE, at(t, PRICE), at(t, ID))), "exact 19.2");
    ck_assert_str_eq(domain_over(t, APPLY(COALESCE, at(t, PRICE), integer(12345))), "exact 5.2");
    ck_assert_str_eq(domain_over(t, APPLY(COALESCE, at(t, ID), integer(12345))), "integer");
    ck_assert_str_eq(domain_over(t, APPLY(COALESCE, at(t, WEIGHT), real(1e-20))), "real");
    ck_assert_str_eq(domain_over(t, APPLY(COALESCE, at(t, WEIGHT), at(t, FINE))), "mixed");
    ck_assert_str_eq(domain_over(t, APPLY(COALESCE, at(t, BORN), at(t, RAW))), "odd text");
    ck_assert_str_eq(domain_over(t, APPLY(WHEN, at(t, ID), at(t, NAME), at(t, ID), at(t, TERM))), "mixed");
    ck_assert_str_eq(domain_over(t, text("\xff")), "mixed");
}
END_TEST

START_TEST(unions_and_recursions_hold_all_their_branches) {
    const LavRel *t = scan(), *repeated = recursion(1);
    const LavRel *united = COMBINE(UNION, project(t, SCALARS(&lav_null)), project(t, SCALARS(at(t, PRICE))));
    ck_assert_str_eq(domain_over(united, at(united, 0)), "exact 3.2");
    ck_assert_str_eq(domain_over(repeated, at(repeated, 0)), "exact 19.2");
}
END_TEST

void add_domain_tests(Suite *suite) {
    TCase *tests = plan_case(suite, "domains");
    tcase_add_loop_test(tests, a_column_is_measured_by_its_values, 0, LAV_COUNT(columns));
    tcase_add_test(tests, a_nul_in_text_is_noticed);
    tcase_add_loop_test(tests, a_constant_has_a_domain_without_its_datatype, 0, LAV_COUNT(constants));
    tcase_add_test(tests, values_meet_in_a_domain_that_rounds_none);
    tcase_add_test(tests, unions_and_recursions_hold_all_their_branches);
}
