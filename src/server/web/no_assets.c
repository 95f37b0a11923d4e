/* Stands in for the page where there is no Node.js to build it. */
#include "server/assets.h"

const Asset assets[] = {{0}};
