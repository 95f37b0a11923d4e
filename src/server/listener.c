#include "server/listener.h"

#include <arpa/inet.h>
#include <errno.h>
#include <limits.h>
#include <netdb.h>
#include <unistd.h>

#include "base/ascii.h"

HostKind host_kind(LavStr host) {
    char text[INET6_ADDRSTRLEN] = "";
    struct in_addr four;
    struct in6_addr six;
    if (lav_ascii_equal_in_any_case(host, LAV_STR("localhost"))) return HOST_LOOPBACK;
    bool is_six = host.length > 2 && host.data[0] == '[' && host.data[host.length - 1] == ']';
    if (is_six) host = (LavStr){host.data + 1, host.length - 2};
    if (!host.length || host.length >= sizeof text) return HOST_NAMED;
    memcpy(text, host.data, host.length);
    if (is_six && inet_pton(AF_INET6, text, &six) == 1)
        return IN6_IS_ADDR_LOOPBACK(&six) ? HOST_LOOPBACK : HOST_ELSEWHERE;
    if (is_six || inet_pton(AF_INET, text, &four) != 1) return HOST_NAMED;
    return ntohl(four.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET ? HOST_LOOPBACK : HOST_ELSEWHERE;
}

/* -1, with errno set, if it fails. */
static int listen_at(const struct addrinfo *address) {
    int listening = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (listening < 0) return -1;
    /* Otherwise a restart would have to wait for the old connections' last packets. */
    setsockopt(listening, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (bind(listening, address->ai_addr, address->ai_addrlen) == 0 && listen(listening, SOMAXCONN) == 0)
        return listening;
    int cause = errno;
    close(listening);
    errno = cause;
    return -1;
}

static LavStatus describe(LavArena *arena, Listener *listener, LavError **err) {
    struct sockaddr_storage bound;
    socklen_t size = sizeof bound;
    char host[NI_MAXHOST], port[NI_MAXSERV];
    if (getsockname(listener->socket, (struct sockaddr *)&bound, &size) != 0 ||
        getnameinfo((struct sockaddr *)&bound, size, host, sizeof host, port, sizeof port,
                    NI_NUMERICHOST | NI_NUMERICSERV) != 0)
        return lav_fail_errno(err, "learn the server's address", NULL);
    listener->port = (unsigned)strtoul(port, NULL, 10);
    listener->host = strchr(host, ':') ? LAV_PHRASE(arena, "[%s]", host) : LAV_PHRASE(arena, "%s", host);
    listener->is_local = host_kind(lav_str(listener->host)) == HOST_LOOPBACK;
    bool is_everywhere = strcmp(host, "0.0.0.0") == 0 || strcmp(host, "::") == 0;
    if (is_everywhere && gethostname(host, sizeof host) == 0) listener->host = LAV_PHRASE(arena, "%s", host);
    return lav_arena_status(arena, err);
}

LavStatus listener_open(LavArena *arena, const char *address, unsigned port, Listener *out, LavError **err) {
    struct addrinfo wanted = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV}, *found;
    *out = (Listener){.socket = -1};
    int code = getaddrinfo(address, LAV_PHRASE(arena, "%u", port), &wanted, &found);
    if (code != 0)
        return lav_fail(err, LAV_ERR_IO, LAV_NOWHERE, "Give --host an address of this machine, or 0.0.0.0 for all.",
                        "cannot listen on %s: %s", address, gai_strerror(code));
    /* The next address is for a family that the machine lacks, and not for a port that is taken. */
    for (const struct addrinfo *next = found; next && out->socket < 0;
         next = errno == EADDRINUSE ? NULL : next->ai_next)
        out->socket = listen_at(next);
    int cause = errno;
    freeaddrinfo(found);
    if (out->socket >= 0) return describe(arena, out, err);
    const char *hint = cause == EADDRNOTAVAIL ? "Give --host an address of this machine, or 0.0.0.0 for all."
                                              : "Choose another with --port, or let --port 0 find one.";
    return lav_fail(err, LAV_ERR_IO, LAV_NOWHERE, hint, "cannot listen on port %u of %s: %s", port, address,
                    strerror(cause));
}
