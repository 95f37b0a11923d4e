#include "server/exchange.h"

const Route graph_routes[] = {{0}};
