/* Fetching what one operation's wrappers need: each request once, and several at a time. */
#ifndef LAV_ENGINE_FETCH_FETCHER_H
#define LAV_ENGINE_FETCH_FETCHER_H

#include "engine/load/fetched.h"

typedef struct {
    LavFetchWhen when;
    bool ignores_age;  /* a copy is confirmed even within its lav:maxAge */
    bool stale;        /* a source that fails is answered from its copy */
    bool allows_all;   /* no wrapper needs the user's leave */
    bool leaves_state; /* what is fetched is not kept */
    bool strict;       /* a doubt whether a source was read whole is an error */
    bool is_confined;  /* see LavWorkspaceOptions, also for the next two */
    LavTexts hosts;
    bool never_waits;
} LavFetchPolicy;

typedef struct LavFetcher LavFetcher;

/* It is released with `arena`, and so are its documents. NULL if there is no memory. */
LavFetcher *lav_fetcher_new(LavArena *arena, const LavModel *model, LavFetchPolicy policy, const LavMonitor *monitor);
/* Fetches what `wrappers` read and it doesn't have yet. A source's failure is kept for lav_fetcher_require(). */
LavStatus lav_fetcher_run(LavFetcher *fetcher, LavWrappers wrappers, LavError **err);
/* The same, and reports every failure and doubt of theirs that has not been reported. */
LavStatus lav_fetcher_require(LavFetcher *fetcher, LavWrappers wrappers, LavError **err);
const LavFetched *lav_fetcher_documents(const LavFetcher *fetcher);

/* A URL that the user has named, and that no wrapper has. Nothing is kept. */
LavStatus lav_fetch_location(LavArena *arena, const char *location, const LavSelection *selection,
                             LavFetchPolicy policy, const LavMonitor *monitor, LavDocument *out, LavError **err);

#endif
