/* Defining wrappers over a stand-in for a server. tests/engines holds the definitions against real ones. */
#include "catalog/catalog.h"
#include "engine/inplace/reading.h"
#include "engine/run/prepare.h"
#include "rewrite/virtual.h"
#include "source/postgres/store.h"
#include "unit/unit.h"

#define PREFIX "@prefix : <http://example.org/> .\n"
#define WRAPPER "a S:Wrapper ; lav:location 'postgresql://db/club' ; lav:records 'things' ; "

/* The stand-in. Its one table has a key, id, and two texts. */

static const char *finding; /* a part of the one condition that some row meets; may be NULL */
static int questions;

typedef struct {
    LavDataServer base;
    LavArena *arena;
    LavCursor cursor;
    LavValue *row;
} StandIn;

static LavStatus next(LavCursor *cursor, const LavValue **row, LavError **err) {
    (void)err;
    StandIn *server = (StandIn *)((char *)cursor - offsetof(StandIn, cursor));
    *row = server->row;
    server->row = NULL;
    return LAV_OK;
}

static LavStatus run(LavBackend *backend, const char *sql, LavDomains columns, LavCursor **out, LavError **err) {
    StandIn *server = (StandIn *)backend;
    const char *found = finding ? strstr(sql, finding) : NULL;
    size_t flag = 0;
    questions++;
    *out = &server->cursor;
    if (!found) return LAV_OK;
    for (const char *at = sql; (at = strstr(at + 1, "ELSE 0 END")) && at < found;) flag++;
    if (!(server->row = LAV_NEW_ARRAY(server->arena, LavValue, columns.count))) return lav_fail_nomem(err);
    server->row[flag] = lav_true.value;
    return LAV_OK;
}

static LavStatus connect_to(LavFetchJob *job, LavDataServer **out, LavError **err) {
    StandIn server = {
        .base.backend = {"db", &lav_dialect_postgres, .run = run}, .arena = job->arena, .cursor.next = next};
    return (*out = lav_memdup(job->arena, &server, sizeof server)) ? LAV_OK : lav_fail_nomem(err);
}

static LavStatus survey(LavDataServer *server, LavSurveyList sources, LavError **err) {
    (void)server;
    static LavServerColumn columns[] = {
        {"id", "int", .not_null = true}, {"code", "text", .is_text = true}, {"note", "text", .is_text = true}};
    static size_t id;
    static LavColumnSet key = {&id, 1, 1};
    static const LavServerTable table = {"things", .columns = {columns, 3, 3}, .keys = {&key, 1, 1}, .rows = 10};
    LavPgColumn stored[] = {{.name = "id"}, {.name = "code"}, {.name = "note"}};
    LavPgRelation relation = {"things", .columns = {stored, 3, 3}};
    LAV_EACH (source, sources) {
        LavBuf copy = {0};
        lav_store_layout(&copy, &(LavPgLayout){.relations = {&relation, 1, 1}});
        source->copy.length = copy.length;
        if (!(source->copy.data = lav_buf_finish(&copy, source->job->arena))) return lav_fail_nomem(err);
        LAV_EACH (outlook, source->job->outlooks) source->tables[outlook_index] = &table;
    }
    return LAV_OK;
}

static LavColumnReading read_as(LavArena *in, const LavServerColumn *column, LavType type) {
    LavOperand c = lav_operand_named(in, &lav_dialect_postgres, column->name);
    if (type == LAV_TYPE_INTEGER)
        return lav_reading(c, LAV_DOMAIN_INTEGER, column->is_text ? "parse(@)" : "@",
                           column->is_text ? "unreadable(@)" : NULL);
    if (type != LAV_TYPE_STRING) return (LavColumnReading){0};
    LavColumnReading text = lav_reading(c, LAV_DOMAIN_TEXT, column->is_text ? "@" : "text(@)", NULL);
    text.may_be_empty = column->is_text;
    text.uncomposed = column->is_text ? lav_fill_operand(c, "uncomposed(@)") : NULL;
    return text;
}

static const char *address_of(LavArena *in, const char *url) {
    (void)in;
    return url;
}

static const LavServerKind kind = {.name = "A stand-in",
                                   .scheme = LAV_SCHEME_POSTGRES,
                                   .format = LAV_POSTGRES_FORMAT,
                                   .address = address_of,
                                   .connect = connect_to,
                                   .survey = survey,
                                   .read_as = read_as};

/* Opening */

static void free_catalog(void *catalog) {
    lav_catalog_free(catalog);
}

static const LavModel *model_of(const char *wrappers) {
    LavCatalog *catalog;
    LavError *err = NULL;
    unit_write("ontologies/o.ttl", PREFIX ":Player a G:Concept ; G:hasFeature :id, :name, :goals ; :playsFor :Team .\n"
                                          ":Team a G:Concept ; G:hasFeature :team, :title .\n"
                                          ":id rdfs:subClassOf sc:identifier ; rdfs:range xsd:integer .\n"
                                          ":team rdfs:subClassOf sc:identifier . :goals rdfs:range xsd:integer .\n");
    unit_write("wrappers/w.trig", lav_format(arena, PREFIX "%s", wrappers));
    ck_assert_ok(lav_catalog_open(unit_path("."), NULL, &catalog, &err), err);
    lav_arena_own(arena, catalog, free_catalog);
    return lav_catalog_model(catalog);
}

static void describe(LavBuf *out, const LavWrapper *wrapper, const LavSnapshotFacts *facts) {
    lav_buf_printf(out, "%s:", facts->in_place->scan->table->spelling);
    LAV_EACH (column, wrapper->columns) {
        LavColumnFacts known = facts->columns[column_index];
        lav_buf_printf(out, " %s%s%s", column.name, known.complete ? "!" : "",
                       !column.attribute && known.keyed ? "=0" : "");
    }
    LAV_EACH (set, facts->in_place->unique) lav_buf_printf(out, " unique(%s)", wrapper->columns.items[*set.items].name);
    lav_buf_putc(out, '\n');
}

/* For a query that reads everything. `*text` has the notes, and then each definition. */
static LavStatus open_all(const LavModel *model, long failing, const char **text, LavError **err) {
    LavArena *own = lav_arena_new();
    LavRequest request = {model, .fetching.allows_all = true};
    LavOpening opening = {own, &request, &(LavNeeds){.properties = model->properties}, model->wrappers,
                          .in_place = LAV_NEW_ARRAY(own, const LavSnapshotFacts *, model->wrappers.count)};
    LavBuf out = {0};
    lav_fail_allocation(failing);
    LavStatus st = lav_open_in_place(&opening, &kind, err);
    if (lav_fail_allocation(0) && failing) lav_buf_putc(&out, '*');
    for (size_t i = 0; st == LAV_OK && i < opening.notes.count; i++) lav_buf_put_line(&out, opening.notes.items[i]);
    LAV_EACH (wrapper, model->wrappers)
        if (st == LAV_OK && opening.in_place[wrapper_index]) describe(&out, wrapper, opening.in_place[wrapper_index]);
    *text = lav_buf_finish(&out, arena);
    lav_arena_free(own);
    return st;
}

static const char *opened(const LavModel *model, const char *found) {
    LavError *err = NULL;
    const char *text;
    finding = found;
    questions = 0;
    ck_assert_ok(open_all(model, 0, &text, &err), err);
    return text;
}

#define ID "[ lav:name 'id' ; owl:sameAs :id ]"
#define TEAMS                                                                                                          \
    ":teams " WRAPPER "lav:source 'teams' ; S:hasAttribute [ lav:name 'code' ; owl:sameAs :team ], "                   \
    "[ lav:name 'note' ; owl:sameAs :title ] "

START_TEST(a_declared_key_needs_no_question) {
    const LavModel *model = model_of(":w " WRAPPER "S:hasAttribute " ID ", [ lav:name 'note' ; owl:sameAs :name ] .");
    const char *text = opened(model, NULL);
    ck_assert_contains(text, " id! note ");
    ck_assert_contains(text, "!=0 unique(id)");
    ck_assert_int_eq(questions, 0);
}
END_TEST

START_TEST(the_answers_decide_what_a_text_key_is) {
    const LavModel *model = model_of(TEAMS ".");
    ck_assert_contains(opened(model, NULL), " code! note ");
    ck_assert_int_eq(questions, 1);
    ck_assert_contains(opened(model, "IS NULL"), " + row_number() OVER (ORDER BY \"code\", \"note\") AS \"blank\"");
    ck_assert_int_eq(questions, 2);
    ck_assert_str_eq(opened(model, "uncomposed"),
                     "teams is copied: the column code has text that is not in Unicode's composed form\n");
}
END_TEST

START_TEST(only_answers_that_call_for_care_last_for_the_max_age) {
    const LavModel *model = model_of(TEAMS "; lav:maxAge '1h' .");
    const char *first = opened(model, "IS NULL");
    ck_assert_str_eq(opened(model, NULL), first);
    ck_assert_contains(opened(model, "uncomposed"), "teams is copied");
}
END_TEST

START_TEST(lack_of_memory_gives_no_other_definition) {
    const LavModel *model = model_of(
        TEAMS ". :w " WRAPPER "lav:missing 'NA' ; lav:filter \"?id > 1 && REGEX(?of, 'a')\" ; S:hasAttribute " ID ", "
              "[ lav:name 'note' ; owl:sameAs :name ; lav:recode ( 'a' 'b' ) ; lav:lang 'en' ], "
              "[ lav:name 'code' ; owl:sameAs :goals ; lav:expr '?value * 2' ], [ lav:name 'of' ; lav:path 'code' ] ; "
              "lav:join [ lav:relation :playsFor ; lav:parent 'teams' ; lav:on ( 'of' 'code' ) ] .");
    const char *expected = opened(model, "IS NULL"), *text = "*";
    ck_assert_ptr_null(strstr(expected, "is copied"));
    for (long nth = 1; *text == '*'; nth++) {
        LavError *err = NULL;
        LavStatus st = open_all(model, nth, &text, &err);
        ck_assert_msg(st == LAV_OK ? lav_same_text(text + (*text == '*'), expected) : st == LAV_ERR_NOMEM,
                      "allocation %ld: %s", nth, st == LAV_OK ? text : unit_errors(err));
        lav_error_free(err);
    }
}
END_TEST

Suite *unit_suite(void) {
    Suite *suite = suite_create("inplace");
    TCase *tests = unit_case(suite, "definitions");
    tcase_add_test(tests, a_declared_key_needs_no_question);
    tcase_add_test(tests, the_answers_decide_what_a_text_key_is);
    tcase_add_test(tests, only_answers_that_call_for_care_last_for_the_max_age);
    tcase_add_test(tests, lack_of_memory_gives_no_other_definition);
    return suite;
}
