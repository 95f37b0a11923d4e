/* The cache's record of its snapshots: what each document gave, and how each wrapper fitted it. */
#ifndef LAV_ENGINE_LOAD_LEDGER_H
#define LAV_ENGINE_LOAD_LEDGER_H

#include "engine/load/snapshot.h"

typedef struct LavLedger LavLedger;

/* A document's share of a snapshot. */
typedef struct {
    int64_t serial; /* positive, and unique in the cache */
    const char *location;
    uint64_t stamp;
    int64_t first_row, rows; /* a run of rowids */
    bool flat;
    LavColumnFacts *columns;
    LavUnreadables unreadable;
} LavShare;

typedef struct {
    bool exists; /* and was made with the wrapper's present fingerprint; if not, the rest is zero */
    uint64_t generation;
    uint64_t link_digest;     /* of the links under which its IRIs were spelt */
    LAV_VEC(LavShare) shares; /* by location */
} LavAccount;

typedef struct {
    bool fits;
    size_t found;    /* how many of its paths */
    LavHeader stray; /* if it fits only for having no records, under a header that lacks some of its paths */
    bool has_tables; /* the document is a database, with the tables that it reads */
} LavFit;

/* Differs between versions of ours whose rows or facts may. */
unsigned lav_cache_format(void);
/* Of all in a wrapper, but for its links, that decides the rows of a given document. */
uint64_t lav_snapshot_fingerprint(const LavWrapper *wrapper);

/* The ledger allocates in `arena` and ends with it. `*out` is NULL if the cache has none yet and is not the writer. */
LavStatus lav_ledger_open(LavArena *arena, LavCache *cache, LavLedger **out, LavError **err);

LavStatus lav_ledger_account(LavLedger *ledger, const LavWrapper *wrapper, LavAccount *out, LavError **err);
/* Sums up its shares. The snapshot has no strays yet. */
LavStatus lav_account_describe(LavArena *arena, const LavWrapper *wrapper, const LavAccount *account, LavSnapshot *out,
                               LavError **err);
/* Records that a snapshot's rows have changed. */
LavStatus lav_ledger_new_generation(LavLedger *ledger, const LavWrapper *wrapper, LavError **err);
/* Records that they are as the present links would have them. A new generation does so too. */
LavStatus lav_ledger_note_links(LavLedger *ledger, const LavWrapper *wrapper, LavError **err);
/* This serial and all above it are free. */
LavStatus lav_ledger_next_serial(LavLedger *ledger, int64_t *out, LavError **err);
LavStatus lav_ledger_add_share(LavLedger *ledger, const LavWrapper *wrapper, const LavShare *share, LavError **err);
LavStatus lav_ledger_remove_share(LavLedger *ledger, const LavShare *share, LavError **err);
LavStatus lav_ledger_remove_account(LavLedger *ledger, const char *table, LavError **err);
/* The tables of all wrappers that it knows anything about. */
LavStatus lav_ledger_tables(LavLedger *ledger, LavTexts *out, LavError **err);

/* A fit is known only if it was recorded with the same `question`, a hash of all that it depends on. */
LavStatus lav_ledger_fit(LavLedger *ledger, const char *table, const char *location, uint64_t question, bool *known,
                         LavFit *out, LavError **err);
LavStatus lav_ledger_add_fit(LavLedger *ledger, const char *table, const char *location, uint64_t question, LavFit fit,
                             LavError **err);
/* Forgets a wrapper's fits, but for the locations that are keys of `kept`. */
LavStatus lav_ledger_prune_fits(LavLedger *ledger, const char *table, const LavMap *kept, LavError **err);

#endif
