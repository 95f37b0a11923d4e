#include "catalog/rdf/parse.h"
#include "engine/format/report.h"
#include "unit/format/crew.h"

#define UNBOUND ((LavTerm){0})
#define TEXT(literal) lav_string(LAV_STR(literal))
#define TYPED(literal, type) lav_literal(LAV_STR(literal), lav_datatype(LAV_XSD type))
#define IRI(literal) lav_iri(LAV_STR(literal))
#define BLANK(literal) ((LavTerm){.type = LAV_TYPE_BLANK, .text = LAV_STR(literal)})
#define FRENCH(literal) ((LavTerm){LAV_TYPE_LANG_STRING, LAV_STR(literal), LAV_RDF "langString", "fr"})

/* Solutions over the variables a, b, c and d. */
typedef struct {
    LavRows rows;
    const LavTerm *terms;
    size_t count, position;
    bool fails; /* in place of ending */
} Listed;

static LavStatus next_listed(LavRows *rows, bool *found, LavError **err) {
    Listed *listed = (Listed *)rows;
    *found = listed->position < listed->count;
    if (!*found) return listed->fails ? lav_fail(err, LAV_ERR_ENGINE, LAV_NOWHERE, NULL, "broken") : LAV_OK;
    rows->cells = listed->terms + rows->width * listed->position++;
    return LAV_OK;
}

static LavRows *listed_rows(size_t width, const LavTerm *terms, size_t count) {
    static const char *const names[] = {"a", "b", "c", "d"};
    Listed *listed = LAV_NEW(arena, Listed);
    listed->rows = (LavRows){.kind = LAV_ROWS_SOLUTIONS, .width = width, .names = names, .next = next_listed};
    listed->terms = terms ? lav_memdup(arena, terms, count * width * sizeof *terms) : LAV_NEW(arena, LavTerm);
    listed->count = count;
    return &listed->rows;
}

#define SOLUTIONS(width, ...)                                                                                          \
    listed_rows(width, (LavTerm[]){__VA_ARGS__}, LAV_COUNT(((LavTerm[]){__VA_ARGS__})) / (width))

static LavRows *ask(bool answer) {
    LavRows *rows = SOLUTIONS(1, lav_boolean(answer));
    rows->kind = LAV_ROWS_BOOLEAN;
    return rows;
}

static LavRows *every_kind(void) {
    return SOLUTIONS(3, IRI("http://e/x?a&b"), BLANK("n1"), UNBOUND, TEXT("a,\"b\"\t<\r\n"), FRENCH("été"),
                     TYPED("12", "integer"));
}

/* What was written, followed by the errors. */
static const char *written(LavRows *rows, LavFormat format) {
    char *text = NULL;
    size_t size = 0;
    LavError *err = NULL;
    FILE *out = open_memstream(&text, &size);
    lav_rows_write(rows, format, out, &err);
    lav_fail_allocation(0);
    fclose(out);
    const char *all = lav_format(arena, "%s%s", text, unit_errors(err));
    free(text);
    return all;
}

static LavRows *report(void) {
    static const char *const names[] = {"name", "rows"};
    LavRows *rows = NULL;
    LavReport *table = lav_report_new(names, 2);
    lav_report_text(table, "a\tb,\\");
    lav_report_count(table, UINT64_MAX);
    lav_report_text(table, NULL);
    lav_report_count(table, 0);
    lav_report_finish(table, LAV_OK, &rows, NULL);
    return rows;
}

static const char *written_report(LavFormat format) {
    LavRows *rows = report();
    const char *text = written(rows, format);
    lav_rows_free(rows);
    return text;
}

START_TEST(cells_are_read_through_the_public_functions) {
    LavRows *rows = every_kind();
    bool found;
    size_t length;
    ck_assert_uint_eq(lav_rows_width(rows), 3);
    ck_assert_str_eq(lav_rows_name(rows, 1), "b");
    ck_assert_ptr_null(lav_rows_name(rows, 3));
    ck_assert_int_eq(lav_rows_kind(rows, 0), LAV_CELL_UNBOUND);

    ck_assert(lav_rows_next(rows, &found, NULL) == LAV_OK && found);
    ck_assert_int_eq(lav_rows_kind(rows, 0), LAV_CELL_IRI);
    ck_assert_int_eq(lav_rows_kind(rows, 1), LAV_CELL_BLANK);
    ck_assert_ptr_null(lav_rows_datatype(rows, 0));
    ck_assert_ptr_null(lav_rows_text(rows, 2, &length));
    ck_assert_ptr_null(lav_rows_text(rows, 3, &length));

    ck_assert(lav_rows_next(rows, &found, NULL) == LAV_OK && found);
    ck_assert_str_eq(lav_rows_language(rows, 1), "fr");
    ck_assert_str_eq(lav_rows_datatype(rows, 2), LAV_XSD "integer");
    ck_assert_mem_eq(lav_rows_text(rows, 2, &length), "12", 2);
    ck_assert_uint_eq(length, 2);
    ck_assert(lav_rows_next(rows, &found, NULL) == LAV_OK && !found);
}
END_TEST

START_TEST(csv_quotes_only_what_it_must_and_ends_lines_with_crlf) {
    ck_assert_str_eq(written(every_kind(), LAV_FORMAT_CSV),
                     "a,b,c\r\nhttp://e/x?a&b,_:n1,\r\n\"a,\"\"b\"\"\t<\r\n\",été,12\r\n");
}
END_TEST

START_TEST(a_lone_empty_csv_cell_is_not_a_blank_line) {
    ck_assert_str_eq(written(SOLUTIONS(1, UNBOUND, TEXT("")), LAV_FORMAT_CSV), "a\r\n\"\"\r\n\"\"\r\n");
}
END_TEST

START_TEST(tsv_has_turtle_terms) {
    ck_assert_str_eq(written(every_kind(), LAV_FORMAT_TSV),
                     "?a\t?b\t?c\n<http://e/x?a&b>\t_:n1\t\n\"a,\\\"b\\\"\\t<\\r\\n\"\t\"été\"@fr\t12\n");
    ck_assert_str_eq(written(SOLUTIONS(1, TYPED("12", "decimal")), LAV_FORMAT_TSV),
                     "?a\n\"12\"^^<" LAV_XSD "decimal>\n");
}
END_TEST

START_TEST(json_leaves_out_unbound_variables) {
    ck_assert_str_eq(written(every_kind(), LAV_FORMAT_JSON),
                     "{\"head\":{\"vars\":[\"a\",\"b\",\"c\"]},\"results\":{\"bindings\":[\n"
                     "{\"a\":{\"type\":\"uri\",\"value\":\"http://e/x?a&b\"},"
                     "\"b\":{\"type\":\"bnode\",\"value\":\"n1\"}},\n"
                     "{\"a\":{\"type\":\"literal\",\"value\":\"a,\\\"b\\\"\\t<\\r\\n\"},"
                     "\"b\":{\"type\":\"literal\",\"value\":\"été\",\"xml:lang\":\"fr\"},"
                     "\"c\":{\"type\":\"literal\",\"value\":\"12\",\"datatype\":\"" LAV_XSD "integer\"}}\n]}}\n");
}
END_TEST

START_TEST(json_lines_keep_every_digit) {
    LavRows *rows = SOLUTIONS(3, TYPED("9007199254740993", "integer"), TYPED("0.10", "decimal"),
                              TYPED("1.5E-3", "double"), TEXT("12"), TYPED("true", "boolean"), UNBOUND);
    ck_assert_str_eq(written(rows, LAV_FORMAT_JSONL),
                     "{\"a\":9007199254740993,\"b\":0.10,\"c\":1.5E-3}\n{\"a\":\"12\",\"b\":true,\"c\":null}\n");
}
END_TEST

START_TEST(json_lines_respell_or_quote_what_json_lacks) {
    LavRows *rows =
        SOLUTIONS(3, TYPED("+007", "integer"), TYPED(".5", "decimal"), TYPED("1", "boolean"), TYPED("NaN", "double"),
                  TYPED("1x", "integer"), BLANK("n"), TEXT("\0\x1f"), TEXT("\\"), TYPED("", "integer"));
    ck_assert_str_eq(written(rows, LAV_FORMAT_JSONL), "{\"a\":7,\"b\":0.5,\"c\":true}\n"
                                                      "{\"a\":\"NaN\",\"b\":\"1x\",\"c\":\"_:n\"}\n"
                                                      "{\"a\":\"\\u0000\\u001f\",\"b\":\"\\\\\",\"c\":\"\"}\n");
}
END_TEST

START_TEST(xml_escapes_markup_and_white_space) {
    const char *xml = written(every_kind(), LAV_FORMAT_XML);
    ck_assert_contains(xml, "<sparql xmlns=\"http://www.w3.org/2005/sparql-results#\">");
    ck_assert_contains(xml, "<variable name=\"c\"/>");
    ck_assert_contains(xml, "<binding name=\"a\"><uri>http://e/x?a&amp;b</uri></binding>");
    ck_assert_contains(xml, "<bnode>n1</bnode></binding>\n    </result>");
    ck_assert_contains(xml, "<literal>a,&quot;b&quot;&#9;&lt;&#13;&#10;</literal>");
    ck_assert_contains(xml, "<literal xml:lang=\"fr\">été</literal>");
    ck_assert_contains(xml, "<literal datatype=\"" LAV_XSD "integer\">12</literal>");
}
END_TEST

START_TEST(xml_refuses_characters_that_it_cannot_carry) {
    ck_assert_str_eq(written(SOLUTIONS(1, TEXT("fine"), TEXT("bell\a")), LAV_FORMAT_XML),
                     "error: XML cannot carry the character U+0007, which ?a has in row 2\n"
                     "hint: Use --format json, which can carry any text.\n");
    ck_assert_contains(written(SOLUTIONS(1, TEXT("\xEF\xBF\xBF")), LAV_FORMAT_XML), "U+FFFF");
    ck_assert_contains(written(SOLUTIONS(1, TEXT("\xEF\xBF\xBD")), LAV_FORMAT_XML), "</sparql>");
}
END_TEST

START_TEST(an_ask_answer_is_one_boolean) {
    ck_assert(lav_rows_are_boolean(ask(true)));
    ck_assert_str_eq(written(ask(true), LAV_FORMAT_JSON), "{\"head\":{},\"boolean\":true}\n");
    ck_assert_contains(written(ask(false), LAV_FORMAT_XML), "<head/>\n  <boolean>false</boolean>\n</sparql>\n");
    ck_assert_str_eq(written(ask(true), LAV_FORMAT_CSV), "true\n");
    ck_assert_str_eq(written(ask(false), LAV_FORMAT_TABLE), "false\n");
}
END_TEST

START_TEST(an_empty_answer_keeps_its_header) {
    ck_assert_str_eq(written(listed_rows(2, NULL, 0), LAV_FORMAT_CSV), "a,b\r\n");
    ck_assert_str_eq(written(listed_rows(2, NULL, 0), LAV_FORMAT_TABLE), "a  b\n─  ─\n(0 rows)\n");
    ck_assert_str_eq(written(listed_rows(1, NULL, 0), LAV_FORMAT_JSON),
                     "{\"head\":{\"vars\":[\"a\"]},\"results\":{\"bindings\":[]}}\n");
}
END_TEST

START_TEST(a_solution_may_have_no_variables) {
    ck_assert_str_eq(written(listed_rows(0, NULL, 1), LAV_FORMAT_CSV), "\r\n\r\n");
    ck_assert_str_eq(written(listed_rows(0, NULL, 1), LAV_FORMAT_JSONL), "{}\n");
    ck_assert_str_eq(written(listed_rows(0, NULL, 1), LAV_FORMAT_TABLE), "(1 row)\n");
}
END_TEST

START_TEST(a_table_aligns_by_display_width) {
    LavPrefixes prefixes = {0};
    LAV_PUSH(arena, &prefixes, (LavPrefix){"e", "http://e/"});
    LavRows *rows = SOLUTIONS(3, TEXT("東京"), TYPED("7", "integer"), IRI("http://e/x"), TEXT("e\xCC\x81"),
                              TYPED("12.5", "decimal"), UNBOUND, FRENCH("x"), UNBOUND, IRI("urn:y"));
    rows->prefixes = &prefixes;
    ck_assert_str_eq(written(rows, LAV_FORMAT_TABLE), "a        b  c\n"
                                                      "────  ────  ───────\n"
                                                      "東京     7  e:x\n"
                                                      "e\xCC\x81     12.5\n"
                                                      "x@fr        <urn:y>\n"
                                                      "(3 rows)\n");
}
END_TEST

START_TEST(a_table_cannot_steer_the_terminal) {
    ck_assert_contains(written(SOLUTIONS(1, TEXT("\033[2J\n\xC2\x9B\xFF\x7F")), LAV_FORMAT_TABLE),
                       "\n\\u001B[2J\\n\\u009B\\xFF\\u007F\n");
}
END_TEST

static LavRows *many_rows(size_t count) {
    LavTerm *terms = LAV_NEW_ARRAY(arena, LavTerm, 2 * count);
    for (size_t i = 0; i < 2 * count; i++) terms[i] = i + 2 == 2 * count ? TEXT("the last") : TEXT("x");
    return listed_rows(2, terms, count);
}

START_TEST(a_table_streams_after_its_first_rows_and_cuts_nothing) {
    ck_assert_contains(written(many_rows(1000), LAV_FORMAT_TABLE), "x         x\nthe last  x\n(1000 rows)\n");
    const char *text = written(many_rows(1001), LAV_FORMAT_TABLE);
    ck_assert_contains(text, "x  x\nthe last  x\n(1001 rows)\n");
    ck_assert_uint_eq(strlen(text), strlen("a  b\n─  ─\nthe last  x\n(1001 rows)\n") + 1000 * strlen("x  x\n"));
}
END_TEST

START_TEST(reports_are_plain) {
    ck_assert_str_eq(written_report(LAV_FORMAT_CSV), "name,rows\n\"a\tb,\\\",18446744073709551615\n,0\n");
    ck_assert_str_eq(written_report(LAV_FORMAT_TSV), "name\trows\na\\tb,\\\\\t18446744073709551615\n\t0\n");
    ck_assert_str_eq(written_report(LAV_FORMAT_JSON),
                     "[\n{\"name\":\"a\\tb,\\\\\",\"rows\":18446744073709551615},\n{\"name\":null,\"rows\":0}\n]\n");
    ck_assert_contains(written_report(LAV_FORMAT_XML), "error: these rows cannot be written in that format");
}
END_TEST

#define EX(name) IRI("http://e/" name)
#define GRAPH(width, ...) as_graph(SOLUTIONS(width, __VA_ARGS__))

static LavRows *as_graph(LavRows *rows) {
    static LavPrefix declared[] = {{"ex", "http://hidden/"}, {"ex", "http://e/"}, {"_xml", "http://e/x"},
                                   {"disputed", NULL},       {"here", "#"},       {"xsd", LAV_XSD}};
    static const LavPrefixes prefixes = {declared, LAV_COUNT(declared), LAV_COUNT(declared)};
    rows->kind = LAV_ROWS_GRAPH;
    rows->prefixes = &prefixes;
    return rows;
}

#define DECLARED "@prefix ex: <http://e/> .\n@prefix xsd: <" LAV_XSD "> .\n\n"

static LavRows *quads(void) {
    const LavTerm terms[][4] = {
        {EX("s"), IRI(LAV_RDF "type"), EX("C"), UNBOUND},  {EX("s"), EX("p"), TYPED("1", "integer"), UNBOUND},
        {EX("s"), EX("p"), TYPED("1", "double"), UNBOUND}, {EX("s"), EX("p"), FRENCH("un"), EX("g")},
        {EX("s"), EX("q"), BLANK("n"), EX("g")},           {BLANK("n"), EX("q"), EX("x/y"), EX("g")},
        {BLANK("n"), EX("q"), EX("s"), BLANK("g")},        {EX("s"), EX("q"), EX("s"), UNBOUND},
    };
    return as_graph(listed_rows(LAV_COUNT(*terms), *terms, LAV_COUNT(terms)));
}

START_TEST(turtle_says_a_subject_or_predicate_once) {
    ck_assert_str_eq(written(quads(), LAV_FORMAT_TURTLE), DECLARED "ex:s a ex:C ;\n"
                                                                   "    ex:p 1, \"1\"^^xsd:double, \"un\"@fr ;\n"
                                                                   "    ex:q _:n .\n"
                                                                   "_:n ex:q <http://e/x/y>, ex:s .\n"
                                                                   "ex:s ex:q ex:s .\n");
}
END_TEST

START_TEST(trig_has_a_block_for_each_run_of_a_graph) {
    ck_assert_str_eq(written(quads(), LAV_FORMAT_TRIG), DECLARED
                     "ex:s a ex:C ;\n    ex:p 1, \"1\"^^xsd:double .\n\n"
                     "ex:g {\n    ex:s ex:p \"un\"@fr ;\n        ex:q _:n .\n    _:n ex:q <http://e/x/y> .\n}\n\n"
                     "_:g {\n    _:n ex:q ex:s .\n}\n\n"
                     "ex:s ex:q ex:s .\n");
}
END_TEST

START_TEST(only_nquads_has_a_line_name_its_graph) {
    ck_assert_contains(written(quads(), LAV_FORMAT_NQUADS), "_:n <http://e/q> <http://e/x/y> <http://e/g> .\n"
                                                            "_:n <http://e/q> <http://e/s> _:g .\n"
                                                            "<http://e/s> <http://e/q> <http://e/s> .\n");
    ck_assert_contains(written(quads(), LAV_FORMAT_NTRIPLES), "_:n <http://e/q> <http://e/x/y> .\n"
                                                              "_:n <http://e/q> <http://e/s> .\n");
}
END_TEST

START_TEST(different_blank_nodes_get_different_valid_labels) {
    LavRows *rows = GRAPH(3, BLANK("a b"), EX("p"), BLANK("_a_20b"), BLANK(""), EX("p"), BLANK("é."), BLANK("-"),
                          EX("p"), BLANK("1_a-"));
    ck_assert_str_eq(written(rows, LAV_FORMAT_TURTLE),
                     DECLARED "_:_a_20b ex:p _:__5Fa_5F20b .\n_:_ ex:p _:__C3_A9_2E .\n_:__2D ex:p _:1_a- .\n");
}
END_TEST

START_TEST(every_term_reads_back_the_same) {
    const LavTerm objects[] = {EX(""),
                               EX("a."),
                               EX("-a"),
                               EX("a.b"),
                               EX("1"),
                               EX("é"),
                               EX("a%20b"),
                               EX("a?b#c"),
                               EX("a{b}|^"),
                               EX("xy"),
                               IRI(LAV_RDF "type"),
                               TEXT(""),
                               TEXT("\"\\\n\r\t\b\f\x01\x7F😀"),
                               TEXT("true"),
                               FRENCH("'"),
                               TYPED("+007", "integer"),
                               TYPED("1", "int"),
                               TYPED("1", "decimal"),
                               TYPED("1.", "decimal"),
                               TYPED("-.50", "decimal"),
                               TYPED("1.5", "double"),
                               TYPED("1.E3", "double"),
                               TYPED("1e3", "float"),
                               TYPED("INF", "double"),
                               TYPED("1", "boolean"),
                               TYPED("false", "boolean"),
                               TYPED("", "integer"),
                               TYPED("1 ", "integer"),
                               TYPED("x", "odd.")};
    for (size_t i = 0; i < LAV_COUNT(objects); i++) {
        const char *text = written(GRAPH(3, EX("s"), EX("p"), objects[i]), (LavFormat)_i);
        const LavRdfFile *file = lav_rdf_parse(arena, unit_write("graph.trig", text));
        ck_assert_msg(file->statements.count == 1 && lav_term_same(file->statements.items[0]->object, objects[i]), "%s",
                      text);
    }
}
END_TEST

START_TEST(what_rdf_cannot_say_is_refused) {
    LavFormat format = (LavFormat)_i;
    ck_assert_contains(written(GRAPH(3, TEXT("s"), EX("p"), EX("o")), format), "error: row 1 is not an RDF statement");
    ck_assert_contains(written(GRAPH(3, EX("s"), BLANK("p"), EX("o")), format), "not an RDF statement");
    ck_assert_contains(written(GRAPH(3, EX("s"), EX("p"), UNBOUND), format), "not an RDF statement");
    ck_assert_contains(written(GRAPH(4, EX("s"), EX("p"), EX("o"), TEXT("g")), format), "not an RDF statement");
    ck_assert_contains(written(GRAPH(3, EX("s"), EX("p"), IRI("#o")), format), "the relative IRI <#o>");
    ck_assert_contains(written(GRAPH(3, EX("s"), EX("p"), lav_literal(LAV_STR(""), lav_datatype("t"))), format), "<t>");
    ck_assert_contains(written(GRAPH(3, EX("s"), EX("p"), lav_lang_string(LAV_STR(""), "en .")), format),
                       "the language tag \"en .\"");
    ck_assert_contains(written(every_kind(), format), "cannot be written in that format");
}
END_TEST

START_TEST(an_early_error_leaves_no_output) {
    LavRows *rows = quads();
    ((Listed *)rows)->fails = true;
    ck_assert_str_eq(written(rows, (LavFormat)_i), "error: broken\n");
}
END_TEST

START_TEST(a_failed_write_is_an_error) {
    LavError *err = NULL;
    FILE *read_only = fopen(unit_write("out", ""), "r");
    ck_assert_int_eq(lav_rows_write(every_kind(), LAV_FORMAT_CSV, read_only, &err), LAV_ERR_IO);
    ck_assert_contains(unit_errors(err), "cannot write the output");
    fclose(read_only);
}
END_TEST

START_TEST(lack_of_memory_never_shortens_the_output) {
    const char *whole = written(quads(), (LavFormat)_i), *text = NULL;
    for (long nth = 1; !lav_same_text(text, whole); nth++) {
        LavRows *rows = quads();
        lav_fail_allocation(nth);
        text = written(rows, (LavFormat)_i);
        if (!lav_same_text(text, whole)) ck_assert_str_eq(text, "error: out of memory\n");
    }
}
END_TEST

START_TEST(a_report_that_lacked_memory_is_no_report) {
    bool failed = true;
    for (long nth = 1; failed; nth++) {
        lav_fail_allocation(nth);
        LavRows *rows = report();
        failed = lav_fail_allocation(0);
        ck_assert(failed == !rows);
        lav_rows_free(rows);
    }
}
END_TEST

Suite *unit_suite(void) {
    Suite *suite = suite_create("format");
    TCase *tests = unit_case(suite, "format");
    tcase_add_test(tests, cells_are_read_through_the_public_functions);
    tcase_add_test(tests, csv_quotes_only_what_it_must_and_ends_lines_with_crlf);
    tcase_add_test(tests, a_lone_empty_csv_cell_is_not_a_blank_line);
    tcase_add_test(tests, tsv_has_turtle_terms);
    tcase_add_test(tests, json_leaves_out_unbound_variables);
    tcase_add_test(tests, json_lines_keep_every_digit);
    tcase_add_test(tests, json_lines_respell_or_quote_what_json_lacks);
    tcase_add_test(tests, xml_escapes_markup_and_white_space);
    tcase_add_test(tests, xml_refuses_characters_that_it_cannot_carry);
    tcase_add_test(tests, an_ask_answer_is_one_boolean);
    tcase_add_test(tests, an_empty_answer_keeps_its_header);
    tcase_add_test(tests, a_solution_may_have_no_variables);
    tcase_add_test(tests, a_table_aligns_by_display_width);
    tcase_add_test(tests, a_table_cannot_steer_the_terminal);
    tcase_add_test(tests, a_table_streams_after_its_first_rows_and_cuts_nothing);
    tcase_add_test(tests, reports_are_plain);
    tcase_add_test(tests, turtle_says_a_subject_or_predicate_once);
    tcase_add_test(tests, trig_has_a_block_for_each_run_of_a_graph);
    tcase_add_test(tests, only_nquads_has_a_line_name_its_graph);
    tcase_add_test(tests, different_blank_nodes_get_different_valid_labels);
    tcase_add_loop_test(tests, every_term_reads_back_the_same, LAV_FORMAT_NTRIPLES, LAV_FORMAT_TRIG + 1);
    tcase_add_loop_test(tests, what_rdf_cannot_say_is_refused, LAV_FORMAT_NTRIPLES, LAV_FORMAT_RDFXML + 1);
    tcase_add_loop_test(tests, an_early_error_leaves_no_output, LAV_FORMAT_TABLE, LAV_FORMAT_RDFXML + 1);
    tcase_add_test(tests, a_failed_write_is_an_error);
    tcase_add_loop_test(tests, lack_of_memory_never_shortens_the_output, LAV_FORMAT_TABLE, LAV_FORMAT_RDFXML + 1);
    tcase_add_test(tests, a_report_that_lacked_memory_is_no_report);
    add_crew_tests(suite);
    return suite;
}
