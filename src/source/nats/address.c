#include "source/nats/address.h"

#include "term/cursor.h"

/* Words with dots between, of which ">" can only be the last. */
static bool is_subject(const char *subject) {
    for (const char *at = subject; *at; at++)
        if ((unsigned char)*at <= ' ' || *at == '\x7F') return false;
    return *subject && *subject != '.' && !lav_ends_with(subject, ".") && !strstr(subject, "..") &&
           !strstr(subject, ">.");
}

LavNatsAddress lav_nats_beside(LavArena *arena, const LavNatsAddress *address, const char *subject) {
    LavNatsAddress other = *address;
    other.subject = subject;
    other.shown = LAV_PHRASE(arena, "%s://%s/%s", address->is_secure ? "tls" : "nats", address->hosts, subject);
    return other;
}

LavStatus lav_nats_address(LavArena *arena, const char *location, LavNatsAddress *out, LavError **err) {
    const char *authority = strstr(location, "//") + 2, *at_sign = strrchr(authority, '@');
    /* It is not shown, since it may be a password. */
    if (at_sign && memchr(authority, '/', (size_t)(at_sign - authority)))
        return lav_fail(err, LAV_ERR_USAGE, LAV_NOWHERE, "A subject can't have an @ here, nor a password a slash.",
                        "a NATS URL has an @ after a slash, so its server is in doubt");
    const char *hosts = at_sign ? at_sign + 1 : authority;
    LavStr rest = lav_str(hosts), list = lav_take_until(&rest, "/");
    LavNatsAddress address = {.hosts = LAV_PHRASE(arena, "%.*s", LAV_STR_ARGS(list)), .is_secure = *location == 't'};
    lav_take_char(&rest, '/');
    bool is_sound = is_subject(rest.data);
    do {
        LavStr host = lav_take_until(&list, ",");
        is_sound &= host.length > 0;
        LAV_PUSH(arena, &address.servers,
                 LAV_PHRASE(arena, "%.*s%.*s", (int)(hosts - location), location, LAV_STR_ARGS(host)));
    } while (lav_take_char(&list, ','));
    *out = lav_nats_beside(arena, &address, LAV_PHRASE(arena, "%s", rest.data));
    LAV_TRY(lav_arena_status(arena, err));
    if (!is_sound)
        return lav_fail(err, LAV_ERR_USAGE, LAV_IN_FILE(out->shown), "Write it as nats://localhost:4222/alerts.db.",
                        "this names no server, or no valid subject");
#ifdef NATS_LIBRARY
    return LAV_OK;
#else
    return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_IN_FILE(out->shown),
                    "Install libnats (Debian: libnats-dev), and build Lavish again.", "this build has no NATS");
#endif
}

bool lav_subject_matches(const char *pattern, const char *subject) {
    LavStr wanted = lav_str(pattern), given = lav_str(subject);
    while (wanted.length && given.length) {
        LavStr word = lav_take_piece(&wanted, '.'), other = lav_take_piece(&given, '.');
        if (lav_str_is(word, ">")) return true;
        if (!lav_str_is(word, "*") && !lav_str_equal(word, other)) return false;
    }
    return !wanted.length && !given.length;
}
