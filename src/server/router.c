#include "server/router.h"

#include "base/words.h"
#include "server/guard.h"
#include "term/cursor.h"

static const Route *const tables[] = {sparql_routes, query_routes,  rewrite_routes, status_routes,
                                      graph_routes,  source_routes, release_routes, link_routes,
                                      saved_routes,  lake_routes,   wrangle_routes};

/* "{name}" stands for one segment of the path, and "{name...}" for all the rest. */
static bool matches(const char *pattern, const char *path, LavStr *name) {
    LavStr wanted = lav_str(pattern), rest = lav_str(path);
    *name = (LavStr){0};
    if (!lav_take_text(&rest, lav_take_until(&wanted, "{"))) return false;
    if (lav_take_text(&wanted, LAV_STR("{name}"))) *name = lav_take_until(&rest, "/");
    if (lav_take_text(&wanted, LAV_STR("{name...}"))) *name = lav_take(&rest, rest.length);
    return (!name->data || name->length) && lav_str_equal(rest, wanted);
}

typedef struct {
    const char *method;
    const Route *route;
    LavStr name;
    LavTexts methods; /* of all the routes with its path */
} Search;

static void consider(LavArena *arena, Search *search, const Route *route, LavStr name) {
    lav_texts_add_new(arena, &search->methods, route->method);
    if (search->route || strcmp(route->method, search->method) != 0) return;
    search->route = route;
    search->name = name;
}

static Search search_routes(const Call *call) {
    LavArena *arena = call->exchange.arena;
    Search search = {.method = strcmp(call->method, "HEAD") == 0 ? "GET" : call->method};
    LavStr name;
    for (size_t i = 0; i < LAV_COUNT(tables) && !search.route; i++) {
        for (const Route *route = tables[i]; route->path; route++)
            if (matches(route->path, call->path, &name)) consider(arena, &search, route, name);
    }
    if (!search.methods.count && (strcmp(call->path, "/") == 0 || asset_at(call->path)))
        consider(arena, &search, &page_route, (LavStr){0});
    return search;
}

/* A browser asks this before a request from another origin, and never with the token. */
static LavStatus tell_options(Exchange *exchange, LavError **err) {
    (void)err;
    exchange->status = MHD_HTTP_NO_CONTENT;
    call_of(exchange)->content.type = "text/plain";
    return LAV_OK;
}

static void offer_options(Call *call, const char *methods) {
    static const Route options_route = {"OPTIONS", "", ACCESS_READ, tell_options};
    call->route = &options_route;
    call_add_header(call, "Allow", methods);
    if (!call->foreign_origin) return;
    call_add_header(call, "Access-Control-Allow-Methods", methods);
    call_add_header(call, "Access-Control-Allow-Headers", "Accept, Authorization, Content-Type");
    call_add_header(call, "Access-Control-Max-Age", "600");
}

LavStatus router_find(Call *call, LavError **err) {
    LavArena *arena = call->exchange.arena;
    Search search = search_routes(call);
    const char *methods = lav_joined(arena, search.methods);
    LAV_TRY(lav_arena_status(arena, err));
    if (methods && strcmp(call->method, "OPTIONS") == 0 && (call->foreign_origin || call->server->listener.is_local)) {
        offer_options(call, methods);
        return LAV_OK;
    }
    call->route = search.route;
    if (search.route == &page_route && form_value(call->form, "token")) return guard_sign_in(call, err);
    LAV_TRY(guard_permit(call, search.route ? search.route->access : ACCESS_READ, err));
    if (search.route) return search.name.data ? decode_path(arena, search.name, &call->exchange.name, err) : LAV_OK;
    if (!methods)
        return call_refuse(call, MHD_HTTP_NOT_FOUND, err,
                           "The page is at /, the endpoint at /sparql, and /api/openapi.json describes the rest.",
                           "there is nothing at %s", call->path);
    call_add_header(call, "Allow", methods);
    return call_refuse(call, MHD_HTTP_METHOD_NOT_ALLOWED, err, LAV_PHRASE(arena, "Use %s.", methods),
                       "%s does not take %s", call->path, call->method);
}
