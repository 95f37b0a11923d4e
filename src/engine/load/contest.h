/* The rules by which releases contest a document, or one record of a stream. */
#ifndef LAV_ENGINE_LOAD_CONTEST_H
#define LAV_ENGINE_LOAD_CONTEST_H

#include "engine/load/ledger.h"

/* A wrapper's standing with a document that it reaches. */
typedef struct {
    const LavWrapper *wrapper;
    const LavDocument *document;
    LavFit fit;
    LavTexts tables; /* that it names, in a database that releases contest */
    LavError *fault; /* why it could not be probed */
    bool release_fits, release_strays, reads;
    size_t score; /* the paths found by its release's wrappers for the same concepts */
} LavBid;

/* In the order of their releases. */
typedef struct {
    LavBid *items;
    size_t count;
} LavBids;

LavFit lav_fit_of(const LavSelection *selection, const LavProbe *probe);

/* Two such wrappers of different releases contest a document. */
bool lav_fill_same_concepts(const LavWrapper *a, const LavWrapper *b);
bool lav_share_a_table(const LavBid *a, const LavBid *b);
LavBids lav_bids_of_release(LavBids bids, LavBid *bid);

/* Says of each bid whether it reads, given their fits. False if no release fits. */
bool lav_choose_readers(LavBids bids);
/* The newest bid for a table that is there, but whose rows no release would read. NULL if there is none. */
LavBid *lav_stranded_bid(LavBids bids);
/* The newest wrapper that doesn't fit the document, if that is newer than all that read it. */
const LavWrapper *lav_passed_over(LavBids bids);

#endif
