/* The global graph. */
#include "lavish/outline.h"
#include "server/exchange.h"

static LavStatus get_graph(Exchange *exchange, LavError **err) {
    FILE *out = exchange_file(exchange, err);
    if (!out) return LAV_ERR_NOMEM;
    LAV_TRY(lav_workspace_outline(exchange->workspace, LAV_OUTLINE_GRAPH, NULL, out, err));
    return exchange_put_json(exchange, "graph", err);
}

const Route graph_routes[] = {{"GET", "/api/graph", ACCESS_READ, get_graph}, {0}};
