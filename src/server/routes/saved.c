/* Saved queries. */
#include "server/exchange.h"

static void put_query(LavJsonPen *json, const char *name, const LavSavedQuery *query) {
    lav_json_begin(json, name, '{');
    lav_json_put_text(json, "name", query->name);
    lav_json_put_text(json, "file", query->file);
    lav_json_put_text(json, "language", query->is_walk ? "walk" : "sparql");
    lav_json_put_text(json, "text", query->text);
    lav_json_put_text(json, "revision", query->revision);
    lav_json_end(json, '}');
}

static LavStatus list_queries(Exchange *exchange, LavError **err) {
    LavSavedQuery *first;
    LAV_TRY(lav_workspace_saved_queries(exchange->workspace, &first, err));
    lav_json_begin(exchange->json, "queries", '[');
    for (const LavSavedQuery *query = first; query; query = query->next) put_query(exchange->json, NULL, query);
    lav_json_end(exchange->json, ']');
    lav_saved_query_free(first);
    return LAV_OK;
}

static LavStatus get_query(Exchange *exchange, LavError **err) {
    LavSavedQuery *query;
    LAV_TRY(exchange_find(exchange, lav_workspace_saved_query(exchange->workspace, exchange->name, &query, err)));
    put_query(exchange->json, "query", query);
    lav_saved_query_free(query);
    return LAV_OK;
}

static LavStatus save_query(Exchange *exchange, LavError **err) {
    const char *text = NULL, *revision = NULL;
    const Member members[] = {{"text", MEMBER_TEXT, &text, .is_required = true},
                              {"revision", MEMBER_TEXT, .out = &revision}};
    LavSavedQuery *query;
    LAV_TRY(exchange_read(exchange, exchange->body, members, LAV_COUNT(members), err));
    LAV_TRY(lav_workspace_save_query(exchange->workspace, exchange->name, text, revision, &query, err));
    put_query(exchange->json, "query", query);
    lav_saved_query_free(query);
    return LAV_OK;
}

static LavStatus delete_query(Exchange *exchange, LavError **err) {
    const char *revision = exchange_parameter(exchange, "revision");
    if (!revision)
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "Give the one that you read, so that no later edit is lost.",
                        "the request lacks the parameter \"revision\"");
    return exchange_find(exchange, lav_workspace_delete_query(exchange->workspace, exchange->name, revision, err));
}

const Route saved_routes[] = {{"GET", "/api/queries", ACCESS_READ, list_queries},
                              {"GET", "/api/queries/{name}", ACCESS_READ, get_query},
                              {"PUT", "/api/queries/{name}", ACCESS_WRITE, save_query},
                              {"DELETE", "/api/queries/{name}", ACCESS_WRITE, delete_query},
                              {0}};
