#include "sample/chance.h"
#include "stream/join/sets/dictionary.h"
#include "stream/join/sets/edit.h"
#include "stream/join/vectors/tile.h"
#include "unit/stream/suite.h"

enum { LONGEST = 12 };

static uint32_t edits_by_full_table(LavCharacters a, LavCharacters b) {
    uint32_t table[LONGEST + 1][LONGEST + 1];
    for (uint32_t i = 0; i <= a.count; i++) {
        for (uint32_t j = 0; j <= b.count; j++) {
            uint32_t best = i && j ? table[i - 1][j - 1] + (a.codes[i - 1] != b.codes[j - 1]) : i + j;
            if (i && table[i - 1][j] + 1 < best) best = table[i - 1][j] + 1;
            if (j && table[i][j - 1] + 1 < best) best = table[i][j - 1] + 1;
            table[i][j] = best;
        }
    }
    return table[a.count][b.count];
}

static LavCharacters random_text(uint64_t *state, int32_t *codes) {
    size_t count = lav_draw_index(state, LONGEST + 1);
    for (size_t i = 0; i < count; i++) codes[i] = (int32_t)lav_draw_index(state, 3);
    return (LavCharacters){codes, count};
}

START_TEST(the_band_gives_what_the_full_table_does) {
    uint64_t state = (uint64_t)_i;
    size_t wrong = 0;
    for (size_t trial = 0; trial < 2000; trial++) {
        int32_t first[LONGEST], second[LONGEST];
        LavCharacters a = random_text(&state, first), b = random_text(&state, second);
        uint32_t most = (uint32_t)lav_draw_index(&state, LONGEST + 3), edits = edits_by_full_table(a, b);
        uint32_t *row = LAV_NEW_ARRAY(arena, uint32_t, 2 * most + 2);
        wrong += lav_edits_within(a, b, most, row) != (edits <= most ? edits : most + 1);
    }
    ck_assert_uint_eq(wrong, 0);
}
END_TEST

/* With small whole numbers, floats are exact. */
START_TEST(each_kernel_marks_the_lanes_within_bounds) {
    enum { MOST = 70 };
    uint64_t state = (uint64_t)_i, expected = 0, work = 0;
    size_t dimensions = 1 + lav_draw_index(&state, MOST);
    float block[MOST * LAV_TILE_LANES], points[LAV_TILE_POINTS][MOST];
    LavTile tile;
    for (size_t i = 0; i < dimensions * LAV_TILE_LANES; i++) block[i] = (float)lav_draw_index(&state, 4);
    for (size_t i = 0; i < LAV_TILE_POINTS; i++) {
        for (size_t at = 0; at < dimensions; at++) points[i][at] = (float)lav_draw_index(&state, 4);
        tile.points[i] = points[i];
        tile.bounds[i] = (float)(dimensions * 5 / 2); /* NOLINT(bugprone-integer-division): so that some are on it */
        for (size_t lane = 0; lane < LAV_TILE_LANES; lane++) {
            float sum = 0;
            for (size_t at = 0; at < dimensions; at++) {
                float gap = block[at * LAV_TILE_LANES + lane] - points[i][at];
                sum += gap * gap;
            }
            expected |= (uint64_t)(sum <= tile.bounds[i]) << (i * LAV_TILE_LANES + lane);
        }
    }
    ck_assert(expected && ~expected);
    ck_assert_uint_eq(lav_tile_portably(&tile, block, dimensions, &work), expected);
    ck_assert_uint_eq(lav_best_tile_kernel()(&tile, block, dimensions, &work), expected);
    ck_assert_uint_eq(work, 2 * dimensions);
}
END_TEST

/* Few hashes, near the table's end, so that runs are long and wrap around. */
START_TEST(the_dictionary_finds_what_was_added_and_not_dropped) {
    enum { WORDS = 300 };
    uint64_t state = (uint64_t)_i;
    uint32_t numbers[WORDS];
    size_t wrong = 0;
    LavDictionary dictionary = {0};
    memset(numbers, 0xFF, sizeof numbers);
    for (size_t step = 0; step < 5000; step++) {
        size_t word = lav_draw_index(&state, WORDS);
        LavStr text = lav_str(lav_format(arena, "%0*zu", (int)(word % 40), word));
        uint32_t hash = (uint32_t)(word % 50) * 3 - 75;
        wrong += lav_dictionary_find(&dictionary, text, hash) != numbers[word];
        if (numbers[word] != LAV_NO_TOKEN) lav_dictionary_drop(&dictionary, numbers[word]);
        numbers[word] = numbers[word] == LAV_NO_TOKEN ? lav_dictionary_add(&dictionary, text, hash) : LAV_NO_TOKEN;
    }
    ck_assert_uint_eq(wrong, 0);
    ck_assert_uint_le(dictionary.tokens.count, WORDS);
    lav_dictionary_free(&dictionary);
}
END_TEST

void add_kernel_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "kernels");
    add_property(tests, the_band_gives_what_the_full_table_does);
    add_property(tests, each_kernel_marks_the_lanes_within_bounds);
    add_property(tests, the_dictionary_finds_what_was_added_and_not_dropped);
}
