#include "source/fetch/hosts.h"

#include "base/clock.h"
#include "base/map.h"

/* Requests that leave a period apart may arrive a little closer. */
enum { MARGIN_PERCENT = 5, REMEMBERED = LAV_HIGHEST_RATE };

struct LavHosts {
    pthread_mutex_t lock;
    LavArena *arena;
    LavMap hosts, tokens;
};

struct LavHost {
    LavHosts *hosts;
    int64_t paused_until;
    uint64_t admitted, served;
    int64_t *times; /* of the latest admissions, in a ring */
};

static void release_hosts(void *object) {
    LavHosts *hosts = object;
    lav_arena_free(hosts->arena);
    pthread_mutex_destroy(&hosts->lock);
}

LavHosts *lav_hosts_new(LavArena *arena) {
    LavHosts *hosts = LAV_NEW(arena, LavHosts);
    if (hosts && pthread_mutex_init(&hosts->lock, NULL) == 0) {
        hosts->arena = lav_arena_new();
        if (lav_arena_own(arena, hosts, release_hosts) && hosts->arena) return hosts;
    }
    lav_arena_fail(arena);
    return NULL;
}

static bool remember(LavHosts *hosts, LavMap *map, const char *key, const void *value) {
    LavStr copy = lav_str_copy(hosts->arena, lav_str(key));
    return copy.data && lav_map_put(hosts->arena, map, copy, value);
}

static LavHost *add_host(LavHosts *hosts, const char *origin) {
    LavHost *host = LAV_NEW(hosts->arena, LavHost);
    if (host) *host = (LavHost){.hosts = hosts, .times = LAV_NEW_ARRAY(hosts->arena, int64_t, REMEMBERED)};
    return host && host->times && remember(hosts, &hosts->hosts, origin, host) ? host : NULL;
}

LavHost *lav_host_at(LavHosts *hosts, const char *origin) {
    pthread_mutex_lock(&hosts->lock);
    LavHost *host = lav_map_get(&hosts->hosts, lav_str(origin));
    if (!host) host = add_host(hosts, origin);
    pthread_mutex_unlock(&hosts->lock);
    return host;
}

int64_t lav_host_admit(LavHost *host, LavRate rate) {
    pthread_mutex_lock(&host->hosts->lock);
    int64_t now = lav_now(), turn = host->paused_until;
    if (rate.requests && host->admitted >= rate.requests) {
        int64_t oldest = host->times[(host->admitted - rate.requests) % REMEMBERED];
        int64_t freed = oldest + rate.period + rate.period * MARGIN_PERCENT / 100;
        if (freed > turn) turn = freed;
    }
    if (turn <= now) host->times[host->admitted++ % REMEMBERED] = now;
    pthread_mutex_unlock(&host->hosts->lock);
    return turn <= now ? 0 : turn - now;
}

void lav_host_pause(LavHost *host, int64_t milliseconds) {
    pthread_mutex_lock(&host->hosts->lock);
    int64_t until = lav_now() + milliseconds;
    if (until > host->paused_until) host->paused_until = until;
    pthread_mutex_unlock(&host->hosts->lock);
}

uint64_t lav_host_served(LavHost *host, bool one_more) {
    pthread_mutex_lock(&host->hosts->lock);
    uint64_t served = host->served += one_more;
    pthread_mutex_unlock(&host->hosts->lock);
    return served;
}

static void release_token(void *object) {
    LavAccessToken *token = object;
    free(token->text);
    pthread_mutex_destroy(&token->lock);
}

static LavAccessToken *add_token(LavHosts *hosts, const char *key) {
    LavAccessToken *token = LAV_NEW(hosts->arena, LavAccessToken);
    if (!token || pthread_mutex_init(&token->lock, NULL) != 0) return NULL;
    return lav_arena_own(hosts->arena, token, release_token) && remember(hosts, &hosts->tokens, key, token) ? token
                                                                                                            : NULL;
}

LavAccessToken *lav_hosts_token(LavHosts *hosts, const char *key) {
    pthread_mutex_lock(&hosts->lock);
    LavAccessToken *token = lav_map_get(&hosts->tokens, lav_str(key));
    if (!token) token = add_token(hosts, key);
    pthread_mutex_unlock(&hosts->lock);
    return token;
}
