/* From a location that is no file to a copy of what is there. A new scheme is one fetcher and a row in fetch.c. */
#ifndef LAV_SOURCE_FETCH_FETCH_H
#define LAV_SOURCE_FETCH_FETCH_H

#include "source/fetch/copy.h"
#include "source/fetch/hosts.h"
#include "source/fetch/secrets.h"

/* A wrapper's way of reading a location. Releases that share one may differ in it. */
typedef struct {
    const LavSelection *selection; /* NULL if it reads RDF */
    const LavRemote *remote;
    size_t release;
    bool is_served; /* the fetch is for it. A database is also asked whether it has what the others read */
} LavOutlook;
typedef LAV_VEC(LavOutlook) LavOutlooks;

typedef LAV_VEC(LavArguments) LavArgumentRows;

/* The only servers that a confined fetch may ask. */
typedef struct {
    LavTexts hosts;   /* each HOST or HOST:PORT */
    LavSettings urls; /* that the wrappers have, as they are written */
} LavBounds;

/* One fetch. It may run on any thread, which then has its arena to itself. */
typedef struct {
    LavArena *arena;
    const LavMonitor *monitor;
    LavScheme scheme;
    LavSetting location; /* or the command */
    const char *shown;   /* stands for it in messages and as ?_location */
    const char *name;    /* of the wrapper that asks; may be NULL */
    const char *folder;  /* where a command runs */
    const LavRemote *remote;
    LavOutlooks outlooks;  /* the newest release's first */
    LavArgumentRows *rows; /* a request for each; NULL for just one */
    LavSecrets secrets;
    LavHosts *hosts;
    const LavBounds *bounds; /* NULL for none */
    const LavCopy *previous; /* whose parts a server may confirm, and not send again; may be NULL */
    LavCopy *copy;
    bool is_well_formed;  /* the fetcher has read all of it */
    bool is_surely_empty; /* the source has said that it has no records, not merely given none */
    _Atomic uint64_t requests_done;
} LavFetchJob;

/* Fills the job's copy. */
LavStatus lav_fetch(LavFetchJob *job, LavError **err);
/* Whether the job's settings could have made this copy, or made one that holds no less. */
bool lav_fetch_matches(const LavFetchJob *job, const LavCopy *copy);

/* For the fetchers */

typedef struct {
    LavStatus (*fetch)(LavFetchJob *job, LavError **err);
    bool (*matches)(const LavFetchJob *job, const LavCopy *copy); /* NULL if any copy does */
} LavFetcherKind;

extern const LavFetcherKind lav_fetcher_http, lav_fetcher_postgres, lav_fetcher_trino, lav_fetcher_nats,
    lav_fetcher_command;

/* "cannot fetch WRAPPER from SHOWN: …", at the wrapper's location. */
#define lav_fail_fetch(job, err, shown, hint, ...)                                                                     \
    (lav_add_fetch_error(job, err, shown, hint, __VA_ARGS__), LAV_ERR_SOURCE)
void lav_add_fetch_error(const LavFetchJob *job, LavError **err, const char *shown, const char *hint,
                         const char *format, ...) LAV_PRINTF(5, 6);

#endif
