/* The documents that a source's wrappers reach: those at their locations which their lav:when allows. */
#ifndef LAV_ENGINE_LOAD_REACH_H
#define LAV_ENGINE_LOAD_REACH_H

#include "engine/load/fetched.h"

typedef struct {
    LavWrappers wrappers;   /* oldest release first */
    LavDocuments documents; /* as each of those has it. Only a database's differ */
} LavReached;

typedef struct {
    LAV_VEC(LavReached *) documents;
    LavMap by_location;    /* the places whose fits the ledger keeps */
    LavWrappers unfetched; /* those that may reach more than is known */
} LavReach;

/* Reports every fault in the locations of the wrappers that are `asked`, by their indexes in the model, and still finds
 * what it can. In another wrapper's location a fault only means that it reaches nothing. */
LavStatus lav_reach(LavArena *arena, const LavSource *source, const bool *asked, const LavFetched *fetched,
                    LavReach *out, LavError **err);

/* `remote` is a wrapper's, or NULL. */
bool lav_is_stream(const LavRemote *remote, const LavDocument *document);

static inline bool lav_when_reads_time(const LavWrapper *wrapper) {
    return wrapper->when && lav_expr_reads(wrapper->when, LAV_VAR_TIME);
}

/* Evaluates its lav:when. `time` is that of a stream's record, or zeroed. */
LavStatus lav_when_allows(LavEvaluator *evaluator, const LavWrapper *wrapper, const LavDocument *document, LavTerm time,
                          bool *out, LavError **err);

/* Those of `documents` that its lav:when allows. */
LavStatus lav_allowed_documents(LavArena *arena, const LavWrapper *wrapper, LavDocuments documents, LavDocuments *out,
                                LavError **err);

/* For work that goes on after a fault in the input, to report the others too. Keeps the first failure in `*status`,
 * unless `next` is one that ends the work, and then returns false. */
static inline bool lav_note_status(LavStatus *status, LavStatus next) {
    bool goes_on = next != LAV_ERR_NOMEM && next != LAV_ERR_INTERRUPTED && next != LAV_ERR_ENGINE;
    if (*status == LAV_OK || !goes_on) *status = next;
    return goes_on;
}

#endif
