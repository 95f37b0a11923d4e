/* The players, the teams or both lie at stand-ins for servers, which count the rows that travel. */
#include "api/workspace.h"
#include "engine/run/fragments.h"
#include "rewrite/pass/pass.h"
#include "rewrite/walk/walk.h"
#include "unit/plan/club.h"
#include "unit/plan/stand_in.h"

#define SQUADS "?p :name ?name ; :playsFor ?t . ?t :title ?title "

enum { PLAYERS = 3000, TEAMS = 30 };

static StandIn north, south;
static bool north_is_home;

static void add_many(void) {
    LavBuf players = {0}, teams = {0};
    lav_buf_puts(&players, "id,name,goals,team\n");
    lav_buf_puts(&teams, "team,title\n");
    for (int i = 0; i < PLAYERS; i++) lav_buf_printf(&players, "%d,P%d,%d,t%d\n", i + 1, i, i % 7, i % TEAMS);
    for (int i = 0; i < TEAMS; i++) lav_buf_printf(&teams, "t%d,T%d\n", i, i);
    add_release("players", 2, "", lav_buf_finish(&players, arena));
    add_release("teams", 1, "", lav_buf_finish(&teams, arena));
}

static void reset(void) {
    north = (StandIn){.table = "merged:Player"};
    south = (StandIn){0};
    north_is_home = false;
}

static const LavRel *put_at_stand_in(LavPassContext *c, const LavRel *rel) {
    StandIn *servers[] = {&north, &south};
    for (size_t i = 0; rel->table && i < LAV_COUNT(servers); i++) {
        if (!servers[i]->table || !lav_starts_with(rel->table->name, servers[i]->table)) continue;
        LavStoredTable table = *rel->table;
        table.backend = &servers[i]->backend;
        LavRel moved = *rel;
        if ((moved.table = lav_memdup(c->arena, &table, sizeof table))) return lav_rel(c->b, moved);
    }
    return rel;
}

static LavStatus split(LavArena *own, LavRequest *request, LavPrepared *prepared, LavError **err) {
    LavPlan *plan = &prepared->plan;
    LavPlanOptions portable = lav_options_to_split(request->options);
    LAV_TRY(stand_in_open(own, &north, "north", prepared->cache, err));
    LAV_TRY(stand_in_open(own, &south, "south", prepared->cache, err));
    LAV_TRY(lav_plan(own, request->model, request->algebra, &portable, &prepared->facts, plan, err));
    plan->root = lav_rebuild(&plan->builder, plan->root, put_at_stand_in, NULL);
    prepared->opening.home = north_is_home ? &north.backend : NULL;
    return lav_split(plan, &request->options, prepared->opening.home, &prepared->fragments, err);
}

/* A hash of the rows, which heeds their order if the query has one. */
static LavStatus read_all(LavCursor *rows, size_t width, bool is_ordered, uint64_t *digest, LavError **err) {
    *digest = 0;
    for (const LavValue *row;;) {
        LAV_TRY(rows->next(rows, &row, err));
        if (!row) return LAV_OK;
        uint64_t hash = is_ordered ? *digest : 1;
        for (size_t i = 0; i < width; i++)
            hash = row[i].kind >= LAV_VALUE_TEXT ? lav_hash(hash, row[i].bytes)
                                                 : lav_hash_number(hash, row[i].kind ? (uint64_t)row[i].integer : 0);
        *digest += hash;
    }
}

/* Allocation `nth`, if not 0, fails once the cache is ready. */
static LavStatus run(const char *text, bool is_split, long nth, uint64_t *digest, LavError **err) {
    static LavRequest request;
    LavParsedQuery query;
    LavPrepared prepared;
    LavCursor *rows;
    LavArena *own = lav_arena_new();
    if (nth <= 1) ck_assert_ok(lav_workspace_model(open_club(), &request.model, err), *err);
    ck_assert_ok(lav_query_parse(own, request.model, lav_str(text), "q", NULL, &query, err), *err);
    request.algebra = query.algebra;
    ck_assert_ok(lav_prepare(own, &request, &prepared, err), *err);
    lav_fail_allocation(nth);
    LavStatus st = is_split ? split(own, &request, &prepared, err) : LAV_OK;
    if (st == LAV_OK) st = lav_run_fragments(own, &request, &prepared, &rows, err);
    if (st == LAV_OK) st = read_all(rows, prepared.plan.root->defs.count, strstr(text, "ORDER BY"), digest, err);
    lav_arena_free(own);
    return st;
}

static uint64_t check_same_answer(const char *text) {
    LavError *err = NULL;
    uint64_t whole, in_parts;
    ck_assert_ok(run(text, false, 0, &whole, &err), err);
    ck_assert_ok(run(text, true, 0, &in_parts, &err), err);
    ck_assert_msg(whole && in_parts == whole, "%s has no answer, or another when it is split", text);
    return whole;
}

static const struct {
    const char *query;
    size_t rows_taken, rows_given;
} traffic[] = {
    {"SELECT ?name { ?p :name ?name ; :id 7 }", 0, 1},
    /* The teams go to the players, filtered; and the groups are made there. */
    {"SELECT ?name { " SQUADS "FILTER (?title = 'T3') }", 1, PLAYERS / TEAMS},
    {"SELECT ?title (COUNT(*) AS ?n) { " SQUADS "} GROUP BY ?title", TEAMS, TEAMS},
    {"SELECT ?name ?title { ?p :name ?name ; :goals 3 OPTIONAL { ?p :playsFor/:title ?title } } ORDER BY ?name LIMIT 5",
     TEAMS, 5},
    /* A filter or a value that only we can compute holds back nothing else. */
    {"SELECT ?name { " SQUADS "FILTER (REGEX(?name, '1+$') && ?title = 'T1') }", 1, PLAYERS / TEAMS},
    {"SELECT (MD5(?name) AS ?sum) { ?p :name ?name ; :id ?id } ORDER BY DESC(?id) LIMIT 4", 0, 4},
    {"SELECT ?id { ?p :name ?name ; :id ?id FILTER REGEX(?name, '9+$') } ORDER BY DESC(?id) LIMIT 4", 0, 31},
    /* Nor does a key: the rows that are alike in what it reads come as one. */
    {"SELECT ?key (SUM(?id) AS ?n) (SUM(STRLEN(?key)) AS ?m) { ?p :goals ?g ; :id ?id BIND (MD5(STR(?g)) AS ?key) } "
     "GROUP BY ?key",
     0, 7},
    /* A few rows go to the table against which they are tested. */
    {"SELECT ?title { ?t :title ?title FILTER EXISTS { ?p :playsFor ?t ; :id 7 } }", TEAMS, 1},
    /* A value that can't travel stays behind, and its key goes alone. */
    {"SELECT ?name ?big { VALUES (?id ?big) { (5 1e0) (6 100000000000000000000000000000000000000000) } "
     "?p :id ?id ; :name ?name }",
     2, 2},
};

START_TEST(only_what_must_travels) {
    add_many();
    check_same_answer(traffic[_i].query);
    ck_assert_uint_eq(north.rows_taken, traffic[_i].rows_taken);
    ck_assert_uint_eq(north.rows_given, traffic[_i].rows_given);
}
END_TEST

START_TEST(the_smaller_side_goes_from_one_server_to_another) {
    add_many();
    south.table = "merged:Team";
    check_same_answer("SELECT ?name { " SQUADS "FILTER (?title IN ('T3', 'T4')) }");
    ck_assert_uint_eq(south.rows_given, 2);
    ck_assert_uint_eq(north.rows_taken, 2);
    check_same_answer("SELECT ?title { " SQUADS ". ?p :id 7 }");
    ck_assert_uint_eq(north.rows_given, 1);
    ck_assert_uint_eq(south.rows_given, 1);
}
END_TEST

START_TEST(a_few_rows_come_to_a_large_local_table) {
    add_many();
    north.table = "merged:Team";
    check_same_answer("SELECT ?name { " SQUADS "FILTER (?title = 'T3') }");
    ck_assert_uint_eq(north.rows_taken, 0);
    ck_assert_uint_eq(north.rows_given, 1);
}
END_TEST

START_TEST(a_home_gets_each_table_once) {
    north.table = NULL;
    north_is_home = true;
    check_same_answer("SELECT ?a ?b { ?p :name ?a ; :playsFor ?t . ?q :name ?b ; :playsFor ?t }");
    ck_assert_uint_eq(north.shipments, 1);
    ck_assert_uint_eq(north.statements, 1);
}
END_TEST

START_TEST(what_a_server_refuses_is_joined_here) {
    add_many();
    north.largest_taken = 10;
    check_same_answer("SELECT ?name ?title { " SQUADS "}");
    ck_assert_uint_gt(north.shipments, 0);
    ck_assert_uint_ge(north.rows_given, PLAYERS);
}
END_TEST

/* Read directly, as a stream, into a temporary table, and on the way to another server. */
static const char *const ways_to_read[] = {
    "SELECT ?name { ?p :name ?name }",
    "SELECT (COUNT(*) AS ?n) { ?p :name ?name FILTER REGEX(?name, '^[A-Z]+') }",
    "SELECT ?name ?title { ?p :name ?name . ?t :title ?title FILTER (MD5(?name) != MD5(?title)) }",
    "SELECT ?name ?title { ?p :name ?name OPTIONAL { ?p :playsFor/:title ?title } FILTER NOT EXISTS { ?p :goals 5 } }",
    "SELECT (SUM(STRLEN(MD5(?name))) AS ?sum) (MAX(?id) AS ?last) { ?p :name ?name ; :id ?id }",
};

START_TEST(a_server_that_dies_gives_its_error) {
    LavError *err = NULL;
    uint64_t digest;
    north.dies_after = 2;
    south.table = "merged:Team";
    ck_assert_int_eq(run(ways_to_read[_i], true, 0, &digest, &err), LAV_ERR_SOURCE);
    ck_assert_str_eq(unit_errors(err), "error: north has died\n");
}
END_TEST

START_TEST(lack_of_memory_gives_no_short_answer) {
    south.table = _i % 2 ? NULL : "merged:Team";
    uint64_t expected = check_same_answer(ways_to_read[_i]), digest;
    for (long nth = 1, failed = true; failed; nth++) {
        LavError *err = NULL;
        LavStatus st = run(ways_to_read[_i], true, nth, &digest, &err);
        failed = lav_fail_allocation(0);
        ck_assert_msg(st == LAV_OK ? digest == expected : failed && st == LAV_ERR_NOMEM, "allocation %ld: %s", nth,
                      st == LAV_OK ? "another answer" : unit_errors(err));
        lav_error_free(err);
    }
}
END_TEST

void add_split_tests(Suite *suite) {
    TCase *tests = club_case(suite, "split");
    tcase_add_checked_fixture(tests, reset, NULL);
    tcase_add_loop_test(tests, only_what_must_travels, 0, LAV_COUNT(traffic));
    tcase_add_test(tests, the_smaller_side_goes_from_one_server_to_another);
    tcase_add_test(tests, a_few_rows_come_to_a_large_local_table);
    tcase_add_test(tests, a_home_gets_each_table_once);
    tcase_add_test(tests, what_a_server_refuses_is_joined_here);
    tcase_add_loop_test(tests, a_server_that_dies_gives_its_error, 0, LAV_COUNT(ways_to_read));
    tcase_add_loop_test(tests, lack_of_memory_gives_no_short_answer, 2, LAV_COUNT(ways_to_read));
}
