#include "sketch/lsh.h"
#include "sketch/minhash.h"
#include "sketch/mix.h"
#include "sketch/shingle.h"
#include "unit/align/sides.h"

static const char *normalised(const char *text) {
    LavBuf out = {0};
    lav_normalise(&out, lav_str(text));
    return lav_buf_finish(&out, arena);
}

START_TEST(spelling_is_normalised) {
    static const char *const cases[][2] = {{" Café  de la PAIX! ", "cafe de la paix"},
                                           {"Straße", "strasse"},
                                           {"213/467-1108", "213 467 1108"},
                                           {"12.50", "12.5"},
                                           {"100", "100"},
                                           {"100.0", "100"},
                                           {"10.00", "10"},
                                           {"0.0", "0"},
                                           {"-.5", "-0.5"},
                                           {"+7", "7"},
                                           {"007", "007"},
                                           {"東京 タワー", "東京 タワー"},
                                           {"?", ""},
                                           {"a\xFFz", "a z"}};
    for (size_t i = 0; i < LAV_COUNT(cases); i++) ck_assert_str_eq(normalised(cases[i][0]), cases[i][1]);
}
END_TEST

START_TEST(shingles_ignore_spaces) {
    uint32_t one[16], other[16];
    size_t count = lav_shingles(LAV_STR("ps lx350"), one);
    ck_assert_uint_eq(count, 7);
    ck_assert_uint_eq(lav_shingles(LAV_STR("pslx 350"), other), count);
    ck_assert_mem_eq(one, other, count * sizeof *one);
}
END_TEST

START_TEST(bands_agree_as_often_as_theory_says) {
    enum { BANDS = 2000, ROWS = 3, ITEMS = 300 };
    LavMinHasher hasher;
    ck_assert(lav_minhasher_init(arena, (size_t)BANDS * ROWS, 1, &hasher));
    uint64_t items[2 * ITEMS];
    for (size_t i = 0; i < LAV_COUNT(items); i++) items[i] = i;
    static uint32_t signature[BANDS * ROWS], keys[2][BANDS];
    for (size_t set = 0; set < 2; set++) { /* they share half of their union */
        lav_minhash_clear(signature, LAV_COUNT(signature));
        lav_minhash_add(&hasher, signature, items + set * ITEMS / 3, ITEMS);
        lav_lsh_bands(signature, BANDS, ROWS, keys[set]);
    }
    int shared = 0;
    for (size_t band = 0; band < BANDS; band++) shared += keys[0][band] == keys[1][band];
    ck_assert_int_lt(abs(shared - BANDS / 8), 60);
}
END_TEST

START_TEST(an_index_finds_every_owner_of_a_key) {
    enum { OWNERS = 500, DIVISORS = 7 };
    static uint32_t keys[OWNERS * DIVISORS], starts[OWNERS + 1];
    for (uint32_t owner = 0, count = 0; owner < OWNERS; starts[++owner] = count)
        for (uint32_t divisor = 2; divisor <= DIVISORS; divisor++)
            if (owner % divisor == 0) keys[count++] = (uint32_t)lav_mix(divisor);
    LavKeyIndex index;
    ck_assert(lav_key_index_make(keys, starts, OWNERS, &index));
    for (uint32_t divisor = 2; divisor <= DIVISORS; divisor++) {
        LavKeyBucket bucket = lav_key_index_find(&index, (uint32_t)lav_mix(divisor));
        uint32_t found = 0;
        for (uint32_t entry = 0, owner; entry < bucket.count; entry++)
            found += lav_key_owner(&index, bucket, entry, &owner) && owner % divisor == 0;
        ck_assert_uint_eq(found, (OWNERS + divisor - 1) / divisor);
    }
    lav_key_index_free(&index);
}
END_TEST

void add_text_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "text");
    tcase_add_test(tests, spelling_is_normalised);
    tcase_add_test(tests, shingles_ignore_spaces);
    tcase_add_test(tests, bands_agree_as_often_as_theory_says);
    tcase_add_test(tests, an_index_finds_every_owner_of_a_key);
}
