#include "source/fetch/fetch.h"

#include "base/buf.h"
#include "base/clock.h"

/* A library that was not there at build time leaves its scheme without one. */
static const LavFetcherKind *const fetchers[LAV_SCHEME_NATS + 1] = {
#ifdef CURL_LIBRARY
    [LAV_SCHEME_HTTP] = &lav_fetcher_http,
    [LAV_SCHEME_TRINO] = &lav_fetcher_trino,
#endif
#ifdef PQ_LIBRARY
    [LAV_SCHEME_POSTGRES] = &lav_fetcher_postgres,
#endif
#ifdef NATS_LIBRARY
    [LAV_SCHEME_NATS] = &lav_fetcher_nats,
#endif
    [LAV_SCHEME_COMMAND] = &lav_fetcher_command};

static LavStatus fail_unbuilt(const LavFetchJob *job, LavError **err) {
    static const struct {
        const char *name, *library;
    } needs[] = {[LAV_SCHEME_HTTP] = {"HTTP", "libcurl (Debian: libcurl4-gnutls-dev)"},
                 [LAV_SCHEME_TRINO] = {"HTTP", "libcurl (Debian: libcurl4-gnutls-dev)"},
                 [LAV_SCHEME_POSTGRES] = {"PostgreSQL", "libpq (Debian: libpq-dev)"},
                 [LAV_SCHEME_NATS] = {"NATS", "libnats (Debian: libnats-dev)"}};
    return lav_fail(err, LAV_ERR_UNSUPPORTED, job->location.where,
                    lav_format(job->arena, "Install %s, and build it again.", needs[job->scheme].library),
                    "this Lavish was built without %s", needs[job->scheme].name);
}

LavStatus lav_fetch(LavFetchJob *job, LavError **err) {
    if (!fetchers[job->scheme]) return fail_unbuilt(job, err);
    job->copy->checked = lav_wall_time();
    job->copy->secret_tag = job->secrets.secret_tag;
    job->copy->is_whole = true;
    LAV_TRY(fetchers[job->scheme]->fetch(job, err));
    lav_copy_sort(job->copy);
    return lav_arena_status(job->arena, err);
}

bool lav_fetch_matches(const LavFetchJob *job, const LavCopy *copy) {
    const LavFetcherKind *fetcher = fetchers[job->scheme];
    return !fetcher || !fetcher->matches || fetcher->matches(job, copy);
}

void lav_add_fetch_error(const LavFetchJob *job, LavError **err, const char *shown, const char *hint,
                         const char *format, ...) {
    LavBuf cause = {0};
    va_list args;
    va_start(args, format);
    lav_buf_vprintf(&cause, format, args);
    va_end(args);
    lav_error_add(err, LAV_ERR_SOURCE, job->location.where, hint, "cannot fetch %s%s%s: %s", job->name ? job->name : "",
                  job->name ? " from " : "", shown, lav_buf_str(&cause).data);
    lav_buf_free(&cause);
}
