/* The engine "trino". */
#include "engine/backend/engines.h"

#ifdef CURL_LIBRARY

#include "engine/trino/cluster.h"
#include "source/postgres/layout.h"

enum { LONGEST_STATEMENT = 1000000 }; /* Trino's default query.max-length */

/* Wrappers share a cluster whatever their tables, but not as different users. */
static const char *address_of(LavArena *arena, const char *url) {
    LavTrinoLocation at;
    if (lav_trino_location_read(arena, url, &at)) return url;
    return lav_format(arena, "%s %s", at.origin, lav_or_empty(at.user));
}

static LavStatus connect_to(LavFetchJob *job, LavDataServer **out, LavError **err) {
    LavArena *arena = job->arena;
    LavCluster *cluster = LAV_NEW(arena, LavCluster);
    if (!cluster) return lav_fail_nomem(err);
    *cluster = (LavCluster){.arena = arena, .job = *job};
    *out = &cluster->base;
    cluster->job.secrets.hidden = (LavHiddenList){0}; /* so that it grows apart from the original */
    LAV_EACH (secret, job->secrets.hidden) LAV_PUSH(arena, &cluster->job.secrets.hidden, secret);
    LAV_TRY(lav_arena_status(arena, err));
    LAV_TRY(lav_trino_connect(arena, &cluster->job, &cluster->session, err));
    cluster->job.name = NULL;
    cluster->job.location.where = LAV_NOWHERE;
    cluster->job.shown = LAV_PHRASE(arena, "%.*s", LAV_STR_ARGS(lav_destination(job->shown)));
    cluster->running = lav_inner_arena(arena); /* after the session, and so released before it */
    cluster->base.backend = (LavBackend){.name = cluster->job.shown,
                                         .dialect = &lav_dialect_trino,
                                         .receive = lav_cluster_receive,
                                         .run = lav_cluster_run};
    size_t longest = cluster->session->location.longest_statement;
    lav_cluster_limit(cluster, longest ? longest : LONGEST_STATEMENT);
    return lav_arena_status(arena, err);
}

LavStatus lav_trino_open(LavOpening *opening, LavError **err) {
    static const LavServerKind kind = {.name = "Trino",
                                       .example = "trino://user@host:8080",
                                       .scheme = LAV_SCHEME_TRINO,
                                       .format = LAV_POSTGRES_FORMAT,
                                       .address = address_of,
                                       .connect = connect_to,
                                       .survey = lav_cluster_survey,
                                       .read_as = lav_cluster_read_as};
    return lav_open_in_place(opening, &kind, err);
}

#else

LavStatus lav_trino_open(LavOpening *opening, LavError **err) {
    (void)opening;
    return lav_fail(err, LAV_ERR_UNSUPPORTED, LAV_NOWHERE,
                    "Install libcurl (Debian: libcurl4-gnutls-dev), and build it again.",
                    "this Lavish was built without HTTP, which Trino needs");
}

#endif
