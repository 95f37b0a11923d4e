#include "catalog/confine/confine.h"
#include "source/fetch/address.h"
#include "source/fetch/remote.h"
#include "source/trino/location.h"
#include "term/cursor.h"

/* The URL is not quoted whole, since it may hold a password. */
static LavStatus confine_host(const LavConfines *confines, const char *url, LavWhere where) {
    LavStr server = lav_destination(url);
    if (lav_hosts_allow(confines->hosts, url)) return LAV_OK;
    if (memchr(server.data, '@', server.length))
        return lav_deny(confines, where, "Leave it out. For a server that needs one, the operator can write a wrapper.",
                        "the URL has a user or a password before its host");
    return lav_deny(confines, where, "The operator can allow its host: `lavish serve --allow-host HOST[:PORT]`.",
                    "%.*s is not among the hosts that may be fetched", LAV_STR_ARGS(server));
}

static LavStatus refuse_variable(const LavConfines *confines, const char *text, LavWhere where) {
    if (!lav_has_variable(text)) return LAV_OK;
    return lav_deny(confines, where, LAV_BY_COMMAND,
                    "this location has an environment variable, and no wrapper of its source has the same");
}

LavStatus lav_confine_url(const LavConfines *confines, const char *url, LavWhere where) {
    LAV_TRY(refuse_variable(confines, url, where));
    if (lav_scheme_written(url) == LAV_SCHEME_HTTP) return confine_host(confines, url, where);
    return lav_deny(confines, where, LAV_BY_COMMAND, "this is no http or https URL");
}

static bool is_in_name(char c) {
    return lav_ascii_is_alphanumeric(c) || lav_ascii_is_one_of(c, "._-");
}

/* libpq's parameters name other hosts, sockets, and files of passwords, services and keys. */
static LavStatus confine_database(const LavConfines *confines, const char *url, LavWhere where) {
    LavStr rest = lav_str(strstr(url, "://") + strlen("://")), after_user = rest;
    lav_take_while(&after_user, is_in_name);
    if (lav_take_char(&after_user, '@')) rest = after_user;
    LavStr server = lav_take_until(&rest, "/?#");
    if (lav_take_char(&rest, '/')) lav_take_while(&rest, is_in_name);
    if (rest.length)
        return lav_deny(confines, where, "Write postgresql://USER@HOST:PORT/DATABASE. " LAV_BY_COMMAND,
                        "the database's URL has more than a user, a host, a port and a name");
    const char *plain = lav_format(confines->arena, "postgresql://%.*s", LAV_STR_ARGS(server));
    return plain ? confine_host(confines, plain, where) : lav_fail_nomem(confines->err);
}

static LavStatus confine_cluster(const LavConfines *confines, const char *url, LavWhere where) {
    LavTrinoLocation location;
    const char *fault = lav_trino_location_read(confines->arena, url, &location);
    LAV_TRY(lav_arena_status(confines->arena, confines->err));
    if (!fault && location.password) fault = "it has a password";
    if (!fault && location.path.count && lav_trino_is_system_catalog(location.path.items[LAV_TRINO_CATALOG]))
        fault = "it names a system catalog";
    if (!fault) return confine_host(confines, location.origin, where);
    return lav_deny(confines, where, "Write " LAV_TRINO_EXAMPLE ". " LAV_BY_COMMAND, "the Trino URL is refused: %s",
                    fault);
}

/* What stands before an @ is a credential wherever that is, and a list of servers may follow it. */
static LavStatus confine_broker(const LavConfines *confines, const char *url, LavWhere where) {
    if (!strpbrk(url, "@?#")) return confine_host(confines, url, where);
    return lav_deny(confines, where, "Write nats://HOST:PORT/SUBJECT. " LAV_BY_COMMAND,
                    "the broker's URL has more than a host, a port and a subject");
}

LavStatus lav_confine_location(const LavConfines *confines, const char *location, LavWhere where) {
    LAV_TRY(refuse_variable(confines, location, where));
    LavScheme scheme = lav_scheme_written(location);
    if (scheme == LAV_SCHEME_HTTP) return confine_host(confines, location, where);
    if (scheme == LAV_SCHEME_POSTGRES) return confine_database(confines, location, where);
    if (scheme == LAV_SCHEME_TRINO) return confine_cluster(confines, location, where);
    if (scheme == LAV_SCHEME_NATS) return confine_broker(confines, location, where);
    if (lav_starts_with(location, LAV_SQLITE_SCHEME)) location += strlen(LAV_SQLITE_SCHEME);
    return lav_confine_path(confines, location, where);
}

static bool is_system_table(LavArena *arena, LavScheme scheme, const char *records) {
    if (scheme == LAV_SCHEME_TRINO) {
        LavTexts parts = lav_trino_name_parts(arena, records);
        return lav_arena_failed(arena) ||
               (parts.count == LAV_TRINO_NAME_PARTS && lav_trino_is_system_catalog(parts.items[LAV_TRINO_CATALOG]));
    }
    for (LavStr rest = lav_str(records); rest.length; lav_take_char(&rest, '.')) {
        while (lav_take_char(&rest, '"')) continue;
        if (lav_take_word(&rest, LAV_STR("pg_"))) return true;
        lav_take_until(&rest, ".");
    }
    return false;
}

/* Even in a transaction that only reads, a function can read the server's files or connect to another. */
LavStatus lav_confine_table(const LavConfines *confines, LavScheme scheme, const char *records, LavWhere where) {
    if (!lav_is_sql_query(records + strspn(records, "( \n")) && !is_system_table(confines->arena, scheme, records))
        return LAV_OK;
    return lav_deny(confines, where, "Name a table or a view. " LAV_BY_COMMAND,
                    "a query or a system table of %s is read only if a wrapper reads it already",
                    scheme == LAV_SCHEME_TRINO ? "Trino" : "PostgreSQL");
}
