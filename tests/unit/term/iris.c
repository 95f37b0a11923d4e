#include "term/iri.h"
#include "term/template.h"
#include "unit/term/suite.h"

static const char *resolved(const char *reference) {
    return lav_iri_resolve(arena, LAV_STR("http://a/b/c/d;p?q"), lav_str(reference)).data;
}

/* Each '*' is a gap. */
static const LavIriTemplate *template_of(const char *pattern) {
    static const size_t keys[] = {0, 1, 2};
    LavIriTemplate template = {0, LAV_NEW_ARRAY(arena, const char *, LAV_COUNT(keys) + 1), .keys = keys};
    char *text = lav_strdup(arena, pattern);
    for (template.texts[0] = text; (text = strchr(text, '*')); template.texts[++template.count] = ++text) *text = '\0';
    return lav_memdup(arena, &template, sizeof template);
}

static bool matches(const char *pattern, const char *iri) {
    return lav_template_match(arena, template_of(pattern), lav_str(iri), (LavStr[3]){0});
}

static bool overlap(const char *a, const char *b) {
    bool result = lav_templates_overlap(template_of(a), template_of(b));
    ck_assert(result == lav_templates_overlap(template_of(b), template_of(a)));
    return result;
}

static void assert_round_trip(const char *pattern, const char *first, const char *second, const char *iri) {
    LavBuf out = {0};
    LavStr found[2];
    lav_template_fill(&out, template_of(pattern), (LavStr[]){lav_str(first), lav_str(second)});
    ck_assert_str_eq(lav_buf_finish(&out, arena), iri);
    ck_assert(lav_template_match(arena, template_of(pattern), lav_str(iri), found));
    ck_assert(lav_str_is(found[0], first) && lav_str_is(found[1], second));
}

START_TEST(references_resolve_as_in_rfc_3986) {
    ck_assert_str_eq(resolved("g:h"), "g:h");
    ck_assert_str_eq(resolved("g"), "http://a/b/c/g");
    ck_assert_str_eq(resolved("/g"), "http://a/g");
    ck_assert_str_eq(resolved("//g"), "http://g");
    ck_assert_str_eq(resolved("?y"), "http://a/b/c/d;p?y");
    ck_assert_str_eq(resolved("#s"), "http://a/b/c/d;p?q#s");
    ck_assert_str_eq(resolved(""), "http://a/b/c/d;p?q");
    ck_assert_str_eq(resolved("."), "http://a/b/c/");
    ck_assert_str_eq(resolved(".."), "http://a/b/");
    ck_assert_str_eq(resolved("../../../g"), "http://a/g");
    ck_assert_str_eq(resolved("..g"), "http://a/b/c/..g");
    ck_assert_str_eq(resolved("./g/."), "http://a/b/c/g/");
    ck_assert_str_eq(resolved("g;x=1/../y"), "http://a/b/c/y");
    ck_assert_str_eq(resolved("g?y/../x"), "http://a/b/c/g?y/../x");
    ck_assert_str_eq(lav_iri_resolve(arena, LAV_STR("http://a"), LAV_STR("g")).data, "http://a/g");
    ck_assert_str_eq(lav_iri_resolve(arena, (LavStr){0}, LAV_STR("../g")).data, "../g");
}
END_TEST

START_TEST(keys_are_found_again_in_their_iris) {
    assert_round_trip("urn:x/*/*", "a/b", "c", "urn:x/a%2Fb/c");
    assert_round_trip("urn:x/*/*", "a", "b/c", "urn:x/a/b%2Fc");
    assert_round_trip("urn:x/*/*", "ö 5%", "", "urn:x/%C3%B6%205%25/");
    assert_round_trip("urn:x/*-a/b*.html", "1-a", "2.html", "urn:x/1-a-a/b2.html.html");
}
END_TEST

START_TEST(other_spellings_of_a_key_do_not_match) {
    ck_assert(matches("urn:x/*", "urn:x/%2F"));
    ck_assert(!matches("urn:x/*", "urn:x/%2f"));
    ck_assert(!matches("urn:x/*", "urn:x/%41"));
    ck_assert(!matches("urn:x/*", "urn:x/%2"));
    ck_assert(!matches("urn:x/*", "urn:x/a/b"));
    ck_assert(!matches("urn:x/*.html", "urn:x/a"));
}
END_TEST

START_TEST(inverting_needs_a_delimiter_between_gaps) {
    ck_assert(lav_template_invertible(template_of("urn:x/*:*")));
    ck_assert(!lav_template_invertible(template_of("urn:x/*-*")));
    ck_assert(!lav_template_invertible(template_of("urn:x/**")));
    ck_assert(
        !lav_template_invertible(&(LavIriTemplate){2, (const char *[]){"urn:", "/", ""}, .keys = (size_t[]){0, 0}}));
}
END_TEST

START_TEST(templates_overlap_only_if_an_iri_fits_both) {
    ck_assert(overlap("urn:*/1", "urn:x/*"));
    ck_assert(overlap("urn:p*", "urn:*s"));
    ck_assert(overlap("urn:*-*", "urn:a-b"));
    ck_assert(!overlap("urn:Player/*", "urn:Team/*"));
    ck_assert(!overlap("urn:x/*", "urn:x/*/*"));
    ck_assert(!overlap("urn:*.a", "urn:*.b"));
    ck_assert(!overlap("urn:ab*ba", "urn:aba"));
}
END_TEST

static const LavIriTemplate *encoded(const char *pattern, LavEncoding encoding) {
    LavIriTemplate template = *template_of(pattern);
    template.encoding = encoding;
    return lav_memdup(arena, &template, sizeof template);
}

START_TEST(iri_safe_values_keep_only_what_an_iri_may_hold) {
    /* A letter, a control, a private-use character, a noncharacter, an emoji, a tag, and a stray byte. */
    LavStr value = LAV_STR("ë \xC2\x85\uE000\xEF\xBF\xBF😀\U000E0001\xFF/"), found;
    const LavIriTemplate *template = encoded("urn:x/*é", LAV_ENCODING_IRI);
    LavBuf text = {0};
    lav_template_fill(&text, template, &value);
    const char *iri = lav_buf_finish(&text, arena);
    ck_assert_str_eq(iri, "urn:x/ë%20%C2%85%EE%80%80%EF%BF%BF😀%F3%A0%80%81%FF%2Fé");
    ck_assert(lav_template_match(arena, template, lav_str(iri), &found) && lav_str_equal(found, value));
    ck_assert(!lav_template_match(arena, template, LAV_STR("urn:x/%C3%ABé"), &found));
    ck_assert(!lav_template_invertible(encoded("urn:x/*é*", LAV_ENCODING_IRI)));
    ck_assert(lav_templates_overlap(encoded("urn:x/*", LAV_ENCODING_IRI), template_of("urn:x/é*")));
}
END_TEST

START_TEST(iris_from_data_are_valid_and_follow_the_base) {
    LavStr iri;
    ck_assert(lav_iri_from_data(arena, "urn:base/", LAV_STR("../a%2f"), &iri) && lav_str_is(iri, "urn:base/../a%2f"));
    ck_assert(lav_iri_from_data(arena, "urn:base/", LAV_STR("a:b"), &iri) && lav_str_is(iri, "a:b"));
    ck_assert(!lav_iri_from_data(arena, NULL, LAV_STR("a/b:c"), &iri));
    ck_assert(!lav_iri_from_data(arena, "urn:base/", LAV_STR("a b"), &iri));
    ck_assert(!lav_iri_from_data(arena, "urn:base/", LAV_STR("50%2"), &iri));
}
END_TEST

START_TEST(short_names_use_only_prefixes_in_force) {
    LavPrefix items[] = {{"old", "urn:o#"}, {"u", "urn:"}, {"ex", "urn:e"}, {"old", NULL}};
    LavPrefixes prefixes = {items, LAV_COUNT(items), LAV_COUNT(items)};
    ck_assert_str_eq(lav_iri_short(arena, &prefixes, "urn:ehöhe"), "ex:höhe");
    ck_assert_str_eq(lav_iri_short(arena, &prefixes, "urn:e-1"), "u:e-1");
    ck_assert_str_eq(lav_iri_short(arena, &prefixes, "urn:o#a"), "<urn:o#a>");
    ck_assert_str_eq(lav_iri_short(arena, &prefixes, "urn:a."), "<urn:a.>");
    ck_assert_str_eq(lav_local_name("http://a/b#c"), "c");
}
END_TEST

void add_iri_tests(TCase *tests) {
    tcase_add_test(tests, references_resolve_as_in_rfc_3986);
    tcase_add_test(tests, keys_are_found_again_in_their_iris);
    tcase_add_test(tests, other_spellings_of_a_key_do_not_match);
    tcase_add_test(tests, inverting_needs_a_delimiter_between_gaps);
    tcase_add_test(tests, templates_overlap_only_if_an_iri_fits_both);
    tcase_add_test(tests, iri_safe_values_keep_only_what_an_iri_may_hold);
    tcase_add_test(tests, iris_from_data_are_valid_and_follow_the_base);
    tcase_add_test(tests, short_names_use_only_prefixes_in_force);
}
