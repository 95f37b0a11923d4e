#include "source/trino/location.h"

#include "base/buf.h"
#include "source/fetch/address.h"
#include "term/cursor.h"

enum { PLAIN_PORT = 8080, SECURE_PORT = 443, LONGEST_STATEMENT = 1000000000 };

/* A NUL stays encoded, so that it cuts nothing short. */
static const char *decoded(LavArena *arena, LavStr rest) {
    LavBuf text = {0};
    for (uint32_t byte; lav_buf_add(&text, lav_take_until(&rest, "%")), lav_take_char(&rest, '%');) {
        LavStr after = rest;
        bool is_escape = lav_take_hex(&after, 2, &byte) && byte;
        lav_buf_putc(&text, (char)(is_escape ? byte : '%'));
        if (is_escape) rest = after;
    }
    return lav_or_empty(lav_buf_finish(&text, arena));
}

static void take_user(LavArena *arena, LavStr *authority, LavTrinoLocation *out) {
    size_t length = authority->length;
    while (length && authority->data[length - 1] != '@') length--;
    if (!length) return;
    LavStr both = lav_take(authority, length - 1), user = lav_take_until(&both, ":");
    lav_take_char(authority, '@');
    if (user.length) out->user = decoded(arena, user);
    if (lav_take_char(&both, ':') && both.length) out->password = decoded(arena, both);
}

static const char *read_path(LavArena *arena, LavStr rest, LavTexts *path) {
    while (lav_take_char(&rest, '/') && rest.length) {
        LavStr part = lav_take_until(&rest, "/");
        if (!part.length) return "its path has an empty name";
        LAV_PUSH(arena, path, decoded(arena, part));
    }
    return path->count > LAV_TRINO_NAME_PARTS ? "its path has more than a catalog, a schema and a table" : NULL;
}

static size_t length_in(LavStr digits) {
    uint64_t length = 0;
    for (int digit; length <= LONGEST_STATEMENT && lav_take_number(&digits, 1, &digit);)
        length = length * 10 + (unsigned)digit;
    return digits.length || length > LONGEST_STATEMENT ? 0 : (size_t)length;
}

static const char *read_parameter(LavStr rest, bool *says_security, LavTrinoLocation *out) {
    if (lav_take_word(&rest, LAV_STR("SSL="))) {
        *says_security = true;
        out->is_secure = lav_ascii_equal_in_any_case(rest, LAV_STR("true"));
        return out->is_secure || lav_ascii_equal_in_any_case(rest, LAV_STR("false")) ? NULL : "SSL is true or false";
    }
    if (!lav_take_word(&rest, LAV_STR("maxQueryLength="))) return "its only parameters are SSL and maxQueryLength";
    return (out->longest_statement = length_in(rest)) ? NULL : "maxQueryLength is a number from 1 to 1000000000";
}

/* As for Trino's JDBC driver, port 443 means TLS. */
static const char *read_server(LavArena *arena, LavStr server, bool says_security, LavTrinoLocation *out) {
    LavAddress address = {0};
    if (!lav_address_read(server, &address)) return "it has no host, or a malformed host or port";
    while (address.port && server.data[--server.length] != ':') continue;
    if (!says_security) out->is_secure = address.port == SECURE_PORT;
    if (!address.port) address.port = out->is_secure ? SECURE_PORT : PLAIN_PORT;
    out->is_loopback = lav_address_is_loopback(&address);
    out->origin = LAV_PHRASE(arena, "http%s://%.*s:%d", out->is_secure ? "s" : "", LAV_STR_ARGS(server), address.port);
    return NULL;
}

const char *lav_trino_location_read(LavArena *arena, const char *url, LavTrinoLocation *out) {
    LavStr rest = lav_str(url);
    *out = (LavTrinoLocation){0};
    if (!lav_take_word(&rest, LAV_STR("trino://"))) return "it does not start with trino://";
    LavStr authority = lav_take_until(&rest, "/?#");
    /* Or a part of the password would pass for the host. */
    if (strpbrk(rest.data, "@#")) return "a /, ?, # or @ in a password or a name must be written %2F, %3F, %23 or %40";
    take_user(arena, &authority, out);
    if (out->password && !out->user) return "it has a password and no user";
    const char *fault = read_path(arena, lav_take_until(&rest, "?"), &out->path);
    bool says_security = false;
    while (!fault && rest.length > 1) {
        lav_take(&rest, 1);
        fault = read_parameter(lav_take_until(&rest, "&"), &says_security, out);
    }
    return fault ? fault : read_server(arena, authority, says_security, out);
}

LavTexts lav_trino_name_parts(LavArena *arena, const char *name) {
    LavTexts parts = {0};
    LavStr rest = lav_str(name);
    do {
        LavBuf part = {0};
        lav_take_while(&rest, lav_ascii_is_space);
        for (bool is_first = true; lav_take_char(&rest, '"'); is_first = false) {
            if (!is_first) lav_buf_putc(&part, '"');
            lav_buf_add(&part, lav_take_until(&rest, "\""));
            lav_take_char(&rest, '"');
        }
        lav_buf_add(&part, lav_str_trim(lav_take_until(&rest, ".")));
        const char *text = lav_buf_finish(&part, arena);
        if (text) LAV_PUSH(arena, &parts, text);
    } while (lav_take_char(&rest, '.'));
    return parts;
}

bool lav_trino_is_system_catalog(const char *catalog) {
    return lav_ascii_is_any_of(lav_str(catalog), (const char *[]){"system", "jmx", NULL});
}
