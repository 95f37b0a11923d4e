#include "relate/digest.h"

#include "relate/compare.h"
#include "unit/relate/tables.h"

enum { SAMPLE = 200, ROWS = 6000 };

static LavDigest digest_of(const char *path, uint64_t seed) {
    LavTable *table;
    LavDigest digest;
    LavError *err;
    ck_assert_ok(lav_table_open(NULL, path, NULL, &table, &err), err);
    ck_assert_ok(lav_digest_table(arena, table, (LavSampling){SAMPLE, seed}, &digest, &err), err);
    lav_table_free(table);
    return digest;
}

static void take_key(void *keys, uint32_t instance, uint32_t attribute, LavStr text) {
    (void)instance, (void)attribute;
    if (text.length == strlen(hex_key(0, 0))) LAV_PUSH(arena, (LavTexts *)keys, lav_str_copy(arena, text).data);
}

/* The values of hex_key in the sample. */
static LavTexts sampled_keys(const char *path, uint64_t seed) {
    LavTexts keys = {0};
    LavDigest digest = digest_of(path, seed);
    LavSide *side = lav_side_new(arena);
    lav_digest_fill_side(&digest, NULL, side);
    lav_side_each_value(side, take_key, &keys);
    ck_assert_uint_eq(keys.count, SAMPLE);
    return keys;
}

static size_t count_shared(LavTexts one, LavTexts other) {
    size_t shared = 0;
    LAV_EACH (key, one) shared += lav_texts_have(other, lav_str(key));
    return shared;
}

static const char *key_from_the_end(uint64_t row, uint64_t salt) {
    return hex_key(ROWS - 1 - row, salt);
}

static const char *word_from_the_end(uint64_t row, uint64_t salt) {
    return word(ROWS - 1 - row, salt);
}

/* Independent samples would share a thirtieth of their rows. */
START_TEST(samples_overlap_as_their_tables_do) {
    const char *path = write_table("a.csv", COLUMNS({"a", hex_key, 1}, {"b", word, 1}), 0, ROWS);
    const char *reversed =
        write_table("b.csv", COLUMNS({"c", word_from_the_end, 1}, {"d", key_from_the_end, 1}), 0, ROWS);
    const char *joinable = write_table("c.csv", COLUMNS({"e", amount, 2}, {"f", key_from_the_end, 1}), 0, ROWS);
    LavTexts keys = sampled_keys(path, 0);
    ck_assert_uint_eq(count_shared(keys, sampled_keys(reversed, 0)), SAMPLE);
    ck_assert_uint_gt(count_shared(keys, sampled_keys(joinable, 0)), SAMPLE / 4);
    ck_assert_uint_lt(count_shared(keys, sampled_keys(path, 1)), SAMPLE / 8);
}
END_TEST

START_TEST(a_repeated_row_is_sampled_once) {
    LavDigest digest = digest_of(write_table("a.csv", COLUMNS({"a", yes_or_no, 1}, {"b", yes_or_no, 2}), 0, 1000), 0);
    LavSide *side = lav_side_new(arena);
    lav_digest_fill_side(&digest, NULL, side);
    ck_assert_uint_eq(lav_side_instance_count(side), 4);
}
END_TEST

START_TEST(bytes_that_are_cut_short_never_pass_for_the_whole) {
    LavDigest digest = digest_of(unit_write("a.csv", "town,price\nOslo,3\n"), 0), copy;
    ck_assert(lav_digest_decode(arena, digest.bytes, &copy));
    ck_assert_str_eq(copy.names.items[1], "price");
    for (size_t length = 0; length < digest.bytes.length; length += 3)
        ck_assert(!lav_digest_decode(arena, (LavStr){digest.bytes.data, length}, &copy) || copy.names.count < 2);
}
END_TEST

/* Whether two tables, with three columns of like codes and two others, pass the usual pre-filter. */
static bool are_aligned(uint64_t salt) {
    LavDigest digests[2];
    for (uint64_t i = 0; i < 2; i++) {
        const Column *columns =
            COLUMNS({i ? "north" : "lemon", small_code, 1 + i * salt}, {i ? "south" : "pear", yes_or_no, 2 + i * salt},
                    {i ? "east" : "fig", yes_or_no, 3 + i * salt}, {i ? "west" : "melon", word, 4 + i * salt},
                    {i ? "up" : "date", word, 5 + i * salt});
        digests[i] = digest_of(write_table("a.csv", columns, i * 100, 300 + i * 100), 0);
    }
    LavTableComparison found;
    LavError *err = NULL;
    ck_assert_ok(
        lav_compare_digests(arena, digests, digests + 1, &(LavComparing){.prefilter = 0.5}, NULL, &found, &err), err);
    return found.was_aligned;
}

START_TEST(a_few_common_codes_do_not_pass_the_prefilter) {
    ck_assert(are_aligned(0));
    ck_assert(!are_aligned(10));
}
END_TEST

void add_digest_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "digest");
    tcase_add_test(tests, samples_overlap_as_their_tables_do);
    tcase_add_test(tests, a_repeated_row_is_sampled_once);
    tcase_add_test(tests, a_few_common_codes_do_not_pass_the_prefilter);
    tcase_add_test(tests, bytes_that_are_cut_short_never_pass_for_the_whole);
}
