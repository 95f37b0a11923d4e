#include "base/map.h"
#include "datalog/archive.h"
#include "unit/datalog/suite.h"

enum { EDITION = 7 };
#define FACTS "e(\"b\", 2). e(\"\", \"é\\u0000\"). e(\"b\", 1). ready."

static LavStr packed(void) {
    LavSymbols *symbols = lav_symbols_new(arena);
    lav_symbol(symbols, LAV_STR("unused"));
    LavNamedKnowledge bodies[] = {{"first", knowledge_of(symbols, FACTS "none(X) :- e(X, X).")},
                                  {"empty", lav_knowledge(symbols)},
                                  {"last", knowledge_of(symbols, "e(2).")}};
    LavBuf out = {0};
    lav_knowledge_pack(&out, symbols, (LavKnowledgeList){.items = bodies, .count = LAV_COUNT(bodies)}, EDITION);
    LavStr bytes = lav_str_copy(arena, lav_buf_str(&out));
    lav_buf_free(&out);
    return bytes;
}

static bool is_refused(LavStr bytes, uint64_t version) {
    LavKnowledgeList list = {.count = 1};
    return !lav_knowledge_unpack(lav_symbols_new(arena), bytes, version, &list) && !list.count;
}

START_TEST(an_archive_gives_back_what_was_packed) {
    LavSymbols *symbols = lav_symbols_new(arena);
    LavKnowledge original = knowledge_of(symbols, "other(1, 9). " FACTS);
    LavKnowledgeList list;
    ck_assert(lav_knowledge_unpack(symbols, packed(), EDITION, &list) && list.count == 3);
    ck_assert_str_eq(list.items[1].name, "empty");
    ck_assert_str_eq(facts_in(&list.items[0].knowledge, NULL), FACTS);
    ck_assert_str_eq(facts_in(&list.items[2].knowledge, NULL), "e(2).");
    ck_assert_uint_eq(lav_known(&list.items[0].knowledge, "none")->arity, 1);
    ck_assert_uint_eq(lav_symbol_find(symbols, LAV_STR("unused")), LAV_NO_SYMBOL);

    LavTuples *e = lav_knowledge_relation(&list.items[0].knowledge, "e", 2);
    ck_assert_uint_eq(e->digest, lav_known(&original, "e")->digest);
    ck_assert(!lav_tuples_add(e, lav_tuple(lav_known(&original, "e"), 2)));
    ck_assert(lav_tuples_add(e, lav_tuple(lav_known(&original, "other"), 0)));
}
END_TEST

START_TEST(another_version_and_any_damage_are_refused) {
    LavStr bytes = packed();
    char *data = (char *)bytes.data;
    ck_assert(is_refused(bytes, EDITION + 1) && is_refused((LavStr){0}, EDITION));
    ck_assert(is_refused((LavStr){data, bytes.length + 1}, EDITION));
    for (size_t i = 0; i < bytes.length; i++) {
        ck_assert(is_refused((LavStr){data, i}, EDITION));
        data[i] ^= 0x10;
        ck_assert(is_refused(bytes, EDITION));
        data[i] ^= 0x10;
    }
}
END_TEST

START_TEST(damage_under_a_right_hash_is_still_harmless) {
    LavStr bytes = packed();
    size_t length = bytes.length - sizeof(uint64_t);
    for (size_t bit = 0; bit < 8 * length; bit++) {
        unsigned char *copy = lav_memdup(arena, bytes.data, bytes.length);
        copy[bit / 8] ^= 1U << bit % 8;
        uint64_t hash = lav_hash(0, (LavStr){(char *)copy, length});
        memcpy(copy + length, &hash, sizeof hash);
        LavKnowledgeList list;
        lav_knowledge_unpack(lav_symbols_new(arena), (LavStr){(char *)copy, bytes.length}, EDITION, &list);
        LAV_EACH (body, list) facts_in(&body.knowledge, NULL);
        ck_assert(!lav_arena_failed(arena));
    }
}
END_TEST

void add_archive_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "archive");
    tcase_add_test(tests, an_archive_gives_back_what_was_packed);
    tcase_add_test(tests, another_version_and_any_damage_are_refused);
    tcase_add_test(tests, damage_under_a_right_hash_is_still_harmless);
}
