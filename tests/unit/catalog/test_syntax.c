/* Reading Turtle and TriG as people write them. */
#include "base/file.h"
#include "catalog/rdf/graph.h"
#include "unit/catalog/catalog.h"

static const LavRdfFile *parse(const char *text) {
    const LavRdfFile *file = lav_rdf_parse(arena, unit_write("a.trig", text));
    ck_assert_ptr_nonnull(file);
    return file;
}

static const char *brief(const char *node) {
    return lav_is_blank(node) ? "_" : lav_local_name(node);
}

/* Each as "line graph subject predicate object;". */
static const char *statements_of(const char *text) {
    const LavRdfFile *file = parse(text);
    ck_assert_msg(!file->fault, "%s: %s", text, lav_error_message(file->fault));
    LavBuf out = {0};
    LAV_EACH (statement, file->statements) {
        const char *object = lav_object(statement);
        lav_buf_printf(&out, "%u %s %s %s %s;", statement->where.line, statement->graph ? brief(statement->graph) : "-",
                       brief(statement->subject), brief(statement->predicate),
                       lav_type_is_literal(statement->object.type) ? object : brief(object));
    }
    return lav_buf_finish(&out, arena);
}

static const char *const spellings[] = {
    "@prefix p: <urn:> .\np:g {\np:s p:p p:o . }\n",
    "\xEF\xBB\xBF@prefix p: <urn:> .\np:g {\np:s p:p p:o }",
    "@prefix p: <urn:> .\r\np:g { # one\r\np:s p:p p:o . }\r\n",
    "@prefix p: <urn:> .\rp:g { # one\rp:s p:p p:o . }\r",
    "@prefix p: <urn:> .\nGRAPH p:g {\np:s p:p p:o . }",
    "prefix p: <urn:>\ngraph<urn:g>{\np:s p:p p:o}",
    "PREFIX p: <urn:> p:g # a comment with { and \"\n{\np:s p:p p:o . }",
    "PREFIX p: <urn:> {}\np:g {\np:s p:p p:o . }",
    "PREFIX p: <urn:> .\np:g {\np:s p:p p:o . }",
    "@PREFIX p: <urn:>\np:g {\np:s p:p p:o ; . }",
    "BASE <http://example.org/>\n<g> {\n<s> <p> <o> . }",
    "@prefix GRAPH: <urn:> .\nGRAPH:g {\nGRAPH:s GRAPH:p GRAPH:o . }",
};

START_TEST(every_spelling_reads_alike) {
    ck_assert_str_eq(statements_of(spellings[_i]), "3 g s p o;");
}
END_TEST

START_TEST(a_prefix_does_not_name_the_graph_after_it) {
    ck_assert_str_eq(statements_of("PREFIX p: <urn:> { p:s p:p p:o }"), "1 - s p o;");
}
END_TEST

START_TEST(only_a_relative_iri_loses_its_dot_segments) {
    const LavRdfFile *file = parse("BASE <http://a/b/../c/> PREFIX p: <x:/./>\n"
                                   "<http://a/../b/.> p:q <../d>, '1'^^<x:/..#t> .");
    ck_assert_uint_eq(file->statements.count, 2);
    ck_assert_str_eq(file->statements.items[0]->subject, "http://a/../b/.");
    ck_assert_str_eq(file->statements.items[0]->predicate, "x:/./q");
    ck_assert_str_eq(lav_object(file->statements.items[0]), "http://a/d");
    ck_assert_str_eq(file->statements.items[1]->object.datatype, "x:/..#t");
}
END_TEST

START_TEST(text_is_left_alone) {
    ck_assert_str_eq(
        statements_of("sc:s sc:p 'GRAPH # {', \"“a”\xC2\xA0\\\"\\\\\", '', '''it's\nPREFIX''', <urn:a#b> ."),
        "1 - s p GRAPH # {;1 - s p “a”\xC2\xA0\"\\;1 - s p ;1 - s p it's\nPREFIX;2 - s p b;");
}
END_TEST

START_TEST(a_statement_is_on_the_line_of_its_object) {
    ck_assert_str_eq(statements_of("sc:s sc:p 'a'@en,\n"
                                   "  '1'^^xsd:int, .5 ;\n"
                                   "  sc:q [\n"
                                   "    sc:r ( true\n"
                                   "           1.10 ) ] .\n"
                                   "sc:Größe a sc:v1.2.\n"),
                     "5 - _ first 1.10;5 - _ rest nil;4 - _ first true;4 - _ rest _;4 - _ r _;"
                     "1 - s p a;2 - s p 1;2 - s p .5;3 - s q _;6 - Größe type v1.2;");
}
END_TEST

static const struct {
    const char *text, *message;
} slips[] = {
    {"sc:s sc:p “a” .", "broken Turtle: stray character U+201C"},
    {"sc:s sc:p sc:o\xC2\xA0.", "broken Turtle: stray character U+00A0"},
    {"\xEF\xBB\xBFsc:s sc:p 1 .", "broken Turtle: stray character U+FEFF"},
    {"\x1B[32msc:s sc:p 1 .", "broken Turtle: stray character U+001B"},
    {"sc:s sc:p True .", "broken Turtle: stray word True"},
    {"sc:s sc:p 'a .\nsc:s sc:p 'b' .", "broken Turtle: the quote that opens here is not closed"},
    {"sc:s sc:p '''a .\n\nsc:s sc:p 1 .", "broken Turtle: the quote that opens here is not closed"},
    {"sc:s sc:p 'a\\", "broken Turtle: the quote that opens here is not closed"},
    {"sc:s sc:p 'C:\\data' .", "broken Turtle: this text has a backslash that begins no escape"},
    {"sc:s sc:p 'a\\u0000b' .", "broken Turtle: text can't hold U+0000"},
    {"sc:s sc:p <urn:a b> .", "broken Turtle: the IRI that begins <urn:a is not valid"},
    {"sc:s sc:p <urn:a", "broken Turtle: the IRI that begins <urn:a is not valid"},
    {"sc:s sc:p 'caf\xE9' .", "this is not UTF-8 text"},
    {"sc:s sc:p [ sc:q 1\n\n", "broken Turtle: the file ends in the middle of a statement or a graph"},
};

START_TEST(a_slip_is_named_and_its_file_gives_nothing) {
    const LavRdfFile *file = parse(lav_format(arena, "sc:s sc:p sc:o .\r\n%s", slips[_i].text));
    ck_assert_ptr_nonnull(file->fault);
    ck_assert_str_eq(lav_error_message(file->fault), slips[_i].message);
    ck_assert_uint_eq(lav_error_line(file->fault), 2);
    ck_assert_ptr_nonnull(lav_error_hint(file->fault));
    ck_assert_uint_eq(file->statements.count, 0);
}
END_TEST

START_TEST(a_file_cut_anywhere_is_read_or_has_a_located_fault) {
    const char *text = "PREFIX p: <urn:> GRAPH p:g { p:s p:p ( 'a\\n' \"\"\"é\"\"\"@fr [ p:q 1.5e0 ] ), p:a\\.b }";
    for (size_t length = 0; length < strlen(text); length++) {
        const LavRdfFile *file = parse(lav_str_copy(arena, (LavStr){text, length}).data);
        ck_assert_uint_eq(file->statements.count, 0);
        ck_assert(!file->fault || lav_error_line(file->fault) == 1);
    }
    ck_assert_uint_eq(parse(text)->statements.count, 9);
}
END_TEST

START_TEST(blank_nodes_belong_to_their_file) {
    const LavRdfFile *one = parse("_:x sc:p _:x ."),
                     *other = lav_rdf_parse(arena, unit_write("b.trig", "_:x sc:p 1 ."));
    ck_assert_str_eq(one->statements.items[0]->subject, lav_object(one->statements.items[0]));
    ck_assert_str_ne(one->statements.items[0]->subject, other->statements.items[0]->subject);
}
END_TEST

void add_syntax_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "syntax");
    tcase_add_loop_test(tests, every_spelling_reads_alike, 0, LAV_COUNT(spellings));
    tcase_add_test(tests, a_prefix_does_not_name_the_graph_after_it);
    tcase_add_test(tests, only_a_relative_iri_loses_its_dot_segments);
    tcase_add_test(tests, text_is_left_alone);
    tcase_add_test(tests, a_statement_is_on_the_line_of_its_object);
    tcase_add_loop_test(tests, a_slip_is_named_and_its_file_gives_nothing, 0, LAV_COUNT(slips));
    tcase_add_test(tests, a_file_cut_anywhere_is_read_or_has_a_located_fault);
    tcase_add_test(tests, blank_nodes_belong_to_their_file);
}
