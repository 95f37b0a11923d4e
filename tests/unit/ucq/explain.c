#include "rewrite/ucq/explain.h"

#include "unit/ucq/suite.h"

static const char *explained_with(const char *text, LavConflicts conflicts, bool all) {
    LavError *err = NULL;
    LavParsedQuery query = parsed(text);
    FILE *out = open_output();
    ck_assert_ok(lav_explain_algebra(model, &query, conflicts, all, NULL, out, &err), err);
    return close_output(out);
}

static const char *explained(const char *text) {
    return explained_with(text, LAV_CONFLICTS_LATEST, false);
}

static size_t occurrences(const char *text, const char *part) {
    size_t count = 0;
    for (const char *at = strstr(text, part); at; at = strstr(at + 1, part)) count++;
    return count;
}

START_TEST(the_phases_lead_to_the_union_and_the_plan) {
    use_football();
    ck_assert_str_eq(explained("teamName playerName"),
                     "The walk\n"
                     "  SportsTeam(teamName) <-playsFor- Player(playerName)\n"
                     "\n1. Expansion: each concept gets its key\n"
                     "  SportsTeam  teamName + teamId\n"
                     "  Player      playerName + playerId\n"
                     "\n2. Intra-concept generation: the sets of wrappers that supply each concept's features\n"
                     "  SportsTeam  {teams_v1}\n"
                     "  Player      {players_v1} {players_v2}\n"
                     "\n3. Inter-concept generation: the wrappers that supply each relation\n"
                     "  Player -playsFor-> SportsTeam  players_v1(id → teamId), players_v2(id → teamId)\n"
                     "                                 joined on Player(playerId) and SportsTeam(teamId)\n"
                     "\nThe rewriting is a union of 2 conjunctive queries\n"
                     "    Π[teams_v1.name → teamName, players_v1.pName → playerName]\n"
                     "      (players_v1 ⋈[players_v1.teamId = teams_v1.id] teams_v1)\n"
                     "  ∪ Π[teams_v1.name → teamName, players_v2.pName → playerName]\n"
                     "      (players_v2 ⋈[players_v2.teamId = teams_v1.id] teams_v1)\n"
                     "\nWhat runs is the factored plan: a join of unions, one for each feature and relation\n"
                     "  Π[teamName, playerName] (\n"
                     "      ρ[SportsTeam, teamName] (Π[id, name](teams_v1))\n"
                     "    ⋈ ρ[Player, playerName]   (Π[id, pName](players_v1) ∪ Π[id, pName](players_v2))\n"
                     "    ⋈ ρ[Player, SportsTeam]   (Π[id, teamId](players_v1) ∪ Π[id, teamId](players_v2))\n"
                     "  )\n"
                     "\n  Where a source's releases disagree, the newest that has a value wins (--conflicts latest).\n"
                     "    players: players_v2, then players_v1\n");
    ck_assert_contains(explained_with("playerName", LAV_CONFLICTS_KEEP, false), "all their values are kept");
    ck_assert_ptr_null(strstr(explained("weight"), "disagree"));
}
END_TEST

START_TEST(a_composite_key_joins_as_a_tuple) {
    use_firm();
    const char *text = explained("Employee -- Room(number, seats)");
    ck_assert_contains(text, "Room      number, seats + building\n");
    ck_assert_contains(text, "(desks ⋈[(desks.building, desks.number) = (rooms.building, rooms.number)] rooms)");
}
END_TEST

START_TEST(a_node_without_a_key_is_its_row) {
    use_firm();
    const char *text = explained("Note(stars) -- Project");
    ck_assert_contains(text, "Note     stars (no key, so it stays in one wrapper)\n");
    ck_assert_contains(text, "reviews(#row → projectId)\n");
    ck_assert_contains(text, "    Π[reviews.stars → stars]\n      (reviews)\n");
}
END_TEST

START_TEST(a_wrapper_is_read_twice_only_where_one_row_cannot_serve) {
    use_firm();
    ck_assert_contains(explained("Employee(name) -manager-> Employee as boss(personId)"),
                       "Π[staff.name → name, staff.manager_personId → boss_personId]\n      (staff)\n");
    ck_assert_contains(explained("Employee(name) -manager-> Employee as boss(name)"),
                       "Π[staff.name → name, staff′.name → boss_name]\n"
                       "      (staff ⋈[staff.manager_personId = staff′.personId] ρ[staff′](staff))\n");
}
END_TEST

START_TEST(a_relation_from_a_node_to_itself_is_a_selection) {
    use_firm();
    const char *text = explained("Employee -manager-> Employee");
    ck_assert_contains(text, "joined on Employee(personId)\n");
    ck_assert_contains(text, "σ[staff.personId = staff.manager_personId]\n      (staff)\n");
    ck_assert_contains(text, "ρ[Employee] (Π[personId](σ[personId = manager_personId](staff)))");
}
END_TEST

START_TEST(optional_parts_and_clauses_are_in_the_plan) {
    use_firm();
    const char *text =
        explained("Project(title) <-about?- Note(text*)\nwhere ?title > ''\norder by desc(?title); limit 3");
    ck_assert_contains(text, "The rewriting of what the walk requires is a union of 1 conjunctive query\n");
    ck_assert_contains(text,
                       "  limit[3]\n  Π[title, text]\n  τ[?title descending]\n  γ[Project, title; gather text]\n"
                       "  σ[?title > \"\"] (\n      ρ[Project, title] (Π[projectId, title](projects))\n    ⟕ (\n");
    ck_assert_contains(text, "⟕ ρ[Note, text_value] (Π[#row, text](notes) ∪ Π[#row, text](reviews))\n");
}
END_TEST

START_TEST(constants_are_selections_on_keys_and_values) {
    use_firm();
    ck_assert_contains(explained("SELECT ?s { <urn:lavish:id:Room/a/1> :seats ?s }"),
                       "σ[(rooms.building, rooms.number) = (\"a\", \"1\")]\n      (rooms)");
    ck_assert_contains(explained("SELECT ?p { ?p :title 'x' }"), "ρ[p] (Π[projectId](σ[title = \"x\"](projects)))");
}
END_TEST

START_TEST(sparql_without_a_union_still_has_a_plan) {
    use_firm();
    const char *text = explained("SELECT * { { ?a :title ?b } UNION { ?a :townName ?b } }");
    ck_assert_contains(text, "Note: there is no union of conjunctive queries");
    ck_assert_contains(text, "(Π[projectId, title](projects))");
    ck_assert_contains(text, "(Π[townId, townName](towns))");
    ck_assert_contains(explained("SELECT * { ?a :age ?b }"), "The rewriting is empty: no set of wrappers covers");
    ck_assert_contains(explained("SELECT * { <urn:lavish:id:Project/1> ?p ?o }"), "σ[projectId = \"1\"]");
}
END_TEST

START_TEST(a_huge_union_is_counted_and_cut_short) {
    const char *text = explained(use_chain(5, 25));
    ck_assert_contains(text, "a union of 9,765,625 conjunctive queries\n");
    ck_assert_contains(text, "  ∪ … 9,765,605 more, which --all or --as wrappers lists\n");
    ck_assert_contains(text, "{w0_15} … and 17 more\n");
    ck_assert_uint_lt(occurrences(text, "\n"), 300);
    ck_assert_contains(explained(use_chain(32, 4)), "a union of more than 18,446,744,073,709,551,615 conjunctive");
}
END_TEST

START_TEST(all_of_a_union_can_be_asked_for) {
    const char *text = explained_with(use_chain(2, 30), LAV_CONFLICTS_LATEST, true);
    ck_assert_uint_eq(occurrences(text, "⋈["), 900);
    ck_assert_ptr_null(strstr(text, "…"));
}
END_TEST

static LavParsedQuery prepared;

static LavStatus explain_in_every_form(LavArena *own, const char *text, const char **result, LavError **err) {
    char *written = NULL;
    size_t size = 0;
    uint64_t count = 0;
    FILE *out = open_memstream(&written, &size);
    LavStatus status = lav_explain_algebra(model, &prepared, LAV_CONFLICTS_LATEST, false, NULL, out, err);
    if (status == LAV_OK) status = lav_explain_wrappers(model, &prepared, NULL, out, err);
    if (status == LAV_OK) status = lav_explain_count(model, &prepared, NULL, &count, err);
    fclose(out);
    *result = lav_format(own, "%s: %s%llu", text, written, (unsigned long long)count);
    free(written);
    return status == LAV_OK ? lav_arena_status(own, err) : status;
}

static void assert_survives(const char *text, LavStatus usual) {
    prepared = parsed(text);
    assert_survives_any_failed_allocation(explain_in_every_form, text, usual);
}

START_TEST(any_allocation_may_fail) {
    use_firm();
    assert_survives("Note(text*) -- Employee(name) -manager-> Employee as boss -sitsIn?-> Room; order by ?name",
                    LAV_OK);
    assert_survives("SELECT * { <urn:lavish:id:Room/a/1> :seats ?s . ?r :number 'a' }", LAV_OK);
    use_football();
    assert_survives("playerName", LAV_OK);
}
END_TEST

void add_explanation_tests(Suite *suite) {
    TCase *tests = unit_case(suite, "explain");
    tcase_add_test(tests, the_phases_lead_to_the_union_and_the_plan);
    tcase_add_test(tests, a_composite_key_joins_as_a_tuple);
    tcase_add_test(tests, a_node_without_a_key_is_its_row);
    tcase_add_test(tests, a_wrapper_is_read_twice_only_where_one_row_cannot_serve);
    tcase_add_test(tests, a_relation_from_a_node_to_itself_is_a_selection);
    tcase_add_test(tests, optional_parts_and_clauses_are_in_the_plan);
    tcase_add_test(tests, constants_are_selections_on_keys_and_values);
    tcase_add_test(tests, sparql_without_a_union_still_has_a_plan);
    tcase_add_test(tests, a_huge_union_is_counted_and_cut_short);
    tcase_add_test(tests, all_of_a_union_can_be_asked_for);
    tcase_add_test(tests, any_allocation_may_fail);
}
