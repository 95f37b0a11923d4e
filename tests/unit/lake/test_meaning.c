#include <stdio.h>

#include "lake/meaning/spelling.h"
#include "lake/meaning/wordnet.h"
#include "lake/meaning/words.h"
#include "unit/lake/lakes.h"

static const struct {
    const char *one, *other;
    bool are_same;
} stems[] = {{"city", "cities", true},   {"box", "boxes", true},     {"price", "prices", true},
             {"house", "houses", true},  {"day", "days", true},      {"movie", "movies", true},
             {"class", "classes", true}, {"hero", "heroes", true},   {"plan", "plane", false},
             {"us", "u", false},         {"status", "statu", false}, {"count", "county", false}};

START_TEST(a_plural_has_the_stem_of_its_singular) {
    ck_assert_int_eq(lav_stem_hash(lav_str(stems[_i].one)) == lav_stem_hash(lav_str(stems[_i].other)),
                     stems[_i].are_same);
}
END_TEST

static const struct {
    const char *one, *other;
    double similarity;
} spellings[] = {{"Zürich", "ZURICH", 1},
                 {"New-York", "newyork", 1},
                 {"Germany", "Germny", 4.0 / 9},
                 {"12.50", "12.5", 1},
                 {"12.5", "125", 0},
                 {"-3", "3", 0},
                 {"Room 101", "Room 102", 0},
                 {"a 1 23", "a 12 3", 0},
                 {"Room 101", "room101", 1},
                 {"--", "--", 0},
                 {"北京市", "南京市", 0.2}};

START_TEST(spellings_are_alike_by_their_shingles_but_not_across_numbers) {
    LavSpelling one, other;
    LavBuf scratch = {0};
    lav_spell(lav_str(spellings[_i].one), &scratch, &one);
    lav_spell(lav_str(spellings[_i].other), &scratch, &other);
    ck_assert_double_eq(lav_spellings_alike(&one, &other), spellings[_i].similarity);
    lav_buf_free(&scratch);
}
END_TEST

static bool has_noun(LavNouns nouns, const char *wanted) {
    LAV_EACH (noun, nouns)
        if (lav_str_is(noun, wanted)) return true;
    return false;
}

#define NOUNS(...) ((LavNouns){.items = (LavStr[]){__VA_ARGS__}, .count = LAV_COUNT(((LavStr[]){__VA_ARGS__}))})

START_TEST(wordnet_knows_synonyms_and_kinds) {
    LavWordNet wordnet;
    ck_assert_int_eq(lav_wordnet_open(arena, NULL, &wordnet, NULL), LAV_OK);
    if (!wordnet.data.length) {
        puts("skipped: the test of WordNet needs Debian's wordnet-base");
        return;
    }
    ck_assert(has_noun(lav_synonyms(arena, &wordnet, LAV_STR("countries")), "nation"));
    ck_assert_uint_eq(lav_synonyms(arena, &wordnet, LAV_STR("xqzzy")).count, 0);
    LavKind kind = lav_kind_of(arena, &wordnet,
                               NOUNS(LAV_STR("violins"), LAV_STR("french horn"), LAV_STR("drum"), LAV_STR("xqzzy")));
    ck_assert(kind.share == 0.75 && has_noun(kind.members, "oboe") && !has_noun(kind.members, "hammer"));
    ck_assert_double_eq(
        lav_kind_of(arena, &wordnet, NOUNS(LAV_STR("violin"), LAV_STR("tuesday"), LAV_STR("oak"))).share, 0);

    unit_write("lake/a.csv", "x\nhammer\nsaw\nchisel\n");
    unit_write("lake/b.csv", "y\noboe\ncello\nflute\n");
    LavSearch search = {.kind = LAV_FIND_UNIONABLE,
                        .subject = unit_write("q.csv", "z\nviolin\ntrumpet\ndrum\n"),
                        .wordnet = "",
                        .by_column = true};
    ck_assert_pstr_eq(found_by(updated((LavUpdateOptions){0}, NULL), search, &(LavStatus){0}),
                      "table,score,column,match,similarity,evidence\nb.csv,0.350,z,y,0.700,meaning\n");
}
END_TEST

/* Its senses lead to each other, and beyond the file. */
START_TEST(a_broken_wordnet_knows_nothing_much) {
    LavWordNet wordnet;
    unit_write("net/index.noun", "a n 9 9\nb n 1 0 1 0 00000000\nc n 1 0 1 0 99999999\n\nd");
    unit_write("net/data.noun", "00000000 03 n ff b 0 999 @ 00000000 n 0000 ~ 7");
    ck_assert_int_eq(lav_wordnet_open(arena, unit_path("net"), &wordnet, NULL), LAV_OK);
    ck_assert_uint_eq(lav_synonyms(arena, &wordnet, LAV_STR("c")).count, 0);
    ck_assert_double_eq(
        lav_kind_of(arena, &wordnet, NOUNS(LAV_STR("a"), LAV_STR("c"), LAV_STR("d"), LAV_STR("e"))).share, 0);
    ck_assert_int_eq(lav_wordnet_open(arena, unit_path("none"), &wordnet, NULL), LAV_ERR_IO);
}
END_TEST

void add_meaning_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "meaning");
    tcase_add_loop_test(tests, a_plural_has_the_stem_of_its_singular, 0, LAV_COUNT(stems));
    tcase_add_loop_test(tests, spellings_are_alike_by_their_shingles_but_not_across_numbers, 0, LAV_COUNT(spellings));
    tcase_add_test(tests, wordnet_knows_synonyms_and_kinds);
    tcase_add_test(tests, a_broken_wordnet_knows_nothing_much);
}
