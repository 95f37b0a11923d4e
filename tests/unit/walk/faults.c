/* What is wrong with a walk, where, and what to write instead. */
#include "unit/walk/suite.h"

/* A query, and parts of what is said about it: the place with the cause, and the hint. */
typedef const char *Case[3];

static void assert_faults(LavStatus status, const Case *cases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char *told = fault(status, cases[i][0]);
        ck_assert_msg(lav_starts_with(told, cases[i][1]), "%s\n%s", cases[i][0], told);
        ck_assert_contains(strstr(told, " / "), cases[i][2]);
    }
}

/* Also checks that each choice can be pasted. */
static const char *choices(const char *text) {
    const char *told = fault(LAV_ERR_QUERY, text);
    char *rest = NULL, *lines = lav_strdup(arena, strchr(told, '\n'));
    ck_assert_ptr_nonnull(lines);
    for (const char *line = strtok_r(lines, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        ck_assert_ptr_nonnull(parsed(line).walk);
    return told;
}

START_TEST(a_broken_path_says_what_was_expected) {
    static const Case cases[] = {
        {"# nothing\n", "1:1: the query names no concept or feature", "A walk looks like"},
        {"Player\nPlayer -> Country", "2:8: the arrow names no relation", "-- for the shortest path"},
        {"Player --> Country", "1:8: the arrow names no relation", "-relation->"},
        {"Player -playsFor- SportsTeam", "1:17: expected \"->\", but found \"-\"", "-relation->"},
        {"SportsTeam <-playsFor", "1:22: expected \"-\", but the line ends", "<-relation-"},
        {"Player -?-> SportsTeam", "1:9: expected a relation, but found \"?\"", "-relation->"},
        {"Player -playsFor->", "1:19: expected a concept, but the line ends", "A walk looks like"},
        {"Player(height", "1:14: expected \",\" or \")\", but the line ends", "A walk looks like"},
        {"Player(height foot)", "1:15: expected \",\" or \")\", but found \"foot\"", "A walk looks like"},
        {"Player(height))", "1:15: expected an arrow or the end of the line, but found \")\"", "A walk looks like"},
        {"Player(?height)", "1:8: expected a feature, but found \"?height\"", "has no \"?\" before it"},
        {"Player(height) as p", "1:16: expected an arrow, but found \"as\"", "The alias comes before the features"},
        {"Player as", "1:10: expected a name after \"as\"", "A walk looks like"},
        {"Player as ex:p", "1:11: ex:p can't be an alias", "letters, digits and underscores"},
        {"Player(height)\nlimit ten", "2:1: the line that begins with limit is neither",
         "limit or offset and a number"},
        {"PREFIX a: http", "1:11: expected an IRI in angle brackets", "PREFIX ex: <"},
    };
    use_football();
    assert_faults(LAV_ERR_SYNTAX, cases, LAV_COUNT(cases));
}
END_TEST

START_TEST(a_character_that_only_looks_right_is_named) {
    static const Case cases[] = {
        {"Player \u2013playsFor\u2192 SportsTeam",
         "1:8: expected an arrow or the end of the line, but found the character U+2013", "plain ASCII"},
        {"Player(\x1B[1mheight)", "1:8: expected a feature, but found the character U+001B", "Remove it"},
        {"Player\nPlayer(gr\xF6\xDF)", "2:10: the text is not valid UTF-8", "UTF-8"},
    };
    use_football();
    assert_faults(LAV_ERR_SYNTAX, cases, LAV_COUNT(cases));
}
END_TEST

START_TEST(a_broken_clause_is_placed_in_the_walk) {
    static const Case cases[] = {
        {"height\nwhere", "2:6: expected a condition, but the line ends", "where ?height > 180"},
        {"height\nwhere (?height > 1", "2:7: this \"(\" is not closed", "closing bracket"},
        {"height\nwhere ?height) || (1", "2:14: this \")\" closes nothing", "Remove it"},
        {"foot\nwhere ?foot = 'left\nlimit 1", "2:15: the string is not closed", "quote"},
        {"height\nwhere ?height >\nlimit 1", "2:15: the expression ends with an operator", "Complete it"},
        {"height\nwhere height > 1", "2:7: a variable begins with a question mark", "Write ?height."},
        {"height\n\n  where ?height > 1 and 2", "3:21: expected an operator, found \"and\"", "&&"},
        {"height\nwhere (1 =\n  == 2)", "3:3: expected an expression", "Write a ?variable"},
        {"height\rwhere (1 =\r  == 2)", "3:3: expected an expression", "Write a ?variable"},
        {"height\norder by", "2:9: expected something to order by", "order by desc(?height)"},
        {"height\norder by ?height desc", "2:18: expected something to order by", "The direction comes first"},
        {"height\norder by ?height + 1", "2:18: expected something to order by, but found \"+\"", "in brackets"},
        {"height\norder by ?height values ?height {1}", "2:18: expected something to order by", "in brackets"},
        {"height\norder by height", "2:10: expected something to order by, but found \"height\"", "?name"},
        {"height\nlimit -1", "2:7: expected a number of rows", "limit 10"},
        {"height\nlimit 1.5", "2:8: expected the end of the line", "limit 10"},
        {"height\nlimit 1\nlimit 2", "3:1: the walk has a second limit", "Keep one"},
    };
    use_football();
    assert_faults(LAV_ERR_SYNTAX, cases, LAV_COUNT(cases));
}
END_TEST

START_TEST(a_wrong_name_gets_the_nearest_right_one) {
    static const Case cases[] = {
        {"Playr(height)", "1:1: the global graph has no concept Playr", "Did you mean Player?"},
        {"ex:Country(countryName)", "1:1: the global graph has no concept ex:Country", "Did you mean sc:Country?"},
        {"Zzzzzz()", "1:1: the global graph has no concept or feature Zzzzzz", "lavish show"},
        {"League -- Country as host\nhots(countryName)", "2:1: the global graph has no concept hots", "mean host?"},
        {"Player(heigth)", "1:8: Player has no feature heigth", "Did you mean height?"},
        {"Player(teamName)", "1:8: Player has no feature teamName", "Did you mean SportsTeam(teamName)?"},
        {"Player(playsFor)", "1:8: Player has no feature playsFor", "\n  Player -playsFor-> SportsTeam"},
        {"Player -- teamName", "1:11: teamName is a feature, not a concept", "SportsTeam(teamName)"},
        {"Player -height-> Country", "1:9: height is a feature, not a relation", "Player(height)"},
        {"Player -playFor-> SportsTeam", "1:9: the global graph has no relation playFor", "Did you mean playsFor?"},
        {"Player <-playsFor- SportsTeam", "1:10: playsFor does not lead from SportsTeam to Player",
         "\n  Player -playsFor-> SportsTeam"},
        {"height teamNam", "1:8: the global graph has no concept or feature teamNam", "Did you mean teamName?"},
        {"Player height", "1:1: Player is a concept, not a feature", "in brackets after their concept"},
        {"foo:Player", "1:1: the prefix foo: is not declared", "PREFIX foo:"},
        {"height\nwhere ?heigth > 1", "2:7: the walk has no column or node ?heigth", "Did you mean ?height?"},
        {"height\norder by ?foot", "2:10: the walk has no column or node ?foot", "List it first: Player(foot)."},
        {"Player as p(foot)\nwhere ?foot", "2:7: the walk has no column or node ?foot", "Did you mean ?p_foot?"},
    };
    use_football();
    assert_faults(LAV_ERR_QUERY, cases, LAV_COUNT(cases));
}
END_TEST

START_TEST(a_walk_must_hang_together) {
    static const Case cases[] = {
        {"Person\nTown", "2:1: the walk does not connect Town to Person", "Person -- Town"},
        {"Town\nPerson -livesIn?-> Town", "2:1: the walk does not connect Person to Town", "no \"?\" before they meet"},
        {"Town -- Island", "1:6: no relations lead from Town to Island", "a query of its own"},
        {"townName area", "1:10: no relations lead from Town to Island", "a query of its own"},
        {"Town -- Town", "1:6: both ends of the path are the same Town", "\"as\""},
        {"Town as Room", "1:9: Room is the name of a concept", "another alias"},
        {"Town as a -- Person as a", "1:24: a already stands for a Town", "another alias"},
        {"Person(name, name?)", "1:14: name of Person is listed twice", "once"},
        {"townName name*\norder by ?Person", "2:10: ?Person has no single value", "without a \"*\""},
    };
    use_firm();
    assert_faults(LAV_ERR_QUERY, cases, LAV_COUNT(cases));
}
END_TEST

START_TEST(two_shortest_paths_are_choices) {
    use_football();
    ck_assert_str_eq(choices("Player(height, foot?) -- League as l(leagueName*)"),
                     "1:23: there is more than one shortest path from Player to League / Write one of these:\n"
                     "  Player(height, foot?) -nationality-> Country <-heldIn- League as l(leagueName*)\n"
                     "  Player(height, foot?) -playsFor-> SportsTeam -competesIn-> League as l(leagueName*)");
    ck_assert_str_eq(choices("playerName leagueName?"),
                     "1:1: there is more than one shortest way to connect these features / Write one of these:\n"
                     "  Player(playerName) -nationality-> Country <-heldIn- League(leagueName?)\n"
                     "  Player(playerName) -playsFor-> SportsTeam -competesIn-> League(leagueName?)");
    ck_assert_contains(choices("playerName teamName leagueName countryName"), "more than one shortest way");
}
END_TEST

START_TEST(a_relation_within_a_concept_has_two_directions) {
    use_firm();
    ck_assert_contains(choices("Employee -- Employee as boss"),
                       "\n  Employee -manager-> Employee as boss\n  Employee <-manager- Employee as boss");
}
END_TEST

START_TEST(a_feature_with_two_heirs_in_a_list_is_ambiguous) {
    use_firm();
    ck_assert_str_eq(
        choices("salary credit name"),
        "1:15: several of the concepts inherit name / Write one of these:\n  Employee(name)\n  Client(name)");
}
END_TEST

START_TEST(namesakes_are_told_apart_by_prefix) {
    use_workspace(":A a G:Concept ; G:hasFeature :x, other:x ; :p :B ; other:p :B .\n"
                  ":B a G:Concept ; G:hasFeature :y . other:B a G:Concept ; G:hasFeature :z .",
                  "w x other:x y | :A :p :B ; other:p :B\nv z");
    ck_assert_str_eq(choices("B"), "1:1: several concepts are called B / Write one of these:\n  other:B\n  :B");
    ck_assert_str_eq(choices("x"), "1:1: several features are called x / Write one of these:\n  other:x\n  :x");
    ck_assert_contains(fault(LAV_ERR_QUERY, "A -p-> :B"),
                       "several relations are called p / Write one of these:\n  other:p\n  :p");
    ck_assert_contains(choices("A -- :B"), "\n  A -other:p-> :B\n  A -:p-> :B");
}
END_TEST

START_TEST(many_choices_are_cut_short) {
    use_workspace(":A a G:Concept ; G:hasFeature :x ; :p :B ; :q :B ; :r :B . :C a G:Concept ; G:hasFeature :z .\n"
                  ":B a G:Concept ; :s :C ; :t :C ; :u :C ; :v :C .",
                  "w x z | :A :p :B ; :q :B ; :r :B . :B :s :C ; :t :C ; :u :C ; :v :C");
    const char *told = choices("A -- C");
    ck_assert_contains(told, "Write one, such as these:\n  A -p-> B -s-> C\n");
    ck_assert(lav_ends_with(told, "\n  A -q-> B -v-> C"));
}
END_TEST

START_TEST(a_walk_of_too_many_names_is_refused) {
    LavBuf text = {0};
    use_football();
    for (int i = 0; i <= 1000; i++) lav_buf_puts(&text, "Player\n");
    ck_assert_contains(fault(LAV_ERR_UNSUPPORTED, lav_buf_finish(&text, arena)), "1001:1: the walk has more than 1000");
}
END_TEST

static LavStatus translate(LavArena *own, const char *text, const char **sparql, LavError **err) {
    LavParsedQuery query;
    LavStatus status = lav_query_parse(own, model, lav_str(text), "q.walk", NULL, &query, err);
    if (status == LAV_OK) *sparql = query.sparql;
    return status;
}

START_TEST(any_allocation_may_fail) {
    static const char *const right[] = {
        "PREFIX f: <http://example.org/>\nNote(f:text) -- Employee(name*, age?) -manager?-> Employee as boss(name)\n"
        "where ?name != '' && exists { ?Note :star 1 }; order by desc(?text), ?boss_name; limit 1",
        "name salary seats title?",
        "SELECT ?r ?n { VALUES (?r ?n) { (:Room :name) } :Person G:hasFeature :name, :personId ; :sitsIn :Room .\n"
        ":Employee rdfs:subClassOf :Person FILTER (?n > '') } ORDER BY DESC(?n)",
        "SELECT * { ?a a :Island ; :nam ?b ; :manager+ ?c }",
    };
    static const char *const wrong[] = {
        "Employee(name) -- Employee as boss",
        "salary credit name",
        "Person(nam)",
        "Person(title)",
        "Town -livesIn-> Person",
        "Person\nTown",
        "name; where ?nam",
        "Note(text, mood)",
        "Island",
    };
    use_firm();
    for (size_t i = 0; i < LAV_COUNT(right); i++) assert_survives_any_failed_allocation(translate, right[i], LAV_OK);
    for (size_t i = 0; i < LAV_COUNT(wrong); i++)
        assert_survives_any_failed_allocation(translate, wrong[i], LAV_ERR_QUERY);
    assert_survives_any_failed_allocation(translate, "name; where ?name = = 1", LAV_ERR_SYNTAX);
    use_football();
    assert_survives_any_failed_allocation(translate, "playerName leagueName", LAV_ERR_QUERY);
}
END_TEST

/* Most of these texts are broken, each in another place. */
START_TEST(a_walk_cut_anywhere_is_read_or_has_a_placed_fault) {
    static const char text[] =
        "prefix f: <http://example.org/football#> # é\r\n"
        "f:Player(height?, foot*) -playsFor?-> SportsTeam as é <-f:playsFor- Player as b -- Country\n"
        "where (?foot != \"a\\\"\") && not exists { ?a ?p '''c''' }; order by desc(?height); limit 1";
    use_football();
    parsed(text);
    for (size_t cut = 0; cut < sizeof text; cut++) {
        LavStr halves[] = {{text, cut}, lav_str(text + cut)};
        for (size_t i = 0; i < LAV_COUNT(halves); i++) {
            LavError *err = NULL;
            if (lav_query_parse(arena, model, halves[i], "q.walk", NULL, &(LavParsedQuery){0}, &err) == LAV_OK)
                continue;
            ck_assert_str_eq(lav_error_file(err), "q.walk");
            ck_assert_msg(lav_error_line(err) >= 1 && lav_error_line(err) <= 3 && lav_error_hint(err), "%s",
                          unit_errors(err));
            lav_error_free(err);
        }
    }
}
END_TEST

void add_fault_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "faults");
    tcase_add_test(tests, a_broken_path_says_what_was_expected);
    tcase_add_test(tests, a_character_that_only_looks_right_is_named);
    tcase_add_test(tests, a_broken_clause_is_placed_in_the_walk);
    tcase_add_test(tests, a_wrong_name_gets_the_nearest_right_one);
    tcase_add_test(tests, a_walk_must_hang_together);
    tcase_add_test(tests, two_shortest_paths_are_choices);
    tcase_add_test(tests, a_relation_within_a_concept_has_two_directions);
    tcase_add_test(tests, a_feature_with_two_heirs_in_a_list_is_ambiguous);
    tcase_add_test(tests, namesakes_are_told_apart_by_prefix);
    tcase_add_test(tests, many_choices_are_cut_short);
    tcase_add_test(tests, a_walk_of_too_many_names_is_refused);
    tcase_add_test(tests, any_allocation_may_fail);
    tcase_add_test(tests, a_walk_cut_anywhere_is_read_or_has_a_placed_fault);
}
