/* The text of an edit is what the file's author would have typed. */
#include "catalog/edit/diff.h"
#include "unit/edit/edit.h"

#define NT_TYPE " <http://www.w3.org/1999/02/22-rdf-syntax-ns#type> <http://www.w3.org/2002/07/owl#Class> .\n"

static const Story additions[] = {
    {PREFIX ":A a G:Concept ; G:hasFeature :a, :b . # all\n\n:a    a G:Feature .\n:b    a G:Feature . # last\n",
     {ADD(FEATURE, "cc", OF("A"), .datatype = "date")},
     .after = PREFIX ":A a G:Concept ; G:hasFeature :a, :b, :cc . # all\n\n:a    a G:Feature .\n"
                     ":b    a G:Feature . # last\n:cc   a G:Feature ; rdfs:range xsd:date .\n"},
    {PREFIX ":A a G:Concept;\n\tG:hasFeature :a, # one\n\t\t:b. # two",
     {ADD(FEATURE, "c", OF("A")), CHANGE(CONCEPT, "A", .label = "\"a\"\n")},
     .after =
         PREFIX ":A a G:Concept;\n\tG:hasFeature :a, # one\n\t\t:b, # two\n\t\t:c;\n\trdfs:label \"\\\"a\\\"\\n\"."},
    {PREFIX ":A a G:Concept\n  ; G:hasFeature :a # one\n  .\n",
     {ADD(RELATION, "r", OF("A"), .target = "A")},
     .after = PREFIX ":A a G:Concept\n  ; G:hasFeature :a # one\n  ; :r :A\n  .\n"},
    {PREFIX ":A\n  a G:Concept ;\n  G:hasFeature :a ;\n  G:hasFeature :b ;\n.\n",
     {ADD(FEATURE, "c", OF("A")), ADD(CONCEPT, "B", .label = "b")},
     .after = PREFIX ":A\n  a G:Concept ;\n  G:hasFeature :a ;\n  G:hasFeature :b ;\n  G:hasFeature :c ;\n.\n\n"
                     ":B\n  a G:Concept ;\n  rdfs:label \"b\" .\n"},
    {"\xEF\xBB\xBFPREFIX : <http://e.org/>\r\nPREFIX owl: <http://www.w3.org/2002/07/owl#>\r\n\r\n:A a owl:Class .\r\n",
     {CHANGE(CONCEPT, "A", .comment = "c")},
     .after = "\xEF\xBB\xBFPREFIX : <http://e.org/>\r\nPREFIX owl: <http://www.w3.org/2002/07/owl#>\r\n"
              "PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>\r\n\r\n:A a owl:Class ;\r\n    rdfs:comment \"c\" "
              ".\r\n"},
    {PREFIX ":A a G:Concept ; G:hasFeature :a .\n:a rdfs:label 'a' .\n\n:B a G:Concept .\n\n:C a G:Concept .\n",
     {ADD(FEATURE, "b", OF("B"), .key = LAV_KEY_JOINED)},
     .after = PREFIX ":A a G:Concept ; G:hasFeature :a .\n:a rdfs:label 'a' .\n\n:B a G:Concept ; G:hasFeature :b .\n\n"
                     ":b rdfs:subClassOf sc:identifier .\n\n:C a G:Concept .\n"},
    {"@base <http://e.org/> .\n<#A> a G:Concept .\n",
     {ADD(FEATURE, "a", OF("A"))},
     .after = "@base <http://e.org/> .\n<#A> a G:Concept ;\n    G:hasFeature <#a> .\n"},
    {PREFIX ":A a G:Concept .\n@prefix : <http://other.org/> .\n:B a G:Concept .\n",
     {ADD(RELATION, "<http://e.org/r>", OF("B"), .target = "A")},
     .after = PREFIX ":A a G:Concept .\n@prefix : <http://other.org/> .\n:B a G:Concept ;\n"
                     "    <http://e.org/r> <http://e.org/A> .\n"},
    {"<urn:x:A>" NT_TYPE,
     {ADD(CONCEPT, "B", .label = "b")},
     .after =
         "<urn:x:A>" NT_TYPE "<urn:x:B>" NT_TYPE "<urn:x:B> <http://www.w3.org/2000/01/rdf-schema#label> \"b\" .\n",
     .name = "g.nt"},
    {"# Nothing yet.",
     {ADD(CONCEPT, "A", .label = "")},
     .after = "# Nothing yet.\n\n@prefix ex: <http://example.org/> .\n\nex:A a G:Concept .\n"},
};

START_TEST(additions_follow_the_layout) {
    assert_story(&additions[_i]);
}
END_TEST

/* The sentence of :A before and after :b is removed. */
static const char *const removals[][2] = {
    {"G:hasFeature :b, :c .", "G:hasFeature :c ."},
    {"G:hasFeature :a, :b, :c .", "G:hasFeature :a, :c ."},
    {"G:hasFeature :a, :b .", "G:hasFeature :a ."},
    {"G:hasFeature :a,:b,:b;:r :A.", "G:hasFeature :a;:r :A."},
    {"G:hasFeature :b ; :r :A .", ":r :A ."},
    {"G:hasFeature :b,\n    :c .", "G:hasFeature :c ."},
    {"G:hasFeature :a, # one\n    :b ; # two\n  :r :A .", "G:hasFeature :a ; # one\n    # two\n  :r :A ."},
    {":r :A ; # one\n  G:hasFeature :b .", ":r :A . # one"},
    {":r :A ;\n  G:hasFeature :b ;\n  .", ":r :A ;\n  ."},
    {":r :A\n  ; G:hasFeature :b\n  ; :s :A\n  .", ":r :A\n  ; :s :A\n  ."},
    {"G:hasFeature :a\n  , :b\n  .", "G:hasFeature :a\n  ."},
    {"G:hasFeature :a, :b, :c ; owl:hasKey (:a :b :c) .", "G:hasFeature :a, :c ; owl:hasKey (:a :c) ."},
    {"G:hasFeature :a, :b ; owl:hasKey (:a :b) .", "G:hasFeature :a ; owl:hasKey (:a) ."},
    {"G:hasFeature :a, :b ; owl:hasKey ( :b ) .", "G:hasFeature :a ."},
    {"G:hasFeature :a, :b .\n\n:b rdfs:label '#'@en ;\n  rdfs:seeAlso [ rdfs:label 'x' # inner\n ] .\n\n# End.",
     "G:hasFeature :a .\n\n# inner\n\n# End."},
    {"G:hasFeature :a, :b .\n\n:b rdfs:label 'b' .\n\n:a rdfs:label 'a' .", "G:hasFeature :a .\n\n:a rdfs:label 'a' ."},
};

START_TEST(removals_mend_the_punctuation_and_keep_comments) {
    assert_story(&(Story){lav_format(arena, PREFIX ":A a G:Concept ; %s\n", removals[_i][0]),
                          {REMOVE(FEATURE, "b", )},
                          .after = lav_format(arena, PREFIX ":A a G:Concept ; %s\n", removals[_i][1])});
}
END_TEST

#define TERMS PREFIX "@prefix dct: <http://purl.org/dc/terms/> .\n"

static const Story renamings[] = {
    {TERMS ":A a G:Concept ; G:hasFeature :a, :long .\n\n:a    rdfs:label 'a' .\n:long rdfs:label 'l' .\n",
     {CHANGE(FEATURE, "long", .rename = "bb")},
     .after = TERMS ":A a G:Concept ; G:hasFeature :a, :bb .\n\n:a    rdfs:label 'a' .\n:bb   rdfs:label 'l' .\n"
                    ":long dct:isReplacedBy :bb .\n"},
    {TERMS ":A a G:Concept ;\n   :r :A .\n",
     {CHANGE(CONCEPT, "A", .rename = "Big")},
     .after = TERMS ":Big a G:Concept ;\n     :r :Big .\n\n:A dct:isReplacedBy :Big .\n"},
};

START_TEST(a_new_name_keeps_the_alignment) {
    assert_story(&renamings[_i]);
}
END_TEST

START_TEST(a_diff_is_short_where_lines_repeat) {
    LavBuf diff = {0};
    lav_write_text_diff(&diff, arena, "g", LAV_STR("a\n.\nb\n.\nc\n.\nd\n.\ne\n.\nf\n.\ng\n.\nh"),
                        LAV_STR("c\n.\nd\n.\ne\n.\nf\n.\ng\n.\ni\n"));
    ck_assert_str_eq(lav_buf_finish(&diff, arena),
                     "--- a/g\n+++ b/g\n@@ -1,7 +1,3 @@\n-a\n-.\n-b\n-.\n c\n .\n d\n"
                     "@@ -12,4 +8,4 @@\n .\n g\n .\n-h\n\\ No newline at end of file\n+i\n");
}
END_TEST

void add_text_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "text");
    tcase_add_loop_test(tests, additions_follow_the_layout, 0, LAV_COUNT(additions));
    tcase_add_loop_test(tests, removals_mend_the_punctuation_and_keep_comments, 0, LAV_COUNT(removals));
    tcase_add_loop_test(tests, a_new_name_keeps_the_alignment, 0, LAV_COUNT(renamings));
    tcase_add_test(tests, a_diff_is_short_where_lines_repeat);
}
