/* Seeded paths over seeded documents: a stream, a pruned tree and a whole tree must agree. */
#include "base/map.h"
#include "unit/jsonpath/nodes.h"

enum { SEEDS = 10, DOCUMENTS_PER_SEED = 10, PATHS_PER_DOCUMENT = 10 };

typedef struct {
    uint64_t state;
    LavBuf text;
} Maker;

static size_t below(Maker *maker, size_t bound) {
    maker->state = lav_hash_number(maker->state, 1);
    return maker->state % bound;
}

#define PUT_ONE_OF(maker, ...)                                                                                         \
    lav_buf_puts(&(maker)->text,                                                                                       \
                 (const char *[]){__VA_ARGS__}[below(maker, LAV_COUNT(((const char *[]){__VA_ARGS__})))])

static void make_value(Maker *maker, size_t depth) {
    if (below(maker, 4) >= depth + 1 || !depth) {
        PUT_ONE_OF(maker, "0", "1", "2", "1.0", "\"a\"", "\"\\tb\"", "\"\"", "true", "null", "[]", "{}");
        return;
    }
    bool is_object = below(maker, 2);
    size_t first_key = below(maker, 3);
    lav_buf_putc(&maker->text, is_object ? '{' : '[');
    for (size_t i = 0, count = 1 + below(maker, 3); i < count; i++) {
        if (i) lav_buf_putc(&maker->text, ',');
        if (is_object) lav_buf_printf(&maker->text, "\"%c\":", "abc"[(first_key + i) % 3]);
        make_value(maker, depth - 1);
    }
    lav_buf_putc(&maker->text, is_object ? '}' : ']');
}

static void make_segments(Maker *maker, size_t depth);

static void make_comparable(Maker *maker) {
    PUT_ONE_OF(maker, "1", "'a'", "null", "@", "@.a", "@.b.a", "@[0]", "@[-1]", "$.a", "$[1]", "length(@)",
               "length(@.c)", "count(@.*)", "count($..a)", "value(@..b)", "length(value(@[1:]))");
}

static void make_test(Maker *maker, size_t depth) {
    if (below(maker, 3)) {
        make_comparable(maker);
        PUT_ONE_OF(maker, "==", "!=", "<", ">=");
        make_comparable(maker);
    } else {
        PUT_ONE_OF(maker, "@", "!@", "$");
        make_segments(maker, depth - 1);
    }
    if (below(maker, 4)) return;
    PUT_ONE_OF(maker, "&&", "||");
    make_test(maker, depth);
}

static void make_selector(Maker *maker, size_t depth) {
    if (depth && !below(maker, 3)) {
        lav_buf_putc(&maker->text, '?');
        make_test(maker, depth);
    } else {
        PUT_ONE_OF(maker, "'a'", "'b'", "'c'", "*", "*", "0", "1", "-1", "-3", "1:", ":-1", "::2", "::-1", "1::-1",
                   "0:1");
    }
}

static void make_segments(Maker *maker, size_t depth) {
    for (size_t count = 1 + below(maker, 2); count; count--) {
        PUT_ONE_OF(maker, "[", "[", "..[");
        for (make_selector(maker, depth); !below(maker, 3); make_selector(maker, depth))
            lav_buf_putc(&maker->text, ',');
        lav_buf_putc(&maker->text, ']');
    }
}

static const char *made(Maker *maker) {
    const char *text = lav_buf_finish(&maker->text, arena);
    maker->text = (LavBuf){0};
    return text;
}

/* Returns how many of the paths selected something. */
static size_t try_document(Maker *maker) {
    size_t selecting = 0;
    make_value(maker, 3);
    const char *json = made(maker);
    Sample sample = sample_of(json);
    for (int i = 0; i < PATHS_PER_DOCUMENT; i++) {
        lav_buf_putc(&maker->text, '$');
        make_segments(maker, 2);
        const char *path = made(maker), *got = nodes_in(sample, path);
        ck_assert_msg(got[0] == '[', "%s in %s: %.2000s", path, json, got);
        selecting += got[1] != ']';
    }
    return selecting;
}

START_TEST(every_way_selects_the_same) {
    Maker maker = {.state = (uint64_t)_i};
    size_t selecting = 0;
    for (int i = 0; i < DOCUMENTS_PER_SEED; i++) selecting += try_document(&maker);
    ck_assert_uint_gt(selecting, DOCUMENTS_PER_SEED * PATHS_PER_DOCUMENT / 4);
}
END_TEST

void add_random_tests(Suite *suite) {
    tcase_add_loop_test(unit_case(suite, "random"), every_way_selects_the_same, 0, SEEDS);
}
