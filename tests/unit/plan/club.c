#include "unit/plan/club.h"

#include <sqlite3.h>

#include "base/file.h"

#define PREFIX "@prefix : <http://example.org/> .\n"

static const char ontology[] = PREFIX
    ":Player a G:Concept ; G:hasFeature :id, :name, :height, :goals, :born, :tag, :speed, %s ; :playsFor :Team .\n"
    ":Team a G:Concept ; G:hasFeature :team, :title .\n"
    ":Pair a G:Concept ; G:hasFeature :left, :right, :label .\n"
    ":id rdfs:subClassOf sc:identifier ; rdfs:range xsd:integer . :team rdfs:subClassOf sc:identifier .\n"
    ":left rdfs:subClassOf sc:identifier . :right rdfs:subClassOf sc:identifier .\n"
    ":height rdfs:range xsd:decimal . :goals rdfs:range xsd:integer . :born rdfs:range xsd:dateTime .\n"
    ":speed rdfs:range xsd:double .\n";

const char *repeat(const char *format, const char *separator, int count) {
    LavBuf text = {0};
    for (int i = 0; i < count; i++) {
        if (i) lav_buf_puts(&text, separator);
        for (const char *c = format; *c; c++) *c == '#' ? lav_buf_printf(&text, "%d", i) : lav_buf_putc(&text, *c);
    }
    return lav_buf_finish(&text, arena);
}

int occurrences(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)); text++) count++;
    return count;
}

void add_release(const char *source, int version, const char *settings, const char *csv) {
    const char *name = lav_format(arena, "%s_%d", source, version);
    LavBuf trig = {0};
    lav_buf_printf(&trig, PREFIX ":%s a S:Wrapper ; lav:source '%s' ; lav:version '%d' ; lav:location '%s.csv' ; %s",
                   name, source, version, name, settings);
    for (const char *column = csv; column == csv || column[-1] == ','; column += strcspn(column, ",\n") + 1) {
        int length = (int)strcspn(column, ",\n");
        lav_buf_printf(&trig, "; S:hasAttribute [ lav:name '%.*s' ; owl:sameAs :%.*s ]", length, column, length,
                       column);
    }
    lav_buf_puts(&trig, " .\n");
    unit_write(lav_format(arena, "wrappers/%s.trig", name), lav_buf_finish(&trig, arena));
    unit_write(lav_format(arena, "wrappers/%s.csv", name), csv);
}

static void write_club(void) {
    unit_write("ontologies/club.ttl", lav_format(arena, ontology, repeat(":f#", ", ", 80)));
    add_release("players", 1, "", "id,name,height,team\n1,Ann,1.7,red\n2,Bob,1.85,red\n3,Cy,,blue\n");
    add_release("players", 2, "", "id,name,goals,team\n2,Rob,5,blue\n3,,7,\n4,Di,10,\n");
    add_release("teams", 1, "", "team,title\nred,Reds\nblue,Blues\ngreen,Greens\n");
}

TCase *club_case(Suite *suite, const char *name) {
    TCase *tests = unit_case(suite, name);
    tcase_add_checked_fixture(tests, write_club, NULL);
    return tests;
}

static void free_workspace(void *workspace) {
    lav_workspace_free(workspace);
}

static void free_query(void *query) {
    lav_query_free(query);
}

LavWorkspace *open_club(void) {
    LavError *err = NULL;
    LavWorkspace *workspace;
    ck_assert_ok(lav_workspace_open(unit_path("ontologies"), NULL, &workspace, &err), err);
    lav_arena_own(arena, workspace, free_workspace);
    return workspace;
}

static LavQuery *new_query(const char *text, LavQueryOptions options) {
    LavError *err = NULL;
    LavQuery *query;
    ck_assert_ok(lav_query_new(open_club(), text, "q", &options, &query, &err), err);
    lav_arena_own(arena, query, free_query);
    return query;
}

static const char *row_text(const LavRows *rows) {
    LavBuf line = {0};
    for (size_t i = 0; i < lav_rows_width(rows); i++) {
        LavStr cell;
        cell.data = lav_rows_text(rows, i, &cell.length);
        if (i) lav_buf_putc(&line, ',');
        size_t skipped = lav_rows_kind(rows, i) == LAV_CELL_IRI && cell.data[0] == 'u' ? strlen("urn:lavish:id:") : 0;
        if (lav_rows_kind(rows, i) == LAV_CELL_BLANK) cell = LAV_STR("_");
        if (cell.data) lav_buf_add(&line, (LavStr){cell.data + skipped, cell.length - skipped});
    }
    return lav_buf_finish(&line, arena);
}

static LavStatus collect(const char *text, LavQueryOptions options, LavTexts *lines, LavError **err) {
    LavRows *rows;
    LavStatus st = lav_query_run(new_query(text, options), &rows, err);
    for (bool found = true; st == LAV_OK && (st = lav_rows_next(rows, &found, err)) == LAV_OK && found;)
        LAV_PUSH(arena, lines, row_text(rows));
    lav_rows_free(rows);
    return st;
}

static int compare_texts(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

const char *answer_with(const char *query, LavQueryOptions options) {
    LavError *err = NULL;
    LavTexts lines = {0};
    LavBuf text = {0};
    ck_assert_ok(collect(query, options, &lines, &err), err);
    if (lines.count && !strcasestr(query, "order by")) qsort(lines.items, lines.count, sizeof(char *), compare_texts);
    LAV_EACH (line, lines) lav_buf_printf(&text, "%s%s", line_index ? "|" : "", line);
    return lav_buf_finish(&text, arena);
}

const char *answer(const char *query) {
    const char *expected = answer_with(query, (LavQueryOptions){0});
    for (size_t i = 0; i == 0 || lav_pass_name(i - 1); i++) {
        const char *without = i ? lav_pass_name(i - 1) : "all";
        const char *got = answer_with(query, (LavQueryOptions){.without = without});
        ck_assert_msg(strcmp(got, expected) == 0, "without %s: %.300s, not %.300s", without, got, expected);
    }
    return expected;
}

const char *failure(const char *query, LavQueryOptions options) {
    LavError *err = NULL;
    ck_assert_int_ne(collect(query, options, &(LavTexts){0}, &err), LAV_OK);
    return unit_errors(err);
}

LavStatus run_to_the_end(LavWorkspace *workspace, const char *text, const LavQueryOptions *options, size_t *count) {
    LavQuery *query = NULL;
    LavRows *rows = NULL;
    bool found = true;
    LavStatus st = lav_query_new(workspace, text, NULL, options, &query, NULL);
    if (st == LAV_OK) st = lav_query_run(query, &rows, NULL);
    for (*count = 0; st == LAV_OK && (st = lav_rows_next(rows, &found, NULL)) == LAV_OK && found;) ++*count;
    lav_rows_free(rows);
    lav_query_free(query);
    return st;
}

void survive_failed_allocations(const char *query, LavQueryOptions options) {
    LavWorkspace *workspace = open_club();
    size_t expected, count;
    ck_assert_int_eq(run_to_the_end(workspace, query, &options, &expected), LAV_OK);
    ck_assert_uint_gt(expected, 0);
    for (long nth = 1;; nth++) {
        lav_fail_allocation(nth);
        LavStatus st = run_to_the_end(workspace, query, &options, &count);
        bool failed = lav_fail_allocation(0);
        ck_assert_msg(st == LAV_OK ? count == expected : failed && st == LAV_ERR_NOMEM, "allocation %ld: status %d",
                      nth, st);
        if (!failed) break;
    }
}

const char *rewriting(const char *query, LavRewriting form, const char *without) {
    LavError *err = NULL;
    char *text;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    ck_assert_ok(lav_query_rewrite(new_query(query, (LavQueryOptions){.without = without}), form, out, &err), err);
    fclose(out);
    lav_arena_own(arena, text, free);
    return text;
}

static int add_first(void *text, int count, char **values, char **names) {
    (void)count, (void)names;
    lav_buf_printf(text, "%s%s", ((LavBuf *)text)->length ? "|" : "", values[0]);
    return 0;
}

const char *from_cache(const char *sql) {
    sqlite3 *db;
    LavBuf text = {0};
    ck_assert_int_eq(sqlite3_open(unit_path(".lavish/cache/snapshots.db"), &db), SQLITE_OK);
    ck_assert_msg(sqlite3_exec(db, sql, add_first, &text, NULL) == SQLITE_OK, "%s", sqlite3_errmsg(db));
    sqlite3_close(db);
    return lav_buf_finish(&text, arena);
}

Suite *unit_suite(void) {
    Suite *suite = suite_create("plan");
    add_answer_tests(suite);
    add_call_tests(suite);
    add_graph_tests(suite);
    add_in_place_tests(suite);
    add_merge_tests(suite);
    add_pass_tests(suite);
    add_path_tests(suite);
    add_size_tests(suite);
    add_split_tests(suite);
    return suite;
}
