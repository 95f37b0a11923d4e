/* Plans for wrappers that are read in place. The cache's snapshots play a server's tables, so SQLite can run them. */
#include <sqlite3.h>

#include "api/workspace.h"
#include "engine/run/prepare.h"
#include "engine/sql/sql.h"
#include "rewrite/virtual.h"
#include "rewrite/walk/walk.h"
#include "unit/plan/club.h"

static const LavVirtual *define_over_snapshot(LavBuilder *b, const LavWrapper *wrapper, const LavSnapshotFacts *facts) {
    static LavBackend server;
    LavVirtual *virtual = LAV_NEW(arena, LavVirtual);
    LavStoredTable *table = LAV_NEW(arena, LavStoredTable);
    LavRel scan = {.kind = LAV_REL_SCAN, .table = table};
    const LavScalar *empty = lav_constant(b, (LavValue){LAV_VALUE_TEXT, .bytes = LAV_STR("")});
    *table = (LavStoredTable){.name = wrapper->table, .rows = facts->rows, .backend = &server};
    LAV_EACH (column, wrapper->columns) {
        LAV_PUSH(arena, &table->columns, (LavStoredColumn){column.name, facts->columns[column_index]});
        const LavScalar *value = lav_scan_field(b, &scan, column_index);
        if (column.datatype.type == LAV_TYPE_STRING && !facts->columns[column_index].complete)
            value = lav_binary(b, LAV_SCALAR_WHEN, lav_binary(b, LAV_SCALAR_NOT_EQUAL, value, empty), value);
        LAV_PUSH(arena, &virtual->values, value);
    }
    virtual->scan = lav_rel(b, scan);
    /* Its first column is its declared key. */
    if (!lav_same_text(wrapper->source->name, "keyless") && LAV_PUSH(arena, &virtual->unique, (LavUniqueSet){0}))
        LAV_PUSH(arena, &virtual->unique.items[0], wrapper->attributes.items[0]->column);
    return virtual;
}

typedef struct {
    LavRequest request;
    LavPrepared prepared;
    LavFacts in_place;
} Trial;

static Trial *prepare(const char *query, LavPlanOptions options) {
    Trial *t = LAV_NEW(arena, Trial);
    LavError *err = NULL;
    LavParsedQuery parsed;
    LavWorkspace *workspace = open_club();
    t->request = (LavRequest){.options = options, .fetching = lav_workspace_fetching(workspace, false)};
    ck_assert_ok(lav_workspace_model(workspace, &t->request.model, &err), err);
    const LavModel *model = t->request.model;
    ck_assert_ok(lav_query_parse(arena, model, lav_str(query), "q", NULL, &parsed, &err), err);
    t->request.algebra = parsed.algebra;
    t->request.options.without[LAV_PASS_DROP_IMPLIED] = true; /* so that all that any plan reads is loaded */
    ck_assert_ok(lav_prepare(arena, &t->request, &t->prepared, &err), err);
    t->request.options = options;

    LavBuilder b = {.arena = arena, .start_size = lav_arena_size(arena)};
    t->in_place.merged = LAV_NEW_ARRAY(arena, const LavMergedProperty *, model->properties.count);
    t->in_place.snapshots = LAV_NEW_ARRAY(arena, const LavSnapshotFacts *, model->wrappers.count);
    LAV_EACH (wrapper, model->wrappers) {
        const LavSnapshotFacts *loaded = t->prepared.facts.snapshots[wrapper_index];
        LavSnapshotFacts *facts = loaded ? lav_memdup(arena, loaded, sizeof *loaded) : NULL;
        if (facts) facts->in_place = define_over_snapshot(&b, wrapper, loaded);
        t->in_place.snapshots[wrapper_index] = facts;
    }
    return t;
}

static void refuse_virtual(void *context, const LavRel *rel) {
    (void)context;
    ck_assert(!rel->table || (!rel->table->in_place && !rel->table->merge));
}

static LavPlan plan_in_place(const Trial *t, const char *without) {
    LavPlanOptions options = lav_options_to_split(t->request.options);
    LavError *err = NULL;
    LavPlan plan;
    ck_assert_ok(lav_passes_switch_off(without, &options, &err), err);
    ck_assert_ok(lav_plan(arena, t->request.model, t->request.algebra, &options, &t->in_place, &plan, &err), err);
    lav_rel_visit(plan.root, refuse_virtual, NULL);
    return plan;
}

static const char *sql_of(LavPlan plan) {
    LavError *err = NULL;
    LavSql sql;
    ck_assert_ok(lav_sql_write(&plan.builder, plan.root, &lav_dialect_sqlite, LAV_SQL_TO_READ, &sql, &err), err);
    return sql.text;
}

static int add_row(void *rows, int count, char **values, char **names) {
    LavBuf row = {0};
    (void)names;
    for (int i = 0; i < count; i++) lav_buf_printf(&row, "%s%s", i ? "," : "", lav_or_empty(values[i]));
    return !LAV_PUSH(arena, (LavTexts *)rows, lav_buf_finish(&row, arena));
}

static const char *rows_of(const Trial *t, LavPlan plan) {
    sqlite3 *db = lav_cache_db(t->prepared.cache);
    LavTexts rows = {0};
    LavBuf text = {0};
    ck_assert_msg(sqlite3_exec(db, sql_of(plan), add_row, &rows, NULL) == SQLITE_OK, "%s", sqlite3_errmsg(db));
    LAV_SORT(rows, lav_compare_texts);
    LAV_EACH (row, rows) lav_buf_printf(&text, "%s%s", row_index ? "|" : "", row);
    return lav_buf_finish(&text, arena);
}

/* The plan's text. Fails the test unless its rows are these, whichever pass is switched off. */
static const char *checked_plan(const char *query, LavPlanOptions options, const char *rows) {
    const Trial *t = prepare(query, options);
    LavBuf text = {0};
    ck_assert_str_eq(rows_of(t, t->prepared.plan), rows);
    for (LavPass pass = 0; pass < LAV_PASS_COUNT; pass++)
        if (pass != LAV_PASS_NATIVE_EXPRESSIONS)
            ck_assert_str_eq(rows_of(t, plan_in_place(t, lav_pass_label(pass))), rows);
    plan_in_place(t, "all");
    LavPlan plan = plan_in_place(t, NULL);
    ck_assert_str_eq(rows_of(t, plan), rows);
    lav_rel_write(&text, plan.root);
    return lav_buf_finish(&text, arena);
}

static const struct {
    const char *query, *rows;
    int scans, merges, left_joins, distincts;
} forms[] = {
    /* One wrapper is just its table, whoever else mentions its nodes. */
    {"Team(team, title)", "blue,Blues|green,Greens|red,Reds", 1, 0, 0, 0},
    {"SELECT ?t { ?t a :Team }", "blue|green|red", 3, 1, 0, 2},
    {"Player(id, name)", "1,Ann|2,Rob|3,Cy|4,Di", 2, 1, 0, 0},
    /* Only the second release has goals, so it has all the rows that count. */
    {"Player(name, goals)", "Cy,7|Di,10|Rob,5", 2, 0, 1, 0},
    {"Player(goals)", "10|5|7", 1, 0, 0, 0},
    {"Player(name, goals?)", "Ann,|Cy,7|Di,10|Rob,5", 2, 1, 0, 0},
    {"Player(id, name) where ?id = 2", "2,Rob", 2, 1, 0, 0},
    {"Player(id, name) where ?name IN ('Rob', 'Bob', 'Cy')", "2,Rob|3,Cy", 4, 0, 2, 0},
    {"Player(name) -playsFor-> Team(title) where ?title = 'Blues'", "Cy,Blues|Rob,Blues", 5, 0, 2, 0},
    {"Player(name) -playsFor-> Team(title) where ?title = 'Reds'", "Ann,Reds", 5, 0, 2, 0},
    {"SELECT ?n { ?p :goals 7 . ?p :name ?n }", "Cy", 2, 0, 1, 0},
    {"SELECT ?l (COUNT(*) AS ?c) { ?p :playsFor/:title ?l } GROUP BY ?l", "Blues,2|Reds,1", 3, 1, 0, 0},
    {"SELECT ?l { ?t :title ?l FILTER NOT EXISTS { ?p :playsFor ?t } }", "Greens", 3, 1, 0, 0},
};

START_TEST(a_merge_takes_the_form_that_reads_least) {
    const char *plan = checked_plan(forms[_i].query, (LavPlanOptions){0}, forms[_i].rows);
    ck_assert_msg(occurrences(plan, "(scan") == forms[_i].scans && occurrences(plan, "(merge") == forms[_i].merges &&
                      occurrences(plan, "(left-join") == forms[_i].left_joins &&
                      occurrences(plan, "(distinct") == forms[_i].distincts,
                  "%s", plan);
}
END_TEST

START_TEST(a_constant_key_goes_to_each_branch) {
    const char *plan = checked_plan("Player(id, name) where ?id IN (1, 4)", (LavPlanOptions){0}, "1,Ann|4,Di");
    ck_assert_int_eq(occurrences(plan, "(in id."), 2);
}
END_TEST

START_TEST(a_comparison_is_of_the_stored_column) {
    add_release("more", 1, "", "id,tag\n1,x\n2,\n3,z\n");
    const char *plan = checked_plan("Player(id, tag) where ?tag > 'x'", (LavPlanOptions){0}, "3,z");
    ck_assert_contains(plan, "(> tag.");
    ck_assert_contains(plan, "(!= tag.");
    ck_assert_int_eq(occurrences(plan, "(when"), 0);
}
END_TEST

START_TEST(a_few_rows_look_up_the_merges_that_they_lead_to) {
    add_release("teams", 2, "", "team,title\nblue,Azures\nred,\n");
    const char *required = "Player(id) -playsFor-> Team(title) where ?id < 4 && ?id IN (1, 2)";
    const char *optional = "Player(id, name) -playsFor?-> Team(title) where ?id IN (2, 4)";
    ck_assert_int_eq(occurrences(checked_plan(required, (LavPlanOptions){0}, "1,Reds|2,Azures"), "(merge"), 1);
    ck_assert_int_eq(occurrences(checked_plan(optional, (LavPlanOptions){0}, "2,Rob,Azures|4,Di,"), "(merge"), 1);
}
END_TEST

START_TEST(what_may_have_several_values_is_unfolded) {
    add_release("keyless", 1, "", "id,tag\n1,x\n1,x\n1,y\n");
    add_release("other", 1, "", "id,goals\n2,6\n");
    ck_assert_contains(checked_plan("Player(id, tag)", (LavPlanOptions){0}, "1,x|1,y"), "(distinct");
    ck_assert_contains(checked_plan("Player(id, goals)", (LavPlanOptions){0}, "2,5|2,6|3,7|4,10"), "(distinct");
    LavPlanOptions keep = {.conflicts = LAV_CONFLICTS_KEEP};
    ck_assert_contains(checked_plan("Player(id, name)", keep, "1,Ann|2,Bob|2,Rob|3,Cy|4,Di"), "(distinct");
}
END_TEST

START_TEST(a_few_rows_are_joined_below_a_distinct) {
    add_release("keyless", 1, "", "team,title\nblue,Azures\nblue,Azures\nblue,\n");
    const char *plan = checked_plan("SELECT ?l { ?p :goals ?g ; :playsFor/:title ?l VALUES ?g { 5 7 7 } }",
                                    (LavPlanOptions){0}, "Azures|Azures|Azures|Blues|Blues|Blues");
    ck_assert_contains(plan, "(row-number)");
    ck_assert_contains(plan, "(present counts.");
}
END_TEST

START_TEST(a_value_finds_its_subjects_before_their_conflicts_are_settled) {
    add_release("other", 1, "", "id,name,team\n1,Bob,red\n3,Cyd,green\n");
    const char *by_name =
        checked_plan("Player(id, name) -playsFor-> Team(title) where ?name = 'Bob'", (LavPlanOptions){0}, "1,Bob,Reds");
    const char *by_team = checked_plan("Player(name) -playsFor-> Team(title) where ?title IN ('Reds', 'Greens')",
                                       (LavPlanOptions){0}, "Ann,Reds|Bob,Reds|Cy,Greens|Cyd,Greens");
    ck_assert_int_eq(occurrences(by_name, "(union"), 3);
    ck_assert_int_eq(occurrences(by_team, "(union"), 3);
}
END_TEST

START_TEST(each_property_follows_its_own_preference) {
    unit_write("ontologies/prefer.ttl", "@prefix : <http://example.org/> . :name lav:prefer ( 'other' 'players' ) ."
                                        ":goals lav:prefer ( 'players' 'other' ) .");
    add_release("other", 1, "", "id,name,goals\n1,Anne,1\n2,Robert,2\n3,,3\n");
    const char *plan = checked_plan("Player(name, goals)", (LavPlanOptions){0}, "Anne,1|Cy,7|Di,10|Robert,5");
    ck_assert_int_eq(occurrences(plan, "(scan"), 3);
}
END_TEST

START_TEST(a_release_that_replaces_deletes_nodes) {
    add_release("players", 3, "lav:replaces true", "id,tag\n2,x\n3,\n");
    checked_plan("Player(name, tag?)", (LavPlanOptions){0}, "Cy,|Rob,x");
    checked_plan("Player(id) -playsFor-> Team(title) where ?title IN ('Reds', 'Blues')", (LavPlanOptions){0},
                 "2,Blues|3,Blues");
}
END_TEST

START_TEST(provenance_names_the_release_that_won) {
    const char *plan =
        checked_plan("SELECT ?n { ?p :name ?n }", (LavPlanOptions){.provenance = true}, "Ann,0,|Cy,0,|Di,1,|Rob,1,");
    ck_assert_contains(plan, "(merge");
}
END_TEST

START_TEST(the_sql_grows_as_the_releases_do) {
    static const char *const queries[] = {"Player(id, name) -playsFor-> Team(title)",
                                          "Player(id, name) -playsFor-> Team(title) where ?name = 'Ann'"};
    size_t sizes[2];
    for (int half = 0; half < 2; half++) {
        for (int version = half ? 9 : 3; version <= 8 + 8 * half; version++)
            add_release("players", version, "", "id,name,team\n1,,\n2,Rob,blue\n");
        sizes[half] = strlen(sql_of(plan_in_place(prepare(queries[_i], (LavPlanOptions){0}), NULL)));
    }
    ck_assert_double_lt((double)sizes[1], 2.2 * (double)sizes[0]);
}
END_TEST

START_TEST(planning_survives_failed_allocations) {
    static const char *const queries[] = {"Player(id, name, goals?) -playsFor?-> Team(title) where ?name = 'Rob'",
                                          "SELECT * { ?p (:playsFor/^:playsFor)+ ?q . ?t a :Team }",
                                          "Player(name, height) -playsFor-> Team(title) where ?title = 'Reds'"};
    if (_i == 2) add_release("other", 1, "", "id,name,team\n1,Bob,red\n");
    add_release("teams", 2, "", "team,title\nblue,Azures\nred,\n");
    const Trial *t = prepare(queries[_i], (LavPlanOptions){0});
    for (long nth = 1;; nth++) {
        LavArena *own = lav_arena_new();
        LavPlan plan;
        LavSql sql;
        lav_fail_allocation(nth);
        LavStatus st =
            lav_plan(own, t->request.model, t->request.algebra, &t->request.options, &t->in_place, &plan, NULL);
        if (st == LAV_OK)
            st = lav_sql_write(&plan.builder, plan.root, &lav_dialect_sqlite, LAV_SQL_TO_READ, &sql, NULL);
        bool failed = lav_fail_allocation(0);
        lav_arena_free(own);
        ck_assert_int_eq(st, failed ? LAV_ERR_NOMEM : LAV_OK);
        if (!failed) break;
    }
}
END_TEST

void add_in_place_tests(Suite *suite) {
    TCase *tests = club_case(suite, "in place");
    tcase_add_loop_test(tests, a_merge_takes_the_form_that_reads_least, 0, LAV_COUNT(forms));
    tcase_add_test(tests, a_constant_key_goes_to_each_branch);
    tcase_add_test(tests, a_comparison_is_of_the_stored_column);
    tcase_add_test(tests, a_few_rows_look_up_the_merges_that_they_lead_to);
    tcase_add_test(tests, what_may_have_several_values_is_unfolded);
    tcase_add_test(tests, a_few_rows_are_joined_below_a_distinct);
    tcase_add_test(tests, a_value_finds_its_subjects_before_their_conflicts_are_settled);
    tcase_add_test(tests, each_property_follows_its_own_preference);
    tcase_add_test(tests, a_release_that_replaces_deletes_nodes);
    tcase_add_test(tests, provenance_names_the_release_that_won);
    tcase_add_loop_test(tests, the_sql_grows_as_the_releases_do, 0, 2);
    tcase_add_loop_test(tests, planning_survives_failed_allocations, 0, 3);
}
