#include "unit/walk/asking.h"

#include "base/file.h"
#include "catalog/catalog.h"

#define PREFIXES "@prefix : <http://example.org/> . @prefix other: <http://example.com/> .\n"

const LavModel *model;

static void free_catalog(void *catalog) {
    lav_catalog_free(catalog);
}

static void use(const char *root) {
    LavError *err = NULL;
    LavCatalog *catalog;
    ck_assert_ok(lav_path_resolve(arena, root, &root, &err), err);
    ck_assert_ok(lav_catalog_open(root, NULL, &catalog, &err), err);
    lav_arena_own(arena, catalog, free_catalog);
    model = lav_catalog_model(catalog);
}

void use_football(void) {
    use(unit_root());
}

static void write_wrapper(LavBuf *out, char *line) {
    char *graph = strchr(line, '|'), *rest = NULL;
    if (graph) *graph++ = '\0';
    const char *name = strtok_r(line, " ", &rest);
    lav_buf_printf(out, ":%s a S:Wrapper ; lav:source '%s'", name, name);
    for (char *feature = strtok_r(NULL, " ", &rest); feature; feature = strtok_r(NULL, " ", &rest)) {
        char *via = strchr(feature, '@'), *colon = strchr(feature, ':');
        if (via) *via++ = '\0';
        lav_buf_printf(out, " ; S:hasAttribute [ owl:sameAs %s%s ; ", colon ? "" : ":", feature);
        if (colon) *colon = '_';
        if (via) lav_buf_printf(out, "lav:via :%s ; ", via);
        lav_buf_printf(out, "lav:name '%s%s%s' ]", via ? via : "", via ? "_" : "", feature);
    }
    lav_buf_puts(out, " .\n");
    if (graph) lav_buf_printf(out, ":%s { %s }\n", name, graph);
}

void use_workspace(const char *ontology, const char *wrappers) {
    LavBuf text = {0};
    char *rest = NULL;
    lav_buf_puts(&text, PREFIXES);
    for (char *line = strtok_r(lav_strdup(arena, wrappers), "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        write_wrapper(&text, line);
    unit_write("wrappers/all.trig", lav_buf_finish(&text, arena));
    unit_write("ontologies/all.ttl", lav_format(arena, PREFIXES "%s", ontology));
    use(unit_path("."));
}

void use_firm(void) {
    use_workspace(":Person a G:Concept ; G:hasFeature :personId, :name, :age ; :livesIn :Town .\n"
                  ":Employee a G:Concept ; rdfs:subClassOf :Person ; G:hasFeature :salary ;\n"
                  "    :manager :Employee ; :worksOn :Project ; :sitsIn :Room .\n"
                  ":Client a G:Concept ; rdfs:subClassOf :Person ; G:hasFeature :credit .\n"
                  ":Town a G:Concept ; G:hasFeature :townId, :townName .\n"
                  ":Project a G:Concept ; G:hasFeature :projectId, :title ; :fundedBy :Client .\n"
                  ":Room a G:Concept ; G:hasFeature :building, :number, :seats, :floor .\n"
                  ":Note a G:Concept ; G:hasFeature :text, :stars, :mood ; :about :Project .\n"
                  ":Lamp a G:Concept ; G:hasFeature :lampId ; :lights :Room .\n"
                  ":Island a G:Concept ; G:hasFeature :area .\n"
                  ":personId rdfs:subClassOf sc:identifier . :townId rdfs:subClassOf sc:identifier .\n"
                  ":projectId rdfs:subClassOf sc:identifier . :lampId rdfs:subClassOf sc:identifier .\n"
                  ":building rdfs:subClassOf sc:identifier . :number rdfs:subClassOf sc:identifier .\n",
                  "people personId name townId\n"
                  "staff personId name salary personId@manager\n"
                  "clients personId credit\n"
                  "towns townId townName\n"
                  "projects projectId title\n"
                  "tasks personId projectId | :Employee :worksOn :Project\n"
                  "desks personId building number | :Employee :sitsIn :Room\n"
                  "rooms building number seats\n"
                  "lamps lampId number floor\n"
                  "notes text projectId\n"
                  "reviews text stars projectId\n"
                  "moods mood projectId\n");
}

static void describe(void *text, const LavError *error) {
    lav_buf_printf(text, "%u:%u: %s / %s\n", lav_error_line(error), lav_error_column(error), lav_error_message(error),
                   lav_error_hint(error));
}

LavMonitor *listener(LavBuf *text) {
    return lav_memdup(arena, &(LavMonitor){.on_warning = describe, .context = text}, sizeof(LavMonitor));
}

static LavParsedQuery parse(const char *text, const LavMonitor *monitor) {
    LavError *err = NULL;
    LavParsedQuery query;
    if (lav_query_parse(arena, model, lav_str(text), "q.walk", monitor, &query, &err) != LAV_OK)
        ck_abort_msg("%s\n%s", text, unit_errors(err));
    return query;
}

LavParsedQuery parsed(const char *text) {
    return parse(text, NULL);
}

const char *warnings(const char *text) {
    LavBuf heard = {0};
    parse(text, listener(&heard));
    return lav_buf_finish(&heard, arena);
}

const char *fault(LavStatus status, const char *text) {
    LavError *err = NULL;
    LavBuf told = {0};
    LavStatus got = lav_query_parse(arena, model, lav_str(text), "q.walk", NULL, &(LavParsedQuery){0}, &err);
    ck_assert_msg(got == status && err, "status %d for %s\n%s", got, text, unit_errors(err));
    ck_assert_str_eq(lav_error_file(err), "q.walk");
    ck_assert_ptr_nonnull(lav_error_hint(err));
    describe(&told, err);
    lav_error_free(err);
    told.length--;
    return lav_buf_finish(&told, arena);
}

void assert_survives_any_failed_allocation(Work *work, const char *text, LavStatus usual) {
    const char *whole = "";
    ck_assert_int_eq(work(arena, text, &whole, NULL), usual);
    for (long nth = 1, failed = true; failed; nth++) {
        LavArena *own = lav_arena_new();
        LavError *err = NULL;
        const char *result = "";
        lav_fail_allocation(nth);
        LavStatus status = work(own, text, &result, &err);
        failed = lav_fail_allocation(0);
        bool as_usual = status == usual && lav_same_text(result, whole);
        ck_assert_msg(as_usual || (failed && status == LAV_ERR_NOMEM), "allocation %ld of %s\nstatus %d: %s%s", nth,
                      text, status, unit_errors(err), result);
        ck_assert_int_eq(err != NULL, status != LAV_OK);
        lav_error_free(err);
        lav_arena_free(own);
    }
}
