#include <unistd.h>

#include "import/draft/draft.h"
#include "import/read/reader.h"
#include "unit/unit.h"

START_TEST(sql_names_lose_their_quotes_and_schema) {
    static const struct {
        const char *written, *name;
        size_t qualifier;
    } cases[] = {{"people", "people", 0}, {"\"a.b\"", "a.b", 0}, {"\"say \"\"hi\"\"\"", "say \"hi\"", 0},
                 {"db.`a b`", "a b", 2},  {"[s].[t]", "t", 3},   {"\"open", "open", 0}};
    for (size_t i = 0; i < LAV_COUNT(cases); i++) {
        size_t qualifier;
        ck_assert_str_eq(lav_sql_name(arena, cases[i].written, &qualifier), cases[i].name);
        ck_assert_uint_eq(qualifier, cases[i].qualifier);
    }
}
END_TEST

START_TEST(names_keep_letters_of_any_script_and_nothing_else) {
    ck_assert_str_eq(lav_identifier(arena, "$['Größe (°C)']", "none"), "Größe_C");
    ck_assert_str_eq(lav_identifier(arena, "../\xFF", "none"), "none");
    ck_assert_str_eq(lav_capitalised(arena, "stop_times", "none"), "StopTimes");
}
END_TEST

static const char mapping[] =
    "@prefix : <http://w3id.org/rml/> . @prefix ex: <http://example.org/> . @base <http://example.org/id/> .\n"
    "ex:file :source [ :path 'a.json' ] ; :iterator '$[*]' .\n"
    "ex:a :logicalSource ex:file ; :subjectMap [ :template 'a/{$.id}' ; :class ex:A ; :graph ex:g ; :clas 1 ] ;\n"
    "  :predicateObjectMap [ :predicate ex:p ; :object 1, 'one'@en ; :objectMap [ :template 'a/{$.id}' ],\n"
    "    [ :template '{$.id} {$.gone}' ; :languageMap [ :reference '$.lang' ] ], [ :parentTriplesMap ex:c ],\n"
    "    [ :parentTriplesMap ex:b ; :joinCondition [ :child '$.id' ; :parentMap [ :constant '1' ] ] ] ] .\n"
    "ex:b :logicalSource ex:file ; :subjectMap [ :reference '$.tags[*]' ] ;\n"
    "  :predicateObjectMap [ :predicate ex:q ; :objectMap [ :reference '$.tags[*]' ] ] .\n"
    "ex:c :logicalSource ex:file ; :subjectMap [ :termType :BlankNode ] .\n";

static LavStatus import_failing_at(long nth, bool *failed) {
    LavImportOptions opts = {.version = 1, .ontology = unit_path("ontology.ttl")};
    const char *path = unit_path("m.ttl");
    LavWorkspace *workspace = NULL;
    LavError *err = NULL;
    ck_assert_ok(lav_workspace_open(unit_path("."), NULL, &workspace, &err), err);
    lav_fail_allocation(nth);
    LavStatus status = lav_workspace_import(workspace, &path, 1, &opts, NULL, NULL);
    *failed = lav_fail_allocation(0);
    lav_workspace_free(workspace);
    return status;
}

START_TEST(any_allocation_may_fail_and_no_part_is_written_alone) {
    const char *const outputs[] = {unit_path("ontologies/m.ttl"), unit_path("wrappers/a/1.trig"),
                                   unit_path("wrappers/b/1.trig")};
    unit_write("ontologies/.keep", "");
    unit_write("m.ttl", mapping);
    unit_write("a.json", "[{\"id\": 1, \"lang\": \"en\", \"tags\": [\"x\"]}]");
    unit_write("ontology.ttl", "<http://example.org/> a owl:Ontology . <http://example.org/A> rdfs:label 'A' .");
    bool failed = true;
    for (long nth = 1; failed; nth++) {
        LavStatus status = import_failing_at(nth, &failed);
        ck_assert_msg(status == LAV_OK || (failed && status == LAV_ERR_NOMEM), "allocation %ld: status %d", nth,
                      status);
        size_t written = 0;
        for (size_t i = 0; i < LAV_COUNT(outputs); i++) written += unlink(outputs[i]) == 0;
        ck_assert_msg(written == LAV_COUNT(outputs) || (!written && status != LAV_OK), "allocation %ld: %zu files", nth,
                      written);
    }
}
END_TEST

Suite *unit_suite(void) {
    Suite *suite = suite_create("import");
    TCase *tests = unit_case(suite, "import");
    tcase_add_test(tests, sql_names_lose_their_quotes_and_schema);
    tcase_add_test(tests, names_keep_letters_of_any_script_and_nothing_else);
    tcase_add_test(tests, any_allocation_may_fail_and_no_part_is_written_alone);
    return suite;
}
