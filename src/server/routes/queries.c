#include "server/exchange.h"

const Route query_routes[] = {{0}};
