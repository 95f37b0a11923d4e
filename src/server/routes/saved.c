#include "server/exchange.h"

const Route saved_routes[] = {{0}};
