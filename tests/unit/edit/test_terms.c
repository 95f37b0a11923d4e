/* What edits mean. */
#include <sys/stat.h>
#include <unistd.h>

#include "unit/edit/edit.h"

#define TWO PREFIX ":A a G:Concept ; G:hasFeature :a .\n:B a G:Concept ; G:hasFeature :b .\n"
#define CLASSES PREFIX ":A a owl:Class .\n:B a owl:Class .\n"
#define PROPERTY CLASSES ":r a owl:ObjectProperty ; rdfs:domain "
#define PARENTS(...)                                                                                                   \
    .parents = (const char *const[]) {                                                                                 \
        __VA_ARGS__                                                                                                    \
    }

static const Story changes[] = {
    {CLASSES ":a a owl:DatatypeProperty ; rdfs:domain :A .\n",
     {ADD(FEATURE, "b", OF("A"), .datatype = "xsd:string", .key = LAV_KEY_JOINED),
      CHANGE(FEATURE, "a", .key = LAV_KEY_JOINED)},
     .after = PREFIX ":A a owl:Class ;\n    owl:hasKey ( :b :a ) .\n:B a owl:Class .\n"
                     ":a a owl:DatatypeProperty ; rdfs:domain :A .\n\n"
                     ":b a owl:DatatypeProperty ; rdfs:domain :A ; rdfs:range xsd:string .\n"},
    {TWO ":A :r :B .\n:a rdfs:subClassOf sc:identifier .\n:b rdfs:subClassOf sc:identifier .\n",
     {CHANGE(RELATION, "r", .key = LAV_KEY_JOINED)},
     .after = PREFIX ":A a G:Concept ; G:hasFeature :a ; owl:hasKey ( :a :r ) .\n:B a G:Concept ; G:hasFeature :b .\n"
                     ":A :r :B .\n:b rdfs:subClassOf sc:identifier .\n"},
    {PREFIX ":A a G:Concept ; G:hasFeature :a, :b ; owl:hasKey _:k .\n_:k rdf:first :a ; rdf:rest rdf:nil .\n",
     {CHANGE(FEATURE, "b", .key = LAV_KEY_JOINED)},
     .after = PREFIX ":A a G:Concept ; G:hasFeature :a, :b ; owl:hasKey ( :a :b ) .\n"},
    {PROPERTY ":A ; rdfs:range :B .\n",
     {ADD(RELATION, "r", OF("B"), .target = "B"), REMOVE(RELATION, "r", OF("A")),
      CHANGE(RELATION, "r", .new_target = "A")},
     .after = PROPERTY ":B ; rdfs:range :A .\n"},
    {TWO ":A rdfs:subClassOf owl:Thing, :B .\n",
     {ADD(CONCEPT, "C", PARENTS(NULL)), CHANGE(CONCEPT, "A", PARENTS("C", NULL))},
     .after = TWO ":A rdfs:subClassOf owl:Thing, :C .\n\n:C a G:Concept .\n"},
    {TWO ":a rdfs:label 'un'@fr, 'one'@en ; G:hasDatatype xsd:date .\n",
     {CHANGE(FEATURE, "a", .label = "first", .datatype = "time"),
      CHANGE(FEATURE, "b", .label = "second", .datatype = "int")},
     .after = TWO ":a rdfs:label 'un'@fr, \"first\"@en ; G:hasDatatype xsd:time .\n"
                  ":b G:hasDatatype xsd:int ; rdfs:label \"second\"@en .\n"},
    {TWO,
     {CHANGE(FEATURE, "a", OF("B"))},
     .after = PREFIX ":A a G:Concept .\n:B a G:Concept ; G:hasFeature :b, :a .\n"},
    {TWO ":A :r :B, :A .\n:r rdfs:label 'r' .\n:A owl:disjointWith :B .\n",
     {REMOVE(CONCEPT, "B", )},
     .after = PREFIX ":A a G:Concept ; G:hasFeature :a .\n:A :r :A .\n:r rdfs:label 'r' .\n"},
    {TWO ":A lav:as :B .\n:a lav:as :b .\n",
     {REMOVE(CONCEPT, "B", )},
     .after = PREFIX ":A a G:Concept ; G:hasFeature :a .\n:A lav:as :B .\n:a lav:as :b .\n"},
    {CLASSES ":M a owl:Class ; rdfs:subClassOf :A, :B .\n:K a owl:Class ; rdfs:subClassOf :M .\n"
             ":L a owl:Class ; rdfs:subClassOf :M, :A, :B .\n",
     {REMOVE(CONCEPT, "M", )},
     .after = CLASSES ":K a owl:Class ; rdfs:subClassOf :A, :B .\n:L a owl:Class ; rdfs:subClassOf :A, :B .\n"},
    {TWO ":a sc:supersededBy :c .\n", {CHANGE(FEATURE, "c", .rename = "a")}, .after = TWO},
    {TWO ":a sc:supersededBy :c .\n:c rdfs:label 'c' .\n",
     {REMOVE(FEATURE, ":a", )},
     .after = PREFIX ":A a G:Concept .\n:B a G:Concept ; G:hasFeature :b .\n"},
    {TWO,
     {CHANGE(FEATURE, "a", OF("A"), .rename = "a", .label = "", .datatype = "string", .key = LAV_KEY_LEFT)},
     .after = TWO},
};

START_TEST(edits_use_the_vocabulary_that_is_there) {
    assert_story(&changes[_i]);
}
END_TEST

static const Story refusals[] = {
    {TWO, {ADD(CONCEPT, "C", ), ADD(CONCEPT, "C", )}, .error = ":C is already a concept"},
    {TWO, {ADD(FEATURE, "a", OF("B"))}, .error = ":a is already a feature of :A"},
    {TWO, {ADD(FEATURE, "c", )}, .error = "needs a concept"},
    {TWO, {ADD(CONCEPT, "Big thing", )}, .error = "as in Big_thing"},
    {TWO, {ADD(CONCEPT, "<urn:a> a <urn:b>", )}, .error = "can't be a term's name"},
    {TWO, {ADD(CONCEPT, "zz:C", )}, .error = "there is no prefix zz:"},
    {TWO, {ADD(CONCEPT, "owl:Thing", )}, .error = "a term of the vocabulary"},
    {TWO, {ADD(CONCEPT, "C", .label = "\xFF")}, .error = "the label is not UTF-8"},
    {TWO, {CHANGE(CONCEPT, "A", .datatype = "date")}, .error = "a concept has no datatype"},
    {TWO, {CHANGE(CONCEPT, "a", .label = "x")}, .error = "has no concept a\nhint: Did you mean :A?"},
    {TWO, {CHANGE(FEATURE, "a", .rename = "b")}, .error = ":b is already a feature"},
    {TWO, {CHANGE(FEATURE, "a", .datatype = "integr")}, .error = "there is no datatype xsd:integr"},
    {TWO, {REMOVE(FEATURE, "a", .label = "")}, .error = "an edit that removes a can't also change it"},
    {TWO, {REMOVE(FEATURE, "a", OF("B"))}, .error = "a is a feature of :A, and not of B"},
    {TWO, {CHANGE(CONCEPT, "A", PARENTS("B", NULL)), CHANGE(CONCEPT, "B", PARENTS("A", NULL))}, .error = "a cycle"},
    {TWO ":a rdfs:subClassOf sc:identifier .", {CHANGE(FEATURE, "a", OF("B"))}, .error = "is in the key of :A"},
    {TWO ":a sc:supersededBy :c .", {ADD(CONCEPT, "a", )}, .error = ":a is a former name of :c"},
    {TWO ":A :r :A, :B .", {REMOVE(RELATION, "r", OF("A"))}, .error = "one of: :A -:r-> :A, :A -:r-> :B"},
    {TWO ":A :r :A, :B .", {ADD(RELATION, "r", OF("A"), .target = "B")}, .error = "already has :A -:r-> :B"},
    {PROPERTY ":A, :B ; rdfs:range :A, :B .", {REMOVE(RELATION, "r", OF("A"), .target = "B")}, .error = "by hand"},
    {PREFIX "{ :A a G:Concept }", {REMOVE(CONCEPT, "A", )}, .error = "it has graphs in braces"},
};

START_TEST(a_refused_edit_says_why_and_changes_nothing) {
    assert_story(&refusals[_i]);
}
END_TEST

START_TEST(each_statement_goes_to_the_file_of_its_kin) {
    unit_write("ontologies/concepts.ttl", TWO);
    unit_write("ontologies/more/features.ttl", "@prefix e: <http://e.org/> .\ne:a a G:Feature .\ne:b a G:Feature .\n");
    ck_assert_str_eq(make_edits((LavEdit[]){ADD(FEATURE, "c", OF("A")), REMOVE(FEATURE, "b", ), {0}}), "");
    ck_assert_str_eq(text_of("ontologies/concepts.ttl"),
                     PREFIX ":A a G:Concept ; G:hasFeature :a, :c .\n:B a G:Concept .\n");
    ck_assert_str_eq(text_of("ontologies/more/features.ttl"),
                     "@prefix e: <http://e.org/> .\ne:a a G:Feature .\ne:c a G:Feature .\n");
}
END_TEST

START_TEST(rdf_xml_gets_additions_beside_it) {
    static const char xml[] =
        "<rdf:RDF xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#' xmlns:e='http://e.org/'\n"
        " xmlns:owl='http://www.w3.org/2002/07/owl#'><owl:Class rdf:about='http://e.org/A'/></rdf:RDF>";
    assert_story(&(Story){xml, {ADD(FEATURE, "a", OF("A")), ADD(CONCEPT, "B", )}, xml, .name = "g.owl"});
    assert_story(&(Story){xml, {CHANGE(CONCEPT, "A", .rename = "C"), REMOVE(CONCEPT, "B", )}, xml, .name = "g.owl"});
    ck_assert_str_eq(text_of("ontologies/g-additions.ttl"),
                     "@prefix e: <http://e.org/> .\n@prefix dcterms: <http://purl.org/dc/terms/> .\n\n"
                     "e:a a owl:DatatypeProperty ;\n    rdfs:domain e:C .\n\ne:A dcterms:isReplacedBy e:C .\n");
    assert_story(&(Story){xml,
                          {REMOVE(CONCEPT, "C", )},
                          .error = "g.owl:2: error: the edit would have to rewrite this file, but it is RDF/XML",
                          .name = "g.owl"});
}
END_TEST

START_TEST(a_link_is_not_replaced_by_a_file) {
    unit_write("ontologies/.keep", "");
    ck_assert_int_eq(symlink(unit_write("elsewhere.ttl", TWO), unit_path("ontologies/g.ttl")), 0);
    ck_assert_contains(make_edits((LavEdit[]){REMOVE(FEATURE, "a", ), {0}}), "it is a link to another file");
}
END_TEST

START_TEST(nothing_is_written_in_a_linked_folder) {
    unit_write("ontologies/.keep", "");
    unit_write("elsewhere/deep/g.ttl", TWO);
    ck_assert_int_eq(symlink(unit_path("elsewhere"), unit_path("ontologies/shared")), 0);
    ck_assert_contains(make_edits((LavEdit[]){REMOVE(FEATURE, "a", ), {0}}), "it is in a linked folder");
    ck_assert_str_eq(make_edits((LavEdit[]){ADD(CONCEPT, "C", ), {0}}), "");
    ck_assert_str_eq(text_of("elsewhere/deep/g.ttl"), TWO);
    ck_assert_contains(text_of("ontologies/shared-additions.ttl"), ":C a G:Concept .");
}
END_TEST

START_TEST(a_file_keeps_its_permissions) {
    const char *path = unit_write("ontologies/g.ttl", TWO);
    struct stat info;
    ck_assert_int_eq(chmod(path, 0660), 0);
    ck_assert_str_eq(make_edits((LavEdit[]){ADD(CONCEPT, "C", ), {0}}), "");
    ck_assert_int_eq(stat(path, &info), 0);
    ck_assert_uint_eq(info.st_mode & 0777, 0660);
}
END_TEST

void add_term_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "terms");
    tcase_add_loop_test(tests, edits_use_the_vocabulary_that_is_there, 0, LAV_COUNT(changes));
    tcase_add_loop_test(tests, a_refused_edit_says_why_and_changes_nothing, 0, LAV_COUNT(refusals));
    tcase_add_test(tests, each_statement_goes_to_the_file_of_its_kin);
    tcase_add_test(tests, rdf_xml_gets_additions_beside_it);
    tcase_add_test(tests, a_link_is_not_replaced_by_a_file);
    tcase_add_test(tests, nothing_is_written_in_a_linked_folder);
    tcase_add_test(tests, a_file_keeps_its_permissions);
}
