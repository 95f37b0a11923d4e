#include "source/fetch/address.h"

#include <arpa/inet.h>

#include "term/cursor.h"

enum { LAST_PORT = 65535, LOOPBACK_NETWORK = 127 };

static bool is_in_name(char c) {
    return lav_ascii_is_alphanumeric(c) || lav_ascii_is_one_of(c, ".-_");
}

static bool take_ipv6(LavStr *rest, struct in6_addr *out) {
    char text[INET6_ADDRSTRLEN] = "";
    LavStr inside = lav_take_until(rest, "]");
    if (inside.length >= sizeof text || !lav_take_char(rest, ']')) return false;
    memcpy(text, inside.data, inside.length);
    return inet_pton(AF_INET6, text, out) == 1;
}

bool lav_address_read(LavStr rest, LavAddress *out) {
    bool has_host = lav_take_char(&rest, '[') ? take_ipv6(&rest, &out->number)
                                              : (out->name = lav_take_while(&rest, is_in_name)).length > 0;
    if (!has_host || !rest.length) return has_host;
    return lav_take_char(&rest, ':') && rest.length && rest.length <= strlen("65535") &&
           lav_take_number(&rest, rest.length, &out->port) && out->port > 0 && out->port <= LAST_PORT;
}

bool lav_address_is_loopback(const LavAddress *address) {
    char text[INET_ADDRSTRLEN] = "";
    unsigned char bytes[sizeof(struct in_addr)];
    if (!address->name.length) return IN6_IS_ADDR_LOOPBACK(&address->number);
    if (address->name.length < sizeof text) memcpy(text, address->name.data, address->name.length);
    return lav_ascii_equal_in_any_case(address->name, LAV_STR("localhost")) ||
           (inet_pton(AF_INET, text, bytes) == 1 && bytes[0] == LOOPBACK_NETWORK);
}

/* Gives its usual port, or 0. */
static int take_scheme(LavStr *url) {
    static const struct {
        const char *start;
        int port;
    } schemes[] = {{"http://", 80},       {"https://", 443}, {"postgresql://", 5432},
                   {"postgres://", 5432}, {"nats://", 4222}, {"tls://", 4222}};
    for (size_t i = 0; i < LAV_COUNT(schemes); i++)
        if (lav_take_word(url, lav_str(schemes[i].start))) return schemes[i].port;
    return 0;
}

bool lav_hosts_allow(LavTexts hosts, const char *url) {
    LavStr rest = lav_str(url);
    LavAddress wanted = {.port = take_scheme(&rest)};
    if (!wanted.port || !lav_address_read(lav_take_until(&rest, "/?#"), &wanted)) return false;
    LAV_EACH (host, hosts) {
        LavAddress allowed = {.port = wanted.port};
        if (lav_address_read(lav_str(host), &allowed) && allowed.port == wanted.port &&
            lav_ascii_equal_in_any_case(allowed.name, wanted.name) &&
            memcmp(&allowed.number, &wanted.number, sizeof wanted.number) == 0)
            return true;
    }
    return false;
}
