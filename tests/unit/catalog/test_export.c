/* The catalog as RDF. */
#include "catalog/export.h"
#include "catalog/rdf/graph.h"
#include "unit/catalog/cases.h"
#include "unit/catalog/describe.h"

static const char *exported(const char *folder, LavSyntax syntax) {
    LavError *err = NULL;
    FILE *out = fopen(unit_path("export"), "we");
    ck_assert_ptr_nonnull(out);
    ck_assert_ok(lav_catalog_export(open_catalog(folder), NULL, syntax, out, &err), err);
    fclose(out);
    return read_text("export");
}

static void assert_reads_back(const char *folder) {
    unit_write("again/wrappers/all.trig", exported(folder, LAV_SYNTAX_TRIG));
    ck_assert_str_eq(describe_model(open_model("again")), describe_model(open_model(folder)));
}

START_TEST(the_football_catalog_reads_back_the_same) {
    char *root = realpath(unit_root(), NULL);
    assert_reads_back(root);
    free(root);
}
END_TEST

START_TEST(every_valid_case_reads_back_the_same) {
    Cases cases = read_cases(_i);
    LAV_EACH (one, cases) {
        set_up_case(one);
        assert_reads_back(".");
    }
}
END_TEST

static void write_releases(void) {
    unit_write("ontologies/a.ttl",
               "sc:A a G:Concept ; G:hasFeature sc:id, sc:f . sc:id rdfs:subClassOf sc:identifier .");
    unit_write(
        "wrappers/w.trig",
        "sc:v1 a S:Wrapper ; lav:source 's' ; S:hasAttribute [ lav:name 'id' ; owl:sameAs sc:id ], [ lav:name 'x' ] .\n"
        "sc:v2 a S:Wrapper ; lav:source 's' ; lav:version '2' ; S:hasAttribute\n"
        "  [ lav:name 'id' ; owl:sameAs sc:id ; lav:path 'key' ], [ lav:name 'x' ; owl:sameAs sc:f ] .\n"
        "sc:w a S:Wrapper ; lav:source 't' ; S:hasAttribute [ lav:name 'id' ; owl:sameAs sc:id ] .");
}

START_TEST(releases_share_attributes_only_within_their_source) {
    write_releases();
    const char *text = exported(".", LAV_SYNTAX_TRIG);
    ck_assert_contains(text, "S:hasWrapper sc:v1, sc:v2 .");
    ck_assert_contains(text, "S:hasAttribute <urn:lavish:attribute:s/id>, <urn:lavish:attribute:s/x> .");
    ck_assert_contains(text, "S:hasAttribute <urn:lavish:attribute:s/id>, <urn:lavish:attribute:s/2/x> ;\n"
                             "        lav:reads [ lav:attribute <urn:lavish:attribute:s/id> ; lav:path \"key\" ] .");
    ck_assert_contains(text, "S:hasAttribute <urn:lavish:attribute:t/id> .");
    ck_assert_contains(text, "sc:v2 {\n    sc:A a G:Concept ;\n        G:hasFeature sc:id, sc:f .\n}");
    assert_reads_back(".");
}
END_TEST

static size_t statements_in(const char *text) {
    const LavRdfFile *file = lav_rdf_parse(arena, unit_write("parsed", text));
    ck_assert_ptr_null(file->fault);
    return file->statements.count;
}

static size_t lines_in(const char *text) {
    size_t count = 0;
    for (; *text; text++) count += *text == '\n';
    return count;
}

START_TEST(the_syntaxes_agree) {
    enum { REPEATED = 7 }; /* the named graphs' statements, all of which the global graph has too */
    write_releases();
    const char *quads = exported(".", LAV_SYNTAX_NQUADS);
    ck_assert_contains(quads, "hasFeature> <http://schema.org/f> <http://schema.org/v2> .\n");
    ck_assert_uint_eq(statements_in(exported(".", LAV_SYNTAX_TRIG)), lines_in(quads));
    ck_assert_uint_eq(statements_in(exported(".", LAV_SYNTAX_TURTLE)), lines_in(quads) - REPEATED);
    ck_assert_uint_eq(statements_in(exported(".", LAV_SYNTAX_NTRIPLES)), lines_in(quads) - REPEATED);
}
END_TEST

START_TEST(turtle_loses_nothing) {
    unit_write("ontologies/a.ttl", "sc:A sc:p '1.5'^^xsd:double, 'a\\rb', 01, 'x'@en . _:a sc:p _:b . _:b sc:p _:a .");
    const char *triples = exported(".", LAV_SYNTAX_NTRIPLES);
    ck_assert_uint_eq(lines_in(triples), 6);
    unit_write("again/ontologies/a.ttl", exported(".", LAV_SYNTAX_TURTLE));
    const char *again = exported("again", LAV_SYNTAX_NTRIPLES);
    ck_assert_uint_eq(lines_in(again), 6);
    ck_assert_contains(triples, "\"1.5\"^^<" LAV_XSD "double>");
    ck_assert_contains(again, lav_str_copy(arena, (LavStr){triples, strcspn(triples, "_")}).data);
}
END_TEST

START_TEST(a_failed_write_is_an_error) {
    write_releases();
    LavError *err = NULL;
    FILE *read_only = fopen(unit_write("export", ""), "re");
    ck_assert_int_eq(lav_catalog_export(open_catalog("."), NULL, LAV_SYNTAX_TRIG, read_only, &err), LAV_ERR_IO);
    fclose(read_only);
    ck_assert_contains(unit_errors(err), "cannot write the catalog");
}
END_TEST

void add_export_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "export");
    tcase_add_test(tests, the_football_catalog_reads_back_the_same);
    tcase_add_loop_test(tests, every_valid_case_reads_back_the_same, 0, VALID_CASE_FILES);
    tcase_add_test(tests, releases_share_attributes_only_within_their_source);
    tcase_add_test(tests, the_syntaxes_agree);
    tcase_add_test(tests, turtle_loses_nothing);
    tcase_add_test(tests, a_failed_write_is_an_error);
}
