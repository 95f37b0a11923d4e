#include "profile/profile.h"

#include <math.h>

#include "base/map.h"
#include "profile/figures.h"
#include "profile/keys.h"
#include "sketch/mix.h"
#include "unit/unit.h"

static LavTable *open_table(LavWorkspace *workspace, const char *name) {
    LavError *err = NULL;
    LavTable *table;
    LavTableOptions opts = LAV_TABLE_OPTIONS_INIT;
    ck_assert_ok(lav_table_open(workspace, name, &opts, &table, &err), err);
    return table;
}

static LavTableProfile profile_with(const char *path, uint64_t seed) {
    LavError *err = NULL;
    LavTableProfile profile;
    LavTable *table = open_table(NULL, path);
    ck_assert_ok(lav_profile_table(arena, table, seed, &profile, &err), err);
    lav_table_free(table);
    return profile;
}

static LavTableProfile profile_of(const char *name, const char *text) {
    return profile_with(unit_write(name, text), 0);
}

/* Of an attribute with these values, which "|" separates. */
static LavTableProfile profile_of_values(const char *values) {
    LavBuf csv = {0};
    lav_buf_puts(&csv, "a,b\n\"");
    for (const char *c = values; *c; c++) lav_buf_add(&csv, *c == '|' ? LAV_STR("\",x\n\"") : (LavStr){c, 1});
    lav_buf_puts(&csv, "\",x\n");
    return profile_of("a.csv", lav_buf_finish(&csv, arena));
}

/* Types */

/* The values; then their type, distinct count, least and greatest. */
static const char *const typings[][2] = {
    {"12|12.0|-3|+4", "integer 3 -3 12"},
    {"007|7|12", "string 3 007 7"},
    {"0|0.50|.5|-0", "decimal 2 0 0.5"},
    {"1.1|1.10|x", "string 3 1.1 x"},
    {"1e3|1000|2.5", "double 2 2.5 1000"},
    {"NaN|1|-INF", "double 3 -INF 1"},
    {"12e345|1", "string 2 1 12e345"},
    {"9007199254740993|9007199254740992|9007199254740994", "integer 3 9007199254740992 9007199254740994"},
    {"-100000000000000000000001|-100000000000000000000002",
     "integer 2 -100000000000000000000002 -100000000000000000000001"},
    {"+442079460000|+442079460001", "string 2 +442079460000 +442079460001"},
    {"1,5|1.234|7", "decimal 3 1.5 1234"},
    {"1,234|12.5", "decimal 2 12.5 1234"},
    {"1.234|7", "decimal 2 1.234 7"},
    {"1,234|7", "string 2 1,234 7"},
    {"1,5|2.5", "string 2 1,5 2.5"},
    {"0|1", "integer 2 0 1"},
    {"yes|1|TRUE|No", "boolean 2 false true"},
    {"NA|Null|None", "string 3 NA Null"},
    {"20200301|20200302", "integer 2 20200301 20200302"},
    {"20200301|2020-03-01|1 March 2021", "date 2 2020-03-01 2021-03-01"},
    {"2020-03-01 10:00:00|2020-03-01", "dateTime 2 2020-03-01T00:00:00 2020-03-01T10:00:00"},
    {"2020-03-01T00:30:00+02:00|2020-02-29T23:00:00Z", "dateTime 2 2020-03-01T00:30:00+02:00 2020-02-29T23:00:00Z"},
    {"01/02/2020|13/01/2020", "date 2 2020-01-13 2020-02-01"},
    {"01/02/2020|01/13/2020", "date 2 2020-01-02 2020-01-13"},
    {"01/02/2020|03/04/2020", "string 2 01/02/2020 03/04/2020"},
    {"2020-02-30|2020-03-01", "string 2 2020-02-30 2020-03-01"},
};

START_TEST(the_type_is_what_reads_all_the_values) {
    LavTableProfile profile = profile_of_values(typings[_i][0]);
    const LavAttributeProfile *a = &profile.attributes.items[0];
    ck_assert_str_eq(lav_format(arena, "%s %d %s %s", lav_local_name(a->datatype), (int)a->values.count, a->least.data,
                                a->greatest.data),
                     typings[_i][1]);
}
END_TEST

START_TEST(a_point_may_group_digits_beside_decimal_commas) {
    LavTableProfile profile = profile_of("a.csv", "a;b;c;d\n1.200;1.25;7;12,5\n42;1.200;8;3\n");
    static const LavType types[] = {LAV_TYPE_STRING, LAV_TYPE_DECIMAL, LAV_TYPE_INTEGER, LAV_TYPE_DECIMAL};
    for (size_t i = 0; i < LAV_COUNT(types); i++) ck_assert_int_eq(profile.attributes.items[i].type, types[i]);
}
END_TEST

START_TEST(the_last_of_many_rows_can_change_the_type) {
    enum { COUNT = 10000 };
    LavBuf csv = {0};
    lav_buf_puts(&csv, "a;b;c\n");
    for (int i = 0; i < COUNT; i++) lav_buf_printf(&csv, "%d.%.*d;%d;%d\n", i / 2, i % 2 + 1, 0, i, i);
    lav_buf_puts(&csv, "n/a;0,5;1e1\n");
    LavTableProfile profile = profile_of("a.csv", lav_buf_finish(&csv, arena));
    const LavAttributeProfile *a = profile.attributes.items, *b = a + 1, *c = a + 2;
    ck_assert(a->type == LAV_TYPE_STRING && !a->distribution.count);
    ck_assert(b->type == LAV_TYPE_DECIMAL && c->type == LAV_TYPE_DOUBLE);
    ck_assert_uint_eq(a->values.count, COUNT + 1);
    ck_assert_uint_eq(b->distribution.count, COUNT + 1);
    ck_assert_uint_eq(c->values.count, COUNT);
    ck_assert_uint_eq(profile.keys.count, 2);
    ck_assert(profile.keys.items[0].attributes[0] == 0 && profile.keys.items[1].attributes[0] == 1);
}
END_TEST

/* Signatures */

START_TEST(signatures_are_of_values_and_not_of_their_spelling) {
    LavTableProfile profile = profile_of("a.csv", "a,b,c,d\n1,2.0,Anna-Lena,ANNA LENA\n2,1e0,Björn,bjorn\n2,1,,\n");
    const LavAttributeProfile *a = profile.attributes.items, *b = a + 1, *c = a + 2, *d = a + 3;
    ck_assert_double_eq(lav_minhash_jaccard(a->values.signature, b->values.signature, LAV_MINHASH_SIZE), 1);
    ck_assert_double_eq(lav_minhash_jaccard(c->values.signature, d->values.signature, LAV_MINHASH_SIZE), 0);
    ck_assert_double_eq(lav_minhash_jaccard(c->shingles.signature, d->shingles.signature, LAV_MINHASH_SIZE), 1);
    ck_assert_uint_eq(c->shingles.count, strlen("annalena") + strlen("bjorn"));
    LavTableProfile other = profile_with(unit_path("a.csv"), 1);
    ck_assert_mem_ne(other.attributes.items[0].values.signature, a->values.signature, sizeof a->values.signature);
}
END_TEST

/* Keys */

/* Attribute 0 counts the rows, and 1 and 2 do so together. `change` may spoil a row. */
static const char *keys_of(uint64_t rows, void (*change)(uint64_t index, uint64_t *row)) {
    LavKeyFinder *finder = lav_key_finder_new(arena, 3);
    for (uint64_t i = 0; i < rows; i++) {
        uint64_t row[] = {lav_mix(i + 1), lav_mix(i / 100 + 1), lav_mix(i % 100 + 1)};
        if (change) change(i, row);
        lav_key_finder_add(finder, row);
    }
    bool are_all;
    LavCandidateKeys keys = lav_key_finder_finish(finder, &are_all);
    LavBuf text = {0};
    LAV_EACH (key, keys) {
        for (size_t i = 0; i < key.width; i++) lav_buf_printf(&text, "%zu", key.attributes[i]);
        lav_buf_puts(&text, key.is_certain ? " " : "? ");
    }
    lav_buf_puts(&text, are_all ? "all" : "some");
    return lav_buf_finish(&text, arena);
}

static void repeat_late(uint64_t index, uint64_t *row) {
    if (index == 120000) row[0] = lav_mix(1);
}

static void lack_late(uint64_t index, uint64_t *row) {
    if (index == 120000) row[2] = 0;
}

static void repeat_a_few_very_late(uint64_t index, uint64_t *row) {
    if (index > 1599970) row[0] = lav_mix(index - 1000);
}

START_TEST(keys_are_checked_against_the_rows_that_were_not_kept) {
    ck_assert_str_eq(keys_of(0, NULL), "all");
    ck_assert_str_eq(keys_of(130000, NULL), "0 12 all");
    ck_assert_str_eq(keys_of(130000, repeat_late), "12 some");
    ck_assert_str_eq(keys_of(130000, lack_late), "0 all");
}
END_TEST

START_TEST(a_key_that_was_only_sampled_is_not_certain) {
    ck_assert_str_eq(keys_of(1600000, repeat_a_few_very_late), "12? some");
}
END_TEST

START_TEST(two_spellings_of_a_value_make_no_key) {
    ck_assert_uint_eq(profile_of_values("12|12.0").keys.count, 0);
    ck_assert_uint_eq(profile_of_values("1e3|1000").keys.count, 0);
    ck_assert_uint_eq(profile_of_values("yes|TRUE").keys.count, 0);
    ck_assert_uint_eq(profile_of_values("1.1|1.10|x").keys.count, 1);
    ck_assert_uint_eq(profile_of("a.csv", "a,b\n2020-03-01,x\n20200301,x\n20200301,y\n").keys.count, 0);
}
END_TEST

/* Storing */

static const char sample[] = "[{\"a\": 1, \"b\": [\"x\", \"\\u0000y\"], \"c\": \"2020-03-01\", \"d\": null},"
                             " {\"a\": 2.5, \"b\": [], \"c\": \"2020-03-01\"}, {\"a\": 1, \"c\": \"1 May 2020\"}]";

static LavStr encoded(const LavTableProfile *profile) {
    LavBuf bytes = {0};
    lav_profile_encode(&bytes, profile);
    size_t length = bytes.length;
    return (LavStr){lav_buf_finish(&bytes, arena), length};
}

START_TEST(a_stored_profile_reads_back_the_same) {
    LavTableProfile profile = profile_of("a.json", sample), again;
    LavStr bytes = encoded(&profile), rest = bytes;
    ck_assert(lav_profile_decode(arena, &rest, &again));
    ck_assert_uint_eq(rest.length, 0);
    ck_assert(lav_str_equal(encoded(&again), bytes));
    ck_assert_uint_eq(again.keys.count, 1);
    for (size_t i = 0; i < profile.attributes.count; i++) {
        LavTerm before[LAV_FIGURES], after[LAV_FIGURES];
        lav_attribute_figures(arena, &profile, i, before);
        lav_attribute_figures(arena, &again, i, after);
        for (size_t fact = 0; fact < LAV_FIGURES; fact++) ck_assert(lav_str_equal(before[fact].text, after[fact].text));
    }
}
END_TEST

START_TEST(a_damaged_profile_is_refused) {
    LavTableProfile profile = profile_of("a.csv", "a\n1\n"), again;
    LavStr bytes = encoded(&profile);
    size_t accepted = 0;
    for (size_t i = 0; i < bytes.length; i++) {
        char *damaged = lav_memdup(arena, bytes.data, bytes.length);
        damaged[i] ^= 1;
        accepted += lav_profile_decode(arena, &(LavStr){damaged, bytes.length}, &again);
        accepted += lav_profile_decode(arena, &(LavStr){bytes.data, i}, &again);
    }
    ck_assert_uint_eq(accepted, 0);
}
END_TEST

START_TEST(the_stamp_changes_with_the_file) {
    uint64_t first = profile_of("a.csv", "a\n1\n").stamp;
    ck_assert_uint_ne(first, 0);
    ck_assert_uint_eq(profile_with(unit_path("a.csv"), 0).stamp, first);
    ck_assert_uint_ne(profile_of("a.csv", "a\n2\n").stamp, first);
}
END_TEST

/* The pass */

START_TEST(moments_that_underflow_are_unknown) {
    LavDistribution small = profile_of_values("1e-80|2e-80|6e-80").attributes.items[0].distribution;
    LavDistribution tiny = profile_of_values("1e-200|2e-200|6e-200").attributes.items[0].distribution;
    ck_assert(small.deviation > 2.6e-80 && small.deviation < 2.7e-80 && isnan(small.kurtosis));
    ck_assert(tiny.mean > 2.9e-200 && tiny.mean < 3.1e-200 && isnan(tiny.deviation));
}
END_TEST

START_TEST(a_long_value_is_cut_between_characters) {
    LavBuf value = {0};
    lav_buf_putc(&value, 'x');
    for (int i = 0; i < 300; i++) lav_buf_puts(&value, "é");
    const char *text = lav_buf_finish(&value, arena);
    LavAttributeProfile a = profile_of_values(lav_format(arena, "%s1|%s2", text, text)).attributes.items[0];
    ck_assert_uint_eq(a.values.count, 2);
    ck_assert_uint_eq(a.longest, 302);
    ck_assert_str_eq(a.frequent.items[0].text.data, lav_format(arena, "%.199s…", text));
}
END_TEST

static LavStatus use_profile(LavWorkspace *workspace, LavTable *table, FILE *out, LavError **err) {
    LavProfile *profile;
    LavStatus st = lav_profile_new(&table, 1, NULL, &profile, err);
    if (st == LAV_OK) st = lav_profile_describe(profile, out, err);
    for (LavProfileView view = 0; view <= LAV_PROFILE_SIGNATURES && st == LAV_OK; view++) {
        LavRows *rows = NULL;
        if (view != LAV_PROFILE_QUANTILES) st = lav_profile_rows(profile, view, &rows, err);
        if (rows) st = lav_rows_write(rows, LAV_FORMAT_CSV, out, err);
        lav_rows_free(rows);
    }
    lav_profile_free(profile);
    return st == LAV_OK ? lav_workspace_export_catalog(workspace, LAV_SYNTAX_NQUADS, out, err) : st;
}

/* A hash of what was written, or 0 after a failure. */
static uint64_t use_failing(LavWorkspace *workspace, LavTable *table, long nth, bool *failed) {
    char *text = NULL;
    size_t size = 0;
    LavError *err;
    FILE *out = open_memstream(&text, &size);
    lav_fail_allocation(nth);
    LavStatus st = use_profile(workspace, table, out, &err);
    *failed = lav_fail_allocation(0);
    fclose(out);
    ck_assert_msg(st == LAV_OK || (st == LAV_ERR_NOMEM && *failed), "%ld: %s", nth, unit_errors(err));
    if (st != LAV_OK) lav_error_free(err);
    uint64_t hash = st == LAV_OK ? lav_hash(0, (LavStr){text, size}) : 0;
    free(text);
    return hash;
}

START_TEST(lack_of_memory_gives_an_error_or_the_whole_result) {
    unit_write("ontologies/a.ttl", "sc:A a G:Concept ; G:hasFeature sc:f .");
    unit_write("wrappers/a.csv", "f,n\nx,\"1,5\"\nx,2\ny,2\n");
    unit_write("wrappers/w.trig", "sc:w a S:Wrapper ; lav:source 's' ; lav:location 'a.csv' ;\n"
                                  "  S:hasAttribute [ lav:name 'f' ; owl:sameAs sc:f ], [ lav:name 'n' ] .");
    LavError *err = NULL;
    LavWorkspace *workspace;
    ck_assert_ok(lav_workspace_open(unit_path("."), NULL, &workspace, &err), err);
    LavTable *table = open_table(workspace, "w");
    bool failed;
    uint64_t whole = use_failing(workspace, table, 0, &failed);
    ck_assert_uint_ne(whole, 0);
    failed = true;
    for (long nth = 1; failed; nth++) {
        uint64_t result = use_failing(workspace, table, nth, &failed);
        ck_assert_msg(!result || result == whole, "allocation %ld", nth);
    }
    lav_table_free(table);
    lav_workspace_free(workspace);
}
END_TEST

Suite *unit_suite(void) {
    Suite *suite = suite_create("profile");
    TCase *tests = unit_case(suite, "profile");
    tcase_add_loop_test(tests, the_type_is_what_reads_all_the_values, 0, LAV_COUNT(typings));
    tcase_add_test(tests, a_point_may_group_digits_beside_decimal_commas);
    tcase_add_test(tests, the_last_of_many_rows_can_change_the_type);
    tcase_add_test(tests, signatures_are_of_values_and_not_of_their_spelling);
    tcase_add_test(tests, keys_are_checked_against_the_rows_that_were_not_kept);
    tcase_add_test(tests, a_key_that_was_only_sampled_is_not_certain);
    tcase_add_test(tests, two_spellings_of_a_value_make_no_key);
    tcase_add_test(tests, a_stored_profile_reads_back_the_same);
    tcase_add_test(tests, a_damaged_profile_is_refused);
    tcase_add_test(tests, the_stamp_changes_with_the_file);
    tcase_add_test(tests, moments_that_underflow_are_unknown);
    tcase_add_test(tests, a_long_value_is_cut_between_characters);
    tcase_add_test(tests, lack_of_memory_gives_an_error_or_the_whole_result);
    return suite;
}
