#include <math.h>

#include "catalog/links/linking.h"
#include "catalog/links/read.h"
#include "unit/catalog/catalog.h"

static const char *statements_of(const char *text) {
    LavLinkStatements statements = {0};
    LavError *err = NULL;
    LavBuf out = {0};
    if (lav_links_read(arena, (LavLinkFile){.path = "a.ttl", .text = lav_str(text)}, &statements, &err) != LAV_OK)
        return unit_errors(err);
    LAV_EACH (s, statements)
        lav_buf_printf(&out, "%u: %d %s %s %g [%s]\n", s.where.line, (int)s.says, s.left, s.right,
                       isnan(s.score) ? -1 : s.score, s.evidence ? s.evidence : "none");
    return lav_buf_finish(&out, arena);
}

static const char *const lines[] = {
    "<urn:a> owl:sameAs <http://x/../b#é> .",
    "<urn:a> owl:differentFrom <urn:b> . # no\r",
    "<urn:a> <http://www.w3.org/2002/07/owl#sameAs> <urn:b> .",
    "<urn:a> owl:sameAs <urn:b> . [] a lav:Link ; lav:left <urn:a> ; lav:right <urn:b> ; lav:score 0.5 .",
    "[] a lav:Link ; lav:left <u:a> ; lav:right <u:b> ; lav:score 1 ; lav:evidence \"\\\"a\\\" \\\\ \\u00E9\\n.\" .",
    "<urn:a> owl:sameAs <urn:b> . <urn:c> owl:sameAs <urn:d> .",
    "<urn:a> owl:sameAs <urn:b>, <urn:c> .",
    "<a> owl:sameAs <urn:\\u0062> .",
    "<urn:a> owl:sameAs <https://schema.org/b> .",
    "# old\r<urn:a> owl:sameAs <urn:b> .",
    "@prefix owl: <urn:other#> .",
    "[] a lav:Link ; lav:left <u:a> ; lav:right <u:b> ; lav:evidence \"\"\"\n<u:c> owl:sameAs <u:d> .\n\"\"\" .",
    "[] a lav:Link ; lav:left <urn:a> ; lav:right <urn:b> ; lav:score 1. .",
    "<urn:a> owl:sameAs <urn:b c> .",
    "<urn:a> owl:sameAs <urn:b> ..",
};

/* A first line that is not plain leaves all the others to raptor. */
START_TEST(plain_lines_mean_what_raptor_makes_of_them) {
    const char *rest = lav_format(arena, "<urn:y> owl:sameAs <urn:x> .\n%s\n<urn:y> owl:sameAs <urn:z> .\n", lines[_i]);
    const char *parsed = statements_of(lav_format(arena, "@prefix ex: <urn:ex:> .\n%s", rest));
    ck_assert(strstr(parsed, "2: 0 urn:y urn:x") || strstr(parsed, "error"));
    ck_assert_str_eq(statements_of(lav_format(arena, LAV_BYTE_ORDER_MARK "# plain\n%s", rest)), parsed);
}
END_TEST

START_TEST(the_least_iri_stands_for_its_cluster) {
    enum { COUNT = 1000, CLUSTERS = 7 };
    LavSamePairs pairs = {0};
    LavClusters clusters;
    for (int step = 0; step < COUNT; step++) {
        int i = step * 389 % COUNT;
        const char *ends[] = {lav_format(arena, "urn:%04d", i), lav_format(arena, "urn:%04d", i + CLUSTERS)};
        LAV_PUSH(arena, &pairs, (LavSamePair){ends[i % 2], ends[!(i % 2)], false});
    }
    ck_assert_int_eq(lav_clusters_make(arena, pairs, &clusters, NULL), LAV_OK);
    for (int i = 0; i < COUNT + CLUSTERS; i++)
        ck_assert_pstr_eq(lav_cluster_of(&clusters, lav_str(lav_format(arena, "urn:%04d", i))),
                          lav_format(arena, "urn:%04d", i % CLUSTERS));
    ck_assert_ptr_null(lav_cluster_of(&clusters, LAV_STR("urn:000")));
}
END_TEST

/* A goal's key holds a match's, which holds two teams'. */
static const LavModel *open_league(const char *links) {
    unit_write("ontologies/a.ttl",
               PREFIX "ex:Team a G:Concept ; G:hasFeature ex:id ; owl:hasKey ( ex:id ) ; lav:iri 'urn:t/{id}' ."
                      "ex:Match a G:Concept ; ex:home ex:Team ; ex:away ex:Team ; owl:hasKey ( ex:home ex:away ) ;"
                      "  lav:iri 'urn:m/{home}-{away}' ."
                      "ex:Goal a G:Concept ; G:hasFeature ex:minute ; ex:in ex:Match ; owl:hasKey ( ex:in ex:minute ) ;"
                      "  lav:iri 'urn:g/{in.home.id}/{in.away.id}/{minute}' . ex:minute rdfs:range xsd:integer .");
    unit_write("wrappers/w.trig", PREFIX "ex:w a S:Wrapper ; lav:source 'the:press' ;"
                                         "S:hasAttribute [ lav:name 'id' ; owl:sameAs ex:id ; lav:localId true ] .");
    unit_write("links/a.ttl", links);
    return open_model(".");
}

START_TEST(an_iri_tells_its_concept_and_source) {
    const LavModel *model = open_league("");
    LavOwnership local = lav_identify(arena, model, LAV_STR("urn:g/a/the%3Apress:b%2Fc/9"));
    ck_assert_str_eq(local.concept->id.name, "Goal");
    ck_assert_str_eq(local.source->name, "the:press");
    ck_assert(lav_str_is(local.key[0].text, "b/c"));
    ck_assert_ptr_null(lav_identify(arena, model, LAV_STR("urn:t/a")).source);
    ck_assert_ptr_null(lav_identify(arena, model, LAV_STR("urn:t/other:a")).concept);
    ck_assert_ptr_null(lav_identify(arena, model, LAV_STR("urn:g/a/b/09")).concept);
}
END_TEST

START_TEST(keys_follow_to_any_depth) {
    static const char *const names[][2] = {
        {"urn:t/c-2", "urn:a"},         {"urn:m/c-2-d", "urn:m/a-a"},   {"urn:m/d-c-2", "urn:m/d-b"},
        {"urn:g/b/d/9", "urn:g/a/a/9"}, {"urn:g/x/y/1", "urn:g/a/a/5"}, {"urn:g/x/y/2", "urn:g/x/y/2"},
    };
    LavNamer namer = {.scratch = arena};
    namer.linking = open_league("<urn:g/b/d/5> owl:sameAs <urn:g/x/y/1> .\n"
                                "<urn:m/c-2-d> owl:sameAs <urn:m/a-a> .\n"
                                "<urn:t/c-2> owl:sameAs <urn:t/b>, <urn:a> .\n")
                        ->linking;
    for (size_t i = 0; i < LAV_COUNT(names); i++)
        ck_assert_str_eq(lav_str_copy(arena, lav_name_of(&namer, lav_str(names[i][0]))).data, names[i][1]);
    lav_buf_free(&namer.text);
}
END_TEST

void add_link_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "links");
    tcase_add_loop_test(tests, plain_lines_mean_what_raptor_makes_of_them, 0, LAV_COUNT(lines));
    tcase_add_test(tests, the_least_iri_stands_for_its_cluster);
    tcase_add_test(tests, an_iri_tells_its_concept_and_source);
    tcase_add_test(tests, keys_follow_to_any_depth);
}
