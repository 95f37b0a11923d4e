/* Which sets of wrappers make up a union, and how many. */
#include "rewrite/ucq/explain.h"
#include "rewrite/ucq/ucq.h"
#include "unit/ucq/suite.h"

#define KEYED_ABC                                                                                                      \
    ":A a G:Concept ; G:hasFeature :idA, :a, :a2, :a3 ; :ab :B . :B a G:Concept ; G:hasFeature :idB, :b ; :bc :C .\n"  \
    ":C a G:Concept ; G:hasFeature :idC, :c ; :ca :A . :idA rdfs:subClassOf sc:identifier .\n"                         \
    ":idB rdfs:subClassOf sc:identifier . :idC rdfs:subClassOf sc:identifier ."

static LavStatus count(const char *text, const LavMonitor *monitor, uint64_t *out, LavError **err) {
    LavParsedQuery query = parsed(text);
    return lav_explain_count(model, &query, monitor, out, err);
}

static uint64_t counted(const char *text) {
    LavError *err = NULL;
    uint64_t number;
    ck_assert_ok(count(text, NULL, &number, &err), err);
    return number;
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* The lines of the listing, sorted and in braces. The count must agree with them. */
static const char *covers(const char *text) {
    LavError *err = NULL;
    LavParsedQuery query = parsed(text);
    FILE *out = open_output();
    ck_assert_ok(lav_explain_wrappers(model, &query, NULL, out, &err), err);
    LavTexts lines = {0};
    char *rest = NULL, *listing = lav_strdup(arena, close_output(out));
    for (char *line = strtok_r(listing, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        LAV_PUSH(arena, &lines, line);
    ck_assert_uint_eq(counted(text), lines.count);
    if (lines.count) qsort(lines.items, lines.count, sizeof *lines.items, by_text);
    LavBuf sets = {0};
    LAV_EACH (line, lines) lav_buf_printf(&sets, "%s{%s}", line_index ? " " : "", line);
    return lav_buf_finish(&sets, arena);
}

START_TEST(each_release_gives_a_conjunctive_query) {
    use_football();
    ck_assert_str_eq(covers("playerName teamName"), "{players_v1 teams_v1} {players_v2 teams_v1}");
    ck_assert_str_eq(covers("playerName weight"), "{players_v1}");
    ck_assert_str_eq(covers("SportsTeam"), "{leagues_v1} {players_v1} {players_v2} {teams_v1}");
}
END_TEST

START_TEST(only_what_is_required_is_covered) {
    use_football();
    ck_assert_str_eq(covers("Player(playerName, weight?) -nationality?-> Country"), "{players_v1} {players_v2}");
    ck_assert_str_eq(covers("teamName playerName*; where ?playerName != ''"), covers("SportsTeam(teamName) -- Player"));
}
END_TEST

START_TEST(no_wrapper_can_be_removed) {
    use_workspace(KEYED_ABC, "all idA a a2 a3\nw12 idA a a2\nw23 idA a2 a3\nw1 idA a\nw3 idA a3\nkey idA");
    ck_assert_str_eq(covers("a a2 a3"), "{all} {w1 w23} {w12 w23} {w12 w3}");
}
END_TEST

START_TEST(a_cycle_needs_every_one_of_its_relations) {
    use_workspace(KEYED_ABC, "ab idA a idB\nbc idB b idC\nca idC c idA\nabc idA idB idC | :A :ab :B . :B :bc :C");
    ck_assert_str_eq(covers("A -ab-> B -bc-> C"), "{ab bc} {abc}");
    ck_assert_str_eq(covers("A -ab-> B -bc-> C -ca-> A"), "{ab bc ca} {abc ca}");
    ck_assert_str_eq(covers("A(a) -ab-> B(b) -bc-> C -ca-> A"), "{ab bc ca}");
}
END_TEST

START_TEST(a_wrapper_of_a_subconcept_supplies_the_concept_above) {
    use_firm();
    ck_assert_str_eq(covers("Person(name)"), "{people} {staff}");
    ck_assert_str_eq(covers("Client(name)"), "{clients people} {clients staff}");
    ck_assert_str_eq(covers("Employee(name)"), "{desks people} {people tasks} {staff}");
}
END_TEST

START_TEST(a_link_table_joins_two_concepts) {
    use_firm();
    ck_assert_str_eq(covers("salary title"), "{projects staff tasks}");
}
END_TEST

START_TEST(only_a_whole_composite_key_joins) {
    use_firm();
    ck_assert_str_eq(covers("salary seats"), "{desks rooms staff}");
    ck_assert_str_eq(covers("Room(number)"), "{desks} {lamps} {rooms}");
    ck_assert_str_eq(covers("Room(number, floor)"), "{lamps}");
    ck_assert_str_eq(covers("Employee -- Room(number)"), "{desks}");
}
END_TEST

START_TEST(a_node_without_a_key_stays_in_one_wrapper) {
    use_firm();
    ck_assert_str_eq(covers("text title"), "{notes projects} {projects reviews}");
    ck_assert_str_eq(covers("text stars title"), "{projects reviews}");
    ck_assert_str_eq(covers("Note(text) -- Project -- Note as other(mood)"), "{moods notes} {moods reviews}");
    ck_assert_str_eq(covers("SELECT * { ?n :stars ?s ; :mood ?m }"), "");
}
END_TEST

START_TEST(an_instance_reached_by_via_joins_on_its_own_key) {
    use_firm();
    ck_assert_str_eq(covers("Employee -manager-> Employee as boss(name)"), "{staff}");
    ck_assert_str_eq(covers("Employee -manager-> Employee as boss -- Town(townName)"), "{people staff towns}");
}
END_TEST

START_TEST(a_set_that_covers_in_two_ways_is_listed_once) {
    use_workspace(KEYED_ABC, "both idA a a2 b | :A :ab :B\nrow a a2 idB b\nleft idA a idB\nright idA a2\nbs idB b");
    ck_assert_str_eq(covers("A(a, a2) -ab-> B(b)"), "{both} {bs left right} {row}");
}
END_TEST

START_TEST(a_constant_is_supplied_only_where_it_can_be_made) {
    use_firm();
    ck_assert_str_eq(covers("SELECT * { <urn:lavish:id:Room/a/1> :number ?n }"), "{desks} {rooms}");
    ck_assert_str_eq(covers("SELECT * { <urn:lavish:id:Town/1> :name ?n }"), "");
}
END_TEST

START_TEST(sparql_has_the_union_of_its_leading_pattern_and_is_told_so) {
    LavBuf heard = {0};
    uint64_t number;
    use_firm();
    ck_assert_int_eq(count("SELECT * { VALUES ?n { 'a' } ?a :name ?n }", listener(&heard), &number, NULL), LAV_OK);
    ck_assert_uint_eq(number, 2);
    ck_assert_uint_eq(heard.length, 0);
    ck_assert_int_eq(count("ASK { ?a :salary ?s MINUS { ?a :name ?n } }", listener(&heard), &number, NULL), LAV_OK);
    ck_assert_uint_eq(number, 1);
    ck_assert_contains(lav_buf_finish(&heard, arena), "of the leading pattern only");
}
END_TEST

START_TEST(some_sparql_has_no_union) {
    static const char *const cases[][2] = {
        {"ASK { ?a ?p ?b }", "a predicate is a variable"},
        {"ASK { ?a a ?b }", "a class is a variable"},
        {"ASK { { ?a :name ?b } UNION { ?a :title ?b } }", "no triple pattern holds for every solution"},
    };
    use_firm();
    for (size_t i = 0; i < LAV_COUNT(cases); i++) {
        LavError *err = NULL;
        ck_assert_int_eq(count(cases[i][0], NULL, &(uint64_t){0}, &err), LAV_ERR_UNSUPPORTED);
        ck_assert_contains(unit_errors(err), cases[i][1]);
    }
}
END_TEST

START_TEST(a_chain_has_a_power_of_its_wrappers) {
    ck_assert_str_eq(covers(use_chain(2, 2)), "{w0_0 w1_0} {w0_0 w1_1} {w0_1 w1_0} {w0_1 w1_1}");
    ck_assert_uint_eq(counted(use_chain(13, 25)), 1490116119384765625U);
}
END_TEST

START_TEST(a_count_that_does_not_fit_is_an_error) {
    LavError *err = NULL;
    ck_assert_int_eq(count(use_chain(32, 4), NULL, &(uint64_t){0}, &err), LAV_ERR_UNSUPPORTED);
    ck_assert_contains(unit_errors(err), "too many to count");
}
END_TEST

START_TEST(counting_may_stop_short) {
    LavUcqSize size;
    const LavOp *bgp;
    use_workspace(KEYED_ABC, "all idA a a2\nw1 idA a\nw2 idA a2");
    ck_assert_int_eq(lav_ucq_pattern(parsed("a a2").algebra, &bgp, NULL), LAV_OK);
    ck_assert_int_eq(lav_ucq_count(arena, model, bgp, 1, NULL, &size, NULL), LAV_OK);
    ck_assert(size.count == 1 && !size.is_exact);
    ck_assert_int_eq(lav_ucq_count(arena, model, bgp, 2, NULL, &size, NULL), LAV_OK);
    ck_assert(size.count == 2 && size.is_exact);
}
END_TEST

START_TEST(going_through_a_union_allocates_nothing) {
    const LavOp *bgp;
    LavUcq *ucq;
    size_t members = 0;
    const char *walk = use_chain(5, 10);
    ck_assert_int_eq(lav_ucq_pattern(parsed(walk).algebra, &bgp, NULL), LAV_OK);
    ck_assert_int_eq(lav_ucq_new(arena, model, bgp, &ucq, NULL), LAV_OK);
    lav_fail_allocation(1);
    for (const LavWrappers *set; (set = lav_ucq_next(ucq));) members += set->count == 5;
    ck_assert(!lav_fail_allocation(0));
    ck_assert_uint_eq(members, 100000);
}
END_TEST

START_TEST(a_listing_ends_when_it_is_interrupted_or_cannot_be_written) {
    LavParsedQuery query = parsed(use_chain(10, 10));
    FILE *out = open_output();
    ck_assert_int_eq(lav_explain_wrappers(model, &query, &(LavMonitor){.interrupted = true}, out, NULL),
                     LAV_ERR_INTERRUPTED);
    close_output(out);
    out = fopen(unit_write("read-only", ""), "r");
    ck_assert_int_eq(lav_explain_wrappers(model, &query, NULL, out, NULL), LAV_ERR_IO);
    fclose(out);
}
END_TEST

void add_cover_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "covers");
    tcase_add_test(tests, each_release_gives_a_conjunctive_query);
    tcase_add_test(tests, only_what_is_required_is_covered);
    tcase_add_test(tests, no_wrapper_can_be_removed);
    tcase_add_test(tests, a_cycle_needs_every_one_of_its_relations);
    tcase_add_test(tests, a_wrapper_of_a_subconcept_supplies_the_concept_above);
    tcase_add_test(tests, a_link_table_joins_two_concepts);
    tcase_add_test(tests, only_a_whole_composite_key_joins);
    tcase_add_test(tests, a_node_without_a_key_stays_in_one_wrapper);
    tcase_add_test(tests, an_instance_reached_by_via_joins_on_its_own_key);
    tcase_add_test(tests, a_set_that_covers_in_two_ways_is_listed_once);
    tcase_add_test(tests, a_constant_is_supplied_only_where_it_can_be_made);
    tcase_add_test(tests, sparql_has_the_union_of_its_leading_pattern_and_is_told_so);
    tcase_add_test(tests, some_sparql_has_no_union);
    tcase_add_test(tests, a_chain_has_a_power_of_its_wrappers);
    tcase_add_test(tests, a_count_that_does_not_fit_is_an_error);
    tcase_add_test(tests, counting_may_stop_short);
    tcase_add_test(tests, going_through_a_union_allocates_nothing);
    tcase_add_test(tests, a_listing_ends_when_it_is_interrupted_or_cannot_be_written);
}
