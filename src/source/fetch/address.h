/* Hosts and ports, as an operator allows them. */
#ifndef LAV_SOURCE_FETCH_ADDRESS_H
#define LAV_SOURCE_FETCH_ADDRESS_H

#include "base/vec.h"

/* Whether one of `hosts`, each HOST for any port or HOST:PORT, is the server of an http, https or postgresql URL.
 * Only a plain name or address counts, on which all parsers agree: none with a user, an escape, a zone or a list. */
bool lav_hosts_allow(LavTexts hosts, const char *url);

#endif
