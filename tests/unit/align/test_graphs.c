#include "sketch/mix.h"
#include "unit/align/sides.h"

enum { SHOPS = 60, TRACKS = 12, PERSONS = 150 };

static const LavAlignSettings defaults;

typedef void Builder(LavSide *side, unsigned number, bool is_right);

typedef struct {
    LavSide *left, *right;
    LavAlignment found;
} Case;

/* The right side comes in the opposite order, so that no tie falls out right by luck. */
static Case align_built(Builder *build, unsigned count) {
    Case c = {.left = new_side(), .right = new_side()};
    for (unsigned number = 0; number < count; number++) {
        build(c.left, number, false);
        build(c.right, count - 1 - number, true);
    }
    c.found = align(c.left, c.right, defaults);
    return c;
}

static void assert_found(Case c, const char *prefix, size_t expected) {
    Count count = count_pairs(c.left, c.right, c.found.instances, prefix);
    ck_assert_msg(count.right == expected && !count.wrong, "%s: %zu right, %zu wrong", prefix, count.right,
                  count.wrong);
}

static const char *pair_names(Case c, LavPairs pairs, LavStr (*name)(const LavSide *, uint32_t)) {
    LavBuf out = {0};
    LAV_EACH (pair, pairs) lav_buf_printf(&out, "%s~%s ", name(c.left, pair.left).data, name(c.right, pair.right).data);
    return lav_buf_finish(&out, arena);
}

/* Three shops have each name. The right side has the relation the other way round. */
static void shop_with_address(LavSide *side, unsigned number, bool is_right) {
    uint32_t shop = node(side, "shop", number), address = node(side, "address", number);
    lav_side_add_class(side, shop, lav_str(is_right ? "Store" : "Shop"));
    lav_side_add_class(side, address, lav_str(is_right ? "Site" : "Address"));
    put(side, shop, is_right ? "label" : "name", word(0, number / 3, 10));
    put(side, address, is_right ? "road" : "street", word(1, number, 14));
    relate(side, is_right ? address : shop, is_right ? "houses" : "at", is_right ? shop : address);
}

START_TEST(relations_tell_namesakes_apart) {
    Case c = align_built(shop_with_address, SHOPS);
    assert_found(c, "shop", SHOPS);
    assert_found(c, "address", SHOPS);
    ck_assert_str_eq(pair_names(c, c.found.inverses, lav_side_attribute_name), "at~houses ");
    ck_assert_str_eq(pair_names(c, c.found.classes, lav_side_class_name), "Shop~Store Address~Site ");
}
END_TEST

static void shop_with_appendages(LavSide *side, unsigned number, bool is_right) {
    shop_with_address(side, number, is_right);
    uint32_t shop = node(side, "shop", number), rating = node(side, "rating", number);
    relate(side, node(side, "entry", number), "of", shop);
    relate(side, shop, "rated", rating);
    put(side, rating, "stars", number / 3 % 2 ? "good" : "fair");
}

START_TEST(a_wrong_guess_is_not_proved_by_its_echo) {
    unsigned count = _i ? SHOPS : 6;
    Case c = align_built(shop_with_appendages, count);
    assert_found(c, "shop", count);
}
END_TEST

/* A delivery has no values, and each shop and farm is in several. */
static void delivery(LavSide *side, unsigned number, bool is_right) {
    uint32_t shop = node(side, "shop", number), farm = node(side, "farm", number);
    put(side, shop, "name", word(0, number, 12));
    put(side, farm, "title", word(1, number, 12));
    for (unsigned step = 0; step < 3; step++) {
        uint32_t event = node(side, "delivery", 3 * number + step);
        relate(side, event, is_right ? "buyer" : "to", shop);
        relate(side, event, is_right ? "seller" : "from", node(side, "farm", (number + 7 * step) % SHOPS));
    }
}

START_TEST(instances_without_values_follow_their_neighbours) {
    Case c = align_built(delivery, SHOPS);
    assert_found(c, "delivery", (size_t)3 * SHOPS);
    const char *attributes = pair_names(c, c.found.attributes, lav_side_attribute_name);
    ck_assert_contains(attributes, "to~buyer");
    ck_assert_contains(attributes, "from~seller");
}
END_TEST

static void album(LavSide *side, unsigned number, bool is_right) {
    uint32_t whole = node(side, "album", number);
    lav_side_add_class(side, whole, LAV_STR("Album"));
    put(side, whole, "title", word(0, number, 14));
    for (unsigned step = 0; step < TRACKS; step++) {
        unsigned place = is_right ? TRACKS - 1 - step : step;
        uint32_t track = node(side, "track", TRACKS * number + place);
        put(side, track, "number", lav_format(arena, "%u", place + 1));
        relate(side, track, "on", whole);
    }
}

START_TEST(long_lists_of_neighbours_are_followed) {
    assert_found(align_built(album, SHOPS), "track", (size_t)TRACKS * SHOPS);
}
END_TEST

static void namesake_with_mailbox(LavSide *side, unsigned number, bool is_right) {
    (void)is_right;
    uint32_t shop = node(side, "shop", number), mailbox = node(side, "mailbox", number);
    put(side, shop, "name", word(0, number / 3, 10));
    relate(side, shop, "mail", mailbox);
}

START_TEST(a_pair_is_no_surer_than_its_only_neighbours) {
    Case c = align_built(namesake_with_mailbox, 300);
    LAV_EACH (pair, c.found.instances) ck_assert_float_le(pair.score, 0.5F);
}
END_TEST

static void friend(LavSide *side, unsigned number, bool is_right) {
    (void)is_right;
    uint32_t person = node(side, "person", number);
    if (number % 3 == 0) put(side, person, "name", word(0, number, 12));
    for (unsigned step = 0; step < 4; step++)
        relate(side, person, "knows", node(side, "person", (unsigned)(lav_mix(4 * number + step) % PERSONS)));
}

START_TEST(a_network_is_aligned_from_a_few_names) {
    Case c = align_built(friend, PERSONS);
    assert_found(c, "person", PERSONS);
    LAV_EACH (pair, c.found.inverses) ck_assert_float_lt(pair.score, 0.25F);
}
END_TEST

static void pet(LavSide *side, unsigned number, bool is_right) {
    static const char *const names[2][3] = {{"Animal", "Animal", "Plant"}, {"Cat", "Dog", "Fern"}};
    uint32_t instance = node(side, "pet", number);
    put(side, instance, "name", word(0, number, 12));
    lav_side_add_class(side, instance, lav_str(names[is_right][number % 3]));
    if (!is_right || number % 3 == 2) return;
    lav_side_add_subclass(side, lav_str(names[is_right][number % 3]), LAV_STR("Beast"));
    lav_side_add_subclass(side, LAV_STR("Beast"), LAV_STR("Creature"));
    lav_side_add_subclass(side, LAV_STR("Creature"), LAV_STR("Beast"));
}

START_TEST(a_class_has_the_instances_of_those_below_it) {
    Case c = align_built(pet, SHOPS);
    ck_assert_str_eq(pair_names(c, c.found.classes, lav_side_class_name),
                     "Animal~Beast Animal~Creature Plant~Fern Animal~Dog Animal~Cat ");
}
END_TEST

/* Some shops and towns have the same names, and no other values. */
static void shop_named_after_town(LavSide *side, unsigned number, bool is_right) {
    for (int turn = 0; turn < 2; turn++) {
        bool is_shop = turn == is_right;
        uint32_t instance = node(side, is_shop ? "shop" : "town", number);
        lav_side_add_class(side, instance, lav_str(is_shop ? "Shop" : "Town"));
        put(side, instance, "name", word(number < SHOPS - 10 ? (unsigned)is_shop : 2, number, 10));
    }
}

START_TEST(classes_keep_namesakes_apart) {
    Case c = align_built(shop_named_after_town, SHOPS);
    assert_found(c, "shop", SHOPS);
    assert_found(c, "town", SHOPS);
}
END_TEST

static void nameless(LavSide *side, unsigned number, bool is_right) {
    (void)is_right;
    relate(side, node(side, "shop", number), "next", node(side, "shop", number + 1));
}

START_TEST(the_same_iri_is_no_evidence) {
    assert_found(align_built(nameless, SHOPS), "", 0);
}
END_TEST

void add_graph_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "graphs");
    tcase_add_test(tests, relations_tell_namesakes_apart);
    tcase_add_loop_test(tests, a_wrong_guess_is_not_proved_by_its_echo, 0, 2);
    tcase_add_test(tests, instances_without_values_follow_their_neighbours);
    tcase_add_test(tests, long_lists_of_neighbours_are_followed);
    tcase_add_test(tests, a_pair_is_no_surer_than_its_only_neighbours);
    tcase_add_test(tests, a_network_is_aligned_from_a_few_names);
    tcase_add_test(tests, a_class_has_the_instances_of_those_below_it);
    tcase_add_test(tests, classes_keep_namesakes_apart);
    tcase_add_test(tests, the_same_iri_is_no_evidence);
}
