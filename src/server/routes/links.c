#include "server/exchange.h"

const Route link_routes[] = {{0}};
