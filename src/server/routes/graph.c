/* The global graph. */
#include "server/exchange.h"

static LavStatus get_graph(Exchange *exchange, LavError **err) {
    FILE *out = exchange_file(exchange, err);
    if (!out) return LAV_ERR_NOMEM;
    LAV_TRY(lav_workspace_outline(exchange->workspace, LAV_OUTLINE_GRAPH, NULL, out, err));
    return exchange_put_json(exchange, "graph", err);
}

static bool is_given(const LavJsonValue *object, const char *name) {
    const LavJsonValue *value = lav_json_member(object, lav_str(name));
    return value && value->kind != LAV_JSON_NULL;
}

static LavStatus read_edit(Exchange *exchange, const LavJsonValue *object, LavEdit *edit, LavError **err) {
    static const char *const actions[] = {"add", "change", "remove", NULL};
    static const char *const kinds[] = {"concept", "feature", "relation", NULL};
    int action = 0, kind = 0;
    bool is_key = false;
    const char *parent = NULL;
    LavTexts parents = {0};
    const Member members[] = {{"action", MEMBER_CHOICE, &action, .is_required = true, .choices = actions},
                              {"kind", MEMBER_CHOICE, &kind, .is_required = true, .choices = kinds},
                              {"term", MEMBER_TEXT, &edit->term, .is_required = true},
                              {"concept", MEMBER_TEXT, .out = &edit->concept_name},
                              {"target", MEMBER_TEXT, .out = &edit->target},
                              {"rename", MEMBER_TEXT, .out = &edit->rename},
                              {"new_target", MEMBER_TEXT, .out = &edit->new_target},
                              {"label", MEMBER_TEXT, .out = &edit->label},
                              {"comment", MEMBER_TEXT, .out = &edit->comment},
                              {"datatype", MEMBER_TEXT, .out = &edit->datatype},
                              {"iri_template", MEMBER_TEXT, .out = &edit->iri_template},
                              {"is_key", MEMBER_FLAG, .out = &is_key},
                              {"parent", MEMBER_TEXT, .out = &parent},
                              {"parents", MEMBER_TEXTS, .out = &parents}};
    LAV_TRY(exchange_read(exchange, object, members, LAV_COUNT(members), err));
    if (parent && *parent) LAV_PUSH(exchange->arena, &parents, parent);
    LAV_PUSH(exchange->arena, &parents, NULL);
    edit->action = (LavEditAction)action;
    edit->kind = (LavEditKind)kind;
    if (is_given(object, "is_key")) edit->key = is_key ? LAV_KEY_JOINED : LAV_KEY_LEFT;
    if (parent || is_given(object, "parents")) edit->parents = parents.items;
    return lav_arena_status(exchange->arena, err);
}

static LavStatus edit_graph(Exchange *exchange, LavError **err) {
    LavEditOptions opts = LAV_EDIT_OPTIONS_INIT;
    Objects objects = {0};
    const Member members[] = {{"revision", MEMBER_TEXT, &opts.revision, .is_required = true},
                              {"edits", MEMBER_OBJECTS, &objects, .is_required = true},
                              {"dry_run", MEMBER_FLAG, .out = &opts.dry_run}};
    LAV_TRY(exchange_read(exchange, exchange->body, members, LAV_COUNT(members), err));
    LavEdit *edits = LAV_NEW_ARRAY(exchange->arena, LavEdit, objects.count);
    LAV_TRY(lav_arena_status(exchange->arena, err));
    LAV_EACH (object, objects) LAV_TRY(read_edit(exchange, object, &edits[object_index], err));
    char revision[LAV_REVISION_SIZE];
    FILE *diff = exchange_file(exchange, err);
    if (!diff) return LAV_ERR_NOMEM;
    LAV_TRY(lav_workspace_edit(exchange->workspace, edits, objects.count, &opts, diff, revision, err));
    lav_json_put_text(exchange->json, "revision", revision);
    return exchange_put_text(exchange, "diff", err);
}

const Route graph_routes[] = {
    {"GET", "/api/graph", ACCESS_READ, get_graph}, {"POST", "/api/graph/edits", ACCESS_WRITE, edit_graph}, {0}};
