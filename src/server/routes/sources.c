#include "server/exchange.h"

const Route source_routes[] = {{0}};
