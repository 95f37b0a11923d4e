/* Hosts and ports, as an operator allows them. */
#ifndef LAV_SOURCE_FETCH_ADDRESS_H
#define LAV_SOURCE_FETCH_ADDRESS_H

#include <netinet/in.h>

#include "base/vec.h"

typedef struct {
    LavStr name; /* empty for an IPv6 address, which has many spellings */
    struct in6_addr number;
    int port;
} LavAddress;

/* From HOST or HOST:PORT. Leaves the port as it is if there is none. */
bool lav_address_read(LavStr rest, LavAddress *out);
bool lav_address_is_loopback(const LavAddress *address);

/* Whether one of `hosts`, each HOST for any port or HOST:PORT, is the server of an http, https, postgresql or nats URL.
 * Only a plain name or address counts, on which all parsers agree: none with a user, an escape, a zone or a list. */
bool lav_hosts_allow(LavTexts hosts, const char *url);

#endif
