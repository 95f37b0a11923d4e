/* From a request's method and path to its route. */
#ifndef LAV_SERVER_ROUTER_H
#define LAV_SERVER_ROUTER_H

#include "server/assets.h"
#include "server/call.h"

/* Those whose handlers need more than the exchange. */
extern const Route sparql_routes[], query_routes[], rewrite_routes[], status_routes[], page_route;

/* NULL if there is none. */
const Asset *asset_at(const char *path);

/* Sets the call's route and name, if its client may use them. */
LavStatus router_find(Call *call, LavError **err);

static inline bool is_api_path(const char *path) {
    return path && lav_starts_with(path, "/api/");
}

#endif
