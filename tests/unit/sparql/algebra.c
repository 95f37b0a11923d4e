/* What valid queries translate to. */
#include "sparql.h"

/* The text is wiped afterwards, to show that the result borrows nothing from it. */
static const LavAlgebra *parse(const char *text) {
    LavError *err = NULL;
    LavAlgebra *algebra;
    char *copy = lav_strdup(arena, text);
    ck_assert_ok(lav_sparql_parse(arena, lav_str(copy), LAV_NOWHERE, known_prefixes(), &algebra, &err), err);
    memset(copy, '#', strlen(copy));
    return algebra;
}

static const char *query(const char *text) {
    const LavAlgebra *algebra = parse(text);
    LavBuf out = {0};
    lav_op_write(&out, algebra, algebra->op);
    return lav_buf_finish(&out, arena);
}

static const char *pattern(const char *text) {
    return query(lav_format(arena, "ASK { %s }", text));
}

static const char *expression(const char *text) {
    const LavAlgebra *algebra = parse(lav_format(arena, "ASK { FILTER(%s) }", text));
    LavBuf out = {0};
    lav_expr_write(&out, algebra->op->expr, algebra->var_names.items, &algebra->prefixes);
    return lav_buf_finish(&out, arena);
}

static const char *object(const char *text) {
    const LavAlgebra *algebra = parse(lav_format(arena, "ASK { ?s ?p %s }", text));
    return lav_str_copy(arena, algebra->op->triples.items[0].object.term.text).data;
}

static const char *columns(const char *text) {
    const LavAlgebra *algebra = parse(text);
    LavBuf out = {0};
    LAV_EACH (var, algebra->columns) lav_buf_printf(&out, "%s ", algebra->var_names.items[var]);
    return lav_buf_finish(&out, arena);
}

START_TEST(the_top_of_a_select_has_a_fixed_shape) {
    ck_assert_str_eq(query("SELECT DISTINCT ?o { ?s :p ?o } ORDER BY DESC(?s) ?o OFFSET 2 LIMIT 3"),
                     "(slice offset 2 limit 3 (distinct (project (?o) (order desc [?s] [?o] (bgp (?s :p ?o))))))");
    ck_assert_str_eq(query("select reduced ?a $a where {} offset 0"), "(project (?a) (bgp))");
    ck_assert_str_eq(query("ASK {} LIMIT 99999999999999999999"), "(slice limit 9223372036854775807 (bgp))");
}
END_TEST

START_TEST(star_lists_visible_variables_as_they_first_appear) {
    ck_assert_str_eq(columns("SELECT * { FILTER(?f) ?b :p [ ?a ?b ] MINUS { ?m :p ?b } { SELECT ?c { ?c :p ?h } } "
                             "BIND(1 AS ?d) FILTER EXISTS { ?e :p 1 } GRAPH ?g {} } VALUES ?v {}"),
                     "b a c d g v ");
}
END_TEST

START_TEST(joins_are_simplified) {
    ck_assert_str_eq(pattern("{} ?a :p 1 {} { ?b :p 2 { ?c :p 3 } }"), "(bgp (?a :p 1) (?b :p 2) (?c :p 3))");
    ck_assert_str_eq(pattern("OPTIONAL {} ?a :p 1 FILTER(?a) ?b :p 2"),
                     "(filter [?a] (join (leftjoin (bgp) (bgp)) (bgp (?a :p 1) (?b :p 2))))");
}
END_TEST

START_TEST(filters_apply_to_their_whole_group_and_no_further) {
    ck_assert_str_eq(pattern("FILTER(?a) ?a :p 1 FILTER(?b)"), "(filter [?a && ?b] (bgp (?a :p 1)))");
    ck_assert_str_eq(pattern("?a :p 1 { FILTER(?a) }"), "(join (bgp (?a :p 1)) (filter [?a] (bgp)))");
}
END_TEST

START_TEST(only_an_optionals_own_filter_is_its_condition) {
    ck_assert_str_eq(pattern("?a :p 1 OPTIONAL { ?b :p 2 FILTER(?a) }"),
                     "(leftjoin [?a] (bgp (?a :p 1)) (bgp (?b :p 2)))");
    ck_assert_str_eq(pattern("?a :p 1 OPTIONAL { { ?b :p 2 FILTER(?a) } }"),
                     "(leftjoin (bgp (?a :p 1)) (filter [?a] (bgp (?b :p 2))))");
}
END_TEST

START_TEST(nested_groups_keep_the_scope_of_optional) {
    ck_assert_str_eq(pattern("?a :p 1 { ?b :p 2 OPTIONAL { ?a :q ?b } }"),
                     "(join (bgp (?a :p 1)) (leftjoin (bgp (?b :p 2)) (bgp (?a :q ?b))))");
}
END_TEST

START_TEST(bind_and_minus_take_what_precedes_them) {
    ck_assert_str_eq(pattern("?a :p 1 BIND(?a AS ?b) ?b :p 2 MINUS { ?c :p 3 } BIND(4 AS ?c)"),
                     "(extend ?c [4] (minus (join (extend ?b [?a] (bgp (?a :p 1))) (bgp (?b :p 2))) (bgp (?c :p 3))))");
}
END_TEST

START_TEST(unions_graphs_and_services) {
    ck_assert_str_eq(pattern("{ ?a :p 1 } UNION {} UNION { ?a :p 2 }"),
                     "(union (union (bgp (?a :p 1)) (bgp)) (bgp (?a :p 2)))");
    ck_assert_str_eq(pattern("GRAPH ?g { ?a :p 1 } SERVICE SILENT :s {}"),
                     "(join (graph ?g (bgp (?a :p 1))) (service silent :s (bgp)))");
}
END_TEST

START_TEST(values_keep_their_rows) {
    ck_assert_str_eq(query("SELECT ?o { ?s :p ?o } VALUES ?o {1 2 3}"),
                     "(project (?o) (join (bgp (?s :p ?o)) (values (?o) (1) (2) (3))))");
    ck_assert_str_eq(pattern("VALUES (?a ?b) { (:x UNDEF) (true \"y\") }"), "(values (?a ?b) (:x UNDEF) (true \"y\"))");
    ck_assert_str_eq(pattern("VALUES () { () () }"), "(values () () ())");
}
END_TEST

START_TEST(subqueries_that_share_a_name_keep_their_own_expressions) {
    ck_assert_str_eq(pattern("{ SELECT (1 AS ?n) {} } { SELECT (2 AS ?n) {} }"),
                     "(join (project (?n) (extend ?n [1] (bgp))) (project (?n) (extend ?n [2] (bgp))))");
}
END_TEST

START_TEST(an_aggregate_anywhere_groups_the_query) {
    ck_assert_str_eq(query("SELECT (COUNT(DISTINCT *) AS ?n) {}"),
                     "(project (?n) (extend ?n [?.agg0] (group () (?.agg0 COUNT DISTINCT *) (bgp))))");
    ck_assert_str_eq(query("ASK {} HAVING(MAX(?a))"), "(filter [?.agg1] (group () (?.agg1 MAX [?a]) (bgp)))");
    ck_assert_str_eq(query("ASK {} HAVING(?a)"), "(filter [?a] (bgp))");
}
END_TEST

START_TEST(clauses_above_a_group_come_in_the_standards_order) {
    ck_assert_str_eq(query("SELECT ?k (SUM(?v) AS ?t) (?t AS ?u) { ?k :p ?v } GROUP BY ?k HAVING(SUM(?v)) ORDER BY ?t "
                           "sum(?v) VALUES ?k { 1 }"),
                     "(project (?k ?t ?u) (order [?t] [?.agg2] (extend ?u [?t] (extend ?t [?.agg2] (join (filter "
                     "[?.agg2] (group (?k) (?.agg2 SUM [?v]) (bgp (?k :p ?v)))) (values (?k) (1)))))))");
}
END_TEST

START_TEST(aggregates_that_may_differ_are_not_shared) {
    ck_assert_str_eq(query("ASK {} HAVING(COALESCE(SUM(1), SUM(01), SUM(DISTINCT 1), MIN(RAND()), MIN(RAND())))"),
                     "(filter [COALESCE(?.agg0, ?.agg1, ?.agg2, ?.agg3, ?.agg4)] (group () (?.agg0 SUM [1]) (?.agg1 "
                     "SUM [01]) (?.agg2 SUM DISTINCT [1]) (?.agg3 MIN [RAND()]) (?.agg4 MIN [RAND()]) (bgp)))");
    ck_assert_str_eq(query("ASK {} HAVING(GROUP_CONCAT(?a)) (GROUP_CONCAT(?a; separator=\",\"))"),
                     "(filter [?.agg1 && ?.agg2] (group () (?.agg1 GROUP_CONCAT [?a] \" \") (?.agg2 GROUP_CONCAT [?a] "
                     "\",\") (bgp)))");
}
END_TEST

START_TEST(keys_that_are_expressions_are_bound_below_the_group) {
    ck_assert_str_eq(query("SELECT ?b {} GROUP BY (?a) (1 AS ?b) STR(?a)"),
                     "(project (?b) (group (?a ?b ?.key2) (extend ?.key2 [STR(?a)] (extend ?b [1] (bgp)))))");
}
END_TEST

START_TEST(an_ungrouped_variable_in_order_by_is_sampled) {
    ck_assert_str_eq(query("SELECT ?k { ?k :p ?v } GROUP BY ?k ORDER BY ?v ?k"),
                     "(project (?k) (order [?.agg2] [?k] (group (?k) (?.agg2 SAMPLE [?v]) (bgp (?k :p ?v)))))");
}
END_TEST

START_TEST(sequences_and_inverses_become_triples) {
    ck_assert_str_eq(pattern("?a ^(:p/^:q) ?b"), "(bgp (?b :p ?.step2) (?a :q ?.step2))");
    ck_assert_str_eq(pattern("?a :p/:q* ?b"), "(join (bgp (?a :p ?.step2)) (path (?.step2 (* :q) ?b)))");
}
END_TEST

START_TEST(other_paths_keep_their_structure) {
    ck_assert_str_eq(pattern("?a :p|^:q+/a? ?b"), "(path (?a (alt :p (seq (inv (+ :q)) (? rdf:type))) ?b))");
    ck_assert_str_eq(pattern("?a !(:p|^:q|:r) ?b"), "(path (?a (alt (not :p :r) (inv (not :q))) ?b))");
    ck_assert_str_eq(pattern("?a !^:p ?b"), "(path (?b (not :p) ?a))");
}
END_TEST

START_TEST(abbreviations_expand_to_triples) {
    ck_assert_str_eq(pattern("?a :p 1, 2;; a :C;"), "(bgp (?a :p 1) (?a :p 2) (?a rdf:type :C))");
    ck_assert_str_eq(pattern("[ :p _:x ] . _:x :q []"), "(bgp (?.blank0 :p ?.blank1) (?.blank1 :q ?.blank2))");
    ck_assert_str_eq(pattern("(1 ()) :p 2"), "(bgp (?.blank0 rdf:first 1) (?.blank0 rdf:rest ?.blank1) (?.blank1 "
                                             "rdf:first rdf:nil) (?.blank1 rdf:rest rdf:nil) (?.blank0 :p 2))");
}
END_TEST

START_TEST(each_exists_has_its_own_variable) {
    const LavExpr *both = parse("ASK { FILTER EXISTS {} FILTER NOT EXISTS {} }")->op->expr;
    const LavExpr *first = both->args.items[0], *negation = both->args.items[1];
    ck_assert(first->kind == LAV_EXPR_EXISTS && negation->kind == LAV_EXPR_NOT);
    ck_assert_uint_ne(first->var, negation->args.items[0]->var);
    ck_assert_str_eq(pattern("FILTER EXISTS { ?a :p 1 }"), "(filter [EXISTS {…} (bgp (?a :p 1))] (bgp))");
}
END_TEST

START_TEST(a_sign_after_an_operand_is_an_operator) {
    ck_assert_str_eq(expression("?a-1"), "?a - 1");
    ck_assert_str_eq(expression("?a+1.5*2"), "?a + 1.5 * 2");
    ck_assert_str_eq(expression("?a - -1"), "?a - -1");
    ck_assert_str_eq(expression("1-2-3"), "1 - 2 - 3");
}
END_TEST

START_TEST(expressions_are_neither_folded_nor_misread) {
    ck_assert_str_eq(expression("100000*100000"), "100000 * 100000");
    ck_assert_str_eq(expression("?a<5 && ?a>1"), "?a < 5 && ?a > 1");
    ck_assert_str_eq(expression("concat()"), "CONCAT()");
    ck_assert_str_eq(expression("?a || ?b && !?c"), "?a || ?b && !?c");
    ck_assert_str_eq(expression("?a NOT IN (1, 2)"), "!(?a IN (1, 2))");
    ck_assert_uint_eq(parse("ASK { FILTER(1 || 2 || 3 || 4) }")->op->expr->args.count, 4);
}
END_TEST

START_TEST(literals_keep_their_text) {
    ck_assert_str_eq(pattern("?a :p +01, 1.50, 1.E3, TRUE, 2."),
                     "(bgp (?a :p +01) (?a :p 1.50) (?a :p 1.E3) (?a :p true) (?a :p 2))");
    ck_assert_str_eq(pattern("?a :p \"x\"@EN-gb, \"y\"^^xsd:string, \"\"^^:t"),
                     "(bgp (?a :p \"x\"@en-gb) (?a :p \"y\") (?a :p \"\"^^:t))");
}
END_TEST

START_TEST(escapes_are_read_once) {
    ck_assert_str_eq(object("\"\\t\\\"\\u00e9\\u20AC\\U0001F46A\""), "\t\"é€👪");
    ck_assert_str_eq(object("\"\\\\u0041 \\u005Cn \\u0022\""), "\\u0041 \\n \"");
    ck_assert_str_eq(object("'''a'\n''b'''"), "a'\n''b");
    ck_assert_str_eq(object(":a\\/b%20c\\."), "http://e/a/b%20c.");
    ck_assert_str_eq(object("<\\u0078>"), "x");
    ck_assert_str_eq(query("\\u0041SK { ?\\u0061 :\\u0070 ?a } # C:\\users\\u0000"), "(bgp (?a :p ?a))");
    ck_assert_str_eq(query("\xEF\xBB\xBF"
                           "ASK {}"),
                     "(bgp)");
}
END_TEST

START_TEST(base_resolves_iris_and_prefixes) {
    ck_assert_str_eq(query("BASE <http://b/x/> BASE <y/> PREFIX : <z#> ASK { <../a> :p <> }"),
                     "(bgp (<http://b/x/a> :p <http://b/x/y/>))");
    const LavExpr *call = parse("BASE <http://b/> ASK { FILTER uri(?a) }")->op->expr;
    ck_assert_uint_eq(call->args.count, 2);
    ck_assert(lav_str_is(call->args.items[1]->constant.text, "http://b/"));
}
END_TEST

START_TEST(a_template_has_blank_nodes_of_its_own) {
    const LavAlgebra *algebra = parse("CONSTRUCT { _:a :p ?o . _:a :q [] } { _:a :p ?o }");
    const LavTriple *triples = algebra->construct.items;
    ck_assert(algebra->form == LAV_FORM_CONSTRUCT && algebra->construct.count == 2);
    ck_assert(triples[0].subject.term.type == LAV_TYPE_BLANK && triples[0].object.is_var);
    ck_assert(lav_term_same(triples[0].subject.term, triples[1].subject.term));
    ck_assert(!lav_term_same(triples[1].subject.term, triples[1].object.term));
    algebra = parse("CONSTRUCT WHERE { [] :p ?o }");
    ck_assert(!algebra->construct.items[0].subject.is_var && algebra->op->triples.items[0].subject.is_var);
}
END_TEST

START_TEST(describe_and_the_dataset_are_recorded) {
    const LavAlgebra *algebra = parse("DESCRIBE :a ?b FROM :g FROM NAMED :h");
    ck_assert(algebra->form == LAV_FORM_DESCRIBE && algebra->describe.count == 2);
    ck_assert_str_eq(algebra->from.items[0], "http://e/g");
    ck_assert_str_eq(algebra->from_named.items[0], "http://e/h");
    ck_assert_uint_eq(parse("DESCRIBE * { ?a :p [ :q ?b ] }")->describe.count, 2);
}
END_TEST

START_TEST(a_lone_expression_extends_the_given_variables) {
    LavTexts names = {0};
    LavError *err = NULL;
    const LavExpr *expr;
    ck_assert(LAV_PUSH(arena, &names, "value"));
    ck_assert_ok(
        lav_sparql_parse_expr(arena, LAV_STR("CONCAT(?_file, ?value)"), LAV_NOWHERE, NULL, &names, &expr, &err), err);
    ck_assert_uint_eq(names.count, 2);
    ck_assert_str_eq(names.items[1], "_file");
    ck_assert(expr->args.items[0]->var == 1 && expr->args.items[1]->var == 0);
}
END_TEST

void add_algebra_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "algebra");
    tcase_add_test(tests, the_top_of_a_select_has_a_fixed_shape);
    tcase_add_test(tests, star_lists_visible_variables_as_they_first_appear);
    tcase_add_test(tests, joins_are_simplified);
    tcase_add_test(tests, filters_apply_to_their_whole_group_and_no_further);
    tcase_add_test(tests, only_an_optionals_own_filter_is_its_condition);
    tcase_add_test(tests, nested_groups_keep_the_scope_of_optional);
    tcase_add_test(tests, bind_and_minus_take_what_precedes_them);
    tcase_add_test(tests, unions_graphs_and_services);
    tcase_add_test(tests, values_keep_their_rows);
    tcase_add_test(tests, subqueries_that_share_a_name_keep_their_own_expressions);
    tcase_add_test(tests, an_aggregate_anywhere_groups_the_query);
    tcase_add_test(tests, clauses_above_a_group_come_in_the_standards_order);
    tcase_add_test(tests, aggregates_that_may_differ_are_not_shared);
    tcase_add_test(tests, keys_that_are_expressions_are_bound_below_the_group);
    tcase_add_test(tests, an_ungrouped_variable_in_order_by_is_sampled);
    tcase_add_test(tests, sequences_and_inverses_become_triples);
    tcase_add_test(tests, other_paths_keep_their_structure);
    tcase_add_test(tests, abbreviations_expand_to_triples);
    tcase_add_test(tests, each_exists_has_its_own_variable);
    tcase_add_test(tests, a_sign_after_an_operand_is_an_operator);
    tcase_add_test(tests, expressions_are_neither_folded_nor_misread);
    tcase_add_test(tests, literals_keep_their_text);
    tcase_add_test(tests, escapes_are_read_once);
    tcase_add_test(tests, base_resolves_iris_and_prefixes);
    tcase_add_test(tests, a_template_has_blank_nodes_of_its_own);
    tcase_add_test(tests, describe_and_the_dataset_are_recorded);
    tcase_add_test(tests, a_lone_expression_extends_the_given_variables);
}
