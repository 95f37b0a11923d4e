#include "server/exchange.h"

const Route release_routes[] = {{0}};
