/* The ways to write a walk. */
#include "unit/walk/suite.h"

/* What is understood must also read back as itself. */
static void assert_reads(const char *text, const char *expected) {
    ck_assert_str_eq(understood(text), expected);
    ck_assert_str_eq(understood(expected), expected);
}

static void assert_reads_as_itself(const char *text) {
    ck_assert_str_eq(understood(text), text);
}

START_TEST(arrows_point_either_way_and_may_be_optional) {
    use_football();
    assert_reads_as_itself("Player(playerName, weight?, foot*) -playsFor-> SportsTeam(teamName)");
    assert_reads_as_itself("Country <-heldIn- League <-competesIn?- SportsTeam <-playsFor- Player");
    assert_reads_as_itself("Player -playsFor?-> SportsTeam");
}
END_TEST

START_TEST(arrows_need_no_spaces) {
    use_football();
    assert_reads("Player-playsFor?->SportsTeam-competesIn->League",
                 "Player -playsFor?-> SportsTeam -competesIn-> League");
    assert_reads("League<-competesIn-SportsTeam<-playsFor?-Player",
                 "League <-competesIn- SportsTeam <-playsFor?- Player");
    assert_reads("SportsTeam<-playsFor-Player-nationality->Country",
                 "SportsTeam <-playsFor- Player -nationality-> Country");
    assert_reads("SportsTeam<-playsFor-Player--Country", "SportsTeam <-playsFor- Player -nationality-> Country");
}
END_TEST

START_TEST(lines_and_semicolons_separate_paths) {
    const char *expected = "Player -playsFor-> SportsTeam; Player(height) -nationality-> Country";
    use_football();
    assert_reads("# first\nPlayer -playsFor-> SportsTeam # second; League\n\n;Player(height) -- Country;", expected);
    assert_reads("Player\n  -playsFor->\n  SportsTeam\nPlayer(\n height, # cm\n) -- Country", expected);
}
END_TEST

START_TEST(line_ends_and_spaces_of_any_system_are_read) {
    const char *expected = "Player(height) -nationality-> Country; where ?height > 1; limit 2";
    use_football();
    assert_reads("\xEF\xBB\xBFPlayer(height) -- Country # a\r\nwhere ?height > 1\r\nlimit 2\r\n", expected);
    assert_reads("Player(height) -- Country # a\rwhere ?height > 1\rlimit 2\r", expected);
    assert_reads("Player(height)\u00A0--\u00A0Country\n\twhere\u2003?height > 1 \nlimit 2", expected);
}
END_TEST

START_TEST(names_are_local_or_prefixed_or_whole) {
    const char *expected = "Player(height) -nationality-> Country";
    use_football();
    assert_reads("ex:Player(ex:height) -ex:nationality-> sc:Country", expected);
    assert_reads("PREFIX f: <http://example.org/football#>\nf:Player(f:height) -- <https://schema.org/Country>",
                 expected);
    assert_reads("Player(height) -<http://example.org/football#nationality>-> Country", expected);
}
END_TEST

START_TEST(an_alias_makes_another_node_and_may_stand_alone) {
    use_football();
    assert_reads("host(countryName); League -- Country as host; League <-competesIn- SportsTeam -- Player -- Country",
                 "Country as host(countryName); League -heldIn-> Country as host; "
                 "League <-competesIn- SportsTeam <-playsFor- Player -nationality-> Country");
}
END_TEST

START_TEST(clauses_follow_on_any_line_in_any_case) {
    use_football();
    assert_reads("LIMIT 3\nPlayer(height, foot) WHERE ?foot = 'a;#' Order By desc(?height), ?foot offset 1",
                 "Player(height, foot); where ?foot = 'a;#'; order by desc(?height) ?foot; limit 3; offset 1");
    assert_reads("Player(height)\nwhere ?height > 1 &&\n ?height < 9\n || (1 =\n2)\norder by ?height,\n?Player",
                 "Player(height); where ?height > 1 &&\n ?height < 9\n || (1 =\n2); order by ?height ?Player");
}
END_TEST

START_TEST(a_name_may_be_spelt_like_a_keyword_or_have_a_hyphen) {
    use_workspace(":Order a G:Concept ; G:hasFeature :limit, :where, :unit-price, :größe ; :part-of :Select .\n"
                  ":Select a G:Concept ; G:hasFeature :offset .",
                  "w limit where unit-price größe offset");
    assert_reads_as_itself("Order(limit, where, unit-price) -part-of-> Select(offset); order by ?limit; limit 1");
    assert_reads_as_itself("Select(offset) <-part-of- Order(größe)");
    ck_assert_contains(meaning("Order(unit-price, größe)"), "SELECT ?unit_price ?größe WHERE");
}
END_TEST

START_TEST(the_shortest_path_crosses_concepts_and_uses_inherited_relations) {
    use_firm();
    assert_reads("Note -- Room", "Note -about-> Project <-worksOn- Employee -sitsIn-> Room");
    assert_reads("Employee -- Town", "Employee -livesIn-> Town");
    assert_reads("Room -- Town", "Room <-sitsIn- Employee -livesIn-> Town");
    assert_reads("Person -- Room", "Person -sitsIn-> Room");
}
END_TEST

START_TEST(a_bare_list_is_connected) {
    use_football();
    assert_reads("playerName", "Player(playerName)");
    assert_reads("playerName teamName", "Player(playerName) -playsFor-> SportsTeam(teamName)");
    assert_reads("teamName,\nweight?\nplayerName*\nlimit 1",
                 "SportsTeam(teamName) <-playsFor- Player(weight?, playerName*); limit 1");
    assert_reads("playerName teamName countryName",
                 "Player(playerName) -playsFor-> SportsTeam(teamName); Player -nationality-> Country(countryName)");
    ck_assert_contains(meaning("playerName teamName height"), "SELECT ?playerName ?teamName ?height WHERE");
}
END_TEST

START_TEST(an_inherited_feature_in_a_list_goes_to_its_heir) {
    use_firm();
    assert_reads("name salary", "Employee(name, salary)");
    assert_reads("text seats", "Note(text) -about-> Project <-worksOn- Employee -sitsIn-> Room(seats)");
}
END_TEST

START_TEST(sparql_is_not_a_walk_and_gets_the_prefixes_that_it_lacks) {
    use_football();
    LavParsedQuery query = parsed("PREFIX ex: <urn:x:>\nASK { ?a a sc:Country ; ex:p 'xsd:a' }");
    ck_assert_ptr_null(query.walk);
    ck_assert_str_eq(
        query.sparql,
        "PREFIX sc: <http://schema.org/>\n\nPREFIX ex: <urn:x:>\nASK { ?a a sc:Country ; ex:p 'xsd:a' }\n");
}
END_TEST

void add_form_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "forms");
    tcase_add_test(tests, arrows_point_either_way_and_may_be_optional);
    tcase_add_test(tests, arrows_need_no_spaces);
    tcase_add_test(tests, lines_and_semicolons_separate_paths);
    tcase_add_test(tests, line_ends_and_spaces_of_any_system_are_read);
    tcase_add_test(tests, names_are_local_or_prefixed_or_whole);
    tcase_add_test(tests, an_alias_makes_another_node_and_may_stand_alone);
    tcase_add_test(tests, clauses_follow_on_any_line_in_any_case);
    tcase_add_test(tests, a_name_may_be_spelt_like_a_keyword_or_have_a_hyphen);
    tcase_add_test(tests, the_shortest_path_crosses_concepts_and_uses_inherited_relations);
    tcase_add_test(tests, a_bare_list_is_connected);
    tcase_add_test(tests, an_inherited_feature_in_a_list_goes_to_its_heir);
    tcase_add_test(tests, sparql_is_not_a_walk_and_gets_the_prefixes_that_it_lacks);
}
